//! Where everything on the canvas is. It is worked out from the graph, and needs no window.

use super::{arrange, route::Route};
use crate::{
    document::formula_text,
    nodes::{self, kind::CardRow, subjects},
    prelude::*,
};
use affectgraph::{
    Diagnostic,
    graph::{Choice, Note, Point},
};
use rustc_hash::{FxHashMap, FxHashSet};

pub const CARD_HEIGHT: f32 = 42.0;
pub const TITLE_HEIGHT: f32 = 24.0;
pub const FRAME_MARGIN: f32 = 10.0;
pub const NOTE_WIDTH: f32 = 200.0;

#[derive(Default)]
pub struct GraphGeometry {
    pub cards: Vec<Card>,
    pub wires: Vec<Wire>,
    pub frames: Vec<(String, Rect)>,
    pub notes: Vec<Rect>,
    /// For each node, the index of its card, or of the collapsed frame that hides it.
    pub card_of: Vec<usize>,
    /// The position of each node, even a hidden one.
    pub places: Vec<Pos2>,
    /// The cards of appraisals, from which nothing flows between events.
    pub appraisals: FxHashSet<usize>,
}

pub struct Card {
    pub name: String,
    pub rect: Rect,
    /// For a collapsed frame, it is the kind of the first node.
    pub kind: NodeKind,
    /// How many nodes a collapsed frame hides. It is 0 for a node.
    pub hidden: usize,
}

pub struct Wire {
    /// `from` and `to` are indices of cards.
    pub from: usize,
    pub to: usize,
    pub kind: WireKind,
    pub route: Route,
}

#[derive(Clone, PartialEq)]
pub enum WireKind {
    Edge(usize),
    /// A formula, a condition, a trigger, a pace, a Label or a Choice reads the source by name.
    Read,
    /// The `only` or the `about` of this edge, which leads to the same node, names the source.
    ReadByEdge(usize),
    /// An appraisal reads a detail of this Stimulus.
    Detail,
    /// An option of this Choice performs the Stimulus.
    Performs,
    /// The edges between two cards, one of which is a collapsed frame.
    Bundle(Vec<usize>),
}

pub fn position(point: Point) -> Pos2 {
    pos2(point.x, point.y)
}

/// Whole numbers keep the file short.
pub fn point(position: Pos2) -> Point {
    Point::new(position.x.round().clamp(-1e6, 1e6) + 0.0, position.y.round().clamp(-1e6, 1e6) + 0.0)
}

/// About how wide a text is at the size of a card's name, whatever fonts the machine has.
fn text_width(text: &str) -> f32 {
    let width = |letter: char| match letter {
        '\u{2E80}'.. => 14.0,
        _ if letter.is_uppercase() => 8.6,
        _ => 6.7,
    };
    text.chars().map(width).sum()
}

/// A Formula often goes over those known to a node that it has an edge from, and one wire will do for both.
fn is_shown_by_edge(graph: &Graph, input: &str, reader: &str) -> bool {
    let Some(Body::Formula(formula)) = graph.node(reader).map(|node| &node.body) else { return false };
    formula.over.as_ref().is_some_and(|over| over.node() == Some(input))
        && graph.edges_between(input, reader).next().is_some()
        && formula_text::nodes(&formula.is).iter().all(|node| node != input)
}

pub fn card_size(name: &str) -> Vec2 {
    vec2((text_width(name) + 34.0).clamp(150.0, 320.0), CARD_HEIGHT)
}

fn note_size(text: &str) -> Vec2 {
    let lines: f32 = text.split('\n').map(|line| (text_width(line) / (NOTE_WIDTH - 30.0)).ceil().max(1.0)).sum();
    vec2(NOTE_WIDTH, 16.0 + 15.5 * lines)
}

impl Card {
    pub fn is_node(&self) -> bool {
        self.hidden == 0
    }

    /// What a node shows below its name. A collapsed frame has a button there.
    pub fn row(&self) -> Option<CardRow> {
        self.is_node().then(|| nodes::of(self.kind).card)
    }

    pub fn control(&self) -> Rect {
        let row = Rect::from_min_max(self.rect.left_top() + vec2(9.0, 24.0), self.rect.right_bottom() - vec2(9.0, 4.0));
        match self.row() {
            None | Some(CardRow::FireButton) => row.with_min_x(row.right() - 46.0),
            Some(CardRow::State) => row,
            Some(CardRow::Gauge | CardRow::Slider) => row.with_max_x(row.right() - 40.0),
        }
    }
}

impl GraphGeometry {
    pub fn of(graph: &Graph) -> Self {
        let mut geometry =
            Self { places: arrange::places(graph), card_of: vec![usize::MAX; graph.nodes().len()], ..Self::default() };
        geometry.add_frames(graph);
        for (index, (name, node)) in graph.nodes().enumerate() {
            if geometry.card_of[index] == usize::MAX {
                geometry.card_of[index] = geometry.cards.len();
                let rect = Rect::from_min_size(geometry.places[index], card_size(name));
                geometry.cards.push(Card { name: name.to_owned(), rect, kind: node.kind(), hidden: 0 });
            }
        }
        let note_rect = |note: &Note| Rect::from_min_size(position(note.at), note_size(&note.text));
        geometry.notes = graph.layout.notes.iter().map(note_rect).collect();
        geometry.add_wires(graph);
        geometry
    }

