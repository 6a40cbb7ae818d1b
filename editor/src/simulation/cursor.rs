//! Moving the cursor through the run.

use super::{Simulation, run::steps_in_a_frame};
use affectgraph::lab::{Happening, Incident, Replay, Scenario};

/// The seconds of a scenario that can play in each real second.
pub const SPEEDS: [f64; 12] = [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 20.0, 60.0, 600.0, 3600.0, 21_600.0, 86_400.0];
/// A scenario that is longer than the first, in seconds, starts at a speed that plays it in the second.
const LONG_SCENARIO: (f64, f64) = (600.0, 180.0);

/// A move of the cursor, after which it pauses. An event is any entry but an expectation, one that starts
/// itself in the chosen character, or one that a Choice performs with that character as its actor or target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Skip {
    PreviousEvent,
    TickBack,
    TickForward,
    NextEvent,
}

impl Simulation {
    /// At its own pace, nothing would seem to happen in a scenario of hours or days.
    pub(super) fn fit_speed(&mut self, scenario: &Scenario) {
        let fitting = SPEEDS.into_iter().find(|speed| scenario.duration / speed <= LONG_SCENARIO.1);
        if scenario.duration > LONG_SCENARIO.0 && !scenario.is_recorded() {
            self.speed = fitting.unwrap_or(SPEEDS[SPEEDS.len() - 1]);
        } else if self.speed > 5.0 {
            self.speed = 1.0;
        }
    }

    pub fn seek(&mut self, step: u64) {
        if let Some((run, playback)) = &mut self.shown {
            run.replay.seek(playback, step.min(run.replay.scene().last_step()));
        }
    }

    pub fn pause_at(&mut self, step: u64) {
        (self.playing, self.spare_seconds) = (false, 0.0);
        self.seek(step);
    }

    /// Lets real time pass, up to the first breakpoint that is hit.
    pub fn advance(&mut self, seconds: f64) {
        if self.game.is_some() || self.continue_search() {
            return;
        }
        let Some(scene) = self.scene().filter(|_| self.playing) else { return };
        let (tick, last, most) = (scene.scenario().tick, scene.last_step(), steps_in_a_frame(scene));
        self.spare_seconds += seconds * self.speed;
        let steps = (self.spare_seconds / tick).floor();
        self.spare_seconds -= steps * tick;
        match (steps > 0.0, self.step() == last) {
            (false, _) => {}
            (true, false) => self.play_to(self.step() + (steps as u64).min(most)),
            (true, true) if self.looping => self.play_to(0),
            (true, true) => self.playing = false,
        }
    }

    /// If there is no event left in that direction, it goes to the start or the end.
    pub fn skip(&mut self, skip: Skip) {
        let acts = |Happening { incident, .. }: &&Happening| {
            let pick = self.scene().and_then(|scene| scene.picked(incident));
            let trigger = self.scene().and_then(|scene| scene.triggered(incident));
            matches!(incident, Incident::Applied { .. } | Incident::Refused { .. })
                || trigger.is_some_and(|event| event.target.as_ref() == Some(&self.who))
                || pick.is_some_and(|pick| pick.performs().is_some() && pick.involves(&self.who))
        };
        let happenings = self.replay().map_or(&[][..], Replay::happenings);
        let (now, mut events) = (self.step(), happenings.iter().filter(acts).map(|happening| happening.step));
        let step = match skip {
            Skip::PreviousEvent => events.rfind(|step| *step < now).unwrap_or(0),
            Skip::TickBack => now.saturating_sub(1),
            Skip::TickForward => now + 1,
            Skip::NextEvent => events.find(|step| *step > now).unwrap_or(u64::MAX),
        };
        self.pause_at(step);
    }

    /// Plays or pauses. At the end of the scenario it plays from the start.
    pub fn toggle_play(&mut self) {
        self.playing = !self.playing;
        if self.playing && self.scene().is_some_and(|scene| scene.last_step() == self.step()) {
            self.seek(0);
        }
    }
}
