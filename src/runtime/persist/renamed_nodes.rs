//! Matches what was saved under one graph to the nodes of another, by name and `was`.

use super::{Dropped, Migration, state_columns};
use crate::{
    Program,
    compile::{ArchetypeIndex, NodeIndex},
    runtime::{
        Tape,
        stored::{Sort, State, StoredRules},
    },
};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

#[derive(Clone, Debug)]
pub(crate) struct Matching {
    /// The graph and the tick are those of the snapshot, so its caches hold.
    pub exact: bool,
    /// The node that inherits from each saved node.
    heirs: Vec<Option<Heir>>,
    /// The saved node that each node inherits from.
    pub sources: IndexVec<NodeIndex, Option<usize>>,
    archetypes: Vec<Option<ArchetypeIndex>>,
    /// For a Sentiment or a Memory: the rules that it was saved under, if they or the tick were not the present ones.
    pub old_rules: IndexVec<NodeIndex, Option<StoredRules>>,
    pub migration: Migration,
}

#[derive(Clone, Debug)]
struct Heir {
    position: NodeIndex,
    sort: Sort,
    /// The present index of each saved state.
    states: Vec<Option<u32>>,
}

impl Matching {
    pub fn new(state: &State, program: &Program, tape: &Tape) -> Self {
        let (graph, plan, mut migration) = (program.graph(), program.plan(), Migration::default());
        let saved: FxHashMap<&str, usize> = state.nodes.iter().map(|node| node.name.as_str()).zip(0..).collect();
        let (mut heirs, mut sources) = (vec![None; state.nodes.len()], IndexVec::from(vec![None; plan.nodes.len()]));
        let mut inherit = |position: usize, old: &str| {
            let position = NodeIndex::new(position);
            let (sort, name) = (state_columns(plan, tape, &plan.nodes[position]).sort, program.name_at(position));
            let is_free = |index: &&usize| heirs[**index].is_none() && state.nodes[**index].sort == sort;
            let Some(&index) = saved.get(old).filter(is_free).filter(|_| sources[position].is_none()) else {
                return false;
            };
            let known: FxHashMap<&String, u32> = plan.states(&plan.nodes[position]).iter().zip(0..).collect();
            let states: Vec<_> = state.nodes[index].states.iter().map(|state| known.get(state).copied()).collect();
            let lost = state.nodes[index].states.iter().zip(&states).filter(|(_, heir)| heir.is_none());
            migration
                .dropped
                .extend(lost.map(|(state, _)| Dropped::State { node: old.to_owned(), state: state.clone() }));
            migration.renamed.extend((old != name).then(|| (old.to_owned(), name.to_owned())));
            (heirs[index], sources[position]) = (Some(Heir { position, sort, states }), Some(index));
            true
        };
        // Renamed nodes come first, since another may have taken an old name, and may itself have been renamed to it.
        let mut renamed: VecDeque<&str> = graph.names().filter(|name| !saved.contains_key(name)).collect();
        while let Some(name) = renamed.pop_front() {
            let (Some(position), Some(node)) = (graph.position(name), graph.node(name)) else { continue };
            renamed.extend(node.was.iter().rev().map(String::as_str).find(|old| inherit(position, old)));
        }
        graph.names().enumerate().for_each(|(position, name)| _ = inherit(position, name));
        let has_state = |sort| !matches!(sort, Sort::Computed | Sort::Appraisal);
        let lost = state.nodes.iter().zip(&heirs).filter(|(node, heir)| heir.is_none() && has_state(node.sort));
        migration.dropped.extend(lost.map(|(node, _)| Dropped::Node(node.name.clone())));
        for (position, name) in graph.names().enumerate().filter(|(position, _)| sources[*position].is_none()) {
            let sort = state_columns(plan, tape, &plan.nodes[position]).sort;
            migration.defaulted.extend((has_state(sort) && sort != Sort::Stimulus).then(|| name.to_owned()));
        }
        let archetypes: Vec<_> =
            state.archetypes.iter().map(|saved| Some(graph.archetypes.position(&saved.name)?.into())).collect();
        let lost = state.archetypes.iter().zip(&archetypes).filter(|(saved, heir)| heir.is_none() && !saved.is_missing);
        migration.dropped.extend(lost.map(|(saved, _)| Dropped::Archetype(saved.name.clone())));
        let old_rules = plan.nodes.iter().zip(&sources).map(|(node, source)| {
            let new = StoredRules::of(plan, node.relation()?);
            let old = state.nodes[(*source)?].rules.unwrap_or(new);
            (old != new || state.tick_seconds != tape.seconds).then_some(old)
        });
        let old_rules = old_rules.collect();
        let exact = state.fingerprint == Some(program.fingerprint())
            && state.tick_seconds == tape.seconds
            && migration.is_empty();
        Self { exact, heirs, sources, archetypes, old_rules, migration }
    }

    /// The position of a saved node's heir, if it is of this sort.
    pub fn node(&self, saved: u32, sort: Sort) -> Option<NodeIndex> {
        self.heirs.get(saved as usize)?.as_ref().filter(|heir| heir.sort == sort).map(|heir| heir.position)
    }

    pub fn state(&self, saved: u32, state: u32) -> Option<u32> {
        *self.heirs.get(saved as usize)?.as_ref()?.states.get(state as usize)?
    }

    pub fn archetype(&self, saved: Option<u32>) -> Option<ArchetypeIndex> {
        *self.archetypes.get(saved? as usize)?
    }
}
