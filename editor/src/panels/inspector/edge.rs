//! The form of one edge, and the lists of a node's edges.

use super::edge_summary;
use crate::{
    document::{Scope, details, lasting_subjects},
    nodes::{kind::WireSource, node_link, shared_fields},
    prelude::*,
    text::{edge_help, edge_qualifiers, neutral_weight},
};
use affectgraph::graph::{Curve, EVENT_SUBJECTS, Edge, EdgeKind, Link, Merge, Role};

fn store(actions: &mut Actions, link: Link, edge: Edge) {
    if edge != *link.edge {
        let index = link.index;
        let label = format!("editing {} to {}", link.from, link.to);
        actions.edit(&label, move |draft| draft.graph_mut().edge_mut(index).map(|stored| *stored = edge));
    }
}

fn weight_scale(edge: &Edge) -> f64 {
    if edge.weight == 0.0 { 1.0 } else { edge.weight.abs() * 2.0 }
}

/// Lists the edges into a node, and then those out of it.
pub fn lists(ui: &mut Ui, view: &View, actions: &mut Actions, node: &str) {
    for (title, links) in [("Edges in", view.graph.edges_into(node)), ("Edges out", view.graph.edges_from(node))] {
        if !links.is_empty() {
            section(ui, title);
        }
        for link in links {
            list_row(ui, view.graph, actions, link, if link.to == node { link.from } else { link.to });
        }
    }
}

fn list_row(ui: &mut Ui, graph: &Graph, actions: &mut Actions, link: Link, far_end: &str) {
    let mut edge = link.edge.clone();
    let kind = edge.on.map_or(edge.kind.name(), Role::name);
    let name = format!("{kind} from {} to {}{}", link.from, link.to, edge_qualifiers(&edge));
    ui.horizontal(|ui| {
        const KIND_WIDTH: f32 = 44.0;
        let width = ui.available_width() - KIND_WIDTH - NUMBER_WIDTH - 2.0 * GAP;
        let end = cell(ui, width, |ui| node_link(ui, graph, far_end));
        actions.on_click(end.accessible_name(&name).on_hover_text(&name), Action::Select(Selection::Edge(link.index)));
        cell(ui, KIND_WIDTH, |ui| ui.label(RichText::new(kind).small().color(Palette::of(ui).edge(&edge))));
        number(ui, &format!("Weight of {name}"), &mut edge.weight, weight_scale(link.edge), ANY);
    });
    let merge = edge.merge.as_ref().filter(|rule| rule.replaces()).map_or("", Merge::name);
    let remark = format!("{merge}{}", edge_qualifiers(&edge));
    if !remark.is_empty() {
        // It belongs to the row above.
        ui.add_space(-10.0);
        ui.horizontal(|ui| {
            ui.add_space(24.0);
            ui.add(Label::new(RichText::new(remark.trim()).small().weak()).truncate());
        });
    }
    store(actions, link, edge);
}

