//! What a wire between two nodes means, and the weight that it starts with.

use super::{choice_edits, fuzzy::edits};
use crate::{studio::Selection, widgets::significant};
use affectgraph::{
    graph::{Body, Decay, Edge, EdgeKind, Graph, Node, NodeKind, Role, Rule, Total, spell_in_formula},
    lab::weights::drift_refusal,
};

/// What a wire dropped on a node would do.
#[derive(Debug, PartialEq)]
pub enum Connection {
    Edge(Edge),
    /// The target is a Formula, a Fuzzy node, a Label or a Choice, and would read the source by name.
    Read,
    /// The source is a Choice, and would perform the target.
    Perform,
}

/// The node that a wire starts at.
#[derive(Clone, Copy)]
pub struct WireSource<'a> {
    name: &'a str,
    node: &'a Node,
    pub kind: NodeKind,
    /// A Stimulus or an appraisal has a value only during an event, so it can only Push, once.
    of_event: bool,
}

impl<'a> WireSource<'a> {
    pub fn of(graph: &'a Graph, name: &'a str) -> Option<Self> {
        let node = graph.node(name)?;
        let of_event = node.kind() == NodeKind::Stimulus || !graph.stimuli_of(name).is_empty();
        Some(Self { name, node, kind: node.kind(), of_event })
    }

    /// Why an edge of this kind cannot run from here to a kind of node.
    pub fn refusal(self, edge: EdgeKind, to: NodeKind) -> Option<&'static str> {
        let only_pushes = self.of_event && edge != EdgeKind::Push;
        edge.refusal(self.kind, to).or(only_pushes.then_some("an appraisal can only Push"))
    }

    /// The same, for one node.
    pub fn refusal_into(self, graph: &Graph, edge: EdgeKind, to: &str) -> Option<&'static str> {
        self.refusal(edge, graph.kind(to)?).or_else(|| drift_refusal(graph, edge, self.of_event, to))
    }

    /// Whether some wire could run from here to a kind of node.
    pub fn can_lead(self, to: NodeKind) -> bool {
        match to {
            NodeKind::Formula => true,
            NodeKind::Fuzzy => !self.kind.has_states(),
            NodeKind::Label => !self.kind.has_states() && !self.of_event,
            NodeKind::Choice => !self.of_event,
            NodeKind::Stimulus => self.kind == NodeKind::Choice,
            NodeKind::Trait if self.kind.is_computed() => self.of_event,
            _ => EdgeKind::ALL.iter().any(|kind| self.refusal(*kind, to).is_none()),
        }
    }

    /// The most usual wire to a node that is not there yet, or why there is none.
    pub fn connection(self, graph: &Graph, to: &str) -> Result<Connection, &'static str> {
        use {EdgeKind::*, NodeKind::*};
        let target = graph.node(to).ok_or("that node is gone")?;
        match &target.body {
            _ if self.name == to && matches!(self.kind, Trait | Formula | Fuzzy | Label | Choice) => {
                return Err("it cannot be computed from itself");
            }
            Body::Label(_) if self.of_event => return Err("the source has a value only during an event"),
            Body::Fuzzy(_) | Body::Label(_) if self.kind.has_states() => {
                return Err("the source holds no number to read");
            }
            Body::Choice(_) if self.of_event => {
                return Err("a Choice decides between events, so push an Emotion from this and wire that");
            }
            Body::Choice(_) if target.inputs().iter().any(|input| input == self.name) => {
                return Err("it reads that already; change its options in the inspector");
            }
            Body::Choice(_) if self.node.choice().is_some_and(|own| own.yields_to.iter().any(|other| other == to)) => {
                return Err("they would yield to each other");
            }
            Body::Choice(_) => return Ok(Connection::Read),
            Body::Stimulus(_) if self.kind == Choice => {
                return match self.node.choice().is_some_and(|own| own.performs().contains(&to)) {
                    true => Err("one of its options performs that already"),
                    false if choice_edits::can_be_performed(target) => Ok(Connection::Perform),
                    false => Err("its events need a detail that a Choice cannot give"),
                };
            }
            Body::Fuzzy(fuzzy) if fuzzy.inputs.get(self.name).is_some() => return Err("it is an input already"),
            Body::Formula(_) | Body::Fuzzy(_) => return Ok(Connection::Read),
            Body::Label(label) if matches!(label.by, Rule::Bands(_)) => return Ok(Connection::Read),
            Body::Label(_) => return Err("choose this Label's inputs in the inspector"),
            _ => {}
        }
        let preferred = match (self.kind, target.kind()) {
            (Trait, Emotion | Sentiment) => [Gain, Rest, Push, Imprint, Relay],
            (Trait | Signal, _) => [Rest, Gain, Push, Imprint, Relay],
            (_, Sentiment) if !self.of_event => [Imprint, Gain, Push, Rest, Relay],
            (Emotion, Memory) | (Emotion | Mood | Drive, Trait) => [Relay, Push, Gain, Rest, Imprint],
            _ => [Push, Imprint, Gain, Rest, Relay],
        };
        let roles = if self.of_event { Role::ALL } else { &[Role::Target] };
        let mut legal = preferred.into_iter().filter(|kind| self.refusal_into(graph, *kind, to).is_none()).peekable();
        if legal.peek().is_none() {
            return Err(self.refusal_into(graph, preferred[0], to).unwrap_or_default());
        }
        let plain = graph.edges_between(self.name, to).filter(|link| link.edge.about.is_none());
        let taken: Vec<_> = plain.map(|link| (link.edge.kind, link.edge.role())).collect();
        let mut choices = legal.flat_map(|kind| roles.iter().map(move |role| (kind, *role)));
        let (kind, role) =
            choices.find(|choice| !taken.contains(choice)).ok_or("they have every edge that they can")?;
        let mut edge = Edge::new(kind, starting_weight(kind, self, target, self.name == to));
        edge.on = (role != Role::Target).then_some(role);
        Ok(Connection::Edge(edge))
    }
}

