//! Who feels what toward whom, and what they remember, at the cursor.

use crate::{
    Simulation,
    panels::export::{Export, ExportFormats, Format},
    prelude::*,
};
use affectgraph::lab::{FeelingRow, feelings_to_csv};
use std::collections::HashMap;

/// The most feelings that are looked up for one table.
const MOST_LOOKUPS: usize = 50_000;
const ROW_HEIGHT: f32 = 18.0;
const LEAST_WIDTH: f32 = 480.0;
/// Each column, and where it starts and ends as a share of the width. The bar lies in the gap.
const COLUMNS: [(&str, f32, f32); 5] = [
    ("Who", 0.01, 0.14),
    ("Feels or recalls", 0.15, 0.33),
    ("Toward or of", 0.34, 0.63),
    ("Strength", 0.64, 0.75),
    ("Nearness", 0.87, 1.0),
];
const FORMATS: ExportFormats =
    ExportFormats { what: "feelings", formats: &[(Format::Csv, "A table of the listed rows (CSV)", "feelings.csv")] };

#[derive(Default)]
pub struct Feelings {
    /// The one Sentiment or Memory to list. Without one, every feeling that is not zero is listed.
    pub sentiment: Option<String>,
    only_chosen: bool,
    rows: Vec<Row>,
    /// How many characters were left out, in a large cast.
    left_out: usize,
    made_from: Option<(u64, u64, String, Option<String>, bool)>,
    export: Export,
}

struct Row {
    /// Who, what and toward whom.
    names: [String; 3],
    value: f32,
    range: Range,
    last: LastColumn,
}

/// What the last column holds: a feeling's nearness, or the time that a record has left.
enum LastColumn {
    Nearness(f32),
    SecondsLeft(f64),
}

fn is_listed(kind: NodeKind) -> bool {
    matches!(kind, NodeKind::Sentiment | NodeKind::Memory)
}

impl Feelings {
    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        let graph = view.graph;
        self.sentiment.take_if(|name| !graph.kind(name).is_some_and(is_listed));
        ui.horizontal_top(|ui| {
            side_column(ui, |ui| {
                let all = "All feelings and memories";
                let names = names_where(graph, is_listed);
                ui.horizontal(|ui| fields::pick_or(ui, "Sentiment to list", all, &mut self.sentiment, names));
                ui.checkbox(&mut self.only_chosen, "Chosen character only");
                self.export.button(ui, !self.rows.is_empty(), "Save the table as CSV");
                if self.left_out > 0 {
                    ui.weak(format!("{} characters are left out. Choose one to see it.", self.left_out));
                }
            });
            let sim = view.sim;
            let now = Some((sim.runs(), sim.step(), sim.who.clone(), self.sentiment.clone(), self.only_chosen));
            if self.made_from != now {
                (self.rows, self.made_from) = (self.list(sim).unwrap_or_default(), now);
            }
            if self.rows.is_empty() {
                ui.weak("Nobody has a feeling toward anyone, or a memory, at this moment.");
            } else {
                ui.vertical(|ui| self.table(ui, actions));
            }
        });
        let summary = format!("Feelings and memories at {}.", clock(view.sim.seconds()));
        let table = |_| Some(feelings_to_csv(self.rows.iter().map(Row::cells)));
        self.export.show(ui, actions, &FORMATS, &summary, &table);
    }

    fn list(&mut self, sim: &Simulation) -> Option<Vec<Row>> {
        let playback = sim.playback()?;
        let (program, scenario) = (playback.scene().program(), playback.scene().scenario());
        let wanted = |name: &str| {
            program.graph().kind(name).is_some_and(is_listed) && self.sentiment.as_ref().is_none_or(|only| only == name)
        };
        let is_memory = |(name, _): &(&str, _)| program.graph().kind(name) == Some(NodeKind::Memory);
        let listed = program.nodes().filter(|(name, _)| wanted(name));
        let (memories, sentiments): (Vec<_>, Vec<_>) = listed.partition(is_memory);
        let others = scenario.cast.names().filter(|name| *name != sim.who && !self.only_chosen);
        let room = MOST_LOOKUPS / ((sentiments.len() + memories.len()) * scenario.subjects().count()).max(1);
        let (mut rows, left_out) = (Vec::new(), others.clone().count().saturating_sub(room));
        for who in [sim.who.as_str()].into_iter().chain(others.take(room)) {
            let Some(feeler) = playback.handle(who) else { continue };
            let Ok(near) = playback.world().neighbors(feeler).map(HashMap::<_, _>::from_iter) else { continue };
            for subject in scenario.subjects() {
                // A feeling outlasts its subject.
                let (toward, handle) = (scenario.id_of(subject), playback.handle(subject));
                for &(name, sentiment) in &sentiments {
                    let value = playback.world().feeling(feeler, sentiment, toward).ok()?;
                    if value != 0.0 || self.sentiment.is_some() && who != subject && handle.is_some() {
                        let range = program.graph().node(name)?.range()?;
                        let last = LastColumn::Nearness(handle.and_then(|it| near.get(&it).copied()).unwrap_or(0.0));
                        rows.push(Row { names: [who, name, subject].map(str::to_owned), value, range, last });
                    }
                }
            }
            for &(name, memory) in &memories {
                let range = program.graph().node(name)?.range()?;
                for record in playback.records(feeler, memory).ok()? {
                    let names = [who.to_owned(), name.to_owned(), record.to_string()];
                    let last = LastColumn::SecondsLeft(record.seconds_left);
                    rows.push(Row { names, value: record.amount, range, last });
                }
            }
        }
        // Rows are in the cast's order, so that a click on one does not move it.
        rows.sort_by_key(|row| scenario.cast.position(&row.names[0]));
        self.left_out = left_out;
        Some(rows)
    }

    /// A wide dock holds several tables side by side.
    fn table(&self, ui: &mut Ui, actions: &mut Actions) {
        let (palette, across) = (Palette::of(ui), ((ui.available_width() / LEAST_WIDTH) as usize).max(1));
        let size = vec2((ui.available_width() / across as f32 - 16.0).clamp(1.0, 600.0), ROW_HEIGHT);
        let down =
            self.rows.len().div_ceil(across).max(((ui.available_height() / ROW_HEIGHT) as usize).saturating_sub(1));
        (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (vec2(16.0, 0.0), ROW_HEIGHT);
        ui.horizontal(|ui| {
            for _ in 0..self.rows.len().div_ceil(down) {
                let (_, rect) = ui.allocate_space(size);
                paint_cells(ui, rect, COLUMNS.map(|(title, ..)| title), 11.5, palette.weak);
            }
        });
        let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        area.show_rows(ui, ROW_HEIGHT, down.min(self.rows.len()), |ui, lines| {
            for line in lines {
                let rows = self.rows[line..].iter().step_by(down);
                ui.horizontal(|ui| rows.for_each(|row| row.show(ui, actions, size, line % 2 == 0)));
            }
        });
    }
}

