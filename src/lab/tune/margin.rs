//! Measures an expectation's margins: how far it is from failing, as a share of a range. A negative margin says how far
//! it is from holding.

use super::{label_margin::LabelMargin, parameter::range_near, stimulus_margin::StimulusMargin};
use crate::{
    Error, Handle, Id, NodeId, Program, World,
    graph::{Graph, Node},
    lab::{Claim, Expect, Test, value_or_feeling},
};

/// One margin for each way of failing, such as the two ends of `between`, since each has slopes of its own.
pub(super) type Sides = [f64; 4];

/// The margin of a side that cannot fail.
pub(super) const FAR: f64 = 1e3;
/// The largest margin that a search aims for.
const INSET: f64 = 0.003;
/// The margin of a miss whose size cannot be measured.
const BLIND_MISS: f64 = -0.02;

pub(super) struct MarginReader {
    test: Test,
    measure: Measure,
}

enum Measure {
    /// An end is infinite if the node's range keeps the value within it.
    Between {
        node: NodeId,
        low: f32,
        high: f32,
        unit: f64,
    },
    Label(LabelMargin),
    Choice {
        node: NodeId,
        state: usize,
    },
    Stimulus(Box<StimulusMargin>),
}

/// The unit of a `between`'s margins. It is smaller for small ends, so that their margins are not lost in rounding.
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
        let test = Test::new(program, expect)?;
        let measure = match (test, &expect.claim) {
            (Test::Between { node, .. }, &Claim::Between(low, high)) => {
                let range = graph.node(name).and_then(Node::range);
                Measure::Between {
                    node,
                    low: if range.is_some_and(|range| low <= range.low) { f32::NEG_INFINITY } else { low as f32 },
                    high: if range.is_some_and(|range| high >= range.high) { f32::INFINITY } else { high as f32 },
                    unit: unit(graph, name, low, high),
                }
            }
            (Test::Is { node, state }, _) => LabelMargin::of(program, name, |other| other == state)?
                .map_or(Measure::Choice { node, state }, Measure::Label),
            (_, claim) => Measure::Stimulus(StimulusMargin::of(program, name, *claim == Claim::Allowed(true))?.into()),
        };
        Ok(Self { test, measure })
    }

    /// Every margin is 0 or more exactly when the expectation holds.
    pub fn read(&self, world: &World, who: Handle, toward: Option<Id>) -> Result<Sides, Error> {
        if let Measure::Between { node, low, high, unit } = self.measure {
            let value = value_or_feeling(world, who, node, toward)?;
            let margin = |above: f32, below: f32| ((f64::from(above) - f64::from(below)) / unit).min(FAR);
            return Ok([margin(value, low), margin(high, value), FAR, FAR]);
        }
        let (holds, mut sides) = (self.test.holds(world, who, toward)?, [FAR; 4]);
        match &self.measure {
            Measure::Between { .. } => {}
            Measure::Label(label) => sides = label.sides(world, who, toward, holds)?,
            Measure::Choice { node, state } => sides[0] = world.lead(who, *node, *state, toward)?.unwrap_or(FAR),
            Measure::Stimulus(stimulus) => sides = stimulus.sides(world, who, toward),
        }
        // A state may lag behind its inputs, so the sign is taken from whether the expectation really holds.
        if holds {
            sides = sides.map(|side| if side < 0.0 { FAR } else { side });
        } else if let Some(least) = sides.iter_mut().min_by(|a, b| a.total_cmp(b)).filter(|least| **least >= 0.0) {
            // The miss shrinks as the inputs move further into the wanted state, since the change then comes sooner.
            *least = if *least < FAR { -INSET / (1.0 + 5.0 * *least) } else { BLIND_MISS };
        }
        Ok(sides)
    }
}
