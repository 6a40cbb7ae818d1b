//! A compiled graph, and the ids by which a game names its nodes.

use super::{
    code::{Input, Whom},
    index::{NodeIndex, StimulusIndex},
    plan::{NodePlan, Plan},
};
use crate::{
    Error,
    diagnostic::{Diagnostics, Report},
    graph::{Edge, Graph, Link, NodeKind},
};
use std::{
    fmt,
    hash::{Hash, Hasher},
    sync::{Arc, OnceLock},
};

/// A graph that is ready to run. Clones share it, and so do the worlds that run it.
#[derive(Clone)]
pub struct Program(Arc<Compiled>);

struct Compiled {
    /// A hash of all that its ids and state indices depend on. It has no effect on what a world computes.
    shape: u32,
    graph: Graph,
    plan: Plan,
    warnings: Diagnostics,
    fingerprint: OnceLock<u64>,
}

/// A node that holds a value, in one [`Program`]. Look it up once and keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId {
    program: u32,
    pub(crate) position: u32,
}

/// A Stimulus of one [`Program`]. Look it up once and keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StimulusId(pub(crate) NodeId);

/// A detail that stimuli of one [`Program`] have. Look it up once and keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DetailId(pub(crate) NodeId);

impl NodeId {
    #[inline]
    pub(crate) fn index(self) -> NodeIndex {
        self.position.into()
    }
}

impl Program {
    /// Checks and compiles a graph. The error lists every fault.
    pub fn compile(graph: &Graph) -> Result<Self, Diagnostics> {
        let mut report = Report::default();
        let plan = super::compile(graph, &mut report);
        Self::assemble(graph.clone(), plan, report.finish())
    }

    pub(crate) fn assemble(graph: Graph, plan: Option<Plan>, faults: Diagnostics) -> Result<Self, Diagnostics> {
        let Some(plan) = plan else { return Err(faults) };
        Ok(Self(Arc::new(Compiled {
            shape: shape(&graph, &plan),
            graph,
            plan,
            warnings: faults,
            fingerprint: OnceLock::new(),
        })))
    }

    /// The graph that it was compiled from, with each node's kind, range and `meta`.
    pub fn graph(&self) -> &Graph {
        &self.0.graph
    }

    /// What is legal in the graph, but likely to surprise.
    pub fn warnings(&self) -> &Diagnostics {
        &self.0.warnings
    }

    /// Whether another program has the same nodes, kinds, states and details, in the same order, as after a change of
    /// weights or formulas. Whatever was looked up in one then works in the other.
    pub fn shares_ids_with(&self, other: &Self) -> bool {
        self.0.shape == other.0.shape
    }

    /// Looks up a node that holds a value.
    pub fn node(&self, name: &str) -> Result<NodeId, Error> {
        let position = self
            .graph()
            .position(name)
            .ok_or_else(|| Error::unknown("node", name, self.nodes().map(|(name, _)| name)))?;
        let node = self.id(position as u32);
        self.expect(node, "a node that holds a value", |plan| (plan.kind != NodeKind::Stimulus).then_some(node))
    }

    /// Looks up a Stimulus.
    pub fn stimulus(&self, name: &str) -> Result<StimulusId, Error> {
        let position = self
            .graph()
            .position(name)
            .ok_or_else(|| Error::unknown("stimulus", name, self.stimuli().map(|(name, _)| name)))?;
        let node = self.id(position as u32);
        self.resolve_stimulus(StimulusId(node)).map(|_| StimulusId(node))
    }

    /// Looks up a detail, for [`Event::details`](crate::Event::details). One name is one detail in every Stimulus.
    pub fn detail(&self, name: &str) -> Result<DetailId, Error> {
        let details = &self.plan().details;
        let index = details.position(name).ok_or_else(|| Error::unknown("detail", name, details.names()))?;
        Ok(DetailId(self.id(index as u32)))
    }

    pub(crate) fn resolve_detail(&self, DetailId(id): DetailId) -> Result<u32, Error> {
        if id.program == self.0.shape { Ok(id.position) } else { Err(Error::ForeignNode) }
    }

    /// The names that a game [binds](crate::World::bind) to subjects.
    pub fn named(&self) -> &[String] {
        &self.graph().named
    }

    /// Whether [`World::feeling`](crate::World::feeling) takes this node: a Sentiment, a Memory, a Label, or a Formula or
    /// Fuzzy node that is no appraisal.
    pub fn has_toward(&self, node: NodeId) -> bool {
        self.toward(node).is_ok()
    }

    /// What reads a node toward [`Whom::Other`].
    pub(crate) fn toward(&self, id: NodeId) -> Result<Input, Error> {
        let wanted =
            "a node with a value toward a subject (a Sentiment, a Memory, a Label, or a Formula that is no appraisal)";
        self.expect(id, wanted, |node| match (node.relation(), self.plan().toward_of[id.index()]) {
            (Some(relation), _) => Some(Input::Feeling(relation, Whom::Other)),
            (_, Some(index)) => {
                self.plan().toward[index].is_within_limits().then_some(Input::Toward(index, Whom::Other))
            }
            _ => (node.kind.is_computed() && node.appraisal().is_none()).then_some(Input::Own(node.slot)),
        })
    }

