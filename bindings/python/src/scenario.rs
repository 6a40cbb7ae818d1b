//! Scenarios and recordings, and playing them.

use crate::{
    arguments::{ByName, Names, Time, Whole, entries},
    data::{Data, record_class},
    fault::{Fallible, Fault, detached},
    files::{Bytes, Open, Text, read_among},
    program::Program,
    slices::{in_slices, work_of_tick},
    trace::{self, Trace, Wanted},
    world::World,
};
use affectgraph::{
    Diagnostics, FileKind, Source, files,
    lab::{self, Playback, Scene},
};
use pyo3::{
    prelude::*,
    types::{PyBytes, PyDict, PyTuple},
};
use std::path::{Path, PathBuf};

/// The most happenings of one play, which then take some gigabytes as Python objects.
const MOST_HAPPENINGS: usize = 5_000_000;

/// A scripted scene with its graph, checked and ready to play. It never changes.
///
/// Make one with `Scenario.load`, `Scenario.read` or `affectgraph.models.scenario`, or take it from a `Recording`.
#[pyclass(module = "affectgraph", frozen)]
pub struct Scenario {
    scene: Scene,
    origin: Origin,
}

/// What a pickle holds, so that another process needs none of the files.
enum Origin {
    /// The name and the text of each file that was read, the scenario's own first.
    Files(Vec<(String, String)>),
    Take(Py<Recording>, usize),
}

impl Scenario {
    fn of_source(source: &Source, open: Open) -> Result<Self, Diagnostics> {
        let mut read = vec![(source.name().to_owned(), source.text().to_owned())];
        let keep =
            |path: &Path| open(path).inspect(|it| read.push((path.to_string_lossy().into(), it.text().to_owned())));
        Ok(Self { scene: Scene::read(source, keep)?, origin: Origin::Files(read) })
    }

    fn changed(
        &self,
        values: Vec<(String, ByName<f64>)>,
        program: Option<&Program>,
        seed: Option<u32>,
    ) -> Fallible<Scene> {
        if values.is_empty() && program.is_none() {
            return Ok(seed.map_or_else(|| self.scene.clone(), |seed| self.scene.with_seed(seed)));
        }
        let (mut scenario, program) = (self.scene.scenario().clone(), program.map_or(self.scene.program(), |it| &it.0));
        scenario.seed = seed.unwrap_or(scenario.seed);
        for (name, ByName(values)) in values {
            let unknown = || trace::unknown("character", &name, self.scene.scenario().cast.names());
            let member = scenario.cast.get_mut(&name).ok_or_else(unknown)?;
            for (node, value) in values {
                program.node(&node)?;
                member.profile.values.insert(node, value);
            }
        }
        Ok(Scene::new(program.clone(), scenario)?)
    }
}

/// A playback, with all that has been gathered from it.
struct Player<'s> {
    playback: Playback,
    written: &'s Scene,
    trace: Trace,
    stride: u64,
    expectations: Vec<(usize, Data)>,
    happenings: Option<Vec<Data>>,
}

impl Player<'_> {
    fn gather(&mut self) -> Fallible {
        let (scene, step) = (self.playback.scene().clone(), self.playback.step());
        if step.is_multiple_of(self.stride) || step == scene.last_step() {
            self.trace.sample(&self.playback)?;
        }
        for happening in self.playback.take_happenings() {
            self.expectations.extend(trace::expectation(&scene, self.written, &happening));
            let Some(happenings) = &mut self.happenings else { continue };
            if happenings.len() == MOST_HAPPENINGS {
                return Err(Fault::argument(format!(
                    "more than {MOST_HAPPENINGS} things happen; pass `happenings=False`"
                )));
            }
            happenings.extend(trace::happening(&scene, happening)?);
        }
        Ok(())
    }

    fn run(&mut self, steps: u64) -> Fallible {
        let end = self.playback.step() + steps;
        while self.playback.step() < end {
            let next_sample = (self.playback.step() / self.stride + 1).saturating_mul(self.stride);
            self.playback.run_to(next_sample.min(end));
            self.gather()?;
        }
        Ok(())
    }
}

