//! Finds a small change to a graph with which every expectation of its scenarios holds. It needs the `tune` feature.
//!
//! ```
//! use affectgraph::lab::{Scene, tune::{Options, Tuner}};
//!
//! let scenes = [Scene::load("graphs/mind_module/teresa.scenario.ron")?];
//! let outcome = Tuner::new(&scenes, &Options::default())?.finish();
//! assert!(outcome.is_met() && outcome.changes.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod contradiction;
mod jump;
mod label_margin;
mod linear_model;
mod margin;
mod obstacles;
mod parameter;
mod problem;
mod reversal;
mod rounding;
mod search;
mod stimulus_margin;
mod trial;

use super::{
    Knob, Scene,
    slices::{self, pause},
};
use crate::{Error, graph::Graph};
use problem::Problem;
use search::Effort;
use std::{collections::BTreeSet, fmt, pin::Pin, sync::Arc};

/// What may change besides the weights. By default they keep their signs, unless [one is a slip](Tuned::is_reversal).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Half-lives and linear rates.
    pub decays: bool,
    /// The levels at which Labels enter their states, `Threshold` curves, and Imprints' `above`.
    pub thresholds: bool,
    /// The `value` of each Trait.
    pub traits: bool,
    /// A weight may cross 0, and a Gain may cross 1.
    pub signs: bool,
    /// Equal seeds give equal outcomes.
    pub seed: u64,
}

/// A search in progress. It can be sent to another thread, and dropping it cancels it.
pub struct Tuner {
    problem: Arc<Problem>,
    work: Pin<Box<dyn Future<Output = Tuned> + Send>>,
    outcome: Option<Tuned>,
}

/// How far a [`Tuner`] has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing.
    pub stage: Stage,
    /// How many expectations the best graph so far meets.
    pub met: usize,
    /// How many there are.
    pub expectations: usize,
    /// Rises whenever [`Tuner::graph`] changes.
    pub revision: u64,
}

/// What a [`Tuner`] is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Looking for numbers that meet every expectation.
    #[default]
    Searching,
    /// Dropping changes that are not needed, and rounding the others.
    Rounding,
    /// Finding out why they cannot all be met.
    Diagnosing,
}

/// What came of tuning.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuned {
    /// The graph with the changes made.
    pub graph: Graph,
    /// In the order of the edges, and then of the nodes. There are none if there are obstacles.
    pub changes: Vec<Adjustment>,
    /// Why not every expectation could be met.
    pub obstacles: Vec<Obstacle>,
    /// Each weight that alone explains every failure: all are met with its sign reversed or, for a Gain, with its reciprocal.
    pub reversals: Vec<Adjustment>,
}

/// A new setting for a knob.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Adjustment {
    /// The knob that changes.
    pub knob: Knob,
    /// A description, such as `Push: Hug → Joy`.
    pub label: String,
    /// Its value in the graph that was given.
    pub old: f64,
    /// Its new value.
    pub new: f64,
}

/// Expectations that could not be met. Only the first sort is a proof; the others are what the search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// It fails, and nothing that may change leads to its node.
    Disconnected(Expectation),
    /// It was not met even with all the others set aside.
    OutOfReach(Expectation),
    /// They exclude each other, or were not met together though they were with any one of them set aside.
    Conflict(Vec<Expectation>),
}

/// Identifies one `Expect` among the scenes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Expectation {
    /// An index into the scenes that were given.
    pub scene: usize,
    /// An index into that scene's timeline.
    pub entry: usize,
}

impl Tuner {
    /// Prepares to tune the graph that the scenes share. There must be at least one, and none may be a recording.
    pub fn new(scenes: &[Scene], options: &Options) -> Result<Self, Error> {
        let problem = Arc::new(Problem::new(scenes, options)?);
        Ok(Self { work: Box::pin(tune(problem.clone())), problem, outcome: None })
    }

    /// Does a little work, usually a few milliseconds' worth. Once there is no more, it returns the outcome.
    pub fn step(&mut self) -> Option<&Tuned> {
        if self.outcome.is_none() {
            self.outcome = slices::advance(self.work.as_mut());
        }
        self.outcome.as_ref()
    }

    /// Does all the work that is left.
    pub fn finish(mut self) -> Tuned {
        while self.step().is_none() {}
        self.outcome.expect("the last step leaves an outcome")
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        self.problem.status().progress
    }

    /// The best graph so far. Its numbers are not rounded until the end.
    pub fn graph(&self) -> Graph {
        let point = self.problem.status().best.clone();
        self.problem.graph_at(&point)
    }
}

impl fmt::Debug for Tuner {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Tuner").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

impl Tuned {
    /// Whether [`graph`](Self::graph) meets every expectation.
    pub fn is_met(&self) -> bool {
        self.obstacles.is_empty()
    }

    /// Whether the one change is the first of the [`reversals`](Self::reversals). It is so if that mends several
    /// failures, and nothing as mild as doubling one weight was found to mend them.
    pub fn is_reversal(&self) -> bool {
        self.reversals.first().is_some_and(|first| self.changes == std::slice::from_ref(first))
    }
}

impl Obstacle {
    /// The expectations that it is about.
    pub fn expectations(&self) -> &[Expectation] {
        match self {
            Self::Disconnected(one) | Self::OutOfReach(one) => std::slice::from_ref(one),
            Self::Conflict(several) => several,
        }
    }
}

async fn tune(problem: Arc<Problem>) -> Tuned {
    let (all, given): (Vec<usize>, _) = ((0..problem.goals.len()).collect(), problem.given());
    let failed = problem.failures(&all, &given, false).await;
    problem.report_best(&given, all.len() - failed.len());
    if failed.is_empty() {
        return problem.outcome(&given, Vec::new(), &[]);
    }
    let reversals = reversal::reversals(&problem, &all, &failed).await;
    let (contradictions, mut rest) = (contradiction::contradictions(&problem), all);
    let named: BTreeSet<Expectation> = contradictions.iter().flat_map(Obstacle::expectations).copied().collect();
    rest.retain(|goal| !named.contains(&problem.goals[*goal].place));
    let effort = match reversals.first() {
        _ if !named.is_empty() => Effort::Any,
        Some(_) if reversal::is_likelier(&problem, failed.len(), None) => Effort::Mild,
        _ => Effort::Smallest,
    };
    let found = search::search_long_last(&problem, &mut rest, effort).await;
    let is_sign_error = reversal::is_likelier(&problem, failed.len(), found.as_ref().ok());
    if let Some(point) = reversals.first().filter(|_| is_sign_error) {
        problem.report_best(point, problem.goals.len());
        return problem.outcome(point, Vec::new(), &reversals);
    }
    let found = match found {
        Ok(point) if named.is_empty() => Ok(point),
        Ok(_) => Err(contradictions),
        Err(miss) => obstacles::find_obstacles(&problem, rest, contradictions, miss).await,
    };
    match found {
        Ok(point) => problem.outcome(&rounding::simplify(&problem, point).await, Vec::new(), &reversals),
        Err(obstacles) => problem.outcome(&given, obstacles, &reversals),
    }
}
