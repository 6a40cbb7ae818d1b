//! Reads and writes one node for the whole crowd.

use super::{
    Context, World, context,
    queries::{settable, write},
};
use crate::{
    Error, NodeId,
    compile::plan::NodePlan,
    graph::NodeKind,
    runtime::{
        eval::derived::{hoist, refresh},
        persist::stored::RecordedCall,
        storage::{
            block::LANES,
            crowd::{Crowd, Scratch},
            prefetch::fetch,
            roster::Handle,
        },
    },
};

/// A node's columns lie too far apart for the CPU to foresee.
const BLOCKS_AHEAD: usize = 6;

impl World {
    /// Every character, in the order of bulk slices. A new character goes last, and the last one moves
    /// into the place of one who is despawned.
    pub fn characters(&self) -> impl ExactSizeIterator<Item = Handle> {
        self.crowd.minds.iter().map(|mind| self.roster.handle(mind.id, mind.key))
    }

    /// Where a character stands in bulk slices.
    pub fn index_of(&self, who: Handle) -> Result<usize, Error> {
        self.roster.row(who)
    }

    /// [`get`](Self::get) for every character. `values` has one entry for each.
    pub fn get_all(&self, node: NodeId, values: &mut [f32]) -> Result<(), Error> {
        let node = self.program.resolve(node)?;
        self.check_length(values.len())?;
        let states =
            (node.kind == NodeKind::Label).then(|| &self.program.plan().labels[node.index as usize].state_of_cell[..]);
        for (block, values) in values.chunks_mut(LANES).enumerate() {
            if block + BLOCKS_AHEAD < self.crowd.due.len() {
                fetch(self.crowd.column(block + BLOCKS_AHEAD, node.slot));
            }
            let cells = &self.crowd.column(block, node.slot).0[..values.len()];
            match states {
                None => values.copy_from_slice(cells),
                Some(states) => {
                    values.iter_mut().zip(cells).for_each(|(value, cell)| *value = states[*cell as u32 as usize] as f32)
                }
            }
        }
        Ok(())
    }

    /// [`set`](Self::set) for every character. `values` has one entry for each.
    pub fn set_all(&mut self, node: NodeId, values: &[f32]) -> Result<(), Error> {
        let (id, node) = (node, *settable(&self.program, node)?);
        self.check_length(values.len())?;
        if values.iter().fold(false, |found, value| found | value.is_nan()) {
            return Err(Error::NotANumber("a value in the slice"));
        }
        self.note_input(|| RecordedCall::SetAll { node: id.position, values: values.into() });
        if self.is_watching() {
            self.mirror_set(None, id, |row| values[row]);
        }
        let (context, crowd, scratch) = (context!(self), &mut self.crowd, &mut self.scratch);
        fearless_simd::dispatch!(self.machine.instructions.level, _ => write_blocks(crowd, &node, values, &context, scratch));
        self.post_sorted();
        Ok(())
    }

    /// Appends the values of some rows, node by node, with NaN for a missing row.
    pub(crate) fn sample(&self, nodes: &[NodeId], rows: &[Option<usize>], values: &mut Vec<f32>) {
        for node in nodes.iter().map(|node| &self.program.plan().nodes[node.position as usize]) {
            values.extend(
                rows.iter().map(|row| row.map_or(f32::NAN, |row| self.shown(node, self.crowd.value(row, node.slot)))),
            );
        }
    }

    fn check_length(&self, found: usize) -> Result<(), Error> {
        let wanted = self.crowd.minds.len();
        if found == wanted { Ok(()) } else { Err(Error::WrongLength { wanted, found }) }
    }
}

#[inline(always)]
fn write_blocks(crowd: &mut Crowd, node: &NodePlan, values: &[f32], context: &Context, scratch: &mut Scratch) {
    for (mut block, values) in crowd.blocks().zip(values.chunks(LANES)) {
        let cause = write(&mut block.lanes, node, values, context.tape);
        if node.kind == NodeKind::Trait {
            hoist(&mut block.lanes, context, &mut scratch.saved_block);
        }
        refresh(&mut block.lanes, block.minds, cause, context, &mut scratch.saved_block, &mut scratch.transitions);
    }
}
