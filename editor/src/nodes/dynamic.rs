//! Emotions, Moods and Drives: values that are pushed, and return to rest.

use super::{
    kind::{CardRow, Conversion, Form, GAIN_FIRST, Kind},
    shared_fields,
};
use crate::prelude::*;

pub const EMOTION: Kind = Kind {
    kind: NodeKind::Emotion,
    help: "Rises with an event, and soon fades.",
    hue: Hue::CORAL,
    icon: |pen| Shape::circle_filled(pen.center, pen.radius * 0.9, pen.color),
    column: 2,
    card: CardRow::Gauge,
    form,
    init: |_, _, _| {},
    convert,
    formulas: |_| Vec::new(),
    accepts: |source, kind| source.can_have_edge(kind),
    wire: |wire| wire.edge(if wire.source.kind == NodeKind::Trait { GAIN_FIRST } else { wire.source.usual_order() }),
};

pub const MOOD: Kind = Kind {
    kind: NodeKind::Mood,
    help: "A slow summary of emotions.",
    hue: Hue::BLUE,
    icon: |pen| Shape::circle_stroke(pen.center, pen.radius * 0.75, (pen.radius * 0.34, pen.color)),
    column: 3,
    wire: |wire| wire.edge(wire.source.usual_order()),
    ..EMOTION
};

pub const DRIVE: Kind = Kind {
    kind: NodeKind::Drive,
    help: "A need or a pool, which stays where it is pushed.",
    hue: Hue::GREEN,
    icon: |pen| pen.polygon(&[(0.0, -1.0), (1.0, 0.8), (-1.0, 0.8)]),
    ..MOOD
};

fn convert(body: &mut Body, from: &Conversion) {
    let (Body::Emotion(new) | Body::Mood(new) | Body::Drive(new)) = body else { return };
    (new.rest, new.range, new.decay) = (from.value, from.range.unwrap_or_default(), from.decay);
    (new.hold, new.pace) = (from.hold, from.pace.clone());
    new.merge = from.old.merge().cloned().unwrap_or_default();
}

fn form(ui: &mut Ui, form: &mut Form, body: &mut Body) {
    let (Body::Emotion(dynamic) | Body::Mood(dynamic) | Body::Drive(dynamic)) = body else { return };
    section(ui, "Settings");
    let sentence = "The level that it returns to, before Rest edges.";
    fields::level(ui, "Rest", sentence, &mut dynamic.rest, dynamic.range);
    shared_fields::range(ui, &mut dynamic.range, "The value never leaves these limits.");
    shared_fields::decay(ui, &mut dynamic.decay, dynamic.range, dynamic.rest);
    shared_fields::hold(ui, &mut dynamic.hold);
    let sentence = "A node whose value multiplies the speed of its decay.";
    shared_fields::pace(ui, form.view.graph, &mut dynamic.pace, sentence);
    shared_fields::merge(ui, &mut dynamic.merge);
}
