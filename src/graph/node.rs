//! The kinds of node and their fields.

use super::{Among, Choice, Detail, Formula, Fuzzy, Label, Memory, Merge, NodeKind, Range, StateStyle, Table};

/// One node of a graph. Its name is held by the [`Graph`](super::Graph).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// The kind, with the fields of that kind.
    pub body: Body,
    /// Text for people.
    pub description: String,
    /// Free text for the game, such as an icon or a translation key.
    pub meta: Table<String>,
    /// Its earlier names, under which snapshots and recordings may hold it.
    pub was: Vec<String>,
    /// Whether tuning must leave its own numbers alone: its value, its decay and its thresholds.
    pub locked: bool,
}

/// A kind of node with its fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Body {
    /// A lasting part of a personality.
    Trait(Level),
    /// A level that the game sets.
    Signal(Level),
    /// A kind of event.
    Stimulus(Stimulus),
    /// A lasting feeling, kept for each subject.
    Sentiment(Sentiment),
    /// A brief feeling that events push and that decays.
    Emotion(Dynamic),
    /// A slow summary of recent feelings.
    Mood(Dynamic),
    /// A need or a pool.
    Drive(Dynamic),
    /// Timed records of events.
    Memory(Memory),
    /// Computed from other nodes.
    Formula(Formula),
    /// Computed from other nodes by fuzzy rules.
    Fuzzy(Fuzzy),
    /// Names the state that other nodes are in.
    Label(Label),
    /// Picks what to do, and toward whom.
    Choice(Choice),
}

/// The fields of a Trait or a Signal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// The value of a character who is given no other.
    pub value: f64,
    /// The limits of the value.
    pub range: Range,
}

/// The fields of an Emotion, a Mood or a Drive.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dynamic {
    /// The level that it returns to, before Rest edges.
    pub rest: f64,
    /// The limits of the value.
    pub range: Range,
    /// How it returns to its resting level.
    pub decay: Decay,
    /// The seconds after a push for which it does not return.
    pub hold: f64,
    /// A node whose value multiplies the speed at which it returns.
    pub pace: Option<String>,
    /// How an event's push joins the value, unless the edge says.
    pub merge: Merge,
}

/// The fields of a Sentiment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sentiment {
    /// The limits of each feeling, and of their sum. It includes 0.
    pub range: Range,
    /// How the learned part of a feeling fades.
    pub decay: Decay,
    /// The seconds after a push for which a feeling does not fade.
    pub hold: f64,
    /// A node whose value multiplies the speed at which feelings are held and fade.
    pub pace: Option<String>,
    /// Whose feelings make its value.
    pub over: Over,
    /// What a learned feeling is kept under.
    pub per: Per,
    /// The most subjects that it has learned about, or any number if 0. The faintest is forgotten first.
    pub capacity: u32,
    /// How an event's push joins a feeling, unless the edge says.
    pub merge: Merge,
}

/// Whose feelings make a Sentiment's value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Over {
    /// Those who are near, each by its nearness.
    #[default]
    Near,
    /// Every subject that has been learned about or has a standing of its own.
    All,
}

named_variants!(Over { Near, All });

/// What a Sentiment keeps a learned feeling under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Per {
    /// The one character or thing.
    #[default]
    Subject,
    /// Its set of tags, so that what one apple teaches holds for the next. One without tags stands for itself.
    Tags,
}

named_variants!(Per { Subject, Tags });

/// The fields of a Stimulus.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stimulus {
    /// An event is refused unless all of these hold.
    pub requires: Vec<Condition>,
    /// What each of its events says, besides who takes part.
    pub details: Table<Detail>,
    /// A formula. The Stimulus happens to a character at the end of each tick in which this turns true.
    pub when: Option<String>,
    /// The subjects for which `when` is tested, each as `it`.
    pub among: Among,
}

/// Something that must hold for an actor to do a thing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Condition {
    /// A formula over the actor's nodes and, as `target.Name`, the target's.
    pub that: String,
    /// What to tell the player when it does not hold.
    pub reason: String,
}

/// How a value returns to where it rests.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Decay {
    /// Half of the distance goes in this many seconds.
    HalfLife(f64),
    /// This many units go each second.
    Linear(f64),
    /// It stays where it is pushed.
    Never,
}

impl Decay {
    /// How far from rest a steady push of one unit a second settles. Only a half-life settles.
    pub fn settling_factor(self) -> Option<f64> {
        match self {
            Self::HalfLife(seconds) => Some(seconds / std::f64::consts::LN_2),
            Self::Linear(_) | Self::Never => None,
        }
    }
}

impl Condition {
    /// A condition from its formula and its reason.
    pub fn new(that: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { that: that.into(), reason: reason.into() }
    }

    /// Its reason or, if it has none, its formula.
    pub fn explanation(&self) -> String {
        if self.reason.is_empty() { format!("it requires {}", self.that) } else { self.reason.clone() }
    }
}