pub fn show(ui: &mut Ui, view: &View, actions: &mut Actions, index: usize) {
    let graph = view.graph;
    let Some(link) = graph.edge(index) else { return };
    let mut edge = link.edge.clone();
    for (caption, end) in [("From", link.from), ("To", link.to)] {
        let link = row(ui, caption, "Click the node to go to it.", |ui| node_link(ui, graph, end));
        actions.on_click(link, Action::GoTo(Selection::node(end)));
    }
    section(ui, "Effect");
    kinds(ui, graph, link, &mut edge);
    help(ui, edge_help(edge.kind));
    let from_stimulus = graph.kind(link.from) == Some(NodeKind::Stimulus);
    let appraised = !graph.stimuli_of(link.from).is_empty();
    let once = edge.kind == EdgeKind::Push && (from_stimulus || appraised);
    let unit = match edge.kind {
        EdgeKind::Push if once => "for each event",
        EdgeKind::Push if graph.kind(link.to) == Some(NodeKind::Memory) => "for each record",
        EdgeKind::Relay => "times the push",
        EdgeKind::Push => "a second",
        EdgeKind::Gain => "times",
        _ => "times the source",
    };
    row(ui, "Weight", "How strongly it acts when its source is at 1. Drag it, or click and type.", |ui| {
        number(ui, "Weight", &mut edge.weight, weight_scale(link.edge), ANY);
        ui.weak(unit);
    });
    help(ui, &edge_summary::of(graph, link, appraised));
    ui.scope(|ui| in_an_event(ui, view, link, &mut edge, once));
    let source = range_of(graph, link.from);
    if edge.kind == EdgeKind::Imprint || edge.above.is_some() {
        explained(ui, "Above", "The level that the source must reach to leave a feeling.", |ui| {
            let mut level = edge.above.unwrap_or(source.low + 0.9 * source.span());
            if fields::slider(ui, "Above", &mut level, source) {
                edge.above = Some(level);
            }
        });
        if edge.above.is_some() && ui.button("Use the default level").on_hover_text("90% of the way up").clicked() {
            edge.above = None;
        }
    }
    section(ui, "Curve");
    shape(ui, &mut edge.curve, source);
    if let Some(curve) = &mut edge.curve {
        let source_name = if edge.kind == EdgeKind::Relay { "push" } else { link.from };
        let axis = if from_stimulus { "intensity" } else { source_name };
        preview(ui, curve, axis, source, view.sim.value(link.from).filter(|_| axis == link.from));
    }
    tuning(ui, &mut edge);
    store(actions, link, edge);
    ui.add_space(8.0);
    if ui.button("Remove edge").clicked() {
        actions.edit("removing an edge", move |draft| draft.graph_mut().retain_edges(|link| link.index != index));
        actions.select(Selection::Nothing);
    }
}

/// Takes off the noise of binary fractions, and keeps a Gain from being negative.
fn tidy_weight(kind: EdgeKind, weight: f64) -> f64 {
    egui::emath::round_to_decimals(if kind == EdgeKind::Gain { weight.max(0.0) } else { weight }, 12)
}

fn tuning(ui: &mut Ui, edge: &mut Edge) {
    section(ui, "Tuning");
    // The default bounds run from no effect to twice the present effect.
    let neutral = neutral_weight(edge);
    let far = tidy_weight(edge.kind, if edge.weight == neutral { neutral + 1.0 } else { 2.0 * edge.weight - neutral });
    ui.horizontal(|ui| {
        ui.checkbox(&mut edge.locked, "Locked");
        fields::optional(ui, "Bounded", &mut edge.bounds, Range::new(neutral.min(far), neutral.max(far)));
    });
    if let Some(bounds) = &mut edge.bounds {
        row(ui, "Bounds", "The least and the greatest weight that tuning may give it.", |ui| {
            fields::ends(ui, "Bounds", &mut bounds.low, &mut bounds.high);
        });
    }
    help(ui, "Tuning leaves a locked weight alone, and keeps any other within its bounds.");
}

