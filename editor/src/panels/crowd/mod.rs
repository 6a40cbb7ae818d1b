//! The Crowd view: the scenario played for thousands of personalities.

mod charts;
mod lists;
mod scatter;
mod survey_job;

pub use survey_job::{Results, SurveyJob};

use crate::{Draft, panels::mood_map::Axes, prelude::*};
use affectgraph::lab::survey::{Measure, Population, Survey};
use egui::{DragValue, Frame, ProgressBar, UiBuilder};
use std::{path::PathBuf, time::Duration};

const MOST_PEOPLE: usize = 100_000;
const GAP: f32 = 14.0;
const MEASURES: [(Measure, &str, &str); 4] = [
    (Measure::Mean, "Mean", "Each person's average over the run"),
    (Measure::Highest, "Highest", "Each person's peak"),
    (Measure::Lowest, "Lowest", "Each person's trough"),
    (Measure::Final, "Final", "Where each person ends"),
];

pub struct CrowdView {
    pub population: Population,
    pub survey_job: SurveyJob,
    measure: Measure,
    /// The axes that the user chose. Without any, they follow from the graph.
    pub axes: Option<Axes>,
    close_up: bool,
    pub opened: Option<OpenedPerson>,
}

impl Default for CrowdView {
    fn default() -> Self {
        let (population, survey_job, measure) = Default::default();
        Self { population, survey_job, measure, axes: None, close_up: true, opened: None }
    }
}

struct CrowdCharts<'a> {
    results: &'a Results,
    measure: Measure,
    /// The person who is open in the debugger.
    marked: Option<usize>,
    actions: &'a mut Actions,
}

impl CrowdCharts<'_> {
    fn open(&mut self, person: usize, mut jump: Jump) {
        let (survey, mut scenario) = (&self.results.survey, self.results.survey.scenario_of(person));
        let asked = if let Jump::Step(_, Selection::Entry(entry)) = jump { Some(entry) } else { None };
        // The other expectations were written for another personality, so they would only add a failing scenario.
        let is_expectation = |entry: usize| matches!(scenario.timeline[entry].action, EntryAction::Expect(_));
        let all = 0..scenario.timeline.len();
        let kept: Vec<usize> = all.filter(|entry| asked == Some(*entry) || !is_expectation(*entry)).collect();
        scenario.timeline = kept.iter().map(|entry| scenario.timeline[*entry].clone()).collect();
        if let Jump::Step(_, Selection::Entry(entry)) = &mut jump {
            *entry = kept.partition_point(|other| *other < *entry);
        }
        self.actions.window(WindowAction::OpenPerson(person, survey.who().to_owned(), scenario.into(), jump));
    }
}

