//! The events of one step, participant by participant, as the runtime delivered them.

use super::{Action, Incident, Playback, Replay};
use crate::{
    compile::plan::NodePlan,
    graph::{EdgeKind, NodeKind, Role},
    runtime::Observed,
};

/// What one event did to one of its participants.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Delivery {
    /// The event's index in the timeline.
    pub entry: usize,
    /// The character who felt it.
    pub who: String,
    /// Their part in it.
    pub role: Role,
    /// Whom their Sentiments are pushed toward.
    pub other: Option<String>,
    /// The stimulus's pushes, and then the imprints that those left.
    pub pushes: Vec<Impact>,
}

/// One push of an event: `intensity` × `weight` × `gain` = `amount`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The index of its edge, which is a Push or an Imprint.
    pub edge: usize,
    /// The event's intensity or, for an Imprint, its source's value; after the edge's curve.
    pub intensity: f64,
    /// The edge's weight.
    pub weight: f64,
    /// The gain that applied. It is 1 where there was nothing to scale.
    pub gain: f64,
    /// What was added, before the clamp.
    pub amount: f64,
    /// The target's value before. For a Sentiment it is the feeling toward the other party.
    pub before: f32,
    /// The same value afterwards.
    pub after: f32,
}

impl Replay {
    /// The events of a step in the order in which they were felt: each one's target, actor and witnesses.
    /// Things feel nothing, and neither does anyone in a refused event.
    pub fn deliveries(&self, step: u64) -> Vec<Delivery> {
        let cues = self.scene().cues();
        if cues.binary_search_by_key(&step, |(step, _)| *step).is_err() {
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
    let (scenario, program) = (playback.scene().scenario(), playback.scene().program());
    let mut events = happenings.iter().filter_map(|happening| {
        let Incident::Applied { entry } = happening.incident else { return None };
        if let Action::Event(event) = &scenario.timeline[entry].action { Some((entry, event)) } else { None }
    });
    let name = |node: &NodePlan| {
        let position = program.plan().nodes.iter().position(|other| (other.kind, other.slot) == (node.kind, node.slot));
        position.map_or("", |position| program.name_at(position as u32))
    };
    let (mut deliveries, mut current) = (Vec::new(), None);
    for observed in playback.world().observed() {
        if matches!(observed, Observed::Turn(_, Role::Target)) {
            current = events.next();
        }
        let Some((entry, event)) = current else { break };
        match observed {
            Observed::Turn(row, role) => {
                deliveries.extend(row.and_then(|row| scenario.cast.at(row)).map(|(who, _)| {
                    let other = if *role == Role::Actor { &event.target } else { &event.actor };
                    Delivery { entry, who: who.to_owned(), role: *role, other: other.clone(), pushes: Vec::new() }
                }))
            }
            Observed::Push { from, to, carried, amount, before, after } => {
                // A feeling needs a subject.
                let felt = |delivery: &&mut Delivery| to.kind != NodeKind::Sentiment || delivery.other.is_some();
                let Some(delivery) = deliveries.last_mut().filter(felt) else { continue };
                let link = match from {
                    Some(from) => program.graph().find_edge(EdgeKind::Imprint, name(from), name(to), Role::Target),
                    None => program.graph().find_edge(EdgeKind::Push, &event.stimulus, name(to), delivery.role),
                };
                delivery.pushes.extend(link.map(|link| {
                    let (intensity, weight) = (link.edge.shape((*carried).into()), link.edge.weight);
                    let plain = intensity as f32 * weight as f32;
                    let gain = if plain == 0.0 { 1.0 } else { (amount / plain).into() };
                    let (amount, before, after) = ((*amount).into(), *before, *after);
                    Impact { edge: link.index, intensity, weight, gain, amount, before, after }
                }));
            }
        }
    }
    deliveries
}
