//! The scenario along a ruler: scrub it, and add, move and remove its entries.

mod axis;
mod columns;
pub(super) mod marks;
mod picks;
mod table;
mod triggers;

pub use table::TimelineTable;

use crate::prelude::*;
use affectgraph::lab::Entry;
use axis::Axis;
use egui::{CursorIcon, PointerButton, Popup};
use marks::{EntryOutcome, LANES, Mark, SIZE};

const RULER_HEIGHT: f32 = 14.0;
/// The height without the row of triggers and the bands of the Choices.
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
    triggers: triggers::Triggers,
    /// The run and the revision that `outcomes` are from. `placed` is the same for `marks`.
    judged: Option<(u64, u64)>,
    placed: Option<(Axis, Option<usize>)>,
}

struct Drag {
    index: usize,
    original: Entry,
    /// The time that was under the pointer.
    grabbed: f64,
}

pub fn height(view: &View) -> f32 {
    HEIGHT + triggers::height(view) + picks::choices(view).len() as f32 * picks::ROW_HEIGHT
}

fn add_menu(ui: &mut Ui, view: &View, actions: &mut Actions, step: u64) {
    ui.weak(format!("At {}", view.sim.time_text(step)));
    for (kind, label, help) in [
        ("Event", "Add an Event", "Fires a stimulus: the selected one, if one is"),
        ("Set", "Add a Set", "Gives a node a value, or a Sentiment one toward someone"),
        ("Near", "Add a Near", "Brings someone or something near"),
        ("Tag", "Add a Tag", "Gives someone a tag, or takes it away"),
        ("Leave", "Add a Leave", "Someone dies or goes away"),
        ("Skip", "Add a Skip", "Lets hours or days pass for everyone at once"),
        ("Expect", "Add an Expect", "Tests that the selected node stays as it is at this moment"),
    ] {
        actions.button(ui, label, help, Action::AddEntry(kind, step));
    }
}

pub fn add_button(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let button = icon_button(ui, Icon::Add, "Add to the timeline");
    Popup::menu(&button).show(|ui| add_menu(ui, view, actions, view.sim.step()));
}

impl Timeline {
    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        let (rect, track) =
            ui.allocate_exact_size(vec2(ui.available_width().max(60.0), height(view)), Sense::click_and_drag());
        track.widget_info(|| WidgetInfo::slider(true, view.sim.seconds(), "Time"));
        let whole = Axis::whole(view.scenario, rect.x_range().shrink(SIZE));
        let axis = self.navigate(ui, &track, view, whole);
        self.scrub(ui, &track, view, actions, &axis);
        self.move_dragged(ui, view, actions, &axis);
        self.update(view, &axis);

