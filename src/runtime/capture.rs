//! From a world to what a snapshot holds.

use super::{
    Handle, Notice, Snapshot, World,
    block::LANES,
    mind::Mind,
    picks::Aim,
    stored::{
        Sort, State, StoredAim, StoredChoosing, StoredMind, StoredNode, StoredNotice, StoredRecord, StoredTie, Values,
    },
    tape::Tape,
    world::setting,
};
use crate::{
    Error,
    compile::{
        code::Slot,
        plan::{NodePlan, Plan},
    },
    graph::NodeKind,
};
use serde::{Serialize, Serializer};

/// What a node keeps, and the columns of its value, its rest and its timer.
pub(super) fn keeps(plan: &Plan, tape: &Tape, position: usize) -> (Sort, [Option<Slot>; 3]) {
    let node: &NodePlan = &plan.nodes[position];
    let (index, value) = (node.index as usize, Some(node.slot));
    let steer = || Some(Slot::Cold(plan.sentiments[index].steer));
    match (node.kind, plan.dynamic(node)) {
        (_, Some(dynamic)) => {
            (Sort::Level, [value, tape.carries[index].map(Slot::Hot), dynamic.hold.map(|(timer, _)| Slot::Hot(timer))])
        }
        _ if node.settable => (Sort::Level, [value, None, None]),
        (NodeKind::Sentiment, _) => (Sort::Sentiment, [value, steer(), None]),
        (NodeKind::Memory, _) => (Sort::Memory, [value, steer(), None]),
        (NodeKind::Label, _) => (Sort::Label, [value, None, plan.labels[index].dwell.map(|(timer, _)| timer)]),
        (NodeKind::Choice, _) => (Sort::Choice, [None; 3]),
        (NodeKind::Stimulus, _) => (Sort::Stimulus, [None; 3]),
        _ if plan.appraisals.get(index).is_some_and(|it| it.node as usize == position) => {
            (Sort::Appraisal, [value, None, None])
        }
        _ => (Sort::Computed, [None; 3]),
    }
}

fn stored_aim(aim: Aim) -> StoredAim {
    (aim.option, aim.subject.map(|id| id.0))
}

/// The minds in some rows. Each is written as it is captured, since fresh memory for them all costs more than the work.
struct Minds<'a>(&'a World, &'a [usize]);

impl Serialize for Minds<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self(world, rows) = self;
        out.collect_seq(rows.iter().map(|row| world.capture_mind(&world.crowd.minds[*row])))
    }
}

impl World {
    /// Everything that the world holds. [`restore`](Self::restore) goes on from it with the same bits.
    pub fn snapshot(&self) -> Snapshot {
        let rows = Vec::from_iter(0..self.crowd.minds.len());
        Snapshot::of(&self.capture_whole(&rows, Minds(self, &rows)))
    }

    /// Some characters or things, for [`import`](Self::import) into this world later or into another. They stay here
    /// until they are despawned.
    pub fn export(&self, subjects: &[Handle]) -> Result<Snapshot, Error> {
        let (mut rows, mut things, mut seen) = (Vec::new(), Vec::new(), rustc_hash::FxHashSet::default());
        for handle in subjects.iter().filter(|handle| seen.insert(**handle)) {
            let subject = self.roster.subject(*handle)?;
            match subject.row {
                Some(row) => rows.push(row as usize),
                None => things.push((handle.id().0, subject.other.tags.0)),
            }
        }
        Ok(Snapshot::of(&State { things, ..self.capture(&rows, Minds(self, &rows)) }))
    }

    pub(super) fn capture_all(&self) -> State {
        let minds = self.crowd.minds.iter().map(|mind| self.capture_mind(mind));
        self.capture_whole(&Vec::from_iter(0..minds.len()), minds.collect())
    }

    fn capture_whole<M>(&self, rows: &[usize], minds: M) -> State<M> {
        let things = self.roster.subjects.values().filter(|subject| subject.row.is_none());
        let mut things: Vec<_> = things.map(|thing| (thing.other.id.0, thing.other.tags.0)).collect();
        things.sort_unstable();
        let age = |tick: u64| self.clock.now - tick;
        let notice = |notice: &Notice| match notice {
            Notice::Label(it) => StoredNotice::Label {
                age: age(it.tick),
                who: it.who.id().0,
                node: it.label.position,
                from: it.from as u32,
                to: it.to as u32,
            },
            Notice::Pick(it) => StoredNotice::Pick {
                age: age(it.tick),
                who: it.who.id().0,
                node: it.choice.position,
                aim: stored_aim(Aim { option: it.state as u32, subject: it.subject }),
            },
        };
        State {
            things,
            notices: self.outbox.notices.iter().map(notice).collect(),
            dropped_notices: self.outbox.dropped,
            ..self.capture(rows, minds)
        }
    }

