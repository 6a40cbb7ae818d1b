//! When characters are there. Those of a recording come and go, and those of a scenario may leave.

use super::Simulation;
use affectgraph::{
    Program,
    graph::Graph,
    lab::{Action as EntryAction, Playback, Replay, Scene, slices},
};
use std::{collections::BTreeMap, ops::RangeInclusive};

/// The steps at which each character is there. One who is not listed always is.
pub type Presence = BTreeMap<String, Vec<RangeInclusive<u64>>>;

/// Finds when `who`, and everyone who can be plotted, is there.
pub async fn find(replay: &Replay, who: &str) -> Presence {
    let (scenario, mut stays) = (replay.scene().scenario(), Presence::new());
    let Some(mut playback) = scenario.is_recorded().then(|| on_empty_graph(replay.scene())).flatten() else {
        for entry in &scenario.timeline {
            if let EntryAction::Leave(leave) = &entry.action {
                let last = replay.scene().step_at(entry.at).checked_sub(1);
                stays.insert(leave.who.clone(), Vec::from_iter(last.map(|last| 0..=last)));
            }
        }
        return stays;
    };
    stays
        .extend(scenario.cast.names().take(replay.trace().characters()).chain([who]).map(|name| (name.into(), vec![])));
    for step in 0..=replay.scene().last_step() {
        slices::pause().await;
        playback.run_to(step);
        for (_, stays) in stays.iter_mut().filter(|(name, _)| is_character(&playback, name)) {
            let start = stays.pop_if(|stay| stay.end() + 1 == step).map_or(step, |stay| *stay.start());
            stays.push(start..=step);
        }
    }
    stays
}

/// Only the game spawns and despawns, so an empty graph has the same comings and goings at little cost.
fn on_empty_graph(scene: &Scene) -> Option<Playback> {
    let mut scenario = scene.scenario().clone();
    scenario.timeline.clear();
    Playback::new(&Scene::new(Program::compile(&Graph::new()).ok()?, scenario).ok()?).ok()
}

/// A game may give a character's id to a thing for a while.
fn is_character(playback: &Playback, name: &str) -> bool {
    playback.handle(name).is_some_and(|handle| playback.world().index_of(handle).is_ok())
}

impl Simulation {
    /// The steps at which a character is there, if it may come and go.
    pub fn presence(&self, who: &str) -> Option<&[RangeInclusive<u64>]> {
        self.shown.as_ref()?.0.stays.get(who).map(Vec::as_slice)
    }

    pub fn is_there(&self, who: &str, step: u64) -> bool {
        self.presence(who).is_none_or(|stays| {
            stays.get(stays.partition_point(|stay| *stay.end() < step)).is_some_and(|stay| stay.contains(&step))
        })
    }

    /// Whether a character or a thing is not there at the cursor.
    pub fn is_away(&self, name: &str) -> bool {
        self.playback().is_some_and(|playback| {
            let scenario = playback.scene().scenario();
            scenario.position(name).is_some() && playback.handle(name).is_none()
        })
    }

    /// A sentence that says so, if the character or thing is absent.
    pub fn absence(&self, name: &str) -> Option<String> {
        self.is_away(name).then(|| format!("{name} is not there at this moment"))
    }
}
