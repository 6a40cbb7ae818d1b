//! Events that change a Trait for good.

use crate::{Stage, assert_near};
use affectgraph::Origin;

const NODES: &str = r#""Loss": Stimulus(), "Nerves": Trait(value: 0.25), "Fear": Emotion(decay: HalfLife(1)),
    "Blow": Formula(is: "am(target) * Loss * Nerves")"#;

#[test]
fn a_push_an_appraisal_or_a_relay_moves_a_trait_for_good() {
    for (edges, once, twice) in [
        (r#"Push(from: "Loss", to: "Nerves", weight: 0.25)"#, 0.5, 0.75),
        (r#"Push(from: "Loss", to: "Nerves", weight: 0.5)"#, 0.75, 1.0),
        (r#"Push(from: "Loss", to: "Nerves", weight: -0.2)"#, 0.05, 0.0),
        (r#"Push(from: "Loss", to: "Nerves", weight: 0.25, on: Actor)"#, 0.25, 0.25),
        (r#"Push(from: "Blow", to: "Nerves", weight: 0.5)"#, 0.375, 0.5625),
        (r#"Push(from: "Loss", to: "Fear", weight: 2), Relay(from: "Fear", to: "Nerves", weight: 0.1)"#, 0.45, 0.65),
        (r#"Push(from: "Loss", to: "Nerves", weight: 0.75, merge: Mean)"#, 0.5, 0.625),
        (r#"Push(from: "Loss", to: "Nerves", weight: 0.5, merge: Saturating)"#, 0.625, 0.8125),
        (r#"Push(from: "Loss", to: "Nerves", weight: 0.5, merge: Formula("old * new"))"#, 0.125, 0.0625),
    ] {
        let mut stage = Stage::new(NODES, edges);
        for expected in [once, twice] {
            stage.send("Loss", 1.0);
            assert_near(stage.get("Nerves"), expected);
            stage.world.step_by(100);
            assert_near(stage.get("Nerves"), expected);
        }
    }
}

#[test]
fn all_that_depends_on_a_trait_follows_at_once() {
    let nodes = r#""Shy": Trait(value: 0), "Twice": Formula(is: "2 * Shy"), "Gloom": Mood(decay: HalfLife(1)),
        "Type": Label(by: Bands(of: "Nerves", from: {"Bold": 0, "Timid": 0.4}))"#;
    let mut stage = Stage::new(
        &format!("{NODES}, {nodes}"),
        r#"Push(from: "Loss", to: "Nerves", weight: 0.25), Rest(from: "Nerves", to: "Shy", weight: 0.5),
        Push(from: "Loss", to: "Fear", weight: 0.2), Gain(from: "Nerves", to: "Fear", weight: 3),
        Rest(from: "Nerves", to: "Gloom", weight: 1)"#,
    );
    stage.send("Loss", 1.0);
    assert_eq!(["Shy", "Twice", "Type", "Gloom"].map(|name| stage.get(name)), [0.25, 0.5, 1.0, 0.25]);
    assert_eq!(stage.world.drain_outbox().count(), 1);
    // The Gain was 1 + 2 × 0.25 for this event, and is 1 + 2 × 0.5 for the next.
    assert_near(stage.get("Fear"), 0.3);
    stage.world.step();
    assert_near(stage.get("Gloom"), 0.375);
    stage.send("Loss", 1.0);
    assert_near(stage.get("Fear"), 0.15 + 0.4);
}

#[test]
fn a_drifted_trait_and_what_follows_from_it_are_traced_to_the_event() {
    let edges = r#"Push(from: "Loss", to: "Nerves", weight: 0.5), Rest(from: "Nerves", to: "Fear", weight: 1)"#;
    let mut stage = Stage::new(NODES, edges);
    stage.world.watch(stage.ann).unwrap();
    stage.send("Loss", 1.0);
    stage.world.step();
    for (node, amount) in [("Nerves", 0.5), ("Fear", 0.25)] {
        let explanation = stage.world.explain(stage.ann, stage.node(node)).unwrap();
        let [cause] = explanation.causes[..] else { panic!("{explanation:?}") };
        assert!(matches!(cause.origin, Origin::Event { number: 0, .. }), "{cause:?}");
        assert_near(cause.amount as f32, amount);
        assert_near(explanation.remainder as f32, 0.25);
    }
}
