//! `affectgraph explain`.

use crate::common::{Project, assert_has};
use serde_json::{Value, json};

const GRAPH: &str = r#"Graph(format: 1,
    nodes: {
        "Bite": Stimulus(), "Hug": Stimulus(requires: [(that: "target.Fear < 0.1", reason: "too scared")]),
        "Fear": Emotion(rest: 0.1, decay: HalfLife(1)),
        "Pose": Label(by: Bands(of: "Fear", from: {"Easy": 0, "Cowering": 0.3})),
    },
    edges: [Push(from: "Bite", to: "Fear", weight: 0.8)])"#;

const SCENARIO: &str = r#"Scenario(format: 1, graph: "mind.ron", duration: 2, cast: {"Ann": (), "Rex": ()},
    timeline: [Event(at: 0, stimulus: "Bite", actor: "Rex", target: "Ann")])"#;

fn explain(status: i32, options: &str) -> crate::common::Printed {
    let arguments: Vec<&str> = ["explain", "s.ron"].into_iter().chain(options.split(' ')).collect();
    Project::empty().with("mind.ron", GRAPH).with("s.ron", SCENARIO).exits(status, &arguments)
}

#[test]
fn json_has_the_value_and_causes_that_add_up_to_it() {
    let answer: Value = serde_json::from_str(&explain(0, "--who Ann --node Fear --at 1 --json").out).unwrap();
    let causes = answer["causes"].as_array().unwrap();
    assert_eq!((causes.len(), causes[0]["label"].as_str()), (2, Some("Bite from Rex at 0:00")));
    for (found, wanted) in [(&answer["value"], 0.5), (&causes[0]["amount"], 0.4), (&causes[1]["amount"], 0.1)] {
        assert!((found.as_f64().unwrap() - wanted).abs() < 1e-5, "{answer}");
    }
}

#[test]
fn a_person_gets_bars_inputs_or_conditions() {
    assert_has(
        &explain(0, "--who Ann --node Fear --at 1").out,
        &["Ann's Fear at 0:01 is 0.5", "+0.4000  │████████████████  Bite"],
    );
    assert_has(&explain(0, "--who Ann --node Pose --at 1").out, &["is Cowering", "Ann's Fear is 0.5"]);
    assert_has(
        &explain(0, "--who Rex --node Hug --toward Ann --at 1").out,
        &["refused", "Ann's Fear is 0.5", "too scared"],
    );
}

#[test]
fn wrong_names_and_times_are_bad_input() {
    for (options, message) in [
        ("--who Anne --node Fear --at 1", r#"did you mean "Ann"?"#),
        ("--who Ann --node Faer --at 1", r#"did you mean "Fear"?"#),
        ("--who Ann --node Fear --at 3", "from 0 to 2 seconds"),
        ("--who Ann --node Fear --at -1", "from 0 to 2 seconds"),
        ("--who Ann --node Fear --at NaN", "from 0 to 2 seconds"),
        ("--who Ann --node Fear --at 1 --toward Rex", "target of a Stimulus"),
    ] {
        let printed = explain(2, options);
        assert_has(&printed.err, &[message]);
        assert_eq!(printed.out, "");
    }
}

#[test]
fn appraisals_show_their_terms_and_memories_their_records() {
    let graph = r#"Graph(format: 1, nodes: {"Bite": Stimulus(), "Bites": Memory(range: (0, 9), hold: 10),
        "Harm": Formula(is: "am(target) * Bite * 2")}, edges: [Push(from: "Harm", to: "Bites", weight: 1.5)])"#;
    let project = Project::empty().with("mind.ron", graph).with("s.ron", &SCENARIO.replace("at: 0", "at: 1"));
    let ask = |node, at| project.exits(0, &["explain", "s.ron", "--who", "Ann", "--node", node, "--at", at]).out;
    assert_has(&ask("Harm", "0"), &["no event has reached"]);
    assert_has(&ask("Harm", "2"), &["is 2, from its latest event: Bite from Rex at 0:01", "am(target) is 1"]);
    assert_has(&ask("Bites", "1"), &["Bite from Rex at 0:01", "Bite, about Rex: 3, 0:10 left"]);
    let summary = project.exits(0, &["run", "s.ron"]).out;
    assert_has(&summary, &["Bites holds 1 record", "Bite, about Rex: 3, 0:09 left"]);
    assert!(!summary.contains("Harm"), "{summary}");
}

