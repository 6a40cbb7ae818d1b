//! Memories: timed records of events.

use super::Range;

/// The fields of a Memory. Each push into it becomes a record with its Stimulus and its subject.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Memory {
    /// The limits of the value. It includes 0.
    pub range: Range,
    /// How the records make the value.
    pub total: Total,
    /// The seconds for which a record keeps its full amount.
    pub hold: f64,
    /// The seconds in which it then fades to nothing.
    pub fade: f64,
    /// It fades in this many equal steps, or smoothly if 0.
    pub fade_steps: u32,
    /// The most records of one Stimulus and subject, or any number if 0. A new one replaces the oldest.
    pub stack: u32,
    /// A new record is scaled by this for each live one of the same Stimulus and subject.
    pub repeat_scale: f64,
    /// The seconds between the records that edges from other nodes make.
    pub every: f64,
    /// A node whose value multiplies the speed at which records are held and fade.
    pub pace: Option<String>,
}

/// How a Memory's records make its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Total {
    /// Their amounts, added.
    #[default]
    Sum,
    /// The mean of their amounts.
    Mean,
    /// How many there are.
    Count,
}

named_variants!(Total { Sum, Mean, Count });

impl Default for Memory {
    fn default() -> Self {
        Self {
            range: Range::new(-1.0, 1.0),
            total: Total::Sum,
            hold: 60.0,
            fade: 0.0,
            fade_steps: 0,
            stack: 0,
            repeat_scale: 1.0,
            every: 1.0,
            pace: None,
        }
    }
}
