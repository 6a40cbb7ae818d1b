//! Fitting the graph to its scenarios. What the tuner finds only plays; the document changes when it is accepted.

use crate::{Draft, simulation::Job};
use affectgraph::{
    Diagnostics, Program,
    graph::Graph,
    lab::{
        Action as EntryAction, Scene, slices,
        tune::{Expectation, Options, Progress, Tuned, Tuner},
    },
};
use std::{
    sync::{
        Arc,
        mpsc::{Receiver, sync_channel},
    },
    time::Duration,
};
use web_time::Instant;

/// Each graph that is shown is compiled and played, which takes time from the search.
const BETWEEN_REPORTS: Duration = Duration::from_millis(80);

#[derive(Default)]
pub struct Tuning {
    pub options: Options,

    /// The current attempt, with the draft that it began from.
    pub attempt: Option<(Draft, State)>,
    /// How the last attempt ended, if it left nothing else to show.
    pub note: Option<String>,
    /// The document's count of steps when the note was made.
    pub noted_at: u64,
}

pub enum State {
    Searching(Search),
    Done(Arc<Tuned>),
}

impl Tuning {
    pub fn is_searching(&self) -> bool {
        matches!(self.attempt, Some((_, State::Searching(_))))
    }

    pub fn outcome(&self) -> Option<&Arc<Tuned>> {
        if let Some((_, State::Done(outcome))) = &self.attempt { Some(outcome) } else { None }
    }

    pub fn is_proposing(&self) -> bool {
        self.outcome().is_some_and(|outcome| !outcome.changes.is_empty())
    }

    pub fn scenario_of(&self, expectation: Expectation) -> Option<usize> {
        goals(&self.attempt.as_ref()?.0).nth(expectation.scene).map(|(index, _)| index)
    }
}

pub struct Search {
    job: Option<Job<Result<Tuned, String>>>,
    /// Each report has the best graph so far, if that is new.
    reports: Receiver<(Progress, Option<Graph>)>,
    pub progress: Progress,
    pub began: Instant,
    /// The most expectations that a graph of this search has failed.
    most_unmet: usize,
}

/// The scenarios that are tuned to, each as its index and its number of expectations.
pub fn goals(draft: &Draft) -> impl Iterator<Item = (usize, usize)> {
    let written = draft.scenarios.iter().enumerate().filter(|(_, draft)| !draft.scenario.is_recorded());
    let counted = written.map(|(index, draft)| {
        (index, draft.scenario.timeline.iter().filter(|entry| matches!(entry.action, EntryAction::Expect(_))).count())
    });
    counted.filter(|(_, count)| *count > 0)
}

fn tuner(draft: &Draft, options: &Options) -> Result<Tuner, String> {
    let first = |faults: Diagnostics| faults.iter().next().map(|fault| fault.message().to_owned()).unwrap_or_default();
    let program =
        Program::compile(&draft.graph).map_err(|_| "The graph has errors. Mend them first: F8 lists them.")?;
    let scenes = goals(draft).map(|(index, _)| &draft.scenarios[index]).map(|draft| {
        Scene::new(program.clone(), (*draft.scenario).clone())
            .map_err(|faults| format!("Mend the scenario \"{}\" first: {}.", draft.title(), first(faults)))
    });
    let scenes = scenes.collect::<Result<Vec<_>, _>>()?;
    if scenes.is_empty() {
        return Err("There is nothing to tune to yet. Draw an expectation first.".into());
    }
    Tuner::new(&scenes, options).map_err(|error| format!("It cannot be tuned: {error}."))
}

impl Search {
    pub fn start(draft: Draft, options: Options) -> Self {
        let (sender, reports) = sync_channel(1);
        let job = Job::start(async move |_| {
            let mut tuner = match tuner(&draft, &options) {
                Ok(tuner) => tuner,
                Err(refusal) => return Some(Err(refusal)),
            };
            let (mut due, mut revision) = (Instant::now(), tuner.progress().revision);
            while tuner.step().is_none() {
                slices::pause().await;
                if Instant::now() >= due {
                    let progress = tuner.progress();
                    if sender.try_send((progress, (progress.revision != revision).then(|| tuner.graph()))).is_ok() {
                        revision = progress.revision;
                    }
                    due = Instant::now() + BETWEEN_REPORTS;
                }
            }
            Some(Ok(tuner.finish()))
        });
        Self { job: Some(job), reports, progress: Progress::default(), began: Instant::now(), most_unmet: 0 }
    }

    /// Takes the next report. Returns the best graph so far, if it has changed.
    pub fn take_better_graph(&mut self) -> Option<Graph> {
        let (progress, graph) = self.reports.try_recv().ok()?;
        // Until the first graph is played, none counts as met.
        if progress.met > 0 || progress.revision > 0 {
            self.progress = progress;
            self.most_unmet = self.most_unmet.max(progress.expectations.saturating_sub(progress.met));
        }
        graph
    }

    /// The share of the failing expectations that are met by now. Those that were met all along do not count.
    pub fn share_fixed(&self) -> f32 {
        (self.progress.met + self.most_unmet).saturating_sub(self.progress.expectations) as f32
            / self.most_unmet.max(1) as f32
    }

    /// The outcome or a sentence on why there is none, once the search has ended.
    pub fn end(&mut self) -> Option<Result<Tuned, String>> {
        Job::collect(&mut self.job).or_else(|| self.job.is_none().then(|| Err("The tuner broke down.".into())))
    }
}
