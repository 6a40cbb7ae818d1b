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

mod change;
mod export;
mod import;
mod names;

#[doc(hidden)]
pub use super::{links::disabling_help, sheet::numbers::read_block};
pub use change::{WeightChange, apply};
pub use export::{Sheet, to_csv};
pub use import::read;

use crate::graph::{Edge, EdgeKind, Graph, Link, NodeKind, Role};
use std::{collections::BTreeSet, fmt};

/// The edges that share a table: those with the same kind, `on`, `about` and `only`. It has at most one between two
/// nodes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Layer {
    kind: EdgeKind,
    on: Option<Role>,
    about: Option<String>,
    /// It is on one line, as a cell has to be.
    only: Option<String>,
}

impl Layer {
    /// The layers that every graph has.
    pub const USUAL: &[Self] = &[
        Self { kind: EdgeKind::Push, on: None, about: None, only: None },
        Self { kind: EdgeKind::Push, on: Some(Role::Actor), about: None, only: None },
        Self { kind: EdgeKind::Push, on: Some(Role::Witness), about: None, only: None },
        Self { kind: EdgeKind::Gain, on: None, about: None, only: None },
        Self { kind: EdgeKind::Rest, on: None, about: None, only: None },
        Self { kind: EdgeKind::Imprint, on: None, about: None, only: None },
        Self { kind: EdgeKind::Relay, on: None, about: None, only: None },
    ];

    /// The usual layers, and any other that has an edge in this graph.
    pub fn all(graph: &Graph) -> Vec<Self> {
        let used = graph.edges().map(|link| Self::of(graph, link));
        used.chain(Self::USUAL.iter().cloned()).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The layer that one of a graph's edges is in.
    pub fn of(graph: &Graph, link: Link) -> Self {
        let only = link.edge.only.as_ref().map(|text| text.trim().replace(char::is_control, " "));
        Self { kind: link.edge.kind, on: link.edge.on, about: link.edge.about.clone(), only }
            .for_source(graph, link.from)
    }

    /// Drops `on: Target` if the source is a Stimulus, where that is the default. From an appraisal it is not.
    fn for_source(self, graph: &Graph, from: &str) -> Self {
        let implied = self.on == Some(Role::Target) && graph.kind(from) == Some(NodeKind::Stimulus);
        Self { on: self.on.filter(|_| !implied), ..self }
    }

    fn edge(&self, weight: f64) -> Edge {
        Edge { on: self.on, about: self.about.clone(), only: self.only.clone(), ..Edge::new(self.kind, weight) }
    }

    /// The kind of its edges.
    pub fn kind(&self) -> EdgeKind {
        self.kind
    }

    /// Whom its edges act on. `None` means the target from a Stimulus, and everyone from an appraisal.
    pub fn on(&self) -> Option<Role> {
        self.on
    }

    /// Whom its edges are about, unless that is the other party.
    pub fn about(&self) -> Option<&str> {
        self.about.as_deref()
    }

    /// The formula without which its edges do nothing.
    pub fn only(&self) -> Option<&str> {
        self.only.as_deref()
    }

    /// Why it cannot join these kinds of node, or `None` if it can.
    pub fn refusal(&self, from: NodeKind, to: NodeKind) -> Option<&'static str> {
        let needs_subject = self.about.is_some() && !to.has_subjects();
        let own = self.source_refusal(from, from.is_computed() && self.kind == EdgeKind::Push, to == NodeKind::Formula);
        self.kind.refusal(from, to).or(own).or(needs_subject.then_some("only a Sentiment or a Memory is about someone"))
    }

    fn source_refusal(&self, from: NodeKind, is_appraisal: bool, into_formula: bool) -> Option<&'static str> {
        if is_appraisal {
            let fits = self.kind == EdgeKind::Push || self.kind == EdgeKind::Rest && into_formula;
            return (!fits).then_some("an appraisal can only Push, or lead into a Formula by a Rest edge");
        }
        if self.only.is_some() && self.kind == EdgeKind::Push && from != NodeKind::Stimulus {
            return Some("only the Push of a Stimulus or an appraisal has `only`");
        }
        let needs_event = self.on.is_some() || self.about.is_some();
        (needs_event && from != NodeKind::Stimulus)
            .then_some("only a Stimulus or an appraisal has participants and subjects")
    }
}

/// Why this Trait cannot take an edge that other Traits can: one is either computed or drifts, and only events move it.
/// `of_event` is whether the source is a Stimulus or an appraisal. Any other kind of node gives `None`.
#[doc(hidden)]
pub fn drift_refusal(graph: &Graph, edge: EdgeKind, of_event: bool, to: &str) -> Option<&'static str> {
    match edge {
        _ if graph.kind(to) != Some(NodeKind::Trait) => None,
        EdgeKind::Rest => graph.inflows(to).other.then_some("a Trait that events move cannot be computed from others"),
        _ if !graph.is_settable(to) => Some("a Trait that is computed from others cannot drift"),
        EdgeKind::Push if !of_event => Some("only an event moves a Trait, and the source reads none"),
        _ => None,
    }
}

/// As the corner of its table names it: `Gain`, `Push on Actor`, `Push about item`, `Relay only Trust > 0`.
impl fmt::Display for Layer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.kind)?;
        self.on.iter().try_for_each(|role| write!(out, " on {}", role.name()))?;
        self.about.iter().try_for_each(|subject| write!(out, " about {subject}"))?;
        self.only.iter().try_for_each(|formula| write!(out, " only {formula}"))
    }
}
