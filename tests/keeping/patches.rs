//! State under a graph that has changed.

use crate::{assert_near, fixtures::bitten, get, node, program, read, set, state, who, world};
use affectgraph::{Dropped, Id, Migration, Program, Source, Tick, World, graph::Graph};

/// Character 1 has A at 0.25 and B at 0.75 when these nodes take their place.
fn patched(nodes: &str) -> (World, Migration) {
    let mut world = world(program(r#""A": Emotion(), "B": Emotion()"#, ""));
    set(&mut world, "A", 0.25);
    set(&mut world, "B", 0.75);
    let migration = world.reload(program(nodes, "")).unwrap();
    (world, migration)
}

#[test]
fn levels_follow_their_names() {
    for (nodes, expected, report) in [
        (r#""B": Emotion(), "A": Emotion()"#, &[("A", 0.25), ("B", 0.75)][..], ""),
        (r#""A": Trait(), "B": Mood()"#, &[("A", 0.25), ("B", 0.75)], ""),
        (r#""C": Emotion(was: ["A", "Z"]), "B": Emotion()"#, &[("C", 0.25)], "renamed A to C"),
        (
            r#""A": Drive(rest: 1), "B": Emotion(), "C": Emotion(was: ["A"])"#,
            &[("A", 1.0), ("C", 0.25)],
            "renamed A to C; defaulted A",
        ),
        (
            r#""B": Emotion(was: ["A"]), "C": Emotion(was: ["B"])"#,
            &[("B", 0.25), ("C", 0.75)],
            "renamed B to C; renamed A to B",
        ),
        (r#""B": Emotion(was: ["A"])"#, &[("B", 0.75)], "dropped A"),
        (r#""A": Emotion(), "B": Emotion(range: (0, 0.5))"#, &[("A", 0.25), ("B", 0.5)], "clamped 1 of B"),
        (r#""A": Sentiment(), "B": Emotion()"#, &[("A", 0.0)], "dropped A; defaulted A"),
        (r#""A": Formula(is: "2 * B"), "B": Emotion()"#, &[("A", 1.5)], "dropped A"),
    ] {
        let (world, migration) = patched(nodes);
        expected.iter().for_each(|(name, value)| assert_eq!(get(&world, name), *value, "{name} in {nodes}"));
        assert_eq!(migration.to_string().replace('"', "").replace('\n', "; "), report);
    }
}

#[test]
fn a_new_node_starts_as_in_a_new_character_of_the_archetype() {
    let mut world =
        World::new(read(r#"nodes: {"A": Trait()}, archetypes: {"Old": (), "Elf": ()}"#), Tick::per_second(1)).unwrap();
    world.spawn(Id(1)).archetype("Elf").with("A", 0.5).finish().unwrap();
    let patch = r#"nodes: {"A": Trait(), "Wit": Trait(), "Cheer": Mood()}, edges: [Rest(from: "A", to: "Cheer", weight: 0.5)],
        archetypes: {"Elf": (values: {"A": 1, "Wit": 0.75})}"#;
    assert_eq!(world.reload(read(patch)).unwrap().dropped, [Dropped::Archetype("Old".into())]);
    assert_eq!(["A", "Wit", "Cheer"].map(|name| get(&world, name)), [0.5, 0.75, 0.25]);
}

#[test]
fn states_and_options_follow_their_names() {
    let mind = |bands: &str, options: &str| {
        let label = format!(r#""A": Signal(value: 0.6), "Face": Label(by: Bands(of: "A", from: {{{bands}}}))"#);
        program(&format!(r#"{label}, "Plan": Choice(options: {{{options}}})"#), "")
    };
    let mut world = world(mind(r#""Low": 0, "High": 0.5"#, r#""Run": (score: "1", lasts: 9)"#));
    world.step();
    let grown = mind(r#""Low": 0, "Mid": 0.2, "High": 0.5"#, r#""Sit": (score: "2"), "Run": (score: "1", lasts: 9)"#);
    assert!(world.reload(grown).unwrap().is_empty());
    world.step();
    assert_eq!((state(&world, "Face"), state(&world, "Plan")), ("High", "Run"));
    let migration = world.reload(mind(r#""Low": 0, "Top": 0.5"#, r#""Sit": (score: "2")"#)).unwrap();
    let states = [("Face", "Mid"), ("Face", "High"), ("Plan", "Run")];
    assert_eq!(
        migration.dropped,
        states.map(|(node, state)| Dropped::State { node: node.into(), state: state.into() })
    );
    assert_eq!((state(&world, "Face"), state(&world, "Plan")), ("Top", "Nothing"));
}

#[test]
fn feelings_and_memories_survive_renames_and_another_tick() {
    let (old, _) = bitten();
    let mut graph = old.program().graph().clone();
    for (old, new) in [("Dread", "Terror"), ("Wounds", "Scars"), ("Bite", "Maul")] {
        graph.rename_node(old, new).unwrap();
        graph.node_mut(new).unwrap().was.push(old.into());
    }
    let mut world = World::new(Program::compile(&graph).unwrap(), Tick::per_second(4)).unwrap();
    assert_eq!(world.restore(&old.snapshot()).unwrap().renamed.len(), 3);
    assert_eq!(world.ticks(), 20);
    world.step_by(12);
    assert_near(get(&world, "Terror"), 0.125 + 0.125);
    let scar = world.memories(who(&world, 1), node(&world, "Scars")).unwrap().next().unwrap();
    assert_eq!((scar.age_seconds, scar.stimulus), (6.0, world.program().stimulus("Maul").ok()));
}

#[test]
fn was_locked_and_bounds_are_checked_and_written_back() {
    let text = |was: &str, bounds: &str| {
        let nodes = format!(r#""A": Trait(was: ["Old"], locked: true), "B": Emotion(was: ["{was}"])"#);
        let edge = format!(r#"Gain(from: "A", to: "B", weight: 2, locked: true, bounds: {bounds})"#);
        Source::new("test.ron", &format!("Graph(format: 1, nodes: {{{nodes}}}, edges: [{edge}])"))
    };
    let faults =
        |was, bounds| Program::read(&text(was, bounds)).map_or_else(|it| it, |it| it.warnings().clone()).to_string();
    assert!(faults("Old", "(1, 3)").contains(r#""Old" is an earlier name of "A" already"#));
    assert!(faults("Older", "(3, 1)").contains("no weight lies within these bounds"));
    assert!(faults("Older", "(0, 1)").contains("outside its bounds"));
    let source = text("Older", "(1, 3)");
    let graph = Graph::read(&source).unwrap();
    assert_eq!(graph.write_over(&source).text(), source.text());
    let again = Graph::read(&Source::new("again.ron", &graph.to_ron())).unwrap();
    let (first, edge) = (again.node("A").unwrap(), again.edge(0).unwrap().edge);
    assert!(
        first.locked
            && first.was == ["Old"]
            && edge.locked
            && edge.bounds.is_some_and(|it| (it.low, it.high) == (1.0, 3.0))
    );
}

#[test]
fn new_weights_apply_at_once_and_a_watch_keeps_its_history() {
    let nodes = r#""Nerves": Trait(value: 1), "Bite": Stimulus(), "Fear": Emotion(decay: Never)"#;
    let edges = |gain| {
        format!(r#"Push(from: "Bite", to: "Fear", weight: 0.1), Gain(from: "Nerves", to: "Fear", weight: {gain})"#)
    };
    let mut world = world(program(nodes, &edges(2)));
    let (ann, fear) = (who(&world, 1), node(&world, "Fear"));
    let bite = affectgraph::Event::new(world.program().stimulus("Bite").unwrap()).target(ann);
    world.watch(ann).unwrap();
    world.send(bite).unwrap();
    let mut restored = World::new(program(nodes, &edges(5)), world.tick_length()).unwrap();
    restored.restore(&world.snapshot()).unwrap();
    assert!(world.reload(program(nodes, &edges(5))).unwrap().is_empty());
    assert_eq!(world.digest(), restored.digest());
    world.send(bite).unwrap();
    let causes = world.explain(ann, fear).unwrap().causes;
    assert_eq!(causes.iter().map(|cause| (cause.amount * 100.0).round()).take(2).collect::<Vec<_>>(), [50.0, 20.0]);
}
