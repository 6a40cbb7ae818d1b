//! What the compiler hands to the runtime. It does not depend on the tick.

mod choices;
mod events;
mod relations;
mod subjects;
mod telling;

pub(crate) use {choices::*, events::*, relations::*, subjects::*, telling::*};

use super::{
    code::{Code, Limits, Slot, Whom},
    index::*,
    routine::Routine,
};
use crate::graph::{Decay, Detail, NodeKind, Table};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;

/// A set of nodes whose values changed. Nodes share its 64 bits, so it may hold too many but never too few.
pub(crate) type ChangeMask = u64;

/// The bit for any change in who is near, in their tags, or in what is felt, remembered or picked about them.
pub(crate) const SUBJECTS_CHANGED: ChangeMask = 1;

#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub hot_columns: u32,
    pub cold_columns: u32,
    /// How many of those, from the first, are [tiles](Slot::Tiled).
    pub tiled_columns: u32,
    /// One for each node of the graph, in its order.
    pub nodes: IndexVec<NodeIndex, NodePlan>,
    /// What a character's Traits, Signals and Choices are unless it is given others.
    pub defaults: Vec<(NodeIndex, f32)>,
    /// What depends on traits alone, each after what it reads.
    pub hoisted: Vec<Computed>,
    /// What depends on anything else, each after what it reads.
    pub derived: Vec<Derived>,
    /// All that those read.
    pub derived_reads: ChangeMask,
    /// The first values that those touch, each with the changes after which they do.
    pub refreshed: Vec<(Slot, ChangeMask)>,
    pub dynamics: IndexVec<DynamicIndex, DynamicPlan>,
    pub sentiments: IndexVec<SentimentIndex, SentimentPlan>,
    pub memories: IndexVec<MemoryIndex, MemoryPlan>,
    /// Both of those, in the graph's order.
    pub relations: Vec<Relation>,
    pub steady_pushes: Vec<SteadyPush>,
    pub labels: IndexVec<LabelIndex, LabelPlan>,
    /// In the order in which they decide.
    pub choices: IndexVec<ChoiceIndex, ChoicePlan>,
    pub stimuli: IndexVec<StimulusIndex, StimulusPlan>,
    pub details: Table<Detail>,
    /// Each after those that it reads.
    pub appraisals: IndexVec<AppraisalIndex, AppraisalPlan>,
    pub foreign: Vec<ForeignRead>,
    pub public: PublicPlan,
    pub toward: IndexVec<TowardIndex, TowardPlan>,
    /// For the Formulas, Fuzzy nodes and Labels whose value can depend on a subject.
    pub toward_of: IndexVec<NodeIndex, Option<TowardIndex>>,
    /// [`SUBJECTS_CHANGED`] if any derived value reads a subject, or else 0.
    pub subject_changes: ChangeMask,
    /// Whether one reads the tags or the presence of subjects who are neither near nor named.
    pub reads_far: bool,
    pub tested_tags: Vec<Tag>,
    /// The Sentiments and Memories that have a `pace`, each with the hot column of that.
    pub paced: Vec<(Relation, u32)>,
    /// Whether any Imprint has an `only`.
    pub has_tested_imprints: bool,
    pub triggers: Vec<TriggerPlan>,
    pub weighted_sums: FxHashMap<NodeIndex, WeightedSum>,
    /// By node and state.
    pub lines: FxHashMap<(NodeIndex, u32), StateLines>,
    /// Whether any option retells, so that it matters who knows of an event.
    pub retells: bool,
    pub pushes: IndexVec<PushIndex, EventPush>,
    /// Gains that an event has to work out, because they read more than traits.
    pub event_gains: Vec<Code>,
    pub archetypes: IndexVec<ArchetypeIndex, ArchetypePlan>,
}

impl Plan {
    /// Whether anything has to follow a pick that changes its subject alone.
    #[inline]
    pub fn follows_picked_subjects(&self) -> bool {
        self.subject_changes != 0 || self.public.is_used()
    }

    /// Whether a column holds the result of a `when`, and is no node's.
    pub fn is_when(&self, slot: Slot) -> bool {
        self.triggers.iter().any(|trigger| matches!(trigger.test, TriggerTest::Own { value, .. } if value == slot))
            && self.nodes.iter().all(|node| node.stimulus().is_some() || node.slot != slot)
    }

    #[inline]
    pub fn dynamic(&self, node: &NodePlan) -> Option<&DynamicPlan> {
        node.dynamic().map(|index| &self.dynamics[index])
    }

    #[inline]
    pub fn sum(&self, relation: Relation) -> &SumPlan {
        match relation {
            Relation::Sentiment(index) => &self.sentiments[index].sum,
            Relation::Memory(index) => &self.memories[index].sum,
        }
    }

    /// The bit of a detail that is a list, or else 0.
    pub fn list_bit(&self, whom: Whom) -> u64 {
        let Whom::Detail(index) = whom else { return 0 };
        u64::from(self.details.at(index as usize).is_some_and(|(_, kind)| *kind == Detail::Subjects)) << index
    }

