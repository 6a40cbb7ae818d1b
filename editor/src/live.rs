//! The running mind. After an edit the scenario is played again up to the same moment, so the
//! character has lived the same life under the new graph.

use crate::document::Draft;
use affectgraph::{
    Diagnostics, Handle, NodeId, Program,
    graph::Graph,
    lab::{Action, CastMember, Happening, Incident, Playback, Scenario, Scene, Trace},
};
use std::sync::Arc;

pub struct Live {
    /// The graph's errors, or its warnings if it has none.
    pub graph_faults: Diagnostics,
    /// What is wrong with the scenario. The rest of it plays.
    pub scenario_faults: Diagnostics,
    /// The character whose values are shown.
    pub who: String,
    pub playing: bool,
    pub looping: bool,
    /// Seconds of the scene for each real second.
    pub speed: f64,
    /// The last graph that compiled.
    program: Option<Program>,
    run: Option<Run>,
    seen: Option<(Arc<Graph>, Arc<Scenario>)>,
    /// Scene time that has passed but is less than a step.
    spare_seconds: f64,
}

struct Run {
    playback: Playback,
    trace: Trace,
    happenings: Vec<Happening>,
}

impl Default for Live {
    fn default() -> Self {
        Self {
            graph_faults: Diagnostics::default(),
            scenario_faults: Diagnostics::default(),
            who: String::new(),
            playing: true,
            looping: true,
            speed: 1.0,
            program: None,
            run: None,
            seen: None,
            spare_seconds: 0.0,
        }
    }
}

fn same_meaning(a: &Graph, b: &Graph) -> bool {
    a.archetypes == b.archetypes && a.nodes().eq(b.nodes()) && a.edges().eq(b.edges())
}

/// The scenario without the parts that are at fault, and those faults.
fn playable(program: &Program, scenario: &Scenario) -> (Option<Scene>, Diagnostics) {
    let faults = match Scene::new(program.clone(), scenario.clone()) {
        Ok(scene) => return (Some(scene), Diagnostics::default()),
        Err(faults) => faults,
    };
    let mut rest = scenario.clone();
    let mut index = 0..;
    rest.timeline.retain(|_| {
        let entry = index.next();
        faults.iter().all(|fault| fault.entry() != entry)
    });
    for name in faults.iter().filter_map(|fault| fault.subject()) {
        rest.cast.get_mut(name).into_iter().for_each(|member| *member = CastMember::default());
    }
    (Scene::new(program.clone(), rest).ok(), faults)
}

impl Live {
    /// Catches up with the draft. It costs nothing if that has not changed.
    pub fn sync(&mut self, draft: &Draft) {
        let seen = self.seen.replace((draft.graph.clone(), draft.scenario().clone()));
        let same_graph = seen
            .as_ref()
            .is_some_and(|(graph, _)| Arc::ptr_eq(graph, &draft.graph) || same_meaning(graph, &draft.graph));
        if same_graph && seen.is_some_and(|(_, scenario)| Arc::ptr_eq(&scenario, draft.scenario())) {
            return;
        }
        if !same_graph {
            let compiled = Program::compile(&draft.graph);
            self.graph_faults = compiled.as_ref().map_or_else(Clone::clone, |program| program.warnings().clone());
            self.program = compiled.ok().or(self.program.take());
        }
        if draft.scenario().cast.get(&self.who).is_none() {
            self.who = draft.scenario().cast.names().next().unwrap_or_default().to_owned();
        }
        let Some(program) = &self.program else { return };
        let (scene, faults) = playable(program, draft.scenario());
        // Against a stale program, the scenario's faults would be the graph's again.
        self.scenario_faults = if self.graph_faults.has_errors() { Diagnostics::default() } else { faults };
        if let Some(scene) = scene {
            let step = scene.step_at(self.seconds());
            self.restart(&scene);
            self.seek(step);
        }
    }

