//! The events of one step, participant by participant, as the runtime delivered them.

use super::fuzzy_rules::firing_rules;
use crate::{
    DetailValue, Id,
    compile::Whom,
    graph::{Role, Table},
    lab::{EventEntry, Firing, Given, Incident, Playback, Replay},
    runtime::Observed,
};

/// What one event did to one of its participants.
#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    pub event: EventEntry,
    /// The event's index in the timeline. It is `None` if a Choice performed the event, or it was triggered.
    pub entry: Option<usize>,
    /// Whether its Stimulus's `when` started it.
    pub triggered: bool,
    /// Who told of it, if this is a retelling. `who` is then its only witness, and nobody else feels it.
    pub teller: Option<String>,
    pub who: String,
    pub role: Role,
    /// The other party, whom their Sentiments are pushed toward unless an edge says.
    pub other: Option<String>,
    /// The appraisals in the order in which they were computed.
    pub appraisals: Vec<Appraised>,
    /// The pushes of the stimulus and its appraisals, then the relays, and then the imprints that those left.
    pub pushes: Vec<Impact>,
    /// The indices of the edges that their `only` stopped, for one listed subject or more.
    pub skipped: Vec<usize>,
}

/// One appraisal, as it was worked out.
#[derive(Clone, Debug, PartialEq)]
pub struct Appraised {
    /// The Formula or Fuzzy node.
    pub node: String,
    /// The subject that it was computed for, from each `Subjects` detail that it depends on.
    pub subjects: Vec<String>,
    /// What it read, as its formula spells it, with the values.
    pub terms: Vec<(String, f32)>,
    /// The rules that applied, if it is a Fuzzy node.
    pub rules: Vec<Firing>,
    pub value: f32,
}

/// One push of an event: `intensity` × `weight` × `gain` = `amount`.
#[derive(Clone, Debug, PartialEq)]
pub struct Impact {
    /// The index of its edge, which is a Push, a Relay or an Imprint.
    pub edge: usize,
    /// Whom it is about, if it goes into a Sentiment or a Memory. With `about: "all"` it is `everyone`, and a Sentiment's
    /// `before` and `after` are then the sums of its feelings.
    pub about: Option<String>,
    /// What the edge carried, after its curve: the intensity, an appraisal, a relayed push or an Imprint's source.
    pub intensity: f64,
    pub weight: f64,
    /// The gain that applied. It is 1 where there was nothing to scale.
    pub gain: f64,
    /// What was added before the clamp or, if the edge sets or scales, the new value or the factor.
    pub amount: f64,
    /// The target's value before the push. For a Sentiment, both this and `after` are the feeling toward `about`.
    pub before: f32,
    pub after: f32,
}

#[doc(hidden)]
impl Replay {
    /// The events of a step in the order in which they were felt: each one's target, actor and witnesses.
    /// Triggered ones come first, then those that Choices perform, and then the timeline's. Things feel nothing, and
    /// neither does anyone in a refused event.
    pub fn deliveries(&self, step: u64) -> Vec<Delivery> {
        let (schedule, plan) = (self.scene().schedule(), self.scene().program().plan());
        let is_scheduled = schedule.binary_search_by_key(&step, |(step, _)| *step).is_ok();
        if !is_scheduled && plan.choices.is_empty() && plan.triggers.is_empty() {
            return Vec::new();
        }
        let earlier = step.checked_sub(1).map(|before| Ok(self.at(before)));
        let Ok(mut playback) = earlier.unwrap_or_else(|| Playback::unstarted(self.scene())) else { return Vec::new() };
        playback.observe_step(step);
        read(playback)
    }
}

