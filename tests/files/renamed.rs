//! A graph follows the nodes that its included files have renamed.

use crate::common::assert_faults;
use affectgraph::{
    DiagnosticKind, Diagnostics, Event, Id, Program, Source, Tick, World,
    graph::{Graph, NameError, Node, NodeKind},
};
use std::path::Path;

/// Each name is marked with a `~`, which stands for `Old` or `New`.
const PART: &str = r#"nodes: {"~Bang": Stimulus(was: ["OldBang"]), "~Fear": Emotion(was: ["Fright", "OldFear"]),
    "~Like": Sentiment(was: ["OldLike"]), "~Nerve": Trait(was: ["OldNerve"]),
    "~Goal": Choice(options: {"Go": (score: "1", among: Near)}, was: ["OldGoal"])},
    edges: [Push(from: "~Bang", to: "~Fear", weight: 0.5)]"#;

/// Every way to name a node.
const USES: &str = r#"nodes: {"~Fear": Emotion(decay: Never, pace: "~Nerve"),
    "Shout": Stimulus(requires: [(that: "target.`~Fear` > `~Nerve`")]), "Twice": Formula(is: "2 * `~Fear`"),
    "Pose": Label(by: Bands(of: "~Fear", from: {"Easy": 0, "Cowering": 0.5})),
    "Alarm": Fuzzy(inputs: {"~Fear": {"High": (0, 1, 1)}}, sets: {"Some": (0, 0.5, 1)},
        rules: [(when: {"~Fear": "High"}, then: "Some")]),
    "Plan": Choice(yields_to: ["~Goal"], options: {"Hit": (score: "`~Fear`", among: Known("~Like"), perform: "~Bang")})},
    edges: [Push(from: "~Bang", to: "~Fear", weight: 0.75), Gain(from: "~Nerve", to: "~Like", weight: 2)],
    archetypes: {"Coward": (values: {"~Fear": 0.5}, spread: {"~Nerve": 0.1}, sentiments: {"~Like": {"@cat": 1}})},
    layout: (nodes: {"~Fear": (1, 2)}, frames: {"Core": (nodes: ["~Nerve", "Pose"])})"#;

/// Its includes are on line 2, and its other fields start on line 3.
fn file(includes: &str, fields: &str) -> String {
    format!("Graph(format: 1,\nincludes: [{includes}],\n{fields}\n)\n")
}

fn open(middle: &str, path: &Path) -> Result<Source, Diagnostics> {
    let name = path.to_str().unwrap();
    Ok(Source::new(name, &if name == "part.ron" { file("", &PART.replace('~', "New")) } else { middle.to_owned() }))
}

fn load(mind: &str, middle: &str) -> Result<Program, Diagnostics> {
    Program::read_with(&Source::new("mind.ron", mind), |path| open(middle, path))
}

fn renames(program: &Program) -> usize {
    program.warnings().iter().filter(|warning| warning.kind() == Some(DiagnosticKind::EarlierName)).count()
}

const PLAIN: &str = r#"(file: "part.ron")"#;

