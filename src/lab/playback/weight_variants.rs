//! Compiles a graph so that each of the [`SceneCopies`](super::copies::SceneCopies) can have weights of its own.

use crate::{
    Error, Program, Spawn,
    graph::{Body, Graph, Level, Node, NodeKind, Range},
    lab::{Scene, slices},
    limits,
};
use rustc_hash::FxHashMap;

pub(crate) struct WeightVariants {
    pub program: Program,
    /// For each edge whose weight varies, the name of the added Trait that holds the weight.
    holders: FxHashMap<usize, String>,
}

impl WeightVariants {
    pub fn compile(mut graph: Graph, edges: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        let mut holders = FxHashMap::default();
        for index in edges {
            let position = graph.nodes().len();
            let Some(edge) = graph.edge_mut(index) else { continue };
            edge.weight_from = Some(position);
            let level = Level { value: edge.weight, range: Range::new(-limits::MAGNITUDE, limits::MAGNITUDE) };
            let (holder, mut name) =
                (Node { body: Body::Trait(level), ..Node::new(NodeKind::Trait) }, format!("w{index}"));
            while graph.add_node(&name, holder.clone()).is_err() {
                name.push('_');
            }
            holders.insert(index, name);
        }
        let program = Program::compile(&graph).map_err(|faults| Error::Unavailable(faults.to_string()))?;
        Ok(Self { program, holders })
    }

    /// Gives a character its own weight for one of the edges.
    pub fn with_weight<'w>(&self, spawn: Spawn<'w>, edge: usize, weight: f64) -> Spawn<'w> {
        spawn.with(&self.holders[&edge], weight as f32)
    }
}

/// How many copies of a scene to play at once: enough to fill blocks, and few enough to bound the memory.
pub(crate) fn most_copies(scene: &Scene) -> usize {
    let values = scene.scenario().subjects().count().max(1) * (scene.program().graph().nodes().len() + 256);
    ((1 << 22) / values).min(slices::most_copies(scene)).clamp(2, 256)
}
