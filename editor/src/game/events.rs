//! Firing a stimulus in the game: who does it, and with what details.

use super::RunningGame;
use crate::{document::details, widgets::fields};
use affectgraph::{
    attach::{NamedSubject, RemoteEvent},
    graph::{Detail, Graph},
};
use egui::{DragValue, Ui};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct EventSetup {
    pub actor: Option<NamedSubject>,
    /// By the detail's name.
    subjects: BTreeMap<String, Option<NamedSubject>>,
    numbers: BTreeMap<String, f32>,
}

fn usual_number(kind: Detail) -> f32 {
    if let Detail::Number(Some(number)) = kind { number as f32 } else { 1.0 }
}

impl RunningGame {
    pub fn actor(&self) -> Option<&str> {
        self.event_setup.actor.as_ref().map(|actor| actor.name.as_str())
    }

    pub fn refusal(&self, stimulus: &str) -> Option<String> {
        match (self.lost(), &self.sight) {
            (Some(_), _) => Some("the connection is lost".into()),
            (None, Some(sight)) if !self.gone => sight.refusal(stimulus).map(str::to_owned),
            (None, _) => Some("no character of the game is chosen".into()),
        }
    }

    /// Returns a line for the status bar.
    pub fn fire(&mut self, graph: &Graph, stimulus: &str) -> String {
        let (refusal, EventSetup { actor, subjects, numbers }) = (self.refusal(stimulus), &self.event_setup);
        let (Ok(connection), Some(who), None) = (&mut self.connection, &self.who, &refusal) else {
            return format!("{stimulus} is refused: {}", refusal.unwrap_or_default());
        };
        let asked = || graph.node(stimulus).into_iter().flat_map(|node| node.details());
        let subjects = asked().filter(|(_, kind)| details::is_subject(**kind)).filter_map(|(name, kind)| {
            let stand_in = (*kind == Detail::Subject).then(|| actor.as_ref().unwrap_or(who));
            Some((name, subjects.get(name).and_then(Option::as_ref).or(stand_in)?.id))
        });
        let numbers = asked()
            .filter(|(_, kind)| !details::is_subject(**kind))
            .map(|(name, kind)| (name, numbers.get(name).copied().unwrap_or(usual_number(*kind))));
        let event = RemoteEvent::new(stimulus, who.id).actor(actor.as_ref().map(|actor| actor.id));
        let event = subjects.fold(event, |event, (name, subject)| event.subject(name, subject));
        connection.fire(numbers.fold(event, |event, (name, number)| event.number(name, number)));
        let from = actor.as_ref().map_or(String::new(), |actor| format!(" from {}", actor.name));
        format!("{stimulus}{from} to {}, in the game", who.name)
    }
}

/// What stands above the sidebar's stimuli.
pub fn show(ui: &mut Ui, game: &mut RunningGame, graph: &Graph) {
    let (others, event_setup) = (game.sight.as_ref().map_or(&[][..], |sight| &sight.others), &mut game.event_setup);
    let pick = |ui: &mut Ui, name: &str, none: &str, chosen: &mut Option<NamedSubject>| {
        let shown = chosen.as_ref().map_or(none, |subject| &subject.name).to_owned();
        fields::menu(ui, name, &shown, |ui| {
            ui.selectable_value(chosen, None, none);
            others.iter().for_each(|other| _ = ui.selectable_value(chosen, Some(other.clone()), &other.name));
        });
    };
    ui.horizontal(|ui| {
        ui.weak("Done by");
        pick(ui, "Actor", "nobody", &mut event_setup.actor);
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
                    return pick(ui, name, none, event_setup.subjects.entry(name.to_owned()).or_default());
                }
                let mut number = event_setup.numbers.get(name).copied().unwrap_or(usual_number(kind));
                if ui.add(DragValue::new(&mut number).speed(0.01)).accessible_name(name).changed() {
                    event_setup.numbers.insert(name.to_owned(), number);
                }
            });
        }
    });
}
