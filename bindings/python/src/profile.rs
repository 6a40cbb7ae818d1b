//! What a new character starts with.

use crate::arguments::{ByName, Names, TagOrId, argument, entries, pairs};
use affectgraph::Spawn;
use pyo3::prelude::*;

pub struct Standings(Vec<(TagOrId, f32)>);
argument!(Standings, |object| pairs(object, |toward| toward.extract(), |standing| standing.extract()).map(Self));

pub struct Profile {
    archetype: Option<String>,
    values: Vec<(String, f32)>,
    tags: Names,
    standings: Vec<(String, Standings)>,
}

impl Profile {
    pub fn new(
        archetype: Option<String>,
        values: Option<ByName<f32>>,
        tags: Option<Names>,
        standings: Option<ByName<Standings>>,
    ) -> Self {
        Self { archetype, values: entries(values), tags: tags.unwrap_or_default(), standings: entries(standings) }
    }

    pub fn describe<'w>(&self, spawn: Spawn<'w>) -> Spawn<'w> {
        let spawn = self.archetype.iter().fold(spawn, |spawn, name| spawn.archetype(name));
        let spawn = self.values.iter().fold(spawn, |spawn, (node, value)| spawn.with(node, *value));
        let spawn = self.tags.0.iter().fold(spawn, |spawn, tag| spawn.tag(tag));
        self.standings.iter().fold(spawn, |spawn, (sentiment, Standings(standings))| {
            standings.iter().fold(spawn, |spawn, (whom, standing)| spawn.standing(sentiment, whom.toward(), *standing))
        })
    }
}
