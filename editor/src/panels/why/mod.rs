//! The Why tab: where the selected node's value comes from, and the way back from following it.

mod answer;
pub mod lists;
pub mod rows;

use crate::{
    panels::breakdown::Breakdown,
    studio::{Selection, Studio},
    theme::Palette,
    widgets::{kind_icon, section, value_text},
};
use affectgraph::{
    graph::{Body, NodeKind, Over},
    lab::{
        clock,
        why::{Contribution, Decision, Reading, Requirement},
    },
};
use answer::{Answer, Question};
use egui::{Button, Label, RichText, ScrollArea, Ui};
use lists::{offer, path};
use std::sync::Arc;

const MOST_PLACES: usize = 100;

const MOST_OFFERED: usize = 40;

#[derive(Default)]
pub struct WhyPanel {
    /// What is asked about. It stays while an edge is selected, so that the bars follow a dragged weight.
    about: Selection,
    /// With the run that it is from.
    answered: Option<(Question, u64, Arc<Answer>)>,
    clicked: Option<ClickedCause>,
    /// Where Back leads, the latest last, and the scenario that those places are in.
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
}

impl WhyPanel {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let question = self.question(studio);
        self.back_button(ui, studio);
        let answer = question.map(|question| (self.answer(studio, &question), question));
        ScrollArea::vertical().id_salt("why").auto_shrink(false).show(ui, |ui| match &answer {
            Some((answer, question)) => self.explain(ui, studio, question, answer),
            None => offer(ui, studio),
        });
    }

    /// Puts out the lit path, for when another tab shows.
    pub fn hide(&mut self, studio: &mut Studio) {
        (self.clicked, studio.highlight) = (None, None);
    }

    fn question(&mut self, studio: &mut Studio) -> Option<Question> {
        if std::mem::replace(&mut self.scenario, studio.document.draft().current) != self.scenario {
            (self.back_stack, self.clicked) = (Vec::new(), None);
        }
        if !matches!(studio.selection, Selection::Edge(_)) || self.about.single_node().is_none() {
            self.about = studio.selection.clone();
        }
        let mut question = Question::about(&self.about, studio);
        let sim = &studio.sim;
        match (&mut question, &self.clicked) {
            (Some(question), Some(clicked))
                if !sim.playing && sim.step() == clicked.cursor && question.is_on_the_topic_of(&clicked.question) =>
            {
                question.step = clicked.question.step;
            }
            _ => self.hide(studio),
        }
        question
    }

    fn answer(&mut self, studio: &mut Studio, question: &Question) -> Arc<Answer> {
        let runs = studio.sim.runs();
        if let Some((.., answer)) = self.answered.as_ref().filter(|(asked, run, _)| asked == question && *run == runs) {
            return answer.clone();
        }
        let answer = Arc::new(question.answer(&studio.sim));
        // An edit may have moved the edges.
        if let Answer::Number { causes, .. } = &*answer {
            let visited = causes.iter().find(|cause| self.is_clicked(cause));
            studio.highlight = visited.map(|cause| Arc::new(cause.pathway(&studio.graph(), &question.node)));
        }
        self.answered = Some((question.clone(), runs, answer.clone()));
        answer
    }

    fn is_clicked(&self, cause: &Contribution) -> bool {
        self.clicked.as_ref().is_some_and(|clicked| (&clicked.cause.0, clicked.cause.1) == (&cause.label, cause.entry))
    }

    fn remember(&mut self, question: &Question) {
        if self.back_stack.last().is_none_or(|place| place.question != *question) {
            self.back_stack.drain(..self.back_stack.len().saturating_sub(MOST_PLACES));
            self.back_stack.push(Place { about: self.about.clone(), question: question.clone() });
        }
    }

    /// It is always there, so that the bars do not move from under the pointer.
    fn back_button(&mut self, ui: &mut Ui, studio: &mut Studio) {
        ui.horizontal(|ui| {
            let back = ui.add_enabled(!self.back_stack.is_empty(), Button::new("Back"));
            if back.on_hover_text("Return to the node and the moment that you asked about").clicked()
                && let Some(Place { about, question }) = self.back_stack.pop()
            {
                studio.sim.pause_at(question.step);
                (studio.selection, studio.sim.who) = (about, question.who);
                self.hide(studio);
                ui.request_repaint();
            }
            if let Some(Place { question, .. }) = self.back_stack.last() {
                let place = format!("to {} at {}", question.node, time(studio, question.step));
                ui.add(Label::new(RichText::new(place).weak()).truncate());
            }
        });
    }

    fn explain(&mut self, ui: &mut Ui, studio: &mut Studio, question: &Question, answer: &Answer) {
        let graph = studio.graph();
        let range = graph.node(&question.node).and_then(|node| node.range());
        let verdict = match answer {
            Answer::Number { value, .. } => value_text(*value, range),
            Answer::State { state, .. } | Answer::Pick(state, _) => state.clone(),
            Answer::Conditions(all) if all.iter().any(|one| one.holds == Some(false)) => "refused".into(),
            Answer::Conditions(_) => "allowed".into(),
            Answer::Unknown if let Some(absence) = question.names().find_map(|name| studio.sim.absence(name)) => {
                return drop(ui.weak(absence + "."));
            }
            Answer::Unknown if studio.sim.is_busy() => return drop(ui.weak("Playing the scenario again…")),
            Answer::Unknown => return drop(ui.weak("This is not playing yet. Mend the problems, or add a character.")),
        };
        ui.horizontal_wrapped(|ui| {
            graph.kind(&question.node).map(|kind| kind_icon(ui, kind));
            ui.heading(format!("{} is {verdict}", question.node));
        });
        ui.weak(format!("{} at {}", question.whose(), time(studio, question.step)));
        match answer {
            Answer::Number { results: Some(results), .. } if results.is_empty() => {
                ui.label("No event has reached this appraisal yet.");
            }
            Answer::Number { causes, results: Some(results), .. } => {
                section(ui, "Its latest event");
                self.bars(ui, studio, question, causes);
                section(ui, "It was worked out");
                let mut breakdown = Breakdown { ui, graph: &graph, followed: None };
                breakdown.appraisals(&results.iter().collect::<Vec<_>>());
                if let Some(selection) = breakdown.followed.filter(|next| next.single_node() != Some(&question.node)) {
                    // Another appraisal is of this event. Anything else was read before the event changed it.
                    let is_of_event =
                        |name| graph.appraisals().contains(&name) || graph.kind(name) == Some(NodeKind::Stimulus);
                    let earlier = u64::from(!selection.single_node().is_some_and(is_of_event));
                    self.remember(question);
                    studio.sim.pause_at(
                        causes.first().and_then(|event| event.step).unwrap_or(question.step).saturating_sub(earlier),
                    );
                    studio.selection = selection;
                    ui.request_repaint();
                }
                path(ui, studio);
            }
            Answer::Number { causes, inputs, records, .. } => {
                section(ui, "It comes from");
                self.bars(ui, studio, question, causes);
                if let Some(Body::Sentiment(sentiment)) = graph.node(&question.node).map(|node| &node.body) {
                    let whom = if sentiment.over == Over::All { "every subject" } else { "those who are near" };
                    ui.small(format!("This is the sum over {whom}."));
                }
                if let Some(records) = records.as_ref().filter(|records| !records.is_empty()) {
                    section(ui, "Its records, newest first");
                    let mut breakdown = Breakdown { ui, graph: &graph, followed: None };
                    for record in records.iter().rev().take(MOST_OFFERED) {
                        breakdown.change(
                            &record.to_string(),
                            &format!("{} left", clock(record.seconds_left)),
                            record.amount.into(),
                        );
                    }
                    if records.len() > MOST_OFFERED {
                        ui.weak(format!("and {} more", records.len() - MOST_OFFERED));
                    }
                }
                if !inputs.is_empty() {
                    section(ui, "It reads");
                    self.readings(ui, studio, question, inputs);
                }
                path(ui, studio);
            }
            Answer::State { inputs, .. } => {
                section(ui, "Decided by");
                self.readings(ui, studio, question, inputs);
                let label = graph.node(&question.node).and_then(|node| node.label());
                if label.is_some_and(|label| label.hysteresis > 0.0 || label.dwell > 0.0) {
                    ui.small("Its hysteresis or dwell time can keep an earlier state.");
                }
            }
            Answer::Pick(_, decision) => self.decision(ui, studio, question, decision.as_ref()),
            Answer::Conditions(all) if all.is_empty() => drop(ui.label("It has no conditions.")),
            Answer::Conditions(all) => all.iter().for_each(|one| self.requirement(ui, studio, question, one)),
            Answer::Unknown => {}
        }
    }

    fn decision(&mut self, ui: &mut Ui, studio: &mut Studio, question: &Question, decision: Option<&Decision>) {
        let graph = studio.graph();
        let mut breakdown = Breakdown { ui, graph: &graph, followed: None };
        if let Some((scene, node)) = studio.sim.scene().zip(graph.node(&question.node)) {
            breakdown.decision(scene, node, decision);
        }
        if let Some((selection, decision)) = breakdown.followed.zip(decision) {
            self.remember(question);
            // The scores were read before this step's events, the pick's own among them.
            studio.sim.pause_at(decision.step.saturating_sub(1));
            studio.selection = selection;
            ui.request_repaint();
        }
    }

    fn bars(&mut self, ui: &mut Ui, studio: &mut Studio, question: &Question, causes: &[Contribution]) {
        let scale = rows::Scale::of(causes, studio.graph().node(&question.node).and_then(|node| node.range()));
        for cause in causes {
            if ui.scope(|ui| rows::bar(ui, cause, &scale, self.is_clicked(cause))).inner.clicked() {
                self.remember(question);
                studio.sim.pause_at(cause.step.unwrap_or(question.step));
                studio.highlight = Some(Arc::new(cause.pathway(&studio.graph(), &question.node)));
                let cause = (cause.label.clone(), cause.entry);
                self.clicked = Some(ClickedCause { question: question.clone(), cursor: studio.sim.step(), cause });
                ui.request_repaint();
            }
        }
    }

    fn requirement(&mut self, ui: &mut Ui, studio: &mut Studio, question: &Question, requirement: &Requirement) {
        let palette = Palette::of(ui);
        let (verdict, color) = match requirement.holds {
            Some(true) => ("Holds".into(), palette.good),
            Some(false) => (format!("Fails: {}", requirement.condition.explanation()), palette.error),
            None => ("Skipped: it reads someone who is missing or is a thing".into(), palette.weak),
        };
        ui.separator();
        ui.colored_label(color, verdict);
        ui.label(RichText::new(&requirement.condition.that).monospace().size(11.5));
        self.readings(ui, studio, question, &requirement.readings);
    }

    fn readings(&mut self, ui: &mut Ui, studio: &mut Studio, question: &Question, readings: &[Reading]) {
        let graph = studio.graph();
        for Reading { who, node, toward, value, state, .. } in readings {
            let owner = if question.parties.is_some() { format!("{who}'s ") } else { String::new() };
            let toward = toward.as_ref().map_or(String::new(), |subject| format!(" toward {subject}"));
            let value =
                state.clone().unwrap_or_else(|| value_text(*value, graph.node(node).and_then(|node| node.range())));
            if rows::link(ui, graph.kind(node), &format!("{owner}{node}{toward}"), &value, "Ask why").clicked() {
                self.remember(question);
                studio.sim.pause_at(question.step);
                (studio.selection, studio.sim.who) = (Selection::node(node), who.clone());
                ui.request_repaint();
            }
        }
    }
}

fn time(studio: &Studio, step: u64) -> String {
    clock(studio.sim.scene().map_or(0.0, |scene| scene.time_of(step)))
}
