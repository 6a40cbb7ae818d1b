//! The quick way through a reload, for a program that differs only in what is computed from the state.

use super::state_columns;
use crate::{
    Program,
    compile::{ChangeMask, Plan},
    runtime::{Context, Crowd, Environment, Refresh, Scratch, Tape, Widths},
};

fn alike<T, K: PartialEq>(old: &[T], new: &[T], key: impl Fn(&T) -> K) -> bool {
    old.iter().map(&key).eq(new.iter().map(&key))
}

/// Brings every computed value up to date with a new program.
pub(crate) fn recompute(crowd: &mut Crowd, context: &Context, scratch: &mut Scratch) {
    for mut block in crowd.blocks() {
        block.due.untested = u64::MAX;
        block.hoist(context, scratch);
        block.refresh(Refresh::Write(ChangeMask::MAX), context, scratch);
    }
}

/// Whether every stored value, cached sum and timer means the same under another program, and fits it.
pub(crate) fn can_retune(env: &Environment, program: &Program, tape: &Tape) -> bool {
    let (old, new): (&Plan, &Plan) = (env.program.plan(), program.plan());
    env.program.shares_ids_with(program)
        && Widths::of(old, &env.tape) == Widths::of(new, tape)
        && alike(&old.nodes.raw, &new.nodes.raw, |node| (node.part, node.limits))
        && old.nodes.indices().all(|position| {
            state_columns(old, &env.tape, &old.nodes[position]) == state_columns(new, tape, &new.nodes[position])
        })
        && (&old.sentiments, &old.memories, &old.public) == (&new.sentiments, &new.memories, &new.public)
        && alike(&old.triggers, &new.triggers, |trigger| trigger.node)
        && old
            .nodes
            .iter()
            .zip(&new.nodes)
            .all(|(old_node, node)| old.public.place(old_node.slot) == new.public.place(node.slot))
        && alike(&old.labels.raw, &new.labels.raw, |label| label.state_of_cell.clone())
        && alike(&old.choices.raw, &new.choices.raw, |it| {
            Vec::from_iter(it.options.iter().map(|option| option.exclusive))
        })
        && alike(&old.choices.raw, &new.choices.raw, |choice| choice.yields_to.clone())
        && env.program.graph().archetypes.names().eq(program.graph().archetypes.names())
        && alike(&old.archetypes.raw, &new.archetypes.raw, |it| (it.standings.clone(), it.tags.clone()))
}
