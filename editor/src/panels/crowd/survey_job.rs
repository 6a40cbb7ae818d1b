//! Keeps a survey up to date with the document, as a job. It needs no window.

use crate::simulation::{Job, Playable, Progress};
use affectgraph::{
    Error, Program,
    lab::{
        Scenario, slices,
        survey::{Distribution, Finding, Measure, Outlier, Population, Survey},
    },
};
use std::{sync::Arc, time::Duration};
use web_time::Instant;

const BINS: usize = 32;
/// Results are shown after this long, and then whenever the people have grown fourfold.
const FIRST_STAGE: Duration = Duration::from_millis(100);
/// A first stage that is younger than this is not cut short by an edit, or a drag would show nothing until it rests.
const PATIENCE: Duration = Duration::from_millis(600);

#[derive(Default)]
pub struct SurveyJob {
    pub fault: Option<String>,
    /// While the job is busy, they are of fewer people, or from before the last edit.
    pub results: Option<Arc<Results>>,
    asked: Option<(Program, Arc<Scenario>, Population)>,
    job: Option<Job<Result<Results, String>>>,
    /// When the first stage began, while it runs.
    begun: Option<Instant>,
}

/// A survey so far, with all that takes more than a frame to work out.
pub struct Results {
    pub survey: Survey,
    pub findings: Vec<Finding>,
    pub outliers: Vec<Outlier>,
    /// The nodes that moved, each with a histogram for each measure.
    pub histograms: Vec<(String, Vec<(Measure, Distribution)>)>,
}

impl SurveyJob {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn progress(&self) -> f32 {
        let shown = self.results.as_ref().filter(|_| self.begun.is_none());
        let shown = shown.map_or(0.0, |it| it.survey.played() as f32 / it.survey.people() as f32);
        self.job.as_ref().map_or(1.0, |job| job.progress().max(shown))
    }

    pub(super) fn sync(&mut self, program: &Program, scenario: &Arc<Scenario>, population: &Population) {
        if let Some(outcome) = Job::collect(&mut self.job) {
            (self.begun, self.fault) = (None, outcome.as_ref().err().cloned());
            self.results = outcome.ok().map(Arc::new);
            if let Some(so_far) = self.results.clone().filter(|it| it.survey.played() < it.survey.people()) {
                self.job = Some(Job::start(async move |progress| stage(so_far.survey.clone(), progress).await));
            }
        }
        let is_current = self.asked.as_ref().is_some_and(|asked| {
            std::ptr::eq(asked.0.graph(), program.graph()) && Arc::ptr_eq(&asked.1, scenario) && asked.2 == *population
        });
        if is_current || self.is_busy() && self.begun.is_some_and(|begun| begun.elapsed() < PATIENCE) {
            return;
        }
        let asked = (program.clone(), scenario.clone(), population.clone());
        (self.asked, self.begun) = (Some(asked.clone()), Some(Instant::now()));
        self.job = Some(Job::start(async move |progress| {
            let Some(playable) = Playable::of(&asked.0, &asked.1).0 else {
                return Some(Err("The scenario cannot be played. See Problems (F8).".into()));
            };
            match Survey::new(&playable.scene, &asked.2) {
                Ok(survey) => stage(survey, progress).await,
                Err(error) => refusal(error),
            }
        }));
    }
}

fn refusal(error: Error) -> Option<Result<Results, String>> {
    Some(Err(format!("No crowd can be shown: {error}.")))
}

async fn stage(mut survey: Survey, progress: &Progress) -> Option<Result<Results, String>> {
    // One core is left for the user interface.
    survey.set_threads(std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1));
    let (begun, enough) = (Instant::now(), 4 * survey.played());
    while survey.played() < survey.people() && (survey.played() <= enough || begun.elapsed() < FIRST_STAGE) {
        match survey.advance() {
            Ok(share) => progress.report(share).await,
            Err(error) => return refusal(error),
        }
    }
    let mut histograms = Vec::new();
    for node in survey.moved() {
        let each =
            Measure::ALL.iter().filter_map(|measure| Some((*measure, survey.distribution(node, *measure, BINS)?)));
        histograms.push((node.to_owned(), each.collect()));
        slices::pause().await;
    }
    let findings = survey.findings();
    slices::pause().await;
    Some(Ok(Results { findings, outliers: survey.outliers(), histograms, survey }))
}
