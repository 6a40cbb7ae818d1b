//! The values that a new character starts with.

use super::{Character, Scratch};
use crate::{
    Id,
    compile::{ArchetypePlan, NodeIndex, Start},
    runtime::Context,
};

/// The values that a character starts with: the graph's, then its archetype's with their spread, then its own.
pub(crate) struct InitialValues<'a> {
    pub seed: u64,
    pub id: Id,
    /// What the game gave for this character, by node index.
    pub own: &'a [(u32, f32)],
    /// Which nodes to give a value.
    pub wanted: &'a dyn Fn(NodeIndex) -> bool,
}

impl InitialValues<'_> {
    pub fn give(&self, character: &mut Character, context: &Context, scratch: &mut Scratch) {
        let plan = context.plan;
        for (position, value) in plan.defaults.iter().filter(|(position, _)| (self.wanted)(*position)) {
            *character.lane.value(plan.nodes[*position].slot) = *value;
        }
        // Where a dynamic node starts depends on the traits, so those come first.
        self.adjust(character, context, false);
        character.hoist(context, scratch);
        for (_, node) in plan.nodes.iter_enumerated().filter(|(index, _)| (self.wanted)(*index)) {
            let Some(dynamic) = plan.dynamic(node) else { continue };
            *character.lane.value(node.slot) = node.limits.sanitize(match dynamic.start {
                Start::Shared(level) => level,
                Start::Own(slot) => *character.lane.value(slot),
            });
        }
        self.adjust(character, context, true);
    }

    fn adjust(&self, character: &mut Character, context: &Context, dynamic: bool) {
        let (id, none) = (self.id, ArchetypePlan::default());
        let shared = character.mind.archetype().map_or(&none, |index| &context.plan.archetypes[index]);
        let mut adjust = |position: NodeIndex, adjust: &dyn Fn(f32) -> f32| {
            let node = &context.plan.nodes[position];
            if node.kind.is_dynamic() == dynamic && (self.wanted)(position) {
                let value = character.lane.value(node.slot);
                *value = node.limits.sanitize(adjust(*value));
            }
        };
        shared.values.iter().for_each(|(node, value)| adjust(*node, &|_| *value));
        for (node, spread, name) in &shared.spreads {
            adjust(*node, &|value| value + spread * deviate(self.seed, id, *name));
        }
        self.own.iter().for_each(|(node, value)| adjust((*node).into(), &|_| *value));
    }
}

/// A number from −1 to 1 that is most often near 0: the difference of two even draws.
fn deviate(seed: u64, id: Id, node: u64) -> f32 {
    let bits = xxhash_rust::xxh3::xxh3_64_with_seed([id.0.to_le_bytes(), node.to_le_bytes()].as_flattened(), seed);
    let draw = |bits: u64| (bits & 0xFF_FFFF) as f32 / 16_777_216.0;
    draw(bits) - draw(bits >> 32)
}
