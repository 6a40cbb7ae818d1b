//! Sentiments: a lasting feeling toward each subject.

use super::{
    kind::{CardRow, Conversion, Form, GAIN_FIRST, IMPRINT_FIRST, Kind, REST_FIRST, WireDrop, WireResult},
    shared_fields,
};
use crate::prelude::*;
use affectgraph::graph::{Over, Per};

pub const SENTIMENT: Kind = Kind {
    kind: NodeKind::Sentiment,
    help: "A lasting feeling, with one value for each subject.",
    hue: Hue::PINK,
    icon: |pen| pen.polygon(&[(0.0, -1.05), (1.05, 0.0), (0.0, 1.05), (-1.05, 0.0)]),
    column: 1,
    card: CardRow::Gauge,
    form,
    init: |_, _, _| {},
    convert,
    formulas: |_| Vec::new(),
    accepts: |source, kind| source.can_have_edge(kind),
    wire,
};

fn convert(body: &mut Body, from: &Conversion) {
    let Body::Sentiment(sentiment) = body else { return };
    (sentiment.range, sentiment.decay) = (from.range_with_zero, from.decay);
    (sentiment.hold, sentiment.pace) = (from.hold, from.pace.clone());
    sentiment.merge = from.old.merge().cloned().unwrap_or_default();
}

fn wire(wire: &WireDrop) -> WireResult {
    wire.edge(match wire.source.kind {
        _ if wire.source.of_event => wire.source.usual_order(),
        NodeKind::Trait | NodeKind::Signal => GAIN_FIRST,
        kind if kind.is_dynamic() => IMPRINT_FIRST,
        _ => REST_FIRST,
    })
}

fn form(ui: &mut Ui, form: &mut Form, body: &mut Body) {
    let Body::Sentiment(sentiment) = body else { return };
    section(ui, "Settings");
    shared_fields::range(ui, &mut sentiment.range, "The limits of each feeling. They include 0.");
    shared_fields::decay(ui, &mut sentiment.decay, sentiment.range, 0.0);
    shared_fields::hold(ui, &mut sentiment.hold);
    let sentence = "A node whose value multiplies the speed at which feelings are held and fade.";
    shared_fields::pace(ui, form.view.graph, &mut sentiment.pace, sentence);
    explained(ui, "Over", "Its value is the sum of the feelings toward these.", |ui| {
        fields::variant(ui, "Over", &mut sentiment.over, [("Those near", Over::Near), ("All it knows", Over::All)]);
    });
    explained(ui, "Learns per", "By tags, what one subject teaches holds for all with the same tags.", |ui| {
        fields::variant(ui, "Learns per", &mut sentiment.per, [("Subject", Per::Subject), ("Set of tags", Per::Tags)]);
    });
    explained(ui, "Capacity", "Learning about more subjects than this forgets the faintest.", |ui| {
        fields::limit(ui, "Capacity", &mut sentiment.capacity, "subjects");
    });
    shared_fields::merge(ui, &mut sentiment.merge);
}