impl CrowdView {
    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        self.follow(view);
        Frame::NONE.inner_margin(8).show(ui, |ui| {
            ui.horizontal(|ui| self.toolbar(ui, view, actions));
            let Some(results) = self.survey_job.results.clone() else {
                ui.add_space(24.0);
                ui.vertical_centered(|ui| {
                    ui.weak(self.survey_job.fault.as_deref().unwrap_or("Playing the first people…"))
                });
                return;
            };
            let graph = results.survey.scene().program().graph();
            let axes = self.axes.clone().filter(|axes| axes.fits(graph)).or_else(|| scatter::default_axes(&results));
            ui.horizontal(|ui| {
                tabs(ui, &mut self.measure, MEASURES);
                if let Some(axes) = &axes {
                    ui.separator();
                    self.axes = axes.pickers(ui, graph, 96.0).or(self.axes.take());
                    ui.checkbox(&mut self.close_up, "Close up")
                        .on_hover_text("Show only the part of the map with people");
                }
            });
            ui.separator();
            // In another population, the person's number means someone else.
            let is_same =
                |other: &Population| (other.seed, other.anyone) == (self.population.seed, self.population.anyone);
            let marked = self.open_person(view.draft).filter(|it| is_same(&it.population)).map(|it| it.person);
            let mut crowd = CrowdCharts { results: &results, measure: self.measure, marked, actions };
            self.columns(ui, &mut crowd, axes.as_ref());
        });
        // The toolbar may have changed the population, so the job starts now, before the check for a repaint.
        self.follow(view);
        if self.survey_job.is_busy() {
            ui.request_repaint_after(Duration::from_millis(30));
        }
    }

    /// The person whose scenario is playing.
    pub fn open_person(&self, draft: &Draft) -> Option<&OpenedPerson> {
        self.opened.as_ref().filter(|opened| draft.scenarios[draft.current].path == opened.path)
    }

    /// While one of the people is open, the crowd stays that of the scenario that the person came from.
    fn follow(&mut self, view: &View) {
        let draft = view.draft;
        let source =
            self.open_person(view.draft).and_then(|opened| Some((opened.source_in(draft)?, opened.who.clone())));
        let (index, who) = source.unwrap_or((draft.current, view.sim.who.clone()));
        self.population.who = Some(who).filter(|who| !who.is_empty());
        if let Some(scene) = view.sim.scene() {
            self.survey_job.sync(scene.program(), &draft.scenarios[index].scenario, &self.population);
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        let Population { people, seed, anyone, .. } = &mut self.population;
        let caption = ui.weak("People").id;
        ui.add(DragValue::new(people).range(1..=MOST_PEOPLE).speed(50).update_while_editing(false))
            .labelled_by(caption);
        let caption = ui.weak("Seed").id;
        ui.add(DragValue::new(seed).speed(0.1)).labelled_by(caption).on_hover_text("Decides the personalities");
        ui.checkbox(anyone, "Anyone")
            .on_hover_text("Draw every Trait, even those that the character or its archetype gives");
        ui.separator();
        right_aligned(ui, |ui| {
            if let Some(index) = self.open_person(view.draft).and_then(|opened| opened.source_in(view.draft))
                && highlighted_button(ui, "Close person", &format!("Return to {}", view.draft.scenarios[index].title()))
            {
                actions.window(WindowAction::ClosePerson);
            }
            if self.survey_job.is_busy() {
                ui.add(ProgressBar::new(self.survey_job.progress()).desired_width(90.0).desired_height(8.0));
            }
            let results = self.survey_job.results.clone();
            let about = results.map(|results| caption_of(&results.survey, self.population.anyone)).unwrap_or_default();
            rest_of_row(ui, RichText::new(about).weak());
        });
    }

    /// The map over the states, the histograms, and the lists. Each scrolls by itself.
    fn columns(&self, ui: &mut Ui, crowd: &mut CrowdCharts, axes: Option<&Axes>) {
        let room = ui.available_rect_before_wrap();
        let (left, rest) = room.split_left_right_at_fraction(0.38);
        let (middle, right) = rest.split_left_right_at_fraction(0.52);
        let has_states = crowd.results.survey.shares().next().is_some();
        let (map, states) = left.split_top_bottom_at_fraction(if has_states { 0.68 } else { 1.0 });
        let mut part = |name: &str, mut rect: Rect, contents: &mut dyn FnMut(&mut Ui)| {
            rect.max.x -= if rect.max.x < room.max.x { GAP } else { 0.0 };
            if rect.is_positive() {
                let mut ui = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
                ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(&mut ui, contents);
            }
        };
        if let Some(axes) = axes {
            part("map", map, &mut |ui| crowd.scatter(ui, axes, self.close_up));
        }
        part("states", if axes.is_some() { states } else { left }, &mut |ui| crowd.shares(ui));
        part("histograms", middle, &mut |ui| crowd.histograms(ui));
        part("lists", right, &mut |ui| crowd.lists(ui));
        ui.advance_cursor_after_rect(room);
    }
}

fn caption_of(survey: &Survey, anyone: bool) -> String {
    if survey.played() < survey.people() {
        format!("{survey} The first {} are shown.", survey.played())
    } else if survey.varied().len() == 0 && !anyone {
        format!("{survey} Try Anyone.")
    } else {
        survey.to_string()
    }
}

/// The person who is open in the debugger, as a scenario of its own.
pub struct OpenedPerson {
    /// The character that the person plays.
    pub who: String,
    pub person: usize,
    pub population: Population,
    /// The file of the scenario that was surveyed. The sandbox has none.
    pub source: Option<PathBuf>,
    pub path: Option<PathBuf>,
    /// The document's count of steps just after it was opened.
    pub step_count: u64,
}

impl OpenedPerson {
    pub fn source_in(&self, draft: &Draft) -> Option<usize> {
        draft.scenarios.iter().position(|draft| draft.path == self.source && !draft.scenario.is_recorded())
    }
}
