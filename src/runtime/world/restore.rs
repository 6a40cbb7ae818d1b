//! Brings saved state into a world: in place of its own, beside it, or from under its earlier program.

use super::{World, context, nearness::NEARNESS};
use crate::{
    Error, Id, Program,
    compile::plan::Tag,
    limits,
    runtime::{
        choices::picks::{Claims, Pick},
        events::outbox::{LabelChange, Notice},
        persist::{
            changed_archetypes::ArchetypeChanges,
            load_columns::Loader,
            migration::{Changed, Migration},
            renamed_nodes::Matching,
            snapshot::Snapshot,
            stored::{RecordedCall, Sort, State, StoredNotice},
        },
        storage::{
            crowd::Crowd,
            mind::{Mind, Neighbor},
            roster::{Handle, Key, Subject, SubjectRef, TagSet},
        },
        tick::tape::Tape,
    },
};
use rustc_hash::FxHashSet;
use std::sync::Arc;

impl World {
    /// Replaces the world's state with a snapshot's: its subjects, clock, seed and outbox. The program and the length of
    /// a tick stay, and what was saved is fitted to them. Handles stay good for the ids that the snapshot has too.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<Migration, Error> {
        self.replace(snapshot.state()?, self.program.clone(), self.tape.clone())
    }

    /// Swaps the program and keeps the state, as far as the new one has a place for it. Handles stay good, but nodes,
    /// stimuli and details have to be looked up again, unless the programs [share ids](Program::shares_ids_with).
    pub fn reload(&mut self, program: Program) -> Result<Migration, Error> {
        let tape = Arc::new(Tape::new(program.plan(), self.tick_length()));
        if self.can_retune(&program, &tape) {
            self.retune(program, tape);
            return Ok(Migration::default());
        }
        self.replace(self.capture_all(), program, tape)
    }

    /// Adds a snapshot's characters and things, as if no time had passed for them: see [`catch_up`](Self::catch_up).
    /// They keep those neighbours who are in this world, and their handles are found by [id](Self::handle).
    pub fn import(&mut self, snapshot: &Snapshot) -> Result<Migration, Error> {
        let state = snapshot.state()?;
        state.ids().try_for_each(|id| self.roster.check_vacant(Id(id)))?;
        if state.things.len() + state.minds.len() > limits::SUBJECTS - self.roster.keys.len() {
            return Err(Error::Full);
        }
        let mut arrivals = Crowd::new(self.crowd.hot_width, self.crowd.cold_width);
        arrivals.reserve(state.minds.len()).and_then(|()| self.reserve(state.minds.len()))?;
        self.note_input(|| RecordedCall::Import(snapshot.as_bytes()));
        let (first, (migration, given_up)) = (self.crowd.minds.len(), self.revive(state, &mut arrivals, None));
        for row in 0..arrivals.minds.len() {
            self.crowd.push_copy(&arrivals, row);
            // A neighbour may be missing here, or have other tags.
            self.change(first + row, |character, context, scratch| character.feelings_changed(context, scratch));
        }
        self.post_sorted();
        self.tell_of(given_up);
        Ok(migration)
    }

    fn replace(&mut self, state: State, program: Program, tape: Arc<Tape>) -> Result<Migration, Error> {
        let spare = self.crowd.vacate(tape.hot_columns, program.plan().cold_columns as usize, state.minds.len())?;
        let staying: FxHashSet<u64> = state.ids().collect();
        self.roster.subjects.retain(|_, subject| staying.contains(&subject.other.id.0));
        self.roster.keys.retain(|id, _| staying.contains(&id.0));
        self.roster.names.retain(|id, _| staying.contains(&id.0));
        self.roster.lost_archetypes.clear();
        self.roster.departed.clear();
        self.roster.departed_in_use = state.departed_in_use.min(limits::SAVED_BYTES / 4) as usize;
        self.clock.set(state.now_in(self.tick_length()), state.remainder);
        (self.program, self.tape, self.seed, self.claims) = (program, tape, state.seed, Claims::default());
        let mut crowd = std::mem::replace(&mut self.crowd, Crowd::new(0, 0));
        let (migration, given_up) = self.revive(state, &mut crowd, Some(spare));
        self.crowd = crowd;
        self.post_sorted();
        self.tell_of(given_up);
        for watch in std::mem::take(&mut self.watches) {
            // One who is not in the snapshot is no longer watched.
            let _ = self.begin_watch(watch.who);
        }
        self.sweep_tag_sets();
        self.begin_take();
        Ok(migration)
    }

    fn tell_of(&mut self, given_up: Vec<(Key, usize)>) {
        for (key, choice) in given_up {
            let row = self.roster.subjects[key].row.expect("only characters pick");
            self.tell(Notice::Pick(self.pick_at(row as usize, choice)));
        }
    }

    /// Enters the saved subjects in the roster, with rows after the world's own, and puts their minds in `crowd`.
    /// If they take the place of the world's own, `replaced` has those, for their memory. Returns the picks that were given
    /// up too.
    fn revive(
        &mut self,
        mut state: State,
        crowd: &mut Crowd,
        replaced: Option<Vec<Mind>>,
    ) -> (Migration, Vec<(Key, usize)>) {
        let tags = state.tag_sets.iter().map(|tags| tags.iter().copied().map(Tag).collect());
        let tag_sets: Vec<TagSet> = tags.map(|tags| self.roster.tag_sets.intern(tags)).collect();
        let matching = Matching::new(&state, &self.program, &self.tape);
        let ArchetypeChanges { own_tags, retagged, changed } =
            ArchetypeChanges::trace(&state, &matching, &tag_sets, &self.program, &mut self.roster);
        let mut enter = |id, tags: u32, row| {
            let tags = retagged.get(&Id(id)).copied().unwrap_or(tag_sets[tags as usize]);
            self.roster.enter(Subject::new(SubjectRef { id: Id(id), tags }, row))
        };
        let rows = self.crowd.minds.len() as u32..;
        let keys: Vec<Key> =
            state.minds.iter().zip(rows).map(|(mind, row)| enter(mind.id, mind.tags, Some(row))).collect();
        state.things.iter().for_each(|(id, tags)| _ = enter(*id, *tags, None));
        for (id, tags) in state.departed.iter().filter(|(id, _)| !self.roster.keys.contains_key(&Id(*id))) {
            self.roster.departed.entry(Id(*id)).or_insert(tag_sets[*tags as usize]);
        }

        // Each is dropped as it is used, which leaves its memory to the next.
        let (minds, state) = (std::mem::take(&mut state.minds), &state);
        let context = context!(self);
        let mut loader = Loader {
            state,
            program: &self.program,
            matching,
            context,
            tag_sets: &tag_sets,
            retagged,
            bearers: None,
            clamped: vec![0; context.plan.nodes.len()],
            changed,
            given_up: Vec::new(),
        };
        if replaced.is_some() {
            let notices = state.notices.iter().filter_map(|notice| self.notice(notice, &loader)).collect();
            self.outbox.replace(notices, state.dropped_notices());
        }
        let mut spare = replaced.into_iter().flatten();
        crowd.extend(minds.into_iter().zip(keys).zip(own_tags).map(|((stored, key), own_tags)| {
            let mut mind = Mind { own_tags, ..loader.mind(&stored, key, spare.next()) };
            mind.near.reserve_exact(stored.near.len());
            for (id, nearness) in stored.near.iter().map(|(id, nearness)| (Id(*id), NEARNESS.sanitize(*nearness))) {
                let in_order = mind.near.last().is_none_or(|last| last.id < id);
                let Some(&near) = self.roster.keys.get(&id).filter(|_| in_order && nearness > 0.0) else { continue };
                let subject = &mut self.roster.subjects[near];
                let listed_at = subject.near_to.insert(key) as u32;
                mind.near.push(Neighbor { id, tags: subject.other.tags, key: near, nearness, listed_at });
            }
            if !loader.matching.exact {
                loader.refile(&mut mind, &self.roster.subjects);
            }
            for (choice, plan) in context.plan.choices.iter().enumerate() {
                let is_taken =
                    mind.choices[choice].claim(plan).is_some_and(|it| self.claims.rival(it, mind.id).is_some());
                let has_pick = |choice: usize| mind.choices[choice].held.is_some();
                if is_taken || has_pick(choice) && plan.yields_to.iter().any(|other| has_pick(*other as usize)) {
                    loader.give_up(&mut mind, choice);
                    if !loader.matching.exact {
                        loader.report(Changed::Picks, plan.node);
                    }
                }
                self.claims.take(mind.choices[choice].claim(plan), mind.id);
            }
            mind
        }));
        loader.fill(crowd, self.seed, &mut self.scratch);
        let given_up = std::mem::take(&mut loader.given_up);
        (loader.migration(), given_up)
    }

    fn notice(&self, notice: &StoredNotice, loader: &Loader) -> Option<Notice> {
        let matching = &loader.matching;
        let handle = |id: u64| -> Handle { self.handle(Id(id)).unwrap_or(self.roster.handle(Id(id), Key::default())) };
        let (tick, state) =
            (|age| loader.tick_at(age).min(self.clock.now), |node, state| Some(matching.state(node, state)? as usize));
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
