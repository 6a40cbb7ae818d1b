//! Graph in, Program out: a list of small passes, each of which reports every fault that it finds.

mod appraisal;
pub(crate) mod arithmetic;
pub(crate) mod check;
pub(crate) mod code;
pub(crate) mod index;
mod lines;
#[cfg(feature = "lab")]
mod liveness;
mod lower;
mod optimize;
mod order;
pub(crate) mod plan;
mod program;
pub(crate) mod routine;
pub(crate) mod subjects;
pub(crate) mod warn;

#[cfg(feature = "lab")]
pub(crate) use lines::{WORDS as PLACEHOLDER_WORDS, pieces as line_pieces};
pub use program::{DetailId, NodeId, Program, StimulusId};
pub(crate) use {code::*, index::*, plan::*, routine::*};

use crate::{diagnostic::Report, graph::Graph};

/// Runs the passes. There is a plan only if `report` is free of errors, the reader's included.
pub(crate) fn compile(graph: &Graph, report: &mut Report) -> Option<plan::Plan> {
    if graph.includes != graph.included.of {
        let place = crate::diagnostic::Place::root().key("includes");
        report.error(place, "the includes are not loaded", "call Graph::load_includes before compiling");
        return None;
    }
    check::size(graph, report);
    if report.is_closed() {
        return None;
    }
    let appraisals = appraisal::Appraisals::of(graph);
    let subjects = subjects::SubjectNames::of(graph);
    check::named(graph, &subjects, report);
    check::nodes(graph, report);
    check::edges(graph, report);
    check::events(graph, &appraisals, &subjects, report);
    check::labels(graph, report);
    check::choices(graph, report);
    check::archetypes(graph, report);
    let expressions = check::expressions(graph, &appraisals, &subjects, report);
    let lines = lines::lines(graph, &subjects.details, report);
    let order = order::derived_nodes(graph, &expressions, report);
    let choices = order::choices(graph, report);
    if report.failed() {
        return None;
    }
    let mut plan = lower::lower(graph, &appraisals, &subjects, &expressions, &order, &choices, report);
    if report.failed() {
        return None;
    }
    warn::warnings(graph, &appraisals, report);
    optimize::optimize(&mut plan);
    Some(plan::Plan { lines, ..plan })
}
