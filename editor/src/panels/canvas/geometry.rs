//! Where everything on the canvas is. It is worked out from the graph, and needs no window.

use super::{arrange, route::Route};
use affectgraph::graph::{Choice, Graph, NodeKind, Point};
use egui::{Pos2, Rect, Vec2, pos2, vec2};
use rustc_hash::{FxHashMap, FxHashSet};

pub const CARD_HEIGHT: f32 = 42.0;
pub const TITLE_HEIGHT: f32 = 24.0;
pub const FRAME_MARGIN: f32 = 10.0;
pub const NOTE_WIDTH: f32 = 200.0;

#[derive(Default)]
pub struct GraphGeometry {
    pub cards: Vec<Card>,
    pub wires: Vec<Wire>,
    /// The frames that are open, with their outlines.
    pub frames: Vec<(String, Rect)>,
    pub notes: Vec<Rect>,
    /// By node position: its own card, or that of the collapsed frame that hides it.
    pub card_of: Vec<usize>,
    /// By node position, hidden or not.
    pub places: Vec<Pos2>,
    /// The cards of appraisals, from which nothing flows between events.
    pub appraisals: FxHashSet<usize>,
}

pub struct Card {
    pub name: String,
    pub rect: Rect,
    pub content: CardContent,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CardContent {
    Node(NodeKind),
    /// A collapsed frame: how many nodes it hides, and the kind of the first.
    Frame(usize, NodeKind),
}

pub struct Wire {
    /// Indices of cards.
    pub from: usize,
    pub to: usize,
    pub kind: WireKind,
    pub route: Route,
}

#[derive(Clone, PartialEq)]
pub enum WireKind {
    Edge(usize),
    /// A formula, a condition, a Label or a Choice reads the source by name.
    Read,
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
    text.chars()
        .map(|letter| {
            if letter >= '\u{2E80}' {
                14.0
            } else if letter.is_uppercase() {
                8.6
            } else {
                6.7
            }
        })
        .sum()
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
        matches!(self.content, CardContent::Node(_))
    }

    pub fn kind(&self) -> NodeKind {
        let (CardContent::Node(kind) | CardContent::Frame(_, kind)) = self.content;
        kind
    }

    /// The lower row, for a gauge or a button.
    pub fn control(&self) -> Rect {
        let row = Rect::from_min_max(self.rect.left_top() + vec2(9.0, 24.0), self.rect.right_bottom() - vec2(9.0, 4.0));
        match self.content {
            CardContent::Node(NodeKind::Stimulus) | CardContent::Frame(..) => row.with_min_x(row.right() - 46.0),
            CardContent::Node(kind) if kind.has_states() => row,
            CardContent::Node(_) => row.with_max_x(row.right() - 40.0),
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
                geometry.cards.push(Card { name: name.to_owned(), rect, content: CardContent::Node(node.kind()) });
            }
        }
        geometry.notes = graph
            .layout
            .notes
            .iter()
            .map(|note| Rect::from_min_size(position(note.at), note_size(&note.text)))
            .collect();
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
                self.cards.push(Card { name: name.to_owned(), rect, content: CardContent::Frame(members.len(), kind) });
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
        let reads = graph.nodes().flat_map(|(name, node)| {
            node.inputs().into_iter().filter_map(move |input| Some((card(&input)?, card(name)?, WireKind::Read)))
        });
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

    /// The card that shows or hides a node.
    pub fn card(&self, graph: &Graph, node: &str) -> Option<usize> {
        self.card_of.get(graph.position(node)?).copied()
    }

    pub fn bounds(&self) -> Rect {
        let bends = self.wires.iter().map(|wire| Rect::from_pos(wire.route.at(0.5)));
        let cards = self.cards.iter().map(|card| card.rect).chain(bends);
        cards
            .chain(self.frames.iter().map(|(_, rect)| *rect))
            .chain(self.notes.iter().copied())
            .fold(Rect::NOTHING, Rect::union)
    }
}
