//! Adding, finding and removing characters and things.

use super::{Spawn, World};
use crate::{
    Error, Id,
    compile::{ArchetypeIndex, Tag},
    runtime::{Command, Handle, stored::StoredSpawn},
};

impl World {
    /// Begins a character with the graph's own values.
    ///
    /// ```
    /// # use affectgraph::*;
    /// # let program = Program::load("graphs/mind_module/mind.ron")?;
    /// # let mut world = World::new(program.clone(), Tick::per_second(30))?;
    /// let ann = world.spawn(Id(7)).with("Cheerfulness", 0.9).tag("villager").finish()?;
    /// assert!(world.has_tag(ann, "villager")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn spawn(&mut self, id: Id) -> Spawn<'_> {
        Spawn {
            world: self,
            order: StoredSpawn { id: id.0, ..StoredSpawn::default() },
            tag_names: Vec::new(),
            fault: None,
        }
    }

    pub(crate) fn spawn_stored(&mut self, order: &StoredSpawn) -> Result<Handle, Error> {
        self.population.roster.check_vacant(Id(order.id))?;
        self.population.crowd.reserve(1)?;
        self.execute(Command::Spawn(order));
        self.handle(Id(order.id)).ok_or(Error::StaleHandle)
    }

    /// Adds something that can be near, act and be felt about, but feels nothing itself. A character
    /// of another world appears in this one as a thing with the same id.
    pub fn spawn_thing(&mut self, id: Id, tags: &[&str]) -> Result<Handle, Error> {
        self.spawn_tagged_thing(id, &Vec::from_iter(tags.iter().map(|tag| Tag::new(tag))))
    }

    pub(crate) fn spawn_tagged_thing(&mut self, id: Id, tags: &[Tag]) -> Result<Handle, Error> {
        self.population.roster.check_vacant(id)?;
        self.execute(Command::SpawnThing { id, tags });
        self.handle(id).ok_or(Error::StaleHandle)
    }

    /// Makes room for this many more characters, so that spawning them moves no memory.
    pub fn reserve(&mut self, characters: usize) -> Result<(), Error> {
        self.population.reserve(characters)
    }

    /// Removes a character or a thing. It is no longer near anyone, but others keep their feelings toward its id,
    /// those by its tags too, until [`forget`](Self::forget).
    pub fn despawn(&mut self, handle: Handle) -> Result<(), Error> {
        self.population.roster.subject(handle)?;
        self.execute(Command::Despawn(handle));
        Ok(())
    }

    /// Purges what everyone has learned and remembers about these ids, their standings toward them by id, and the tags
    /// and names of those who are gone.
    /// A call visits the whole crowd, but a long run of calls does so only at its start.
    pub fn forget(&mut self, ids: &[Id]) {
        let mut ids = ids.to_vec();
        ids.sort_unstable();
        self.execute(Command::Forget(&ids));
    }

    /// The handle of the character or thing with this id.
    pub fn handle(&self, id: Id) -> Option<Handle> {
        self.population.roster.find_handle(id)
    }

    /// The handle that has this id and is [`packed`](Handle::packed) so, unless it is stale. Bindings call it, since it
    /// is quicker than a search by id.
    #[doc(hidden)]
    #[inline(always)]
    pub fn unpack(&self, id: Id, packed: u64) -> Option<Handle> {
        self.population.roster.unpack(id, packed)
    }

    /// Whether the handle's subject is still in this world.
    pub fn contains(&self, handle: Handle) -> bool {
        self.population.roster.subject(handle).is_ok()
    }

    /// Every character, in the order of bulk slices. A new character goes last, and the last one moves
    /// into the place of one who is despawned.
    pub fn characters(&self) -> impl ExactSizeIterator<Item = Handle> {
        self.population.crowd.minds.iter().map(|mind| self.population.roster.handle(mind.id, mind.key))
    }

    /// Where a character stands in bulk slices.
    #[inline]
    pub fn index_of(&self, who: Handle) -> Result<usize, Error> {
        self.population.roster.row(who)
    }

    /// Every thing, in order of id.
    pub fn things(&self) -> impl ExactSizeIterator<Item = Handle> {
        let roster = &self.population.roster;
        let things = roster.subjects.iter().filter(|(_, subject)| subject.row().is_none());
        let mut things: Vec<Handle> = things.map(|(key, _)| roster.handle_of(key)).collect();
        things.sort_unstable_by_key(|thing| thing.id());
        things.into_iter()
    }

    /// Whether a character or a thing has a tag, of its own or from its archetype. A leading `@` is optional.
    pub fn has_tag(&self, subject: Handle, tag: &str) -> Result<bool, Error> {
        Ok(self.env.tag_sets.tags(self.population.roster.subject(subject)?.tags).contains(&Tag::new(tag)))
    }

    /// Gives a tag to a character or a thing, or takes one away, even one of its archetype's. Others' standings toward
    /// it follow.
    pub fn set_tag(&mut self, subject: Handle, tag: &str, has: bool) -> Result<(), Error> {
        self.set_hashed_tag(subject, Tag::new(tag), has)
    }

    pub(crate) fn set_hashed_tag(&mut self, subject: Handle, tag: Tag, has: bool) -> Result<(), Error> {
        self.population.roster.subject(subject)?;
        self.execute(Command::SetTag { subject, tag, has });
        Ok(())
    }

    /// Gives a character the standings and tags of another archetype, or of none, in place of its archetype's. Its
    /// values, its own standings and tags, and all that it has learned stay.
    pub fn set_archetype(&mut self, who: Handle, archetype: Option<&str>) -> Result<(), Error> {
        let archetype = archetype.map(|name| self.archetype_named(name)).transpose()?;
        self.set_archetype_by_index(who, archetype)
    }

    pub(crate) fn set_archetype_by_index(
        &mut self,
        who: Handle,
        archetype: Option<ArchetypeIndex>,
    ) -> Result<(), Error> {
        let row = self.index_of(who)?;
        if self.mind(who)?.archetype() != archetype || self.population.roster.lost_archetypes.contains_key(&who.id()) {
            self.execute(Command::SetArchetype { row, archetype });
        }
        Ok(())
    }

    /// The name of a character's archetype.
    pub fn archetype(&self, who: Handle) -> Result<Option<&str>, Error> {
        let archetypes = &self.program().graph().archetypes;
        Ok(self.mind(who)?.archetype().and_then(|index| archetypes.at(index.index())).map(|(name, _)| name))
    }

    pub(super) fn archetype_named(&self, name: &str) -> Result<ArchetypeIndex, Error> {
        let archetypes = &self.program().graph().archetypes;
        archetypes.position(name).map(Into::into).ok_or_else(|| Error::unknown("archetype", name, archetypes.names()))
    }

    /// Says whom one of the graph's [`named`](crate::Program::named) stands for, such as the player. That one need not be
    /// in the world. `None` makes the name a missing subject again.
    pub fn bind(&mut self, name: &str, subject: impl Into<Option<Id>>) -> Result<(), Error> {
        let (name, subject) = (self.binding(name)?, subject.into());
        if self.population.roster.named[name].subject != subject {
            self.execute(Command::Bind { name, subject });
        }
        Ok(())
    }

    /// Whom [`bind`](Self::bind) or a snapshot has bound a name to.
    pub fn bound(&self, name: &str) -> Result<Option<Id>, Error> {
        Ok(self.population.roster.named[self.binding(name)?].subject)
    }

    fn binding(&self, name: &str) -> Result<usize, Error> {
        let (named, help) = (self.program().named().iter().map(String::as_str), "add it to the graph's `named`");
        named.clone().position(|known| known == name).ok_or_else(|| Error::unknown_with("subject", name, named, help))
    }

    /// Gives a character or a thing the name by which tools and lines show it. It changes nothing else, and no snapshot holds it.
    pub fn set_name(&mut self, subject: Handle, name: &str) -> Result<(), Error> {
        self.population.roster.subject(subject)?;
        self.execute(Command::Name { id: subject.id(), name });
        Ok(())
    }

    /// The same by id, for one who is dead or away and whom a line may still name. It lasts until [`forget`](Self::forget).
    pub fn set_name_by_id(&mut self, id: Id, name: &str) {
        self.execute(Command::Name { id, name });
    }

    /// The name that [`set_name`](Self::set_name) gave.
    pub fn name(&self, subject: Handle) -> Option<&str> {
        self.population.roster.names.get(&subject.id()).map(|name| &**name)
    }
}
