//! Which of a world's things are characters of other worlds, and which stimuli those can feel.

use crate::{Id, runtime::stored::Link};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// No snapshot holds it, since [`Worlds`](crate::Worlds) works it out again from the worlds.
#[derive(Clone, Debug, Default)]
pub(crate) struct StandIns {
    /// Each one's peer.
    pub homes: FxHashMap<Id, u64>,
    /// Each peer's stimuli.
    pub peers: BTreeMap<u64, Vec<String>>,
}

impl StandIns {
    /// Whether a thing stands in for a character whose graph has this Stimulus.
    pub fn feels(&self, id: Id, stimulus: &str) -> bool {
        let stimuli = self.homes.get(&id).and_then(|peer| self.peers.get(peer));
        stimuli.is_some_and(|stimuli| stimuli.iter().any(|name| name == stimulus))
    }

    /// The links that tell a new world all of this.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        let mut by_peer = BTreeMap::<u64, Vec<u64>>::new();
        self.homes.iter().for_each(|(id, peer)| by_peer.entry(*peer).or_default().push(id.0));
        by_peer.values_mut().for_each(|ids| ids.sort_unstable());
        let peers = self.peers.iter().map(|(peer, stimuli)| Link::Peer { peer: *peer, stimuli: stimuli.clone() });
        peers.chain(by_peer.into_iter().map(|(peer, ids)| Link::StandIns { ids, peer: Some(peer) }))
    }
}
