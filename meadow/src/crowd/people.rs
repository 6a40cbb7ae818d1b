//! Where people stand, whom they see and how they move.

use super::{GROUND, PEOPLE, TICKS_PER_SECOND};
use eframe::egui::{Pos2, Vec2, lerp, pos2, vec2};
use fastrand::Rng;
use std::{array, f32::consts::TAU, ops::Range};

pub const NEIGHBORS: usize = 8;
/// The least and the greatest distance to a neighbour, in metres.
const SIGHT: [f32; 2] = [3.0, 9.0];
/// Each person has one cell of a grid. Going row by row keeps neighbours close in memory.
const COLUMNS: usize = 400;
const CELL: Vec2 = vec2(GROUND.x / COLUMNS as f32, GROUND.y / (PEOPLE / COLUMNS) as f32);
const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// Metres a second, at full fear.
const RUNNING_SPEED: f32 = 4.5;
/// The share of the way home that is walked in a second.
const HOMING: f32 = 0.4;
/// Between these fears people look for a way out. Above them, they run on without looking.
const UNEASY: Range<f32> = 0.01..0.3;
/// Like keeps company with like: an archetype, how many groups it forms, and their least radius in metres.
const GROUPS: [(&str, usize, f32); 2] = [("Steady", 16, 7.0), ("Jumpy", 14, 12.0)];
const EVERYONE_ELSE: &str = "Ordinary";

pub struct Person {
    pub place: Pos2,
    /// The index of each neighbour, and the direction in which they stand.
    pub neighbors: [(usize, Vec2); NEIGHBORS],
    home: Pos2,
    /// The axes of the loop that they stroll around their home.
    ramble: [Vec2; 2],
    heading: Vec2,
}

impl Person {
    /// Moves for one tick. `fears` has everyone's, and `stroll` is a unit vector that turns with time.
    pub fn walk(&mut self, fear: f32, fears: &[f32], stroll: Vec2) {
        if UNEASY.contains(&fear) {
            let to_safety = self.neighbors.iter().fold(Vec2::ZERO, |sum, &(index, way)| sum - way * fears[index]);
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
        let cell = vec2((index % COLUMNS) as f32 + random.f32(), (index / COLUMNS) as f32 + random.f32());
        let home = (cell * CELL).to_pos2();
        let facing = random.f32() * TAU;
        let neighbors = array::from_fn(|turn| {
            let way = Vec2::angled(facing + turn as f32 * TAU / NEIGHBORS as f32);
            let step = way * lerp(SIGHT[0]..=SIGHT[1], random.f32());
            // At the edge of the ground, people look inward.
            let step = vec2(inward(home.x, step.x, GROUND.x), inward(home.y, step.y, GROUND.y));
            (index_at(home + step), step.normalized())
        });
        let ramble = [(); 2].map(|()| vec2(random.f32() - 0.5, random.f32() - 0.5) * 3.0);
        let group = groups.iter().find(|(_, centre, radius)| (home + ramble[1]).distance(*centre) < *radius);
        let place = (home + ramble[0] * 0.5).clamp(Pos2::ZERO, GROUND.to_pos2());
        (
            Person { place, neighbors, home, ramble, heading: ramble[0] * 0.5 },
            group.map_or(EVERYONE_ELSE, |group| group.0),
        )
    })
}

fn inward(from: f32, step: f32, end: f32) -> f32 {
    if (0.0..end).contains(&(from + step)) { step } else { -step }
}

/// The person whose home is in the cell of this place.
fn index_at(place: Pos2) -> usize {
    let cell = place.to_vec2() / CELL;
    (cell.y as usize).min(PEOPLE / COLUMNS - 1) * COLUMNS + (cell.x as usize).min(COLUMNS - 1)
}
