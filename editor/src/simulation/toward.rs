//! The subject toward whom the chosen character's feelings are shown.

use super::Simulation;
use crate::text::value_text;
use affectgraph::{
    Program,
    graph::NodeKind,
    lab::{Action as EntryAction, Given, Happening, Incident, Replay, Scene, directed_nodes, why},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Toward {
    /// The other party of the latest event.
    #[default]
    Latest,
    /// Each node shows its own value, which for a feeling is a total.
    Nobody,
    Subject(String),
}

#[derive(Default)]
pub(super) struct Subjects {
    /// The nodes that follow the subject, sorted.
    directed: Vec<String>,
    /// The other party of the latest event, and then the subjects among its details.
    latest: Vec<String>,
    /// The run, the number of happenings and the character that `latest` was found for.
    found_for: (u64, usize, String),
}

impl Subjects {
    pub fn follow(&mut self, program: &Program) {
        self.directed = directed_nodes(program).into_iter().map(str::to_owned).collect();
        self.directed.sort();
    }
}

/// Whom else a happening involves, if it is an event that a character has a part in.
fn others_in(scene: &Scene, happening: &Happening, who: &str) -> Option<Vec<String>> {
    let event = match &happening.incident {
        Incident::Applied { entry } => match &scene.scenario().timeline[*entry].action {
            EntryAction::Event(event) => std::borrow::Cow::Borrowed(event),
            _ => return None,
        },
        incident @ Incident::Picked { .. } => {
            let pick = scene.picked(incident).filter(|pick| pick.involves(who))?;
            let other = match pick.option.filter(|option| option.retell || option.perform.is_some())?.retell {
                // What is told is about whoever did it, and not about the one who hears or tells of it.
                true => happening.event.as_ref()?.actor.as_deref()?,
                false => pick.subject.filter(|_| pick.who == who).unwrap_or(pick.who),
            };
            return (other != who).then(|| vec![other.to_owned()]);
        }
        incident => std::borrow::Cow::Owned(scene.triggered(incident)?),
    };
    let parties = || event.actor.iter().chain(&event.target);
    parties().chain(&event.witnesses).find(|name| *name == who)?;
    let details =
        event.details.iter().flat_map(|(_, given)| if let Given::Subjects(all) = given { &all[..] } else { &[] });
    let others = parties().find(|name| *name != who).into_iter().chain(details.filter(|name| *name != who));
    Some(Vec::from_iter(others.cloned())).filter(|others| !others.is_empty())
}

impl Simulation {
    /// Nobody is shown toward themselves by chance.
    pub fn choose_character(&mut self, name: String) {
        if matches!(&self.toward, Toward::Subject(subject) if *subject == name) {
            self.toward = Toward::Latest;
        }
        match &mut self.game {
            Some(game) => game.choose_by_name(&name),
            None => self.who = name,
        }
    }

    /// Finds the subject for this moment. An attached game is asked for the `listed` nodes toward everyone.
    pub fn follow_subject<'a>(&mut self, listed: impl Iterator<Item = &'a str>) {
        if let Some(game) = &mut self.game {
            game.toward = match &self.toward {
                Toward::Latest => {
                    game.character.as_ref().and_then(|it| it.latest.clone().or(it.others.first().cloned()))
                }
                Toward::Nobody => None,
                Toward::Subject(name) => game.toward.clone().filter(|it| it.name == *name).or_else(|| game.find(name)),
            };
            return game.listed = listed.map(str::to_owned).collect();
        }
        let (all, past) = (self.replay().map_or(&[][..], Replay::happenings), self.happened().len());
        let Some(scene) = self.scene() else { return };
        let is_gone = matches!(&self.toward, Toward::Subject(name) if scene.scenario().position(name).is_none());
        let (runs, count, who) = &self.subjects.found_for;
        if (*runs, *count, who) != (self.runs, past, &self.who) {
            // Before the first event, it is the one who is about to act.
            let mut nearest = all[..past].iter().rev().chain(&all[past..]);
            self.subjects.latest = nearest.find_map(|it| others_in(scene, it, &self.who)).unwrap_or_default();
            self.subjects.found_for = (self.runs, past, self.who.clone());
        }
        if is_gone && self.progress().is_none() {
            self.toward = Toward::Latest;
        }
    }

    /// The nodes that are shown toward a subject, sorted by name.
    pub fn directed_nodes(&self) -> &[String] {
        &self.subjects.directed
    }

    pub fn is_directed(&self, node: &str) -> bool {
        self.subjects.directed.binary_search_by(|name| name.as_str().cmp(node)).is_ok()
    }

    /// Everyone and everything that the chosen character can feel toward.
    pub fn subjects(&self) -> Vec<&str> {
        match &self.game {
            Some(game) => game.character.iter().flat_map(|it| &it.others).map(|other| other.name.as_str()).collect(),
            None => self.scene().into_iter().flat_map(|scene| scene.scenario().subjects()).collect(),
        }
    }

    pub fn chosen_subject(&self) -> Option<&str> {
        match (&self.game, &self.toward) {
            (Some(game), _) => game.toward.as_ref().map(|subject| subject.name.as_str()),
            (None, Toward::Latest) => self.subjects.latest.first().map(String::as_str),
            (None, Toward::Nobody) => None,
            (None, Toward::Subject(name)) => Some(name),
        }
    }

    /// The subject toward whom a node is shown, if it is. A taste for things is shown toward an event's thing.
    pub fn subject_for(&self, node: &str) -> Option<&str> {
        let chosen = self.chosen_subject().filter(|_| self.is_directed(node))?;
        let has_details = self.game.is_none() && self.toward == Toward::Latest && self.subjects.latest.len() > 1;
        let is_felt = |subject: &&String| self.value_toward(node, subject).is_some_and(|value| value != 0.0);
        // A Formula has a value toward anything, so that its being above 0 tells nothing.
        let is_stored = || {
            self.program()
                .and_then(|it| it.graph().kind(node))
                .is_some_and(|it| matches!(it, NodeKind::Sentiment | NodeKind::Memory))
        };
        let felt = (has_details && is_stored()).then(|| self.subjects.latest.iter().find(is_felt)).flatten();
        Some(felt.map_or(chosen, String::as_str))
    }

    /// A node's value toward its subject, or else its own.
    pub fn shown_value(&self, node: &str) -> Option<f32> {
        self.subject_for(node).map_or_else(|| self.value(node), |subject| self.value_toward(node, subject))
    }

    pub fn shown_state(&self, node: &str) -> Option<&str> {
        self.subject_for(node).map_or_else(|| self.state(node), |subject| self.state_toward(node, subject))
    }

    /// A Label's state or any other node's value, toward a subject.
    pub fn text_toward(&self, node: &str, subject: &str) -> Option<String> {
        let range = self.program()?.graph().node(node)?.range();
        let number = || Some(value_text(self.value_toward(node, subject)?, range));
        self.state_toward(node, subject).map(str::to_owned).or_else(number)
    }

    /// What a game would list in a tooltip of the shown value, each part in words and with its amount.
    pub fn reasons(&self, node: &str) -> Option<Vec<(String, f64)>> {
        if let Some(game) = &self.game {
            return Some(game.character.as_ref()?.reasons(node)?.to_vec());
        }
        let found = why::reasons(self.find(node)?.0, &self.who, node, self.subject_for(node)).ok()?;
        Some(found.reasons.into_iter().map(|reason| (reason.label, reason.amount)).collect())
    }
}
