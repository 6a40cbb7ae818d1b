//! Long stretches of time, which pass without a tick for each moment.

use super::World;
use crate::{
    Error, limits,
    runtime::{Absence, Command, Handle, stored::MOST_COUNTED},
};
use std::time::Duration;

impl World {
    /// Lets time pass for some characters alone, and quickly: for those who were exported, or out of play. Each value
    /// ends within 2% of its range of where real ticks would leave it.
    ///
    /// They age together, while the world's clock and everyone else stand still. Their signals and neighbours stay as
    /// they are, they pick nothing new, and their triggers fire. Each Label that ends in another state gives a notice, as
    /// does each pick that ends. A watch on any of them begins anew.
    pub fn catch_up(&mut self, characters: &[Handle], away: Duration) -> Result<(), Error> {
        self.catch_up_by(characters, away.as_secs_f64())
    }

    pub(crate) fn catch_up_by(&mut self, who: &[Handle], seconds: f64) -> Result<(), Error> {
        let rows = who.iter().map(|who| self.population.roster.row(*who)).collect::<Result<_, _>>()?;
        let ticks = self.tick_length().ticks_in(seconds.min(limits::AWAY_SECONDS));
        let mut absence = Absence::new(rows, ticks, false, &self.env, &self.population)?;
        self.execute(Command::CatchUp { who, seconds, absence: &mut absence });
        Ok(())
    }

    /// Moves the clock on by the nearest whole number of ticks, and [catches everyone up](Self::catch_up): for a night's
    /// sleep, or a journey. The time is at most [`limits::AWAY_SECONDS`].
    ///
    /// ```
    /// # use affectgraph::*;
    /// # let program = Program::load("graphs/mind_module/mind.ron")?;
    /// # let mut world = World::new(program.clone(), Tick::per_second(30))?;
    /// world.skip(std::time::Duration::from_hours(8))?;
    /// assert_eq!(world.ticks(), 864_000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn skip(&mut self, time: Duration) -> Result<(), Error> {
        self.skip_by(time.as_secs_f64())
    }

    pub(crate) fn skip_by(&mut self, seconds: f64) -> Result<(), Error> {
        let ticks = self.tick_length().ticks_in(seconds);
        if !(0.0..=limits::AWAY_SECONDS).contains(&seconds) || self.ticks() + ticks > MOST_COUNTED {
            return Err(Error::BadSkip);
        }
        let rows = (0..self.population.crowd.minds.len()).collect();
        let mut absence = Absence::new(rows, ticks, true, &self.env, &self.population)?;
        self.execute(Command::Skip { seconds, absence: &mut absence });
        Ok(())
    }

    #[cold]
    pub(super) fn run_absence(&mut self, absence: &mut Absence) {
        while !absence.is_over {
            self.execute(Command::Age(absence));
            self.fire_triggers();
        }
    }
}
