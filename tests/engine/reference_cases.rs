//! Holds the reference evaluator itself to cases that were calculated by hand.

use crate::{
    graph, read,
    reference::{Event, Reference, Toward},
};
use affectgraph::{Program, graph::Graph};

const ANN: u64 = 1;
const BO: u64 = 2;
const APPLES: [u64; 2] = [3, 4];

fn stage(graph: &Graph, tick: f64) -> Reference<'_> {
    Program::compile(graph).unwrap_or_else(|faults| panic!("{faults}"));
    let mut world = Reference::new(graph, tick);
    world.spawn(ANN, graph.archetypes.names().next(), &[], &[]);
    world.spawn(BO, None, &["orc", "guard"], &[]);
    APPLES.iter().for_each(|apple| world.spawn_thing(*apple, &["apple"]));
    world
}

/// Bo does something to Ann.
fn event(stimulus: &str) -> Event<'_> {
    Event { stimulus, intensity: 1.0, actor: Some(BO), target: Some(ANN), ..Event::default() }
}

fn wait(world: &mut Reference, ticks: u32) {
    (0..ticks).for_each(|_| world.step());
}

#[track_caller]
fn assert_values(world: &Reference, expected: &[(&str, f64)]) {
    for (name, expected) in expected {
        let found = world.value(ANN, name);
        assert!((found - expected).abs() < 1e-6, "{name} is {found}, and should be {expected}");
    }
}

