//! What a survey will play and read, worked out once.

use super::{
    long_run,
    population::{People, Population},
};
use crate::{
    Error, NodeId, Program,
    diagnostic::quoted,
    graph::{Among, Body, EdgeKind, Link, Merge, Node, NodeKind},
    lab::{Action, Scene},
    limits,
};
use rustc_hash::FxHashSet;

/// About this many characters fit in a core's cache.
const CHARACTERS_IN_A_BATCH: usize = 512;
/// A batch is smaller still where it would take more than about this.
const BATCH_BYTES: usize = 128 << 20;
/// The most notices that a batch may post in one tick. It is a quarter of what the outbox holds.
const NOTICES: usize = 1 << 14;

#[derive(Debug)]
pub(super) struct Setup {
    pub scene: Scene,
    pub people: People,
    pub count: usize,
    /// The last step at which the people are read: that of the scene, or the one before they leave.
    pub last_reading: u64,
    /// How many people are played in one world.
    pub batch: usize,
    /// The nodes that hold a number, in the graph's order.
    pub numbers: Vec<NumberNode>,
    /// The Labels and Choices in the graph's order, each with its number of states.
    pub state_nodes: Vec<(NodeId, usize)>,
    /// Those of the cast whom a long run is judged by, since they stay to its end. In a short run there are none.
    pub staying: Vec<String>,
    /// Indices in `numbers`, each with the ends at which none of the cast is meant to be. The other ends are NaN.
    pub cast_limits: Vec<(usize, [f32; 2])>,
    pub acting_choices: Vec<NodeId>,
    /// The timeline index of each Expect.
    pub expects: Vec<usize>,
}

#[derive(Debug)]
pub(super) struct NumberNode {
    pub node: NodeId,
    /// A Trait that nothing changes is read only once.
    pub is_fixed: bool,
    /// The ends of its range at which it can count as stuck. An end at which it rests, or was put, is NaN.
    pub limits: [f32; 2],
}

impl Setup {
    pub fn new(scene: &Scene, population: &Population) -> Result<Self, Error> {
        let (program, scenario) = (scene.program(), scene.scenario());
        if scenario.is_recorded() {
            return Err(Error::Unavailable("a recording cannot be surveyed; use a scenario".into()));
        }
        let people = People::new(scene, population)?;
        let too_soon =
            || Error::Unavailable(format!("{} leaves at once; survey another character", quoted(&people.who)));
        let departure = scene.departure(&people.who);
        let last_reading =
            departure.map_or(Some(scene.last_step()), |step| step.checked_sub(1)).ok_or_else(too_soon)?;
        let is_long = scenario.duration >= long_run::LEAST_SECONDS;
        let leaving = FxHashSet::from_iter(scenario.timeline.iter().filter_map(|entry| match &entry.action {
            Action::Leave(leave) => Some(leave.who.as_str()),
            _ => None,
        }));
        let staying = scenario.cast.names().filter(|name| is_long && !leaving.contains(name));
        let staying = Vec::from_iter(staying.map(str::to_owned));
        let cast_limits = numbers(scene, |_| true).into_iter().map(|number| number.limits).enumerate();
        let cast_limits = cast_limits.filter(|(_, limits)| limits.iter().any(|limit| !limit.is_nan())).collect();
        let numbers = numbers(scene, |name| name == people.who);
        let state_nodes: Vec<_> =
            program.nodes().filter_map(|(_, node)| Some((node, program.states(node).ok()?.len()))).collect();
        let most = (limits::CAST_BYTES / (16 * numbers.len() + 2 * state_nodes.len()).max(1)).min(limits::SUBJECTS);
        if !(1..=most).contains(&population.people) {
            return Err(Error::Unavailable(format!("a survey of this graph takes from 1 to {most} people")));
        }
        let notices_in_a_tick = scenario.cast.len() * (state_nodes.len() + most_triggers(scene)).max(1);
        let states: usize = state_nodes.iter().map(|(_, states)| states).sum();
        let expects = Vec::from_iter((0..scenario.timeline.len()).filter(|entry| scene.expect_at(*entry).is_some()));
        let values =
            (scenario.cast.len() + 2) * program.graph().nodes().len() + (1 + staying.len()) * states + expects.len();
        let fitting = BATCH_BYTES / (16 * values + 256 * scenario.subjects().count());
        let batch = (CHARACTERS_IN_A_BATCH / scenario.cast.len()).min(NOTICES / notices_in_a_tick).min(fitting);
        let batch = batch.min(crate::lab::slices::most_copies(scene)).max(1);
        Ok(Self {
            scene: scene.clone(),
            count: if people.variations.is_empty() { 1 } else { population.people },
            last_reading,
            people,
            batch,
            numbers,
            state_nodes,
            staying,
            cast_limits,
            acting_choices: long_run::acting_choices(program),
            expects,
        })
    }

    pub fn name(&self, node: NodeId) -> &str {
        self.scene.program().name_at(node.position)
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        let position = self.scene.program().graph().position(name)? as u32;
        self.numbers.binary_search_by_key(&position, |number| number.node.position).ok()
    }

