//! Many events, or many lists of neighbours, in one call.

use super::World;
use crate::{
    Error,
    runtime::{Event, Handle, Outcome, Parties},
};

impl World {
    /// [`send`](Self::send) for each event in turn, with the same bits and notices. It returns their outcomes. In a
    /// large crowd it asks for memory early, and shares the work among [threads](Self::set_threads).
    ///
    /// If any event has a fault, none is sent.
    ///
    /// ```
    /// # use affectgraph::*;
    /// # let program = Program::load("graphs/mind_module/mind.ron")?;
    /// # let mut world = World::new(program.clone(), Tick::per_second(30))?;
    /// # let (ann, bo) = (world.spawn(Id(1)).finish()?, world.spawn(Id(2)).finish()?);
    /// let joke = Event::new(program.stimulus("Joke")?);
    /// let outcomes = world.send_batch([joke.actor(bo).target(ann), joke.actor(ann).target(bo)])?;
    /// assert_eq!(outcomes, [Outcome::Allowed; 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn send_batch<'e>(
        &mut self,
        events: impl IntoIterator<Item = Event<'e>, IntoIter: Clone>,
    ) -> Result<&[Outcome], Error> {
        let mut events = events.into_iter();
        self.send_each(&mut events.clone(), &mut events)?;
        Ok(&self.outcomes)
    }

    /// Both give the same events.
    fn send_each<'e>(
        &mut self,
        checked: &mut dyn Iterator<Item = Event<'e>>,
        sent: &mut dyn Iterator<Item = Event<'e>>,
    ) -> Result<(), Error> {
        let (context, resolved) =
            (self.env.context(&self.population.roster), self.scratch.resolved.get_or_insert_default());
        for (index, event) in checked.enumerate() {
            let parties =
                Parties::of(&event, &self.env.program, context.roster).map_err(|cause| cause.in_batch(index))?;
            resolved.take_details(&event, parties.stimulus, &context).map_err(|cause| cause.in_batch(index))?;
            if self.population.roster.is_large() {
                parties.fetch_for_conditions(&self.population.crowd, context.plan);
            }
        }
        self.outcomes.clear();
        self.with_backlog(|world| {
            for (index, event) in sent.enumerate() {
                let outcome = world.send(event).map_err(|cause| cause.in_batch(index))?;
                world.outcomes.push(outcome);
                world.flush_if_full();
            }
            Ok(())
        })
    }

    /// [`set_neighbors`](Self::set_neighbors) for each character in turn, with the same bits and notices. In a large
    /// crowd it asks for memory early, and shares the work among [threads](Self::set_threads).
    ///
    /// If any list has a fault, none is set.
    ///
    /// ```
    /// # use affectgraph::*;
    /// # let program = Program::load("graphs/mind_module/mind.ron")?;
    /// # let mut world = World::new(program.clone(), Tick::per_second(30))?;
    /// # let (ann, bo) = (world.spawn(Id(1)).finish()?, world.spawn(Id(2)).finish()?);
    /// world.set_neighbors_batch([(ann, &[(bo, 0.5)][..]), (bo, &[(ann, 1.0)])])?;
    /// assert_eq!(world.neighbors(bo)?.next(), Some((ann, 1.0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_neighbors_batch<'n>(
        &mut self,
        lists: impl IntoIterator<Item = (Handle, &'n [(Handle, f32)]), IntoIter: Clone>,
    ) -> Result<(), Error> {
        let mut lists = lists.into_iter();
        self.set_each(&mut lists.clone(), &mut lists)
    }

    fn set_each<'n>(
        &mut self,
        checked: &mut NeighborLists<'_, 'n>,
        set: &mut NeighborLists<'_, 'n>,
    ) -> Result<(), Error> {
        for (index, (who, neighbors)) in checked.enumerate() {
            let near =
                |_| neighbors.iter().try_for_each(|(subject, nearness)| self.neighbor(*subject, *nearness).map(drop));
            self.index_of(who).and_then(near).map_err(|cause| cause.in_batch(index))?;
        }
        let mut set_all = |world: &mut Self| {
            for (index, (who, neighbors)) in (&mut *set).enumerate() {
                world.set_neighbors(who, neighbors).map_err(|cause| cause.in_batch(index))?;
                world.flush_if_full();
            }
            Ok(())
        };
        // A recording holds only the lists that differ, which a backlog finds out too late.
        if self.recorder.is_some() { set_all(self) } else { self.with_backlog(set_all) }
    }

    /// For a binding that sees every call: `call` is one `send` or `set_neighbors`, whose work may join that of the calls
    /// before and after it. Nothing else may then be called but `unpack` and `handle`, until
    /// [`finish_deferred`](Self::finish_deferred).
    #[doc(hidden)]
    #[inline]
    pub fn deferring<T>(&mut self, call: impl FnOnce(&mut Self) -> T) -> T {
        if self.population.roster.is_large() && self.recorder.is_none() {
            self.open_backlog();
        }
        let result = call(self);
        self.flush_if_full();
        self.backlog.is_open = false;
        result
    }

    #[doc(hidden)]
    #[inline]
    pub fn has_deferred(&self) -> bool {
        !self.backlog.is_empty()
    }

    #[doc(hidden)]
    #[inline]
    pub fn finish_deferred(&mut self) {
        if self.has_deferred() {
            self.flush();
        }
    }

    /// A debugger has to follow each command as it comes.
    #[inline]
    fn open_backlog(&mut self) {
        if self.watches.0.is_empty() && self.scratch.observed.is_none() {
            self.backlog.open(self.population.crowd.minds.len());
        }
    }

    /// Lets the commands of `work` put off their changes to characters.
    #[inline]
    pub(super) fn with_backlog<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.open_backlog();
        let result = work(self);
        self.flush();
        self.backlog.is_open = false;
        result
    }

    pub(super) fn flush(&mut self) {
        self.backlog.flush(&mut self.population, &self.env, &mut self.outbox, &mut self.scratch);
    }

    #[inline]
    pub(super) fn flush_if_full(&mut self) {
        if self.backlog.is_full() {
            self.flush();
        }
    }

    /// Brings one character up to date, so that it can be read.
    #[inline]
    pub(super) fn settle(&mut self, row: Option<usize>) {
        row.into_iter().for_each(|row| self.backlog.settle(row, &mut self.population, &self.env, &mut self.scratch));
    }
}

type NeighborLists<'a, 'n> = dyn Iterator<Item = (Handle, &'n [(Handle, f32)])> + 'a;
