//! Warns of a node that rests at an end of its range, and that its inputs push only against that end.

use super::carried;
use crate::{
    compile::appraisal::Appraisals,
    diagnostic::{Place, Report, quoted, short},
    graph::{Body, EdgeKind, Graph, Link, Merge, Node, NodeKind, Range, Total},
    limits::MAGNITUDE,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// The directions in which an edge can move its target.
#[derive(Clone, Copy)]
struct Directions {
    down: bool,
    up: bool,
}

pub(super) fn stuck_nodes(graph: &Graph, appraisals: &Appraisals, report: &mut Report) {
    let mut started = FxHashSet::default();
    for (_, archetype) in graph.archetypes.iter() {
        let profile = &archetype.profile;
        started.extend(profile.values.names().chain(profile.sentiments.names()).chain(archetype.spread.names()));
    }
    let relayed = event_pushes(graph, appraisals);
    for (name, node) in graph.nodes().filter(|(name, _)| !started.contains(name)) {
        use Body::*;
        let (rest, unless) = match &node.body {
            Emotion(dynamic) | Mood(dynamic) | Drive(dynamic) => (dynamic.rest, ", unless the game sets it"),
            Sentiment(_) => (0.0, ", unless characters are given standings"),
            Memory(_) => (0.0, ""),
            Trait(_) | Signal(_) | Stimulus(_) | Formula(_) | Fuzzy(_) | Label(_) | Choice(_) => continue,
        };
        let Some(range) = node.range().filter(|range| rest == range.low || rest == range.high) else { continue };
        let (at_bottom, mut links) = (rest == range.low, graph.edges_into(name));
        links.retain(|link| link.edge.kind != EdgeKind::Gain);
        let directions = |link: &Link| directions(graph, *link, node, rest, &relayed);
        if links.iter().map(directions).any(|directions| if at_bottom { directions.up } else { directions.down }) {
            continue;
        }
        // An included part may offer more than a graph uses.
        let own = links.iter().filter(|link| !graph.is_included(**link) || graph.include_of(name).is_none());
        let Some(link) = own.into_iter().find(|link| directions(link).up || directions(link).down) else { continue };
        let (end, way, beyond) = if at_bottom { ("bottom", "down", "below") } else { ("top", "up", "above") };
        let (name, rest) = (quoted(name), short(rest));
        let message = format!(
            "{name} cannot move: it rests at {rest}, the {end} of its range, and all that feeds it pushes {way}"
        );
        let help = format!("change the weight's sign, or let its `range` go {beyond} {rest}{unless}");
        report.warning(Place::edge(link.index).key("weight"), message, help);
    }
}

/// The range of values that a node can give an edge. An event's intensity is assumed to be positive.
fn given(source: &Node) -> Range {
    let low = if source.kind() == NodeKind::Stimulus { 0.0 } else { -MAGNITUDE };
    source.range().unwrap_or(Range::new(low, MAGNITUDE))
}

fn weighted(link: Link, given: Range) -> Directions {
    let carried = carried(link.edge, given);
    let ends = [carried.low, carried.high].map(|end| end * link.edge.weight);
    Directions { down: ends.iter().any(|end| *end < 0.0), up: ends.iter().any(|end| *end > 0.0) }
}

/// The pushes that events can give each node, which are what its Relays pass on.
fn event_pushes<'a>(graph: &'a Graph, appraisals: &Appraisals) -> FxHashMap<&'a str, Range> {
    let mut pushes = FxHashMap::default();
    for link in graph.edges() {
        let of_event = |source: &&Node| source.kind() == NodeKind::Stimulus || appraisals.has(graph, link.from);
        let Some(source) = graph.node(link.from).filter(of_event) else { continue };
        let (directions, range) =
            (weighted(link, given(source)), pushes.entry(link.to).or_insert(Range::new(0.0, 0.0)));
        range.low = if directions.down { -MAGNITUDE } else { range.low };
        range.high = if directions.up { MAGNITUDE } else { range.high };
    }
    pushes
}

fn directions(graph: &Graph, link: Link, target: &Node, rest: f64, relayed: &FxHashMap<&str, Range>) -> Directions {
    let keeps_sign = match link.edge.merge.as_ref().or(target.merge()) {
        None | Some(Merge::Add | Merge::Saturating) => true,
        Some(Merge::Max | Merge::Mean) => rest == 0.0,
        Some(Merge::Set | Merge::Scale | Merge::Formula(_)) => false,
    };
    let Some(given) = graph.node(link.from).map(given).filter(|_| keeps_sign) else {
        return Directions { down: true, up: true };
    };
    match link.edge.kind {
        _ if matches!(&target.body, Body::Memory(memory) if memory.total == Total::Count) => {
            Directions { down: false, up: true }
        }
        EdgeKind::Relay => weighted(link, relayed.get(link.from).copied().unwrap_or(Range::new(0.0, 0.0))),
        EdgeKind::Imprint => weighted(link, Range::new(link.edge.imprint_level(given), given.high)),
        _ => weighted(link, given),
    }
}
