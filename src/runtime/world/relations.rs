//! Who is near a character, and what it feels and remembers about each subject.

use super::{World, number};
use crate::{
    Error, Id, NodeId,
    compile::{Input, NodePlan, Relation, SentimentIndex, SubjectPool, Tag, Whom},
    runtime::{Command, Handle, Member, MemoryRecord, Mind, Neighbor, normalize_neighbors, stored::StoredTarget},
};
use std::{cell::Cell, mem::take};

/// Whom a standing is toward. A `&str` converts to a tag; an [`Id`] or a [`Handle`] to a subject.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Toward<'a> {
    /// Everyone with this tag. A leading `@` is optional.
    Tag(&'a str),
    /// One character or thing.
    Subject(Id),
}

impl Toward<'_> {
    pub(crate) fn stored(self) -> StoredTarget {
        match self {
            Self::Tag(tag) => StoredTarget::Tag(Tag::new(tag).0),
            Self::Subject(id) => StoredTarget::Subject(id.0),
        }
    }
}

impl<'a> From<&'a str> for Toward<'a> {
    fn from(tag: &'a str) -> Self {
        Self::Tag(tag)
    }
}

impl From<Id> for Toward<'_> {
    fn from(id: Id) -> Self {
        Self::Subject(id)
    }
}

impl From<Handle> for Toward<'_> {
    fn from(handle: Handle) -> Self {
        Self::Subject(handle.id())
    }
}

thread_local! {
    static MEMBERS: Cell<Vec<Member>> = const { Cell::new(Vec::new()) };
}

/// This thread's list of subjects, which goes back when it is dropped. Readers share a world and so cannot use its
/// scratch, and a steady frame must allocate nothing. A thread that is ending has no list to lend.
struct Borrowed(Vec<Member>);

impl Borrowed {
    fn take() -> Self {
        Self(MEMBERS.try_with(Cell::take).unwrap_or_default())
    }

    fn get(&self, index: usize) -> Member {
        self.0[index]
    }
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        _ = MEMBERS.try_with(|kept| kept.set(take(&mut self.0)));
    }
}

impl World {
    /// Sets how near a subject is to a character, from 0 (not at all) to 1. It is one-way, and holds until it is changed.
    pub fn set_nearness(&mut self, who: Handle, subject: Handle, nearness: f32) -> Result<(), Error> {
        let (row, neighbor) = (self.index_of(who)?, self.neighbor(subject, nearness)?);
        if self.population.crowd.minds[row].nearness(neighbor.id) != neighbor.nearness {
            self.execute(Command::SetNearness { row, neighbor });
        }
        Ok(())
    }

    /// Replaces everyone who is near a character. It costs little when nothing differs, so a game can
    /// pass the result of its spatial query each frame. Of two entries for one subject the last counts.
    ///
    /// ```
    /// # use affectgraph::*;
    /// # let program = Program::load("graphs/mind_module/mind.ron")?;
    /// # let mut world = World::new(program.clone(), Tick::per_second(30))?;
    /// # let (ann, bo) = (world.spawn(Id(1)).finish()?, world.spawn(Id(2)).finish()?);
    /// world.set_neighbors(ann, &[(bo, 0.5)])?;
    /// assert_eq!(world.neighbors(ann)?.next(), Some((bo, 0.5)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_neighbors(&mut self, who: Handle, neighbors: &[(Handle, f32)]) -> Result<(), Error> {
        let (row, mut wanted) = (self.index_of(who)?, take(&mut self.scratch.neighbors));
        let minds = &self.population.crowd.minds;
        if !self.backlog.is_open && self.population.roster.is_large() {
            minds[row].near.fetch();
            minds[row].feelings.fetch_rows();
        }
        wanted.clear();
        for (subject, nearness) in neighbors {
            wanted.push(self.neighbor(*subject, *nearness)?);
        }
        normalize_neighbors(&mut wanted);
        if self.backlog.is_open || !minds[row].has_neighbors(&wanted) {
            self.execute(Command::SetNeighbors { row, neighbors: &wanted });
        }
        self.scratch.neighbors = wanted;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn neighbor(&self, subject: Handle, nearness: f32) -> Result<Neighbor, Error> {
        Ok(Neighbor::new(self.population.roster.subject(subject)?, subject.key, number(nearness, "the nearness")?))
    }

    /// Everyone who is near a character, in order of id.
    pub fn neighbors(&self, who: Handle) -> Result<impl ExactSizeIterator<Item = (Handle, f32)>, Error> {
        Ok(self.mind(who)?.near.iter().map(|near| (self.population.roster.handle(near.id, near.key), near.nearness)))
    }

