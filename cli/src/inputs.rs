//! Finds and opens the files that a command is given.

use crate::console::Failure;
use affectgraph::{Diagnostics, FileKind, Program, Source, files, lab::Scene};
use std::path::{Path, PathBuf};

/// Each file that is named, and each file of the wanted kinds in a folder that is named.
pub fn expand(paths: &[PathBuf], wanted: &[FileKind]) -> Result<Vec<PathBuf>, Failure> {
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push(path.clone());
            continue;
        }
        let before = found.len();
        found.extend(files::find(path)?.into_iter().filter(|file| belongs(file, wanted)));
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
    source.kind().map_or_else(
        |_| {
            path.to_string_lossy().ends_with(".scenario.ron")
                || wanted.iter().any(|kind| source.text().contains(&format!("{kind:?}(")))
        },
        |kind| wanted.contains(&kind),
    )
}

/// A graph file's program, or the program of a scenario file's graph.
pub fn program(path: &Path) -> Result<Program, Diagnostics> {
    let source = Source::open(path)?;
    match source.kind()? {
        FileKind::Scenario => Ok(Scene::read(&source, |path| Source::open(path))?.program().clone()),
        _ => Program::read(&source),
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
