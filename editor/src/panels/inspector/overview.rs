//! The small forms: the project as a whole, several nodes, a frame and a note.

use crate::{nodes::node_link, prelude::*};
use affectgraph::limits::TICK_SECONDS;

/// A shorter tick can be written in a file, but would make every edit replay for too long.
const TICKS: Range = Range::new(0.001, TICK_SECONDS.1);

pub fn project(ui: &mut Ui, view: &View, actions: &mut Actions) {
    help(ui, "Click a node or a wire to edit it here.");
    help(ui, "Double-click the canvas to add a node, and drag from its dot to another node to wire them.");
    let (graph, scenario) = (view.graph, view.scenario);
    if let Some(title) = title(ui, "Graph", &graph.name, &graph.description) {
        actions.edit("describing the graph", move |draft| {
            let graph = draft.graph_mut();
            (graph.name, graph.description) = title;
        });
    }
    ui.scope(|ui| super::named::list(ui, view, actions));
    ui.scope(|ui| super::includes::list(ui, view, actions));
    if let Some(title) = title(ui, "Scenario", &scenario.name, &scenario.description) {
        actions.edit("describing the scenario", move |draft| {
            let scenario = draft.scenario_mut();
            (scenario.name, scenario.description) = title;
        });
    }
    ui.scope(|ui| casts(ui, view, actions));
    let before = (scenario.duration, scenario.tick, f64::from(scenario.seed));
    let (mut duration, mut tick, mut seed) = before;
    row(ui, "Duration", "The length of the whole run.", |ui| {
        fields::seconds(ui, "Duration", &mut duration, NOT_NEGATIVE)
    });
    if scenario.is_recorded() {
        let rate = short_number(1.0 / tick);
        help(ui, &format!("The game chose the tick, {rate} a second, and the seed."));
    } else {
        explained(ui, "Tick", "The time in one step. Influence travels one edge a step.", |ui| {
            fields::seconds(ui, "Tick", &mut tick, TICKS);
        });
        explained(ui, "Seed", "Decides all luck, and how characters differ within an archetype.", |ui| {
            fields::number(ui, "Seed", &mut seed, 200.0, Range::new(0.0, u32::MAX.into()))
        });
        ui.scope(|ui| super::background::show(ui, view, actions));
    }
    if tick != scenario.tick {
        actions.push(Action::Seek(0));
    }
    if (duration, tick, seed) != before {
        actions.edit("editing the scenario", move |draft| {
            let scenario = draft.scenario_mut();
            (scenario.duration, scenario.tick, scenario.seed) = (duration, tick, seed.round() as u32);
        });
    }
}

/// A box for each shared cast, ticked if the scenario takes it.
fn casts(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let draft = view.draft;
    let taken = draft.cast_paths(&draft.scenarios[draft.current]);
    let missing = taken.iter().filter(|path| draft.casts.iter().all(|cast| cast.path != **path));
    for path in draft.casts.iter().map(|cast| &cast.path).chain(missing).filter(|_| !view.scenario.is_recorded()) {
        let mut is_taken = taken.contains(path);
        if ui.checkbox(&mut is_taken, format!("It takes {}", crate::project::file_name(path))).changed() {
            let others = taken.iter().filter(|other| *other != path);
            let paths = Vec::from_iter(others.chain(is_taken.then_some(path)).cloned());
            actions.edit("choosing casts", move |draft| draft.take_casts(&paths));
        }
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

pub fn members<'a>(ui: &mut Ui, view: &View, actions: &mut Actions, mut nodes: impl Iterator<Item = &'a str>) {
    const MOST_LISTED: usize = 100;
    let graph = view.graph;
    for node in nodes.by_ref().take(MOST_LISTED) {
        actions.on_click(ui.horizontal(|ui| node_link(ui, graph, node)).inner, Action::GoTo(Selection::node(node)));
    }
    and_more(ui, nodes.count(), 0);
}

pub fn frame(ui: &mut Ui, view: &View, actions: &mut Actions, name: &str) {
    let graph = view.graph;
    let Some(original) = graph.layout.frames.get(name) else { return };
    let (name, mut frame) = (name.to_owned(), original.clone());
    help(ui, "A frame groups nodes on the canvas. It does not change what they do.");
    actions.button(ui, "Enter", "Show it as a canvas of its own", Action::EnterFrame(Some(name.clone())));
    ui.checkbox(&mut frame.collapsed, "Collapsed").on_hover_text("One card stands in for its nodes");
    if ui.button("Ungroup").on_hover_text("Removes the frame and keeps its nodes").clicked() {
        actions.edit("ungrouping", move |draft| draft.graph_mut().layout.frames.remove(&name));
        actions.select(Selection::of(frame.nodes));
        return;
    }
    section(ui, "Nodes");
    frame.nodes.retain(|node| {
        fields::removable(ui, &format!("{node} from the frame"), |ui| {
            actions.on_click(node_link(ui, graph, node), Action::GoTo(Selection::node(node)));
        })
    });
    let framed =
        |node: &str| graph.layout.frames.iter().any(|(_, frame)| frame.nodes.iter().any(|member| member == node));
    let added = fields::add_menu(ui, "Add a node", graph.names().filter(|node| !framed(node)));
    frame.nodes.extend(added.map(str::to_owned));
    if frame != *original {
        actions.edit(&format!("editing {name}"), move |draft| draft.graph_mut().layout.frames.insert(name, frame));
    }
}

pub fn note(ui: &mut Ui, view: &View, actions: &mut Actions, index: usize, focus: bool) {
    let Some(mut text) = view.graph.layout.notes.get(index).map(|note| note.text.clone()) else { return };
    let field = fields::paragraph(ui, "Text of the note", &mut text);
    if focus {
        field.request_focus();
    }
    if field.changed() {
        actions.edit("editing a note", move |draft| draft.graph_mut().layout.notes[index].text = text);
    }
    if ui.button("Remove note").clicked() {
        actions.edit("removing a note", move |draft| draft.graph_mut().layout.notes.remove(index));
        actions.select(Selection::Nothing);
    }
}
