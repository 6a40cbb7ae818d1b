//! Plays a scene on a world, step by step.

pub(super) mod actions;
pub(super) mod copies;
pub(super) mod expectation;
pub(super) mod extremes;
mod feeling_lines;
mod near_entries;
mod open_expectations;
pub(super) mod recorded_inputs;
pub(super) mod replay;
mod resume;
pub(super) mod trace;
pub(super) mod weight_variants;

use super::{Action, Claim, Entry, Expect, NamedEvent, Near, Scene, nearness::labels_read_nearness};
use crate::{
    Error, Handle, Id, InstructionSet, LabelChange, Line, NodeId, Notice, Pick, StimulusId, Tick, Trigger, World,
    graph::{Condition, Range, format_outside},
};
use expectation::{Test, value_or_feeling};
use near_entries::NearEntries;
use open_expectations::OpenExpectations;
use recorded_inputs::InputCursor;

/// A scene in progress. It always stands at a step whose entries have applied. A clone is a checkpoint.
#[derive(Clone, Debug)]
pub struct Playback {
    scene: Scene,
    pub(crate) world: World,
    /// The world's tick count at step 0. It is above 0 only in a recording.
    origin: u64,
    /// The stretches of ticks that the world has skipped. They take no steps.
    skips: Vec<std::ops::Range<u64>>,
    recorded_inputs: Option<InputCursor>,
    /// The character to watch, who may come and go in a recording.
    watched: Option<Id>,
    next_scheduled: usize,
    open: OpenExpectations,
    /// Whether `Near` entries can be gathered. It is worked out when that is first wanted.
    gathers: Option<bool>,
    happenings: Vec<Happening>,
    failures: usize,
}

/// Something that happened in a playback.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Happening {
    /// The step at which it happened.
    pub step: u64,
    /// What happened.
    pub incident: Incident,
    /// What the character said on entering the state of a Label or a Choice, with the scenario's names filled in.
    pub line: Option<Box<Line>>,
    /// The event that tipped a Label, or that of the record which a pick recalls.
    pub event: Option<Box<NamedEvent>>,
}

/// What happened. An `entry` is an index into the timeline.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum Incident {
    /// An entry other than an Expect took effect.
    Applied { entry: usize },
    /// An Event was refused by a condition or, in a recording, an entry names someone who is not there.
    Refused { entry: usize, reason: String },
    /// An Expect held.
    Met { entry: usize },
    /// An Expect did not hold, and this was found instead.
    Failed { entry: usize, found: String },
    /// A Label of the character at this position in the cast changed between two of its states.
    Relabelled { who: usize, label: NodeId, from: usize, to: usize },
    /// A Choice of that character entered a state, toward the subject at this position among the scenario's.
    Picked { who: usize, choice: NodeId, state: usize, subject: Option<usize> },
    /// The `when` of a Stimulus set it off in that character, for that subject.
    Triggered { who: usize, stimulus: StimulusId, subject: Option<usize> },
}

