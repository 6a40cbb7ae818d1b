//! Sequential linear programming in a trust region, with random jumps off flat spots and out of dead ends.

use super::{
    jump,
    linear_model::{Aim, Anchor, Slopes},
    pause,
    problem::{Point, Problem},
    rounding::rounded,
    trial::{ParamsByScene, ROWS, Trial, measure},
};
use fastrand::Rng;

/// The cost of missing a goal by a whole range, at first.
const PENALTY: f64 = 1e4;
/// The most steps between two jumps.
const STEPS: usize = 40;
/// The most steps that are spent on a smaller change, once there is one that passes.
const REFINEMENTS: usize = 6;
/// How many of a jump's points are corrected and played again.
const FINALISTS: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    /// Searches long for a small change, and reports its progress.
    Smallest,
    /// The same, but only near the graph as it is, since a wrong sign is the likelier answer otherwise.
    Mild,
    /// Any change that passes will do.
    Any,
}

/// The result of a search that failed.
pub(super) struct Miss {
    /// The goals that failed at the closest point. There is at least one.
    pub unmet: Vec<usize>,
}

struct Search<'a> {
    problem: &'a Problem,
    goals: &'a [usize],
    effort: Effort,
    relevant: ParamsByScene,
    aims: Vec<Aim>,
    rng: Rng,
    here: Trial,
    closest: Trial,
    /// The cheapest point that a real playback has passed.
    found: Option<Point>,
}

/// A search plays each of its scenes thousands of times, so a long one joins it only if the answer without it fails there.
/// With a miss, `goals` is left as those that were searched for.
pub(super) async fn search_long_last(problem: &Problem, goals: &mut Vec<usize>, effort: Effort) -> Result<Point, Miss> {
    let scene = |goal: &usize| problem.goals[*goal].place.scene;
    let mut waiting = Vec::from_iter(goals.extract_if(.., |goal| problem.scenes[scene(goal)].scenario().is_long()));
    loop {
        let point = search(problem, goals, effort).await?;
        let broken = Vec::from_iter(problem.failures(&waiting, &point, false).await.iter().map(scene));
        if broken.is_empty() {
            return Ok(point);
        }
        goals.extend(waiting.extract_if(.., |goal| broken.contains(&scene(goal))));
        goals.sort_unstable();
    }
}

/// Looks for a point at which some goals, in rising order, are all met.
pub(super) async fn search(problem: &Problem, goals: &[usize], effort: Effort) -> Result<Point, Miss> {
    let mut initial = problem.given();
    if problem.passes(goals, &initial).await {
        return Ok(initial);
    }
    for (index, param) in problem.params.iter().enumerate() {
        if goals.iter().any(|goal| problem.goals[*goal].reached_by[index]) {
            initial[index] = param.initial();
        }
    }
    let mut relevant = vec![Vec::new(); problem.scenes.len()];
    for (_, goals) in problem.by_scene(goals) {
        relevant[problem.goals[goals[0]].place.scene] = problem.params_for(goals);
    }
    let start = measure(problem, goals, &relevant, vec![initial]).await.remove(0);
    let aim = |(row, margin): (usize, &f64)| {
        let inset = problem.goals[goals[row / ROWS]].inset;
        // A goal that holds already is not worth much of a change, so its aim stays near its margin.
        Aim { margin: if *margin < 0.0 { inset } else { margin.clamp(inset / 4.0, inset) }, penalty: PENALTY }
    };
    let (aims, rng) = (start.margins.iter().enumerate().map(aim).collect(), Rng::with_seed(problem.seed));
    let mut search = Search {
        problem,
        goals,
        effort,
        relevant,
        aims,
        rng,
        here: start.clone(),
        closest: start.clone(),
        found: None,
    };
    search.consider(std::slice::from_ref(&start)).await;
    let is_hopeless = |(goal, margin): (&usize, f64)| margin < 0.0 && problem.params_for(&[*goal]).is_empty();
    let jumps = match effort {
        _ if goals.iter().zip(start.worst()).any(is_hopeless) => 0,
        Effort::Smallest => 12,
        Effort::Any => 6,
        Effort::Mild => 1,
    };
    for jump in 1..=jumps {
        let slopes = search.descend().await;
        match slopes.filter(|_| search.found.is_none() && jump < jumps) {
            Some(slopes) => search.jump(&slopes, jump, &start).await,
            None => break,
        }
    }
    if let Some(point) = search.found {
        return Ok(point);
    }
    let unmet = problem.failures(goals, &search.closest.point, false).await;
    if unmet.is_empty() { Ok(search.closest.point) } else { Err(Miss { unmet }) }
}

