//! However a file was typed or saved, it means the same; however it was damaged, nothing panics.

use crate::common::{assert_faults, graph, program, scene};
use affectgraph::{Program, Source, graph::Graph, lab::Playback};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

const GRAPH: &str = include_str!("../conformance/sentiments/graph.ron");
const SCENARIO: &str = include_str!("../conformance/sentiments/scenario.ron");
const EXTRAS: &str = r##"Graph(format: 1, nodes: {
    "Jab": Stimulus(requires: [(that: "target.Ire < 0.9 and Face is not 'Wild'", reason: "no")]),
    "Ire": Emotion(), "Spite": Sentiment(decay: Linear(0.1)),
    "Face": Label(by: Bands(of: "Ire", from: {"Calm": 0, "Wild": 0.5}), dwell: 1, states: {"Wild": (color: "#f00")}),
    "Cell": Label(by: Grid(x: "Ire", y: "Spite", rows: [["a", "b"], ["c", "d"]])),
    "Pace": Formula(is: "table(Face, 'Wild': 2, else: 1) / max(`Ire`, 0) ^ 2"),
}, edges: [
    Push(from: "Jab", to: "Ire", weight: 0.5, curve: Points([(0, 0), (1, 1)])),
    Imprint(from: "Ire", to: "Spite", weight: 1, above: 0.4),
], archetypes: {"Hothead": (values: {"Ire": 0.5}, spread: {"Ire": 0.1})})"##;

/// The same text as editors on several systems save it.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let mut forms = Vec::new();
    for (mark, line_end) in [("", "\n"), ("", "\r\n"), ("", "\r"), ("\u{FEFF}", "\n"), ("\u{FEFF}", "\r\n")] {
        let text = format!("{mark}{}", text.replace('\n', line_end));
        if !mark.is_empty() {
            forms.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            forms.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        forms.push(text.into_bytes());
    }
    forms
}

#[test]
fn encodings_and_line_ends_change_neither_meaning_nor_bytes() {
    let text = graph("// 🕷\n\"Rädsla 恐れ\": Emotion(rest: 0.25),", "");
    for bytes in saved_forms(&text) {
        let source = Source::from_bytes("mind.ron", &bytes).unwrap();
        assert_eq!(Graph::read(&source).unwrap().node("Rädsla 恐れ").unwrap().dynamic().unwrap().rest, 0.25);
        assert_eq!(source.to_bytes(), bytes);
    }
}

#[test]
fn encodings_and_line_ends_do_not_move_a_fault() {
    for bytes in saved_forms(&graph("\"A\": Trait(value: 2),", "")) {
        let faults = Program::read(&Source::from_bytes("mind.ron", &bytes).unwrap()).unwrap_err();
        assert_eq!(faults.iter().next().unwrap().position(), Some((2, 19)));
    }
}

#[test]
fn utf_16_without_a_mark_is_refused_with_its_cause() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = graph("", "").encode_utf16().flat_map(unit).collect();
        let faults = Source::from_bytes("mind.ron", &bytes).unwrap_err().to_string();
        assert!(faults.contains("without a byte order mark") && faults.contains("save the file as UTF-8"), "{faults}");
    }
}

#[test]
fn a_legacy_encoding_is_refused_and_not_guessed() {
    let source = Source::from_bytes("mind.ron", b"Graph(format: 1, nodes: {},\nname: \"R\xE4dsla\")").unwrap();
    for faults in [Program::read(&source).unwrap_err(), source.tidy().unwrap_err()] {
        assert_faults(&faults, &[(2, "save the file as UTF-8")]);
    }
}

#[test]
fn a_backslash_that_spoils_a_path_is_named() {
    let faults = program(r#"Graph(format: 1, includes: [(file: "parts\needs.ron")], nodes: {})"#).unwrap_err();
    assert_faults(&faults, &[(1, "write / between folders")]);
}

#[test]
fn some_and_decimal_points_are_optional() {
    let read = |fields: &str| {
        let text = graph(r#""A": Stimulus(), "B": Emotion()"#, &format!(r#"Push(from: "A", to: "B", {fields})"#));
        program(&text).unwrap().graph().clone()
    };
    assert_eq!(read("weight: 1.0, on: Some(Actor), curve: None"), read("weight: 1, on: Actor"));
    assert_ne!(read("weight: 1, on: Some(Actor)"), read("weight: 1"));
}

/// A place, how many characters to cut there, and what to put in.
fn damage() -> impl Strategy<Value = Vec<(Index, usize, &'static str)>> {
    let pieces =
        &["", "(", ")", "[", "}", "\"", "'", "`", ",", ":", "-", "0", "9e14", "NaN", "/*", "\\", "\r", "é", "🕷", "\0"];
    prop::collection::vec((any::<Index>(), 0..4usize, prop::sample::select(&pieces[..])), 1..3)
}

fn mangle(text: &str, damage: &[(Index, usize, &str)]) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    for (place, cut, piece) in damage {
        let start = place.index(letters.len());
        letters.splice(start..(start + cut).min(letters.len()), piece.chars());
    }
    letters.into_iter().collect()
}

#[test]
fn the_samples_are_sound_before_they_are_mangled() {
    program(EXTRAS).unwrap();
    scene(SCENARIO, GRAPH).unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_mangled_file_runs_or_is_refused_with_a_position(damage in damage()) {
        let mut refusals = vec![program(&mangle(EXTRAS, &damage)).err()];
        for loaded in [scene(&mangle(SCENARIO, &damage), GRAPH), scene(SCENARIO, &mangle(GRAPH, &damage))] {
            refusals.push(loaded.map(|scene| Playback::new(&scene).unwrap().run_to(30)).err());
        }
        for faults in refusals.iter().flatten() {
            prop_assert!(faults.has_errors());
            for fault in faults {
                let (line, column) = fault.position().unwrap();
                prop_assert!(fault.to_string().contains(&format!(".ron:{line}:{column}")), "{}:{} in {}", line, column, fault);
            }
        }
    }
}
