//! Stimuli: kinds of event, with what starts them, their conditions and the details that they ask for.

use super::{
    choice,
    kind::{CardRow, Connection, Form, Kind, WireDrop, WireResult},
    shared_fields, subjects,
};
use crate::{
    Draft,
    document::{Scope, details, formula_text::term, is_feeling, named::check_word},
    prelude::*,
};
use affectgraph::graph::{Among, Condition, Detail, Stimulus, Table};
use std::mem::discriminant;

const NEW: &str = "A new one";

pub const STIMULUS: Kind = Kind {
    kind: NodeKind::Stimulus,
    help: "A kind of event. The game sends it, or it starts itself.",
    hue: Hue::YELLOW,
    icon: |pen| pen.polygon(&[(-0.7, -0.95), (0.95, 0.0), (-0.7, 0.95)]),
    column: 0,
    card: CardRow::FireButton,
    form,
    init: |_, _, _| {},
    convert: |_, _| {},
    formulas,
    accepts: |source, _| !source.of_event,
    wire,
};

fn formulas(body: &mut Body) -> Vec<&mut String> {
    let Body::Stimulus(stimulus) = body else { return Vec::new() };
    stimulus.requires.iter_mut().map(|condition| &mut condition.that).chain(&mut stimulus.when).collect()
}

/// A Choice comes to perform it. Any other source comes to start it.
fn wire(wire: &WireDrop) -> WireResult {
    let Some(mut fields) = wire.source.node.choice().cloned() else { return start_by(wire) };
    if fields.performs().contains(&wire.to) {
        return Err("one of its options performs that already");
    }
    choice::perform(&mut fields, wire.to, wire.target);
    let hint = format!("An option of {} performs it", wire.source.name);
    Ok(Connection::Change { node: wire.source.name.to_owned(), body: Body::Choice(fields).into(), hint })
}

fn needs_details(stimulus: &Stimulus) -> bool {
    stimulus.details.iter().any(|(_, kind)| matches!(kind, Detail::Subject | Detail::Number(None)))
}

/// A formula that is true while a node is high, or is in its first state.
fn is_high(graph: &Graph, node: &str) -> String {
    let range = range_of(graph, node);
    let level = rounded(range.high - (range.high - range.clamp(0.0)) / 2.0, range);
    let has_number = graph.kind(node).is_some_and(NodeKind::has_number);
    if has_number { format!("{} > {level}", term(graph, node)) } else { term(graph, node) }
}

/// Adds the source to the Stimulus's `when`.
fn start_by(wire: &WireDrop) -> WireResult {
    let (&WireDrop { graph, source, to, target }, mut body) = (wire, wire.target.body.clone());
    let Body::Stimulus(stimulus) = &mut body else { return wire.edge(source.usual_order()) };
    if source.of_event {
        return Err("one event cannot start another, so push an Emotion from this and wire that");
    } else if needs_details(stimulus) {
        return Err("it needs a detail, which an event that starts itself cannot have");
    } else if stimulus.when.is_some() && target.inputs().iter().any(|input| input == source.name) {
        return Err("it reads that already; change its formula in the inspector");
    }
    let test = is_high(graph, source.name);
    let hint = format!("It starts when {test}");
    stimulus.when = Some(match stimulus.when.take() {
        Some(old) if old.contains(" or ") => format!("({old}) and {test}"),
        Some(old) => format!("{old} and {test}"),
        None => test,
    });
    if stimulus.among == Among::Nobody && is_feeling(graph, source.name) {
        stimulus.among = shared_fields::subjects_of(source.name, source.node);
    }
    Ok(Connection::Change { node: to.to_owned(), body: body.into(), hint })
}

fn trigger(ui: &mut Ui, view: &View, name: &str, stimulus: &mut Stimulus) {
    section(ui, "Trigger");
    let first = nodes_of(view.graph, NodeKind::Emotion).next().map_or("0".into(), |node| is_high(view.graph, node));
    let checkbox = fields::optional(ui, "It starts itself when…", &mut stimulus.when, first);
    if checkbox.on_hover_text("The game can still send it").changed() && stimulus.when.is_none() {
        stimulus.among = Among::Nobody;
    }
    if let Some(when) = &mut stimulus.when {
        formula_field::field(ui, "When", when, view, (Scope::When, stimulus.among != Among::Nobody));
        help(ui, "It happens to the character each time that this turns true. A subject, “it”, is the event's actor.");
    }
    if stimulus.when.is_some() || stimulus.among != Among::Nobody {
        let when = stimulus.when.as_deref().unwrap_or_default();
        shared_fields::among(ui, view.graph, name, "the trigger", when, &mut stimulus.among);
    }
}

fn form(ui: &mut Ui, form: &mut Form, body: &mut Body) {
    let Body::Stimulus(stimulus) = body else { return };
    ui.scope(|ui| trigger(ui, form.view, form.name, stimulus));
    section(ui, "Conditions");
    conditions(ui, form.view, &mut stimulus.requires);
    ui.scope(|ui| detail_fields(ui, form.view, form.actions, form.name));
}

fn conditions(ui: &mut Ui, view: &View, conditions: &mut Vec<Condition>) {
    help(ui, "The event is refused unless all of these hold. A name reads the actor; target.Name reads the target.");
    let mut count = 0;
    conditions.retain_mut(|condition| {
        count += 1;
        formula_field::field(ui, &format!("Condition {count}"), &mut condition.that, view, (Scope::Condition, true));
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
                check_word(graph, new).map(|()| renamed = Some((name.to_owned(), new.to_owned())))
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
        let mut fresh = (1..).map(|number| format!("detail{number}")).filter(|name| check_word(graph, name).is_ok());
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
        actions.edit("renaming a detail", move |draft| subjects::rename(draft, &old, &new));
    }
}

/// Gives a Stimulus its details, and keeps other stimuli, its edges, its events and its performers sound.
fn store(draft: &mut Draft, stimulus: &str, own: Table<Detail>) {
    let (mut changed, old) = (vec![stimulus.to_owned()], details::of_graph(&draft.graph));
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
    let gone = |about: &str| old.get(about).is_some() && !own.get(about).copied().is_some_and(details::is_subject);
    draft.each_edge_mut(|from, edge| drop(edge.about.take_if(|about| from == stimulus && gone(about))));
    let graph = draft.graph.clone();
    let is_subject = |all: &Table<Detail>, name: &str| all.get(name).copied().map(details::is_subject);
    draft.each_node_mut(|_, node| {
        let Body::Choice(fields) = &mut node.body else { return };
        for (_, option) in fields.options.iter_mut() {
            let Some(performed) = option.perform.clone().filter(|name| changed.contains(name)) else { continue };
            option.with.retain(|name, _| own.get(name).is_none() || is_subject(&own, name) == is_subject(&old, name));
            choice::option::fit_details(option, graph.node(&performed));
        }
    });
    for scenario in draft.all_scenarios_mut() {
        let before = scenario.clone();
        let affected = details::events(scenario).filter(|event| changed.contains(&event.stimulus));
        affected.for_each(|event| details::repair(&graph, &before, event));
        let random = scenario.background.events.iter_mut().filter(|event| changed.contains(&event.stimulus));
        random.for_each(|event| details::repair_random(&graph, &before, event));
    }
}
