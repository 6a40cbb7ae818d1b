//! The Crowd view: the scenario played for thousands of personalities.

mod charts;
mod lists;
mod person;
mod scatter;
mod survey_job;

pub use survey_job::{Results, SurveyJob};

use crate::{
    panels::mood_map::Axes,
    project::Project,
    studio::{Selection, Studio},
};
use affectgraph::lab::survey::{Measure, Population, Survey};
use egui::{Align, Button, DragValue, Frame, Label, Layout, ProgressBar, Rect, RichText, ScrollArea, Ui, UiBuilder};
use person::OpenedPerson;
use std::time::Duration;

const MOST_PEOPLE: usize = 100_000;
const GAP: f32 = 14.0;

pub struct CrowdView {
    pub population: Population,
    pub survey_job: SurveyJob,
    measure: Measure,
    /// Until something is chosen, the graph decides.
    pub axes: Option<Axes>,
    close_up: bool,
    visit: Option<OpenedPerson>,
}

impl Default for CrowdView {
    fn default() -> Self {
        let (population, survey_job, measure) = Default::default();
        Self { population, survey_job, measure, axes: None, close_up: true, visit: None }
    }
}

/// What a click asks for.
enum Request {
    Select(String),
    Open { person: usize, focus: Focus },
}

/// What the debugger shows of a person.
enum Focus {
    /// A node, at the moment that tells most about a measure.
    Measure(String, Measure),
    Moment(String, u64),
    /// An Expect, at the step at which it fails.
    Failure(usize, u64),
}

/// What the parts of the view share in one frame.
struct CrowdCharts<'a> {
    results: &'a Results,
    measure: Measure,
    /// The person who is open in the debugger.
    marked: Option<usize>,
    request: Option<Request>,
}

impl CrowdView {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio, project: &Project) {
        self.follow(studio);
        Frame::NONE.inner_margin(8).show(ui, |ui| {
            ui.horizontal(|ui| self.toolbar(ui, studio, project));
            let Some(results) = self.survey_job.results() else {
                ui.add_space(24.0);
                ui.vertical_centered(|ui| {
                    ui.weak(self.survey_job.fault.as_deref().unwrap_or("Playing the first people…"))
                });
                return;
            };
            let graph = results.survey.scene().program().graph();
            let axes = self.axes.clone().filter(|axes| axes.fits(graph)).or_else(|| scatter::default_axes(&results));
            ui.horizontal(|ui| {
                self.measures(ui);
                if let Some(axes) = &axes {
                    ui.separator();
                    self.axes = axes.pickers(ui, graph, 96.0).or(self.axes.take());
                    ui.checkbox(&mut self.close_up, "Close up")
                        .on_hover_text("Show only the part of the map with people");
                }
            });
            ui.separator();
            let marked = self.visiting(studio).and_then(|visit| visit.person_in(&self.population));
            let mut crowd = CrowdCharts { results: &results, measure: self.measure, marked, request: None };
            self.columns(ui, &mut crowd, axes.as_ref());
            match crowd.request {
                Some(Request::Select(node)) => studio.selection = Selection::node(&node),
                Some(Request::Open { person, focus }) => self.open(&results.survey, person, focus, studio, project),
                None => {}
            }
        });
        // A change of the toolbar has started its work by the time that the window asks whether to look again.
        self.follow(studio);
        if self.survey_job.is_busy() {
            ui.request_repaint_after(Duration::from_millis(30));
        }
    }

    /// While one of the people is open, the crowd stays that of the scenario that the person came from.
    fn follow(&mut self, studio: &mut Studio) {
        self.arrive(studio);
        let draft = studio.document.draft();
        let source = self.visiting(studio).and_then(|visit| Some((visit.source_in(draft)?, visit.who.clone())));
        let (index, who) = source.unwrap_or((draft.current, studio.sim.who.clone()));
        self.population.who = Some(who).filter(|who| !who.is_empty());
        if let Some(scene) = studio.sim.scene() {
            self.survey_job.sync(scene.program(), &draft.scenarios[index].scenario, &self.population);
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, studio: &mut Studio, project: &Project) {
        let Population { people, seed, anyone, .. } = &mut self.population;
        let caption = ui.weak("People").id;
        ui.add(DragValue::new(people).range(1..=MOST_PEOPLE).speed(50).update_while_editing(false))
            .labelled_by(caption);
        let caption = ui.weak("Seed").id;
        ui.add(DragValue::new(seed).speed(0.1)).labelled_by(caption).on_hover_text("Decides the personalities");
        ui.checkbox(anyone, "Anyone")
            .on_hover_text("Draw every Trait, even those that the character or its archetype gives");
        ui.separator();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some(index) = self.visiting(studio).and_then(|visit| visit.source_in(studio.document.draft())) {
                let back = Button::new("Close person").fill(ui.visuals().selection.bg_fill);
                let help = format!("Return to {}", studio.document.draft().scenarios[index].title());
                if ui.add(back).on_hover_text(help).clicked() {
                    self.close(studio, project);
                }
            }
            if self.survey_job.is_busy() {
                ui.add(ProgressBar::new(self.survey_job.progress()).desired_width(90.0).desired_height(8.0));
            }
            let about = self
                .survey_job
                .results()
                .map(|results| caption_of(&results.survey, self.population.anyone))
                .unwrap_or_default();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(about).weak()).truncate())
            });
        });
    }

    fn measures(&mut self, ui: &mut Ui) {
        for (measure, name, help) in [
            (Measure::Mean, "Mean", "Each person's average over the run"),
            (Measure::Highest, "Highest", "Each person's peak"),
            (Measure::Lowest, "Lowest", "Each person's trough"),
            (Measure::Final, "Final", "Where each person ends"),
        ] {
            ui.selectable_value(&mut self.measure, measure, name).on_hover_text(help);
        }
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
