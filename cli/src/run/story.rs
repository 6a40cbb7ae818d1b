//! Which changes of Labels, picks and triggers are worth telling, and in what words.

use affectgraph::{
    NodeId,
    graph::ChoiceOption,
    lab::{Happening, Incident, Scene},
};
use std::collections::HashMap;

/// A change in one character, who is at `who` in the cast.
pub enum Beat<'a> {
    /// A pick that performs an event or lasts for a time.
    Deed { who: usize, name: &'a str, option: &'a ChoiceOption, subject: Option<usize> },
    /// A Label's new state, or the start or end of a goal, as in `Face: Calm → Cross`.
    Turn { who: usize, text: String },
    /// An event that started itself, with ` by Bo` if it has a subject.
    Trigger { who: usize, stimulus: String, by: String },
}

#[derive(Default)]
pub struct Teller {
    /// The state of each Choice that holds a goal, by character.
    goals: HashMap<(usize, NodeId), usize>,
}

impl Teller {
    /// It must be shown every incident, in order. The end of an act is no news.
    pub fn beat<'a>(&mut self, scene: &'a Scene, incident: &Incident) -> Option<Beat<'a>> {
        let program = scene.program();
        let change = |who, node, from: usize, to: usize| {
            let (name, states) = (program.name(node).ok()?, program.states(node).ok()?);
            Some(Beat::Turn { who, text: format!("{name}: {} → {}", states[from], states[to]) })
        };
        match *incident {
            Incident::Relabelled { who, label, from, to } => change(who, label, from, to),
            Incident::Picked { who, choice, state, subject } => {
                let (title, goal) = (program.name(choice).ok()?, self.goals.remove(&(who, choice)));
                let Some((name, option)) = program.graph().node(title)?.choice()?.options.at(state) else {
                    return change(who, choice, goal?, state);
                };
                if option.lasts == 0.0 {
                    self.goals.insert((who, choice), state);
                }
                if option.lasts > 0.0 || option.perform.is_some() || option.retell {
                    return Some(Beat::Deed { who, name, option, subject });
                }
                let toward = subject.map_or(String::new(), |subject| format!(" ({})", name_at(scene, subject)));
                Some(Beat::Turn { who, text: format!("{title}: {name}{toward}") })
            }
            Incident::Triggered { who, .. } => {
                let event = scene.triggered(incident)?;
                let by = event.actor.map_or(String::new(), |subject| format!(" by {subject}"));
                Some(Beat::Trigger { who, stimulus: event.stimulus, by })
            }
            _ => None,
        }
    }
}

/// `, after Insult from Bo to Ann` for the event that tipped a Label, and `, recalling …` for a pick's.
pub fn occasion(happening: &Happening) -> String {
    let word = if matches!(happening.incident, Incident::Picked { .. }) { "recalling" } else { "after" };
    happening.event.as_ref().map_or(String::new(), |event| format!(", {word} {event}"))
}

pub fn name_at(scene: &Scene, position: usize) -> &str {
    scene.scenario().subject_at(position).unwrap_or_default()
}

/// `Wave → Emma`, or `Greet (Wave) → Emma` if the option and its event differ in name.
pub fn deed(scene: &Scene, name: &str, option: &ChoiceOption, subject: Option<usize>) -> String {
    let event = option.perform.as_deref().filter(|event| *event != name);
    let event = event.map_or(String::new(), |event| format!(" ({event})"));
    let toward = subject.map_or(String::new(), |subject| format!(" → {}", name_at(scene, subject)));
    format!("{name}{event}{toward}")
}
