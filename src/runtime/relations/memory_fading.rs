//! How a Memory's records fade: what a run of them counts for as it ages.

use crate::{
    Id,
    compile::{MemoryIndex, NodeIndex},
    graph::Memory,
    runtime::NO_EVENT,
};

/// Ages that are this many seconds apart count as equal, so that rounding cannot give a record one tick more.
pub(crate) const SLACK: f64 = 1e-7;

/// One record, or several of one amount that were made at even intervals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub memory: MemoryIndex,
    /// Unless an edge from another kind of node made it.
    pub stimulus: Option<NodeIndex>,
    pub subject: Option<Id>,
    /// Its event's slot in the world's history, or [`NO_EVENT`].
    pub event: u32,
    /// The amount of each.
    pub amount: f32,
    /// How many times that was scaled by the Memory's `repeat_scale`.
    pub repeats: u32,
    /// The tick at which the newest was made.
    pub written: u64,
    /// The seconds by which the newest is further through its life than its age says: a part of a tick, or what
    /// keeps its amount across a patch. With a `pace` it is added to the reading of the clock, and not to the age.
    pub offset: f64,
    /// A whole number.
    pub count: f64,
    /// The seconds between one and the next.
    pub spacing: f64,
}

/// The present, for the records of one Memory in one mind.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MemoryTime {
    pub now: u64,
    pub tick_seconds: f64,
    /// With a `pace`: the reading of its clock, in seconds.
    pub paced: Option<f64>,
    pub pace: f64,
}

impl MemoryTime {
    /// In how many ticks a record will be this many seconds further through its life.
    pub fn ticks_until(self, seconds: f64) -> f64 {
        ((seconds - SLACK) / (self.tick_seconds * self.pace)).ceil()
    }

    /// The true seconds since a tick.
    #[inline]
    pub fn since(self, tick: u64) -> f64 {
        self.now.wrapping_sub(tick) as f64 * self.tick_seconds
    }
}

/// How the records of a Memory age.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fading {
    pub hold: f64,
    pub fade: f64,
    pub steps: u32,
}

impl Fading {
    pub fn of(memory: &Memory) -> Self {
        Self { hold: memory.hold, fade: memory.fade, steps: memory.fade_steps }
    }

    pub fn life(self) -> f64 {
        self.hold + self.fade
    }
}

impl Memory {
    /// The share of its amount that a record keeps when it is this many seconds old, at a pace of 1.
    pub fn share_left(&self, age_seconds: f64) -> f64 {
        let time = MemoryTime { now: 0, tick_seconds: 0.0, paced: None, pace: 1.0 };
        let record = Record::new(MemoryIndex::default(), None, None, 1.0, time);
        record.remains(Fading::of(self), age_seconds).map_or(0.0, |remains| remains.shares)
    }
}

/// What is left of a run.
pub(crate) struct Remains {
    /// How many records are live.
    pub count: f64,
    /// The shares of their amount that they keep, added up.
    pub shares: f64,
    /// The change of that in a second, which holds for `steady` seconds.
    pub slope: f64,
    pub steady: f64,
}

impl Record {
    /// One record, made now.
    pub fn new(
        memory: MemoryIndex,
        stimulus: Option<NodeIndex>,
        subject: Option<Id>,
        amount: f32,
        time: MemoryTime,
    ) -> Self {
        let offset = time.paced.map_or(0.0, |reading| 0.0 - reading);
        Self {
            memory,
            stimulus,
            subject,
            event: NO_EVENT,
            amount,
            repeats: 0,
            written: time.now,
            offset,
            count: 1.0,
            spacing: 0.0,
        }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        (self.memory, self.stimulus, self.subject) == (other.memory, other.stimulus, other.subject)
    }

    /// How many seconds of its life the newest has behind it.
    #[inline]
    pub fn elapsed(&self, time: MemoryTime) -> f64 {
        time.paced.unwrap_or_else(|| time.since(self.written)) + self.offset
    }

    /// The seconds from the oldest to the newest.
    pub fn length(&self) -> f64 {
        (self.count - 1.0) * self.spacing
    }

