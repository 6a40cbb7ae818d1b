//! Weights to a spreadsheet and back.

use crate::common::graph;
use affectgraph::{
    Source,
    graph::{Curve, Edge, EdgeKind, Graph, Node, NodeKind},
    lab::weights::{self, Layer, Sheet},
};
use proptest::prelude::*;

fn mind() -> Graph {
    let nodes = r#""Shy": Trait(), "Bold": Trait(), "Bite": Stimulus(), "Fear": Emotion(), "Joy": Emotion(),
        "pain": Signal(), "Pain": Signal()"#;
    let edges = r#"Gain(from: "Shy", to: "Fear", weight: 2, curve: Power(2)), Gain(from: "Bold", to: "Fear", weight: 0.5),
        Push(from: "Bite", to: "Joy", weight: -0.1, on: Actor)"#;
    Graph::read(&Source::new("mind.ron", &graph(nodes, edges))).unwrap()
}

fn export(graph: &Graph, separator: u8) -> String {
    let sheets: Vec<Sheet> =
        Layer::all(graph).iter().filter_map(|layer| Sheet::in_use(graph, layer, None, None)).collect();
    weights::to_csv(graph, &sheets, separator).unwrap()
}

fn changes(bytes: &[u8]) -> Vec<String> {
    let source = Source::from_bytes("w.csv", bytes).unwrap();
    weights::read(&mind(), &source).unwrap().iter().map(ToString::to_string).collect()
}

#[test]
fn each_kind_and_role_has_a_table() {
    assert_eq!(export(&mind(), b','), "Push on Actor,Fear,Joy\nBite,,-0.1\n\nGain,Fear,Joy\nShy,2,\nBold,0.5,\n");
}

#[test]
fn an_import_keeps_curves_and_unlisted_edges() {
    let mut graph = mind();
    let changes = weights::read(&graph, &Source::new("w.csv", "Gain,Fear,Joy\nShy,3,0\nBold,,\n")).unwrap();
    weights::apply(&mut graph, &changes);
    let edges: Vec<_> = graph.edges().map(|link| (link.from, link.to, link.edge.weight)).collect();
    assert_eq!(edges, [("Shy", "Fear", 3.0), ("Bite", "Joy", -0.1), ("Shy", "Joy", 0.0)]);
    assert_eq!(graph.edge(0).unwrap().edge.curve, Some(Curve::Power(2.0)));
}

