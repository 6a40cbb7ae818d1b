//! Stimuli: kinds of event, with their conditions and the details that they ask for.

use super::{
    choice,
    kind::{CardRow, Connection, Form, Kind, WireDrop, WireResult},
};
use crate::{
    Draft,
    document::{Scope, details, formula_text},
    prelude::*,
};
use affectgraph::{
    graph::{Condition, Detail, EVENT_SUBJECTS, NameError, Table, spell_in_formula},
    lab::{EventEntry, Scenario},
};
use std::mem::discriminant;

const NEW: &str = "A new one";

pub const STIMULUS: Kind = Kind {
    kind: NodeKind::Stimulus,
    help: "A kind of event that the game sends.",
    hue: Hue::YELLOW,
    icon: |pen| pen.polygon(&[(-0.7, -0.95), (0.95, 0.0), (-0.7, 0.95)]),
    column: 0,
    card: CardRow::FireButton,
    form,
    init: |_, _, _| {},
    convert: |_, _| {},
    formulas,
    accepts: |source, _| source.kind == NodeKind::Choice,
    wire,
};

fn formulas(body: &mut Body) -> Vec<&mut String> {
    let Body::Stimulus(stimulus) = body else { return Vec::new() };
    stimulus.requires.iter_mut().map(|condition| &mut condition.that).collect()
}

/// A Choice comes to perform it. For any other source, the library says why there can be no edge.
fn wire(wire: &WireDrop) -> WireResult {
    let Some(mut fields) = wire.source.node.choice().cloned() else { return wire.edge(wire.source.usual_order()) };
    if fields.performs().contains(&wire.to) {
        return Err("one of its options performs that already");
    }
    if !choice::can_be_performed(wire.target) {
        return Err("its events need a detail that a Choice cannot give");
    }
    choice::perform(&mut fields, wire.to);
    let hint = format!("An option of {} performs it", wire.source.name);
    Ok(Connection::Change { node: wire.source.name.to_owned(), body: Body::Choice(fields).into(), hint })
}

fn form(ui: &mut Ui, form: &mut Form, body: &mut Body) {
    let Body::Stimulus(stimulus) = body else { return };
    section(ui, "Conditions");
    conditions(ui, form.view.graph, &mut stimulus.requires);
    ui.scope(|ui| detail_fields(ui, form.view, form.actions, form.name));
}

fn conditions(ui: &mut Ui, graph: &Graph, conditions: &mut Vec<Condition>) {
    help(ui, "The event is refused unless all of these hold. A name reads the actor; target.Name reads the target.");
    let mut count = 0;
    conditions.retain_mut(|condition| {
        count += 1;
        formula_field::field(ui, &format!("Condition {count}"), &mut condition.that, graph, Scope::Condition);
        fields::removable(ui, &format!("condition {count}"), |ui| {
            fields::line(ui, "What to tell the player if not", &mut condition.reason, ui.available_width())
                .accessible_name(format!("Reason {count}"));
        })
    });
    if ui.button("Add a condition").clicked() {
        conditions.push(Condition::new("1 > 0", ""));
    }
}

