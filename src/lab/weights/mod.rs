//! A graph's weights as tables of sources by targets, for spreadsheets.
//!
//! ```
//! use affectgraph::{Source, graph::Graph, lab::weights};
//!
//! let mut graph = Graph::read(&Source::open("graphs/mind_module/mind.ron")?)?;
//! let changes = weights::read(&graph, &Source::new("tuning.csv", "Gain;Joy\ncheerfulness;1,5\n"))?;
//! assert_eq!(changes[0].to_string(), r#"change Gain from "Cheerfulness" to "Joy": 2 to 1.5"#);
//! weights::apply(&mut graph, &changes);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cells;
mod change;
mod export;
mod import;
mod names;
mod numbers;

pub use change::{Change, apply};
pub use export::{Sheet, to_csv};
pub use import::read;
pub use numbers::read_block;

use crate::graph::{Edge, EdgeKind, NodeKind, Role};
use std::fmt;

/// The most cells that are written or read at once.
const MOST_CELLS: usize = 4_000_000;

/// The edges that share a table: one kind, acting on one role. It has at most one edge between two nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layer {
    kind: EdgeKind,
    role: Role,
}

impl Layer {
    /// Every layer that can hold an edge.
    pub const ALL: &[Self] = &[
        Self { kind: EdgeKind::Push, role: Role::Target },
        Self { kind: EdgeKind::Push, role: Role::Actor },
        Self { kind: EdgeKind::Push, role: Role::Witness },
        Self { kind: EdgeKind::Gain, role: Role::Target },
        Self { kind: EdgeKind::Rest, role: Role::Target },
        Self { kind: EdgeKind::Imprint, role: Role::Target },
        Self { kind: EdgeKind::Relay, role: Role::Target },
    ];

    /// The layer that an edge is in.
    pub fn of(edge: &Edge) -> Self {
        Self { kind: edge.kind, role: edge.role() }
    }

    /// The kind of its edges.
    pub fn kind(self) -> EdgeKind {
        self.kind
    }

    /// Whom its edges act on.
    pub fn role(self) -> Role {
        self.role
    }

    /// Why it cannot join these kinds of node, or `None` if it can.
    pub fn refusal(self, from: NodeKind, to: NodeKind) -> Option<&'static str> {
        let needs_event = self.role != Role::Target && from != NodeKind::Stimulus;
        self.kind.refusal(from, to).or(needs_event.then_some("only a Stimulus has an actor and witnesses"))
    }
}

/// As the corner of its table names it: `Gain`, `Push on Actor`.
impl fmt::Display for Layer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.role {
            Role::Target => write!(out, "{}", self.kind),
            role => write!(out, "{} on {}", self.kind, role.name()),
        }
    }
}