    fn restart(&mut self, scene: &Scene) {
        self.run = Playback::new(scene).ok().map(|playback| Run {
            playback,
            trace: Trace::new(scene),
            happenings: Vec::new(),
        });
    }

    /// Moves to a step of the scene.
    pub fn seek(&mut self, step: u64) {
        let Some(scene) = self.scene().cloned() else { return };
        let step = step.min(scene.last_step());
        if step < self.step() {
            self.restart(&scene);
        }
        let Some(Run { playback, trace, happenings }) = &mut self.run else { return };
        while let wanted = trace.follow(playback)
            && playback.step() < step
        {
            playback.run_to(wanted.min(step));
        }
        happenings.extend(playback.take_happenings());
    }

    /// Lets real time pass.
    pub fn advance(&mut self, seconds: f64) {
        let Some(scene) = self.scene().filter(|_| self.playing) else { return };
        let (tick, last) = (scene.scenario().tick, scene.last_step());
        self.spare_seconds += seconds * self.speed;
        let steps = (self.spare_seconds / tick).floor();
        self.spare_seconds -= steps * tick;
        match (steps > 0.0, self.step() == last) {
            (false, _) => {}
            (true, false) => self.seek(self.step() + steps as u64),
            (true, true) if self.looping => self.seek(0),
            (true, true) => self.playing = false,
        }
    }

    pub fn playback(&self) -> Option<&Playback> {
        self.run.as_ref().map(|run| &run.playback)
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.playback().map(Playback::scene)
    }

    pub fn step(&self) -> u64 {
        self.playback().map_or(0, Playback::step)
    }

    pub fn seconds(&self) -> f64 {
        self.scene().map_or(0.0, |scene| scene.time_of(self.step()))
    }

    /// The time with the part of a step that has passed, for animation.
    pub fn smooth_seconds(&self) -> f64 {
        self.seconds() + self.spare_seconds
    }

    /// The stimuli that reached the chosen character lately, each with the seconds since, latest first.
    pub fn recent_events(&self, seconds: f64) -> impl Iterator<Item = (&str, f64)> {
        self.run.iter().flat_map(move |run| {
            let scene = run.playback.scene();
            let aged = run
                .happenings
                .iter()
                .rev()
                .map(|happening| (happening, self.smooth_seconds() - scene.time_of(happening.step)));
            aged.take_while(move |(_, ago)| *ago < seconds).filter_map(|(happening, ago)| {
                let Incident::Applied { entry } = happening.incident else { return None };
                let Action::Event(event) = &scene.scenario().timeline[entry].action else { return None };
                let mut participants = event.actor.iter().chain(&event.target).chain(&event.witnesses);
                participants.any(|name| *name == self.who).then_some((event.stimulus.as_str(), ago))
            })
        })
    }

    fn find(&self, node: &str) -> Option<(&Playback, Handle, NodeId)> {
        let playback = self.playback()?;
        let program = playback.scene().program();
        // A failed look-up would search for a name to suggest.
        program.graph().position(node)?;
        Some((playback, playback.handle(&self.who)?, program.node(node).ok()?))
    }

    /// A node's value for the chosen character. A Label's is the index of its state.
    pub fn value(&self, node: &str) -> Option<f32> {
        let (playback, who, node) = self.find(node)?;
        playback.world().get(who, node).ok()
    }

    /// The state that a Label is in for the chosen character.
    pub fn state(&self, label: &str) -> Option<&str> {
        let (playback, who, label) = self.find(label)?;
        playback.world().label(who, label).ok()
    }

    /// A node's steps and values for the chosen character, from now backward.
    pub fn past(&self, node: &str) -> impl Iterator<Item = (u64, f32)> {
        let series = self.find(node).zip(self.run.as_ref()).and_then(|((playback, who, node), run)| {
            Some(run.trace.series(playback.world().index_of(who).ok()?, node).rev())
        });
        series.into_iter().flatten()
    }
}
