//! From a file to a program: joins the reader, the includes and the compiler, so that their faults come as one list.

use crate::{
    Diagnostics, Program, Source,
    compile::{check, compile, plan::Plan},
    format::read::ParsedFile,
    graph::Graph,
    includes::{self, Open},
};
use std::path::Path;

impl Program {
    /// Reads, checks and compiles a graph file with its includes. The error lists every fault, with its line.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::read_with(&Source::open(path)?, |path| Source::open(path))
    }

    /// The same as [`Program::load`], for text that is in memory. It opens no file, so an include is an error.
    pub fn read(source: &Source) -> Result<Self, Diagnostics> {
        let help = "use `Program::load`, or supply the file through `Program::read_with`";
        Self::read_with(source, |path| Err(Diagnostics::unopened_with(path, "no files were supplied", help)))
    }

    /// The same as [`Program::read`], for a game with its own store of assets. `open` is asked for each included file,
    /// and answers with [`Diagnostics::unopened`] if it has none.
    pub fn read_with(
        source: &Source,
        mut open: impl FnMut(&Path) -> Result<Source, Diagnostics>,
    ) -> Result<Self, Diagnostics> {
        let (parsed, plan) = read_graph(source, &mut open)?;
        let (graph, faults) = parsed.finish();
        Self::assemble(graph, plan, faults)
    }
}

pub(crate) fn read_graph<'a>(
    source: &'a Source,
    open: Open,
) -> Result<(ParsedFile<'a, Graph>, Option<Plan>), Diagnostics> {
    let mut parsed = ParsedFile::<Graph>::new(source)?;
    // Compiling is skipped if an include is missing, since every use of its nodes would be one more fault.
    let is_whole = includes::load(&mut parsed.document, Path::new(source.name()), open, &mut parsed.report);
    check::size(&parsed.document, &mut parsed.report);
    if !is_whole || parsed.report.is_closed() {
        return Err(parsed.finish().1);
    }
    let plan = compile(&parsed.document, &mut parsed.report);
    Ok((parsed, plan))
}
