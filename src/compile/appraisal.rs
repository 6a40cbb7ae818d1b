//! Finds the appraisals: the Formulas and Fuzzy nodes that read an event, and so are worked out for each participant.

use crate::graph::{Body, Detail, EVENT_SUBJECTS, Graph, Node, NodeKind, formula};
use rustc_hash::FxHashMap;

/// Which stimuli each node is downstream of.
#[derive(Default)]
pub(crate) struct Appraisals {
    /// By Stimulus position: the positions of its appraisals, in no order.
    pub of_stimulus: FxHashMap<usize, Vec<usize>>,
    /// By node position: its stimuli. It is an appraisal if there are any.
    pub stimuli: Vec<Vec<usize>>,
    /// Whether the search was given up, as there are more pairs than the limit.
    pub too_many: bool,
}

impl Appraisals {
    pub fn of(graph: &Graph) -> Self {
        let mut found = Self { stimuli: vec![Vec::new(); graph.nodes().len()], ..Self::default() };
        let mut readers = FxHashMap::<usize, Vec<usize>>::default();
        let mut detail_readers = FxHashMap::<String, Vec<usize>>::default();
        for (position, (_, node)) in graph.nodes().enumerate().filter(|(_, (_, node))| node.kind().is_computed()) {
            for input in node.inputs().iter().filter_map(|input| graph.position(input)) {
                readers.entry(input).or_default().push(position);
            }
            for detail in details_read(node) {
                detail_readers.entry(detail).or_default().push(position);
            }
        }
        let mut pairs = 0;
        for (stimulus, (_, node)) in
            graph.nodes().enumerate().filter(|(_, (_, node))| node.kind() == NodeKind::Stimulus)
        {
            let by_detail = node.details().filter_map(|(name, _)| detail_readers.get(name));
            let mut waiting: Vec<usize> =
                readers.get(&stimulus).into_iter().chain(by_detail).flatten().copied().collect();
            while let Some(position) = waiting.pop() {
                if found.stimuli[position].last() != Some(&stimulus) {
                    found.stimuli[position].push(stimulus);
                    found.of_stimulus.entry(stimulus).or_default().push(position);
                    waiting.extend(readers.get(&position).into_iter().flatten());
                    pairs += 1;
                }
            }
            if pairs > crate::limits::APPRAISALS {
                found.too_many = true;
                break;
            }
        }
        found
    }

    pub fn has(&self, graph: &Graph, name: &str) -> bool {
        graph.position(name).is_some_and(|position| !self.stimuli[position].is_empty())
    }
}

fn details_read(node: &Node) -> Vec<String> {
    let Body::Formula(formula) = &node.body else { return Vec::new() };
    formula::details(&formula.is).into_iter().filter(|name| !EVENT_SUBJECTS.contains(&name.as_str())).collect()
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
    /// The stimuli whose events work a node out, in the graph's order. Only an appraisal has any.
    pub fn stimuli_of(&self, node: &str) -> Vec<&str> {
        let position = self.position(node).filter(|_| self.kind(node).is_some_and(NodeKind::is_computed));
        let stimuli = position.map(|position| Appraisals::of(self).stimuli.swap_remove(position));
        stimuli.into_iter().flatten().filter_map(|stimulus| Some(self.node_at(stimulus)?.0)).collect()
    }

    /// Each Stimulus with each Formula that reads one of its details, unless that reads it by name too.
    pub fn detail_reads(&self) -> Vec<(&str, &str)> {
        let (mut givers, mut reads) = (FxHashMap::<&str, Vec<&str>>::default(), Vec::new());
        for (stimulus, node) in self.nodes() {
            node.details().for_each(|(detail, _)| givers.entry(detail).or_default().push(stimulus));
        }
        for (reader, node) in self.nodes().filter(|_| !givers.is_empty()) {
            let (details, mut seen) = (details_read(node), rustc_hash::FxHashSet::from_iter(node.inputs()));
            let stimuli = details.iter().filter_map(|detail| givers.get(detail.as_str())).flatten();
            reads.extend(stimuli.filter(|name| seen.insert((**name).to_owned())).map(|stimulus| (*stimulus, reader)));
            if reads.len() > crate::limits::APPRAISALS {
                break;
            }
        }
        reads
    }

    /// The Formulas and Fuzzy nodes that read a Stimulus, one of its details or another such node, in the
    /// graph's order. They are worked out for each event and participant, and hold their latest result.
    pub fn appraisals(&self) -> Vec<&str> {
        self.names()
            .zip(Appraisals::of(self).stimuli)
            .filter(|(_, stimuli)| !stimuli.is_empty())
            .map(|(name, _)| name)
            .collect()
    }
}
