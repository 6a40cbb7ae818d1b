//! The sentence in the inspector on what one edge does by itself.

use crate::document::{differs_by_subject, is_feeling, range_of};
use affectgraph::{
    graph::{Body, Decay, EdgeKind, Graph, Link, Merge, NodeKind, Role},
    lab::short_number,
};

/// What the edge does when its source is at its fullest.
pub fn of(graph: &Graph, link: Link, appraised: bool) -> String {
    let Link { from, to, edge, .. } = link;
    let source = range_of(graph, from);
    let full = if source.high >= -source.low { source.high } else { source.low };
    let (amount, held) = (edge.weight * edge.shape(full), format!("With {from} held at {}", short_number(full)));
    let (size, side) = (amount.abs(), if amount < 0.0 { "below" } else { "above" });
    match edge.kind {
        EdgeKind::Push if appraised => {
            let who = match edge.on {
                None => "any participant",
                Some(Role::Target) => "the target",
                Some(Role::Actor) => "the actor",
                Some(_) => "a witness",
            };
            format!("A result of {} for {who} {}", short_number(full), once(graph, link, amount))
        }
        EdgeKind::Push if graph.kind(from) == Some(NodeKind::Stimulus) => {
            format!("An event of intensity 1 {}", once(graph, link, amount))
        }
        EdgeKind::Relay => format!("A push of {} on {from} also {}", short_number(full), once(graph, link, amount)),
        EdgeKind::Push if amount == 0.0 => format!("{held}, it does nothing."),
        EdgeKind::Push => format!("{held}, {}", steady(graph, to, amount)),
        EdgeKind::Gain => {
            let factor = (1.0 + (edge.weight - 1.0) * edge.shape(full)).max(0.0);
            format!("{held}, pushes on {to} are {} times as strong.", short_number(factor))
        }
        EdgeKind::Rest if graph.kind(to).is_some_and(|kind| kind.is_computed() || kind == NodeKind::Sentiment) => {
            let change = format!("{} {}", short_number(size), if amount < 0.0 { "lower" } else { "higher" });
            let (level, is_memory) = (short_number(full), graph.kind(from) == Some(NodeKind::Memory));
            match is_feeling(graph, to) {
                true if is_memory || differs_by_subject(graph, from) => {
                    format!("With {from} at {level} toward someone, {to} is {change} toward them.")
                }
                true => format!("With {from} at {level}, {to} is {change} toward everyone."),
                false if is_memory => format!(
                    "With all of {from} at {level}, {to} is {change}. To keep subjects apart, give {to} an Over."
                ),
                false => format!("With {from} at {level}, {to} is {change}."),
            }
        }
        EdgeKind::Rest => format!("{held}, {to} rests {} {side} its own level.", short_number(size)),
        _ => format!("With {from} at {}, it {}", short_number(full), once(graph, link, amount)),
    }
}

fn once(graph: &Graph, Link { to, edge, .. }: Link, amount: f64) -> String {
    let amount = short_number(amount);
    let subject = match edge.about.as_deref() {
        None | Some("other") => "the other party".to_owned(),
        Some("self") => "itself".to_owned(),
        Some("all") => "everyone".to_owned(),
        Some(choice) if graph.kind(choice) == Some(NodeKind::Choice) => format!("the subject of {choice}"),
        Some(subject) => format!("the {subject}"),
    };
    let what = if graph.kind(to) == Some(NodeKind::Sentiment) { format!("{to} toward {subject}") } else { to.into() };
    let effect = match edge.merge.as_ref().or(graph.node(to).and_then(|node| node.merge())) {
        Some(Merge::Scale) => match graph.kind(to) {
            Some(NodeKind::Memory) => format!("multiplies each record in {to} about {subject} by {amount}"),
            Some(NodeKind::Sentiment) => format!("multiplies the learned part of {what} by {amount}"),
            _ => format!("multiplies {to} by {amount}"),
        },
        _ if graph.kind(to) == Some(NodeKind::Memory) => format!("leaves a record of {amount} in {to} about {subject}"),
        Some(Merge::Set) => format!("sets {what} to {amount}"),
        Some(Merge::Max) => format!("sets {what} to {amount} unless it is further from 0"),
        Some(Merge::Mean) => format!("moves {what} halfway to {amount}"),
        Some(Merge::Saturating) => format!("moves {what} by {amount} from 0, and by less near its limit"),
        Some(Merge::Formula(formula)) => format!("sets {what} to {formula}, where new is {amount}"),
        _ => format!("moves {what} by {amount}"),
    };
    effect + if graph.kind(to) == Some(NodeKind::Trait) { ", for good." } else { ", before gains." }
}

fn steady(graph: &Graph, to: &str, amount: f64) -> String {
    let Some(target) = graph.node(to) else { return "it has nothing to push.".into() };
    let rate = short_number(amount);
    let (fields, decay) = (target.dynamic(), target.decay());
    if let Body::Memory(memory) = &target.body {
        return format!("it leaves a record of {rate} in {to} every {} s.", short_number(memory.every));
    } else if target.kind() == NodeKind::Sentiment {
        return format!("{to} toward anyone right beside moves by {rate} a second.");
    }
    match (decay.and_then(Decay::settling_factor), decay) {
        _ if fields.is_some_and(|fields| fields.hold > 0.0) => {
            format!("{to} moves by {rate} a second, and is held from decaying.")
        }
        _ if fields.is_some_and(|fields| fields.pace.is_some()) => {
            format!("{to} moves by {rate} a second. Where it settles depends on its pace.")
        }
        (Some(factor), _) => {
            let (level, range) = (fields.map_or(0.0, |fields| fields.rest) + amount * factor, range_of(graph, to));
            let (settled, limit) = (short_number(level), short_number(range.clamp(level)));
            if range.contains(level) {
                format!("this edge alone settles {to} at {settled}.")
            } else {
                format!("this edge alone would settle {to} at {settled}, so it stops at its limit of {limit}.")
            }
        }
        (_, Some(Decay::Linear(rate))) if amount.abs() <= rate => {
            format!("it is too weak to outrun the decay of {to}.")
        }
        _ => format!("{to} never settles: it runs to its limit."),
    }
}
