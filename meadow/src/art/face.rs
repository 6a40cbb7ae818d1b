//! Eyes, brows and mouths, on a head of radius 1.

use super::{
    INK, RED, WATER,
    pen::{Pen, arc, curve, oval, stream, swing},
};
use eframe::egui::Color32;

/// What a face can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emotion {
    Happiness,
    Anger,
    Sadness,
    Fear,
    Disgust,
    Surprise,
}

/// How plainly a face shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Mild,
    Strong,
}

/// A creature's expression.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Face {
    #[default]
    Neutral,
    Showing(Emotion, Level),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Eyes {
    Open,
    Smiling,
    Shut,
    Squeezed,
    Glaring,
    Pleading,
    HalfShut,
    Weeping,
    /// White, with a pupil of this radius.
    Wide(f32),
}

#[derive(Clone, Copy)]
pub(super) enum Mouth {
    /// Half its width, and how far the middle sags: a frown is negative.
    Line(f32, f32),
    Laugh,
    Wail,
    Fangs,
    Wobbly,
    Chattering,
    Skewed,
    TongueOut,
    Round(f32),
}

/// The parts of an expression. A pose may replace some.
#[derive(Clone, Copy)]
pub(super) struct Features {
    pub eyes: Eyes,
    pub mouth: Mouth,
    /// The heights of a brow's inner and outer ends.
    pub brows: Option<(f32, f32)>,
    /// In radians from upright.
    pub ear_droop: f32,
}

const LINE: f32 = 0.075;
const THROAT: Color32 = Color32::from_rgb(122, 44, 62);
const TONGUE: Color32 = Color32::from_rgb(250, 118, 134);

impl Face {
    pub(super) fn features(self) -> Features {
        use {Emotion::*, Level::*};
        let (eyes, mouth, brows, ear_droop) = match self {
            Self::Neutral => (Eyes::Open, Mouth::Line(0.1, 0.04), None, 0.5),
            Self::Showing(Happiness, Mild) => (Eyes::Open, Mouth::Line(0.27, 0.32), None, 0.4),
            Self::Showing(Happiness, Strong) => (Eyes::Smiling, Mouth::Laugh, None, 0.3),
            Self::Showing(Anger, Mild) => (Eyes::Glaring, Mouth::Line(0.15, -0.12), Some((-0.17, -0.34)), 0.7),
            Self::Showing(Anger, Strong) => (Eyes::Glaring, Mouth::Fangs, Some((-0.12, -0.42)), 0.75),
            Self::Showing(Sadness, Mild) => (Eyes::Pleading, Mouth::Line(0.18, -0.24), Some((-0.46, -0.33)), 1.4),
            Self::Showing(Sadness, Strong) => (Eyes::Weeping, Mouth::Wail, Some((-0.44, -0.28)), 1.9),
            Self::Showing(Fear, Mild) => (Eyes::Wide(0.08), Mouth::Wobbly, Some((-0.53, -0.41)), 1.0),
            Self::Showing(Fear, Strong) => (Eyes::Wide(0.045), Mouth::Chattering, Some((-0.6, -0.42)), 1.3),
            Self::Showing(Disgust, Mild) => (Eyes::HalfShut, Mouth::Skewed, None, 0.8),
            Self::Showing(Disgust, Strong) => (Eyes::Squeezed, Mouth::TongueOut, None, 1.1),
            Self::Showing(Surprise, Mild) => (Eyes::Open, Mouth::Round(0.1), Some((-0.47, -0.45)), 0.15),
            Self::Showing(Surprise, Strong) => (Eyes::Wide(0.11), Mouth::Round(0.19), Some((-0.56, -0.53)), -0.05),
        };
        Features { eyes, mouth, brows, ear_droop }
    }

    /// The colour that rises to the forehead.
    pub(super) fn flush(self) -> Option<Color32> {
        match self {
            Self::Showing(Emotion::Anger, Level::Strong) => Some(RED),
            Self::Showing(Emotion::Fear, Level::Strong) => Some(Color32::from_rgb(104, 92, 206)),
            Self::Showing(Emotion::Disgust, Level::Strong) => Some(Color32::from_rgb(104, 170, 48)),
            _ => None,
        }
    }