    fn add_frames(&mut self, graph: &Graph) {
        for (name, frame) in graph.layout.frames.iter() {
            let members: Vec<(usize, &String)> =
                frame.nodes.iter().filter_map(|node| Some((graph.position(node)?, node))).collect();
            let Some(kind) = members.first().and_then(|(_, node)| graph.kind(node)) else { continue };
            if frame.collapsed {
                members.iter().for_each(|(index, _)| self.card_of[*index] = self.cards.len());
                let rect = Rect::from_min_size(position(frame.at), card_size(name));
                self.cards.push(Card { name: name.to_owned(), rect, kind, hidden: members.len() });
            } else {
                let cards =
                    members.iter().map(|(index, node)| Rect::from_min_size(self.places[*index], card_size(node)));
                let mut outline = cards.fold(Rect::NOTHING, Rect::union).expand(FRAME_MARGIN);
                outline.min.y -= TITLE_HEIGHT - FRAME_MARGIN;
                outline.max.x = outline.max.x.max(outline.min.x + card_size(name).x);
                self.frames.push((name.to_owned(), outline));
            }
        }
    }

    fn add_wires(&mut self, graph: &Graph) {
        let card = |name: &str| graph.position(name).map(|index| self.card_of[index]);
        let edges =
            graph.edges().filter_map(|link| Some((card(link.from)?, card(link.to)?, WireKind::Edge(link.index))));
        let reads = graph.names().flat_map(|name| {
            let inputs = graph.inputs_of(name).into_iter().filter(move |input| !is_shown_by_edge(graph, input, name));
            inputs.filter_map(move |input| Some((card(&input)?, card(name)?, WireKind::Read)))
        });
        let mut drawn = FxHashSet::default();
        let edge_reads = graph.edges().filter(|link| link.edge.only.is_some() || link.edge.about.is_some());
        let edge_reads = edge_reads.flat_map(|link| {
            let picks = subjects::of_edge(link.edge).into_iter().filter(|it| graph.kind(it) == Some(NodeKind::Choice));
            let inputs = link.edge.inputs().into_iter().chain(picks).filter(move |it| it != link.from && it != link.to);
            inputs.filter_map(move |input| Some((card(&input)?, card(link.to)?, WireKind::ReadByEdge(link.index))))
        });
        let reads = reads.chain(edge_reads.filter(|(from, to, _)| drawn.insert((*from, *to))));
        let (mut wires, mut bundles) = (Vec::<(usize, usize, WireKind)>::new(), FxHashMap::default());
        let details =
            graph.detail_reads().into_iter().filter_map(|(from, to)| Some((card(from)?, card(to)?, WireKind::Detail)));
        self.appraisals =
            graph.appraisals().into_iter().filter_map(card).filter(|card| self.cards[*card].is_node()).collect();
        let performs = graph.nodes().flat_map(|(name, node)| {
            let stimuli = node.choice().map(Choice::performs).unwrap_or_default();
            stimuli.into_iter().filter_map(move |stimulus| Some((card(name)?, card(stimulus)?, WireKind::Performs)))
        });
        for (from, to, kind) in edges.chain(reads).chain(details).chain(performs) {
            if self.cards[from].is_node() && self.cards[to].is_node() {
                wires.push((from, to, kind));
            } else if from != to {
                let index = *bundles.entry((from, to)).or_insert_with(|| {
                    wires.push((from, to, WireKind::Bundle(Vec::new())));
                    wires.len() - 1
                });
                if let (WireKind::Bundle(edges), WireKind::Edge(edge)) = (&mut wires[index].2, kind) {
                    edges.push(edge);
                }
            }
        }
        // Wires between the same two cards, either way, each get a lane of their own.
        let mut lanes = FxHashMap::<_, (usize, usize)>::default();
        for (from, to, _) in &wires {
            lanes.entry((*from.min(to), *from.max(to))).or_default().1 += 1;
        }
        for (from, to, kind) in wires {
            let (lane, count) = lanes.entry((from.min(to), from.max(to))).or_default();
            let route = Route::between(self.cards[from].rect, self.cards[to].rect, *lane, *count);
            *lane += 1;
            self.wires.push(Wire { from, to, kind, route });
        }
    }

    pub fn card(&self, graph: &Graph, node: &str) -> Option<usize> {
        self.card_of.get(graph.position(node)?).copied()
    }

    pub fn bounds(&self) -> Rect {
        let bends = self.wires.iter().map(|wire| Rect::from_pos(wire.route.at(0.5)));
        let cards = self.cards.iter().map(|card| card.rect).chain(bends);
        let frames = self.frames.iter().map(|(_, rect)| *rect);
        cards.chain(frames).chain(self.notes.iter().copied()).fold(Rect::NOTHING, Rect::union)
    }
}

/// By edge: the text for what it carries in a paused tick, or `None` if it is idle.
pub type WireLabels = Vec<Option<String>>;

/// The node whose card shows a fault: its own, or its edge's target.
pub fn node_at_fault<'a>(graph: &'a Graph, fault: &'a Diagnostic) -> Option<&'a str> {
    fault.node().or_else(|| Some(graph.edge(fault.edge()?)?.to))
}
