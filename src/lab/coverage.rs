//! Finds the weights whose sign no expectation would miss.

use super::{
    Action, Knob, Scene, SceneCopies, Test, WeightVariants, links, most_copies, sensitivity::upstream::Upstream, slices,
};
use crate::{
    Error,
    graph::{Graph, Link, Merge},
};
use std::collections::BTreeSet;

/// What [`coverage`] found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Coverage {
    /// The index of each edge that can be flipped without failing any expectation, in order.
    pub untested: Vec<usize>,
    /// How many edges the graph has.
    pub edges: usize,
}

/// Flips each weight of a graph in turn, and plays its scenes to see whether an expectation notices.
///
/// A Gain, or a push that scales, is flipped around 1. An expectation that fails already notices nothing.
///
/// ```
/// use affectgraph::lab::{Scene, coverage};
///
/// let scene = Scene::load("graphs/mind_module/teresa.scenario.ron")?;
/// let (graph, found) = (scene.program().graph(), coverage(&[scene.clone()])?);
/// let comfort = graph.edges_between("Comfort", "Sadness").next().unwrap();
/// assert!(!found.untested.contains(&comfort.index));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn coverage(scenes: &[Scene]) -> Result<Coverage, Error> {
    slices::finish(coverage_in_slices(scenes))
}

/// [`coverage`], in [`slices`].
pub async fn coverage_in_slices(scenes: &[Scene]) -> Result<Coverage, Error> {
    let Some(graph) = scenes.first().map(|scene| scene.program().graph()) else { return Ok(Coverage::default()) };
    if scenes.iter().any(|scene| !scene.program().graph().edges().eq(graph.edges())) {
        return Err(Error::Unavailable("these scenes play on different graphs; give those of one graph".into()));
    }
    let mut untested = BTreeSet::from_iter(0..graph.edges().len());
    // The short scenes leave little for the long ones.
    let mut scenes = Vec::from_iter(scenes.iter().filter(|scene| last_test(scene).is_some()));
    scenes.sort_by_key(|scene| last_test(scene).unwrap_or(0).saturating_mul(scene.scenario().cast.len() as u64));
    for scene in scenes {
        let expected = (0..scene.scenario().timeline.len()).filter_map(|entry| scene.expect_at(entry));
        let upstream = Upstream::of_all(scene, expected.map(|expect| expect.node.clone()).collect());
        let edges = Vec::from_iter(untested.iter().copied().filter(|edge| upstream.has(&Knob::Weight(*edge))));
        for edges in edges.chunks(most_copies(scene) - 1) {
            for (edge, is_noticed) in edges.iter().zip(play_flipped(scene, edges).await?) {
                if is_noticed {
                    untested.remove(edge);
                }
            }
        }
    }
    Ok(Coverage { untested: untested.into_iter().collect(), edges: graph.edges().len() })
}

/// The last step at which anything is expected.
fn last_test(scene: &Scene) -> Option<u64> {
    let ends = scene.scenario().timeline.iter().filter_map(|entry| match &entry.action {
        Action::Expect(expect) => Some(scene.step_at(expect.until.unwrap_or(entry.at))),
        _ => None,
    });
    ends.max()
}

fn flipped(graph: &Graph, link: Link) -> f64 {
    // Setting a value to 0 does something and has no sign, so it is tried with the far end of the range.
    let sets_zero = link.edge.weight == 0.0 && links::replacing_rule(graph, link) == Some(&Merge::Set);
    match graph.node(link.to).and_then(|node| node.range()).filter(|_| sets_zero) {
        Some(range) if range.high.abs() >= range.low.abs() => range.high,
        Some(range) => range.low,
        None => 2.0 * links::neutral_weight(graph, link) - link.edge.weight,
    }
}

/// An expectation that is being tested in every copy.
struct Open {
    entry: usize,
    test: Test,
    until: u64,
    failed: Vec<bool>,
}

/// Plays one copy of the scene for each edge, and a last one with none flipped. Returns which flips were noticed.
async fn play_flipped(scene: &Scene, edges: &[usize]) -> Result<Vec<bool>, Error> {
    let (graph, plain) = (scene.program().graph(), edges.len());
    let variants = WeightVariants::compile(graph.clone(), edges.iter().copied())?;
    let scene = scene.with_program(variants.program.clone());
    let mut run = SceneCopies::new(&scene, plain + 1, |copy, _, spawn| {
        match edges.get(copy).and_then(|edge| graph.edge(*edge)) {
            Some(link) => variants.with_weight(spawn, link.index, flipped(graph, link)),
            None => spawn,
        }
    })?;
    let (mut noticed, mut open, last) = (vec![false; plain + 1], Vec::new(), last_test(&scene).unwrap_or(0));
    let slice = slices::steps(&scene, plain + 1).min(256);
    let judge = |open: &mut Open, run: &SceneCopies, noticed: &[bool]| {
        let expect = scene.expect_at(open.entry).expect("only an Expect is opened");
        let (who, toward) = (run.copies_of(&expect.who), expect.toward.as_deref().map(|name| run.copies_of(name)));
        for (copy, failed) in open.failed.iter_mut().enumerate().filter(|(copy, failed)| !noticed[*copy] && !**failed) {
            *failed = open.test.holds(&run.world, who[copy], toward.map(|all| all[copy].id())) != Ok(true);
        }
    };
    loop {
        let earlier = open.len();
        while let Some(entry) = run.apply_next() {
            let Some(expect) = scene.expect_at(entry) else { continue };
            let (test, until) = (Test::new(scene.program(), expect)?, scene.step_at(expect.until.unwrap_or(0.0)));
            open.push(Open { entry, test, until, failed: vec![false; plain + 1] });
            open.last_mut().into_iter().for_each(|new| judge(new, &run, &noticed));
        }
        // As in a playback, one that stays open is tested again after the step's other entries.
        for (_, open) in open.iter_mut().enumerate().filter(|(at, open)| *at < earlier || open.until > run.step()) {
            judge(open, &run, &noticed);
        }
        for ended in open.extract_if(.., |open| open.until <= run.step()).filter(|ended| !ended.failed[plain]) {
            noticed.iter_mut().zip(ended.failed).for_each(|(noticed, failed)| *noticed |= failed);
        }
        if run.step() >= last || noticed[..plain].iter().all(|noticed| *noticed) {
            return Ok(noticed);
        }
        slices::pause().await;
        run.tick_toward(last.min(run.step() + if open.is_empty() { slice } else { 1 }));
        run.world.drain_outbox().for_each(drop);
    }
}
