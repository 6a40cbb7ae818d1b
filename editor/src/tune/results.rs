//! What came of a search: the changes, or the expectations that stand in the way.

use crate::{
    debugger::{knobs, ledger::figure},
    studio::{Selection, Studio},
    theme::Palette,
    widgets::section,
};
use affectgraph::lab::{
    Action, clock,
    tune::{Adjustment, Expectation, Obstacle},
    why::Pathway,
};
use egui::{Align, Layout, RichText, Ui};

pub fn changes(ui: &mut Ui, studio: &mut Studio, changes: &[Adjustment]) {
    let (palette, graph) = (Palette::of(ui), studio.graph());
    section(ui, "Changes");
    let mut changed = Pathway::default();
    changed.edges.extend(changes.iter().filter_map(|change| change.knob.edge()));
    studio.lit = (!changed.edges.is_empty()).then(|| changed.into());
    for Adjustment { knob, label: name, old, new, .. } in changes {
        let (title, selection) = (knobs::title(name), knobs::selection(knob));
        let name = format!("{title}, from {old} to {new}");
        let (row, lock) = knobs::row(ui, &name, studio.selection == selection, |ui| {
            knobs::caption(ui, &graph, knob, &title);
            let numbers = |ui: &mut Ui| {
                ui.add_space(20.0);
                ui.weak(figure(*old));
                // The proportional font has no arrow.
                ui.label(RichText::new("→").monospace().weak());
                ui.colored_label(palette.accent, figure(*new));
                let lock = |ui: &mut Ui| ui.small_button("Lock").accessible_name(format!("Lock {title}"));
                ui.with_layout(Layout::right_to_left(Align::Center), lock).inner
            };
            ui.horizontal(numbers).inner
        });
        if row.contains_pointer() || row.has_focus() {
            knobs::light(studio, knob);
        }
        if lock.on_hover_text(format!("Keep it at {}, and tune again", figure(*old))).clicked() {
            studio.lock_and_tune(knob);
        } else if row.clicked() {
            knobs::select(studio, knob);
        }
    }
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
    let (row, ()) = knobs::row(ui, &format!("{whence}: {expect}"), chosen, |ui| {
        ui.colored_label(ui.visuals().hyperlink_color, expect.to_string());
        ui.label(RichText::new(&whence).small().weak());
    });
    row.clicked().then(|| {
        if !is_playing {
            studio.switch_scenario(index);
        }
        (studio.selection, studio.live.who) = (Selection::Entry(place.entry), expect.who.clone());
        ui.request_repaint();
        entry.at
    })
}