impl Node {
    /// A node with the defaults of its kind.
    pub fn new(kind: NodeKind) -> Self {
        let level = Level { value: 0.0, range: Range::UNIT };
        let dynamic = |low, decay| Dynamic {
            rest: 0.0,
            range: Range::new(low, 1.0),
            decay,
            hold: 0.0,
            pace: None,
            merge: Merge::Add,
        };
        let body = match kind {
            NodeKind::Trait => Body::Trait(level),
            NodeKind::Signal => Body::Signal(level),
            NodeKind::Stimulus => Body::Stimulus(Stimulus::default()),
            NodeKind::Sentiment => Body::Sentiment(Sentiment {
                range: Range::UNIT,
                decay: Decay::HalfLife(3600.0),
                hold: 0.0,
                pace: None,
                over: Over::Near,
                per: Per::Subject,
                capacity: 0,
                merge: Merge::Add,
            }),
            NodeKind::Emotion => Body::Emotion(dynamic(0.0, Decay::HalfLife(10.0))),
            NodeKind::Mood => Body::Mood(dynamic(-1.0, Decay::HalfLife(300.0))),
            NodeKind::Drive => Body::Drive(dynamic(0.0, Decay::Never)),
            NodeKind::Formula => Body::Formula(Formula::default()),
            NodeKind::Memory => Body::Memory(Memory::default()),
            NodeKind::Fuzzy => Body::Fuzzy(Fuzzy::default()),
            NodeKind::Label => Body::Label(Label::default()),
            NodeKind::Choice => Body::Choice(Choice::default()),
        };
        Self { body, description: String::new(), meta: Table::default(), was: Vec::new(), locked: false }
    }

    /// Its kind.
    pub fn kind(&self) -> NodeKind {
        match self.body {
            Body::Trait(_) => NodeKind::Trait,
            Body::Signal(_) => NodeKind::Signal,
            Body::Stimulus(_) => NodeKind::Stimulus,
            Body::Sentiment(_) => NodeKind::Sentiment,
            Body::Emotion(_) => NodeKind::Emotion,
            Body::Mood(_) => NodeKind::Mood,
            Body::Drive(_) => NodeKind::Drive,
            Body::Formula(_) => NodeKind::Formula,
            Body::Memory(_) => NodeKind::Memory,
            Body::Fuzzy(_) => NodeKind::Fuzzy,
            Body::Label(_) => NodeKind::Label,
            Body::Choice(_) => NodeKind::Choice,
        }
    }

    /// Its fields, if it is an Emotion, a Mood or a Drive.
    pub fn dynamic(&self) -> Option<&Dynamic> {
        use Body::*;
        match &self.body {
            Emotion(fields) | Mood(fields) | Drive(fields) => Some(fields),
            Trait(_) | Signal(_) | Stimulus(_) | Sentiment(_) | Memory(_) | Formula(_) | Fuzzy(_) | Label(_)
            | Choice(_) => None,
        }
    }

    /// Its fields, if it is a Label.
    pub fn label(&self) -> Option<&Label> {
        if let Body::Label(label) = &self.body { Some(label) } else { None }
    }

    /// Its fields, if it is a Choice.
    pub fn choice(&self) -> Option<&Choice> {
        if let Body::Choice(choice) = &self.body { Some(choice) } else { None }
    }

    /// The names of its states, if it is a Label or a Choice.
    pub fn states(&self) -> Option<Vec<&str>> {
        self.label().map(|label| label.by.states()).or_else(|| self.choice().map(Choice::states))
    }

    /// The colour and free text of one of its states, if it has any.
    pub fn style(&self, state: &str) -> Option<&StateStyle> {
        self.styles()?.get(state)
    }

    /// The limits of its value. A Stimulus, a Label, a Choice and a Formula without a range have none.
    pub fn range(&self) -> Option<Range> {
        match &self.body {
            Body::Trait(level) | Body::Signal(level) => Some(level.range),
            Body::Sentiment(sentiment) => Some(sentiment.range),
            Body::Formula(formula) => formula.range,
            Body::Memory(Memory { range, .. }) | Body::Fuzzy(Fuzzy { range, .. }) => Some(*range),
            Body::Emotion(fields) | Body::Mood(fields) | Body::Drive(fields) => Some(fields.range),
            Body::Stimulus(_) | Body::Label(_) | Body::Choice(_) => None,
        }
    }

    /// How it fades, if it does.
    pub fn decay(&self) -> Option<Decay> {
        use Body::*;
        match &self.body {
            Sentiment(fields) => Some(fields.decay),
            Emotion(fields) | Mood(fields) | Drive(fields) => Some(fields.decay),
            Trait(_) | Signal(_) | Stimulus(_) | Memory(_) | Formula(_) | Fuzzy(_) | Label(_) | Choice(_) => None,
        }
    }

    /// The node that sets the speed at which it fades, if any.
    pub fn pace(&self) -> Option<&str> {
        use Body::*;
        match &self.body {
            Sentiment(fields) => fields.pace.as_deref(),
            Memory(fields) => fields.pace.as_deref(),
            Emotion(fields) | Mood(fields) | Drive(fields) => fields.pace.as_deref(),
            Trait(_) | Signal(_) | Stimulus(_) | Formula(_) | Fuzzy(_) | Label(_) | Choice(_) => None,
        }
    }

    /// How an event's push joins its value, if events push it.
    pub fn merge(&self) -> Option<&Merge> {
        use Body::*;
        match &self.body {
            Sentiment(fields) => Some(&fields.merge),
            Emotion(fields) | Mood(fields) | Drive(fields) => Some(&fields.merge),
            Trait(_) | Signal(_) | Stimulus(_) | Memory(_) | Formula(_) | Fuzzy(_) | Label(_) | Choice(_) => None,
        }
    }

    /// The details of its events, if it is a Stimulus.
    pub fn details(&self) -> impl Iterator<Item = (&str, &Detail)> {
        let details = if let Body::Stimulus(stimulus) = &self.body { Some(stimulus.details.iter()) } else { None };
        details.into_iter().flatten()
    }
}
