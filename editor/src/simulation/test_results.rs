//! Runs every scenario of the graph in the background, and keeps whether each one passes.

use super::Job;
use crate::document::ScenarioDraft;
use affectgraph::{
    Program,
    lab::{Action as EntryAction, Incident, Playback, Scenario, Scene, slices},
};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum TestResult {
    /// It has no result yet.
    Running,
    /// This many expectations, all met.
    Passed(usize),
    /// How many failed, with the step of the first and what it found.
    Failed { count: usize, step: u64, first: String },
    /// It does not fit the graph, for this reason.
    Broken(String),
}

#[derive(Default)]
pub struct TestResults {
    /// One result for each scenario. While the job is busy, they are from before the last edit.
    pub results: Vec<TestResult>,
    tested: Vec<Arc<Scenario>>,
    job: Option<Job<Vec<(usize, TestResult)>>>,
    /// The indices of the long scenarios that wait for the job to end.
    later: Vec<usize>,
}

impl TestResults {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub(super) fn sync(&mut self, program: &Program, is_new: bool, drafts: &[ScenarioDraft]) {
        let scenarios = drafts.iter().map(|draft| &draft.scenario);
        if is_new || !scenarios.clone().map(Arc::as_ptr).eq(self.tested.iter().map(Arc::as_ptr)) {
            self.tested = scenarios.cloned().collect();
            if self.results.len() != drafts.len() {
                self.results = vec![TestResult::Running; drafts.len()];
            }
            let (long, short) = (0..drafts.len()).partition(|index| self.tested[*index].is_long());
            self.later = long;
            self.start(program, short);
        }
        if let Some(results) = Job::collect(&mut self.job) {
            results.into_iter().for_each(|(index, result)| self.results[index] = result);
            if let long @ [_, ..] = &std::mem::take(&mut self.later)[..] {
                self.start(program, long.to_vec());
            }
        }
    }

    fn start(&mut self, program: &Program, indices: Vec<usize>) {
        let (program, scenarios) = (program.clone(), self.tested.clone());
        self.job = Some(Job::start(async move |_| {
            let mut results = Vec::new();
            for index in indices {
                results.push((index, run_test(&program, &scenarios[index]).await?));
            }
            Some(results)
        }));
    }
}

async fn run_test(program: &Program, scenario: &Scenario) -> Option<TestResult> {
    let expected = scenario.timeline.iter().filter(|entry| matches!(entry.action, EntryAction::Expect(_))).count();
    let scene = match Scene::new(program.clone(), scenario.clone()) {
        Ok(_) if expected == 0 => return Some(TestResult::Passed(0)),
        Ok(scene) => scene,
        Err(faults) => return faults.iter().next().map(|fault| TestResult::Broken(fault.message().to_owned())),
    };
    let (mut playback, mut first, slice) = (Playback::new(&scene).ok()?, None, slices::steps(&scene, 1));
    loop {
        slices::pause().await;
        playback.run_to((playback.step() + slice).min(scene.last_step()));
        first = first.or(playback.take_happenings().into_iter().find_map(|happening| match happening.incident {
            Incident::Failed { entry, found } => {
                Some((happening.step, format!("expected that {}, found {found}", scenario.timeline[entry].action)))
            }
            _ => None,
        }));
        if playback.step() == scene.last_step() {
            let failed = |(step, first)| TestResult::Failed { count: playback.failures(), step, first };
            return Some(first.map_or(TestResult::Passed(expected), failed));
        }
    }
}
