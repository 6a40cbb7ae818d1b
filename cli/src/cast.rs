//! `affectgraph cast`.

use crate::{
    console::{Failure, NOTABLE, Status, printable, say},
    import, inputs,
    output::TableOutput,
};
use affectgraph::{Cast, Source, lab::casts};
use std::{io::Write, path::PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The cast's file, such as people.cast.ron; an import makes it if need be
    file: PathBuf,
    /// The graph that the characters run, or a scenario for its graph
    #[arg(long, value_name = "GRAPH")]
    graph: PathBuf,
    #[command(flatten)]
    table: TableOutput,
    /// Prints what the sheet in this file would change
    #[arg(long, value_name = "FILE.csv", conflicts_with = "output")]
    import: Option<PathBuf>,
    /// Makes the imported changes in the cast's file
    #[arg(long, requires = "import", conflicts_with = "output")]
    write: bool,
}

pub fn cast(arguments: &Arguments) -> Result<Status, Failure> {
    let (path, program) = (&arguments.file, inputs::program(&arguments.graph)?);
    let Some(sheet) = &arguments.import else {
        let text = casts::to_csv(&Cast::load(path, &program)?, program.graph(), b',')?;
        let mut out = arguments.table.open()?;
        out.write_all(text.as_bytes())?;
        out.flush()?;
        return Ok(Status::Success);
    };
    let is_new = path.symlink_metadata().is_err();
    let original = if is_new { Source::new(path.display().to_string(), "") } else { Source::open(path)? };
    // The old cast is not checked against the graph, since the sheet may be what mends it.
    let old = if original.text().trim().is_empty() { Cast::default() } else { Cast::read(&original)? };
    let import = casts::read(&old, program.graph(), &Source::open(sheet)?)?;
    for name in &import.outsiders {
        let name = printable(name);
        say(format_args!(
            "{NOTABLE}warning{NOTABLE:#}: {name:?} has no row, so a scenario or the game has to bring it"
        ));
    }
    if import.changes.is_empty() && !is_new {
        say("No changes: the cast has these rows already.");
        return Ok(Status::Success);
    }
    let changed = import.cast.write_over(&original);
    Cast::read_for(&changed, &program).inspect_err(|_| import::tell_of_errors(path))?;
    import::list_and_save(path, &changed, &import.changes, arguments.write)?;
    Ok(Status::Success)
}
