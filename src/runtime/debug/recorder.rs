//! Notes every command that a game gives a world, so that the lab can play them again.

use super::{Rolling, Sealed, Whole, sealed};
use crate::{
    compile::Limits,
    runtime::{
        Command, Crowd, DetailValue, Environment, Event, Handle, Saver, StandingTarget,
        stored::{Beginning, Given, RecordedCall, Section, StoredEvent, StoredTarget},
    },
};
use std::{borrow::Cow, sync::Arc};

/// Inputs are sealed into a record when they reach this many bytes.
const RECORD_BYTES: usize = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Recorder {
    pub whole: Option<Whole>,
    pub rolling: Option<Rolling>,
    /// The calls since the last sealed record, and the ticks after those.
    pending: Vec<u8>,
    steps: u64,
    neighbors: Vec<(u64, f32)>,
    /// The program's graph, once it has been written out.
    graph: Option<Arc<str>>,
}

impl Recorder {
    /// Before a command is applied.
    pub fn note(&mut self, command: &Command, env: &Environment, crowd: &Crowd) {
        let who = |row: usize| crowd.minds[row].id.0;
        let mut neighbors = std::mem::take(&mut self.neighbors);
        let call = match *command {
            Command::Step(ticks) => {
                self.steps += ticks;
                None
            }
            // These follow from the steps, or begin a take.
            Command::Tick(_)
            | Command::Follow
            | Command::FollowNews
            | Command::SweepHistory
            | Command::Age(_)
            | Command::Pick { .. }
            | Command::Replace { .. }
            | Command::Retune { .. } => None,
            Command::Send { event, .. } => event.is_the_games().then(|| RecordedCall::Event(stored_event(event))),
            Command::Link(link) => Some(RecordedCall::Link(Cow::Borrowed(link))),
            Command::Seed(seed) => Some(RecordedCall::Seed(seed)),
            Command::Spawn(order) => Some(RecordedCall::Spawn(order.clone())),
            Command::SpawnThing { id, tags } => {
                Some(RecordedCall::SpawnThing { id: id.0, tags: tags.iter().map(|tag| tag.0).collect() })
            }
            Command::Despawn(subject) => Some(RecordedCall::Despawn(subject.id().0)),
            Command::Forget(ids) => Some(RecordedCall::Forget(ids.iter().map(|id| id.0).collect())),
            Command::Name { id, name } => Some(RecordedCall::Name { id: id.0, name }),
            Command::NameTag(name) => Some(RecordedCall::TagName(name)),
            Command::Set { row, node, value } => Some(RecordedCall::Set { who: who(row), node: node.raw(), value }),
            Command::SetAll { node, values } => Some(RecordedCall::SetAll { node: node.raw(), values: values.into() }),
            Command::SetNearness { row, neighbor } => {
                Some(RecordedCall::Near { who: who(row), subject: neighbor.id.0, nearness: neighbor.nearness })
            }
            Command::SetNeighbors { row, neighbors: near } => {
                neighbors.clear();
                neighbors.extend(near.iter().map(|near| (near.id.0, near.nearness)));
                Some(RecordedCall::Neighbors { who: who(row), near: neighbors[..].into() })
            }
            Command::SetStanding { row, sentiment, toward, standing } => {
                let toward = match toward {
                    StandingTarget::Tag(tag) => StoredTarget::Tag(tag.0),
                    StandingTarget::Subject(subject) => StoredTarget::Subject(subject.id.0),
                };
                Some(RecordedCall::Standing {
                    who: who(row),
                    node: env.plan().sentiments[sentiment].sum.node.raw(),
                    toward,
                    standing,
                })
            }
            Command::SetFeeling { row, sentiment, toward, value } => {
                let node = env.plan().sentiments[sentiment].sum.node.raw();
                Some(RecordedCall::Feeling { who: who(row), node, toward: toward.id.0, value })
            }
            Command::SetTag { subject, tag, has } => {
                Some(RecordedCall::Tag { subject: subject.id().0, tag: tag.0, has })
            }
            Command::SetArchetype { row, archetype } => {
                Some(RecordedCall::Archetype { who: who(row), archetype: archetype.map(|index| index.raw()) })
            }
            Command::Bind { name, subject } => {
                Some(RecordedCall::Bind { name: &env.program.named()[name], subject: subject.map(|id| id.0) })
            }
            Command::CatchUp { who, seconds, .. } => {
                Some(RecordedCall::CatchUp { who: who.iter().map(|who| who.id().0).collect(), seconds })
            }
            Command::Skip { seconds, .. } => Some(RecordedCall::Skip(seconds)),
            Command::Import { bytes, .. } => Some(RecordedCall::Import(bytes)),
        };
        if let Some(call) = call {
            self.append_steps();
            self.append(&call);
            if self.pending.len() >= RECORD_BYTES {
                self.seal();
            }
        }
        self.neighbors = neighbors;
    }

