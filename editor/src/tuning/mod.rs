//! Fitting the graph to its scenarios. What the tuner finds only plays; the document changes when it is accepted.

pub mod search;

use crate::{
    document::Draft,
    simulation::same_meaning,
    studio::{SideTab, Studio},
    widgets::counted,
};
use affectgraph::lab::{
    Knob,
    tune::{Adjustment, Expectation, Options, Tuned},
};
use search::Search;
use std::sync::Arc;

#[derive(Default)]
pub struct Tuning {
    pub options: Options,
    /// Asks the dock to show the plots, ready for a box to be drawn.
    pub wants_box: bool,
    /// With the draft that it began from.
    pub attempt: Option<(Draft, State)>,
    /// How the last attempt ended, if it left nothing else to show.
    pub note: Option<String>,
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

    /// Whether there are changes to accept or reject.
    pub fn is_proposing(&self) -> bool {
        self.outcome().is_some_and(|outcome| !outcome.changes.is_empty())
    }

    /// The index of the scenario that an expectation is in.
    pub fn scenario_of(&self, expectation: Expectation) -> Option<usize> {
        search::goals(&self.attempt.as_ref()?.0).nth(expectation.scene).map(|(index, _)| index)
    }
}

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
    pub fn drop_tuning(&mut self) {
        self.end_tuning(false, "The graph is as it was.".into());
    }

    /// Makes the proposed changes, as one step to undo.
    pub fn accept_tuning(&mut self) {
        self.follow_tuning();
        let Some(outcome) = self.tuning.outcome().filter(|_| self.tuning.is_proposing()).cloned() else { return };
        self.edit_alone("tuning", |draft| {
            // Part by part, as cards may have been moved since.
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
    pub fn reverse_sign(&mut self, reversal: &Adjustment) {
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

    fn edit_alone(&mut self, label: &str, change: impl FnOnce(&mut Draft)) {
        self.document.end_gesture();
        self.edit(label, change);
        self.document.end_gesture();
    }

    fn end_tuning(&mut self, edited: bool, note: String) {
        self.sim.end_preview(&self.document, edited);
        self.say(&note);
        (self.tuning.attempt, self.tuning.note) = (None, Some(note));
    }

    /// Plays what the search has found, unless an edit has overtaken it.
    pub(crate) fn follow_tuning(&mut self) {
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
        // So that the next comparison is of pointers.
        from.graph = self.document.draft().graph.clone();
        let State::Searching(search) = state else { return };
        // A long scenario would never be seen if each graph cut the last one's run short.
        if self.sim.progress().is_none()
            && let Some(graph) = search.better()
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
