//! Hands over the events that Choices perform, for a host that runs several worlds and sends them on to the others.

use super::World;
use crate::{DetailId, DetailValue, Id, StimulusId};

/// An event that a Choice has performed. Its subjects are all by id.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Performed {
    pub stimulus: StimulusId,
    pub actor: Id,
    pub target: Option<Id>,
    pub witnessed: bool,
    pub details: Vec<(DetailId, DetailValue)>,
}

impl World {
    /// Returns what Choices perform during `pass_time`. No notice has the details, which the event itself may change.
    #[doc(hidden)]
    pub fn performed_during(&mut self, pass_time: impl FnOnce(&mut Self)) -> Vec<Performed> {
        self.choice_scratch.get_or_insert_default().performed = Some(Vec::new());
        pass_time(self);
        self.choice_scratch.get_or_insert_default().performed.take().unwrap_or_default()
    }
}
