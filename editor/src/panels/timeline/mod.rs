//! The scenario along a ruler: scrub it, and add, move and remove its entries.

mod axis;
mod marks;
mod picks;

use crate::{
    studio::{Selection, Studio, timeline_edits},
    theme::Palette,
    widgets::{Icon, icon_button},
};
use affectgraph::lab::{Entry, Scenario, clock};
use axis::Axis;
use egui::{
    CursorIcon, Painter, PointerButton, Popup, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use marks::{EntryOutcome, LANES, Mark, SIZE};

const RULER_HEIGHT: f32 = 14.0;
/// Without the bands of picks.
const HEIGHT: f32 = RULER_HEIGHT + LANES as f32 * SIZE + 3.0;
/// The points of scrolling that double the zoom.
const SCROLL_TO_DOUBLE: f32 = 90.0;

#[derive(Default)]
pub struct Timeline {
    /// The scenario that is zoomed into, and where.
    zoomed: Option<(usize, Axis)>,
    /// The cursor in the last frame. The view follows it only when it moves.
    followed: u64,
    drag: Option<Drag>,
    menu_step: u64,
    outcomes: Vec<EntryOutcome>,
    marks: Vec<Mark>,
    picks: picks::Picks,
    /// The run and the revision that the fates are from, and then the view and the selection of the marks.
    judged: Option<(u64, u64)>,
    placed: Option<(Axis, Option<usize>)>,
}

struct Drag {
    index: usize,
    original: Entry,
    /// The time that was under the pointer.
    grabbed: f64,
}

pub fn height(studio: &Studio) -> f32 {
    HEIGHT + picks::choices(studio).len() as f32 * picks::ROW_HEIGHT
}

fn step_at(studio: &Studio, seconds: f64) -> u64 {
    studio.sim.scene().map_or(0, |scene| scene.step_at(seconds.max(0.0)).min(scene.last_step()))
}

fn add_menu(ui: &mut Ui, studio: &mut Studio, step: u64) {
    ui.weak(format!("At {}", clock(studio.sim.scene().map_or(0.0, |scene| scene.time_of(step)))));
    for (kind, label, help) in [
        ("Event", "Add an Event", "Fires a stimulus: the selected one, if one is"),
        ("Set", "Add a Set", "Gives a node a value"),
        ("Near", "Add a Near", "Brings someone or something near"),
        ("Expect", "Add an Expect", "Tests that the selected node stays as it is at this moment"),
    ] {
        if ui.button(label).on_hover_text(help).clicked() {
            timeline_edits::add(studio, kind, step);
        }
    }
}

/// The button that adds an entry at the cursor.
pub fn add_button(ui: &mut Ui, studio: &mut Studio) {
    let button = icon_button(ui, Icon::Add, "Add to the timeline");
    Popup::menu(&button).show(|ui| add_menu(ui, studio, studio.sim.step()));
}

impl Timeline {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let (rect, track) =
            ui.allocate_exact_size(vec2(ui.available_width().max(60.0), height(studio)), Sense::click_and_drag());
        track.widget_info(|| WidgetInfo::slider(true, studio.sim.seconds(), "Time"));
        let whole = Axis::whole(&studio.scenario(), rect.x_range().shrink(SIZE));
        let axis = self.navigate(ui, &track, studio, whole);
        self.scrub(ui, &track, studio, &axis);
        self.move_dragged(ui, studio, &axis);
        self.update(studio, &axis, &whole);

        let (palette, painter) = (Palette::of(ui), ui.painter_at(rect));
        painter.rect_filled(rect, 4.0, palette.canvas);
        let cursor = axis.x(studio.sim.seconds());
        let ruler = rect.with_max_y(rect.top() + RULER_HEIGHT);
        painter.rect_filled(ruler.with_max_x(cursor), 4.0, palette.accent.gamma_multiply(0.12));
        axis.paint_ruler(&painter, ruler, &palette);
        if axis != whole {
            let part = whole.x(axis.start)..=whole.x(axis.start + axis.span) + 2.0;
            painter.hline(part, rect.bottom() - 1.0, Stroke::new(2.0, palette.weak));
        }
        self.picks.show(ui, &painter, rect.top() + HEIGHT - 1.0, studio, &axis);
        painter.vline(cursor, rect.y_range(), Stroke::new(1.5, palette.accent));
        let head = [(-5.0, 0.0), (5.0, 0.0), (0.0, 7.0)].map(|(x, y)| pos2(cursor + x, rect.top() + y));
        painter.add(Shape::convex_polygon(head.to_vec(), palette.accent, Stroke::NONE));
        self.markers(ui, &painter, ruler.bottom(), studio, &axis);
    }

    /// Zooms and pans, and returns what is then in view.
    fn navigate(&mut self, ui: &Ui, track: &Response, studio: &Studio, whole: Axis) -> Axis {
        let current = studio.document.draft().current;
        let mut axis = self.zoomed.filter(|(of, _)| *of == current).map_or(whole, |(_, axis)| axis.within(whole));
        if let Some(pointer) = ui.pointer_hover_pos().filter(|_| ui.rect_contains_pointer(track.rect)) {
            let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
            let factor = pinch * (scroll.y / SCROLL_TO_DOUBLE).exp2();
            if factor != 1.0 {
                axis.zoom(factor.into(), pointer.x, studio.scenario().tick);
            }
            axis.start -= f64::from(scroll.x) * axis.seconds_per_point();
        }
        if track.dragged_by(PointerButton::Middle) || track.dragged_by(PointerButton::Secondary) {
            axis.start -= f64::from(track.drag_delta().x) * axis.seconds_per_point();
        }
        let moved = std::mem::replace(&mut self.followed, studio.sim.step()) != studio.sim.step();
        if moved && !axis.shows(studio.sim.seconds()) && !track.dragged() {
            axis.start = studio.sim.seconds() - axis.span / 10.0;
        }
        axis = axis.within(whole);
        self.zoomed = (axis != whole).then_some((current, axis));
        axis
    }

    fn scrub(&mut self, ui: &Ui, track: &Response, studio: &mut Studio, axis: &Axis) {
        if let Some(pointer) = track.interact_pointer_pos() {
            let step = step_at(studio, axis.seconds(axis.across.clamp(pointer.x)));
            if track.secondary_clicked() {
                self.menu_step = step;
            } else if (track.clicked() || ui.input(|input| input.pointer.primary_down())) && step != studio.sim.step() {
                studio.sim.seek(step);
                ui.request_repaint();
            }
        }
        track.context_menu(|ui| {
            add_menu(ui, studio, self.menu_step);
            if self.zoomed.is_some() {
                ui.separator();
                if ui.button("Show the whole scenario").clicked() {
                    self.zoomed = None;
                }
            }
        });
    }

    /// The drag is followed here, since a marker may join a pile or leave the view on its way.
    fn move_dragged(&mut self, ui: &Ui, studio: &mut Studio, axis: &Axis) {
        self.drag.take_if(|_| !ui.input(|input| input.pointer.primary_down()));
        if let Some((drag, pointer)) = self.drag.as_ref().zip(ui.pointer_latest_pos()) {
            timeline_edits::shift(studio, drag.index, &drag.original, axis.seconds(pointer.x) - drag.grabbed);
            ui.set_cursor_icon(CursorIcon::Grabbing);
        }
    }

    fn update(&mut self, studio: &mut Studio, axis: &Axis, whole: &Axis) {
        studio.sync();
        let state = (studio.sim.runs(), studio.document.revision());
        if self.judged.replace(state) != Some(state) {
            (self.outcomes, self.placed) = (marks::outcomes(studio), None);
        }
        let selected = if let Selection::Entry(index) = studio.selection { Some(index) } else { None };
        if self.placed.replace((*axis, selected)) != Some((*axis, selected)) {
            self.marks = marks::place(&studio.scenario().timeline, &self.outcomes, axis, whole, selected);
        }
    }

    fn markers(&mut self, ui: &Ui, painter: &Painter, top: f32, studio: &mut Studio, axis: &Axis) {
        let (scenario, palette) = (studio.scenario(), Palette::of(ui));
        let center = |mark: &Mark| pos2(mark.x, top + 1.0 + (mark.lane as f32 + 0.5) * SIZE);
        for mark in &self.marks {
            let (entry, at) = (&scenario.timeline[mark.entry], center(mark));
            if let Some(end) = marks::until(entry).map(|until| axis.x(until)).filter(|end| *end > at.x) {
                let color = marks::color(&entry.action, &self.outcomes[mark.entry], &palette);
                painter.hline(at.x..=end, at.y, Stroke::new(4.0, color.gamma_multiply(0.35)));
                painter.vline(end, at.y - 4.0..=at.y + 4.0, Stroke::new(1.5, color));
            }
        }
        for mark in &self.marks {
            let (outcome, at) = (&self.outcomes[mark.entry], center(mark));
            let rect = Rect::from_center_size(at, Vec2::splat(SIZE));
            let response = ui.interact(rect, ui.scope_id().with(("entry", mark.entry)), Sense::click_and_drag());
            if mark.pile.len() > 1 {
                painter.rect_filled(rect, 3.0, palette.line);
            }
            marks::paint(painter, at, &scenario.timeline[mark.entry].action, outcome, &palette);
            if studio.selection == Selection::Entry(mark.entry) {
                marks::paint_ring(painter, at, palette.text);
            } else if response.hovered() || response.has_focus() {
                marks::paint_ring(painter, at, palette.weak);
            }
            if response.drag_started_by(PointerButton::Primary)
                && let Some(origin) = ui.input(|input| input.pointer.press_origin())
            {
                let original = scenario.timeline[mark.entry].clone();
                self.drag = Some(Drag { index: mark.entry, original, grabbed: axis.seconds(origin.x) });
                timeline_edits::select(studio, mark.entry);
            }
            answer(response, studio, &scenario, mark, outcome);
        }
    }
}

