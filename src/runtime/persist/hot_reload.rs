//! The quick way through a reload, for a program that differs only in what is computed from the state.

use super::save::state_columns;
use crate::{
    Program,
    compile::plan::{ChangeMask, Plan},
    runtime::{
        eval::derived::{Refresh, hoist, refresh},
        storage::crowd::{Crowd, Scratch},
        tick::tape::Tape,
        world::{Context, World, context},
    },
};
use std::sync::Arc;

fn alike<T, K: PartialEq>(old: &[T], new: &[T], key: impl Fn(&T) -> K) -> bool {
    old.iter().map(&key).eq(new.iter().map(&key))
}

impl World {
    /// Whether every stored value, cached sum and timer means the same under another program, and fits it.
    pub(crate) fn can_retune(&self, program: &Program, tape: &Tape) -> bool {
        let (old, new): (&Plan, &Plan) = (self.program.plan(), program.plan());
        self.program.shares_ids_with(program)
            && (self.tape.hot_columns, old.cold_columns) == (tape.hot_columns, new.cold_columns)
            && alike(&old.nodes, &new.nodes, |node| (node.index, node.limits))
            && (0..old.nodes.len())
                .all(|position| state_columns(old, &self.tape, position) == state_columns(new, tape, position))
            && old.sentiments == new.sentiments
            && alike(&old.labels, &new.labels, |label| label.state_of_cell.clone())
            && alike(&old.choices, &new.choices, |it| Vec::from_iter(it.options.iter().map(|option| option.exclusive)))
            && alike(&old.choices, &new.choices, |choice| choice.yields_to.clone())
            && self.program.graph().archetypes.names().eq(program.graph().archetypes.names())
            && alike(&old.archetypes, &new.archetypes, |it| (it.standings.clone(), it.tags.clone()))
    }

    /// Twins follow too, so a watch keeps its history.
    pub(crate) fn retune(&mut self, program: Program, tape: Arc<Tape>) {
        (self.program, self.tape) = (program, tape);
        recompute(&mut self.crowd, &context!(self), &mut self.scratch);
        for watch in &mut self.watches {
            recompute(&mut watch.twins, &context!(self), &mut watch.scratch);
            watch.scratch.transitions.clear();
        }
        self.post_sorted();
        self.begin_take();
    }
}

fn recompute(crowd: &mut Crowd, context: &Context, scratch: &mut Scratch) {
    let Scratch { saved_block, transitions, .. } = scratch;
    for mut block in crowd.blocks() {
        hoist(&mut block.lanes, context, saved_block);
        refresh(&mut block.lanes, block.minds, Refresh::Write(ChangeMask::MAX), context, saved_block, transitions);
    }
}
