//! What came of a search: the changes, or the expectations that stand in the way.

use crate::{
    panels::{breakdown::number_text, knob_rows},
    studio::{Selection, Studio},
    theme::Palette,
    widgets::section,
};
use affectgraph::lab::{
    Action, clock,
    tune::{Adjustment, Expectation, Obstacle, Tuned},
    why::Pathway,
};
use egui::{Align, Layout, RichText, Ui};

pub fn changes(ui: &mut Ui, studio: &mut Studio, changes: &[Adjustment]) {
    section(ui, "Changes");
    let mut changed = Pathway::default();
    changed.edges.extend(changes.iter().filter_map(|change| change.knob.edge()));
    studio.highlight = (!changed.edges.is_empty()).then(|| changed.into());
    for change in changes {
        if row(ui, studio, change, "Lock", &format!("Keep it at {}, and tune again", number_text(change.old))) {
            studio.lock_and_tune(&change.knob);
        }
    }
}

/// The signs that would explain every failure, but for one that is the proposal itself.
pub fn reversals(ui: &mut Ui, studio: &mut Studio, outcome: &Tuned) {
    let others = &outcome.reversals[usize::from(outcome.is_reversal())..];
    if !others.is_empty() {
        section(ui, "Or reverse one sign");
    }
    for change in others {
        if row(ui, studio, change, "Reverse", "Make this change alone, which meets every expectation") {
            studio.reverse_sign(change);
        }
    }
}

/// Returns whether the row's button was clicked.
fn row(ui: &mut Ui, studio: &mut Studio, change: &Adjustment, verb: &str, help: &str) -> bool {
    let (palette, graph, Adjustment { knob, label, old, new, .. }) = (Palette::of(ui), studio.graph(), change);
    let (title, selection) = (knob_rows::title(label), knob_rows::selection(knob));
    let name = format!("{title}, from {old} to {new}");
    let (row, button) = knob_rows::row(ui, &name, studio.selection == selection, |ui| {
        knob_rows::caption(ui, &graph, knob, &title);
        let numbers = |ui: &mut Ui| {
            ui.add_space(20.0);
            ui.weak(number_text(*old));
            // The proportional font has no arrow.
            ui.label(RichText::new("→").monospace().weak());
            ui.colored_label(palette.accent, number_text(*new));
            let button = |ui: &mut Ui| ui.small_button(verb).accessible_name(format!("{verb} {title}"));
            ui.with_layout(Layout::right_to_left(Align::Center), button).inner
        };
        ui.horizontal(numbers).inner
    });
    if row.contains_pointer() || row.has_focus() {
        knob_rows::light(studio, knob);
    }
    let is_clicked = button.on_hover_text(help).clicked();
    if !is_clicked && row.clicked() {
        knob_rows::select(studio, knob);
    }
    is_clicked
}

/// Returns the time of the expectation that was clicked.
pub fn obstacles(ui: &mut Ui, studio: &mut Studio, obstacles: &[Obstacle]) -> Option<f64> {
    let mut clicked = None;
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
            clicked = expectation(ui, studio, *place).or(clicked);
        }
        ui.label(RichText::new(remedy).small().weak());
    }
    clicked
}

fn expectation(ui: &mut Ui, studio: &mut Studio, place: Expectation) -> Option<f64> {
    let (index, draft) = (studio.tuning.scenario_of(place)?, studio.document.draft());
    let (scenario, is_playing) = (draft.scenarios.get(index)?.clone(), draft.current == index);
    let entry = scenario.scenario.timeline.get(place.entry)?;
    let Action::Expect(expect) = &entry.action else { return None };
    let whence = format!("{} at {}", scenario.title(), clock(entry.at));
    let chosen = is_playing && studio.selection == Selection::Entry(place.entry);
    let (row, ()) = knob_rows::row(ui, &format!("{whence}: {expect}"), chosen, |ui| {
        ui.colored_label(ui.visuals().hyperlink_color, expect.to_string());
        ui.label(RichText::new(&whence).small().weak());
    });
    row.clicked().then(|| {
        if !is_playing {
            studio.switch_scenario(index);
        }
        (studio.selection, studio.sim.who) = (Selection::Entry(place.entry), expect.who.clone());
        ui.request_repaint();
        entry.at
    })
}
