//! A world's characters and things: how they are added and removed.

use super::{Crowd, InitialValues, Key, Mind, Roster, Scratch, Subject, SubjectRef, TagSet};
use crate::{
    Error, Id,
    compile::{ArchetypeIndex, NodeIndex, SumMask, Tag},
    limits,
    runtime::{Claims, Environment, Refresh, stagger, stored::StoredSpawn},
};

#[derive(Clone)]
pub(crate) struct Population {
    pub roster: Roster,
    pub crowd: Crowd,
    pub claims: Claims,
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
        let key = self.roster.enter(Subject::new(SubjectRef { id, tags }, Some(self.crowd.minds.len() as u32)));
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
        if let Some(row) = subject.row {
            let mind = self.crowd.swap_remove(row as usize);
            for (state, plan) in mind.choices.iter().zip(&env.plan().choices) {
                self.claims.release(state.claim(plan));
            }
            for near in mind.near.iter().filter(|near| near.key != key) {
                self.roster.subjects[near.key].near_to.remove(near.listed_at as usize);
            }
            if let Some(moved) = self.crowd.minds.get(row as usize) {
                self.roster.subjects[moved.key].row = Some(row);
            }
        }
        let id = subject.reference.id;
        self.roster.keys.remove(&id);
        self.retire_name(id, env);
        self.roster.lost_archetypes.remove(&id);
        self.roster.public.remove(key);
        self.note_departure(subject.reference, env);
        let context = env.context(&self.roster);
        for (_, holder) in subject.near_to.iter().filter(|(_, holder)| **holder != key) {
            let mut character = self.crowd.character(self.roster.row_of(*holder));
            character.mind.near.retain(|near| near.key != key);
            character.feelings_changed(&context, scratch);
        }
        self.announce(id, env, scratch);
    }

    /// `ids` is sorted.
    pub fn forget(&mut self, ids: &[Id], env: &Environment, scratch: &mut Scratch) {
        for id in ids.iter().filter(|id| !self.roster.keys.contains_key(id)) {
            self.roster.departed.remove(id);
            self.roster.names.remove(id);
            self.roster.retired_names.remove(id);
        }
        let context = env.context(&self.roster);
        (0..self.crowd.minds.len()).for_each(|row| self.crowd.character(row).forget(ids, &context, scratch));
        self.crowd.follow_subjects(&context, scratch);
    }
}
