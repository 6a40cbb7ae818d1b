//! Lets the editor in, and gives the lab and the attach server what they need beyond the public methods.

use super::World;
#[cfg(feature = "attach")]
use crate::attach::server::Server;
use crate::{
    Error, Id, NodeId,
    runtime::{Event, Handle, Matching, Observed, Outcome, stored::State},
};

impl World {
    /// For copies of one cast: the low half of an id is an index into `ids`, which decide luck and turns.
    pub(crate) fn set_original_ids(&mut self, ids: &[Id]) {
        self.env.original_ids = ids.into();
    }

    /// Says which of those copies the next events are for, by the id of anyone in it.
    pub(crate) fn enter_copy(&mut self, member: Id) {
        self.env.in_copy = member;
    }

    /// How what a recording names lies in this world's program.
    pub(crate) fn matching(&self, state: &State) -> Matching {
        Matching::new(state, &self.env.program, &self.env.tape)
    }

    /// The memory that the crowd's values take, which is most of a clone.
    pub(crate) fn column_bytes(&self) -> usize {
        let crowds = self.watches.0.iter().map(|watch| &watch.twins).chain([&self.population.crowd]);
        crowds.map(|it| size_of_val(&it.hot[..]) + size_of_val(&it.cold[..]) + size_of_val(&it.minds[..])).sum()
    }

    /// Appends the values of some rows, node by node, with NaN for a missing row.
    pub(crate) fn sample(&self, nodes: &[NodeId], rows: &[Option<usize>], values: &mut Vec<f32>) {
        let (plan, crowd) = (self.env.plan(), &self.population.crowd);
        for node in nodes.iter().map(|node| &plan.nodes[node.index()]) {
            values.extend(rows.iter().map(|row| row.map_or(f32::NAN, |row| crowd.get(row, node, plan))));
        }
    }

    /// The ticks for which an Emotion, a Mood or a Drive is still kept from decaying.
    pub(crate) fn ticks_held(&self, who: Handle, node: NodeId) -> Result<f64, Error> {
        let (row, node) = (self.index_of(who)?, self.env.program.resolve(node)?);
        let hold = node.dynamic().and_then(|index| self.env.tape.holds[index]);
        Ok(hold.map_or(0.0, |timer| timer.left(|slot| self.population.crowd.value(row, slot))))
    }

    /// Every condition that would refuse an event now, and not only the first.
    pub(crate) fn refusals(&self, event: Event) -> Result<Vec<usize>, Error> {
        let mut failed = Vec::new();
        while let Outcome::Refused(index) = self.judge_from(failed.last().map_or(0, |last: &usize| last + 1), &event)? {
            failed.push(index);
        }
        Ok(failed)
    }

    /// Begins to note what events and steady pushes do.
    pub(crate) fn observe(&mut self) {
        self.scratch.observed = Some(Vec::new());
    }

    pub(crate) fn observed(&self) -> &[Observed] {
        self.scratch.observed.as_deref().unwrap_or_default()
    }

    pub(crate) fn unwatch_all(&mut self) {
        self.watches.0.clear();
    }

    /// By how much a state of a Choice would win a decision made now.
    #[cfg(feature = "tune")]
    pub(crate) fn lead(
        &self,
        who: Handle,
        choice: NodeId,
        state: usize,
        subject: Option<Id>,
    ) -> Result<Option<f64>, Error> {
        let round =
            crate::runtime::choices::Round::new(&self.env, &self.population, self.choice(choice)?, self.ticks());
        Ok(round.lead(self.index_of(who)?, state, subject))
    }
}

