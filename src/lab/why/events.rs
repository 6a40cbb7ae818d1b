//! Single events as causes, and the latest one that an appraisal was worked out for.

use super::{Cause, Cue};
use crate::{
    compile::plan::Pass,
    graph::Role,
    lab::{Action, Appraised, EventEntry, Given, Replay, Scene, clock, short_number},
};

/// A longer list of subjects is cut short, unless that would make two labels the same.
const MOST_NAMES: usize = 2;

/// The latest event, up to a step, that a character made this appraisal of, and how that was worked out: once, or
/// once for each part and listed subject. The cause's amount is the last result, which the node holds.
pub fn appraisal(replay: &Replay, step: u64, who: &str, node: &str) -> Option<(Cause, Vec<Appraised>)> {
    let (scene, program) = (replay.scene(), replay.scene().program());
    let (plan, position) = (program.plan(), program.graph().position(node).filter(|_| scene.appraises(node))?);
    let has_it = |pass: &Pass| pass.appraisals.contains(&plan.nodes[position].index);
    scene.cues().iter().rev().filter(|(due, _)| *due <= step).find_map(|&(due, entry)| {
        let Action::Event(event) = &scene.scenario().timeline[entry].action else { return None };
        let stimulus = &plan.stimuli[plan.nodes[program.graph().position(&event.stimulus)?].index as usize];
        let mut participants = event.target.iter().chain(&event.actor).chain(&event.witnesses);
        if !participants.any(|name| name == who) || !stimulus.passes.iter().flatten().any(has_it) {
            return None;
        }
        let own = replay.deliveries(due).into_iter().filter(|it| it.entry == entry && it.who == who);
        let results: Vec<Appraised> = own.flat_map(|it| it.appraisals).filter(|it| it.node == node).collect();
        Some((Cause { amount: results.last()?.value.into(), ..cause(scene, who, (due, entry), event) }, results))
    })
}

pub(super) fn cause(scene: &Scene, who: &str, cue: Cue, event: &EventEntry) -> Cause {
    let is_own = |party: &Option<String>| party.as_deref() == Some(who);
    let (acts, suffers) = (is_own(&event.actor), is_own(&event.target));
    let roles = [(suffers, Role::Target), (acts, Role::Actor), (!acts && !suffers, Role::Witness)];
    let mut label = event.stimulus.clone() + &telling_details(scene, cue.0, event);
    for (word, party) in [("from", &event.actor), ("to", &event.target)] {
        label.extend(party.iter().filter(|_| !is_own(party)).map(|name| format!(" {word} {name}")));
    }
    let seen = if acts || suffers { "" } else { ", seen" };
    let label = format!("{label}{seen} at {}", clock(scene.time_of(cue.0)));
    let roles = roles.into_iter().filter_map(|(plays, role)| plays.then_some(role)).collect();
    Cause { roles, ..Cause::named(label).at(Some(cue)).through([event.stimulus.as_str()]) }
}

/// The first subjects, or else the first number, and whatever else tells it from like events of the same step.
fn telling_details(scene: &Scene, step: u64, event: &EventEntry) -> String {
    let given = || event.details.iter().filter(|(_, given)| **given != Given::Subjects(Vec::new()));
    let Some(first) = given().min_by_key(|(_, given)| matches!(given, Given::Number(_))) else { return String::new() };
    let (mut shown, mut most_names) = (vec![first], MOST_NAMES);
    for (_, entry) in scene.cues().iter().filter(|(due, _)| *due == step) {
        let Action::Event(other) = &scene.scenario().timeline[*entry].action else { continue };
        if (&other.stimulus, &other.actor, &other.target) == (&event.stimulus, &event.actor, &event.target)
            && other != event
        {
            let differs = |(name, given): &(&str, &Given)| other.details.get(name) != Some(given);
            shown.extend(given().find(differs).filter(|_| !shown.iter().any(differs)));
            most_names = usize::MAX;
        }
    }
    let text = |(name, given): (&str, &Given)| match given {
        Given::Number(number) => format!("{name} {}", short_number(*number)),
        Given::Subjects(names) if names.len() > most_names => format!("{} and {} more", names[0], names.len() - 1),
        Given::Subjects(names) => names.join(", "),
    };
    format!(" ({})", shown.into_iter().map(text).collect::<Vec<_>>().join("; "))
}