fn read(mut playback: Playback) -> Vec<Delivery> {
    let happenings = playback.take_happenings();
    let program = playback.scene().program();
    let mut events = happenings.iter().filter_map(|happening| {
        let Incident::Applied { entry } = happening.incident else { return None };
        Some((Some(entry), false, None, playback.scene().event_at(entry)?.clone()))
    });
    let name = |id: Id| Some(playback.scene().name_or_id(id));
    let (mut deliveries, mut current, mut told) = (Vec::new(), None, rustc_hash::FxHashSet::default());
    let mut performed = None;
    for observed in playback.world().observed() {
        match observed {
            Observed::Performed { stimulus, actor, target, witnesses, details, triggered, teller } => {
                let mut given = Table::default();
                for (detail, value) in details {
                    let Some((detail, _)) = program.plan().details.at(detail.0.position as usize) else { continue };
                    let names: Vec<_> = value.subject().and_then(|subject| name(subject.id())).into_iter().collect();
                    match (*value, given.get_mut(detail)) {
                        (DetailValue::Number(number), _) => drop(given.insert(detail, Given::Number(number.into()))),
                        (_, Some(Given::Subjects(earlier))) => earlier.extend(names),
                        _ => drop(given.insert(detail, Given::Subjects(names))),
                    }
                }
                let event = EventEntry {
                    stimulus: program.name_at(*stimulus).to_owned(),
                    actor: actor.and_then(name),
                    target: target.and_then(name),
                    witnesses: witnesses.iter().filter(|id| Some(**id) != *target).filter_map(|id| name(*id)).collect(),
                    details: given,
                    ..EventEntry::default()
                };
                performed = Some((None, *triggered, teller.and_then(name), event));
            }
            Observed::Turn(_, Role::Target) => current = performed.take().or_else(|| events.next()),
            _ => {}
        }
        // Whatever is logged before the first event belongs to the tick.
        let Some((entry, triggered, teller, event)) = &current else { continue };
        match observed {
            Observed::Turn(who, role) => {
                told.clear();
                let Some(who) = who.and_then(name) else { continue };
                let other = if *role == Role::Actor { event.target.clone() } else { event.actor.clone() };
                let (event, entry, triggered, role) = (event.clone(), *entry, *triggered, *role);
                let (appraisals, pushes, skipped) = Default::default();
                deliveries.push(Delivery {
                    event,
                    entry,
                    triggered,
                    teller: teller.clone(),
                    who,
                    role,
                    other,
                    appraisals,
                    pushes,
                    skipped,
                });
            }
            Observed::Stopped(push) => {
                let edge = program.plan().pushes[*push].edge as usize;
                if let Some(delivery) = deliveries.last_mut().filter(|it| !it.skipped.contains(&edge)) {
                    delivery.skipped.push(edge);
                }
            }
            // With several `Subjects` details, the runtime repeats some appraisals. Each is listed only once.
            Observed::Appraised { index, subjects, terms, value } if told.insert((index, subjects)) => {
                let plan = &program.plan().appraisals[*index];
                let terms: Vec<_> =
                    plan.terms.iter().map(|(text, _)| text.clone()).zip(terms.iter().copied()).collect();
                let (node, subjects) =
                    (program.name_at(plan.node).to_owned(), subjects.iter().filter_map(|id| name(*id)).collect());
                let rules = program.graph().node(&node).map_or(Vec::new(), |node| firing_rules(node, &terms));
                if let Some(delivery) = deliveries.last_mut() {
                    delivery.appraisals.push(Appraised { node, subjects, terms, rules, value: *value });
                }
            }
            Observed::Appraised { .. } | Observed::SteadyPush { .. } | Observed::Performed { .. } => {}
            Observed::Push { pending, before, after } => {
                let push = &program.plan().pushes[pending.push];
                let (Some(delivery), Some(link)) = (deliveries.last_mut(), program.graph().edge(push.edge as usize))
                else {
                    continue;
                };
                let (intensity, weight) = (link.edge.shape(pending.carried.into()), link.edge.weight);
                let plain = intensity as f32 * weight as f32;
                let gain = if plain == 0.0 { 1.0 } else { (pending.amount / plain).into() };
                let about = pending.about.filter(|_| push.to.kind.has_subjects()).and_then(|other| name(other.id));
                let about = if push.about == Whom::All { Some("everyone".into()) } else { about };
                delivery.pushes.push(Impact {
                    edge: link.index,
                    about,
                    intensity,
                    weight,
                    gain,
                    amount: pending.amount.into(),
                    before: *before,
                    after: *after,
                });
            }
        }
    }
    deliveries
}
