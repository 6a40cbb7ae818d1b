//! Looks for a weight that was typed with the wrong sign. A search would hide that by changing its neighbours.

use super::{
    problem::{Point, Problem},
    trial::measure,
};
use crate::{lab::links, limits};

/// How many reversals are played at once.
const BATCH: usize = 64;
/// A change that costs no more than this, which is one doubling, is a likelier answer than a wrong sign.
const MILD: f64 = 1.0;

/// Each point that differs from the graph in one sign and meets every goal, in the order of the edges.
pub(super) async fn reversals(problem: &Problem, all: &[usize], failed: &[usize]) -> Vec<Point> {
    let reaches_all = |param: &usize| failed.iter().all(|goal| problem.goals[*goal].reached_by[*param]);
    let suspects = (0..problem.params.len()).filter(reaches_all);
    let suspects = suspects.filter_map(|param| Some((param, reversed(problem, param)?)));
    // A missing or stray minus is a far likelier mistake than an inverted Gain.
    let (negated, inverted): (Vec<_>, Vec<_>) =
        suspects.partition(|(param, new)| *new == -problem.params[*param].given);
    let found = passing(problem, all, failed, &negated).await;
    if found.is_empty() { passing(problem, all, failed, &inverted).await } else { found }
}

/// Tries each parameter alone at its new setting.
async fn passing(problem: &Problem, all: &[usize], failed: &[usize], suspects: &[(usize, f64)]) -> Vec<Point> {
    let mut found = Vec::new();
    for batch in suspects.chunks(BATCH) {
        let point = |(param, setting): &(usize, f64)| {
            let mut point = problem.given();
            point[*param] = *setting;
            point
        };
        let relevant = vec![batch.iter().map(|(param, _)| *param).collect(); problem.scenes.len()];
        for trial in measure(problem, failed, &relevant, batch.iter().map(point).collect()).await {
            if trial.met() == failed.len() && problem.passes(all, &trial.point).await {
                found.push(trial.point);
            }
        }
    }
    found
}

/// Whether a reversal is a better answer than what the search has found. One failure can be mended by chance.
pub(super) fn is_likelier(problem: &Problem, failures: usize, found: Option<&Point>) -> bool {
    failures > 1 && found.is_none_or(|point| problem.cost(point) > MILD)
}

/// A weight of the same strength that acts the other way, if its bounds allow that.
fn reversed(problem: &Problem, param: usize) -> Option<f64> {
    let param = Some(&problem.params[param]).filter(|param| param.is_weight())?;
    let graph = problem.scenes[0].program().graph();
    let link = graph.edge(param.knob.edge()?)?;
    let (edge, is_factor) = (link.edge, links::is_factor(graph, link) && link.edge.weight > 0.0);
    let weight = if is_factor { super::rounding::round(1.0 / edge.weight, 3) } else { -edge.weight };
    let is_usable = weight != edge.weight && weight.abs() <= limits::MAGNITUDE;
    (is_usable && edge.bounds.is_none_or(|bounds| bounds.contains(weight))).then_some(weight)
}