#[test]
fn formulas_follow_the_tables() {
    for (text, expected) in [
        ("-2 ^ 2 + 2 ^ 3 ^ 2 - 2 ^ -1", 507.5),
        ("1 - 2 - 3 * 4 / 8", -2.5),
        ("not 1 < 2 or 1 and 3 >= 4", 0.0),
        ("1 / 0 + sqrt(-1) + ln(0) + sign(0)", 0.0),
        ("exp(900) / (1 + exp(900))", 1.0),
        ("clamp(5, 0, 2) + min(3, 1, 2) + if(false, 1, 1e1) + round(cos(pi))", 12.0),
        ("table(Face, 'Ann''s': -3, else: 1) + (Face is not 'Low') + `Two words`", -1.5),
    ] {
        let nodes = r#""Two words": Signal(value: 0.5), "Face": Label(by: Bands(of: "Two words", from: {"Low": 0, "Ann's": 0.5}))"#;
        let graph = graph(&format!(r#"{nodes}, "F": Formula(is: "{text}")"#), "");
        assert_values(&stage(&graph, 1.0), &[("F", expected)]);
    }
}

#[test]
fn a_hold_ends_within_a_tick_and_pace_speeds_the_decay() {
    let graph = graph(
        r#""Hit": Stimulus(), "Two": Trait(value: 2, range: (0, 2)),
        "Held": Emotion(decay: Linear(0.1), hold: 1.5), "Quick": Emotion(decay: HalfLife(3), pace: "Two")"#,
        r#"Push(from: "Hit", to: "Held", weight: 1), Push(from: "Hit", to: "Quick", weight: 0.8)"#,
    );
    let mut world = stage(&graph, 1.0);
    world.send(&event("Hit"));
    wait(&mut world, 3);
    assert_values(&world, &[("Held", 0.85), ("Quick", 0.2)]);
}

#[test]
fn an_event_is_appraised_merged_relayed_and_imprinted() {
    let graph = graph(
        r#""Gift": Stimulus(details: {"items": Subjects, "worth": Number(0.5)}), "Taste": Sentiment(),
        "Delight": Formula(is: "am(target) * Taste[items] * event.worth"), "Joy": Emotion(merge: Saturating),
        "Trust": Trait(), "Liking": Sentiment(over: All)"#,
        r#"Push(from: "Delight", to: "Joy", weight: 1), Relay(from: "Joy", to: "Trust", weight: 0.1),
        Imprint(from: "Joy", to: "Liking", weight: 0.5, above: 0.6)"#,
    );
    let mut world = stage(&graph, 1.0);
    world.set_standing(ANN, "Taste", Toward::Tag("apple"), 1.0);
    world.send(&Event { subjects: APPLES.map(|apple| ("items", apple)).to_vec(), ..event("Gift") });
    assert_values(&world, &[("Delight", 0.5), ("Joy", 0.75), ("Trust", 0.1), ("Liking", 0.375)]);
}

#[test]
fn only_a_condition_that_is_known_to_be_false_refuses() {
    for (that, is_allowed) in [("target.A > 0", true), ("target.A > 0 and A > 0", false), ("A * target.A", false)] {
        let graph = graph(&format!(r#""A": Signal(), "Eat": Stimulus(requires: [(that: "{that}")])"#), "");
        assert_eq!(stage(&graph, 1.0).allows(&Event { target: Some(APPLES[0]), ..event("Eat") }), is_allowed, "{that}");
    }
}

#[test]
fn records_stack_fade_and_keep_true_time() {
    let graph = graph(
        r#""Hit": Stimulus(), "On": Signal(value: 1), "Log": Memory(range: (0, 99), total: Count, every: 0.25, hold: 5),
        "Hurts": Memory(range: (0, 9), hold: 1, fade: 4, fade_steps: 2, stack: 2, repeat_scale: 0.5)"#,
        r#"Push(from: "Hit", to: "Hurts", weight: 1), Push(from: "On", to: "Log", weight: 1)"#,
    );
    let mut world = stage(&graph, 0.1);
    (0..3).for_each(|_| world.send(&event("Hit")));
    wait(&mut world, 29);
    assert_values(&world, &[("Hurts", 1.5), ("Log", 11.0)]);
    wait(&mut world, 1);
    assert_values(&world, &[("Hurts", 0.75), ("Log", 12.0)]);
    wait(&mut world, 70);
    assert_values(&world, &[("Hurts", 0.0), ("Log", 20.0)]);
}

#[test]
fn a_cut_triangle_has_its_centroid_and_its_middle() {
    // A ramp down from 0 to 1, cut at a half, has an area of 3/8 and a moment of 7/48.
    for (by, expected) in [("Centroid", 7.0 / 18.0), ("MiddleOfMaximum", 0.25)] {
        let sets = r#"inputs: {"A": {"Up": (0, 1, 1)}}, sets: {"Low": (0, 0, 1)}"#;
        let rules = r#"rules: [(when: {"A": "Up"}, then: "Low")]"#;
        let graph = graph(&format!(r#""A": Signal(value: 0.5), "F": Fuzzy({sets}, {rules}, by: {by})"#), "");
        assert_values(&stage(&graph, 1.0), &[("F", expected)]);
    }
}

#[test]
fn feelings_go_by_tags_and_outlive_a_despawn() {
    let graph = read(
        r#"nodes: {"On": Signal(value: 1), "Liking": Sentiment(range: (-1, 1), decay: Never, per: Tags)},
        edges: [Push(from: "On", to: "Liking", weight: 0.1)],
        archetypes: {"Elf": (sentiments: {"Liking": {"@orc": -0.75, "@guard": 0.25}})}"#,
    );
    let mut world = stage(&graph, 1.0);
    APPLES.iter().for_each(|apple| world.set_nearness(ANN, *apple, 0.5));
    wait(&mut world, 3);
    assert_values(&world, &[("Liking", 0.3)]);
    world.despawn(BO);
    assert_eq!(world.feeling(ANN, "Liking", BO), -0.25);
    world.forget(BO);
    assert_eq!(world.feeling(ANN, "Liking", BO), 0.0);
}

#[test]
fn a_label_waits_for_its_hysteresis_and_its_dwell() {
    let graph = graph(
        r#""A": Signal(), "Face": Label(by: Bands(of: "A", from: {"Low": 0, "High": 0.5}), hysteresis: 0.1, dwell: 2)"#,
        "",
    );
    let mut world = stage(&graph, 1.0);
    for (level, ticks, state) in [(0.55, 0, "Low"), (0.65, 0, "High"), (0.0, 1, "High"), (0.0, 1, "Low")] {
        world.set(ANN, "A", level);
        wait(&mut world, ticks);
        assert_eq!(world.state(ANN, "Face"), state);
    }
    assert!(world.notes.near_ties().is_empty());
    world.set(ANN, "A", 0.600_001);
    assert_eq!(world.state(ANN, "Face"), "Low");
    assert_eq!(world.notes.near_ties().len(), 1);
}

#[test]
fn the_higher_bid_takes_the_apple_and_acts_keep_true_time() {
    let graph = graph(
        r#""Eat": Stimulus(), "Meals": Drive(range: (0, 99)), "Plan": Choice(every: 0.25, options: {
            "Eat": (score: "near(target)", among: Near, perform: "Eat", exclusive: true, lasts: 0.6)})"#,
        r#"Push(from: "Eat", to: "Meals", weight: 1, on: Actor)"#,
    );
    let mut world = stage(&graph, 0.5);
    world.set_nearness(ANN, APPLES[0], 1.0);
    world.set_nearness(BO, APPLES[0], 0.5);
    wait(&mut world, 1);
    assert_eq!([ANN, BO].map(|who| world.state(who, "Plan")), ["Eat", "Nothing"]);
    world.despawn(BO);
    wait(&mut world, 14);
    // An act takes three turns, so ten begin in 7.5 seconds.
    assert_values(&world, &[("Meals", 10.0)]);
}

#[test]
fn an_opinion_rests_on_slights_that_are_forgiven_and_on_another_mind() {
    let graph = read(
        r#"named: ["player"], nodes: {"Charm": Trait(), "Two": Trait(value: 2, range: (0, 2)), "Insult": Stimulus(),
        "Apology": Stimulus(), "Slights": Memory(range: (0, 10), hold: 10, pace: "Two"),
        "Appeal": Formula(is: "it.Charm - 2 * tagged(it, 'orc')", total: Mean), "Opinion": Sentiment(range: (-100, 100)),
        "Kindly": Formula(is: "Opinion / 10"), "Approval": Formula(is: "Kindly[player]")},
        edges: [Push(from: "Insult", to: "Slights", weight: 1), Push(from: "Apology", to: "Slights", weight: 0.5, merge: Scale),
        Rest(from: "Slights", to: "Opinion", weight: -15), Rest(from: "Appeal", to: "Opinion", weight: 20)]"#,
    );
    let mut world = stage(&graph, 1.0);
    world.bind("player", Some(BO));
    world.set_nearness(ANN, BO, 0.25);
    world.set_nearness(ANN, APPLES[0], 0.75);
    world.set(BO, "Charm", 0.5);
    world.send(&event("Insult"));
    assert_values(&world, &[("Appeal", -0.5), ("Kindly", -1.375), ("Approval", -5.5)]);
    world.send(&event("Apology"));
    wait(&mut world, 4);
    assert_values(&world, &[("Approval", -3.75)]);
    wait(&mut world, 1);
    assert_values(&world, &[("Approval", -3.0)]);
}

#[test]
fn a_when_fires_once_for_each_arrival() {
    let graph = graph(
        r#""Meet": Stimulus(when: "near(it) > 0.5", among: Near), "Joy": Drive()"#,
        r#"Push(from: "Meet", to: "Joy", weight: 0.2, only: "tagged(it, 'guard')")"#,
    );
    let mut world = stage(&graph, 1.0);
    for nearness in [1.0, 1.0, 0.25, 1.0] {
        world.set_nearness(ANN, BO, nearness);
        world.set_nearness(ANN, APPLES[0], nearness);
        wait(&mut world, 1);
    }
    assert_values(&world, &[("Joy", 0.4)]);
    assert_eq!(world.triggered.len(), 4);
}

#[test]
fn news_is_heard_once_by_its_source_and_is_as_old_as_its_deed() {
    let graph = graph(
        r#""Theft": Stimulus(), "Trust": Sentiment(), "Belief": Formula(is: "Theft * if(heard, Trust[teller], 1)"),
        "Crimes": Memory(range: (0, 9), hold: 0, fade: 10), "Told": Formula(is: "Theft * heard"), "Tellings": Drive(range: (0, 9)),
        "Talk": Choice(options: {"Tell": (score: "(record is 'Theft') * (record.age > 3.5) * (not same(it, record.actor))",
            among: Near, recall: "Crimes", retell: true)})"#,
        r#"Push(from: "Belief", to: "Crimes", weight: 2), Push(from: "Told", to: "Tellings", weight: 1)"#,
    );
    let mut world = stage(&graph, 1.0);
    world.set_standing(ANN, "Trust", Toward::Subject(BO), 0.5);
    [(BO, ANN), (ANN, BO), (BO, APPLES[0])].into_iter().for_each(|(who, other)| world.set_nearness(who, other, 1.0));
    world.send(&Event { stimulus: "Theft", intensity: 1.0, actor: Some(9), witnesses: vec![BO], ..Event::default() });
    wait(&mut world, 3);
    assert_values(&world, &[("Crimes", 0.0), ("Tellings", 0.0)]);
    wait(&mut world, 1);
    assert_values(&world, &[("Crimes", 0.6), ("Tellings", 1.0)]);
    wait(&mut world, 4);
    assert_values(&world, &[("Crimes", 0.2), ("Tellings", 1.0)]);
    assert_eq!(world.value(BO, "Tellings"), 0.0);
}
