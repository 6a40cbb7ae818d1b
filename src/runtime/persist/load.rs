//! Brings saved state into a world: beside its own, or in its place.

use super::{ArchetypeChanges, Changed, Loader, Matching, Migration};
use crate::{
    Id, StimulusId,
    compile::{ChangeMask, ChoiceIndex, Tag},
    limits,
    runtime::{
        Binding, Claims, Context, Crowd, Environment, Holders, Key, LabelChange, MemoryRecord, Mind, Neighbor, Notice,
        Outbox, PastEvent, Pick, Population, Public, Refresh, Roster, Scratch, Subject, SubjectRef, TagSet, Trigger,
        place_of,
        stored::{Sort, State, StoredNotice, StoredTelling},
    },
};
use rustc_hash::{FxHashMap, FxHashSet};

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
        let stand_ins: Vec<Key> =
            load.state.ids().filter_map(|id| self.population.roster.keys.get(&Id(id)).copied()).collect();
        let (first, given_up) = (self.population.crowd.minds.len(), self.load(load, None));
        let (env, Population { roster, crowd, .. }) = (&*self.env, &mut *self.population);
        for row in 0..load.arrivals.minds.len() {
            crowd.push_copy(&load.arrivals, row);
            roster.holders.note_all(&crowd.minds[first + row], true);
            // A neighbour may be missing here, or have other tags.
            crowd.character(first + row).feelings_changed(&env.context(roster), self.scratch);
        }
        stand_ins.into_iter().for_each(|key| self.population.spread_tags(key, env, self.scratch));
        let Population { roster, crowd, .. } = &mut *self.population;
        roster.has_news |= env.plan().reads_far;
        let mut ids =
            crowd.minds[first..].iter().map(|mind| mind.id).chain(load.state.things.iter().map(|(id, _)| Id(*id)));
        if ids.any(|id| roster.is_named(id)) {
            crowd.follow_subjects(&env.context(roster), self.scratch);
        }
        self.post_picks(given_up);
    }

    /// The environment has the new program already.
    pub fn replace(mut self, load: &mut Load) {
        let (Population { roster, crowd, claims, .. }, state) = (&mut *self.population, &load.state);
        let (spare, staying) = (crowd.hand_over(&mut load.arrivals), FxHashSet::from_iter(state.ids()));
        roster.subjects.retain(|_, subject| staying.contains(&subject.id.0));
        roster.holders = Holders::default();
        roster.keys.retain(|id, _| staying.contains(&id.0));
        // Lines go on naming the dead.
        roster.names.retain(|id, _| staying.contains(&id.0) || !self.env.plan().lines.is_empty());
        roster.lost_archetypes.clear();
        roster.departed.clear();
        roster.departed_in_use = state.departed_in_use.min(limits::SAVED_BYTES / 4) as usize;
        self.env.clock.set(state.now_in(self.env.clock.tick), state.remainder);
        roster.public = Public { now: self.env.clock.now, ..Public::default() };
        // Totals may have been saved before they noticed a newcomer.
        roster.has_news = self.env.plan().reads_far || self.env.plan().sentiments.iter().any(|it| it.over_all);
        roster.named = bindings(self.env.program.named(), state, &roster.named);
        (self.env.seed, *claims) = (state.seed, Claims::default());
        let given_up = self.load(load, Some(spare));
        std::mem::swap(&mut self.population.crowd, &mut load.arrivals);
        self.post_picks(given_up);
    }

    fn post_picks(&mut self, given_up: Vec<(Key, ChoiceIndex)>) {
        for (key, choice) in given_up {
            let row = self.population.roster.subjects[key].row().expect("only characters pick");
            self.outbox.post_pick(row, choice, self.env, self.population);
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
        let (env, Population { roster, crowd, claims, .. }) = (&mut *self.env, &mut *self.population);
        let tags = state.tag_sets.iter().map(|tags| tags.iter().copied().map(Tag).collect());
        let tag_sets: Vec<TagSet> = tags.map(|tags| env.tag_sets.intern(tags)).collect();
        let matching = Matching::new(state, &env.program, &env.tape);
        roster.history.load(&state.history, replaced.is_some(), &matching, &env.program);
        roster.tag_names.extend(state.tag_names.iter().map(|name| (Tag::new(name), name.as_str().into())));
        let ArchetypeChanges { own_tags, retagged, changed } =
            ArchetypeChanges::find(state, &matching, &tag_sets, &env.program, roster, &mut env.tag_sets);
        let mut enter = |id, tags: u32, row| {
            let tags = retagged.get(&Id(id)).copied().unwrap_or(tag_sets[tags as usize]);
            roster.enter(Subject::new(SubjectRef { id: Id(id), tags }, row))
        };
        let rows = crowd.minds.len()..;
        let keys: Vec<Key> =
            state.minds.iter().zip(rows).map(|(mind, row)| enter(mind.id, mind.tags, Some(row))).collect();
        state.things.iter().for_each(|(id, tags)| _ = enter(*id, *tags, None));
        for (id, tags) in state.departed.iter().filter(|(id, _)| !roster.keys.contains_key(&Id(*id))) {
            roster.departed.entry(Id(*id)).or_insert(tag_sets[*tags as usize]);
        }

        let (plan, is_replacing, mut spare) = (env.plan(), replaced.is_some(), replaced.into_iter().flatten());
        arrivals.minds.extend(state.minds.iter().zip(keys).zip(own_tags).map(|((stored, key), own_tags)| {
            let mut mind = Mind::new(Id(stored.id), key, None, plan.choices.len(), env.clock.now);
            if let Some(spare) = spare.next() {
                (mind.near, mind.feelings) = (spare.near, spare.feelings);
            }
            mind.own_tags = own_tags;
            add_neighbors(&mut mind, &stored.near, roster);
            mind
        }));

        // Each is dropped as it is used, which leaves its memory to the next.
        let (minds, exact) = (std::mem::take(&mut state.minds), matching.exact);
        let mut loader = Loader {
            state,
            program: &env.program,
            matching,
            context: env.context(roster),
            tag_sets: &tag_sets,
            keeps_tags: exact && is_replacing,
            cells: Vec::new(),
            holders: None,
            clamped: vec![0; plan.nodes.len()].into(),
            changed,
            given_up: Vec::new(),
        };
        if is_replacing {
            let notices = state.notices.iter().filter_map(|notice| loader.notice(notice, roster)).collect();
            self.outbox.replace(notices, state.dropped_notices());
        }
        let mut shown = if is_replacing && plan.public.minds { loader.public_minds() } else { Vec::new() };
        for (stored, mind) in minds.into_iter().zip(&mut arrivals.minds) {
            loader.fill_mind(&stored, mind);
            if !exact {
                loader.refile(mind);
            }
            loader.claim_picks(mind, claims);
        }
        arrivals.fit_minds();
        loader.fill(arrivals, env.seed, self.scratch);
        let (given_up, columns) = (std::mem::take(&mut loader.given_up), loader.public_columns());
        *migration = loader.migration();

        let mut publish = |roster: &mut Roster, arrivals: &Crowd, is_last: bool| {
            (0..arrivals.minds.len()).for_each(|row| roster.public.add(arrivals, row, &plan.public));
            for (column, source, limits) in columns.iter().filter(|_| is_replacing) {
                for (values, (row, mind)) in
                    state.nodes[*source].public.iter().cycle().zip(arrivals.minds.iter().enumerate())
                {
                    roster.public.columns[*column][place_of(mind.key)] = limits.sanitize(values.at(row));
                }
            }
            for mind in if is_last { std::mem::take(&mut shown) } else { shown.clone() } {
                let place = place_of(mind.key);
                roster.public.minds[place] = Some(mind);
            }
        };
        arrivals.blocks().for_each(|mut block| block.hoist(&env.context(roster), self.scratch));
        let mut refresh = |roster: &Roster, arrivals: &mut Crowd, reason| {
            arrivals.blocks().for_each(|mut block| block.refresh(reason, &env.context(roster), self.scratch));
        };
        // A new Label takes its first state from what reads subjects, and that may read what others compute.
        if !exact && plan.subject_changes != 0 {
            refresh(roster, arrivals, Refresh::PartialWrite(ChangeMask::MAX));
            if plan.public.is_used() {
                publish(roster, arrivals, false);
                refresh(roster, arrivals, Refresh::PartialWrite(ChangeMask::MAX));
            }
        }
        refresh(roster, arrivals, Refresh::Load);
        if plan.public.is_used() {
            publish(roster, arrivals, true);
        }
        if !plan.triggers.is_empty() {
            refresh(roster, arrivals, Refresh::Whens);
        }
        if !exact || !given_up.is_empty() {
            refresh(roster, arrivals, Refresh::Write(ChangeMask::MAX));
        }
        given_up
    }
}

