//! Opens the files that a graph includes and adds up their sizes, so that too much is refused before any is built.

use super::{Open, beside, normalize};
use crate::{
    Diagnostics, Source,
    format::read::ParsedFile,
    graph::{Graph, Include},
    limits,
};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};

pub(super) type Sources = FxHashMap<PathBuf, Result<Source, Diagnostics>>;

/// Every file that the includes of the graph at `path` lead to. The error is the index of the one that passes a limit.
pub(super) fn open_all(includes: &[Include], path: &Path, open: Open) -> Result<Sources, usize> {
    let sizes = FxHashMap::from_iter([(path.to_owned(), Size::default())]);
    let mut expansion = Expansion { open, sources: Sources::default(), sizes, total: Size::default() };
    expansion.of_includes(includes, path, 1)?;
    Ok(expansion.sources)
}

#[derive(Clone, Copy, Default)]
struct Size {
    /// The number of nodes, edges and archetypes.
    parts: usize,
    /// Bytes are limited too, because one node or archetype can be large.
    bytes: usize,
}

impl Size {
    fn plus(self, more: Self) -> Self {
        Self { parts: self.parts.saturating_add(more.parts), bytes: self.bytes.saturating_add(more.bytes) }
    }
}

struct Expansion<'a> {
    open: Open<'a>,
    sources: Sources,
    /// The size of each file with its includes expanded. It is 0 while the file is being read, which ends loops.
    sizes: FxHashMap<PathBuf, Size>,
    /// The sum over every include of every file.
    total: Size,
}

impl Expansion<'_> {
    fn of_includes(&mut self, includes: &[Include], path: &Path, depth: usize) -> Result<Size, usize> {
        let mut sum = Size::default();
        if depth > limits::INCLUDE_DEPTH {
            return Ok(sum);
        }
        for (index, include) in includes.iter().enumerate() {
            let size = self.of_file(normalize(&beside(path, &include.file)), depth).ok_or(index)?;
            let prefixes = size.parts.saturating_mul(include.prefix.as_ref().map_or(0, String::len));
            let size = size.plus(Size { parts: 0, bytes: prefixes });
            (sum, self.total) = (sum.plus(size), self.total.plus(size).plus(Size { parts: 1, bytes: 0 }));
            if self.total.parts > limits::INCLUDED_PARTS || self.total.bytes > limits::FILE_BYTES {
                return Err(index);
            }
        }
        Ok(sum)
    }

    /// Loops and other faults are left to the loader.
    fn of_file(&mut self, path: PathBuf, depth: usize) -> Option<Size> {
        if let Some(known) = self.sizes.get(&path) {
            return Some(*known);
        }
        self.sizes.insert(path.clone(), Size::default());
        let (source, mut includes, mut size) = ((self.open)(&path), Vec::new(), Size::default());
        if let Ok(source) = &source {
            size.bytes = source.text().len();
            if let Ok(ParsedFile { document: graph, .. }) = ParsedFile::<Graph>::new(source) {
                size.parts = graph.nodes().len() + graph.edges().len() + graph.archetypes.len();
                includes = graph.includes;
            }
        }
        self.sources.insert(path.clone(), source);
        let size = size.plus(self.of_includes(&includes, &path, depth + 1).ok()?);
        self.sizes.insert(path, size);
        Some(size)
    }
}
