//! Saving a world or some of its characters, loading them, and swapping the program.

use super::World;
use crate::{
    Error, Id, Program, limits,
    runtime::{
        Command, Crowd, Handle, Load, Migration, Population, Saver, Snapshot, Tape, Widths, can_retune, digest,
        stored::State,
    },
};
use std::sync::Arc;

impl World {
    /// Everything that the world holds. [`restore`](Self::restore) goes on from it with the same bits.
    ///
    /// ```
    /// # use affectgraph::*;
    /// # let program = Program::load("graphs/mind_module/mind.ron")?;
    /// # let mut world = World::new(program.clone(), Tick::per_second(30))?;
    /// let bytes = world.snapshot().into_bytes();
    /// let migration = world.restore(&Snapshot::from_bytes(bytes)?)?;
    /// assert!(migration.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn snapshot(&self) -> Snapshot {
        self.saver().snapshot()
    }

    /// Some characters or things, for [`import`](Self::import) into this world later or into another. They stay here
    /// until they are despawned.
    pub fn export(&self, subjects: &[Handle]) -> Result<Snapshot, Error> {
        self.saver().export(subjects)
    }

    /// Replaces the world's state with a snapshot's: its subjects, clock, seed and outbox. The program and the length of
    /// a tick stay, and what was saved is fitted to them. Handles stay good for the ids that the snapshot has too.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<Migration, Error> {
        self.restore_state(snapshot.state()?)
    }

    pub(crate) fn restore_state(&mut self, state: State) -> Result<Migration, Error> {
        self.replace(state, &self.env.program.clone(), &self.env.tape.clone())
    }

    /// Swaps the program and keeps the state, as far as the new one has a place for it. Handles stay good, but nodes,
    /// stimuli and details have to be looked up again, unless the programs [share ids](Program::shares_ids_with).
    pub fn reload(&mut self, program: Program) -> Result<Migration, Error> {
        let tape = Arc::new(Tape::new(program.plan(), self.tick_length()));
        if can_retune(&self.env, &program, &tape) {
            self.execute(Command::Retune { program: &program, tape: &tape });
            return Ok(Migration::default());
        }
        self.replace(self.saver().state(), &program, &tape)
    }

    /// Adds a snapshot's characters and things, as if no time had passed for them: see [`catch_up`](Self::catch_up).
    /// They keep those neighbours who are in this world, and their handles are found by [id](Self::handle).
    /// A character takes the place of a thing with the same id, and keeps its handle and those who have it near.
    pub fn import(&mut self, snapshot: &Snapshot) -> Result<Migration, Error> {
        let (state, Population { roster, crowd, .. }) = (snapshot.state()?, &self.population);
        let has_stand_in = |id: &u64| roster.find(Id(*id)).is_some_and(|subject| subject.row().is_none());
        let characters = state.minds.iter().map(|mind| mind.id).filter(|id| !has_stand_in(id));
        characters.chain(state.things.iter().map(|(id, _)| *id)).try_for_each(|id| roster.check_vacant(Id(id)))?;
        if state.things.len() + state.minds.len() > limits::SUBJECTS - roster.keys.len() {
            return Err(Error::Full);
        }
        let mut arrivals = Crowd::new(crowd.widths);
        arrivals.reserve(state.minds.len()).and_then(|()| self.reserve(state.minds.len()))?;
        let mut load = Load { state, arrivals, migration: Migration::default() };
        self.execute(Command::Import { bytes: snapshot.as_bytes(), load: &mut load });
        Ok(load.migration)
    }

    /// A hash of everything that decides what the world does next, for finding a desync. It does not
    /// depend on the order of spawning, the outbox or [`advance`](Self::advance)'s remainder, and is
    /// comparable only within one version of this library.
    pub fn digest(&self) -> u64 {
        digest(&self.env, &self.population)
    }

    fn replace(&mut self, state: State, program: &Program, tape: &Arc<Tape>) -> Result<Migration, Error> {
        let arrivals = self.population.crowd.successor(Widths::of(program.plan(), tape), state.minds.len())?;
        let mut load = Load { state, arrivals, migration: Migration::default() };
        self.execute(Command::Replace { program, tape, load: &mut load });
        Ok(load.migration)
    }

    fn saver(&self) -> Saver<'_> {
        Saver { env: &self.env, population: &self.population, outbox: &self.outbox }
    }
}
