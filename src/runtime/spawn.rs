//! Brings a character into a world.

use super::{
    Handle, Id, Toward, World,
    mind::{Mind, sentiment_bit},
    queries::{number, settable},
    roster::Other,
    upkeep::Cause,
};
use crate::{
    Error,
    compile::{
        code::Slot,
        plan::{ArchetypePlan, Start, Tag},
    },
    graph::NodeKind,
};

/// A character in the making, from [`World::spawn`]. The first fault is reported by [`finish`](Self::finish).
#[must_use = "nobody is spawned until `finish` is called"]
#[derive(Debug)]
pub struct Spawn<'w> {
    world: &'w mut World,
    id: Id,
    archetype: Option<u32>,
    /// By node position.
    values: Vec<(u32, f32)>,
    tags: Vec<Tag>,
    standings: Vec<(u32, Standing, f32)>,
    fault: Option<Error>,
}

#[derive(Debug)]
enum Standing {
    Tag(Tag),
    Subject(Other),
}

impl World {
    /// Begins a character with the graph's own values.
    pub fn spawn(&mut self, id: Id) -> Spawn<'_> {
        Spawn {
            world: self,
            id,
            archetype: None,
            values: Vec::new(),
            tags: Vec::new(),
            standings: Vec::new(),
            fault: None,
        }
    }
}

impl Spawn<'_> {
    /// Starts from an archetype of the graph. What is given besides comes first, and is not spread.
    pub fn archetype(self, name: &str) -> Self {
        self.attempt(|spawn| {
            let archetypes = &spawn.world.program.graph().archetypes;
            let position =
                archetypes.position(name).ok_or_else(|| Error::unknown("archetype", name, archetypes.names()))?;
            spawn.archetype = Some(position as u32);
            Ok(())
        })
    }

    /// Gives a Trait, a Signal, an Emotion, a Mood or a Drive its starting value, clamped to its range.
    pub fn with(self, node: &str, value: f32) -> Self {
        self.attempt(|spawn| {
            let node = spawn.world.program.node(node)?;
            settable(&spawn.world.program, node)?;
            spawn.values.push((node.position, number(value, "the value")?));
            Ok(())
        })
    }

    /// Adds a tag, by which others may have standings toward this character.
    pub fn tag(mut self, tag: &str) -> Self {
        self.tags.push(Tag::new(tag));
        self
    }

    /// Sets where a feeling rests, toward a tag or an id. That subject need not be in the world yet.
    pub fn standing<'t>(self, sentiment: &str, toward: impl Into<Toward<'t>>, standing: f32) -> Self {
        self.attempt(|spawn| {
            let node = *spawn.world.sentiment(spawn.world.program.node(sentiment)?)?;
            let toward = match toward.into() {
                Toward::Tag(tag) => Standing::Tag(Tag::new(tag)),
                Toward::Subject(id) => Standing::Subject(spawn.world.other(id)),
            };
            spawn.standings.push((node.index, toward, node.limits.admit(number(standing, "the standing")?)));
            Ok(())
        })
    }

    /// Spawns the character.
    pub fn finish(self) -> Result<Handle, Error> {
        let Self { world, id, archetype, values, mut tags, standings, fault } = self;
        fault.map_or(Ok(()), Err)?;
        world.roster.check_vacant(id)?;
        world.crowd.reserve(1)?;
        let (program, seed, none) = (world.program.clone(), world.seed, ArchetypePlan::default());
        let plan = program.plan();
        let shared = archetype.map_or(&none, |index| &plan.archetypes[index as usize]);
        tags.extend(&shared.tags);
        let handle = world.roster.add(id, tags, Some(world.crowd.minds.len() as u32));
        let row = world.crowd.push(Mind::new(id, handle.key, archetype, plan.choices.len()));
        world.change(row, |character, setting, scratch| {
            let give = |lane: &mut super::block::Lanes<1>, dynamic: bool| {
                let mut adjust = |position: u32, adjust: &dyn Fn(f32) -> f32| {
                    let node = &plan.nodes[position as usize];
                    if NodeKind::is_dynamic(node.kind) == dynamic {
                        let value = lane.value(node.slot);
                        *value = node.limits.admit(adjust(*value));
                    }
                };
                shared.values.iter().for_each(|(node, value)| adjust(*node, &|_| *value));
                shared
                    .spreads
                    .iter()
                    .for_each(|(node, spread, name)| adjust(*node, &|value| value + spread * deviate(seed, id, *name)));
                values.iter().for_each(|(node, value)| adjust(*node, &|_| *value));
            };
            for (slot, value) in &plan.defaults {
                *character.lane.value(*slot) = *value;
            }
            // Where a dynamic node starts depends on the traits, so those come first.
            give(&mut character.lane, false);
            character.hoist(setting, scratch);
            for node in &plan.dynamics {
                *character.lane.value(Slot::Hot(node.column)) = node.limits.admit(match node.start {
                    Start::Shared(level) => level,
                    Start::Own(slot) => *character.lane.value(slot),
                });
            }
            give(&mut character.lane, true);
            character.mind.felt =
                shared.standings.iter().fold(0, |felt, ((sentiment, _), _)| felt | sentiment_bit(*sentiment));
            for (sentiment, toward, standing) in standings {
                match toward {
                    Standing::Tag(tag) => character.mind.set_tag_standing(sentiment, tag, Some(standing)),
                    Standing::Subject(other) => character.mind.tie(sentiment, other, setting).standing = Some(standing),
                }
            }
            character.refresh(Cause::Birth, setting, scratch);
        });
        Ok(handle)
    }

    fn attempt(mut self, step: impl FnOnce(&mut Self) -> Result<(), Error>) -> Self {
        if self.fault.is_none() {
            self.fault = step(&mut self).err();
        }
        self
    }
}

/// A number from −1 to 1 that is most often near 0: the difference of two even draws.
fn deviate(seed: u64, id: Id, node: u64) -> f32 {
    let bits = xxhash_rust::xxh3::xxh3_64_with_seed([id.0.to_le_bytes(), node.to_le_bytes()].as_flattened(), seed);
    let draw = |bits: u64| (bits & 0xFF_FFFF) as f32 / 16_777_216.0;
    draw(bits) - draw(bits >> 32)
}
