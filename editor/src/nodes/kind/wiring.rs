//! The wiring rules that all kinds of node share: which edge a dropped wire becomes, and its first weight.

use crate::significant;
use affectgraph::{
    graph::{
        Body, Decay, Edge,
        EdgeKind::{self, Gain, Imprint, Push, Relay, Rest},
        Graph, Node, NodeKind, Role,
    },
    lab::weights::drift_refusal,
};

#[derive(Debug)]
pub enum Connection {
    Edge(Edge),
    /// One of the two nodes would get these fields, which name the other. The hint says so during the drag.
    Change {
        node: String,
        body: Box<Body>,
        hint: String,
    },
}

/// The error says why the wire is not possible.
pub type WireResult = Result<Connection, &'static str>;

/// The kinds of edge, in the order in which they are tried.
pub type EdgeOrder = [EdgeKind; 5];
pub const PUSH_FIRST: EdgeOrder = [Push, Imprint, Gain, Rest, Relay];
pub const REST_FIRST: EdgeOrder = [Rest, Gain, Push, Imprint, Relay];
pub const GAIN_FIRST: EdgeOrder = [Gain, Rest, Push, Imprint, Relay];
pub const IMPRINT_FIRST: EdgeOrder = [Imprint, Gain, Push, Rest, Relay];
pub const RELAY_FIRST: EdgeOrder = [Relay, Push, Gain, Rest, Imprint];

#[derive(Clone, Copy)]
pub struct WireSource<'a> {
    pub name: &'a str,
    pub node: &'a Node,
    pub kind: NodeKind,
    /// A Stimulus or an appraisal has a value only during an event, so it can only Push, once.
    pub of_event: bool,
}

impl<'a> WireSource<'a> {
    pub fn of(graph: &'a Graph, name: &'a str) -> Option<Self> {
        let node = graph.node(name)?;
        let of_event = node.kind() == NodeKind::Stimulus || !graph.stimuli_of(name).is_empty();
        Some(Self { name, node, kind: node.kind(), of_event })
    }

    /// Why an edge of this kind cannot run from here to a kind of node.
    pub fn refusal(self, edge: EdgeKind, to: NodeKind) -> Option<&'static str> {
        let only_pushes = self.of_event && edge != Push && to != NodeKind::Formula;
        edge.refusal(self.kind, to).or(only_pushes.then_some("an appraisal can only Push"))
    }

    /// Why an edge of this kind cannot run from here to one particular node.
    pub fn refusal_into(self, graph: &Graph, edge: EdgeKind, to: &str) -> Option<&'static str> {
        let is_loop = edge == Rest && self.name == to && !self.kind.is_dynamic();
        let refusal = self.refusal(edge, graph.kind(to)?).or(is_loop.then_some("it cannot be computed from itself"));
        refusal.or_else(|| drift_refusal(graph, edge, self.of_event, to))
    }

    pub fn can_have_edge(self, to: NodeKind) -> bool {
        EdgeKind::ALL.iter().any(|kind| self.refusal(*kind, to).is_none())
    }

    /// A level that holds still moves where its target rests. Anything else pushes.
    pub fn usual_order(self) -> EdgeOrder {
        if matches!(self.kind, NodeKind::Trait | NodeKind::Signal) { REST_FIRST } else { PUSH_FIRST }
    }
}

pub struct WireDrop<'a> {
    pub graph: &'a Graph,
    pub source: WireSource<'a>,
    pub to: &'a str,
    pub target: &'a Node,
}

impl WireDrop<'_> {
    pub fn refuse_loop(&self) -> Result<(), &'static str> {
        if self.source.name == self.to { Err("it cannot be computed from itself") } else { Ok(()) }
    }

    /// Gives the target these fields, by which it reads the source.
    pub fn read(&self, body: Body, verb: &str) -> WireResult {
        let hint = format!("{verb} {}", self.source.name);
        Ok(Connection::Change { node: self.to.to_owned(), body: body.into(), hint })
    }

    /// The first edge in `order` that is allowed and not there yet.
    pub fn edge(&self, order: EdgeOrder) -> WireResult {
        self.scaled_edge(order, |_, weight| weight)
    }

    /// The same, for a target that needs another weight than usual.
    pub fn scaled_edge(&self, order: EdgeOrder, scale: impl Fn(EdgeKind, f64) -> f64) -> WireResult {
        let Self { graph, source, to, target } = *self;
        let roles = if source.of_event && target.kind() != NodeKind::Formula { Role::ALL } else { &[Role::Target] };
        let mut legal = order.into_iter().filter(|kind| source.refusal_into(graph, *kind, to).is_none()).peekable();
        if legal.peek().is_none() {
            return Err(source.refusal_into(graph, order[0], to).unwrap_or_default());
        }
        let plain =
            graph.edges_between(source.name, to).filter(|link| link.edge.about.is_none() && link.edge.only.is_none());
        let taken: Vec<_> = plain.map(|link| (link.edge.kind, link.edge.role())).collect();
        let mut free = legal.flat_map(|kind| roles.iter().map(move |role| (kind, *role)));
        let (kind, role) = free.find(|choice| !taken.contains(choice)).ok_or("they have every edge that they can")?;
        let half = if source.name == to { 0.25 } else { 0.5 } * reach(target) / reach(source.node);
        let mut edge = Edge::new(kind, self.starting_weight(kind, scale(kind, half)));
        edge.on = (role != Role::Target).then_some(role);
        Ok(Connection::Edge(edge))
    }

    /// A full source is to move its target about halfway, so that a new wire shows at once and saturates nothing.
    /// `half` is the weight that would do so in one push.
    fn starting_weight(&self, kind: EdgeKind, half: f64) -> f64 {
        let source = self.source.node;
        let one_digit = |weight: f64| if weight.is_finite() { significant(weight, 1) } else { 0.5 };
        match (kind, self.target.decay().filter(|_| !self.source.of_event)) {
            (Gain, _) => 1.0 + one_digit(0.5 / reach(source)),
            (Push, Some(Decay::Linear(rate))) => one_digit(2.0 * rate / reach(source)),
            (Push, Some(decay)) => {
                // An emotion is over long before a mood could settle, so its own length counts.
                let brief =
                    source.decay().filter(|_| source.kind() == NodeKind::Emotion).and_then(Decay::settling_factor);
                one_digit(half / decay.settling_factor().unwrap_or(30.0).min(brief.unwrap_or(f64::MAX)))
            }
            _ => one_digit(half),
        }
    }
}

fn reach(node: &Node) -> f64 {
    node.range().map_or(1.0, |range| range.largest_magnitude())
}
