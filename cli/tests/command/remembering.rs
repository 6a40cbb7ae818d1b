//! Reasons, lines, retellings and skips, through the command.

use crate::common::{Project, assert_has, table, words};
use serde_json::{Value, json};

const GRAPH: &str = r#"Graph(
    format: 1,
    nodes: {
        "Theft": Stimulus(details: {"worth": Number(1)}),
        "Crimes": Memory(range: (0, 10), hold: 600),
        "Belief": Formula(is: "Theft * (not am(actor)) * if(heard, 0.5, 1)"),
        "Opinion": Sentiment(range: (-100, 100), decay: Never),
        "Face": Label(by: Bands(of: "Crimes", from: {"Calm": 0, "Cross": 0.9}), states: {"Cross": (lines: ["Stop!"])}),
        "Talk": Choice(
            options: {"Tell": (score: "record.amount", among: Near, recall: "Crimes", retell: true, lasts: 2)},
            // Said in the street.
            states: {"Tell": (lines: ["{subject}, watch out for {record.actor}."])},
        ),
    },
    edges: [
        Push(from: "Belief", to: "Crimes", weight: 1, about: "actor"),
        Rest(from: "Crimes", to: "Opinion", weight: -40),
    ],
)"#;

/// Ann sees the theft at 1 s, and tells Bo at 4 s. He half believes it: 0.5 × −40 = −20, beside a standing of −5.
const SCENARIO: &str = r#"Scenario(format: 1, graph: "mind.ron", tick: 1, duration: 20,
    cast: {"Rogue": (tags: ["thief"]), "Ann": (), "Bo": (sentiments: {"Opinion": {"@thief": -5}})},
    timeline: [
        Event(at: 1, stimulus: "Theft", actor: "Rogue", witnesses: ["Ann"], details: {"worth": 3}),
        Near(at: 3, who: "Ann", subject: "Bo", nearness: 1),
        // More.
    ])"#;

fn village(more: &str) -> Project {
    Project::empty().with("mind.ron", GRAPH).with("s.ron", &SCENARIO.replace("// More.", more))
}

fn printed(project: &Project, line: &str) -> String {
    project.exits(0, &words(line)).out
}

fn answer(project: &Project, line: &str) -> Value {
    serde_json::from_str(&printed(project, &format!("{line} --json"))).unwrap()
}

fn causes(project: &Project, line: &str) -> Vec<(String, f64)> {
    let one = |cause: &Value| (cause["label"].as_str().unwrap().to_owned(), cause["amount"].as_f64().unwrap());
    answer(project, line)["causes"].as_array().unwrap().iter().map(one).filter(|(_, amount)| *amount != 0.0).collect()
}

const OPINION: &str = "s.ron --who Bo --node Opinion --toward Rogue --at 11";

#[test]
fn reasons_name_the_deed_its_teller_and_the_tag() {
    let (project, line) = (village(""), format!("reasons {OPINION}"));
    let record = json!({"kind": "record", "amount": -20.0, "node": "Crimes", "stimulus": "Theft", "actor": "Rogue",
        "target": null, "teller": "Ann", "details": {"worth": 3.0}, "seconds_left": 590.0});
    let standing = json!({"kind": "standing", "amount": -5.0, "tag": "thief"});
    assert_eq!(answer(&project, &line), json!({"value": -25.0, "reasons": [record, standing]}));
    let tooltip = ["-20  Crimes: Theft from Rogue (worth 3), told by Ann, 9:50 left", "-5  standing toward @thief"];
    assert_has(&printed(&project, &line), &tooltip);
    assert_has(&project.exits(2, &words(&line.replace("Rogue", "Rouge"))).err, &["Rogue"]);
}

