//! One run of a scenario on one graph.

use super::{
    job::Progress,
    presence::{self, Presence},
};
use crate::platform::WORK_IN_A_FRAME;
use affectgraph::{
    Diagnostics, Program,
    lab::{CastMember, Playback, Replay, Scenario, Scene, Thing, slices},
};

/// The thing that stands in for a named subject whom the scenario does not bind.
const NOBODY: &str = "(nobody)";

/// A scenario without the parts that are at fault.
#[derive(Clone)]
pub struct Playable {
    pub scene: Scene,
    /// For each entry of the scene's timeline, its index in the scenario's.
    pub entries: Vec<usize>,
}

pub struct Run {
    pub replay: Replay,
    pub stays: Presence,
    pub entries: Vec<usize>,
}

impl Playable {
    /// Builds the scene without the faulty parts, and returns its errors, or its warnings if it has none.
    pub fn of(program: &Program, scenario: &Scenario) -> (Option<Self>, Diagnostics) {
        let mut entries: Vec<usize> = (0..scenario.timeline.len()).collect();
        let faults = match Scene::new(program.clone(), scenario.clone()) {
            Ok(scene) => return (Some(Self { scene: scene.clone(), entries }), scene.warnings().clone()),
            Err(faults) => faults,
        };
        let mut rest = scenario.clone();
        entries.retain(|entry| faults.iter().all(|fault| fault.timeline_entry() != Some(*entry)));
        rest.timeline = entries.iter().map(|entry| scenario.timeline[*entry].clone()).collect();
        for name in faults.iter().filter_map(|fault| fault.subject()) {
            if let Some(member) = rest.cast.get_mut(name) {
                *member = CastMember::default();
            }
        }
        rest.named.retain(|name, subject| {
            program.named().iter().any(|it| it == name) && scenario.position(subject).is_some()
        });
        for name in program.named().iter().filter(|_| !scenario.is_recorded()) {
            if rest.named.get(name).is_none() {
                rest.things.insert(NOBODY, Thing::default());
                rest.named.insert(name, NOBODY.to_owned());
            }
        }
        let scene = Scene::new(program.clone(), rest.clone()).or_else(|_| {
            rest.background = Default::default();
            Scene::new(program.clone(), rest)
        });
        (scene.ok().map(|scene| Self { scene, entries }), faults)
    }

    /// Plays the whole scene. `who` is the character whose values are shown, and is watched so that they can be explained.
    pub async fn play(self, who: &str, progress: &Progress) -> Option<Run> {
        // The cast may be empty.
        let start = Playback::watching(&self.scene, who).or_else(|_| Playback::new(&self.scene)).ok()?;
        let (mut replay, steps) = (Replay::new(start), slices::steps(&self.scene, 1));
        while let share = replay.record(steps)
            && share < 1.0
        {
            progress.report(share).await;
        }
        Some(Run { stays: presence::find(&replay, who).await, replay, entries: self.entries })
    }
}

/// How many steps of a scene can be played without holding up a frame.
pub fn steps_in_a_frame(scene: &Scene) -> u64 {
    let graph = scene.program().graph();
    let each = (graph.nodes().len() + graph.edges().len()) * scene.scenario().cast.len().div_ceil(64);
    (WORK_IN_A_FRAME / (each as u64).max(64)).max(1)
}
