//! A linear model of the margins, and the cheapest step that it says will meet them.

use super::{
    margin::FAR,
    problem::Problem,
    trial::{ParamsByScene, ROWS, Trial, measure},
};
use fastrand::Rng;
use microlp::{ComparisonOp, OptimizationDirection};

/// How far a parameter is moved to measure its slopes, in strides.
const PROBE: f64 = 0.01;
/// A difference between two margins that is smaller than this is rounding error.
const NOISE: f64 = 2e-6;
/// How many probes are measured in one run, besides the point itself.
const BATCH: usize = 255;

/// For each margin, the parameters that move it, with its change for each unit of their scale.
pub(super) struct Slopes(Vec<Vec<(usize, f64)>>);

/// What a margin should reach, and the cost of each unit by which it falls short.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub margin: f64,
    pub penalty: f64,
}

/// What a step's cost is measured from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Anchor {
    /// The graph as it was given, so that the step also takes back what it can.
    Initial,
    /// The point that it starts from, so that it moves only what it must.
    Current,
}

impl Slopes {
    /// Measures the slopes at a point. Each parameter is moved in a random direction, so that a kink cannot mislead
    /// every time.
    pub async fn at(
        problem: &Problem,
        goals: &[usize],
        relevant: &ParamsByScene,
        point: &[f64],
        rng: &mut Rng,
    ) -> Self {
        let (mut slopes, mut params) = (vec![Vec::new(); goals.len() * ROWS], relevant.concat());
        params.sort_unstable();
        params.dedup();
        for params in params.chunks(BATCH) {
            let mut points = vec![point.to_vec(); params.len() + 1];
            for (index, probe) in params.iter().zip(&mut points[1..]) {
                let (param, here) = (&problem.params[*index], point[*index]);
                let step = PROBE * param.stride(here) * if rng.bool() { 1.0 } else { -1.0 };
                let [ahead, behind] = [here + step, here - step].map(|setting| param.limits.clamp(setting));
                probe[*index] = if 2.0 * (ahead - here).abs() >= (behind - here).abs() { ahead } else { behind };
            }
            let trials = measure(problem, goals, relevant, points).await;
            for (param, probe) in params.iter().zip(&trials[1..]) {
                let step = (probe.point[*param] - point[*param]) / problem.params[*param].scale;
                for (row, (before, after)) in trials[0].margins.iter().zip(&probe.margins).enumerate() {
                    let is_real = (after - before).abs() > NOISE && before.abs().max(after.abs()) < FAR && step != 0.0;
                    if is_real && problem.goals[goals[row / ROWS]].reached_by[*param] {
                        slopes[row].push((*param, (after - before) / step));
                    }
                }
            }
        }
        Self(slopes)
    }

    /// Whether a trial misses, and only by margins that have no slope.
    pub fn are_flat(&self, trial: &Trial) -> bool {
        trial.miss() > 0.0
            && self.0.iter().zip(&trial.margins).all(|(slopes, margin)| *margin >= 0.0 || slopes.is_empty())
    }

    /// The parameters that have a slope in each scene.
    pub fn relevant(&self, problem: &Problem, goals: &[usize]) -> ParamsByScene {
        let mut relevant = vec![Vec::new(); problem.scenes.len()];
        for (goal, rows) in goals.iter().zip(self.0.chunks(ROWS)) {
            relevant[problem.goals[*goal].place.scene].extend(rows.iter().flatten().map(|(param, _)| *param));
        }
        for params in &mut relevant {
            params.sort_unstable();
            params.dedup();
        }
        relevant
    }

    /// The point within `radius` strides of a trial where the cost of the changes and of the shortfalls is least, with
    /// the margins that the slopes predict. Since the cost is a sum of magnitudes, most parameters stay at the anchor.
    pub fn step(&self, problem: &Problem, from: &Trial, aims: &[Aim], anchor: Anchor, radius: f64) -> Option<Trial> {
        let mut program = microlp::Problem::new(OptimizationDirection::Minimize);
        let origin =
            |index: usize| if anchor == Anchor::Initial { problem.params[index].initial() } else { from.point[index] };
        let mut is_free: Vec<bool> =
            (0..problem.params.len()).map(|index| from.point[index] != problem.params[index].given).collect();
        self.0.iter().flatten().for_each(|(param, _)| is_free[*param] = true);
        let mut turns = vec![None; problem.params.len()];
        for (index, param) in problem.params.iter().enumerate().filter(|(index, _)| is_free[*index]) {
            let here = from.point[index];
            let reach = radius * param.stride(here);
            let [low, now, high] = [here - reach, here, here + reach]
                .map(|setting| (param.limits.clamp(setting) - origin(index)) / param.scale);
            let up = program.add_var(param.price(true), (low.max(0.0), high.max(0.0)));
            let down = program.add_var(param.price(false), ((-high).max(0.0), (-low).max(0.0)));
            turns[index] = Some((up, down, [low, now, high]));
        }
        for ((slopes, margin), aim) in self.0.iter().zip(&from.margins).zip(aims) {
            let (mut terms, mut at_anchor, mut least) = (Vec::new(), *margin, *margin);
            for &(param, slope) in slopes {
                let Some((up, down, [low, now, high])) = turns[param] else { continue };
                terms.extend([(up, slope), (down, -slope)]);
                at_anchor -= slope * now;
                least += (slope * (low - now)).min(slope * (high - now));
            }
            if least < aim.margin && !terms.is_empty() {
                terms.push((program.add_var(aim.penalty, (0.0, f64::INFINITY)), 1.0));
                program.add_constraint(&terms[..], ComparisonOp::Ge, aim.margin - at_anchor);
            }
        }
        let (solution, mut next) = (program.solve().ok()?.into_solution().ok()?, from.clone());
        for (index, (up, down, _)) in turns.into_iter().enumerate().filter_map(|(index, turn)| Some((index, turn?))) {
            let (param, turn) = (&problem.params[index], solution.var_value(up) - solution.var_value(down));
            next.point[index] =
                param.limits.clamp(origin(index) + if turn.abs() < 1e-9 { 0.0 } else { turn * param.scale });
        }
        let turned = |param: usize| (next.point[param] - from.point[param]) / problem.params[param].scale;
        for (margin, slopes) in next.margins.iter_mut().zip(&self.0) {
            *margin += slopes.iter().map(|(param, slope)| slope * turned(*param)).sum::<f64>();
        }
        Some(next)
    }
}
