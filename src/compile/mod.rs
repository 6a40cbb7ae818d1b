//! Graph in, Program out: a list of small passes, each of which reports every fault that it finds.

pub(crate) mod check;
pub(crate) mod code;
mod lower;
mod order;
pub(crate) mod plan;
mod program;
mod warn;

pub use program::{NodeId, Program, StimulusId};

use crate::{diagnostic::Report, graph::Graph};

/// Runs the passes. There is a plan only if `report` is free of errors, the reader's included.
pub(crate) fn compile(graph: &Graph, report: &mut Report) -> Option<plan::Plan> {
    check::nodes(graph, report);
    check::edges(graph, report);
    check::labels(graph, report);
    check::archetypes(graph, report);
    let expressions = check::expressions(graph, report);
    let order = order::derived_nodes(graph, report);
    if report.failed() {
        return None;
    }
    warn::surprises(graph, report);
    Some(lower::lower(graph, &expressions, &order))
}
