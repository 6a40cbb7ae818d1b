//! Memories: timed records, and the value that they make.

use super::{
    Handle, Id, World,
    mind::{Mind, sentiment_bit},
    world::{Setting, setting},
};
use crate::{
    Error, NodeId, StimulusId, Tick,
    graph::{Memory, NodeKind, Total},
    limits,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    /// Its place among the plan's sentiments.
    pub memory: u32,
    /// The position of the Stimulus, unless an edge from another node made it.
    pub stimulus: Option<u32>,
    pub subject: Option<Id>,
    pub amount: f32,
    /// How many times its amount was scaled by the Memory's `repeat_scale`.
    pub repeats: u32,
    pub written: u64,
}

/// One live record of a Memory, as a game can list it for the player.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MemoryRecord {
    /// The kind of event that made it, unless an edge from another node did.
    pub stimulus: Option<StimulusId>,
    /// Whom or what it is about.
    pub subject: Option<Id>,
    /// What it counts for now.
    pub amount: f32,
    /// The seconds since it was made.
    pub age_seconds: f64,
    /// The seconds until it is gone.
    pub seconds_left: f64,
}

/// How a record stands.
struct Standing {
    amount: f64,
    /// The change of the amount in a tick, for the next `steady` ticks.
    slope: f64,
    steady: f64,
    left: f64,
}

impl Record {
    /// `None` once it is gone.
    fn standing(&self, memory: &Memory, setting: &Setting) -> Option<Standing> {
        let tick = Tick::seconds(setting.tape.seconds);
        let (hold, age) = (tick.count_in(memory.hold), setting.age(self.written) as f64);
        let life = tick.count_in(memory.hold + memory.fade).max(1.0);
        let (fade, steps, amount) = (life - hold, f64::from(memory.fade_steps), f64::from(self.amount));
        let (share, slope, steady) = match age - hold {
            _ if age >= life => return None,
            faded if faded < 0.0 => (1.0, 0.0, -faded),
            faded if memory.fade_steps == 0 => (1.0 - faded / fade, -1.0 / fade, fade - faded),
            faded => {
                let taken = (faded * steps / fade).floor();
                (1.0 - taken / steps, 0.0, ((taken + 1.0) * fade / steps).ceil() - faded)
            }
        };
        Some(Standing { amount: amount * share, slope: amount * slope, steady, left: life - age })
    }
}

/// A total of some records, with its change in a tick and the ticks for which that holds.
pub(crate) struct Recalled {
    pub value: f64,
    pub slope: f64,
    pub steady: Option<f64>,
}

impl Mind {
    pub fn recall(&self, index: u32, memory: &Memory, setting: &Setting, counts: impl Fn(&Record) -> bool) -> Recalled {
        let (mut all, mut count) = (Recalled { value: 0.0, slope: 0.0, steady: None }, 0.0_f64);
        let records = self.records.iter().filter(|record| record.memory == index && counts(record));
        for record in records.filter_map(|record| record.standing(memory, setting)) {
            (all.value, all.slope, count) = (all.value + record.amount, all.slope + record.slope, count + 1.0);
            all.steady = Some(all.steady.map_or(record.steady, |steady| steady.min(record.steady)));
        }
        match memory.total {
            Total::Sum => all,
            Total::Mean => Recalled { value: all.value / count.max(1.0), slope: all.slope / count.max(1.0), ..all },
            Total::Count => Recalled { value: count, slope: 0.0, ..all },
        }
    }

    pub fn remember(&mut self, mut record: Record, memory: &Memory, setting: &Setting) {
        self.felt |= sentiment_bit(record.memory);
        self.drop_gone(record.memory, memory, setting);
        let here = |other: &Record| other.memory == record.memory;
        let alike =
            |other: &Record| here(other) && (other.stimulus, other.subject) == (record.stimulus, record.subject);
        let mut repeats = self.records.iter().filter(|other| alike(other)).count();
        let oldest = if memory.stack > 0 && repeats >= memory.stack as usize {
            // It takes over the scale as well, or one more push would shrink the total.
            self.records.iter().position(alike).inspect(|oldest| repeats = self.records[*oldest].repeats as usize)
        } else {
            self.records
                .iter()
                .position(here)
                .filter(|_| self.records.iter().filter(|other| here(other)).count() >= limits::RECORDS)
        };
        oldest.map(|oldest| self.records.remove(oldest));
        let scale = if repeats == 0 || memory.repeat_scale == 1.0 {
            1.0
        } else {
            libm::pow(memory.repeat_scale, repeats as f64)
        };
        record.amount = crate::compile::code::Limits::WIDEST.admit(record.amount * scale as f32);
        self.records.push(Record { repeats: repeats as u32, ..record });
    }

    /// The subject of each live record of a Memory. A Sentiment has none.
    pub fn remembered(&self, index: u32, setting: &Setting) -> impl Iterator<Item = Id> {
        let memory = setting.plan.sentiments[index as usize].memory.as_ref();
        let records = self.records.iter().filter(move |record| record.memory == index);
        records.filter_map(move |record| record.standing(memory?, setting).and(record.subject))
    }

    pub fn drop_gone(&mut self, index: u32, memory: &Memory, setting: &Setting) {
        self.records.retain(|record| record.memory != index || record.standing(memory, setting).is_some());
    }
}

impl World {
    /// The live records of one of a character's Memories, oldest first.
    pub fn memories(&self, who: Handle, memory: NodeId) -> Result<impl Iterator<Item = MemoryRecord>, Error> {
        let index = self.program.expect(memory, "a Memory", |node| node.kind == NodeKind::Memory)?.index;
        let (records, setting) = (&self.crowd.minds[self.roster.row(who)?].records, setting!(self));
        Ok(records.iter().filter(move |record| record.memory == index).filter_map(move |record| {
            let standing = record.standing(setting.plan.sentiments[index as usize].memory.as_ref()?, &setting)?;
            Some(MemoryRecord {
                stimulus: record.stimulus.map(|position| StimulusId(self.program.id(position))),
                subject: record.subject,
                amount: standing.amount as f32,
                age_seconds: setting.age(record.written) as f64 * setting.tape.seconds,
                seconds_left: standing.left * setting.tape.seconds,
            })
        }))
    }
}
