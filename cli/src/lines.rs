//! `affectgraph lines`.

use crate::{
    console::{Failure, Status, say},
    import::Import,
    inputs,
    output::TableOutput,
};
use affectgraph::{Source, lab::lines};
use std::{io::Write, path::PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The graph's file
    graph: PathBuf,
    #[command(flatten)]
    table: TableOutput,
    /// Prints what the sheet in this file would change
    #[arg(long, value_name = "FILE.csv", conflicts_with = "output")]
    import: Option<PathBuf>,
    /// Makes the imported changes in the graph's file
    #[arg(long, requires = "import", conflicts_with = "output")]
    write: bool,
}

pub fn lines(arguments: &Arguments) -> Result<Status, Failure> {
    let Some(sheet) = &arguments.import else {
        let text = lines::to_csv(inputs::program(&arguments.graph)?.graph(), b',');
        let mut out = arguments.table.open()?;
        out.write_all(text.as_bytes())?;
        out.flush()?;
        return Ok(Status::Success);
    };
    let mut import = Import::open(&arguments.graph)?;
    let changes = lines::read(&inputs::compile(&import.source)?, &Source::open(sheet)?)?;
    if changes.is_empty() {
        say("No changes: the graph has these lines already.");
    } else {
        lines::apply(&mut import.graph, &changes);
        import.finish(&changes, arguments.write, |_| Ok(()))?;
    }
    Ok(Status::Success)
}