#[cfg(feature = "attach")]
impl World {
    /// Call this once in each frame, and the editor can attach to the game. It returns whether one is attached.
    ///
    /// The first call begins to listen, on this machine alone, and lists the game under `name` for this user. Only that
    /// can fail. No call waits for the editor. An editor that only looks changes no value, notice or digest, and its edits
    /// keep the game's ids and handles good. A clone of the world serves nobody.
    ///
    /// ```no_run
    /// # use affectgraph::{Program, Tick, World};
    /// # let mut world = World::new(Program::load("mind.ron")?, Tick::per_second(60))?;
    /// world.serve_editor("My game")?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn serve_editor(&mut self, name: &str) -> Result<bool, Error> {
        self.serve(|| Server::start(&crate::attach::folder()?, name))
    }

    /// The same, with the game listed in another [`folder`](crate::attach::folder).
    pub fn serve_editor_in(&mut self, folder: &std::path::Path, name: &str) -> Result<bool, Error> {
        self.serve(|| Server::start(folder, name))
    }

    /// Sends the editor away and stops listening, as dropping the world does. A rolling recording goes on.
    pub fn stop_serving_editor(&mut self) {
        self.editor_slot.server.take();
        self.watch_for_tool(None);
    }

    fn serve(&mut self, start: impl FnOnce() -> Result<Server, Error>) -> Result<bool, Error> {
        let mut server = self.editor_slot.server.take().map_or_else(|| start().map(Box::new), Ok)?;
        let is_attached = server.serve(self);
        *self.editor_slot.server = Some(server);
        Ok(is_attached)
    }

    /// Copies the lines that are new in the outbox, which is the game's to drain.
    #[cold]
    pub(super) fn keep_said_for_tool(&mut self) {
        const MOST_LINES: usize = 64;
        let said = |notice: &crate::Notice| {
            let (tick, who, node) = match notice {
                crate::Notice::Label(change) => (change.tick, change.who.id(), change.label),
                crate::Notice::Pick(pick) => (pick.tick, pick.who.id(), pick.choice),
                crate::Notice::Trigger(_) | crate::Notice::Unbound(_) => return None,
            };
            let (text, node) = (self.line(notice)?.text, self.program().name(node).ok()?.to_owned());
            Some(crate::attach::SaidLine {
                tick,
                who: (who.0, crate::lab::why::live_world::name(self, who)),
                node,
                text,
            })
        };
        let posted = self.outbox.dropped + self.outbox.notices.len() as u64;
        let new = posted.saturating_sub(self.editor_slot.notices_seen) as usize;
        let latest = Vec::from_iter(self.outbox.notices.iter().rev().take(new).filter_map(said).take(MOST_LINES));
        self.editor_slot.notices_seen = posted;
        let kept = self.editor_slot.said.get_or_insert_default();
        kept.extend(latest.into_iter().rev());
        kept.drain(..kept.len().saturating_sub(MOST_LINES));
    }

    /// Takes those lines, and keeps the next ones until the tool's watch ends.
    pub(crate) fn take_said_for_tool(&mut self) -> Vec<crate::attach::SaidLine> {
        self.keep_said_for_tool();
        self.editor_slot.said.get_or_insert_default().drain(..).collect()
    }

    /// Moves or ends the tool's watch, and leaves the game's own as they are.
    pub(crate) fn watch_for_tool(&mut self, who: Option<Handle>) {
        self.editor_slot.said.take_if(|_| who.is_none());
        if let Some(before) = self.editor_slot.watched.take_if(|before| Some(*before) != who) {
            self.unwatch(before);
        }
        if let Some(who) = who.filter(|who| self.watches.of(*who).is_err() && self.watch(*who).is_ok()) {
            self.editor_slot.watched = Some(who);
        }
    }

    /// Everything that a watched character has a twin for.
    pub(crate) fn origins(&self, who: Handle) -> impl Iterator<Item = crate::Origin> {
        self.watches.of(who).into_iter().flat_map(|watch| watch.origins())
    }

    pub(crate) fn is_recording_recent(&self) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| recorder.rolling.is_some())
    }

    /// Of characters and things, in no order.
    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = Id> {
        self.population.roster.keys.keys().copied()
    }
}