#[test]
fn spreadsheets_of_every_kind_mean_the_same() {
    let expected = [r#"add Gain from "Shy" to "Joy": -1.5"#, r#"remove Gain from "Bold" to "Fear": was 0.5"#];
    for text in [
        "Gain,Fear,Joy\nShy,2,-1.5\nBold,,",
        "\u{FEFF}Gain;Fear;Joy\r\nShy;2,0;-1,5\r\nBold;;\r\n",
        "sep=|\rGain|Fear|Joy\rShy|2|-1.5\rBold||\r",
        "Gain\tJoy\tFear\nShy\t−1.5\t+2\nBold\t\t\n",
        "Tuning, by hand, in May, again, twice\n;;\n GAIN ; fear;JOY\u{A0}\n\n shy ; 2 ; –1,50\n;;\nbold; ;\n\nThe end\n",
        ",,,\n,Gain,Fear,Joy\n,Shy,2,\"-1,5\"\n,Bold,,\n",
        "Gain,Fear\nBold,\n\nSecond part\nGain,Joy\nShy,-15E-1\n",
    ] {
        let mut found = changes(text.as_bytes());
        found.sort();
        assert_eq!(found, expected, "{text}");
    }
    let wide = "\u{FEFF}Gain\tFear\tJoy\nShy\t2\t-1.5\nBold\t\t\n".encode_utf16();
    assert_eq!(changes(&wide.flat_map(u16::to_le_bytes).collect::<Vec<u8>>()), expected);
}

#[test]
fn other_cells_and_exact_spelling_settle_a_doubt() {
    assert_eq!(changes(b"Gain;Fear\nShy;1,234\nBold;0,5"), [r#"change Gain from "Shy" to "Fear": 2 to 1.234"#]);
    assert_eq!(changes(b"Push,Fear\npain,1.234"), [r#"add Push from "pain" to "Fear": 1.234"#]);
}

#[test]
fn faults_are_reported_by_cell() {
    for (text, phrase) in [
        ("Title\r\n\r\n\r\nGain,Faer\r\nShy,1", r#"cell B4: there is no node named "Faer"; did you mean "Fear"?"#),
        ("Gain,Fear\n\nShy,1\n\nBolt,", r#"cell A5: there is no node named "Bolt"; did you mean "Bold"?"#),
        ("Push,Fear\nPAIN,1", r#"cell A2: "PAIN" could be "pain" or "Pain""#),
        ("sep=;\nGain;Fear\nShy;1,234", r#"cell B2: "1,234" could mean 1.234 or 1234"#),
        ("Gain;Fear\nShy;1.234", r#"cell B2: "1.234" could mean"#),
        ("Gain\tFear\nShy\t1.234\nBold\t0,5", r#"cell B2: "1.234" could mean"#),
        ("Gain,Fear,Joy\nShy,1,5,", "cell B2: the row is longer"),
        ("Gain,Fear,fear\nShy,1,2", r#"cell C1: "Fear" is in B1 already"#),
        ("Gain,Fear\nShy,1\nshy,2", r#"cell A3: "Shy" is in A2 already"#),
        ("Gain,Fear\nShy,1\n\nGain,Fear\nShy,", "cell B5: an earlier table"),
        ("Gain,Fear\nShy,1\n\nRset,Fear\nShy,2", r#"cell A4: "Rset" is not a kind of edge; did you mean "Rest"?"#),
        (",Fear,Joy\nShy,1,2", "cell A1: the table's corner is empty"),
        ("Shy,1,2\nGain,Fear\nBold,1", "cell A1: these weights have no row of headings"),
        ("Gain,Fear\nBite,1", "cell B2: there can be no Gain"),
        ("Push on Actor,Fear\nShy,1", "only a Stimulus or an appraisal has participants"),
        ("Gain,Fear\nShy,NaN", r#"cell B2: "NaN" is not a number"#),
        ("Gain,Fear\nShy,1e999", "cell B2: \"1e999\" is too large"),
        ("Gain,Fear,\nShy,1,2", "cell C2: \"2\" has no heading"),
        ("Gain,Fear\n,1", "cell A2: this row has no name"),
        ("Gain,Joy,Fear\nShy,1", "cell C2: the row ends before"),
        ("Gain,Fear\nShy,1\n\n\"Note\nBold,2\nx", "cell A4: a cell of this row runs over"),
        ("", "there is no table"),
    ] {
        let faults = weights::read(&mind(), &Source::new("w.csv", text)).expect_err(text);
        let lines: Vec<String> = faults.iter().map(|fault| format!("{}; {}", fault.message(), fault.help())).collect();
        assert!(lines.len() == 1 && lines[0].contains(phrase), "{text}\n{lines:#?}");
        assert!(faults.iter().all(|fault| fault.file() == Some("w.csv")));
    }
}

#[test]
fn endless_faults_and_huge_tables_are_cut_short() {
    let text = format!("Gain,Fear\n{}", "Nobody,1\n".repeat(5000));
    assert_eq!(weights::read(&mind(), &Source::new("w.csv", &text)).unwrap_err().iter().count(), 101);
    let faults = weights::read(&mind(), &Source::new("w.csv", &",".repeat(9_000_000))).unwrap_err();
    assert!(faults.to_string().contains("more than 4000000 cells"), "{faults}");
    let mut graph = Graph::new();
    (0..2001).for_each(|number| graph.add_node(&format!("E{number}"), Node::new(NodeKind::Emotion)).unwrap());
    let faults = weights::to_csv(&graph, &[Sheet::possible(&graph, &Layer::USUAL[0], None, None)], b',').unwrap_err();
    assert!(faults.to_string().contains("4004001 cells"), "{faults}");
}

fn judge(edges: &str) -> Graph {
    let nodes = r#""Gift": Stimulus(details: {"item": Subject}), "Glee": Formula(is: "Gift"), "Idle": Formula(is: "1"),
        "Joy": Emotion(), "Pride": Emotion(), "Liking": Sentiment()"#;
    Graph::read(&Source::new("mind.ron", &graph(nodes, edges))).unwrap()
}

#[test]
fn edges_that_differ_in_on_or_about_have_tables_of_their_own() {
    let mut wired = judge(
        r#"Push(from: "Glee", to: "Joy", weight: 1), Push(from: "Glee", to: "Liking", weight: 2),
        Push(from: "Glee", to: "Liking", weight: 3, about: "item"), Push(from: "Glee", to: "Pride", weight: 4, on: Target),
        Push(from: "Glee", to: "Joy", weight: 5, on: Actor), Push(from: "Gift", to: "Liking", weight: 6, on: Actor, about: "item")"#,
    );
    let (text, mut bare) = (export(&wired, b','), judge(""));
    assert!(text.contains("Push about item,Liking\nGlee,3\n\nPush on Target,Joy,Pride\nGlee,,4\n"), "{text}");
    let read = |graph: &Graph, text: &str| weights::read(graph, &Source::new("w.csv", text));
    assert_eq!(read(&wired, &text).unwrap(), []);
    let changes = read(&bare, &text).unwrap();
    weights::apply(&mut bare, &changes);
    assert_eq!(bare, wired);
    let changes = read(&wired, "push ABOUT Item;Liking\nGlee;\n\nPush on Target;Pride\nGlee;7\nGift;8\n").unwrap();
    weights::apply(&mut wired, &changes);
    let edges: Vec<_> = wired.edges().map(|link| (link.edge.weight, link.edge.on.is_some())).collect();
    assert_eq!(edges, [(1.0, false), (2.0, false), (7.0, true), (5.0, true), (6.0, true), (8.0, false)]);
    for (text, phrase) in [
        ("Push about itme,Liking\nGlee,1", "can be about"),
        ("Push about item,Joy\nGlee,1", "only a Sentiment or a Memory"),
        ("Push on Actor,Joy\nIdle,1", "only a Stimulus or an appraisal"),
        ("Gain,Joy\nGlee,2", "can only Push"),
    ] {
        assert!(read(&wired, text).unwrap_err().to_string().contains(phrase), "{text}");
    }
}

const AWKWARD: [&str; 12] = ["=x", "'=x", "-1", "1", "Gain", "Push", "a,b", "a;b", "\"q\"", "Öl", "öl", "sep=;"];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_names_and_weights_come_back_exactly(
        edges in prop::collection::btree_map((0..3usize, 0..12usize, 0..12usize), prop_oneof![Just(1.0), Just(1.234), Just(-3e-300), -1e9..1e9], 1..40),
        separator in prop::sample::select(&b",\t"[..]),
    ) {
        let mut bare = Graph::new();
        AWKWARD.iter().for_each(|name| bare.add_node(name, Node::new(NodeKind::Emotion)).unwrap());
        let mut wired = bare.clone();
        for ((kind, from, to), weight) in edges {
            wired.add_edge(AWKWARD[from], AWKWARD[to], Edge::new(EdgeKind::ALL[kind], weight));
        }
        let text = export(&wired, separator);
        prop_assert!(text.lines().all(|line| !line.starts_with(['=', '-'])));
        let changes = weights::read(&bare, &Source::new("w.csv", &text)).unwrap();
        weights::apply(&mut bare, &changes);
        prop_assert_eq!(bare, wired);
    }
}

#[test]
fn excels_plain_csv_is_read_and_a_wrong_guess_is_refused() {
    let mind = Graph::read(&Source::new("mind.ron", &graph(r#""Œil": Trait(), "Rädsla": Emotion()"#, ""))).unwrap();
    let read = |bytes: &[u8]| weights::read(&mind, &Source::from_bytes("w.csv", bytes)?);
    let changes = read(b"Gain;R\xE4dsla\r\n\x8Cil;1,5\r\n").unwrap();
    assert_eq!(changes[0].to_string(), r#"add Gain from "Œil" to "Rädsla": 1.5"#);
    // The same table in Mac OS Roman.
    assert!(read(b"Gain;R\x8Adsla\r\xCEil;1,5\r").unwrap_err().to_string().contains("CSV UTF-8"));
    assert!(read(b"PK\x03\x04\x14\0\x06\0").unwrap_err().to_string().contains("save a sheet as CSV"));
}

#[test]
fn a_column_of_remarks_is_passed_over_unless_it_could_be_a_target() {
    let commented = changes(b"Gain,Fear,Remarks\nShy,3,was too low\nBold,0.5,\n");
    assert_eq!(commented, [r#"change Gain from "Shy" to "Fear": 2 to 3"#]);
    for text in
        ["Gain,Fear,Remarks\nShy,3,low\nBold,0.5,2\n", "Gain,Fear,Faer\nShy,3,low\n", "Gain,Fear,Dread\nShy,3,\n"]
    {
        let faults = weights::read(&mind(), &Source::new("w.csv", text)).unwrap_err();
        assert!(faults.to_string().contains("cell C1: there is no node named"), "{faults}");
    }
}

#[test]
fn names_that_excel_took_for_windows_1252_are_still_found() {
    let nodes = r#""Là": Stimulus(), "Colère": Emotion(), "恐れ": Emotion()"#;
    let graph = Graph::read(&Source::new("mind.ron", &graph(nodes, ""))).unwrap();
    let garbled = Source::new("w.csv", "Push,ColÃ¨re,æ\u{81}\u{90}ã‚Œ\r\nLÃ\u{A0},0.5,1\r\n");
    let found = Vec::from_iter(weights::read(&graph, &garbled).unwrap().into_iter().map(|it| (it.from, it.to)));
    assert_eq!(found, [("Là".into(), "Colère".into()), ("Là".into(), "恐れ".into())]);
}
