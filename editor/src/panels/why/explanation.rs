//! Writes out the answer to a question, and follows the clicks on it.

use super::{
    ClickedCause, WhyPanel,
    answer::{Answer, Question},
    rows::{self, MOST_OFFERED},
};
use crate::{nodes::kind_icon, panels::breakdown::Breakdown, prelude::*};
use affectgraph::{
    graph::Over,
    lab::{
        EventEntry,
        why::{Contribution, Decision, Reading, Requirement},
    },
};
use std::sync::Arc;

const MOST_TRIGGERS: usize = 5;
const VIEWS: [TabEntry<bool>; 2] = [
    (false, "By origin", "The events, subjects and Signals behind the value"),
    (true, "By wire", "What each wire into this node gives, so that paths which cancel show apart"),
];

pub struct Explanation<'a> {
    pub panel: &'a mut WhyPanel,
    pub view: &'a View<'a>,
    pub actions: &'a mut Actions,
    pub question: &'a Question,
}

impl Explanation<'_> {
    pub fn show(&mut self, ui: &mut Ui, answer: &Answer) {
        let (view, graph, question) = (self.view, self.view.graph, self.question);
        let range = own_range(graph, &question.node);
        let verdict = match answer {
            Answer::Number { value, .. } => value_text(*value, range),
            Answer::State { state, .. } | Answer::Pick(state, _) => state.clone(),
            Answer::Conditions(all, _) if all.iter().any(|one| one.holds == Some(false)) => "refused".into(),
            Answer::Conditions(..) => "allowed".into(),
            Answer::Unknown if let Some(absence) = question.names().find_map(|name| view.sim.absence(name)) => {
                return drop(ui.weak(absence + "."));
            }
            Answer::Unknown if view.sim.is_busy() => return drop(ui.weak("Playing the scenario again…")),
            Answer::Unknown => return drop(ui.weak("This is not playing yet. Mend the problems, or add a character.")),
        };
        ui.horizontal_wrapped(|ui| {
            graph.kind(&question.node).map(|kind| kind_icon(ui, kind));
            let toward = question.toward.as_deref().filter(|_| question.parties.is_none());
            ui.heading(format!("{} is {verdict}", toward_text(&question.node, toward)));
        });
        ui.weak(format!("{} at {}", question.whose(), view.sim.time_text(question.step)));
        // An entry of the timeline names its subject itself.
        if !matches!(self.panel.about, Selection::Entry(_)) {
            rows::subject_list(ui, view, self.actions, &question.node);
        }
        if let Answer::Conditions(_, Some(when)) = answer {
            self.trigger(ui, when);
        }
        match answer {
            Answer::Number { results: Some(results), .. } if results.is_empty() => {
                ui.label("No event has reached this appraisal yet.");
            }
            Answer::Number { causes, results: Some(results), .. } => {
                section(ui, "Its latest event");
                self.bars(ui, causes);
                section(ui, "It was worked out");
                let mut breakdown = Breakdown { ui, graph, followed: None };
                breakdown.appraisals(&results.iter().collect::<Vec<_>>());
                if let Some(selection) = breakdown.followed.filter(|next| next.single_node() != Some(&question.node)) {
                    // Another appraisal is of this event. Anything else was read before the event changed it.
                    let is_of_event =
                        |name| graph.appraisals().contains(&name) || graph.kind(name) == Some(NodeKind::Stimulus);
                    let earlier = u64::from(!selection.single_node().is_some_and(is_of_event));
                    let step = causes.first().and_then(|event| event.step).unwrap_or(question.step);
                    self.follow(step.saturating_sub(earlier), selection);
                }
                rows::path(ui, view, self.actions);
            }
            Answer::Number { causes, inputs, records, .. } => {
                section(ui, "It comes from");
                ui.horizontal(|ui| tabs(ui, &mut self.panel.by_wire, VIEWS));
                if self.panel.by_wire {
                    self.wires(ui)
                } else {
                    self.bars(ui, causes)
                }
                if let Some(Body::Sentiment(sentiment)) = graph.node(&question.node).map(|node| &node.body)
                    && question.toward.is_none()
                {
                    let whom = if sentiment.over == Over::All { "every subject" } else { "those who are near" };
                    ui.small(format!("This is the sum over {whom}."));
                }
                if let Some(records) = records.as_ref().filter(|records| !records.is_empty()) {
                    section(ui, "Its records, newest first");
                    let mut breakdown = Breakdown { ui, graph, followed: None };
                    for record in records.iter().rev().take(MOST_OFFERED) {
                        let left = record.time_left();
                        breakdown.change(&record.to_string(), &left, record.amount.into());
                    }
                    and_more(ui, records.len(), MOST_OFFERED);
                }
                if !inputs.is_empty() {
                    section(ui, "It reads");
                    self.readings(ui, inputs);
                }
                rows::path(ui, view, self.actions);
            }
            Answer::State { inputs, .. } => {
                section(ui, "Decided by");
                self.readings(ui, inputs);
                let label = graph.node(&question.node).and_then(|node| node.label());
                if question.toward.is_none() && label.is_some_and(|label| label.hysteresis > 0.0 || label.dwell > 0.0) {
                    ui.small("Its hysteresis or dwell time can keep an earlier state.");
                }
            }
            Answer::Pick(_, decision) => self.decision(ui, decision.as_ref()),
            Answer::Conditions(all, _) if all.is_empty() => drop(ui.label("It has no conditions.")),
            Answer::Conditions(all, _) => all.iter().for_each(|one| self.requirement(ui, one)),
            Answer::Unknown => {}
        }
    }

    /// For a Stimulus that starts itself: how its `when` stands, and the latest times that it has.
    fn trigger(&mut self, ui: &mut Ui, when: &Requirement) {
        let (view, question) = (self.view, self.question);
        section(ui, "It starts itself when");
        ui.label(RichText::new(&when.condition.that).monospace().size(11.5));
        match when.holds {
            Some(true) => ui.colored_label(Palette::of(ui).good, "True now. To start again, it must first be false."),
            Some(false) if when.condition.reason.is_empty() => ui.label("False now."),
            Some(false) => ui.label(format!("{}.", when.condition.reason)),
            None => ui.weak("It is tested for each subject. Choose one above."),
        };
        self.readings(ui, &when.readings);
        section(ui, "It started");
        let is_asked = |it: &EventEntry| it.stimulus == question.node && it.target.as_ref() == Some(&question.who);
        let started = Vec::from_iter(view.sim.triggers(view.sim.happened()).filter(|(_, event)| is_asked(event)));
        if started.is_empty() {
            ui.weak(format!("Not yet, for {}.", question.who));
        }
        for (step, event) in started.iter().rev().take(MOST_TRIGGERS) {
            let (text, time) = (event.to_string(), view.sim.time_text(*step));
            if rows::link(ui, Some(NodeKind::Stimulus), &text, &time, "Go to this moment").clicked() {
                self.follow(*step, Selection::node(&question.node));
                self.actions.push(Action::AskToward(question.node.clone(), event.actor.clone()));
            }
        }
        and_more(ui, started.len(), MOST_TRIGGERS);
        section(ui, "Conditions");
    }

    fn decision(&mut self, ui: &mut Ui, decision: Option<&Decision>) {
        let (view, graph, question) = (self.view, self.view.graph, self.question);
        let mut breakdown = Breakdown { ui, graph, followed: None };
        if let Some((scene, node)) = view.sim.scene().zip(graph.node(&question.node)) {
            breakdown.decision(|step| scene.time_of(step), node, decision);
        }
        if let Some((selection, decision)) = breakdown.followed.zip(decision) {
            // The scores were read before this step's events, the pick's own among them.
            self.follow(decision.step.saturating_sub(1), selection);
        }
    }

    fn wires(&mut self, ui: &mut Ui) {
        let Some(answer) = self.panel.wires.ask(ui, self.view, self.question) else {
            return drop(ui.weak("Playing the scenario without each wire…"));
        };
        match &answer.parts {
            Ok(parts) => self.bars(ui, parts),
            Err(error) => drop(ui.label(format!("It cannot be taken apart by wire: {error}."))),
        }
        // The scope keeps the ids below stable while this note comes and goes.
        ui.scope(|ui| {
            if self.view.graph.edges_into(&self.question.node).is_empty() {
                ui.small("No wire leads into this node.");
            } else if answer.question.step != self.question.step {
                ui.small(format!("These bars are from {}.", self.view.sim.time_text(answer.question.step)));
            }
        });
    }

    fn bars(&mut self, ui: &mut Ui, causes: &[Contribution]) {
        let (graph, question) = (self.view.graph, self.question);
        let scale = rows::Scale::of(causes, own_range(graph, &question.node));
        for cause in causes {
            let wire = cause.edge.map(Selection::Edge);
            let is_chosen = self.panel.is_clicked(cause) || wire.as_ref() == Some(self.view.selection);
            let bar = ui.scope(|ui| rows::bar(ui, cause, &scale, is_chosen)).inner;
            if let Some(wire) = wire {
                self.actions.on_click(bar, Action::GoTo(wire));
            } else if bar.clicked() {
                let cursor = cause.step.unwrap_or(question.step);
                self.panel.remember(self.view, question);
                // At the cause's moment, the latest party may be another.
                if self.view.sim.is_directed(&question.node) && !matches!(self.panel.about, Selection::Entry(_)) {
                    self.actions.push(Action::AskToward(question.node.clone(), question.toward.clone()));
                }
                self.actions.push(Action::PauseAt(cursor));
                self.actions.push(Action::Highlight(Some(Arc::new(cause.pathway(graph, &question.node)))));
                let cause = (cause.label.clone(), cause.entry);
                self.panel.clicked = Some(ClickedCause { question: question.clone(), cursor, cause });
            }
        }
    }

    fn requirement(&mut self, ui: &mut Ui, requirement: &Requirement) {
        let palette = Palette::of(ui);
        let (verdict, color) = match requirement.holds {
            Some(true) => ("Holds".into(), palette.good),
            Some(false) => (format!("Fails: {}", requirement.condition.explanation()), palette.error),
            None => ("Skipped: it reads a thing, someone missing, or a detail that is not given".into(), palette.weak),
        };
        ui.separator();
        ui.colored_label(color, verdict);
        ui.label(RichText::new(&requirement.condition.that).monospace().size(11.5));
        self.readings(ui, &requirement.readings);
    }

    fn readings(&mut self, ui: &mut Ui, readings: &[Reading]) {
        let (graph, question) = (self.view.graph, self.question);
        for Reading { who, node, is_node, toward, value, state } in readings {
            if !is_node {
                Breakdown { ui, graph, followed: None }.plain(node, "", number_text((*value).into()));
                continue;
            }
            let owner =
                if question.parties.is_some() || *who != question.who { format!("{who}'s ") } else { String::new() };
            let about = toward.as_ref().map_or(String::new(), |subject| format!(" toward {subject}"));
            let value = state.clone().unwrap_or_else(|| value_text(*value, own_range(graph, node)));
            if rows::link(ui, graph.kind(node), &format!("{owner}{node}{about}"), &value, "Ask why").clicked() {
                self.follow(question.step, Selection::node(node));
                if self.view.scenario.cast.get(who).is_some() {
                    self.actions.choose_character(who);
                }
                self.actions.push(Action::AskToward(node.clone(), toward.clone()));
            }
        }
    }

    /// Asks about something else at another step, with a way back.
    fn follow(&mut self, step: u64, selection: Selection) {
        self.panel.remember(self.view, self.question);
        self.actions.push(Action::PauseAt(step));
        self.actions.select(selection);
    }
}
