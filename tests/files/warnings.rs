//! Each warning fires on one side of its boundary and not on the other.

use crate::common::{assert_faults, graph, program, scene};

/// Puts each of two values in place of `?`.
#[track_caller]
fn assert_boundary(nodes: &str, edges: &str, [surprising, sound]: [&str; 2], line: usize, phrase: &str) {
    let with = |value| program(&graph(nodes, edges).replace('?', value)).unwrap();
    assert_faults(with(surprising).warnings(), &[(line, phrase)]);
    assert_faults(with(sound).warnings(), &[]);
}

#[test]
fn a_steady_push_that_pins_its_target() {
    // Half of the signal settles at 0.5 × w × 300 / ln 2, which passes 1 at w = 0.00462.
    let edge = r#"Push(from: "Sun", to: "Cheer", weight: ?)"#;
    assert_boundary(r#""Sun": Signal(), "Cheer": Mood()"#, edge, ["0.0047", "0.0046"], 4, "pinned at 1");
}

#[test]
fn a_push_too_weak_for_a_linear_decay() {
    let nodes = r#""Noise": Signal(), "Alarm": Emotion(decay: Linear(0.1))"#;
    assert_boundary(nodes, r#"Push(from: "Noise", to: "Alarm", weight: ?)"#, ["0.09", "0.11"], 4, "can never move");
}

#[test]
fn a_rest_edge_into_a_node_that_never_decays() {
    let nodes = r#""Cold": Signal(), "Hunger": Drive(decay: ?)"#;
    let edge = r#"Rest(from: "Cold", to: "Hunger", weight: 0.5)"#;
    assert_boundary(nodes, edge, ["Never", "HalfLife(9000)"], 4, "does nothing");
}

#[test]
fn a_gain_from_a_wide_source() {
    let nodes = r#""Health": Signal(range: (0, 100)), "Hit": Stimulus(), "Fear": Emotion()"#;
    let edges = r#"Push(from: "Hit", to: "Fear", weight: 0.2), Gain(from: "Health", to: "Fear", weight: ?)"#;
    assert_boundary(nodes, edges, ["1.5", "1.005"], 4, "try 1.005");
}

#[test]
fn a_loop_that_sustains_itself() {
    // The loop's gain is w × 10 / ln 2, which passes 1 at w = 0.0693.
    let edges = r#"Push(from: "Hit", to: "Rage", weight: 0.2), Push(from: "Rage", to: "Rage", weight: ?)"#;
    let nodes = r#""Hit": Stimulus(), "Rage": Emotion()"#;
    assert_boundary(nodes, edges, ["0.07", "0.069"], 4, "never calms");
    assert_boundary(nodes, edges, ["0.07", "-5"], 4, "never calms");
}

#[test]
fn a_node_that_nothing_can_move() {
    let edge = r#"?(from: "Nerve", to: "Fear", weight: 0.5)"#;
    assert_boundary(r#""Nerve": Trait(), "Fear": Emotion()"#, edge, ["Gain", "Rest"], 2, "can move \"Fear\"");
}

#[test]
fn a_node_that_is_named_as_a_column_of_the_trace() {
    assert_boundary(r#""?": Signal()"#, "", ["time", "Time"], 2, "would have two");
    assert_boundary(r#""character": ?()"#, "", ["Trait", "Stimulus"], 2, "would have two");
}

#[test]
fn two_nodes_whose_names_differ_only_in_how_an_accent_is_stored() {
    assert_boundary(r#""Colère": Signal(), "?": Signal()"#, "", ["Cole\u{300}re", "Colere"], 2, "two nodes are named");
}

#[test]
fn a_node_that_is_pushed_only_against_the_end_at_which_it_rests() {
    let (imprint, hit) =
        (r#"Imprint(from: "Ire", to: "A", weight: -0.25)"#, r#"Push(from: "Hit", to: "A", weight: -1"#);
    for (node, edge, values) in [
        ("Sentiment()", r#"Imprint(from: "Ire", to: "A", weight: ?)"#, ["-0.25", "0.25"]),
        ("Sentiment(range: (?, 1))", imprint, ["0", "-1"]),
        ("Sentiment()", r#"Imprint(from: "Cheer", to: "A", weight: -1, above: ?)"#, ["0", "-0.5"]),
        ("Sentiment()", &format!(r#"{imprint}, Push(from: "Hit", to: "A", weight: ?)"#), ["0", "0.1"]),
        ("Emotion(rest: ?)", &format!("{hit})"), ["0", "0.5"]),
        ("Emotion()", &format!("{hit}, curve: Points([(0, 0), (0.01, ?), (0.02, 1)]))"), ["0", "-1"]),
        ("Emotion(merge: ?)", &format!("{hit})"), ["Mean", "Formula(\"-new\")"]),
        ("Drive(rest: 1, merge: ?)", r#"Push(from: "Hit", to: "A", weight: 0.5)"#, ["Add", "Mean"]),
        ("Memory(range: (0, 9), total: ?)", &format!("{hit})"), ["Sum", "Count"]),
        ("Drive(rest: 1)", r#"Push(from: "Sun", to: "A", weight: ?)"#, ["0.1", "-0.1"]),
        ("Emotion()", r#"Rest(from: "?", to: "A", weight: -1)"#, ["Sun", "Cheer"]),
        ("Emotion()", r#"Relay(from: "Cheer", to: "A", weight: ?)"#, ["1", "-1"]),
        ("Emotion()", r#"Push(from: "?", to: "A", weight: -1)"#, ["Bounded", "Free"]),
    ] {
        let nodes = format!(
            r#""Hit": Stimulus(), "Sun": Signal(), "Ire": Emotion(), "Cheer": Mood(), "A": {node}, {}"#,
            r#""Bounded": Formula(is: "Hit", range: (0, 1)), "Free": Formula(is: "Hit - 2")"#
        );
        let feeds = r#"Push(from: "Hit", to: "Ire", weight: 1), Push(from: "Hit", to: "Cheer", weight: -1)"#;
        assert_boundary(&nodes, &format!("{feeds}, {edge}"), values, 4, "\"A\" cannot move");
    }
}

#[test]
fn a_node_that_an_archetype_starts_elsewhere_can_move() {
    let text = graph(r#""Pat": Stimulus(), "Fear": Emotion()"#, r#"Push(from: "Pat", to: "Fear", weight: -1)"#);
    assert_faults(program(&text).unwrap().warnings(), &[(4, "unless the game sets it")]);
    let scared = text.replace("format: 1", r#"format: 1, archetypes: {"Scared": (values: {"Fear": 1})}"#);
    assert_faults(program(&scared).unwrap().warnings(), &[]);
}

#[test]
fn a_tag_that_almost_matches() {
    let mind = |given: &str| {
        let nodes = r#""Trust": Sentiment(), "Wary": Formula(is: "tagged(it, 'outlaw') + tagged(it, 'horse1')")"#;
        format!("Graph(format: 1, nodes: {{{nodes}}},\narchetypes: {{\"Bandit\": (tags: [\"{given}\"])}})")
    };
    for slip in ["Outlaw", "outlaws", "outlw", "outlwa"] {
        assert_faults(program(&mind(slip)).unwrap().warnings(), &[(2, r#"one looks for "outlaw""#)]);
    }
    for meant in ["outlaw", "inlaw", "house1", "horse12"] {
        assert_faults(program(&mind(meant)).unwrap().warnings(), &[]);
    }
    let play = r#"Scenario(format: 1, graph: "mind.ron", duration: 1,
        cast: {"Ann": (sentiments: {"Trust": {"@strangr": 0.5, "@friend": 1}}), "Bo": (tags: ["outlaw", "guest"])},
        things: {"Stone": (tags: ["stranger"])},
        timeline: [Tag(at: 0, who: "Bo", tag: "outlaws")])"#;
    let expected = [(3, r#"one looks for "strangr""#), (4, r#"one looks for "outlaw""#)];
    assert_faults(scene(play, &mind("outlaw")).unwrap().warnings(), &expected);
    let play = play.replace("@friend", "@stranger").replace("outlaws", "outlaw");
    assert_faults(scene(&play, &mind("outlaw")).unwrap().warnings(), &[(2, r#"someone has "stranger""#)]);
}
