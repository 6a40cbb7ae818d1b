//! The Said tab: every line that is said in the run, in order.

use crate::prelude::*;
use affectgraph::lab::{Happening, Incident, Replay};

const TIME_WIDTH: f32 = 52.0;
const NAME_WIDTH: f32 = 100.0;

pub fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let all = view.sim.replay().map_or(&[][..], Replay::happenings);
    let said = Vec::from_iter(all.iter().filter(|happening| happening.line.is_some()));
    if said.is_empty() {
        return drop(ui.weak("Nobody says anything in this run. Select a Label or a Choice to give its states lines."));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, said.len(), |ui, rows| {
        for index in rows {
            ui.push_id(index, |ui| line(ui, view, actions, said[index]));
        }
    });
}

fn line(ui: &mut Ui, view: &View, actions: &mut Actions, happening: &Happening) -> Option<()> {
    let (Incident::Relabelled { who, label: node, .. } | Incident::Picked { who, choice: node, .. }) =
        happening.incident
    else {
        return None;
    };
    let (scene, line, time) = (view.sim.scene()?, happening.line.as_ref()?, view.sim.time_text(happening.step));
    let (who, node) = (scene.scenario().subject_at(who)?, scene.program().name(node).ok()?);
    let ink = if happening.step <= view.sim.step() { Palette::of(ui).text } else { Palette::of(ui).weak };
    let (rect, row) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    row.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("{who} at {time}: {}", line.text)));
    if row.hovered() || row.has_focus() || happening.step == view.sim.step() {
        ui.painter().rect_filled(rect, 4, Palette::of(ui).card);
    }
    let mut left = rect.left() + GAP;
    let rest = rect.width() - TIME_WIDTH - NAME_WIDTH - GAP;
    for (text, width) in [(time.as_str(), TIME_WIDTH), (who, NAME_WIDTH), (line.text.as_str(), rest)] {
        let text = truncated(ui.painter(), text, egui::TextStyle::Body.resolve(ui.style()), width - GAP);
        ui.painter().galley(pos2(left, rect.center().y - text.size().y / 2.0), text, ink);
        left += width;
    }
    if row.clicked() {
        actions.choose_character(who);
        actions.push(Action::Jump(Jump::Step(happening.step, Selection::node(node))));
    }
    row.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_ui(|ui| {
        ui.label(&line.text);
        ui.weak(&line.key);
        if let Some(event) = &happening.event {
            ui.weak(format!("About {event}"));
        }
        ui.weak("Click to go there and ask why");
    });
    Some(())
}
