//! The passes that find errors in a graph. Each reports every fault that it finds.

mod choices;
mod edges;
mod events;
mod expressions;
mod fuzzy;
mod labels;
mod nodes;
mod profiles;
mod size;
mod states;
mod subjects;

pub(super) use choices::choices;
pub(super) use edges::edges;
pub(super) use events::events;
#[cfg(feature = "lab")]
pub(crate) use expressions::expression;
pub(super) use expressions::{Expressions, expressions};
pub(super) use labels::labels;
pub(super) use nodes::nodes;
pub(super) use profiles::archetypes;
#[cfg(feature = "lab")]
pub(crate) use profiles::assignment;
pub(crate) use profiles::profile;
pub(crate) use size::size;
pub(crate) use states::{States, StatesByNode};
pub(super) use subjects::named;

use crate::{
    diagnostic::{Place, Report, quoted},
    graph::{Graph, Node, NodeKind, check_name},
};
use rustc_hash::FxHashSet;

/// Looks up a node, and reports at `place` if there is none.
pub(crate) fn node<'a>(
    graph: &'a Graph,
    name: &str,
    place: impl FnOnce() -> Place,
    report: &mut Report,
) -> Option<&'a Node> {
    let node = graph.node(name);
    if node.is_none() {
        let help = "add it to the graph's `nodes`, or name one that is there";
        report.unknown(place(), "node", name, graph.names(), help);
    }
    node
}

/// Like [`node`], but a node of a kind that does not fit is reported too, with `help`.
pub(crate) fn node_of_kind<'a>(
    graph: &'a Graph,
    name: &str,
    place: Place,
    fits: fn(NodeKind) -> bool,
    help: &str,
    report: &mut Report,
) -> Option<&'a Node> {
    let node = node(graph, name, || place.clone(), report)?;
    if !fits(node.kind()) {
        report.error(place, format!("{} is {}", quoted(name), node.kind().with_article()), help);
    }
    fits(node.kind()).then_some(node)
}

pub(crate) fn name(name: &str, place: impl FnOnce() -> Place, report: &mut Report) {
    if let Err(fault) = check_name(name) {
        report.error(place(), fault.to_string(), format!("rename {}", quoted(name)));
    }
}

fn prefixes(graph: &Graph) -> FxHashSet<&str> {
    graph.includes.iter().filter_map(|include| include.prefix.as_deref()).collect()
}

/// Like [`name`], but each part of `prefix/Name` is a name if the graph has that prefix.
fn prefixed_name(
    graph: &Graph,
    prefixes: &FxHashSet<&str>,
    text: &str,
    place: impl Fn() -> Place,
    report: &mut Report,
) {
    let included = |(prefix, _): (&str, &str)| prefixes.contains(prefix);
    let nested = graph.included.flattened && text.contains('/')
        || graph.included.parts().node(text).is_some()
        || graph.included.parts().archetypes.get(text).is_some();
    if nested {
        return;
    }
    if text.split_once('/').is_some_and(included) {
        text.split('/').for_each(|part| name(part, &place, report));
    } else {
        name(text, place, report);
    }
}

fn not_negative(number: f64, place: &Place, field: &str, report: &mut Report) {
    if report.number(|| place.key(field), number) && number < 0.0 {
        report.error(place.key(field), format!("`{field}` cannot be negative"), "write 0 or more");
    }
}