/// A name that the snapshot does not know of stays as the world has it.
fn bindings(names: &[String], state: &State, before: &[Binding]) -> Vec<Binding> {
    let saved = state.named.iter().map(|it| (it.name.as_str(), (it.subject.map(Id), it.is_reported)));
    let known: FxHashMap<_, _> =
        before.iter().map(|it| (&*it.name, (it.subject, it.is_reported))).chain(saved).collect();
    let binding = |name: &String| {
        let (subject, is_reported) = known.get(name.as_str()).copied().unwrap_or_default();
        Binding { name: name.as_str().into(), subject, is_reported }
    };
    names.iter().map(binding).collect()
}

/// Gives a mind those of its saved neighbours who are in the world.
fn add_neighbors(mind: &mut Mind, saved: &[(u64, f32)], roster: &Roster) {
    let near = mind.near.refill();
    near.reserve_exact(saved.len());
    for (id, nearness) in saved {
        let Some(&key) = roster.keys.get(&Id(*id)) else { continue };
        let neighbor = Neighbor::new(&roster.subjects[key], key, *nearness);
        if neighbor.nearness > 0.0 && near.last().is_none_or(|last| last.id < neighbor.id) {
            near.push(neighbor);
        }
    }
}

impl Loader<'_> {
    /// What others see of the characters who have changed since the last tick. Nothing about those is reported.
    fn public_minds(&mut self) -> Vec<Mind> {
        let (state, Context { roster, plan, now, .. }) = (self.state, self.context);
        let reports = (self.clamped.clone(), self.changed.clone());
        let shown = state.public_minds.iter().filter_map(|stored| {
            let key = *roster.keys.get(&Id(stored.id)).filter(|key| roster.subjects[**key].row().is_some())?;
            let mut mind = Mind::new(Id(stored.id), key, None, plan.choices.len(), now);
            // One who was near may have left since.
            let neighbor = |(id, nearness): &(u64, f32)| {
                Neighbor::new(&Subject::new(roster.reference(Id(*id)), None), Key::default(), *nearness)
            };
            mind.near.refill().extend(stored.near.iter().map(neighbor));
            self.fill_mind(stored, &mut mind);
            self.refile(&mut mind);
            Some(mind)
        });
        let shown = shown.collect();
        (self.clamped, self.changed) = reports;
        self.given_up.clear();
        shown
    }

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
        let stimulus = |node| Some(StimulusId(self.program.id(matching.node(node, Sort::Stimulus)?)));
        let past = |(id, teller): StoredTelling| {
            let event = roster.history.get(roster.history.slot_of(id))?.as_seen_by(Id(0), self.program);
            Some(PastEvent { teller: teller.map(Id), ..event })
        };
        Some(match *notice {
            StoredNotice::Label { age, who, node, from, to, event, line } => Notice::Label(LabelChange {
                tick: tick(age),
                who: handle(who),
                label: self.program.id(matching.node(node, Sort::Label)?),
                from: state(node, from)?,
                to: state(node, to)?,
                event: event.and_then(past),
                line: line.map(|line| line as usize),
            }),
            StoredNotice::Pick { age, who, node, aim: (option, subject), record, line } => Notice::Pick(Pick {
                tick: tick(age),
                who: handle(who),
                choice: self.program.id(matching.node(node, Sort::Choice)?),
                state: state(node, option)?,
                record: record.map(|record| MemoryRecord {
                    stimulus: record.stimulus.and_then(stimulus),
                    subject: record.subject.map(Id),
                    event: record.event.and_then(past),
                    amount: record.amount,
                    age_seconds: record.age_seconds,
                    seconds_left: record.seconds_left,
                }),
                line: line.map(|line| line as usize),
                subject: subject.map(Id),
            }),
            StoredNotice::Trigger { age, who, node, subject } => Notice::Trigger(Trigger {
                tick: tick(age),
                who: handle(who),
                stimulus: stimulus(node)?,
                subject: subject.map(Id),
            }),
            StoredNotice::Unbound(ref name) => Notice::Unbound(self.program.named().iter().position(|it| it == name)?),
        })
    }
}
