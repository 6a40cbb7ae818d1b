//! The details that a Stimulus asks for, and those that an event gives.

use crate::{
    document::{Draft, details, formula_text},
    studio::Studio,
    widgets::{
        fields::{self, ANY, NameField, help, removable, row},
        section,
    },
};
use affectgraph::{
    graph::{Body, Detail, EVENT_SUBJECTS, Graph, NameError, Table, spell_in_formula},
    lab::{Action, EventEntry, Given, Scenario},
};
use egui::{Label, Ui};
use std::mem::discriminant;

const NEW: &str = "A new one";

/// A name means the same in every Stimulus, so a new name or kind reaches them all.
pub fn asked(ui: &mut Ui, studio: &mut Studio, stimulus: &str) {
    let graph = studio.graph();
    let Some(Body::Stimulus(original)) = graph.node(stimulus).map(|node| &node.body) else { return };
    let (mut own, all, mut renamed) = (original.details.clone(), details::of_graph(&graph), None);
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
                let mut optional = usual.is_some();
                let tick = ui
                    .checkbox(&mut optional, "If not given, it is")
                    .accessible_name(format!("{name} may be left out"));
                if tick.on_hover_text("Otherwise every event must give it").changed() {
                    *usual = optional.then_some(1.0);
                }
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
        studio.edit(&format!("editing {stimulus}"), |draft| store(draft, stimulus, own));
    }
    if let Some((old, new)) = renamed {
        studio.edit("renaming a detail", |draft| rename(draft, &old, &new));
    }
}

fn check_word(name: &str, all: &Table<Detail>) -> Result<(), String> {
    if all.get(name).is_some() || Detail::is_reserved(name) {
        Err(NameError::Taken.to_string())
    } else if spell_in_formula(name) != name {
        Err("a detail's name is one plain word".into())
    } else {
        Ok(())
    }
}

fn each_body(graph: &mut Graph, mut change: impl FnMut(&str, &mut Body)) {
    for name in graph.names().map(str::to_owned).collect::<Vec<_>>() {
        graph.node_mut(&name).into_iter().for_each(|node| change(&name, &mut node.body));
    }
}

fn each_about(graph: &mut Graph, mut change: impl FnMut(&str, &mut Option<String>)) {
    for (index, from) in graph.edges().map(|link| (link.index, link.from.to_owned())).collect::<Vec<_>>() {
        graph.edge_mut(index).into_iter().for_each(|edge| change(&from, &mut edge.about));
    }
}

fn events(scenario: &mut Scenario) -> impl Iterator<Item = &mut EventEntry> {
    let actions = scenario.timeline.iter_mut().map(|entry| &mut entry.action);
    actions.filter_map(|action| if let Action::Event(event) = action { Some(event) } else { None })
}

/// Gives a Stimulus its details, and keeps other stimuli, its edges and its events sound.
fn store(draft: &mut Draft, stimulus: &str, own: Table<Detail>) {
    let mut changed = vec![stimulus.to_owned()];
    each_body(draft.graph_mut(), |name, body| match body {
        Body::Stimulus(fields) if name == stimulus => fields.details = own.clone(),
        Body::Stimulus(fields) => {
            for (detail, kind) in fields.details.iter_mut() {
                if let Some(new) = own.get(detail).filter(|new| discriminant(*new) != discriminant(kind)) {
                    *kind = *new;
                    changed.push(name.to_owned());
                }
            }
        }
        _ => {}
    });
    let gone =
        |about: &str| !EVENT_SUBJECTS.contains(&about) && !own.get(about).copied().is_some_and(details::is_subject);
    each_about(draft.graph_mut(), |from, about| drop(about.take_if(|about| from == stimulus && gone(about))));
    let graph = draft.graph.clone();
    for scenario in draft.all_scenarios_mut() {
        let before = scenario.clone();
        let affected = events(scenario).filter(|event| changed.contains(&event.stimulus));
        affected.for_each(|event| details::mend(&graph, &before, event));
    }
}

fn rename(draft: &mut Draft, old: &str, new: &str) {
    each_body(draft.graph_mut(), |_, body| match body {
        Body::Stimulus(fields) => _ = fields.details.rename(old, new),
        Body::Formula(formula) => formula_text::rename_detail(&mut formula.is, old, new),
        _ => {}
    });
    each_about(draft.graph_mut(), |_, about| {
        about.iter_mut().filter(|about| *about == old).for_each(|about| new.clone_into(about));
    });
    draft.all_scenarios_mut().flat_map(events).for_each(|event| _ = event.details.rename(old, new));
}

pub fn given(ui: &mut Ui, graph: &Graph, scenario: &Scenario, event: &mut EventEntry) {
    let Some(stimulus) = graph.node(&event.stimulus) else { return };
    if stimulus.details().next().is_some() || !event.details.is_empty() {
        section(ui, "Details");
    }
    for (name, kind) in stimulus.details() {
        let (field, old) = (format!("Detail {name}"), event.details.get(name));
        let names = if let Some(Given::Subjects(names)) = old { &names[..] } else { &[] };
        let new = match kind {
            Detail::Number(usual) => {
                let mut number = if let Some(Given::Number(number)) = old { *number } else { usual.unwrap_or(0.0) };
                let changed = row(ui, name, name, |ui| fields::number(ui, &field, &mut number, 2.0, ANY)).changed();
                changed.then_some(Given::Number(number))
            }
            Detail::Subject => {
                row(ui, name, name, |ui| fields::choose(ui, &field, &names.join(", "), scenario.subjects()))
                    .map(|subject| Given::Subjects(vec![subject.to_owned()]))
            }
            _ => Some(list(ui, name, names, scenario)).filter(|new| new != names).map(Given::Subjects),
        };
        new.map(|given| event.details.insert(name, given));
    }
    event.details.retain(|given, _| {
        let unasked = |ui: &mut Ui| _ = ui.add(Label::new(format!("{given} is not asked for")).truncate());
        stimulus.details().any(|(name, _)| name == given) || removable(ui, &format!("detail {given}"), unasked)
    });
}

fn list(ui: &mut Ui, detail: &str, old: &[String], scenario: &Scenario) -> Vec<String> {
    let absent = scenario.subjects().filter(|subject| !old.iter().any(|name| name == subject));
    let added = row(ui, detail, detail, |ui| fields::choose(ui, &format!("Add to {detail}"), "Add…", absent));
    let mut names = old.to_vec();
    names.retain(|name| {
        row(ui, "", detail, |ui| {
            removable(ui, &format!("{name} from {detail}"), |ui| _ = ui.add(Label::new(name).truncate()))
        })
    });
    names.extend(added.map(str::to_owned));
    names
}
