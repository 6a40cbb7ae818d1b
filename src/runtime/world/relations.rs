//! Who is near a character, and what it feels and remembers about each subject.

use super::{World, number};
use crate::{
    Error, Id, NodeId,
    compile::{NodePlan, Relation, SentimentIndex, Tag},
    runtime::{Command, Handle, MemoryRecord, Mind, Neighbor, fetch, normalize_neighbors, stored::StoredTarget},
};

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
        let (row, mut wanted) = (self.index_of(who)?, std::mem::take(&mut self.scratch.neighbors));
        fetch(&self.population.crowd.minds[row]);
        wanted.clear();
        for (subject, nearness) in neighbors {
            wanted.push(self.neighbor(*subject, *nearness)?);
        }
        fetch(&self.population.crowd.minds[row].near[..]);
        normalize_neighbors(&mut wanted);
        if !self.population.crowd.minds[row].has_neighbors(&wanted) {
            self.execute(Command::SetNeighbors { row, neighbors: &mut wanted });
        }
        self.scratch.neighbors = wanted;
        Ok(())
    }

    #[inline]
    fn neighbor(&self, subject: Handle, nearness: f32) -> Result<Neighbor, Error> {
        Ok(Neighbor::new(self.population.roster.subject(subject)?, subject.key, number(nearness, "the nearness")?))
    }

    /// Everyone who is near a character, in order of id.
    pub fn neighbors(&self, who: Handle) -> Result<impl ExactSizeIterator<Item = (Handle, f32)>, Error> {
        Ok(self.mind(who)?.near.iter().map(|near| (self.population.roster.handle(near.id, near.key), near.nearness)))
    }

    /// What a character feels toward a subject, near or not. Toward one that was despawned, a feeling
    /// lasts until [`forget`](Self::forget). For a Memory, it is the total of the records about the subject.
    pub fn feeling(&self, who: Handle, sentiment: NodeId, toward: impl Into<Id>) -> Result<f32, Error> {
        let relation = self.relation(sentiment)?;
        Ok(self.feeling_of(self.mind(who)?, relation, toward.into()))
    }

    /// The feelings of one Sentiment toward each subject that the character has learned about or has a
    /// standing toward by id, in order of id. With `per: Tags`, what is learned is under [`Id::of_tags`].
    pub fn feelings(&self, who: Handle, sentiment: NodeId) -> Result<impl Iterator<Item = (Id, f32)>, Error> {
        let (mind, index, context) = (self.mind(who)?, self.sentiment(sentiment)?, self.env.context());
        let entries = mind.feelings.iter().filter(move |entry| entry.sentiment == index && !entry.is_spent(&context));
        Ok(entries.map(move |entry| (entry.subject, self.feeling_of(mind, Relation::Sentiment(index), entry.subject))))
    }

    /// The live records of one of a character's Memories, oldest first.
    pub fn memories(&self, who: Handle, memory: NodeId) -> Result<impl Iterator<Item = MemoryRecord>, Error> {
        let index = self.env.program.expect(memory, "a Memory", NodePlan::memory)?;
        Ok(self.mind(who)?.list_records(index, &self.env))
    }

    /// Sets where a feeling rests, clamped to the Sentiment's range. `None` removes the character's own entry.
    pub fn set_standing<'t>(
        &mut self,
        who: Handle,
        sentiment: NodeId,
        toward: impl Into<Toward<'t>>,
        standing: Option<f32>,
    ) -> Result<(), Error> {
        self.set_stored_standing(who, sentiment, toward.into().stored(), standing)
    }

    pub(crate) fn set_stored_standing(
        &mut self,
        who: Handle,
        node: NodeId,
        toward: StoredTarget,
        standing: Option<f32>,
    ) -> Result<(), Error> {
        let (row, sentiment, context) = (self.index_of(who)?, self.sentiment(node)?, self.env.context());
        let standing = standing.map(|standing| number(standing, "the standing")).transpose()?;
        let standing = standing.map(|standing| context.plan.sentiments[sentiment].sum.limits.sanitize(standing));
        let toward = self.population.standing_target(self.mind(who)?, sentiment, toward, &context);
        self.execute(Command::SetStanding { row, sentiment, toward, standing });
        Ok(())
    }

    fn feeling_of(&self, mind: &Mind, relation: Relation, toward: Id) -> f32 {
        let context = self.env.context();
        mind.toward(relation, Some(self.population.as_known_to(mind, relation, toward, &context)), &context)
    }

    pub(super) fn mind(&self, who: Handle) -> Result<&Mind, Error> {
        Ok(&self.population.crowd.minds[self.index_of(who)?])
    }

    pub(super) fn sentiment(&self, node: NodeId) -> Result<SentimentIndex, Error> {
        self.env.program.expect(node, "a Sentiment", NodePlan::sentiment)
    }

    pub(super) fn relation(&self, node: NodeId) -> Result<Relation, Error> {
        self.env.program.expect(node, "a Sentiment or a Memory", NodePlan::relation)
    }
}
