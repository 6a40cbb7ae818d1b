//! The first scene's game, with no window: space and movement. Every decision comes from the graph.
//!
//! Each [`Field::step`] tells the minds what is near, ticks them, and carries out what they picked.

mod creature;
mod graph;
mod ids;
mod recorder;

pub use creature::Creature;
pub use graph::load_graph;
pub use ids::{EMOTIONS, Ids, NEEDS};
pub use recorder::Recorder;

use affectgraph::{Error, Event, Handle, Id, Notice, Pick, Program, StimulusId, Tick, World};

use creature::Motion;
use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};
use fastrand::Rng;
use std::collections::BTreeMap;

/// Steps in a second.
pub const RATE: u32 = 60;
/// The archetypes that live on each plot.
pub const CAST: [&str; 3] = ["Blue", "Yellow", "Pink"];
/// The size of a plot. All lengths are in metres.
pub const PLOT: Vec2 = vec2(12.0, 8.0);
/// Nearness falls evenly from 1 to 0 over this distance.
const SIGHT: f32 = 10.0;
/// The graph takes a nearness of 0.9 as within reach.
pub const REACH: f32 = 0.1 * SIGHT;
/// The hand's speed, in metres a second, that draws the most attention.
const FAST: f32 = 6.0;
/// Steps between two looks around.
const SENSE_EVERY: u64 = 6;
/// Where the hand is while the player's pointer is off the field.
const OUT_OF_SIGHT: Pos2 = pos2(-2.0 * SIGHT, 0.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Apple,
    Puddle,
    Hand,
}

