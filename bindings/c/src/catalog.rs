//! A program, with the numbers by which C names its nodes and details.

use crate::{
    nodes::{AgDetail, AgNode},
    status::*,
};
use affectgraph::{
    DetailId, Error, NodeId, Program, StimulusId,
    graph::{Body, Node},
};
use rustc_hash::FxHashMap;
use std::sync::atomic::{AtomicU64, Ordering};

/// A node's number is this byte and a count that no other node in the process has. So is a detail's.
const NODE: u64 = (b'N' as u64) << 56;
const DETAIL: u64 = (b'D' as u64) << 56;

#[derive(Clone, Copy)]
enum Entry {
    Value(NodeId),
    Stimulus(StimulusId),
}

pub(crate) struct Catalog {
    pub program: Program,
    first: u64,
    /// In the graph's order.
    entries: Vec<Entry>,
    details: Vec<DetailId>,
    values: FxHashMap<NodeId, AgNode>,
    stimuli: FxHashMap<StimulusId, AgNode>,
}

impl Catalog {
    pub fn new(program: Program) -> Result<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let nodes = program.graph().nodes();
        let details = nodes.clone().flat_map(|(_, node)| node.details()).map(|(name, _)| program.detail(name));
        let mut details = details.collect::<std::result::Result<Vec<_>, _>>()?;
        details.sort_unstable();
        details.dedup();
        let first = COUNT.fetch_add(nodes.len().max(details.len()) as u64, Ordering::Relaxed);
        let (mut entries, mut values, mut stimuli) = (Vec::new(), FxHashMap::default(), FxHashMap::default());
        for ((name, _), number) in nodes.zip(NODE + first..) {
            if let Ok(stimulus) = program.stimulus(name) {
                stimuli.insert(stimulus, number);
                entries.push(Entry::Stimulus(stimulus));
            } else {
                let node = program.node(name)?;
                values.insert(node, number);
                entries.push(Entry::Value(node));
            }
        }
        Ok(Self { program, first, entries, details, values, stimuli })
    }

    pub fn all(&self) -> impl Iterator<Item = AgNode> {
        (NODE + self.first..).take(self.entries.len())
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
        DETAIL + self.first + self.details.partition_point(|other| *other < detail) as u64
    }

    pub fn of_value(&self, node: NodeId) -> AgNode {
        self.values[&node]
    }

    pub fn of_stimulus(&self, stimulus: StimulusId) -> AgNode {
        self.stimuli[&stimulus]
    }

    pub fn node(&self, node: AgNode) -> Result<(&str, &Node)> {
        let position = self.position(node, NODE, self.entries.len())?;
        Ok(self.program.graph().node_at(position).ok_or(Error::ForeignNode)?)
    }

    #[inline]
    pub fn value(&self, node: AgNode) -> Result<NodeId> {
        match self.entries[self.position(node, NODE, self.entries.len())?] {
            Entry::Value(node) => Ok(node),
            Entry::Stimulus(_) => Ok(self.program.node(self.node(node)?.0)?),
        }
    }

    #[inline]
    pub fn stimulus(&self, node: AgNode) -> Result<StimulusId> {
        match self.entries[self.position(node, NODE, self.entries.len())?] {
            Entry::Stimulus(stimulus) => Ok(stimulus),
            Entry::Value(_) => Ok(self.program.stimulus(self.node(node)?.0)?),
        }
    }

    pub fn detail(&self, detail: AgDetail) -> Result<DetailId> {
        Ok(self.details[self.position(detail, DETAIL, self.details.len())?])
    }

    #[inline]
    fn position(&self, number: u64, kind: u64, count: usize) -> Result<usize> {
        let position = number.wrapping_sub(kind + self.first);
        if position < count as u64 { Ok(position as usize) } else { Err(stale(number, kind)) }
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

#[cold]
fn stale(number: u64, kind: u64) -> Failure {
    let noun = if kind == NODE { "node" } else { "detail" };
    if number == 0 {
        Failure::new(AG_ERROR_NULL, format!("the {noun} is 0; look it up by its name first"))
    } else if number >> 56 == kind >> 56 {
        let message = format!("this {noun} was looked up in another program, or before a reload; look it up again");
        Failure::new(AG_ERROR_STALE, message)
    } else {
        Failure::new(AG_ERROR_STALE, format!("this handle is not a {noun}'s; check the order of the arguments"))
    }
}
