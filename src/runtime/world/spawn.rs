//! The builder of a new character.

use super::{Toward, World, number};
use crate::{
    Error,
    compile::Tag,
    runtime::{Handle, stored::StoredSpawn},
};

/// A character in the making, from [`World::spawn`]. The first fault is reported by [`finish`](Self::finish).
#[must_use = "nobody is spawned until `finish` is called"]
#[derive(Debug)]
pub struct Spawn<'w> {
    pub(super) world: &'w mut World,
    pub(super) order: StoredSpawn,
    /// Of the tags that it has standings toward.
    pub(super) tag_names: Vec<String>,
    pub(super) fault: Option<Error>,
}

impl Spawn<'_> {
    /// Starts from an archetype of the graph. What is given besides comes first, and is not spread.
    pub fn archetype(self, name: &str) -> Self {
        self.attempt(|spawn| {
            spawn.order.archetype = Some(spawn.world.archetype_named(name)?.raw());
            Ok(())
        })
    }

    /// Gives a Trait, a Signal, an Emotion, a Mood or a Drive its starting value, clamped to its range.
    pub fn with(self, node: &str, value: f32) -> Self {
        self.attempt(|spawn| {
            let node = spawn.world.program().node(node)?;
            spawn.world.settable(node)?;
            spawn.order.values.push((node.position, number(value, "the value")?));
            Ok(())
        })
    }

    /// Adds a tag, by which others may have standings toward this character.
    pub fn tag(mut self, tag: &str) -> Self {
        self.order.tags.push(Tag::new(tag).0);
        self
    }

    /// Sets where a feeling rests, toward a tag or an id. That subject need not be in the world yet.
    pub fn standing<'t>(self, sentiment: &str, toward: impl Into<Toward<'t>>, standing: f32) -> Self {
        self.attempt(|spawn| {
            let node = spawn.world.program().node(sentiment)?;
            spawn.world.sentiment(node)?;
            let toward = toward.into();
            if let Toward::Tag(name) = toward {
                spawn.tag_names.push(name.to_owned());
            }
            spawn.order.standings.push((node.position, toward.stored(), number(standing, "the standing")?));
            Ok(())
        })
    }

    /// Spawns the character.
    pub fn finish(self) -> Result<Handle, Error> {
        self.fault.map_or(Ok(()), Err)?;
        let handle = self.world.spawn_stored(&self.order)?;
        self.tag_names.iter().for_each(|name| self.world.name_tag(name));
        Ok(handle)
    }

    fn attempt(mut self, step: impl FnOnce(&mut Self) -> Result<(), Error>) -> Self {
        if self.fault.is_none() {
            self.fault = step(&mut self).err();
        }
        self
    }
}
