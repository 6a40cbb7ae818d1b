//! The chosen character's picks, as one band for each Choice, under the markers.

use super::axis::Axis;
use crate::{panels::state_band::Band, prelude::*};
use egui::{CursorIcon, Role};

pub const ROW_HEIGHT: f32 = 14.0;
const MOST_ROWS: usize = 4;

#[derive(Default)]
pub struct Picks {
    /// The run, the character and the Choices that the bands are of.
    of: (u64, String, Vec<String>),
    bands: Vec<Band>,
}

/// The first few Choices, among which the selected one always is.
pub fn choices(view: &View) -> Vec<String> {
    let graph = view.graph;
    let all = || nodes_of(graph, NodeKind::Choice);
    let mut shown: Vec<&str> = all().take(MOST_ROWS).collect();
    if let Some(selected) = all().skip(MOST_ROWS).find(|name| view.selection.has_node(name)) {
        shown[MOST_ROWS - 1] = selected;
    }
    shown.into_iter().map(str::to_owned).collect()
}

impl Picks {
    pub fn show(&mut self, ui: &Ui, painter: &Painter, top: f32, view: &View, actions: &mut Actions, axis: &Axis) {
        let (sim, of) = (view.sim, (view.sim.runs(), view.sim.who.clone(), choices(view)));
        if self.of != of {
            self.bands = of.2.iter().filter_map(|choice| Band::of(sim, &sim.who, 0, choice)).collect();
            self.of = of;
        }
        let (graph, palette, end) = (view.graph, Palette::of(ui), view.scenario.duration);
        for (row, band) in self.bands.iter().enumerate() {
            let top = top + row as f32 * ROW_HEIGHT;
            let whole = Rect::from_x_y_ranges(axis.across, top..=top + ROW_HEIGHT - 1.0);
            for (index, rect) in band.spans(whole, end, |seconds| axis.x(seconds)) {
                band.paint(painter, &palette, graph.node(&band.label), Some(&band.label), (index, rect));
                let at = band.states[index].0;
                let name = || format!("{} at {}: {}", band.label, clock(at), band.text(index));
                let response = ui.interact(rect, ui.scope_id().with(("pick", row, index)), Sense::CLICK);
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name()));
                if response.clicked() {
                    actions.push(Action::Jump(Jump::Step(view.sim.step_at(at), Selection::node(&band.label))));
                }
                response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
                    ui.label(name());
                    ui.weak("Click to go there and ask why");
                });
            }
        }
    }
}
