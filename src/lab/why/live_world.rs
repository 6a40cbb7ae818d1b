//! Answers "why?" about a running game's world, which has no timeline, in the game's own names and time.

use super::{Contribution, Decision, contributions, decision::describe_decision, events, reasons::standings};
use crate::{Error, Handle, Id, NodeId, Origin, World, graph::NodeKind, lab::EventEntry};

/// The name that the game gave, or else the id.
pub fn name(world: &World, id: Id) -> String {
    world.handle(id).and_then(|subject| world.name(subject)).map_or_else(|| format!("#{id}"), |name| name.to_string())
}

pub fn causes(world: &World, who: Handle, node: NodeId, toward: Option<Id>) -> Result<Vec<Contribution>, Error> {
    let (program, own) = (world.program(), name(world, who.id()));
    let node_name = |node: NodeId| program.name_at(node.position);
    let party = |id: Id| match name(world, id) {
        namesake if namesake == own && id != who.id() => format!("{namesake} #{id}"),
        name => name,
    };
    let of_kind = |fits: fn(NodeKind) -> bool| {
        program.graph().nodes().filter(move |(_, node)| fits(node.kind())).map(|(name, _)| name)
    };
    let describe = |origin| match origin {
        Origin::Event { stimulus, tick, actor, target, choice, teller, .. } => {
            let performer = choice
                .filter(|_| actor == Some(who.id()) && teller.is_none())
                .map(|choice| node_name(choice).to_owned());
            let (stimulus, actor, target) = (node_name(stimulus.0).to_owned(), actor.map(party), target.map(party));
            let event = EventEntry { stimulus, actor, target, ..EventEntry::default() };
            let seconds = tick as f64 * world.tick_length().as_seconds();
            Contribution {
                performer,
                ..events::describe_event(&own, &event, "", teller.map(party).as_deref(), seconds)
            }
        }
        Origin::OtherEvents(stimulus) => Contribution::of_other_events(node_name(stimulus.0)),
        Origin::Nearby(id) => Contribution::named(format!("{} nearby", party(id)))
            .through(of_kind(|kind| kind == NodeKind::Sentiment).chain(super::readers_of_nearness(program))),
        Origin::Signal(node) => Contribution::named(format!("signal {}", node_name(node))).through([node_name(node)]),
        Origin::Set(node) => Contribution::named(format!("setting {}", node_name(node))).through([node_name(node)]),
        Origin::Start => Contribution::named("from before the watch, the last edit or the last skip".into()),
    };
    let range = program.graph().node(node_name(node)).and_then(|node| node.range());
    let explanation = toward.map_or_else(|| world.explain(who, node), |it| world.explain_feeling(who, node, it))?;
    let standings = standings(world, who, (node, toward), party)?;
    Ok(contributions(explanation, range, standings, toward.is_none(), describe))
}

pub fn decision(world: &World, who: Handle, choice: NodeId) -> Result<Option<Decision>, Error> {
    describe_decision(world, who, choice, |id| name(world, id))
}
