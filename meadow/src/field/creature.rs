//! A creature's body: where it is, and how it moves to carry out its mind's plan.

use super::{REACH, random_spot};
use affectgraph::{Handle, Id};
use eframe::egui::{Pos2, Rect, Vec2};
use fastrand::Rng;

// In metres a second.
const STROLL: f32 = 0.7;
const WALK: f32 = 1.5;
const RUN: f32 = 3.0;

/// What the game can make a body do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Stand,
    Toward(f32),
    Away(f32),
    Roam(f32),
}

impl Motion {
    /// The motion for a state of the graph's `Plan`. A state that the game does not know is acted out on the spot.
    pub fn of(plan: &str) -> Self {
        match plan {
            "Approach" | "Beg" => Self::Toward(WALK),
            "Attack" => Self::Toward(RUN),
            "Flee" => Self::Away(RUN),
            "Leave" => Self::Away(STROLL),
            "Wander" => Self::Roam(STROLL),
            "Search" => Self::Roam(1.5 * STROLL),
            _ => Self::Stand,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Creature {
    pub handle: Handle,
    /// Its archetype.
    pub name: &'static str,
    pub at: Pos2,
    /// In metres a second.
    pub velocity: Vec2,
    /// The direction in which it looks.
    pub gaze: Vec2,
    pub(super) motion: Motion,
    /// Whom or what its plan is toward.
    pub(super) subject: Option<Id>,
    /// Whom or what its gesture is toward.
    pub(super) watched: Option<Id>,
    /// Those who are close enough to bump into before it next looks around.
    pub(super) beside: Vec<Handle>,
    waypoint: Pos2,
    /// Seconds until it roams on.
    pause: f32,
}

impl Creature {
    pub(super) fn new(handle: Handle, name: &'static str, at: Pos2) -> Self {
        let (velocity, gaze, motion) = (Vec2::ZERO, Vec2::DOWN, Motion::Stand);
        Self {
            handle,
            name,
            at,
            velocity,
            gaze,
            motion,
            subject: None,
            watched: None,
            beside: Vec::new(),
            waypoint: at,
            pause: 0.0,
        }
    }

    /// Moves for `seconds`. `subject` is where its plan's subject is, or else what it looks at.
    /// `shove` keeps it out of other bodies.
    pub(super) fn walk(&mut self, subject: Option<Pos2>, shove: Vec2, bounds: Rect, seconds: f32, rng: &mut Rng) {
        let offset = subject.map_or(Vec2::ZERO, |subject| subject - self.at);
        let wanted = match self.motion {
            Motion::Toward(speed) if offset.length() > 0.85 * REACH => speed * offset.normalized(),
            Motion::Away(speed) => -speed * offset.normalized(),
            Motion::Roam(speed) => speed * self.roam(bounds, seconds, rng),
            Motion::Toward(_) | Motion::Stand => Vec2::ZERO,
        };
        if let Some(direction) = [wanted, offset].into_iter().find(|direction| *direction != Vec2::ZERO) {
            self.gaze = direction.normalized();
        }
        self.velocity += (wanted - self.velocity) * (10.0 * seconds).min(1.0);
        self.at = bounds.clamp(self.at + (self.velocity + shove) * seconds);
    }

    fn roam(&mut self, bounds: Rect, seconds: f32, rng: &mut Rng) -> Vec2 {
        if self.at.distance(self.waypoint) < REACH {
            self.waypoint = random_spot(Rect::from_center_size(self.at, Vec2::splat(12.0)).intersect(bounds), rng);
            self.pause = 2.5 * rng.f32();
        }
        self.pause -= seconds;
        if self.pause > 0.0 { Vec2::ZERO } else { (self.waypoint - self.at).normalized() }
    }
}