    /// What a character feels toward a subject, near or not. Toward one that was despawned, a feeling
    /// lasts until [`forget`](Self::forget).
    ///
    /// It is what `Node[subject]` gives in a formula, so for a Memory it is the total of the records about the subject.
    /// It also takes a Formula or a Fuzzy node that is no appraisal, and a Label, whose state it gives as an index.
    pub fn feeling(&self, who: Handle, node: NodeId, toward: impl Into<Id>) -> Result<f32, Error> {
        let (input, row, context) = (self.env.program.toward(node)?, self.index_of(who)?, self.context());
        let reader = self.population.crowd.reader(row, &context);
        let value = reader.read(input, Some(reader.peer(toward.into())));
        let label = context.plan.nodes[node.index()].label();
        Ok(label.map_or(value, |label| context.plan.labels[label].state_of_cell[value as usize] as f32))
    }

    /// The name of the state that a Label's inputs give toward a subject, with no hysteresis or dwell.
    pub fn state_toward(&self, who: Handle, label: NodeId, toward: impl Into<Id>) -> Result<&str, Error> {
        let index = self.env.program.expect(label, "a Label", NodePlan::label)?;
        Ok(&self.env.plan().labels[index].states[self.feeling(who, label, toward)? as usize])
    }

    /// The feelings of one Sentiment, in order of id, toward each subject that the character has learned about, has a
    /// standing toward by id, or knows through a Rest edge. With `per: Tags`, what is learned is under [`Id::of_tags`].
    pub fn feelings(&self, who: Handle, sentiment: NodeId) -> Result<impl Iterator<Item = (Id, f32)>, Error> {
        let (row, relation, mut known) =
            (self.index_of(who)?, Relation::Sentiment(self.sentiment(sentiment)?), Borrowed::take());
        self.population.crowd.reader(row, &self.context()).gather(SubjectPool::Everyone(relation), &mut known.0);
        Ok((0..known.0.len()).map(move |index| {
            let (member, context, input) = (known.get(index), self.context(), Input::Feeling(relation, Whom::Other));
            (
                member.reference.id,
                self.population.crowd.reader(row, &context).read(input, Some(member.reference.into())),
            )
        }))
    }

    /// The live records of one of a character's Memories, oldest first.
    pub fn memories(&self, who: Handle, memory: NodeId) -> Result<impl Iterator<Item = MemoryRecord>, Error> {
        let (index, context) = (self.env.program.expect(memory, "a Memory", NodePlan::memory)?, self.context());
        let pace = self.population.crowd.reader(self.index_of(who)?, &context).pace(index);
        Ok(self.mind(who)?.list_records(index, pace, context))
    }

    /// Makes a character's feeling toward a subject this value, clamped to the Sentiment's range, as `merge: Set` does.
    /// The difference is learned, and so fades. The subject may be dead or away.
    pub fn set_feeling(
        &mut self,
        who: Handle,
        sentiment: NodeId,
        toward: impl Into<Id>,
        value: f32,
    ) -> Result<(), Error> {
        let (row, sentiment) = (self.index_of(who)?, self.sentiment(sentiment)?);
        let value = self.env.plan().sentiments[sentiment].sum.limits.sanitize(number(value, "the value")?);
        let toward = self.mind(who)?.known(toward.into(), &self.context());
        self.execute(Command::SetFeeling { row, sentiment, toward, value });
        Ok(())
    }

    /// Sets where a feeling rests, clamped to the Sentiment's range. `None` removes the character's own entry.
    pub fn set_standing<'t>(
        &mut self,
        who: Handle,
        sentiment: NodeId,
        toward: impl Into<Toward<'t>>,
        standing: Option<f32>,
    ) -> Result<(), Error> {
        let toward = toward.into();
        self.set_stored_standing(who, sentiment, toward.stored(), standing)?;
        if let (Toward::Tag(name), Some(_)) = (toward, standing) {
            self.name_tag(name);
        }
        Ok(())
    }

    /// Tags are kept as hashes, and reasons have to show the name of one.
    pub(crate) fn name_tag(&mut self, name: &str) {
        if !self.population.roster.tag_names.contains_key(&Tag::new(name)) {
            self.execute(Command::NameTag(name.strip_prefix('@').unwrap_or(name)));
        }
    }

    pub(crate) fn set_stored_standing(
        &mut self,
        who: Handle,
        node: NodeId,
        toward: StoredTarget,
        standing: Option<f32>,
    ) -> Result<(), Error> {
        let (row, sentiment, context) = (self.index_of(who)?, self.sentiment(node)?, self.context());
        let standing = standing.map(|standing| number(standing, "the standing")).transpose()?;
        let standing = standing.map(|standing| context.plan.sentiments[sentiment].sum.limits.sanitize(standing));
        let toward = self.mind(who)?.standing_target(toward, &context);
        self.execute(Command::SetStanding { row, sentiment, toward, standing });
        Ok(())
    }

    pub(super) fn mind(&self, who: Handle) -> Result<&Mind, Error> {
        Ok(&self.population.crowd.minds[self.index_of(who)?])
    }

    pub(super) fn sentiment(&self, node: NodeId) -> Result<SentimentIndex, Error> {
        self.env.program.expect(node, "a Sentiment", NodePlan::sentiment)
    }
}