/// The fields of an edge that acts in an event. One that is set where it does not apply shows too, to be cleared.
fn in_an_event(ui: &mut Ui, view: &View, link: Link, edge: &mut Edge, once: bool) {
    let (graph, acts_in_event) = (view.graph, once || matches!(edge.kind, EdgeKind::Imprint | EdgeKind::Relay));
    let inherited = graph.node(link.to).and_then(|node| node.merge());
    let replaces = |edge: &Edge| edge.merge.as_ref().or(inherited).is_some_and(Merge::replaces);
    let stimulus = graph.node(link.from).filter(|node| node.kind() == NodeKind::Stimulus);
    if once || edge.on.is_some() {
        let absent = if stimulus.is_some() { Role::Target.name() } else { "Everyone" };
        let mut on = edge.on.map(|role| role.name().to_owned());
        explained(ui, "Acts on", "Which participant of the event feels it.", |ui| {
            let roles = Role::ALL.iter().map(|role| role.name()).filter(|role| *role != absent);
            fields::pick_or(ui, "Acts on", absent, &mut on, roles);
        });
        edge.on = Role::ALL.iter().copied().find(|role| Some(role.name()) == on.as_deref());
    }
    if once && matches!(graph.kind(link.to), Some(NodeKind::Sentiment | NodeKind::Memory)) || edge.about.is_some() {
        let mut known = details::of_graph(graph);
        known.retain(|name, kind| {
            details::is_subject(*kind) && stimulus.is_none_or(|node| node.details().any(|(own, _)| own == name))
        });
        explained(ui, "About", "Whom it is about. Set and Scale can be about all.", |ui| {
            let parties = EVENT_SUBJECTS.iter().copied().filter(|subject| !["other", "self"].contains(subject));
            let subjects = parties.chain(known.names()).chain(lasting_subjects(graph));
            let all = replaces(edge).then_some("all");
            fields::pick_or(ui, "About", "The other party", &mut edge.about, subjects.chain(all));
        });
    }
    let (merges, replaced) = (inherited.is_some() || graph.kind(link.to) == Some(NodeKind::Trait), replaces(edge));
    if graph.kind(link.to) == Some(NodeKind::Memory) && (acts_in_event || edge.merge.is_some()) {
        shared_fields::memory_merge(ui, &mut edge.merge);
    } else if merges && acts_in_event || edge.merge.is_some() {
        shared_fields::edge_merge(ui, &mut edge.merge, inherited.unwrap_or(&Default::default()));
    }
    if replaced && !replaces(edge) {
        edge.about.take_if(|about| about == "all");
    }
    if acts_in_event || edge.only.is_some() {
        let mut text = edge.only.clone().unwrap_or_default();
        let sentence = "Where this is 0, the edge does nothing. Wire the two nodes again for another case.";
        explained(ui, "Only if", sentence, |ui| {
            formula_field::short_field(ui, "Only if", &mut text, "always", view, (Scope::Node, true))
        });
        if text != edge.only.as_deref().unwrap_or_default() {
            edge.only = Some(text).filter(|text| !text.is_empty());
        }
    }
}

fn kinds(ui: &mut Ui, graph: &Graph, link: Link, edge: &mut Edge) {
    let origin = WireSource::of(graph, link.from);
    ui.horizontal_wrapped(|ui| {
        for &kind in EdgeKind::ALL {
            let only = edge.only.clone().filter(|_| matches!(kind, EdgeKind::Imprint | EdgeKind::Relay));
            let is_same = |Link { edge: other, .. }: Link| {
                (other.kind, other.role(), &other.about, &other.only) == (kind, Role::Target, &None, &only)
            };
            let exists = graph.edges_between(link.from, link.to).any(is_same);
            let refusal = origin.and_then(|from| from.refusal_into(graph, kind, link.to));
            let refusal = refusal.or(exists.then_some("these nodes have such an edge already"));
            let refusal = refusal.filter(|_| kind != link.edge.kind);
            let button = ui.add_enabled(refusal.is_none(), Button::new(kind.name()).selected(kind == edge.kind));
            let button = button.on_disabled_hover_text(format!("Not here: {}.", refusal.unwrap_or_default()));
            if button.on_hover_text(edge_help(kind)).clicked() && kind != edge.kind {
                // The new weight is as far from neutral as the old one, and on the same side.
                edge.weight = tidy_weight(kind, edge.weight - edge.kind.neutral_weight() + kind.neutral_weight());
                (edge.kind, edge.on, edge.above) = (kind, None, None);
                (edge.about, edge.merge, edge.only) = (None, None, only);
            }
        }
    });
}

