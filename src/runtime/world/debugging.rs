//! Asking why, and recording what a game does.

use super::World;
use crate::{
    Error, Id, NodeId,
    compile::NodePlan,
    runtime::{Crowd, Deliberation, Explanation, Handle, Reasons, Recorder, Rolling, Saver, Sealed, Whole},
};
use std::time::Duration;

impl World {
    /// The parts that a number is made of now, for a tooltip: records, standings and so on, through Rest edges into
    /// Sentiments and Formulas. It needs no watch. `toward` takes what [`feeling`](Self::feeling) does, but for a Label.
    pub fn reasons(&self, who: Handle, node: NodeId, toward: impl Into<Option<Id>>) -> Result<Reasons, Error> {
        let (row, toward, context) = (self.index_of(who)?, toward.into(), self.context());
        self.env.program.expect(node, "a node that holds a number", |node| node.kind.has_number().then_some(()))?;
        toward.map(|_| self.env.program.toward(node)).transpose()?;
        Ok(self.population.crowd.reader(row, &context).reasons(node.index(), toward))
    }

    /// Begins to keep track of where a character's values come from, for [`explain`](Self::explain).
    ///
    /// It costs about as much as 64 more characters, and changes no value, notice or digest.
    /// Watching someone who is watched already does nothing.
    pub fn watch(&mut self, who: Handle) -> Result<(), Error> {
        self.index_of(who)?;
        // It is the game's own from now on, and outlasts the editor.
        #[cfg(feature = "attach")]
        self.editor_slot.watched.take_if(|watched| *watched == who);
        self.watches.begin(who, &self.env, &self.population);
        Ok(())
    }

    /// Ends a watch, if there is one. Despawning does so too.
    pub fn unwatch(&mut self, who: Handle) {
        self.watches.end(who);
    }

    /// Where a watched character's value comes from. The node may be any that holds a number.
    ///
    /// Each amount supposes that everything else was still done to the character, even an event whose
    /// condition would then have refused it, and that the character made the same picks.
    ///
    /// ```
    /// # use affectgraph::*;
    /// # let program = Program::load("graphs/mind_module/mind.ron")?;
    /// # let mut world = World::new(program.clone(), Tick::per_second(30))?;
    /// # let (ann, bo) = (world.spawn(Id(1)).finish()?, world.spawn(Id(2)).finish()?);
    /// world.watch(ann)?;
    /// world.set(ann, program.node("Sadness")?, 0.5)?;
    /// let causes = world.explain(ann, program.node("Sadness")?)?.causes;
    /// assert!(matches!(causes[0].origin, Origin::Set(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&self, who: Handle, node: NodeId) -> Result<Explanation, Error> {
        let number = |node: &NodePlan| node.kind.has_number().then_some(node.slot);
        let slot = self.env.program.expect(node, "a node that holds a number", number)?;
        self.explain_by(who, |crowd, row| crowd.value(row, slot))
    }

    /// The same for what [`feeling`](Self::feeling) gives toward one subject, near or not. It takes no Label.
    pub fn explain_feeling(&self, who: Handle, node: NodeId, toward: impl Into<Id>) -> Result<Explanation, Error> {
        self.env.program.expect(node, "a node that holds a number", |node| node.kind.has_number().then_some(()))?;
        let (input, context) = (self.env.program.toward(node)?, self.context());
        let toward = self.mind(who)?.known(toward.into(), &context);
        self.explain_by(who, |crowd, row| crowd.reader(row, &context).read(input, Some(toward.into())))
    }

    fn explain_by(&self, who: Handle, read: impl Fn(&Crowd, usize) -> f32) -> Result<Explanation, Error> {
        let value = read(&self.population.crowd, self.index_of(who)?);
        Ok(self.watches.of(who)?.explain(value, read))
    }

    /// The latest decision of a [watched](Self::watch) character's Choice, if it has made one since the watch began.
    /// None is made while a pick `lasts`.
    pub fn deliberation(&self, who: Handle, choice: NodeId) -> Result<Option<&Deliberation>, Error> {
        let (_, choice) = (self.index_of(who)?, self.choice(choice)?);
        Ok(self.watches.of(who)?.deliberations[choice].as_ref())
    }

    /// Begins a recording of everything that is done to the world from now on, with its graph and its present state.
    /// [`drain_recording`](Self::drain_recording) hands over the bytes.
    pub fn record(&mut self) {
        let (recorder, beginning) = self.begin_recording();
        recorder.whole = Some(Whole::new(beginning));
    }

    /// The bytes that [`record`](Self::record) has gathered since the last call. Append them to one file, every second or
    /// so: after a crash, that opens up to the last call.
    ///
    /// A clone goes on with the recording. After a rollback to one, append its bytes to the same file.
    pub fn drain_recording(&mut self) -> Vec<u8> {
        self.sealed_recorder().and_then(|recorder| recorder.whole.as_mut()).map(Whole::drain).unwrap_or_default()
    }

    /// Keeps a recording of at least the last `span`, and at most twice that, in memory. It takes a snapshot once in each
    /// `span`. Of more than eight reloads or restores in one `span`, the briefest takes are dropped.
    /// It may run beside [`record`](Self::record).
    pub fn record_recent(&mut self, span: Duration) {
        let ticks = self.tick_length().ticks_in(span.as_secs_f64()).max(1);
        let (recorder, beginning) = self.begin_recording();
        recorder.rolling = Some(Rolling::new(ticks, beginning));
    }

    /// What [`record_recent`](Self::record_recent) holds now, as a whole file, or `None` if it was not called.
    pub fn recent_recording(&mut self) -> Option<Vec<u8>> {
        self.sealed_recorder()?.rolling.as_ref().map(Rolling::file)
    }

    /// Ends both kinds of recording, and drops what has not been taken.
    pub fn stop_recording(&mut self) {
        self.recorder = None;
    }

    fn begin_recording(&mut self) -> (&mut Recorder, Sealed) {
        let Self { env, population, outbox, recorder, .. } = self;
        let recorder = recorder.get_or_insert_default();
        let beginning = recorder.beginning(&Saver { env, population, outbox });
        (recorder, beginning)
    }

    fn sealed_recorder(&mut self) -> Option<&mut Recorder> {
        let recorder = self.recorder.as_deref_mut()?;
        recorder.seal();
        Some(recorder)
    }
}
