//! The second scene's game, with no window: space, sight and movement. Every decision and line comes from the graph.
//!
//! The game sends one event for each of the player's deeds, and says who is within earshot. The villagers do the rest.

mod body;
mod cast;
mod graph;

pub use body::Body;
pub use cast::{BOUNDS, PLAYER, RESIDENTS, Resident, Site};
pub use graph::{Ids, load_graph};

use crate::art::Wares;
use affectgraph::{Error, Event, Handle, Id, NodeId, Notice, Program, Tick, World};
use body::Course;
use eframe::egui::{Pos2, Vec2, vec2};
use fastrand::Rng;

/// Steps in a second.
pub const RATE: u32 = 60;
/// How far off a deed is seen, in metres.
pub const SIGHT: f32 = 4.5;
/// Nearness falls evenly from 1 to 0 over this distance.
const EARSHOT: f32 = 2.3;
/// How close one goes to deal with someone.
const REACH: f32 = 1.75;
/// Where one stands at a stall, from its foot. Behind it, one would be hidden.
const COUNTER: Vec2 = vec2(0.0, 1.8);
/// Steps between two looks around.
const SENSE_EVERY: u64 = 6;
const DAY: std::time::Duration = std::time::Duration::from_hours(24);

// In metres a second.
const STROLL: f32 = 1.1;
const HURRY: f32 = 1.7;
const RUN: f32 = 4.5;

/// What the player can do. Each number is a villager's index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Give(usize),
    Apologise(usize),
    PickPocket(usize),
    RobStall(usize),
}

/// What the player is on the way to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Walk(Pos2),
    Do(Deed),
}

/// Something for the screen to show.
#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    /// With the villagers who saw it, besides the one that it was done to.
    Done(Deed, Vec<usize>),
    Said {
        who: usize,
        choice: NodeId,
        text: String,
    },
}

#[derive(Clone, Debug)]
pub struct Villager {
    pub resident: &'static Resident,
    pub body: Body,
    site: Handle,
    /// What a thief gets at the site.
    wares: Handle,
}

pub struct Village {
    pub world: World,
    pub ids: Ids,
    /// A villager's id is its index.
    pub villagers: Vec<Villager>,
    /// The player has no mind, and is a thing.
    pub player: Body,
    pub order: Option<Order>,
    purse: Handle,
}

impl Village {
    pub fn new(program: Program, seed: u64) -> Result<Self, Error> {
        let (ids, restlessness) = (Ids::look_up(&program)?, program.node("Restlessness")?);
        let (mut world, mut rng) = (World::new(program, Tick::per_second(RATE))?, Rng::with_seed(seed));
        world.set_seed(seed);
        let mut villagers = Vec::new();
        for (id, resident) in (0..).zip(&RESIDENTS) {
            let handle = world.spawn(Id(id)).archetype(resident.archetype).finish()?;
            world.set_name(handle, resident.name)?;
            world.set(handle, restlessness, rng.f32())?;
            // A stall has its keeper's faction, so that a theft from it is a theft from that side.
            let noun = if resident.wares().is_some() { "stall" } else { "workplace" };
            let faction = resident.archetype.to_lowercase();
            let site = add_thing(&mut world, &format!("{}'s {noun}", resident.name), &[&faction])?;
            let wares = add_thing(&mut world, resident.wares().map_or("nothing", Wares::name), &[])?;
            villagers.push(Villager { resident, body: Body::new(handle, resident.post), site, wares });
        }
        let (player, purse) = (add_thing(&mut world, PLAYER, &[])?, add_thing(&mut world, "the purse", &[])?);
        world.bind("player", player.id())?;
        introduce(&mut world, &villagers)?;
        Ok(Self { world, ids, villagers, player: Body::new(player, cast::ENTRANCE), order: None, purse })
    }

    /// What a villager thinks of the player.
    pub fn opinion(&self, who: usize) -> Result<f32, Error> {
        self.world.feeling(self.villagers[who].body.handle, self.ids.opinion, self.player.handle)
    }

    /// Where a deed would be done.
    pub fn place_of(&self, deed: Deed) -> Pos2 {
        match deed {
            Deed::Give(who) | Deed::Apologise(who) | Deed::PickPocket(who) => self.villagers[who].body.at,
            Deed::RobStall(keeper) => self.villagers[keeper].resident.site_at,
        }
    }

    /// Where the player heads to do it.
    pub fn spot_for(&self, deed: Deed) -> Pos2 {
        self.place_of(deed) + if matches!(deed, Deed::RobStall(_)) { COUNTER } else { Vec2::ZERO }
    }

    /// Who would see a deed if it were done now, besides the one that it is done to.
    pub fn witnesses(&self, deed: Deed) -> Vec<usize> {
        let is_target = |who| matches!(deed, Deed::Give(to) | Deed::Apologise(to) | Deed::PickPocket(to) if to == who);
        let sees = |who: usize| self.villagers[who].body.at.distance(self.place_of(deed)) < SIGHT;
        (0..self.villagers.len()).filter(|who| sees(*who) && !is_target(*who)).collect()
    }

    /// A villager or the player.
    pub fn body(&self, id: Id) -> Option<&Body> {
        self.bodies().find(|body| body.handle.id() == id)
    }

    /// Lets a day pass at once, so that memories fade.
    pub fn wait_a_day(&mut self) -> Result<(), Error> {
        self.world.skip(DAY)
    }