#[pymethods]
impl Scenario {
    /// Reads a scenario file with its graph and its casts. Of a recording, it gives the last take.
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> Fallible<Self> {
        if path.is_file() && detached(py, || Ok(matches!(files::kind(&path), Ok(FileKind::Recording))))? {
            let recording = Bound::new(py, Recording::load(py, path)?)?;
            return Recording::_take(&recording, recording.get().recording.takes().len().saturating_sub(1));
        }
        detached(py, || {
            let read = Source::open(&path).and_then(|source| Self::of_source(&source, &mut |path| Source::open(path)));
            read.map_err(|faults| Fault::of_path(&path, &faults))
        })
    }

    /// Reads a scenario from its text. `files` supplies its graph, includes and casts, as for `Program.read`.
    #[staticmethod]
    #[pyo3(signature = (text, name = "scenario.ron", files = None))]
    fn read(py: Python<'_>, text: Text, name: &str, files: Option<Py<PyAny>>) -> Fallible<Self> {
        read_among(py, files, |open| Self::of_source(&text.source(name)?, open))
    }

    /// Its title.
    #[getter]
    fn name(&self) -> &str {
        &self.scene.scenario().name
    }

    /// What it is meant to show.
    #[getter]
    fn description(&self) -> &str {
        &self.scene.scenario().description
    }

    /// Its compiled graph.
    #[getter]
    fn program(&self) -> Program {
        Program(self.scene.program().clone())
    }

    /// The seconds in the whole run.
    #[getter]
    fn duration(&self) -> f64 {
        self.scene.scenario().duration
    }

    /// The seconds in a step.
    #[getter]
    fn tick_seconds(&self) -> f64 {
        self.scene.scenario().tick
    }

    /// The seed that it plays with, unless `play` is given another.
    #[getter]
    fn seed(&self) -> u32 {
        self.scene.scenario().seed
    }

    /// The names of its cast.
    #[getter]
    fn characters(&self) -> Data {
        Data::tuple(self.scene.scenario().cast.names())
    }

    /// The names of its subjects that feel nothing.
    #[getter]
    fn things(&self) -> Data {
        Data::tuple(self.scene.scenario().things.names())
    }

    /// The id that a character or a thing has in the world of a run.
    fn id_of(&self, name: &str) -> Fallible<u64> {
        let scenario = self.scene.scenario();
        scenario.position(name).ok_or_else(|| trace::unknown("character or thing", name, scenario.subjects()))?;
        Ok(scenario.id_of(name).0)
    }

