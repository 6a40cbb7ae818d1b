//! The Why tab: where the selected node's value comes from, and the way back from following it.

mod answer;
mod explanation;
pub mod rows;
mod wires;

use crate::{prelude::*, simulation::Toward};
use affectgraph::lab::why::Contribution;
use answer::{Answer, Question};
use explanation::Explanation;
use rows::offer;
use std::sync::Arc;
use wires::Wires;

const MOST_PLACES: usize = 100;

#[derive(Default)]
pub struct WhyPanel {
    /// What is asked about. It stays while an edge is selected, so that the bars follow a dragged weight.
    about: Selection,
    /// The latest question, the run that it was asked of, and its answer.
    answered: Option<(Question, u64, Arc<Answer>)>,
    /// Whether a number is taken apart by its incoming wires, and not by its origins.
    by_wire: bool,
    wires: Wires,
    clicked: Option<ClickedCause>,
    /// Where Back leads, the latest last. The places are in the scenario with the index `scenario`.
    back_stack: Vec<Place>,
    scenario: usize,
}

/// A cause that was clicked. The cursor is at its moment, and the answer is still the one that was asked for.
struct ClickedCause {
    question: Question,
    cursor: u64,
    cause: (String, Option<usize>),
}

struct Place {
    about: Selection,
    question: Question,
    toward: Toward,
}

impl WhyPanel {
    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        let question = self.question(view, actions);
        self.back_button(ui, view, actions);
        let answer = question.map(|question| (self.answer(view, actions, &question), question));
        ScrollArea::vertical().id_salt("why").auto_shrink(false).show(ui, |ui| match &answer {
            Some((answer, question)) => Explanation { panel: self, view, actions, question }.show(ui, answer),
            None => offer(ui, view, actions),
        });
    }

    /// Clears the highlighted path.
    pub fn hide(&mut self, actions: &mut Actions) {
        self.clicked = None;
        actions.push(Action::Highlight(None));
    }

    fn question(&mut self, view: &View, actions: &mut Actions) -> Option<Question> {
        if std::mem::replace(&mut self.scenario, view.draft.current) != self.scenario {
            (self.back_stack, self.clicked) = (Vec::new(), None);
        }
        if !matches!(*view.selection, Selection::Edge(_)) || self.about.single_node().is_none() {
            self.about = view.selection.clone();
        }
        let mut question = Question::about(&self.about, view);
        let sim = view.sim;
        match (&mut question, &self.clicked) {
            (Some(question), Some(ClickedCause { question: asked, cursor, .. }))
                if !sim.playing && sim.step() == *cursor && question.is_about_the_same(asked) =>
            {
                question.step = asked.step;
            }
            _ => self.hide(actions),
        }
        question
    }

    fn answer(&mut self, view: &View, actions: &mut Actions, question: &Question) -> Arc<Answer> {
        let runs = view.sim.runs();
        if let Some((.., answer)) = self.answered.as_ref().filter(|(asked, run, _)| asked == question && *run == runs) {
            return answer.clone();
        }
        let answer = Arc::new(question.answer(view.sim));
        // An edit may have moved the edges.
        if let Answer::Number { causes, .. } = &*answer {
            let visited = causes.iter().find(|cause| self.is_clicked(cause));
            actions.push(Action::Highlight(visited.map(|cause| Arc::new(cause.pathway(view.graph, &question.node)))));
        }
        self.answered = Some((question.clone(), runs, answer.clone()));
        answer
    }

    fn is_clicked(&self, cause: &Contribution) -> bool {
        self.clicked.as_ref().is_some_and(|clicked| (&clicked.cause.0, clicked.cause.1) == (&cause.label, cause.entry))
    }

    fn remember(&mut self, view: &View, question: &Question) {
        if self.back_stack.last().is_none_or(|place| place.question != *question) {
            self.back_stack.drain(..self.back_stack.len().saturating_sub(MOST_PLACES));
            self.back_stack.push(Place {
                about: self.about.clone(),
                question: question.clone(),
                toward: view.sim.toward.clone(),
            });
        }
    }

    /// The button is always shown, so that the bars do not move from under the pointer.
    fn back_button(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        ui.horizontal(|ui| {
            let back = ui.add_enabled(!self.back_stack.is_empty(), Button::new("Back"));
            if back.on_hover_text("Return to the node and the moment that you asked about").clicked()
                && let Some(Place { about, question, toward }) = self.back_stack.pop()
            {
                actions.push(Action::PauseAt(question.step));
                actions.select(about);
                actions.choose_character(&question.who);
                actions.push(Action::ChooseToward(toward));
                self.hide(actions);
            }
            if let Some(Place { question, .. }) = self.back_stack.last() {
                let place = format!("to {} at {}", question.node, view.sim.time_text(question.step));
                ui.add(Label::new(RichText::new(place).weak()).truncate());
            }
        });
    }
}
