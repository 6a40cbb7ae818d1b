//! The running mind. After an edit the scenario is played again, so the character has lived the same
//! life under the new graph, and the cursor stays where it was.

mod breakpoints;
mod job;
mod presence;
mod preview;
mod queries;
mod run;
mod test_results;

pub use breakpoints::{Breakpoints, UserBreakpoint};
pub(crate) use job::{Job, Progress};
pub(crate) use run::Playable;
pub use test_results::{TestResult, TestResults};

use crate::document::Document;
use affectgraph::{
    Diagnostics, Program,
    graph::Graph,
    lab::{Playback, Scenario, Scene},
};
use run::{Run, steps_in_a_frame};
use std::sync::Arc;

/// A rerun of up to this many frames' work is not cut short by the drag that started it.
const BRIEF_FRAMES: u64 = 16;

/// The nodes and edges that compile without holding up a frame.
const PARTS_IN_A_FRAME: usize = 1500;

pub struct Simulation {
    /// The graph's errors, or its warnings if it has none.
    pub graph_faults: Diagnostics,
    /// What is wrong with the scenario. The rest of it plays.
    pub scenario_faults: Diagnostics,
    /// The character whose values are shown.
    pub who: String,
    pub playing: bool,
    pub looping: bool,
    /// Seconds of the scene for each real second.
    pub speed: f64,
    pub tests: TestResults,
    pub breakpoints: Breakpoints,
    /// While there is one, panels read its character instead of the scenario's.
    pub game: Option<Box<crate::game::RunningGame>>,
    /// The last graph that compiled.
    program: Option<Program>,
    compiling: Option<Job<Result<Program, Diagnostics>>>,
    /// Whether the graph has changed since its last compiling began.
    uncompiled: bool,
    /// The latest run that is complete, and its world at the cursor.
    shown: Option<(Run, Playback)>,
    ghost: Option<Run>,
    preview: Option<preview::Preview>,
    /// A rerun that is too long for a frame.
    job: Option<Job<Run>>,
    /// Whether the drag has gone on since the job began, so that another must follow it.
    behind: bool,
    seen: Option<Seen>,
    /// The undo step that the ghost is from before, and whether the next run is the first of a later one.
    haunting: (u64, bool),
    /// Scene time that has passed but is less than a step.
    spare_seconds: f64,
    runs: u64,
}

/// What the latest run was started from.
struct Seen {
    graph: Arc<Graph>,
    scenario: Arc<Scenario>,
    current: usize,
    who: String,
}

impl Default for Simulation {
    fn default() -> Self {
        Self {
            graph_faults: Diagnostics::default(),
            scenario_faults: Diagnostics::default(),
            who: String::new(),
            playing: true,
            looping: true,
            speed: 1.0,
            tests: TestResults::default(),
            breakpoints: Breakpoints::default(),
            game: None,
            program: None,
            compiling: None,
            uncompiled: false,
            shown: None,
            ghost: None,
            preview: None,
            job: None,
            behind: false,
            seen: None,
            haunting: (0, false),
            spare_seconds: 0.0,
            runs: 0,
        }
    }
}

pub(crate) fn same_meaning(a: &Graph, b: &Graph) -> bool {
    a.archetypes == b.archetypes && a.nodes().eq(b.nodes()) && a.edges().eq(b.edges())
}

