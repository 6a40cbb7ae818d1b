//! Firing a stimulus in the game: who does it, and with what details.

use super::RunningGame;
use crate::document::details;
use affectgraph::{
    attach::{NamedSubject, RemoteEvent},
    graph::{Detail, Graph},
};
use std::collections::BTreeMap;

#[derive(Clone, Default, PartialEq)]
pub struct EventSetup {
    pub actor: Option<NamedSubject>,
    /// The value of each detail, by its name.
    pub subjects: BTreeMap<String, Option<NamedSubject>>,
    pub numbers: BTreeMap<String, f32>,
}

pub fn usual_number(kind: Detail) -> f32 {
    if let Detail::Number(Some(number)) = kind { number as f32 } else { 1.0 }
}

impl RunningGame {
    pub fn refusal(&self, stimulus: &str) -> Option<String> {
        match (self.lost(), &self.character) {
            (Some(_), _) => Some("the connection is lost".into()),
            (None, Some(character)) if !self.gone => character.refusal(stimulus).map(str::to_owned),
            (None, _) => Some("no character of the game is chosen".into()),
        }
    }

    /// Sends the event to the game, and returns a line for the status bar.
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
