//! Who is in a world: ids and handles.

use super::{Arrivals, Holders, Public, TagSet};
use crate::{Error, Id, compile::Tag, limits, runtime::History};
use rustc_hash::FxHashMap;
use slotmap::{Key as _, KeyData, SlotMap};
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

    /// With its id, this is all that [`World::unpack`](crate::World::unpack) needs to give the handle back.
    #[doc(hidden)]
    #[inline]
    pub fn packed(self) -> u64 {
        self.key.data().as_ffi() ^ scramble(self.id, self.world)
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

/// It makes a packed handle of another world or id stand for a key that nobody has.
#[inline]
fn scramble(id: Id, world: u32) -> u64 {
    (id.0 ^ u64::from(world).rotate_left(32)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
        ^ u64::from(world) << 1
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
    pub id: Id,
    pub tags: TagSet,
    /// Past the end of any crowd for a thing, which keeps it within 16 bytes.
    row: u32,
}

impl Subject {
    pub fn new(SubjectRef { id, tags }: SubjectRef, row: Option<usize>) -> Self {
        Self { id, tags, row: row.map_or(u32::MAX, |row| row as u32) }
    }

    #[inline]
    pub fn reference(&self) -> SubjectRef {
        SubjectRef { id: self.id, tags: self.tags }
    }

    /// Its place in the crowd, unless it is a thing.
    #[inline]
    pub fn row(&self) -> Option<usize> {
        (self.row != u32::MAX).then_some(self.row as usize)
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
    pub holders: Holders,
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
    pub arrivals: Arrivals,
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
            arrivals: Arrivals::default(),
            holders: Holders::default(),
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
        self.has_news |= self.departed.remove(&subject.id).is_some_and(|tags| tags != subject.tags);
        self.arrivals.note(subject.id);
        match self.keys.entry(subject.id) {
            Entry::Occupied(known) => {
                self.subjects[*known.get()] = subject;
                *known.get()
            }
            Entry::Vacant(place) => *place.insert(self.subjects.insert(subject)),
        }
    }

    #[inline]
    pub fn handle(&self, id: Id, key: Key) -> Handle {
        Handle { id, key, world: self.serial }
    }

    /// Whether its world is too large to stay in the cache, so that asking for memory early pays.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.subjects.len() > 4096
    }

    /// Brings a subject into the cache. Nothing waits for the read, so it overlaps with later work.
    #[inline]
    pub fn fetch(&self, key: Key) {
        std::hint::black_box(self.subjects.contains_key(key));
    }

    #[inline(always)]
    pub fn unpack(&self, id: Id, packed: u64) -> Option<Handle> {
        let handle = self.handle(id, KeyData::from_ffi(packed ^ scramble(id, self.serial)).into());
        (self.get(handle).is_some() && handle.packed() == packed).then_some(handle)
    }

    #[inline]
    pub fn handle_of(&self, key: Key) -> Handle {
        self.handle(self.subjects[key].id, key)
    }

    pub fn find_handle(&self, id: Id) -> Option<Handle> {
        self.keys.get(&id).map(|key| self.handle(id, *key))
    }

    /// An id with its tags, even if its subject has left.
    pub fn reference(&self, id: Id) -> SubjectRef {
        let departed = || SubjectRef { id, tags: self.departed.get(&id).copied().unwrap_or_default() };
        self.find(id).map_or_else(departed, Subject::reference)
    }

    pub fn is_named(&self, id: Id) -> bool {
        self.named.iter().any(|binding| binding.subject == Some(id))
    }

    pub fn find(&self, id: Id) -> Option<&Subject> {
        self.keys.get(&id).map(|key| &self.subjects[*key])
    }

    #[inline(always)]
    fn get(&self, handle: Handle) -> Option<&Subject> {
        // A world and its clone may give one key to different subjects.
        self.subjects.get(handle.key).filter(|subject| handle.world == self.serial && subject.id == handle.id)
    }

    #[inline(always)]
    pub fn subject(&self, handle: Handle) -> Result<&Subject, Error> {
        match self.get(handle) {
            Some(subject) => Ok(subject),
            None => Err(Error::StaleHandle),
        }
    }

    #[inline]
    pub fn row(&self, handle: Handle) -> Result<usize, Error> {
        self.subject(handle)?.row().ok_or(Error::NotACharacter(handle.id))
    }
}