/// See [`WireSource::connection`].
pub fn connection(graph: &Graph, from: &str, to: &str) -> Result<Connection, &'static str> {
    WireSource::of(graph, from).ok_or("that node is gone")?.connection(graph, to)
}

/// A weight with which a full source moves its target about halfway, so that a new wire shows at once and pins nothing.
fn starting_weight(kind: EdgeKind, origin: WireSource, target: &Node, to_itself: bool) -> f64 {
    let source = origin.node;
    let reach = |node: &Node| node.range().map_or(1.0, |range| range.largest_magnitude());
    let half = if to_itself { 0.25 } else { 0.5 } * reach(target) / reach(source);
    let one_digit = |weight: f64| if weight.is_finite() { significant(weight, 1) } else { 0.5 };
    match (kind, target.decay()) {
        (EdgeKind::Gain, _) => 1.0 + one_digit(0.5 / reach(source)),
        // A personality shifts over many events.
        (EdgeKind::Push | EdgeKind::Relay, _) if target.kind() == NodeKind::Trait => one_digit(half / 10.0),
        (EdgeKind::Push, _) if origin.of_event => one_digit(half),
        (EdgeKind::Push, None) => match &target.body {
            // A steady push leaves records that are all alive at once.
            Body::Memory(memory) if memory.total == Total::Sum => {
                one_digit(half * memory.every.max(0.1) / (memory.hold + memory.fade / 2.0))
            }
            _ => one_digit(half),
        },
        (EdgeKind::Push, Some(Decay::Linear(rate))) => one_digit(2.0 * rate / reach(source)),
        (EdgeKind::Push, Some(decay)) => {
            // An emotion is over long before a mood could settle, so its own length counts.
            let brief = source.decay().filter(|_| source.kind() == NodeKind::Emotion).and_then(Decay::settling_factor);
            one_digit(half / decay.settling_factor().unwrap_or(30.0).min(brief.unwrap_or(f64::MAX)))
        }
        _ => one_digit(half),
    }
}

/// A node as a number in a formula.
pub fn term(graph: &Graph, node: &str) -> String {
    let first_state =
        graph.node(node).and_then(Node::states).and_then(|states| Some(states.first()?.replace('\'', "''")));
    first_state.map_or(spell_in_formula(node), |state| format!("({} is '{state}')", spell_in_formula(node)))
}

pub fn connect(graph: &mut Graph, from: &str, to: &str) -> Result<Selection, &'static str> {
    let (connection, mut changed) = (connection(graph, from, to)?, to);
    match connection {
        Connection::Edge(edge) => return Ok(Selection::Edge(graph.add_edge(from, to, edge))),
        Connection::Perform => changed = from,
        Connection::Read => {}
    }
    if let Some(mut fields) = graph.node(changed).and_then(Node::choice).cloned() {
        if changed == to {
            choice_edits::read(&mut fields, graph, from)
        } else {
            choice_edits::perform(&mut fields, to)
        }
        graph.node_mut(changed).into_iter().for_each(|node| node.body = Body::Choice(fields.clone()));
        return Ok(Selection::node(changed));
    }
    if let Some(Body::Fuzzy(mut fields)) = graph.node(to).map(|node| node.body.clone()) {
        edits::add_input(&mut fields, graph, from);
        graph.node_mut(to).into_iter().for_each(|node| node.body = Body::Fuzzy(fields.clone()));
    }
    let term = term(graph, from);
    match graph.node_mut(to).map(|node| &mut node.body) {
        Some(Body::Formula(formula)) if ["", "0"].contains(&formula.is.trim()) => formula.is = term,
        Some(Body::Formula(formula)) => formula.is += &format!(" + {term}"),
        Some(Body::Label(label)) => {
            if let Rule::Bands(bands) = &mut label.by {
                bands.of = from.to_owned();
            }
        }
        _ => {}
    }
    Ok(Selection::node(to))
}
