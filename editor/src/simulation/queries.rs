//! What panels read from the simulation.

use super::Simulation;
use crate::text::state_text;
use affectgraph::{
    Handle, NodeId,
    lab::{Action as EntryAction, EventEntry, Happening, Incident, Playback, Replay, Scene, clock},
};

impl Simulation {
    /// The whole run, before and after the cursor.
    pub fn replay(&self) -> Option<&Replay> {
        self.shown.as_ref().map(|(run, _)| &run.replay)
    }

    /// The run as it was before the last edit. It has a program of its own, so look names up in its scene.
    pub fn ghost(&self) -> Option<&Replay> {
        self.preview.as_ref().map_or(&self.ghost, |preview| &preview.ghost).as_ref().map(|run| &run.replay)
    }

    pub fn playback(&self) -> Option<&Playback> {
        self.shown.as_ref().map(|(_, playback)| playback)
    }

    pub fn program(&self) -> Option<&affectgraph::Program> {
        self.program.as_ref()
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.playback().map(Playback::scene)
    }

    /// Where an entry of the scene's timeline is in the document's, which may also hold entries with faults.
    pub fn entry_in_document(&self, played: usize) -> Option<usize> {
        self.shown.as_ref()?.0.entries.get(played).copied()
    }

    /// How far a long rerun has come, while one is going on.
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(|job| job.progress())
    }

    /// Whether another thread is still working, so that the window has to be drawn again.
    pub fn is_busy(&self) -> bool {
        let awaits_ghost = self.preview.as_ref().is_some_and(|preview| preview.job.is_some());
        awaits_ghost
            || self.compiling.is_some()
            || self.job.is_some()
            || self.tests.is_busy()
            || self.coverage.is_busy()
    }

    /// The name of the character whose values are shown, in the game or in the scenario.
    pub fn character_name(&self) -> &str {
        self.game.as_ref().map_or(&self.who, |game| game.name())
    }

    fn in_game(&self) -> Option<&affectgraph::attach::RemoteCharacter> {
        self.game.as_ref()?.character.as_deref()
    }

    pub fn step(&self) -> u64 {
        self.playback().map_or(0, Playback::step)
    }

    pub fn seconds(&self) -> f64 {
        self.scene().map_or(0.0, |scene| scene.time_of(self.step()))
    }

    /// The step at a time, which is kept within the scenario.
    pub fn step_at(&self, seconds: f64) -> u64 {
        self.scene().map_or(0, |scene| scene.step_at(seconds.max(0.0)).min(scene.last_step()))
    }

    pub fn time_text(&self, step: u64) -> String {
        clock(self.scene().map_or(0.0, |scene| scene.time_of(step)))
    }

    /// The time with the part of a step that has passed, for animation.
    pub fn smooth_seconds(&self) -> f64 {
        self.game.as_ref().map_or(self.seconds() + self.spare_seconds, |game| game.seconds())
    }

    /// What has happened up to the cursor.
    pub fn happened(&self) -> &[Happening] {
        let all = self.replay().map_or(&[][..], Replay::happenings);
        &all[..all.partition_point(|happening| happening.step <= self.step())]
    }

    /// The events among some happenings that started themselves, each with its step.
    pub fn triggers<'a>(&'a self, among: &'a [Happening]) -> impl Iterator<Item = (u64, EventEntry)> + 'a {
        among.iter().filter_map(|happening| Some((happening.step, self.scene()?.triggered(&happening.incident)?)))
    }

    /// The stimuli that reached the chosen character lately, each with the seconds since, latest first.
    pub fn recent_events(&self, seconds: f64) -> impl Iterator<Item = (&str, f64)> {
        let in_game = self.game.iter().flat_map(move |game| game.recent_events(seconds));
        in_game.chain(self.scene().filter(|_| self.game.is_none()).into_iter().flat_map(move |scene| {
            let age = move |step| self.smooth_seconds() - scene.time_of(step);
            let aged = self.happened().iter().rev().map(move |happening| (happening, age(happening.step)));
            aged.take_while(move |(_, ago)| *ago < seconds).filter_map(|(happening, ago)| {
                if let Some(pick) = scene.picked(&happening.incident) {
                    return pick.performs().filter(|_| pick.involves(&self.who)).map(|stimulus| (stimulus, ago));
                }
                if let Incident::Triggered { who, stimulus, .. } = happening.incident {
                    let is_chosen = scene.scenario().subject_at(who) == Some(&self.who);
                    return scene.program().stimulus_name(stimulus).ok().filter(|_| is_chosen).map(|name| (name, ago));
                }
                let Incident::Applied { entry } = happening.incident else { return None };
                let EntryAction::Event(event) = &scene.scenario().timeline[entry].action else { return None };
                let mut participants = event.actor.iter().chain(&event.target).chain(&event.witnesses);
                participants.any(|name| *name == self.who).then_some((event.stimulus.as_str(), ago))
            })
        }))
    }

    /// The world at the cursor, the chosen character, and a node that holds a value.
    pub fn find(&self, node: &str) -> Option<(&Playback, Handle, NodeId)> {
        let playback = self.playback().filter(|_| self.game.is_none())?;
        let program = playback.scene().program();
        // A failed look-up would search for a name to suggest.
        program.graph().position(node)?;
        Some((playback, playback.handle(&self.who)?, program.node(node).ok()?))
    }

    /// A node's value for the chosen character. A Label's is the index of its state.
    pub fn value(&self, node: &str) -> Option<f32> {
        if let Some(character) = self.in_game() {
            return character.value(node);
        }
        let (playback, who, node) = self.find(node)?;
        playback.world().get(who, node).ok()
    }

    /// The state that a Label or a Choice is in for the chosen character.
    pub fn state(&self, label: &str) -> Option<&str> {
        if let Some(character) = self.in_game() {
            return character.state(label);
        }
        let (playback, who, label) = self.find(label)?;
        playback.world().state(who, label).ok()
    }

    /// Whom or what a Choice's pick is toward.
    pub fn subject(&self, choice: &str) -> Option<&str> {
        if let Some(character) = self.in_game() {
            return character.subject(choice);
        }
        let (playback, who, choice) = self.find(choice)?;
        playback.scene().name_of(playback.world().pick(who, choice).ok()?.subject?)
    }

    /// Whether a node has a value toward each subject.
    pub fn has_toward(&self, node: &str) -> bool {
        let program = self.program().filter(|program| program.graph().position(node).is_some());
        program.is_some_and(|program| program.node(node).is_ok_and(|node| program.has_toward(node)))
    }

    pub fn value_toward(&self, node: &str, subject: &str) -> Option<f32> {
        if let Some(game) = &self.game {
            return self.in_game()?.value_toward(node, game.find(subject)?.id);
        }
        let (playback, who, node) = self.find(node)?;
        playback.world().feeling(who, node, playback.scene().scenario().id_of(subject)).ok()
    }

    pub fn state_toward(&self, label: &str, subject: &str) -> Option<&str> {
        let program = self.game.as_ref().map_or(self.scene().map(Scene::program), |game| game.running.as_ref())?;
        program.graph().node(label)?.label()?;
        let states = program.states(program.node(label).ok()?).ok()?;
        states.get(self.value_toward(label, subject)? as usize).map(String::as_str)
    }

    pub fn state_text(&self, node: &str) -> Option<String> {
        Some(state_text(self.state(node)?, self.subject(node)))
    }

    /// A node's steps and values for the chosen character, from the cursor backward.
    pub fn past(&self, node: &str) -> impl Iterator<Item = (u64, f32)> {
        let series = self.find(node).zip(self.replay()).and_then(|((playback, _, node), replay)| {
            let who = playback.scene().scenario().cast.position(&self.who)?;
            Some(replay.trace().series(who, node, 0..=playback.step()).rev())
        });
        let in_game = self.game.as_ref().map(|game| game.past(node));
        let in_scenario = series.into_iter().flatten().take_while(|(step, _)| self.is_there(&self.who, *step));
        in_scenario.chain(in_game.into_iter().flatten())
    }
}

/// The position in a run's cast and the node, if the run has both.
pub fn locate(replay: &Replay, who: &str, node: &str) -> Option<(usize, NodeId)> {
    let scene = replay.scene();
    // A failed look-up would search for a name to suggest.
    scene.program().graph().position(node)?;
    Some((scene.scenario().cast.position(who)?, scene.program().node(node).ok()?))
}
