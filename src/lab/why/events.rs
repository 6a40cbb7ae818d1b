//! Describes single events as causes, and finds the latest event that an appraisal was computed for.

use super::Contribution;
use crate::{
    compile::plan::Pass,
    lab::{Appraised, Delivery, EventEntry, Given, Incident, Picked, Replay, Scene, clock, short_number},
};

/// A longer list of subjects is cut short, unless that would make two labels the same.
const MOST_NAMES: usize = 2;

/// An event, and what a character made of it in one appraisal.
#[derive(Clone, Debug, PartialEq)]
pub struct AppraisedEvent {
    /// The event. Its amount is the last result, which the node holds.
    pub event: Contribution,
    /// How the appraisal was worked out: once, or once for each part and listed subject.
    pub results: Vec<Appraised>,
}

/// The latest event, up to a step, that a character made this appraisal of.
pub fn appraisal(replay: &Replay, step: u64, who: &str, node: &str) -> Option<AppraisedEvent> {
    let (scene, program) = (replay.scene(), replay.scene().program());
    let (plan, position) = (program.plan(), program.graph().position(node).filter(|_| scene.appraises(node))?);
    let has_it = |pass: &Pass| pass.appraisals.iter().any(|index| plan.appraisals[*index].node == position);
    let runs_it = |stimulus: &str| {
        let stimulus =
            program.graph().position(stimulus).and_then(|at| Some(&plan.stimuli[plan.nodes[at].stimulus()?]));
        stimulus.is_some_and(|stimulus| stimulus.passes.iter().flatten().any(has_it))
    };
    let latest_in = |due: u64| {
        let own: Vec<Delivery> = replay.deliveries(due).into_iter().filter(|it| it.who == who).collect();
        let last = own.iter().rfind(|it| it.appraisals.iter().any(|it| it.node == node))?;
        let parts =
            own.iter().filter(|it| (it.entry, &it.event, &it.teller) == (last.entry, &last.event, &last.teller));
        let results: Vec<Appraised> =
            parts.flat_map(|it| &it.appraisals).filter(|it| it.node == node).cloned().collect();
        let amount = results.last()?.value.into();
        let event = Contribution { amount, ..cause(scene, who, due, last.entry, &last.event, last.teller.as_deref()) };
        Some(AppraisedEvent { event, results })
    };
    let scripted = scene.schedule().iter().rev().filter(|(due, _)| *due <= step).find_map(|&(due, entry)| {
        let event = scene.event_at(entry)?;
        let mut participants = event.target.iter().chain(&event.actor).chain(&event.witnesses);
        (participants.any(|name| name == who) && runs_it(&event.stimulus)).then(|| latest_in(due))?
    });
    let since = scripted.as_ref().and_then(|latest| latest.event.step);
    let later = replay.happenings().iter().rev().skip_while(|it| it.step > step).take_while(|it| Some(it.step) > since);
    let reaches = |pick: Picked| {
        let is_told = pick.subject == Some(who) && pick.option.is_some_and(|option| option.retell);
        is_told || pick.may_reach(who) && pick.performs().is_some_and(runs_it)
    };
    let starts_it = |event: EventEntry| event.target.as_deref() == Some(who) && runs_it(&event.stimulus);
    let concerns = |it: &Incident| scene.picked(it).is_some_and(reaches) || scene.triggered(it).is_some_and(starts_it);
    let mut steps: Vec<u64> = later.filter(|it| concerns(&it.incident)).map(|it| it.step).collect();
    steps.dedup();
    steps.into_iter().find_map(latest_in).or(scripted)
}

/// Describes one event as a cause. `entry` is `None` if a Choice performed or retold it, or it started itself.
pub(super) fn cause(
    scene: &Scene,
    who: &str,
    step: u64,
    entry: Option<usize>,
    event: &EventEntry,
    teller: Option<&str>,
) -> Contribution {
    let details = distinguishing_details(scene, step, event);
    Contribution { step: Some(step), entry, ..describe_event(who, event, &details, teller, scene.time_of(step)) }
}

pub(super) fn describe_event(
    who: &str,
    event: &EventEntry,
    details: &str,
    teller: Option<&str>,
    seconds: f64,
) -> Contribution {
    let is_own = |party: &Option<String>| party.as_deref() == Some(who);
    let (acts, suffers) = (is_own(&event.actor), is_own(&event.target));
    let mut label = event.stimulus.clone() + details;
    for (word, party) in [("from", &event.actor), ("to", &event.target)] {
        label.extend(party.iter().filter(|_| !is_own(party)).map(|name| format!(" {word} {name}")));
    }
    let seen = if acts || suffers { "" } else { ", seen" };
    let seen = teller.map_or(seen.to_owned(), |teller| format!(", told by {teller}"));
    let label = format!("{label}{seen} at {}", clock(seconds));
    let roles = [suffers, acts, !acts && !suffers];
    Contribution { roles, ..Contribution::named(label).through([event.stimulus.as_str()]) }
}

/// The details to show in a label: the first subjects, or else the first number, and any that tell it from similar
/// events of the same step.
fn distinguishing_details(scene: &Scene, step: u64, event: &EventEntry) -> String {
    let given = || event.details.iter().filter(|(_, given)| **given != Given::Subjects(Vec::new()));
    let Some(first) = given().min_by_key(|(_, given)| matches!(given, Given::Number(_))) else { return String::new() };
    let (mut shown, mut most_names) = (vec![first], MOST_NAMES);
    for (_, entry) in scene.schedule().iter().filter(|(due, _)| *due == step) {
        let Some(other) = scene.event_at(*entry) else { continue };
        let is_alike = (&other.stimulus, &other.actor, &other.target) == (&event.stimulus, &event.actor, &event.target);
        if is_alike && other != event {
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
