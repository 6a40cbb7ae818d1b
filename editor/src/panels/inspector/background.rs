//! The form of a scenario's background: its rooms, and its random events.

use crate::{document::details::repair_random, prelude::*};
use affectgraph::lab::{RandomDetail, RandomEvent, RandomNumber, Rooms};

pub fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let mut background = view.scenario.background.clone();
    section(ui, "Background");
    help(ui, "Ordinary life around the timeline, drawn from the seed.");
    fields::optional(ui, "The cast moves between rooms", &mut background.rooms, Rooms::default());
    if let Some(rooms) = &mut background.rooms {
        row(ui, "Room size", "About how many characters share a room.", |ui| {
            fields::count(ui, "Room size", &mut rooms.size, u16::MAX.into())
        });
        fields::duration(ui, "Shuffled every", "The cast is dealt into new rooms this often.", &mut rooms.every);
        fields::level(ui, "Nearness", "How near those in one room are.", &mut rooms.nearness, Range::UNIT);
        if !view.scenario.things.is_empty() || !rooms.things.is_empty() {
            fields::name_list(
                ui,
                "from the rooms",
                &mut rooms.things,
                "Put a thing in a room",
                view.scenario.things.names(),
            );
        }
    }
    let mut number = 0;
    background.events.retain_mut(|event| {
        number += 1;
        ui.separator();
        ui.push_id(number, |ui| random_event(ui, view, &format!("random event {number}"), event)).inner
    });
    if let Some(stimulus) = fields::add_menu(ui, "Add a random event", nodes_of(view.graph, NodeKind::Stimulus)) {
        let mut event = RandomEvent::default();
        (event.stimulus, event.actor) = (stimulus.to_owned(), view.scenario.cast.len() > 1);
        repair_random(view.graph, view.scenario, &mut event);
        background.events.push(event);
    }
    if background != view.scenario.background {
        actions.edit("editing the background", move |draft| draft.scenario_mut().background = background);
    }
}

/// Returns whether it stays.
fn random_event(ui: &mut Ui, view: &View, name: &str, event: &mut RandomEvent) -> bool {
    let stays = fields::removable(ui, name, |ui| {
        let stimuli = nodes_of(view.graph, NodeKind::Stimulus);
        if fields::pick(ui, &format!("Stimulus of {name}"), &mut event.stimulus, stimuli) {
            repair_random(view.graph, view.scenario, event);
        }
    });
    row(ui, "About every", "The mean time between two of them for each character.", |ui| {
        fields::seconds(ui, &format!("Time between {name}"), &mut event.every, NOT_NEGATIVE)
    });
    range(ui, "Intensity", name, &mut event.intensity);
    ui.checkbox(&mut event.actor, "Someone in the room does it").accessible_name(format!("{name} has an actor"));
    ui.checkbox(&mut event.witnesses, "The others see it").accessible_name(format!("{name} has witnesses"));
    let asked = view.graph.node(&event.stimulus).into_iter().flat_map(Node::details);
    for (detail, kind) in asked {
        let fresh = match kind {
            affectgraph::graph::Detail::Number(usual) => {
                RandomDetail::Number(RandomNumber::exactly(usual.unwrap_or(1.0)))
            }
            _ => RandomDetail::OneOf(Vec::new()),
        };
        let mut drawn = event.details.get(detail).unwrap_or(&fresh).clone();
        ui.push_id(detail, |ui| match &mut drawn {
            RandomDetail::Number(number) => range(ui, detail, name, number),
            RandomDetail::OneOf(names) => {
                help(ui, &format!("Its {detail} is one of these:"));
                let (what, add) = (format!("from {detail} of {name}:"), format!("Add to {detail}"));
                fields::name_list(ui, &what, names, &add, view.scenario.subjects());
            }
            _ => {}
        });
        if drawn != *event.details.get(detail).unwrap_or(&fresh) {
            match drawn == RandomDetail::OneOf(Vec::new()) {
                true => event.details.remove(detail),
                false => event.details.insert(detail, drawn),
            };
        }
    }
    stays
}

fn range(ui: &mut Ui, caption: &str, owner: &str, number: &mut RandomNumber) {
    row(ui, caption, "It is drawn evenly between these two.", |ui| {
        fields::ends(ui, &format!("{caption} of {owner}"), &mut number.low, &mut number.high)
    });
}
