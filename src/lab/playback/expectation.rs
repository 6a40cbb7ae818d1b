//! Tests an `Expect` on a world. Playbacks, surveys and tuning all judge by this.

use super::actions::event_between;
use crate::{
    Error, Handle, Id, NodeId, Outcome, Program, StimulusId, World,
    lab::{Claim, Expect},
};

/// A [`Claim`] whose names have been looked up.
#[derive(Clone, Copy)]
pub(crate) enum Test {
    /// The ends are `f32`, as values are, so that 0.9 is between 0.9 and 1.
    Between {
        node: NodeId,
        low: f32,
        high: f32,
    },
    Is {
        node: NodeId,
        state: usize,
    },
    Allowed {
        stimulus: StimulusId,
        wanted: bool,
    },
}

impl Test {
    pub fn new(program: &Program, Expect { node: name, claim, .. }: &Expect) -> Result<Self, Error> {
        Ok(match claim {
            Claim::Between(low, high) => {
                Self::Between { node: program.node(name)?, low: *low as f32, high: *high as f32 }
            }
            Claim::Is(wanted) => {
                let node = program.node(name)?;
                let state = program.states(node)?.iter().position(|state| state == wanted);
                Self::Is { node, state: state.unwrap_or(usize::MAX) }
            }
            Claim::Allowed(wanted) => Self::Allowed { stimulus: program.stimulus(name)?, wanted: *wanted },
        })
    }

    pub fn holds(self, world: &World, who: Handle, toward: Option<Id>) -> Result<bool, Error> {
        Ok(match self {
            Self::Between { node, low, high } => (low..=high).contains(&value_or_feeling(world, who, node, toward)?),
            Self::Is { node, state } if world.program().resolve(node)?.label().is_some() => {
                value_or_feeling(world, who, node, toward)? as usize == state
            }
            Self::Is { node, state } => {
                let is_toward = |subject: Id| world.pick(who, node).is_ok_and(|it| it.subject == Some(subject));
                world.get(who, node)? as usize == state && toward.is_none_or(is_toward)
            }
            Self::Allowed { stimulus, wanted } => {
                (world.allows(event_between(stimulus, Some(who.id()), toward))? == Outcome::Allowed) == wanted
            }
        })
    }
}

/// A node's own value, or its value toward a subject.
pub(crate) fn value_or_feeling(world: &World, who: Handle, node: NodeId, toward: Option<Id>) -> Result<f32, Error> {
    toward.map_or_else(|| world.get(who, node), |subject| world.feeling(who, node, subject))
}
