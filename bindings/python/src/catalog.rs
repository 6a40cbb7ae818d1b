//! What a graph has, as records.

use crate::data::{Data, record};
use affectgraph::graph::{Archetype, Body, Detail, Graph, Link, Node, Table};

fn texts(table: &Table<String>) -> Data {
    Data::dict(table.iter())
}

fn numbers(table: &Table<f64>) -> Data {
    Data::dict(table.iter().map(|(name, number)| (name, *number)))
}

pub fn node(graph: &Graph, name: &str, node: &Node) -> Data {
    let value = match &node.body {
        Body::Trait(level) | Body::Signal(level) if graph.is_settable(name) => Some(level.value),
        _ => None,
    };
    let styles = node.styles().into_iter().flat_map(Table::iter).map(|(state, style)| {
        let color = style.color.map(Data::tuple);
        (state, record!(StateStyle { color: color, meta: texts(&style.meta), lines: Data::tuple(&style.lines) }))
    });
    record!(Node {
        name: name,
        kind: node.kind().to_string(),
        description: &node.description,
        range: node.range().map(|range| Data::tuple([range.low, range.high])),
        value: value,
        is_settable: graph.is_settable(name),
        states: Data::tuple(node.states().unwrap_or_default()),
        styles: Data::dict(styles),
        meta: texts(&node.meta),
    })
}

pub fn stimulus(name: &str, node: &Node) -> Data {
    let details = node.details().map(|(name, detail)| {
        let (kind, default) = match detail {
            Detail::Subject => ("Subject", None),
            Detail::Subjects => ("Subjects", None),
            Detail::Number(default) => ("Number", *default),
            _ => ("other", None),
        };
        (name, record!(Detail { kind: kind, default: default }))
    });
    let requires = if let Body::Stimulus(stimulus) = &node.body { &stimulus.requires[..] } else { &[] };
    record!(Stimulus {
        name: name,
        description: &node.description,
        details: Data::dict(details),
        requires: Data::tuple(requires.iter().map(|it| record!(Condition { that: &it.that, reason: &it.reason }))),
        meta: texts(&node.meta),
    })
}

pub fn edge(link: Link) -> Data {
    record!(Edge {
        index: link.index,
        kind: link.edge.kind.to_string(),
        source: link.from,
        target: link.to,
        weight: link.edge.weight,
        on: link.edge.on.map(|role| role.name()),
    })
}

pub fn archetype(name: &str, archetype: &Archetype) -> Data {
    let profile = &archetype.profile;
    record!(Archetype {
        name: name,
        values: numbers(&profile.values),
        spread: numbers(&archetype.spread),
        standings: Data::dict(profile.sentiments.iter().map(|(sentiment, standings)| (sentiment, numbers(standings)))),
        tags: Data::tuple(&profile.tags),
    })
}