impl Search<'_> {
    fn penalized_cost(&self, trial: &Trial) -> f64 {
        let shortfall = |(margin, aim): (&f64, &Aim)| aim.penalty * (aim.margin - margin).max(0.0);
        self.problem.cost(&trial.point) + trial.margins.iter().zip(&self.aims).map(shortfall).sum::<f64>()
    }

    /// The index of the trial with the lowest penalised cost.
    fn best(&self, trials: &[Trial]) -> Option<usize> {
        let costs = trials.iter().map(|trial| self.penalized_cost(trial)).enumerate();
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    async fn try_out(&mut self, points: Vec<Point>) -> Vec<Trial> {
        let trials = measure(self.problem, self.goals, &self.relevant, points).await;
        self.consider(&trials).await;
        trials
    }

    /// Keeps the closest miss and the cheapest pass.
    async fn consider(&mut self, trials: &[Trial]) {
        let problem = self.problem;
        let mut passing: Vec<&Trial> = trials.iter().filter(|trial| trial.met() == self.goals.len()).collect();
        passing.sort_by(|a, b| problem.cost(&a.point).total_cmp(&problem.cost(&b.point)));
        for trial in passing {
            let is_cheaper = self.found.as_ref().is_none_or(|found| problem.cost(&trial.point) < problem.cost(found));
            if is_cheaper && problem.passes(self.goals, &trial.point).await {
                self.found = Some(trial.point.clone());
            }
        }
        let closest = trials.iter().min_by(|a, b| a.miss().total_cmp(&b.miss()));
        if let Some(closer) = closest.filter(|trial| trial.miss() < self.closest.miss()) {
            self.closest = closer.clone();
        }
        match &self.found {
            _ if self.effort == Effort::Any => {}
            Some(point) => problem.report_best(point, self.goals.len()),
            None => problem.report_best(&self.closest.point, self.closest.met()),
        }
    }

    /// Takes steps for as long as they lower the cost, and returns the last slopes.
    async fn descend(&mut self) -> Option<Slopes> {
        let (mut radius, mut stalls, mut refinements, mut last) = (0.5, 0, 0, None);
        // Most parameters have no slope in a given scene. They are measured again only when progress stalls.
        let mut sloped = None;
        let most_refinements = if self.effort == Effort::Any { 0 } else { REFINEMENTS };
        for _ in 0..STEPS {
            refinements += usize::from(self.found.is_some());
            if stalls == 2 || refinements > most_refinements {
                break;
            }
            let (before, relevant) = (self.penalized_cost(&self.here), sloped.as_ref().unwrap_or(&self.relevant));
            let slopes = Slopes::at(self.problem, self.goals, relevant, &self.here.point, &mut self.rng).await;
            sloped.get_or_insert_with(|| slopes.relevant(self.problem, self.goals));
            radius = self.step(&slopes, radius).await;
            stalls = if self.penalized_cost(&self.here) < 0.97 * before { 0 } else { stalls + 1 };
            if stalls > 0 && self.found.is_none() {
                sloped = None;
            }
            if self.found.is_none() && slopes.are_flat(&self.here) {
                return Some(slopes);
            }
            last = Some(slopes);
        }
        last
    }

    /// Tries several steps, moves to the best if it is better, and returns the radius for the next.
    async fn step(&mut self, slopes: &Slopes, radius: f64) -> f64 {
        let (problem, mut plans) =
            (self.problem, vec![(Anchor::Initial, 3.0 * radius), (Anchor::Initial, radius / 2.0)]);
        if self.here.miss() > 0.0 {
            // The way back to the initial point may cross a threshold that no slope shows.
            plans.extend([(Anchor::Current, 0.7), (Anchor::Current, 0.1)]);
        }
        if self.found.is_some() && radius < 0.2 {
            plans.push((Anchor::Initial, 1.0));
        }
        let (mut points, mut radii) = (Vec::new(), Vec::new());
        for (anchor, length) in plans {
            if let Some(Trial { point, .. }) = slopes.step(problem, &self.here, &self.aims, anchor, length) {
                let halfway = point.iter().zip(&self.here.point).map(|(there, here)| (there + here) / 2.0).collect();
                points.extend([point, halfway]);
                radii.extend(if anchor == Anchor::Initial { [length, length / 2.0] } else { [radius / 2.0; 2] });
            }
            pause().await;
        }
        let mut trials = self.try_out(points).await;
        let mut points = self.correct(slopes, &trials).await.into_iter().map(|trial| trial.point).collect::<Vec<_>>();
        radii.extend_from_within(..);
        // Only a round number can meet a `between` whose ends are equal.
        if let Some(best) = self.best(&trials).filter(|best| self.found.is_none() && trials[*best].miss() < 1e-3) {
            points.extend([2, 4].map(|digits| rounded(problem, &trials[best].point, digits)));
            radii.extend([radii[best]; 2]);
        }
        trials.extend(self.try_out(points).await);
        match self.best(&trials).filter(|best| self.penalized_cost(&trials[*best]) < self.penalized_cost(&self.here)) {
            Some(best) => {
                self.here = trials.swap_remove(best);
                radii[best].clamp(0.02, 1.0)
            }
            None => (radius / 6.0).max(0.005),
        }
    }

    /// Takes a second step from each trial on the same slopes, which corrects for curvature.
    async fn correct(&self, slopes: &Slopes, trials: &[Trial]) -> Vec<Trial> {
        let mut corrected = Vec::new();
        for trial in trials {
            corrected.push(
                slopes.step(self.problem, trial, &self.aims, Anchor::Current, 0.3).unwrap_or_else(|| trial.clone()),
            );
            pause().await;
        }
        corrected
    }

    /// Raises the penalty of the goals that are stuck, and moves to the distant point that looks best after correction.
    async fn jump(&mut self, slopes: &Slopes, count: usize, start: &Trial) {
        let mut stuck = Vec::new();
        for ((goal, margin), aims) in self.goals.iter().zip(self.here.worst()).zip(self.aims.chunks_mut(ROWS)) {
            stuck.extend((margin < 0.0).then_some(*goal));
            for aim in aims {
                // The `between` ranges may leave no room to aim inside them all.
                aim.margin *= 0.7;
                aim.penalty *= if margin < 0.0 { 2.5 } else { 1.0 };
            }
        }
        let params = self.problem.params_for(if stuck.is_empty() { self.goals } else { &stuck });
        let from = if count.is_multiple_of(4) { &start.point } else { &self.here.point };
        let points = if count.is_multiple_of(3) {
            jump::together(self.problem, &params, from, count, &mut self.rng)
        } else {
            jump::one_at_a_time(self.problem, &params, from, count, &mut self.rng)
        };
        // Most points do nothing for the stuck goals, which is quick to see from those alone.
        let before: Vec<f64> = self.here.worst().filter(|margin| *margin < 0.0).collect();
        let mut screened = measure(self.problem, &stuck, &self.relevant, points).await;
        let has_effect =
            |trial: &Trial| trial.worst().zip(&before).any(|(after, before)| (after - before).abs() > 1e-4);
        if screened.iter().any(has_effect) {
            screened.retain(has_effect);
        } else {
            screened.truncate(FINALISTS);
        }
        let trials = self.try_out(screened.into_iter().map(|trial| trial.point).collect()).await;
        let mut ranked: Vec<(f64, usize, Trial)> = Vec::new();
        for (index, corrected) in self.correct(slopes, &trials).await.into_iter().enumerate() {
            ranked.push((self.penalized_cost(&corrected), index, corrected));
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.truncate(FINALISTS);
        // A correction may slide back over the threshold that the jump crossed, so the uncorrected points compete too.
        let mut finalists: Vec<Trial> = ranked.iter().map(|(_, index, _)| trials[*index].clone()).collect();
        finalists.extend(self.try_out(ranked.into_iter().map(|(.., corrected)| corrected.point).collect()).await);
        let promise: Vec<Trial> = self.correct(slopes, &finalists).await;
        if let Some(best) = self.best(&promise) {
            self.here = finalists.swap_remove(best);
        }
    }
}
