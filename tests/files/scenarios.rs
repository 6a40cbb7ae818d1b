//! What a scenario may say about names, tags, feelings and those who leave.

use crate::common::{assert_faults, scene};
use affectgraph::{Source, lab::Scenario};

const GRAPH: &str = r#"Graph(format: 1, named: ["player"], nodes: {
    "Love": Sentiment(), "Hug": Stimulus(), "Joy": Emotion(), "Hugs": Memory(), "Warmth": Formula(is: "Hug * Love"),
}, edges: [Push(from: "Warmth", to: "Joy", weight: 1), Push(from: "Hug", to: "Hugs", weight: 1)])"#;

/// Its entries start on line 2.
fn scenario(named: &str, timeline: &[&str]) -> String {
    let fields = r#"format: 1, graph: "mind.ron", duration: 9, cast: {"Ann": (), "Bo": ()}"#;
    format!("Scenario({fields}, {named} timeline: [\n{}])", timeline.join(",\n"))
}

const BOUND: &str = r#"named: {"player": "Bo"},"#;

#[test]
fn each_of_the_graphs_names_is_bound_to_a_subject() {
    let faults = |named| scene(&scenario(named, &[]), GRAPH).unwrap_err();
    assert_faults(&faults(""), &[(1, r#"bind it, as in named: {"player": "Bo"}"#)]);
    assert_faults(&faults(r#"named: {"player": "Boo"},"#), &[(1, r#"no character or thing named "Boo""#)]);
    assert_faults(&faults(r#"named: {"player": "Bo", "king": "Ann"},"#), &[(1, "add it to the graph's `named`")]);
}

#[test]
fn an_entry_that_cannot_work_has_a_remedy() {
    for (entry, phrase) in [
        (r#"Set(at: 0, who: "Ann", node: "Love", value: 1)"#, r#"add toward: "Name""#),
        (r#"Set(at: 0, who: "Ann", node: "Love", toward: "Bo", value: 2)"#, "outside the range"),
        (r#"Set(at: 0, who: "Ann", node: "Joy", toward: "Bo", value: 1)"#, "remove `toward`"),
        (r#"Set(at: 0, who: "Ann", node: "Hugs", toward: "Bo", value: 0)"#, "merge: Scale"),
        (r#"Expect(at: 0, who: "Ann", node: "Warmth", toward: "Bo", between: (0, 1))"#, "is an appraisal"),
        (r#"Expect(at: 0, who: "Ann", node: "Joy", toward: "Bo", between: (0, 1))"#, "not toward anyone"),
        (r#"Tag(at: 0, who: "Cy", tag: "orc")"#, "no character or thing"),
        (r#"Tag(at: 0, who: "Bo", tag: "")"#, "rename"),
        (r#"Leave(at: 0, who: "Cy")"#, "no character or thing"),
    ] {
        assert_faults(&scene(&scenario(BOUND, &[entry]), GRAPH).expect_err(entry), &[(2, phrase)]);
    }
}

#[test]
fn one_who_has_left_can_only_be_a_subject() {
    let leave = r#"Leave(at: 5, who: "Bo")"#;
    for entry in [
        r#"Set(at: 5, who: "Bo", node: "Joy", value: 1)"#,
        r#"Tag(at: 5, who: "Bo", tag: "orc")"#,
        r#"Near(at: 5, who: "Ann", subject: "Bo", nearness: 1)"#,
        r#"Near(at: 5, who: "Bo", subject: "Ann", nearness: 1)"#,
        r#"Event(at: 5, stimulus: "Hug", witnesses: ["Bo"])"#,
        r#"Expect(at: 5, who: "Bo", node: "Joy", between: (0, 1))"#,
    ] {
        scene(&scenario(BOUND, &[entry, leave]), GRAPH).expect(entry);
        let faults = scene(&scenario(BOUND, &[leave, entry]), GRAPH).expect_err(entry);
        assert_faults(&faults, &[(3, r#""Bo" has left by then, at 5 s"#)]);
    }
    let lasting = r#"Expect(at: 1, until: 5, who: "Bo", node: "Joy", between: (0, 1))"#;
    assert_faults(&scene(&scenario(BOUND, &[lasting, leave]), GRAPH).unwrap_err(), &[(2, "a step before")]);
    assert_faults(&scene(&scenario(BOUND, &[leave, leave]), GRAPH).unwrap_err(), &[(3, "one of the two")]);
}

#[test]
fn a_rename_follows_a_subject_everywhere() {
    let text = scenario(
        BOUND,
        &[
            r#"Set(at: 0, who: "Ann", node: "Love", toward: "Bo", value: 1)"#,
            r#"Tag(at: 1, who: "Bo", tag: "orc", has: false)"#,
            r#"Leave(at: 2, who: "Bo")"#,
        ],
    );
    let source = Source::new("test.ron", &text);
    let mut renamed = Scenario::read(&source).unwrap();
    renamed.rename_subject("Bo", "Cy").unwrap();
    renamed.rename_named("player", "hero");
    assert_eq!(renamed.write_over(&source).text(), text.replace("Bo", "Cy").replace("player", "hero"));
}
