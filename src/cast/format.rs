//! How a cast's file is read and written.

use super::{Cast, CastMember, Thing, check};
use crate::{Diagnostics, FileKind, Program, Source, format::schema::*, graph::Graph};
use std::path::Path;

record!(Cast { optional: characters, things; skip: ids });
record!(CastMember { optional: archetype; flatten: profile });
record!(Thing { optional: tags });
unnamed!(CastMember, "a character");
unnamed!(Thing, "a thing");

impl Cast {
    /// Reads a file and checks it against the program that will run it. The error lists every fault, with its line.
    pub fn load(path: impl AsRef<Path>, program: &Program) -> Result<Self, Diagnostics> {
        Self::read_for(&Source::open(path)?, program)
    }

    /// The same as [`Cast::load`], for text that is in memory.
    pub fn read_for(source: &Source, program: &Program) -> Result<Self, Diagnostics> {
        Self::read_checked(source, Some(program.graph()))
    }

    /// Reads a cast's text, and checks only what needs no graph.
    pub fn read(source: &Source) -> Result<Self, Diagnostics> {
        Self::read_checked(source, None)
    }

    pub(crate) fn read_checked(source: &Source, graph: Option<&Graph>) -> Result<Self, Diagnostics> {
        let mut parsed = ParsedFile::<Self>::new(source)?;
        check::cast(&parsed.document, graph, &mut parsed.report);
        parsed.into_result()
    }

    /// The text of a new file, with defaults left out.
    pub fn to_ron(&self) -> String {
        write::to_ron(self)
    }

    /// The file that it was read from, changed only where it must be to mean this cast.
    ///
    /// Comments, spacing, encoding and line ends are kept. If `original` cannot be read, the text is all new.
    pub fn write_over(&self, original: &Source) -> Source {
        write::write_over(self, original)
    }
}

impl Document for Cast {
    const KIND: FileKind = FileKind::Cast;

    fn blank() -> Self {
        Self::default()
    }

    fn read(fields: &mut Fields) -> Self {
        let mut cast = Self::default();
        cast.read_fields(fields);
        cast
    }
}
