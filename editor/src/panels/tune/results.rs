//! What came of a search: the changes, or the expectations that stand in the way.

use crate::{panels::knob_rows, prelude::*, tuning::Tuning};
use affectgraph::lab::{
    tune::{Adjustment, Expectation, Obstacle, Tuned},
    why::Pathway,
};

pub fn changes(ui: &mut Ui, view: &View, actions: &mut Actions, changes: &[Adjustment]) {
    section(ui, "Changes");
    let mut changed = Pathway::default();
    changed.edges.extend(changes.iter().filter_map(|change| change.knob.edge()));
    actions.push(Action::Highlight((!changed.edges.is_empty()).then(|| changed.into())));
    for change in changes {
        if row(ui, view, actions, change, "Lock", &format!("Keep it at {}, and tune again", number_text(change.old))) {
            actions.push(Action::LockAndTune(change.knob.clone()));
        }
    }
}

/// Lists the other signs whose reversal alone would meet every expectation.
pub fn reversals(ui: &mut Ui, view: &View, actions: &mut Actions, outcome: &Tuned) {
    let others = &outcome.reversals[usize::from(outcome.is_reversal())..];
    if !others.is_empty() {
        section(ui, "Or reverse one sign");
    }
    for change in others {
        if row(ui, view, actions, change, "Reverse", "Make this change alone, which meets every expectation") {
            actions.push(Action::ReverseSign(change.clone()));
        }
    }
}

/// Returns whether the row's button was clicked.
fn row(ui: &mut Ui, view: &View, actions: &mut Actions, change: &Adjustment, verb: &str, help: &str) -> bool {
    let (palette, graph, Adjustment { knob, label, old, new, .. }) = (Palette::of(ui), view.graph, change);
    let (title, selection) = (knob_rows::title(label), knob_rows::selection(knob));
    let name = format!("{title}, from {old} to {new}");
    let (row, button) = clickable_row(ui, &name, *view.selection == selection, |ui| {
        knob_rows::caption(ui, graph, knob, &title);
        let numbers = |ui: &mut Ui| {
            ui.add_space(20.0);
            ui.weak(number_text(*old));
            // The proportional font has no arrow.
            ui.label(RichText::new("→").monospace().weak());
            ui.colored_label(palette.accent, number_text(*new));
            right_aligned(ui, |ui| ui.small_button(verb).accessible_name(format!("{verb} {title}")))
        };
        ui.horizontal(numbers).inner
    });
    knob_rows::light(&row, view, actions, knob);
    let is_clicked = button.on_hover_text(help).clicked();
    if !is_clicked && row.clicked() {
        actions.go_to(knob_rows::selection(knob));
    }
    is_clicked
}

pub fn obstacles(ui: &mut Ui, view: &View, actions: &mut Actions, tuning: &Tuning, obstacles: &[Obstacle]) {
    for obstacle in obstacles {
        let (title, remedy) = match obstacle {
            Obstacle::Conflict(_) => ("These conflict", "Loosen or remove one of them, or let more change."),
            Obstacle::Disconnected(_) => {
                ("Nothing leads to this", "Wire something to its node, unlock a weight, or let more change.")
            }
            _ => ("This is out of reach", "It was not met even alone. Loosen it, or let more change."),
        };
        section(ui, title);
        for place in obstacle.expectations() {
            if let Some(scenario) = tuning.scenario_of(*place) {
                expectation(ui, view, actions, scenario, *place);
            }
        }
        fields::help(ui, remedy);
    }
}

fn expectation(ui: &mut Ui, view: &View, actions: &mut Actions, index: usize, place: Expectation) {
    let (Some(scenario), is_playing) = (view.draft.scenarios.get(index), view.draft.current == index) else { return };
    let Some(entry) = scenario.scenario.timeline.get(place.entry) else { return };
    let EntryAction::Expect(expect) = &entry.action else { return };
    let whence = format!("{} at {}", scenario.title(), clock(entry.at));
    let chosen = is_playing && *view.selection == Selection::Entry(place.entry);
    let (row, ()) = clickable_row(ui, &format!("{whence}: {expect}"), chosen, |ui| {
        ui.colored_label(ui.visuals().hyperlink_color, expect.to_string());
        ui.label(RichText::new(&whence).small().weak());
    });
    if row.clicked() {
        if !is_playing {
            actions.push(Action::SwitchScenario(index));
        }
        actions.select(Selection::Entry(place.entry));
        actions.choose_character(&expect.who);
        actions.push(Action::Jump(Jump::Seconds(entry.at)));
    }
}
