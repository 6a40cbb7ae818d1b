//! Moving an expectation's box, or one of its sides, with the pointer.

use super::{
    Plots,
    expectation::{rounded, steps},
    overlay::Overlay,
};
use crate::studio::{Selection, Studio};
use affectgraph::lab::{Action, Claim, Entry};
use egui::{CursorIcon, Key, Pos2, Rangef, Response, Ui};

/// How far from a side it can be taken hold of.
const REACH: f32 = 4.0;
/// A box up to this wide or high is all middle, and its sides are taken from outside.
const SMALL: f32 = 10.0;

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
    fn at(overlay: &Overlay, studio: &Studio, chart: usize, from: Pos2) -> Option<Self> {
        let grips = overlay.boxes().take(overlay.chart.boxes.len()).filter_map(|(rect, drawn)| {
            let ends = [end_at(rect.x_range(), from.x), end_at(rect.y_range(), from.y).map(|end| 1 - end)];
            let selected = studio.selection == Selection::Entry(drawn.entry);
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

    /// The entry as it would be if it were let go here.
    fn dropped(self, overlay: &Overlay, studio: &Studio, pointer: Pos2) -> Option<Entry> {
        let scenario = studio.scenario();
        let mut entry = scenario.timeline.get(self.entry)?.clone();
        let Action::Expect(expect) = &mut entry.action else { return None };
        let Claim::Between(low, high) = expect.claim else { return None };
        let [from, to] = [self.from, pointer].map(|at| overlay.transform.value_from_position(at));
        let range = overlay.chart.range.map_or([f64::MIN, f64::MAX], |range| [range.low, range.high]);
        let (time_step, value_step) = steps(overlay);
        let reshape = |mut ends: [f64; 2], held: Option<usize>, [from, to]: [f64; 2], [least, most]: [f64; 2], step| {
            if let Some(end) = held {
                ends[end] = rounded(to, step).min(most).max(least);
            } else if self.ends == [None; 2] {
                let by = rounded(to - from, step).min((most - ends[1]).max(0.0)).max((least - ends[0]).min(0.0));
                ends = ends.map(|end| if by == 0.0 { end } else { rounded(end + by, step / 1e6) });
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
    /// The edit is made on letting go, because the chart fits itself to its boxes and would move under the pointer.
    pub(super) fn reshape_box(
        &mut self,
        ui: &Ui,
        studio: &mut Studio,
        overlay: &Overlay,
        chart: usize,
        response: &Response,
    ) {
        let grip_at = |pointer: Option<Pos2>| BoxHandle::at(overlay, studio, chart, pointer?);
        if response.drag_started_by(egui::PointerButton::Primary) {
            self.handle = grip_at(ui.input(|input| input.pointer.press_origin()));
        }
        let held = self.handle.filter(|handle| handle.chart == chart);
        if let Some(handle) = held.or_else(|| grip_at(response.hover_pos())) {
            ui.set_cursor_icon(handle.cursor());
        }
        let Some(handle) = held else { return };
        let pointer = response.interact_pointer_pos().filter(|_| !ui.input(|input| input.key_pressed(Key::Escape)));
        match pointer.and_then(|pointer| handle.dropped(overlay, studio, pointer)) {
            Some(entry) if response.drag_stopped() => {
                studio.say(format!("Expecting that {}.", entry.action));
                studio.edit("reshaping an expectation", |draft| draft.scenario_mut().timeline[handle.entry] = entry);
                (self.handle, studio.selection) = (None, Selection::Entry(handle.entry));
            }
            Some(entry) => overlay.paint_draft(&entry),
            None => self.handle = None,
        }
    }
}
