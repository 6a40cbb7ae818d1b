//! Memories: timed records of pushes.

use super::{
    kind::{CardRow, Conversion, Form, IconPen, Kind, RELAY_FIRST, WireDrop, WireResult},
    shared_fields,
};
use crate::prelude::*;
use affectgraph::{
    MemoryRecord,
    graph::{EdgeKind, Memory, Total},
    lab::Scene,
    limits::RECORDS,
};

const LIST_HEIGHT: f32 = 4.5 * fields::ROW_HEIGHT;

pub const MEMORY: Kind = Kind {
    kind: NodeKind::Memory,
    help: "Keeps a timed record of each push, which holds and then fades.",
    hue: Hue::BROWN,
    icon,
    column: 5,
    card: CardRow::Gauge,
    form,
    init,
    convert,
    formulas: |_| Vec::new(),
    accepts: |source, kind| source.can_have_edge(kind),
    wire,
};

fn icon(pen: &IconPen) -> Shape {
    let bar = |(y, end)| Shape::line(pen.points(&[(-0.9, y), (end, y)]), (pen.radius * 0.42, pen.color));
    Shape::Vec([(-0.7, 0.9), (0.0, 0.4), (0.7, -0.1)].map(bar).into())
}

fn init(body: &mut Body, _: &Graph, _: Option<&str>) {
    let Body::Memory(memory) = body else { return };
    (memory.hold, memory.fade) = (10.0, 10.0);
}

fn convert(body: &mut Body, from: &Conversion) {
    let Body::Memory(memory) = body else { return };
    memory.range = from.range_with_zero;
    memory.pace.clone_from(&from.pace);
}

fn wire(wire: &WireDrop) -> WireResult {
    let order = if wire.source.kind == NodeKind::Emotion { RELAY_FIRST } else { wire.source.usual_order() };
    wire.scaled_edge(order, |kind, weight| {
        // A steady push leaves records that are all alive at once.
        if let Body::Memory(memory) = &wire.target.body
            && (kind, memory.total) == (EdgeKind::Push, Total::Sum)
            && !wire.source.of_event
        {
            return weight * memory.every.max(0.1) / (memory.hold + memory.fade / 2.0);
        }
        weight
    })
}

fn form(ui: &mut Ui, form: &mut Form, body: &mut Body) {
    let Body::Memory(memory) = body else { return };
    ui.scope(|ui| records(ui, form.view, form.name, memory));
    section(ui, "Settings");
    shared_fields::range(ui, &mut memory.range, "The limits of the value. They include 0.");
    let totals = Total::ALL.iter().map(|total| (total.name(), *total));
    explained(ui, "Total", "How its records make its value.", |ui| {
        fields::variant(ui, "Total", &mut memory.total, totals)
    });
    section(ui, "A record's life");
    fields::duration(ui, "Hold", "It keeps its whole amount this long.", &mut memory.hold);
    fields::duration(ui, "Fade", "It then falls to nothing in this time.", &mut memory.fade);
    explained(ui, "Steps", "It falls in this many equal steps, or evenly if 0.", |ui| {
        fields::count(ui, "Steps", &mut memory.fade_steps, RECORDS)
    });
    let diagram = Diagram::over_time(ui, 84.0, "after the push", (memory.hold + memory.fade) * 1.25, Range::UNIT);
    diagram.graph_of(|age| memory.share_left(age), Palette::of(ui).accent);
    let sentence = "A node whose value multiplies the speed at which records are held and fade.";
    shared_fields::pace(ui, form.view.graph, &mut memory.pace, sentence);
    section(ui, "Records that are alike");
    explained(ui, "Stack", "The most of one Stimulus and subject, or any number if 0.", |ui| {
        fields::count(ui, "Stack", &mut memory.stack, RECORDS);
    });
    fields::amount(ui, "Repeats", "A new one is scaled by this for each that it joins.", &mut memory.repeat_scale);
    fields::duration(ui, "Every", "A steady Push leaves a record this often.", &mut memory.every);
}

/// The chosen character's live records, newest first.
fn records(ui: &mut Ui, view: &View, name: &str, memory: &Memory) {
    let Some((playback, who, node)) = view.sim.find(name) else { return };
    let (scene, records) = (playback.scene(), playback.world().memories(who, node));
    let records: Vec<_> = records.into_iter().flatten().collect();
    section(ui, &format!("{}'s records", view.sim.who));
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
    let left = Some(record.seconds_left).filter(|left| left.is_finite()).map(clock);
    let end = left.as_ref().map_or("kept while the pace is 0".into(), |left| format!("gone in {left}"));
    let tip = format!("{what}\nMade {} ago, and {end}.", clock(record.age_seconds));
    ui.horizontal(|ui| {
        const FIGURE_WIDTH: f32 = 52.0;
        let width = ui.available_width() - 2.0 * (FIGURE_WIDTH + GAP);
        cell(ui, width, |ui| ui.add(Label::new(what).truncate().show_tooltip_when_elided(false))).on_hover_text(&tip);
        cell(ui, FIGURE_WIDTH, |ui| ui.add(Label::new(value_text(record.amount, Some(range))).truncate()));
        let left = egui::RichText::new(left.unwrap_or("kept".into())).small().weak();
        cell(ui, FIGURE_WIDTH, |ui| ui.add(Label::new(left).truncate())).on_hover_text("The time that it has left");
    });
}