    fn capture<M>(&self, rows: &[usize], minds: M) -> State<M> {
        let plan = self.program.plan();
        // Rows that follow one another in a block are copied together.
        let runs: Vec<&[usize]> = rows.chunk_by(|a, b| a + 1 == *b && !b.is_multiple_of(LANES)).collect();
        let column = |slot: Option<Slot>| {
            let Some((slot, first)) = slot.zip(rows.first()) else { return Values::Same(0.0) };
            let parts =
                runs.iter().map(|run| &self.crowd.column(run[0] / LANES, slot).0[run[0] % LANES..][..run.len()]);
            let first = self.crowd.value(*first, slot);
            let is_same =
                |part: &[f32]| part.iter().fold(true, |same, value| same & (value.to_bits() == first.to_bits()));
            if parts.clone().all(is_same) {
                Values::Same(first)
            } else {
                Values::Each(parts.collect::<Vec<_>>().concat())
            }
        };
        let nodes = plan.nodes.iter().enumerate().map(|(position, node)| {
            let (sort, slots) = keeps(plan, &self.tape, position);
            let cells =
                if sort == Sort::Label { plan.labels[node.index as usize].state_of_cell.clone() } else { Vec::new() };
            let (name, [value, rest, timer]) = (self.program.name_at(position as u32).to_owned(), slots.map(column));
            StoredNode { name, sort, states: plan.states(node).to_vec(), cells, value, rest, timer }
        });
        State {
            tick_seconds: self.tape.seconds,
            now: self.clock.now,
            seed: self.seed,
            remainder: self.clock.remainder,
            fingerprint: self.program.fingerprint(),
            nodes: nodes.collect(),
            archetypes: self.program.graph().archetypes.names().map(str::to_owned).collect(),
            tag_sets: self.roster.tag_sets.all().map(|tags| tags.iter().map(|tag| tag.0).collect()).collect(),
            things: Vec::new(),
            minds,
            notices: Vec::new(),
            dropped_notices: 0,
        }
    }

    fn capture_mind(&self, mind: &Mind) -> StoredMind {
        let setting = setting!(self);
        let node = |sentiment: u32| setting.plan.sentiments[sentiment as usize].node;
        let mut ties = Vec::with_capacity(mind.ties.len());
        ties.extend(mind.ties.iter().filter(|tie| !tie.is_spent(&setting)).map(|tie| StoredTie {
            node: node(tie.sentiment),
            subject: tie.subject.0,
            tags: tie.tags.0,
            standing: tie.standing,
            learned: tie.learned,
            age: setting.age(tie.written),
        }));
        let records = mind.records.iter().map(|record| StoredRecord {
            node: node(record.memory),
            stimulus: record.stimulus,
            subject: record.subject.map(|id| id.0),
            amount: record.amount,
            repeats: record.repeats,
            age: setting.age(record.written),
        });
        let choosing = mind.choosing.iter().zip(&setting.plan.choices).map(|(choosing, plan)| StoredChoosing {
            node: plan.node,
            held: choosing.held.map(stored_aim),
            age: setting.age(choosing.since),
            latest: choosing.latest.map(|(aim, count)| (stored_aim(aim), count)),
            ended: choosing.ended.iter().map(|(option, tick)| (*option, setting.age(*tick))).collect(),
        });
        StoredMind {
            id: mind.id.0,
            tags: self.roster.subjects[mind.key].other.tags.0,
            archetype: mind.archetype,
            felt: mind.felt,
            due_in: (mind.due != u64::MAX).then(|| mind.due.saturating_sub(setting.now)),
            near: mind.near.iter().map(|near| (near.id.0, near.nearness)).collect(),
            ties,
            records: records.collect(),
            tag_standings: mind
                .tag_standings
                .iter()
                .map(|((index, tag), standing)| (node(*index), tag.0, *standing))
                .collect(),
            choosing: choosing.collect(),
        }
    }
}
