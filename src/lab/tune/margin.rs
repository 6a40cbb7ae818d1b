//! Turns an expectation into margins: how far it is from failing or, below 0, from holding, as shares of a range.

use super::{label_margin::LabelMargin, parameter::range_near, stimulus_margin::StimulusMargin};
use crate::{
    Error, Event, Handle, NodeId, Program, StimulusId, World,
    graph::{Graph, Node},
    lab::{Claim, Expect},
};

/// One margin for each way of failing, such as the two ends of `between`, since each has slopes of its own.
pub(super) type Sides = [f64; 4];

/// The margin of a side that cannot fail.
pub(super) const FAR: f64 = 1e3;
/// The most by which a search aims inside a limit.
const INSET: f64 = 0.003;
/// The margin of a miss whose size cannot be measured.
const BLIND_MISS: f64 = -0.02;

pub(super) enum MarginReader {
    /// An end that the node's range keeps it within is infinite.
    Between {
        node: NodeId,
        low: f32,
        high: f32,
        unit: f64,
    },
    Label {
        node: NodeId,
        state: usize,
        region: LabelMargin,
    },
    Choice {
        node: NodeId,
        state: usize,
    },
    Allowed {
        stimulus: StimulusId,
        wanted: bool,
        conditions: StimulusMargin,
    },
}

/// What counts as a whole range for a box. Small ends get a small one, so that their margins are not lost in rounding.
fn unit(graph: &Graph, node: &str, low: f64, high: f64) -> f64 {
    let reach = low.abs().max(high.abs());
    let span = range_near(graph, node, reach).span();
    if reach > 0.0 { span.min(10.0 * reach) } else { span }
}

pub(super) fn inset(graph: &Graph, expect: &Expect) -> f64 {
    match expect.claim {
        Claim::Between(low, high) => INSET.min(0.25 * (high - low) / unit(graph, &expect.node, low, high)),
        _ => INSET,
    }
}

impl MarginReader {
    pub fn new(program: &Program, expect: &Expect) -> Result<Self, Error> {
        let (graph, name) = (program.graph(), expect.node.as_str());
        Ok(match &expect.claim {
            Claim::Between(low, high) => {
                let range = graph.node(name).and_then(Node::range);
                Self::Between {
                    node: program.node(name)?,
                    low: if range.is_some_and(|range| *low <= range.low) { f32::NEG_INFINITY } else { *low as f32 },
                    high: if range.is_some_and(|range| *high >= range.high) { f32::INFINITY } else { *high as f32 },
                    unit: unit(graph, name, *low, *high),
                }
            }
            Claim::Is(wanted) => {
                let node = program.node(name)?;
                let state = program.states(node)?.iter().position(|state| state == wanted).unwrap_or(usize::MAX);
                match LabelMargin::of(program, name, |other| other == state)? {
                    Some(region) => Self::Label { node, state, region },
                    None => Self::Choice { node, state },
                }
            }
            Claim::Allowed(wanted) => {
                let conditions = StimulusMargin::of(program, name, *wanted)?;
                Self::Allowed { stimulus: program.stimulus(name)?, wanted: *wanted, conditions }
            }
        })
    }

    /// All are 0 or more exactly when the expectation holds.
    pub fn read(&self, world: &World, who: Handle, toward: Option<Handle>) -> Result<Sides, Error> {
        let (mut sides, holds) = match self {
            Self::Between { node, low, high, unit } => {
                let value =
                    toward.map_or_else(|| world.get(who, *node), |subject| world.feeling(who, *node, subject))?;
                let margin = |above: f32, below: f32| ((f64::from(above) - f64::from(below)) / unit).min(FAR);
                return Ok([margin(value, *low), margin(*high, value), FAR, FAR]);
            }
            Self::Label { node, state, region } => {
                let holds = world.get(who, *node)? as usize == *state;
                (region.sides(world, who, holds)?, holds)
            }
            Self::Choice { node, state } => {
                let subject = toward.map(|subject| subject.id());
                let holds = world.get(who, *node)? as usize == *state
                    && subject
                        .is_none_or(|subject| world.pick(who, *node).is_ok_and(|pick| pick.subject == Some(subject)));
                ([world.lead(who, *node, *state, subject)?.unwrap_or(FAR), FAR, FAR, FAR], holds)
            }
            Self::Allowed { stimulus, wanted, conditions } => {
                let outcome = world.allows(Event::new(*stimulus).actor(who).target(toward))?;
                (conditions.sides(world, who, toward), world.condition(*stimulus, outcome).is_none() == *wanted)
            }
        };
        // A state may lag behind its inputs, so what the world says decides the sign.
        if holds {
            sides = sides.map(|side| if side < 0.0 { FAR } else { side });
        } else if let Some(least) = sides.iter_mut().min_by(|a, b| a.total_cmp(b)).filter(|least| **least >= 0.0) {
            // Going deeper helps, as it makes the change come sooner.
            *least = if *least < FAR { -INSET / (1.0 + 5.0 * *least) } else { BLIND_MISS };
        }
        Ok(sides)
    }
}