fn explain_plan(options: &str) -> String {
    let graph = r#"Graph(format: 1, nodes: {"Hunger": Signal(value: 0.5), "Pride": Emotion(decay: Never), "Eat": Stimulus(),
        "Hug": Stimulus(requires: [(that: "Hunger < 0.1", reason: "too hungry")]),
        "Plan": Choice(every: 0, commitment: 0.25, options: {
            "Eat": (score: "Hunger * near(target)", among: Near, perform: "Eat"),
            "Hug": (score: "1", perform: "Hug"), "Sleep": (score: "0")})},
        edges: [Push(from: "Eat", to: "Pride", weight: 0.5, on: Actor)])"#;
    let scenario = r#"Scenario(format: 1, graph: "mind.ron", tick: 1, duration: 2, cast: {"Ann": ()}, things: {"Apple": (), "Pear": ()},
        timeline: [Near(at: 0, who: "Ann", subject: "Apple", nearness: 1), Near(at: 0, who: "Ann", subject: "Pear", nearness: 0.5)])"#;
    let arguments: Vec<&str> = ["explain", "s.ron", "--who", "Ann"].into_iter().chain(options.split(' ')).collect();
    Project::empty().with("mind.ron", graph).with("s.ron", scenario).exits(0, &arguments).out
}

#[test]
fn a_choice_shows_every_option_and_why_it_lost() {
    assert_has(&explain_plan("--node Plan --at 0"), &["is Nothing: it has not decided yet"]);
    assert_has(
        &explain_plan("--node Plan --at 2"),
        &[
            "Ann's Plan at 0:02 is Eat, as decided at 0:02",
            "0.75  Eat → Apple  wins",
            "Hunger 0.5, near(target) 1, commitment +0.25",
            "1  Hug  refused: too hungry",
            "0.25  Eat → Pear  0.5 behind Apple",
            "0  Sleep  not above 0",
        ],
    );
    assert_has(&explain_plan("--node Pride --at 2"), &["+0.5000", "Eat", "at 0:01"]);
}

#[test]
fn a_choices_json_lists_its_options_with_the_winner_first() {
    let ask = |at| serde_json::from_str::<Value>(&explain_plan(&format!("--node Plan --json --at {at}"))).unwrap();
    let (early, answer) = (ask(0), ask(2));
    assert_eq!((&early["decided_at"], &early["options"]), (&Value::Null, &json!([])));
    assert_eq!((&answer["state"], &answer["decided_at"]), (&json!("Eat"), &json!(2.0)));
    let winner = json!({
        "option": "Eat", "subject": "Apple", "record": null, "score": 0.5, "commitment": 0.25, "luck": 0.0, "verdict": "won",
        "label": "wins", "terms": {"Hunger": 0.5, "near(target)": 1.0},
    });
    assert_eq!((&answer["options"][0], answer["options"].as_array().unwrap().len()), (&winner, 4));
}

#[test]
fn a_feeling_toward_one_who_is_not_near_has_only_that_ones_events() {
    let graph = r#"Graph(format: 1, nodes: {"Bite": Stimulus(), "Dread": Sentiment(decay: Never), "Bites": Memory(hold: 10)},
        edges: [Push(from: "Bite", to: "Dread", weight: 0.3), Push(from: "Bite", to: "Bites", weight: 0.3)])"#;
    let scenario = r#"Scenario(format: 1, graph: "mind.ron", duration: 2, cast: {"Ann": ()}, things: {"Rex": (), "Fang": ()},
        timeline: [Event(at: 0, stimulus: "Bite", actor: "Rex", target: "Ann"),
            Event(at: 1, stimulus: "Bite", actor: "Fang", target: "Ann", intensity: 2)])"#;
    let project = Project::empty().with("mind.ron", graph).with("s.ron", scenario);
    let ask = |status, node, toward| {
        project.exits(
            status,
            &["explain", "s.ron", "--who", "Ann", "--node", node, "--toward", toward, "--at", "2", "--json"],
        )
    };
    let [dread, bites] =
        ["Dread", "Bites"].map(|node| serde_json::from_str::<Value>(&ask(0, node, "Rex").out).unwrap());
    for answer in [&dread, &bites] {
        assert_eq!((&answer["value"], answer["causes"].as_array().unwrap().len()), (&json!(0.3), 2));
        assert_eq!(answer["causes"][0], json!({"label": "Bite from Rex at 0:00", "amount": 0.3, "at": 0.0}));
    }
    assert_eq!(bites["records"], json!([{"stimulus": "Bite", "subject": "Rex", "amount": 0.3, "seconds_left": 8.0}]));
    assert_has(&ask(2, "Dread", "Rax").err, &[r#"did you mean "Rex"?"#]);
}
