//! Drawing an expectation as a box on a chart, and moving or resizing it with the pointer.

use super::{
    Plots,
    figure::Curve,
    overlay::Overlay,
    style::{clock_step, round_step},
};
use crate::{document::timeline::insertion_index, prelude::*};
use affectgraph::lab::{Claim, Entry, Expect};
use egui::{CursorIcon, Key, Rangef};

/// How far from a side of a box the pointer can grab it.
const REACH: f32 = 4.0;
/// A box no larger than this moves when it is grabbed inside, and is resized from outside.
const SMALL: f32 = 10.0;

/// A multiple of a step, without the noise of binary fractions.
fn snapped(value: f64, step: f64) -> f64 {
    significant((value / step).round() * step, 12) + 0.0
}

/// The round amounts of time and of value that a box snaps to.
fn steps(overlay: &Overlay) -> (f64, f64) {
    let [per_pixel_x, per_pixel_y] = overlay.transform.dvalue_dpos().map(f64::abs);
    (clock_step(per_pixel_x * 4.0), round_step(per_pixel_y * 2.0))
}

/// The expectation for a drawn box. It is about the line that runs nearest to the middle of the box.
fn from_box(overlay: &Overlay, drawn: Rect, duration: f64) -> Option<Entry> {
    let [first, last] =
        [drawn.left_bottom(), drawn.right_top()].map(|corner| overlay.transform.value_from_position(corner));
    let (time_step, value_step) = steps(overlay);
    let [at, until] = [first.x, last.x].map(|seconds| snapped(seconds, time_step).clamp(0.0, duration));
    let low = snapped(first.y, value_step);
    let high = snapped(last.y.max(low + value_step), value_step);
    let [low, high] = [low, high].map(|end| overlay.chart.range.map_or(end, |range| range.clamp(end)));
    let distance = |curve: &Curve| -> f64 {
        let samples = (0..=8).filter_map(|part| curve.at(at + (until - at) * f64::from(part) / 8.0));
        samples.map(|value| (value - (low + high) / 2.0).abs()).sum()
    };
    let curve = overlay.chart.curves.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let mut expect = Expect::default();
    (expect.who, expect.node) = (overlay.figure.cast[curve.who].clone(), curve.node.clone());
    expect.toward.clone_from(&curve.toward);
    (expect.until, expect.claim) = ((until > at).then_some(until), Claim::Between(low, high));
    Some(Entry::new(at, EntryAction::Expect(expect)))
}

#[derive(Clone, Copy)]
pub struct BoxHandle {
    chart: usize,
    entry: usize,
    from: Pos2,
    /// In time and in value, which end is held: the lower (0) or the higher (1). With neither, the whole box is.
    ends: [Option<usize>; 2],
}

fn end_at(sides: Rangef, at: f32) -> Option<usize> {
    let middle = sides.shrink(((sides.span() - SMALL) / 2.0).clamp(0.0, REACH));
    (!middle.contains(at)).then_some(usize::from(at > middle.max))
}

impl BoxHandle {
    /// The selected box comes first, and then the smallest. The middle of a large one is left for panning until it
    /// is selected.
    fn at(overlay: &Overlay, view: &View, chart: usize, from: Pos2) -> Option<Self> {
        let grips = overlay.boxes().take(overlay.chart.boxes.len()).filter_map(|(rect, drawn)| {
            let ends = [end_at(rect.x_range(), from.x), end_at(rect.y_range(), from.y).map(|end| 1 - end)];
            let selected = *view.selection == Selection::Entry(drawn.entry);
            let holds =
                selected || ends != [None; 2] || !drawn.met || rect.width() < overlay.transform.frame().width() / 2.0;
            let rank = if selected { 0.0 } else { rect.area() };
            (holds && rect.expand(REACH).contains(from))
                .then_some((rank, Self { chart, entry: drawn.entry, from, ends }))
        });
        grips.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, handle)| handle)
    }

    fn cursor(self) -> CursorIcon {
        match self.ends {
            [None, None] => CursorIcon::Move,
            [Some(_), None] => CursorIcon::ResizeHorizontal,
            [None, Some(_)] => CursorIcon::ResizeVertical,
            [time, value] if time == value => CursorIcon::ResizeNeSw,
            _ => CursorIcon::ResizeNwSe,
        }
    }

    /// The entry as it would be if the drag ended here.
    fn dropped(self, overlay: &Overlay, view: &View, pointer: Pos2) -> Option<Entry> {
        let scenario = view.scenario;
        let mut entry = scenario.timeline.get(self.entry)?.clone();
        let EntryAction::Expect(expect) = &mut entry.action else { return None };
        let Claim::Between(low, high) = expect.claim else { return None };
        let [from, to] = [self.from, pointer].map(|at| overlay.transform.value_from_position(at));
        let range = overlay.chart.range.map_or([f64::MIN, f64::MAX], |range| [range.low, range.high]);
        let (time_step, value_step) = steps(overlay);
        let reshape = |mut ends: [f64; 2], held: Option<usize>, [from, to]: [f64; 2], [least, most]: [f64; 2], step| {
            if let Some(end) = held {
                ends[end] = snapped(to, step).min(most).max(least);
            } else if self.ends == [None; 2] {
                let by = snapped(to - from, step).min((most - ends[1]).max(0.0)).max((least - ends[0]).min(0.0));
                ends = ends.map(|end| if by == 0.0 { end } else { snapped(end + by, step / 1e6) });
            }
            [ends[0].min(ends[1]), ends[0].max(ends[1])]
        };
        let seconds = [entry.at, expect.until.unwrap_or(entry.at)];
        let [at, until] = reshape(seconds, self.ends[0], [from.x, to.x], [0.0, scenario.duration], time_step);
        let [low, high] = reshape([low, high], self.ends[1], [from.y, to.y], range, value_step);
        (entry.at, expect.until, expect.claim) = (at, (until > at).then_some(until), Claim::Between(low, high));
        Some(entry)
    }
}

