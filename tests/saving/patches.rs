//! The exact text that common edits leave.

use crate::{MIND, WALK, graph, saved, scenario, source};
use affectgraph::graph::*;

#[track_caller]
fn assert_becomes(before: &str, after: &str, edit: impl FnOnce(&mut Graph)) {
    assert_eq!(MIND.matches(before).count(), 1);
    assert_eq!(saved(MIND, edit), MIND.replace(before, after));
}

#[test]
fn a_new_item_gets_a_line_of_its_own() {
    assert_becomes("(1, 1)])),\n", "(1, 1)])),\n        Push(from: \"Dark\", to: \"Fear\", weight: 1),\n", |graph| {
        graph.add_edge("Dark", "Fear", Edge::new(EdgeKind::Push, 1.0));
    });
    assert_becomes(
        "        ),\n    },\n    edges",
        "        ),\n        \"Joy\": Emotion(),\n    },\n    edges",
        |graph| {
            graph.add_node("Joy", Node::new(NodeKind::Emotion)).unwrap();
        },
    );
}

#[test]
fn new_lines_follow_the_indentation_and_commas_of_the_file() {
    let text = "(\r\n\tformat: 1,\r\n\tnodes: {\r\n\t\t\"A\": Mood() // last\r\n\t}\r\n)";
    let after = saved(text, |graph| {
        graph.add_node("B", Node::new(NodeKind::Mood)).unwrap();
        graph.layout.nodes.insert("B", Point::new(0.1, 2.0));
    });
    let expected = "(\n\tformat: 1,\n\tnodes: {\n\t\t\"A\": Mood(), // last\n\t\t\"B\": Mood()\n\t},\n\
        \tlayout: (\n\t\tnodes: {\n\t\t\t\"B\": (0.1, 2),\n\t\t},\n\t)\n)";
    assert_eq!(after, expected.replace('\n', "\r\n"));
}

#[test]
fn a_removed_item_takes_its_own_comment_and_leaves_the_one_above() {
    let line = "        Push(from: \"Bite\", to: \"Fear\", weight: 0.60), // from the survey\n";
    assert_becomes(line, "", |graph| graph.retain_edges(|link| link.index != 0));
    let emptied = saved(MIND, |graph| graph.retain_edges(|_| false));
    assert!(emptied.contains("    edges: [\n        // Events\n\n        // The rest\n    ],\n"), "{emptied}");
}

#[test]
fn a_changed_edge_keeps_its_comment_when_its_neighbour_goes() {
    let after = saved(MIND, |graph| {
        graph.edge_mut(1).unwrap().weight = 0.3;
        graph.retain_edges(|link| link.index != 0);
    });
    assert!(after.contains("weight: 0.3, on: Some(Actor)), // slowly") && !after.contains("survey"), "{after}");
}

#[test]
fn a_field_comes_and_goes_within_its_line() {
    assert_becomes("0.60)", "0.60, on: Witness)", |graph| graph.edge_mut(0).unwrap().on = Some(Role::Witness));
    assert_becomes(", on: Some(Actor)", "", |graph| graph.edge_mut(1).unwrap().on = None);
    assert_becomes("Some(Actor)", "Some(Witness)", |graph| graph.edge_mut(1).unwrap().on = Some(Role::Witness));
    assert_becomes("Rest(weight", "Push(weight", |graph| graph.edge_mut(3).unwrap().kind = EdgeKind::Push);
    assert_becomes("decay: HalfLife(4.0), ", "", |graph| {
        let Body::Emotion(fear) = &mut graph.node_mut("Fear").unwrap().body else { panic!("Fear is an Emotion") };
        fear.decay = Decay::HalfLife(10.0);
    });
}

#[test]
fn a_moved_entry_takes_its_comment_along() {
    let mut document = scenario(WALK);
    let bite = document.timeline.remove(1);
    document.timeline.push(bite);
    let line = WALK.split_inclusive('\n').find(|line| line.contains("// ouch")).unwrap();
    let expected = WALK.replace(line, "").replace("    ],\n", &format!("{line}    ],\n"));
    assert_eq!(document.write_over(&source(WALK)).text(), expected);
}

#[test]
fn fresh_text_has_one_item_a_line_and_no_defaults() {
    let text = r#"(layout: (notes: [(text: "Hi", at: (1e9, -1e300))]), nodes: {"A": Emotion(rest: 0.0, range: (0, 2.50)),
        "B": Label(by: Grid(x: "A", y: "A", rows: [["a", "b"], ["c", "d"]]))}, archetypes: {}, format: 1,
        edges: [Gain(from: "A", to: "Gone", weight: 0.000000001, curve: None)])"#;
    let expected = r#"Graph(
    format: 1,
    nodes: {
        "A": Emotion(range: (0, 2.5)),
        "B": Label(
            by: Grid(x: "A", y: "A", rows: [
                ["a", "b"],
                ["c", "d"],
            ]),
        ),
    },
    edges: [
        Gain(from: "A", to: "Gone", weight: 1e-9),
    ],
    layout: (
        notes: [
            (at: (1000000, -1000000), text: "Hi"),
        ],
    ),
)
"#;
    assert_eq!(graph(text).to_ron(), expected);
    assert_eq!(graph(text).layout.notes[0].at, Point::new(1e6, -1e6));
    assert_eq!(graph(text).write_over(&source("Graph(\r\n<<<<<<<")).text(), expected.replace('\n', "\r\n"));
}

#[test]
fn a_weight_that_is_not_finite_still_leaves_a_file_that_opens() {
    for (weight, written) in [(f64::NAN, 0.0), (f64::NEG_INFINITY, f64::MIN)] {
        let after = saved(MIND, |graph| graph.edge_mut(0).unwrap().weight = weight);
        assert_eq!(graph(&after).edge(0).unwrap().edge.weight, written);
    }
}

#[test]
fn a_rename_that_touches_every_edge_of_a_huge_graph_changes_only_the_name() {
    let mut huge = Graph::new();
    huge.add_node("Hub", Node::new(NodeKind::Signal)).unwrap();
    for name in (0..100_000).map(|index| format!("N{index}")) {
        huge.add_node(&name, Node::new(NodeKind::Emotion)).unwrap();
        huge.add_edge("Hub", &name, Edge::new(EdgeKind::Push, 0.5));
    }
    let text = huge.to_ron().replace("0.5)", "0.50)");
    huge.rename_node("Hub", "Core").unwrap();
    assert!(huge.write_over(&source(&text)).text() == text.replace("Hub", "Core"));
}
