//! Finds expectations that no graph could meet together, which a search would take long to learn.

use super::{Obstacle, problem::Problem};
use crate::lab::{Action, Claim, Expect};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// When a goal is tested.
struct Timing {
    goal: usize,
    /// The step, and how many of that step's entries have changed the world before the test.
    moment: (u64, usize),
    /// The steps at the end of which it must also hold.
    ends: Range<u64>,
}

/// Pairs of claims that exclude each other, about one value at one moment. Each goal is in at most one.
pub(super) fn contradictions(problem: &Problem) -> Vec<Obstacle> {
    let (mut found, mut earlier) = (Vec::new(), FxHashMap::<_, Vec<Timing>>::default());
    for timing in timings(problem) {
        let (goal, expect) = (&problem.goals[timing.goal], problem.expect(timing.goal));
        let others = earlier.entry((goal.place.scene, &expect.who, &expect.node, &expect.toward)).or_default();
        others.retain(|other| other.moment == timing.moment || other.ends.end > timing.moment.0);
        let meets = |other: &Timing| {
            other.moment == timing.moment
                || other.ends.start.max(timing.ends.start) < other.ends.end.min(timing.ends.end)
        };
        match others.iter().position(|other| meets(other) && exclude(problem.expect(other.goal), expect)) {
            Some(index) => {
                let other = problem.goals[others.remove(index).goal].place;
                found.push(Obstacle::Conflict(vec![other.min(goal.place), other.max(goal.place)]));
            }
            None => others.push(timing),
        }
    }
    found
}

/// The goals' timings, ordered by scene and then by when they are first tested.
fn timings(problem: &Problem) -> Vec<Timing> {
    let (mut timings, goal_at) = (Vec::new(), |scene, entry| {
        problem.goals.binary_search_by_key(&(scene, entry), |goal| (goal.place.scene, goal.place.entry)).ok()
    });
    for (index, scene) in problem.scenes.iter().enumerate() {
        let acts = |entry: usize| !matches!(scene.scenario().timeline[entry].action, Action::Expect(_));
        for schedule in scene.schedule().chunk_by(|a, b| a.0 == b.0) {
            let (all, mut acted) = (schedule.iter().filter(|(_, entry)| acts(*entry)).count(), 0);
            for &(step, entry) in schedule {
                acted += usize::from(acts(entry));
                let Some(goal) = goal_at(index, entry) else { continue };
                let until = problem.goals[goal].until;
                let ends = step..if until > step || acted == all { until + 1 } else { step };
                timings.push(Timing { goal, moment: (step, acted), ends });
            }
        }
    }
    timings
}

fn exclude(a: &Expect, b: &Expect) -> bool {
    match (&a.claim, &b.claim) {
        (Claim::Between(a_low, a_high), Claim::Between(b_low, b_high)) => {
            a_low.max(*b_low) as f32 > a_high.min(*b_high) as f32
        }
        (a, b) => a != b,
    }
}
