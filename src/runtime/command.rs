//! Every way in which a world can change.

use super::stored::{Link, StoredSpawn};
use crate::{
    Id, Program,
    compile::{ArchetypeIndex, ChoiceIndex, NodeIndex, SentimentIndex, Tag},
    runtime::{
        Absence, Aim, Event, Handle, Load, Neighbor, Outcome, Parties, ResolvedEvent, StandingTarget, SubjectRef, Tape,
        Turn,
    },
};
use std::sync::Arc;

/// One change to a world. A public method checks its arguments and builds one of these, which can no longer fail.
/// `World::execute` then has it recorded, mirrored to twins and applied, and each of those matches on every variant.
///
/// A `Step` is made of `Tick`s, `Follow`s, `Pick`s and the events that those start. A refused `Send` is recorded too, since
/// another graph may allow it. `Retune` swaps in a program under which all that is stored stays as it is. Lists of ids
/// and of neighbours are sorted. `Follow` ends a tick in which nodes read other minds, and `FollowNews` comes before one
/// if the roster has news. A `CatchUp` or a `Skip` is made of `Age`s, with triggered events between them. A `Link`
/// comes from another world of the game, and may be made of a `Send`.
pub(crate) enum Command<'a> {
    Seed(u64),
    Spawn(&'a StoredSpawn),
    SpawnThing { id: Id, tags: &'a [Tag] },
    Despawn(Handle),
    Forget(&'a [Id]),
    Name { id: Id, name: &'a str },
    NameTag(&'a str),
    Set { row: usize, node: NodeIndex, value: f32 },
    SetAll { node: NodeIndex, values: &'a [f32] },
    SetNearness { row: usize, neighbor: Neighbor },
    SetNeighbors { row: usize, neighbors: &'a [Neighbor] },
    SetStanding { row: usize, sentiment: SentimentIndex, toward: StandingTarget, standing: Option<f32> },
    SetFeeling { row: usize, sentiment: SentimentIndex, toward: SubjectRef, value: f32 },
    SetTag { subject: Handle, tag: Tag, has: bool },
    SetArchetype { row: usize, archetype: Option<ArchetypeIndex> },
    Bind { name: usize, subject: Option<Id> },
    Send { event: &'a Event<'a>, parties: &'a Parties, resolved: &'a ResolvedEvent, outcome: Outcome },
    Link(&'a Link),
    Step(u64),
    Tick(u64),
    Follow,
    FollowNews,
    SweepHistory,
    Pick { row: usize, choice: ChoiceIndex, aim: Option<Aim>, turn: &'a Turn },
    CatchUp { who: &'a [Handle], seconds: f64, absence: &'a mut Absence },
    Skip { seconds: f64, absence: &'a mut Absence },
    Age(&'a mut Absence),
    Import { bytes: &'a [u8], load: &'a mut Load },
    Replace { program: &'a Program, tape: &'a Arc<Tape>, load: &'a mut Load },
    Retune { program: &'a Program, tape: &'a Arc<Tape> },
}

impl Command<'_> {
    /// Whether it meets characters in the order in which they are stored, which must not show in the order of notices.
    #[inline(always)]
    pub fn visits_many(&self) -> bool {
        !matches!(
            self,
            Self::Send { .. }
                | Self::Set { .. }
                | Self::SetNearness { .. }
                | Self::SetNeighbors { .. }
                | Self::SetStanding { .. }
                | Self::SetFeeling { .. }
                | Self::Pick { .. }
        )
    }
}
