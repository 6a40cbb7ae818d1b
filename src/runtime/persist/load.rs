//! Brings saved state into a world: beside its own, or in its place.

use super::{ArchetypeChanges, Changed, Loader, Matching, Migration};
use crate::{
    Id,
    compile::{ChoiceIndex, Tag},
    limits,
    runtime::{
        Claims, Crowd, Environment, Key, LabelChange, Mind, Neighbor, Notice, Outbox, Pick, Population, Roster,
        Scratch, Subject, SubjectRef, TagSet,
        stored::{Sort, State, StoredNotice},
    },
};
use rustc_hash::FxHashSet;

/// A snapshot on its way into a world.
pub(crate) struct Load {
    pub state: State,
    /// An empty crowd with room for its characters.
    pub arrivals: Crowd,
    /// Once it is done.
    pub migration: Migration,
}

/// The parts of a world that a load changes.
pub(crate) struct Destination<'a> {
    pub env: &'a mut Environment,
    pub population: &'a mut Population,
    pub outbox: &'a mut Outbox,
    pub scratch: &'a mut Scratch,
}

impl Destination<'_> {
    pub fn import(mut self, load: &mut Load) {
        let (first, given_up) = (self.population.crowd.minds.len(), self.load(load, None));
        for row in 0..load.arrivals.minds.len() {
            self.population.crowd.push_copy(&load.arrivals, row);
            // A neighbour may be missing here, or have other tags.
            self.population.crowd.character(first + row).feelings_changed(&self.env.context(), self.scratch);
        }
        self.post_picks(given_up);
    }

    /// The environment has the new program already.
    pub fn replace(mut self, load: &mut Load) {
        let (Population { roster, crowd, claims }, state) = (&mut *self.population, &load.state);
        let (spare, staying) = (crowd.hand_over(&mut load.arrivals), FxHashSet::from_iter(state.ids()));
        roster.subjects.retain(|_, subject| staying.contains(&subject.reference.id.0));
        roster.keys.retain(|id, _| staying.contains(&id.0));
        roster.names.retain(|id, _| staying.contains(&id.0));
        roster.lost_archetypes.clear();
        roster.departed.clear();
        roster.departed_in_use = state.departed_in_use.min(limits::SAVED_BYTES / 4) as usize;
        self.env.clock.set(state.now_in(self.env.clock.tick), state.remainder);
        (self.env.seed, *claims) = (state.seed, Claims::default());
        let given_up = self.load(load, Some(spare));
        std::mem::swap(&mut self.population.crowd, &mut load.arrivals);
        self.post_picks(given_up);
    }

    fn post_picks(&mut self, given_up: Vec<(Key, ChoiceIndex)>) {
        for (key, choice) in given_up {
            let row = self.population.roster.subjects[key].row.expect("only characters pick");
            self.outbox.post_pick(row as usize, choice, self.env, self.population);
        }
    }

    /// Enters the saved subjects in the roster, with rows after the world's own, and puts their minds in `arrivals`.
    /// If they take the place of the world's own, `replaced` has those, for their memory. Returns the picks that were
    /// given up.
    fn load(
        &mut self,
        Load { state, arrivals, migration }: &mut Load,
        replaced: Option<Vec<Mind>>,
    ) -> Vec<(Key, ChoiceIndex)> {
        let (env, Population { roster, crowd, claims }) = (&mut *self.env, &mut *self.population);
        let tags = state.tag_sets.iter().map(|tags| tags.iter().copied().map(Tag).collect());
        let tag_sets: Vec<TagSet> = tags.map(|tags| env.tag_sets.intern(tags)).collect();
        let matching = Matching::new(state, &env.program, &env.tape);
        let ArchetypeChanges { own_tags, retagged, changed } =
            ArchetypeChanges::find(state, &matching, &tag_sets, &env.program, roster, &mut env.tag_sets);
        let mut enter = |id, tags: u32, row| {
            let tags = retagged.get(&Id(id)).copied().unwrap_or(tag_sets[tags as usize]);
            roster.enter(Subject::new(SubjectRef { id: Id(id), tags }, row))
        };
        let rows = crowd.minds.len() as u32..;
        let keys: Vec<Key> =
            state.minds.iter().zip(rows).map(|(mind, row)| enter(mind.id, mind.tags, Some(row))).collect();
        state.things.iter().for_each(|(id, tags)| _ = enter(*id, *tags, None));
        for (id, tags) in state.departed.iter().filter(|(id, _)| !roster.keys.contains_key(&Id(*id))) {
            roster.departed.entry(Id(*id)).or_insert(tag_sets[*tags as usize]);
        }

        // Each is dropped as it is used, which leaves its memory to the next.
        let (minds, context) = (std::mem::take(&mut state.minds), env.context());
        let mut loader = Loader {
            state,
            program: &env.program,
            matching,
            context,
            tag_sets: &tag_sets,
            retagged,
            holders: None,
            clamped: vec![0; context.plan.nodes.len()].into(),
            changed,
            given_up: Vec::new(),
        };
        if replaced.is_some() {
            let notices = state.notices.iter().filter_map(|notice| loader.notice(notice, roster)).collect();
            self.outbox.replace(notices, state.dropped_notices());
        }
        let mut spare = replaced.into_iter().flatten();
        arrivals.extend(minds.into_iter().zip(keys).zip(own_tags).map(|((stored, key), own_tags)| {
            let mut mind = Mind { own_tags, ..loader.mind(&stored, key, spare.next()) };
            link_neighbors(&mut mind, &stored.near, roster);
            if !loader.matching.exact {
                loader.refile(&mut mind, &roster.subjects);
            }
            loader.claim_picks(&mut mind, claims);
            mind
        }));
        loader.fill(arrivals, env.seed, self.scratch);
        let given_up = std::mem::take(&mut loader.given_up);
        *migration = loader.migration();
        given_up
    }
}

