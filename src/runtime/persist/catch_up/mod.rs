//! Lets days pass for some characters, in steps that are as long as their values allow.
//!
//! A step of one tick is a real tick. A longer one supposes that what acts on each value changes evenly, and is taken
//! back if its result shows otherwise.

mod absentee;
mod anderson;
mod averaging;
mod deadlines;
mod flow;
mod integrator;

use super::stored::RecordedCall;
use crate::{
    Error, limits,
    runtime::{
        eval::derived::LabelTransition,
        events::outbox::Notice,
        relations::steady_push::Samples,
        storage::{crowd::Crowd, roster::Handle},
        world::{Context, World, context},
    },
};
use absentee::Absentee;
use integrator::Integrator;
use std::time::Duration;

impl World {
    /// Lets time pass for some characters alone, and quickly: for those who were exported, or out of play. Each value
    /// ends within 2% of its range of where real ticks would leave it.
    ///
    /// Their signals and neighbours stay as they are, they pick nothing new, and the world's clock does not move. Each
    /// Label that ends in another state gives one notice, as does each pick that ends. A watch on any of them begins anew.
    pub fn catch_up(&mut self, characters: &[Handle], away: Duration) -> Result<(), Error> {
        self.catch_up_by(characters, away.as_secs_f64())
    }

    pub(crate) fn catch_up_by(&mut self, characters: &[Handle], seconds: f64) -> Result<(), Error> {
        let mut rows = characters.iter().map(|who| self.roster.row(*who)).collect::<Result<Vec<_>, _>>()?;
        rows.sort_unstable_by_key(|row| self.crowd.minds[*row].id);
        rows.dedup();
        let mut absent = Crowd::new(self.crowd.hot_width, self.crowd.cold_width);
        absent.reserve(rows.len())?;
        self.note_input(|| RecordedCall::CatchUp { who: characters.iter().map(|who| who.id().0).collect(), seconds });
        let ticks = self.tick_length().ticks_in(seconds.min(limits::AWAY_SECONDS));
        // All age against the world as it was, so that their order has no effect.
        for row in &rows {
            let copy = absent.push_copy(&self.crowd, *row);
            absent.stagger[copy] = self.crowd.stagger[*row];
            Integrator::new(Absentee::new(self, &mut absent, copy)).run(ticks);
            return_to_world_time(&mut absent, copy, ticks, &context!(self));
        }
        let mut ended = Vec::new();
        for (copy, row) in rows.into_iter().enumerate() {
            self.note_label_changes(row, &absent, copy);
            for (choice, plan) in self.program.plan().choices.iter().enumerate() {
                let before = &self.crowd.minds[row].choices[choice];
                if before.held != absent.minds[copy].choices[choice].held {
                    self.claims.release(before.claim(plan));
                    ended.push((row, choice));
                }
            }
            self.crowd.overwrite(row, &absent, copy);
            if let Some(watch) = self.watches.iter().position(|watch| watch.who.key == absent.minds[copy].key) {
                let who = self.watches.remove(watch).who;
                self.watch(who)?;
            }
        }
        self.post_sorted();
        for (row, choice) in ended {
            self.tell(Notice::Pick(self.pick_at(row, choice)));
        }
        Ok(())
    }

    fn note_label_changes(&mut self, row: usize, absent: &Crowd, copy: usize) {
        let (tick, mind) = (self.clock.now, &absent.minds[copy]);
        for (plan, label) in self.program.plan().labels.iter().zip(0..) {
            let cells = [self.crowd.value(row, plan.slot), absent.value(copy, plan.slot)];
            let [from, to] = cells.map(|cell| plan.state_of_cell[cell as usize]);
            if from != to {
                self.scratch.transitions.push(LabelTransition { tick, id: mind.id, key: mind.key, label, from, to });
            }
        }
    }
}

/// Dates everything by the world's clock again, for a character who is this many ticks ahead of it.
fn return_to_world_time(crowd: &mut Crowd, row: usize, ticks: u64, context: &Context) {
    let mut character = crowd.character(row);
    character.mind.turn_back(ticks);
    for (memory, slot) in context.plan.sentiments.iter().filter_map(|plan| plan.memory.as_ref().zip(plan.phase)) {
        let phase = character.lane.value(slot);
        *phase = Samples::phase(memory, f64::from(*phase) + ticks as f64 * context.tape.seconds, context);
    }
}
