//! Where someone is, and how they walk.

use super::{BOUNDS, RATE};
use affectgraph::Handle;
use eframe::egui::{Pos2, Vec2};

/// How close a body gets to another, or to a stall, in metres.
const ROOM: f32 = 1.55;

/// Where to go.
#[derive(Clone, Copy, Debug)]
pub(super) struct Course {
    pub to: Pos2,
    /// How far short of it to stop.
    pub within: f32,
    /// In metres a second. At 0, the body only turns to face it.
    pub speed: f32,
}

#[derive(Clone, Debug)]
pub struct Body {
    pub handle: Handle,
    pub at: Pos2,
    /// In metres a second.
    pub speed: f32,
    /// Negative for left.
    pub facing: f32,
}

impl Body {
    pub(super) fn new(handle: Handle, at: Pos2) -> Self {
        Self { handle, at, speed: 0.0, facing: BOUNDS.center().x - at.x }
    }

    /// Moves for one step. `obstacles` may include its own place.
    pub(super) fn walk(&mut self, course: Option<Course>, obstacles: &[Pos2]) {
        let offset = course.map_or(Vec2::ZERO, |course| course.to - self.at);
        self.speed = course.filter(|course| offset.length() > course.within).map_or(0.0, |course| course.speed);
        if offset.x.abs() > 0.3 {
            self.facing = offset.x;
        }
        let mut velocity = self.speed * offset.normalized();
        for away in obstacles.iter().map(|obstacle| self.at - *obstacle).filter(|away| away.length() < ROOM) {
            velocity += away.normalized() * 8.0 * (ROOM - away.length());
            // It goes round whatever is ahead, by the shorter way.
            if away.dot(offset) < 0.0 && away.length() < offset.length() {
                let aside = away.rot90().normalized();
                velocity += self.speed * aside * aside.dot(offset).signum();
            }
        }
        self.at = BOUNDS.clamp(self.at + velocity / RATE as f32);
    }
}