    /// Draws the comic-strip signs around the head.
    pub(super) fn draw_signs(self, head: Pen, time: f32) {
        let Self::Showing(emotion, level) = self else { return };
        let pulse = 1.0 + 0.15 * swing(time, 2.0);
        match (emotion, level) {
            (Emotion::Happiness, Level::Strong) => {
                for (x, y, size) in [(1.2, -0.8, 0.2 * pulse), (-1.2, -0.6, 0.16 / pulse)] {
                    head.moved(x, y).scaled(size).turned(time).star(Color32::from_rgb(255, 250, 190));
                }
            }
            (Emotion::Anger, Level::Strong) => {
                for quarter in 0..4 {
                    let vein = head.moved(1.1, -0.85).scaled(pulse).turned(0.3 + quarter as f32 * 1.57);
                    vein.line(curve((0.07, 0.23), (0.07, 0.07), (0.23, 0.07)), LINE, RED);
                }
            }
            (Emotion::Fear, Level::Mild) => head.moved(0.82, -0.35).scaled(0.11).droplet(),
            (Emotion::Fear, Level::Strong) => {
                for (side, age) in head.both_sides().into_iter().zip(stream(time, 1.6, 2)) {
                    side.moved(0.95 + 0.4 * age, -0.75 + 0.3 * age * age).turned(-1.2).scaled(0.1).droplet();
                }
            }
            (Emotion::Surprise, Level::Strong) => {
                let mark = head.moved(1.15, -0.7).turned(0.3).scaled(pulse);
                mark.fill([(-0.1, -0.62), (0.1, -0.62), (0.04, -0.16), (-0.04, -0.16)], RED);
                mark.dot((0.0, 0.0), 0.08, RED);
            }
            _ => {}
        }
    }
}

impl Features {
    pub fn draw(self, head: Pen, time: f32) {
        for side in head.both_sides() {
            side.fill(oval((0.6, 0.2), (0.16, 0.1)), Color32::from_rgba_unmultiplied(255, 96, 120, 90));
            self.eyes.draw(side.moved(0.36, -0.08), time);
            if let Some((inner, outer)) = self.brows {
                let middle = (inner + outer) / 2.0 - if (inner - outer).abs() < 0.05 { 0.1 } else { 0.0 };
                side.line(curve((0.19, inner), (0.37, middle), (0.54, outer)), LINE, INK);
            }
        }
        self.mouth.draw(head.moved(0.0, 0.24), time);
    }
}

impl Eyes {
    pub fn can_blink(self) -> bool {
        matches!(self, Self::Open | Self::Pleading)
    }

    /// Draws the right eye: the nose is toward negative x.
    fn draw(self, eye: Pen, time: f32) {
        match self {
            Self::Open => {
                eye.fill(oval((0.0, 0.0), (0.115, 0.155)), INK);
                eye.dot((-0.025, -0.06), 0.048, Color32::WHITE);
            }
            Self::Pleading => {
                eye.fill(oval((0.0, 0.02), (0.16, 0.18)), INK);
                eye.fill(arc((0.0, 0.04), (0.13, 0.14), 0.08, 0.42), WATER);
                eye.dot((-0.04, -0.05), 0.065, Color32::WHITE);
            }
            Self::Smiling => eye.line(curve((-0.15, 0.05), (0.0, -0.24), (0.15, 0.05)), LINE, INK),
            Self::Shut => eye.line(curve((-0.14, 0.02), (0.0, 0.17), (0.14, 0.02)), LINE, INK),
            Self::Squeezed => eye.line([(0.13, -0.13), (-0.12, 0.0), (0.13, 0.11)], LINE, INK),
            Self::Glaring => {
                eye.fill(arc((0.0, -0.02), (0.125, 0.17), -0.14, 0.53), INK);
                eye.dot((0.02, 0.01), 0.035, Color32::WHITE);
            }
            Self::HalfShut => {
                eye.outlined(arc((0.0, -0.04), (0.18, 0.18), 0.0, 0.5), Color32::WHITE, 0.03, INK);
                eye.fill(arc((0.0, -0.04), (0.085, 0.12), 0.0, 0.5), INK);
                eye.line([(-0.2, -0.04), (0.2, -0.04)], LINE, INK);
            }
            Self::Weeping => {
                eye.line([(0.06, 0.1), (0.12, 0.62)], 0.2, Color32::from_rgb(58, 134, 208));
                eye.line([(0.06, 0.1), (0.12, 0.62)], 0.14, Color32::from_rgb(214, 242, 255));
                eye.line(curve((-0.15, -0.02), (0.0, 0.08), (0.2, 0.03)), LINE * 1.2, INK);
                for age in stream(time, 1.5, 2) {
                    eye.moved(0.4 + 0.6 * age, 0.05 - 0.6 * age + age * age).turned(-0.9).scaled(0.075).droplet();
                }
            }
            Self::Wide(pupil) => {
                eye.outlined(oval((0.0, -0.02), (0.2, 0.23)), Color32::WHITE, 0.045, INK);
                eye.dot((-0.01, -0.02), pupil, INK);
            }
        }
    }
}

