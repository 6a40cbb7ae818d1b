//! What a graph says of itself and of its nodes.

use crate::answer::{Answer, list, optional, record, table};
use affectgraph::{
    Program,
    graph::{Body, Condition, Detail, StateStyle},
};

pub fn program(program: &Program) {
    let graph = program.graph();
    record! {
        name: graph.name,
        description: graph.description,
        nodes: list(program.nodes(), |(name, _)| name.give()),
        stimuli: list(program.stimuli(), |(name, _)| name.give()),
        details: list(program.details(), |(name, _)| name.give()),
        archetypes: list(graph.archetypes.names(), str::give),
        named: graph.named,
    }
}

pub fn node(program: &Program, name: &str) {
    let (graph, id) = (program.graph(), program.node(name).ok());
    optional(graph.node(name), |node| {
        let (value, requires) = match &node.body {
            Body::Trait(level) | Body::Signal(level) => (Some(level.value), &[][..]),
            Body::Stimulus(stimulus) => (None, &stimulus.requires[..]),
            _ => (None, &[][..]),
        };
        let states = id.and_then(|id| program.states(id).ok()).unwrap_or_default();
        record! {
            name: name,
            kind: node.kind().to_string(),
            description: node.description,
            meta: node.meta,
            range: optional(node.range(), |range| record! { low: range.low, high: range.high }),
            value: value,
            isSettable: graph.is_settable(name),
            hasToward: id.is_some_and(|id| program.has_toward(id)),
            states: list(states, |name| state(name, node.style(name))),
            details: table(node.details(), detail),
            requires: list(requires, |it: &Condition| record! { that: it.that, reason: it.reason }),
        }
    });
}

fn state(name: &str, style: Option<&StateStyle>) {
    let plain = StateStyle::default();
    let style = style.unwrap_or(&plain);
    let color = style.color.map(|[red, green, blue]| format!("#{:06x}", u32::from_be_bytes([0, red, green, blue])));
    record! { name: name, color: color, meta: style.meta, lines: style.lines }
}

fn detail(detail: &Detail) {
    let (kind, default) = match detail {
        Detail::Number(default) => ("Number", *default),
        Detail::Subjects => ("Subjects", None),
        _ => ("Subject", None),
    };
    record! { kind: kind, default: default }
}
