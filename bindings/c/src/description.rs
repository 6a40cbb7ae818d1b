//! Reads how a character is to start, before any world is touched.

use crate::{
    catalog::Catalog,
    feelings::toward,
    pointers::*,
    status::*,
    subjects::{AgSpawn, texts},
};
use affectgraph::{Spawn, Toward};

/// An [`AgSpawn`] that has been checked, in the library's terms.
#[derive(Default)]
pub(crate) struct Description<'a> {
    archetype: Option<&'a str>,
    values: Vec<(&'a str, f32)>,
    tags: Vec<&'a str>,
    standings: Vec<(&'a str, Toward<'a>, f32)>,
}

impl<'a> Description<'a> {
    /// # Safety
    /// `spawn` is null, or a struct of the stated size whose arrays and texts are as it says during `'a`.
    pub unsafe fn read(spawn: *const AgSpawn, catalog: &'a Catalog) -> Result<Self> {
        if spawn.is_null() {
            return Ok(Self::default());
        }
        // SAFETY: the contract covers the struct, its arrays and their texts.
        unsafe {
            let spawn = sized(spawn, "spawn")?;
            unreserved(spawn.reserved)?;
            let (archetype, tags) = (optional_utf8(spawn.archetype, "archetype")?, texts(spawn.tags, spawn.tag_count)?);
            let mut read = Self { archetype, tags, ..Self::default() };
            for value in array(spawn.values, spawn.value_count, "values")? {
                unreserved(value.reserved)?;
                read.values.push((catalog.node(value.node)?.0, value.value));
            }
            for standing in array(spawn.standings, spawn.standing_count, "standings")? {
                unreserved(standing.reserved)?;
                let toward = toward(standing.tag, standing.subject_id)?;
                read.standings.push((catalog.node(standing.sentiment)?.0, toward, standing.value));
            }
            Ok(read)
        }
    }

    pub fn apply<'w>(self, mut character: Spawn<'w>) -> Spawn<'w> {
        character = self.archetype.into_iter().fold(character, Spawn::archetype);
        character = self.values.into_iter().fold(character, |character, (node, value)| character.with(node, value));
        character = self.tags.into_iter().fold(character, Spawn::tag);
        self.standings.into_iter().fold(character, |it, (node, toward, value)| it.standing(node, toward, value))
    }
}
