//! The form of a Memory, and the records that it holds now.

use crate::{
    studio::Studio,
    theme::Palette,
    widgets::{
        diagram::Diagram,
        fields::{self, GAP, NOT_NEGATIVE, cell, explained, help},
        section, value_text,
    },
};
use affectgraph::{
    MemoryRecord,
    graph::{Memory, Range, Total},
    lab::{Scene, clock},
    limits::RECORDS,
};
use egui::{Label, ScrollArea, Ui};

const LIST_HEIGHT: f32 = 4.5 * fields::ROW_HEIGHT;

pub fn settings(ui: &mut Ui, memory: &mut Memory) {
    section(ui, "Settings");
    explained(ui, "Range", "The limits of the value. They include 0.", |ui| {
        fields::ends(ui, "Range", &mut memory.range.low, &mut memory.range.high);
    });
    explained(ui, "Total", "How its records make its value.", |ui| {
        fields::variant(ui, "Total", &mut memory.total, Total::ALL.iter().map(|total| (total.name(), *total)));
    });
    section(ui, "A record's life");
    explained(ui, "Hold", "It keeps its whole amount this long.", |ui| {
        fields::seconds(ui, "Hold", &mut memory.hold, NOT_NEGATIVE);
    });
    explained(ui, "Fade", "It then falls to nothing in this time.", |ui| {
        fields::seconds(ui, "Fade", &mut memory.fade, NOT_NEGATIVE);
    });
    explained(ui, "Steps", "It falls in this many equal steps, or evenly if 0.", |ui| {
        fields::count(ui, "Steps", &mut memory.fade_steps, RECORDS)
    });
    let shown = Range::new(0.0, (memory.hold + memory.fade) * 1.2);
    let diagram = Diagram::new(ui, 84.0, "seconds after the push", shown, Range::UNIT);
    diagram.graph_of(|age| share_left(memory, age), Palette::of(ui).accent);
    section(ui, "Records that are alike");
    explained(ui, "Stack", "The most of one Stimulus and subject, or any number if 0.", |ui| {
        fields::count(ui, "Stack", &mut memory.stack, RECORDS);
    });
    explained(ui, "Repeats", "A new one is scaled by this for each that it joins.", |ui| {
        fields::number(ui, "Repeats", &mut memory.repeat_scale, 1.0, NOT_NEGATIVE);
    });
    explained(ui, "Every", "A steady Push leaves a record this often.", |ui| {
        fields::seconds(ui, "Every", &mut memory.every, NOT_NEGATIVE);
    });
}

fn share_left(memory: &Memory, age: f64) -> f64 {
    let (faded, steps) = ((age - memory.hold) / memory.fade, f64::from(memory.fade_steps));
    match memory.fade_steps {
        _ if age < memory.hold => 1.0,
        _ if age >= memory.hold + memory.fade => 0.0,
        0 => 1.0 - faded,
        _ => 1.0 - (faded * steps).floor() / steps,
    }
}

/// The chosen character's live records, newest first.
pub fn records(ui: &mut Ui, studio: &Studio, name: &str, memory: &Memory) {
    let Some((playback, who, node)) = studio.sim.find(name) else { return };
    let (scene, records) = (playback.scene(), playback.world().memories(who, node));
    let records: Vec<_> = records.into_iter().flatten().collect();
    section(ui, &format!("{}'s records", studio.sim.who));
    // The list keeps its height, so that the fields below hold still as records come and go.
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().id_salt("records").max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT);
    list.auto_shrink(false).show_rows(ui, fields::ROW_HEIGHT, records.len(), |ui, rows| {
        if records.is_empty() {
            help(ui, "None now. Each push into it leaves one.");
        }
        records.iter().rev().take(rows.end).skip(rows.start).for_each(|record| line(ui, scene, record, memory.range));
    });
}

fn line(ui: &mut Ui, scene: &Scene, record: &MemoryRecord, range: Range) {
    let stimulus = record.stimulus.and_then(|id| scene.program().stimulus_name(id).ok());
    let cause = stimulus.unwrap_or("A steady push");
    let subject = record.subject.and_then(|id| scene.name_of(id));
    let what = subject.map_or(cause.to_owned(), |subject| format!("{cause}, about {subject}"));
    let tip = format!("{what}\nMade {} ago, and gone in {}.", clock(record.age_seconds), clock(record.seconds_left));
    ui.horizontal(|ui| {
        const FIGURE_WIDTH: f32 = 52.0;
        let width = ui.available_width() - 2.0 * (FIGURE_WIDTH + GAP);
        cell(ui, width, |ui| ui.add(Label::new(what).truncate().show_tooltip_when_elided(false))).on_hover_text(&tip);
        cell(ui, FIGURE_WIDTH, |ui| ui.add(Label::new(value_text(record.amount, Some(range))).truncate()));
        let left = egui::RichText::new(clock(record.seconds_left)).small().weak();
        cell(ui, FIGURE_WIDTH, |ui| ui.add(Label::new(left).truncate())).on_hover_text("The time that it has left");
    });
}
