//! `affectgraph check`.

use crate::{
    console::{Failure, Status, counted, say, show},
    inputs,
};
use affectgraph::{Cast, Diagnostics, FileKind, Severity, Snapshot, Source, files};
use std::{collections::HashSet, path::PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Graphs, scenarios, casts, snapshots, recordings, or folders to search for the first three
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn check(arguments: &Arguments) -> Result<Status, Failure> {
    let files = inputs::expand(&arguments.files, &[FileKind::Graph, FileKind::Scenario, FileKind::Cast])?;
    let (mut errors, mut warnings) = (0, 0);
    // A graph's faults come again with each of its scenarios.
    let mut shown = HashSet::new();
    for file in &files {
        let faults = match inputs::stored_kind(file) {
            Some(FileKind::Snapshot) => Snapshot::open(file).map(|_| Diagnostics::default()),
            Some(_) => inputs::recording(file).map(|_| Diagnostics::default()),
            // A cast names no graph, so its values are checked with each scenario that takes it.
            None if file.is_file() && files::kind(file) == Ok(FileKind::Cast) => {
                Source::open(file).and_then(|source| Cast::read(&source)).map(|_| Diagnostics::default())
            }
            None => inputs::program(file).map(|program| program.warnings().clone()),
        };
        let (Ok(faults) | Err(faults)) = faults;
        for fault in faults.iter().filter(|fault| shown.insert(fault.to_string())) {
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
