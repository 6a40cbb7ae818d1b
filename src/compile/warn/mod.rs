//! Warns of legal graphs that will surprise their author.

mod loops;
mod performed;
mod stuck;
pub(crate) mod tags;

use crate::{
    diagnostic::{Place, Report, quoted, short},
    graph::{Curve, Decay, Dynamic, Edge, EdgeKind, Graph, Link, Node, NodeKind, Range},
};
use unicode_normalization::UnicodeNormalization;

pub(super) fn warnings(graph: &Graph, appraisals: &super::appraisal::Appraisals, report: &mut Report) {
    graph.included.warnings.iter().for_each(|warning| report.push(warning.clone()));
    for (name, node) in graph.nodes() {
        let steady = graph.edges_into(name).into_iter().filter(|link| !appraisals.has(graph, link.from));
        let inputs: Vec<Input> = steady.filter_map(|link| Input::new(graph, link)).collect();
        for input in &inputs {
            match (input.link.edge.kind, node.dynamic()) {
                (EdgeKind::Gain, _) => wide_gain(input, report),
                (EdgeKind::Push, Some(target)) => pinning_push(input, node.kind(), target, report),
                (EdgeKind::Rest, Some(target)) => ineffective_rest(input, target, report),
                _ => {}
            }
        }
        if let Some(Dynamic { decay: Decay::Linear(rate), hold: 0.0, pace: None, .. }) = node.dynamic() {
            weak_pushes(&inputs, *rate, report);
        }
    }
    loops::sustained_loops(graph, report);
    stuck::stuck_nodes(graph, appraisals, report);
    performed::ineffective_events(graph, appraisals, report);
    unreachable_nodes(graph, report);
    repeated_headers(graph, report);
    lookalike_names(graph, report);
    tags::TagUses::of(graph).warn(&Default::default(), report);
}

fn lookalike_names(graph: &Graph, report: &mut Report) {
    let mut seen = rustc_hash::FxHashMap::default();
    for name in graph.names().filter(|name| !name.is_ascii()) {
        if let Some(first) = seen.insert(name.nfc().collect::<String>(), name) {
            let message = format!("two nodes are named {}: in one an accent is a character of its own", quoted(name));
            report.warning(Place::node(first).name(), message, "copy the other's name to make them one, or rename it");
        }
    }
}

/// The least and the most that an edge carries, before its weight, from a source within a range.
fn carried(edge: &Edge, source: Range) -> Range {
    let corners = match &edge.curve {
        Some(Curve::Threshold(level)) => vec![*level],
        Some(Curve::Points(points)) => points.iter().map(|point| point.0).collect(),
        _ => Vec::new(),
    };
    let inputs = corners.into_iter().filter(|x| source.contains(*x)).chain([source.low, source.high]);
    let widen = |all: Range, y: f64| Range::new(all.low.min(y), all.high.max(y));
    inputs.map(|x| edge.shape(x)).fold(Range::new(f64::MAX, f64::MIN), widen)
}

fn repeated_headers(graph: &Graph, report: &mut Report) {
    for name in ["time", "character"] {
        if graph.kind(name).is_some_and(|kind| kind != NodeKind::Stimulus) {
            let message = format!("a trace in CSV has a column {} already, and would have two", quoted(name));
            report.warning(Place::node(name).name(), message, "rename the node; a capital letter is enough");
        }
    }
}

/// An edge from a node that holds a value.
struct Input<'a> {
    link: Link<'a>,
    source: &'a Node,
    /// What the edge carries before its weight, if that is known.
    carries: Option<Range>,
}

impl<'a> Input<'a> {
    fn new(graph: &'a Graph, link: Link<'a>) -> Option<Self> {
        let source = graph.node(link.from).filter(|source| source.kind() != NodeKind::Stimulus)?;
        let carries = source.range().map(|range| carried(link.edge, range));
        Some(Self { link, source, carries })
    }

    fn weight_place(&self) -> Place {
        Place::edge(self.link.index).key("weight")
    }
}

fn wide_gain(input: &Input, report: &mut Report) {
    let Some(reach) = input.carries.map(Range::largest_magnitude) else { return };
    let swing = (input.link.edge.weight - 1.0) * reach;
    if reach > 2.0 && swing.abs() > 1.0 {
        let (from, most, swing) = (quoted(input.link.from), short(reach), short(swing.abs()));
        let message = format!("{from} reaches {most}, so this Gain's factor changes by up to {swing}");
        let gentler = short(1.0 + (input.link.edge.weight - 1.0) / reach);
        let help = format!("the weight is the factor when the source is 1; try {gentler}");
        report.warning(input.weight_place(), message, help);
    }
}

