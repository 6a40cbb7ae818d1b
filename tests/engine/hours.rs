//! Plays a model's `hour.scenario.ron` on several seeds, and tallies what its cast does in the second half.

mod julca;
mod mind_module;

use affectgraph::{
    Program, Source,
    lab::{Happening, Incident, Playback, Scenario, Scene},
};
use std::ops::Range;

/// One run of a long scene.
pub struct Hour {
    pub scene: Scene,
    /// All that happened, from the start.
    pub happenings: Vec<Happening>,
    /// For each node of the graph, readings of the second half, each with its character's position in the cast. They
    /// are a second apart, or a tick if that is longer.
    readings: Vec<Vec<(usize, f32)>>,
}

/// The hour of the model in this folder of `graphs/`, once for each seed, after a change to its scenario.
pub fn hours(model: &str, seeds: Range<u32>, change: impl FnOnce(&mut Scenario)) -> impl Iterator<Item = Hour> {
    let shipped = Scene::load(format!("graphs/{model}/hour.scenario.ron")).unwrap_or_else(|faults| panic!("{faults}"));
    let mut scenario = shipped.scenario().clone();
    change(&mut scenario);
    let scene = Scene::new(shipped.program().clone(), scenario).unwrap_or_else(|faults| panic!("{faults}"));
    seeds.map(move |seed| Hour::play(scene.with_seed(seed)))
}

impl Hour {
    pub fn play(scene: Scene) -> Self {
        let (mut playback, last) = (Playback::new(&scene).unwrap(), scene.last_step());
        let mut readings = vec![Vec::new(); scene.program().nodes().count()];
        for step in (last / 2 + 1..=last).step_by(scene.step_at(1.0).max(1) as usize) {
            playback.run_to(step);
            for (position, _, who) in playback.cast() {
                for ((_, node), readings) in scene.program().nodes().zip(&mut readings) {
                    readings.extend(playback.world().get(who, node).map(|value| (position, value)));
                }
            }
        }
        playback.run_to(last);
        Self { happenings: playback.take_happenings(), scene, readings }
    }

    /// A node's readings in those of the cast whose name or archetype is `whom`, or in all of them if it is empty.
    pub fn values(&self, whom: &str, node: &str) -> Vec<f32> {
        let cast = self.scene.scenario().cast.iter();
        let fits = cast.map(|(name, it)| whom.is_empty() || name == whom || it.archetype.as_deref() == Some(whom));
        let (fits, node) = (Vec::from_iter(fits), self.scene.program().nodes().position(|(name, _)| name == node));
        let readings = self.readings[node.expect("the graph has that node")].iter();
        let values = Vec::from_iter(readings.filter(|(who, _)| fits[*who]).map(|(_, value)| *value));
        assert!(!values.is_empty(), "nobody is {whom:?}");
        values
    }

    /// The share of their time in which a node's value passes a test.
    pub fn share(&self, whom: &str, node: &str, test: impl Fn(f32) -> bool) -> f64 {
        let values = self.values(whom, node);
        values.iter().filter(|value| test(**value)).count() as f64 / values.len() as f64
    }

    /// The share of their time in a state of a Label or a Choice.
    pub fn share_in(&self, whom: &str, node: &str, state: &str) -> f64 {
        let program = self.scene.program();
        let state = program.states(program.node(node).unwrap()).unwrap().iter().position(|name| name == state);
        let state = state.expect("the node has that state");
        self.share(whom, node, |value| value as usize == state)
    }
}

#[test]
fn only_the_second_half_is_tallied() {
    let graph = crate::read(
        r#"nodes: {"Joy": Drive(), "Face": Label(by: Bands(of: "Joy", from: {"Blank": 0, "Smiling": 0.5}))},
        archetypes: {"Sunny": (values: {"Joy": 1})}"#,
    );
    // The readings are at 11 to 20 s, and Bo smiles at the last two of them.
    let text = r#"Scenario(format: 1, graph: "g", duration: 20, tick: 1, cast: {"Ann": (archetype: "Sunny"), "Bo": ()},
        timeline: [Set(at: 19, who: "Bo", node: "Joy", value: 0.5)])"#;
    let scenario = Scenario::read(&Source::new("test.ron", text)).unwrap();
    let hour = Hour::play(Scene::new(Program::compile(&graph).unwrap(), scenario).unwrap());
    assert_eq!(["Sunny", "Bo", ""].map(|whom| hour.share_in(whom, "Face", "Smiling")), [1.0, 0.2, 0.6]);
    assert_eq!(hour.share("", "Joy", |joy| joy == 1.0), 0.5);
    assert!(hour.happenings.iter().any(|it| it.step == 19 && matches!(it.incident, Incident::Relabelled { .. })));
}

#[test]
fn every_shipped_hour_has_twenty_characters_and_a_background() {
    let folders = std::fs::read_dir("graphs").unwrap().map(|entry| entry.unwrap());
    for folder in folders.filter(|folder| folder.path().join("hour.scenario.ron").exists()) {
        let model = folder.file_name().into_string().unwrap();
        let check = |it: &mut Scenario| {
            assert!(it.duration == 3600.0 && it.cast.len() == 20 && !it.background.is_empty(), "{model}");
        };
        drop(hours(&model, 0..0, check));
    }
}
