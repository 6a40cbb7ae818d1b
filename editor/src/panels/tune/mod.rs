//! The Tune tab: how to begin, the options, and the search's progress.

mod results;

use crate::{
    prelude::*,
    simulation::TestResult,
    tuning::{Search, State, Tuning, goals},
};
use affectgraph::lab::tune::Stage;
use egui::ProgressBar;

/// `name` tells it from the tab, and from others like it, for a screen reader.
pub fn start_button(ui: &mut Ui, view: &View, actions: &mut Actions, name: &str) {
    let button = ui.add_enabled(!view.is_tuning, Button::new("Tune")).accessible_name(name);
    actions.on_click(button.on_hover_text("Find a small change that meets every expectation"), Action::StartTuning);
}

fn main_button(ui: &mut Ui, text: &str) -> Response {
    let accent = Palette::of(ui).accent;
    ui.add(Button::new(RichText::new(text).color(ink_on(accent))).fill(accent))
}

fn verdict_buttons(ui: &mut Ui, actions: &mut Actions) {
    let accept = main_button(ui, "Accept").on_hover_text("Make these changes, as one step to undo");
    actions.on_click(accept, Action::AcceptTuning);
    actions.button(ui, "Reject", "Leave the graph as it is", Action::CancelTuning);
}

/// The button is at the right, so that a click that comes just too late does not land on Accept.
fn cancel_button(ui: &mut Ui, actions: &mut Actions) {
    actions.on_click(right_aligned(ui, |ui| ui.button("Cancel")), Action::CancelTuning);
}

/// Says above the other tabs that what plays is not the document.
pub fn preview_notice(ui: &mut Ui, tuning: &Tuning, actions: &mut Actions) {
    if tuning.is_searching() || tuning.is_proposing() {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(Palette::of(ui).warning, "Tuning preview");
            if tuning.is_proposing() {
                verdict_buttons(ui, actions);
            } else {
                cancel_button(ui, actions);
            }
        });
        ui.separator();
    }
}

pub fn show(ui: &mut Ui, view: &View, actions: &mut Actions, tuning: &Tuning) {
    ScrollArea::vertical().id_salt("tune").auto_shrink(false).show(ui, |ui| {
        match &tuning.attempt {
            Some((_, State::Searching(search))) => {
                progress(ui, search);
                ui.horizontal(|ui| cancel_button(ui, actions));
                return;
            }
            Some((_, State::Done(outcome))) if !outcome.changes.is_empty() => {
                if outcome.is_reversal() {
                    ui.heading("One sign explains every failure");
                    ui.label("With it reversed, all are met. If it is meant, lock it to look for another way.");
                } else {
                    ui.heading(format!("All met, with {}", counted(outcome.changes.len(), "change")));
                }
                ui.weak("This is a preview. The faint dashed lines are your graph as it is.");
                ui.horizontal(|ui| verdict_buttons(ui, actions));
                results::changes(ui, view, actions, &outcome.changes);
                return results::reversals(ui, view, actions, outcome);
            }
            Some((_, State::Done(outcome))) if outcome.is_met() => {
                ui.heading("Nothing to change");
                ui.label("Every expectation is met already. Draw a box where you want a line to go.");
            }
            Some((_, State::Done(outcome))) => {
                ui.heading("They could not all be met");
                ui.weak("Nothing has changed. Click one to go to it.");
                results::obstacles(ui, view, actions, tuning, &outcome.obstacles);
                results::reversals(ui, view, actions, outcome);
            }
            None => {
                ui.heading("Fit the weights");
                ui.label("Draw boxes on a plot where a line should go. Tune finds a small change that gets it there.");
            }
        }
        ui.add_space(4.0);
        setup(ui, view, actions, tuning);
    });
}

/// There is no spinner, because that would draw the window at its full rate and slow the search.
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
    ui.add(ProgressBar::new(search.share_fixed()).desired_height(8.0));
    ui.weak(match progress.expectations {
        0 => "Playing the scenarios".into(),
        all => format!("The best so far meets {} of {all}.", progress.met),
    });
}

fn setup(ui: &mut Ui, view: &View, actions: &mut Actions, tuning: &Tuning) {
    let palette = Palette::of(ui);
    ui.horizontal(|ui| {
        let tip = "Select a node to plot it, then drag on the plot";
        actions.button(ui, "Draw a box", tip, Action::Window(WindowAction::DrawExpectation));
        actions.on_click(main_button(ui, "Tune").accessible_name("Start tuning"), Action::StartTuning);
    });
    if let Some(note) = &tuning.note {
        ui.label(RichText::new(note).strong());
    }

    section(ui, "It must meet");
    let (scenarios, all) = goals(view.draft).fold((0, 0), |(a, b), (_, count)| (a + 1, b + count));
    ui.label(format!("{} in {}", counted(all, "expectation"), counted(scenarios, "scenario")));
    let failures = goals(view.draft).map(|(index, _)| match view.sim.tests.results.get(index) {
        Some(TestResult::Failed { count, .. }) => *count,
        _ => 0,
    });
    if let count @ 1.. = failures.sum::<usize>() {
        ui.colored_label(palette.error, format!("{count} {} now", if count == 1 { "fails" } else { "fail" }));
    }

    section(ui, "It may change weights, and");
    let (mut options, mut changed) = (tuning.options.clone(), false);
    for (allowed, name, help) in [
        (&mut options.decays, "Decay times", "Half-lives and linear rates"),
        (&mut options.thresholds, "Thresholds", "Those of Labels, Threshold curves and Imprints"),
        (&mut options.traits, "Trait values", "Each Trait's value in the graph, not a character's own"),
        (&mut options.signs, "Signs of weights", "An edge that raises its target may come to lower it"),
    ] {
        changed |= ui.checkbox(allowed, name).on_hover_text(help).changed();
    }
    if changed {
        actions.push(Action::SetTuningOptions(options));
    }
    fields::help(ui, "Lock or bound a weight in the inspector to protect it.");
}
