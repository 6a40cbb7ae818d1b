//! Brings the members of a cast into a world.

use super::{Cast, CastMember};
use crate::{Error, Handle, Id, Spawn, Toward, World, diagnostic::quoted};

impl Cast {
    /// The error for a name that it lacks.
    #[doc(hidden)]
    pub fn unknown(&self, name: &str) -> Error {
        Error::unknown_with("character or thing", name, self.names(), "check the name against the cast")
    }
}

impl World {
    /// Spawns a character or a thing of a cast, under its [id](Cast::id_of) and with its name.
    ///
    /// A standing toward one of the graph's [`named`](crate::Program::named) is toward whomever that is bound to now.
    pub fn spawn_from(&mut self, cast: &Cast, name: &str) -> Result<Handle, Error> {
        self.spawn_member(cast, name, cast.id_of(name), |subject| cast.id_of(subject))
    }

    /// The same, for a binding that keeps the ids itself.
    #[doc(hidden)]
    pub fn spawn_member(
        &mut self,
        cast: &Cast,
        name: &str,
        id: Id,
        id_of: impl Fn(&str) -> Id,
    ) -> Result<Handle, Error> {
        let handle = match (cast.characters.get(name), cast.things.get(name)) {
            (Some(member), _) => self.begin_member(cast, member, id, id_of)?.finish()?,
            (None, Some(thing)) => self.spawn_thing(id, &Vec::from_iter(thing.tags.iter().map(String::as_str)))?,
            (None, None) => return Err(cast.unknown(name)),
        };
        self.set_name(handle, name).map(|()| handle)
    }

    /// Begins one of a cast's characters, for a binding that adds values, tags or standings of its own over the cast's.
    #[doc(hidden)]
    pub fn begin_member(
        &mut self,
        cast: &Cast,
        member: &CastMember,
        id: Id,
        id_of: impl Fn(&str) -> Id,
    ) -> Result<Spawn<'_>, Error> {
        let bound = self.bound_subjects(cast, member)?;
        let bound = |subject: &str| bound.iter().find(|(name, _)| *name == subject).map(|(_, id)| *id);
        Ok(with_member(self.spawn(id), member, |subject| bound(subject).or(Some(id_of(subject)))))
    }

    /// The graph's names toward which a character has standings, with their ids.
    fn bound_subjects<'a>(&self, cast: &Cast, member: &'a CastMember) -> Result<Vec<(&'a str, Id)>, Error> {
        let subjects = member.profile.sentiments.iter().flat_map(|(_, standings)| standings.names());
        let named = subjects.filter(|name| !cast.has(name) && self.program().named().iter().any(|it| it == name));
        let bound = |name: &'a str| {
            let unbound = || format!("this character has a standing toward {}; bind that name first", quoted(name));
            Ok((name, self.bound(name)?.ok_or_else(|| Error::Unavailable(unbound()))?))
        };
        named.map(bound).collect()
    }
}

/// Gives a character in the making all that a cast says of it. A standing toward a name that has no id is left out.
pub(crate) fn with_member<'w>(
    mut spawn: Spawn<'w>,
    member: &CastMember,
    id_of: impl Fn(&str) -> Option<Id>,
) -> Spawn<'w> {
    if let Some(archetype) = &member.archetype {
        spawn = spawn.archetype(archetype);
    }
    spawn = member.profile.values.iter().fold(spawn, |spawn, (node, value)| spawn.with(node, *value as f32));
    spawn = member.profile.tags.iter().fold(spawn, |spawn, tag| spawn.tag(tag));
    for (sentiment, standings) in member.profile.sentiments.iter() {
        for (subject, standing) in standings.iter() {
            if let Some(toward) = subject.strip_prefix('@').map(Toward::Tag).or_else(|| id_of(subject).map(Into::into))
            {
                spawn = spawn.standing(sentiment, toward, *standing as f32);
            }
        }
    }
    spawn
}
