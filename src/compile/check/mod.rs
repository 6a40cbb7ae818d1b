//! The passes that find errors.

mod edges;
mod expressions;
mod labels;
mod nodes;
mod profiles;

pub(super) use edges::edges;
pub(crate) use expressions::expression;
pub(super) use expressions::{Expressions, expressions};
pub(super) use labels::labels;
pub(super) use nodes::nodes;
pub(super) use profiles::archetypes;
pub(crate) use profiles::{profile, setting};

use crate::{
    diagnostic::{Place, Report, quoted},
    graph::{Graph, Label, Node, check_name},
};

/// The node that `place` names, or else a report that there is none.
pub(crate) fn node<'a>(
    graph: &'a Graph,
    name: &str,
    place: impl FnOnce() -> Place,
    report: &mut Report,
) -> Option<&'a Node> {
    let node = graph.node(name);
    if node.is_none() {
        report.unknown(
            place(),
            "node",
            name,
            graph.names(),
            "add it to the graph's `nodes`, or name one that is there",
        );
    }
    node
}

pub(crate) fn name(name: &str, place: impl FnOnce() -> Place, report: &mut Report) {
    if let Err(fault) = check_name(name) {
        report.error(place(), fault.to_string(), format!("rename {}", quoted(name)));
    }
}

pub(crate) fn state(label: &Label, state: &str, place: Place, report: &mut Report) {
    let states = label.by.states();
    if !states.contains(&state) {
        let some: Vec<String> = states.iter().take(8).map(|state| quoted(state)).collect();
        let help = format!("the Label's states include {}", some.join(", "));
        report.unknown(place, "state", state, states, &help);
    }
}
