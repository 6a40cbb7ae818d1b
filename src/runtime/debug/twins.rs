//! The twins of one watched character: when they are forked, and which gives way when there is no room.

use super::{Deliberation, Origin};
use crate::{
    Id, Program,
    compile::{ChangeMask, ChoiceIndex, NodePlan, Start},
    graph::NodeKind,
    runtime::{
        Character, Context, Crowd, Handle, LANES, Mind, Neighbor, NeighborIter, Refresh, Scratch, SubjectRef,
        write_values,
    },
};
use index_vec::IndexVec;

/// Many neighbours must leave room for events.
const MOST_SUBJECTS: usize = LANES / 2;
/// How many Signals share the block, and how many more may have twins besides.
const SIGNALS: (usize, usize) = (8, 960);
/// A twin that differs by less than this share of a range has become the real character again.
const ALIKE: f64 = 1e-5;

#[derive(Clone, Debug)]
pub(crate) struct Watch {
    pub who: Handle,
    /// One block, unless many Signals are at work.
    pub twins: Crowd,
    /// By twin: what it lives without, and the value of `inputs` when it was forked.
    lacks: Vec<(Origin, u64)>,
    inputs: u64,
    pub events_seen: u64,
    pub deliberations: IndexVec<ChoiceIndex, Option<Deliberation>>,
    /// Apart from the world's, so that no label change of a twin reaches the outbox.
    pub scratch: Scratch,
}

/// The real character.
pub(crate) struct Watched<'a> {
    pub crowd: &'a Crowd,
    pub row: usize,
    /// Its neighbours, as they are once the change in hand is made.
    pub near: NeighborIter<'a>,
    pub program: &'a Program,
    pub context: Context<'a>,
}

impl<'a> Watched<'a> {
    /// With other neighbours.
    pub fn among(&self, near: &'a [Neighbor]) -> Self {
        Self { near: near.into(), ..*self }
    }

    pub fn mind(&self) -> &Mind {
        &self.crowd.minds[self.row]
    }

    pub fn value(&self, node: &NodePlan) -> f32 {
        self.crowd.value(self.row, node.slot)
    }

    fn feels_about(&self, other: SubjectRef) -> bool {
        let mut sentiments = self.context.plan.sentiments.iter_enumerated();
        // A steady push gives a feeling about whoever is near, and a Formula may read anyone.
        !self.context.plan.steady_pushes.is_empty()
            || self.context.plan.subject_changes != 0
            || sentiments.any(|(index, plan)| self.mind().feeling(index, other, &self.context).value(plan) != 0.0)
    }

    /// Whether an origin goes on acting without any further input.
    fn is_active(&self, origin: Origin) -> bool {
        match origin {
            Origin::Nearby(subject) => self.near.holds(subject),
            Origin::Signal(node) => {
                let node = &self.context.plan.nodes[node.index()];
                self.value(node) != node.limits.sanitize(0.0)
            }
            _ => false,
        }
    }
}

impl Watch {
    /// Forks a twin for each origin that is at work already.
    pub fn begin(who: Handle, watched: &Watched) -> Self {
        let twins = Crowd::new(watched.crowd.widths);
        let mut watch = Self {
            who,
            twins,
            lacks: Vec::new(),
            inputs: 0,
            events_seen: 0,
            deliberations: vec![None; watched.context.plan.choices.len()].into(),
            scratch: Scratch::default(),
        };
        let context = &watched.context;
        // Before the first tick a Label has no past to hold on to.
        let cause = if context.now == 0 { Refresh::Spawn } else { Refresh::Write(ChangeMask::MAX) };
        if let Some(twin) = watch.fork(Origin::Start, watched) {
            let mut twin = watch.twins.character(twin);
            make_new(&mut twin, context);
            twin.refresh(cause, context, &mut watch.scratch);
        }
        for (position, node) in context.plan.nodes.iter_enumerated().filter(|(_, node)| node.kind == NodeKind::Signal) {
            let origin = Origin::Signal(watched.program.id(position));
            if watched.is_active(origin)
                && let Some(twin) = watch.fork(origin, watched)
            {
                let mut twin = watch.twins.character(twin);
                write_values(&mut twin.lane, node, &[0.0], context.tape);
                twin.refresh(cause, context, &mut watch.scratch);
            }
        }
        watch.follow_nearness(watched);
        watch
    }

    pub fn origins(&self) -> impl Iterator<Item = Origin> {
        self.lacks.iter().map(|(origin, _)| *origin)
    }

    /// Changes every twin, and counts that as one input.
    pub fn each(&mut self, mut change: impl FnMut(Origin, &mut Character, &mut Scratch)) {
        for (twin, (origin, _)) in self.lacks.iter().enumerate() {
            change(*origin, &mut self.twins.character(twin), &mut self.scratch);
        }
        self.scratch.transitions.clear();
        self.scratch.relistings.clear();
        self.inputs += 1;
    }