fn pinning_push(input: &Input, kind: NodeKind, target: &Dynamic, report: &mut Report) {
    let Some(carries) = input.carries else { return };
    let strongest = if carries.high >= -carries.low { carries.high } else { carries.low };
    // An Emotion is steady only at rest. Any other source is assumed to be steady at half of its strength.
    let emotion = input.source.dynamic().filter(|_| input.source.kind() == NodeKind::Emotion);
    let steady = emotion.map_or(strongest / 2.0, |source| input.link.edge.shape(source.rest));
    let push = input.link.edge.weight * steady;
    let limit = if push > 0.0 { target.range.high } else { target.range.low };
    let room = (limit - target.rest).abs();
    let (from, to) = (quoted(input.link.from), quoted(input.link.to));
    let always_on = input.source.kind() == NodeKind::Trait && kind != NodeKind::Drive;
    let (message, help) = match (target.decay, target.decay.settling_factor()) {
        _ if room == 0.0 || target.hold > 0.0 || target.pace.is_some() || input.link.from == input.link.to => return,
        (_, Some(factor)) if push.abs() * factor > room => {
            let weight = (room / factor / strongest.abs()).copysign(input.link.edge.weight);
            let [steady, goal, limit, weight] = [steady, target.rest + push * factor, limit, weight].map(short);
            (
                format!("with {from} steady at {steady}, {to} heads for {goal} and is pinned at {limit}"),
                format!("a Push acts every second: use a Rest edge to set a level, or a weight of about {weight}"),
            )
        }
        (Decay::Linear(rate), _) if always_on && push.abs() > rate => (
            format!("{from} always pushes harder than {to} decays, and pins it at {}", short(limit)),
            "use a Rest edge to set a level".into(),
        ),
        (Decay::Never, _) if always_on && push != 0.0 => (
            format!("{from} always pushes {to}, which never decays, and pins it at {}", short(limit)),
            "give it a half-life, or make it a Drive".into(),
        ),
        _ => return,
    };
    report.warning(input.weight_place(), message, help);
}

fn ineffective_rest(input: &Input, target: &Dynamic, report: &mut Report) {
    // A trait's edge still sets where a character starts.
    if target.decay == Decay::Never && input.source.kind() != NodeKind::Trait {
        let message = format!("{} never decays, so moving its resting level does nothing", quoted(input.link.to));
        report.warning(Place::edge(input.link.index), message, "give it a decay, or use a Push");
    }
}

fn weak_pushes(inputs: &[Input], rate: f64, report: &mut Report) {
    let of_kind = |kind| inputs.iter().filter(move |input| input.link.edge.kind == kind);
    let reach = |input: &Input| input.carries.map_or(f64::INFINITY, Range::largest_magnitude);
    let push: f64 = of_kind(EdgeKind::Push).map(|input| input.link.edge.weight.abs() * reach(input)).sum();
    let gain: f64 =
        of_kind(EdgeKind::Gain).map(|input| 1.0 + (input.link.edge.weight - 1.0).abs() * reach(input)).product();
    if let Some(first) = of_kind(EdgeKind::Push).next().filter(|_| push > 0.0 && push * gain <= rate) {
        let (most, node, rate) = (short(push * gain), quoted(first.link.to), short(rate));
        let message =
            format!("pushes of at most {most} a second can never move {node} from rest, against its decay of {rate}");
        report.warning(first.weight_place(), message, "raise the weight, slow the decay, or use a half-life");
    }
}

fn unreachable_nodes(graph: &Graph, report: &mut Report) {
    let moves_by_itself = |node: &Node| node.dynamic().is_none_or(|dynamic| dynamic.rest != 0.0);
    let mut waiting: Vec<&str> =
        graph.nodes().filter(|(_, node)| moves_by_itself(node)).map(|(name, _)| name).collect();
    let mut reached = rustc_hash::FxHashSet::default();
    while let Some(name) = waiting.pop() {
        if reached.insert(name) {
            let links = graph.edges_from(name).into_iter();
            waiting.extend(links.filter(|link| link.edge.kind != EdgeKind::Gain).map(|link| link.to));
        }
    }
    // An included file may offer more than a graph uses.
    for name in graph.names().filter(|name| !reached.contains(name) && graph.include_of(name).is_none()) {
        let help = "lead a Push or a Rest edge into it from something that changes, unless the game sets it";
        report.warning(Place::node(name).name(), format!("nothing in the graph can move {}", quoted(name)), help);
    }
}
