//! The list of breakpoints, each as a sentence to edit.

use crate::{document::timeline::states_of, prelude::*, simulation::UserBreakpoint};
use affectgraph::{
    graph::spell_in_formula,
    lab::{Crossing, Trigger},
};

const WAYS: [(&str, Crossing); 3] =
    [("rises to", Crossing::Up), ("falls to", Crossing::Down), ("crosses", Crossing::Either)];
const NAME_WIDTH: f32 = 150.0;

pub fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    toolbar(ui, view, actions);
    let (palette, breakpoints) = (Palette::of(ui), &view.sim.breakpoints);
    let (mut list, mut removed) = (breakpoints.list.clone(), None);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, breakpoint) in list.iter_mut().enumerate() {
            let name = format!("breakpoint {}", index + 1);
            ui.horizontal(|ui| {
                if icon_button(ui, Icon::Remove, &format!("Remove {name}")).clicked() {
                    removed = Some(index);
                }
                let switch = ui.checkbox(&mut breakpoint.enabled, (index + 1).to_string());
                switch.accessible_name(format!("Enable {name}")).on_hover_text("Whether it pauses the run");
                sentence(ui, &name, breakpoint, view);
                if let Some(fault) = breakpoints.fault(index) {
                    ui.add(Label::new(RichText::new(fault).color(palette.error)).truncate());
                } else if let Some(hit) = breakpoints.hits_at(view.sim.step()).find(|hit| hit.breakpoint == index) {
                    ui.add(Label::new(RichText::new(format!("Hit: {}", hit.what)).color(palette.warning)).truncate());
                }
            });
        }
        if list.is_empty() {
            ui.weak("No breakpoints. Add one, and playing pauses at the very tick at which it happens.");
        }
    });
    if let Some(index) = removed {
        list.remove(index);
    }
    if list != breakpoints.list {
        actions.push(Action::SetBreakpoints(list));
    }
}

fn toolbar(ui: &mut Ui, view: &View, actions: &mut Actions) {
    ui.horizontal(|ui| {
        ui.menu_button("Add a breakpoint", |ui| {
            for (title, trigger) in templates(view) {
                let button = ui.add_enabled(trigger.is_some(), Button::new(title));
                if button.on_disabled_hover_text("The graph has no such node").clicked() {
                    let mut list = view.sim.breakpoints.list.clone();
                    list.extend(trigger.map(|trigger| breakpoint(view, trigger, None)));
                    actions.push(Action::SetBreakpoints(list));
                }
            }
        });
        break_when(ui, view, actions);
        let run = ui.add_enabled(view.sim.breakpoints.any_armed(), Button::new("Run to next"));
        let run = run.on_hover_text("Skip ahead to the next hit").on_disabled_hover_text("Add or enable a breakpoint");
        actions.on_click(run, Action::RunToBreakpoint);
    });
}

/// One on a feeling is toward the subject that is shown.
fn breakpoint(view: &View, trigger: Trigger, who: Option<String>) -> UserBreakpoint {
    let toward = match &trigger {
        Trigger::Crosses { node, .. } | Trigger::Changes { label: node, .. } => view.sim.subject_for(node),
        _ => None,
    };
    UserBreakpoint { enabled: true, trigger, who, toward: toward.map(str::to_owned) }
}

fn middle(graph: &Graph, node: &str) -> f64 {
    let range = range_of(graph, node);
    range.low.midpoint(range.high)
}

