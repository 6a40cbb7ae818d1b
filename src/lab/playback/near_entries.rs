//! Gathers consecutive `Near` entries into one call for each character, since every call goes over all its neighbours.
//!
//! The results are those of applying the entries one by one, provided that no Label reads nearness. An entry whose own
//! call could be noticed still gets one.

use crate::{Error, Handle, Id, NodeId, World, graph::NodeKind};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, btree_map::Entry};

/// A watch follows fewer neighbours than this, and gives its twins to those who come first.
const MOST_FOLLOWED: usize = 64;

#[derive(Default)]
pub(super) struct NearEntries {
    characters: BTreeMap<Id, Gathered>,
}

/// What the entries so far have made of one character's neighbours.
struct Gathered {
    who: Handle,
    near: BTreeMap<Id, (Handle, f32)>,
    /// The subjects whose changes have had calls of their own.
    applied: FxHashSet<Id>,
    /// Whether the world has yet to hear of some changes.
    is_ahead: bool,
    /// For a watched character: the graph's Sentiments, and how many neighbours it feels something about.
    watch: Option<(Vec<NodeId>, usize)>,
}

impl NearEntries {
    pub fn set(
        &mut self,
        world: &mut World,
        (who, is_watched): (Handle, bool),
        subject: Handle,
        nearness: f32,
    ) -> Result<(), Error> {
        let gathered = match self.characters.entry(who.id()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Gathered::new(world, who, is_watched)?),
        };
        gathered.set(world, subject, nearness)
    }

    /// Brings the world up to date. It must come before anything else is done to the world, or read from it.
    pub fn finish(&mut self, world: &mut World) {
        std::mem::take(&mut self.characters).values_mut().for_each(|gathered| gathered.finish(world));
    }
}

impl Gathered {
    fn new(world: &World, who: Handle, is_watched: bool) -> Result<Self, Error> {
        let near = BTreeMap::from_iter(world.neighbors(who)?.map(|near| (near.0.id(), near)));
        let watch = is_watched.then(|| {
            let (nodes, graph) = (world.program().nodes(), world.program().graph());
            let sentiments = nodes.filter(|(name, _)| graph.kind(name) == Some(NodeKind::Sentiment));
            let sentiments = Vec::from_iter(sentiments.map(|(_, node)| node));
            let felt = near.keys().filter(|id| is_felt(world, who, &sentiments, **id)).take(MOST_FOLLOWED).count();
            (sentiments, felt)
        });
        Ok(Self { who, near, applied: FxHashSet::default(), is_ahead: false, watch })
    }

    fn set(&mut self, world: &mut World, subject: Handle, nearness: f32) -> Result<(), Error> {
        let (id, leaves) = (subject.id(), nearness < f32::EPSILON);
        let before = self.near.get(&id).map(|(_, nearness)| *nearness);
        if before.unwrap_or(0.0) == nearness {
            return Ok(());
        }
        // The first change rebuilds the character's sums, and the second those of the twin that lacks the first subject.
        let mut is_noticed = self.applied.len() < 2;
        if let Some((sentiments, felt)) = &mut self.watch {
            let may_fork = *felt < MOST_FOLLOWED && is_felt(world, self.who, sentiments, id);
            is_noticed |= may_fork || leaves || self.near.len() < MOST_FOLLOWED;
            // Any of those who were counted may be the one who leaves.
            *felt = if leaves { 0 } else { *felt + usize::from(may_fork && before.is_none()) };
            if leaves {
                self.finish(world);
            }
        }
        _ = if nearness == 0.0 { self.near.remove(&id) } else { self.near.insert(id, (subject, nearness)) };
        self.is_ahead |= !is_noticed;
        if is_noticed {
            self.applied.insert(id);
            world.set_nearness(self.who, subject, nearness)?;
        }
        Ok(())
    }

    fn finish(&mut self, world: &mut World) {
        if std::mem::take(&mut self.is_ahead) {
            let near = Vec::from_iter(self.near.values().copied());
            world.set_neighbors(self.who, &near).expect("nobody has left since the entries were gathered");
        }
    }
}

fn is_felt(world: &World, who: Handle, sentiments: &[NodeId], subject: Id) -> bool {
    sentiments.iter().any(|node| world.feeling(who, *node, subject).is_ok_and(|feeling| feeling != 0.0))
}
