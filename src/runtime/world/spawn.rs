//! Brings a character into a world.

use super::{
    Context, World, context,
    queries::{Toward, number, settable},
};
use crate::{
    Error, Id,
    compile::plan::{ArchetypePlan, Start, Tag},
    runtime::{
        eval::derived::Refresh,
        persist::stored::{RecordedCall, StoredSpawn, StoredTarget},
        storage::{
            crowd::{Character, Scratch},
            mind::{Mind, sentiment_bit},
            roster::Handle,
        },
    },
};

/// A character in the making, from [`World::spawn`]. The first fault is reported by [`finish`](Self::finish).
#[must_use = "nobody is spawned until `finish` is called"]
#[derive(Debug)]
pub struct Spawn<'w> {
    world: &'w mut World,
    order: StoredSpawn,
    fault: Option<Error>,
}

impl World {
    /// Begins a character with the graph's own values.
    pub fn spawn(&mut self, id: Id) -> Spawn<'_> {
        Spawn { world: self, order: StoredSpawn { id: id.0, ..StoredSpawn::default() }, fault: None }
    }

    pub(crate) fn bear(&mut self, order: StoredSpawn) -> Result<Handle, Error> {
        let (id, program, seed) = (Id(order.id), self.program.clone(), self.seed);
        self.roster.check_vacant(id)?;
        self.crowd.reserve(1)?;
        self.note_input(|| RecordedCall::Spawn(order.clone()));
        let (plan, none) = (program.plan(), ArchetypePlan::default());
        let shared = order.archetype.map_or(&none, |index| &plan.archetypes[index as usize]);
        let tags = order.tags.iter().copied().map(Tag).chain(shared.tags.iter().copied()).collect();
        let handle = self.roster.add(id, tags, Some(self.crowd.minds.len() as u32));
        let mut mind = Mind::new(id, handle.key, order.archetype, plan.choices.len(), self.clock.now);
        if !order.tags.is_empty() {
            mind.own_tags = self.roster.tag_sets.intern(order.tags.iter().copied().map(Tag).collect());
        }
        mind.felt = shared.standings.iter().fold(0, |felt, ((sentiment, _), _)| felt | sentiment_bit(*sentiment));
        for (position, toward, standing) in order.standings {
            let node = &plan.nodes[position as usize];
            let standing = Some(node.limits.sanitize(standing));
            match toward {
                StoredTarget::Tag(tag) => mind.set_tag_standing(node.index, Tag(tag), standing),
                StoredTarget::Subject(id) => {
                    mind.entry(node.index, self.other(Id(id)), &context!(self)).standing = standing
                }
            }
        }
        let (row, id) = (self.crowd.push(mind), self.chance_id(id));
        self.crowd.stagger[row] = crate::runtime::choices::turns::stagger(id);
        self.change(row, |character, context, scratch| {
            InitialValues { seed, id, own: &order.values, wanted: &|_| true }.give(character, context, scratch);
            if character.mind.felt != 0 {
                character.rebuild_sums(u64::MAX, context);
            }
            character.refresh(Refresh::Spawn, context, scratch);
        });
        Ok(handle)
    }
}

/// The values that a character starts with: the graph's, then its archetype's with their spread, then its own.
pub(crate) struct InitialValues<'a> {
    pub seed: u64,
    pub id: Id,
    /// By position.
    pub own: &'a [(u32, f32)],
    /// Which positions to give a value.
    pub wanted: &'a dyn Fn(u32) -> bool,
}

impl InitialValues<'_> {
    pub fn give(&self, character: &mut Character, context: &Context, scratch: &mut Scratch) {
        let plan = context.plan;
        for (position, value) in plan.defaults.iter().filter(|(position, _)| (self.wanted)(*position)) {
            *character.lane.value(plan.nodes[*position as usize].slot) = *value;
        }
        // Where a dynamic node starts depends on the traits, so those come first.
        self.adjust(character, context, false);
        character.hoist(context, scratch);
        for (node, _) in
            plan.nodes.iter().zip(0..).filter(|(node, position)| node.kind.is_dynamic() && (self.wanted)(*position))
        {
            *character.lane.value(node.slot) = node.limits.sanitize(match plan.dynamics[node.index as usize].start {
                Start::Shared(level) => level,
                Start::Own(slot) => *character.lane.value(slot),
            });
        }
        self.adjust(character, context, true);
    }

    fn adjust(&self, character: &mut Character, context: &Context, dynamic: bool) {
        let (id, none) = (self.id, ArchetypePlan::default());
        let shared = character.mind.archetype.map_or(&none, |index| &context.plan.archetypes[index as usize]);
        let mut adjust = |position: u32, adjust: &dyn Fn(f32) -> f32| {
            let node = &context.plan.nodes[position as usize];
            if node.kind.is_dynamic() == dynamic && (self.wanted)(position) {
                let value = character.lane.value(node.slot);
                *value = node.limits.sanitize(adjust(*value));
            }
        };
        shared.values.iter().for_each(|(node, value)| adjust(*node, &|_| *value));
        for (node, spread, name) in &shared.spreads {
            adjust(*node, &|value| value + spread * deviate(self.seed, id, *name));
        }
        self.own.iter().for_each(|(node, value)| adjust(*node, &|_| *value));
    }
}

impl Spawn<'_> {
    /// Starts from an archetype of the graph. What is given besides comes first, and is not spread.
    pub fn archetype(self, name: &str) -> Self {
        self.attempt(|spawn| {
            let archetypes = &spawn.world.program.graph().archetypes;
            let position =
                archetypes.position(name).ok_or_else(|| Error::unknown("archetype", name, archetypes.names()))?;
            spawn.order.archetype = Some(position as u32);
            Ok(())
        })
    }

    /// Gives a Trait, a Signal, an Emotion, a Mood or a Drive its starting value, clamped to its range.
    pub fn with(self, node: &str, value: f32) -> Self {
        self.attempt(|spawn| {
            let node = spawn.world.program.node(node)?;
            settable(&spawn.world.program, node)?;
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
            let node = spawn.world.program.node(sentiment)?;
            spawn.world.sentiment(node)?;
            spawn.order.standings.push((node.position, toward.into().stored(), number(standing, "the standing")?));
            Ok(())
        })
    }

    /// Spawns the character.
    pub fn finish(self) -> Result<Handle, Error> {
        self.fault.map_or(Ok(()), Err)?;
        self.world.bear(self.order)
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