/// A detail's name means the same in every Stimulus, so renaming it or changing its kind changes them all.
fn detail_fields(ui: &mut Ui, view: &View, actions: &mut Actions, stimulus: &str) {
    let graph = view.graph;
    let Some(Body::Stimulus(original)) = graph.node(stimulus).map(|node| &node.body) else { return };
    let (mut own, all, mut renamed) = (original.details.clone(), details::of_graph(graph), None);
    section(ui, "Details");
    help(ui, "What each event says besides who takes part. A Formula reads event.worth, or Taste[item].");
    let mut count = 0;
    own.retain(|name, kind| {
        count += 1;
        let stays = removable(ui, &format!("detail {name}"), |ui| {
            NameField::new(&format!("Detail {count}"), name).show_checked(ui, 110.0, |new| {
                check_word(new, &all).map(|()| renamed = Some((name.to_owned(), new.to_owned())))
            });
            let kinds =
                [("Subject", Detail::Subject), ("Subjects", Detail::Subjects), ("Number", Detail::Number(Some(1.0)))];
            fields::variant(ui, &format!("Kind of {name}"), kind, kinds);
        });
        if let Detail::Number(usual) = kind {
            ui.horizontal(|ui| {
                let tick = fields::optional(ui, "If not given, it is", usual, 1.0);
                tick.accessible_name(format!("{name} may be left out"))
                    .on_hover_text("Otherwise every event must give it");
                usual.as_mut().map(|usual| fields::number(ui, &format!("Usual {name}"), usual, 2.0, ANY));
            });
        }
        stays
    });
    let others = all.names().filter(|name| original.details.get(name).is_none());
    if let Some(name) = fields::add_menu(ui, "Add a detail", [NEW].into_iter().chain(others)) {
        let mut fresh = (1..).map(|number| format!("detail{number}")).filter(|name| all.get(name).is_none());
        match all.get(name) {
            Some(kind) => own.insert(name, *kind),
            None => own.insert(fresh.next().unwrap_or_default(), Detail::Number(Some(1.0))),
        };
    }
    if own != original.details {
        let name = stimulus.to_owned();
        actions.edit(&format!("editing {name}"), move |draft| store(draft, &name, own));
    }
    if let Some((old, new)) = renamed {
        actions.edit("renaming a detail", move |draft| rename(draft, &old, &new));
    }
}

fn check_word(name: &str, all: &Table<Detail>) -> Result<(), String> {
    if all.get(name).is_some() || Detail::is_reserved(name) {
        return Err(NameError::Taken.to_string());
    }
    if spell_in_formula(name) == name { Ok(()) } else { Err("a detail's name is one plain word".into()) }
}

fn each_about(graph: &mut Graph, mut change: impl FnMut(&str, &mut Option<String>)) {
    for (index, from) in graph.edges().map(|link| (link.index, link.from.to_owned())).collect::<Vec<_>>() {
        if let Some(edge) = graph.edge_mut(index) {
            change(&from, &mut edge.about);
        }
    }
}

fn events(scenario: &mut Scenario) -> impl Iterator<Item = &mut EventEntry> {
    let actions = scenario.timeline.iter_mut().map(|entry| &mut entry.action);
    actions.filter_map(|action| if let EntryAction::Event(event) = action { Some(event) } else { None })
}

/// Gives a Stimulus its details, and keeps other stimuli, its edges and its events sound.
fn store(draft: &mut Draft, stimulus: &str, own: Table<Detail>) {
    let mut changed = vec![stimulus.to_owned()];
    draft.each_node_mut(|name, node| {
        let Body::Stimulus(fields) = &mut node.body else { return };
        if name == stimulus {
            fields.details = own.clone();
        }
        for (detail, kind) in fields.details.iter_mut() {
            if let Some(new) = own.get(detail).filter(|new| discriminant(*new) != discriminant(kind)) {
                *kind = *new;
                changed.push(name.to_owned());
            }
        }
    });
    let gone =
        |about: &str| !EVENT_SUBJECTS.contains(&about) && !own.get(about).copied().is_some_and(details::is_subject);
    each_about(draft.graph_mut(), |from, about| drop(about.take_if(|about| from == stimulus && gone(about))));
    let graph = draft.graph.clone();
    for scenario in draft.all_scenarios_mut() {
        let before = scenario.clone();
        let affected = events(scenario).filter(|event| changed.contains(&event.stimulus));
        affected.for_each(|event| details::repair(&graph, &before, event));
    }
}

fn rename(draft: &mut Draft, old: &str, new: &str) {
    draft.each_node_mut(|_, node| {
        if let Body::Stimulus(fields) = &mut node.body {
            fields.details.rename(old, new);
        } else if let Body::Formula(formula) = &mut node.body {
            formula_text::rename_detail(&mut formula.is, old, new);
        }
    });
    each_about(draft.graph_mut(), |_, about| *about = about.take().map(|it| if it == old { new.into() } else { it }));
    draft.all_scenarios_mut().flat_map(events).for_each(|event| _ = event.details.rename(old, new));
}
