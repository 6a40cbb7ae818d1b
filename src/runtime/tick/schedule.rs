//! The order in which a tick visits the dynamic nodes.

use crate::compile::Plan;

/// Orders the dynamic nodes so that most are written after their last reader, and says which are not.
/// Only a loop makes one of those.
pub(crate) fn schedule(plan: &Plan) -> Vec<(usize, bool)> {
    let mut owner = vec![None; plan.hot_columns as usize];
    for (index, node) in plan.dynamics.iter().enumerate() {
        owner[node.column as usize] = Some(index);
    }
    let sources = |index: usize| {
        let owners = plan.dynamics[index].pushes.iter().filter_map(|(column, _)| owner[*column as usize]);
        owners.filter(move |source| *source != index)
    };
    let count = plan.dynamics.len();
    let mut readers_left = vec![0_u32; count];
    for source in (0..count).flat_map(sources) {
        readers_left[source] += 1;
    }
    let mut free: Vec<usize> = (0..count).rev().filter(|index| readers_left[*index] == 0).collect();
    // A node with many readers and many sources is on many loops, so setting it aside frees the most.
    let mut busiest: Vec<usize> = (0..count).collect();
    busiest.sort_by_cached_key(|index| std::cmp::Reverse(readers_left[*index] as usize * sources(*index).count()));
    let (mut done, mut order, mut unblocked) = (vec![false; count], Vec::with_capacity(count), busiest.into_iter());
    while let Some(index) =
        free.pop().or_else(|| unblocked.find(|index| !done[*index] && sources(*index).any(|source| !done[source])))
    {
        done[index] = true;
        order.push((index, readers_left[index] > 0));
        for source in sources(index) {
            readers_left[source] -= 1;
            if readers_left[source] == 0 && !done[source] {
                free.push(source);
            }
        }
    }
    order
}
