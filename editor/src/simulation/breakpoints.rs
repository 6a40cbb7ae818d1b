//! The user's breakpoints, and playing forward until one of them is hit.

use super::Simulation;
use crate::{
    document::{NameKind, Rename, formula_text},
    text::first_fault,
};
use affectgraph::lab::{Breakpoint, Hit, Scene, Trigger, clock};
use std::time::Duration;
use web_time::Instant;

/// How much of each frame "Run to next" may take, and the steps between looks at the clock.
const SEARCH_TIME: Duration = Duration::from_millis(20);
const SEARCH_STEPS: u64 = 128;

/// A breakpoint as the user has written it, which may not fit the scene.
#[derive(Clone, Debug, PartialEq)]
pub struct UserBreakpoint {
    pub enabled: bool,
    pub trigger: Trigger,
    /// The character to watch, or `None` for anyone.
    pub who: Option<String>,
    /// The subject toward whom a value or a Label is read.
    pub toward: Option<String>,
}

impl UserBreakpoint {
    pub fn follow(&mut self, rename: &Rename) {
        rename.apply(&NameKind::Subject, self.who.iter_mut().chain(&mut self.toward));
        match &mut self.trigger {
            Trigger::Crosses { node, .. } | Trigger::Fires { stimulus: node } => rename.apply(&NameKind::Node, [node]),
            Trigger::Changes { label, to } => {
                rename.apply(&NameKind::State(label.clone()), to);
                rename.apply(&NameKind::Node, [label]);
            }
            Trigger::Holds { formula } => match &rename.of {
                NameKind::Node => formula_text::rename_node(formula, &rename.old, &rename.new),
                NameKind::State(label) => formula_text::rename_state(formula, label, &rename.old, &rename.new),
                NameKind::Subject => {}
            },
            _ => {}
        }
    }
}

#[derive(Default)]
pub struct Breakpoints {
    pub list: Vec<UserBreakpoint>,
    /// A line for the status bar, which takes it.
    pub message: Option<String>,
    /// The run and the list that the fields below were made from.
    checked: (u64, Vec<UserBreakpoint>),
    faults: Vec<Option<String>>,
    armed: Vec<Breakpoint>,
    /// For each armed breakpoint, its index in `list`.
    places: Vec<usize>,
    /// The latest hits, each with its place in the list as its `breakpoint`.
    hits: Vec<Hit>,
    /// The step that "Run to next" set out from, while it is under way.
    searching_from: Option<u64>,
}

impl Breakpoints {
    /// Why the breakpoint at a place in the list cannot be used.
    pub fn fault(&self, place: usize) -> Option<&str> {
        self.faults.get(place)?.as_deref()
    }

    pub fn any_armed(&self) -> bool {
        !self.armed.is_empty()
    }

    /// The hits that paused the run, if that was at this step.
    pub fn hits_at(&self, step: u64) -> impl Iterator<Item = &Hit> {
        self.hits.iter().filter(move |hit| hit.step == step)
    }

    fn check(&mut self, scene: &Scene, run: u64) {
        if (run, &self.list) == (self.checked.0, &self.checked.1) {
            return;
        }
        if self.list != self.checked.1 {
            self.hits.clear();
        }
        self.checked = (run, self.list.clone());
        (self.faults, self.armed, self.places) = Default::default();
        for (place, stop) in self.list.iter().enumerate() {
            let checked = Breakpoint::toward(scene, &stop.trigger, stop.who.as_deref(), stop.toward.as_deref());
            self.faults.push(checked.as_ref().err().map(first_fault));
            if let Some(breakpoint) = checked.ok().filter(|_| stop.enabled) {
                self.armed.push(breakpoint);
                self.places.push(place);
            }
        }
    }
}

impl Simulation {
    /// Plays as fast as it can until a breakpoint is hit. If none is, the cursor comes back.
    pub fn run_to_next_breakpoint(&mut self) {
        let from = self.breakpoints.searching_from.filter(|_| self.playing).unwrap_or(self.step());
        (self.breakpoints.searching_from, self.playing) = (Some(from), true);
    }

    pub(super) fn check_breakpoints(&mut self) {
        if let Some((_, playback)) = &self.shown {
            self.breakpoints.check(playback.scene(), self.runs);
        }
    }

    /// Goes on with "Run to next", and returns whether that was under way.
    pub(super) fn continue_search(&mut self) -> bool {
        self.check_breakpoints();
        let Some(from) = self.breakpoints.searching_from.take().filter(|_| self.playing) else { return false };
        let (began, last) = (Instant::now(), self.scene().map_or(0, Scene::last_step));
        while self.playing && self.step() < last {
            if began.elapsed() > SEARCH_TIME {
                self.breakpoints.searching_from = Some(from);
                return true;
            }
            self.play_to(self.step() + SEARCH_STEPS);
        }
        if self.playing {
            self.pause_at(from);
            self.breakpoints.message = Some("No breakpoint is hit between here and the end.".into());
        }
        true
    }

    /// Moves the cursor forward, or to step 0 for a new lap, but no further than the first hit.
    pub(super) fn play_to(&mut self, step: u64) {
        let Some((run, playback)) = self.shown.as_mut().filter(|_| self.breakpoints.any_armed()) else {
            return self.seek(step);
        };
        let mut hits = match step {
            0 => run.replay.first_hits(0..=0, &self.breakpoints.armed),
            _ => run.replay.seek_hits(playback, step, &self.breakpoints.armed),
        };
        let Some(hit) = hits.iter().find(|hit| hit.who.as_ref() == Some(&self.who)).or(hits.first()).cloned() else {
            return self.seek(step);
        };
        let (number, time) = (self.breakpoints.places[hit.breakpoint] + 1, clock(run.replay.scene().time_of(hit.step)));
        let others = if hits.len() > 1 { format!(" (and {} more)", hits.len() - 1) } else { String::new() };
        self.breakpoints.message = Some(format!("Breakpoint {number} at {time}: {}{others}", hit.what));
        hits.iter_mut().for_each(|hit| hit.breakpoint = self.breakpoints.places[hit.breakpoint]);
        self.breakpoints.hits = hits;
        self.pause_at(hit.step);
        if let Some(who) = hit.who {
            self.who = who;
        }
        if let Some(subject) = &self.breakpoints.list[number - 1].toward {
            self.toward = super::Toward::Subject(subject.clone());
        }
    }
}
