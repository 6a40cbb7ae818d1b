//! The one path by which a world changes.

use super::World;
use crate::runtime::{Command, Destination, Outcome, Saver, Subject, SubjectRef, deliver, recompute, tick_crowd};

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
        self.apply(&mut command);
        let Self { env, population, outbox, scratch, recorder, watches, .. } = self;
        if !scratch.transitions.is_empty() {
            outbox.post(&mut scratch.transitions, command.visits_many(), env, population);
        }
        if !watches.0.is_empty() {
            watches.follow(&command, env, population);
        }
        if matches!(command, Command::Despawn(_) | Command::Replace { .. }) {
            env.tag_sets.sweep(population, watches.0.iter_mut().flat_map(|watch| &mut watch.twins.minds));
        }
        if let Some(recorder) = recorder {
            recorder.follow(&command, &Saver { env, population, outbox });
        }
    }

    #[inline(always)]
    fn apply(&mut self, command: &mut Command) {
        let Self { env, population, outbox, scratch, .. } = self;
        let context = &env.context();
        match *command {
            Command::Seed(seed) => env.seed = seed,
            Command::Spawn(order) => population.add_character(order, env, scratch),
            Command::SpawnThing { id, tags } => {
                let tags = env.tag_sets.intern(tags.to_vec());
                population.roster.enter(Subject::new(SubjectRef { id, tags }, None));
            }
            Command::Despawn(subject) => population.remove(subject.key, context, scratch),
            Command::Forget(ids) => population.forget(ids, context, scratch),
            Command::Name { id, name } => _ = population.roster.names.insert(id, name.into()),
            Command::Set { row, node, value } => {
                population.crowd.character(row).set(&context.plan.nodes[node], value, context, scratch)
            }
            Command::SetAll { node, values } => {
                population.crowd.set_all(&context.plan.nodes[node], values, context, scratch)
            }
            Command::SetNearness { row, neighbor } => {
                population.set_nearness(row, neighbor);
                population.crowd.character(row).feelings_changed(context, scratch);
            }
            Command::SetNeighbors { row, ref mut neighbors } => {
                population.set_neighbors(row, neighbors);
                population.crowd.character(row).feelings_changed(context, scratch);
            }
            Command::SetStanding { row, sentiment, toward, standing } => {
                population.crowd.minds[row].set_standing(sentiment, toward, standing, context);
                population.crowd.character(row).feelings_changed(context, scratch);
            }
            Command::Send { outcome: Outcome::Refused(_), .. } => {}
            Command::Send { event, parties, resolved, .. } => {
                deliver(event, parties, resolved, population, context, scratch)
            }
            Command::Step(ticks) => self.run_steps(ticks),
            Command::Tick(ticks) => {
                tick_crowd(&mut population.crowd, ticks, env, scratch);
                env.clock.now += ticks;
            }
            Command::Pick { row, choice, aim, turn } => {
                let (plan, mut character) = (&context.plan.choices[choice], population.crowd.character(row));
                population.claims.release(character.mind.choices[choice].claim(plan));
                character.set_pick(choice, aim, turn, context, scratch);
                population.claims.take(character.mind.choices[choice].claim(plan), character.mind.id);
                outbox.post_pick(row, choice, env, population);
            }
            Command::CatchUp { aged, .. } => aged.write_back(Destination { env, population, outbox, scratch }),
            Command::Import { ref mut load, .. } => Destination { env, population, outbox, scratch }.import(load),
            Command::Replace { program, tape, ref mut load } => {
                (env.program, env.tape) = (program.clone(), tape.clone());
                Destination { env, population, outbox, scratch }.replace(load);
            }
            Command::Retune { program, tape } => {
                (env.program, env.tape) = (program.clone(), tape.clone());
                recompute(&mut population.crowd, &env.context(), scratch);
            }
        }
    }
}