/// A marker's name, clicks and menu.
fn answer(response: Response, studio: &mut Studio, scenario: &Scenario, mark: &Mark, outcome: &EntryOutcome) {
    let entry = &scenario.timeline[mark.entry];
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, marks::describe(entry, outcome)));
    let go = |studio: &mut Studio| studio.sim.pause_at(step_at(studio, entry.at));
    if response.double_clicked() && mark.pile.len() == 1 {
        go(studio);
    } else if response.clicked() {
        let chosen = mark.pile.iter().position(|index| studio.selection == Selection::Entry(*index));
        timeline_edits::select(studio, chosen.map_or(mark.entry, |chosen| mark.pile[(chosen + 1) % mark.pile.len()]));
    }
    response.context_menu(|ui| {
        if ui.button("Go to this moment").clicked() {
            go(studio);
        }
        if ui.button("Remove").clicked() {
            timeline_edits::remove(studio, mark.entry);
        }
        ui.separator();
        add_menu(ui, studio, step_at(studio, entry.at));
    });
    response.on_hover_cursor(CursorIcon::Grab).on_hover_ui(|ui| {
        ui.label(marks::describe(entry, outcome));
        match mark.pile.len() - 1 {
            0 => ui.weak("Click to edit, drag to move, double-click to go there"),
            more => ui.weak(format!("And {more} more here: zoom in, or click again for the next")),
        };
    });
}
