//! Goals about a feeling toward someone.

use crate::tune;
use affectgraph::{
    Source,
    lab::{Scene, tune::Options},
};

#[test]
fn goals_toward_a_subject_tune_the_one_rest_edge_that_is_free() {
    let graph = Source::new(
        "mind.ron",
        r#"Graph(format: 1, named: ["player"], nodes: {
            "Gift": Stimulus(), "Gifts": Memory(range: (0, 9), hold: 99), "Love": Sentiment(range: (0, 9), decay: Never),
            "Kindly": Formula(is: "Love", range: (0, 9)), "Approval": Formula(is: "Love[player]", range: (0, 9)),
            "Stance": Label(by: Bands(of: "Kindly", from: {"Cold": 0, "Warm": 4, "Hot": 4.2})),
            "Ask": Stimulus(requires: [(that: "it.Kindly > 4"), (that: "it.Kindly < 4.2")]),
            "Beg": Stimulus(requires: [(that: "it.Stance[player] is 'Warm'")]),
        }, edges: [Push(from: "Gift", to: "Gifts", weight: 2, locked: true), Rest(from: "Gifts", to: "Love", weight: 0.5)])"#,
    );
    for goal in [
        r#"who: "Ann", node: "Love", toward: "Bo", between: (4, 4.2)"#,
        r#"who: "Ann", node: "Approval", between: (4, 4.2)"#,
        r#"who: "Ann", node: "Stance", toward: "Bo", is: "Warm""#,
        r#"who: "Bo", node: "Ask", toward: "Ann", allowed: true"#,
        r#"who: "Bo", node: "Beg", toward: "Ann", allowed: true"#,
    ] {
        let text = format!(
            r#"Scenario(format: 1, graph: "mind.ron", duration: 1, named: {{"player": "Bo"}}, cast: {{"Ann": (), "Bo": ()}},
            timeline: [Event(at: 0, stimulus: "Gift", actor: "Bo", target: "Ann"), Expect(at: 1, {goal})])"#
        );
        let scene = Scene::read(&Source::new("test.scenario.ron", &text), |_| Ok(graph.clone())).unwrap();
        let tuned = tune(&[scene], &Options::default());
        let [change] = &tuned.changes[..] else { panic!("{goal}: {:?}", tuned.obstacles) };
        assert!(change.label == "Rest: Gifts → Love" && (2.0..=2.1).contains(&change.new), "{goal}: {change:?}");
    }
}
