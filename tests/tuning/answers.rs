//! The smallest change that meets some boxes.

use crate::{BITE, NODES, allowing, assert_changes, between, scenes, tune};
use affectgraph::{
    Program,
    graph::EdgeKind,
    lab::{
        Scene,
        tune::{Options, Stage, Tuner},
    },
};

const PUSH: &str = r#"Push(from: "Bite", to: "Fear", weight: 0.4)"#;
const FEAR: &str = "Push: Bite → Fear";

#[test]
fn a_graph_that_passes_is_left_alone() {
    // It is on the very edge of the box, and outside its own bounds.
    let edge = r#"Push(from: "Bite", to: "Fear", weight: 0.4321, bounds: (0.5, 1))"#;
    assert_changes(&scenes(NODES, edge, &[&[BITE, &between(0.0, "Fear", 0.4321, 1.0)]]), &Options::default(), &[]);
}

#[test]
fn a_weight_goes_to_the_near_end_of_the_box_in_few_digits() {
    // After one half-life, Fear is half of the weight.
    for (low, high, weight) in [(0.29, 0.45, 0.6), (0.312, 0.319, 0.63), (0.01, 0.11, 0.2)] {
        let scenes = scenes(NODES, PUSH, &[&[BITE, &between(1.0, "Fear", low, high)]]);
        assert_changes(&scenes, &Options::default(), &[(FEAR, weight)]);
    }
}

#[test]
fn a_box_without_width_is_hit() {
    assert_changes(
        &scenes(NODES, PUSH, &[&[BITE, &between(0.0, "Fear", 0.75, 0.75)]]),
        &Options::default(),
        &[(FEAR, 0.75)],
    );
}

#[test]
fn the_worst_step_of_an_until_counts() {
    let expect = r#"Expect(at: 0, until: 2, who: "Ann", node: "Fear", between: (0.19, 1))"#;
    assert_changes(&scenes(NODES, PUSH, &[&[BITE, expect]]), &Options::default(), &[(FEAR, 0.8)]);
}

