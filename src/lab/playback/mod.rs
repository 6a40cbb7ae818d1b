//! Plays a scene on a world, step by step.

mod actions;
pub(super) mod copies;
mod feeling_lines;
pub(super) mod recorded_inputs;
pub(super) mod replay;
mod resume;
pub(super) mod swing;
pub(super) mod trace;
pub(super) mod weight_variants;

use super::{Action, Claim, Entry, EventEntry, Expect, Scene};
use crate::{
    Error, Event, Handle, Id, InstructionSet, LabelChange, NodeId, Notice, Outcome, Pick, Tick, World,
    diagnostic::quoted,
    graph::{Range, format_outside},
};
use recorded_inputs::InputCursor;

/// A scene in progress. It always stands at a step whose entries have applied. A clone is a checkpoint.
#[derive(Clone, Debug)]
pub struct Playback {
    scene: Scene,
    pub(crate) world: World,
    /// The world's tick count at step 0.
    origin: u64,
    pub(crate) recorded_inputs: Option<InputCursor>,
    /// The character to watch, who may come and go in a recording.
    watched: Option<Id>,
    pub(crate) next_scheduled: usize,
    /// Expectations that have held so far, each with the last step at which it must.
    pub(crate) open: Vec<(usize, u64)>,
    happenings: Vec<Happening>,
    failures: usize,
}

/// Something that happened in a playback.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Happening {
    /// When.
    pub step: u64,
    /// What.
    pub incident: Incident,
}

/// What happened. An `entry` is an index into the timeline.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum Incident {
    /// An Event, a Set or a Near took effect.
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
}

