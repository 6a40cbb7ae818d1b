//! Drops the changes that are not needed, and rounds the others to what a person would type.

use super::{
    Stage,
    parameter::Parameter,
    problem::{Point, Problem},
};

/// Enough to tell any two `f32` apart.
const MOST_DIGITS: usize = 9;

/// `point` must meet every goal, and the result does too.
pub(super) async fn simplify(problem: &Problem, mut point: Point) -> Point {
    problem.status().progress.stage = Stage::Rounding;
    problem.report_best(&point, problem.goals.len());
    let mut changed: Vec<usize> =
        (0..point.len()).filter(|param| point[*param] != problem.params[*param].given).collect();
    changed.sort_by(|a, b| problem.params[*a].cost(point[*a]).total_cmp(&problem.params[*b].cost(point[*b])));
    let fitted = point.clone();
    // For each parameter, the goal that last kept it from being rounded. That is likely to fail again, so it is tried
    // first.
    let mut tightest: Vec<Vec<usize>> = vec![Vec::new(); point.len()];
    // All changes are tried with few digits before any with more, because they share the same slack. Rounding one may
    // make another needless, so dropping them (0 digits) is tried again at the end.
    for digits in (0..=MOST_DIGITS).chain([0]) {
        for &index in &changed {
            let (param, setting) = (&problem.params[index], point[index]);
            if setting == param.given || digits > 0 && round(setting, digits) == setting {
                continue;
            }
            let goals: Vec<usize> =
                (0..problem.goals.len()).filter(|goal| problem.goals[*goal].reached_by[index]).collect();
            for simpler in simpler(param, setting, fitted[index], digits) {
                point[index] = simpler;
                if problem.passes(&tightest[index], &point).await {
                    let failed = problem.failures(&goals, &point, true).await;
                    if failed.is_empty() {
                        problem.report_best(&point, problem.goals.len());
                        break;
                    }
                    tightest[index] = failed[..1].to_vec();
                }
                point[index] = setting;
            }
        }
    }
    point
}

/// The two numbers with this many digits around `setting`, the cheaper first. For 0 digits it is the original value.
fn simpler(param: &Parameter, setting: f64, fitted: f64, digits: usize) -> Vec<f64> {
    if digits == 0 {
        return vec![param.given];
    }
    let nearest = round(setting, digits);
    let unit = libm::pow(10.0, libm::floor(libm::log10(setting.abs())) + 1.0 - digits as f64);
    let mut sides = vec![nearest, round(nearest + unit.copysign(setting - nearest), digits)];
    // Being round is not worth a change that is half as large again.
    let most = 1.5 * param.cost(fitted);
    sides.retain(|side| param.limits.contains(*side) && param.cost(*side) <= most && *side != param.given);
    sides.sort_by(|a, b| param.cost(*a).total_cmp(&param.cost(*b)));
    sides
}

/// A point with each change rounded to so many digits.
pub(super) fn rounded(problem: &Problem, point: &[f64], digits: usize) -> Point {
    let one = |(param, setting): (&Parameter, &f64)| {
        if *setting == param.given { *setting } else { param.limits.clamp(round(*setting, digits)) }
    };
    problem.params.iter().zip(point).map(one).collect()
}

/// It goes through text, so that the result is written to a file with no more digits than that.
pub(super) fn round(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}
