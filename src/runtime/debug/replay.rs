//! Makes a recorded call to a world again. Events are left to the lab, which makes timeline entries of them.

use crate::{
    Id,
    compile::{ArchetypeIndex, Tag},
    runtime::{
        Matching, Snapshot, World,
        stored::{RecordedCall, Sort, StoredSpawn},
    },
};

/// Under another graph a call may have lost its node. It is then passed over, and this returns `None`.
pub(crate) fn replay(world: &mut World, call: RecordedCall, matching: &Matching) -> Option<()> {
    let handle = |world: &World, id: u64| world.handle(Id(id));
    let node = |world: &World, saved: u32, sort| Some(world.program().id(matching.node(saved, sort)?));
    match call {
        RecordedCall::Steps(_) | RecordedCall::Event(_) | RecordedCall::Name { .. } => {}
        RecordedCall::Set { who, node: saved, value } => {
            world.set(handle(world, who)?, node(world, saved, Sort::Level)?, value).ok()?
        }
        RecordedCall::SetAll { node: saved, values } => {
            world.set_all(node(world, saved, Sort::Level)?, &values).ok()?
        }
        RecordedCall::Near { who, subject, nearness } => {
            world.set_nearness(handle(world, who)?, handle(world, subject)?, nearness).ok()?
        }
        RecordedCall::Neighbors { who, near } => {
            let near: Vec<_> =
                near.iter().filter_map(|(id, nearness)| Some((handle(world, *id)?, *nearness))).collect();
            world.set_neighbors(handle(world, who)?, &near).ok()?;
        }
        RecordedCall::Standing { who, node: saved, toward, standing } => {
            world
                .set_stored_standing(handle(world, who)?, node(world, saved, Sort::Sentiment)?, toward, standing)
                .ok()?;
        }
        RecordedCall::Spawn(spawn) => {
            let heir = |saved: &u32, sort| Some(matching.node(*saved, sort)?.raw());
            let values = spawn.values.iter().filter_map(|(saved, value)| Some((heir(saved, Sort::Level)?, *value)));
            let standings = spawn.standings.iter();
            let standings =
                standings.filter_map(|(saved, toward, it)| Some((heir(saved, Sort::Sentiment)?, *toward, *it)));
            let (archetype, values, standings) =
                (matching.archetype(spawn.archetype).map(ArchetypeIndex::raw), values.collect(), standings.collect());
            world.spawn_stored(&StoredSpawn { archetype, values, standings, ..spawn }).ok()?;
        }
        RecordedCall::SpawnThing { id, tags } => {
            _ = world.spawn_tagged_thing(Id(id), &Vec::from_iter(tags.into_iter().map(Tag))).ok()?
        }
        RecordedCall::Despawn(id) => world.despawn(handle(world, id)?).ok()?,
        RecordedCall::Forget(ids) => world.forget(&ids.into_iter().map(Id).collect::<Vec<_>>()),
        RecordedCall::Seed(seed) => world.set_seed(seed),
        RecordedCall::CatchUp { who, seconds } => {
            let who: Vec<_> = who.into_iter().filter_map(|id| handle(world, id)).collect();
            world.catch_up_by(&who, seconds).ok()?;
        }
        RecordedCall::Skip(seconds) => world.skip_by(seconds).ok()?,
        RecordedCall::Feeling { who, node: saved, toward, value } => {
            world.set_feeling(handle(world, who)?, node(world, saved, Sort::Sentiment)?, Id(toward), value).ok()?
        }
        RecordedCall::Tag { subject, tag, has } => world.set_hashed_tag(handle(world, subject)?, Tag(tag), has).ok()?,
        RecordedCall::Archetype { who, archetype } => {
            world.set_archetype_by_index(handle(world, who)?, matching.archetype(archetype)).ok()?
        }
        RecordedCall::Bind { name, subject } => world.bind(name, subject.map(Id)).ok()?,
        RecordedCall::Link(link) => world.link(&link),
        RecordedCall::TagName(name) => world.name_tag(name),
        RecordedCall::Import(bytes) => _ = world.import(&Snapshot::from_bytes(bytes).ok()?).ok()?,
    }
    Some(())
}
