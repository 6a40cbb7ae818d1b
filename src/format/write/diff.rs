//! Works out which entry of an edited list or table each old entry has become.

use super::to_ron::{GroupKind, RonItem, RonValue};
use rustc_hash::FxHashMap;
use std::{collections::hash_map::Entry, hash::Hash, ops::Range};

/// How far ahead a changed entry is looked for. The bound keeps the time linear.
const LOOKAHEAD: usize = 32;

/// Where a new entry comes from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    New,
    /// An old entry that stays among its neighbours.
    Kept(usize),
    Moved(usize),
}

impl Origin {
    pub fn index(self) -> Option<usize> {
        match self {
            Self::New => None,
            Self::Kept(index) | Self::Moved(index) => Some(index),
        }
    }
}

/// The origin of each new entry. Those that are `Kept` are in rising order.
pub(super) fn match_entries(kind: GroupKind, old: &[RonItem], new: &[RonItem]) -> Vec<Origin> {
    let unique_matches = if kind == GroupKind::Table {
        unique_matches(old, new, |part| &*part.key)
    } else {
        unique_matches(old, new, |part| &part.value)
    };
    let mut origins: Vec<Origin> = unique_matches.iter().map(|twin| twin.map_or(Origin::New, Origin::Moved)).collect();
    let mut taken = vec![false; old.len()];
    unique_matches.iter().flatten().for_each(|index| taken[*index] = true);
    let (mut old_start, mut new_start) = (0, 0);
    for (old_end, new_end) in longest_ordered_run(&unique_matches).into_iter().chain([(old.len(), new.len())]) {
        let removed: Vec<usize> = (old_start..old_end).filter(|index| !taken[*index]).collect();
        let added: Vec<usize> = (new_start..new_end).filter(|index| unique_matches[*index].is_none()).collect();
        let similarity = |from: usize, to: usize| similarity(kind, &old[removed[from]], &new[added[to]]);
        for (from, to) in pair_up(removed.len(), added.len(), similarity) {
            origins[added[to]] = Origin::Kept(removed[from]);
        }
        if let Some(origin) = origins.get_mut(new_end) {
            *origin = Origin::Kept(old_end);
        }
        (old_start, new_start) = (old_end + 1, new_end + 1);
    }
    origins
}

/// For each new entry, the old one with the same identity, if each side has only one such.
fn unique_matches<'a, K: Hash + Eq>(
    old: &'a [RonItem],
    new: &'a [RonItem],
    identity: impl Fn(&'a RonItem) -> K,
) -> Vec<Option<usize>> {
    let [in_old, in_new] = [old, new].map(|parts| {
        let mut positions = FxHashMap::default();
        for (index, part) in parts.iter().enumerate() {
            match positions.entry(identity(part)) {
                Entry::Vacant(first) => drop(first.insert(Some(index))),
                Entry::Occupied(mut repeated) => drop(repeated.insert(None)),
            }
        }
        positions
    });
    new.iter().map(&identity).map(|key| in_new[&key].and(*in_old.get(&key)?)).collect()
}

/// The longest list of (old, new) indices that is in order on both sides.
fn longest_ordered_run(unique_matches: &[Option<usize>]) -> Vec<(usize, usize)> {
    let mut ends: Vec<(usize, usize)> = Vec::new();
    let mut before = vec![None; unique_matches.len()];
    for (new, old) in unique_matches.iter().enumerate().filter_map(|(new, old)| Some((new, (*old)?))) {
        let length = ends.partition_point(|end| end.0 < old);
        before[new] = ends[..length].last().copied();
        match ends.get_mut(length) {
            Some(end) => *end = (old, new),
            None => ends.push((old, new)),
        }
    }
    let mut pairs: Vec<_> = std::iter::successors(ends.last().copied(), |pair| before[pair.1]).collect();
    pairs.reverse();
    pairs
}

/// Pairs two runs in order. The longer one skips an entry when a later one is a better match.
fn pair_up(old: usize, new: usize, similarity: impl Fn(usize, usize) -> usize) -> Vec<(usize, usize)> {
    let (mut from, mut to, mut pairs) = (0, 0, Vec::new());
    let ahead = |at: usize, spare: usize| -> Range<usize> { at + 1..at + 1 + spare.min(LOOKAHEAD) };
    while from < old && to < new {
        let (here, old_left, new_left) = (similarity(from, to), old - from, new - to);
        let beats = |other| here == 0 || other > here;
        if ahead(from, old_left.saturating_sub(new_left)).any(|later| beats(similarity(later, to))) {
            from += 1;
        } else if ahead(to, new_left.saturating_sub(old_left)).any(|later| beats(similarity(from, later))) {
            to += 1;
        } else {
            pairs.extend((here > 0).then_some((from, to)));
            (from, to) = (from + 1, to + 1);
        }
    }
    pairs
}

/// How alike two entries are. It is 0 if the new one is not an edit of the old, and so should not inherit its comment.
fn similarity(kind: GroupKind, old: &RonItem, new: &RonItem) -> usize {
    let pairs = old.value.parts().iter().zip(new.value.parts());
    let shared = pairs.filter(|(old, new)| !old.left_out && old == new).count();
    let same_kind = match (&old.value, &new.value) {
        (RonValue::Group { name: old, .. }, RonValue::Group { name: new, .. }) => {
            // Most edges are of one kind, so that alone says nothing.
            old == new && (kind == GroupKind::Table || old.is_empty() || shared > 0)
        }
        _ => true,
    };
    2 * shared + usize::from(same_kind) + usize::from(old.value == new.value)
}