/// Fear is 0.4 + 0.1. Another 0.2 is half of the first weight, and twice the second.
fn two_causes(bite: &str, bark: &str) -> Vec<Scene> {
    let edges = format!(
        r#"Push(from: "Bite", to: "Fear", weight: 0.4{bite}), Push(from: "Bark", to: "Fear", weight: 0.1{bark})"#
    );
    let timeline = [BITE, r#"Event(at: 0, stimulus: "Bark", target: "Ann")"#, &between(0.0, "Fear", 0.695, 0.8)];
    scenes(&format!(r#"{NODES}, "Bark": Stimulus()"#), &edges, &[&timeline])
}

#[test]
fn the_relatively_smallest_change_wins() {
    assert_changes(&two_causes("", ""), &Options::default(), &[(FEAR, 0.6)]);
}

#[test]
fn locks_and_bounds_hold() {
    let (options, bark) = (Options::default(), "Push: Bark → Fear");
    assert_changes(&two_causes(", locked: true", ""), &options, &[(bark, 0.3)]);
    assert_changes(&two_causes(", bounds: (0, 0.5)", ""), &options, &[(FEAR, 0.5), (bark, 0.2)]);
    assert!(!tune(&two_causes(", bounds: (0, 0.5)", ", bounds: (0, 0.15)"), &options).is_met());
}

#[test]
fn signs_change_only_on_request() {
    let nodes = r#""Bite": Stimulus(), "Cheer": Mood(), "Shy": Trait(value: 1)"#;
    let push = scenes(
        nodes,
        r#"Push(from: "Bite", to: "Cheer", weight: 0.4)"#,
        &[&[BITE, &between(0.0, "Cheer", -0.5, -0.19)]],
    );
    let edges =
        r#"Push(from: "Bite", to: "Cheer", weight: 0.4, locked: true), Gain(from: "Shy", to: "Cheer", weight: 2)"#;
    let gain = scenes(nodes, edges, &[&[BITE, &between(0.0, "Cheer", 0.1, 0.21)]]);
    for (scenes, change) in [(push, ("Push: Bite → Cheer", -0.2)), (gain, ("Gain: Shy → Cheer", 0.5))] {
        assert!(!tune(&scenes, &Options::default()).is_met());
        assert_changes(&scenes, &allowing(|options| options.signs = true), &[change]);
    }
}

#[test]
fn a_weight_of_nothing_may_go_either_way() {
    let scenes = scenes(NODES, &PUSH.replace("0.4", "0"), &[&[BITE, &between(0.0, "Fear", 0.49, 0.6)]]);
    assert_changes(&scenes, &Options::default(), &[(FEAR, 0.5)]);
}

#[test]
fn every_scenario_has_its_say() {
    let soft = r#"Event(at: 0, stimulus: "Bite", target: "Ann", intensity: 0.5)"#;
    let scenes =
        scenes(NODES, PUSH, &[&[BITE, &between(0.0, "Fear", 0.5, 0.9)], &[soft, &between(0.0, "Fear", 0.39, 1.0)]]);
    assert_changes(&scenes, &Options::default(), &[(FEAR, 0.8)]);
}

#[test]
fn decays_change_only_on_request_and_if_not_locked() {
    // To keep half of 0.4 for four seconds takes a half-life of 4.
    let timeline = [BITE, &between(0.0, "Fear", 0.4, 0.4), &between(4.0, "Fear", 0.195, 0.25)];
    let (free, options) = (scenes(NODES, PUSH, &[&timeline]), allowing(|options| options.decays = true));
    assert!(!tune(&free, &Options::default()).is_met());
    assert_changes(&free, &options, &[("Decay: Fear", 4.0)]);
    assert!(!tune(&scenes(&NODES.replace("(1)", "(1), locked: true"), PUSH, &[&timeline]), &options).is_met());
}

#[test]
fn traits_change_only_on_request() {
    let edges = r#"Rest(from: "Shy", to: "Fear", weight: 0.5, locked: true)"#;
    let scenes =
        scenes(&format!(r#"{NODES}, "Shy": Trait(value: 0.2)"#), edges, &[&[&between(0.0, "Fear", 0.34, 0.5)]]);
    assert!(!tune(&scenes, &Options::default()).is_met());
    assert_changes(&scenes, &allowing(|options| options.traits = true), &[("Trait: Shy", 0.7)]);
}

#[test]
fn a_clamped_value_is_brought_back() {
    let scenes = scenes(NODES, &PUSH.replace("0.4", "3"), &[&[BITE, &between(0.0, "Fear", 0.5, 0.81)]]);
    assert_changes(&scenes, &Options::default(), &[(FEAR, 0.8)]);
}

#[test]
fn a_feeling_behind_a_threshold_is_reached() {
    // Dread is 0.5 × Fear once a bite leaves Fear at `above`, and until then nothing has a slope.
    let nodes = format!(r#"{NODES}, "Dread": Sentiment()"#);
    let imprint = r#"Imprint(from: "Fear", to: "Dread", weight: 0.5, above: 0.75, locked: true)"#;
    let bite = r#"Event(at: 0, stimulus: "Bite", actor: "Bo", target: "Ann")"#;
    let dread = |low| format!(r#"Expect(at: 0, who: "Ann", node: "Dread", toward: "Bo", between: ({low}, 0.41))"#);
    assert_changes(
        &scenes(&nodes, &format!("{PUSH}, {imprint}"), &[&[bite, &dread(0.39)]]),
        &Options::default(),
        &[(FEAR, 0.8)],
    );

    let edges = format!("{}, {}", PUSH.replace("0.4", "0.4, locked: true"), imprint.replace(", locked: true", ""));
    let outcome =
        tune(&scenes(&nodes, &edges, &[&[bite, &dread(0.19)]]), &allowing(|options| options.thresholds = true));
    assert!(
        matches!(&outcome.changes[..], [only] if only.label == "Threshold of Imprint: Fear → Dread" && only.new <= 0.4)
    );
}

fn spoiled_mind_module() -> Vec<Scene> {
    let scenes = ["teresa", "joke"].map(|name| Scene::load(format!("graphs/mind_module/{name}.scenario.ron")).unwrap());
    let mut graph = scenes[0].program().graph().clone();
    for index in 0..scenes[0].program().graph().edges().len() {
        let edge = graph.edge_mut(index).unwrap();
        edge.weight *= if edge.kind == EdgeKind::Push { [0.5, 1.7, 0.8, 1.3][index % 4] } else { 1.0 };
    }
    let program = Program::compile(&graph).unwrap();
    scenes.iter().map(|scene| Scene::new(program.clone(), scene.scenario().clone()).unwrap()).collect()
}

#[test]
fn stepping_on_another_thread_gives_the_same_answer_and_shows_the_way() {
    let (scenes, options) = (spoiled_mind_module(), allowing(|options| options.seed = 7));
    let mut tuner = Tuner::new(&scenes, &options).unwrap();
    let stepped = std::thread::spawn(move || {
        let mut seen = Vec::new();
        while tuner.step().is_none() {
            seen.push(tuner.progress());
        }
        (seen, tuner.progress(), tuner.graph(), tuner.finish())
    });
    let (direct, (seen, last, shown, outcome)) = (tune(&scenes, &options), stepped.join().unwrap());
    assert!(direct.is_met() && !direct.changes.is_empty());
    assert_eq!((&outcome, &shown), (&direct, &direct.graph));
    assert_eq!((last.stage, last.met, last.expectations), (Stage::Rounding, 25, 25));
    assert!(seen.iter().any(|progress| (1..25).contains(&progress.met) && progress.revision > 0));
}

#[test]
fn the_scenes_must_share_a_graph() {
    let both = [scenes(NODES, PUSH, &[&[]]), scenes(NODES, "", &[&[]])].concat();
    assert!(Tuner::new(&both, &Options::default()).unwrap_err().to_string().contains("different graphs"));
    assert!(Tuner::new(&[], &Options::default()).is_err());
}

#[test]
fn a_long_scene_is_met_too_whether_or_not_the_short_ones_answer_breaks_it() {
    let edges =
        r#"Push(from: "Bite", to: "Fear", weight: 0.4), Push(from: "Bite", to: "Fear", weight: 0.2, on: Actor)"#;
    let both =
        r#"Event(at: 0, stimulus: "Bite", actor: "Ann", target: "Bo"), Event(at: 0, stimulus: "Bite", target: "Ann")"#;
    for most in [1.0, 0.45] {
        let mut scenes = scenes(
            NODES,
            edges,
            &[&[both, &between(0.0, "Fear", 0.8, 0.9)], &[BITE, &between(0.0, "Fear", 0.0, most)]],
        );
        let mut long = scenes[1].scenario().clone();
        long.duration = 3600.0;
        scenes[1] = Scene::new(scenes[1].program().clone(), long).unwrap();
        let tuned = tune(&scenes, &Options::default());
        let [target, actor] = [0, 1].map(|edge| tuned.graph.edge(edge).unwrap().edge.weight);
        assert!(tuned.is_met() && target + actor >= 0.7999 && (target <= 0.45) == (most < 1.0), "{target} and {actor}");
    }
}
