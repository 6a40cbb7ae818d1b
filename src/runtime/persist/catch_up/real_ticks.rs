//! Real ticks within a skip. While minds that read one another change quickly, these cost less than strides do.

use crate::runtime::{Environment, Population, Round, ScoreScratch, follow, persist::Destination, tick_crowd};

/// About how many real ticks cost as much as one stride. A tick takes a whole block of characters at once.
pub(super) fn worth_a_stride(characters: usize) -> u64 {
    (2 * characters as u64).clamp(8, 128)
}

/// Runs ticks until `end`, or until a trigger or the end of a pick is due. It tells of no Label.
pub(super) fn run_until(end: u64, Destination { env, population, scratch, .. }: &mut Destination) {
    let (told, mut scores) = (scratch.transitions.len(), ScoreScratch::default());
    if population.roster.has_news {
        population.follow_news(env, scratch);
    }
    while env.clock.now < end {
        tick_crowd(population, 1, env, scratch);
        if env.plan().public.is_used() {
            follow(population, env, scratch);
        }
        scratch.transitions.truncate(told);
        if !scratch.fired.is_empty() || does_a_pick_end(env, population, &mut scores) {
            return;
        }
    }
}

fn does_a_pick_end(env: &Environment, population: &Population, scores: &mut ScoreScratch) -> bool {
    env.plan().choices.indices().any(|choice| {
        let (round, crowd) = (Round::new(env, population, choice, env.clock.now), &population.crowd);
        let due = (0..crowd.minds.len()).filter(|row| round.turns.includes(crowd.stagger[*row]));
        due.filter(|row| crowd.minds[*row].choices[choice].held.is_some()).any(|row| {
            let decider = round.decider(row);
            !decider.is_bound() && !decider.decide(scores).is_some_and(|bid| bid.holds)
        })
    })
}
