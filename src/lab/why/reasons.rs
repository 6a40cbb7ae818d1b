//! What a value is made of now, in the scenario's names and in words.

use super::Contribution;
use crate::{
    Error, Handle, Id, NodeId, Reason, ReasonKind, World,
    lab::{NamedEvent, Playback, inspect::memories::time_left, named_event::describe_record},
};

/// [`Reasons`](crate::Reasons), with names for its ids.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedReasons {
    /// The node's value.
    pub value: f32,
    /// Its parts, the largest first. Their amounts add up to the value.
    pub reasons: Vec<NamedReason>,
}

/// One part of a value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedReason {
    /// One line for a tooltip, such as `Crimes: Theft from Rogue to Miller, told by Ann, 9:41 left`.
    pub label: String,
    /// What it adds to the value.
    pub amount: f64,
    /// What it is.
    pub kind: ReasonKind,
    /// The node that it is in.
    pub node: String,
    /// The subject toward whom that node was read, if any.
    pub toward: Option<String>,
    /// The event of a record that has one.
    pub event: Option<NamedEvent>,
}

/// What [`World::reasons`] gives for any of the cast, by itself or toward one of the scenario's subjects.
pub fn reasons(playback: &Playback, who: &str, node: &str, toward: Option<&str>) -> Result<NamedReasons, Error> {
    let (scene, world) = (playback.scene(), playback.world());
    let (node, toward) = (scene.program().node(node)?, toward.map(|name| scene.subject(name)).transpose()?);
    named_reasons(world, playback.named(who)?, node, toward, |id| scene.name_or_id(id))
}

pub(crate) fn named_reasons(
    world: &World,
    who: Handle,
    node: NodeId,
    toward: Option<Id>,
    name: impl Fn(Id) -> String + Copy,
) -> Result<NamedReasons, Error> {
    let found = world.reasons(who, node, toward)?;
    let named = |reason: Reason| NamedReason {
        label: label(world, &reason, (node, toward), name),
        amount: reason.amount,
        node: world.program().name_at(reason.node.position).to_owned(),
        toward: reason.toward.map(name),
        event: match &reason.kind {
            ReasonKind::Record(record) => record.event.map(|event| NamedEvent::of(world, &event, name)),
            _ => None,
        },
        kind: reason.kind,
    };
    Ok(NamedReasons { value: found.value, reasons: found.reasons.into_iter().map(named).collect() })
}

/// The standings among a value's reasons, as causes, each with its subject.
pub(super) fn standings(
    world: &World,
    who: Handle,
    asked: (NodeId, Option<Id>),
    name: impl Fn(Id) -> String + Copy,
) -> Result<Vec<(Option<Id>, Contribution)>, Error> {
    let cause = |reason: Reason| {
        let cause = Contribution { amount: reason.amount, ..Contribution::named(label(world, &reason, asked, name)) };
        (reason.toward, cause.through([world.program().name_at(reason.node.position)]))
    };
    let all = world.reasons(who, asked.0, asked.1)?.reasons.into_iter();
    Ok(all.filter(|reason| matches!(reason.kind, ReasonKind::Standing(_))).map(cause).collect())
}

/// The node and the subject are told only where they are not those that were asked about.
fn label(world: &World, reason: &Reason, asked: (NodeId, Option<Id>), name: impl Fn(Id) -> String + Copy) -> String {
    let (node, other) =
        (world.program().name_at(reason.node.position), reason.toward.filter(|it| Some(*it) != asked.1));
    let place = other.map_or(node.to_owned(), |subject| format!("{node} toward {}", name(subject)));
    let what = match &reason.kind {
        ReasonKind::Node => return place,
        ReasonKind::Record(record) => {
            format!("{}, {}", describe_record(world, record, name), time_left(record.seconds_left))
        }
        ReasonKind::Standing(Some(tag)) => format!("standing toward @{}", tag.trim_start_matches('@')),
        ReasonKind::Standing(None) => format!("standing toward {}", reason.toward.map(name).unwrap_or_default()),
        ReasonKind::Learned => "learned".into(),
        ReasonKind::Base => "its own formula".into(),
        ReasonKind::Limit => "limits and curves".into(),
    };
    if reason.node == asked.0 && other.is_none() { what } else { format!("{place}: {what}") }
}
