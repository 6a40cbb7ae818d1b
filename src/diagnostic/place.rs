//! Where in a document a fault lies. Passes name a place; only `format` knows about text.

use std::{fmt, ops::Range};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

impl Step {
    /// Cuts a key to the length that a place stores. Places are copied often, and a faulty name can be as long as its
    /// file.
    pub fn truncated_key(key: &str) -> &str {
        &key[..key.floor_char_boundary(4 * crate::limits::NAME_BYTES)]
    }
}

/// A path from the root of a document, such as `nodes`, `Fear`, `rest`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Place {
    pub steps: Vec<Step>,
    /// Whether it points at the last key, and not at that key's value.
    pub on_key: bool,
    /// A byte range within a text value, such as one word of a formula.
    pub within: Option<Range<usize>>,
}

impl Place {
    pub fn root() -> Self {
        Self::default()
    }

    pub fn node(name: &str) -> Self {
        Self::root().key("nodes").key(name)
    }

    pub fn edge(index: usize) -> Self {
        Self::root().key("edges").index(index)
    }

    pub fn key(&self, key: &str) -> Self {
        self.then(Step::Key(Step::truncated_key(key).to_owned()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    pub fn name(&self) -> Self {
        Self { on_key: true, ..self.clone() }
    }

    pub fn within(&self, bytes: Range<usize>) -> Self {
        Self { within: Some(bytes), ..self.clone() }
    }

    fn then(&self, step: Step) -> Self {
        Self { steps: self.steps.iter().cloned().chain([step]).collect(), ..Self::default() }
    }

    pub fn key_in(&self, section: &str) -> Option<&str> {
        match &self.steps[..] {
            [Step::Key(first), Step::Key(key), ..] if first == section => Some(key),
            _ => None,
        }
    }

    pub fn index_in(&self, section: &str) -> Option<usize> {
        match &self.steps[..] {
            [Step::Key(first), Step::Index(index), ..] if first == section => Some(*index),
            _ => None,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (depth, step) in self.steps.iter().enumerate() {
            match step {
                Step::Key(key) if depth == 0 => write!(out, "{key}")?,
                Step::Key(key) => write!(out, "[{}]", super::quoted(key))?,
                Step::Index(index) => write!(out, "[{index}]")?,
            }
        }
        Ok(())
    }
}
