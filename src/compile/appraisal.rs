//! Finds the appraisals: the Formulas and Fuzzy nodes that read an event, and so are worked out for each participant.

use crate::{
    graph::{Body, Detail, EVENT_SUBJECTS, EdgeKind, Graph, Node, NodeKind, formula},
    limits,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// Which stimuli each node is downstream of.
#[derive(Default)]
pub(crate) struct Appraisals {
    /// For the position of each Stimulus, the positions of its appraisals, in no order.
    pub of_stimulus: FxHashMap<usize, Vec<usize>>,
    /// For each node, the positions of the stimuli that reach it. It is an appraisal if there are any.
    pub stimuli: Vec<Vec<usize>>,
    /// The limit at which the search was given up, if it was.
    pub excess: Option<String>,
}

/// The Formulas and Fuzzy nodes that read each node and each detail, by position.
struct Readers {
    of_node: Vec<Vec<usize>>,
    of_detail: FxHashMap<String, Vec<usize>>,
    /// For each node, how many names it reads plus how many edges leave it.
    links: Vec<usize>,
}

impl Readers {
    fn of(graph: &Graph) -> Self {
        let count = graph.nodes().len();
        let mut readers =
            Self { of_node: vec![Vec::new(); count], of_detail: FxHashMap::default(), links: vec![0; count] };
        for (position, (name, node)) in graph.nodes().enumerate().filter(|(_, (_, node))| node.kind().is_computed()) {
            let (inputs, details) = (inputs(graph, name, node), details_read(node));
            readers.links[position] = inputs.len() + details.len() + graph.edges_from(name).len();
            for input in inputs.iter().filter_map(|input| graph.position(input)) {
                readers.of_node[input].push(position);
            }
            details.into_iter().for_each(|detail| readers.of_detail.entry(detail).or_default().push(position));
        }
        readers
    }

    /// Visits the readers of some nodes and details, and goes on to the readers of each for which `is_new` returns
    /// true.
    fn follow<'a>(
        &self,
        nodes: impl IntoIterator<Item = usize>,
        details: impl Iterator<Item = &'a str>,
        mut is_new: impl FnMut(usize) -> bool,
    ) {
        let by_detail = details.filter_map(|name| self.of_detail.get(name));
        let first = nodes.into_iter().map(|node| &self.of_node[node]).chain(by_detail);
        let mut waiting: Vec<usize> = first.flatten().copied().collect();
        while let Some(position) = waiting.pop() {
            if is_new(position) {
                waiting.extend(&self.of_node[position]);
            }
        }
    }
}

/// Each Stimulus with its position.
fn stimuli(graph: &Graph) -> impl Iterator<Item = (usize, &Node)> {
    graph.nodes().map(|(_, node)| node).enumerate().filter(|(_, node)| node.kind() == NodeKind::Stimulus)
}

impl Appraisals {
    pub fn of(graph: &Graph) -> Self {
        let mut found = Self { stimuli: vec![Vec::new(); graph.nodes().len()], ..Self::default() };
        let (readers, mut pairs, mut links) = (Readers::of(graph), 0, 0);
        for (stimulus, node) in stimuli(graph) {
            readers.follow([stimulus], node.details().map(|(name, _)| name), |position| {
                let is_new = found.stimuli[position].last() != Some(&stimulus);
                if is_new {
                    found.stimuli[position].push(stimulus);
                    found.of_stimulus.entry(stimulus).or_default().push(position);
                    (pairs, links) = (pairs + 1, links + readers.links[position]);
                }
                is_new
            });
            found.excess = if pairs > limits::APPRAISALS {
                Some(format!("{} pairs", limits::APPRAISALS))
            } else if links > limits::APPRAISAL_LINKS {
                Some(format!("{} reads and pushes", limits::APPRAISAL_LINKS))
            } else {
                continue;
            };
            break;
        }
        found
    }

    pub fn has(&self, graph: &Graph, name: &str) -> bool {
        graph.position(name).is_some_and(|position| !self.stimuli[position].is_empty())
    }
}

