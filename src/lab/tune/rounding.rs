//! Drops the changes that are not needed, and rounds the others to what a person would type.

use super::{
    Stage,
    parameter::Parameter,
    problem::{Point, Problem},
};

/// Enough to tell any two `f32` apart.
const MOST_DIGITS: usize = 9;

/// The point must pass, and so does the result.
pub(super) async fn simplify(problem: &Problem, mut point: Point) -> Point {
    problem.status().progress.stage = Stage::Rounding;
    problem.report_best(&point, problem.goals.len());
    let mut changed: Vec<usize> =
        (0..point.len()).filter(|param| point[*param] != problem.params[*param].given).collect();
    changed.sort_by(|a, b| problem.params[*a].cost(point[*a]).total_cmp(&problem.params[*b].cost(point[*b])));
    let fitted = point.clone();
    // By parameter, the goal that last stood in its way. That is likely to do so again, and is quick to try alone.
    let mut tightest: Vec<Vec<usize>> = vec![Vec::new(); point.len()];
    // Every change gets its turn at few digits before any at more, as they draw on the same room. Rounding one may
    // make another needless, hence the last round.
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

/// The numbers of so many digits on either side of a setting, the smaller change first. With none, it is no change.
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

/// By way of text, so that the result is written with no more digits than that.
pub(super) fn round(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}
