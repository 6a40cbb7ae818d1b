//! What the compiler hands to the runtime. It does not depend on the tick.

use super::code::{Code, Input, Limits, Slot, Whom};
use crate::graph::{Curve, Decay, Detail, Memory, NodeKind, Role, Table};

/// A set of nodes whose values changed. Nodes share its 64 bits, so it may hold too many but never too few.
pub(crate) type ChangeMask = u64;

#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub hot_columns: u32,
    pub cold_columns: u32,
    /// One for each node of the graph, in its order.
    pub nodes: Vec<NodePlan>,
    /// By position: what a character's Traits, Signals and Choices are unless it is given others.
    pub defaults: Vec<(u32, f32)>,
    /// What depends on traits alone, each after what it reads.
    pub hoisted: Vec<Computed>,
    /// What depends on anything else, each after what it reads.
    pub live: Vec<Derived>,
    pub dynamics: Vec<DynamicPlan>,
    /// Sentiments and Memories.
    pub sentiments: Vec<SentimentPlan>,
    pub steady_pushes: Vec<SteadyPush>,
    pub labels: Vec<LabelPlan>,
    /// In the order in which they decide.
    pub choices: Vec<ChoicePlan>,
    pub stimuli: Vec<StimulusPlan>,
    pub details: Table<Detail>,
    /// Each after those that it reads.
    pub appraisals: Vec<AppraisalPlan>,
    /// What appraisals read in the actor's or the target's mind.
    pub foreign: Vec<(Role, Input)>,
    pub pushes: Vec<EventPush>,
    /// Gains that an event has to work out, because they read more than traits.
    pub event_gains: Vec<Code>,
    pub archetypes: Vec<ArchetypePlan>,
}

impl Plan {
    #[inline]
    pub fn dynamic(&self, node: &NodePlan) -> Option<&DynamicPlan> {
        node.kind.is_dynamic().then(|| &self.dynamics[node.index as usize])
    }

