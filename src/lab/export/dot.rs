//! Writes a graph in Graphviz's DOT language.

use super::text::printable;
use crate::{
    graph::{Choice, EdgeKind, Graph, NodeKind, Role},
    lab::{links, short_number},
};

/// Graphviz reads both backslash escapes and HTML entities in a label.
fn label(text: &str) -> String {
    let text = printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{text}\"")
}

/// A graph as DOT, for `dot -Tsvg`. Names appear only as labels, so any name is safe.
pub fn to_dot(graph: &Graph) -> String {
    let mut dot = format!("digraph {{\n  label={};\n  rankdir=LR;\n", label(&graph.name));
    dot +=
        "  node [fontname=\"sans-serif\", style=\"filled,rounded\"];\n  edge [fontname=\"sans-serif\", fontsize=10];\n";
    for (position, (name, node)) in graph.nodes().enumerate() {
        let (shape, fill) = match node.kind() {
            NodeKind::Trait => ("box", "#d9d2f3"),
            NodeKind::Signal => ("parallelogram", "#cdeee8"),
            NodeKind::Stimulus => ("cds", "#fbe9b7"),
            NodeKind::Sentiment => ("hexagon", "#f6d3e6"),
            NodeKind::Emotion => ("ellipse", "#fbd5c2"),
            NodeKind::Mood => ("doubleoctagon", "#cde2fa"),
            NodeKind::Drive => ("cylinder", "#d6efc7"),
            NodeKind::Memory => ("folder", "#efdcc8"),
            NodeKind::Formula | NodeKind::Fuzzy => ("component", "#e4e6ea"),
            NodeKind::Label => ("note", "#ffffff"),
            NodeKind::Choice => ("diamond", "#ffd9a8"),
        };
        let (text, kind) = (label(name), node.kind());
        dot += &format!("  n{position} [label={text}, shape={shape}, fillcolor=\"{fill}\", tooltip=\"{kind}\"];\n");
        let performed = node.choice().map_or(Vec::new(), Choice::performs);
        for stimulus in performed.iter().filter_map(|name| graph.position(name)) {
            dot += &format!("  n{position} -> n{stimulus} [color=\"#999999\", arrowhead=vee];\n");
        }
        for input in graph.inputs_of(name).iter().filter_map(|input| graph.position(input)) {
            dot += &format!("  n{input} -> n{position} [color=\"#999999\", arrowhead=vee];\n");
        }
    }
    for link in graph.edges() {
        let (Some(from), Some(to), edge) = (graph.position(link.from), graph.position(link.to), link.edge) else {
            continue;
        };
        let (style, sign) = match edge.kind {
            EdgeKind::Push => ("solid", ""),
            EdgeKind::Gain => ("dashed", "×"),
            EdgeKind::Rest => ("dotted", "rest "),
            EdgeKind::Relay => ("bold", "relay "),
            EdgeKind::Imprint => ("bold", "imprint "),
        };
        let color = if edge.weight < links::neutral_weight(graph, link) { "#d55e00" } else { "#0072b2" };
        let role = if edge.role() == Role::Target { String::new() } else { format!(" on {}", edge.role().name()) };
        let rule = links::replacing_rule(graph, link).map_or(String::new(), |rule| rule.name().to_lowercase() + " ");
        let mut text = format!("{sign}{rule}{}{role}", short_number(edge.weight));
        text.extend(edge.about.iter().map(|subject| format!(" about {subject}")));
        text.extend(edge.only.iter().map(|formula| format!(" only {formula}")));
        dot += &format!("  n{from} -> n{to} [label={}, style={style}, color=\"{color}\"];\n", label(&text));
        for input in links::reads(graph, link).iter().filter_map(|input| graph.position(input)) {
            dot += &format!("  n{input} -> n{to} [color=\"#999999\", arrowhead=vee];\n");
        }
    }
    dot + "}\n"
}
