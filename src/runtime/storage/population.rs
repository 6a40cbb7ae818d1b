//! A world's characters and things: how they are added and removed.

use super::{Crowd, InitialValues, Key, Mentions, Mind, Roster, Scratch, Subject, SubjectRef, TagSet};
use crate::{
    Error, Id,
    compile::{ArchetypeIndex, NodeIndex, SumMask, Tag},
    limits,
    runtime::{Claims, Environment, Neighbor, Refresh, stagger, stored::StoredSpawn},
};

#[derive(Clone)]
pub(crate) struct Population {
    pub roster: Roster,
    pub crowd: Crowd,
    pub claims: Claims,
    pub mentions: Mentions,
}

impl Population {
    /// Makes room for this many more characters, so that adding them moves no memory.
    pub fn reserve(&mut self, characters: usize) -> Result<(), Error> {
        if characters > limits::SUBJECTS - self.roster.keys.len() {
            return Err(Error::Full);
        }
        self.crowd.reserve(characters)?;
        self.roster.keys.try_reserve(characters).map_err(|_| Error::OutOfMemory)?;
        self.roster.subjects.try_reserve(characters).map_err(|_| Error::OutOfMemory)
    }

    pub fn add_character(&mut self, order: &StoredSpawn, env: &mut Environment, scratch: &mut Scratch) {
        let (id, archetype) = (Id(order.id), order.archetype.map(ArchetypeIndex::from));
        let shared_tags = archetype.iter().flat_map(|index| &env.program.plan().archetypes[*index].tags);
        let own_tags = || order.tags.iter().copied().map(Tag);
        let tags = env.tag_sets.intern(own_tags().chain(shared_tags.copied()).collect());
        let own_tags =
            if order.tags.is_empty() { TagSet::default() } else { env.tag_sets.intern(own_tags().collect()) };
        let key = self.roster.enter(Subject::new(SubjectRef { id, tags }, Some(self.crowd.minds.len())));
        let context = &env.context(&self.roster);
        let mut mind = Mind::new(id, key, archetype, context.plan.choices.len(), context.now);
        mind.own_tags = own_tags;
        mind.felt = mind.sentiments_with_tag_standings(context.plan);
        for (node, toward, standing) in &order.standings {
            let node = &context.plan.nodes[NodeIndex::from(*node)];
            let sentiment = node.sentiment().expect("standings were checked");
            let toward = mind.standing_target(*toward, context);
            mind.set_standing(sentiment, toward, Some(node.limits.sanitize(*standing)), context);
        }
        let (row, id) = (self.crowd.push(mind), env.chance_id(id));
        self.crowd.stagger[row] = stagger(id);
        let mut character = self.crowd.character(row);
        let initial = InitialValues { seed: env.seed, id, own: &order.values, wanted: &|_| true };
        initial.give(&mut character, context, scratch);
        if character.mind.felt != 0 {
            character.rebuild_sums(SumMask::MAX, context);
        }
        character.refresh(Refresh::Spawn, context, scratch);
        if env.plan().public.is_used() {
            self.roster.public.add(&self.crowd, row, &env.plan().public);
        }
        self.announce(Id(order.id), env, scratch);
    }

    /// Takes a subject out of the world, and out of everyone's neighbours.
    pub fn remove(&mut self, key: Key, env: &Environment, scratch: &mut Scratch) {
        let subject = self.roster.subjects.remove(key).expect("the handle was checked");
        if let Some(row) = subject.row() {
            let mind = self.crowd.swap_remove(row);
            for (state, plan) in mind.choices.iter().zip(&env.plan().choices) {
                self.claims.release(state.claim(plan));
            }
            self.roster.holders.note_all(&mind, false);
            if let Some(moved) = self.crowd.minds.get(row).map(|moved| &mut self.roster.subjects[moved.key]) {
                *moved = Subject::new(moved.reference(), Some(row));
            }
        }
        let id = subject.id;
        self.roster.keys.remove(&id);
        self.retire_name(id, env);
        self.roster.lost_archetypes.remove(&id);
        self.roster.public.remove(key);
        self.note_departure(subject.reference(), env);
        self.update_holders();
        let (context, gone) = (env.context(&self.roster), Neighbor::new(&subject, key, 0.0));
        for holder in self.roster.holders.of(key) {
            self.crowd.character(self.roster.row_of(holder)).set_nearness(gone, &context, scratch);
        }
        self.roster.holders.note(&mut scratch.relistings);
        self.announce(id, env, scratch);
    }
}
