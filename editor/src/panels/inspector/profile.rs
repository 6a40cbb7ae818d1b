//! The forms of characters, things and archetypes.

use crate::{Draft, document, nodes::node_link, prelude::*};
use affectgraph::{
    graph::{NameError, Profile, Table, check_name},
    lab::Scenario,
};
use std::{collections::BTreeSet, sync::Arc};

pub fn subject(ui: &mut Ui, view: &View, actions: &mut Actions, name: &str) {
    let (graph, scenario, label) = (view.graph, view.scenario, format!("editing {name}"));
    if scenario.is_recorded() {
        if let Some(absence) = view.sim.absence(name) {
            ui.label(absence + ".");
        }
        let remedy = "To change a character from the cursor on, drag a node's slider.";
        return help(ui, &format!("The game gave it its values and tags, so they are part of the recording. {remedy}"));
    }
    let holder = view.draft.cast_holding(name);
    let shared = holder.map(|cast| &view.draft.casts[cast]);
    ui.scope(|ui| shared.map(|cast| origin(ui, view, actions, name, &cast.file_name())));
    let (characters, things) =
        shared.map_or((&scenario.cast, &scenario.things), |it| (&it.cast.characters, &it.cast.things));
    if let Some(original) = characters.get(name) {
        let mut member = original.clone();
        explained(ui, "Archetype", "A kind of character to start from. What is set below overrides it.", |ui| {
            fields::pick_or(ui, "Archetype", "None", &mut member.archetype, graph.archetypes.names());
        });
        let inherited = member.archetype.as_ref().and_then(|name| graph.archetypes.get(name));
        values(ui, graph, &mut member.profile.values, inherited.map(|archetype| &archetype.profile));
        let others = scenario.subjects().filter(|other| *other != name).map(str::to_owned);
        standings(ui, graph, &mut member.profile, &others.chain(known_tags(graph, scenario)).collect::<Vec<_>>());
        tags(ui, &mut member.profile.tags);
        if member != *original {
            let name = name.to_owned();
            actions.edit(&label, move |draft| match holder {
                Some(cast) => Arc::make_mut(&mut draft.casts[cast].cast).characters.insert(name, member),
                None => draft.scenario_mut().cast.insert(name, member),
            });
        }
    } else if let Some(original) = things.get(name) {
        let mut thing = original.clone();
        help(ui, "A thing feels nothing, but characters can have feelings toward it.");
        tags(ui, &mut thing.tags);
        if thing != *original {
            let name = name.to_owned();
            actions.edit(&label, move |draft| match holder {
                Some(cast) => Arc::make_mut(&mut draft.casts[cast].cast).things.insert(name, thing),
                None => draft.scenario_mut().things.insert(name, thing),
            });
        }
    }
    remove_button(
        ui,
        actions,
        name,
        "Its lines on the timeline, and standings toward it, go too.",
        Draft::remove_subject,
    );
}

/// Says that a subject is shared, and what this scenario changes of it.
fn origin(ui: &mut Ui, view: &View, actions: &mut Actions, name: &str, file: &str) {
    callout(ui, Palette::of(ui).accent.gamma_multiply(0.12), |ui| {
        ui.label(format!("From {file}. What you change here reaches every scenario that takes it."));
        let own = view.scenario.own_subjects();
        if own.has(name) {
            let columns = affectgraph::lab::casts::Column::all(&own, view.graph).into_iter().skip(1);
            let cells = columns.map(|column| (column.text(&own, name), column)).filter(|(text, _)| !text.is_empty());
            let cells = Vec::from_iter(cells.map(|(text, column)| format!("{column} {text}")));
            help(ui, &format!("This scenario overrides that with: {}.", cells.join("; ")));
            if ui.button("Drop the overrides").clicked() {
                let name = name.to_owned();
                actions.edit("dropping overrides", move |draft| draft.revert_subject(&name));
            }
        }
    });
}

pub fn archetype(ui: &mut Ui, view: &View, actions: &mut Actions, name: &str) {
    let graph = view.graph;
    let Some(original) = graph.archetypes.get(name) else { return };
    let mut archetype = original.clone();
    help(ui, "A kind of character. It is saved with the graph, for the game to spawn.");
    values(ui, graph, &mut archetype.profile.values, None);
    section(ui, "Spread");
    help(ui, "How far either way each character may differ.");
    sliders(ui, "spread of", &mut archetype.spread, |node| Range::new(0.0, range_of(graph, node).span()));
    let unused = graph.names().filter(|node| graph.is_settable(node) && archetype.spread.get(node).is_none());
    if let Some(node) = fields::add_menu(ui, "Add a spread", unused) {
        archetype.spread.insert(node, range_of(graph, node).span() / 10.0);
    }
    standings(ui, graph, &mut archetype.profile, &Vec::from_iter(known_tags(graph, view.scenario)));
    tags(ui, &mut archetype.profile.tags);
    if archetype != *original {
        let name = name.to_owned();
        actions.edit(&format!("editing {name}"), move |draft| draft.graph_mut().archetypes.insert(name, archetype));
    }
    remove_button(ui, actions, name, "Its characters stay, with only their own values.", Draft::remove_archetype);
}

