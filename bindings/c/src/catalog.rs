//! A program, with the numbers by which C names its nodes and details.

use crate::{
    nodes::{AgDetail, AgNode},
    numbers::{DETAILS, NODES, Numbering},
    status::*,
};
use affectgraph::{
    DetailId, Error, NodeId, Program, StimulusId,
    graph::{Body, Node},
};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
enum Entry {
    Value(NodeId),
    Stimulus(StimulusId),
}

pub(crate) struct Catalog {
    pub program: Program,
    pub nodes: Numbering,
    pub details: Numbering,
    /// In the graph's order.
    entries: Vec<Entry>,
    /// In the program's order, which is theirs too.
    detail_ids: Vec<DetailId>,
    values: FxHashMap<NodeId, AgNode>,
    stimuli: FxHashMap<StimulusId, AgNode>,
}

impl Catalog {
    pub fn new(program: Program) -> Result<Self> {
        let nodes = NODES.number(program.graph().names());
        let details = DETAILS.number(program.details().map(|(name, _)| name));
        let detail_ids = program.details().map(|(_, id)| id).collect();
        let (mut entries, mut values, mut stimuli) = (Vec::new(), FxHashMap::default(), FxHashMap::default());
        for (name, &number) in program.graph().names().zip(&nodes.numbers) {
            if let Ok(stimulus) = program.stimulus(name) {
                stimuli.insert(stimulus, number);
                entries.push(Entry::Stimulus(stimulus));
            } else {
                let node = program.node(name)?;
                values.insert(node, number);
                entries.push(Entry::Value(node));
            }
        }
        Ok(Self { program, nodes, details, entries, detail_ids, values, stimuli })
    }

    /// The Stimulus that an option of a Choice performs.
    pub fn performed(&self, choice: AgNode, option: usize) -> Option<AgNode> {
        let Body::Choice(choice) = &self.node(choice).ok()?.1.body else { return None };
        self.find(choice.options.iter().nth(option)?.1.perform.as_ref()?).ok()
    }

    pub fn memories(&self) -> impl Iterator<Item = NodeId> {
        self.entries.iter().zip(self.program.graph().nodes()).filter_map(|(entry, (_, node))| match entry {
            Entry::Value(id) if matches!(node.body, Body::Memory(_)) => Some(*id),
            _ => None,
        })
    }

    pub fn find(&self, name: &str) -> Result<AgNode> {
        match self.program.node(name) {
            Err(Error::WrongKind { .. }) => Ok(self.of_stimulus(self.program.stimulus(name)?)),
            Err(unknown) => Err(self.best_advice(name, unknown).into()),
            Ok(node) => Ok(self.of_value(node)),
        }
    }

    pub fn find_detail(&self, name: &str) -> Result<AgDetail> {
        Ok(self.of_detail(self.program.detail(name)?))
    }

    pub fn of_detail(&self, detail: DetailId) -> AgDetail {
        self.details.numbers[self.detail_ids.partition_point(|other| *other < detail)]
    }

    pub fn of_value(&self, node: NodeId) -> AgNode {
        self.values[&node]
    }

    pub fn of_stimulus(&self, stimulus: StimulusId) -> AgNode {
        self.stimuli[&stimulus]
    }

    pub fn node_name(&self, node: AgNode) -> Option<&str> {
        Some(self.program.graph().node_at(self.nodes.find(node)?)?.0)
    }

    pub fn detail_name(&self, detail: AgDetail) -> Option<&str> {
        Some(self.program.details().nth(self.details.find(detail)?)?.0)
    }

    pub fn node(&self, node: AgNode) -> Result<(&str, &Node)> {
        let position = self.nodes.position(node)?;
        Ok(self.program.graph().node_at(position).ok_or(Error::ForeignNode)?)
    }

    #[inline]
    pub fn value(&self, node: AgNode) -> Result<NodeId> {
        match self.entries[self.nodes.position(node)?] {
            Entry::Value(node) => Ok(node),
            Entry::Stimulus(_) => Ok(self.program.node(self.node(node)?.0)?),
        }
    }

    #[inline]
    pub fn stimulus(&self, node: AgNode) -> Result<StimulusId> {
        match self.entries[self.nodes.position(node)?] {
            Entry::Stimulus(stimulus) => Ok(stimulus),
            Entry::Value(_) => Ok(self.program.stimulus(self.node(node)?.0)?),
        }
    }

    pub fn detail(&self, detail: AgDetail) -> Result<DetailId> {
        Ok(self.detail_ids[self.details.position(detail)?])
    }

    /// The library suggests names among values or among stimuli, and here one call finds both.
    fn best_advice(&self, name: &str, among_values: Error) -> Error {
        let has_a_guess = |error: &Error| matches!(error, Error::UnknownName { nearest: Some(_), .. });
        match self.program.stimulus(name) {
            Err(among_stimuli) if has_a_guess(&among_stimuli) && !has_a_guess(&among_values) => among_stimuli,
            _ => among_values,
        }
    }
}