    pub fn state_node_at(&self, position: usize) -> Option<usize> {
        self.state_nodes.binary_search_by_key(&position, |(node, _)| node.position as usize).ok()
    }
}

/// The most events that can start themselves in one character in one tick.
fn most_triggers(scene: &Scene) -> usize {
    let count = |(_, node): (&str, &Node)| match &node.body {
        Body::Stimulus(stimulus) if stimulus.among != Among::Nobody => scene.scenario().subjects().count(),
        Body::Stimulus(stimulus) => usize::from(stimulus.when.is_some()),
        _ => 0,
    };
    scene.program().graph().nodes().map(count).sum()
}

/// The nodes as they are for some of the cast. Between events an appraisal only shows its latest result, so it is left out.
fn numbers(scene: &Scene, is_read: impl Fn(&str) -> bool) -> Vec<NumberNode> {
    let (program, scenario, graph) = (scene.program(), scene.scenario(), scene.program().graph());
    let appraisals: FxHashSet<&str> = graph.appraisals().into_iter().collect();
    let sets = scenario.timeline.iter().filter_map(|entry| match &entry.action {
        Action::Set(set) if is_read(&set.who) => Some((set.node.as_str(), set.value)),
        _ => None,
    });
    let pushed = graph.edges().filter(|link| link.edge.kind != EdgeKind::Rest).map(|link| link.to);
    let changed = sets.clone().map(|(node, _)| node).chain(pushed);
    let changed: FxHashSet<&str> = changed.filter(|node| graph.kind(node) == Some(NodeKind::Trait)).collect();
    let profiles = scenario.cast.iter().filter(|(name, _)| is_read(name)).flat_map(|(_, member)| {
        let archetype = member.archetype.as_ref().and_then(|name| graph.archetypes.get(name));
        archetype.map(|it| &it.profile).into_iter().chain([&member.profile])
    });
    let values = profiles.clone().flat_map(|profile| profile.values.iter());
    let standings = profiles.flat_map(|profile| profile.sentiments.iter());
    let standings = standings.flat_map(|(node, standings)| standings.iter().map(move |(_, standing)| (node, standing)));
    let put = sets.chain(values.chain(standings).map(|(node, value)| (node, *value)));
    let is_set =
        |link: &Link| link.edge.merge.as_ref().or(graph.node(link.to).and_then(Node::merge)) == Some(&Merge::Set);
    let put = put.chain(graph.edges().filter(is_set).map(|link| (link.to, link.edge.weight)));
    let put: FxHashSet<(&str, u64)> = put.map(|(node, value)| (node, value.to_bits())).collect();
    let only_toward = read_only_toward(program);
    let number = |(name, id): (&str, NodeId)| {
        let node = graph.node(name).filter(|node| node.kind().has_number() && !appraisals.contains(name))?;
        let changes = if graph.is_settable(name) { changed.contains(name) } else { !changed.is_empty() };
        let is_fixed = node.kind() == NodeKind::Trait && !changes;
        // A formula at its limit is usually a flag that is on, and the nodes that it reads are tracked anyway.
        let can_stick = !is_fixed && node.kind() != NodeKind::Signal && !node.kind().is_computed();
        let ends = node.range().filter(|_| can_stick && !only_toward.contains(name)).map(|it| [it.low, it.high]);
        let is_meant = |end: f64| end == resting_value(node) || put.contains(&(name, end.to_bits()));
        let limits = ends.unwrap_or([f64::NAN; 2]).map(|end| if is_meant(end) { f32::NAN } else { end as f32 });
        Some(NumberNode { node: id, is_fixed, limits })
    };
    program.nodes().filter_map(number).collect()
}

/// The feelings that the graph reads, but only toward one subject at a time. Their sum over a room moves nothing, and is
/// full in any room of acquaintances. A node that nothing in the graph reads is there for the game to read.
fn read_only_toward(program: &Program) -> FxHashSet<&str> {
    let (graph, plan) = (program.graph(), program.plan());
    let by_nodes = graph.nodes().flat_map(|(_, node)| node.reads());
    let by_edges = graph.edges().flat_map(|link| link.edge.inputs().into_iter().chain([link.from.to_owned()]));
    let read: FxHashSet<String> = by_nodes.chain(by_edges).collect();
    let nodes = || graph.names().zip(&plan.nodes);
    let live = plan.live_columns(nodes().filter(|(name, _)| !read.contains(*name)).map(|(_, node)| node.slot));
    nodes().filter(|(_, node)| node.relation().is_some() && !live.contains(&node.slot)).map(|(name, _)| name).collect()
}

fn resting_value(node: &Node) -> f64 {
    use Body::*;
    match &node.body {
        Trait(level) => level.value,
        Emotion(dynamic) | Mood(dynamic) | Drive(dynamic) => dynamic.rest,
        Signal(_) | Stimulus(_) | Sentiment(_) | Memory(_) | Formula(_) | Fuzzy(_) | Label(_) | Choice(_) => 0.0,
    }
}
