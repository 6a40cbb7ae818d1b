//! The list of breakpoints, each as a sentence to edit.

use crate::{
    simulation::UserBreakpoint,
    studio::Studio,
    theme::Palette,
    widgets::{
        Icon,
        fields::{self, cell, names_where, range_of},
        icon_button,
    },
};
use affectgraph::{
    graph::{Graph, NodeKind, spell_in_formula},
    lab::{Crossing, Scenario, Trigger, short_number},
};
use egui::{Button, Label, RichText, ScrollArea, Ui};

const WAYS: [(&str, Crossing); 3] =
    [("rises to", Crossing::Up), ("falls to", Crossing::Down), ("crosses", Crossing::Either)];
const NAME_WIDTH: f32 = 150.0;

#[derive(Default)]
pub struct BreakpointList;

impl BreakpointList {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        toolbar(ui, studio);
        let (graph, scenario, palette, mut removed) = (studio.graph(), studio.scenario(), Palette::of(ui), None);
        let (step, breakpoints) = (studio.sim.step(), &mut studio.sim.breakpoints);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for place in 0..breakpoints.list.len() {
                let (name, before) = (format!("breakpoint {}", place + 1), breakpoints.list[place].clone());
                ui.horizontal(|ui| {
                    if icon_button(ui, Icon::Remove, &format!("Remove {name}")).clicked() {
                        removed = Some(place);
                    }
                    let switch = ui.checkbox(&mut breakpoints.list[place].enabled, (place + 1).to_string());
                    switch.accessible_name(format!("Enable {name}")).on_hover_text("Whether it pauses the run");
                    sentence(ui, &name, &mut breakpoints.list[place], &graph, &scenario);
                    if let Some(fault) = breakpoints.fault(place) {
                        ui.add(Label::new(RichText::new(fault).color(palette.error)).truncate());
                    } else if let Some(hit) = breakpoints.hits_at(step).find(|hit| hit.breakpoint == place) {
                        ui.add(
                            Label::new(RichText::new(format!("Hit: {}", hit.what)).color(palette.warning)).truncate(),
                        );
                    }
                });
                // Its fault is known only in the next frame.
                if breakpoints.list[place] != before {
                    ui.request_repaint();
                }
            }
            if breakpoints.list.is_empty() {
                ui.weak("No breakpoints. Add one, and playing pauses at the very tick at which it happens.");
            }
        });
        if let Some(place) = removed {
            breakpoints.list.remove(place);
        }
    }
}

fn toolbar(ui: &mut Ui, studio: &mut Studio) {
    ui.horizontal(|ui| {
        ui.menu_button("Add a breakpoint", |ui| {
            for (title, trigger) in blanks(studio) {
                let button = ui.add_enabled(trigger.is_some(), Button::new(title));
                if button.on_disabled_hover_text("The graph has no such node").clicked() {
                    studio.sim.breakpoints.list.extend(trigger.map(|trigger| UserBreakpoint {
                        enabled: true,
                        trigger,
                        who: None,
                    }));
                }
            }
        });
        break_when(ui, studio);
        let run = ui.add_enabled(studio.sim.breakpoints.any_armed(), Button::new("Run to next"));
        if run
            .on_hover_text("Skip ahead to the next hit")
            .on_disabled_hover_text("Add or enable a breakpoint")
            .clicked()
        {
            studio.sim.run_to_next_breakpoint();
        }
    });
}

fn middle(graph: &Graph, node: &str) -> f64 {
    let range = range_of(graph, node);
    range.low.midpoint(range.high)
}

/// One of each kind, about the selected node where that fits.
fn blanks(studio: &Studio) -> [(&'static str, Option<Trigger>); 5] {
    let graph = studio.graph();
    let first = |fits: fn(NodeKind) -> bool| {
        let selected = studio.selection.nodes().find(|name| graph.kind(name).is_some_and(fits));
        let moving = names_where(&graph, |kind| fits(kind) && kind.is_dynamic()).next();
        selected.or(moving).or(names_where(&graph, fits).next()).map(str::to_owned)
    };
    let (number, way) = (first(NodeKind::has_number).map(|node| (middle(&graph, &node), node)), Crossing::Up);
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
pub fn break_when(ui: &mut Ui, studio: &mut Studio) {
    let Some(node) = studio.selection.single_node().map(str::to_owned) else { return };
    let menu = ui.menu_button("Break when…", |ui| {
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for (words, trigger) in suggestions(&studio.graph(), &node) {
                if ui.button(format!("{node} {words}")).clicked() {
                    let stop = UserBreakpoint { enabled: true, trigger, who: Some(studio.sim.who.clone()) };
                    studio
                        .sim
                        .breakpoints
                        .list
                        .retain(|other| (&other.trigger, &other.who) != (&stop.trigger, &stop.who));
                    studio.sim.breakpoints.list.push(stop);
                    studio.say(format!("Playing pauses when {node} {words}. Change that in the Breakpoints tab."));
                }
            }
        });
    });
    menu.response.on_hover_text(format!("Add a breakpoint on {node} for {}", studio.sim.who));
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

fn sentence(ui: &mut Ui, name: &str, stop: &mut UserBreakpoint, graph: &Graph, scenario: &Scenario) {
    let pick_node = |ui: &mut Ui, node: &mut String, fits: fn(NodeKind) -> bool| {
        cell(ui, NAME_WIDTH, |ui| fields::pick(ui, &format!("Node of {name}"), node, names_where(graph, fits)))
    };
    ui.weak("For");
    one_or_any(ui, &format!("Character of {name}"), &mut stop.who, "anyone", scenario.cast.names());
    ui.weak("when");
    match &mut stop.trigger {
        Trigger::Crosses { node, level, way } => {
            if pick_node(ui, node, NodeKind::has_number) && !range_of(graph, node).contains(*level) {
                *level = middle(graph, node);
            }
            cell(ui, 90.0, |ui| {
                let shown = WAYS.iter().find(|(_, other)| other == way).map_or("", |(verb, _)| verb);
                fields::menu(ui, &format!("Direction of {name}"), shown, |ui| {
                    for (verb, other) in WAYS {
                        ui.selectable_value(way, other, verb);
                    }
                });
            });
            fields::number(ui, &format!("Level of {name}"), level, range_of(graph, node).span(), fields::ANY);
        }
        Trigger::Changes { label, to } => {
            if pick_node(ui, label, NodeKind::has_states) {
                *to = None;
            }
            ui.weak("changes to");
            let states = graph.node(label).and_then(|node| node.states());
            one_or_any(ui, &format!("State of {name}"), to, "any state", states.into_iter().flatten());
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

fn one_or_any<'a>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<String>,
    any: &str,
    options: impl Iterator<Item = &'a str>,
) {
    cell(ui, 120.0, |ui| {
        fields::menu(ui, name, &value.clone().unwrap_or_else(|| any.into()), |ui| {
            ui.selectable_value(value, None, any);
            for option in options {
                ui.selectable_value(value, Some(option.to_owned()), option);
            }
        });
    });
}
