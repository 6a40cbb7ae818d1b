//! Random numbers, as hashes of the world's seed and of what they are drawn for. Ids are [`Environment::chance_id`]s.

use crate::{Id, runtime::Environment};
use xxhash_rust::xxh3::xxh3_64_with_seed;

#[inline]
fn hash<const N: usize>(words: [u64; N], seed: u64) -> u64 {
    xxh3_64_with_seed(words.map(u64::to_le_bytes).as_flattened(), seed)
}

/// From 0 up to 1.
#[inline]
fn unit(bits: u64) -> f32 {
    (bits >> 40) as f32 / 16_777_216.0
}

/// For one turn of a Choice. `salt` is the option's for its luck, the option's plus a `random()`'s own and 1 for that,
/// and the Choice's for a Lottery.
#[inline]
pub(crate) fn in_turn(who: Id, turn: u64, salt: u64, subject: Option<Id>, env: &Environment) -> f32 {
    let id = |id| env.chance_id(id).0;
    unit(hash([id(who), turn, salt, subject.map_or(0, id)], env.seed))
}

/// For a `random()` in an event, which follows `draws` such events of this character. `listed` has the present subject
/// of each list that the formula depends on.
pub(crate) fn in_event(who: Id, draws: u64, salt: u32, listed: impl Iterator<Item = Id>, env: &Environment) -> f32 {
    let first = hash([env.chance_id(who).0, draws, salt.into()], env.seed);
    unit(listed.fold(first, |bits, subject| hash([env.chance_id(subject).0], bits)))
}
