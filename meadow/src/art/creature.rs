//! A round creature, put together from a pose and a face.

use super::{
    Emotion, Face, Hat, Level, Pose, SHADOW,
    face::Eyes,
    pen::{Pen, Point, darker, lighter, oval, swing},
};
use eframe::egui::{Color32, Painter, Pos2};

/// How a creature looks now.
#[derive(Clone, Copy, Debug)]
pub struct Creature {
    /// The colour of its body.
    pub color: Color32,
    /// Negative for left, otherwise right.
    pub facing: f32,
    pub face: Face,
    pub pose: Pose,
    pub hat: Option<Hat>,
}

const EDGE: f32 = 0.06;
const BLINK_EVERY: f32 = 3.7;

/// Draws a creature that stands at `feet`. It is `size` wide, and about 1.2 × `size` tall with its ears.
///
/// Add a different offset to each creature's `time`, or they blink in step.
pub fn creature(painter: &Painter, feet: Pos2, size: f32, look: &Creature, time: f32) {
    let Creature { color, facing, face, pose, hat } = *look;
    let posture = pose.posture(time);
    let mut features = pose.restyle(face.features(), time);
    if features.eyes.can_blink() && time.rem_euclid(BLINK_EVERY) > BLINK_EVERY - 0.13 {
        features.eyes = Eyes::Shut;
    }
    let tremble = if face == Face::Showing(Emotion::Fear, Level::Strong) { 0.025 * swing(time, 12.0) } else { 0.0 };

    let upright = Pen::new(painter, feet, size / 2.0);
    let ground = upright.stretched(facing.signum(), 1.0);
    ground.moved(posture.forward, 0.0).scaled(1.0 - posture.hop).fill(oval((0.0, 0.0), (1.0, 0.24)), SHADOW);
    let base = ground.moved(posture.forward + tremble, -posture.hop);
    let squashed = base.stretched(1.0 - 0.7 * posture.stretch, 1.0 + posture.stretch);
    let body = squashed.moved(0.5 * posture.lean, -0.96).turned(posture.lean);

    let edge = darker(color, 0.55);
    let limb = |pen: Pen, centre, radii| pen.outlined(oval(centre, radii), color, EDGE, edge);
    for (side, step) in [(-1.0, posture.stride), (1.0, -posture.stride)] {
        let centre = (0.42 * side + 0.22 * step, -0.07 - 0.08 * step.max(0.0));
        base.outlined(oval(centre, (0.26, 0.15)), darker(color, 0.14), EDGE, edge);
    }
    for side in body.both_sides() {
        let ear = side.moved(0.5, -0.66).turned(features.ear_droop + 0.1 * posture.stride);
        limb(ear, (0.0, -0.3), (0.22, 0.4));
        ear.fill(oval((0.0, -0.34), (0.1, 0.22)), lighter(color, 0.55));
        limb(
            side.moved(0.88 + 0.06 * posture.arms, 0.2).turned(-0.55 - 0.85 * posture.arms),
            (0.0, 0.18),
            (0.15, 0.28),
        );
    }
    body.fill(dumpling(0.0, 1.0), darker(color, 0.1));
    body.moved(-0.02, -0.07).scaled(0.92).fill(dumpling(0.0, 1.0), color);
    body.fill(oval((0.08, 0.56), (0.5, 0.26)), lighter(color, 0.4));
    if let Some(flush) = face.flush() {
        // Ever smaller caps add up to a gradient.
        for layer in 0..10 {
            let inset = layer as f32 * 0.014;
            body.fill(dumpling(0.49 + inset, 1.01 - inset), flush.gamma_multiply(0.13));
        }
    }
    body.moved(-0.45, -0.6).turned(-0.6).fill(oval((0.0, 0.0), (0.18, 0.08)), Color32::from_white_alpha(130));
    body.outlined(dumpling(0.0, 1.0), Color32::TRANSPARENT, EDGE, edge);

    if let Some(hat) = hat {
        hat.draw(body.moved(0.0, -0.72));
    }
    features.draw(body.moved(0.1 + posture.gaze.0, posture.gaze.1), time);
    if pose != Pose::Sleeping {
        face.draw_signs(body, time);
    }
    pose.draw_effects(ground, upright, time);
}

/// The body's outline between two shares of a turn: an oval that is a little fuller below.
fn dumpling(from: f32, to: f32) -> impl Iterator<Item = Point> {
    (0..64).map(move |step| {
        let (sin, cos) = ((from + (to - from) * step as f32 / 64.0) * std::f32::consts::TAU).sin_cos();
        (cos * (1.0 + 0.1 * sin), 0.88 * sin)
    })
}
