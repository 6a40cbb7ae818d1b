//! Where everything on the canvas is. It is worked out from the graph, and needs no window.

use super::{arrange, occupied::OccupiedRects, route::Route};
use crate::{
    document::formula_text,
    nodes::{self, kind::CardRow, subjects},
    prelude::*,
};
use affectgraph::{
    Diagnostic,
    graph::{Choice, Frame, Note, Point},
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

pub const CARD_HEIGHT: f32 = 42.0;
pub const TITLE_HEIGHT: f32 = 24.0;
pub const FRAME_MARGIN: f32 = 10.0;
pub const NOTE_WIDTH: f32 = 200.0;
const DESCRIPTION_LINE: f32 = 13.0;
/// With more wires than this, leading them around cards would hold up the dragging of one.
const MOST_ROUTED: usize = 1000;

#[derive(Default)]
pub struct GraphGeometry {
    pub cards: Vec<Card>,
    pub wires: Vec<Wire>,
    pub frames: Vec<(String, Rect)>,
    pub notes: Vec<Rect>,
    /// The headings of a frame's inputs and outputs.
    pub captions: Vec<(&'static str, Pos2)>,
    /// For each node that is on this canvas, the index of its card, or of the collapsed frame that hides it.
    card_of: Vec<Option<usize>>,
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
    /// Whether it stands at the edge of a frame that was entered, for a node outside that.
    pub is_outside: bool,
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
pub fn text_width(text: &str) -> f32 {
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

/// The height that a node's card gains if there is room for its description.
pub fn description_height(name: &str, node: &Node) -> f32 {
    let lines = (text_width(node.description.trim()) * 0.78 / (card_size(name).x - 24.0)).ceil();
    DESCRIPTION_LINE * lines.min(2.0)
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
        let row = Rect::from_min_max(
            self.rect.left_top() + vec2(9.0, 24.0),
            self.rect.right_top() + vec2(-9.0, CARD_HEIGHT - 4.0),
        );
        match self.row() {
            None | Some(CardRow::FireButton) => row.with_min_x(row.right() - 46.0),
            Some(CardRow::State) => row,
            Some(CardRow::Gauge | CardRow::Slider) => row.with_max_x(row.right() - 40.0),
        }
    }
}

impl GraphGeometry {
    pub fn of(graph: &Graph) -> Self {
        Self::within(graph, None)
    }

    /// The whole graph or, if a frame is given, its nodes between those that they are wired to.
    pub fn within(graph: &Graph, frame: Option<&str>) -> Self {
        let mut geometry =
            Self { places: arrange::places(graph), card_of: vec![None; graph.nodes().len()], ..Self::default() };
        let links = links(graph);
        match frame.and_then(|name| graph.layout.frames.get(name)) {
            Some(frame) => geometry.add_inside(graph, frame, &links),
            None => geometry.add_whole(graph),
        }
        geometry.add_wires(graph, links);
        geometry
    }

    fn add_card(&mut self, graph: &Graph, node: usize, at: Pos2, is_outside: bool) {
        if let Some((name, it)) = graph.node_at(node).filter(|_| self.card_of[node].is_none()) {
            self.card_of[node] = Some(self.cards.len());
            let rect = Rect::from_min_size(at, card_size(name));
            self.cards.push(Card { name: name.to_owned(), rect, kind: it.kind(), hidden: 0, is_outside });
        }
    }

    fn add_whole(&mut self, graph: &Graph) {
        for (name, frame) in graph.layout.frames.iter().filter(|(_, frame)| frame.collapsed) {
            let members = Vec::from_iter(frame.nodes.iter().filter_map(|node| graph.position(node)));
            let Some((_, first)) = members.first().and_then(|node| graph.node_at(*node)) else { continue };
            members.iter().for_each(|node| self.card_of[*node] = Some(self.cards.len()));
            let (rect, kind) = (Rect::from_min_size(position(frame.at), card_size(name)), first.kind());
            self.cards.push(Card { name: name.to_owned(), rect, kind, hidden: members.len(), is_outside: false });
        }
        (0..graph.nodes().len()).for_each(|node| self.add_card(graph, node, self.places[node], false));
        let note_rect = |note: &Note| Rect::from_min_size(position(note.at), note_size(&note.text));
        self.notes = graph.layout.notes.iter().map(note_rect).collect();
        self.frames = self.outlines(graph);
        self.make_room_for_descriptions(graph);
        self.frames = self.outlines(graph);
    }

    fn outlines(&self, graph: &Graph) -> Vec<(String, Rect)> {
        let outline = |(name, frame): (&str, &Frame)| {
            let cards = frame.nodes.iter().filter_map(|node| Some(self.cards[self.card(graph, node)?].rect));
            let mut outline = cards.reduce(Rect::union)?.expand(FRAME_MARGIN);
            outline.min.y -= TITLE_HEIGHT - FRAME_MARGIN;
            outline.max.x = outline.max.x.max(outline.min.x + card_size(name).x);
            Some((name.to_owned(), outline))
        };
        graph.layout.frames.iter().filter(|(_, frame)| !frame.collapsed).filter_map(outline).collect()
    }

    /// A card grows downward only where it then covers nothing, so that any layout stays as it was made.
    fn make_room_for_descriptions(&mut self, graph: &Graph) {
        let titles = self.frames.iter().map(|(_, outline)| outline.with_max_y(outline.top() + FRAME_MARGIN));
        let taken =
            OccupiedRects::from_iter(self.cards.iter().map(|card| card.rect).chain(titles).chain(self.notes.clone()));
        for card in self.cards.iter_mut().filter(|card| card.is_node() && !card.is_outside) {
            let (bottom, wanted) =
                (card.rect.bottom(), graph.node(&card.name).map_or(0.0, |it| description_height(&card.name, it)));
            // The frame around it grows too, across its whole width.
            let frame = self.frames.iter().map(|(_, outline)| *outline).find(|it| it.contains_rect(card.rect));
            let is_free = |more: &f32| {
                let below =
                    |rect: Rect| rect.with_min_y(rect.bottom() + 0.5).with_max_y(bottom + more + FRAME_MARGIN + 1.0);
                let mut gained = [card.rect].into_iter().chain(frame).map(below).filter(Rect::is_positive);
                *more <= wanted && !gained.any(|rect| taken.touches(rect))
            };
            card.rect.max.y += [2.0 * DESCRIPTION_LINE, DESCRIPTION_LINE].into_iter().find(is_free).unwrap_or(0.0);
        }
    }

    /// A node that both feeds the frame and is fed by it counts as an input.
    fn add_inside(&mut self, graph: &Graph, frame: &Frame, links: &[NodeLink]) {
        frame
            .nodes
            .iter()
            .filter_map(|node| graph.position(node))
            .for_each(|it| self.add_card(graph, it, self.places[it], false));
        self.make_room_for_descriptions(graph);
        let (members, bounds) = (self.card_of.clone(), self.bounds());
        for (caption, is_input) in [("INPUTS", true), ("OUTPUTS", false)] {
            // Each with the sum of the heights of the cards that it is wired to, and their number.
            let mut outside = BTreeMap::<usize, (f32, f32)>::new();
            for &(from, to, _) in links {
                let (node, inner) = if is_input { (from, to) } else { (to, from) };
                if let (None, Some(inner)) = (self.card_of[node], members[inner]) {
                    let (sum, count) = outside.entry(node).or_default();
                    (*sum, *count) = (*sum + self.cards[inner].rect.center().y, *count + 1.0);
                }
            }
            let mut outside = Vec::from_iter(outside.into_iter().map(|(node, (sum, count))| (sum / count, node)));
            outside.sort_by(|a, b| a.0.total_cmp(&b.0));
            let sizes = Vec::from_iter(outside.iter().filter_map(|(_, node)| Some(card_size(graph.node_at(*node)?.0))));
            let (places, block) = arrange::block(&sizes);
            let left = if is_input {
                bounds.left() - arrange::COLUMN_GAP - block.width()
            } else {
                bounds.right() + arrange::COLUMN_GAP
            };
            let shift = vec2(left - block.left(), bounds.center().y - block.center().y).round();
            outside.iter().zip(places).for_each(|((_, node), at)| self.add_card(graph, *node, at + shift, true));
            self.captions.extend(block.is_finite().then(|| (caption, block.min + shift - vec2(0.0, 12.0))));
        }
    }

    fn add_wires(&mut self, graph: &Graph, links: Vec<NodeLink>) {
        let (mut wires, mut bundles) = (Vec::<(usize, usize, WireKind)>::new(), FxHashMap::default());
        let appraisals = graph.appraisals().into_iter().filter_map(|name| self.card(graph, name));
        self.appraisals = appraisals.filter(|card| self.cards[*card].is_node()).collect();
        let shown =
            links.into_iter().filter_map(|(from, to, kind)| Some((self.card_of[from]?, self.card_of[to]?, kind)));
        for (from, to, kind) in
            shown.filter(|(from, to, _)| !self.cards[*from].is_outside || !self.cards[*to].is_outside)
        {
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
        let obstacles =
            (wires.len() <= MOST_ROUTED).then(|| OccupiedRects::from_iter(self.cards.iter().map(|it| it.rect)));
        for (from, to, kind) in wires {
            let (lane, count) = lanes.entry((from.min(to), from.max(to))).or_default();
            let route = Route::between(self.cards[from].rect, self.cards[to].rect, *lane, *count);
            *lane += 1;
            let spread = (self.wires.len() % 5) as f32 / 2.0 - 1.0;
            let route =
                obstacles.iter().filter(|_| from != to).fold(route, |route, cards| route.avoiding(cards, spread));
            self.wires.push(Wire { from, to, kind, route });
        }
    }

    pub fn card(&self, graph: &Graph, node: &str) -> Option<usize> {
        *self.card_of.get(graph.position(node)?)?
    }

    pub fn bounds(&self) -> Rect {
        let bends = self.wires.iter().map(|wire| Rect::from_pos(wire.route.at(0.5)));
        let cards = self.cards.iter().map(|card| card.rect).chain(bends);
        let frames = self.frames.iter().map(|(_, rect)| *rect);
        let captions = self.captions.iter().map(|(_, at)| Rect::from_pos(*at - vec2(0.0, 14.0)));
        cards.chain(frames).chain(captions).chain(self.notes.iter().copied()).fold(Rect::NOTHING, Rect::union)
    }
}

/// By edge: the text for what it carries in a paused tick, or `None` if it is idle.
pub type WireLabels = Vec<Option<String>>;

/// The node whose card shows a fault: its own, or its edge's target.
pub fn node_at_fault<'a>(graph: &'a Graph, fault: &'a Diagnostic) -> Option<&'a str> {
    fault.node().or_else(|| Some(graph.edge(fault.edge()?)?.to))
}

/// The positions of two nodes, and how the first bears on the second.
type NodeLink = (usize, usize, WireKind);

fn links(graph: &Graph) -> Vec<NodeLink> {
    let at = |name: &str| graph.position(name);
    let edges = graph.edges().filter_map(|link| Some((at(link.from)?, at(link.to)?, WireKind::Edge(link.index))));
    let reads = graph.names().flat_map(|name| {
        let inputs = graph.inputs_of(name).into_iter().filter(move |input| !is_shown_by_edge(graph, input, name));
        inputs.filter_map(move |input| Some((at(&input)?, at(name)?, WireKind::Read)))
    });
    let mut drawn = FxHashSet::default();
    let edge_reads = graph.edges().filter(|link| link.edge.only.is_some() || link.edge.about.is_some());
    let edge_reads = edge_reads.flat_map(|link| {
        let picks = subjects::of_edge(link.edge).into_iter().filter(|it| graph.kind(it) == Some(NodeKind::Choice));
        let inputs = link.edge.inputs().into_iter().chain(picks).filter(move |it| it != link.from && it != link.to);
        inputs.filter_map(move |input| Some((at(&input)?, at(link.to)?, WireKind::ReadByEdge(link.index))))
    });
    let reads = reads.chain(edge_reads.filter(|(from, to, _)| drawn.insert((*from, *to))));
    let details =
        graph.detail_reads().into_iter().filter_map(|(from, to)| Some((at(from)?, at(to)?, WireKind::Detail)));
    let performs = graph.nodes().flat_map(|(name, node)| {
        let stimuli = node.choice().map(Choice::performs).unwrap_or_default();
        stimuli.into_iter().filter_map(move |stimulus| Some((at(name)?, at(stimulus)?, WireKind::Performs)))
    });
    edges.chain(reads).chain(details).chain(performs).collect()
}
