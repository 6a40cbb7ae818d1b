//! Fills the columns of saved characters, under a program that may have changed.

use super::{Changed, Matching, Migration, StateColumns, TagHolders, state_columns};
use crate::{
    Program,
    compile::{ChoiceIndex, LabelPlan, Limits, NodeIndex, NodePlan, Relation, Slot},
    limits,
    runtime::{
        Cell, Context, Crowd, InitialValues, Key, Samples, Scratch, SubjectRef, TagSet, UNDECIDED,
        stored::{Sort, State, StoredNode, StoredRules, Values},
    },
};
use index_vec::IndexVec;
use std::collections::BTreeSet;

pub(crate) struct Loader<'a> {
    pub state: &'a State,
    pub program: &'a Program,
    pub matching: Matching,
    pub context: Context<'a>,
    /// This world's set for each saved set.
    pub tag_sets: &'a [TagSet],
    /// Whether everyone has the tags that the saved feelings were written with.
    pub keeps_tags: bool,
    /// Room for one mind's feelings.
    pub cells: Vec<(SubjectRef, Cell)>,
    /// Found when a change of `per` first needs them.
    pub holders: Option<TagHolders>,
    pub clamped: IndexVec<NodeIndex, usize>,
    pub changed: BTreeSet<Changed>,
    /// Characters, each with a Choice whose pick it could not keep.
    pub given_up: Vec<(Key, ChoiceIndex)>,
}

/// Keeps every bit of a number that this library wrote, and makes any other harmless.
pub(crate) fn harmless(number: f32) -> f32 {
    if number.abs() <= 4.0 * Limits::WIDEST.high { number } else { 0.0 }
}