impl Simulation {
    /// Catches up with the document. It costs nothing if that has not changed.
    pub fn sync(&mut self, document: &Document) {
        let draft = document.draft();
        if draft.scenario().cast.get(&self.who).is_none() {
            self.who = draft.scenario().cast.names().next().unwrap_or_default().to_owned();
        }
        self.update_preview_ghost(draft);
        let graph = self.previewed().unwrap_or(&draft.graph).clone();
        let now = Seen {
            graph: graph.clone(),
            scenario: draft.scenario().clone(),
            current: draft.current,
            who: self.who.clone(),
        };
        let seen = self.seen.replace(now);
        let new_graph =
            seen.as_ref().is_none_or(|seen| !Arc::ptr_eq(&seen.graph, &graph) && !same_meaning(&seen.graph, &graph));
        let new_graph = self.compile(&graph, new_graph);
        let edited = new_graph || seen.as_ref().is_some_and(|seen| !Arc::ptr_eq(&seen.scenario, draft.scenario()));
        let switched = seen.as_ref().is_none_or(|seen| seen.current != draft.current);
        let dragging = edited && !switched && self.haunting.0 == document.step_count();
        if switched {
            (self.ghost, self.haunting) = (None, (document.step_count(), false));
        } else if edited && self.haunting.0 != document.step_count() {
            self.haunting = (document.step_count(), true);
        }
        let brief = |scene: &Scene| scene.last_step() <= BRIEF_FRAMES * steps_in_a_frame(scene);
        if dragging && self.job.is_some() && self.scene().is_some_and(brief) {
            // Starting afresh at every frame would show nothing until the pointer rests.
            self.behind = true;
        } else if edited || seen.is_some_and(|seen| seen.who != self.who) {
            self.rerun(draft.scenario());
        }
        if let Some(run) = Job::collect(&mut self.job) {
            self.show(run);
        }
        if self.behind && self.job.is_none() {
            self.rerun(draft.scenario());
        }
        self.check_breakpoints();
        if let Some(program) = &self.program {
            self.tests.sync(program, new_graph, draft.scenarios.iter().map(|draft| &draft.scenario));
        }
    }

    /// Returns whether a graph has just been compiled. A large one takes a few frames, on another thread.
    fn compile(&mut self, graph: &Arc<Graph>, changed: bool) -> bool {
        let mut compiled = Job::collect(&mut self.compiling);
        self.uncompiled |= changed;
        let at_once = self.program.is_none() || graph.nodes().len() + graph.edges().len() <= PARTS_IN_A_FRAME;
        if self.uncompiled && at_once {
            (compiled, self.compiling, self.uncompiled) = (Some(Program::compile(graph)), None, false);
        } else if self.uncompiled && self.compiling.is_none() {
            let graph = graph.clone();
            (self.compiling, self.uncompiled) = (Some(Job::start(move |_| Some(Program::compile(&graph)))), false);
        }
        let Some(compiled) = compiled else { return false };
        self.graph_faults = compiled.as_ref().map_or_else(Clone::clone, |program| program.warnings().clone());
        self.program = compiled.ok().or(self.program.take());
        true
    }

    fn rerun(&mut self, scenario: &Scenario) {
        self.behind = false;
        let Some(program) = &self.program else { return };
        let (playable, faults) = Playable::of(program, scenario);
        // Against a stale program, the scenario's faults would be the graph's again.
        self.scenario_faults = if self.graph_faults.has_errors() { Diagnostics::default() } else { faults };
        let (Some(playable), who) = (playable, self.who.clone()) else { return };
        self.job = None;
        if playable.scene.last_step() > steps_in_a_frame(&playable.scene) {
            self.job = Some(Job::start(move |progress| playable.play(&who, progress)));
        } else if let Some(run) = playable.play(&who, &Progress::default()) {
            self.show(run);
        }
    }

    fn show(&mut self, run: Run) {
        let scene = run.replay.scene();
        let playback = run.replay.at(scene.step_at(self.seconds()).min(scene.last_step()));
        let before = self.shown.replace((run, playback));
        if std::mem::take(&mut self.haunting.1) {
            self.ghost = before.map(|(run, _)| run);
        }
        self.runs += 1;
    }

    /// Changes whenever [`replay`](Self::replay) does, for panels that keep what they work out from it.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    pub fn clear_ghost(&mut self) {
        self.preview.iter_mut().for_each(|preview| preview.ghost = None);
        self.ghost = None;
    }

    /// Moves the cursor to a step of the scene.
    pub fn seek(&mut self, step: u64) {
        if let Some((run, playback)) = &mut self.shown {
            run.replay.seek(playback, step.min(run.replay.scene().last_step()));
        }
    }

    /// Pauses at a step.
    pub fn pause_at(&mut self, step: u64) {
        (self.playing, self.spare_seconds) = (false, 0.0);
        self.seek(step);
    }

    /// Lets real time pass, up to the first breakpoint that is hit.
    pub fn advance(&mut self, seconds: f64) {
        if self.game.is_some() || self.search() {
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
}
