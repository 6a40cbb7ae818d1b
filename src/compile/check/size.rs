//! Checks the limits on a graph as a whole.

use crate::{
    compile::appraisal::details,
    diagnostic::{Place, Report},
    graph::{Graph, Merge},
    limits,
};

/// Passing a limit closes the report, since looking for more faults in so large a graph could take too long.
pub(crate) fn size(graph: &Graph, report: &mut Report) {
    let nodes = Place::root().key("nodes");
    let mut choices = graph.nodes().filter(|(_, node)| node.choice().is_some());
    if graph.nodes().len() > limits::NODES {
        report.error(nodes, format!("this graph has more than {} nodes", limits::NODES), "split it into several minds");
    } else if let Some((name, _)) = choices.nth(limits::CHOICES) {
        let message = format!("this graph has more than {} Choices", limits::CHOICES);
        report.error(Place::node(name).name(), message, "merge some: one Choice can have thousands of options");
    } else if details(graph).len() > limits::DETAILS {
        report.error(nodes, format!("the stimuli have more than {} different details", limits::DETAILS), "reuse names");
    } else if formula_bytes(graph) > limits::ALL_FORMULA_BYTES as u64 {
        let message = format!("this graph's formulas add up to more than {} MiB", limits::ALL_FORMULA_BYTES >> 20);
        let help = "move what they share into a Formula of its own; a node's `merge` counts for each edge into it";
        report.error(nodes, message, help);
    } else {
        return;
    }
    report.close();
}

fn formula_bytes(graph: &Graph) -> u64 {
    let merges = graph.edges().filter_map(|link| link.edge.merge.as_ref().or_else(|| graph.node(link.to)?.merge()));
    let merges = merges.filter_map(|rule| if let Merge::Formula(text) = rule { Some(text.as_str()) } else { None });
    graph
        .nodes()
        .flat_map(|(_, node)| node.formulas())
        .chain(merges)
        .chain(graph.edges().filter_map(|link| link.edge.only.as_deref()))
        .map(|text| text.len() as u64)
        .sum()
}
