//! Ranking weights and traits, which also holds the copies of a scene to plain playbacks.

use crate::{BITE, NODES, play, scenes};
use affectgraph::{
    files,
    graph::{Graph, Merge},
    lab::{Action, Claim, Knob, Scene, matters},
};
use std::path::Path;

fn shy(weight: f64) -> Scene {
    let nodes = format!(
        r#"{NODES}, "Shy": Trait(value: 0.5), "Tall": Trait(), "Face": Label(by: Bands(of: "Fear", from: {{"A": 0}}))"#
    );
    let edges =
        format!(r#"Push(from: "Bite", to: "Fear", weight: {weight}), Gain(from: "Shy", to: "Fear", weight: 3)"#);
    scenes(&nodes, &edges, &[&[BITE]]).remove(0)
}

fn thousandths(scene: &Scene, step: u64) -> Vec<(String, i32, i32)> {
    let round = |change: f64| (change * 1000.0).round() as i32;
    let mut effects = matters(scene, "Ann", "Fear", None, step).unwrap().effects;
    assert!(effects.is_sorted_by(|a, b| a.size() >= b.size()));
    effects.sort_by(|a, b| a.label.cmp(&b.label));
    effects.into_iter().map(|effect| (effect.label, round(effect.less), round(effect.more))).collect()
}

#[test]
fn effects_are_those_of_a_tenth_either_way() {
    // Fear is w × (1 + (g − 1) × Shy) / 2 = 0.3 × 2 / 2. A tenth is 0.03 of w, 0.2 of g and 0.1 of Shy.
    let expected = [("Gain: Shy → Fear", -15, 15), ("Push: Bite → Fear", -30, 30), ("Trait: Shy", -30, 30)];
    assert_eq!(thousandths(&shy(0.3), 10), expected.map(|(name, less, more)| (name.to_owned(), less, more)));
    // At the top of its range it can only fall.
    let expected = [("Gain: Shy → Fear", -50, 0), ("Push: Bite → Fear", -100, 0), ("Trait: Shy", -100, 0)];
    assert_eq!(thousandths(&shy(0.5), 0), expected.map(|(name, less, more)| (name.to_owned(), less, more)));
}

#[test]
fn wrong_questions_get_a_remedy() {
    let fault = |who, node, toward| matters(&shy(0.3), who, node, toward, 0).unwrap_err().to_string();
    assert!(fault("Anne", "Fear", None).contains("Ann"));
    assert!(fault("Ann", "Face", None).contains(r#"ask about "Fear""#));
    assert!(fault("Ann", "Fear", Some("Bo")).contains("a value toward a subject"));
    assert!(fault("Ann", "Bite", None).contains("holds a value"));
}

/// For the last box of each shipped scenario: the three weights that matter most, and all those that are not listed.
#[test]
fn effects_in_every_model_are_those_of_editing_the_graph() {
    let mut compared = 0;
    for path in files::find_ron(Path::new("graphs"))
        .unwrap()
        .iter()
        .filter(|path| path.to_string_lossy().ends_with(".scenario.ron"))
    {
        let scene = Scene::load(path).unwrap();
        let Some((step, expect)) = scene.scenario().timeline.iter().rev().find_map(|entry| match &entry.action {
            Action::Expect(expect) if matches!(expect.claim, Claim::Between(..)) => {
                Some((scene.step_at(entry.at), expect))
            }
            _ => None,
        }) else {
            continue;
        };
        if step * scene.scenario().cast.len() as u64 > 5000 {
            continue;
        }
        let value = |graph: &Graph| {
            let playback = play(graph, &scene, step);
            let (world, who) = (playback.world(), playback.handle(&expect.who).unwrap());
            let (node, toward) = (world.program().node(&expect.node).unwrap(), expect.toward.as_ref());
            f64::from(
                toward
                    .map_or_else(
                        || world.get(who, node),
                        |name| world.feeling(who, node, playback.handle(name).unwrap()),
                    )
                    .unwrap(),
            )
        };
        let ranking = matters(&scene, &expect.who, &expect.node, expect.toward.as_deref(), step).unwrap();
        let (graph, plain) = (scene.program().graph(), f64::from(ranking.value));
        assert_eq!(value(graph), plain);
        let weights = ranking.effects.iter().filter(|effect| matches!(effect.knob, Knob::Weight(_)));
        for effect in weights.take(3) {
            let mut edited = graph.clone();
            let edge = edited.edge_mut(effect.knob.edge().unwrap()).unwrap();
            // A push that scales does nothing at 1, like a Gain.
            let neutral = if edge.merge == Some(Merge::Scale) { 1.0 } else { edge.kind.neutral_weight() };
            edge.weight += 0.1 * (edge.weight - neutral);
            let real = value(&edited) - plain;
            assert!((real - effect.more).abs() <= 1e-4 * (1.0 + plain.abs()), "{path:?}: {effect:?} is not {real}");
            compared += 1;
        }
        // Weights that no wire or event links to the node are not even tried, and must not matter.
        let mut edited = graph.clone();
        for index in
            (0..graph.edges().len()).filter(|index| ranking.effects.iter().all(|it| it.knob != Knob::Weight(*index)))
        {
            let edge = edited.edge_mut(index).unwrap();
            edge.weight += 0.001 * (edge.weight - edge.kind.neutral_weight());
        }
        assert!((value(&edited) - plain).abs() <= 1e-5 * (1.0 + plain.abs()), "{path:?}");
    }
    assert!(compared > 50, "{compared}");
}
