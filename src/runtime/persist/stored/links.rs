//! What a world is told of the others in its game. A recording holds these, so that one world replays by itself.

use super::Given;
use serde::{Deserialize, Serialize};

/// Someone who knows of an event, with its teller.
pub(crate) type Knower = (u64, Option<u64>);

/// A peer is another world, by the hash of its name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Link {
    /// The stimuli of a peer's graph.
    Peer { peer: u64, stimuli: Vec<String> },
    /// These things stand in for characters of a peer or, with `None`, no longer do.
    StandIns { ids: Vec<u64>, peer: Option<u64> },
    /// The next event that is kept has this id, since a peer has kept it too.
    NextEvent(u64),
    /// More who know of a kept event.
    Known { event: u64, to: Vec<Knower> },
    /// An event that a Choice held back, and that its target's world has allowed.
    Perform { choice: String, event: EventByName },
    /// A character of a peer retells an event, whose one witness is the listener.
    Tell { id: u64, teller: u64, seconds_ago: f64, known_to: Vec<Knower>, event: EventByName },
}

/// An event in terms that every graph understands.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct EventByName {
    pub stimulus: String,
    pub intensity: f32,
    pub note: u64,
    pub actor: Option<u64>,
    pub target: Option<u64>,
    pub witnesses: Vec<u64>,
    pub details: Vec<(String, Given)>,
}