/// What a computed node reads by name, and by Rest edges.
fn inputs(graph: &Graph, name: &str, node: &Node) -> Vec<String> {
    let rests = graph.edges_into(name).into_iter().filter(|link| link.edge.kind == EdgeKind::Rest);
    node.reads().into_iter().chain(rests.map(|link| link.from.to_owned())).collect()
}

fn details_read(node: &Node) -> Vec<String> {
    let Body::Formula(formula) = &node.body else { return Vec::new() };
    let mut details = formula::details(&formula.is);
    details.extend(formula.over.as_ref().and_then(|over| over.detail()).map(str::to_owned));
    details.retain(|name| !EVENT_SUBJECTS.contains(&name.as_str()));
    details
}

/// The details of all stimuli, each with the kind that it was first given.
pub(crate) fn details(graph: &Graph) -> crate::graph::Table<Detail> {
    let mut all = crate::graph::Table::default();
    for (name, detail) in graph.nodes().flat_map(|(_, node)| node.details()) {
        if all.get(name).is_none() {
            all.insert(name, *detail);
        }
    }
    all
}

impl Graph {
    /// The stimuli whose events cause a node to be computed, in the graph's order. Only an appraisal has any.
    pub fn stimuli_of(&self, node: &str) -> Vec<&str> {
        let (mut upstream, mut details) = (FxHashSet::default(), FxHashSet::default());
        let is_computed = self.kind(node).is_some_and(NodeKind::is_computed);
        let mut waiting = Vec::from_iter(self.position(node).filter(|_| is_computed));
        while let Some(position) = waiting.pop() {
            let node =
                self.node_at(position).filter(|(_, node)| upstream.insert(position) && node.kind().is_computed());
            if let Some((name, node)) = node {
                waiting.extend(inputs(self, name, node).iter().filter_map(|input| self.position(input)));
                details.extend(details_read(node));
            }
        }
        let reaches = |(position, node): &(usize, &Node)| {
            upstream.contains(position) || node.details().any(|(name, _)| details.contains(name))
        };
        let candidates = is_computed.then(|| stimuli(self)).into_iter().flatten();
        candidates.filter(reaches).filter_map(|(position, _)| Some(self.node_at(position)?.0)).collect()
    }

    /// Each Stimulus with each Formula that reads one of its details, unless that reads it by name too. With the
    /// edges and [`Node::inputs`], these are all the ways by which one node bears on another.
    pub fn detail_reads(&self) -> Vec<(&str, &str)> {
        let (mut stimuli_by_detail, mut reads) = (FxHashMap::<&str, Vec<&str>>::default(), Vec::new());
        for (stimulus, node) in self.nodes() {
            node.details().for_each(|(detail, _)| stimuli_by_detail.entry(detail).or_default().push(stimulus));
        }
        for (reader, node) in self.nodes().filter(|_| !stimuli_by_detail.is_empty()) {
            let (details, mut seen) = (details_read(node), FxHashSet::from_iter(node.inputs()));
            let stimuli = details.iter().filter_map(|detail| stimuli_by_detail.get(detail.as_str())).flatten();
            reads.extend(stimuli.filter(|name| seen.insert((**name).to_owned())).map(|stimulus| (*stimulus, reader)));
            if reads.len() > limits::APPRAISALS {
                break;
            }
        }
        reads
    }

    /// The Formulas and Fuzzy nodes that read a Stimulus, one of its details or another such node, in the
    /// graph's order. They are worked out for each event and participant, and hold their latest result.
    pub fn appraisals(&self) -> Vec<&str> {
        let (details, mut reached) = (details(self), vec![false; self.nodes().len()]);
        let sources = stimuli(self).map(|(position, _)| position);
        Readers::of(self).follow(sources, details.names(), |position| !std::mem::replace(&mut reached[position], true));
        self.names().zip(reached).filter_map(|(name, reached)| reached.then_some(name)).collect()
    }
}
