//! Notes what events do, for the debugger. A world has no observer unless the lab gives it one.

use super::{Id, World, feel::Pending};
use crate::graph::Role;

#[derive(Clone, Debug)]
pub(crate) enum Observed {
    /// An event turns to a part. Every event begins with its target, even if that has no row.
    Turn(Option<usize>, Role),
    /// An appraisal was worked out, from these values of its terms.
    Appraised { index: u32, subjects: Vec<Id>, terms: Vec<f32>, value: f32 },
    /// A push was written.
    Push { pending: Pending, before: f32, after: f32 },
}

impl World {
    pub(crate) fn observe(&mut self) {
        self.scratch.observed = Some(Vec::new());
    }

    pub(crate) fn observed(&self) -> &[Observed] {
        self.scratch.observed.as_deref().unwrap_or_default()
    }
}
