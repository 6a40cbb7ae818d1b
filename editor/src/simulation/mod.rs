//! Plays the scenario on the graph. After an edit it is played again from the start, so the character has lived the
//! same life under the new graph, and the cursor stays where it was.

mod breakpoints;
mod coverage;
mod cursor;
mod job;
mod presence;
mod preview;
mod queries;
mod run;
mod test_results;
mod toward;

pub use breakpoints::{Breakpoints, UserBreakpoint};
pub use cursor::{SPEEDS, Skip};
pub(crate) use job::{Job, Progress};
pub use queries::locate;
pub(crate) use run::Playable;
pub(crate) use run::steps_in_a_frame;
pub use test_results::{TestResult, TestResults};
pub use toward::Toward;

use crate::{
    document::{Document, same_meaning},
    game::RunningGame,
};
use affectgraph::{
    Diagnostics, Program,
    graph::Graph,
    lab::{Playback, Scenario, Scene, slices},
};
use run::Run;
use std::sync::Arc;

/// A rerun of up to this many frames' work is not cut short by the drag that started it.
const BRIEF_FRAMES: u64 = 16;

/// The nodes and edges that compile without holding up a frame.
const PARTS_IN_A_FRAME: usize = 1500;

#[derive(Default)]
pub struct Simulation {
    /// The graph's errors, or its warnings if it has none.
    pub graph_faults: Diagnostics,
    /// The scenario's faults. The parts without faults still play.
    pub scenario_faults: Diagnostics,
    /// The character whose values are shown.
    pub who: String,
    /// The subject toward whom its feelings are shown.
    pub toward: Toward,
    pub playing: bool,
    pub looping: bool,
    /// Seconds of the scene for each real second.
    pub speed: f64,
    pub tests: TestResults,
    pub coverage: coverage::Coverage,
    pub breakpoints: Breakpoints,
    /// The attached game. While there is one, panels read its character instead of the scenario's.
    pub game: Option<Box<RunningGame>>,
    program: Option<Program>,
    subjects: toward::Subjects,
    compiling: Option<Job<Result<Program, Diagnostics>>>,
    /// Whether the graph has changed since it was last compiled.
    uncompiled: bool,
    /// The latest run that is complete, and its world at the cursor.
    shown: Option<(Run, Playback)>,
    ghost: Option<Run>,
    preview: Option<preview::Preview>,
    /// A rerun that is too long for a frame.
    job: Option<Job<Run>>,
    /// Whether the drag has gone on since the job began, so that another must follow it.
    needs_rerun: bool,
    inputs: Option<RunInputs>,
    /// The document's count of steps at the last edit. While a drag goes on it stays the same, and so does the ghost.
    ghost_step: u64,
    /// Whether the run that is shown becomes the ghost when the next one arrives.
    shown_becomes_ghost: bool,
    /// Scene time that has passed but is less than a step.
    spare_seconds: f64,
    runs: u64,
}

struct RunInputs {
    graph: Arc<Graph>,
    scenario: Arc<Scenario>,
    /// Its index, and the number of scenarios, since a new one may take the same index.
    current: (usize, usize),
    who: String,
}

impl Simulation {
    /// It plays at once, in real time, and loops.
    pub fn new() -> Self {
        Self { playing: true, looping: true, speed: 1.0, ..Self::default() }
    }