    /// Plays it to the end, and returns a `Run`: the trace as columns, the expectations' results and what happened.
    ///
    /// For a sweep, `values` overrides starting values by character and then by node, `program` swaps the graph and `seed`
    /// the luck. The trace has every node of every character at every step, unless `nodes`, `characters` and `every`, in
    /// seconds, narrow it. A pair `(node, subject)` among `nodes` is that node toward that subject.
    #[pyo3(signature = (*, values = None, program = None, seed = None, nodes = None, characters = None, every = None, happenings = true))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn play<'py>(
        &self,
        py: Python<'py>,
        values: Option<ByName<ByName<f64>>>,
        program: Option<&Program>,
        seed: Option<Whole>,
        nodes: Option<Wanted>,
        characters: Option<Names>,
        every: Option<Time>,
        happenings: bool,
    ) -> Fallible<Bound<'py, PyAny>> {
        let values = entries(values);
        if self.scene.scenario().is_recorded() && (!values.is_empty() || seed.is_some()) {
            return Err(Fault::argument("a recording brings its own values and seed; only `program` can be swapped"));
        }
        let seed = seed.map(|seed| u32::try_from(seed.0)).transpose();
        let seed = seed.map_err(|_| Fault::argument("a scenario's seed is from 0 to 2**32 - 1"))?;
        let mut player = detached(py, || {
            let scene = self.changed(values, program, seed)?;
            let stride = every.map_or(1, |every| scene.step_at(every.0.as_secs_f64()).max(1));
            let trace = Trace::new(&scene, nodes, characters.map(|it| it.0), scene.last_step().div_ceil(stride) + 1)?;
            let (playback, happenings) = (Playback::new(&scene)?, happenings.then(Vec::new));
            let mut player =
                Player { playback, written: &self.scene, trace, stride, expectations: Vec::new(), happenings };
            player.gather()?;
            Ok(player)
        })?;
        let (scene, work) = (player.playback.scene().clone(), work_of_tick(player.playback.world()));
        in_slices(py, scene.last_step(), work, |steps| detached(py, || player.run(steps)))?;
        player.expectations.sort_by_key(|(entry, _)| *entry);
        let fields = PyDict::new(py);
        fields.set_item("trace", player.trace.into_dict(py, &scene)?)?;
        fields.set_item("expectations", Data::tuple(player.expectations.into_iter().map(|(_, result)| result)))?;
        fields.set_item("happenings", Data::Tuple(player.happenings.unwrap_or_default()))?;
        fields.set_item("world", World::from(player.playback.world().clone()))?;
        Ok(record_class(py, "Run")?.call((), Some(&fields))?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        match &self.origin {
            Origin::Files(read) => {
                let ((name, text), files) = (&read[0], Data::dict(read.iter().map(|(name, text)| (name, text))));
                (py.get_type::<Self>().getattr("read")?, (text, name, files)).into_pyobject(py)
            }
            Origin::Take(recording, index) => {
                (py.get_type::<Recording>().getattr("_take")?, (recording, index)).into_pyobject(py)
            }
        }
    }

    fn __repr__(&self) -> String {
        let scenario = self.scene.scenario();
        format!("<Scenario {:?}: {} characters, {} s>", scenario.name, scenario.cast.len(), scenario.duration)
    }
}

/// What a game did to a world, from `World.record` or `World.record_recent`.
#[pyclass(module = "affectgraph", frozen)]
pub struct Recording {
    recording: lab::Recording,
    bytes: Vec<u8>,
}

#[pymethods]
impl Recording {
    /// Reads a file, up to its last whole record.
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> Fallible<Self> {
        detached(py, || {
            let recording = lab::Recording::open(&path).map_err(|faults| Fault::of_path(&path, &faults))?;
            Ok(Self { recording, bytes: std::fs::read(&path).map_err(PyErr::from)? })
        })
    }

    /// The same, from its bytes.
    #[staticmethod]
    fn read(py: Python<'_>, data: Bytes) -> Fallible<Self> {
        detached(py, || Ok(Self { recording: lab::Recording::from_bytes(&data.0)?, bytes: data.0 }))
    }

    /// One `Scenario` from the beginning, and one from each reload or restore.
    #[getter]
    fn takes<'py>(this: &Bound<'py, Self>) -> Fallible<Bound<'py, PyTuple>> {
        let takes = (0..this.get().recording.takes().len()).map(|index| Self::_take(this, index));
        Ok(PyTuple::new(this.py(), takes.collect::<Fallible<Vec<_>>>()?)?)
    }

    /// Whether it ends in the middle of a record, as after a crash.
    #[getter]
    fn is_cut_short(&self) -> bool {
        self.recording.is_cut_short()
    }

    #[staticmethod]
    fn _take(recording: &Bound<'_, Self>, index: usize) -> Fallible<Scenario> {
        let scene =
            recording.get().recording.takes().get(index).ok_or_else(|| Fault::argument("there is no such take"))?;
        Ok(Scenario { scene: scene.clone(), origin: Origin::Take(recording.clone().unbind(), index) })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>().getattr("read")?, (PyBytes::new(py, &self.bytes),)).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        format!("<Recording: {} takes>", self.recording.takes().len())
    }
}
