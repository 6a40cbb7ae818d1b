//! What sets one character apart from another.

use super::Table;

/// The values, standings and tags that a character starts with.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// Starting values, by node.
    pub values: Table<f64>,
    /// Standings, by Sentiment and then by `@tag` or, in a scenario, by the subject's name.
    pub sentiments: Table<Table<f64>>,
    /// The tags that other characters' standings can apply to.
    pub tags: Vec<String>,
}

/// A kind of character, shared by everyone who is spawned from it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Archetype {
    /// What they have in common.
    pub profile: Profile,
    /// How far either way each of them may differ, by node.
    pub spread: Table<f64>,
}

impl Profile {
    pub(crate) fn rename_node(&mut self, old: &str, new: &str) {
        self.values.rename_over(old, new);
        self.sentiments.rename_over(old, new);
    }
}
