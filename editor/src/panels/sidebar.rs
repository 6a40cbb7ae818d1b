//! The left panel: things to do to the character, and the list of nodes.

use crate::{
    nodes::{self, kind::CardRow, paint_kind},
    panels::{cast::CastList, game::event_setup},
    parse_number,
    prelude::*,
};
use egui::{Slider, TextEdit};

#[derive(Default)]
pub struct Sidebar {
    pub tab: Tab,
    search: String,
    cast: CastList,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Stimuli,
    Nodes,
    Cast,
}

impl Sidebar {
    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        ui.horizontal(|ui| {
            let all = [
                (Tab::Stimuli, "Stimuli", "Do things to the chosen character"),
                (Tab::Nodes, "Nodes", "Every node, with its value"),
                (Tab::Cast, "Cast", "Characters, things and archetypes"),
            ];
            tabs(ui, &mut self.tab, all);
        });
        ui.separator();
        match self.tab {
            Tab::Stimuli => stimuli(ui, view, actions),
            Tab::Nodes => self.nodes(ui, view, actions),
            Tab::Cast => self.cast.show(ui, view, actions),
        }
    }

    fn nodes(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        let search = TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY);
        ui.add(search).accessible_name("Search nodes");
        let (graph, wanted) = (view.graph, self.search.trim().to_lowercase());
        let found: Vec<_> = graph.nodes().filter(|(name, _)| name.to_lowercase().contains(&wanted)).collect();
        if found.is_empty() {
            let hint = "Double-click the canvas to add a node.";
            ui.weak(if wanted.is_empty() { hint } else { "No node has this name." });
        }
        ScrollArea::vertical().id_salt("nodes").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for &kind in NodeKind::ALL {
                for (index, (name, node)) in found.iter().filter(|(_, node)| node.kind() == kind).enumerate() {
                    if index == 0 {
                        ui.add_space(3.0);
                        section(ui, kind.name());
                    }
                    gauge(ui, view, actions, name, node, kind == NodeKind::Trait && graph.is_settable(name));
                }
            }
        });
    }
}

fn actor(ui: &mut Ui, view: &View, actions: &mut Actions) {
    ui.weak("Done by");
    let mut actor = view.actor.map(str::to_owned);
    let list = fields::pick_or(ui, "Actor", "nobody", &mut actor, view.scenario.subjects());
    list.on_hover_text("Who or what does it to the chosen character");
    if actor.as_deref() != view.actor {
        actions.push(Action::ChooseActor(actor));
    }
}

fn stimuli(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let graph = view.graph;
    match &view.sim.game {
        Some(game) => event_setup::show(ui, game, graph, actions),
        None => _ = ui.horizontal(|ui| actor(ui, view, actions)),
    }
    let of_kind = |kind| graph.nodes().filter(move |(_, node)| node.kind() == kind);
    ScrollArea::vertical().id_salt("stimuli").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        if of_kind(NodeKind::Stimulus).next().is_none() {
            ui.weak("Add a Stimulus to the graph, and a button to fire it appears here.");
        }
        for (name, node) in of_kind(NodeKind::Stimulus) {
            let refusal = view.refusal(name);
            let button = ui.add_enabled_ui(refusal.is_none(), |ui| row(ui, name, node.kind(), String::new(), None));
            let button = button.inner.accessible_name(format!("Fire {name} at {}", view.sim.character_name()));
            if let Some(reason) = refusal {
                button.on_disabled_hover_text(format!("{name} is refused: {reason}"));
            } else if button.on_hover_ui(|ui| describe(ui, name, node)).clicked() {
                actions.push(Action::Fire(name.to_owned()));
            }
        }
        for (index, (name, node)) in of_kind(NodeKind::Signal).enumerate() {
            if index == 0 {
                section(ui, "Signals");
            }
            gauge(ui, view, actions, name, node, true);
        }
    });
}

fn describe(ui: &mut Ui, name: &str, node: &Node) {
    ui.strong(name);
    ui.label(nodes::description(node));
    let details: Vec<&str> = node.details().map(|(name, _)| name).collect();
    if !details.is_empty() {
        ui.weak(format!("Details: {}. Change them in the inspector after firing.", details.join(", ")));
    }
}

/// A button as wide as the panel, with the kind's icon, a name and a value. One that cannot be selected has a frame.
fn row(ui: &mut Ui, name: &str, kind: NodeKind, value: String, selected: Option<bool>) -> Response {
    let palette = Palette::of(ui);
    let icon = egui::AtomExt::atom_size(egui::Atom::default(), vec2(10.0, 10.0));
    let button = Button::new((icon, egui::AtomExt::atom_shrink(name, true))).truncate();
    let button = button.right_text(RichText::new(value).color(palette.weak));
    let button = button.selected(selected == Some(true)).frame_when_inactive(selected != Some(false));
    let response = ui.add(button.min_size(vec2(ui.available_width(), ROW_HEIGHT)));
    paint_kind(ui.painter(), kind, response.rect.left_center() + vec2(11.0, 0.0), 5.0, palette.kind(kind));
    response
}

/// A node with its value, and a slider under it if it is `settable`.
fn gauge(ui: &mut Ui, view: &View, actions: &mut Actions, name: &str, node: &Node, settable: bool) {
    let value = view.sim.shown_value(name);
    let text = match nodes::of(node.kind()).card {
        CardRow::State => view.sim.shown_state(name).map(str::to_owned),
        CardRow::FireButton => None,
        CardRow::Gauge | CardRow::Slider => value.map(|value| value_text(value, node.range())),
    };
    let button = row(ui, name, node.kind(), text.unwrap_or_default(), Some(view.selection.has_node(name)));
    let button = button.accessible_name(format!("Go to {name}")).on_hover_ui(|ui| describe(ui, name, node));
    actions.on_click(button, Action::GoTo(Selection::node(name)));
    let Some((value, range)) = value.zip(node.range()).filter(|(_, range)| settable && range.span() > 0.0) else {
        return;
    };
    ui.horizontal(|ui| {
        ui.add_space(22.0);
        ui.spacing_mut().slider_width = ui.available_width() - 10.0;
        // The value goes through text, so that 0.1 is not saved as 0.10000000149.
        let before = parse_number(&value.to_string()).unwrap_or_default();
        let mut value = before;
        let slider = Slider::new(&mut value, range.low..=range.high).show_value(false);
        if ui.add(slider).accessible_name(format!("Set {name}")).changed() && value != before {
            actions.push(Action::SetValue(name.to_owned(), value));
        }
    });
}