#[test]
fn earlier_names_mean_what_the_present_ones_do_under_any_prefixes() {
    let overriding = file(r#"(file: "part.ron", prefix: "B")"#, r#"nodes: {"B/NewFear": Mood()}"#);
    for (include, middle, prefix) in [
        (PLAIN, String::new(), ""),
        (r#"(file: "part.ron", prefix: "A")"#, String::new(), "A/"),
        (r#"(file: "middle.ron")"#, file(PLAIN, "nodes: {}"), ""),
        (r#"(file: "middle.ron", prefix: "A")"#, overriding, "A/B/"),
    ] {
        let mind = |age: &str| file(include, &USES.replace('~', &format!("{prefix}{age}")));
        let [old, new] = ["Old", "New"].map(|age| load(&mind(age), &middle).unwrap());
        // A name that needs no backticks loses them.
        let text = |program: &Program| program.graph().to_ron().replace('`', "");
        assert_eq!((text(&old), old.graph().nodes().len()), (text(&new), 10));
        assert_eq!((renames(&old), renames(&new)), (5, 0));

        let mut world = World::new(old.clone(), Tick::per_second(1)).unwrap();
        let ann = world.spawn(Id(1)).finish().unwrap();
        world.send(Event::new(old.stimulus(&format!("{prefix}NewBang")).unwrap()).target(ann)).unwrap();
        assert_eq!(world.get(ann, old.node("Twice").unwrap()), Ok(1.5));
    }
}

#[test]
fn a_warning_points_into_the_file_that_has_the_earlier_name() {
    let stale = file(PLAIN, r#"nodes: {"Fright": Emotion(), "Bold": Formula(is: "OldNerve")}"#);
    let expected = [(2, "\"part.ron\" has renamed \"OldNerve\" to \"NewNerve\""), (3, "still overrides it")];
    let outer = file(r#"(file: "middle.ron")"#, "nodes: {}");
    for (mind, name) in [(&stale, "mind.ron"), (&outer, "middle.ron")] {
        let program = load(mind, &stale).unwrap();
        assert_faults(program.warnings(), &expected);
        assert!(program.warnings().iter().all(|warning| warning.file() == Some(name)));
    }
    let faults = load(&file(PLAIN, "nodes: {\n\"OldFear\": Emotion(rest: 2)}"), "").unwrap_err();
    assert_faults(&faults, &[(4, "outside the range")]);
}

#[test]
fn a_save_from_before_the_rename_finds_an_override() {
    let before = Program::read(&Source::new("mind.ron", &file("", r#"nodes: {"OldFear": Emotion()}"#))).unwrap();
    for name in ["OldFear", "NewFear"] {
        let mut world = World::new(before.clone(), Tick::per_second(1)).unwrap();
        world.spawn(Id(1)).with("OldFear", 0.75).finish().unwrap();
        let after = load(&file(PLAIN, &format!(r#"nodes: {{"{name}": Emotion(rest: 0.25)}}"#)), "").unwrap();
        world.reload(after.clone()).unwrap();
        assert_eq!(world.get(world.handle(Id(1)).unwrap(), after.node("NewFear").unwrap()), Ok(0.75));
    }
}

#[test]
fn saving_writes_the_present_names_and_nothing_else() {
    let mind = |age: &str| file(PLAIN, &USES.replace('`', "").replace('~', age));
    for age in ["Old", "New"] {
        let source = Source::new("mind.ron", &mind(age));
        let mut graph = Graph::read(&source).unwrap();
        graph.load_includes(Path::new("mind.ron"), |path| open("", path)).unwrap();
        assert_eq!(graph.write_over(&source).text(), mind("New"));
        assert_eq!(renames(&Program::compile(&graph).unwrap()), if age == "Old" { 5 } else { 0 });
        assert_eq!(graph.add_node("OldNerve", Node::new(NodeKind::Signal)), Err(NameError::Earlier));
    }
}

#[test]
fn a_name_that_another_node_has_is_not_followed() {
    let both = load(&file(PLAIN, r#"nodes: {"OldFear": Signal(), "NewFear": Emotion()}"#), "").unwrap();
    assert_eq!((both.graph().kind("OldFear"), renames(&both)), (Some(NodeKind::Signal), 0));

    let uses = r#"nodes: {"Twice": Formula(is: "2 * OldFear")}"#;
    let reused = file("", r#"nodes: {"OldFear": Signal(), "Dread": Signal(was: ["OldFear"])}"#);
    let program = load(&file(r#"(file: "middle.ron")"#, uses), &reused).unwrap();
    assert_eq!((program.graph().node("Twice").unwrap().inputs(), renames(&program)), (vec!["OldFear".into()], 0));

    let sibling = file("", r#"nodes: {"OldFear": Emotion()}"#);
    let program = load(&file(r#"(file: "part.ron"), (file: "middle.ron")"#, uses), &sibling).unwrap();
    assert_faults(program.warnings(), &[(2, "but \"middle.ron\" has not, so they are two nodes")]);
}
