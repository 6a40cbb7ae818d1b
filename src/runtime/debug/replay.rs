//! Does a recorded input to a world again. Events are left to the lab, which makes timeline entries of them.

use crate::{
    Id,
    compile::plan::Tag,
    runtime::{
        persist::{
            renamed_nodes::Matching,
            snapshot::Snapshot,
            stored::{RecordedCall, Sort, StoredSpawn},
        },
        world::World,
    },
};

impl World {
    /// Under another graph an input may have lost its node. It is then passed over, and this returns `None`.
    pub(crate) fn replay(&mut self, input: RecordedCall, matching: &Matching) -> Option<()> {
        let handle = |world: &Self, id: u64| world.handle(Id(id));
        let node = |world: &Self, saved: u32, sort| Some(world.program.id(matching.node(saved, sort)?));
        match input {
            RecordedCall::Steps(_) | RecordedCall::Event(_) | RecordedCall::Name { .. } => {}
            RecordedCall::Set { who, node: saved, value } => {
                self.set(handle(self, who)?, node(self, saved, Sort::Level)?, value).ok()?
            }
            RecordedCall::SetAll { node: saved, values } => {
                self.set_all(node(self, saved, Sort::Level)?, &values).ok()?
            }
            RecordedCall::Near { who, subject, nearness } => {
                self.set_nearness(handle(self, who)?, handle(self, subject)?, nearness).ok()?
            }
            RecordedCall::Neighbors { who, near } => {
                let near: Vec<_> =
                    near.iter().filter_map(|(id, nearness)| Some((handle(self, *id)?, *nearness))).collect();
                self.set_neighbors(handle(self, who)?, &near).ok()?;
            }
            RecordedCall::Standing { who, node: saved, toward, standing } => {
                self.place_standing(handle(self, who)?, node(self, saved, Sort::Sentiment)?, toward, standing).ok()?;
            }
            RecordedCall::Spawn(spawn) => {
                let values = spawn
                    .values
                    .iter()
                    .filter_map(|(saved, value)| Some((matching.node(*saved, Sort::Level)?, *value)));
                let standings = spawn.standings.iter();
                let standings = standings
                    .filter_map(|(saved, toward, it)| Some((matching.node(*saved, Sort::Sentiment)?, *toward, *it)));
                let (archetype, values, standings) =
                    (matching.archetype(spawn.archetype), values.collect(), standings.collect());
                self.bear(StoredSpawn { archetype, values, standings, ..spawn }).ok()?;
            }
            RecordedCall::SpawnThing { id, tags } => {
                _ = self.add_thing(Id(id), tags.into_iter().map(Tag).collect()).ok()?
            }
            RecordedCall::Despawn(id) => self.despawn(handle(self, id)?).ok()?,
            RecordedCall::Forget(ids) => self.forget(&ids.into_iter().map(Id).collect::<Vec<_>>()),
            RecordedCall::Seed(seed) => self.set_seed(seed),
            RecordedCall::CatchUp { who, seconds } => {
                let who: Vec<_> = who.into_iter().filter_map(|id| handle(self, id)).collect();
                self.catch_up_by(&who, seconds).ok()?;
            }
            RecordedCall::Import(bytes) => _ = self.import(&Snapshot::from_bytes(bytes).ok()?).ok()?,
        }
        Some(())
    }
}
