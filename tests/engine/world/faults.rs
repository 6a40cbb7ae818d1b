//! Ordinary graphs at the edges of what numbers and ticks can do. The right values are worked out by hand.

use crate::{Stage, assert_near, graph};
use affectgraph::{
    Event, Id, Notice, Program, Tick, World, files,
    lab::{Incident, Playback, Scenario, Scene},
};

/// The scenarios in a folder that miss an expectation, each at the tick that `tick` gives it.
fn failing(folder: &str, tick: impl Fn(&Scenario) -> f64) -> Vec<String> {
    let paths = files::find_ron(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let paths = Vec::from_iter(paths.into_iter().filter(|path| path.to_string_lossy().ends_with(".scenario.ron")));
    assert!(paths.len() >= 7);
    let failures = paths.iter().filter_map(|path| {
        let own = Scene::load(path).unwrap();
        let mut scenario = own.scenario().clone();
        let tick = tick(&scenario);
        scenario.tick = tick;
        let scene = Scene::new(own.program().clone(), scenario).unwrap();
        let mut playback = Playback::new(&scene).unwrap();
        playback.run_to(scene.last_step());
        let failed = playback.take_happenings().into_iter().filter(|it| matches!(it.incident, Incident::Failed { .. }));
        (playback.failures() > 0).then(|| format!("{} at {tick} s: {:?}", path.display(), Vec::from_iter(failed)))
    });
    failures.collect()
}

#[test]
fn the_cases_pass() {
    assert_eq!(failing("tests/faults", |it| it.tick), [""; 0]);
}

#[test]
fn the_cases_of_feelings_about_someone_pass() {
    assert_eq!(failing("tests/social", |it| it.tick), [""; 0]);
}

#[test]
fn the_shipped_scenarios_pass_at_their_own_tick_and_at_30_and_60_hz() {
    assert_eq!(failing("graphs", |it| it.tick), [""; 0]);
    for rate in [30.0, 60.0] {
        // A story of days gets a 30th or a 60th of its own tick here, and the true rates in the next test.
        assert_eq!(failing("graphs", |it| if it.duration > 3600.0 { it.tick } else { 1.0 } / rate), [""; 0]);
    }
}

#[test]
#[ignore = "it runs 150 million ticks"]
fn the_stories_of_days_pass_at_30_and_60_hz_too() {
    assert_eq!([30.0, 60.0].map(|rate| failing("graphs", |_| 1.0 / rate)).concat(), [""; 0]);
}

fn alone(nodes: &str, edges: &str, rate: u32) -> Stage {
    let mut world = World::new(Program::compile(&graph(nodes, edges)).unwrap(), Tick::per_second(rate)).unwrap();
    let [ann, bo] = [1, 2].map(|id| world.spawn(Id(id)).finish().unwrap());
    Stage { world, ann, bo }
}

#[test]
fn periods_keep_true_time_at_every_rate() {
    let nodes = r#""Rain": Signal(value: 1), "Drops": Memory(range: (0, 1000), every: 0.25), "Poke": Stimulus(),
        "Pokes": Drive(range: (0, 1000)), "Plan": Choice(options: {"Poke": (score: "1", perform: "Poke", lasts: 1)})"#;
    for rate in [1, 3, 10, 30, 60, 144] {
        let mut stage = alone(
            nodes,
            r#"Push(from: "Rain", to: "Drops", weight: 1), Push(from: "Poke", to: "Pokes", weight: 1, on: Actor)"#,
            rate,
        );
        stage.world.step_by(600 * u64::from(rate));
        assert_eq!((stage.get("Drops"), stage.get("Pokes")), (240.0, 600.0), "at {rate} Hz");
    }
}

#[test]
fn a_forgotten_subject_leaves_a_sum_over_all_at_once() {
    // A ten-millionth is left after 23.25 half-lives. The standing toward rats counts for as long as the rat is known.
    let nodes = r#""Bite": Stimulus(), "Dread": Sentiment(decay: HalfLife(1), over: All)"#;
    let mut stage = alone(nodes, r#"Push(from: "Bite", to: "Dread", weight: 0.25)"#, 10);
    let rat = stage.world.spawn_thing(Id(9), &["rat"]).unwrap();
    stage.world.set_standing(stage.ann, stage.node("Dread"), "@rat", Some(0.5)).unwrap();
    let bite = stage.world.program().stimulus("Bite").unwrap();
    stage.world.send(Event::new(bite).actor(rat).target(stage.ann)).unwrap();
    stage.world.step_by(232);
    assert_near(stage.get("Dread"), 0.5);
    stage.world.step();
    assert_eq!(stage.get("Dread"), 0.0);
}

#[test]
fn a_game_that_drains_its_outbox_loses_no_notice() {
    let label = |name| format!(r#""L{name}": Label(by: Bands(of: "Dark", from: {{"Day": 0, "Night": 0.5}}))"#);
    let mut stage = Stage::new(&format!(r#""Dark": Signal(), {}"#, [1, 2, 3, 4, 5].map(label).join(", ")), "");
    (3..=20_000).for_each(|id| _ = stage.world.spawn(Id(id)).finish().unwrap());
    stage.world.set_all(stage.node("Dark"), &[1.0; 20_000]).unwrap();
    assert_eq!(stage.world.drain_outbox().len(), 100_000);
    // Nor in a frame that changes every Label many times.
    (0..6).for_each(|turn| stage.world.set_all(stage.node("Dark"), &[(turn % 2) as f32; 20_000]).unwrap());
    assert_eq!(stage.world.drain_outbox().filter(|notice| matches!(notice, Notice::Label(_))).count(), 600_000);
    assert_eq!(stage.world.dropped_notices(), 0);
}

#[test]
fn records_past_the_limit_keep_their_number_and_their_total() {
    let nodes = r#""Slight": Stimulus(), "Sum": Memory(range: (0, 9999), hold: 9999), "Count": Memory(range: (0, 9999), hold: 9999, total: Count)"#;
    let mut stage = Stage::new(
        nodes,
        r#"Push(from: "Slight", to: "Sum", weight: 1), Push(from: "Slight", to: "Count", weight: 1)"#,
    );
    for turn in 0..1500 {
        stage.send("Slight", (1 + turn % 3) as f32);
        stage.world.step();
    }
    assert_near(stage.get("Sum"), 3000.0);
    assert_eq!(stage.get("Count"), 1500.0);
}

#[test]
fn a_stack_that_cannot_be_kept_is_refused() {
    let faults = Program::compile(&graph(r#""Slights": Memory(stack: 5000, repeat_scale: 0.9)"#, "")).unwrap_err();
    assert!(faults.to_string().contains("a stack of at most 1024"), "{faults}");
}

#[test]
fn numbers_beyond_f32_on_the_way_to_a_result_do_not_spoil_it() {
    for (formula, expected) in
        [("exp(X) / (1 + exp(X))", 1.0), ("ln(exp(X))", 95.0), ("ln(exp(-X))", -95.0), ("X ^ 30 / X ^ 29", 95.0)]
    {
        let stage =
            Stage::new(&format!(r#""X": Signal(range: (0, 100), value: 95), "Y": Formula(is: "{formula}")"#), "");
        assert_near(stage.get("Y"), expected);
    }
}

#[test]
fn the_gain_of_an_imprint_reads_a_formula_as_it_would_its_input() {
    for source in ["Fear", "Named"] {
        let nodes = r#""Bite": Stimulus(), "Fear": Emotion(), "Named": Formula(is: "Fear"), "Dread": Sentiment()"#;
        let edges = format!(
            r#"Push(from: "Bite", to: "Fear", weight: 1), Imprint(from: "Fear", to: "Dread", weight: 0.25),
            Gain(from: "{source}", to: "Dread", weight: 2)"#
        );
        let mut stage = Stage::new(nodes, &edges);
        stage.send("Bite", 1.0);
        assert_eq!(stage.feeling("Dread"), 0.5, "{source}");
    }
}
