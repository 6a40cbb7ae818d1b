//! Rebuilds saved characters as a crowd of their own, under a program that may have changed.

use super::{
    Id,
    capture::keeps,
    crowd::{Crowd, Scratch},
    matching::{Matching, Migration},
    memories::Record,
    mind::{Mind, Tie, sentiment_bit},
    picks::{Aim, Choosing},
    roster::{Key, TagSet},
    spawn::Endowment,
    stored::{Sort, State, StoredAim, StoredChoosing, StoredMind, StoredNode, Values},
    upkeep::{Cause, UNDECIDED, hoist, refresh},
    world::Setting,
};
use crate::{
    Program, Tick,
    compile::{
        code::Limits,
        plan::{Changes, LabelPlan, Tag},
    },
    graph::NodeKind,
};

pub(super) struct Revival<'a> {
    pub state: &'a State,
    pub matching: Matching,
    pub setting: Setting<'a>,
    /// By saved set.
    pub tag_sets: &'a [TagSet],
    /// By position.
    pub clamped: Vec<usize>,
}

/// Keeps every bit of a number that this library wrote, and makes any other harmless.
fn sane(number: f32) -> f32 {
    if number.abs() <= 4.0 * Limits::WIDEST.high { number } else { 0.0 }
}

impl Revival<'_> {
    /// The tick that lies an age before now. It wraps in a world that is younger than the character.
    pub fn tick_at(&self, age: u64) -> u64 {
        self.setting.now.wrapping_sub(self.state.ticks_in(age, Tick::seconds(self.setting.tape.seconds)))
    }

    /// Everything but who is near.
    pub fn mind(&mut self, stored: &StoredMind, key: Key, spare: Option<Mind>) -> Mind {
        let (plan, archetype) = (self.setting.plan, self.matching.archetype(stored.archetype));
        let mut mind = Mind::new(Id(stored.id), key, archetype, plan.choices.len(), self.setting.now);
        if let Some(Mind { mut near, mut ties, .. }) = spare {
            near.clear();
            ties.clear();
            (mind.near, mind.ties) = (near, ties);
        }
        mind.ties.reserve_exact(stored.ties.len());
        for tie in &stored.ties {
            let Some(position) = self.matching.node(tie.node, Sort::Sentiment) else { continue };
            mind.ties.push(Tie {
                subject: Id(tie.subject),
                sentiment: plan.nodes[position as usize].index,
                tags: self.tag_sets[tie.tags as usize],
                standing: tie.standing.map(|standing| self.admit(position, standing)),
                learned: if sane(tie.learned as f32) == 0.0 { 0.0 } else { tie.learned },
                written: self.tick_at(tie.age),
            });
        }
        mind.ties.sort_by_key(|tie| (tie.subject, tie.sentiment));
        mind.ties.dedup_by_key(|tie| (tie.subject, tie.sentiment));
        for (node, tag, standing) in &stored.tag_standings {
            let Some(position) = self.matching.node(*node, Sort::Sentiment) else { continue };
            mind.set_tag_standing(
                plan.nodes[position as usize].index,
                Tag(*tag),
                Some(self.admit(position, *standing)),
            );
        }
        mind.records.reserve_exact(stored.records.len());
        mind.records.extend(stored.records.iter().filter_map(|record| {
            Some(Record {
                memory: plan.nodes[self.matching.node(record.node, Sort::Memory)? as usize].index,
                stimulus: record.stimulus.and_then(|stimulus| self.matching.node(stimulus, Sort::Stimulus)),
                subject: record.subject.map(Id),
                amount: sane(record.amount),
                repeats: record.repeats,
                written: self.tick_at(record.age),
            })
        }));
        for choosing in &stored.choosing {
            if let Some(position) = self.matching.node(choosing.node, Sort::Choice) {
                let index = plan.nodes[position as usize].index as usize;
                mind.choosing[index] = self.choosing(choosing, plan.choices[index].options.len() as u32);
            }
        }
        if self.matching.exact {
            mind.felt = stored.felt;
            mind.due = stored.due_in.map_or(u64::MAX, |ticks| self.setting.now.saturating_add(ticks));
        } else {
            let shared = archetype.iter().flat_map(|index| &plan.archetypes[*index as usize].standings);
            let own = mind.ties.iter().map(|tie| tie.sentiment).chain(mind.records.iter().map(|record| record.memory));
            mind.felt |=
                shared.map(|((index, _), _)| *index).chain(own).fold(0, |felt, index| felt | sentiment_bit(index));
        }
        mind
    }

    fn choosing(&self, stored: &StoredChoosing, options: u32) -> Choosing {
        let option = |state| self.matching.state(stored.node, state).filter(|option| *option < options);
        let aim = |(state, subject): StoredAim| Some(Aim { option: option(state)?, subject: subject.map(Id) });
        let ended = stored.ended.iter().filter_map(|(state, age)| Some((option(*state)?, self.tick_at(*age))));
        let mut ended: Vec<_> = ended.collect();
        ended.sort_unstable();
        Choosing {
            held: stored.held.and_then(aim),
            since: self.tick_at(stored.age),
            latest: stored.latest.and_then(|(latest, count)| Some((aim(latest)?, count))),
            ended,
        }
    }

    fn admit(&mut self, position: u32, value: f32) -> f32 {
        let admitted = self.setting.plan.nodes[position as usize].limits.admit(value);
        self.clamped[position as usize] += usize::from(admitted != value);
        admitted
    }

    /// Fills the columns of a crowd that has the saved minds, in their order.
    pub fn fill(&mut self, crowd: &mut Crowd, seed: u64, scratch: &mut Scratch) {
        let (setting, plan) = (self.setting, self.setting.plan);
        (0..plan.nodes.len()).for_each(|position| self.fill_node(crowd, position));
        let is_new = |position: u32| self.matching.sources[position as usize].is_none();
        for row in 0..crowd.minds.len() {
            let mut character = crowd.character(row);
            for (choice, index) in plan.choices.iter().zip(0..) {
                let state = character.mind.choosing[index].state(choice);
                *character.lane.value(plan.nodes[choice.node as usize].slot) = state as f32;
            }
            if !self.matching.migration.defaulted.is_empty() {
                Endowment { seed, id: character.mind.id, own: &[], wanted: &is_new }.give(
                    &mut character,
                    &setting,
                    scratch,
                );
            }
            if !self.matching.exact && character.mind.felt != 0 {
                character.rebuild_sums(u64::MAX, &setting);
            }
        }
        for mut block in crowd.blocks() {
            hoist(&mut block.lanes, &setting, &mut scratch.saved_block);
            let changed = (!self.matching.exact).then_some(Cause::Write(Changes::MAX));
            for cause in [Cause::Revival].into_iter().chain(changed) {
                refresh(
                    &mut block.lanes,
                    block.minds,
                    cause,
                    &setting,
                    &mut scratch.saved_block,
                    &mut scratch.relabelled,
                );
            }
        }
    }

    fn fill_node(&mut self, crowd: &mut Crowd, position: usize) {
        let (Setting { plan, tape, .. }, state, exact) = (self.setting, self.state, self.matching.exact);
        let (node, (sort, [value, rest, timer])) = (&plan.nodes[position], keeps(plan, tape, position));
        let Some(source) = self.matching.sources[position] else {
            return value.filter(|_| sort == Sort::Label).into_iter().for_each(|slot| crowd.fill(slot, |_| UNDECIDED));
        };
        let saved = &state.nodes[source];
        match (sort, value) {
            // They are rebuilt from the feelings.
            (Sort::Sentiment | Sort::Memory, _) if !exact => return,
            (Sort::Label, Some(slot)) => {
                let cells = self.cells(saved, source as u32, &plan.labels[node.index as usize]);
                crowd.fill(slot, |row| cells.get(saved.value.at(row) as usize).copied().unwrap_or(UNDECIDED));
            }
            // Until its first event it is 0, whatever its range.
            (Sort::Appraisal, Some(slot)) => crowd.fill(slot, |row| match saved.value.at(row) {
                0.0 => 0.0,
                value => node.limits.admit(value),
            }),
            (Sort::Sentiment | Sort::Memory, _) if matches!(saved.value, Values::Same(0.0)) => {}
            (_, Some(slot)) => crowd.fill(slot, |row| self.admit(position as u32, saved.value.at(row))),
            (_, None) => {}
        }
        if let Some(slot) = rest.filter(|_| !matches!(saved.rest, Values::Same(zero) if zero.to_bits() == 0)) {
            let is_whole = |row| node.limits.admit(saved.value.at(row)) == saved.value.at(row);
            crowd.fill(slot, |row| if is_whole(row) { sane(saved.rest.at(row)) } else { 0.0 });
        }
        if let Some(slot) = timer {
            let tick = Tick::seconds(tape.seconds);
            let longest = match node.kind {
                NodeKind::Label => tape.dwell_ticks[node.index as usize],
                _ => plan.dynamic(node).and_then(|node| node.hold).map_or(0.0, |(_, seconds)| tick.countdown(seconds)),
            };
            crowd.fill(slot, |row| (state.ticks_in(saved.timer.at(row) as u64, tick) as f32).min(longest));
        }
    }

    /// For each saved cell: itself if it is still of the same state, or else that state's first.
    fn cells(&self, saved: &StoredNode, source: u32, label: &LabelPlan) -> Vec<f32> {
        let cell = |(cell, state): (usize, &u32)| {
            let state = self.matching.state(source, *state)?;
            let same = Some(cell).filter(|cell| label.state_of_cell.get(*cell) == Some(&state));
            same.or_else(|| label.state_of_cell.iter().position(|other| *other == state))
        };
        saved
            .cells
            .iter()
            .take(crate::limits::STATES)
            .enumerate()
            .map(|it| cell(it).map_or(UNDECIDED, |cell| cell as f32))
            .collect()
    }

    pub fn migration(self, program: &Program) -> Migration {
        let clamped = program.graph().names().zip(self.clamped).filter(|(_, count)| *count > 0);
        Migration {
            clamped: clamped.map(|(name, count)| (name.to_owned(), count)).collect(),
            ..self.matching.migration
        }
    }
}
