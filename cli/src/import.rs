//! Changes a file from a sheet, for `weights`, `lines` and `cast`.

use crate::{
    console::{Failure, counted, say},
    inputs, output,
};
use affectgraph::{Program, Source, files, graph::Graph};
use std::{
    fmt::Display,
    io::{BufWriter, Write},
    path::Path,
};

pub struct Import<'a> {
    path: &'a Path,
    pub source: Source,
    /// With its includes.
    pub graph: Graph,
}

impl<'a> Import<'a> {
    pub fn open(path: &'a Path) -> Result<Self, Failure> {
        let source = Source::open(path)?;
        let mut graph = Graph::read(&source)?;
        graph.load_includes(path, |path| Source::open(path)).or_else(|faults| {
            // Read as a whole, the same faults come with their lines.
            inputs::compile(&source).and(Err(faults))
        })?;
        Ok(Self { path, source, graph })
    }

    /// Lists the changes that were made to `graph`, and saves it if told to. `check` may refuse what would be saved.
    pub fn finish(
        &self,
        changes: &[impl Display],
        write: bool,
        check: impl FnOnce(&Program) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let changed = self.graph.write_over(&self.source);
        check(&inputs::compile(&changed).inspect_err(|_| tell_of_errors(self.path))?)?;
        list_and_save(self.path, &changed, changes, write)
    }
}

pub fn tell_of_errors(path: &Path) {
    say(format_args!("{} is left as it is. With the changes it would have these errors:\n", path.display()));
}

pub fn list_and_save(path: &Path, changed: &Source, changes: &[impl Display], write: bool) -> Result<(), Failure> {
    if write {
        files::save(path, &changed.to_bytes())?;
    }
    let mut out = BufWriter::new(output::exact());
    changes.iter().try_for_each(|change| writeln!(out, "{change}"))?;
    out.flush()?;
    let count = counted(changes.len(), "change");
    if write {
        say(format_args!("Wrote {count} to {}.", path.display()));
    } else {
        say(format_args!("{count}, not yet made: add --write."));
    }
    Ok(())
}