impl Playback {
    /// Spawns the cast and applies the entries of step 0.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let mut playback = Self::unstarted(scene)?;
        playback.apply_step();
        Ok(playback)
    }

    /// The same as [`new`](Self::new), on other instructions than the CPU's widest, to test or measure them.
    #[doc(hidden)]
    pub fn with_instruction_set(scene: &Scene, instructions: InstructionSet) -> Result<Self, Error> {
        let mut playback = Self::unstarted_on(scene, Some(instructions))?;
        playback.apply_step();
        Ok(playback)
    }

    /// The same as [`new`](Self::new), with one character watched from the start, for [`why`](super::why).
    pub fn watching(scene: &Scene, who: &str) -> Result<Self, Error> {
        let (mut playback, cast) = (Self::unstarted(scene)?, &scene.scenario().cast);
        let help = "name one of the scenario's cast";
        if scene.scenario().things.get(who).is_some() {
            let help = format!("that is a thing, which has no mind; {help}");
            return Err(Error::unknown_with("character", who, [], &help));
        }
        cast.position(who).ok_or_else(|| Error::unknown_with("character", who, cast.names(), help))?;
        playback.watched = Some(scene.scenario().id_of(who));
        playback.keep_watching();
        playback.apply_step();
        Ok(playback)
    }

    /// A playback whose cast has been spawned, but in which no entry has applied yet.
    pub(crate) fn unstarted(scene: &Scene) -> Result<Self, Error> {
        Self::unstarted_on(scene, None)
    }

    fn unstarted_on(scene: &Scene, instructions: Option<InstructionSet>) -> Result<Self, Error> {
        let scenario = scene.scenario();
        let mut world = World::new(scene.program().clone(), Tick::seconds(scenario.tick))?;
        if let Some(instructions) = instructions {
            world.set_instruction_set(instructions);
        }
        world.set_seed(scenario.seed.into());
        let recorded_inputs =
            scenario.recorded.as_ref().map(|it| InputCursor::start(&it.inputs, &mut world)).transpose()?;
        actions::bind_names(&mut world, scenario, |name| scenario.id_of(name))?;
        actions::spawn_subjects(&mut world, scenario, 1, |_, name| scenario.id_of(name), |_, _, spawn| spawn)?;
        let mut playback = Self {
            scene: scene.clone(),
            origin: world.ticks(),
            skips: Vec::new(),
            world,
            recorded_inputs,
            watched: None,
            next_scheduled: 0,
            open: OpenExpectations::default(),
            gathers: None,
            happenings: Vec::new(),
            failures: 0,
        };
        playback.give_names();
        Ok(playback)
    }

    /// Lines need the names, and no snapshot holds them.
    fn give_names(&mut self) {
        let scenario = self.scene.scenario();
        scenario.subjects().for_each(|name| self.world.set_name_by_id(scenario.id_of(name), name));
    }

    /// What is being played.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The world as it stands.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The step that it stands at.
    pub fn step(&self) -> u64 {
        self.step_of(self.world.ticks())
    }

    /// Converts the world's tick count to a step. The two differ in a recording, and after a skip.
    pub(crate) fn step_of(&self, tick: u64) -> u64 {
        let skipped: u64 = self.skips.iter().map(|skip| tick.clamp(skip.start, skip.end) - skip.start).sum();
        (tick - skipped).saturating_sub(self.origin)
    }

    /// After an input, which began at this tick count.
    fn note_skip(&mut self, before: u64) {
        self.skips.extend(Some(before..self.world.ticks()).filter(|skip| !skip.is_empty()));
    }

    /// The members of the cast who are there now, each with its position and its name.
    pub fn cast(&self) -> impl Iterator<Item = (usize, &str, Handle)> {
        let names = self.scene.scenario().cast.names().enumerate();
        let present = names.filter_map(|(position, name)| Some((position, name, self.handle(name)?)));
        present.filter(|(.., handle)| self.world.index_of(*handle).is_ok())
    }

    /// The handle of a character or a thing, if it is there now.
    pub fn handle(&self, name: &str) -> Option<Handle> {
        self.world.handle(self.scene.scenario().id_of(name))
    }

    /// The next step at which the timeline has an entry.
    pub fn next_entry_step(&self) -> Option<u64> {
        self.scene.schedule().get(self.next_scheduled).map(|(step, _)| *step)
    }

    /// Plays on to a later step, which may be past the scene's last.
    pub fn run_to(&mut self, step: u64) {
        while self.step() < step {
            // Few enough ticks are run at once that the outbox cannot overflow, even if Labels change at every tick.
            let longest =
                if self.open.is_empty() { (4096 / self.world.characters().len().max(1)).max(1) as u64 } else { 1 };
            let next_input = self.recorded_inputs.as_ref().and_then(InputCursor::next_step);
            let stop = self.next_entry_step().into_iter().chain(next_input).fold(step, u64::min);
            self.world.step_by((stop - self.step()).min(longest));
            self.apply_step();
        }
    }

    /// The same as [`run_to`](Self::run_to), but it keeps no happenings, so its memory stays flat.
    pub(crate) fn skip_to(&mut self, step: u64) {
        while self.step() < step {
            self.run_to(step.min(self.step() + 4096));
            self.happenings.clear();
        }
    }

    /// How many expectations have failed so far.
    pub fn failures(&self) -> usize {
        self.failures
    }

    /// Takes what has happened since the last call, in order.
    pub fn take_happenings(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.happenings)
    }

    /// Plays one step while the world logs what it does. The playback must be at the step before, or
    /// [`unstarted`](Self::unstarted) for step 0.
    pub(crate) fn observe_step(&mut self, step: u64) {
        self.world.observe();
        if step == 0 { self.apply_step() } else { self.run_to(step) }
    }

    fn apply_step(&mut self) {
        let (scene, step) = (self.scene.clone(), self.step());
        self.collect_notices();
        let mut gathered = NearEntries::default();
        while let Some(entry) = scene.due_entry(self.next_scheduled, step) {
            self.next_scheduled += 1;
            let Entry { action, recorded_at, .. } = &scene.scenario().timeline[entry];
            self.play_recorded_inputs(recorded_at.unwrap_or(usize::MAX));
            let incident = match action {
                Action::Near(near) if self.gathers() => {
                    self.gather(near, &mut gathered).map(|()| Some(Incident::Applied { entry }))
                }
                _ => {
                    gathered.finish(&mut self.world);
                    self.apply(entry, action)
                }
            };
            self.log_result(entry, incident);
            self.collect_notices();
        }
        gathered.finish(&mut self.world);
        self.play_recorded_inputs(usize::MAX);
        for (entry, until) in self.open.take_decided(&self.world, step) {
            if let Action::Expect(expect) = &scene.scenario().timeline[entry].action {
                let incident = self.test(entry, expect, until);
                self.log_result(entry, incident);
            }
        }
    }

    /// A recording's own inputs come between its entries, so those are applied one by one.
    fn gathers(&mut self) -> bool {
        let (scenario, program) = (self.scene.scenario(), self.scene.program());
        *self.gathers.get_or_insert_with(|| !scenario.is_recorded() && !labels_read_nearness(program))
    }

    fn gather(&mut self, near: &Near, gathered: &mut NearEntries) -> Result<(), Error> {
        let (who, subject) = (self.named(&near.who)?, self.named(&near.subject)?);
        gathered.set(&mut self.world, (who, self.watched == Some(who.id())), subject, near.nearness as f32)
    }

    /// Replays this step's recorded inputs, up to a byte offset among them.
    fn play_recorded_inputs(&mut self, before: usize) {
        let (step, mut ticks) = (self.step(), self.world.ticks());
        while self.recorded_inputs.as_mut().is_some_and(|cursor| cursor.play(step, before, Some(&mut self.world))) {
            self.note_skip(std::mem::replace(&mut ticks, self.world.ticks()));
            self.keep_watching();
            self.collect_notices();
        }
    }

    fn keep_watching(&mut self) {
        if let Some(who) = self.watched.and_then(|id| self.world.handle(id)) {
            // In a recording the id may be a thing's for a while.
            let _ = self.world.watch(who);
        }
    }

    /// A scene's names and numbers were checked, so in a recording an error says that someone is not there.
    fn log_result(&mut self, entry: usize, incident: Result<Option<Incident>, Error>) {
        let absent = |error: Error| {
            let is_recorded = self.scene.scenario().is_recorded();
            let why = if is_recorded { "someone in it is not there at this moment".into() } else { error.to_string() };
            Some(match self.scene.scenario().timeline[entry].action {
                Action::Expect(_) => Incident::Failed { entry, found: format!("that {why}") },
                _ => Incident::Refused { entry, reason: why },
            })
        };
        let Some(incident) = incident.unwrap_or_else(absent) else { return };
        self.failures += usize::from(matches!(incident, Incident::Failed { .. }));
        self.happenings.push(Happening { step: self.step(), incident, line: None, event: None });
    }

    fn collect_notices(&mut self) {
        for notice in self.world.drain_outbox().collect::<Vec<_>>() {
            let happening = self.happening_of(notice);
            self.happenings.extend(happening);
        }
    }

    fn happening_of(&self, notice: Notice) -> Option<Happening> {
        let position = |id: Option<Id>| self.scene.position_of(id?);
        let member = |who: Handle| position(Some(who.id())).filter(|who| *who < self.scene.scenario().cast.len());
        let line = self.world.line(&notice).map(Box::new);
        let event = notice.event().map(|it| Box::new(NamedEvent::of(&self.world, &it, |id| self.scene.name_or_id(id))));
        let (tick, incident) = match notice {
            Notice::Label(LabelChange { tick, who, label, from, to, .. }) => {
                (tick, Incident::Relabelled { who: member(who)?, label, from, to })
            }
            Notice::Pick(Pick { tick, who, choice, state, subject, .. }) => {
                (tick, Incident::Picked { who: member(who)?, choice, state, subject: position(subject) })
            }
            Notice::Trigger(Trigger { tick, who, stimulus, subject, .. }) => {
                (tick, Incident::Triggered { who: member(who)?, stimulus, subject: position(subject) })
            }
            // A scenario binds every name, and a recording is played as the game left them.
            Notice::Unbound(_) => return None,
        };
        Some(Happening { step: self.step_of(tick), incident, line, event })
    }

    pub(crate) fn named(&self, name: &str) -> Result<Handle, Error> {
        actions::present(&self.world, self.scene.subject(name)?, name)
    }

    fn apply(&mut self, entry: usize, action: &Action) -> Result<Option<Incident>, Error> {
        if let Action::Expect(expect) = action {
            return self.test(entry, expect, expect.until.map_or(0, |until| self.scene.step_at(until)));
        }
        let before = self.world.ticks();
        let outcome = actions::apply(&mut self.world, entry, action, &|name| self.scene.scenario().id_of(name))?;
        self.note_skip(before);
        if let Action::Leave(leave) = action {
            self.world.set_name_by_id(self.scene.scenario().id_of(&leave.who), &leave.who);
        }
        if let Action::Event(event) = action
            && let Some(condition) = self.world.condition(self.scene.program().stimulus(&event.stimulus)?, outcome)
        {
            return Ok(Some(Incident::Refused { entry, reason: condition.explanation() }));
        }
        Ok(Some(Incident::Applied { entry }))
    }

    /// Returns `None` if the expectation holds now but must be tested again at later steps.
    fn test(&mut self, entry: usize, expect: &Expect, until: u64) -> Result<Option<Incident>, Error> {
        Ok(match self.failure_of(expect)? {
            Some(found) => Some(Incident::Failed { entry, found }),
            None if until <= self.step() => Some(Incident::Met { entry }),
            None => {
                self.keep_open(entry, expect, until)?;
                None
            }
        })
    }

    fn keep_open(&mut self, entry: usize, expect: &Expect, until: u64) -> Result<(), Error> {
        let (test, id_of) = (Test::new(self.scene.program(), expect)?, |name| self.scene.scenario().id_of(name));
        self.open.open(entry, until, test, id_of(&expect.who), expect.toward.as_deref().map(id_of));
        Ok(())
    }

    /// What is found instead, if an expectation does not hold.
    fn failure_of(&self, expect: &Expect) -> Result<Option<String>, Error> {
        let (world, program, who) = (&self.world, self.scene.program(), self.named(&expect.who)?);
        let toward = expect.toward.as_deref().map(|name| self.scene.scenario().id_of(name));
        if Test::new(program, expect)?.holds(world, who, toward)? {
            return Ok(None);
        }
        Ok(Some(match expect.claim {
            Claim::Between(low, high) => {
                let value = value_or_feeling(world, who, program.node(&expect.node)?, toward)?;
                format_outside(value, Range::new(low, high))
            }
            Claim::Is(_) => {
                let node = program.node(&expect.node)?;
                let subject = world.pick(who, node).ok().and_then(|pick| self.scene.name_of(pick.subject?));
                let state = match toward.filter(|_| program.has_toward(node)) {
                    Some(subject) => world.state_toward(who, node, subject)?,
                    None => world.state(who, node)?,
                };
                subject.map_or(state.to_owned(), |subject| format!("{state} toward {subject}"))
            }
            Claim::Allowed(_) => {
                let stimulus = program.stimulus(&expect.node)?;
                let outcome = world.allows(actions::event_between(stimulus, Some(who.id()), toward))?;
                let refusal = world.condition(stimulus, outcome).map(Condition::explanation);
                refusal.map_or("allowed".into(), |reason| format!("refused: {reason}"))
            }
        }))
    }
}
