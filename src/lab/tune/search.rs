//! Sequential linear programming in a trust region, with random jumps off flat spots and out of dead ends.

use super::{
    linear::{Aim, Slopes},
    pause,
    polish::rounded,
    problem::{Point, Problem},
    trial::{ROWS, Trial, measure},
};
use fastrand::Rng;

/// The cost of missing a goal by a whole range, at first.
const PENALTY: f64 = 1e4;
/// The most steps between two jumps.
const STEPS: usize = 40;
/// The most steps that are spent on a smaller change, once there is one that passes.
const REFINEMENTS: usize = 6;
/// The points that a jump chooses from.
const SAMPLES: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    /// Looks long for a small change, and shows its progress.
    Smallest,
    /// Any change that passes will do.
    Any,
}

/// What a failed search leaves.
pub(super) struct Miss {
    /// The goals that failed at the closest point. There is at least one.
    pub unmet: Vec<usize>,
}

struct Search<'a> {
    problem: &'a Problem,
    goals: &'a [usize],
    effort: Effort,
    dials: Vec<usize>,
    aims: Vec<Aim>,
    rng: Rng,
    here: Trial,
    closest: Trial,
    /// The cheapest point that a real playback has passed.
    found: Option<Point>,
}

/// Looks for a point at which some goals, in rising order, are all met.
pub(super) async fn search(problem: &Problem, goals: &[usize], effort: Effort) -> Result<Point, Miss> {
    let (dials, mut home) = (problem.dials_for(goals), problem.given());
    if problem.passes(goals, &home).await {
        return Ok(home);
    }
    for (index, dial) in problem.dials.iter().enumerate() {
        if goals.iter().any(|goal| problem.goals[*goal].reached_by[index]) {
            home[index] = dial.home();
        }
    }
    let start = measure(problem, goals, vec![home]).await.remove(0);
    let aim = |(row, margin): (usize, &f64)| {
        let inset = problem.goals[goals[row / ROWS]].inset;
        // What holds already is not worth much of a change.
        Aim { margin: if *margin < 0.0 { inset } else { margin.clamp(inset / 4.0, inset) }, penalty: PENALTY }
    };
    let (aims, rng) = (start.margins.iter().enumerate().map(aim).collect(), Rng::with_seed(problem.seed));
    let mut search =
        Search { problem, goals, effort, dials, aims, rng, here: start.clone(), closest: start.clone(), found: None };
    search.consider(std::slice::from_ref(&start)).await;
    let is_hopeless = |(goal, margin): (&usize, f64)| margin < 0.0 && problem.dials_for(&[*goal]).is_empty();
    let jumps = match effort {
        _ if goals.iter().zip(start.worst()).any(is_hopeless) => 0,
        Effort::Smallest => 12,
        Effort::Any => 6,
    };
    for jump in 0..jumps {
        if jump > 0 {
            search.jump(jump, &start).await;
        }
        search.descend().await;
        if search.found.is_some() {
            break;
        }
    }
    if let Some(point) = search.found {
        return Ok(point);
    }
    let unmet = problem.failures(goals, &search.closest.point, false).await;
    if unmet.is_empty() { Ok(search.closest.point) } else { Err(Miss { unmet }) }
}

