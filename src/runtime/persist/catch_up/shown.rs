//! What absent characters read of one another, and how far that has moved since they last could.

use super::{absentee::Absentee, flow::FlowKind};
use crate::{
    Id,
    compile::{Input, NodeIndex, Plan, Relation, Slot, TriggerTest},
    runtime::{Crowd, place_of},
};

/// A value is news once it has moved by this share of its size.
const NEWS: f64 = 0.004;
/// Its size counts as more by this share of the largest that it has been, or of a feeling's range.
const FLOOR: f64 = 0.01;
/// Less than this share of that floor counts as nothing.
const TRACE: f64 = 1e-8;
const LEAST_PEAK: f64 = 0.01;

pub(super) struct Shown {
    /// Each with the largest that it has been in anyone.
    columns: Vec<(Slot, f64)>,
    /// Whether feelings and records about subjects are read too.
    relations: bool,
}

impl Shown {
    /// `None` if nothing that happens to these characters in an absence depends on another mind.
    pub fn new(plan: &Plan, group: &Crowd) -> Option<Self> {
        let (mut slots, reads) = (plan.public.columns.clone(), live_reads(plan, group));
        let mut relations = plan.public.minds;
        for read in reads {
            match read {
                Input::Own(slot) => slots.push(slot),
                Input::Feeling(..) | Input::Chosen(..) => relations = true,
                Input::Toward(..) | Input::Inlined(..) => {
                    slots.extend(plan.nodes.iter().filter(|node| node.ticks).map(|node| node.slot));
                    relations = true;
                }
                _ => {}
            }
        }
        if relations {
            slots.extend(plan.choices.iter().map(|choice| plan.nodes[choice.node].slot));
        }
        slots.sort_unstable();
        slots.dedup();
        let columns: Vec<_> = slots.into_iter().map(|slot| (slot, LEAST_PEAK)).collect();
        (!group.minds.is_empty() && (relations || !columns.is_empty())).then_some(Self { columns, relations })
    }

    pub fn note_peaks(&mut self, group: &Crowd) {
        for (slot, peak) in &mut self.columns {
            *peak = (0..group.minds.len()).map(|row| f64::from(group.value(row, *slot).abs())).fold(*peak, f64::max);
        }
    }

    /// What others know of one who begins a stride at `now`.
    pub fn baseline(&self, absentee: &Absentee, now: u64) -> Baseline {
        let (context, mind) = (absentee.context_at(now), &absentee.crowd.minds[absentee.row]);
        let mut known = Vec::new();
        for &(slot, peak) in &self.columns {
            let column = context.plan.public.place(slot);
            let published = column.and_then(|column| context.roster.public.value(column, place_of(mind.key)));
            known.push((Part::Column(slot), published.unwrap_or(absentee.value(slot)).into(), FLOOR * peak));
        }
        if self.relations {
            let pushed = absentee.flows.iter().filter_map(|flow| match flow.kind {
                FlowKind::Feeling(sentiment, push) => Some((Relation::Sentiment(sentiment), push.filed.id)),
                _ => None,
            });
            let felt = mind.entries(&context).map(|entry| (Relation::Sentiment(entry.sentiment), entry.subject));
            let records = mind.records.iter().filter_map(|it| Some((Relation::Memory(it.memory), it.subject?)));
            let mut all: Vec<_> = pushed.chain(felt).chain(records).collect();
            all.sort_unstable_by_key(|(relation, subject)| (context.plan.sum(*relation).place, *subject));
            all.dedup();
            for (relation, subject) in all {
                let (part, limits) = (Part::About(relation, subject), context.plan.sum(relation).limits);
                let (value, span) = (part.read(absentee, now), f64::from(limits.high) - f64::from(limits.low));
                known.push((part, value, FLOOR * span.min(100.0 * value.abs().max(LEAST_PEAK))));
            }
        }
        Baseline(known)
    }
}

/// What triggered events, and the Choices in which someone has a goal, read in a mind as it stands in the world.
fn live_reads(plan: &Plan, group: &Crowd) -> Vec<Input> {
    let stimulus = |node: NodeIndex| plan.nodes[node].stimulus().map(|index| &plan.stimuli[index]);
    let conditions = |node| stimulus(node).into_iter().flat_map(|it| &it.conditions).flat_map(|code| code.inputs());
    let is_foreign = |input: &Input| matches!(input, Input::Foreign(_));
    let mut reads = Vec::new();
    // A trigger with no subject may still read one who is named or picked.
    for trigger in &plan.triggers {
        let has_actor = matches!(trigger.test, TriggerTest::Among(..));
        reads.extend(conditions(trigger.node).filter(|input| has_actor || is_foreign(input)));
        let foreign =
            stimulus(trigger.node).into_iter().flat_map(|it| it.foreign.iter().chain(&it.foreign_by_participant));
        reads.extend(foreign.map(|index| Input::Foreign(*index)));
    }
    for (index, choice) in plan.choices.iter_enumerated() {
        if group.minds.iter().any(|mind| mind.choices[index].incumbent(choice).is_some()) {
            for option in &choice.options {
                reads.extend(option.score.inputs().filter(is_foreign));
                reads.extend(option.perform.into_iter().flat_map(conditions));
            }
        }
    }
    let read_there = |input| if let Input::Foreign(index) = input { plan.foreign[index as usize].what } else { input };
    reads.into_iter().map(read_there).collect()
}

#[derive(Clone, Copy)]
enum Part {
    Column(Slot),
    /// The learned part of a feeling, or the total of the records about someone.
    About(Relation, Id),
}

impl Part {
    fn read(self, absentee: &Absentee, now: u64) -> f64 {
        let (context, mind) = (absentee.context_at(now), &absentee.crowd.minds[absentee.row]);
        match self {
            Self::Column(slot) => absentee.value(slot).into(),
            Self::About(Relation::Sentiment(index), subject) => mind.learned(index, subject, &context),
            Self::About(Relation::Memory(index), subject) => mind.total_about(index, subject, &context).into(),
        }
    }
}

/// Each part of a character that others read, with the value that they have for it, and the floor of its size.
pub(super) struct Baseline(Vec<(Part, f64, f64)>);

impl Baseline {
    pub fn news(&self, absentee: &Absentee, now: u64) -> News {
        let moved = self.0.iter().map(|(part, old, floor)| {
            let new = part.read(absentee, now);
            let (change, size) = ((new - old).abs(), old.abs().max(new.abs()));
            News { amount: change / (NEWS * (size + floor)), share: change / (size + TRACE * floor) }
        });
        moved.fold(News::default(), News::max)
    }
}

/// How far a character has moved from a [`Baseline`].
#[derive(Clone, Copy, Default)]
pub(super) struct News {
    /// At 1 the others should be told.
    pub amount: f64,
    /// As a share of the value, however faint that is.
    share: f64,
}

impl News {
    pub fn max(self, other: Self) -> Self {
        Self { amount: self.amount.max(other.amount), share: self.share.max(other.share) }
    }

    /// How much longer than this one the next stride may be. A change goes once round a loop of minds in each stride, so
    /// a faint value that is dying away would linger through long ones, and add up in what it pushes.
    pub fn growth(self) -> f64 {
        let most = match self.share {
            0.05.. => 1.0,
            0.0002.. => 1.1,
            _ => 2.0,
        };
        (0.8 / self.amount).clamp(0.5, most)
    }
}
