//! Makes nodes do nothing, while those that name them still compile.

use affectgraph::{
    Program,
    graph::{Body, Formula, Graph, Node, NodeKind, spell_in_formula},
};
use std::collections::{BTreeMap, HashSet};

/// Far longer than any measurement, in seconds.
const NEVER: f64 = 1e7;

/// The nodes that do work of their own, by kind.
pub fn candidates(graph: &Graph) -> BTreeMap<NodeKind, Vec<&str>> {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (name, node) in graph.nodes().filter(|(_, node)| !matches!(node.kind(), NodeKind::Trait | NodeKind::Signal)) {
        kinds.entry(node.kind()).or_default().push(name);
    }
    kinds
}

/// The graph with these nodes cut off from their edges and idle, if that compiles. It has no includes.
pub fn without(original: &Graph, nodes: &[&str]) -> Option<Program> {
    let (mut graph, inert) = (original.clone(), HashSet::<&str>::from_iter(nodes.iter().copied()));
    graph.retain_edges(|link| !inert.contains(link.from) && !inert.contains(link.to));
    let read = HashSet::<String>::from_iter(original.names().flat_map(|name| original.inputs_of(name)));
    for name in nodes {
        let node = graph.node_mut(name)?;
        match &mut node.body {
            Body::Formula(_) | Body::Fuzzy(_) => {
                // An appraisal stays one, or those that read it would be worked out in each tick.
                let stimuli = original.stimuli_of(name).into_iter().map(spell_in_formula);
                let mut constant = Formula::default();
                constant.is = stimuli.map(|stimulus| format!("0 * {stimulus} + ")).chain(["0".into()]).collect();
                node.body = Body::Formula(constant);
            }
            Body::Choice(choice) => {
                choice.every = NEVER;
                choice.options.iter_mut().for_each(|(_, option)| option.score = "0".into());
            }
            Body::Stimulus(stimulus) => {
                (stimulus.requires, stimulus.among) = Default::default();
                stimulus.when.iter_mut().for_each(|when| *when = "0".into());
            }
            // Under another name it inherits no feelings or records.
            Body::Sentiment(_) | Body::Memory(_) => graph.rename_node(name, &unused_name(&graph)).ok()?,
            Body::Label(_) if !read.contains(*name) => _ = graph.remove_node(name),
            _ => {}
        }
    }
    // A snapshot keeps its cached sums only under its own graph. With this node, neither side of a comparison does.
    graph.add_node(&unused_name(&graph), Node::new(NodeKind::Signal)).ok()?;
    Program::compile(&graph).ok()
}

fn unused_name(graph: &Graph) -> String {
    (0..).map(|number| format!("Idle{number}")).find(|name| graph.node(name).is_none()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use affectgraph::{Notice, files, lab::frame::Town};
    use std::path::Path;

    #[test]
    fn each_node_of_each_shipped_graph_can_be_made_inert() {
        let paths = files::find_ron(Path::new("../graphs")).unwrap();
        let (mut tried, mut refused) = (0, Vec::new());
        for path in paths.iter().filter(|path| path.ends_with("mind.ron")) {
            let graph = Program::load(path).unwrap().graph().flattened();
            for (kind, nodes) in candidates(&graph) {
                refused.extend(without(&graph, &nodes).is_none().then(|| format!("{path:?}: each {kind}")));
                for node in nodes {
                    tried += 1;
                    refused.extend(without(&graph, &[node]).is_none().then(|| format!("{path:?}: {node}")));
                }
            }
        }
        assert!(tried > 300 && refused.is_empty(), "{tried} {refused:#?}");
    }

    #[test]
    fn an_inert_choice_picks_nothing_and_an_inert_memory_holds_nothing() {
        let text = r#"Graph(format: 1, nodes: {"Hit": Stimulus(), "Hits": Memory(),
            "Act": Choice(options: {"Wave": (score: "1", lasts: 0.1)})}, edges: [Push(from: "Hit", to: "Hits", weight: 0.1)])"#;
        let program = Program::read(&affectgraph::Source::new("mind.ron", text)).unwrap();
        let mut town = Town::new(&program, 4, 2).unwrap();
        (0..60).for_each(|_| _ = town.frame().unwrap());
        let is_busy = |inert: &[&str]| {
            let mut town = town.with_program(without(program.graph(), inert).unwrap()).unwrap();
            (0..30).for_each(|_| _ = town.frame().unwrap());
            let world = &mut town.world;
            world.step_by(60);
            let picks = world.drain_outbox().any(|notice| matches!(notice, Notice::Pick(_)));
            let holds =
                |(_, node)| world.characters().any(|who| world.memories(who, node).is_ok_and(|it| it.count() > 0));
            (picks, world.program().nodes().any(holds))
        };
        assert_eq!([&[][..], &["Act"], &["Hits"]].map(is_busy), [(true, true), (false, true), (true, false)]);
    }
}
