//! Finds and renames details and named subjects, in every field that can hold one.

use super::{each_formula, of};
use crate::{
    Draft,
    document::{details, formula_text, lines},
};
use affectgraph::graph::{Body, Detail, Edge, Formula, FormulaOver, Graph, Node};

/// The subjects that a node names, with repeats.
pub fn of_node(graph: &Graph, node: &Node) -> Vec<String> {
    let (mut body, all) = (node.body.clone(), details::of_graph(graph));
    let given = node.choice().into_iter().flat_map(|it| it.options.iter()).flat_map(|(_, option)| option.with.iter());
    let given = given.filter(|(detail, _)| all.get(detail).copied().is_some_and(details::is_subject));
    let written = (of(node.kind()).formulas)(&mut body).into_iter().flat_map(|text| formula_text::subjects(text));
    written.chain(given.map(|(_, subject)| subject.trim().to_owned())).collect()
}

/// The same for an edge.
pub fn of_edge(edge: &Edge) -> Vec<String> {
    edge.only.iter().flat_map(|only| formula_text::subjects(only)).chain(edge.about.clone()).collect()
}

/// Renames a detail or a named subject, in the graph and in every scenario.
pub fn rename(draft: &mut Draft, old: &str, new: &str) {
    let follow = |name: &mut String| {
        if name.trim() == old {
            new.clone_into(name);
        }
    };
    let all = details::of_graph(&draft.graph);
    each_formula(draft, |text| formula_text::rename_subject(text, old, new));
    draft.each_node_mut(|_, node| match &mut node.body {
        Body::Stimulus(fields) => _ = fields.details.rename(old, new),
        Body::Formula(Formula { over: Some(FormulaOver::Listed(list)), .. }) => follow(list),
        Body::Choice(choice) => {
            for (_, option) in choice.options.iter_mut() {
                let given =
                    option.with.iter_mut().filter(|(name, _)| !matches!(all.get(name), Some(Detail::Number(_))));
                given.for_each(|(_, subject)| follow(subject));
                option.with.rename(old, new);
            }
        }
        _ => {}
    });
    if all.get(old).is_some() {
        draft.each_node_mut(|_, node| lines::rename_detail(node, old, new));
    }
    draft.each_edge_mut(|_, edge| edge.about.iter_mut().for_each(follow));
    draft.graph_mut().named.iter_mut().for_each(follow);
    for scenario in draft.all_scenarios_mut() {
        scenario.rename_named(old, new);
        details::events(scenario).for_each(|event| _ = event.details.rename(old, new));
        scenario.background.events.iter_mut().for_each(|event| _ = event.details.rename(old, new));
    }
}
