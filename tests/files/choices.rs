//! Slips in Choices, trait drift and the keeping of sentiments.

use crate::common::{assert_faults, graph, program, scene};
use affectgraph::{
    Id, Tick, World,
    lab::{Incident, Playback},
    limits,
};

const NODES: &str = r#""Nod": Stimulus(), "Gift": Stimulus(details: {"item": Subject}), "Pay": Stimulus(details: {"sum": Number}), "Joy": Emotion(),
"Like": Sentiment(), "Taste": Sentiment(per: Tags), "Calm": Trait(), "Shy": Trait(), "Judged": Formula(is: "Nod"), "Plain": Formula(is: "Joy"), "Goal": Choice(options: {"Go": (score: "1", among: Near)}),"#;

/// The text has a `§` where the one fault should point.
#[track_caller]
pub fn assert_slip(marked: &str, phrase: &str) {
    let (line, text) = marked.lines().enumerate().find(|(_, line)| line.contains('§')).unwrap();
    let faults = program(&marked.replace('§', "")).expect_err(text);
    assert_faults(&faults, &[(line + 1, phrase)]);
    assert_eq!(faults.iter().next().unwrap().position(), Some((line + 1, text.find('§').unwrap() + 1)), "{faults}");
}

#[track_caller]
fn assert_slip_in_node(node: &str, phrase: &str) {
    assert_slip(&graph(&format!("{NODES}\n{node},"), ""), phrase);
}

