//! Formula nodes.

use super::{
    kind::{CardRow, Conversion, Form, Kind, REST_FIRST, WireDrop, WireResult},
    shared_fields,
};
use crate::{
    document::{
        Scope, details,
        formula_text::{self, term},
        is_feeling, knowing_nodes, likeliest_knower,
    },
    prelude::*,
};
use affectgraph::graph::{Detail, Formula, FormulaOver, FormulaTotal};

const NO_ONE: &str = "No one";

pub const FORMULA: Kind = Kind {
    kind: NodeKind::Formula,
    help: "Computed from other nodes, or from an event.",
    hue: Hue::GREY,
    icon: |pen| pen.line(&[(0.7, -0.8), (-0.7, -0.8), (0.1, 0.0), (-0.7, 0.8), (0.7, 0.8)]),
    column: 4,
    card: CardRow::Gauge,
    form,
    init,
    convert,
    formulas: |body| if let Body::Formula(formula) = body { vec![&mut formula.is] } else { Vec::new() },
    accepts: |_, _| true,
    wire,
};

/// One that is made from a feeling is about someone too.
fn init(body: &mut Body, graph: &Graph, from: Option<&str>) {
    let Body::Formula(formula) = body else { return };
    formula.over = from.filter(|from| is_feeling(graph, from)).map(|_| FormulaOver::Near);
}

fn convert(body: &mut Body, from: &Conversion) {
    let Body::Formula(formula) = body else { return };
    formula.range = from.range;
}

/// A number arrives by a Rest edge. Anything else is added to the text.
fn wire(wire: &WireDrop) -> WireResult {
    wire.refuse_loop()?;
    if wire.source.kind.has_number() {
        return wire.scaled_edge(REST_FIRST, |_, half| if wire.target.range().is_some() { half } else { 1.0 });
    }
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
    formula_field::field(
        ui,
        "Formula",
        &mut formula.is,
        form.view,
        (Scope::Node, form.view.sim.is_directed(form.name)),
    );
    help(ui, "Its Rest edges are added to this. Type to see nodes, subjects and functions; Tab takes one.");
    ui.scope(|ui| subjects(ui, form.view.graph, form.name, formula));
    fields::optional(ui, "Limit the result", &mut formula.range, Range::UNIT);
    if let Some(limits) = &mut formula.range {
        shared_fields::range(ui, limits, "A result outside these limits is cut to them.");
    }
}

fn over_text(over: &FormulaOver) -> &'static str {
    match over {
        FormulaOver::Near => "Those near",
        FormulaOver::Known(_) => "Those known",
        FormulaOver::Remembered(_) => "Those remembered",
        _ => "An event's list",
    }
}

/// Whom the Formula is about, and how its values toward them make one.
fn subjects(ui: &mut Ui, graph: &Graph, name: &str, formula: &mut Formula) {
    let (all, is_appraisal) = (details::of_graph(graph), !graph.stimuli_of(name).is_empty());
    let lists = || all.iter().filter(|(_, kind)| **kind == Detail::Subjects).map(|(list, _)| list);
    let has_total = formula.over.is_some() || formula.total.is_some() || graph.is_about_someone(name);
    let is_listed = matches!(formula.over, Some(FormulaOver::Listed(_)));
    let mut sorts = FormulaOver::one_of_each();
    sorts.retain(|sort| if sort.detail().is_some() { lists().next().is_some() } else { is_listed || !is_appraisal });
    if sorts.is_empty() && !has_total {
        return;
    }
    let says_it = !is_appraisal && formula_text::subjects(&formula.is).any(|subject| subject == "it");
    let titles = (!says_it).then_some(NO_ONE).into_iter().chain(sorts.iter().map(over_text));
    let (shown, sentence) = match (has_total, is_listed) {
        (false, _) => (NO_ONE, "With subjects it has a value toward each, as an opinion has."),
        (true, true) => {
            (over_text(&FormulaOver::Listed(String::new())), "It is worked out for each on the list, who is “it”.")
        }
        (true, false) => (
            over_text(formula.over.as_ref().unwrap_or(&FormulaOver::Near)),
            "It has a value toward each subject, called “it” in the formula. Its own value is the total over these.",
        ),
    };
    if let Some(chosen) = explained(ui, "Over", sentence, |ui| fields::choose(ui, "Over", shown, titles)) {
        let kept = formula.over.as_ref().and_then(FormulaOver::node);
        let kept = kept.filter(|node| knowing_nodes(graph).any(|name| name == *node)).map(str::to_owned);
        formula.over = sorts.into_iter().find(|sort| over_text(sort) == chosen);
        match &mut formula.over {
            None => formula.total = None,
            Some(FormulaOver::Listed(list)) => lists().next().unwrap_or_default().clone_into(list),
            Some(over) => over.node_mut().into_iter().for_each(|node| {
                *node = kept.clone().unwrap_or_else(|| likeliest_knower(graph, vec![name.to_owned()]));
            }),
        }
    }
    match &mut formula.over {
        Some(FormulaOver::Known(node) | FormulaOver::Remembered(node)) => {
            shared_fields::knower(ui, graph, "Known to", node)
        }
        Some(FormulaOver::Listed(list)) => {
            row(ui, "List", "A detail that holds several subjects.", |ui| fields::pick(ui, "List", list, lists()));
        }
        _ => {}
    }
    if matches!(formula.over, Some(FormulaOver::Remembered(_))) {
        help(ui, shared_fields::REMEMBERED_HELP);
    }
    if has_total {
        let (old, totals) = (formula.total.unwrap_or_default(), FormulaTotal::ALL.iter().map(|it| (it.name(), *it)));
        let mut total = old;
        let tip = "Over those near, Sum and Mean weigh each by its nearness. With nobody it is 0.";
        row(ui, "Total", tip, |ui| fields::variant(ui, "Total", &mut total, totals));
        if total != old {
            formula.total = Some(total);
        }
    }
}