fn paint_cells(ui: &Ui, rect: Rect, texts: [&str; 5], size: f32, color: egui::Color32) {
    for (text, (_, from, to)) in texts.into_iter().zip(COLUMNS) {
        let text = truncated(ui.painter(), text, FontId::proportional(size), (to - from) * rect.width());
        ui.painter().galley(rect.lerp_inside(vec2(from, 0.5)) - vec2(0.0, text.size().y / 2.0), text, color);
    }
}

impl Row {
    fn cells(&self) -> FeelingRow<'_> {
        let [who, node, subject] = &self.names;
        let mut row = FeelingRow::new(who, node, subject, self.value);
        if let LastColumn::Nearness(nearness) = self.last {
            row.nearness = Some(nearness);
        }
        row
    }

    fn show(&self, ui: &mut Ui, actions: &mut Actions, size: egui::Vec2, striped: bool) {
        let (palette, [who, sentiment, subject]) = (Palette::of(ui), &self.names);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        let value = value_text(self.value, Some(self.range));
        let (sentence, nearness) = match self.last {
            LastColumn::Nearness(nearness) => {
                let nearness = short_number(nearness.into());
                (format!("{who} feels {sentiment} {value} toward {subject}, at nearness {nearness}"), nearness)
            }
            LastColumn::SecondsLeft(left) => {
                let left = if left.is_finite() { format!("{} left", clock(left.ceil())) } else { "kept".into() };
                (format!("{who} remembers in {sentiment}: {subject}, {value}, {left}"), left)
            }
        };
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &sentence));
        if striped || response.hovered() {
            ui.painter().rect_filled(rect, 2, if response.hovered() { palette.line } else { palette.card });
        }
        paint_cells(ui, rect, [who, sentiment, subject, &value, &nearness], 12.5, palette.text);
        let x = |value| rect.left() + rect.width() * (0.73 + 0.12 * share_of(self.range, value));
        let bar =
            |from, to| Rect::from_two_pos(pos2(x(from), rect.center().y - 3.0), pos2(x(to), rect.center().y + 3.0));
        ui.painter().rect_filled(bar(self.range.low, self.range.high), 2, palette.canvas);
        let color = if self.value < 0.0 { palette.lowers } else { palette.raises };
        ui.painter().rect_filled(bar(0.0, self.value.into()), 2, color);
        if response.on_hover_text(sentence).clicked() {
            actions.choose_character(who);
            if matches!(self.last, LastColumn::Nearness(_)) {
                actions.push(Action::AskToward(sentiment.clone(), Some(subject.clone())));
            }
            actions.go_to(Selection::node(sentiment));
        }
    }
}
