//! A linear model of the margins, and the cheapest step that it says will meet them.

use super::{
    gauge::FAR,
    problem::{Point, Problem},
    trial::{ROWS, Trial, measure},
};
use fastrand::Rng;
use microlp::{ComparisonOp, OptimizationDirection};

/// How far a dial is turned to find its slopes, in strides.
const PROBE: f64 = 0.01;
/// A smaller difference between two margins is rounding.
const NOISE: f64 = 2e-6;
/// Probes that are measured together, beside the point itself.
const BATCH: usize = 255;

/// For each margin, the dials that move it, with its change for each unit of their cost.
pub(super) struct Slopes(Vec<Vec<(usize, f64)>>);

/// What a margin should reach, and the cost of each unit by which it falls short.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub margin: f64,
    pub penalty: f64,
}

impl Slopes {
    /// Each dial is turned one way, chosen at random, so that a kink which misleads once does not do so every time.
    pub async fn at(problem: &Problem, goals: &[usize], dials: &[usize], point: &[f64], rng: &mut Rng) -> Self {
        let mut slopes = vec![Vec::new(); goals.len() * ROWS];
        for dials in dials.chunks(BATCH) {
            let mut points = vec![point.to_vec(); dials.len() + 1];
            for (index, probe) in dials.iter().zip(&mut points[1..]) {
                let (dial, here) = (&problem.dials[*index], point[*index]);
                let step = PROBE * dial.stride(here) * if rng.bool() { 1.0 } else { -1.0 };
                let [ahead, behind] = [here + step, here - step].map(|setting| dial.limits.clamp(setting));
                probe[*index] = if 2.0 * (ahead - here).abs() >= (behind - here).abs() { ahead } else { behind };
            }
            let trials = measure(problem, goals, points).await;
            for (dial, probe) in dials.iter().zip(&trials[1..]) {
                let step = (probe.point[*dial] - point[*dial]) / problem.dials[*dial].scale;
                for (row, (before, after)) in trials[0].margins.iter().zip(&probe.margins).enumerate() {
                    let is_real = (after - before).abs() > NOISE && before.abs().max(after.abs()) < FAR && step != 0.0;
                    if is_real && problem.goals[goals[row / ROWS]].reached_by[*dial] {
                        slopes[row].push((*dial, (after - before) / step));
                    }
                }
            }
        }
        Self(slopes)
    }

    /// The point within `radius` strides of a trial where the cost of the changes and of the shortfalls is least.
    /// Since the cost is a sum of magnitudes, most dials stay at home.
    pub fn step(&self, problem: &Problem, dials: &[usize], from: &Trial, aims: &[Aim], radius: f64) -> Option<Point> {
        let mut program = microlp::Problem::new(OptimizationDirection::Minimize);
        let mut turns = vec![None; problem.dials.len()];
        for &index in dials {
            let (dial, here) = (&problem.dials[index], from.point[index]);
            let reach = radius * dial.stride(here);
            let [low, now, high] = [here - reach, here, here + reach]
                .map(|setting| (dial.limits.clamp(setting) - dial.home()) / dial.scale);
            let up = program.add_var(1.0, (low.max(0.0), high.max(0.0)));
            let down = program.add_var(1.0, ((-high).max(0.0), (-low).max(0.0)));
            turns[index] = Some((up, down, [low, now, high]));
        }
        for ((slopes, margin), aim) in self.0.iter().zip(&from.margins).zip(aims) {
            let (mut terms, mut at_home, mut least) = (Vec::new(), *margin, *margin);
            for (slope, (up, down, [low, now, high])) in
                slopes.iter().filter_map(|(dial, slope)| Some((*slope, turns[*dial]?)))
            {
                terms.extend([(up, slope), (down, -slope)]);
                at_home -= slope * now;
                least += (slope * (low - now)).min(slope * (high - now));
            }
            if least < aim.margin && !terms.is_empty() {
                terms.push((program.add_var(aim.penalty, (0.0, f64::INFINITY)), 1.0));
                program.add_constraint(&terms[..], ComparisonOp::Ge, aim.margin - at_home);
            }
        }
        let (solution, mut point) = (program.solve().ok()?.into_solution().ok()?, from.point.clone());
        for ((dial, setting), turn) in problem.dials.iter().zip(&mut point).zip(turns) {
            if let Some((up, down, _)) = turn {
                let turn = solution.var_value(up) - solution.var_value(down);
                *setting = dial.limits.clamp(dial.home() + if turn.abs() < 1e-9 { 0.0 } else { turn * dial.scale });
            }
        }
        Some(point)
    }
}