    /// After a command has been applied, since a take and a reel each begin with the state that it left.
    pub fn follow(&mut self, command: &Command, saver: &Saver) {
        match (command, &mut self.rolling) {
            (Command::Replace { .. } | Command::Retune { .. }, _) => {
                self.graph = None;
                let beginning = self.beginning(saver);
                self.whole.iter_mut().for_each(|whole| whole.undrained.push(beginning.clone()));
                self.rolling.iter_mut().for_each(|rolling| rolling.newer.add_take(beginning.clone(), rolling.filled));
            }
            (Command::Step(ticks), Some(rolling)) => {
                rolling.filled += ticks;
                if rolling.filled >= rolling.ticks {
                    let beginning = self.beginning(saver);
                    self.rolling.iter_mut().for_each(|rolling| rolling.next_reel(beginning.clone()));
                }
            }
            _ => {}
        }
    }

    /// Seals what is pending, and returns a record from which the rest can be played.
    pub fn beginning(&mut self, saver: &Saver) -> Sealed {
        self.seal();
        // No snapshot holds these, so they are the first calls after it.
        saver.env.stand_ins.links().for_each(|link| self.append(&RecordedCall::Link(Cow::Owned(link))));
        let graph = self.graph.get_or_insert_with(|| saver.env.program.graph().flattened().to_ron().into());
        let mut names: Vec<_> = saver.population.roster.names.iter().map(|(id, name)| (id.0, &**name)).collect();
        names.sort_unstable();
        sealed(&Section::Begin(Beginning { graph, snapshot: saver.snapshot().as_bytes(), names }))
    }

    /// Makes a record of what is pending.
    pub fn seal(&mut self) {
        self.append_steps();
        if !self.pending.is_empty() {
            let record = sealed(&Section::Inputs(&self.pending));
            self.whole.iter_mut().for_each(|whole| whole.undrained.push(record.clone()));
            self.rolling.iter_mut().for_each(|rolling| rolling.newer.records.push(record.clone()));
            self.pending.clear();
        }
    }

    #[inline]
    fn append_steps(&mut self) {
        if self.steps > 0 {
            let steps = RecordedCall::Steps(std::mem::take(&mut self.steps));
            self.append(&steps);
        }
    }

    #[inline]
    fn append(&mut self, call: &RecordedCall) {
        self.pending =
            postcard::to_extend(call, std::mem::take(&mut self.pending)).expect("stored types have known lengths");
    }
}

fn stored_event(event: &Event) -> StoredEvent {
    let id = |handle: Handle| handle.id().0;
    let given = |value: DetailValue| match value {
        DetailValue::Subject(subject) => Given::Subject(id(subject)),
        DetailValue::Id(id) => Given::Subject(id.0),
        DetailValue::Number(number) => Given::Number(Limits::WIDEST.sanitize(number)),
    };
    StoredEvent {
        stimulus: event.stimulus.0.position,
        intensity: Limits::WIDEST.sanitize(event.intensity),
        actor: event.actor.map(id),
        target: event.target.map(id),
        witnesses: event.witnesses.iter().copied().map(id).collect(),
        details: event.details.iter().map(|(detail, value)| (detail.0.position, given(*value))).collect(),
    }
}
