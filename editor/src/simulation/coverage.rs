//! Finds the untested wires in the background, while they are marked.

use super::Job;
use crate::document::ScenarioDraft;
use affectgraph::{
    Program,
    lab::{Scenario, Scene, coverage_while},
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
            self.job = Some(Job::start(move |progress| {
                let written = scenarios.iter().filter(|scenario| !scenario.is_recorded());
                let scenes = written.filter_map(|scenario| Scene::new(program.clone(), Scenario::clone(scenario)).ok());
                let scenes = Vec::from_iter(scenes);
                let found = coverage_while(&scenes, || progress.report(0.0).is_some()).ok()?;
                Some(if scenes.is_empty() { (0..edges).collect() } else { found.untested.into_iter().collect() })
            }));
        }
        self.untested = Job::collect(&mut self.job).or(self.untested.take());
    }
}
