//! The one path by which a world changes.

use super::World;
use crate::compile::Tag;
use crate::runtime::{
    Command, Destination, NO_EVENT, Notice, Outcome, Population, Roster, Saver, Subject, SubjectRef, Tick, deliver,
    follow, recompute, tick_crowd,
};

impl World {
    /// Inlined, so that each caller is left with the code of its own command alone.
    #[inline(always)]
    pub(super) fn execute(&mut self, mut command: Command) {
        if let Some(recorder) = &mut self.recorder {
            recorder.note(&command, &self.env, &self.population.crowd);
        }
        if !self.watches.0.is_empty() {
            self.watches.mirror(&command, &self.env, &self.population);
        }
        if !matches!(command, Command::Forget(_) | Command::Despawn(_)) {
            self.population.mentions.calls = 0;
        }
        self.apply(&mut command);
        let Self { env, population, outbox, scratch, recorder, watches, .. } = self;
        // The label changes of one tick are posted together.
        let is_unfinished = matches!(command, Command::Tick(_)) && env.plan().public.is_used();
        if !scratch.transitions.is_empty() && !is_unfinished {
            let event = match command {
                Command::Send { resolved, .. } => population.roster.history.slot_for_notice(resolved, &env.program),
                _ => NO_EVENT,
            };
            outbox.post(&mut scratch.transitions, command.visits_many(), event, env, population);
        }
        if !watches.0.is_empty() {
            watches.follow(&command, env, population);
        }
        if matches!(
            command,
            Command::Despawn(_) | Command::SetTag { .. } | Command::NameTag(_) | Command::Replace { .. }
        ) {
            env.tag_sets.sweep(population, watches.0.iter_mut().flat_map(|watch| &mut watch.twins.minds));
        }
        if let Some(recorder) = recorder {
            recorder.follow(&command, &Saver { env, population, outbox });
        }
    }

    #[inline(always)]
    fn apply(&mut self, command: &mut Command) {
        let Self { env, population, outbox, backlog, scratch, .. } = self;
        macro_rules! character {
            ($row:expr, $method:ident($($argument:expr),*)) => {
                population.crowd.character($row).$method($($argument,)* &env.context(&population.roster), scratch)
            };
        }
        match *command {
            Command::Seed(seed) => env.seed = seed,
            Command::Spawn(order) => population.add_character(order, env, scratch),
            Command::SpawnThing { id, tags } => {
                let tags = env.tag_sets.intern(tags.to_vec());
                population.roster.enter(Subject::new(SubjectRef { id, tags }, None));
                population.announce(id, env, scratch);
            }
            Command::Despawn(subject) => {
                env.stand_ins.homes.remove(&subject.id());
                population.remove(subject.key, env, scratch)
            }
            Command::Forget(ids) => population.forget(ids, env, scratch),
            Command::Name { id, name } => {
                population.roster.names.insert(id, name.into());
                population.roster.retired_names.remove(&id);
            }
            Command::NameTag(name) => _ = population.roster.tag_names.insert(Tag::new(name), name.into()),
            Command::SweepHistory => self.sweep_history(),
            Command::Set { row, node, value } => character!(row, set(&env.plan().nodes[node], value)),
            Command::SetAll { node, values } => {
                population.crowd.set_all(&env.plan().nodes[node], values, &env.context(&population.roster), scratch)
            }
            Command::SetNearness { row, neighbor } => {
                character!(row, set_nearness(neighbor));
                population.roster.holders.note(&mut scratch.relistings);
            }
            Command::SetNeighbors { row, neighbors } if backlog.is_open => backlog.add_neighbors(row, neighbors),
            Command::SetNeighbors { row, neighbors } => {
                character!(row, set_neighbors(neighbors));
                population.roster.holders.note(&mut scratch.relistings);
            }
            Command::SetStanding { row, sentiment, toward, standing } => {
                character!(row, set_standing(sentiment, toward, standing))
            }
            Command::SetFeeling { row, sentiment, toward, value } => {
                character!(row, set_feeling(sentiment, toward, value))
            }
            Command::SetTag { subject, tag, has } => population.set_tag(subject.key, tag, has, env, scratch),
            Command::SetArchetype { row, archetype } => population.set_archetype(row, archetype, env, scratch),
            Command::Bind { name, subject } => {
                population.roster.named[name].subject = subject;
                population.crowd.follow_subjects(&env.context(&population.roster), scratch);
            }
            Command::Send { outcome: Outcome::Refused(_), .. } => {}
            Command::Send { event, parties, resolved, .. } => {
                deliver((event, parties, resolved), population, env, backlog, scratch)
            }
            Command::Link(link) => _ = self.apply_link(link),
            Command::Step(ticks) => self.run_steps(ticks),
            Command::Tick(ticks) => tick_crowd(population, ticks, env, scratch),
            Command::Follow => follow(population, env, scratch),
            Command::FollowNews => population.follow_news(env, scratch),
            Command::Pick { row, choice, aim, turn } => {
                backlog.settle(row, population, env, scratch);
                let (plan, mind) = (&env.plan().choices[choice], &mut population.crowd.minds[row]);
                population.claims.release(mind.choices[choice].claim(plan));
                let before = mind.choices[choice].state(plan);
                mind.choices[choice].change(aim, plan, Tick::seconds(env.tape.seconds), turn);
                population.claims.take(mind.choices[choice].claim(plan), mind.id);
                let shows = mind.choices[choice].state(plan) != before || env.plan().follows_picked_subjects();
                if backlog.is_open {
                    if shows {
                        backlog.add_pick(row, choice);
                    }
                    // The notice gives a record's time left at the pace that follows from the pick.
                    if aim.is_some_and(|aim| aim.record != 0) {
                        backlog.settle(row, population, env, scratch);
                    }
                    backlog.add_notice(population.pick(row, choice, env), shows);
                } else {
                    if shows {
                        character!(row, show_pick(choice));
                    }
                    outbox.post_pick(row, choice, env, population);
                }
            }
            Command::CatchUp { ref mut absence, .. } | Command::Skip { ref mut absence, .. } => {
                self.run_absence(absence)
            }
            Command::Age(ref mut absence) => absence.advance(&mut Destination { env, population, outbox, scratch }),
            Command::Import { ref mut load, .. } => Destination { env, population, outbox, scratch }.import(load),
            Command::Replace { program, tape, ref mut load } => {
                (env.program, env.tape) = (program.clone(), tape.clone());
                Destination { env, population, outbox, scratch }.replace(load);
            }
            Command::Retune { program, tape } => {
                // Under the same graph, totals that are waiting for the next tick go on waiting.
                let waits = population.roster.has_news && env.program.graph() == program.graph();
                (env.program, env.tape) = (program.clone(), tape.clone());
                if !waits {
                    recompute(&mut population.crowd, &env.context(&population.roster), scratch);
                }
            }
        }
    }
}

impl World {
    #[cold]
    fn sweep_history(&mut self) {
        let Population { roster: Roster { history, public, .. }, crowd, .. } = &mut self.population;
        let copies = self.watches.0.iter().flat_map(|watch| &watch.twins.minds).chain(public.minds.iter().flatten());
        let noticed = self.outbox.notices.iter().filter_map(Notice::event).map(|event| event.id);
        let shown = copies.flat_map(|mind| &mind.records).map(|record| record.event);
        let remembered = crowd.minds.iter().flat_map(|mind| &mind.records).map(|record| record.event);
        history.sweep(remembered, shown, noticed, crowd.minds.len(), &mut self.scratch.marks);
    }
}
