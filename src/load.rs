//! From a file to a program: joins the reader and the compiler, so that their faults come as one list.

use crate::{Diagnostics, Program, Source, compile::compile, format::reading::Reading, graph::Graph};
use std::path::Path;

impl Program {
    /// Reads, checks and compiles a graph file. The error lists every fault, with its line.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::read(&Source::open(path)?)
    }

    /// The same as [`Program::load`], for text that is in memory.
    pub fn read(source: &Source) -> Result<Self, Diagnostics> {
        let mut reading = Reading::<Graph>::new(source)?;
        let plan = compile(&reading.document, &mut reading.report);
        let (graph, faults) = reading.finish();
        Self::assemble(graph, plan, faults)
    }
}