    /// Every node but the stimuli, in the graph's order.
    pub fn nodes(&self) -> impl Iterator<Item = (&str, NodeId)> {
        self.of_kind(false)
    }

    /// Every Stimulus, in the graph's order.
    pub fn stimuli(&self) -> impl Iterator<Item = (&str, StimulusId)> {
        self.of_kind(true).map(|(name, node)| (name, StimulusId(node)))
    }

    /// Every detail that any Stimulus has.
    pub fn details(&self) -> impl Iterator<Item = (&str, DetailId)> {
        self.plan().details.names().zip(0_u32..).map(|(name, index)| (name, DetailId(self.id(index))))
    }

    /// The name of a Stimulus.
    pub fn stimulus_name(&self, stimulus: StimulusId) -> Result<&str, Error> {
        self.name(stimulus.0)
    }

    /// The name of a node.
    pub fn name(&self, node: NodeId) -> Result<&str, Error> {
        self.resolve(node).map(|_| self.name_at(node.position))
    }

    /// The states of a Label or a Choice. Its value is an index into them.
    pub fn states(&self, label: NodeId) -> Result<&[String], Error> {
        Ok(self
            .plan()
            .states(self.expect(label, "a Label or a Choice", |node| node.kind.has_states().then_some(node))?))
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.0.plan
    }

    /// A hash of all that decides how it runs. Within one version of the library, it is equal for equal graphs.
    pub(crate) fn fingerprint(&self) -> u64 {
        *self.0.fingerprint.get_or_init(|| {
            let (graph, mut hash) = (self.graph(), xxhash_rust::xxh3::Xxh3Default::new());
            // Another version may read the caches in a snapshot differently.
            hash.update(env!("CARGO_PKG_VERSION").as_bytes());
            graph.nodes().for_each(|(name, node)| hash.update(format!("{name:?}{:?}", node.body).as_bytes()));
            for Link { from, to, edge, .. } in graph.edges() {
                hash.update(
                    format!("{:?}", (from, to, Edge { locked: false, bounds: None, ..edge.clone() })).as_bytes(),
                );
            }
            hash.update(format!("{:?}", (&graph.archetypes, &graph.named)).as_bytes());
            hash.digest()
        })
    }

    pub(crate) fn id(&self, node: impl Into<NodeIndex>) -> NodeId {
        NodeId { program: self.0.shape, position: node.into().raw() }
    }

    pub(crate) fn name_at(&self, node: impl Into<NodeIndex>) -> &str {
        self.graph().node_at(node.into().index()).map_or("", |(name, _)| name)
    }

    #[inline]
    pub(crate) fn resolve(&self, node: NodeId) -> Result<&NodePlan, Error> {
        match self.plan().nodes.get(node.index()) {
            Some(plan) if node.program == self.0.shape => Ok(plan),
            _ => Err(Error::ForeignNode),
        }
    }

    #[inline]
    pub(crate) fn resolve_stimulus(&self, stimulus: StimulusId) -> Result<StimulusIndex, Error> {
        self.expect(stimulus.0, "a Stimulus", NodePlan::stimulus)
    }

    /// What `part` finds in a node. If it finds nothing, the error says that the node is not what is `wanted`.
    #[inline]
    pub(crate) fn expect<'a, T>(
        &'a self,
        node: NodeId,
        wanted: &'static str,
        part: impl FnOnce(&'a NodePlan) -> Option<T>,
    ) -> Result<T, Error> {
        part(self.resolve(node)?)
            .ok_or_else(|| Error::WrongKind { node: self.name_at(node.position).to_owned(), wanted })
    }

    fn of_kind(&self, stimuli: bool) -> impl Iterator<Item = (&str, NodeId)> {
        let nodes = self.graph().nodes().zip(0_u32..);
        nodes
            .filter(move |((_, node), _)| (node.kind() == NodeKind::Stimulus) == stimuli)
            .map(|((name, _), position)| (name, self.id(position)))
    }
}

fn shape(graph: &Graph, plan: &Plan) -> u32 {
    let mut hash = xxhash_rust::xxh3::Xxh3Default::new();
    graph.names().zip(&plan.nodes).for_each(|(name, node)| (name, node.kind, plan.states(node)).hash(&mut hash));
    plan.details.names().for_each(|name| name.hash(&mut hash));
    graph.named.iter().for_each(|name| name.hash(&mut hash));
    hash.finish() as u32
}

impl fmt::Debug for Program {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Program")
            .field("name", &self.graph().name)
            .field("nodes", &self.graph().nodes().len())
            .finish()
    }
}
