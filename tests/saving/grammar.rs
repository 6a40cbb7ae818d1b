//! All that RON's grammar allows is read, saved over and tidied.

use crate::{graph, saved, scenario, source};
use affectgraph::{FileKind, graph::Graph};

const PLAIN: &str = r#"Graph(format: 1, includes: [(file: "a")], nodes: {
    "A": Stimulus(requires: [(that: "1")]),
    "B": Emotion(range: (-1, 97), decay: HalfLife(7986), rest: 0.1),
}, edges: [Push(from: "A", to: "B", weight: 0.5, on: Actor)],
archetypes: {"C": ()}, layout: (notes: [(at: (0, 0), text: "x y")]))"#;

/// Pieces of the plain file, each with other ways to write it.
const SPELLINGS: &[(&str, &[&str])] = &[
    (
        "Graph",
        &[
            "r#Graph",
            "\u{200E}Graph\u{200F}",
            "#![type = \"a]b\"]\nGraph",
            "#![schema = r#\"]\"]\"#] #![type = \"\\\"]//\"]\nGraph",
            "# /* ] */ ! [ enable ( // ]\n implicit_some, ) ]\nGraph",
        ],
    ),
    ("format: 1", &["format: 1u32", "r#format: +0b1_u8", "format: 0o1i64", "format: 0x0_1u16", "format: 1.f64"]),
    ("0.1", &["0.1f32", ".1_f64", "1e-_1f32", "0_0.1_0"]),
    ("7986", &["0x1f32", "7_986i16", "7986f32"]),
    ("(-1, 97)", &["(-0x1i8, b'a')", "(-1, b'\\x61')", "-1..97", "-1.0f32..=97u8", "Range(-1, 97,)"]),
    ("Emotion", &["r#Emotion", "r#Emotion /* */ "]),
    ("Push", &["r#Push"]),
    ("weight", &["r#weight", "\u{200F}weight\u{2028}"]),
    ("Actor", &["r#Actor", "Some ( r#Actor )"]),
    ("(file", &["Include(file"]),
    ("(that", &["Condition(that", "r#my.Condition(that"]),
    ("\"C\": ()", &["\"C\": Archetype()", "'C': Archetype", "'\\u{43}': ()"]),
    ("(notes: [(", &["Layout(notes: [Note("]),
    ("\"x y\"", &["b\"x y\"", "br#\"x y\"#", "\"x \\\n   y\"", "\"\\x78\\u{20}y\""]),
];

fn edit(graph: &mut Graph) {
    graph.rename_node("B", "D").unwrap();
    graph.edge_mut(0).unwrap().weight = 0.25;
    graph.includes[0].prefix = Some("P".into());
    graph.archetypes.get_mut("C").unwrap().spread.insert("D", 1.0);
    graph.layout.notes[0].text = "z".into();
    let affectgraph::graph::Body::Emotion(fields) = &mut graph.node_mut("D").unwrap().body else { unreachable!() };
    (fields.range.high, fields.rest) = (2.0, 0.5);
}

#[test]
fn every_spelling_means_the_same_and_survives_a_save_and_a_tidying() {
    let (plain, edited) = (graph(PLAIN), graph(&saved(PLAIN, edit)));
    for (piece, spellings) in SPELLINGS {
        assert_eq!(PLAIN.matches(piece).count(), 1, "{piece}");
        for spelling in *spellings {
            let text = PLAIN.replace(piece, spelling);
            ron::from_str::<serde::de::IgnoredAny>(&text).unwrap_or_else(|error| panic!("{error}: {spelling}"));
            assert_eq!((graph(&text), source(&text).kind()), (plain.clone(), Ok(FileKind::Graph)), "{spelling}");
            assert_eq!(graph(&saved(&text, edit)), edited, "{spelling}");
            let tidied = source(&text).tidy().unwrap();
            assert_eq!((graph(tidied.text()), tidied.tidy().unwrap()), (plain.clone(), tidied.clone()), "{spelling}");
            assert_eq!(tidied.text().matches("r#").count(), text.matches("r#").count(), "{spelling}");
        }
    }
}

#[test]
fn an_edit_to_a_printed_file_changes_one_number() {
    let printed = include_str!("../faults/printed-ron/mind.ron").replace("Archetype", "r#Archetype");
    let text =
        saved(&printed, |graph| _ = graph.archetypes.get_mut("Brawler").unwrap().profile.values.insert("Temper", 1.0));
    assert_eq!(text, printed.replace("0.75f32", "1"));
}

#[test]
fn a_scenario_may_name_its_inner_structs() {
    let text = r#"Scenario(format: 1, graph: "a", duration: 1, cast: {"Ann": ?()}, things: {"Rat": !(tags: ["a"])})"#;
    assert_eq!(
        scenario(&text.replace('?', "CastMember").replace('!', "Thing")),
        scenario(&text.replace(['?', '!'], ""))
    );
}

#[test]
fn what_only_resembles_ron_is_refused_with_its_cause() {
    for (piece, slip, cause) in [
        ("Graph", "#![type = \"]\" Graph /*", "attribute is never closed"),
        ("Graph", "# A note\nGraph", "start a comment with //"),
        ("0.1", "0.1f16", "not a number"),
        ("0.1", "--1", "not a number"),
        ("0.1", "inff32", "infinity"),
        ("0.1", "0..1", "found a range"),
        ("0.1", "\u{200B}0.1", "an invisible character, U+200B"),
        ("(-1, 97)", "-1..", "a number at each end"),
        ("\"x y\"", "'x y'", "straight double quotes"),
    ] {
        let faults = Graph::read(&source(&PLAIN.replace(piece, slip))).unwrap_err().to_string();
        assert!(faults.contains(cause), "{faults}");
    }
}
