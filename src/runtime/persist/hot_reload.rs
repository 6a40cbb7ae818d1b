//! The quick way through a reload, for a program that differs only in what is computed from the state.

use super::state_columns;
use crate::{
    Program,
    compile::{ChangeMask, Plan},
    runtime::{Context, Crowd, Environment, Refresh, Scratch, Tape, hoist, refresh},
};
use index_vec::IndexVec;

fn alike<I: index_vec::Idx, T, K: PartialEq>(
    old: &IndexVec<I, T>,
    new: &IndexVec<I, T>,
    key: impl Fn(&T) -> K,
) -> bool {
    old.iter().map(&key).eq(new.iter().map(&key))
}

/// Brings every computed value up to date with a new program.
pub(crate) fn recompute(crowd: &mut Crowd, context: &Context, scratch: &mut Scratch) {
    let Scratch { saved_block, transitions, .. } = scratch;
    for mut block in crowd.blocks() {
        hoist(&mut block.lanes, context, saved_block);
        refresh(&mut block.lanes, block.minds, Refresh::Write(ChangeMask::MAX), context, saved_block, transitions);
    }
}

/// Whether every stored value, cached sum and timer means the same under another program, and fits it.
pub(crate) fn can_retune(env: &Environment, program: &Program, tape: &Tape) -> bool {
    let (old, new): (&Plan, &Plan) = (env.program.plan(), program.plan());
    env.program.shares_ids_with(program)
        && (env.tape.hot_columns, old.cold_columns) == (tape.hot_columns, new.cold_columns)
        && alike(&old.nodes, &new.nodes, |node| (node.part, node.limits))
        && old.nodes.indices().all(|position| {
            state_columns(old, &env.tape, &old.nodes[position]) == state_columns(new, tape, &new.nodes[position])
        })
        && (&old.sentiments, &old.memories) == (&new.sentiments, &new.memories)
        && alike(&old.labels, &new.labels, |label| label.state_of_cell.clone())
        && alike(&old.choices, &new.choices, |it| Vec::from_iter(it.options.iter().map(|option| option.exclusive)))
        && alike(&old.choices, &new.choices, |choice| choice.yields_to.clone())
        && env.program.graph().archetypes.names().eq(program.graph().archetypes.names())
        && alike(&old.archetypes, &new.archetypes, |it| (it.standings.clone(), it.tags.clone()))
}
