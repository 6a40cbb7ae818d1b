//! Who is in a world: ids and handles.

use super::{Public, TagSet};
use crate::{Error, Id, compile::Tag, limits, runtime::History};
use rustc_hash::FxHashMap;
use slab::Slab;
use slotmap::SlotMap;
use std::{
    collections::hash_map::Entry,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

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

    /// Stands in an event for whoever has this id, in the world or not. No world's serial is 0.
    pub(crate) fn by_id(id: Id) -> Self {
        Self { id, key: Key::default(), world: 0 }
    }

    #[inline]
    pub(crate) fn is_by_id(self) -> bool {
        self.world == 0
    }
}

impl From<Handle> for Id {
    fn from(handle: Handle) -> Self {
        handle.id
    }
}

/// A character or a thing, as a feeling about it needs it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SubjectRef {
    pub id: Id,
    pub tags: TagSet,
}

#[derive(Clone, Debug)]
pub(crate) struct Subject {
    pub reference: SubjectRef,
    /// Its place in the crowd, unless it is a thing.
    pub row: Option<u32>,
    /// The last event that it took part in, so that it takes part once.
    pub last_event: u64,
    /// The characters who have it near, so that despawning need not search the crowd.
    pub near_to: Slab<Key>,
}

impl Subject {
    pub fn new(reference: SubjectRef, row: Option<u32>) -> Self {
        Self { reference, row, last_event: 0, near_to: Slab::new() }
    }
}

/// One of the graph's `named`.
#[derive(Clone, Debug)]
pub(crate) struct Binding {
    pub name: Box<str>,
    pub subject: Option<Id>,
    /// Whether the game has been told that it is unbound.
    pub is_reported: bool,
}

impl Binding {
    pub fn unbound(name: &str) -> Self {
        Self { name: name.into(), subject: None, is_reported: false }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Roster {
    /// Tells this world's handles from another's. A clone keeps it, and it has no effect on what a world computes.
    serial: u32,
    pub subjects: SlotMap<Key, Subject>,
    pub keys: FxHashMap<Id, Key>,
    /// Numbers the events, for [`Subject::last_event`].
    pub events_sent: u64,
    /// The tags of those who have left, and how many of them the last sweep kept.
    pub departed: FxHashMap<Id, TagSet>,
    pub departed_in_use: usize,
    /// The characters whose archetype the graph lacks, with its name, so that they have it again if it comes back.
    pub lost_archetypes: FxHashMap<Id, Arc<str>>,
    /// The names by which tools and lines show subjects.
    pub names: FxHashMap<Id, Box<str>>,
    /// Those who left with a name, and how many of them the last sweep kept.
    pub retired_names: rustc_hash::FxHashSet<Id>,
    pub retired_in_use: usize,
    /// In the graph's order.
    pub named: Vec<Binding>,
    pub public: Public,
    pub history: History,
    /// The names of the tags that the game has given standings toward, for the reasons that show them.
    pub tag_names: FxHashMap<Tag, Box<str>>,
    /// Whether a subject has come, gone or changed its tags since the last tick, unknown to the totals of those who
    /// think of it from afar.
    pub has_news: bool,
}

impl Roster {
    pub fn new(named: &[String]) -> Self {
        static SERIAL: AtomicU32 = AtomicU32::new(1);
        Self {
            serial: SERIAL.fetch_add(1, Ordering::Relaxed),
            subjects: SlotMap::default(),
            keys: FxHashMap::default(),
            names: FxHashMap::default(),
            named: named.iter().map(|name| Binding::unbound(name)).collect(),
            public: Public::default(),
            history: History::default(),
            tag_names: FxHashMap::default(),
            has_news: false,
            events_sent: 0,
            departed: FxHashMap::default(),
            departed_in_use: 0,
            retired_names: Default::default(),
            retired_in_use: 0,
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

    /// One who takes the place of another with the same id gets its key, and is near those who had that one near.
    pub fn enter(&mut self, subject: Subject) -> Key {
        self.has_news |= self.departed.remove(&subject.reference.id).is_some_and(|tags| tags != subject.reference.tags);
        match self.keys.entry(subject.reference.id) {
            Entry::Occupied(known) => {
                let place = &mut self.subjects[*known.get()];
                *place = Subject { near_to: std::mem::take(&mut place.near_to), ..subject };
                *known.get()
            }
            Entry::Vacant(place) => *place.insert(self.subjects.insert(subject)),
        }
    }

    pub fn handle(&self, id: Id, key: Key) -> Handle {
        Handle { id, key, world: self.serial }
    }

    pub fn handle_of(&self, key: Key) -> Handle {
        self.handle(self.subjects[key].reference.id, key)
    }

    pub fn find_handle(&self, id: Id) -> Option<Handle> {
        self.keys.get(&id).map(|key| self.handle(id, *key))
    }

    /// An id with its tags, even if its subject has left.
    pub fn reference(&self, id: Id) -> SubjectRef {
        let departed = || SubjectRef { id, tags: self.departed.get(&id).copied().unwrap_or_default() };
        self.find(id).map_or_else(departed, |subject| subject.reference)
    }

    pub fn is_named(&self, id: Id) -> bool {
        self.named.iter().any(|binding| binding.subject == Some(id))
    }

    pub fn find(&self, id: Id) -> Option<&Subject> {
        self.keys.get(&id).map(|key| &self.subjects[*key])
    }

    #[inline]
    pub fn subject(&self, handle: Handle) -> Result<&Subject, Error> {
        match self.subjects.get(handle.key) {
            // A world and its clone may give one key to different subjects.
            Some(subject) if handle.world == self.serial && subject.reference.id == handle.id => Ok(subject),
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
