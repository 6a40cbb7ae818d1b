//! Several graphs in one game: a world for each, which share their subjects, events, time and save.

mod delivery;
mod event;
mod save;
mod subjects;
mod time;

pub use {
    event::{Refusal, SharedEvent},
    save::Save,
};

use crate::{Error, Handle, Id, World};
use std::{borrow::BorrowMut, sync::Arc};

/// The worlds of a game that has several graphs, each under a name.
///
/// A character has its mind in one world, and a **stand-in** in each of the others: a thing with its id, tags and name.
/// Spawn, send, step and save through this type. Read and write a mind in its own world, which
/// [`locate`](Self::locate) finds.
///
/// ```
/// use affectgraph::{Id, Program, SharedEvent, Tick, World, Worlds};
///
/// let program = Program::load("graphs/mind_module/mind.ron")?;
/// let mut worlds = Worlds::new();
/// worlds.insert("people", World::new(program.clone(), Tick::per_second(30))?)?;
/// worlds.insert("elves", World::new(program.clone(), Tick::per_second(30))?)?;
/// worlds.spawn("people", Id(1), |ann| ann.with("Cheerfulness", 0.9))?;
/// worlds.spawn("elves", Id(2), |bo| bo.tag("elf"))?;
/// worlds.send(SharedEvent::new("Joke").actor(Id(2)).target(Id(1)))?;
/// worlds.step_by(3);
/// let (world, ann) = worlds.locate(Id(1))?;
/// assert!(world.get(ann, program.node("Outer mood")?)? > 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// All of the state is in the worlds. So a binding that keeps them itself can [borrow](Self::over) them for one call.
#[derive(Clone, Debug)]
pub struct Worlds<W = World> {
    /// In order of name, so that nothing depends on which graph loaded first.
    entries: Vec<(Arc<str>, W)>,
}

impl Default for Worlds {
    fn default() -> Self {
        Self::new()
    }
}

impl Worlds {
    /// No worlds yet.
    pub fn new() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<'w> Worlds<&'w mut World> {
    /// Borrows worlds that are kept elsewhere, and changes nothing in them. Their names must differ, and be the same each
    /// time. When one of them is new to the others, call [`share_all`](Self::share_all).
    pub fn over(worlds: impl IntoIterator<Item = (Arc<str>, &'w mut World)>) -> Self {
        let mut entries = Vec::from_iter(worlds);
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Self { entries }
    }
}

impl<W: BorrowMut<World>> Worlds<W> {
    /// Adds a world, and shares its subjects and the others' both ways. A save finds it again by its name.
    pub fn insert(&mut self, name: &str, world: W) -> Result<(), Error> {
        let Err(place) = self.entries.binary_search_by(|(other, _)| (**other).cmp(name)) else {
            return Err(Error::Unavailable(format!("there is a world named {name:?} already; choose another name")));
        };
        if let Some(twin) = world.borrow().characters().find(|who| self.home(who.id()).is_some()) {
            return Err(Error::IdTaken(twin.id()));
        }
        self.entries.insert(place, (name.into(), world));
        self.share_all()
    }

    /// The world with this name.
    pub fn get(&self, name: &str) -> Result<&World, Error> {
        self.place(name).map(|place| self.at(place))
    }

    /// The same, for bulk writes, its outbox, a reload, a recording or the editor. After you spawn, import or retag
    /// someone in it, call [`share`](Self::share). Do not step it by itself, or its acts toward stand-ins are lost.
    pub fn get_mut(&mut self, name: &str) -> Result<&mut World, Error> {
        self.place(name).map(|place| self.at_mut(place))
    }

    /// Every world, in order of name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &World)> + Clone {
        self.entries.iter().map(|(name, world)| (&**name, world.borrow()))
    }

    /// The same, to drain their outboxes.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = (&str, &mut World)> {
        self.entries.iter_mut().map(|(name, world)| (&**name, world.borrow_mut()))
    }

    /// The world that has a character's mind, and its handle there. For a thing it is the first world.
    pub fn locate(&self, id: Id) -> Result<(&World, Handle), Error> {
        self.find(id).map(|(place, handle)| (self.at(place), handle))
    }

    /// The same, to write its values, feelings and standings.
    pub fn locate_mut(&mut self, id: Id) -> Result<(&mut World, Handle), Error> {
        self.find(id).map(|(place, handle)| (self.at_mut(place), handle))
    }

    /// A hash of every world's [digest](World::digest). That of a single world is its own.
    pub fn digest(&self) -> u64 {
        let mix = |all: u64, one: u64| xxhash_rust::xxh3::xxh3_64_with_seed(&one.to_le_bytes(), all);
        self.worlds().map(World::digest).reduce(mix).unwrap_or_default()
    }

    fn place(&self, name: &str) -> Result<usize, Error> {
        let names = self.iter().map(|(name, _)| name);
        let unknown = || Error::unknown_with("world", name, names.clone(), "insert it first");
        names.clone().position(|other| other == name).ok_or_else(unknown)
    }

    fn places(&self) -> std::ops::Range<usize> {
        0..self.entries.len()
    }

    fn at(&self, place: usize) -> &World {
        self.entries[place].1.borrow()
    }

    fn at_mut(&mut self, place: usize) -> &mut World {
        self.entries[place].1.borrow_mut()
    }

    fn worlds(&self) -> impl Iterator<Item = &World> + Clone {
        self.iter().map(|(_, world)| world)
    }

    fn worlds_mut(&mut self) -> impl Iterator<Item = &mut World> {
        self.iter_mut().map(|(_, world)| world)
    }

    /// A world with the number by which others know it, and a different world to change.
    fn pair(&mut self, from: usize, to: usize) -> Option<(u64, &World, &mut World)> {
        let [(name, from), (_, to)] = self.entries.get_disjoint_mut([from, to]).ok()?;
        Some((Id::of_name(name).0, (*from).borrow(), to.borrow_mut()))
    }

    fn home(&self, id: Id) -> Option<usize> {
        self.worlds().position(|world| world.has_character(id))
    }

    fn find(&self, id: Id) -> Result<(usize, Handle), Error> {
        let in_place = |place| Some((place, self.at(place).handle(id)?));
        self.home(id).into_iter().chain(self.places()).find_map(in_place).ok_or(Error::UnknownId(id))
    }
}
