//! Events, records, reasons and lines, with entities and names in place of the library's handles.

use crate::{Detail, Subject};
use std::sync::Arc;

/// An event that made a record, or tipped a Label.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PastEvent {
    /// It is the same for all who saw or heard of the event, and differs between two that are alike.
    pub id: u64,
    /// Its kind, unless a reload has dropped that.
    pub stimulus: Option<Arc<str>>,
    /// Who or what did it.
    pub actor: Option<Subject>,
    /// Whom or what it was done to.
    pub target: Option<Subject>,
    /// Who told this character of it, if it was not there.
    pub teller: Option<Subject>,
    /// Its strength.
    pub intensity: f32,
    /// What [`Affect::note`](crate::Affect::note) was given, or 0.
    pub note: u64,
    /// Its details by name. A list has an entry for each subject.
    pub details: Vec<(Arc<str>, Detail)>,
}

/// One live record of a Memory.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The kind of event that made it, unless an edge from another node did.
    pub stimulus: Option<Arc<str>>,
    /// Whom or what it is about.
    pub subject: Option<Subject>,
    /// The event that made it. A steady record has none, and nor has one from a snapshot of version 1.
    pub event: Option<PastEvent>,
    /// What it counts for now.
    pub amount: f32,
    /// The seconds since it was made.
    pub age_seconds: f64,
    /// The seconds until it is gone.
    pub seconds_left: f64,
}

/// What a value is made of.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reasons {
    /// The node's value.
    pub value: f32,
    /// The parts that are not 0, the largest first. Their amounts add up to the value.
    pub reasons: Vec<Reason>,
}

/// One part of a value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reason {
    /// What it adds to the value, after every weight on the way.
    pub amount: f64,
    /// The node that it is in.
    pub node: Arc<str>,
    /// Toward whom that node was read, if anyone.
    pub toward: Option<Subject>,
    /// What it is.
    pub kind: ReasonKind,
}

/// What a [`Reason`] is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ReasonKind {
    /// A record of a Memory.
    Record(Record),
    /// A standing toward this tag or, with `None`, toward the subject itself.
    Standing(Option<String>),
    /// A source that is not taken apart further.
    Node,
    /// What pushes have added to a feeling.
    Learned,
    /// A Formula's own `is`.
    Base,
    /// What a range or a curve took off or added.
    Limit,
}

/// What a character says on entering a state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// For a game's own translations, such as `Talk/Tell/1`.
    pub key: String,
    /// With its placeholders filled from each entity's `Name`, and from [`Minds::set_name`](crate::Minds::set_name).
    pub text: String,
    /// Each of its placeholders, such as `record.actor`, with what it stands for. A list has an entry for each subject.
    pub values: Vec<(String, LineValue)>,
}

/// What a placeholder of a [`Line`] stands for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LineValue {
    /// A character or a thing.
    Subject(Subject),
    /// A `Number` detail.
    Number(f32),
    /// The kind of an event.
    Stimulus(Arc<str>),
}
