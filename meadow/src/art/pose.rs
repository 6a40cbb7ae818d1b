//! How a body moves, and what flies around it. The body has radius 1 and faces right.

use super::{
    INK, RED,
    face::{Eyes, Features, Mouth},
    pen::{Pen, around, stream, swing},
};
use eframe::egui::Color32;

/// What a creature is seen to do. Each is a loop that may start at any time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pose {
    #[default]
    Idle,
    Walking,
    Running,
    Eating,
    Drinking,
    Sleeping,
    Threatening,
    Attacking,
    Flinching,
    Begging,
    Nuzzling,
    LookingAbout,
}

/// One moment of a pose.
#[derive(Default)]
pub(super) struct Posture {
    pub forward: f32,
    pub hop: f32,
    pub lean: f32,
    /// Taller and thinner above 0, flatter below.
    pub stretch: f32,
    /// How far apart the feet are, from -1 to 1.
    pub stride: f32,
    /// How far the arms are raised, in radians.
    pub arms: f32,
    /// How far the face is turned and lowered from its usual place.
    pub gaze: (f32, f32),
}

impl Pose {
    pub(super) fn posture(self, time: f32) -> Posture {
        let still = Posture { stretch: 0.02 * swing(time, 0.5), ..Posture::default() };
        let gait = |rate: f32, height: f32, lean: f32| {
            let stride = swing(time, rate);
            let (hop, stretch) = (height * stride.abs(), 0.1 * stride.abs() - 0.05);
            Posture { hop, stretch, lean, stride, arms: 0.4 + 0.4 * stride, gaze: (0.08, 0.0), forward: 0.0 }
        };
        let [slow, quick] = [1.2, 3.0].map(|rate| swing(time, rate));
        match self {
            Self::Idle => still,
            Self::Walking => gait(1.7, 0.16, 0.06),
            Self::Running => gait(3.2, 0.26, 0.24),
            Self::Eating => Posture { lean: 0.16, stretch: 0.04 * quick - 0.04, gaze: (0.08, 0.12), ..still },
            Self::Drinking => Posture { lean: 0.42 + 0.06 * slow, stretch: -0.08, gaze: (0.12, 0.16), ..still },
            Self::Sleeping => Posture { stretch: 0.03 * swing(time, 0.3) - 0.17, gaze: (0.0, 0.14), ..still },
            Self::Threatening => {
                Posture { lean: 0.12, stretch: 0.1, hop: 0.06 * quick.abs(), arms: 1.8 + 0.3 * quick, ..still }
            }
            Self::Attacking => {
                let lunge = swing(time, 2.2).max(-0.3);
                Posture { forward: 0.5 * lunge, hop: 0.15 * lunge.max(0.0), lean: 0.35 * lunge, arms: 1.3, ..still }
            }
            Self::Flinching => {
                Posture { forward: 0.04 * swing(time, 11.0), lean: -0.24, stretch: -0.15, arms: 2.0, ..still }
            }
            Self::Begging => {
                Posture { hop: 0.14 * slow.abs(), stretch: 0.06, arms: 1.7 + 0.4 * quick, gaze: (0.0, -0.12), ..still }
            }
            Self::Nuzzling => Posture { forward: 0.1 + 0.08 * slow, lean: 0.16 + 0.14 * slow, arms: 0.6, ..still },
            Self::LookingAbout => {
                let turn = (2.5 * swing(time, 0.45)).clamp(-1.0, 1.0);
                Posture { lean: 0.08 * turn, stretch: 0.06, gaze: (0.26 * turn - 0.1, -0.05), ..still }
            }
        }
    }

    /// The face, with the parts that this pose is busy with replaced.
    pub(super) fn restyle(self, face: Features, time: f32) -> Features {
        match self {
            Self::Eating if swing(time, 3.0) > 0.0 => Features { mouth: Mouth::Round(0.13), ..face },
            Self::Eating => Features { mouth: Mouth::Line(0.14, 0.12), ..face },
            Self::Drinking => Features { eyes: Eyes::Shut, mouth: Mouth::Round(0.07), ..face },
            Self::Sleeping => Features { eyes: Eyes::Shut, mouth: Mouth::Round(0.05), brows: None, ear_droop: 1.5 },
            Self::Flinching => Features { eyes: Eyes::Squeezed, brows: None, ear_droop: 1.5, ..face },
            Self::Begging if face.eyes == Eyes::Open => Features { eyes: Eyes::Pleading, ..face },
            Self::Nuzzling => Features { eyes: Eyes::Smiling, ..face },
            _ => face,
        }
    }

    /// Draws dust, crumbs and the like. `upright` is `feet` without the mirroring, for letters.
    pub(super) fn draw_effects(self, feet: Pen, upright: Pen, time: f32) {
        let fading = |color: Color32, age: f32| color.gamma_multiply((3.0 - 3.0 * age).min(1.0));
        let (cream, gold) = (Color32::from_rgb(255, 246, 214), Color32::from_rgb(255, 232, 96));
        match self {
            Self::Running => stream(time, 2.5, 3).for_each(|age| {
                feet.dot((-0.9 - age, -0.1 - 0.25 * age), 0.1 + 0.14 * age, cream.gamma_multiply(0.9 - 0.9 * age));
            }),
            Self::Eating | Self::Drinking => stream(time, 1.5, 3).zip([0.3, 0.7, 0.5]).for_each(|(age, reach)| {
                let color = if self == Self::Eating { cream } else { Color32::from_rgb(214, 242, 255) };
                feet.dot((0.9 + reach * age, -0.3 - 1.6 * age + 1.9 * age * age), 0.06, color);
            }),
            Self::Sleeping => stream(time, 0.35, 3).for_each(|age| {
                let letter = upright.moved(0.9 + 0.6 * age, -1.5 - 1.1 * age).scaled(0.06 + 0.13 * age);
                for stroke in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].windows(2) {
                    letter.line(stroke.iter().copied(), 0.45, fading(INK, age));
                }
            }),
            Self::Threatening => [-0.5, 0.0, 0.5].into_iter().for_each(|angle| {
                let ray = feet.moved(0.6, -0.9).turned(angle).scaled(1.0 + 0.1 * swing(time, 3.0));
                ray.line([(0.95, 0.0), (1.25, 0.0)], 0.07, INK);
            }),
            Self::Attacking => {
                feet.moved(1.8, -0.9).turned(time * 3.0).scaled(0.45 * swing(time, 2.2).max(0.01)).star(gold)
            }
            Self::Flinching => stream(time, 1.2, 3).for_each(|turn| {
                let (x, y) = around((-0.3, -2.0), (0.75, 0.18), turn);
                feet.moved(x, y).scaled(0.17).star(gold);
            }),
            Self::Nuzzling => stream(time, 0.7, 2).for_each(|age| {
                let size = 0.24 * (4.0 * age * (1.0 - age)).sqrt().max(0.05);
                feet.moved(1.3 + 0.12 * swing(age, 1.5), -1.5 - age).scaled(size).heart(RED);
            }),
            Self::Idle | Self::Walking | Self::Begging | Self::LookingAbout => {}
        }
    }
}
