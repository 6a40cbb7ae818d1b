//! Writes to the columns of nodes that can be set, and reads of any node for the whole crowd.

use super::{Crowd, LANES, Lanes, Scratch, fetch};
use crate::{
    compile::{ChangeMask, NodePlan, Plan, Slot},
    graph::NodeKind,
    runtime::{Context, Refresh, Tape},
};

/// A node's columns lie too far apart for the CPU to foresee.
const BLOCKS_AHEAD: usize = 6;

/// Writes values that are not NaN, and returns what has to be refreshed.
#[inline(always)]
pub(crate) fn write_values<const N: usize>(
    lanes: &mut Lanes<N>,
    node: &NodePlan,
    values: &[f32],
    tape: &Tape,
) -> Refresh {
    let limits = node.limits;
    for (cell, value) in lanes.at(node.slot).iter_mut().zip(values) {
        *cell = limits.sanitize(*value);
    }
    if let Some(carry) = node.dynamic().and_then(|index| tape.carries[index]) {
        *lanes.at(Slot::Hot(carry)) = [0.0; N];
    }
    Refresh::Write(if node.kind == NodeKind::Trait { ChangeMask::MAX } else { node.changes })
}

impl Crowd {
    /// A node's value as the game sees it. A Label's column holds a cell, and several cells may be one state.
    #[inline]
    pub fn get(&self, row: usize, node: &NodePlan, plan: &Plan) -> f32 {
        let stored = self.value(row, node.slot);
        node.label().map_or(stored, |label| plan.labels[label].state_of_cell[stored as usize] as f32)
    }

    pub fn get_all(&self, node: &NodePlan, values: &mut [f32], plan: &Plan) {
        if let Slot::Tiled(_) = node.slot {
            return values.iter_mut().enumerate().for_each(|(row, value)| *value = self.value(row, node.slot));
        }
        let states = node.label().map(|label| &plan.labels[label].state_of_cell[..]);
        // Mostly each cell is a state of its own.
        let states = states.filter(|states| !states.iter().copied().eq(0..states.len() as u32));
        for (block, values) in values.chunks_mut(LANES).enumerate() {
            if block + BLOCKS_AHEAD < self.due.len() {
                fetch(self.column(block + BLOCKS_AHEAD, node.slot));
            }
            let cells = &self.column(block, node.slot).0[..values.len()];
            match states {
                None => values.copy_from_slice(cells),
                Some(states) => values
                    .iter_mut()
                    .zip(cells)
                    .for_each(|(value, cell)| *value = states[*cell as i32 as usize] as i32 as f32),
            }
        }
    }

    pub fn set_all(&mut self, node: &NodePlan, values: &[f32], context: &Context, scratch: &mut Scratch) {
        fearless_simd::dispatch!(context.level, _ => write_blocks(self, node, values, context, scratch));
    }
}

#[inline(always)]
fn write_blocks(crowd: &mut Crowd, node: &NodePlan, values: &[f32], context: &Context, scratch: &mut Scratch) {
    for (mut block, values) in crowd.blocks().zip(values.chunks(LANES)) {
        let cause = write_values(&mut block.lanes, node, values, context.tape);
        if node.kind == NodeKind::Trait {
            block.hoist(context, scratch);
        }
        block.refresh(cause, context, scratch);
    }
}
