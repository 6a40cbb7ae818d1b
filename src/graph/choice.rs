//! Choices: options that are scored for each subject, and the rules by which one is picked.

use super::{StateStyle, Table};

/// The fields of a Choice. Its states are its options, and then `otherwise`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// What it can pick. In a tie the earlier wins.
    pub options: Table<ChoiceOption>,
    /// The state in which nothing is picked.
    pub otherwise: String,
    /// How the winner is found among the open bids.
    pub by: Picking,
    /// The seconds between one character's decisions.
    pub every: f64,
    /// What is added to the score of the present pick.
    pub commitment: f64,
    /// The most that chance adds to a score.
    pub randomness: f64,
    /// The Choices that overrule it. While any of them has a pick, this one has none.
    pub yields_to: Vec<String>,
    /// Colours and free text, for the states that have any.
    pub states: Table<StateStyle>,
}

/// How a [`Choice`] finds its winner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picking {
    /// The highest total wins.
    #[default]
    Best,
    /// One of this many best bids is drawn, in proportion to their totals.
    Lottery(u32),
}

/// One thing that a [`Choice`] can pick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChoiceOption {
    /// A formula, in which `it` or `target` is the subject. The option is open only while this is above 0.
    pub score: String,
    /// The subjects for which it is scored.
    pub among: Among,
    /// A Memory. The option is scored for each of its live records, and the pick has the record.
    pub recall: Option<String>,
    /// Whether the subject then feels that record's event, as a witness.
    pub retell: bool,
    /// A Stimulus that is sent when it is picked, from the character to the subject.
    pub perform: Option<String>,
    /// The details of that event, each as a subject's name or a formula.
    pub with: Table<String>,
    /// Whether everyone who has the character near is a witness of that event.
    pub witnessed: bool,
    /// It is kept for this many seconds and then ends. If 0, it is kept for as long as it wins.
    pub lasts: f64,
    /// The seconds after its end in which it cannot be picked.
    pub cooldown: f64,
    /// How often in a row it may be picked toward one subject, or any number of times if 0.
    pub max_in_a_row: u32,
    /// Whether the pick keeps its subject from the exclusive options of other characters.
    pub exclusive: bool,
}

/// The subjects for which an option is scored, or a Stimulus's `when` is tested. The character itself is never one.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Among {
    /// It has no subject, and is scored once.
    #[default]
    Nobody,
    /// Everyone who is near.
    Near,
    /// Everyone in the world whom this Sentiment or Memory holds something about.
    Known(String),
    /// The same, and also those who are dead or away.
    Remembered(String),
    /// The subject of this other Choice's pick.
    Picked(String),
}

impl Among {
    /// The name by which a file gives it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Nobody => "Nobody",
            Self::Near => "Near",
            Self::Known(_) => "Known",
            Self::Remembered(_) => "Remembered",
            Self::Picked(_) => "Picked",
        }
    }

    /// One of each variant, with an empty name where it names a node.
    pub fn one_of_each() -> Vec<Self> {
        let blank = String::new;
        vec![Self::Nobody, Self::Near, Self::Known(blank()), Self::Remembered(blank()), Self::Picked(blank())]
    }

    /// The node that it names.
    pub fn node(&self) -> Option<&str> {
        if let Self::Known(node) | Self::Remembered(node) | Self::Picked(node) = self { Some(node) } else { None }
    }

    /// The node that it names, to change.
    pub fn node_mut(&mut self) -> Option<&mut String> {
        if let Self::Known(node) | Self::Remembered(node) | Self::Picked(node) = self { Some(node) } else { None }
    }
}

impl Choice {
    /// The names of its options, and then `otherwise`.
    pub fn states(&self) -> Vec<&str> {
        self.options.names().chain([self.otherwise.as_str()]).collect()
    }

    /// The stimuli that its options perform, each once.
    pub fn performs(&self) -> Vec<&str> {
        let stimuli = self.options.iter().filter_map(|(_, option)| option.perform.as_deref());
        stimuli.collect::<indexmap::IndexSet<_, rustc_hash::FxBuildHasher>>().into_iter().collect()
    }

    /// The Choices that have to decide before it in a tick.
    pub(crate) fn follows(&self) -> impl Iterator<Item = &str> {
        let picked = self.options.iter().filter(|(_, option)| matches!(option.among, Among::Picked(_)));
        self.yields_to.iter().map(String::as_str).chain(picked.filter_map(|(_, option)| option.among.node()))
    }
}

impl Default for Choice {
    fn default() -> Self {
        Self {
            options: Table::default(),
            otherwise: "Nothing".into(),
            by: Picking::Best,
            every: 0.25,
            commitment: 0.0,
            randomness: 0.0,
            yields_to: Vec::new(),
            states: Table::default(),
        }
    }
}

impl ChoiceOption {
    /// An option with this score, and no subject.
    pub fn new(score: impl Into<String>) -> Self {
        Self {
            score: score.into(),
            among: Among::Nobody,
            recall: None,
            retell: false,
            perform: None,
            with: Table::default(),
            witnessed: false,
            lasts: 0.0,
            cooldown: 0.0,
            max_in_a_row: 0,
            exclusive: false,
        }
    }
}

impl Default for ChoiceOption {
    fn default() -> Self {
        Self::new("0")
    }
}
