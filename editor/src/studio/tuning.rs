//! Starts and ends the tuner, and plays what it finds in place of the document's graph.

use super::Studio;
use crate::{
    Draft, SideTab, counted,
    document::same_meaning,
    tuning::{Search, State},
};
use affectgraph::lab::{Knob, tune::Adjustment};
use std::sync::Arc;

/// Moving a card, or playing another scenario, leaves the tuner's task as it was.
fn same_task(a: &Draft, b: &Draft) -> bool {
    (Arc::ptr_eq(&a.graph, &b.graph) || same_meaning(&a.graph, &b.graph))
        && a.scenarios.len() == b.scenarios.len()
        && a.scenarios.iter().zip(&b.scenarios).all(|(a, b)| Arc::ptr_eq(&a.scenario, &b.scenario))
}

impl Studio {
    pub fn start_tuning(&mut self) {
        self.follow_tuning();
        self.sim.end_preview(&self.document, false);
        let draft = self.document.draft().clone();
        let search = Search::start(draft.clone(), self.tuning.options.clone());
        (self.tuning.attempt, self.tuning.note) = (Some((draft, State::Searching(search))), None);
        (self.side_tab, self.message) = (SideTab::Tune, Some(String::new()));
    }

    /// Cancels the search, or rejects what it found.
    pub fn cancel_tuning(&mut self) {
        self.end_tuning(false, "The graph is as it was.".into());
    }

    /// Makes the proposed changes, as one step to undo.
    pub fn accept_tuning(&mut self) {
        self.follow_tuning();
        let Some(outcome) = self.tuning.outcome().filter(|_| self.tuning.is_proposing()).cloned() else { return };
        self.edit_alone("tuning", |draft| {
            // Only the tuned nodes and edges are copied, since cards may have been moved meanwhile.
            let (graph, tuned) = (draft.graph_mut(), &outcome.graph);
            for knob in outcome.changes.iter().map(|change| &change.knob) {
                if let Some((edge, link)) = knob.edge().and_then(|index| graph.edge_mut(index).zip(tuned.edge(index))) {
                    edge.clone_from(link.edge);
                } else if let Some((old, new)) = knob.node().and_then(|name| graph.node_mut(name).zip(tuned.node(name)))
                {
                    old.clone_from(new);
                }
            }
        });
        self.end_tuning(true, format!("Made {}, as one step to undo.", counted(outcome.changes.len(), "change")));
    }

    /// Makes one of the outcome's reversals in place of what it proposes.
    pub(super) fn reverse_sign(&mut self, reversal: &Adjustment) {
        // An edit in this same frame may have renumbered the edges.
        self.follow_tuning();
        if self.tuning.outcome().is_none() {
            return;
        }
        self.edit_alone("tuning", |draft| {
            if let Some(edge) = reversal.knob.edge().and_then(|index| draft.graph_mut().edge_mut(index)) {
                edge.weight = reversal.new;
            }
        });
        self.end_tuning(true, "Reversed one sign, as one step to undo.".into());
    }

    /// Locks a number where the document has it, which is an edit, and looks for another way.
    pub fn lock_and_tune(&mut self, knob: &Knob) {
        self.end_tuning(false, String::new());
        self.edit_alone("locking", |draft| {
            if let Some(edge) = knob.edge().and_then(|index| draft.graph_mut().edge_mut(index)) {
                edge.locked = true;
            } else if let Some(node) = knob.node().and_then(|name| draft.graph_mut().node_mut(name)) {
                node.locked = true;
            }
        });
        self.start_tuning();
    }

    fn end_tuning(&mut self, edited: bool, note: String) {
        self.sim.end_preview(&self.document, edited);
        self.say(&note);
        (self.tuning.attempt, self.tuning.note) = (None, Some(note));
        self.tuning.noted_at = self.document.step_count();
    }

    /// Plays what the search has found so far. An edit of the document cancels the search.
    pub(super) fn follow_tuning(&mut self) {
        // An undo, or any other step, makes the note untrue.
        self.tuning.note.take_if(|_| self.tuning.noted_at != self.document.step_count());
        let at_stake = self.tuning.is_searching() || self.tuning.is_proposing();
        let Some((from, state)) = &mut self.tuning.attempt else { return };
        if !same_task(from, self.document.draft()) {
            self.tuning.attempt = None;
            if at_stake {
                self.end_tuning(true, "Your edit cancelled the tuning. Press Tune to start again from it.".into());
            }
            return;
        }
        // An attached game is sent whatever plays.
        if self.sim.game.is_some() {
            return self.end_tuning(false, "Attaching to the game cancelled the tuning.".into());
        }
        // This lets the next comparison be one of pointers.
        from.graph = self.document.draft().graph.clone();
        let State::Searching(search) = state else { return };
        // A long scenario would never be seen if each graph cut the last one's run short.
        if self.sim.progress().is_none()
            && let Some(graph) = search.take_better_graph()
        {
            self.sim.preview(graph);
        }
        match search.end() {
            Some(Ok(outcome)) => {
                if outcome.changes.is_empty() {
                    self.sim.end_preview(&self.document, false);
                } else {
                    self.sim.preview(outcome.graph.clone());
                }
                *state = State::Done(Arc::new(outcome));
            }
            Some(Err(refusal)) => self.end_tuning(false, refusal),
            None => {}
        }
    }
}
