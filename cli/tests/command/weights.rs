//! `affectgraph weights`.

use crate::common::{GRAPH, Project, assert_has};

#[test]
fn prints_the_tables_that_are_asked_for() {
    let project = Project::new();
    assert_eq!(project.exits(0, &["weights", "mind.ron"]).out, "Push,Fear\nBite,0.8\n");
    assert_eq!(project.exits(0, &["weights", "mind.ron", "--kind", "gain"]).out, "Gain,Fear\nFear,\n");
    let refused = project.exits(2, &["weights", "mind.ron", "--kind", "Gain", "--from", "Stimulus", "--to", "Emotion"]);
    assert_has(&refused.err, &["it can only Push"]);
}

#[test]
fn an_import_is_written_only_when_asked_and_keeps_comments() {
    let commented = format!("// Dogs.\n{GRAPH} // Ouch.\n");
    let project = Project::empty().with("mind.ron", &commented).with("w.csv", "push;fear\nbite;0,25\n");
    let preview = project.exits(0, &["weights", "mind.ron", "--import", "w.csv"]);
    assert_eq!(preview.out, "change Push from \"Bite\" to \"Fear\": 0.8 to 0.25\n");
    assert_eq!(project.read("mind.ron"), commented);
    project.exits(0, &["weights", "mind.ron", "--import", "w.csv", "--write"]);
    assert_eq!(project.read("mind.ron"), commented.replace("0.8", "0.25"));
}

#[test]
fn a_faulty_import_leaves_the_graph_alone() {
    let graph = r#"Graph(format: 1, nodes: {"A": Trait(), "B": Trait()}, edges: [])"#;
    let project = Project::empty()
        .with("mind.ron", graph)
        .with("loop.csv", "Rest,A,B\nA,,1\nB,1,\n")
        .with("typo.csv", "Rest,B\nA,one\n");
    for (file, phrase) in [("loop.csv", "left as it is"), ("typo.csv", "cell B2")] {
        assert_has(&project.exits(2, &["weights", "mind.ron", "--import", file, "--write"]).err, &[phrase]);
        assert_eq!(project.read("mind.ron"), graph);
    }
}
