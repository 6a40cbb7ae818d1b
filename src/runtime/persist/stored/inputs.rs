//! What a recording holds. A node is an index into those of its take's snapshot, and a tag is the XXH3 of its name.

use super::Link;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Section<'a> {
    /// A take begins: with the recording, and again after each reload or restore.
    Begin(#[serde(borrow)] Beginning<'a>),
    /// Some [`RecordedCall`]s, one after another.
    Inputs(#[serde(with = "serde_bytes")] &'a [u8]),
    /// The world was rolled back to a clone. What follows goes on from the [history](history_after) with this hash.
    Rewind(u64),
}

/// The hash of a history that has one more record. That of no records is 0, and rewinds are not part of a history.
pub(crate) fn history_after(history: u64, body: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(body, history).max(1)
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Beginning<'a> {
    /// RON, with its includes written out.
    pub graph: &'a str,
    #[serde(with = "serde_bytes")]
    pub snapshot: &'a [u8],
    pub names: Vec<(u64, &'a str)>,
}

/// One call that changed the world.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum RecordedCall<'a> {
    Steps(u64),
    Event(StoredEvent),
    Set { who: u64, node: u32, value: f32 },
    SetAll { node: u32, values: Cow<'a, [f32]> },
    Near { who: u64, subject: u64, nearness: f32 },
    Neighbors { who: u64, near: Cow<'a, [(u64, f32)]> },
    Standing { who: u64, node: u32, toward: StoredTarget, standing: Option<f32> },
    Spawn(StoredSpawn),
    SpawnThing { id: u64, tags: Vec<u64> },
    Despawn(u64),
    Forget(Vec<u64>),
    Seed(u64),
    Name { id: u64, name: &'a str },
    CatchUp { who: Vec<u64>, seconds: f64 },
    Import(#[serde(with = "serde_bytes")] &'a [u8]),
    Skip(f64),
    Feeling { who: u64, node: u32, toward: u64, value: f32 },
    Tag { subject: u64, tag: u64, has: bool },
    Archetype { who: u64, archetype: Option<u32> },
    Bind { name: &'a str, subject: Option<u64> },
    TagName(&'a str),
    Link(Cow<'a, Link>),
}

/// Its actor, its target and its details may be of those who are not in the world.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct StoredEvent {
    pub stimulus: u32,
    pub intensity: f32,
    pub actor: Option<u64>,
    pub target: Option<u64>,
    pub witnesses: Vec<u64>,
    /// Each by its place among all the graph's details, in the order in which its stimuli first name them.
    pub details: Vec<(u32, Given)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Given {
    Subject(u64),
    Number(f32),
}

/// Whom a standing is toward.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum StoredTarget {
    Tag(u64),
    Subject(u64),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct StoredSpawn {
    pub id: u64,
    pub archetype: Option<u32>,
    pub values: Vec<(u32, f32)>,
    pub tags: Vec<u64>,
    pub standings: Vec<(u32, StoredTarget, f32)>,
}
