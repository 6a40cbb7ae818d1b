//! Draws the field. Faces and poses are read from the minds' Labels and Choices.

use crate::{
    art::{self, Bubble, Emotion, Face, Hand, Level, Pose},
    field::{Creature, Field, Kind, RATE},
};
use affectgraph::{Error, Handle};
use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, emath::TSTransform, vec2};

/// A creature's width, in metres.
pub const BODY: f32 = 1.05;
const APPLE: f32 = 0.46;
/// Seconds in which an apple is drawn down to its core.
const MEAL: f32 = 2.0;

pub struct Picture {
    painter: Painter,
    rect: Rect,
    /// From metres to points.
    to_screen: TSTransform,
    time: f32,
}

impl Picture {
    pub fn new(painter: Painter, rect: Rect, bounds: Rect, time: f32) -> Self {
        // The hedge, and the heads of those at the back, need room at the top.
        let shown = bounds.expand2(vec2(0.8, 0.4)).with_min_y(bounds.top() - 2.0);
        let scale = (rect.size() / shown.size()).min_elem().max(1.0);
        Self { painter, rect, to_screen: TSTransform::new(rect.center() - shown.center() * scale, scale), time }
    }

    /// The spot under the pointer, which hovers at the height of a creature's face.
    pub fn on_field(&self, pointer: Pos2) -> Pos2 {
        self.to_screen.inverse() * pointer + vec2(0.0, 0.4 * BODY)
    }

    pub fn draw(&self, field: &Field, selected: Handle) -> Result<(), Error> {
        let (painter, metre) = (&self.painter, self.to_screen.scaling);
        art::ground(painter, self.rect, BODY * metre, self.time);
        for thing in field.things.values() {
            match thing.kind {
                Kind::Puddle => art::puddle(painter, self.to_screen * thing.at, vec2(0.9, 0.55) * metre, self.time),
                Kind::Apple => art::apple(painter, self.to_screen * thing.at, APPLE * metre, 0.0),
                Kind::Hand => {}
            }
        }
        let mut back_to_front: Vec<&Creature> = field.creatures.iter().collect();
        back_to_front.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
        for creature in &back_to_front {
            if creature.handle == selected {
                let (radii, stroke) = (vec2(0.68, 0.22) * BODY * metre, Stroke::new(0.04 * metre, Color32::WHITE));
                painter.add(Shape::ellipse_stroke(self.to_screen * creature.at, radii, stroke));
            }
            self.creature(field, creature)?;
        }
        let around = |creature: &Creature, width: f32| {
            self.to_screen * Rect::from_center_size(creature.at - vec2(0.0, 0.5 * BODY), Vec2::splat(width * BODY))
        };
        let mut clear: Vec<Rect> = field.creatures.iter().map(|creature| around(creature, 0.9)).collect();
        for creature in &field.creatures {
            let [goal, plan] = [field.ids.goal, field.ids.plan].map(|node| field.world.state(creature.handle, node));
            if let Some((kind, words)) = line(goal?, plan?) {
                clear.push(art::bubble(painter, around(creature, 1.5), 0.21 * metre, kind, words, &clear));
            }
        }
        Ok(())
    }

    pub fn hand(&self, pointer: Pos2, look: Hand, sound: Option<&str>) {
        let metre = self.to_screen.scaling;
        art::hand(&self.painter, pointer, 0.65 * metre, look, self.time);
        if let Some(sound) = sound {
            let hand = Rect::from_center_size(pointer, Vec2::splat(0.8 * metre));
            art::bubble(&self.painter, hand, 0.3 * metre, Bubble::Speech, sound, &[]);
        }
    }

    fn creature(&self, field: &Field, creature: &Creature) -> Result<(), Error> {
        let (ids, metre) = (&field.ids, self.to_screen.scaling);
        let state = |node| field.world.state(creature.handle, node);
        let face = face(state(ids.face)?, state(ids.level)?);
        let look = art::Creature {
            color: color(creature),
            facing: creature.gaze.x,
            face,
            pose: pose(state(ids.reflex)?, state(ids.plan)?, ids.gesture.map(state).transpose()?, creature.velocity),
            hat: None,
        };
        let own_time = self.time + 1.3 * creature.handle.id().0 as f32;
        art::creature(&self.painter, self.to_screen * creature.at, BODY * metre, &look, own_time);
        if look.pose == Pose::Eating {
            let steps = field.world.ticks() - field.world.pick(creature.handle, ids.plan)?.tick;
            let held = self.to_screen * (creature.at + vec2(0.3 * look.facing.signum(), 0.02));
            art::apple(&self.painter, held, APPLE * metre, (steps as f32 / RATE as f32 / MEAL).min(1.0));
        }
        Ok(())
    }
}

pub fn color(creature: &Creature) -> Color32 {
    match creature.name {
        "Blue" => art::BLUE,
        "Pink" => art::PINK,
        _ => art::YELLOW,
    }
}

pub fn face(face: &str, level: &str) -> Face {
    let emotion = match face {
        "Happy" => Emotion::Happiness,
        "Angry" => Emotion::Anger,
        "Sad" => Emotion::Sadness,
        "Afraid" => Emotion::Fear,
        "Disgusted" => Emotion::Disgust,
        "Surprised" => Emotion::Surprise,
        _ => return Face::Neutral,
    };
    match level {
        "Mild" => Face::Showing(emotion, Level::Mild),
        "Strong" => Face::Showing(emotion, Level::Strong),
        _ => Face::Neutral,
    }
}

fn pose(reflex: &str, plan: &str, gesture: Option<&str>, velocity: Vec2) -> Pose {
    match plan {
        _ if reflex == "Flinch" => Pose::Flinching,
        _ if reflex == "Jump" => Pose::Running,
        "Eat" => Pose::Eating,
        "Drink" => Pose::Drinking,
        "Sleep" => Pose::Sleeping,
        "Threaten" => Pose::Threatening,
        "Attack" => Pose::Attacking,
        _ if gesture == Some("Rub") => Pose::Nuzzling,
        "Beg" | "Ask" => Pose::Begging,
        "Flee" => Pose::Running,
        _ if velocity.length() > 0.2 => Pose::Walking,
        "Search" | "Occupy" | "Examine" => Pose::LookingAbout,
        _ => Pose::Idle,
    }
}

fn line(goal: &str, plan: &str) -> Option<(Bubble, &'static str)> {
    Some(match (goal, plan) {
        (_, "Threaten") => (Bubble::Speech, "Back off!"),
        (_, "Flee") => (Bubble::Speech, "Eek!"),
        (_, "Ask") => (Bubble::Speech, "May I have it?"),
        (_, "Refuse") => (Bubble::Speech, "No!"),
        (_, "Give way") => (Bubble::Speech, "All yours."),
        (_, "Beg") => (Bubble::Speech, "Pet me?"),
        (_, "Occupy") => (Bubble::Speech, "My puddle."),
        (_, "Give up") => (Bubble::Thought, "Oh well…"),
        (_, "Search") => (Bubble::Thought, "Nothing here…"),
        ("Eat", "Approach") => (Bubble::Thought, "Apple!"),
        ("Drink", "Approach") => (Bubble::Thought, "Thirsty…"),
        ("Examine", "Approach") => (Bubble::Thought, "What's that?"),
        _ => return None,
    })
}
