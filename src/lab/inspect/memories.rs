//! A Memory's records, in the scenario's own names.

use crate::{
    Error, Handle, NodeId,
    lab::{Playback, clock},
};
use std::fmt;

/// One live record of a Memory. It is displayed as `Gift, about Bo`.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedRecord {
    /// It is `None` if a steady push made the record.
    pub stimulus: Option<String>,
    pub subject: Option<String>,
    /// The amount that is left after fading.
    pub amount: f32,
    /// It is infinite while the Memory's pace is 0.
    pub seconds_left: f64,
}

impl NamedRecord {
    /// `1:30 left`.
    pub fn time_left(&self) -> String {
        time_left(self.seconds_left)
    }
}

pub(crate) fn time_left(seconds: f64) -> String {
    if seconds.is_finite() { format!("{} left", clock(seconds)) } else { "kept at pace 0".into() }
}

impl fmt::Display for NamedRecord {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.stimulus.as_deref().unwrap_or("steady push"))?;
        self.subject.iter().try_for_each(|subject| write!(out, ", about {subject}"))
    }
}

#[doc(hidden)]
impl Playback {
    /// The live records of one of a character's Memories, oldest first.
    pub fn records(&self, who: Handle, memory: NodeId) -> Result<Vec<NamedRecord>, Error> {
        let named = |record: crate::MemoryRecord| NamedRecord {
            stimulus: record.stimulus.map(|stimulus| self.scene().program().name_at(stimulus.0.position).to_owned()),
            subject: record.subject.map(|id| self.scene().name_or_id(id)),
            amount: record.amount,
            seconds_left: record.seconds_left,
        };
        Ok(self.world().memories(who, memory)?.map(named).collect())
    }
}
