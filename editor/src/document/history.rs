//! Undo and redo. Each step is a whole draft, so every edit can be undone and none needs code for it.

use super::draft::Draft;
use std::{collections::VecDeque, sync::Arc};

const MOST_STEPS: usize = 1000;
/// The nodes and edges that the history may hold in all, which is about 300 MB.
const MOST_PARTS: usize = 2_000_000;

#[derive(Default)]
pub struct Document {
    draft: Draft,
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    /// Whether the last step is a drag, or typing, that is still going on.
    in_gesture: bool,
    revision: u64,
    step_count: u64,
    /// Why the last edit was not made, until that has been said.
    pub refusal: Option<String>,
}

struct Step {
    label: String,
    draft: Draft,
}

impl Document {
    pub fn new(mut draft: Draft) -> Self {
        draft.join_casts(None);
        draft.bind_sandbox();
        Self { draft, ..Self::default() }
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Grows with every new step, undo and redo, but not while one drag goes on.
    pub fn step_count(&self) -> u64 {
        self.step_count
    }

    /// Makes a change that can be undone. `label` finishes "Undo …". Changes with the same label are
    /// one step until [`end_gesture`](Self::end_gesture); one that changes nothing is no step.
    /// One that takes away what an include brings, or puts a name in two casts of a scenario, is not made.
    pub fn edit<T>(&mut self, label: &str, change: impl FnOnce(&mut Draft) -> T) -> T {
        let before = self.draft.clone();
        let result = change(&mut self.draft);
        self.draft.join_casts(Some(&before));
        if self.draft.graph.named != before.graph.named {
            self.draft.bind_sandbox();
        }
        let touched = !Arc::ptr_eq(&self.draft.graph, &before.graph);
        let refusal = touched.then(|| self.draft.included.refusal(&self.draft.graph)).flatten();
        let refusal = refusal.or_else(|| self.draft.cast_clash().filter(|_| before.cast_clash().is_none()));
        if refusal.is_some() || self.draft == before {
            self.refusal = refusal.or(self.refusal.take());
            self.draft = before;
            return result;
        }
        // A change that only follows from an edit of the graph, such as a rename, is not an edit of the recording.
        self.draft.recording_edited |= !touched && self.draft.recorded() != before.recorded();
        if !(self.in_gesture && self.undo_label() == Some(label)) {
            let parts = before.graph.nodes().len() + before.graph.edges().len() + before.scenario().timeline.len();
            self.step_count += 1;
            self.undo.push_back(Step { label: label.to_owned(), draft: before });
            let kept = (MOST_PARTS / parts.max(1)).clamp(10, MOST_STEPS);
            self.undo.drain(..self.undo.len().saturating_sub(kept));
        }
        self.redo.clear();
        self.in_gesture = true;
        self.revision += 1;
        result
    }

    /// The app calls this whenever no button is held and the keyboard's focus is not staying in a text field.
    pub fn end_gesture(&mut self) {
        self.in_gesture = false;
    }

    /// Changes every draft, past and future, without a step: for where files are, which is not an edit.
    pub fn amend_all(&mut self, mut change: impl FnMut(&mut Draft)) {
        self.undo.iter_mut().chain(&mut self.redo).for_each(|step| change(&mut step.draft));
        change(&mut self.draft);
        self.revision += 1;
    }

    /// Reads the included files again, which is not an edit. Returns whether that changed anything.
    pub fn refresh_includes(&mut self) -> bool {
        let changed = self.draft.refresh_includes();
        if changed {
            self.draft.bind_sandbox();
        }
        self.revision += u64::from(changed);
        changed
    }

    /// Plays another scenario. It is not an edit.
    pub fn switch_scenario(&mut self, index: usize) {
        self.draft.current = index.min(self.draft.scenarios.len() - 1);
        self.in_gesture = false;
        self.revision += 1;
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.undo.back().map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.redo.last().map(|step| step.label.as_str())
    }

    pub fn undo(&mut self) {
        let undone = self.undo.pop_back().map(|step| self.restore(step));
        self.redo.extend(undone);
    }

    pub fn redo(&mut self) {
        let redone = self.redo.pop().map(|step| self.restore(step));
        self.undo.extend(redone);
    }

    fn restore(&mut self, Step { label, mut draft }: Step) -> Step {
        draft.refresh_includes();
        // Stay with the scenario that is playing, unless the step changed a scenario and nothing else.
        if draft.scenarios.len() == self.draft.scenarios.len() && draft.graph != self.draft.graph {
            draft.current = self.draft.current;
        }
        self.in_gesture = false;
        self.revision += 1;
        self.step_count += 1;
        Step { label, draft: std::mem::replace(&mut self.draft, draft) }
    }
}
