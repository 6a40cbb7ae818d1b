//! The Tune tab: how to begin, the options, and the search's progress.

mod results;

use crate::{
    simulation::TestResult,
    studio::{SideTab, Studio},
    theme::{Palette, ink_on},
    tuning::{
        State,
        search::{Search, goals},
    },
    widgets::{counted, section},
};
use affectgraph::lab::tune::Stage;
use egui::{Align, Button, Layout, ProgressBar, Response, RichText, ScrollArea, Ui};

#[derive(Default)]
pub struct TunePanel {
    /// The moment of an expectation that was clicked, until its scenario has run.
    wanted: Option<f64>,
}

/// `name` tells it from the tab, and from others like it, for a screen reader.
pub fn start_button(ui: &mut Ui, studio: &mut Studio, name: &str) {
    let button = ui.add_enabled(!studio.tuning.is_searching(), Button::new("Tune")).accessible_name(name);
    if button.on_hover_text("Find a small change that meets every expectation").clicked() {
        studio.start_tuning();
    }
}

fn main_button(ui: &mut Ui, text: &str) -> Response {
    let accent = Palette::of(ui).accent;
    ui.add(Button::new(RichText::new(text).color(ink_on(accent))).fill(accent))
}

fn verdict_buttons(ui: &mut Ui, studio: &mut Studio) {
    if main_button(ui, "Accept").on_hover_text("Make these changes, as one step to undo").clicked() {
        studio.accept_tuning();
    }
    if ui.button("Reject").on_hover_text("Leave the graph as it is").clicked() {
        studio.drop_tuning();
    }
}

/// It keeps to the right, so that a click that comes just too late does not land on Accept.
fn cancel_button(ui: &mut Ui, studio: &mut Studio) {
    if ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Cancel")).inner.clicked() {
        studio.drop_tuning();
    }
}

impl TunePanel {
    /// For every frame. In the other tabs it says that what plays is not the document.
    pub fn follow(&mut self, ui: &mut Ui, studio: &mut Studio, shown: SideTab) {
        if let Some(seconds) = self.wanted.take_if(|_| studio.sim.progress().is_none())
            && let Some(step) = studio.sim.scene().map(|scene| scene.step_at(seconds))
        {
            studio.sim.pause_at(step);
            ui.request_repaint();
        }
        if shown != SideTab::Tune && (studio.tuning.is_searching() || studio.tuning.is_proposing()) {
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(Palette::of(ui).warning, "Tuning preview");
                if studio.tuning.is_proposing() {
                    verdict_buttons(ui, studio);
                } else {
                    cancel_button(ui, studio);
                }
            });
            ui.separator();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        ScrollArea::vertical().id_salt("tune").auto_shrink(false).show(ui, |ui| {
            match &studio.tuning.attempt {
                Some((_, State::Searching(search))) => {
                    progress(ui, search);
                    ui.horizontal(|ui| cancel_button(ui, studio));
                    return;
                }
                Some((_, State::Done(outcome))) if !outcome.changes.is_empty() => {
                    let outcome = outcome.clone();
                    if outcome.is_reversal() {
                        ui.heading("One sign explains every failure");
                        ui.label("With it reversed, all are met. If it is meant, lock it to look for another way.");
                    } else {
                        ui.heading(format!("All met, with {}", counted(outcome.changes.len(), "change")));
                    }
                    ui.weak("This is a preview. The faint dashed lines are your graph as it is.");
                    ui.horizontal(|ui| verdict_buttons(ui, studio));
                    results::changes(ui, studio, &outcome.changes);
                    return results::reversals(ui, studio, &outcome);
                }
                Some((_, State::Done(outcome))) if outcome.is_met() => {
                    ui.heading("Nothing to change");
                    ui.label("Every expectation is met already. Draw a box where you want a line to go.");
                }
                Some((_, State::Done(outcome))) => {
                    let outcome = outcome.clone();
                    ui.heading("They could not all be met");
                    ui.weak("Nothing has changed. Click one to go to it.");
                    self.wanted = results::obstacles(ui, studio, &outcome.obstacles).or(self.wanted);
                    results::reversals(ui, studio, &outcome);
                }
                None => {
                    ui.heading("Fit the weights");
                    ui.label(
                        "Draw boxes on a plot where a line should go. Tune finds a small change that gets it there.",
                    );
                }
            }
            ui.add_space(4.0);
            setup(ui, studio);
        });
    }
}

/// A spinner would have the window drawn at its full rate, which slows the search.
fn progress(ui: &mut Ui, search: &Search) {
    let progress = search.progress;
    ui.horizontal(|ui| {
        ui.heading(match progress.stage {
            Stage::Rounding => "Rounding the numbers…",
            Stage::Diagnosing => "Finding the obstacle…",
            _ => "Searching…",
        });
        ui.weak(format!("{} s", search.began.elapsed().as_secs()));
    });
    ui.add(ProgressBar::new(search.mended()).desired_height(8.0));
    ui.weak(match progress.expectations {
        0 => "Playing the scenarios".into(),
        all => format!("The best so far meets {} of {all}.", progress.met),
    });
}

fn setup(ui: &mut Ui, studio: &mut Studio) {
    let palette = Palette::of(ui);
    ui.horizontal(|ui| {
        let draw = ui.button("Draw a box").on_hover_text("Select a node to plot it, then drag on the plot");
        studio.tuning.wants_box |= draw.clicked();
        if main_button(ui, "Tune").accessible_name("Start tuning").clicked() {
            studio.start_tuning();
        }
    });
    if let Some(note) = &studio.tuning.note {
        ui.label(RichText::new(note).strong());
    }

    section(ui, "It must meet");
    let (scenarios, all) = goals(studio.document.draft()).fold((0, 0), |(a, b), (_, count)| (a + 1, b + count));
    ui.label(format!("{} in {}", counted(all, "expectation"), counted(scenarios, "scenario")));
    let failures = goals(studio.document.draft()).map(|(index, _)| match studio.sim.tests.results.get(index) {
        Some(TestResult::Failed { count, .. }) => *count,
        _ => 0,
    });
    match failures.sum::<usize>() {
        0 => {}
        1 => drop(ui.colored_label(palette.error, "1 fails now")),
        count => drop(ui.colored_label(palette.error, format!("{count} fail now"))),
    }

    section(ui, "It may change weights, and");
    let options = &mut studio.tuning.options;
    for (allowed, name, help) in [
        (&mut options.decays, "Decay times", "Half-lives and linear rates"),
        (&mut options.thresholds, "Thresholds", "Those of Labels, Threshold curves and Imprints"),
        (&mut options.traits, "Trait values", "Each Trait's value in the graph, not a character's own"),
        (&mut options.signs, "Signs of weights", "An edge that raises its target may come to lower it"),
    ] {
        ui.checkbox(allowed, name).on_hover_text(help);
    }
    ui.label(RichText::new("Lock or bound a weight in the inspector to protect it.").small().weak());
}
