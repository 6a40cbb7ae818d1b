//! A world's watches, which repeat on the twins whatever is done to a watched character.

use super::{Origin, Watch, Watched};
use crate::{
    Error, Id,
    compile::NodeIndex,
    graph::{NodeKind, Role},
    runtime::{
        BlockRange, Command, Environment, Event, Handle, Neighbor, Outcome, Phase, Population, Refresh, ResolvedEvent,
        Round, StandingTarget, normalize_neighbors, recompute, tick_blocks,
    },
};

#[derive(Clone, Default)]
pub(crate) struct Watches(pub Vec<Watch>);

impl<'a> Watched<'a> {
    fn new(who: Handle, env: &'a Environment, Population { roster, crowd, .. }: &'a Population) -> Option<Self> {
        let row = roster.row(who).ok()?;
        Some(Self {
            crowd,
            row,
            near: crowd.minds[row].near.iter(),
            program: &env.program,
            context: env.context(roster),
        })
    }
}

impl Watches {
    pub fn of(&self, who: Handle) -> Result<&Watch, Error> {
        self.0.iter().find(|watch| watch.who == who).ok_or(Error::NotWatched(who.id()))
    }

    /// It does nothing for one who is watched already, or is no character.
    pub fn begin(&mut self, who: Handle, env: &Environment, population: &Population) {
        if self.of(who).is_err() {
            self.0.extend(Watched::new(who, env, population).map(|watched| Watch::begin(who, &watched)));
        }
    }

    pub fn end(&mut self, who: Handle) {
        self.0.retain(|watch| watch.who != who);
    }

    /// Notes the decision that each watched character would make now, if `concerns` accepts its row.
    #[inline]
    pub fn deliberate(&mut self, round: &Round, concerns: impl Fn(usize) -> bool) {
        for watch in &mut self.0 {
            if let Some(row) = round.population.roster.row(watch.who).ok().filter(|row| concerns(*row)) {
                watch.deliberations[round.choice] = Some(round.deliberate(row));
            }
        }
    }

    /// Twins are copied from the real character, so this comes before a command is applied.
    #[cold]
    pub fn mirror(&mut self, command: &Command, env: &Environment, population: &Population) {
        for watch in &mut self.0 {
            watch.mirror(command, &Watched::new(watch.who, env, population).expect("despawning ends a watch"));
        }
    }

    /// What has to wait until a command has been applied.
    #[cold]
    pub fn follow(&mut self, command: &Command, env: &Environment, population: &Population) {
        let mut restart = |concerns: &dyn Fn(Handle) -> bool| {
            for watch in self.0.extract_if(.., |watch| concerns(watch.who)).collect::<Vec<_>>() {
                self.begin(watch.who, env, population);
            }
        };
        match command {
            Command::Despawn(who) => self.end(*who),
            Command::CatchUp { who, .. } => restart(&|watched| who.contains(&watched)),
            Command::Skip { .. } | Command::Replace { .. } => restart(&|_| true),
            Command::Retune { .. } => {
                for watch in &mut self.0 {
                    recompute(&mut watch.twins, &env.context(&population.roster), &mut watch.scratch);
                    watch.scratch.transitions.clear();
                }
            }
            _ => {}
        }
        for watch in &mut self.0 {
            watch.follow(command, &Watched::new(watch.who, env, population).expect("despawning ends a watch"));
        }
    }
}

impl Watch {
    /// Lets the twins notice who has come, gone, changed its tags or been given a name.
    fn follow(&mut self, command: &Command, watched: &Watched) {
        let (context, mind) = (&watched.context, watched.mind());
        let retagged = match *command {
            Command::SetTag { subject, .. } => Some(subject.id()),
            Command::SetArchetype { row, .. } => Some(watched.crowd.minds[row].id),
            Command::Import { .. } => None,
            Command::Spawn(_)
            | Command::SpawnThing { .. }
            | Command::Despawn(_)
            | Command::Forget(_)
            | Command::Bind { .. } => {
                self.twins.follow_subjects(context, &mut self.scratch);
                return self.scratch.transitions.clear();
            }
            _ => return,
        };
        self.each(|_, twin, scratch| {
            if retagged == Some(mind.id) {
                twin.mind.set_archetype(mind.archetype());
                twin.mind.felt |= mind.felt;
                twin.feelings_changed(context, scratch);
            }
            // An import may have replaced a neighbour.
            let differs = |near: &&Neighbor| twin.mind.near.find(near.id).is_some_and(|own| own.tags != near.tags);
            for id in Vec::from_iter(retagged.into_iter().chain(mind.near.iter().filter(differs).map(|near| near.id))) {
                twin.learn_tags(context.roster.reference(id), context, scratch);
            }
            twin.refresh(Refresh::Write(context.plan.subject_changes), context, scratch);
        });
        self.follow_nearness(watched);
    }

