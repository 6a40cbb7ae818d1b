//! What an event carries besides its participants, and how its pushes join a value.

/// Something that each event of a Stimulus says.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Detail {
    /// Exactly one character or thing.
    Subject,
    /// Any number of them. What reads it is worked out once for each.
    Subjects,
    /// A number. If it has a default, an event may leave it out.
    Number(Option<f64>),
}

/// How an event's push joins the value that is there.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Merge {
    /// Their sum.
    #[default]
    Add,
    /// Whichever is further from 0.
    Max,
    /// Halfway between them.
    Mean,
    /// The push is scaled by the share of the way from 0 to the limit that is left.
    Saturating,
    /// The value becomes the push.
    Set,
    /// The value is multiplied by the push: a Sentiment's learned part, or each record of a Memory.
    Scale,
    /// An expression over `old` and `new`.
    Formula(String),
}

impl Merge {
    /// The name by which a file gives it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Add => "Add",
            Self::Max => "Max",
            Self::Mean => "Mean",
            Self::Saturating => "Saturating",
            Self::Set => "Set",
            Self::Scale => "Scale",
            Self::Formula(_) => "Formula",
        }
    }

    /// Whether it replaces what is there, so that a push of 0 counts like any other.
    pub fn replaces(&self) -> bool {
        matches!(self, Self::Set | Self::Scale)
    }

    /// One rule of each variant.
    pub fn one_of_each() -> Vec<Self> {
        vec![
            Self::Add,
            Self::Max,
            Self::Mean,
            Self::Saturating,
            Self::Set,
            Self::Scale,
            Self::Formula("old + new".into()),
        ]
    }
}

/// The subjects that every event can name, besides its details.
pub const EVENT_SUBJECTS: &[&str] = &["actor", "target", "other", "self"];

impl Detail {
    /// Whether the language keeps this word for the parts of an event itself, so that no detail may have it as a name.
    pub fn is_reserved(name: &str) -> bool {
        EVENT_SUBJECTS.contains(&name) || ["stimulus", "witness", "witnesses", "intensity"].contains(&name)
    }
}
