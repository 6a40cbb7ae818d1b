//! Opens one person of the crowd in the debugger, as a scenario of its own.

use super::{CrowdView, Focus};
use crate::{
    document::Draft,
    project::Project,
    studio::{Selection, SideTab, Studio},
};
use affectgraph::lab::{
    Action,
    survey::{Measure, Population, Survey},
};
use std::path::PathBuf;

pub(super) struct OpenedPerson {
    pub who: String,
    person: usize,
    population: Population,
    /// The files of the scenario that was surveyed, and of the person's. The sandbox has none.
    source: Option<PathBuf>,
    path: Option<PathBuf>,
    /// The document's count of steps just after it was opened.
    step_count: u64,
    /// Where to go once the person's run has been played.
    focus: Option<Focus>,
}

impl OpenedPerson {
    pub fn source_in(&self, draft: &Draft) -> Option<usize> {
        draft.scenarios.iter().position(|draft| draft.path == self.source && !draft.scenario.is_recorded())
    }

    /// In another population, its number is someone else's.
    pub fn person_in(&self, population: &Population) -> Option<usize> {
        (self.population.seed == population.seed && self.population.anyone == population.anyone).then_some(self.person)
    }
}

impl CrowdView {
    pub(super) fn visiting(&self, studio: &Studio) -> Option<&OpenedPerson> {
        let draft = studio.document.draft();
        self.visit.as_ref().filter(|visit| draft.scenarios[draft.current].path == visit.path)
    }

    /// Returns to the surveyed scenario. A person who was only looked at leaves no file behind.
    pub(super) fn close(&mut self, studio: &mut Studio, project: &Project) {
        let was_open = self.visiting(studio).is_some();
        let (Some(visit), current) = (self.visit.take(), studio.document.draft().current) else { return };
        let playing =
            if was_open { visit.source.clone() } else { studio.document.draft().scenarios[current].path.clone() };
        if visit.step_count == studio.document.step_count() && project.has_unsaved(studio.document.draft()) {
            studio.document.undo();
        }
        if let Some(index) = studio.document.draft().scenarios.iter().position(|draft| draft.path == playing) {
            studio.switch_scenario(index);
        }
        if was_open {
            studio.sim.who = visit.who;
        }
    }

    pub(super) fn open(
        &mut self,
        survey: &Survey,
        person: usize,
        focus: Focus,
        studio: &mut Studio,
        project: &Project,
    ) {
        self.close(studio, project);
        let source = studio.document.draft().scenarios[studio.document.draft().current].clone();
        // The Expects were written for another personality, so they would only add a failing scenario.
        let (mut scenario, mut focus) = (survey.scenario_of(person), focus);
        let asked = if let Focus::Failure(entry, _) = focus { Some(entry) } else { None };
        let is_kept =
            |entry: &usize| asked == Some(*entry) || !matches!(scenario.timeline[*entry].action, Action::Expect(_));
        let kept: Vec<usize> = (0..scenario.timeline.len()).filter(is_kept).collect();
        scenario.timeline = kept.iter().map(|entry| scenario.timeline[*entry].clone()).collect();
        if let Focus::Failure(entry, _) = &mut focus {
            *entry = kept.partition_point(|other| *other < *entry);
        }
        // It names a file too.
        let title: String =
            source.title().chars().filter(|it| it.is_alphanumeric() || " -'".contains(*it)).take(60).collect();
        let name = format!("{}, person {person}", title.trim());
        let mut add = |name: &str| project.add_scenario(name, scenario.clone(), studio);
        let added = (2..100).fold(add(&name), |added, number| added.or_else(|_| add(&format!("{name} ({number})"))));
        if let Err(failure) = added {
            return studio.say(failure.0);
        }
        studio.sim.who = survey.who().to_owned();
        studio.say(format!("Person {person} is open as a new scenario. Save keeps it, and Undo removes it."));
        let draft = studio.document.draft();
        self.visit = Some(OpenedPerson {
            who: survey.who().to_owned(),
            person,
            population: self.population.clone(),
            source: source.path,
            path: draft.scenarios[draft.current].path.clone(),
            step_count: studio.document.step_count(),
            focus: Some(focus),
        });
        studio.sync();
    }

    /// Goes to what was clicked, once the person's run is there.
    pub(super) fn arrive(&mut self, studio: &mut Studio) {
        let is_there = self.visiting(studio).is_some() && studio.sim.progress().is_none();
        let (Some(visit), Some(replay)) = (self.visit.as_mut().filter(|_| is_there), studio.sim.replay()) else {
            return;
        };
        let Some(focus) = visit.focus.take() else { return };
        let scene = replay.scene();
        let extreme = |node: &str, height: fn(f32, f32) -> f32| {
            let who = scene.scenario().cast.position(&visit.who).filter(|who| *who < replay.trace().characters())?;
            let mut series = replay.trace().series(who, scene.program().node(node).ok()?, ..).peekable();
            let start = series.peek()?.1;
            let top =
                series.reduce(|best, next| if height(next.1, start) > height(best.1, start) { next } else { best });
            top.map(|(step, _)| step)
        };
        let (selection, side, step) = match &focus {
            Focus::Measure(node, Measure::Highest) => {
                (Selection::node(node), SideTab::Why, extreme(node, |value, _| value))
            }
            Focus::Measure(node, Measure::Lowest) => {
                (Selection::node(node), SideTab::Why, extreme(node, |value, _| -value))
            }
            Focus::Measure(node, Measure::Mean) => {
                (Selection::node(node), SideTab::Why, extreme(node, |value, start| (value - start).abs()))
            }
            Focus::Measure(node, _) => (Selection::node(node), SideTab::Why, None),
            Focus::Moment(node, step) => (Selection::node(node), SideTab::Why, Some(*step)),
            Focus::Failure(entry, step) => (Selection::Entry(*entry), SideTab::Inspector, Some(*step)),
        };
        let step = step.unwrap_or(scene.last_step());
        (studio.selection, studio.side_tab) = (selection, side);
        studio.sim.pause_at(step);
    }
}
