//! Takes a value apart by the edges that lead into its node.

use super::{Contribution, REMAINDER, reasons::standings};
use crate::{
    Error, Program,
    graph::{EdgeKind, Link},
    lab::{Playback, Working, slices, value_or_feeling, weights::Layer},
};

/// What each edge into a node gives to its value, so that paths which cancel show apart. It needs no watch.
///
/// The largest is first, the node's own standings are among them, and the last is the remainder. A Rest edge that is a
/// term of the value gives that term. Any other edge gives what the value would lose if the graph lacked it, and the
/// scene is played again for each of those, so keep the answer.
pub fn by_wire(playback: &Playback, who: &str, node: &str, toward: Option<&str>) -> Result<Vec<Contribution>, Error> {
    slices::finish(by_wire_in_slices(playback, who, node, toward))
}

/// [`by_wire`], in [`slices`].
pub async fn by_wire_in_slices(
    playback: &Playback,
    who: &str,
    node: &str,
    toward: Option<&str>,
) -> Result<Vec<Contribution>, Error> {
    let (scene, world, graph) = (playback.scene(), playback.world(), playback.scene().program().graph());
    let (handle, id) = (playback.named(who)?, scene.program().node(node)?);
    let subject = toward.map(|name| scene.subject(name)).transpose()?;
    let own = standings(world, handle, (id, subject), |id| scene.name_or_id(id))?.into_iter().map(|(_, cause)| cause);
    let mut causes = Vec::from_iter(own.filter(|cause| cause.sources == [node]));
    let value = f64::from(value_or_feeling(world, handle, id, subject)?);
    let working = toward.map_or_else(|| playback.working(handle, id), |it| playback.working_toward(handle, id, it))?;
    let terms = if let Working::Adds(sum) = working { sum.terms } else { Vec::new() };
    for link in graph.edges_into(node) {
        let amount = match terms.iter().find(|term| term.edge == Some(link.index)) {
            Some(term) => term.result,
            None => {
                let mut other = Playback::new(&scene.with_program(without(playback, link)?))?;
                slices::pause().await;
                other.skip_in_slices(playback.step(), slices::steps(scene, 1)).await;
                let node = other.scene().program().node(node)?;
                value - f64::from(value_or_feeling(other.world(), other.named(who)?, node, subject)?)
            }
        };
        let cause = Contribution::named(format!("{} from {}", Layer::of(graph, link), link.from)).through([link.from]);
        causes.extend((amount != 0.0).then_some(Contribution { amount, edge: Some(link.index), ..cause }));
    }
    causes.sort_by(|a, b| b.amount.abs().total_cmp(&a.amount.abs()));
    let amount = causes.iter().fold(value, |left, cause| left - cause.amount);
    let is_computed = graph.kind(node).is_some_and(|kind| kind.is_computed());
    let label = if is_computed { "its own formula and limits" } else { REMAINDER };
    causes.push(Contribution { amount, ..Contribution::named(label.into()) });
    Ok(causes)
}

fn without(playback: &Playback, link: Link) -> Result<Program, Error> {
    let mut graph = playback.scene().program().graph().flattened();
    match graph.edge_mut(link.index) {
        // A Rest edge stays, since it can decide what kind of value its target has.
        Some(edge) if edge.kind == EdgeKind::Rest => edge.weight = 0.0,
        _ => graph.retain_edges(|other| other.index != link.index),
    }
    Program::compile(&graph).map_err(|faults| {
        Error::Unavailable(format!(
            "the graph cannot be played without its edge from {}: {}",
            link.from,
            faults.first_error()
        ))
    })
}
