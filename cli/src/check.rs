//! `affectgraph check`.

use crate::{
    console::{Failure, Status, counted, say, show},
    inputs,
};
use affectgraph::{Cast, Diagnostics, FileKind, Program, Save, Severity, Snapshot, Source, lab::Scene};
use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Graphs, scenarios, casts, snapshots, saves, recordings, or folders to search for the first three
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn check(arguments: &Arguments) -> Result<Status, Failure> {
    let files = inputs::expand(&arguments.files, &[FileKind::Graph, FileKind::Scenario, FileKind::Cast])?;
    let mut included = HashSet::new();
    let found = Vec::from_iter(files.iter().map(|file| faults_of(file, &mut included)));
    let (mut errors, mut warnings) = (0, 0);
    // A graph's faults come again with each of its scenarios.
    let mut shown = HashSet::new();
    for (file, faults) in files.iter().zip(found) {
        // What a part leaves unwired is for the graph that includes it, and that graph has its own warnings.
        let is_part = !arguments.files.contains(file) && file.canonicalize().is_ok_and(|it| included.contains(&it));
        let faults = faults.iter().flatten().filter(|fault| !is_part || fault.severity() == Severity::Error);
        for fault in faults.filter(|fault| shown.insert(fault.to_string())) {
            *(if fault.severity() == Severity::Error { &mut errors } else { &mut warnings }) += 1;
            show([fault]);
        }
    }
    let checked = counted(files.len(), "file");
    match (errors, warnings) {
        (0, 0) => say(format_args!("Checked {checked}: no faults.")),
        (0, _) => say(format_args!("Checked {checked}: {}.", counted(warnings, "warning"))),
        _ => say(format_args!("Checked {checked}: {}, {}.", counted(errors, "error"), counted(warnings, "warning"))),
    }
    Ok(if errors > 0 { Status::BadInput } else { Status::Success })
}

/// Its errors, or else its warnings. If it is a graph, the files that it includes are added to `included`.
fn faults_of(file: &Path, included: &mut HashSet<PathBuf>) -> Vec<Diagnostics> {
    let of_text = |source: Source| match source.kind()? {
        // A cast names no graph, so its values are checked with each scenario that takes it.
        FileKind::Cast => Cast::read(&source).map(|_| Vec::new()),
        FileKind::Scenario => Scene::read(&source, |path| Source::open(path))
            .map(|scene| vec![scene.program().warnings().clone(), scene.warnings().clone()]),
        _ => Program::read_with(&source, |path| {
            included.extend(path.canonicalize());
            Source::open(path)
        })
        .map(|program| vec![program.warnings().clone()]),
    };
    let warnings = match inputs::stored_kind(file) {
        Some(FileKind::Snapshot) => Snapshot::open(file).map(|_| Vec::new()),
        Some(FileKind::Save) => Save::open(file).map(|_| Vec::new()),
        Some(_) => inputs::recording(file).map(|_| Vec::new()),
        None => Source::open(file).and_then(of_text),
    };
    warnings.unwrap_or_else(|errors| vec![errors])
}