/// A new breakpoint of each kind, on the selected node where that fits.
fn templates(view: &View) -> [(&'static str, Option<Trigger>); 5] {
    let graph = view.graph;
    let first = |fits: fn(NodeKind) -> bool| {
        let selected = view.selection.nodes().find(|name| graph.kind(name).is_some_and(fits));
        let moving = names_where(graph, |kind| fits(kind) && kind.is_dynamic()).next();
        selected.or(moving).or(names_where(graph, fits).next()).map(str::to_owned)
    };
    let (number, way) = (first(NodeKind::has_number).map(|node| (middle(graph, &node), node)), Crossing::Up);
    let formula = number.as_ref().map(|(level, node)| format!("{} > {}", spell_in_formula(node), short_number(*level)));
    [
        ("A value crosses a level", number.map(|(level, node)| Trigger::Crosses { node, level, way })),
        ("A label or a choice changes", first(NodeKind::has_states).map(|label| Trigger::Changes { label, to: None })),
        ("A stimulus fires", first(|kind| kind == NodeKind::Stimulus).map(|stimulus| Trigger::Fires { stimulus })),
        ("An expectation fails", Some(Trigger::Fails)),
        ("A formula becomes true", Some(Trigger::Holds { formula: formula.unwrap_or_default() })),
    ]
}

/// A menu of breakpoints for the selected node and the chosen character.
pub fn break_when(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let Some(node) = view.selection.single_node().map(str::to_owned) else { return };
    let menu = ui.menu_button("Break when…", |ui| {
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for (words, trigger) in suggestions(view.graph, &node) {
                let words = view.sim.subject_for(&node).map_or(words.clone(), |it| format!("toward {it} {words}"));
                if ui.button(format!("{node} {words}")).clicked() {
                    let breakpoint = breakpoint(view, trigger, Some(view.sim.who.clone()));
                    let mut list = view.sim.breakpoints.list.clone();
                    list.retain(|other| UserBreakpoint { enabled: true, ..other.clone() } != breakpoint);
                    list.push(breakpoint);
                    actions.push(Action::SetBreakpoints(list));
                    actions.say(format!("Playing pauses when {node} {words}. Change that in the Breakpoints tab."));
                }
            }
        });
    });
    menu.response.on_hover_text(format!("Add a breakpoint on {node} for {}", view.sim.who));
}

fn suggestions(graph: &Graph, name: &str) -> Vec<(String, Trigger)> {
    if graph.kind(name) == Some(NodeKind::Stimulus) {
        return vec![("fires".into(), Trigger::Fires { stimulus: name.into() })];
    }
    if let Some(states) = graph.node(name).and_then(|node| node.states()) {
        let changes = |to: Option<&str>| {
            let words = to.map_or("changes".into(), |state| format!("becomes {state}"));
            (words, Trigger::Changes { label: name.into(), to: to.map(str::to_owned) })
        };
        return [None].into_iter().chain(states.into_iter().map(Some)).map(changes).collect();
    }
    let (range, middle) = (range_of(graph, name), middle(graph, name));
    let levels = [(WAYS[0], range.high), (WAYS[0], middle), (WAYS[1], middle), (WAYS[1], range.low)];
    let crosses = |((verb, way), level)| {
        (format!("{verb} {}", short_number(level)), Trigger::Crosses { node: name.into(), level, way })
    };
    levels.map(crosses).into()
}

fn sentence(ui: &mut Ui, name: &str, breakpoint: &mut UserBreakpoint, view: &View) {
    let (graph, scenario) = (view.graph, view.scenario);
    let mut pick_node = |ui: &mut Ui, node: &mut String, fits: fn(NodeKind) -> bool| {
        let field = format!("Node of {name}");
        let is_new = cell(ui, NAME_WIDTH, |ui| fields::pick(ui, &field, node, names_where(graph, fits)));
        if is_new {
            breakpoint.toward = view.sim.subject_for(node).map(str::to_owned);
        }
        if view.sim.is_directed(node) || breakpoint.toward.is_some() {
            ui.weak("toward");
            let field = format!("Subject of {name}");
            cell(ui, 110.0, |ui| {
                fields::pick_or(ui, &field, "all together", &mut breakpoint.toward, scenario.subjects())
            });
        }
        is_new
    };
    ui.weak("For");
    let (field, cast) = (format!("Character of {name}"), scenario.cast.names());
    cell(ui, 120.0, |ui| fields::pick_or(ui, &field, "anyone", &mut breakpoint.who, cast));
    ui.weak("when");
    match &mut breakpoint.trigger {
        Trigger::Crosses { node, level, way } => {
            if pick_node(ui, node, NodeKind::has_number) && !range_of(graph, node).contains(*level) {
                *level = middle(graph, node);
            }
            cell(ui, 90.0, |ui| fields::variant(ui, &format!("Direction of {name}"), way, WAYS));
            fields::number(ui, &format!("Level of {name}"), level, range_of(graph, node).span(), fields::ANY);
        }
        Trigger::Changes { label, to } => {
            if pick_node(ui, label, NodeKind::has_states) {
                *to = None;
            }
            ui.weak("changes to");
            let states = states_of(graph, label);
            cell(ui, 120.0, |ui| fields::pick_or(ui, &format!("State of {name}"), "any state", to, states));
        }
        Trigger::Fires { stimulus } => {
            pick_node(ui, stimulus, |kind| kind == NodeKind::Stimulus);
            ui.weak("fires");
        }
        Trigger::Holds { formula } => {
            fields::line(ui, &format!("Formula of {name}"), formula, 2.0 * NAME_WIDTH);
            ui.weak("becomes true");
        }
        _ => _ = ui.label("an expectation fails"),
    }
}
