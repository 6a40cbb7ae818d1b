//! Checks the names of states, where they are given and where they are used.

use crate::{
    diagnostic::{Place, Report, quoted},
    graph::{Graph, Node, Rule},
    limits,
};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The states of one Label or Choice.
pub(crate) struct States<'a> {
    names: IndexSet<&'a str, FxBuildHasher>,
    /// The number of cells in its rule. That is more than the names if a state fills several.
    pub cells: usize,
}

impl<'a> States<'a> {
    pub fn of(node: &'a Node) -> Option<Self> {
        let names = IndexSet::from_iter(node.states()?);
        let cells = match node.label().map(|label| &label.by) {
            Some(Rule::Grid(grid)) => grid.rows.iter().map(Vec::len).sum(),
            Some(Rule::Signs(signs)) => signs.names.len(),
            _ => names.len(),
        };
        Some(Self { names, cells })
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.names.iter().copied()
    }

    pub fn check_lengths(&self, place: Place, report: &mut Report) {
        if let Some(state) = self.names().find(|state| state.len() > limits::NAME_BYTES) {
            let message = format!("a state's name cannot be longer than {} bytes", limits::NAME_BYTES);
            report.error(place, message, format!("rename {}", quoted(state)));
        }
    }

    pub fn check_use(&self, state: &str, place: Place, report: &mut Report) {
        if !self.names.contains(state) {
            let some: Vec<String> = self.names().take(8).map(quoted).collect();
            report.unknown(place, "state", state, self.names(), &format!("its states include {}", some.join(", ")));
        }
    }
}

/// Lists the states of each node once, however often they are used.
#[derive(Default)]
pub(crate) struct StatesByNode<'a>(FxHashMap<usize, Option<States<'a>>>);

impl<'a> StatesByNode<'a> {
    pub fn get(&mut self, graph: &'a Graph, name: &str) -> Option<&States<'a>> {
        let node = graph.node(name).filter(|node| node.kind().has_states())?;
        self.0.entry(graph.position(name)?).or_insert_with(|| States::of(node)).as_ref()
    }
}