    /// Gives each twin the real character's neighbours, but for the one that it lives without.
    pub fn follow_nearness(&mut self, watched: &Watched) {
        // A neighbour toward whom nothing is felt needs no twin yet.
        for near in watched.near.clone().filter(|near| watched.feels_about(near.reference())) {
            self.fork_without_subject(near.id, watched);
        }
        self.each(|lacks, twin, scratch| {
            let wanted = watched.near.clone().filter(|near| lacks != Origin::Nearby(near.id));
            if !twin.mind.has_neighbors(wanted.clone()) {
                twin.set_neighbors(&Vec::from_iter(wanted.copied()), &watched.context, scratch);
            }
        });
    }

    pub fn fork_without_subject(&mut self, subject: Id, watched: &Watched) {
        let origin = Origin::Nearby(subject);
        if self.origins().any(|known| known == origin) {
            return;
        }
        let is_subject = |origin: Origin| matches!(origin, Origin::Nearby(_));
        if self.origins().filter(|origin| is_subject(*origin)).count() >= MOST_SUBJECTS {
            // Measuring a twin goes over all its feelings, and this is asked for each neighbour who has none.
            if self.origins().all(|origin| !is_subject(origin) || watched.is_active(origin)) {
                return;
            }
            let gone = self.faintest(watched, |origin, _| is_subject(origin) && !watched.is_active(origin));
            let Some(twin) = gone else { return };
            self.remove(twin);
        }
        if let Some(twin) = self.fork(origin, watched) {
            let mut twin = self.twins.character(twin);
            let others = Vec::from_iter(twin.mind.near.iter().filter(|near| near.id != subject).copied());
            twin.set_neighbors(&others, &watched.context, &mut self.scratch);
        }
    }

    /// Copies the real character for an origin that has no twin yet, if room can be made.
    pub fn fork(&mut self, origin: Origin, watched: &Watched) -> Option<usize> {
        if self.origins().any(|known| known == origin) {
            return None;
        }
        // A Signal's twin can never give way, so those beyond a few get room of their own.
        let signals = self.origins().filter(|origin| matches!(origin, Origin::Signal(_))).count();
        if self.lacks.len() >= LANES + signals.saturating_sub(SIGNALS.0).min(SIGNALS.1) {
            let is_event = |origin| matches!(origin, Origin::Event { .. });
            // The twin of an event's Stimulus still accounts for it, and a twin that hardly differs can be forked again.
            let spare =
                self.faintest(watched, |known, apart| is_event(known) || apart < ALIKE && !watched.is_active(known));
            self.remove(
                spare.or_else(|| self.faintest(watched, |known, _| !is_event(origin) && !watched.is_active(known)))?,
            );
        }
        let twin = self.twins.push_copy(watched.crowd, watched.row);
        self.lacks.push((origin, self.inputs));
        Some(twin)
    }

    fn remove(&mut self, twin: usize) {
        self.twins.swap_remove(twin);
        self.lacks.swap_remove(twin);
    }

    /// A twin that was forked for the present input has had no chance to differ, and is passed over.
    fn faintest(&self, watched: &Watched, may_go: impl Fn(Origin, f64) -> bool) -> Option<usize> {
        let older = self.lacks.iter().enumerate().filter(|(_, (_, forked))| *forked != self.inputs);
        let measured = older.map(|(twin, (origin, _))| (twin, *origin, self.distance(twin, watched)));
        let spare = measured.filter(|(_, origin, apart)| may_go(*origin, *apart));
        spare.min_by(|a, b| a.2.total_cmp(&b.2)).map(|(twin, ..)| twin)
    }

    /// How far a twin is from the real character, summed over its values and feelings, in ranges.
    fn distance(&self, twin: usize, watched: &Watched) -> f64 {
        let (context, minds) = (&watched.context, [watched.mind(), &self.twins.minds[twin]]);
        let held = context.plan.nodes.iter().filter(|node| node.settable || node.relation().is_some());
        let values = held.map(|node| {
            f64::from(
                (watched.value(node) - self.twins.value(twin, node.slot)).abs() / (node.limits.high - node.limits.low),
            )
        });
        let feelings = minds[0].entries(context).map(|entry| {
            let limits = context.plan.sentiments[entry.sentiment].sum.limits;
            let apart = match minds[1].entry_of(entry.sentiment, entry.subject, context) {
                Some(other) if (other.learned, other.age) == (entry.learned, entry.age) => 0.0,
                other => entry.learned_now(context) - other.map_or(0.0, |other| other.learned_now(context)),
            };
            apart.abs() / f64::from(limits.high - limits.low)
        });
        values.chain(feelings).sum()
    }
}

/// Puts the dynamic nodes where a new character's start, and clears what was learned.
fn make_new(twin: &mut Character, context: &Context) {
    for node in context.plan.nodes.iter() {
        let Some(dynamic) = context.plan.dynamic(node) else { continue };
        let level = match dynamic.start {
            Start::Shared(level) => level,
            Start::Own(slot) => *twin.lane.value(slot),
        };
        write_values(&mut twin.lane, node, &[level], context.tape);
    }
    twin.mind.feelings.cells_mut().for_each(|cell| cell.learned = 0.0);
    twin.mind.replace_records(&[]);
    twin.rebuild_sums(u64::MAX, context);
}
