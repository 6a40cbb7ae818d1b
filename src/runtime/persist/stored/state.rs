//! What a snapshot holds. Whatever can be computed from this is left out. Times are ages, in ticks.

use super::{Given, Kind, damaged};
use crate::{Error, Tick, limits};
use serde::{Deserialize, Serialize};

/// Far beyond any game's clock, and far from overflow. A larger count is cut and not refused, or a world that was restored
/// just short of it would write snapshots that do not load.
pub(crate) const MOST_COUNTED: u64 = 1 << 60;

/// `Minds` is another type only while they are written straight from a world.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct State<Minds = Vec<StoredMind>> {
    pub tick_seconds: f64,
    pub now: u64,
    pub seed: u64,
    /// Of `advance`, in millionths of a nanosecond.
    pub remainder: u128,
    pub fingerprint: Option<u64>,
    /// Every node of the graph. Other fields give a node as an index into this.
    pub nodes: Vec<StoredNode>,
    pub archetypes: Vec<StoredArchetype>,
    /// Each tag as the XXH3 of its name.
    pub tag_sets: Vec<Vec<u64>>,
    /// Ids with their sets of tags.
    pub things: Vec<(u64, u32)>,
    /// The same for those who are not in the snapshot, but may be felt about by their tags.
    pub departed: Vec<(u64, u32)>,
    /// How many of those the last sweep kept, which decides when the next one is.
    pub departed_in_use: u64,
    pub minds: Minds,
    /// What other minds still see of those who have changed since the last tick.
    pub public_minds: Vec<StoredMind>,
    pub named: Vec<StoredBinding>,
    pub history: StoredHistory,
    /// The names of the tags that there are standings toward, as far as they are known.
    pub tag_names: Vec<String>,
    pub notices: Vec<StoredNotice>,
    pub dropped_notices: u64,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct StoredHistory {
    /// The graph's details, which events give as indices into this.
    pub details: Vec<String>,
    pub events: Vec<StoredPastEvent>,
    /// What the id of the next remembered event follows from, and that of the next which is kept only for a notice.
    pub chain: u64,
    pub notice_chain: u64,
    /// How many events come before the next sweep.
    pub until_sweep: i64,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct StoredPastEvent {
    /// Records and notices name it by this. They have 0 for no event.
    pub id: u64,
    pub stimulus: Option<u32>,
    pub actor: Option<u64>,
    pub target: Option<u64>,
    pub intensity: f32,
    pub note: u64,
    pub details: Vec<(u32, Given)>,
    /// Those who saw it or were told, each with its teller.
    pub known_to: Vec<(u64, Option<u64>)>,
}

/// An event's id, and who told a character of it.
pub(crate) type StoredTelling = (u64, Option<u64>);

/// A record as a notice shows it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct StoredRecall {
    pub stimulus: Option<u32>,
    pub subject: Option<u64>,
    pub event: Option<StoredTelling>,
    pub amount: f32,
    pub age_seconds: f64,
    pub seconds_left: f64,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct StoredBinding {
    pub name: String,
    pub subject: Option<u64>,
    pub is_reported: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct StoredNode {
    pub name: String,
    pub sort: Sort,
    pub states: Vec<String>,
    /// A Label's value is a cell, and this is each cell's state.
    pub cells: Vec<u32>,
    /// Of a Sentiment or a Memory, unless they are not known.
    pub rules: Option<StoredRules>,
    pub value: Values<f32>,
    /// What rounding has kept back from a level, or what steers the fading of a sum.
    pub rest: Values<f32>,
    /// The ticks that are left of a hold or a dwell, or the seconds by which a Memory's steady records fall due early.
    pub timer: Values<f64>,
    /// The value that other minds see, if they read it.
    pub public: Option<Values<f32>>,
}

/// How a Sentiment or a Memory read what it stored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredRules {
    pub range: [f32; 2],
    /// In seconds.
    pub hold: f64,
    pub decay: StoredDecay,
    /// For a Sentiment, 0 if it is over those near and 1 if over all. For a Memory, 0, 1 or 2 for a sum, a mean or a count.
    pub total: u8,
    pub per_tags: bool,
    /// Whether it has a `pace`, and so counts time by a [`StoredClock`].
    pub is_paced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum StoredDecay {
    Never,
    HalfLife(f64),
    Linear(f64),
    /// A Memory's.
    Fade {
        seconds: f64,
        steps: u32,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct StoredArchetype {
    pub name: String,
    /// The graph lacked it, and some characters wait for its return.
    pub is_missing: bool,
    /// Sentiments, tags and standings, unless they are not known.
    pub standings: Option<Vec<(u32, u64, f32)>>,
}

/// What a node keeps. One can inherit only from its own sort.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Sort {
    Computed,
    Stimulus,
    /// Anything that can be set.
    Level,
    Sentiment,
    Memory,
    Appraisal,
    Label,
    Choice,
}

/// One number for each mind.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Values<T> {
    Same(T),
    Each(Vec<T>),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct StoredMind {
    pub id: u64,
    pub tags: u32,
    /// Those of them that it has whatever its archetype, unless they are not known.
    pub own_tags: Option<u32>,
    pub archetype: Option<u32>,
    /// This and `due_in` say how the cached sums stand, and count only under the same fingerprint.
    pub felt: u64,
    pub due_in: Option<u64>,
    pub near: Vec<(u64, f32)>,
    pub feelings: Vec<StoredFeeling>,
    pub records: Vec<StoredRecord>,
    pub choices: Vec<StoredChoiceState>,
    pub extras: Option<Box<StoredExtras>>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredExtras {
    /// Sentiments, tags and standings.
    pub tag_standings: Vec<(u32, u64, f32)>,
    /// The tags of its archetype that were taken from it.
    pub lacked_tags: Vec<u64>,
    pub clocks: Vec<StoredClock>,
    /// The stimuli whose `when` was true for a subject, with that subject.
    pub triggered: Vec<(u32, u64)>,
    /// How many events it has taken part in that can draw a random number.
    pub draws: u64,
    /// Nodes and states, each with the line that it said last there, and how many it has said.
    pub said: Vec<(u32, u32, u32, u32)>,
    pub tallies: Vec<StoredTally>,
}

/// The parts of a sum that has many terms. Like the sum, it is kept only under the same graph, tick and version.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredTally {
    pub node: u32,
    pub level: f64,
    pub drift: f64,
    pub fading: f64,
    pub count: f64,
    /// As a feeling's.
    pub age: f64,
}

/// The clock of a Sentiment or a Memory with a `pace`. One that is not stored reads 0.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredClock {
    pub node: u32,
    /// In ticks, as it was `age` ticks ago.
    pub reading: f64,
    pub age: u64,
    pub pace: f32,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct StoredFeeling {
    pub node: u32,
    pub subject: u64,
    pub tags: u32,
    pub standing: Option<f32>,
    /// As it was `age` ticks ago. With a `pace`, the present reading of the clock has to be added to that.
    pub learned: f64,
    pub age: f64,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct StoredRecord {
    pub node: u32,
    pub stimulus: Option<u32>,
    pub subject: Option<u64>,
    pub event: u64,
    pub amount: f32,
    pub repeats: u32,
    pub age: u64,
    /// Unless it is one record, made at the end of a tick.
    pub run: Option<StoredRun>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct StoredRun {
    pub count: u64,
    /// The seconds between one record and the next.
    pub spacing: f64,
    /// The seconds by which the newest is further through its life than its age says or, with a `pace`, its clock.
    pub offset: f64,
}

/// An age, and the share of a tick by which it is older than that.
pub(crate) type StoredMoment = (u64, f32);

/// A state of a Choice, with its subject.
pub(crate) type StoredAim = (u32, Option<u64>);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct StoredChoiceState {
    pub node: u32,
    pub held: Option<StoredAim>,
    /// A hash of the record that its pick recalls, or 0.
    pub record: u64,
    pub since: StoredMoment,
    pub latest: Option<(StoredAim, u32)>,
    /// States, with their ends.
    pub ended: Vec<(u32, StoredMoment)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum StoredNotice {
    Label { age: u64, who: u64, node: u32, from: u32, to: u32, event: Option<StoredTelling>, line: Option<u32> },
    Pick { age: u64, who: u64, node: u32, aim: StoredAim, record: Option<StoredRecall>, line: Option<u32> },
    Trigger { age: u64, who: u64, node: u32, subject: Option<u64> },
    Unbound(String),
}

impl<T: Copy> Values<T> {
    fn fits(&self, minds: usize) -> bool {
        !matches!(self, Self::Each(each) if each.len() != minds)
    }

    #[inline]
    pub fn at(&self, mind: usize) -> T {
        match self {
            Self::Same(value) => *value,
            Self::Each(values) => values[mind],
        }
    }
}

impl State {
    /// A checksum does not stop a file that was made to mislead. Indices of nodes and states are checked as they are
    /// matched, and numbers as they are stored.
    pub fn check(&self) -> Result<(), Error> {
        let count = self.minds.len();
        let is_set = |tags: u32| (tags as usize) < self.tag_sets.len();
        let mut ids: Vec<u64> = self.ids().collect();
        ids.sort_unstable();
        let sound = Tick::seconds(self.tick_seconds).check().is_ok()
            && ids.len() <= limits::SUBJECTS
            && ids.array_windows().all(|[a, b]| a != b)
            && self.nodes.iter().all(|node| node.value.fits(count) && node.rest.fits(count) && node.timer.fits(count))
            && self.nodes.iter().flat_map(|node| &node.public).all(|values| values.fits(count))
            && self.things.iter().chain(&self.departed).all(|(_, tags)| is_set(*tags))
            && self.minds.iter().all(|mind| mind.own_tags.is_none_or(is_set))
            && self
                .minds
                .iter()
                .chain(&self.public_minds)
                .all(|mind| is_set(mind.tags) && mind.feelings.iter().all(|tie| is_set(tie.tags)));
        if sound { Ok(()) } else { Err(damaged(Kind::Snapshot, "its contents contradict one another")) }
    }

    /// The characters, and then the things.
    pub fn ids(&self) -> impl Iterator<Item = u64> {
        self.minds.iter().map(|mind| mind.id).chain(self.things.iter().map(|(id, _)| *id))
    }

    /// A number of its ticks, as a number of other ticks.
    pub fn ticks_in(&self, ticks: u64, tick: Tick) -> u64 {
        let same = tick.as_seconds() == self.tick_seconds;
        if same { ticks } else { tick.ticks_in(ticks as f64 * self.tick_seconds).min(MOST_COUNTED) }
    }

    /// Its clock in other ticks, with room to count on.
    pub fn now_in(&self, tick: Tick) -> u64 {
        self.ticks_in(self.now, tick).min(MOST_COUNTED)
    }

    /// With room to count on.
    pub fn dropped_notices(&self) -> u64 {
        self.dropped_notices.min(MOST_COUNTED)
    }
}