    /// Empty unless it is a Label or a Choice.
    pub fn states(&self, node: &NodePlan) -> &[String] {
        match node.kind {
            NodeKind::Label => &self.labels[node.index as usize].states,
            NodeKind::Choice => &self.choices[node.index as usize].states,
            _ => &[],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct NodePlan {
    pub kind: NodeKind,
    pub slot: Slot,
    pub limits: Limits,
    pub settable: bool,
    /// Its place in the plan's list for its kind.
    pub index: u32,
    /// What it changes with: its own bit, or the bits of what it is computed from. None for traits.
    pub changes: ChangeMask,
    /// Whether a tick can change it.
    pub ticks: bool,
}

#[derive(Debug)]
pub(crate) struct Computed {
    pub slot: Slot,
    pub code: Code,
}

#[derive(Debug)]
pub(crate) struct Derived {
    pub work: Derivation,
    pub reads: ChangeMask,
    pub each_tick: bool,
}

#[derive(Debug)]
pub(crate) enum Derivation {
    Compute(Computed),
    Decide(u32),
}

/// A number that is the same for everyone, or a hot column.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Level {
    Shared(f32),
    Column(u32),
}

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
    /// Among the plan's pushes.
    pub relays: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Start {
    Shared(f32),
    Own(Slot),
}

#[derive(Debug, PartialEq)]
pub(crate) struct SentimentPlan {
    pub node: u32,
    /// The hot column of the sum over those who are near.
    pub column: u32,
    /// The cold column that steers its fading. It is mostly 0, and is then not read.
    pub steer: u32,
    pub limits: Limits,
    pub decay: Decay,
    pub changes: ChangeMask,
    pub hold_seconds: f64,
    pub over_all: bool,
    pub per_tags: bool,
    /// 0 for no limit.
    pub capacity: u32,
    /// A Memory's value is cached in the same way, as one that falls linearly.
    pub memory: Option<Memory>,
    /// For a Memory with a steady push: the column of the seconds by which a character's records fall due before the
    /// world's clock says, because it has been away.
    pub phase: Option<Slot>,
}

impl SentimentPlan {
    /// A steady push renews a hold all the time.
    pub fn pace_while_pushed(&self) -> f64 {
        if self.hold_seconds > 0.0 { 0.0 } else { 1.0 }
    }
}

/// The steady pushes into one Sentiment or Memory.
#[derive(Debug)]
pub(crate) struct SteadyPush {
    pub into: u32,
    /// The hot column of their sum.
    pub rate: u32,
    pub gain: EventGain,
}

#[derive(Debug)]
pub(crate) struct AppraisalPlan {
    pub node: u32,
    pub slot: Slot,
    pub code: Code,
    /// A bit for each detail that is a list and that it depends on.
    pub lists: u64,
    /// What it reads, as its formula spells it.
    pub terms: Vec<(String, Input)>,
}

#[derive(Debug)]
pub(crate) struct LabelPlan {
    pub node: u32,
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

#[derive(Debug, Default)]
pub(crate) struct ChoicePlan {
    pub node: u32,
    /// Its column holds the index of one of these.
    pub states: Vec<String>,
    pub options: Vec<OptionPlan>,
    /// Each set of subjects, with the options that are scored for it.
    pub pools: Vec<(SubjectPool, Vec<u32>)>,
    pub every: f64,
    pub commitment: f32,
    pub randomness: f32,
    /// Among the plan's choices.
    pub yields_to: Vec<u32>,
    pub overrules: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SubjectPool {
    Nobody,
    Near,
    /// Among the plan's sentiments.
    Known(u32),
    /// Among the plan's choices.
    Picked(u32),
}

#[derive(Debug)]
pub(crate) struct OptionPlan {
    pub score: Code,
    /// What the score reads, as its formula spells it.
    pub terms: Vec<(String, Code)>,
    /// The position of a Stimulus.
    pub perform: Option<u32>,
    pub witnessed: bool,
    pub lasts: f64,
    pub cooldown: f64,
    pub max_in_a_row: u32,
    pub exclusive: bool,
    /// The hash of its name and its Choice's, so that chance does not depend on their order.
    pub salt: u64,
}

#[derive(Debug, Default)]
pub(crate) struct StimulusPlan {
    pub conditions: Vec<ConditionPlan>,
    pub details: Vec<(u32, Detail)>,
    /// Among the plan's.
    pub foreign: Vec<u32>,
    /// By [`Role`].
    pub passes: [Vec<Pass>; 3],
}

/// What is worked out once for each combination of the subjects of some details.
#[derive(Debug)]
pub(crate) struct Pass {
    pub details: u64,
    pub appraisals: Vec<u32>,
    pub pushes: Vec<u32>,
}

#[derive(Debug)]
pub(crate) enum MergeRule {
    Add,
    Max,
    Mean,
    Saturating,
    Code(Code),
}

#[derive(Debug)]
pub(crate) struct ConditionPlan {
    pub code: Code,
    pub reads_actor: bool,
    pub reads_target: bool,
}

#[derive(Debug)]
pub(crate) struct EventPush {
    pub edge: u32,
    /// The appraisal that it carries, if any.
    pub from: Option<u32>,
    /// It comes from an appraisal and has no `on`.
    pub on_everyone: bool,
    pub about: Whom,
    pub merge: MergeRule,
    pub to: NodePlan,
    pub weight: f32,
    /// The column that takes the place of `weight`.
    pub own_weight: Option<Slot>,
    pub curve: Option<Curve>,
    pub gain: EventGain,
}

#[derive(Debug)]
pub(crate) struct Imprint {
    pub above: f32,
    pub push: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum EventGain {
    One,
    Hoisted(Slot),
    Worked(u32),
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
pub(crate) type TagStandings = Vec<((u32, Tag), f32)>;

#[derive(Debug, Default)]
pub(crate) struct ArchetypePlan {
    /// By node position.
    pub values: Vec<(u32, f32)>,
    /// By node position, with the hash of the node's name to seed it.
    pub spreads: Vec<(u32, f32, u64)>,
    pub standings: TagStandings,
    pub tags: Vec<Tag>,
}
