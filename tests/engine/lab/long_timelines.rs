//! A playback gathers `Near` entries and shares the readings of open expectations. Neither may show in its results.

use crate::graph;
use affectgraph::{
    Program, Source,
    lab::{Incident, Playback, Scenario, Scene, matters, why},
};
use fastrand::Rng;

fn scene(nodes: &str, edges: &str, fields: &str) -> Scene {
    let text = format!(r#"Scenario(format: 1, graph: "mind.ron", tick: 1, duration: 8, {fields})"#);
    let scenario = Scenario::read(&Source::new("s.ron", &text)).unwrap_or_else(|faults| panic!("{faults}"));
    let program = Program::compile(&graph(nodes, edges)).unwrap_or_else(|faults| panic!("{faults}"));
    Scene::new(program, scenario).unwrap_or_else(|faults| panic!("{faults}"))
}

/// Ann and Bo among 300 things, of which she likes a third. `between` follows each `Near`.
fn crowded(more_nodes: &str, seed: u64, between: impl Fn(u32) -> String) -> Scene {
    let (mut rng, mut entries) = (Rng::with_seed(seed), String::new());
    for at in [0, 2, 4, 6] {
        let nearnesses: &[f32] = if rng.bool() { &[0.25, 1.0] } else { &[0.0, 0.25, 0.5, 1.0] };
        for _ in 0..rng.usize(..500) {
            let (who, thing) = (["Ann", "Ann", "Bo"][rng.usize(..3)], rng.usize(..300));
            let nearness = nearnesses[rng.usize(..nearnesses.len())];
            entries +=
                &format!(r#"Near(at: {at}, who: "{who}", subject: "T{thing}", nearness: {nearness}), {}"#, between(at));
            if rng.usize(..200) == 0 {
                entries += &format!(r#"Event(at: {at}, stimulus: "Gift", actor: "T{thing}", target: "{who}"),"#);
            }
        }
    }
    let things: String = (0..300).map(|it| format!(r#""T{it}": (tags: ["kind{}"]),"#, it % 3)).collect();
    let cast = r#""Ann": (sentiments: {"Liking": {"@kind0": 0.01}}), "Bo": ()"#;
    scene(
        &format!(r#""Gift": Stimulus(), "Liking": Sentiment(decay: HalfLife(7)), "Joy": Emotion(), {more_nodes}"#),
        r#"Push(from: "Gift", to: "Liking", weight: 0.1), Push(from: "Liking", to: "Joy", weight: 0.1)"#,
        &format!("cast: {{{cast}}}, things: {{{things}}}, timeline: [{entries}]"),
    )
}

/// An Expect after each `Near` makes the playback apply them one by one.
#[test]
fn gathered_near_entries_give_the_results_of_single_ones() {
    let label =
        |of: &str| format!(r#""Face": Label(by: Bands(of: "{of}", from: {{"A": 0, "B": 0.2}}), hysteresis: 0.01)"#);
    let room = r#""Room": Formula(is: "near(it) / 400"), "Twice": Formula(is: "2 * Room")"#;
    let graphs =
        [label("Joy"), label("Liking"), format!("{room}, {}", label("Joy")), format!("{room}, {}", label("Twice"))];
    let results = |scene: &Scene| {
        let mut playback = Playback::watching(scene, "Ann").unwrap();
        let steps = (0..=8).map(|step| {
            playback.run_to(step);
            let causes = why::causes(&playback, "Ann", "Joy").unwrap().into_iter().map(|it| (it.label, it.amount));
            let mut happened = playback.take_happenings();
            happened.retain(|it| !matches!(it.incident, Incident::Met { .. }));
            let changes =
                happened.into_iter().enumerate().filter(|(_, it)| matches!(it.incident, Incident::Relabelled { .. }));
            let (world, who) = (playback.world(), playback.handle("Bo").unwrap());
            let near = Vec::from_iter(world.neighbors(who).unwrap().map(|(near, nearness)| (near.id(), nearness)));
            let values = Vec::from_iter(
                world
                    .program()
                    .nodes()
                    .flat_map(|(_, node)| world.characters().map(move |who| world.get(who, node).ok())),
            );
            (values, near, Vec::from_iter(causes), Vec::from_iter(changes))
        });
        steps.collect::<Vec<_>>()
    };
    for (seed, nodes) in (0..16).zip(graphs.iter().cycle()) {
        let apart = |at| format!(r#"Expect(at: {at}, who: "Ann", node: "Joy", between: (0, 1)),"#);
        assert_eq!(results(&crowded(nodes, seed, |_| String::new())), results(&crowded(nodes, seed, apart)), "{seed}");
    }
}

/// Ann's Level is 0, and then 5 from step 2, −5 from step 4 and 0 from step 6. Bo's stays 0.
#[test]
fn overlapping_expectations_each_end_at_their_own_step() {
    let expect =
        |at, until, who, claim: &str| format!(r#"Expect(at: {at}, until: {until}, who: "{who}", node: {claim}),"#);
    let level = |low, high| format!(r#""Level", between: ({low}, {high})"#);
    let expectations = [
        expect(0, 8, "Ann", &level(-5, 5)),
        expect(0, 8, "Ann", &level(0, 5)),
        expect(0, 8, "Ann", &level(-5, 4)),
        expect(0, 3, "Ann", &level(0, 5)),
        expect(1, 4, "Ann", &level(0, 5)),
        expect(1, 7, "Bo", &level(0, 0)),
        expect(1, 8, "Ann", r#""Sign", is: "High""#),
        expect(4, 5, "Ann", r#""Sign", is: "Low""#),
        expect(1, 8, "Ann", r#""Jump", allowed: true"#),
    ];
    let sets = [(2, 5), (4, -5), (6, 0)]
        .map(|(at, value)| format!(r#"Set(at: {at}, who: "Ann", node: "Level", value: {value}),"#));
    let scene = scene(
        r#""Level": Signal(range: (-9, 9)), "Sign": Label(by: Bands(of: "Level", from: {"Low": -9, "High": 0})),
        "Jump": Stimulus(requires: [(that: "Level < 1")])"#,
        "",
        &format!(r#"cast: {{"Ann": (), "Bo": ()}}, timeline: [{}{}]"#, sets.concat(), expectations.concat()),
    );
    let mut playback = Playback::new(&scene).unwrap();
    playback.run_to(8);
    let verdicts = playback.take_happenings().into_iter().filter_map(|it| match it.incident {
        Incident::Met { entry } => Some((it.step, entry - 3, true)),
        Incident::Failed { entry, .. } => Some((it.step, entry - 3, false)),
        _ => None,
    });
    let expected = [
        (2, 2, false),
        (2, 8, false),
        (3, 3, true),
        (4, 1, false),
        (4, 4, false),
        (4, 6, false),
        (5, 7, true),
        (7, 5, true),
        (8, 0, true),
    ];
    assert_eq!(verdicts.collect::<Vec<_>>(), expected);
}

/// A steady push crosses one edge in a tick, so the event's push into the far end of three needs three ticks, or a skip.
#[test]
fn matters_leaves_out_only_what_cannot_have_arrived() {
    let nodes = r#""Hit": Stimulus(), "A": Emotion(), "B": Emotion(), "C": Emotion(), "D": Emotion()"#;
    let edges = [("Hit", "A"), ("A", "B"), ("B", "C"), ("C", "D")]
        .map(|(from, to)| format!(r#"Push(from: "{from}", to: "{to}", weight: 0.1),"#));
    let ranked = |skip: &str, step| {
        let fields =
            format!(r#"cast: {{"Ann": ()}}, timeline: [Event(at: 0, stimulus: "Hit", target: "Ann"), {skip}]"#);
        matters(&scene(nodes, &edges.concat(), &fields), "Ann", "D", None, step).unwrap().effects.len()
    };
    assert_eq!([ranked("", 2), ranked("", 3), ranked("Skip(at: 0, seconds: 5)", 0)], [0, 4, 4]);
}
