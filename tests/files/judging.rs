//! Slips in details, appraisals, merge rules, relays and memories.

use crate::common::{assert_faults, graph, program, scene};
use affectgraph::lab::{Incident, Playback};

const NODES: &str = r#""Gift": Stimulus(details: {"item": Subject, "worth": Number, "cards": Subjects}), "Nod": Stimulus(),
"Joy": Emotion(), "Like": Sentiment(), "Past": Memory(), "Calm": Trait(), "Judged": Formula(is: "event.worth"),"#;

#[test]
fn each_slip_in_a_node_is_one_fault() {
    for (node, phrase) in [
        (r#"Stimulus(details: {"actor": Subject})"#, "cannot name a detail"),
        (r#"Stimulus(details: {"two words": Subject})"#, "one plain word"),
        (r#"Stimulus(details: {"item": Number})"#, "a different kind of detail"),
        (r#"Stimulus(details: {"goal": Subjet})"#, r#"did you mean "Subject"?"#),
        (r#"Stimulus(details: {"size": Number(1e30)})"#, "too large"),
        (r#"Stimulus(details: {"witness": Subject})"#, "cannot name a detail"),
        (r#"Stimulus(details: {"intensity": Number})"#, "cannot name a detail"),
        (r#"Stimulus(requires: [(that: "event.worth > 0")])"#, "this Stimulus has no detail"),
        (r#"Stimulus(requires: [(that: "Judged > 0")])"#, "only during an event"),
        (r#"Formula(is: "event.wort")"#, r#"did you mean "worth"?"#),
        (r#"Formula(is: "event.item")"#, "a subject, not a number"),
        (r#"Formula(is: "Gift * Like[iten]")"#, r#"did you mean "item"?"#),
        (r#"Formula(is: "Like[worth]")"#, "a number, not a subject"),
        (r#"Formula(is: "Gift * Like[stimulus]")"#, "no subject named"),
        (r#"Formula(is: "Joy[item]")"#, "remove the square brackets"),
        (r#"Formula(is: "Like[actor]")"#, "make it an appraisal"),
        (r#"Formula(is: "am(target)")"#, "make it an appraisal"),
        (r#"Formula(is: "target.Judged")"#, "cannot be read in another's mind"),
        (r#"Formula(is: "Gift + A")"#, "loop"),
        (r#"Label(by: Bands(of: "Judged", from: {"Low": 0, "High": 1}))"#, "only during an event"),
        (r#"Emotion(merge: Maximum)"#, "Max"),
        (r#"Emotion(merge: Formula("old + Joy"))"#, "only `old` and `new`"),
        (r#"Emotion(hold: -1)"#, "cannot be negative"),
        (r#"Sentiment(hold: -1)"#, "cannot be negative"),
        (r#"Sentiment(over: Al)"#, r#"did you mean "All"?"#),
        (r#"Emotion(pace: "Clam")"#, r#"did you mean "Calm"?"#),
        (r#"Emotion(pace: "Gift")"#, "holds no number"),
        (r#"Emotion(pace: "Judged")"#, "only during an event"),
        (r#"Memory(range: (1, 2))"#, "must include 0"),
        (r#"Memory(hold: 0)"#, "forgets each record at once"),
        (r#"Memory(fade: -1)"#, "cannot be negative"),
        (r#"Memory(repeat_scale: -1)"#, "cannot be negative"),
        (r#"Memory(every: -1)"#, "cannot be negative"),
        (r#"Memory(stack: 1.5)"#, "whole number"),
        (r#"Memory(fade_steps: -1)"#, "whole number"),
    ] {
        let faults = program(&graph(&format!("{NODES}\n\"A\": {node},"), "")).expect_err(node);
        assert_faults(&faults, &[(4, phrase)]);
    }
}

#[test]
fn each_slip_in_an_edge_is_one_fault() {
    for (edge, phrase) in [
        (r#"Gain(from: "Judged", to: "Joy", weight: 2)"#, "it can only Push"),
        (r#"Push(from: "Calm", to: "Joy", weight: 1, on: Actor)"#, "or an appraisal has `on`"),
        (r#"Push(from: "Calm", to: "Joy", weight: 1, merge: Max)"#, "a steady push always adds"),
        (r#"Push(from: "Gift", to: "Past", weight: 1, merge: Max)"#, "use `stack`"),
        (r#"Push(from: "Gift", to: "Joy", weight: 1, about: "item")"#, "into a Sentiment or a Memory"),
        (r#"Push(from: "Calm", to: "Like", weight: 1, about: "actor")"#, "only an event's Push"),
        (r#"Push(from: "Gift", to: "Like", weight: 1, about: "iten")"#, r#"did you mean "item"?"#),
        (r#"Push(from: "Nod", to: "Like", weight: 1, about: "item")"#, r#""Nod" has no detail "item""#),
        (r#"Push(from: "Judged", to: "Like", weight: 1), Push(from: "Judged", to: "Like", weight: 2)"#, "already"),
        (r#"Relay(from: "Calm", to: "Joy", weight: 1)"#, "a Relay runs from"),
        (r#"Relay(from: "Joy", to: "Like", weight: 1)"#, "a Relay runs from"),
        (r#"Rest(from: "Calm", to: "Past", weight: 1)"#, "no resting level"),
    ] {
        assert_faults(&program(&graph(NODES, edge)).expect_err(edge), &[(5, phrase)]);
    }
}

fn scenario(details: &str, expectations: &str) -> String {
    format!(
        r#"Scenario(format: 1, graph: "mind.ron", duration: 1, cast: {{"Ann": ()}}, things: {{"Rose": (), "Note": ()}},
        timeline: [Event(at: 0, stimulus: "Gift", target: "Ann", details: {{{details}}}), {expectations}])"#
    )
}

#[test]
fn each_slip_in_a_scenarios_details_is_one_fault() {
    for (details, phrase) in [
        (r#""worth": 1"#, r#"lacks the detail "item", which "Gift" needs"#),
        (r#""item": "Rose""#, r#"add details: {"worth": 0.5}"#),
        (r#""item": 1, "worth": 1"#, "is a subject"),
        (r#""item": "Rose", "worth": "Rose""#, "is a number"),
        (r#""item": ["Rose", "Note"], "worth": 1"#, "exactly one subject"),
        (r#""item": "Rosa", "worth": 1"#, r#"did you mean "Rose"?"#),
        (r#""item": "Rose", "worth": 1, "card": "Note""#, r#"did you mean "cards"?"#),
        (r#""item": "Rose", "worth": 1, "worth": 2"#, "given twice"),
        (r#""item": "Rose", "worth": NaN"#, "NaN"),
    ] {
        let graph = graph(NODES, r#"Push(from: "Gift", to: "Joy", weight: 1)"#);
        assert_faults(&scene(&scenario(details, ""), &graph).expect_err(details), &[(2, phrase)]);
    }
}

#[test]
fn a_scenario_gives_details_and_tests_a_memory_about_one_subject() {
    let scenario = scenario(
        r#""item": "Rose", "worth": 0.25, "cards": ["Rose", "Note", "Rose"]"#,
        r#"Expect(at: 0, who: "Ann", node: "Past", between: (0.625, 0.625)),
        Expect(at: 0, who: "Ann", node: "Past", toward: "Rose", between: (0.375, 0.375))"#,
    );
    let edges = r#"Push(from: "Judged", to: "Past", weight: 1, about: "cards"),
        Push(from: "Judged", to: "Past", weight: 0.5, about: "item")"#;
    let scene = scene(&scenario, &graph(NODES, edges)).unwrap();
    let mut playback = Playback::new(&scene).unwrap();
    playback.run_to(scene.last_step());
    let met = playback.take_happenings().into_iter().filter(|it| matches!(it.incident, Incident::Met { .. }));
    assert_eq!(met.count(), 2);
}
