//! The goals that tuning must meet, and the parameters that it may change.

use super::{Adjustment, Expectation, Obstacle, Options, Progress, Tuned, margin, parameter::Parameter, pause};
use crate::{
    Error, Program,
    graph::Graph,
    lab::{Action, Expect, Incident, Playback, Scene, Upstream, slices},
};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A setting for each parameter.
pub(super) type Point = Vec<f64>;

pub(super) struct Problem {
    pub scenes: Vec<Scene>,
    pub params: Vec<Parameter>,
    /// One for each Expect, ordered by scene and then by timeline index.
    pub goals: Vec<Goal>,
    pub seed: u64,
    status: Mutex<Status>,
}

pub(super) struct Goal {
    pub place: Expectation,
    /// The last step at which it must hold.
    pub until: u64,
    /// How far inside its limits to aim, which leaves room for rounding.
    pub inset: f64,
    /// For each parameter, whether it can influence the goal's node.
    pub reached_by: Arc<[bool]>,
}

pub(super) struct Status {
    pub progress: Progress,
    pub best: Point,
}

impl Problem {
    pub fn new(scenes: &[Scene], options: &Options) -> Result<Self, Error> {
        let refuse = |why: &str| Err(Error::Unavailable(why.into()));
        let Some(graph) = scenes.first().map(|scene| scene.program().graph()) else {
            return refuse("there is nothing to tune to; give a scenario with expectations");
        };
        if scenes.iter().any(|scene| scene.program().graph() != graph) {
            return refuse("the scenarios have different graphs; tune one graph at a time");
        }
        if scenes.iter().any(|scene| scene.scenario().is_recorded()) {
            return refuse("a recording cannot be tuned to; use a scenario");
        }
        let (params, mut goals) = (Parameter::all(graph, options), Vec::new());
        for (index, scene) in scenes.iter().enumerate() {
            let mut by_node: FxHashMap<&str, Arc<[bool]>> = FxHashMap::default();
            for (entry, line) in scene.scenario().timeline.iter().enumerate() {
                let Action::Expect(expect) = &line.action else { continue };
                let reached_by = by_node.entry(&expect.node).or_insert_with(|| {
                    let upstream = Upstream::of(scene, &expect.node);
                    params.iter().map(|param| upstream.has(&param.knob)).collect()
                });
                goals.push(Goal {
                    place: Expectation { scene: index, entry },
                    until: scene.step_at(expect.until.unwrap_or(line.at).max(line.at)),
                    inset: margin::inset(graph, expect),
                    reached_by: reached_by.clone(),
                });
            }
        }
        let progress = Progress { expectations: goals.len(), ..Progress::default() };
        let status = Mutex::new(Status { progress, best: params.iter().map(|param| param.given).collect() });
        Ok(Self { scenes: scenes.to_vec(), params, goals, seed: options.seed, status })
    }

    pub fn given(&self) -> Point {
        self.params.iter().map(|param| param.given).collect()
    }

    pub fn cost(&self, point: &[f64]) -> f64 {
        self.params.iter().zip(point).map(|(param, setting)| param.cost(*setting)).sum()
    }

    pub fn expect(&self, goal: usize) -> &Expect {
        let Expectation { scene, entry } = self.goals[goal].place;
        self.scenes[scene].expect_at(entry).expect("goals are made of expectations")
    }

    /// The parameters that can move and that lead to any of some goals.
    pub fn params_for(&self, goals: &[usize]) -> Vec<usize> {
        let reaches = |param: usize| goals.iter().any(|goal| self.goals[*goal].reached_by[param]);
        (0..self.params.len()).filter(|param| self.params[*param].limits.span() > 0.0 && reaches(*param)).collect()
    }

    /// Groups sorted goals by their scene.
    pub fn by_scene<'g>(&self, goals: &'g [usize]) -> Vec<(&Scene, &'g [usize])> {
        let scene = |goal: &usize| self.goals[*goal].place.scene;
        goals.chunk_by(|a, b| scene(a) == scene(b)).map(|goals| (&self.scenes[scene(&goals[0])], goals)).collect()
    }

    pub fn last_step(&self, goals: &[usize]) -> u64 {
        goals.iter().map(|goal| self.goals[*goal].until).max().unwrap_or(0)
    }

    pub fn graph_at(&self, point: &[f64]) -> Graph {
        let mut graph = self.scenes[0].program().graph().clone();
        for (param, setting) in self.params.iter().zip(point).filter(|(param, setting)| param.given != **setting) {
            param.set(&mut graph, *setting);
        }
        graph
    }

    /// The goals that fail when the edited graph is played as `run` plays it. Only this is trusted for an answer.
    pub async fn failures(&self, goals: &[usize], point: &[f64], stop_at_first: bool) -> Vec<usize> {
        if goals.is_empty() {
            return Vec::new();
        }
        let Ok(program) = Program::compile(&self.graph_at(point)) else { return goals.to_vec() };
        let mut failed = Vec::new();
        let mut scenes = self.by_scene(goals);
        scenes.sort_by_key(|(scene, _)| scene.scenario().is_long());
        for (scene, goals) in scenes {
            let Ok(mut playback) = Playback::new(&scene.with_program(program.clone())) else { return goals.to_vec() };
            let (last, slice) = (self.last_step(goals), slices::steps(scene, 1));
            loop {
                for happening in playback.take_happenings() {
                    if let Incident::Failed { entry, .. } = happening.incident {
                        let found = goals.binary_search_by_key(&entry, |goal| self.goals[*goal].place.entry);
                        failed.extend(found.map(|index| goals[index]));
                    }
                }
                if stop_at_first && !failed.is_empty() {
                    return failed;
                }
                if playback.step() >= last {
                    break;
                }
                playback.run_to(last.min(playback.step() + slice));
                pause().await;
            }
        }
        failed.sort_unstable();
        failed
    }

    pub async fn passes(&self, goals: &[usize], point: &[f64]) -> bool {
        self.failures(goals, point, true).await.is_empty()
    }

    pub fn status(&self) -> MutexGuard<'_, Status> {
        self.status.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn report_best(&self, point: &[f64], met: usize) {
        let mut status = self.status();
        status.progress.met = met;
        if status.best != point {
            status.best = point.to_vec();
            status.progress.revision += 1;
        }
    }

    pub fn outcome(&self, point: &[f64], obstacles: Vec<Obstacle>, reversals: &[Point]) -> Tuned {
        let reversals = reversals.iter().flat_map(|point| self.changes(point)).collect();
        Tuned { graph: self.graph_at(point), changes: self.changes(point), obstacles, reversals }
    }

    fn changes(&self, point: &[f64]) -> Vec<Adjustment> {
        let changed = self.params.iter().zip(point).filter(|(param, new)| param.given != **new);
        let change = |(param, new): (&Parameter, &f64)| Adjustment {
            knob: param.knob.clone(),
            label: param.knob.name(self.scenes[0].program().graph()),
            old: param.given,
            new: *new,
        };
        changed.map(change).collect()
    }
}
