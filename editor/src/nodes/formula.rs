//! Formula nodes.

use super::{
    kind::{CardRow, Conversion, Form, Kind, WireDrop, WireResult},
    shared_fields,
};
use crate::{
    document::{Scope, formula_text::term},
    prelude::*,
};

pub const FORMULA: Kind = Kind {
    kind: NodeKind::Formula,
    help: "Computed at once from other nodes, or from an event.",
    hue: Hue::GREY,
    icon: |pen| pen.line(&[(0.7, -0.8), (-0.7, -0.8), (0.1, 0.0), (-0.7, 0.8), (0.7, 0.8)]),
    column: 4,
    card: CardRow::Gauge,
    form,
    init: |_, _, _| {},
    convert,
    formulas: |body| if let Body::Formula(formula) = body { vec![&mut formula.is] } else { Vec::new() },
    accepts: |_, _| true,
    wire,
};

fn convert(body: &mut Body, from: &Conversion) {
    let Body::Formula(formula) = body else { return };
    formula.range = from.range;
}

/// The source is added to the formula.
fn wire(wire: &WireDrop) -> WireResult {
    wire.refuse_loop()?;
    let (mut body, term) = (wire.target.body.clone(), term(wire.graph, wire.source.name));
    if let Body::Formula(formula) = &mut body {
        let is_blank = ["", "0"].contains(&formula.is.trim());
        formula.is = if is_blank { term } else { format!("{} + {term}", formula.is) };
    }
    wire.read(body, "Read")
}

fn form(ui: &mut Ui, form: &mut Form, body: &mut Body) {
    let Body::Formula(formula) = body else { return };
    section(ui, "Settings");
    formula_field::field(ui, "Formula", &mut formula.is, form.view.graph, Scope::Node);
    help(ui, "Type to see nodes and functions; Tab takes one.");
    fields::optional(ui, "Limit the result", &mut formula.range, Range::UNIT);
    if let Some(limits) = &mut formula.range {
        shared_fields::range(ui, limits, "A result outside these limits is cut to them.");
    }
}