#[test]
fn a_run_tells_lines_and_their_events_and_names_one_who_has_left() {
    let project = village(r#"Leave(at: 2, who: "Rogue"),"#);
    assert_eq!(printed(&project, "run s.ron --transcript"), "0:01  Ann: Stop!\n0:04  Ann: Bo, watch out for Rogue.\n");
    let told = json!({"at": 4.0, "who": "Ann", "key": "Talk/Tell/1", "text": "Bo, watch out for Rogue."});
    assert_eq!(answer(&project, "run s.ron")["transcript"][1], told);
    assert_has(&printed(&project, "run s.ron"), &["Calm → Cross, after Theft from Rogue", "Ann says “Stop!”"]);
    assert_has(
        &printed(&project, "run s.ron --history --who Bo"),
        &["hears of Theft from Rogue (worth 3), told by Ann"],
    );
    printed(&project, "run s.ron --until 2 --save half");
    assert_eq!(answer(&project, "run s.ron --resume half")["transcript"], json!([told]));
}

#[test]
fn why_names_retellings_standings_and_recalled_records() {
    let project = village("");
    let standing = ("standing toward @thief".to_owned(), -5.0);
    let told = ("Theft from Rogue, told by Ann at 0:04".to_owned(), -20.0);
    assert_eq!(causes(&project, &format!("explain {OPINION}")), [told, standing.clone()]);
    assert_eq!(
        causes(&project, &format!("explain {OPINION} --by-wire")),
        [("Rest from Crimes".into(), -20.0), standing]
    );
    assert_has(&printed(&project, "explain s.ron --who Bo --node Belief --at 11"), &["is 0.5", "told by Ann at 0:04"]);
    let decision = answer(&project, "explain s.ron --who Ann --node Talk --at 4");
    assert_eq!(decision["options"][0]["record"], "Theft from Rogue (worth 3)");
}

#[test]
fn paths_that_cancel_show_apart_by_wire() {
    let graph = r#"Graph(format: 1,
        nodes: {"Bite": Stimulus(), "Pluck": Formula(is: "Bite"), "Fear": Emotion(range: (-1, 1), decay: HalfLife(1))},
        edges: [Push(from: "Bite", to: "Fear", weight: 0.5), Push(from: "Pluck", to: "Fear", weight: -0.5)])"#;
    let (project, line) =
        (Project::new().with("mind.ron", graph), "explain bite.scenario.ron --who Ann --node Fear --at 0");
    assert_eq!(causes(&project, line), []);
    let wires = [("Push from Bite".to_owned(), 0.5), ("Push from Pluck".to_owned(), -0.5)];
    assert_eq!(causes(&project, &format!("{line} --by-wire")), wires);
    project.exits(2, &words(&format!("{} --by-wire", line.replace("Fear", "Bite"))));
}

/// At 11 s the record has 600 − 10 − 100 s left. The second skip ends it.
#[test]
fn a_skip_ages_everyone_and_takes_no_steps() {
    let project = village(
        r#"Skip(at: 10, seconds: 100), Expect(at: 11, who: "Ann", node: "Face", is: "Cross"),
        Skip(at: 15, seconds: 500), Expect(at: 15, until: 20, who: "Ann", node: "Face", is: "Calm"),"#,
    );
    assert_eq!(answer(&project, &format!("reasons {OPINION}"))["reasons"][0]["seconds_left"], 490.0);
    assert_has(&printed(&project, "run s.ron"), &["0:10  1:40 is skipped", "2 of 2 expectations met"]);
    assert_eq!(causes(&project, &format!("explain {OPINION}"))[0], ("from before the skip at 0:10".into(), -20.0));
    let whole = table(&printed(&project, "run s.ron --csv --who Ann"));
    printed(&project, "run s.ron --until 12 --save half");
    assert_eq!(table(&printed(&project, "run s.ron --csv --who Ann --resume half"))[1..], whole[13..]);
    let long = village("Skip(at: 1, seconds: 216000), Skip(at: 2, seconds: 3600),");
    assert_has(&printed(&long, "run s.ron"), &["2.5 days are skipped", "1 hour is skipped"]);
    assert_has(&village("Skip(at: 1, seconds: -1),").exits(2, &["check", "s.ron"]).err, &["a skip cannot last -1 s"]);
}