fn shape(ui: &mut Ui, curve: &mut Option<Curve>, source: Range) {
    let along = |share: f64| rounded(source.low + share * source.span(), source);
    let sorts = [
        ("Threshold", Curve::Threshold(along(0.5))),
        ("Power", Curve::Power(2.0)),
        ("S-curve", Curve::SCurve(along(0.25), along(0.75))),
        ("Points", Curve::Points([0.0, 0.5, 1.0].map(|share| (along(share), along(share))).into())),
    ];
    let same = |sort: &Curve| curve.as_ref().map(std::mem::discriminant) == Some(std::mem::discriminant(sort));
    let current = sorts.iter().find(|(_, sort)| same(sort)).map_or("None", |(title, _)| title);
    let titles = ["None"].into_iter().chain(sorts.iter().map(|(title, _)| *title));
    let sentence = "Reshapes the source's value before the weight.";
    if let Some(chosen) = explained(ui, "Shape", sentence, |ui| fields::choose(ui, "Curve", current, titles)) {
        *curve = sorts.into_iter().find(|(title, _)| *title == chosen).map(|(_, sort)| sort);
    }
    match curve {
        Some(Curve::Threshold(level)) => {
            fields::level(ui, "Level", "Below this, the source counts as 0.", level, source)
        }
        Some(Curve::Power(power)) => explained(ui, "Power", "Above 1, small values count for less.", |ui| {
            number(ui, "Power", power, 4.0, POSITIVE);
        }),
        Some(Curve::SCurve(start, end)) => explained(ui, "Rises", "0 up to the first, and 1 from the second.", |ui| {
            fields::ends(ui, "Rise", start, end);
        }),
        Some(Curve::Points(points)) => point_rows(ui, points, source),
        _ => {}
    }
}

fn point_rows(ui: &mut Ui, points: &mut Vec<(f64, f64)>, source: Range) {
    let mut count = 0;
    points.retain_mut(|(x, y)| {
        count += 1;
        fields::removable(ui, &format!("point {count}"), |ui| {
            ui.weak("At");
            number(ui, &format!("Point {count} input"), x, source.span(), ANY);
            ui.weak("gives");
            number(ui, &format!("Point {count} output"), y, source.span(), ANY);
        })
    });
    if ui.button("Add a point").clicked() {
        let gap = |index: &usize| points[*index].0 - points[index - 1].0;
        match (1..points.len()).max_by(|a, b| gap(a).total_cmp(&gap(b))) {
            Some(index) => {
                let (before, after) = (points[index - 1], points[index]);
                points.insert(index, (before.0.midpoint(after.0), before.1.midpoint(after.1)));
            }
            None => points.push(points.last().map_or((source.low, 0.0), |(x, y)| (x + source.span(), *y))),
        }
    }
}

fn preview(ui: &mut Ui, curve: &mut Curve, axis: &str, source: Range, now: Option<f32>) {
    let points = if let Curve::Points(points) = curve { points.clone() } else { Vec::new() };
    let x = enclosing(source, points.iter().map(|point| point.0));
    let outputs = [x.low, x.high].map(|end| curve.apply(end)).into_iter().filter(|output| output.is_finite());
    let y = enclosing(Range::UNIT, points.iter().map(|point| point.1).chain(outputs));
    let (x, y) = held_during_drag(ui, "axes", (x, y));
    let (diagram, color, least) = (Diagram::new(ui, 130.0, axis, x, y), Palette::of(ui).accent, x.span() / 1000.0);
    diagram.graph_of(|x| curve.apply(x), color);
    if let Some(now) = now.map(f64::from) {
        diagram.marker(now, curve.apply(now));
    }
    let drag = |name: &str, point| diagram.handle(ui, name, point, color);
    match curve {
        Curve::Threshold(level) => *level = drag("Threshold handle", (*level, *level)).map_or(*level, |to| to.0),
        Curve::SCurve(start, end) => {
            *start = drag("Start of the rise", (*start, 0.0)).filter(|to| to.0 < *end).map_or(*start, |to| to.0);
            *end = drag("End of the rise", (*end, 1.0)).filter(|to| to.0 > *start).map_or(*end, |to| to.0);
        }
        Curve::Points(points) => {
            for index in 0..points.len() {
                let Some((x, y)) = drag(&format!("Point {}", index + 1), points[index]) else { continue };
                let after_last = points[..index].last().is_none_or(|last| x > last.0 + least);
                let before_next = points.get(index + 1).is_none_or(|next| x < next.0 - least);
                points[index] = (if after_last && before_next { x } else { points[index].0 }, y);
            }
        }
        _ => {}
    }
}
