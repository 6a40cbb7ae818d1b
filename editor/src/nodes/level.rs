//! Traits and Signals: levels that hold what they are given.

use super::{
    kind::{CardRow, Conversion, Form, Kind, RELAY_FIRST, WireDrop, WireResult},
    shared_fields,
};
use crate::prelude::*;
use affectgraph::graph::EdgeKind;

pub const TRAIT: Kind = Kind {
    kind: NodeKind::Trait,
    help: "Part of a personality: lasting, and about nothing in particular.",
    hue: Hue::VIOLET,
    icon: |pen| pen.polygon(&[(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)]),
    column: 0,
    card: CardRow::Slider,
    form,
    init,
    convert,
    formulas: |_| Vec::new(),
    accepts: |source, kind| if source.kind.is_computed() { source.of_event } else { source.can_have_edge(kind) },
    wire,
};

pub const SIGNAL: Kind = Kind {
    kind: NodeKind::Signal,
    help: "A level that the game sets, such as health.",
    hue: Hue::TEAL,
    icon: |pen| pen.line(&[(-1.0, 0.7), (-0.3, 0.7), (-0.3, -0.7), (0.4, -0.7), (0.4, 0.2), (1.0, 0.2)]),
    accepts: |source, kind| source.can_have_edge(kind),
    wire: |wire| wire.edge(wire.source.usual_order()),
    ..TRAIT
};

fn init(body: &mut Body, _: &Graph, _: Option<&str>) {
    if let Body::Trait(level) = body {
        level.value = 0.5;
    }
}

fn convert(body: &mut Body, from: &Conversion) {
    let (Body::Trait(level) | Body::Signal(level)) = body else { return };
    (level.value, level.range) = (from.value, from.range.unwrap_or_default());
}

fn wire(wire: &WireDrop) -> WireResult {
    wire.refuse_loop()?;
    let order = if wire.source.node.dynamic().is_some() { RELAY_FIRST } else { wire.source.usual_order() };
    // A personality shifts over many events.
    let is_push = |kind| matches!(kind, EdgeKind::Push | EdgeKind::Relay);
    wire.scaled_edge(order, |kind, weight| if is_push(kind) { weight / 10.0 } else { weight })
}

fn form(ui: &mut Ui, _: &mut Form, body: &mut Body) {
    let (Body::Trait(level) | Body::Signal(level)) = body else { return };
    section(ui, "Settings");
    let sentence = "The value of a character who is given no other.";
    fields::level(ui, "Default", sentence, &mut level.value, level.range);
    shared_fields::range(ui, &mut level.range, "The value never leaves these limits.");
}