#[test]
fn lines_are_exported_and_edits_are_patched_in() {
    let sheet = "\u{FEFF}My lines;;\r\n\r\nNote;KEY;Text\r\nloud; face/cross/1 ;Arrête, {self} !\r\n";
    let project = village("").with("l.csv", sheet);
    let exported = "key,text\nFace/Cross/1,Stop!\nTalk/Tell/1,\"{subject}, watch out for {record.actor}.\"\n";
    assert_eq!(printed(&project, "lines mind.ron"), exported);
    assert_eq!(
        printed(&project, "lines mind.ron --import l.csv"),
        "change Face/Cross/1: \"Stop!\" to \"Arrête, {self} !\"\n"
    );
    assert_eq!(project.read("mind.ron"), GRAPH);
    printed(&project, "lines mind.ron --import l.csv --write");
    assert_eq!(project.read("mind.ron"), GRAPH.replace("Stop!", "Arrête, {self} !"));
}

#[test]
fn any_text_survives_a_round_trip() {
    for text in ["=1+1", "- Well?", "+1", "@Bo", "'=1", "'Tis", "Say \"no\"; a, b", "One\ntwo"] {
        let odd = GRAPH.replace("\"Stop!\"", &format!("{text:?}"));
        let project = village("").with("odd.ron", &odd);
        assert!(!table(&printed(&project, "lines odd.ron"))[1][1].starts_with(['=', '+', '-', '@']));
        printed(&project, "lines odd.ron --output l.csv");
        assert_eq!(printed(&project, "lines odd.ron --import l.csv"), "");
        printed(&project, "lines mind.ron --import l.csv --write");
        assert_eq!(printed(&project, "lines mind.ron"), printed(&project, "lines odd.ron"));
    }
}

#[test]
fn a_faulty_sheet_is_refused_by_cell() {
    for (row, fault) in [
        ("Talk/Tell/2,Hi", "cell A3: no line has the key"),
        ("Talk/Tell/1,Hi {subjet}", "cell B3: there is no placeholder"),
        ("Talk/Tell/1,Hi, you", "cell C3"),
        ("Talk/Tell/1", "cell B3: the row ends"),
        ("Talk/Tell/1,\"Hi", "cell B3: the file ends inside"),
        ("Face/Cross/1,Again", "in A2 already"),
    ] {
        let project = village("").with("l.csv", &format!("key,text\nFace/Cross/1,Halt!\n{row}\n"));
        assert_has(&project.exits(2, &words("lines mind.ron --import l.csv --write")).err, &[fault]);
        assert_eq!(project.read("mind.ron"), GRAPH);
    }
}

#[test]
fn an_included_line_is_saved_as_an_override() {
    let outer = r#"Graph(format: 1, includes: [(file: "mind.ron")], nodes: {})"#;
    let project = village("").with("outer.ron", outer).with("l.csv", "key,text\nFace/Cross/1,Halt!\n");
    printed(&project, "lines outer.ron --import l.csv --write");
    assert_eq!(project.read("mind.ron"), GRAPH);
    assert_has(&printed(&project, "lines outer.ron"), &["Face/Cross/1,Halt!"]);
}

#[test]
fn a_survey_counts_a_state_that_is_entered_after_a_skip() {
    let graph = GRAPH.replacen("nodes: {", r#"nodes: {"Nerve": Trait(),"#, 1);
    let project = village("Skip(at: 0, seconds: 100),").with("mind.ron", &graph);
    let survey = answer(&project, "survey s.ron --who Ann --people 8");
    let cross = &survey["surveys"][0]["states"]["Face"][1];
    assert_eq!((&cross["state"], &cross["people"]), (&json!("Cross"), &json!(8)), "{survey:#}");
}
