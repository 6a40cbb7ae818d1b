//! Graphs made of several files.

use crate::common::assert_faults;
use affectgraph::{
    DiagnosticKind, Diagnostics, Event, Id, Program, Source, Tick, World,
    graph::{Body, Graph},
    limits,
};
use std::{cell::Cell, path::Path};

const NEEDS: &str = r#"nodes: {"Meal": Stimulus(details: {"size": Number(1)}, requires: [(that: "target.Hunger > 0.1")]),
    "Greed": Trait(value: 1), "Hunger": Drive(rest: 1, pace: "Greed"), "Filling": Formula(is: "Meal * event.size * Greed"),
    "Look": Label(by: Bands(of: "Hunger", from: {"Fed": 0, "Starved": 0.9}))},
    edges: [Push(from: "Filling", to: "Hunger", weight: -0.5)], archetypes: {"Monk": (values: {"Greed": 0.5})}"#;

/// A file whose includes are on line 2, and whose other fields start on line 3.
fn file(includes: &str, fields: &str) -> String {
    format!("Graph(format: 1,\nincludes: [{includes}],\n{}\n)\n", if fields.is_empty() { "nodes: {}" } else { fields })
}

fn open(files: &[(&str, String)], path: &Path) -> Result<Source, Diagnostics> {
    let found = files.iter().find(|(name, _)| Path::new(name) == path);
    found.map_or_else(|| Source::open(path), |(name, text)| Ok(Source::new(*name, text)))
}

/// Loads the first file.
fn load(files: &[(&str, String)]) -> Result<Program, Diagnostics> {
    Program::read_with(&Source::new(files[0].0, &files[0].1), |path| open(files, path))
}

fn hunger_after_a_meal(program: &Program, prefix: &str) -> f32 {
    let mut world = World::new(program.clone(), Tick::per_second(1)).unwrap();
    let monk = world.spawn(Id(1)).archetype(&format!("{prefix}Monk")).finish().unwrap();
    world.send(Event::new(program.stimulus(&format!("{prefix}Meal")).unwrap()).target(monk)).unwrap();
    world.get(monk, program.node(&format!("{prefix}Hunger")).unwrap()).unwrap()
}

