//! Copy and paste. The clipboard holds a graph's RON, so it works between windows and with a text editor.

use crate::{Actions, Selection, View, document::free_name, nodes::subjects};
use affectgraph::{
    Source,
    graph::{Graph, Point},
};
use std::collections::BTreeSet;

const SHIFT: f32 = 56.0;

/// The selected nodes, or those of the selected frame, with the edges among them and the named subjects that they use.
pub fn copy(view: &View) -> Option<String> {
    let graph = view.graph;
    let selected: BTreeSet<&str> = view.selection.nodes_with_frame(&graph.layout).collect();
    let chosen = |name: &str| selected.contains(name);
    // Only an include can give a name with a prefix.
    let (mut part, plain) = (Graph::new(), |name: &str| name.replace('/', " "));
    for (name, node) in graph.nodes().filter(|(name, _)| chosen(name)) {
        part.add_node(&plain(name), node.clone()).ok()?;
        graph.layout.nodes.get(name).map(|at| part.layout.nodes.insert(plain(name), *at));
    }
    for link in graph.edges().filter(|link| chosen(link.from) && chosen(link.to)) {
        part.add_edge(&plain(link.from), &plain(link.to), link.edge.clone());
    }
    let in_nodes = part.nodes().flat_map(|(_, node)| subjects::of_node(graph, node));
    let used: BTreeSet<String> = in_nodes.chain(part.edges().flat_map(|link| subjects::of_edge(link.edge))).collect();
    part.named = graph.named.iter().filter(|name| used.contains(*name)).cloned().collect();
    (part.nodes().len() > 0).then(|| part.to_ron())
}

/// Adds the nodes and edges in `text` under free names, and selects them.
pub fn paste(view: &View, actions: &mut Actions, text: &str) {
    let Ok(mut part) = Graph::read(&Source::new("the clipboard", text)) else {
        return actions.say("The clipboard holds no nodes.");
    };
    let graph = view.graph;
    for name in part.names().filter(|name| graph.node(name).is_some()).map(str::to_owned).collect::<Vec<_>>() {
        let free = free_name(&name, |name| graph.node(name).or(part.node(name)).is_some());
        let _ = part.rename_node(&name, &free);
    }
    // Only one node can inherit what was saved under a name.
    for name in part.names().map(str::to_owned).collect::<Vec<_>>() {
        let is_free = |earlier: &String| graph.nodes().all(|(_, node)| !node.was.contains(earlier));
        if let Some(node) = part.node_mut(&name) {
            node.was.retain(is_free);
        }
    }
    // The copy goes below its original, and clear of earlier copies.
    let covers = |shift: f32| {
        let near = |a: &Point, b: &Point| (a.x - b.x).abs() < 150.0 && (a.y + shift - b.y).abs() < 50.0;
        part.layout.nodes.iter().take(50).any(|(_, new)| graph.layout.nodes.iter().any(|(_, old)| near(new, old)))
    };
    let shift = (0..200).map(|steps| steps as f32 * SHIFT).find(|shift| !covers(*shift)).unwrap_or(SHIFT);
    let entered = view.entered.map(str::to_owned);
    let pasted = Selection::of(part.names().map(str::to_owned));
    actions.edit("pasting", move |draft| {
        draft.add_named(part.named.clone());
        let graph = draft.graph_mut();
        for (name, node) in part.nodes() {
            _ = graph.add_node(name, node.clone());
            part.layout.nodes.get(name).map(|at| graph.layout.nodes.insert(name, Point::new(at.x, at.y + shift)));
        }
        if let Some(frame) = entered.and_then(|frame| graph.layout.frames.get_mut(&frame)) {
            frame.nodes.extend(part.names().map(str::to_owned));
        }
        part.edges().for_each(|link| _ = graph.add_edge(link.from, link.to, link.edge.clone()));
    });
    actions.go_to(pasted);
}
