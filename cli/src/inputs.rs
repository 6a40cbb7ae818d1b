//! Finds and opens the files that a command is given.

use crate::console::{Failure, say};
use affectgraph::{
    Diagnostics, FileKind, Program, Source, files,
    lab::{Playback, Recording, Scene},
};
use std::path::{Path, PathBuf};

/// How to play a scenario or a recording.
#[derive(clap::Args)]
pub struct Replaying {
    /// Plays this take of a recording, counted from 1, in place of the last
    #[arg(long, value_name = "N")]
    take: Option<usize>,
    /// Plays a recording's inputs under this graph, in place of its own
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
    /// Plays a scenario with this seed, in place of its own
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
}

impl Replaying {
    /// Whether an option for recordings is given.
    pub fn is_given(&self) -> bool {
        self.take.is_some() || self.graph.is_some()
    }

    /// A scenario, or a take of a recording.
    pub fn scene(&self, path: &Path) -> Result<Scene, Failure> {
        match stored_kind(path) {
            Some(FileKind::Recording) if self.seed.is_some() => {
                Err(Failure::usage("--seed is for scenarios", "leave it out, since a recording has the game's seed"))
            }
            Some(FileKind::Recording) => self.replayed(path),
            Some(FileKind::Save) => {
                let cause = format!("{} is a save of several worlds, not a scenario", path.display());
                Err(Failure::usage(cause, "only a game can go on from it; to replay a game, record it"))
            }
            Some(_) => {
                let remedy = "go on from it with `affectgraph run SCENARIO --resume FILE`";
                Err(Failure::usage(format!("{} is a snapshot, not a scenario", path.display()), remedy))
            }
            None if self.is_given() => {
                Scene::load(path)?;
                Err(Failure::usage("--take and --graph are for recordings", "leave them out for a scenario"))
            }
            None => {
                let scene = Scene::load(path)?;
                Ok(self.seed.map(|seed| scene.with_seed(seed)).unwrap_or(scene))
            }
        }
    }

    fn replayed(&self, path: &Path) -> Result<Scene, Failure> {
        let recording = recording(path)?;
        let count = recording.takes().len();
        let number = self.take.unwrap_or(count);
        let take = recording.takes().get(number.wrapping_sub(1)).ok_or_else(|| {
            Failure::usage(format!("{} has no take {number}", path.display()), format!("choose from 1 to {count}"))
        })?;
        if count > 1 && self.take.is_none() {
            say(format_args!("{} has {count} takes. This is the last; --take chooses another.", path.display()));
        }
        let Some(graph) = &self.graph else { return Ok(take.clone()) };
        Scene::new(program(graph)?, take.scenario().clone()).map_err(|faults| {
            let first = faults.iter().next().map_or("", |fault| fault.message());
            let cause = format!("the events of {} do not fit {}: {first}", path.display(), graph.display());
            Failure::usage(cause, "keep the stimuli and details that the game sent")
        })
    }
}

/// Whether a file is a snapshot, a save or a recording. A pipe can be read only once, so it is not looked at.
pub fn stored_kind(path: &Path) -> Option<FileKind> {
    let kind = path.is_file().then(|| files::kind(path).ok())?;
    kind.filter(|kind| matches!(kind, FileKind::Snapshot | FileKind::Save | FileKind::Recording))
}

pub fn recording(path: &Path) -> Result<Recording, Diagnostics> {
    let recording = Recording::open(path)?;
    if recording.is_cut_short() {
        say(format_args!("{} was cut short, and ends at its last whole record.", path.display()));
    }
    Ok(recording)
}

/// Each file that is named, and each file of the wanted kinds in a folder that is named.
pub fn expand(paths: &[PathBuf], wanted: &[FileKind]) -> Result<Vec<PathBuf>, Failure> {
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push(path.clone());
            continue;
        }
        let before = found.len();
        found.extend(files::find_ron(path)?.into_iter().filter(|file| belongs(file, wanted)));
        if found.len() == before {
            let what = if wanted == [FileKind::Scenario] { "scenario" } else { "graph or scenario" };
            let remedy = "name another folder, or start one with `affectgraph new FOLDER`";
            return Err(Failure::usage(format!("{} holds no {what}", path.display()), remedy));
        }
    }
    Ok(found)
}

/// A game's other RON files are passed over, but a broken file that looks like ours is not.
fn belongs(path: &Path, wanted: &[FileKind]) -> bool {
    let Ok(source) = Source::open(path) else { return true };
    let is_named = |kind: &FileKind| source.text().contains(&format!("{kind:?}("));
    let looks_ours = |_| path.to_string_lossy().ends_with(".scenario.ron") || wanted.iter().any(is_named);
    source.kind().map_or_else(looks_ours, |kind| wanted.contains(&kind))
}

/// A graph file's program, or the program of a scenario file's graph.
pub fn program(path: &Path) -> Result<Program, Diagnostics> {
    let source = Source::open(path)?;
    match source.kind()? {
        FileKind::Scenario => Ok(Scene::read(&source, |path| Source::open(path))?.program().clone()),
        _ => compile(&source),
    }
}

/// The program of a graph that is in memory, with its includes from the disk.
pub fn compile(source: &Source) -> Result<Program, Diagnostics> {
    Program::read_with(source, |path| Source::open(path))
}

/// Plays on to a step, and keeps no happenings.
pub fn play_to(playback: &mut Playback, step: u64) {
    while playback.step() < step {
        playback.run_to(step.min(playback.step() + 4096));
        playback.take_happenings();
    }
}

/// The step that `--at` names.
pub fn step_at(scene: &Scene, at: f64) -> Result<u64, Failure> {
    if !(at >= 0.0 && at.is_finite()) || scene.step_at(at) > scene.last_step() {
        let remedy = format!("give a time from 0 to {} seconds", scene.scenario().duration);
        return Err(Failure::usage(format!("--at {at} is outside the scenario"), remedy));
    }
    Ok(scene.step_at(at))
}

/// The same path for every way of naming one file.
pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