impl Mouth {
    fn draw(self, mouth: Pen, time: f32) {
        match self {
            Self::Line(half, sag) => {
                let corners = 0.03 - sag / 4.0;
                mouth.line(curve((-half, corners), (0.0, corners + sag), (half, corners)), LINE, INK);
            }
            Self::Laugh => {
                mouth.outlined(arc((0.0, -0.08), (0.29, 0.42), 0.0, 0.5), THROAT, 0.05, INK);
                mouth.fill(oval((0.0, 0.21), (0.15, 0.1)), TONGUE);
            }
            Self::Wail => {
                let height = 0.34 + 0.03 * swing(time, 3.0);
                mouth.outlined(arc((0.0, 0.28), (0.23, height), 0.5, 1.0), THROAT, 0.05, INK);
                mouth.fill(arc((0.0, 0.26), (0.14, 0.11), 0.5, 1.0), TONGUE);
            }
            Self::Fangs => {
                mouth.outlined(arc((0.0, 0.3), (0.34, 0.34), 0.5, 1.0), THROAT, 0.05, INK);
                for side in mouth.both_sides() {
                    side.fill([(0.04, -0.01), (0.23, 0.07), (0.12, 0.22)], Color32::WHITE);
                }
            }
            Self::Wobbly => {
                let wave = (-12..=12).map(|step| (step as f32 * 0.022, 0.12 + 0.04 * (step as f32 * 0.7).cos()));
                mouth.line(wave, LINE * 0.85, INK);
            }
            Self::Chattering => {
                let half = 0.12 + 0.015 * swing(time, 9.0);
                let ends = [(0.22, -0.25), (-0.22, 0.25)];
                let edge = ends.into_iter().flat_map(|(x, from)| arc((x, 0.16), (0.12, half), from, from + 0.5));
                mouth.outlined(edge, Color32::WHITE, 0.05, INK);
                mouth.line([(-0.32, 0.16), (0.32, 0.16)], 0.03, INK);
                for x in [-0.16, 0.0, 0.16] {
                    mouth.line([(x, 0.16 - half), (x, 0.16 + half)], 0.03, INK);
                }
            }
            Self::Skewed => mouth.line(curve((-0.2, 0.16), (0.16, -0.08), (0.24, 0.08)), LINE, INK),
            Self::TongueOut => {
                mouth.outlined(arc((0.04, 0.04), (0.16, 0.38), 0.0, 0.5), TONGUE, 0.045, INK);
                mouth.line([(0.04, 0.06), (0.04, 0.24)], 0.03, THROAT);
                mouth.line(curve((-0.28, 0.12), (0.0, -0.07), (0.3, 0.09)), LINE * 1.2, INK);
            }
            Self::Round(radius) => {
                mouth.outlined(oval((0.0, radius), (radius * 0.85, radius * 1.1)), THROAT, 0.05, INK)
            }
        }
    }
}
