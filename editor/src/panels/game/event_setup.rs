//! The actor and the details of the events that are fired in a running game.

use crate::{
    document::details,
    game::{
        RunningGame,
        events::{EventSetup, usual_number},
    },
    prelude::*,
};
use affectgraph::{attach::NamedSubject, graph::Detail};
use egui::DragValue;

pub fn show(ui: &mut Ui, game: &RunningGame, graph: &Graph, actions: &mut Actions) {
    let mut setup = game.event_setup.clone();
    form(ui, &mut setup, game.character.as_ref().map_or(&[][..], |character| &character.others), graph);
    if setup != game.event_setup {
        actions.push(Action::SetGameEvent(setup));
    }
}

fn form(ui: &mut Ui, setup: &mut EventSetup, others: &[NamedSubject], graph: &Graph) {
    let pick = |ui: &mut Ui, name: &str, none: &str, chosen: &mut Option<NamedSubject>| {
        let shown = chosen.as_ref().map_or(none, |subject| &subject.name).to_owned();
        fields::menu(ui, name, &shown, |ui| {
            ui.selectable_value(chosen, None, none);
            others.iter().for_each(|other| _ = ui.selectable_value(chosen, Some(other.clone()), &other.name));
        });
    };
    ui.horizontal(|ui| {
        ui.weak("Done by");
        pick(ui, "Actor", "nobody", &mut setup.actor);
    });
    let details = details::of_graph(graph);
    if details.is_empty() {
        return;
    }
    ui.collapsing("Details", |ui| {
        for (name, &kind) in details.iter() {
            ui.horizontal(|ui| {
                ui.weak(name);
                if details::is_subject(kind) {
                    let none = if kind == Detail::Subject { "the actor" } else { "nobody" };
                    return pick(ui, name, none, setup.subjects.entry(name.to_owned()).or_default());
                }
                let mut number = setup.numbers.get(name).copied().unwrap_or(usual_number(kind));
                if ui.add(DragValue::new(&mut number).speed(0.01)).accessible_name(name).changed() {
                    setup.numbers.insert(name.to_owned(), number);
                }
            });
        }
    });
}