impl Plots {
    pub(super) fn draw_box(&mut self, ui: &Ui, actions: &mut Actions, overlay: &Overlay) {
        let Overlay { view, response, index, .. } = *overlay;
        let armed = self.drawing || ui.input(|input| input.modifiers.shift);
        if response.hovered() {
            ui.set_cursor_icon(if armed { CursorIcon::Crosshair } else { CursorIcon::Default });
        }
        if self.drawing && self.corner.is_none() {
            overlay.paint_hint("Drag a box that the line must stay in. Range gives more room.".into());
        }
        if armed && response.drag_started() {
            self.corner = ui.input(|input| input.pointer.press_origin()).map(|corner| (index, corner));
        }
        let Some((_, corner)) = self.corner.filter(|(chart, _)| *chart == index) else { return };
        let pointer =
            response.interact_pointer_pos().filter(|_| !ui.input(|input| input.key_pressed(egui::Key::Escape)));
        let drawn = pointer.map(|pointer| Rect::from_two_pos(corner, overlay.transform.frame().clamp(pointer)));
        let Some(entry) = drawn.and_then(|drawn| from_box(overlay, drawn, view.scenario.duration)) else {
            self.corner = None;
            return;
        };
        if response.drag_stopped() {
            (self.corner, self.drawing) = (None, false);
            let index = insertion_index(view.scenario, entry.at);
            actions.say(format!("Expecting that {}.", entry.action));
            actions.edit("drawing an expectation", move |draft| draft.scenario_mut().timeline.insert(index, entry));
            actions.push(Action::EndGesture);
            actions.select(Selection::Entry(index));
        } else {
            overlay.paint_draft(&entry);
        }
    }

    /// The edit is made when the drag ends, because the chart fits itself to its boxes and would move under the
    /// pointer.
    pub(super) fn reshape_box(&mut self, ui: &Ui, actions: &mut Actions, overlay: &Overlay) {
        let Overlay { view, response, index: chart, .. } = *overlay;
        let grip_at = |pointer: Option<Pos2>| BoxHandle::at(overlay, view, chart, pointer?);
        if response.drag_started_by(egui::PointerButton::Primary) {
            self.handle = grip_at(ui.input(|input| input.pointer.press_origin()));
        }
        let held = self.handle.filter(|handle| handle.chart == chart);
        if let Some(handle) = held.or_else(|| grip_at(response.hover_pos())) {
            ui.set_cursor_icon(handle.cursor());
        }
        let Some(handle) = held else { return };
        let pointer = response.interact_pointer_pos().filter(|_| !ui.input(|input| input.key_pressed(Key::Escape)));
        match pointer.and_then(|pointer| handle.dropped(overlay, view, pointer)) {
            Some(entry) if response.drag_stopped() => {
                actions.say(format!("Expecting that {}.", entry.action));
                actions
                    .edit("reshaping an expectation", move |draft| draft.scenario_mut().timeline[handle.entry] = entry);
                self.handle = None;
                actions.select(Selection::Entry(handle.entry));
            }
            Some(entry) => overlay.paint_draft(&entry),
            None => self.handle = None,
        }
    }
}