/// Gives a mind those of its saved neighbours who are in the world.
fn link_neighbors(mind: &mut Mind, saved: &[(u64, f32)], roster: &mut Roster) {
    mind.near.reserve_exact(saved.len());
    for (id, nearness) in saved {
        let Some(&key) = roster.keys.get(&Id(*id)) else { continue };
        let neighbor = Neighbor::new(&roster.subjects[key], key, *nearness);
        if neighbor.nearness > 0.0 && mind.near.last().is_none_or(|last| last.id < neighbor.id) {
            mind.near.push(Neighbor { listed_at: roster.subjects[key].near_to.insert(mind.key) as u32, ..neighbor });
        }
    }
}

impl Loader<'_> {
    /// Gives up the picks whose subject another holds, or whose Choice yields to one with a pick, and claims the rest.
    fn claim_picks(&mut self, mind: &mut Mind, claims: &mut Claims) {
        for (choice, plan) in self.context.plan.choices.iter_enumerated() {
            let is_taken = mind.choices[choice].claim(plan).is_some_and(|it| claims.rival(it, mind.id).is_some());
            let has_pick = |choice: &ChoiceIndex| mind.choices[*choice].held.is_some();
            if is_taken || has_pick(&choice) && plan.yields_to.iter().any(has_pick) {
                self.give_up(mind, choice);
                if !self.matching.exact {
                    self.report(Changed::Picks, plan.node);
                }
            }
            claims.take(mind.choices[choice].claim(plan), mind.id);
        }
    }

    fn notice(&self, notice: &StoredNotice, roster: &Roster) -> Option<Notice> {
        let matching = &self.matching;
        let handle = |id| roster.find_handle(Id(id)).unwrap_or(roster.handle(Id(id), Key::default()));
        let (tick, state) =
            (|age| self.tick_at(age).min(self.context.now), |node, state| Some(matching.state(node, state)? as usize));
        Some(match *notice {
            StoredNotice::Label { age, who, node, from, to } => Notice::Label(LabelChange {
                tick: tick(age),
                who: handle(who),
                label: self.program.id(matching.node(node, Sort::Label)?),
                from: state(node, from)?,
                to: state(node, to)?,
            }),
            StoredNotice::Pick { age, who, node, aim: (option, subject) } => Notice::Pick(Pick {
                tick: tick(age),
                who: handle(who),
                choice: self.program.id(matching.node(node, Sort::Choice)?),
                state: state(node, option)?,
                subject: subject.map(Id),
            }),
        })
    }
}
