//! Warns of feedback loops that sustain themselves, and so never return to rest.

use crate::{
    diagnostic::{Place, Report, quoted},
    graph::{Decay, Dynamic, EdgeKind, Graph, Link},
};
use petgraph::{
    algo::kosaraju_scc,
    graph::{DiGraph, NodeIndex},
    visit::EdgeRef,
};

/// How far the target ends up from rest for each unit that the source is held from its own.
fn loop_gain(link: Link, source: &Dynamic, target: &Dynamic) -> Option<f64> {
    let slope = (link.edge.shape(source.range.high) - link.edge.shape(source.range.low)) / source.range.span();
    let factor = match (link.edge.kind, target.decay) {
        (EdgeKind::Rest, Decay::HalfLife(_) | Decay::Linear(_)) => 1.0,
        (EdgeKind::Push, Decay::HalfLife(_)) => target.decay.settling_factor()?,
        (EdgeKind::Push, Decay::Linear(rate)) => target.range.span() / rate,
        (EdgeKind::Push, Decay::Never) => 1e6,
        _ => return None,
    };
    Some(link.edge.weight * slope * factor).filter(|gain| *gain != 0.0)
}

/// Each node is two vertices, above rest and below it, so that every gain is positive and only
/// loops that reinforce themselves are cycles.
pub(super) fn sustained_loops(graph: &Graph, report: &mut Report) {
    let mut gains = DiGraph::<(), (f64, usize)>::new();
    for _ in 0..2 * graph.nodes().len() {
        gains.add_node(());
    }
    let end = |name| Some((graph.position(name)?, graph.node(name)?.dynamic()?));
    for link in graph.edges() {
        let (Some((from, source)), Some((to, target))) = (end(link.from), end(link.to)) else { continue };
        let Some(gain) = loop_gain(link, source, target) else { continue };
        for (below, room) in [(0, source.rest < source.range.high), (1, source.rest > source.range.low)] {
            if room {
                let side = below ^ usize::from(gain < 0.0);
                let [from, to] = [2 * from + below, 2 * to + side].map(NodeIndex::new);
                gains.add_edge(from, to, (gain.abs(), link.index));
            }
        }
    }
    let mut level = vec![1.0; gains.node_count()];
    let mut reported = rustc_hash::FxHashSet::default();
    for mut group in kosaraju_scc(&gains) {
        group.sort_unstable();
        let inner = |node| gains.edges(node).filter(|edge| group.binary_search(&edge.target()).is_ok());
        let Some(first) = group.iter().flat_map(|node| inner(*node)).map(|edge| edge.weight().1).min() else {
            continue;
        };
        // Power iteration. The smallest ratio is a lower bound of the loop's gain (Collatz and Wielandt).
        let edges_of = |node: &NodeIndex| inner(*node).map(|edge| (edge.weight().0, edge.target().index())).collect();
        let inputs: Vec<Vec<(f64, usize)>> = group.iter().map(edges_of).collect();
        let mut bound: f64 = 0.0;
        for _ in 0..64 {
            let next: Vec<f64> =
                inputs.iter().map(|edges| edges.iter().map(|(gain, other)| gain * level[*other]).sum()).collect();
            let ratios = || group.iter().zip(&next).map(|(node, next)| next / level[node.index()]);
            bound = bound.max(ratios().fold(f64::MAX, f64::min));
            if bound >= 1.0 || ratios().all(|ratio| ratio < 1.0) {
                break;
            }
            for (node, next) in group.iter().zip(next) {
                level[node.index()] = (level[node.index()] * next).sqrt().clamp(1e-100, 1e100);
            }
        }
        if let Some(link) = graph.edge(first).filter(|_| bound >= 1.0 && reported.insert(first)) {
            let node = quoted(link.to);
            let message =
                format!("the loop through {node} gives back more than it loses, so once stirred it never calms");
            let help = "weaken an edge of the loop, or make one of its nodes decay faster";
            report.warning(Place::edge(first), message, help);
        }
    }
}
