//! A cast: characters and things by name, in a file that scenarios and games share.

pub(crate) mod check;
mod format;
mod spawning;

#[cfg(feature = "lab")]
pub(crate) use spawning::with_member;

use crate::{
    Id,
    graph::{NameError, Profile, Table, check_name, replace_name},
};

/// Characters and things, as a `*.cast.ron` file holds them.
///
/// ```
/// use affectgraph::{Cast, Program, Source, Tick, World};
///
/// let program = Program::load("graphs/mind_module/mind.ron")?;
/// let text = r#"Cast(format: 1, characters: {"Ann": (values: {"Cheerfulness": 0.9})})"#;
/// let cast = Cast::read_for(&Source::new("people.cast.ron", text), &program)?;
/// let mut world = World::new(program, Tick::per_second(30))?;
/// let ann = world.spawn_from(&cast, "Ann")?;
/// assert_eq!(world.name(ann), Some("Ann"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Cast {
    /// Those who have a mind.
    pub characters: Table<CastMember>,
    /// Subjects that feel nothing.
    pub things: Table<Thing>,
    /// The ids that a game has chosen. No file holds them.
    ids: Table<Id>,
}

/// A character in a cast or a scenario.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CastMember {
    /// An archetype of the graph to start from.
    pub archetype: Option<String>,
    /// Its own values, standings and tags, which override the archetype's.
    pub profile: Profile,
}

/// A subject without a mind.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Thing {
    /// The tags that characters' standings can apply to.
    pub tags: Vec<String>,
}

impl Cast {
    /// A cast of these characters and things.
    pub fn new(characters: Table<CastMember>, things: Table<Thing>) -> Self {
        Self { characters, things, ids: Table::default() }
    }

    /// The names of the characters, and then of the things.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.characters.names().chain(self.things.names())
    }

    /// Whether a character or a thing has this name.
    pub fn has(&self, name: &str) -> bool {
        self.characters.get(name).is_some() || self.things.get(name).is_some()
    }

    /// The id under which a name is spawned, and to which standings toward it apply: the one from
    /// [`set_id`](Self::set_id), or else [`Id::of_name`].
    pub fn id_of(&self, name: &str) -> Id {
        self.ids.get(name).copied().unwrap_or_else(|| Id::of_name(name))
    }

    /// Gives a name the game's own id. Do so before spawning anyone who has a standing toward it.
    pub fn set_id(&mut self, name: &str, id: Id) {
        self.ids.insert(name, id);
    }

    /// Updates the characters after a node has been renamed in the graph.
    pub fn rename_node(&mut self, old: &str, new: &str) {
        self.characters.iter_mut().for_each(|(_, member)| member.profile.rename_node(old, new));
    }

    /// Updates the characters after an archetype has been renamed in the graph.
    pub fn rename_archetype(&mut self, old: &str, new: &str) {
        replace_name(self.characters.iter_mut().filter_map(|(_, member)| member.archetype.as_mut()), old, new);
    }

    /// Renames a character or a thing where it stands, and in the standings toward it.
    pub fn rename_subject(&mut self, old: &str, new: &str) -> Result<(), NameError> {
        check_name(new)?;
        if old != new && self.has(new) {
            return Err(NameError::Taken);
        }
        self.characters.rename(old, new);
        self.things.rename(old, new);
        for (_, standings) in self.characters.iter_mut().flat_map(|(_, it)| it.profile.sentiments.iter_mut()) {
            standings.rename_over(old, new);
        }
        Ok(())
    }

    /// Removes a character or a thing, and the standings toward it.
    pub fn remove(&mut self, name: &str) {
        self.characters.remove(name);
        self.things.remove(name);
        for (_, member) in self.characters.iter_mut() {
            member.profile.sentiments.retain(|_, standings| standings.remove(name).is_none() || !standings.is_empty());
        }
    }
}
