//! The renamings that a draft has been through, for what names its parts from outside: breakpoints, pins and axes.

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
    /// Changes those of `names` that mean what was renamed.
    pub fn apply<'a>(&self, of: &NameKind, names: impl IntoIterator<Item = &'a mut String>) {
        for name in names.into_iter().filter(|name| self.of == *of && **name == self.old) {
            self.new.clone_into(name);
        }
    }
}

/// Oldest first. Undo shortens it, as it is part of the draft.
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
