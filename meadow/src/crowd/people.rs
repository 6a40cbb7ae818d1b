//! Where people stand and how they move.

use super::{GROUND, PEOPLE, TICKS_PER_SECOND};
use eframe::egui::{Pos2, Vec2, pos2, vec2};
use fastrand::Rng;

const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// Metres a second, at full fear.
const RUNNING_SPEED: f32 = 4.5;
/// The share of the way home that is walked in a second.
const HOMING: f32 = 0.4;
/// Above this fear, people run on without looking.
const BLIND_FEAR: f32 = 0.3;
/// Like keeps company with like: an archetype, how many groups it forms, and their least radius in metres.
const GROUPS: [(&str, usize, f32); 2] = [("Steady", 16, 7.0), ("Jumpy", 14, 12.0)];
const EVERYONE_ELSE: &str = "Ordinary";

pub struct Person {
    pub place: Pos2,
    home: Pos2,
    /// The axes of the loop that they stroll around their home.
    ramble: [Vec2; 2],
    heading: Vec2,
}

impl Person {
    /// Moves for one tick. `stroll` is a unit vector that turns with time.
    pub fn walk(&mut self, fear: f32, to_safety: Vec2, stroll: Vec2) {
        if fear < BLIND_FEAR && to_safety.length_sq() > 1e-4 {
            self.heading = to_safety.normalized() + self.ramble[0] * 0.2;
        }
        let goal = self.home + self.ramble[0] * stroll.x + self.ramble[1] * stroll.y;
        let velocity = self.heading * (RUNNING_SPEED * fear) + (goal - self.place) * (HOMING * (1.0 - fear));
        self.place = (self.place + velocity * TICK).clamp(Pos2::ZERO, GROUND.to_pos2());
    }
}

/// Everyone, spread evenly over the ground, with the names of their archetypes.
pub fn gather(seed: u64) -> impl Iterator<Item = (Person, &'static str)> {
    let mut random = Rng::with_seed(seed);
    let mut groups = Vec::new();
    for (archetype, count, radius) in GROUPS {
        for _ in 0..count {
            let centre = pos2(random.f32() * GROUND.x, random.f32() * GROUND.y);
            groups.push((archetype, centre, radius * (1.0 + random.f32())));
        }
    }
    (0..PEOPLE).map(move |index| {
        // Steps of the golden ratio leave no gaps, and going down the ground keeps neighbours close in memory.
        let across = (index as f64 * 0.618_033_988_749_895).fract() as f32;
        let home = pos2(across * GROUND.x, index as f32 / PEOPLE as f32 * GROUND.y);
        let ramble = [(); 2].map(|()| vec2(random.f32() - 0.5, random.f32() - 0.5) * 3.0);
        let group = groups.iter().find(|(_, centre, radius)| (home + ramble[1]).distance(*centre) < *radius);
        let place = (home + ramble[0] * 0.5).clamp(Pos2::ZERO, GROUND.to_pos2());
        (Person { place, home, ramble, heading: ramble[0] * 0.5 }, group.map_or(EVERYONE_ELSE, |group| group.0))
    })
}
