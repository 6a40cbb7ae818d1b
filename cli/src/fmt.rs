//! `affectgraph fmt`.

use crate::{
    console::{Failure, Status, counted, printable, say, show},
    inputs,
};
use affectgraph::{Cast, Diagnostics, FileKind, Source, files, graph::Graph, lab::Scenario};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Graphs, scenarios, casts, or folders to search for them
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Changes nothing, and exits with 1 if a file is not tidy
    #[arg(long)]
    check: bool,
}

pub fn fmt(arguments: &Arguments) -> Result<Status, Failure> {
    let files = inputs::expand(&arguments.files, &[FileKind::Graph, FileKind::Scenario, FileKind::Cast])?;
    let (mut untidy, mut failed) = (0, 0);
    let verdict = if arguments.check { "not tidy" } else { "tidied" };
    for file in &files {
        match tidy(file, arguments.check) {
            Ok(false) => {}
            Ok(true) => {
                untidy += 1;
                say(format_args!("{}: {verdict}", printable(&file.display().to_string())));
            }
            Err(faults) => {
                failed += 1;
                show(&faults);
            }
        }
    }
    let skipped = if failed > 0 { format!(", {failed} left alone because of errors") } else { String::new() };
    say(format_args!("Checked {}: {untidy} {verdict}{skipped}.", counted(files.len(), "file")));
    Ok(match (failed, untidy) {
        (1.., _) => Status::BadInput,
        (_, 1..) if arguments.check => Status::Unmet,
        _ => Status::Success,
    })
}

/// Returns whether the file needed it.
fn tidy(path: &Path, only_check: bool) -> Result<bool, Diagnostics> {
    let source = Source::open(path)?;
    // Tidying `weight: 1,5` into two values would hide the slip.
    match source.kind()? {
        FileKind::Scenario => drop(Scenario::read(&source)?),
        FileKind::Cast => drop(Cast::read(&source)?),
        _ => drop(Graph::read(&source)?),
    }
    let tidied = source.tidy()?;
    let differs = tidied != source;
    if differs && !only_check {
        files::save(path, &tidied.to_bytes())?;
    }
    Ok(differs)
}
