//! A map from names that keeps the order of its file.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// Values by name, in the order in which they were added.
#[derive(Clone, Debug)]
pub struct Table<T>(IndexMap<String, T, FxBuildHasher>);

impl<T> Table<T> {
    pub(crate) fn with_capacity(entries: usize) -> Self {
        Self(IndexMap::with_capacity_and_hasher(entries, FxBuildHasher))
    }

    pub(crate) fn into_entries(self) -> impl Iterator<Item = (String, T)> {
        self.0.into_iter()
    }

    /// The value under this name.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.get(name)
    }

    /// The value under this name, to change.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut T> {
        self.0.get_mut(name)
    }

    /// Where a name stands in the order.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.0.get_index_of(name)
    }

    /// The name and value that stand at a position.
    pub fn at(&self, position: usize) -> Option<(&str, &T)> {
        self.0.get_index(position).map(|(name, value)| (name.as_str(), value))
    }

    /// Sets a value and returns the one it replaces. A new name goes last.
    pub fn insert(&mut self, name: impl Into<String>, value: T) -> Option<T> {
        self.0.insert(name.into(), value)
    }

    /// Takes a value out, keeping the order of the others.
    pub fn remove(&mut self, name: &str) -> Option<T> {
        self.0.shift_remove(name)
    }

    /// Renames an entry where it stands. Returns false if `old` is missing or `new` is taken.
    pub fn rename(&mut self, old: &str, new: &str) -> bool {
        self.position(old).is_some_and(|index| self.0.replace_index(index, new.to_owned()).is_ok())
    }

    /// Renames an entry where it stands, dropping any other that has the name.
    pub(crate) fn rename_over(&mut self, old: &str, new: &str) {
        if old != new && self.0.contains_key(old) {
            self.remove(new);
            self.rename(old, new);
        }
    }

    /// Keeps the entries for which `keep` is true.
    pub fn retain(&mut self, mut keep: impl FnMut(&str, &mut T) -> bool) {
        self.0.retain(|name, value| keep(name, value));
    }

    /// Names and values, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&str, &T)> + ExactSizeIterator + Clone {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Names and changeable values, in order.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&str, &mut T)> {
        self.0.iter_mut().map(|(name, value)| (name.as_str(), value))
    }

    /// The names, in order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.0.keys().map(String::as_str)
    }

    /// How many entries there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(IndexMap::default())
    }
}

// `IndexMap` ignores order when it compares, but order is part of a document.
impl<T: PartialEq> PartialEq for Table<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<N: Into<String>, T> FromIterator<(N, T)> for Table<T> {
    fn from_iter<I: IntoIterator<Item = (N, T)>>(entries: I) -> Self {
        Self(entries.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}
