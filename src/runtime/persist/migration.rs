//! The report of what a patch did to saved state.

use crate::diagnostic::quoted;
use std::fmt;

/// What could not be carried over as it was, from a snapshot or an earlier program. `Display` lists it for a log.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Migration {
    /// Saved names, each with the node that has it in its `was`.
    pub renamed: Vec<(String, String)>,
    /// What has no heir.
    pub dropped: Vec<Dropped>,
    /// The nodes that inherit nothing, and so start as in a new character.
    pub defaulted: Vec<String>,
    /// The nodes whose new range moved some saved values, standings or feelings, with how many.
    pub clamped: Vec<(String, usize)>,
    /// What was carried over, but reads differently under the new rules.
    pub changed: Vec<Changed>,
}

/// Something saved that the graph no longer has, under its saved names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dropped {
    /// A node, with all that it held.
    Node(String),
    /// A state of a node that is still there.
    State {
        /// The Label or Choice.
        node: String,
        /// The state.
        state: String,
    },
    /// An archetype.
    Archetype(String),
}

/// A new rule that moved something saved, with the present name of its node or archetype.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Changed {
    /// A Sentiment has another `per`, so what was learned was pooled or shared out.
    Per(String),
    /// A Sentiment or a Memory has another total, by its `over`, its `total` or its range.
    Total(String),
    /// The characters of an archetype have other tags.
    Tags(String),
    /// The characters of an archetype have other standings.
    Standings(String),
    /// An archetype that had been dropped is back, and its characters have it again.
    Regained(String),
    /// Some picks of a Choice were given up, since an option is `exclusive` or the Choice yields to another.
    Picks(String),
}

impl fmt::Display for Dropped {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Node(name) => out.write_str(name),
            Self::State { node, state } => write!(out, "{node} is '{state}'"),
            Self::Archetype(name) => write!(out, "archetype {name}"),
        }
    }
}

impl fmt::Display for Changed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Per(name) => write!(out, "refiled what {} had learned under its new `per`", quoted(name)),
            Self::Total(name) => write!(out, "changed the total of {}", quoted(name)),
            Self::Tags(name) => write!(out, "changed the tags of archetype {}", quoted(name)),
            Self::Standings(name) => write!(out, "changed the standings of archetype {}", quoted(name)),
            Self::Regained(name) => write!(out, "gave archetype {} back to its characters", quoted(name)),
            Self::Picks(name) => write!(out, "gave up some picks of {}", quoted(name)),
        }
    }
}

impl Migration {
    /// Whether everything was carried over as it was, under the same names.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for Migration {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let renamed = self.renamed.iter().map(|(old, new)| format!("renamed {} to {}", quoted(old), quoted(new)));
        let dropped = self.dropped.iter().map(|part| format!("dropped {}", quoted(&part.to_string())));
        let defaulted = self.defaulted.iter().map(|name| format!("defaulted {}", quoted(name)));
        let clamped = self.clamped.iter().map(|(name, count)| format!("clamped {count} of {}", quoted(name)));
        let lines = renamed.chain(dropped).chain(defaulted).chain(clamped);
        out.write_str(&lines.chain(self.changed.iter().map(Changed::to_string)).collect::<Vec<_>>().join("\n"))
    }
}
