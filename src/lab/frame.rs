//! A game's whole frame on any graph, for `affectgraph bench` and the benchmarks to time.
//!
//! In each frame 1% of a crowd get new neighbours and 1% get an event, the world steps, every Label is read and the outbox
//! is drained. The inputs are seeded, so they are the same in every run.

use crate::{
    DetailId, DetailValue, Error, Event, Handle, Id, NodeId, Program, StimulusId, Tick, World,
    graph::{Body, Detail, NodeKind},
};
use fastrand::Rng;
use std::{hint::black_box, time::Instant};

/// What events are about, when they have subjects among their details.
pub const THINGS: usize = 100;

/// What one frame took and did.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// For each of [`PARTS`](Self::PARTS).
    pub milliseconds: [f64; 4],
    pub events: usize,
    pub notices: usize,
}

impl Frame {
    pub const PARTS: [&str; 4] = ["neighbors", "events", "step", "reads"];

    pub fn total(&self) -> f64 {
        self.milliseconds.iter().sum()
    }
}

pub fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64() * 1e3, result)
}

/// The upper of the two middle figures, if their number is even. There must be at least one.
pub fn median(figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures = Vec::from_iter(figures);
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn with_room<T>(count: usize) -> Result<Vec<T>, Error> {
    let mut list = Vec::new();
    list.try_reserve_exact(count).map_err(|_| Error::OutOfMemory)?;
    Ok(list)
}

/// A crowd with varied traits and stirred emotions, in which nobody knows anybody. Its ids count from 0.
pub fn populate(program: &Program, characters: usize) -> Result<World, Error> {
    let (mut world, mut rng) = (World::new(program.clone(), Tick::per_second(60))?, Rng::with_seed(1));
    world.reserve(characters + THINGS)?;
    for id in 0..characters {
        world.spawn(Id(id as u64)).finish()?;
    }
    program.named().iter().try_for_each(|name| world.bind(name, Id(0)))?;
    let (graph, mut values) = (program.graph(), with_room(characters)?);
    for (name, node) in graph.nodes() {
        let is_varied = matches!(node.kind(), NodeKind::Trait | NodeKind::Emotion) && graph.is_settable(name);
        if let Some(range) = node.range().filter(|_| is_varied) {
            values.clear();
            values.extend((0..characters).map(|_| (range.low + rng.f64() * range.span()) as f32));
            world.set_all(program.node(name)?, &values)?;
        }
    }
    Ok(world)
}

/// A Stimulus with its details, and whether each of those is a number.
type Sendable = (StimulusId, Vec<(DetailId, bool)>);

/// A crowd, and the game that drives it.
pub struct Town {
    pub world: World,
    /// Whether neighbours and events go in one batch each, and not one by one.
    pub is_batched: bool,
    rng: Rng,
    people: Vec<Handle>,
    things: Vec<Handle>,
    neighbors: usize,
    /// For each character in turn, the positions of its neighbours among `people`.
    near: Vec<u32>,
    stimuli: Vec<Sendable>,
    labels: Vec<NodeId>,
    states: Vec<f32>,
}

impl Town {
    /// There must be at least one character.
    pub fn new(program: &Program, characters: usize, neighbors: usize) -> Result<Self, Error> {
        let mut world = populate(program, characters)?;
        for id in characters..characters + THINGS {
            world.spawn_thing(Id(id as u64), &[])?;
        }
        let mut town = Self::around(world, neighbors, Rng::with_seed(2))?;
        town.near.resize(characters * neighbors, 0);
        for who in 0..characters {
            let near = town.meet_strangers(who);
            town.world.set_neighbors(town.people[who], &near)?;
        }
        Ok(town)
    }

    /// The town as it stands, under another graph. With the same stimuli, it gets the inputs that this one would.
    pub fn with_program(&self, program: Program) -> Result<Self, Error> {
        let mut world = World::new(program, Tick::per_second(60))?;
        world.restore(&self.world.snapshot())?;
        let mut town = Self::around(world, self.neighbors, self.rng.clone())?;
        town.near.extend(&self.near);
        Ok(town)
    }

    fn around(world: World, neighbors: usize, rng: Rng) -> Result<Self, Error> {
        let (program, characters) = (world.program(), world.characters().len());
        let (mut stimuli, mut labels) = (Vec::new(), Vec::new());
        for (name, node) in program.graph().nodes() {
            match &node.body {
                // One with a `when` starts itself.
                Body::Stimulus(stimulus) if stimulus.when.is_none() => {
                    let detail =
                        |(name, kind): (_, &_)| Ok((program.detail(name)?, matches!(kind, &Detail::Number(_))));
                    stimuli.push((program.stimulus(name)?, node.details().map(detail).collect::<Result<_, Error>>()?));
                }
                Body::Label(_) => labels.push(program.node(name)?),
                _ => {}
            }
        }
        let handle = |id: usize| world.handle(Id(id as u64));
        let (mut people, mut states) = (with_room(characters)?, with_room(characters)?);
        people.extend((0..characters).filter_map(handle));
        states.resize(characters, 0.0);
        let things = (characters..characters + THINGS).filter_map(handle).collect();
        let near = with_room(characters.saturating_mul(neighbors))?;
        Ok(Self { world, is_batched: false, rng, people, things, neighbors, near, stimuli, labels, states })
    }

    /// They come from anywhere in the crowd, which is the worst case for the cache.
    fn meet_strangers(&mut self, who: usize) -> Vec<(Handle, f32)> {
        let meet = |position: &mut u32| {
            *position = self.rng.usize(..self.people.len()) as u32;
            (self.people[*position as usize], 0.1 + 0.9 * self.rng.f32())
        };
        self.near[who * self.neighbors..][..self.neighbors].iter_mut().map(meet).collect()
    }

    /// Any of the graph's stimuli, done to anyone by a neighbour or, if there are none, by anyone.
    fn deed(&mut self) -> (Event<'static>, Vec<(DetailId, DetailValue)>) {
        let rng = &mut self.rng;
        let (who, (stimulus, details)) =
            (rng.usize(..self.people.len()), &self.stimuli[rng.usize(..self.stimuli.len())]);
        let actor = match self.neighbors {
            0 => rng.usize(..self.people.len()),
            count => self.near[who * count + rng.usize(..count)] as usize,
        };
        let event = Event::new(*stimulus).actor(self.people[actor]).target(self.people[who]);
        let details = details.iter().map(|(detail, is_number)| {
            (*detail, if *is_number { rng.f32().into() } else { self.things[rng.usize(..THINGS)].into() })
        });
        (event, details.collect())
    }

    /// Plays one frame. Drawing its inputs is not timed.
    pub fn frame(&mut self) -> Result<Frame, Error> {
        let touched = self.people.len().div_ceil(100);
        let moves = Vec::from_iter((0..touched).map(|_| {
            let who = self.rng.usize(..self.people.len());
            (self.people[who], self.meet_strangers(who))
        }));
        let events = if self.stimuli.is_empty() { 0 } else { touched };
        let deeds = Vec::from_iter((0..events).map(|_| self.deed()));
        let (world, is_batched) = (&mut self.world, self.is_batched);
        let mut lists = moves.iter().map(|(who, near)| (*who, &near[..]));
        let (moving, moved) = milliseconds(|| match is_batched {
            true => world.set_neighbors_batch(lists),
            false => lists.try_for_each(|(who, near)| world.set_neighbors(who, near)),
        });
        let mut deeds = deeds.iter().map(|(event, details)| event.details(details));
        let (sending, sent) = milliseconds(|| match is_batched {
            true => world.send_batch(deeds).map(drop),
            false => deeds.try_for_each(|event| world.send(event).map(drop)),
        });
        let (stepping, ()) = milliseconds(|| world.step());
        let (reading, notices) = milliseconds(|| {
            self.labels.iter().try_for_each(|label| world.get_all(*label, black_box(&mut self.states)))?;
            Ok(world.drain_outbox().map(black_box).fold(0, |count, _| count + 1))
        });
        let notices = moved.and(sent).and(notices)?;
        Ok(Frame { milliseconds: [moving, sending, stepping, reading], events, notices })
    }
}