impl Playback {
    /// Spawns the cast and applies the entries of step 0.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let mut playback = Self::unstarted(scene)?;
        playback.apply_step();
        Ok(playback)
    }

    /// The same as [`new`](Self::new), on other instructions than the CPU's widest, to test or measure them.
    pub fn with_instruction_set(scene: &Scene, instructions: InstructionSet) -> Result<Self, Error> {
        let mut playback = Self::unstarted_on(scene, Some(instructions))?;
        playback.apply_step();
        Ok(playback)
    }

    /// The same as [`new`](Self::new), with one character watched from the start, for [`why`](super::why).
    pub fn watching(scene: &Scene, who: &str) -> Result<Self, Error> {
        let (mut playback, cast) = (Self::unstarted(scene)?, &scene.scenario().cast);
        cast.position(who).ok_or_else(|| match scene.scenario().things.get(who) {
            Some(_) => Error::unknown_with(
                "character",
                who,
                [],
                "that is a thing, which has no mind; name one of the scenario's cast",
            ),
            None => Error::unknown_with("character", who, cast.names(), "name one of the scenario's cast"),
        })?;
        playback.watched = Some(scene.scenario().id_of(who));
        playback.keep_watching();
        playback.apply_step();
        Ok(playback)
    }

    /// The cast as it is spawned, before any entry.
    pub(crate) fn unstarted(scene: &Scene) -> Result<Self, Error> {
        Self::unstarted_on(scene, None)
    }

    fn unstarted_on(scene: &Scene, instructions: Option<InstructionSet>) -> Result<Self, Error> {
        let scenario = scene.scenario();
        let mut world = World::new(scene.program().clone(), Tick::seconds(scenario.tick))?;
        instructions.into_iter().for_each(|instructions| world.set_instruction_set(instructions));
        world.set_seed(scenario.seed.into());
        let recorded_inputs =
            scenario.recorded.as_ref().map(|it| InputCursor::start(&it.inputs, &mut world)).transpose()?;
        let is_scripted = |name: &str| scenario.recorded_id(name).is_none();
        world.reserve(scenario.cast.names().filter(|name| is_scripted(name)).count())?;
        for (name, member) in scenario.cast.iter().filter(|(name, _)| is_scripted(name)) {
            actions::apply_profile(world.spawn(scenario.id_of(name)), member, |name| scenario.id_of(name)).finish()?;
        }
        for (name, thing) in scenario.things.iter().filter(|(name, _)| is_scripted(name)) {
            let tags: Vec<&str> = thing.tags.iter().map(String::as_str).collect();
            world.spawn_thing(scenario.id_of(name), &tags)?;
        }
        Ok(Self {
            scene: scene.clone(),
            origin: world.ticks(),
            world,
            recorded_inputs,
            watched: None,
            next_scheduled: 0,
            open: Vec::new(),
            happenings: Vec::new(),
            failures: 0,
        })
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

    /// The step at one of the world's tick counts. They differ in a recording.
    pub(crate) fn step_of(&self, tick: u64) -> u64 {
        tick.saturating_sub(self.origin)
    }

    /// The members of the cast, each with its position and its name. In a recording, only those who are there now.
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
            // Short enough that the outbox cannot overflow with a few Labels changing at every tick.
            let longest =
                if self.open.is_empty() { (4096 / self.world.characters().len().max(1)).max(1) as u64 } else { 1 };
            let stop = self
                .next_entry_step()
                .into_iter()
                .chain(self.recorded_inputs.as_ref().and_then(InputCursor::next_step))
                .fold(step, u64::min);
            self.world.step_by((stop - self.step()).min(longest));
            self.apply_step();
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

    /// Plays a step with its events observed, from the step before it or, for step 0, from [`unstarted`](Self::unstarted).
    pub(crate) fn observe_step(&mut self, step: u64) {
        self.world.observe();
        if step == 0 { self.apply_step() } else { self.run_to(step) }
    }

    fn apply_step(&mut self) {
        let (scene, step) = (self.scene.clone(), self.step());
        self.collect_notices();
        while let Some((_, entry)) = scene.schedule().get(self.next_scheduled).copied().filter(|(due, _)| *due == step)
        {
            self.next_scheduled += 1;
            let Entry { action, recorded_at, .. } = &scene.scenario().timeline[entry];
            self.play_recorded_inputs(recorded_at.unwrap_or(usize::MAX));
            let incident = self.apply(entry, action);
            self.log_result(entry, incident);
            self.collect_notices();
        }
        self.play_recorded_inputs(usize::MAX);
        for (entry, until) in std::mem::take(&mut self.open) {
            if let Action::Expect(expect) = &scene.scenario().timeline[entry].action {
                let incident = self.test(entry, expect, until);
                self.log_result(entry, incident);
            }
        }
    }

    /// Plays this step's recorded inputs that come before a place among them.
    fn play_recorded_inputs(&mut self, before: usize) {
        let step = self.step();
        while self.recorded_inputs.as_mut().is_some_and(|cursor| cursor.play(step, before, Some(&mut self.world))) {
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

    /// A scene's names and numbers were checked, so an error says that someone in a recording is not there.
    fn log_result(&mut self, entry: usize, incident: Result<Option<Incident>, Error>) {
        let absent = |_| {
            let why = "someone in it is not there at this moment".to_owned();
            Some(match self.scene.scenario().timeline[entry].action {
                Action::Expect(_) => Incident::Failed { entry, found: format!("that {why}") },
                _ => Incident::Refused { entry, reason: why },
            })
        };
        incident.unwrap_or_else(absent).into_iter().for_each(|incident| self.note(incident));
    }

    fn note(&mut self, incident: Incident) {
        self.failures += usize::from(matches!(incident, Incident::Failed { .. }));
        self.happenings.push(Happening { step: self.step(), incident });
    }

    fn collect_notices(&mut self) {
        for notice in self.world.drain_outbox().collect::<Vec<_>>() {
            let (Notice::Label(LabelChange { tick, who, .. }) | Notice::Pick(Pick { tick, who, .. })) = notice;
            let Some(who) = self.scene.position_of(who.id()).filter(|who| *who < self.scene.scenario().cast.len())
            else {
                continue;
            };
            let incident = match notice {
                Notice::Label(LabelChange { label, from, to, .. }) => Incident::Relabelled { who, label, from, to },
                Notice::Pick(Pick { choice, state, subject, .. }) => {
                    Incident::Picked { who, choice, state, subject: subject.and_then(|id| self.scene.position_of(id)) }
                }
            };
            self.happenings.push(Happening { step: self.step_of(tick), incident });
        }
    }

    pub(crate) fn named(&self, name: &str) -> Result<Handle, Error> {
        find(&self.scene, &self.world, name)
    }

    fn maybe_named(&self, name: &Option<String>) -> Result<Option<Handle>, Error> {
        name.as_deref().map(|name| self.named(name)).transpose()
    }

    fn apply(&mut self, entry: usize, action: &Action) -> Result<Option<Incident>, Error> {
        match action {
            Action::Event(event) => {
                if let Some(reason) = self.send(entry, event)? {
                    return Ok(Some(Incident::Refused { entry, reason }));
                }
            }
            Action::Set(set) => {
                self.world.set(self.named(&set.who)?, self.scene.program().node(&set.node)?, set.value as f32)?
            }
            Action::Near(near) => {
                self.world.set_nearness(self.named(&near.who)?, self.named(&near.subject)?, near.nearness as f32)?
            }
            Action::Expect(expect) => {
                return self.test(entry, expect, expect.until.map_or(0, |until| self.scene.step_at(until)));
            }
        }
        Ok(Some(Incident::Applied { entry }))
    }

    /// Returns the reason if the event is refused.
    fn send(&mut self, index: usize, entry: &EventEntry) -> Result<Option<String>, Error> {
        let outcome = actions::send(&mut self.world, index, entry, |world, name| find(&self.scene, world, name))?;
        Ok(self.refusal(self.scene.program().stimulus(&entry.stimulus)?, outcome))
    }

    fn refusal(&self, stimulus: crate::StimulusId, outcome: Outcome) -> Option<String> {
        self.world.condition(stimulus, outcome).map(crate::graph::Condition::explanation)
    }

    /// An expectation that holds, and has to go on holding, is left open.
    fn test(&mut self, entry: usize, expect: &Expect, until: u64) -> Result<Option<Incident>, Error> {
        Ok(match self.failure_of(expect)? {
            Some(found) => Some(Incident::Failed { entry, found }),
            None if until <= self.step() => Some(Incident::Met { entry }),
            None => {
                self.open.push((entry, until));
                None
            }
        })
    }

    fn failure_of(&self, expect: &Expect) -> Result<Option<String>, Error> {
        let (program, who, toward) =
            (self.scene.program(), self.named(&expect.who)?, self.maybe_named(&expect.toward)?);
        Ok(match &expect.claim {
            Claim::Between(low, high) => {
                let node = program.node(&expect.node)?;
                let value = toward
                    .map_or_else(|| self.world.get(who, node), |subject| self.world.feeling(who, node, subject))?;
                // Values are `f32`, so the ends are too: 0.9 is between 0.9 and 1.
                (!(*low as f32..=*high as f32).contains(&value)).then(|| format_outside(value, Range::new(*low, *high)))
            }
            Claim::Is(state) => {
                let node = program.node(&expect.node)?;
                let (found, subject) =
                    (self.world.state(who, node)?, self.world.pick(who, node).ok().and_then(|pick| pick.subject));
                let holds = found == state && toward.is_none_or(|toward| subject == Some(toward.id()));
                let subject = subject.and_then(|id| self.scene.name_of(id));
                (!holds).then(|| subject.map_or(found.to_owned(), |subject| format!("{found} toward {subject}")))
            }
            Claim::Allowed(allowed) => {
                let stimulus = program.stimulus(&expect.node)?;
                let refusal =
                    self.refusal(stimulus, self.world.allows(Event::new(stimulus).actor(who).target(toward))?);
                (refusal.is_none() != *allowed)
                    .then(|| refusal.map_or("allowed".into(), |reason| format!("refused: {reason}")))
            }
        })
    }
}

fn find(scene: &Scene, world: &World, name: &str) -> Result<Handle, Error> {
    world.handle(scene.scenario().id_of(name)).ok_or_else(|| match scene.scenario().position(name) {
        Some(_) => Error::Unavailable(format!("{} is not there at this moment; choose another", quoted(name))),
        None => Error::unknown("character or thing", name, scene.scenario().subjects()),
    })
}