    /// How many have less than `seconds` behind them, when the newest has `elapsed`.
    #[inline]
    fn younger_than(&self, seconds: f64, elapsed: f64) -> f64 {
        match seconds - SLACK - elapsed {
            room if room <= 0.0 => 0.0,
            room if room > self.length() => self.count,
            room => (room / self.spacing).ceil().min(self.count),
        }
    }

    /// How many are live.
    #[inline]
    pub fn live(&self, fading: Fading, time: MemoryTime) -> f64 {
        self.younger_than(fading.life(), self.elapsed(time))
    }

    /// `None` once all are gone.
    #[inline]
    pub(crate) fn remains(&self, fading: Fading, elapsed: f64) -> Option<Remains> {
        let (Fading { hold, fade, steps }, life) = (fading, fading.life());
        let count = Some(self.younger_than(life, elapsed)).filter(|count| *count > 0.0)?;
        let (held, at) = (self.younger_than(hold, elapsed), |index: f64| elapsed + index * self.spacing);
        let steady = if held > 0.0 { hold - at(held - 1.0) } else { f64::INFINITY };
        let mut remains = Remains { count, shares: held, slope: 0.0, steady };
        if held < count && steps == 0 {
            let middle = at((held + count - 1.0) / 2.0);
            remains.shares += (count - held) * ((life - middle) / fade).min(1.0);
            (remains.slope, remains.steady) = ((held - count) / fade, steady.min(life - at(count - 1.0)));
            return Some(remains);
        }
        // The records on one step are counted together.
        let (steps, mut first, mut taken) = (f64::from(steps), held, 0.0);
        while first < count {
            taken = ((at(first) + SLACK - hold) * steps / fade).floor().max(taken).min(steps - 1.0);
            let end = hold + (taken + 1.0) * fade / steps;
            let next = if taken + 1.0 == steps { count } else { self.younger_than(end, elapsed).max(first).min(count) };
            remains.shares += (next - first) * (1.0 - taken / steps);
            if next > first {
                remains.steady = remains.steady.min(end - at(next - 1.0));
            }
            (first, taken) = (next, taken + 1.0);
        }
        Some(remains)
    }

    /// Some of its records, counted from the newest.
    pub fn part(&self, first: f64, count: f64, time: MemoryTime) -> Self {
        let pace = if time.pace > 0.0 { time.pace } else { 1.0 };
        let earlier = (first * self.spacing / pace / time.tick_seconds + 1e-6).floor();
        let counted = if time.paced.is_some() { 0.0 } else { earlier * time.tick_seconds };
        let offset = self.offset + (first * self.spacing - counted);
        Self { written: self.written.wrapping_sub(earlier as u64), offset, count, ..*self }
    }

    /// The runs that count for as much under `new` as this does under `old`, oldest first. A record that was fading
    /// is as far through the new fade, and one that is past a shorter hold is at its end.
    pub fn refitted(self, old: Fading, new: Fading, time: MemoryTime) -> impl Iterator<Item = Self> {
        let (elapsed, tick) = (self.elapsed(time), time.tick_seconds);
        let (live, fades) = (self.younger_than(old.life(), elapsed), new.fade > 0.0);
        let unfaded = if fades { self.younger_than(old.hold, elapsed) } else { live };
        let end_of_hold = if fades { new.hold } else { new.hold - tick.min(new.hold) / 2.0 };
        let young = self.younger_than(new.hold, elapsed).min(unfaded);
        let (stretch, into_fade) = (new.fade / old.fade, elapsed + unfaded * self.spacing - old.hold);
        let parts = [
            (unfaded, live, new.hold + into_fade.max(0.0) * stretch, self.spacing * stretch),
            (young, unfaded, end_of_hold, 0.0),
            (0.0, young, elapsed, self.spacing),
        ];
        parts.into_iter().filter(|(first, end, ..)| first < end).filter_map(
            move |(first, end, new_elapsed, spacing)| {
                let before = self.part(first, end - first, time);
                let was = before.elapsed(time);
                let after = Self { offset: before.offset + (new_elapsed - was), spacing, ..before };
                let scale = before.remains(old, was)?.shares / after.remains(new, new_elapsed)?.shares;
                Some(Self { amount: (f64::from(self.amount) * scale) as f32, ..after })
            },
        )
    }
}