        let (palette, painter) = (Palette::of(ui), ui.painter_at(rect));
        painter.rect_filled(rect, 4.0, palette.canvas);
        let cursor = axis.x(view.sim.seconds());
        let ruler = rect.with_max_y(rect.top() + RULER_HEIGHT);
        painter.rect_filled(ruler.with_max_x(cursor), 4.0, palette.accent.gamma_multiply(0.12));
        axis.paint_ruler(&painter, ruler, &palette);
        if axis != whole {
            let part = whole.x(axis.start)..=whole.x(axis.start + axis.span) + 2.0;
            painter.hline(part, rect.bottom() - 1.0, Stroke::new(2.0, palette.weak));
        }
        let below = rect.top() + HEIGHT - 1.0;
        self.triggers.show(ui, &painter, below, view, actions, &axis);
        self.picks.show(ui, &painter, below + triggers::height(view), view, actions, &axis);
        painter.vline(cursor, rect.y_range(), Stroke::new(1.5, palette.accent));
        let head = [(-5.0, 0.0), (5.0, 0.0), (0.0, 7.0)].map(|(x, y)| pos2(cursor + x, rect.top() + y));
        painter.add(Shape::convex_polygon(head.to_vec(), palette.accent, Stroke::NONE));
        self.markers(ui, &painter, ruler.bottom(), view, actions, &axis);
    }

    /// Zooms and pans, and returns what is then in view.
    fn navigate(&mut self, ui: &Ui, track: &Response, view: &View, whole: Axis) -> Axis {
        let current = view.draft.current;
        let mut axis = self.zoomed.filter(|(of, _)| *of == current).map_or(whole, |(_, axis)| axis.within(whole));
        if let Some(pointer) = ui.pointer_hover_pos().filter(|_| ui.rect_contains_pointer(track.rect)) {
            let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
            let factor = pinch * (scroll.y / SCROLL_TO_DOUBLE).exp2();
            if factor != 1.0 {
                axis.zoom(factor.into(), pointer.x, view.scenario.tick);
            }
            axis.start -= f64::from(scroll.x) * axis.seconds_per_point();
        }
        if track.dragged_by(PointerButton::Middle) || track.dragged_by(PointerButton::Secondary) {
            axis.start -= f64::from(track.drag_delta().x) * axis.seconds_per_point();
        }
        let moved = std::mem::replace(&mut self.followed, view.sim.step()) != view.sim.step();
        if moved && !axis.shows(view.sim.seconds()) && !track.dragged() {
            axis.start = view.sim.seconds() - axis.span / 10.0;
        }
        axis = axis.within(whole);
        self.zoomed = (axis != whole).then_some((current, axis));
        axis
    }

    fn scrub(&mut self, ui: &Ui, track: &Response, view: &View, actions: &mut Actions, axis: &Axis) {
        if let Some(pointer) = track.interact_pointer_pos() {
            let step = view.sim.step_at(axis.seconds(axis.across.clamp(pointer.x)));
            if track.secondary_clicked() {
                self.menu_step = step;
            } else if (track.clicked() || ui.input(|input| input.pointer.primary_down())) && step != view.sim.step() {
                actions.push(Action::Seek(step));
            }
        }
        track.context_menu(|ui| {
            add_menu(ui, view, actions, self.menu_step);
            if self.zoomed.is_some() {
                ui.separator();
                if ui.button("Show the whole scenario").clicked() {
                    self.zoomed = None;
                }
            }
        });
    }

    /// The drag is followed here, since a marker may join a pile or leave the view on its way.
    fn move_dragged(&mut self, ui: &Ui, view: &View, actions: &mut Actions, axis: &Axis) {
        self.drag.take_if(|_| !ui.input(|input| input.pointer.primary_down()));
        if let Some((drag, pointer)) = self.drag.as_ref().zip(ui.pointer_latest_pos()) {
            move_entry(view, actions, drag.index, &drag.original, axis.seconds(pointer.x) - drag.grabbed);
            ui.set_cursor_icon(CursorIcon::Grabbing);
        }
    }

    fn update(&mut self, view: &View, axis: &Axis) {
        let state = (view.sim.runs(), view.revision);
        if self.judged.replace(state) != Some(state) {
            (self.outcomes, self.placed) = (marks::outcomes(view), None);
        }
        let selected = if let Selection::Entry(index) = *view.selection { Some(index) } else { None };
        if self.placed.replace((*axis, selected)) != Some((*axis, selected)) {
            self.marks = marks::place(view, &self.outcomes, axis);
        }
    }

    fn markers(&mut self, ui: &Ui, painter: &Painter, top: f32, view: &View, actions: &mut Actions, axis: &Axis) {
        let (scenario, palette) = (view.scenario, Palette::of(ui));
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
            let is_selected = *view.selection == Selection::Entry(mark.entry);
            if is_selected || response.hovered() || response.has_focus() {
                let ring = if is_selected { palette.text } else { palette.weak };
                painter.rect_stroke(rect, 3.0, (1.5, ring), egui::StrokeKind::Outside);
            }
            if response.drag_started_by(PointerButton::Primary)
                && let Some(origin) = ui.input(|input| input.pointer.press_origin())
            {
                let original = scenario.timeline[mark.entry].clone();
                self.drag = Some(Drag { index: mark.entry, original, grabbed: axis.seconds(origin.x) });
                select_entry(actions, mark.entry);
            }
            marker_input(response, view, actions, mark, outcome);
        }
    }
}

fn marker_input(response: Response, view: &View, actions: &mut Actions, mark: &Mark, outcome: &EntryOutcome) {
    let entry = &view.scenario.timeline[mark.entry];
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, marks::describe(entry, outcome)));
    let step = view.sim.step_at(entry.at);
    if response.double_clicked() && mark.pile.len() == 1 {
        actions.push(Action::PauseAt(step));
    } else if response.clicked() {
        let chosen = mark.pile.iter().position(|index| *view.selection == Selection::Entry(*index));
        select_entry(actions, chosen.map_or(mark.entry, |chosen| mark.pile[(chosen + 1) % mark.pile.len()]));
    }
    response.context_menu(|ui| {
        actions.on_click(ui.button("Go to this moment"), Action::PauseAt(step));
        if ui.button("Remove").clicked() {
            actions.select(Selection::Entry(mark.entry));
            actions.push(Action::DeleteSelection);
        }
        ui.separator();
        add_menu(ui, view, actions, step);
    });
    response.on_hover_cursor(CursorIcon::Grab).on_hover_ui(|ui| {
        ui.label(marks::describe(entry, outcome));
        match mark.pile.len() - 1 {
            0 => ui.weak("Click to edit, drag to move, double-click to go there"),
            more => ui.weak(format!("And {more} more here: zoom in, or click again for the next")),
        };
    });
}

/// Puts an entry at the tick nearest to some seconds after where it was. A span keeps its length while it fits.
fn move_entry(view: &View, actions: &mut Actions, index: usize, original: &Entry, seconds: f64) {
    let Some(scene) = view.sim.scene().filter(|_| index < view.scenario.timeline.len()) else { return };
    let snapped = |seconds: f64| scene.time_of(scene.step_at(seconds.max(0.0))).min(scene.scenario().duration);
    let mut entry = original.clone();
    entry.at = snapped(original.at.max(0.0).min(scene.scenario().duration) + seconds);
    if let EntryAction::Expect(expect) = &mut entry.action {
        expect.until = expect.until.map(|until| snapped(until + entry.at - original.at));
    }
    actions.edit("moving on the timeline", move |draft| draft.scenario_mut().timeline[index] = entry);
}

fn select_entry(actions: &mut Actions, index: usize) {
    actions.select(Selection::Entry(index));
    actions.push(Action::ShowSideTab(SideTab::Inspector));
}
