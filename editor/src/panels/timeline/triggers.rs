//! The events that started themselves in the chosen character, as a row under the markers.

use super::{axis::Axis, marks::SIZE, picks::ROW_HEIGHT};
use crate::{nodes::kind::IconPen, prelude::*};
use affectgraph::lab::{EventEntry, Replay};
use egui::{CursorIcon, Role};

#[derive(Default)]
pub struct Triggers {
    /// The run and the character that the events are of.
    of: (u64, String),
    /// Each with its step, in order.
    events: Vec<(u64, EventEntry)>,
}

/// The row is there as soon as any Stimulus can start itself, so that it does not come and go with the weights.
pub fn height(view: &View) -> f32 {
    let starts_itself = |node: &Node| matches!(&node.body, Body::Stimulus(stimulus) if stimulus.when.is_some());
    if view.graph.nodes().any(|(_, node)| starts_itself(node)) { ROW_HEIGHT } else { 0.0 }
}

impl Triggers {
    pub fn show(&mut self, ui: &Ui, painter: &Painter, top: f32, view: &View, actions: &mut Actions, axis: &Axis) {
        let (sim, of) = (view.sim, (view.sim.runs(), view.sim.who.clone()));
        let Some(scene) = sim.scene().filter(|_| height(view) > 0.0) else { return };
        if self.of != of {
            let all = sim.triggers(sim.replay().map_or(&[][..], Replay::happenings));
            (self.events, self.of) = (all.filter(|(_, event)| event.target.as_ref() == Some(&sim.who)).collect(), of);
        }
        let (palette, x) = (Palette::of(ui), |step: u64| axis.x(scene.time_of(step)));
        let (color, y) = (palette.kind(NodeKind::Stimulus), top + ROW_HEIGHT / 2.0);
        let mut rest = &self.events[self.events.partition_point(|(step, _)| x(*step) < axis.across.min)..];
        while let Some((step, event)) = rest.first().filter(|(step, _)| x(*step) <= axis.across.max) {
            // Those that would overlap share the first one's marker.
            let count = rest.partition_point(|(other, _)| x(*other) < x(*step) + SIZE).max(1);
            rest = &rest[count..];
            let rect = Rect::from_center_size(pos2(x(*step), y), Vec2::splat(SIZE));
            if count > 1 {
                painter.rect_filled(rect, 3.0, palette.line);
            }
            let pen = IconPen { center: rect.center(), radius: SIZE / 2.0 - 1.0, color };
            painter.add(pen.polygon(&[(0.45, -1.1), (0.1, 0.25), (-0.75, 0.25)]));
            painter.add(pen.polygon(&[(-0.45, 1.1), (-0.1, -0.25), (0.75, -0.25)]));
            let room =
                rest.first().map_or(axis.across.max, |(next, _)| x(*next) - SIZE).min(axis.across.max) - rect.right();
            let title = painter.layout_no_wrap(
                state_text(&event.stimulus, event.actor.as_deref()),
                FontId::proportional(10.5),
                palette.weak,
            );
            if title.size().x < room {
                painter.galley(rect.right_center() - vec2(0.0, title.size().y / 2.0), title, palette.weak);
            }
            let name = format!("Trigger at {}: {event}", sim.time_text(*step));
            let response = ui.interact(rect, ui.scope_id().with(("trigger", step)), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
            if response.clicked() {
                actions.push(Action::AskToward(event.stimulus.clone(), event.actor.clone()));
                actions.push(Action::Jump(Jump::Step(*step, Selection::node(&event.stimulus))));
            }
            response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
                ui.label(name);
                and_more(ui, count, 1);
                ui.weak("It started itself. Click to go there and ask why");
            });
        }
    }
}