    fn mirror(&mut self, command: &Command, watched: &Watched) {
        let context = &watched.context;
        let without = |id: Id| Vec::from_iter(watched.near.clone().copied().filter(|near| near.id != id));
        match *command {
            Command::Set { row, .. }
            | Command::SetNearness { row, .. }
            | Command::SetNeighbors { row, .. }
            | Command::SetStanding { row, .. }
            | Command::SetFeeling { row, .. }
            | Command::Pick { row, .. }
                if row != watched.row => {}
            Command::Tick(ticks) => self.run(Phase::Ticks(ticks), watched),
            Command::Follow => self.run(Phase::Follow(false), watched),
            Command::SetFeeling { sentiment, toward, value, .. } => {
                let origin = Origin::Set(watched.program.id(context.plan.sentiments[sentiment].sum.node));
                if watched.mind().near.find(toward.id).is_some() {
                    self.fork_without_subject(toward.id, watched);
                }
                self.fork(origin, watched);
                self.each(|lacks, twin, scratch| {
                    if lacks != origin {
                        twin.set_feeling(sentiment, toward, value, context, scratch);
                    }
                });
            }
            Command::Send { event, resolved, outcome, .. } => self.mirror_event(event, resolved, outcome, watched),
            Command::Set { node, value, .. } => self.mirror_set(node, value, watched),
            Command::SetAll { node, values } => self.mirror_set(node, values[watched.row], watched),
            Command::Pick { choice, aim, turn, .. } => {
                self.each(|_, twin, scratch| twin.set_pick(choice, aim, turn, context, scratch))
            }
            Command::SetNeighbors { neighbors, .. } => self.follow_nearness(&watched.among(neighbors)),
            Command::SetNearness { neighbor, .. } => {
                let mut near = without(neighbor.id);
                near.push(neighbor);
                normalize_neighbors(&mut near);
                self.follow_nearness(&watched.among(&near));
            }
            Command::Despawn(gone) => {
                if watched.mind().near.find(gone.id()).is_some() {
                    self.follow_nearness(&watched.among(&without(gone.id())));
                }
            }
            Command::SetStanding { sentiment, toward, standing, .. } => {
                let concerned = watched.near.clone().filter(|near| match toward {
                    StandingTarget::Subject(subject) => subject.id == near.id,
                    StandingTarget::Tag(tag) => context.tags(near.tags).contains(&tag),
                });
                concerned.for_each(|near| self.fork_without_subject(near.id, watched));
                self.each(|_, twin, scratch| twin.set_standing(sentiment, toward, standing, context, scratch));
            }
            Command::Forget(ids) => self.each(|_, twin, scratch| twin.forget(ids, context, scratch)),
            Command::Seed(_)
            | Command::Spawn(_)
            | Command::SpawnThing { .. }
            | Command::Name { .. }
            | Command::SetTag { .. }
            | Command::SetArchetype { .. }
            | Command::Bind { .. }
            | Command::FollowNews
            | Command::SweepHistory
            | Command::NameTag(_)
            | Command::Link(_)
            | Command::Step(_)
            | Command::CatchUp { .. }
            | Command::Skip { .. }
            | Command::Age(_)
            | Command::Import { .. }
            | Command::Replace { .. }
            | Command::Retune { .. } => {}
        }
    }

    /// Twins feel the real character's triggers, and none of their own.
    fn run(&mut self, phase: Phase, watched: &Watched) {
        tick_blocks(BlockRange::of(&mut self.twins), phase, watched.context, &mut self.scratch);
        self.scratch.transitions.clear();
        self.scratch.fired.clear();
    }

    fn mirror_event(&mut self, event: &Event, resolved: &ResolvedEvent, outcome: Outcome, watched: &Watched) {
        let (number, who, context) = (self.events_seen, self.who, &watched.context);
        self.events_seen += 1;
        let (acts, suffers) = (event.actor == Some(who) && !event.is_triggered, event.target == Some(who));
        let [acts, suffers] = [acts, suffers].map(|plays| plays && event.hearsay.is_none());
        let sees = !acts && !suffers && event.witnesses.contains(&who);
        let passes = &context.plan.stimuli[resolved.stimulus].passes;
        let parts = [(suffers, Role::Target), (acts, Role::Actor), (sees, Role::Witness)];
        let parts = parts.iter().filter(|(plays, role)| *plays && !passes[*role as usize].is_empty());
        if outcome != Outcome::Allowed || parts.clone().next().is_none() {
            return;
        }
        // The event may give a first feeling about someone who is near already, or be judged by their nearness.
        let matters = !(context.plan.relations.is_empty() && context.plan.appraisals.is_empty());
        for other in resolved
            .actor
            .iter()
            .chain(&resolved.target)
            .chain(&resolved.teller)
            .chain(resolved.subjects.iter().map(|(_, it)| it))
        {
            if matters && watched.mind().near.find(other.id).is_some() {
                self.fork_without_subject(other.id, watched);
            }
        }
        let (Event { stimulus, choice, note, is_triggered: triggered, .. }, tick) = (*event, context.now);
        let [actor, target] = [event.actor, event.target].map(|party| party.map(Handle::id));
        let teller = event.hearsay.map(|hearsay| hearsay.teller);
        let missing = [
            Origin::OtherEvents(stimulus),
            Origin::Event { stimulus, tick, number, actor, target, choice, note, triggered, teller },
        ];
        for origin in missing {
            self.fork(origin, watched);
        }
        self.each(|lacks, twin, scratch| {
            for (_, role) in parts.clone().filter(|_| !missing.contains(&lacks)) {
                if context.plan.stimuli[resolved.stimulus].is_random {
                    // A twin draws what the real character does, whatever events it has missed.
                    twin.mind.extras_mut().draws =
                        watched.mind().extras().draws + u64::from(suffers && *role == Role::Actor);
                }
                twin.feel(resolved, *role, context, scratch);
            }
        });
    }

    fn mirror_set(&mut self, index: NodeIndex, value: f32, watched: &Watched) {
        let (node, id) = (&watched.context.plan.nodes[index], watched.program.id(index));
        let origin = if node.kind == NodeKind::Signal { Origin::Signal(id) } else { Origin::Set(id) };
        if node.kind.is_dynamic() || node.limits.sanitize(value) != watched.value(node) {
            self.fork(origin, watched);
        }
        self.each(|lacks, twin, scratch| {
            if lacks != origin || node.kind == NodeKind::Signal {
                twin.set(node, if lacks == origin { 0.0 } else { value }, &watched.context, scratch);
            }
        });
    }
}
