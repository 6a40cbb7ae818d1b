//! Reads files through Godot, so that they may be in an exported pack.

use affectgraph::{Diagnostics, Program, Source};
use godot::classes::FileAccess;
use std::path::Path;

/// The files that a resource was made from, each with the bytes that it had, or `None` if it was missing.
#[derive(Default)]
pub struct Files(Vec<(String, Option<Vec<u8>>)>);

fn read(path: &str) -> Option<Vec<u8>> {
    FileAccess::file_exists(path).then(|| FileAccess::get_file_as_bytes(path).to_vec())
}

/// A path that the library has joined has the system's separators, and has lost a slash of `res://`.
fn godot_path(path: &Path) -> String {
    let path = path.to_string_lossy().replace('\\', "/");
    match path.split_once(":/") {
        Some((scheme @ ("res" | "user"), rest)) => format!("{scheme}://{}", rest.trim_start_matches('/')),
        _ => path,
    }
}

impl Files {
    pub fn open(&mut self, path: &str) -> Result<Source, Diagnostics> {
        let bytes = read(path);
        let missing =
            || Diagnostics::unopened(Path::new(path), "it is not in the project, or was left out of the export");
        let source = bytes.as_ref().ok_or_else(missing).and_then(|bytes| Source::from_bytes(path, bytes));
        self.0.push((path.to_owned(), bytes));
        source
    }

    pub fn compile(&mut self, source: &Source) -> Result<Program, Diagnostics> {
        Program::read_with(source, |path| self.open(&godot_path(path)))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(path, _)| &**path)
    }

    /// It compares bytes, since Godot gives a file's time in whole seconds.
    pub fn have_changed(&self) -> bool {
        self.0.iter().any(|(path, bytes)| read(path) != *bytes)
    }
}
