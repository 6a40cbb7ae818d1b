//! The view by incoming wire. It plays the scene again for each wire, so it is worked out as a job.

use super::answer::Question;
use crate::{View, simulation::Job};
use affectgraph::lab::why::{Contribution, by_wire_in_slices};
use egui::Ui;
use std::{sync::Arc, time::Duration};

#[derive(Default)]
pub struct Wires {
    /// Each runs to its end, or none would end while the scenario plays.
    job: Option<Job<WireAnswer>>,
    latest: Option<Arc<WireAnswer>>,
}

pub struct WireAnswer {
    pub question: Question,
    run: u64,
    /// The scenario and the number of edges. If either changes, the parts no longer mean the same thing.
    scope: (usize, usize),
    pub parts: Result<Vec<Contribution>, String>,
}

impl Wires {
    /// The latest answer about this value. Until the next one comes, it may be of another moment or an earlier run.
    pub fn ask(&mut self, ui: &Ui, view: &View, question: &Question) -> Option<Arc<WireAnswer>> {
        self.latest = Job::collect(&mut self.job).map(Arc::new).or(self.latest.take());
        let run = view.sim.runs();
        let is_fresh = self.latest.as_ref().is_some_and(|it| it.question == *question && it.run == run);
        if let (false, None, Some(playback)) = (is_fresh, &self.job, question.playback(view.sim)) {
            let (question, playback) = (question.clone(), playback.into_owned());
            let scope = (view.draft.current, playback.scene().program().graph().edges().len());
            self.job = Some(Job::start(async move |_| {
                let parts =
                    by_wire_in_slices(&playback, &question.who, &question.node, question.toward.as_deref()).await;
                Some(WireAnswer { question, run, scope, parts: parts.map_err(|error| error.to_string()) })
            }));
        }
        if self.job.is_some() {
            ui.ctx().request_repaint_after(Duration::from_millis(30));
        }
        let scope = (view.draft.current, view.graph.edges().len());
        self.latest.clone().filter(|it| it.question.is_about_the_same(question) && it.scope == scope)
    }
}