impl Search<'_> {
    fn merit(&self, trial: &Trial) -> f64 {
        let shortfall = |(margin, aim): (&f64, &Aim)| aim.penalty * (aim.margin - margin).max(0.0);
        self.problem.cost(&trial.point) + trial.margins.iter().zip(&self.aims).map(shortfall).sum::<f64>()
    }

    /// The index of the trial with the least merit.
    fn best(&self, trials: &[Trial]) -> Option<usize> {
        let merits = trials.iter().map(|trial| self.merit(trial)).enumerate();
        merits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    async fn try_out(&mut self, points: Vec<Point>) -> Vec<Trial> {
        let trials = measure(self.problem, self.goals, points).await;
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
            Some(point) => problem.show(point, self.goals.len()),
            None => problem.show(&self.closest.point, self.closest.met()),
        }
    }

    /// Takes steps for as long as they pay.
    async fn descend(&mut self) {
        let (mut radius, mut stalls, mut refinements) = (0.5, 0, 0);
        for _ in 0..STEPS {
            refinements += usize::from(self.found.is_some());
            if stalls == 2 || refinements > if self.effort == Effort::Any { 0 } else { REFINEMENTS } {
                return;
            }
            let before = self.merit(&self.here);
            radius = self.step(radius).await;
            stalls = if self.merit(&self.here) < 0.98 * before { 0 } else { stalls + 1 };
        }
    }

    /// Tries steps of three lengths, moves to the best if it is better, and returns the radius for the next.
    async fn step(&mut self, radius: f64) -> f64 {
        let problem = self.problem;
        let slopes = Slopes::at(problem, self.goals, &self.dials, &self.here.point, &mut self.rng).await;
        let (mut points, mut radii) = (Vec::new(), Vec::new());
        for radius in [4.0 * radius, radius, radius / 4.0] {
            if let Some(point) = slopes.step(problem, &self.dials, &self.here, &self.aims, radius) {
                let halfway = point.iter().zip(&self.here.point).map(|(there, here)| (there + here) / 2.0).collect();
                points.extend([point, halfway]);
                radii.extend([radius, radius / 2.0]);
            }
            pause().await;
        }
        let mut trials = self.try_out(points).await;
        // The same slopes serve to mend what the curvature spoiled.
        let mut points = Vec::new();
        for index in (0..trials.len()).step_by(2) {
            if let Some(point) = slopes.step(problem, &self.dials, &trials[index], &self.aims, radii[index] / 4.0) {
                points.push(point);
                radii.push(radii[index]);
            }
            pause().await;
        }
        // Only a round number may hit a box that has no width.
        if let Some(best) = self.best(&trials).filter(|best| self.found.is_none() && trials[*best].miss() < 1e-3) {
            points.extend([2, 4].map(|digits| rounded(problem, &trials[best].point, digits)));
            radii.extend([radii[best]; 2]);
        }
        trials.extend(self.try_out(points).await);
        match self.best(&trials).filter(|best| self.merit(&trials[*best]) < self.merit(&self.here)) {
            Some(best) => {
                self.here = trials.swap_remove(best);
                radii[best].clamp(0.002, 1.0)
            }
            None => radius / 8.0,
        }
    }

    /// Makes the goals that are stuck count for more, and moves to the best of some random points.
    async fn jump(&mut self, count: usize, start: &Trial) {
        let mut stuck = Vec::new();
        for ((goal, margin), aims) in self.goals.iter().zip(self.here.worst()).zip(self.aims.chunks_mut(ROWS)) {
            stuck.extend((margin < 0.0).then_some(*goal));
            for aim in aims {
                // Boxes may leave no room to aim inside them all.
                aim.margin *= 0.6;
                aim.penalty *= if margin < 0.0 { 2.5 } else { 1.0 };
            }
        }
        let dials =
            Some(self.problem.dials_for(&stuck)).filter(|dials| !dials.is_empty()).unwrap_or(self.dials.clone());
        let from = if count.is_multiple_of(3) { &start.point } else { &self.here.point };
        let mut points = vec![from.clone(); SAMPLES];
        for point in &mut points {
            // From one dial to all of them, and from a tenth of a stride to many.
            let turns = libm::pow(2.0 * dials.len() as f64, self.rng.f64()) as usize;
            let length = 0.1 * libm::pow(20.0 * count as f64, self.rng.f64());
            for _ in 0..turns {
                let Some(&index) = self.rng.choice(&dials) else { break };
                let (dial, here) = (&self.problem.dials[index], point[index]);
                let room = if self.rng.bool() { dial.limits.high } else { dial.limits.low } - here;
                let step = length * dial.stride(here);
                // It slows toward a limit, since an edge that is turned off makes a flat spot of all behind it.
                point[index] = dial.limits.clamp(here + room * step / (room.abs() + step));
            }
        }
        let mut trials = self.try_out(points).await;
        if let Some(best) = self.best(&trials) {
            self.here = trials.swap_remove(best);
        }
    }
}