fn remove_button(ui: &mut Ui, actions: &mut Actions, name: &str, tip: &str, remove: fn(&mut Draft, &str)) {
    ui.add_space(4.0);
    ui.separator();
    if ui.add(egui::Button::new(format!("Remove {name}")).truncate()).on_hover_text(tip).clicked() {
        let name = name.to_owned();
        actions.edit(&format!("removing {name}"), move |draft| remove(draft, &name));
        actions.select(Selection::Nothing);
    }
}

/// Every tag in use, written with its @.
fn known_tags(graph: &Graph, scenario: &Scenario) -> BTreeSet<String> {
    document::known_tags(graph, scenario).iter().map(|tag| format!("@{tag}")).collect()
}

fn sliders(ui: &mut Ui, what: &str, table: &mut Table<f64>, range: impl Fn(&str) -> Range) {
    table.retain(|key, value| {
        let name = format!("{what} {key}");
        removable(ui, &name, |ui| {
            cell(ui, (ui.available_width() - NUMBER_WIDTH - GAP) * 0.58, |ui| ui.add(Label::new(key).truncate()));
            fields::slider(ui, &name, value, range(key));
        })
    });
}

fn values(ui: &mut Ui, graph: &Graph, values: &mut Table<f64>, inherited: Option<&Profile>) {
    section(ui, "Values");
    help(ui, "Its traits, and where other nodes start.");
    sliders(ui, "value of", values, |node| range_of(graph, node));
    let unused = graph.names().filter(|node| graph.is_settable(node) && values.get(node).is_none());
    if let Some(name) = fields::add_menu(ui, "Add a value", unused) {
        let default = graph.node(name).map_or(0.0, default_value);
        values.insert(name, inherited.and_then(|profile| profile.values.get(name).copied()).unwrap_or(default));
    }
}

fn standings(ui: &mut Ui, graph: &Graph, profile: &mut Profile, subjects: &[String]) {
    section(ui, "Standings");
    help(ui, "Where a Sentiment rests toward someone, or toward all who have a @tag.");
    profile.sentiments.retain(|sentiment, standings| {
        let stays = removable(ui, &format!("standings of {sentiment}"), |ui| _ = node_link(ui, graph, sentiment));
        let range = range_of(graph, sentiment);
        ui.push_id(sentiment, |ui| {
            sliders(ui, &format!("{sentiment} toward"), standings, |_| range);
            let unused = subjects.iter().map(String::as_str).filter(|subject| standings.get(subject).is_none());
            let mut added = None;
            ui.horizontal(|ui| {
                let width = (ui.available_width() - GAP) / 2.0;
                added = cell(ui, width, |ui| fields::choose(ui, &format!("Add {sentiment} toward"), "Toward…", unused))
                    .map(str::to_owned);
                let field = format!("New tag for {sentiment}");
                NameField { hint: "or a new tag", ..NameField::new(&field, "") }.show(ui, width, |tag| {
                    added = Some(format!("@{}", plain_tag(tag)?));
                    Ok(())
                });
            });
            if let Some(subject) = added.filter(|subject| standings.get(subject).is_none()) {
                standings.insert(subject, range.high / 2.0);
            }
        });
        stays
    });
    let unused = nodes_of(graph, NodeKind::Sentiment).filter(|name| profile.sentiments.get(name).is_none());
    if let Some(sentiment) = fields::add_menu(ui, "Add a sentiment", unused) {
        profile.sentiments.insert(sentiment, Table::default());
    }
}

pub(super) fn plain_tag(typed: &str) -> Result<&str, NameError> {
    let tag = typed.trim_start_matches('@');
    check_name(tag).map(|()| tag)
}

fn tags(ui: &mut Ui, tags: &mut Vec<String>) {
    section(ui, "Tags");
    help(ui, "What others see it as.");
    let show = |ui: &mut Ui, tag: &str| _ = ui.add(Label::new(format!("@{tag}")).truncate());
    ui.scope(|ui| tags.retain(|tag| removable(ui, &format!("tag {tag}"), |ui| show(ui, tag))));
    let field = NameField { hint: "Type a tag, then Enter", ..NameField::new("New tag", "") };
    field.show(ui, ui.available_width(), |typed| {
        let tag = plain_tag(typed)?;
        if tags.iter().any(|old| old == tag) {
            return Err(NameError::Taken);
        }
        tags.push(tag.to_owned());
        Ok(())
    });
}
