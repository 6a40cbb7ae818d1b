//! The edits that the canvas makes, with the defaults that it chooses.

use super::{choice, fuzzy};

use crate::{
    inspector::started_fuzzy,
    studio::{Selection, Studio},
    widgets::significant,
};
use affectgraph::{
    graph::{
        Body, Decay, Edge, EdgeKind, Frame, Graph, NameError, Node, NodeKind, Note, Point, Role, Rule, Total,
        spell_in_formula,
    },
    lab::weights::drift_refusal,
};

/// `wanted`, or else the first of "wanted 2", "wanted 3"… that is free.
pub fn free_name(wanted: &str, taken: impl Fn(&str) -> bool) -> String {
    let stem =
        wanted.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(wanted, |(stem, _)| stem);
    let numbered = (2..).map(|number| format!("{stem} {number}"));
    [wanted.to_owned()].into_iter().chain(numbered).find(|name| !taken(name)).unwrap_or_default()
}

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
pub struct Origin<'a> {
    name: &'a str,
    node: &'a Node,
    pub kind: NodeKind,
    /// A Stimulus or an appraisal has a value only during an event, so it can only Push, once.
    of_event: bool,
}

impl<'a> Origin<'a> {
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
                    false if choice::can_be_performed(target) => Ok(Connection::Perform),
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
        let plain = graph.edges_into(to).into_iter().filter(|link| link.from == self.name && link.edge.about.is_none());
        let taken: Vec<_> = plain.map(|link| (link.edge.kind, link.edge.role())).collect();
        let mut choices = legal.flat_map(|kind| roles.iter().map(move |role| (kind, *role)));
        let (kind, role) =
            choices.find(|choice| !taken.contains(choice)).ok_or("they have every edge that they can")?;
        Ok(Connection::Edge(Edge::new(kind, gentle_weight(kind, self, target, self.name == to)).on(role)))
    }
}

/// See [`Origin::connection`].
pub fn connection(graph: &Graph, from: &str, to: &str) -> Result<Connection, &'static str> {
    Origin::of(graph, from).ok_or("that node is gone")?.connection(graph, to)
}