#[test]
fn prefixes_nest_and_paths_are_relative_to_each_file() {
    let program = load(&[
        (
            "npc/mind.ron",
            file(
                r#"(file: "..\\parts\\body.ron", prefix: "Horse"), (file: "../parts/needs.ron")"#,
                r#"nodes: {"Both": Formula(is: "Hunger + `Horse/Gut/Hunger`")}"#,
            ),
        ),
        ("parts/body.ron", file(r#"(file: "./needs.ron", prefix: "Gut")"#, "")),
        ("parts/needs.ron", file("", NEEDS)),
    ])
    .unwrap();
    assert_eq!(program.graph().names().take(3).collect::<Vec<_>>(), ["Both", "Horse/Gut/Meal", "Horse/Gut/Greed"]);
    for name in ["Meal", "Hunger", "Filling", "Look"] {
        let inputs = |name: &str| program.graph().node(name).unwrap().inputs();
        let expected: Vec<_> = inputs(name).iter().map(|input| format!("Horse/Gut/{input}")).collect();
        assert_eq!(inputs(&format!("Horse/Gut/{name}")), expected);
    }
    assert_eq!([hunger_after_a_meal(&program, ""), hunger_after_a_meal(&program, "Horse/Gut/")], [0.75, 0.75]);
}

#[test]
fn a_graphs_own_node_edge_or_archetype_replaces_the_included_one() {
    for (fields, hunger) in [
        (r#"nodes: {"Body/Hunger": Drive(rest: 0.5)}"#, 0.25),
        (r#"nodes: {}, edges: [Push(from: "Body/Filling", to: "Body/Hunger", weight: -1)]"#, 0.5),
        (r#"nodes: {}, archetypes: {"Body/Monk": (values: {"Body/Greed": 0.25})}"#, 0.875),
    ] {
        let files =
            [("mind.ron", file(r#"(file: "needs.ron", prefix: "Body")"#, fields)), ("needs.ron", file("", NEEDS))];
        assert_eq!(hunger_after_a_meal(&load(&files).unwrap(), "Body/"), hunger, "{fields}");
    }
}

#[test]
fn a_prefix_reaches_all_that_a_choice_names() {
    let part = r#"nodes: {"Wave": Stimulus(), "Liking": Sentiment(), "Joy": Emotion(decay: Never),
        "Reflex": Choice(options: {"Duck": (score: "Joy - 1")}),
        "Goal": Choice(options: {"Meet": (score: "Liking", among: Known("Liking"))}),
        "Plan": Choice(yields_to: ["Reflex"], options: {
            "Wave": (score: "Goal[target] * (Goal is 'Meet')", among: Picked("Goal"), perform: "Wave")})},
        edges: [Push(from: "Wave", to: "Joy", weight: 0.5, on: Actor)]"#;
    let files = [("mind.ron", file(r#"(file: "part.ron", prefix: "P")"#, "")), ("part.ron", file("", part))];
    let program = load(&files).unwrap();
    let mut world = World::new(program.clone(), Tick::per_second(1)).unwrap();
    let (ann, bo) = (world.spawn(Id(1)).finish().unwrap(), world.spawn_thing(Id(2), &[]).unwrap());
    let [liking, plan, joy] = ["P/Liking", "P/Plan", "P/Joy"].map(|name| program.node(name).unwrap());
    world.set_standing(ann, liking, bo, Some(1.0)).unwrap();
    world.step();
    assert_eq!((world.state(ann, plan).unwrap(), world.get(ann, joy).unwrap()), ("Wave", 0.5));
}

#[test]
fn two_includes_may_share_what_they_agree_on() {
    let diamond = |own: &str, right: &str| {
        load(&[
            ("mind.ron", file(r#"(file: "left.ron"), (file: "right.ron")"#, own)),
            ("left.ron", file(r#"(file: "needs.ron")"#, "")),
            ("right.ron", file(r#"(file: "needs.ron")"#, right)),
            ("needs.ron", file("", NEEDS)),
        ])
    };
    assert_eq!(hunger_after_a_meal(&diamond("", "").unwrap(), ""), 0.75);
    for (change, phrase) in [
        (r#"nodes: {"Greed": Trait()}"#, r#"the node "Greed" is also in an earlier include"#),
        (
            r#"nodes: {}, edges: [Push(from: "Filling", to: "Hunger", weight: 1)]"#,
            r#"the edge from "Filling" to "Hunger""#,
        ),
        (r#"nodes: {}, archetypes: {"Monk": ()}"#, r#"the archetype "Monk""#),
    ] {
        assert_faults(&diamond("", change).unwrap_err(), &[(2, phrase)]);
        assert!(diamond(change, change).is_ok(), "the including file settles it");
    }
}

#[test]
fn a_loop_a_missing_file_or_a_fault_inside_is_one_error_in_the_right_file() {
    let uses_it = r#"nodes: {"Twice": Formula(is: "2 * Hunger")}"#;
    for (part, name, line, phrase) in [
        (
            file(r#"(file: "sub/../mind.ron")"#, ""),
            "part.ron",
            2,
            r#"loop: "mind.ron" includes "part.ron" includes "mind.ron""#,
        ),
        (file(r#"(file: "part.ron")"#, ""), "part.ron", 2, r#"loop: "part.ron" includes "part.ron""#),
        (file(r#"(file: "absent.ron")"#, ""), "part.ron", 2, r#""absent.ron" cannot be opened"#),
        (file("", r#"nodes: {"Hunger": Drive(rest: 2)}"#), "part.ron", 3, "outside the range"),
        (file("", r#"nodes: {"Hunger": Formula(is: "Twice")}"#), "part.ron", 3, r#"no node named "Twice""#),
    ] {
        let faults = load(&[("mind.ron", file(r#"(file: "part.ron")"#, uses_it)), ("part.ron", part)]).unwrap_err();
        assert_faults(&faults, &[(line, phrase)]);
        assert_eq!(faults.iter().next().unwrap().file(), Some(name));
    }
    let files = [("mind.ron", file(r#"(file: "needs.ron", prefix: "Body/")"#, "")), ("needs.ron", file("", NEEDS))];
    assert_faults(&load(&files).unwrap_err(), &[(2, "the / is added for you")]);
}

/// Each of `depth` files includes `copies` of the next, and the last holds `fields`. Also gives the files opened.
fn tower(depth: usize, copies: usize, fields: &str) -> (Result<Program, Diagnostics>, usize) {
    let level = |number: usize| {
        let includes = (0..copies).map(|copy| format!(r#"(file: "{}", prefix: "p{copy}"),"#, number + 1));
        let text = if number == depth { file("", fields) } else { file(&includes.collect::<String>(), "") };
        Source::new(number.to_string(), &text)
    };
    let opened = Cell::new(0);
    let program = Program::read_with(&level(0), |path| {
        opened.set(opened.get() + 1);
        Ok(level(path.to_str().unwrap().parse().unwrap()))
    });
    (program, opened.get())
}

#[test]
fn includes_nest_only_so_deep() {
    assert!(tower(limits::INCLUDE_DEPTH, 1, NEEDS).0.is_ok());
    let (endless, opened) = tower(usize::MAX, 1, "");
    assert_faults(&endless.unwrap_err(), &[(2, "nest more than")]);
    assert_eq!(opened, limits::INCLUDE_DEPTH);
}

#[test]
fn includes_that_multiply_are_refused_and_each_file_is_read_once() {
    let long = "x".repeat(100_000);
    for fields in [
        r#"nodes: {"A": Trait()}"#.into(),
        r#"nodes: {}, archetypes: {"A": ()}"#.into(),
        format!(r#"nodes: {{"A": Trait(meta: {{"note": "{long}"}})}}"#),
    ] {
        let (program, opened) = tower(6, 100, &fields);
        assert_faults(&program.unwrap_err(), &[(2, "the includes add up to more than")]);
        assert_eq!(opened, 6);
    }
}

#[test]
fn a_save_writes_only_what_differs_from_the_included_file() {
    let own = file(r#"(file: "needs.ron", prefix: "Body")"#, "nodes: {\n    \"Joy\": Emotion(), // Ours.\n},");
    let (source, mut files) =
        (Source::new("mind.ron", &own), [("mind.ron", own.clone()), ("needs.ron", file("", NEEDS))]);
    let mut graph = Graph::read(&source).unwrap();
    for _ in 0..2 {
        graph.load_includes(Path::new("mind.ron"), |path| open(&files, path)).unwrap();
        assert_eq!((graph.nodes().len(), graph.write_over(&source).text()), (6, &*own));
    }
    graph.edge_mut(0).unwrap().weight = -0.25;
    let Body::Drive(hunger) = &mut graph.node_mut("Body/Hunger").unwrap().body else { panic!("not a Drive") };
    hunger.rest = 0.5;
    let saved = graph.write_over(&source);
    assert_eq!(Graph::read(&saved).unwrap().names().collect::<Vec<_>>(), ["Joy", "Body/Hunger"]);
    assert!(saved.text().contains("// Ours."));
    files[0].1 = saved.text().into();
    assert_eq!(hunger_after_a_meal(&load(&files).unwrap(), "Body/"), 0.375);
}

#[test]
fn a_prefix_reaches_a_fuzzy_nodes_inputs_and_names_in_backticks() {
    let part = r#"nodes: {"Bad health": Signal(value: 1), "Twice": Formula(is: "max(0, `Bad health`) + (not`Bad health`) + Alarm"),
        "Alarm": Fuzzy(inputs: {"Bad health": {"High": (0, 1, 1)}}, sets: {"Some": (0, 0.5, 1)},
            rules: [(when: {"Bad health": "High"}, then: "Some")])}"#;
    let files = [("mind.ron", file(r#"(file: "part.ron", prefix: "P")"#, "")), ("part.ron", file("", part))];
    let program = load(&files).unwrap();
    let mut world = World::new(program.clone(), Tick::per_second(1)).unwrap();
    let ann = world.spawn(Id(1)).finish().unwrap();
    assert!((world.get(ann, program.node("P/Twice").unwrap()).unwrap() - 1.5).abs() < 1e-6);
}

#[test]
fn a_file_that_is_not_supplied_is_a_fault_even_if_the_disk_has_it() {
    let source = Source::new("mind.ron", &file(r#"(file: "graphs/mind_module/mind.ron")"#, ""));
    assert!(Program::read_with(&source, |path| Source::open(path)).is_ok());
    for (read, phrase) in [
        (Program::read(&source), "Program::read_with"),
        (Program::read_with(&source, |path| Err(Diagnostics::unopened(path, "it is in no pack"))), "it is in no pack"),
        (Program::read_with(&source, |_| Err(Diagnostics::default())), "it was not supplied"),
    ] {
        let faults = read.unwrap_err();
        assert_faults(&faults, &[(2, phrase)]);
        assert_eq!(faults.iter().next().unwrap().kind(), Some(DiagnosticKind::Unopened));
    }
}

#[test]
fn a_loop_is_told_by_its_kind() {
    let files = [("a.ron", file(r#"(file: "b.ron")"#, "")), ("b.ron", file(r#"(file: "a.ron")"#, ""))];
    let kinds: Vec<_> = load(&files).unwrap_err().iter().map(|fault| fault.kind()).collect();
    assert_eq!(kinds, [Some(DiagnosticKind::IncludeLoop)]);
}

#[test]
fn a_path_keeps_its_scheme() {
    for (mind, include, part) in [
        ("res://minds/a.ron", "b.ron", "res://minds/b.ron"),
        ("res://a.ron", "./b.ron", "res://b.ron"),
        ("res://minds/a.ron", r"..\\parts//b.ron", "res://parts/b.ron"),
        ("res://a.ron", "../b.ron", "res://../b.ron"),
        ("user://mods/a.ron", "res://parts/b.ron", "res://parts/b.ron"),
        ("minds/a.ron", "res://b.ron", "res://b.ron"),
        ("jar:file:///app/base.apk!/assets/x/a.ron", "../b.ron", "jar:file:///app/base.apk!/assets/b.ron"),
        ("file:///a.ron", "b.ron", "file:///b.ron"),
    ] {
        let (source, mut asked) = (Source::new(mind, &file(&format!(r#"(file: "{include}")"#), "")), Vec::new());
        let program = Program::read_with(&source, |path| {
            // Two paths are equal whatever the number of their slashes, so the text is compared.
            asked.push(path.to_str().unwrap().to_owned());
            Ok(Source::new(part, &file("", NEEDS)))
        });
        assert_eq!((asked, program.unwrap().graph().nodes().len()), (vec![part.to_owned()], 5));
    }
    let scenario = affectgraph::lab::Scenario::new("mind.ron");
    assert_eq!(scenario.graph_path(Path::new("res://walk.ron")).to_str(), Some("res://mind.ron"));
}
