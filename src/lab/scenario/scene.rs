//! A scenario that has been checked against its compiled graph.

use super::{Action, EventEntry, Expect, background, check};
use crate::{
    Diagnostics, Error, Id, Program, Source, Tick,
    diagnostic::{Place, Report},
    files,
    format::read::ParsedFile,
    includes::beside,
    lab::{Recording, Scenario},
    load::read_graph,
    runtime::stored::Kind,
};
use rustc_hash::FxHashMap;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// A checked scenario with its compiled graph, ready to play. Clones share it.
#[derive(Clone, Debug)]
pub struct Scene {
    program: Program,
    scenario: Arc<Scenario>,
    schedule: Arc<[(u64, usize)]>,
    /// The line of each timeline entry. It is empty if the scenario was built in code.
    lines: Arc<[usize]>,
    /// The position of each id in [`Scenario::subjects`].
    positions: Arc<FxHashMap<Id, usize>>,
    warnings: Arc<Diagnostics>,
}

impl Scenario {
    /// Where the graph is, for a scenario whose own file is at `path`.
    pub fn graph_path(&self, path: &Path) -> PathBuf {
        beside(path, &self.graph)
    }
}

impl Scene {
    /// Reads a scenario with its graph and its casts. The error lists every fault. Of a recording, it gives the last take.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        if files::stored_kind(path.as_ref()) == Some(Kind::Recording) {
            return Ok(Recording::open(path)?.takes().last().expect("a recording has a take").clone());
        }
        Self::read(&Source::open(path)?, |path| Source::open(path))
    }

    /// The same as [`Scene::load`], for text in memory. `open` is asked for the graph, its includes and the casts.
    pub fn read(
        source: &Source,
        mut open: impl FnMut(&Path) -> Result<Source, Diagnostics>,
    ) -> Result<Self, Diagnostics> {
        let mut parsed = ParsedFile::<Scenario>::new(source)?;
        let (place, named) = (Place::root().key("graph"), !parsed.document.graph.is_empty());
        if !named && !parsed.report.failed() {
            parsed.report.error(place.clone(), "the graph's path is empty", "name its file, such as \"mind.ron\"");
        }
        let opened = named.then(|| open(&parsed.document.graph_path(Path::new(source.name()))));
        let (mut graph, mut plan, mut graph_faults) = (None, None, Diagnostics::default());
        let opened = opened.as_ref().map(|opened| opened.as_ref().map_err(Clone::clone));
        match opened.map(|opened| read_graph(opened?, &mut open)) {
            Some(Ok((inner, compiled))) => {
                parsed.report.unreadable.extend(inner.report.unreadable.iter().cloned());
                let (document, faults) = inner.finish();
                (graph, plan, graph_faults) = (Some(document), compiled, faults);
            }
            Some(Err(faults)) => parsed.report.of_other_file(place, "the graph", &parsed.document.graph, faults),
            None => {}
        }
        // Without one of its casts, every use of a name from it would be one more fault.
        if parsed.document.read_casts(Path::new(source.name()), graph.as_ref(), &mut open, &mut parsed.report) {
            check::scenario(&parsed.document, graph.as_ref(), &mut parsed.report);
        }
        let lines = parsed.lines_of("timeline").into();
        let (scenario, faults) = parsed.finish();
        match graph.filter(|_| plan.is_some() && !faults.has_errors()) {
            Some(graph) => {
                let program = Program::assemble(graph, plan, graph_faults)?;
                Ok(Self { lines, ..Self::join(program, scenario, faults.into()) })
            }
            None => {
                graph_faults.append(faults);
                Err(graph_faults)
            }
        }
    }

    /// Checks a scenario against a program. Its `graph` field is not used, and its background is drawn afresh.
    pub fn new(program: Program, mut scenario: Scenario) -> Result<Self, Diagnostics> {
        scenario.remove_drawn();
        let mut report = Report::default();
        check::scenario(&scenario, Some(program.graph()), &mut report);
        if report.failed() { Err(report.finish()) } else { Ok(Self::join(program, scenario, report.finish().into())) }
    }

    fn join(program: Program, mut scenario: Scenario, warnings: Arc<Diagnostics>) -> Self {
        scenario.timeline.extend(background::entries(&scenario));
        let tick = Tick::seconds(scenario.tick);
        let mut schedule: Vec<(u64, usize)> =
            scenario.timeline.iter().map(|entry| tick.ticks_in(entry.at)).zip(0..).collect();
        schedule.sort_unstable();
        let positions = Arc::new(scenario.subjects().map(|name| scenario.id_of(name)).zip(0..).collect());
        Self {
            program,
            positions,
            scenario: Arc::new(scenario),
            schedule: schedule.into(),
            lines: Arc::default(),
            warnings,
        }
    }

    /// The same scene with another seed, and so with other luck and another draw of its background.
    pub fn with_seed(&self, seed: u32) -> Self {
        let mut scenario = Scenario { seed, ..self.scenario().clone() };
        scenario.remove_drawn();
        Self { lines: self.lines.clone(), ..Self::join(self.program.clone(), scenario, self.warnings.clone()) }
    }

    /// The same scene on a program that differs only in its numbers, or in having more nodes.
    pub(crate) fn with_program(&self, program: Program) -> Self {
        Self { program, ..self.clone() }
    }

    /// The compiled graph.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// What is legal in the scenario but probably not meant. Its graph's warnings are the [program](Program::warnings)'s.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// The scenario, with the entries that were drawn from its background at the end of its timeline.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The line of a timeline entry in the scenario's file, if it was read from one.
    pub fn line_of(&self, entry: usize) -> Option<usize> {
        self.lines.get(entry).copied()
    }

    /// The number of the run's last step. The first is 0.
    pub fn last_step(&self) -> u64 {
        self.step_at(self.scenario.duration)
    }

    /// The step that a time belongs to.
    pub fn step_at(&self, seconds: f64) -> u64 {
        Tick::seconds(self.scenario.tick).ticks_in(seconds)
    }

    /// The time of a step, as a person would write it: 0.3 and not 0.30000000000000004.
    pub fn time_of(&self, step: u64) -> f64 {
        (step as f64 * self.scenario.tick * 1e9).round() / 1e9
    }

    /// The name of the character or thing with an id.
    pub fn name_of(&self, id: Id) -> Option<&str> {
        self.scenario.subject_at(self.position_of(id)?)
    }

    /// The same, or else the id, as `#7`. A recording may hold feelings toward someone whom it never names.
    pub(crate) fn name_or_id(&self, id: Id) -> String {
        self.name_of(id).map_or_else(|| format!("#{id}"), str::to_owned)
    }

    /// The id of one of the scenario's subjects, whether or not it is in the world.
    pub(crate) fn subject(&self, name: &str) -> Result<Id, Error> {
        let unknown = || Error::unknown("character or thing", name, self.scenario.subjects());
        self.scenario.position(name).map(|_| self.scenario.id_of(name)).ok_or_else(unknown)
    }

    /// The step at which the timeline takes a character or a thing away.
    pub(crate) fn departure(&self, name: &str) -> Option<u64> {
        let leaves =
            |entry: usize| matches!(&self.scenario.timeline[entry].action, Action::Leave(it) if it.who == name);
        self.schedule.iter().find(|(_, entry)| leaves(*entry)).map(|(step, _)| *step)
    }

    pub(crate) fn position_of(&self, id: Id) -> Option<usize> {
        self.positions.get(&id).copied()
    }

    /// The entry at a position in the [`schedule`](Self::schedule), if it is due by this step.
    pub(crate) fn due_entry(&self, position: usize, step: u64) -> Option<usize> {
        self.schedule.get(position).filter(|(due, _)| *due <= step).map(|(_, entry)| *entry)
    }

    pub(crate) fn event_at(&self, entry: usize) -> Option<&EventEntry> {
        if let Action::Event(event) = &self.scenario.timeline[entry].action { Some(event) } else { None }
    }

    pub(crate) fn expect_at(&self, entry: usize) -> Option<&Expect> {
        if let Action::Expect(expect) = &self.scenario.timeline[entry].action { Some(expect) } else { None }
    }

    /// Each step that has an entry, with that entry's index in the timeline, in the order in which they apply.
    pub(crate) fn schedule(&self) -> &[(u64, usize)] {
        &self.schedule
    }
}
