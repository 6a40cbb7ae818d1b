//! Lets days pass for some characters, in steps that are as long as their values allow.
//!
//! A step of one tick is a real tick. A longer one supposes that what acts on each value changes evenly, and is taken
//! back if its result shows otherwise.

mod absentee;
mod averaging;
mod deadlines;
mod flow;
mod integrator;
mod loop_solver;

use crate::{
    Error, limits,
    runtime::{Context, Crowd, Environment, Handle, LabelTransition, Population, Samples, persist::Destination},
};
use absentee::Absentee;
use integrator::Integrator;

/// Copies of some characters, as they are after an absence.
pub(crate) struct Aged {
    rows: Vec<usize>,
    copies: Crowd,
}

impl Aged {
    /// All age against the world as it is, so that their order has no effect.
    pub fn new(who: &[Handle], seconds: f64, env: &Environment, population: &Population) -> Result<Self, Error> {
        let crowd = &population.crowd;
        let mut rows = who.iter().map(|who| population.roster.row(*who)).collect::<Result<Vec<_>, _>>()?;
        rows.sort_unstable_by_key(|row| crowd.minds[*row].id);
        rows.dedup();
        let mut copies = Crowd::new(crowd.hot_width, crowd.cold_width);
        copies.reserve(rows.len())?;
        let ticks = env.clock.tick.ticks_in(seconds.min(limits::AWAY_SECONDS));
        for row in &rows {
            let copy = copies.push_copy(crowd, *row);
            copies.stagger[copy] = crowd.stagger[*row];
            Integrator::new(Absentee::new(env, population, &mut copies, copy)).run(ticks);
            return_to_world_time(&mut copies, copy, ticks, &env.context(&population.roster));
        }
        Ok(Self { rows, copies })
    }

    /// Puts the copies in the place of the characters, and tells of the Labels and picks that differ.
    pub fn write_back(&self, Destination { env, population, outbox, scratch }: Destination) {
        for (copy, &row) in self.rows.iter().enumerate() {
            let (tick, mind, mut ended) = (env.clock.now, &self.copies.minds[copy], Vec::new());
            for (label, plan) in env.plan().labels.iter_enumerated() {
                let cells = [population.crowd.value(row, plan.slot), self.copies.value(copy, plan.slot)];
                let [from, to] = cells.map(|cell| plan.state_of_cell[cell as usize]);
                if from != to {
                    scratch.transitions.push(LabelTransition { tick, id: mind.id, key: mind.key, label, from, to });
                }
            }
            for (choice, before) in population.crowd.minds[row].choices.iter_enumerated() {
                if before.held != mind.choices[choice].held {
                    population.claims.release(before.claim(&env.plan().choices[choice]));
                    ended.push(choice);
                }
            }
            population.crowd.overwrite(row, &self.copies, copy);
            ended.into_iter().for_each(|choice| outbox.post_pick(row, choice, env, population));
        }
    }
}

/// Dates everything by the world's clock again, for a character who is this many ticks ahead of it.
fn return_to_world_time(crowd: &mut Crowd, row: usize, ticks: u64, context: &Context) {
    let mut character = crowd.character(row);
    character.mind.turn_back(ticks, context);
    for (memory, slot) in context.plan.memories.iter().filter_map(|plan| Some((&plan.fields, plan.phase?))) {
        let phase = character.lane.value(slot);
        *phase = Samples::phase(memory, f64::from(*phase) + ticks as f64 * context.tape.seconds, context);
    }
}
