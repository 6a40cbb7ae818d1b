//! The document: typed nodes and edges, as a designer draws them, and the edits on them.
//!
//! A [`Graph`] may hold faults, as a file may. [`Program::compile`](crate::Program::compile) finds them.
//!
//! ```
//! use affectgraph::graph::{Edge, EdgeKind, Graph, Node, NodeKind};
//!
//! let mut graph = Graph::new();
//! graph.add_node("Bite", Node::new(NodeKind::Stimulus))?;
//! graph.add_node("Fear", Node::new(NodeKind::Emotion))?;
//! graph.add_edge("Bite", "Fear", Edge::new(EdgeKind::Push, 0.6));
//! let program = affectgraph::Program::compile(&graph)?;
//! assert_eq!(program.nodes().count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

/// Gives an enum without fields its `ALL` and its `name`. It does not compile if a variant is missing.
macro_rules! named_variants {
    ($type:ty { $($variant:ident),+ }) => {
        impl $type {
            /// Every variant, in the order in which they are declared.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name by which a file gives it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => stringify!($variant)),+ }
            }
        }
    };
}

mod choice;
mod curve;
mod document;
mod edge;
mod event;
pub(crate) mod formula;
mod fuzzy;
mod include;
mod kind;
mod label;
mod layout;
pub(crate) mod line;
mod memory;
mod name;
mod node;
mod profile;
mod range;
mod reads;
mod table;

pub use choice::{Among, Choice, ChoiceOption, Picking};
pub use curve::Curve;
pub use document::{Graph, Link};
pub use edge::{Edge, EdgeKind, Role};
pub use event::{Detail, EVENT_SUBJECTS, Merge};
pub use formula::{FORMULA_KEYWORDS, Formula, FormulaOver, FormulaTotal, spell_in_formula};
pub use fuzzy::{Defuzzify, Fuzzy, FuzzyRule, FuzzySet};
pub use include::Include;
pub(crate) use include::Included;
pub use kind::NodeKind;
pub use label::{Bands, Contender, Grid, Label, Nearest, Rule, Signs, StateStyle, Strongest};
pub use layout::{Frame, Layout, Note, Point};
pub use line::StateLine;
pub use memory::{Memory, Total};
pub(crate) use name::replace_name;
pub use name::{NameError, check_name};
pub use node::{Body, Condition, Decay, Dynamic, Level, Node, Over, Per, Sentiment, Stimulus};
pub use profile::{Archetype, Profile};
pub use range::Range;
pub(crate) use range::format_outside;
pub use table::Table;