#[test]
fn each_slip_in_a_choice_is_one_fault() {
    for (fields, phrase) in [
        ("every: §-1", "`every` cannot be negative"),
        ("commitment: §-1", "`commitment` cannot be negative"),
        ("randomness: §-1", "`randomness` cannot be negative"),
        ("randomness: §NaN", "NaN"),
        (r#"otherwise: §" ""#, "a state has no name"),
        (r#"otherwise: §"a\nb""#, "a control character"),
        (r#"yields_to: ["Goal", §"Gaol"]"#, r#"did you mean "Goal"?"#),
        (r#"yields_to: [§"Joy"]"#, r#""Joy" is an Emotion name a Choice"#),
        (r#"states: {§"Wiat": ()}"#, r#"did you mean "Wait"?"#),
    ] {
        assert_slip_in_node(&format!(r#""A": Choice(options: {{"Wait": (score: "1")}}, {fields})"#), phrase);
    }
    let many: String = (0..limits::STATES).map(|index| format!(r#""O{index}": (score: "1"),"#)).collect();
    for (node, phrase) in [
        (r#""A": §Choice(options: {"O": (score: "Judged")})"#, "only during an event"),
        (r#""A": Choice(options: §{})"#, "this Choice has no options"),
        (r#""A": Choice(options: §{"": (score: "1")})"#, "a state has no name"),
        (&format!(r#""A": Choice(options: §{{{many}}})"#), "more than 4096 states"),
        (r#""A": Choice(options: {§"Nothing": (score: "1")})"#, "both an option and the state with no pick"),
        (r#"§"A": Choice(options: {"O": (score: "1")}, yields_to: ["A"])"#, r#"in a loop: "A""#),
        (
            r#"§"A": Choice(options: {"O": (score: "1", among: Picked("B"))}), "B": Choice(options: {"O": (score: "1")}, yields_to: ["A"])"#,
            r#"in a loop: "A", "B""#,
        ),
    ] {
        assert_slip_in_node(node, phrase);
    }
}

#[test]
fn each_slip_in_an_option_is_one_fault() {
    for (fields, phrase) in [
        (r#""1", lasts: §-1"#, "`lasts` cannot be negative"),
        (r#""1", cooldown: §-1"#, "`cooldown` cannot be negative"),
        (r#""1", max_in_a_row: §1.5"#, "whole number"),
        (r#""1", among: §Naer"#, r#"did you mean "Near"?"#),
        (r#""1", among: §Known"#, r#"write it like Known("Name")"#),
        (r#""1", among: §Near("Like")"#, "write Near with no brackets"),
        (r#""1", among: §Known("Lkie")"#, r#"did you mean "Like"?"#),
        (r#""1", among: §Known("Joy")"#, "name a Sentiment or a Memory"),
        (r#""1", among: §Known("Taste")"#, "kept for each set of tags"),
        (r#""1", among: §Picked("Like")"#, "name a Choice"),
        (r#""1", exclusive: §true"#, "no subject to keep from others"),
        (r#""1", witnessed: §true"#, "sends no event to be witnessed"),
        (r#""1", perform: §"Joy""#, "name a Stimulus"),
        (r#""1", perform: §"Gift""#, r#"needs the detail "item""#),
        (r#""1", perform: §"Pay""#, r#"needs the detail "sum""#),
        (r#""1 + §Jyo""#, r#"did you mean "Joy"?"#),
        (r#""near(§target)""#, "add among: Near"),
        (r#""Like[§target]""#, "add among: Near"),
        (r#""§target.Joy""#, "add among: Near"),
        (r#""Like[§actor]", among: Near"#, "a score knows of no event"),
        (r#""§actor.Joy", among: Near"#, "a score knows of no event"),
        (r#""event.§sum", among: Near"#, "a score knows of no event"),
        (r#""§Nod""#, "Stimulus"),
        (r#""§Goal""#, "is a Choice, which holds a name and not a number"),
        (r#""Goal is §'Og'""#, r#""Go""#),
    ] {
        assert_slip_in_node(&format!(r#""A": Choice(options: {{"O": (score: {fields})}})"#), phrase);
    }
}

#[test]
fn each_slip_in_another_node_is_one_fault() {
    for (node, phrase) in [
        (r#"Formula(is: "Goal[§target]")"#, "make it an appraisal"),
        (r#"Formula(is: "§Joy is 'Go'")"#, "not a Label or a Choice"),
        (r#"Label(by: Bands(of: §"Goal", from: {"Low": 0}))"#, "is a Choice, which holds no number"),
        (r#"Emotion(pace: §"Goal")"#, "holds no number"),
        (
            r#"Fuzzy(inputs: {§"Goal": {"Low": (0, 0, 1)}}, sets: {"No": (0, 0, 1)}, rules: [(when: {"Goal": "Low"}, then: "No")])"#,
            "is a Choice, which holds no number",
        ),
        ("Sentiment(per: §Tag)", r#"did you mean "Tags"?"#),
        ("Sentiment(capacity: §-1)", "whole number"),
    ] {
        assert_slip_in_node(&format!(r#""A": {node}"#), phrase);
    }
}

#[test]
fn each_slip_in_an_edge_is_one_fault() {
    for (edge, phrase) in [
        (r#"Push(from: "Nod", to: "Goal", weight: 1)"#, "in the scores of its options"),
        (r#"Push(from: "Goal", to: "Joy", weight: 1)"#, "a Choice holds a name"),
        (r#"Push(from: "Joy", to: "Calm", weight: 1)"#, "or the push of an event"),
        (r#"Gain(from: "Shy", to: "Calm", weight: 2)"#, "or the push of an event"),
        (r#"Push(from: "Plain", to: "Calm", weight: 1)"#, "only an event moves a Trait"),
        (r#"Push(from: "Gift", to: "Calm", weight: 1, about: "item")"#, "into a Sentiment or a Memory"),
        (r#"Rest(from: "Calm", to: "Shy", weight: 1), Push(from: "Nod", to: "Shy", weight: 1)"#, "cannot drift"),
        (r#"Rest(from: "Calm", to: "Shy", weight: 1), Relay(from: "Joy", to: "Shy", weight: 1)"#, "cannot drift"),
    ] {
        assert_faults(&program(&graph(NODES, edge)).expect_err(edge), &[(5, phrase)]);
    }
}

fn expecting(claim: &str) -> String {
    format!(
        r#"Scenario(format: 1, graph: "mind.ron", duration: 1, cast: {{"Ann": ()}}, things: {{"Rose": (), "Note": ()}},
        timeline: [Near(at: 0, who: "Ann", subject: "Rose", nearness: 1), Expect(at: 1, who: "Ann", node: "Goal", {claim})])"#
    )
}

#[test]
fn a_scenario_tests_a_pick_and_its_subject() {
    let graph = graph(NODES, r#"Push(from: "Nod", to: "Joy", weight: 1)"#);
    assert_faults(&scene(&expecting("between: (0, 1)"), &graph).unwrap_err(), &[(2, r#"is: "State""#)]);
    assert_faults(&scene(&expecting(r#"is: "Nothign""#), &graph).unwrap_err(), &[(2, r#"did you mean "Nothing"?"#)]);
    for (claim, holds) in [
        (r#"is: "Go""#, true),
        (r#"is: "Go", toward: "Rose""#, true),
        (r#"is: "Go", toward: "Note""#, false),
        (r#"is: "Nothing""#, false),
    ] {
        let scene = scene(&expecting(claim), &graph).unwrap();
        let mut playback = Playback::new(&scene).unwrap();
        playback.run_to(scene.last_step());
        let incidents: Vec<_> = playback.take_happenings().into_iter().map(|it| it.incident).collect();
        assert!(incidents.iter().any(|it| matches!(it, Incident::Picked { who: 0, state: 0, subject: Some(1), .. })));
        let failed = Incident::Failed { entry: 1, found: "Go toward Rose".into() };
        assert!(
            if holds { matches!(incidents.last(), Some(Incident::Met { .. })) } else { incidents.contains(&failed) },
            "{incidents:?}"
        );
    }
}

#[test]
fn the_advice_on_a_detail_that_an_option_lacks_works() {
    let first = graph(
        r#""Eat": Stimulus(details: {"food": Subject, "size": Number}), "Taste": Sentiment(decay: Never),
        "Relish": Formula(is: "Eat * Taste[food] * event.size"), "Joy": Emotion(decay: Never), "Meals": Memory(),
        "Plan": Choice(options: {"Eat": (score: "1", among: Near, perform: "Eat")})"#,
        r#"Push(from: "Relish", to: "Joy", weight: 0.5), Push(from: "Eat", to: "Meals", weight: 1, on: Actor, about: "food")"#,
    );
    let advice = r#"with: {"food": "it"}"#;
    assert_faults(&program(&first).unwrap_err(), &[(4, advice), (4, r#"with: {"size": "1"}"#)]);
    let listed = first.replace("Subject", "Subjects").replace("Number", "Number(1)");
    assert_faults(program(&listed).unwrap().warnings(), &[(4, advice)]);
    assert_faults(program(&listed.replace(r#", about: "food""#, "")).unwrap().warnings(), &[]);
    assert_faults(program(&listed.replace("perform", &format!("{advice}, perform"))).unwrap().warnings(), &[]);

    let program = program(&first.replace("perform", r#"with: {"food": "it", "size": "1"}, perform"#)).unwrap();
    let mut world = World::new(program.clone(), Tick::per_second(1)).unwrap();
    let ann = world.spawn(Id(1)).standing("Taste", Id(2), 0.5).finish().unwrap();
    let apple = world.spawn_thing(Id(2), &[]).unwrap();
    world.set_nearness(ann, apple, 1.0).unwrap();
    world.step();
    assert_eq!(world.get(ann, program.node("Joy").unwrap()), Ok(0.25));
    assert_eq!(world.feeling(ann, program.node("Meals").unwrap(), apple), Ok(1.0));
}
