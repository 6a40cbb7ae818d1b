//! Checks that each edge joins nodes that it may join, once.

use crate::{
    diagnostic::{Place, Report, one_of, quoted},
    graph::{Curve, EdgeKind, Graph, Link, Node, NodeKind},
};
use rustc_hash::FxHashSet;

pub(crate) fn edges(graph: &Graph, report: &mut Report) {
    let mut seen = FxHashSet::default();
    for link in graph.edges() {
        let field = |field: &str| Place::edge(link.index).key(field);
        let from = super::node(graph, link.from, || field("from"), report);
        let to = super::node(graph, link.to, || field("to"), report);
        report.number(|| field("weight"), link.edge.weight);
        if let Some(curve) = &link.edge.curve {
            check_curve(curve, || field("curve"), report);
        }
        if let Some(bounds) = link.edge.bounds
            && report.number(|| field("bounds"), bounds.low)
            && report.number(|| field("bounds"), bounds.high)
        {
            if bounds.low > bounds.high {
                report.error(field("bounds"), "no weight lies within these bounds", "put the smaller number first");
            } else if !bounds.contains(link.edge.weight) {
                let message = format!("this weight is outside its bounds, {bounds}");
                report.warning(field("weight"), message, "change one of them");
            }
        }
        if !seen.insert((link.from, link.to, link.edge.identity())) {
            let message =
                format!("there is already a {} edge from {} to {}", link.edge.kind, quoted(link.from), quoted(link.to));
            report.error(Place::edge(link.index), message, "keep one of them, with the weight that you want");
        }
        if let Some(from) = from {
            imprint_level(link, from, report);
        }
        if let (Some(from), Some(to)) = (from, to) {
            ends(link, from.kind(), to.kind(), report);
        }
    }
}

fn ends(link: Link, from: NodeKind, to: NodeKind, report: &mut Report) {
    let Some(reason) = link.edge.kind.refusal(from, to) else { return };
    let legal: Vec<&str> =
        EdgeKind::ALL.iter().filter(|kind| kind.refusal(from, to).is_none()).map(|kind| kind.name()).collect();
    let remedy = if legal.is_empty() { "remove the edge".into() } else { format!("use {}", one_of(legal)) };
    let message =
        format!("{} cannot run from the {from} {} to the {to} {}", link.edge.kind, quoted(link.from), quoted(link.to));
    report.error(Place::edge(link.index), message, format!("{reason}; {remedy}"));
}

fn imprint_level(link: Link, from: &Node, report: &mut Report) {
    let field = |field: &str| Place::edge(link.index).key(field);
    match (link.edge.above, from.range()) {
        (Some(_), _) if link.edge.kind != EdgeKind::Imprint => {
            report.error(field("above"), "only an Imprint has `above`", "remove it, or write curve: Threshold(…)");
        }
        (Some(above), Some(range)) if !range.contains(above) => {
            let message = format!("`above` is outside the range of {}", quoted(link.from));
            report.error(field("above"), message, format!("give a level from {range}"));
        }
        _ => {}
    }
}

fn check_curve(curve: &Curve, place: impl Fn() -> Place, report: &mut Report) {
    let (numbers, fault) = match curve {
        Curve::Threshold(level) => (vec![*level], None),
        Curve::Power(power) => (vec![*power], (*power <= 0.0).then_some(("a power must be above 0", "try 2 or 0.5"))),
        Curve::SCurve(start, end) => (
            vec![*start, *end],
            (start >= end).then_some(("an S-curve must start below its end", "put the smaller number first")),
        ),
        Curve::Points(points) => {
            let sound = points.len() >= 2 && points.windows(2).all(|pair| pair[0].0 < pair[1].0);
            let fault =
                ("a curve needs two or more points with rising x", "write it like Points([(0, 0), (0.5, 1), (1, 0)])");
            (points.iter().flat_map(|point| [point.0, point.1]).collect(), (!sound).then_some(fault))
        }
    };
    if let (true, Some((message, help))) = (numbers.into_iter().all(|number| report.number(&place, number)), fault) {
        report.error(place(), message, help);
    }
}