impl Loader<'_> {
    /// The tick that lies an age before now. It wraps in a world that is younger than the character.
    pub fn tick_at(&self, age: u64) -> u64 {
        self.context.now.wrapping_sub(self.state.ticks_in(age, self.context.tick()))
    }

    pub fn sanitize(&mut self, position: NodeIndex, value: f32) -> f32 {
        let clamped = self.context.plan.nodes[position].limits.sanitize(value);
        self.clamped[position] += usize::from(clamped != value);
        clamped
    }

    pub fn report(&mut self, change: fn(String) -> Changed, position: NodeIndex) {
        self.changed.insert(change(self.program.name_at(position).to_owned()));
    }

    /// Fills the columns of a crowd that has the saved minds, in their order, but for those that are computed.
    pub fn fill(&mut self, crowd: &mut Crowd, seed: u64, scratch: &mut Scratch) {
        let (context, plan) = (self.context, self.context.plan);
        plan.nodes.indices().for_each(|position| self.fill_node(crowd, position));
        let is_new = |position: NodeIndex| self.matching.sources[position].is_none();
        for row in 0..crowd.minds.len() {
            let mut character = crowd.character(row);
            for (index, choice) in plan.choices.iter_enumerated() {
                let state = character.mind.choices[index].state(choice);
                *character.lane.value(plan.nodes[choice.node].slot) = state as f32;
            }
            if !self.matching.migration.defaulted.is_empty() {
                let initial = InitialValues { seed, id: character.mind.id, own: &[], wanted: &is_new };
                initial.give(&mut character, &context, scratch);
            }
            if !self.matching.exact && character.mind.felt != 0 {
                character.rebuild_sums(u64::MAX, &context);
            }
        }
        self.report_totals(crowd);
    }

    fn report_totals(&mut self, crowd: &Crowd) {
        let plan = self.context.plan;
        for relation in plan.relations.iter() {
            let (sum, new) = (plan.sum(*relation), StoredRules::of(plan, *relation));
            let Some((old, source)) = self.matching.old_rules[sum.node].zip(self.matching.sources[sum.node]) else {
                continue;
            };
            // A cached sum is off by a little, and a rebuilt one is not.
            let slack = 1e-4 * (old.range[1] - old.range[0]).min(sum.limits.high - sum.limits.low);
            let moved = |row| {
                let (before, after) = (self.state.nodes[source].value.at(row), crowd.value(row, Slot::Hot(sum.column)));
                (after - before).abs() > slack.min(1e-3 * before.abs().max(after.abs()))
            };
            // One with Rest edges is not worked out yet, and its range clamps feelings that are stored nowhere.
            let has_rests = matches!(relation, Relation::Sentiment(index) if plan.sentiments[*index].rest.is_some());
            if (old.total, old.range) != (new.total, new.range) && (has_rests || (0..crowd.minds.len()).any(moved)) {
                self.report(Changed::Total, sum.node);
            }
        }
    }

    fn fill_node(&mut self, crowd: &mut Crowd, position: NodeIndex) {
        let (Context { plan, tape, .. }, state, exact) = (self.context, self.state, self.matching.exact);
        let node = &plan.nodes[position];
        let StateColumns { sort, value, rest, timer, phase } = state_columns(plan, tape, node);
        let Some(source) = self.matching.sources[position] else {
            if sort == Sort::Label {
                crowd.fill(node.slot, |_| UNDECIDED);
            }
            return;
        };
        let saved = &state.nodes[source];
        if let Some((slot, memory)) = phase.zip(node.memory().map(|index| &plan.memories[index].fields)) {
            let ahead = state.now as f64 * state.tick_seconds - self.context.now as f64 * tape.seconds;
            crowd.fill(slot, |row| Samples::phase(memory, saved.timer.at(row) + ahead, &self.context));
        }
        match (sort, value) {
            // They are worked out again from the feelings.
            (Sort::Sentiment | Sort::Memory | Sort::Computed, _) if !exact => return,
            (Sort::Label, Some(slot)) => {
                let cells = self.label_cells(saved, source as u32, &plan.labels[node.label().expect("it is a Label")]);
                crowd.fill(slot, |row| cells.get(saved.value.at(row) as usize).copied().unwrap_or(UNDECIDED));
            }
            // Until its first event it is 0, whatever its range.
            (Sort::Appraisal, Some(slot)) => crowd.fill(slot, |row| match saved.value.at(row) {
                0.0 => 0.0,
                value => node.limits.sanitize(value),
            }),
            (Sort::Sentiment | Sort::Memory, _) if matches!(saved.value, Values::Same(0.0)) => {}
            (_, Some(slot)) => crowd.fill(slot, |row| self.sanitize(position, saved.value.at(row))),
            (_, None) => {}
        }
        if let Some(slot) = rest.filter(|_| !matches!(saved.rest, Values::Same(zero) if zero.to_bits() == 0)) {
            let is_whole = |row| node.limits.sanitize(saved.value.at(row)) == saved.value.at(row);
            crowd.fill(slot, |row| if is_whole(row) { harmless(saved.rest.at(row)) } else { 0.0 });
        }
        if let Some(timer) = timer.filter(|_| !matches!(saved.timer, Values::Same(0.0))) {
            let tick = self.context.tick();
            for row in 0..crowd.minds.len() {
                let left = saved.timer.at(row);
                let left = if state.tick_seconds == tape.seconds { left } else { tick.span(left * state.tick_seconds) };
                timer.set(&mut crowd.character(row).lane, left);
            }
        }
    }

    /// For each saved cell: itself if it is still of the same state, or else that state's first.
    fn label_cells(&self, saved: &StoredNode, source: u32, label: &LabelPlan) -> Vec<f32> {
        let cell = |(cell, state): (usize, &u32)| {
            let state = self.matching.state(source, *state)?;
            let same = Some(cell).filter(|cell| label.state_of_cell.get(*cell) == Some(&state));
            same.or_else(|| label.state_of_cell.iter().position(|other| *other == state))
        };
        let cells = saved.cells.iter().take(limits::STATES).enumerate();
        cells.map(|it| cell(it).map_or(UNDECIDED, |cell| cell as f32)).collect()
    }

    /// The plan's public columns that have saved values, each with the saved node and its limits.
    pub fn public_columns(&self) -> Vec<(usize, usize, Limits)> {
        let plan = self.context.plan;
        let column = |(position, node): (NodeIndex, &NodePlan)| {
            let (source, states) = (self.matching.sources[position]?, plan.states(node).len());
            // A state may have another number under another graph.
            let fits = node.stimulus().is_none()
                && self.state.nodes[source].public.is_some()
                && (states == 0 || self.matching.exact);
            Some((plan.public.place(node.slot).filter(|_| fits)?, source, node.limits))
        };
        plan.nodes.iter_enumerated().filter_map(column).collect()
    }

    pub fn migration(self) -> Migration {
        let clamped = self.program.graph().names().zip(self.clamped).filter(|(_, count)| *count > 0);
        Migration {
            clamped: clamped.map(|(name, count)| (name.to_owned(), count)).collect(),
            changed: self.changed.into_iter().collect(),
            ..self.matching.migration
        }
    }
}
