//! The small forms: the project as a whole, several nodes, a frame and a note.

use crate::{
    studio::{Selection, Studio},
    widgets::{
        fields::{self, NOT_NEGATIVE, explained, help, row},
        section,
    },
};
use affectgraph::{graph::Range, limits::TICK_SECONDS};
use egui::Ui;

/// A shorter tick can be written in a file, but would make every edit replay for too long.
const TICKS: Range = Range::new(0.001, TICK_SECONDS.1);

pub fn project(ui: &mut Ui, studio: &mut Studio) {
    help(ui, "Click a node or a wire to edit it here.");
    help(ui, "Double-click the canvas to add a node, and drag from its dot to another node to wire them.");
    let (graph, scenario) = (studio.graph(), studio.scenario());
    if let Some(title) = title(ui, "Graph", &graph.name, &graph.description) {
        studio.edit("describing the graph", |draft| {
            let graph = draft.graph_mut();
            (graph.name, graph.description) = title;
        });
    }
    ui.scope(|ui| super::includes::list(ui, studio));
    if let Some(title) = title(ui, "Scenario", &scenario.name, &scenario.description) {
        studio.edit("describing the scenario", |draft| {
            let scenario = draft.scenario_mut();
            (scenario.name, scenario.description) = title;
        });
    }
    let before = (scenario.duration, scenario.tick, f64::from(scenario.seed));
    let (mut duration, mut tick, mut seed) = before;
    row(ui, "Duration", "The length of the whole run.", |ui| {
        fields::seconds(ui, "Duration", &mut duration, NOT_NEGATIVE)
    });
    if scenario.is_recorded() {
        let rate = affectgraph::lab::short_number(1.0 / tick);
        help(ui, &format!("The game chose the tick, {rate} a second, and the seed."));
    } else {
        explained(ui, "Tick", "The time in one step. Influence travels one edge a step.", |ui| {
            fields::number(ui, "Tick", &mut tick, scenario.tick, TICKS);
            ui.weak("seconds");
        });
        explained(ui, "Seed", "Decides how characters differ within an archetype.", |ui| {
            fields::number(ui, "Seed", &mut seed, 200.0, Range::new(0.0, u32::MAX.into()))
        });
    }
    if tick != scenario.tick {
        studio.sim.seek(0);
    }
    if (duration, tick, seed) != before {
        studio.edit("editing the scenario", |draft| {
            let scenario = draft.scenario_mut();
            (scenario.duration, scenario.tick, scenario.seed) = (duration, tick, seed.round() as u32);
        });
    }
}

/// Returns the name and the description if either was changed.
fn title(ui: &mut Ui, owner: &str, name: &str, about: &str) -> Option<(String, String)> {
    let mut title = (name.to_owned(), about.to_owned());
    section(ui, owner);
    fields::line(ui, &format!("{owner} name"), &mut title.0, ui.available_width());
    fields::paragraph(ui, &format!("About the {}", owner.to_lowercase()), &mut title.1);
    (title.0 != name || title.1 != about).then_some(title)
}

pub fn members<'a>(ui: &mut Ui, studio: &mut Studio, mut nodes: impl Iterator<Item = &'a str>) {
    const MOST_LISTED: usize = 100;
    let graph = studio.graph();
    for node in nodes.by_ref().take(MOST_LISTED) {
        if ui.horizontal(|ui| fields::node_link(ui, &graph, node)).inner.clicked() {
            studio.go_to(Selection::node(node));
        }
    }
    if let more @ 1.. = nodes.count() {
        ui.weak(format!("and {more} more"));
    }
}

pub fn frame(ui: &mut Ui, studio: &mut Studio, name: &str) {
    let graph = studio.graph();
    let Some(original) = graph.layout.frames.get(name) else { return };
    let mut frame = original.clone();
    help(ui, "A frame groups nodes on the canvas. It does not change what they do.");
    ui.checkbox(&mut frame.collapsed, "Collapsed").on_hover_text("One card stands in for its nodes");
    if ui.button("Ungroup").on_hover_text("Removes the frame and keeps its nodes").clicked() {
        studio.edit("ungrouping", |draft| draft.graph_mut().layout.frames.remove(name));
        studio.selection = Selection::of(frame.nodes);
        return;
    }
    section(ui, "Nodes");
    frame.nodes.retain(|node| {
        fields::removable(ui, &format!("{node} from the frame"), |ui| {
            if fields::node_link(ui, &graph, node).clicked() {
                studio.go_to(Selection::node(node));
            }
        })
    });
    let framed =
        |node: &str| graph.layout.frames.iter().any(|(_, frame)| frame.nodes.iter().any(|member| member == node));
    frame
        .nodes
        .extend(fields::add_menu(ui, "Add a node", graph.names().filter(|node| !framed(node))).map(str::to_owned));
    if frame != *original {
        studio.edit(&format!("editing {name}"), |draft| draft.graph_mut().layout.frames.insert(name, frame));
    }
}

pub fn note(ui: &mut Ui, studio: &mut Studio, index: usize) {
    let Some(mut text) = studio.graph().layout.notes.get(index).map(|note| note.text.clone()) else { return };
    let field = fields::paragraph(ui, "Text of the note", &mut text);
    if studio.rename {
        field.request_focus();
    }
    if field.changed() {
        studio.edit("editing a note", |draft| draft.graph_mut().layout.notes[index].text = text);
    }
    if ui.button("Remove note").clicked() {
        studio.edit("removing a note", |draft| draft.graph_mut().layout.notes.remove(index));
        studio.selection = Selection::Nothing;
    }
}