impl Kind {
    /// Its tag in the graph.
    pub fn tag(self) -> &'static str {
        match self {
            Self::Apple => "apple",
            Self::Puddle => "puddle",
            Self::Hand => "hand",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Thing {
    pub handle: Handle,
    pub kind: Kind,
    pub at: Pos2,
}

pub struct Field {
    pub world: World,
    pub ids: Ids,
    pub bounds: Rect,
    /// A creature's id is its index.
    pub creatures: Vec<Creature>,
    pub things: BTreeMap<Id, Thing>,
    hand: Handle,
    hand_was: Pos2,
    next_id: u64,
    rng: Rng,
}

impl Field {
    /// A row of plots, each with a puddle and one of each archetype.
    pub fn new(program: Program, seed: u64, plots: usize) -> Result<Self, Error> {
        let ids = Ids::look_up(&program)?;
        let mut world = World::new(program, Tick::per_second(RATE))?;
        world.set_seed(seed);
        let mut rng = Rng::with_seed(seed);
        let plot = |index: usize| Rect::from_min_size(pos2(index as f32 * PLOT.x, 0.0), PLOT);
        let mut creatures = Vec::new();
        for (index, name) in CAST.into_iter().cycle().take(plots * CAST.len()).enumerate() {
            let handle = world.spawn(Id(index as u64)).archetype(name).finish()?;
            world.set_name(handle, name)?;
            creatures.push(Creature::new(handle, name, random_spot(plot(index / CAST.len()), &mut rng)));
        }
        let hand = world.spawn_thing(Id(creatures.len() as u64), &[Kind::Hand.tag()])?;
        world.set_name(hand, "Hand")?;
        let things = BTreeMap::from([(hand.id(), Thing { handle: hand, kind: Kind::Hand, at: OUT_OF_SIGHT })]);
        let bounds = plot(0).with_max_x(plots as f32 * PLOT.x);
        let mut field =
            Self { world, ids, bounds, creatures, things, hand, hand_was: OUT_OF_SIGHT, next_id: hand.id().0 + 1, rng };
        for index in 0..plots {
            field.place(Kind::Puddle, plot(index).lerp_inside(vec2(0.5, 0.75)))?;
        }
        Ok(field)
    }

    pub fn drop_apple(&mut self, at: Pos2) -> Result<Id, Error> {
        self.place(Kind::Apple, self.bounds.clamp(at))
    }

    /// `None` takes the hand away.
    pub fn move_hand(&mut self, to: Option<Pos2>) {
        self.things.entry(self.hand.id()).and_modify(|hand| hand.at = to.unwrap_or(OUT_OF_SIGHT));
    }

    /// The hand does something to a creature: [`Ids::pet`] or [`Ids::hit`].
    pub fn touch(&mut self, how: StimulusId, creature: Handle) -> Result<(), Error> {
        self.world.send(Event::new(how).actor(self.hand).target(creature)).map(drop)
    }

    /// A noise, which is louder for those nearer to it.
    pub fn clap(&mut self, at: Pos2) -> Result<(), Error> {
        for creature in self.creatures.iter().filter(|creature| creature.at.distance(at) < SIGHT) {
            let loudness = nearness(creature.at.distance(at));
            self.world.send(Event::new(self.ids.noise).actor(self.hand).target(creature.handle).intensity(loudness))?;
        }
        Ok(())
    }

    /// Where a creature or a thing is, unless it is gone.
    pub fn position(&self, id: Id) -> Option<Pos2> {
        self.creature(id).map(|creature| creature.at).or_else(|| self.things.get(&id).map(|thing| thing.at))
    }

    pub fn creature(&self, id: Id) -> Option<&Creature> {
        self.creatures.get(id.0 as usize)
    }

    /// Passes one step's time, and returns what the minds had to tell.
    pub fn step(&mut self) -> Result<Vec<Notice>, Error> {
        if self.world.ticks().is_multiple_of(SENSE_EVERY) {
            self.sense()?;
        }
        self.world.step();
        let notices: Vec<Notice> = self.world.drain_outbox().collect();
        for notice in &notices {
            match notice {
                Notice::Pick(pick) if pick.choice == self.ids.plan => self.carry_out(pick)?,
                Notice::Pick(pick) if Some(pick.choice) == self.ids.gesture => {
                    self.creatures[pick.who.id().0 as usize].watched = pick.subject;
                }
                _ => {}
            }
        }
        self.walk();
        Ok(notices)
    }

    fn place(&mut self, kind: Kind, at: Pos2) -> Result<Id, Error> {
        let handle = self.world.spawn_thing(Id(self.next_id), &[kind.tag()])?;
        self.world.set_name(handle, &format!("{kind:?} {}", self.next_id))?;
        self.next_id += 1;
        self.things.insert(handle.id(), Thing { handle, kind, at });
        Ok(handle.id())
    }

    /// Tells each mind what is near, from which it notices who has come or gone. A big game would ask its spatial index.
    fn sense(&mut self) -> Result<(), Error> {
        let creatures = self.creatures.iter().map(|creature| (creature.handle, creature.at));
        let everything: Vec<_> = creatures.chain(self.things.values().map(|thing| (thing.handle, thing.at))).collect();
        let mut near = Vec::new();
        for Creature { handle: me, at, beside, .. } in &mut self.creatures {
            let others = everything.iter().filter(|(other, there)| (there.x - at.x).abs() < SIGHT && other != me);
            near.clear();
            near.extend(others.map(|(other, there)| (*other, nearness(at.distance(*there)))));
            near.retain(|(_, nearness)| *nearness > 0.0);
            self.world.set_neighbors(*me, &near)?;
            beside.clear();
            beside.extend(near.iter().filter(|near| near.1 > nearness(2.0 * REACH)).map(|near| near.0));
        }
        self.report_hand()
    }

    /// Tells those who can see the hand how fast it has moved since they last looked.
    fn report_hand(&mut self) -> Result<(), Error> {
        let at = self.things[&self.hand.id()].at;
        let speed = std::mem::replace(&mut self.hand_was, at).distance(at) * RATE as f32 / SENSE_EVERY as f32;
        let Some(movement) = self.ids.movement.filter(|_| speed > 0.0) else { return Ok(()) };
        let seeing = self.creatures.iter().filter(|creature| creature.at.distance(at) < SIGHT);
        let seeing = Vec::from_iter(seeing.map(|creature| creature.handle));
        let event = Event::new(movement).actor(self.hand).witnesses(&seeing).intensity((speed / FAST).min(1.0));
        self.world.send(event).map(drop)
    }

    fn carry_out(&mut self, pick: &Pick) -> Result<(), Error> {
        let plan = self.world.program().states(pick.choice)?[pick.state].as_str();
        let creature = &mut self.creatures[pick.who.id().0 as usize];
        (creature.motion, creature.subject) = (Motion::of(plan), pick.subject);
        // The meal has been felt already, by the eater and by whoever else wanted it.
        let subject = pick.subject.and_then(|id| self.things.get(&id).copied());
        if let Some(apple) = subject.filter(|thing| plan == "Eat" && thing.kind == Kind::Apple) {
            self.things.remove(&apple.handle.id());
            self.world.despawn(apple.handle)?;
        }
        Ok(())
    }

    fn walk(&mut self) {
        for index in 0..self.creatures.len() {
            let creature = &self.creatures[index];
            let subject = creature.subject.or(creature.watched).and_then(|id| self.position(id));
            let shove = creature.beside.iter().fold(Vec2::ZERO, |sum, other| sum + self.shove(creature.at, other.id()));
            self.creatures[index].walk(subject, shove, self.bounds, 1.0 / RATE as f32, &mut self.rng);
        }
    }

    /// Keeps a body out of another, and out of the puddle.
    fn shove(&self, at: Pos2, other: Id) -> Vec2 {
        let puddle = self.things.get(&other).filter(|thing| thing.kind == Kind::Puddle).map(|puddle| puddle.at);
        let offset = self.creature(other).map(|other| other.at).or(puddle).map_or(Vec2::ZERO, |there| at - there);
        // A little sideways, so that two who meet head on slip past each other.
        (offset + 0.3 * offset.rot90()).normalized() * 15.0 * (0.95 * REACH - offset.length()).max(0.0)
    }
}

fn nearness(distance: f32) -> f32 {
    1.0 - distance / SIGHT
}

/// Any point of a rectangle, each as likely.
pub fn random_spot(within: Rect, rng: &mut Rng) -> Pos2 {
    within.lerp_inside(vec2(rng.f32(), rng.f32()))
}
