//! Who is in a world: ids, handles and tags.

use crate::{Error, Id, compile::plan::Tag, limits};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use slab::Slab;
use slotmap::SlotMap;
use std::{
    collections::hash_map::Entry,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

impl Id {
    /// The id under which a Sentiment with `per: Tags` lists what it has learned about subjects with just these tags.
    pub fn of_tags(tags: &[&str]) -> Self {
        let mut tags: Vec<Tag> = tags.iter().map(|tag| Tag::new(tag)).collect();
        tags.sort_unstable();
        tags.dedup();
        Self::of_tag_hashes(&tags)
    }

    pub(crate) fn of_tag_hashes(tags: &[Tag]) -> Self {
        // Inverted, so that it is not the id of a scenario's subject who has a tag's name.
        Self(!tags.iter().fold(0_u64, |sum, tag| sum.wrapping_add(tag.0)))
    }
}

slotmap::new_key_type! { pub(crate) struct Key; }

/// A fast reference to a character or a thing in one world. It goes stale when its subject is despawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handle {
    id: Id,
    pub(crate) key: Key,
    world: u32,
}

impl Handle {
    /// The subject's id.
    pub fn id(self) -> Id {
        self.id
    }
}

impl From<Handle> for Id {
    fn from(handle: Handle) -> Self {
        handle.id
    }
}

/// One of the distinct sets of tags in a world. The default is the empty set.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TagSet(pub u32);

/// Someone to have feelings about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SubjectRef {
    pub id: Id,
    pub tags: TagSet,
}

#[derive(Clone, Debug)]
pub(crate) struct Subject {
    pub other: SubjectRef,
    /// Its place in the crowd, unless it is a thing.
    pub row: Option<u32>,
    /// The last event that it took part in, so that it takes part once.
    pub last_event: u64,
    /// The characters who have it near, so that despawning need not search the crowd.
    pub near_to: Slab<Key>,
}

impl Subject {
    pub fn new(other: SubjectRef, row: Option<u32>) -> Self {
        Self { other, row, last_event: 0, near_to: Slab::new() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct TagSets(IndexSet<Box<[Tag]>, FxBuildHasher>);

impl TagSets {
    pub fn new() -> Self {
        Self([Box::default()].into_iter().collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn intern(&mut self, mut tags: Vec<Tag>) -> TagSet {
        tags.sort_unstable();
        tags.dedup();
        TagSet(self.0.insert_full(tags.into()).0 as u32)
    }

    pub fn all(&self) -> impl Iterator<Item = &[Tag]> {
        self.0.iter().map(|tags| &tags[..])
    }

    pub fn tags(&self, set: TagSet) -> &[Tag] {
        &self.0[set.0 as usize]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Roster {
    /// Tells this world's handles from another's. A clone keeps it, and it never reaches state.
    serial: u32,
    pub subjects: SlotMap<Key, Subject>,
    pub keys: FxHashMap<Id, Key>,
    pub tag_sets: TagSets,
    /// As of the last sweep.
    pub tag_sets_in_use: usize,
    /// The tags of those who have left, and how many of them the last sweep kept.
    pub departed: FxHashMap<Id, TagSet>,
    pub departed_in_use: usize,
    /// The characters whose archetype the graph lacks, with its name, so that they have it again if it comes back.
    pub lost_archetypes: FxHashMap<Id, Arc<str>>,
    /// For tools.
    pub names: FxHashMap<Id, Box<str>>,
}

impl Roster {
    pub fn new() -> Self {
        static SERIAL: AtomicU32 = AtomicU32::new(1);
        Self {
            serial: SERIAL.fetch_add(1, Ordering::Relaxed),
            subjects: SlotMap::default(),
            keys: FxHashMap::default(),
            names: FxHashMap::default(),
            tag_sets: TagSets::new(),
            tag_sets_in_use: 0,
            departed: FxHashMap::default(),
            departed_in_use: 0,
            lost_archetypes: FxHashMap::default(),
        }
    }

    pub fn check_vacant(&self, id: Id) -> Result<(), Error> {
        match self.keys.get(&id) {
            Some(_) => Err(Error::IdTaken(id)),
            None if self.keys.len() >= limits::SUBJECTS => Err(Error::Full),
            None => Ok(()),
        }
    }

    pub fn add(&mut self, id: Id, tags: Vec<Tag>, row: Option<u32>) -> Handle {
        let other = SubjectRef { id, tags: self.tag_sets.intern(tags) };
        let key = self.enter(Subject::new(other, row));
        self.handle(id, key)
    }

    /// One who takes the place of another with the same id gets its key.
    pub fn enter(&mut self, subject: Subject) -> Key {
        self.departed.remove(&subject.other.id);
        match self.keys.entry(subject.other.id) {
            Entry::Occupied(known) => {
                let place = &mut self.subjects[*known.get()];
                place.near_to.clear();
                *place = Subject { near_to: std::mem::take(&mut place.near_to), ..subject };
                *known.get()
            }
            Entry::Vacant(place) => *place.insert(self.subjects.insert(subject)),
        }
    }

    pub fn handle(&self, id: Id, key: Key) -> Handle {
        Handle { id, key, world: self.serial }
    }

    pub fn find(&self, id: Id) -> Option<&Subject> {
        self.keys.get(&id).map(|key| &self.subjects[*key])
    }

    #[inline]
    pub fn subject(&self, handle: Handle) -> Result<&Subject, Error> {
        match self.subjects.get(handle.key) {
            // A world and its clone may give one key to different subjects.
            Some(subject) if handle.world == self.serial && subject.other.id == handle.id => Ok(subject),
            _ => Err(Error::StaleHandle),
        }
    }

    #[inline]
    pub fn row(&self, handle: Handle) -> Result<usize, Error> {
        match self.subject(handle)?.row {
            Some(row) => Ok(row as usize),
            None => Err(Error::NotACharacter(handle.id)),
        }
    }
}