    /// Passes one step's time.
    pub fn step(&mut self) -> Result<Vec<Happening>, Error> {
        let mut happenings = Vec::new();
        if let Some(Order::Do(deed)) = self.order
            && self.player.at.distance(self.spot_for(deed)) <= REACH
        {
            self.order = None;
            happenings.push(self.commit(deed)?);
        }
        if self.world.ticks().is_multiple_of(SENSE_EVERY) {
            self.sense()?;
        }
        self.world.step();
        for notice in Vec::from_iter(self.world.drain_outbox()) {
            if let (Notice::Pick(pick), Some(line)) = (&notice, self.world.line(&notice)) {
                happenings.push(Happening::Said {
                    who: pick.who.id().0 as usize,
                    choice: pick.choice,
                    text: line.text,
                });
            }
        }
        self.walk()?;
        Ok(happenings)
    }

    fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.villagers.iter().map(|villager| &villager.body).chain([&self.player])
    }

    /// The only event that the game ever sends.
    fn commit(&mut self, deed: Deed) -> Result<Happening, Error> {
        let (ids, handle) = (&self.ids, |who: usize| self.villagers[who].body.handle);
        let (stimulus, target, item) = match deed {
            Deed::Give(who) => (ids.help, handle(who), None),
            Deed::Apologise(who) => (ids.apology, handle(who), None),
            Deed::PickPocket(who) => (ids.theft, handle(who), Some(self.purse)),
            // The target is the stall, since its keeper may be out, and must then hear of it like anyone else.
            Deed::RobStall(keeper) => (ids.theft, self.villagers[keeper].site, Some(self.villagers[keeper].wares)),
        };
        let seen_by = self.witnesses(deed);
        let witnesses = Vec::from_iter(seen_by.iter().copied().map(handle));
        let details = Vec::from_iter(item.map(|item| (ids.item, item.into())));
        let event = Event::new(stimulus).actor(self.player.handle).target(target);
        self.world.send(event.witnesses(&witnesses).details(&details))?;
        Ok(Happening::Done(deed, seen_by))
    }

    fn sense(&mut self) -> Result<(), Error> {
        for Villager { body: me, .. } in &self.villagers {
            let others = self.bodies().filter(|other| other.handle != me.handle);
            let near = others.map(|other| (other.handle, 1.0 - me.at.distance(other.at) / EARSHOT));
            let near = Vec::from_iter(near.filter(|(_, nearness)| *nearness > 0.0));
            self.world.set_neighbors(me.handle, &near)?;
        }
        Ok(())
    }

    /// The way to carry out a villager's `Errand`. One that the game does not know is done on the spot.
    fn course(&self, villager: &Villager) -> Result<Option<Course>, Error> {
        let (who, errand) = (villager.body.handle, self.ids.errand);
        let subject = self.world.pick(who, errand)?.subject.and_then(|id| self.body(id));
        let toward = |speed| subject.map(|subject| Course { to: subject.at, within: REACH, speed });
        Ok(match self.world.state(who, errand)? {
            "Work" => Some(Course { to: villager.resident.post, within: 0.3, speed: STROLL }),
            "Visit" | "Chat" => toward(STROLL),
            "Bring news" | "Answer" => toward(HURRY),
            _ => toward(0.0),
        })
    }

    fn walk(&mut self) -> Result<(), Error> {
        let sites = RESIDENTS.iter().map(|resident| resident.site_at);
        let obstacles = Vec::from_iter(self.bodies().map(|body| body.at).chain(sites));
        for who in 0..self.villagers.len() {
            let course = self.course(&self.villagers[who])?;
            self.villagers[who].body.walk(course, &obstacles);
        }
        // A spot that something else takes up cannot be reached, so beside it is near enough.
        let (at, is_taken) = (self.player.at, |spot: Pos2| {
            obstacles.iter().any(|it| *it != self.player.at && it.distance(spot) < REACH)
        });
        let course = self.order.map(|order| match order {
            Order::Walk(to) => {
                Course { to: BOUNDS.clamp(to), within: if is_taken(to) { REACH } else { 0.1 }, speed: RUN }
            }
            Order::Do(deed) => Course { to: self.spot_for(deed), within: REACH, speed: RUN },
        });
        self.order.take_if(|order| {
            matches!(order, Order::Walk(_)) && course.is_some_and(|it| at.distance(it.to) <= it.within)
        });
        self.player.walk(course, &obstacles);
        Ok(())
    }
}

fn add_thing(world: &mut World, name: &str, tags: &[&str]) -> Result<Handle, Error> {
    let id = Id((RESIDENTS.len() + world.things().len()) as u64);
    let handle = world.spawn_thing(id, tags)?;
    world.set_name(handle, name)?;
    Ok(handle)
}

/// Fills in the graph's tables: who owns what, works where, knows whom, and is whose kin.
fn introduce(world: &mut World, villagers: &[Villager]) -> Result<(), Error> {
    for me in villagers {
        let mut ties = vec![("Owns", me.site), ("Workplace", me.site)];
        for other in villagers.iter().filter(|other| other.body.handle != me.body.handle) {
            ties.push(("Acquaintance", other.body.handle));
            if me.resident.kin == Some(other.resident.name) {
                ties.extend([("Kin", other.body.handle), ("Kin", other.site)]);
            }
        }
        for (table, subject) in ties {
            world.set_standing(me.body.handle, world.program().node(table)?, subject.id(), Some(1.0))?;
        }
    }
    Ok(())
}
