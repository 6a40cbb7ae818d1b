//! Plays a proposed graph in place of the document's, whose own run becomes the ghost.

use super::{Job, Playable, Run, Simulation};
use crate::document::{Document, draft::Draft};
use affectgraph::{Program, graph::Graph, lab::Scenario};
use std::sync::Arc;

pub(super) struct Preview {
    graph: Arc<Graph>,
    /// The scenario that the ghost is of.
    scenario: Option<Arc<Scenario>>,
    pub job: Option<Job<Run>>,
    pub ghost: Option<Run>,
}

impl Simulation {
    /// The graph that plays in place of the document's. It has the same nodes and edges.
    pub fn previewed(&self) -> Option<&Arc<Graph>> {
        self.preview.as_ref().map(|preview| &preview.graph)
    }

    pub(crate) fn preview(&mut self, graph: Graph) {
        let graph = Arc::new(graph);
        match &mut self.preview {
            Some(preview) => preview.graph = graph,
            None => self.preview = Some(Preview { graph, scenario: None, job: None, ghost: None }),
        }
    }

    /// Goes back to the document. If that was `edited` meanwhile, its run from before stays as the ghost.
    pub(crate) fn end_preview(&mut self, document: &Document, edited: bool) {
        let Some(preview) = self.preview.take() else { return };
        if edited {
            self.ghost = preview.ghost;
        }
        (self.ghost_step, self.shown_becomes_ghost) = (document.step_count(), false);
        self.runs += 1;
    }

    pub(super) fn update_preview_ghost(&mut self, draft: &Draft) {
        let Some(preview) = &mut self.preview else { return };
        if !preview.scenario.as_ref().is_some_and(|scenario| Arc::ptr_eq(scenario, draft.scenario())) {
            let (graph, scenario, who) = (draft.graph.clone(), draft.scenario().clone(), self.who.clone());
            (preview.scenario, preview.ghost) = (Some(scenario.clone()), None);
            preview.job = Some(Job::start(async move |progress| {
                Playable::of(&Program::compile(&graph).ok()?, &scenario).0?.play(&who, progress).await
            }));
        }
        if let Some(run) = Job::collect(&mut preview.job) {
            preview.ghost = Some(run);
            self.runs += 1;
        }
    }
}
