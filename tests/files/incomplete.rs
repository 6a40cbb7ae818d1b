//! Files that lack something: the gap is reported, and hides no other fault.

use affectgraph::{
    Diagnostics, Program, Source,
    graph::Graph,
    lab::{Scene, weights},
};

const GRAPH: &str = r#"Graph(format: 1, nodes: {"Pain": Signal(), "Fear": Emotion(rest: 0.1)})"#;

fn messages(faults: &Diagnostics) -> Vec<&str> {
    faults.iter().map(|fault| fault.message()).collect()
}

#[test]
fn an_entry_without_a_field_is_still_checked() {
    let text = r#"Scenario(format: 1, graph: "g.ron", duration: 1, cast: {"Ann": ()}, timeline: [
        Event(stimulus: "Nope", target: "Nobody"),
        Expect(at: 0, who: "Ann"),
    ])"#;
    let faults = Scene::read(&Source::new("s.ron", text), |_| Ok(Source::new("g.ron", GRAPH))).unwrap_err();
    assert_eq!(
        messages(&faults),
        [
            "Event needs the field `at`",
            "there is no node named \"Nope\"",
            "there is no character or thing named \"Nobody\"",
            "Expect needs the field `node`",
            "Expect needs the field `between`",
        ]
    );
}

#[test]
fn an_edge_without_an_end_is_still_checked() {
    let text = r#"Graph(format: 1, nodes: {"Pain": Signal()}, edges: [Push(from: "Q", weight: 1)])"#;
    let faults = Program::read(&Source::new("g.ron", text)).unwrap_err();
    assert_eq!(messages(&faults), ["Push needs the field `to`", "there is no node named \"Q\""]);
}

#[test]
fn a_table_that_ends_inside_a_quote_is_refused() {
    let graph = Graph::read(&Source::new("g.ron", GRAPH)).unwrap();
    let faults = weights::read(&graph, &Source::new("w.csv", "Gain,Fear\nPain,\"1")).unwrap_err();
    assert_eq!(messages(&faults), ["the file ends inside a quoted cell"]);
}
