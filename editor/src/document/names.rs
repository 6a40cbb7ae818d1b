//! Choosing and changing names. Renames are logged, so that breakpoints, pins and axes can follow them.

use affectgraph::graph::{NameError, Table};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum NameKind {
    Node,
    /// A state of this Label or Choice.
    State(String),
    Subject,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rename {
    pub of: NameKind,
    pub old: String,
    pub new: String,
}

impl Rename {
    /// Renames each of `names` that is the renamed thing.
    pub fn apply<'a>(&self, of: &NameKind, names: impl IntoIterator<Item = &'a mut String>) {
        for name in names.into_iter().filter(|name| self.of == *of && **name == self.old) {
            self.new.clone_into(name);
        }
    }
}

/// All renames, oldest first. Undo shortens the list, as it is part of the draft.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Renames(Arc<Vec<Rename>>);

impl Renames {
    pub fn note(&mut self, of: NameKind, old: &str, new: &str) {
        if old != new {
            Arc::make_mut(&mut self.0).push(Rename { of, old: old.to_owned(), new: new.to_owned() });
        }
    }

    /// The renamings that turn the names of this draft into those of another in the same history.
    pub fn leading_to(&self, other: &Self) -> Vec<Rename> {
        let shared = self.0.iter().zip(&*other.0).take_while(|(mine, theirs)| mine == theirs).count();
        let undone =
            self.0[shared..].iter().rev().cloned().map(|Rename { of, old, new }| Rename { of, old: new, new: old });
        undone.chain(other.0[shared..].iter().cloned()).collect()
    }
}

/// `wanted`, or else the first of "wanted 2", "wanted 3"… that is free.
pub fn free_name(wanted: &str, taken: impl Fn(&str) -> bool) -> String {
    let stem =
        wanted.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(wanted, |(stem, _)| stem);
    let numbered = (2..).map(|number| format!("{stem} {number}"));
    [wanted.to_owned()].into_iter().chain(numbered).find(|name| !taken(name)).unwrap_or_default()
}

pub fn rename_key<T>(table: &mut Table<T>, old: &str, new: &str) -> Result<(), NameError> {
    table.rename(old, new).then_some(()).ok_or(NameError::Taken)
}
