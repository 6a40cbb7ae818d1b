//! A faulty file is refused with the place, the cause and the remedy.

use crate::common::{assert_faults, graph, program, scene};

const NODES: &str = r#""Bite": Stimulus(), "Fear": Emotion(), "Nerve": Trait(),"#;

#[test]
fn a_fault_shows_its_line_position_cause_and_remedy() {
    let edge = r#"Push(from: "Bite", to: "Faer", weight: 1),"#;
    let shown = program(&graph(NODES, edge)).unwrap_err().to_string();
    for part in ["error: there is no node named \"Faer\"", "mind.ron:4:24", edge, "^^^^^^", "did you mean \"Fear\"?"] {
        assert!(shown.contains(part), "no {part:?} in\n{shown}");
    }
}

#[test]
fn columns_count_characters_and_not_bytes() {
    let faults = program(&graph(r#""恐れ": Emotion(rest: 2),"#, "")).unwrap_err();
    assert_eq!(faults.iter().next().unwrap().position(), Some((2, 21)));
}

#[test]
fn each_slip_in_a_node_is_one_fault() {
    for (node, phrase) in [
        (r#""A": Emotoin(),"#, "did you mean \"Emotion\"?"),
        (r#""A": emotion(),"#, "Letter case matters"),
        (r#""A": Emotion(decya: Never),"#, "did you mean \"decay\"?"),
        (r#""A": Emotion(Rest: 0),"#, "Letter case matters"),
        (r#""A": Emotion(half_life: 4),"#, "write decay: HalfLife"),
        (r#""A": Trait(0.5),"#, "the fields are value, range"),
        (r#""A": Mood(range: (0, 0,5)),"#, "write 0.5"),
        (r#""A": Mood(range: (0,0,5)),"#, "takes 2 numbers"),
        (r#""A": Emotion(decay: 4),"#, "HalfLife(4)"),
        (r#""A": Emotion(decay: HalfLife(0)),"#, "above 0"),
        (r#""A": Emotion(decay: HalfLife(1,5)),"#, "write 1.5"),
        (r#""A": Emotion(decay: HalfLife(4s)),"#, "no unit"),
        (r#""A": Emotion(rest: NaN),"#, "NaN"),
        (r#""A": Emotion(rest: -inf),"#, "infinity"),
        (r#""A": Emotion(rest: 1e999),"#, "infinity"),
        (r#""A": Emotion(rest: "0.5"),"#, "without quotes"),
        (r#""A": Emotion(rest: 0, rest: 1),"#, "\"rest\" is given twice"),
        (r#""A": Emotion(), "A": Mood(),"#, "\"A\" is given twice"),
        (r#""A": Emotion(range: (1, 0)),"#, "swap"),
        (r#""A": Sentiment(range: (1, 2)),"#, "must include 0"),
        (r#""@A": Trait(),"#, "marks a tag"),
        (r#""A ": Trait(),"#, "space"),
        (r#""A/B": Trait(),"#, "cannot hold"),
        (r#"“A”: Trait(),"#, "straight double quotes"),
        (r#""A": Formula(is: "A + 1"),"#, "loop"),
        (r#""A": Formula(is: "sqr(2)"),"#, "did you mean \"sqrt\"?"),
        (r#""A": Formula(is: "Outer mood"),"#, "backticks"),
        (r#""A": Formula(is: "frob()"),"#, "there is no function named \"frob\""),
        (r#""A": Formula(is: "frob(1 +)"),"#, "there is no function named \"frob\""),
        (r#""A": Formula(is: "abs()"),"#, "wrong number of arguments write abs(x)"),
        (r#""A": Formula(is: "table()"),"#, "wrong number of arguments"),
        (r#""A": Formula(is: "B is ‘Calm’"),"#, "curly quote"),
        (r#""A": Formula(is: "B is “Calm”"),"#, "curly quote"),
        (r#""A": Formula(is: "B is 'Calm’"),"#, "curly quote"),
        (r#""A": Formula(is: "1 ≥ 2"),"#, "write >="),
        (r#""A": Formula(is: "1 +\u{200B} 2"),"#, "an invisible character, U+200B"),
    ] {
        assert_faults(&program(&graph(node, "")).expect_err(node), &[(2, phrase)]);
    }
}

#[test]
fn each_slip_in_an_edge_is_one_fault() {
    for (edge, phrase) in [
        (r#"Push(from: "Bite", to: "Fear", weight: 1,4),"#, "write 1.4"),
        (r#"Push(from: "Bite", to: "fear", weight: 1),"#, "Letter case matters"),
        (r#"Push(from: "Bite", to: "Fear", wieght: 1),"#, "did you mean \"weight\"?"),
        (r#"Push(from: "Bite", to: "Fear"),"#, "needs the field `weight`"),
        (r#"Push(from: "Bite", to: "Fear", weight = 1),"#, "with a colon"),
        (r#"Gain(from: "Bite", to: "Fear", weight: 1),"#, "use Push"),
        (r#"Push(from: "Nerve", to: "Fear", weight: 1, on: Target),"#, "only a Push from a Stimulus"),
        (r#"Rest(from: "Nerve", to: "Nerve", weight: 1),"#, "loop"),
        (r#"Rest(from: "Nerve", to: "Fear", weight: 1), Rest(from: "Nerve", to: "Fear", weight: 2),"#, "already"),
        (r#"Push("Bite", "Fear", 1),"#, "the fields are from, to, weight"),
        ("\u{1b}[0m", "colour code"),
        ("<<<<<<< HEAD", "unfinished merge"),
    ] {
        assert_faults(&program(&graph(NODES, edge)).expect_err(edge), &[(4, phrase)]);
    }
}

#[test]
fn faults_of_spelling_and_of_meaning_come_together_in_file_order() {
    let nodes = "\"Fear\": Emotion(colour: 1, rest: 7, decay: Linear(-1)),\n\"Joy\": Feeling(),";
    let edges = "Push(from: \"Joy\", to: \"Fear\", weight: 1),\nRest(from: \"Ghost\", to: \"Fear\", weight: NaN),";
    assert_faults(
        &program(&graph(nodes, edges)).unwrap_err(),
        &[
            (2, "no field \"colour\""),
            (2, "`rest` is 7"),
            (2, "above 0"),
            (3, "not a kind of node"),
            (6, "Ghost"),
            (6, "NaN"),
        ],
    );
}

#[test]
fn a_newer_format_is_reported_alone() {
    let faults = program("Graph(nodes: {\"A\": Hologram()},\nformat: 2)").unwrap_err();
    assert_faults(&faults, &[(2, "newer than this version")]);
}

#[test]
fn an_empty_or_cut_file_says_so() {
    assert_faults(&program("// nothing\n").unwrap_err(), &[(1, "empty")]);
    assert_faults(&program("Graph(format: 1,\nnodes: {\"A\": Trait(),").unwrap_err(), &[(2, "cut short")]);
}

#[test]
fn deep_nesting_is_refused_without_overflowing_the_stack() {
    assert_faults(&program(&"[".repeat(1_000_000)).unwrap_err(), &[(1, "nest more than 64")]);
    let formula = format!("\"A\": Formula(is: \"{}1\"),", "(".repeat(4000));
    assert_faults(&program(&graph(&formula, "")).unwrap_err(), &[(2, "nests more than 64")]);
}

#[test]
fn a_scenario_lists_all_of_its_faults() {
    let scenario = r#"Scenario(format: 1, graph: "mind.ron", duration: 10,
        cast: {"Ann": (values: {"Nerve": 2})}, things: {"Rat": ()},
        timeline: [Event(at: 11, stimulus: "Bite", target: "Ann"),
        Event(at: 1, stimulus: "Fear", target: "ann"),
        Near(at: 1, who: "Rat", subject: "Ann", nearness: 1.5),
        Expect(at: 1, who: "Ann", node: "Fear", between: (1, 0))])"#;
    assert_faults(
        &scene(scenario, &graph(NODES, r#"Push(from: "Bite", to: "Fear", weight: 1)"#)).unwrap_err(),
        &[
            (2, "outside the range"),
            (3, "outside the run"),
            (4, "not a Stimulus"),
            (4, "Letter case matters"),
            (5, "is a thing"),
            (5, "outside 0 to 1"),
            (6, "smaller number first"),
        ],
    );
}

#[test]
fn a_name_that_only_looks_right_is_told_how_it_differs() {
    for (known, typed, cause) in [
        ("Colère", "Cole\u{300}re", "in this name an accent is a character of its own"),
        ("E\u{301}te\u{301}", "Été", "in that name an accent is a character of its own"),
        ("분노", "\u{1107}\u{116E}\u{11AB}\u{1102}\u{1169}", "They look alike"),
        ("Fear", "F\u{435}ar", "This name holds a Greek or Cyrillic letter, U+0435"),
        ("Fear\u{200B}", "Fear", "That name holds an invisible character, U+200B"),
        ("Outer mood", "Outer\u{A0}mood", "a special space, U+00A0"),
        ("Ann's ire", "Ann’s ire", "a curly quote"),
    ] {
        let (node, spelled) = (format!(r#""{known}": Signal(),"#), affectgraph::graph::spell_in_formula(typed));
        let nodes = format!(r#"{node} "A": Formula(is: "{spelled}"), "B": Mood(),"#);
        let faults = program(&graph(&nodes, &format!(r#"Rest(from: "{typed}", to: "B", weight: 1)"#))).unwrap_err();
        assert_faults(&faults, &[(2, cause), (4, cause)]);
        let error = program(&graph(&node, "")).unwrap().node(typed).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let bare = graph("\"Colère\": Signal(), \"A\": Formula(is: \"Cole\u{300}re\")", "");
    assert_faults(&program(&bare).unwrap_err(), &[(2, "an accent is a character of its own")]);
}