    /// Empty unless it is a Label or a Choice.
    pub fn states(&self, node: &NodePlan) -> &[String] {
        let of_label = node.label().map(|index| &self.labels[index].states[..]);
        of_label.or(node.choice().map(|index| &self.choices[index].states[..])).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct NodePlan {
    pub kind: NodeKind,
    pub part: Part,
    pub slot: Slot,
    pub limits: Limits,
    pub settable: bool,
    /// Its own bit, or the bits of what it is computed from. What depends on traits alone has none.
    pub changes: ChangeMask,
    /// Whether a tick can change it.
    pub ticks: bool,
    /// Whether it depends on another mind.
    pub follows_others: bool,
    /// Whether it is a Formula about someone.
    pub is_about_someone: bool,
}

/// Where the rest of a node's plan is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    /// A Trait, a Signal, or a Formula or Fuzzy node that is no appraisal. Its column is all that it has.
    Plain,
    /// Such a Formula that reads subjects, so that the character's columns are not enough to work it out.
    Related,
    Dynamic(DynamicIndex),
    Sentiment(SentimentIndex),
    Memory(MemoryIndex),
    Label(LabelIndex),
    Choice(ChoiceIndex),
    Stimulus(StimulusIndex),
    Appraisal(AppraisalIndex),
}

macro_rules! parts {
    ($($method:ident: $variant:ident($index:ty)),*) => {$(
        #[inline]
        pub fn $method(&self) -> Option<$index> {
            if let Part::$variant(index) = self.part { Some(index) } else { None }
        }
    )*};
}

impl NodePlan {
    parts!(
        dynamic: Dynamic(DynamicIndex),
        sentiment: Sentiment(SentimentIndex),
        memory: Memory(MemoryIndex),
        label: Label(LabelIndex),
        choice: Choice(ChoiceIndex),
        stimulus: Stimulus(StimulusIndex),
        appraisal: Appraisal(AppraisalIndex)
    );

    #[inline]
    pub fn relation(&self) -> Option<Relation> {
        self.sentiment().map(Relation::Sentiment).or(self.memory().map(Relation::Memory))
    }
}

#[derive(Debug)]
pub(crate) struct Computed {
    pub slot: Slot,
    pub code: Code,
    /// The same for one character.
    pub routine: Option<Box<Routine>>,
}

/// A value that is brought up to date whenever one that it reads has changed.
#[derive(Debug)]
pub(crate) struct Derived {
    pub work: Derivation,
    pub reads: ChangeMask,
    pub each_tick: bool,
    /// Then it waits until every mind has ticked.
    pub follows_others: bool,
}

#[derive(Debug)]
pub(crate) enum Derivation {
    Compute(Computed),
    Relate(Related),
    Decide(LabelIndex),
}

/// A number that is the same for everyone, or a hot column.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Level {
    Shared(f32),
    Column(u32),
}

/// An Emotion, a Mood or a Drive.
#[derive(Debug)]
pub(crate) struct DynamicPlan {
    pub column: u32,
    pub limits: Limits,
    pub decay: Decay,
    pub rest: Level,
    pub start: Start,
    /// Hot columns and their weights a second.
    pub pushes: Vec<(u32, f64)>,
    pub gain: Option<u32>,
    /// The hot column that multiplies the speed of its decay.
    pub pace: Option<u32>,
    /// The hot column that counts ticks down after a push, and the seconds that it starts from.
    pub hold: Option<(u32, f64)>,
    pub imprints: Vec<Imprint>,
    pub relays: Vec<PushIndex>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Start {
    Shared(f32),
    Own(Slot),
}

#[derive(Debug)]
pub(crate) struct LabelPlan {
    pub node: NodeIndex,
    /// Holds the cell that the character is in.
    pub slot: Slot,
    pub rule: Decision,
    pub margin: f32,
    /// The hot column that counts ticks down, and the seconds that it starts from.
    pub dwell: Option<(u32, f64)>,
    pub state_of_cell: Vec<u32>,
    pub states: Vec<String>,
}

#[derive(Debug)]
pub(crate) enum Decision {
    /// Each axis is cut into intervals. The first axis counts cells fastest.
    Cuts(Vec<(Slot, Vec<f32>)>),
    Nearest {
        inputs: Vec<Slot>,
        points: Vec<Vec<f32>>,
    },
    /// Inputs with their thresholds. The cell after the last is for none of them.
    Strongest(Vec<(Slot, f32)>),
}

/// A tag, as the hash of its name, so that it is the same in every world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tag(pub u64);

impl Tag {
    pub fn new(name: &str) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(name.strip_prefix('@').unwrap_or(name).as_bytes()))
    }
}

/// Standings toward tags, sorted by Sentiment and tag.
pub(crate) type TagStandings = Vec<((SentimentIndex, Tag), f32)>;

#[derive(Debug, Default)]
pub(crate) struct ArchetypePlan {
    pub values: Vec<(NodeIndex, f32)>,
    /// Each with the hash of the node's name, to seed it.
    pub spreads: Vec<(NodeIndex, f32, u64)>,
    pub standings: TagStandings,
    pub tags: Vec<Tag>,
}
