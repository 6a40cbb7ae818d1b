//! Puts derived nodes and Choices in the order in which they are evaluated, and refuses loops among them.

use super::check::Expressions;
use crate::{
    diagnostic::{Place, Report, quoted},
    graph::{
        Body, EdgeKind, Graph, NodeKind,
        formula::{self, Expr},
    },
};
use petgraph::{algo::kosaraju_scc, graph::DiGraph, graph::NodeIndex, visit::EdgeRef};
use std::collections::{BTreeMap, BTreeSet};

/// The positions of all Traits, Sentiments, Formulas, Fuzzy nodes and Labels, each after those that it is computed from.
pub(super) fn derived_nodes(graph: &Graph, expressions: &Expressions, report: &mut Report) -> Vec<usize> {
    let kinds: Vec<NodeKind> = graph.nodes().map(|(_, node)| node.kind()).collect();
    let derived = |position: &usize| {
        use NodeKind::*;
        match kinds[*position] {
            Trait | Sentiment | Formula | Fuzzy | Label => true,
            Signal | Stimulus | Emotion | Mood | Drive | Memory | Choice => false,
        }
    };
    let mut reads = DiGraph::<(), Option<usize>>::with_capacity(kinds.len(), 0);
    for _ in &kinds {
        reads.add_node(());
    }
    for (reader, (_, node)) in graph.nodes().enumerate().filter(|(position, _)| derived(position)) {
        // A `pace` acts over time, and `over` reads no value.
        let inputs = match &node.body {
            Body::Formula(fields) => formula::names(&fields.is),
            _ if node.pace().is_some() => continue,
            _ => node.inputs(),
        };
        for input in inputs.iter().filter_map(|name| graph.position(name)) {
            reads.add_edge(NodeIndex::new(reader), NodeIndex::new(input), None);
        }
    }
    for link in graph.edges().filter(|link| link.edge.kind == EdgeKind::Rest) {
        if let (Some(from), Some(to)) = (graph.position(link.from), graph.position(link.to).filter(derived))
            && EdgeKind::Rest.refusal(kinds[from], kinds[to]).is_none()
        {
            reads.add_edge(NodeIndex::new(to), NodeIndex::new(from), Some(link.index));
        }
    }
    // Unlike Tarjan's algorithm, Kosaraju's does not recurse, so a long chain cannot overflow the stack.
    let groups = kosaraju_scc(&reads);
    for group in groups.iter().filter(|group| group.len() > 1 || reads.contains_edge(group[0], group[0])) {
        let mut group = group.clone();
        group.sort_unstable();
        let names: Vec<&str> =
            group.iter().take(6).filter_map(|node| graph.node_at(node.index())).map(|(name, _)| name).collect();
        let listed = names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
        let more =
            if group.len() > names.len() { format!(" and {} more", group.len() - names.len()) } else { String::new() };
        let mut inside = reads.edges(group[0]).filter(|edge| group.binary_search(&edge.target()).is_ok());
        let is_inside =
            |name: &str| graph.position(name).is_some_and(|it| group.binary_search(&NodeIndex::new(it)).is_ok());
        let mut crosses_minds = false;
        for expr in group.iter().flat_map(|node| &expressions[node.index()]) {
            expr.walk(&mut |part| {
                if let Expr::Read(name) | Expr::Table { label: name, .. } = part {
                    crosses_minds |= name.owner.is_some() && is_inside(&name.word.text);
                }
            });
        }
        match inside.find_map(|edge| *edge.weight()) {
            _ if crosses_minds => report.error(
                Place::node(names[0]).name(),
                format!("a value depends on itself through another mind: {listed}{more}"),
                "lead it through an Emotion, a Mood or a Drive, or by a Push into a Sentiment, which takes a tick",
            ),
            Some(edge) => {
                let what = if kinds[group[0].index()] == NodeKind::Trait { "traits" } else { "values" };
                let message = format!("{what} are computed from one another in a loop: {listed}{more}");
                report.error(Place::edge(edge), message, "remove one of the Rest edges between them")
            }
            None => report.error(
                Place::node(names[0]).name(),
                format!("formulas or labels read one another in a loop: {listed}{more}"),
                "break the loop, or lead it through an Emotion, a Mood or a Drive, which takes a tick",
            ),
        }
    }
    groups.into_iter().flatten().map(NodeIndex::index).filter(derived).collect()
}

/// The positions of the Choices in the order in which they decide: the file's, but each after those that it follows.
pub(super) fn choices(graph: &Graph, report: &mut Report) -> Vec<usize> {
    let (mut waits_for, mut followers) = (BTreeMap::new(), BTreeMap::<usize, Vec<usize>>::new());
    for (position, choice) in graph.nodes().enumerate().filter_map(|(at, (_, node))| Some((at, node.choice()?))) {
        let leaders = choice.follows().filter(|name| graph.kind(name) == Some(NodeKind::Choice));
        let leaders: Vec<usize> = leaders.filter_map(|name| graph.position(name)).collect();
        leaders.iter().for_each(|leader| followers.entry(*leader).or_default().push(position));
        waits_for.insert(position, leaders.len());
    }
    let mut ready: BTreeSet<usize> = waits_for.extract_if(.., |_, count| *count == 0).map(|(at, _)| at).collect();
    let mut order = Vec::new();
    while let Some(position) = ready.pop_first() {
        order.push(position);
        for follower in followers.remove(&position).unwrap_or_default() {
            if *waits_for.entry(follower).and_modify(|count| *count -= 1).or_default() == 0 {
                waits_for.remove(&follower);
                ready.insert(follower);
            }
        }
    }
    let stuck: Vec<&str> = waits_for.keys().take(6).filter_map(|at| Some(graph.node_at(*at)?.0)).collect();
    if let Some(first) = stuck.first() {
        let listed = stuck.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
        let help = "remove a `yields_to` or a Picked(…), so that one of them can decide first";
        report.error(Place::node(first).name(), format!("choices wait for one another in a loop: {listed}"), help);
    }
    order
}
