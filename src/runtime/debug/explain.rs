//! Explains a character's values by twins: copies of it that each live without one origin.

use super::Watch;
use crate::{Id, NodeId, StimulusId, runtime::Crowd};

/// Something that a value can come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// One event.
    #[non_exhaustive]
    Event {
        /// Its kind.
        stimulus: StimulusId,
        /// The world's tick count when it was sent.
        tick: u64,
        /// Tells it from others of the same watch. Later ones have higher numbers.
        number: u64,
        /// What [`Event::note`](crate::Event::note) was given, or 0.
        note: u64,
        /// Who or what did it.
        actor: Option<Id>,
        /// Whom or what it was done to.
        target: Option<Id>,
        /// The Choice of the actor that performed it, unless the game sent it.
        choice: Option<NodeId>,
        /// Whether its Stimulus's `when` started it.
        triggered: bool,
        /// Who told the character of it, if it was not there. `tick` is then that of the telling.
        teller: Option<Id>,
    },
    /// What all events of a Stimulus do together, less what is listed for single ones.
    OtherEvents(StimulusId),
    /// A subject's being near, now or earlier.
    Nearby(Id),
    /// A Signal's being anything but 0, or the end of its range that is nearest to 0.
    Signal(NodeId),
    /// The writes to a node that is not a Signal.
    Set(NodeId),
    /// What the character felt and had learned when the watch began, beyond what a new one does.
    Start,
}

/// An origin with its part in a value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cause {
    /// Where it comes from.
    pub origin: Origin,
    /// What the value would lose without it.
    pub amount: f64,
}

/// Why a node has its value. The amounts and the remainder add up to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The node's value.
    pub value: f32,
    /// The origins that make a difference, the largest first.
    pub causes: Vec<Cause>,
    /// What no one origin accounts for: the resting level, fading and limits.
    pub remainder: f64,
}

impl Watch {
    /// Splits a value of the real character by what its twins would have instead.
    pub fn explain(&self, value: f32, read: impl Fn(&Crowd, usize) -> f32) -> Explanation {
        let lost = |twin| f64::from(value) - f64::from(read(&self.twins, twin));
        let listed = |wanted| {
            let is_one = |origin: &Origin| matches!(origin, Origin::Event { stimulus, .. } if *stimulus == wanted);
            self.origins().enumerate().filter(|(_, origin)| is_one(origin)).map(|(twin, _)| lost(twin)).sum::<f64>()
        };
        let cause = |(twin, origin)| match origin {
            Origin::OtherEvents(stimulus) => Cause { origin, amount: lost(twin) - listed(stimulus) },
            _ => Cause { origin, amount: lost(twin) },
        };
        let mut causes: Vec<Cause> =
            self.origins().enumerate().map(cause).filter(|cause| cause.amount != 0.0).collect();
        causes.sort_by(|a, b| b.amount.abs().total_cmp(&a.amount.abs()));
        let remainder = causes.iter().fold(f64::from(value), |left, cause| left - cause.amount);
        Explanation { value, causes, remainder }
    }
}