    /// Compiles and plays again if the document has changed. Otherwise it costs nothing.
    pub fn sync(&mut self, document: &Document) {
        let draft = document.draft();
        if draft.scenario().cast.get(&self.who).is_none() {
            self.who = draft.scenario().cast.names().next().unwrap_or_default().to_owned();
        }
        self.update_preview_ghost(draft);
        let graph = self.previewed().unwrap_or(&draft.graph).clone();
        let (scenario, who) = (draft.scenario().clone(), self.who.clone());
        let current = (draft.current, draft.scenarios.len());
        let now = RunInputs { graph: graph.clone(), scenario, current, who };
        let inputs = self.inputs.replace(now);
        let new_graph = inputs
            .as_ref()
            .is_none_or(|inputs| !Arc::ptr_eq(&inputs.graph, &graph) && !same_meaning(&inputs.graph, &graph));
        let new_graph = self.compile(&graph, new_graph);
        let edited =
            new_graph || inputs.as_ref().is_some_and(|inputs| !Arc::ptr_eq(&inputs.scenario, draft.scenario()));
        let switched = inputs.as_ref().is_none_or(|inputs| inputs.current != current);
        let dragging = edited && !switched && self.ghost_step == document.step_count();
        if switched {
            self.fit_speed(draft.scenario());
            (self.ghost, self.ghost_step, self.shown_becomes_ghost) = (None, document.step_count(), false);
        } else if edited && self.ghost_step != document.step_count() {
            (self.ghost_step, self.shown_becomes_ghost) = (document.step_count(), true);
        }
        let brief = |scene: &Scene| scene.last_step() <= BRIEF_FRAMES * steps_in_a_frame(scene);
        if dragging && self.job.is_some() && self.scene().is_some_and(brief) {
            // Starting afresh at every frame would show nothing until the pointer rests.
            self.needs_rerun = true;
        } else if edited || inputs.is_some_and(|inputs| inputs.who != self.who) {
            self.rerun(draft.scenario());
        }
        if let Some(run) = Job::collect(&mut self.job) {
            self.show(run);
        }
        if self.needs_rerun && self.job.is_none() {
            self.rerun(draft.scenario());
        }
        self.check_breakpoints();
        if let Some(program) = &self.program {
            self.tests.sync(program, new_graph, &draft.scenarios);
            self.coverage.sync(program, &draft.scenarios);
        }
    }

    /// Returns whether a graph has just been compiled. A large one takes a few frames, as a job.
    fn compile(&mut self, graph: &Arc<Graph>, changed: bool) -> bool {
        let mut compiled = Job::collect(&mut self.compiling);
        self.uncompiled |= changed;
        let at_once = self.program.is_none() || graph.nodes().len() + graph.edges().len() <= PARTS_IN_A_FRAME;
        if self.uncompiled && at_once {
            (compiled, self.compiling, self.uncompiled) = (Some(Program::compile(graph)), None, false);
        } else if self.uncompiled && self.compiling.is_none() {
            let graph = graph.clone();
            (self.compiling, self.uncompiled) =
                (Some(Job::start(async move |_| Some(Program::compile(&graph)))), false);
        }
        let Some(compiled) = compiled else { return false };
        self.graph_faults = compiled.as_ref().map_or_else(Clone::clone, |program| program.warnings().clone());
        self.program = compiled.ok().or(self.program.take());
        self.program.iter().for_each(|program| self.subjects.follow(program));
        true
    }

    fn rerun(&mut self, scenario: &Scenario) {
        self.needs_rerun = false;
        let Some(program) = &self.program else { return };
        let (playable, faults) = Playable::of(program, scenario);
        // Against a stale program, the scenario's faults would be the graph's again.
        self.scenario_faults = if self.graph_faults.has_errors() { Diagnostics::default() } else { faults };
        let (Some(playable), who) = (playable, self.who.clone()) else { return };
        self.job = None;
        if playable.scene.last_step() > steps_in_a_frame(&playable.scene) {
            self.job = Some(Job::start(async move |progress| playable.play(&who, progress).await));
        } else if let Some(run) = slices::finish(playable.play(&who, &Progress::default())) {
            self.show(run);
        }
    }

    fn show(&mut self, run: Run) {
        let scene = run.replay.scene();
        let playback = run.replay.at(scene.step_at(self.seconds()).min(scene.last_step()));
        let before = self.shown.replace((run, playback));
        if std::mem::take(&mut self.shown_becomes_ghost) {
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
}
