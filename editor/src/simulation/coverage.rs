//! Finds the untested wires in the background, while they are marked.

use super::Job;
use crate::document::ScenarioDraft;
use affectgraph::{
    Program,
    lab::{Scenario, Scene, coverage_in_slices, slices},
};
use std::{collections::BTreeSet, sync::Arc};

#[derive(Default)]
pub struct Coverage {
    pub is_wanted: bool,
    /// The indices of the untested edges. While the job is busy, they are from before the last edit.
    pub untested: Option<BTreeSet<usize>>,
    judged: Option<(Program, Vec<Arc<Scenario>>)>,
    job: Option<Job<BTreeSet<usize>>>,
}

impl Coverage {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn is_untested(&self, edge: usize) -> bool {
        self.untested.as_ref().is_some_and(|untested| untested.contains(&edge))
    }

    pub(super) fn sync(&mut self, program: &Program, drafts: &[ScenarioDraft]) {
        if !self.is_wanted {
            return *self = Self::default();
        }
        let scenarios = drafts.iter().map(|draft| &draft.scenario);
        let is_known = self.judged.as_ref().is_some_and(|(judged, tested)| {
            std::ptr::eq(judged.graph(), program.graph())
                && scenarios.clone().map(Arc::as_ptr).eq(tested.iter().map(Arc::as_ptr))
        });
        if !is_known {
            let (program, scenarios) = (program.clone(), Vec::from_iter(scenarios.cloned()));
            let edges = program.graph().edges().len();
            let before = self.judged.replace((program.clone(), scenarios.clone()));
            // With another number of edges, the indices mean other wires.
            self.untested.take_if(|_| before.is_some_and(|(before, _)| before.graph().edges().len() != edges));
            self.job = Some(Job::start(async move |_| {
                let mut scenes = Vec::new();
                for scenario in scenarios.iter().filter(|scenario| !scenario.is_recorded()) {
                    scenes.extend(Scene::new(program.clone(), Scenario::clone(scenario)).ok());
                    slices::pause().await;
                }
                let found = coverage_in_slices(&scenes).await.ok()?;
                Some(if scenes.is_empty() { (0..edges).collect() } else { found.untested.into_iter().collect() })
            }));
        }
        self.untested = Job::collect(&mut self.job).or(self.untested.take());
    }
}
