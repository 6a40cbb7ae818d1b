//! Which way everything in a character has gone that can go more than one way. A long step must not pass over a change.

use super::{
    absentee::{Absentee, Reading},
    flow::FlowKind,
};
use crate::{
    compile::{Code, Derivation, Input, Relation, SubjectPool, TowardIndex, TowardRule, TriggerTest},
    runtime::{Peer, Reader, eval::double_precision},
};
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};

/// Hashes of those ways.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Branches {
    /// Of formulas, Labels and clamps.
    pub bends: u64,
    /// Of what starts a timer or a run of records, whose very tick matters. So does that of a branch that depends on a
    /// subject, since a reading does not show how far a step has moved the feelings behind it.
    pub starts: u64,
    /// Of the triggers, and of who keeps a place in a crowded Sentiment. Not even averaging may pass over these.
    pub events: u64,
}

impl Absentee<'_> {
    /// For the state that it is in, which is read as `reading`.
    pub fn branches(&self, reading: &Reading) -> Branches {
        let (context, [mut bends, mut starts, mut events]) = (self.context_at(reading.now), <[FxHasher; 3]>::default());
        let reader = self.crowd.reader(self.row, &context);
        for derived in context.plan.derived.iter().filter(|derived| derived.each_tick) {
            match &derived.work {
                Derivation::Compute(computed) if computed.code.can_branch() => {
                    let read = |input| reader.read(input, None);
                    double_precision::evaluate(&computed.code, read, |side| (side + 0.0).to_bits().hash(&mut bends));
                }
                Derivation::Compute(_) => {}
                Derivation::Relate(related) => match related.total {
                    None => _ = hash_code(&reader, &related.code, None, &mut starts),
                    Some((pool, _)) => hash_pool(&reader, &related.code, pool, &mut starts, |_| {}),
                },
                Derivation::Decide(index) => {
                    let label = &context.plan.labels[*index];
                    let hash = if label.dwell.is_some() { &mut starts } else { &mut bends };
                    self.value(label.slot).to_bits().hash(hash);
                }
            }
        }
        for code in context.plan.steady_pushes.iter().filter_map(|steady| steady.toward.as_ref()) {
            reader.mind.near.iter().for_each(|near| _ = hash_code(&reader, code, Some(near.into()), &mut starts));
        }
        for trigger in &context.plan.triggers {
            let mut note = |value: f32| (1 + u8::from(value != 0.0)).hash(&mut events);
            match &trigger.test {
                TriggerTest::Own { value, .. } => note(self.value(*value)),
                TriggerTest::Among(pool, code) => hash_pool(&reader, code, *pool, &mut starts, note),
            }
        }
        for ((flow, value), forces) in self.flows.iter().zip(&reading.values).zip(&reading.forces) {
            flow.regime(*value, *forces, context.tape.seconds).hash(&mut bends);
            if !matches!(flow.kind, FlowKind::Level(index) if context.tape.holds[index].is_none()) {
                (forces.push == 0.0).hash(&mut starts);
            }
        }
        // A clock that is speeding up reaches the end of a record before its deadline says.
        for (index, _) in context.plan.memories.iter_enumerated().filter(|(_, plan)| plan.sum.clock.is_some()) {
            reader.mind.records_of(index).iter().filter(|record| record.stimulus.is_some()).count().hash(&mut starts);
        }
        for choice in context.plan.choices.indices() {
            self.pick_end(choice, reading.now).is_some().hash(&mut starts);
        }
        self.crowded_sentiments(reading).for_each(|sentiment| self.hash_ranks(sentiment, reading, &mut events));
        Branches { bends: bends.finish(), starts: starts.finish(), events: events.finish() }
    }
}

/// Hashes who is in a pool, and the branches of some code for each. `take` is given the results.
fn hash_pool(reader: &Reader, code: &Code, pool: SubjectPool, hash: &mut FxHasher, mut take: impl FnMut(f32)) {
    let mut members = Vec::new();
    reader.gather(pool, &mut members);
    for member in &members {
        (true, member.reference.id).hash(hash);
        take(hash_code(reader, code, Some(reader.member(member)), hash));
    }
}

/// Hashes the branches of some code, and of all that it works out toward subjects. Returns its result.
fn hash_code<'a>(reader: &Reader<'a>, code: &Code, it: Option<Peer<'a>>, hash: &mut FxHasher) -> f32 {
    code.inputs().for_each(|input| hash_input(reader, input, it, hash));
    if code.can_branch() {
        double_precision::evaluate(code, |input| reader.read(input, it), |side| (side + 0.0).to_bits().hash(hash));
    }
    let value = reader.run(code, it);
    (value <= code.limits.low, value >= code.limits.high).hash(hash);
    value
}

fn hash_input<'a>(reader: &Reader<'a>, input: Input, it: Option<Peer<'a>>, hash: &mut FxHasher) {
    let plan = reader.context.plan;
    let (index, whom): (TowardIndex, _) = match input {
        Input::Toward(index, whom) | Input::Inlined(index, whom) => (index, whom),
        Input::Feeling(Relation::Sentiment(sentiment), whom) => match plan.sentiments[sentiment].rest {
            Some(index) => (index, whom),
            None => return,
        },
        _ => return,
    };
    let subject = reader.subject(whom, it);
    match &plan.toward[index].rule {
        TowardRule::Code(code) => _ = hash_code(reader, code, subject, hash),
        TowardRule::Label(_, inputs) => {
            inputs.iter().for_each(|(_, input)| hash_input(reader, *input, subject, hash));
            reader.read(input, it).to_bits().hash(hash);
        }
    }
}