/// A weight with which a full source moves its target about halfway, so that a new wire shows at once and pins nothing.
fn gentle_weight(kind: EdgeKind, origin: Origin, target: &Node, to_itself: bool) -> f64 {
    let source = origin.node;
    let reach = |node: &Node| node.range().map_or(1.0, |range| range.reach());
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
pub(super) fn term(graph: &Graph, node: &str) -> String {
    let first_state =
        graph.node(node).and_then(Node::states).and_then(|states| Some(states.first()?.replace('\'', "''")));
    first_state.map_or(spell_in_formula(node), |state| format!("({} is '{state}')", spell_in_formula(node)))
}

fn connect(graph: &mut Graph, from: &str, to: &str) -> Result<Selection, &'static str> {
    let (connection, mut changed) = (connection(graph, from, to)?, to);
    match connection {
        Connection::Edge(edge) => return Ok(Selection::Edge(graph.add_edge(from, to, edge))),
        Connection::Perform => changed = from,
        Connection::Read => {}
    }
    if let Some(mut fields) = graph.node(changed).and_then(Node::choice).cloned() {
        if changed == to {
            choice::read(&mut fields, graph, from)
        } else {
            choice::perform(&mut fields, to)
        }
        graph.node_mut(changed).into_iter().for_each(|node| node.body = Body::Choice(fields.clone()));
        return Ok(Selection::node(changed));
    }
    if let Some(Body::Fuzzy(mut fields)) = graph.node(to).map(|node| node.body.clone()) {
        fuzzy::add_input(&mut fields, graph, from);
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

/// A node that works as it is. A Label starts with two bands over `input`, or over the last node that fades.
fn starting_node(graph: &Graph, kind: NodeKind, input: Option<&str>) -> Node {
    let mut node = Node::new(kind);
    match &mut node.body {
        Body::Trait(level) => level.value = 0.5,
        Body::Choice(fields) => choice::start(fields),
        Body::Memory(memory) => (memory.hold, memory.fade) = (10.0, 10.0),
        Body::Fuzzy(fields) => *fields = started_fuzzy(graph, "", input),
        Body::Label(label) => {
            let input = input
                .filter(|input| Origin::of(graph, input).is_some_and(|origin| origin.can_lead(kind)))
                .or(graph.nodes().rfind(|(_, node)| node.kind().is_dynamic()).map(|(name, _)| name))
                .unwrap_or_default();
            let range = graph.node(input).and_then(Node::range).unwrap_or_default();
            if let Rule::Bands(bands) = &mut label.by {
                bands.of = input.to_owned();
                bands.from = [("Low", range.low), ("High", range.low + range.span() / 2.0)].into_iter().collect();
            }
        }
        _ => {}
    }
    node
}

impl Studio {
    /// Adds a node under the nearest free name, with a wire from `from` if that is given.
    pub fn add_node(&mut self, kind: NodeKind, name: &str, at: Point, from: Option<&str>) -> Result<String, NameError> {
        let graph = self.graph();
        let name = free_name(name, |name| graph.node(name).is_some());
        self.edit("adding a node", |draft| {
            let node = starting_node(&graph, kind, from);
            let graph = draft.graph_mut();
            graph.add_node(&name, node)?;
            graph.layout.nodes.insert(&name, at);
            from.map(|from| connect(graph, from, &name));
            Ok(())
        })?;
        self.selection = Selection::node(&name);
        Ok(name)
    }

    /// Wires two nodes, or says why not.
    pub fn connect(&mut self, from: &str, to: &str) {
        match self.edit("wiring", |draft| connect(draft.graph_mut(), from, to)) {
            Ok(selection) => self.selection = selection,
            Err(reason) => self.say(format!("{from} cannot lead into {to}: {reason}.")),
        }
    }

    pub fn set_weight(&mut self, index: usize, weight: f64) {
        self.edit("changing a weight", |draft| {
            draft.graph_mut().edge_mut(index).into_iter().for_each(|edge| edge.weight = weight)
        });
    }

    pub fn add_note(&mut self, at: Point) {
        let mut note = Note::default();
        (note.at, note.text) = (at, "Note".into());
        self.selection = Selection::Note(self.graph().layout.notes.len());
        self.edit("adding a note", |draft| draft.graph_mut().layout.notes.push(note));
    }

    /// Puts the selected nodes in a frame of their own, whose card stands at `at` when it is collapsed.
    pub fn group(&mut self, at: Point) {
        let (graph, mut frame) = (self.graph(), Frame::default());
        frame.nodes = graph.names().filter(|name| self.selection.has_node(name)).map(str::to_owned).collect();
        if frame.nodes.is_empty() {
            return self.say("Select some nodes to put in a frame.");
        }
        frame.at = at;
        let name = free_name("Frame", |name| graph.layout.frames.get(name).is_some());
        self.edit("grouping", |draft| {
            let frames = &mut draft.graph_mut().layout.frames;
            frames.retain(|_, other| {
                other.nodes.retain(|node| !frame.nodes.contains(node));
                !other.nodes.is_empty()
            });
            frames.insert(&name, frame);
        });
        (self.selection, self.rename) = (Selection::Frame(name), true);
    }

    pub fn set_collapsed(&mut self, frame: &str, collapsed: bool) {
        self.edit(if collapsed { "collapsing a frame" } else { "opening a frame" }, |draft| {
            draft.graph_mut().layout.frames.get_mut(frame).into_iter().for_each(|frame| frame.collapsed = collapsed);
        });
    }

    /// Deletes what is selected on the canvas or the timeline. A frame's nodes stay.
    pub fn delete_selection(&mut self) {
        let selection = std::mem::take(&mut self.selection);
        self.edit("deleting", |draft| match &selection {
            Selection::Nodes(names) => names.iter().for_each(|name| drop(draft.graph_mut().remove_node(name))),
            Selection::Edge(index) => draft.graph_mut().retain_edges(|link| link.index != *index),
            Selection::Frame(name) => drop(draft.graph_mut().layout.frames.remove(name)),
            Selection::Note(index) if *index < draft.graph.layout.notes.len() => {
                drop(draft.graph_mut().layout.notes.remove(*index))
            }
            Selection::Entry(index) if *index < draft.scenario().timeline.len() => {
                drop(draft.scenario_mut().timeline.remove(*index))
            }
            _ => {}
        });
    }
}
