//! Paints the crowd into one image, which costs far less than a shape for each person.

use crate::crowd::{Crowd, Feelings, GROUND};
use eframe::egui::{Color32, ColorImage, Pos2};

pub const NIGHT: Color32 = Color32::from_rgb(18, 26, 36);
const CALM: Color32 = Color32::from_rgb(78, 160, 112);
const STEADY: Color32 = Color32::from_rgb(110, 190, 250);
const UNEASY: Color32 = Color32::from_rgb(255, 214, 96);
const PANICKED: Color32 = Color32::from_rgb(255, 76, 64);
const WEARY: Color32 = Color32::from_rgb(128, 98, 184);
const COMFORTED: Color32 = Color32::from_rgb(236, 250, 240);

/// What the colours mean.
pub const LEGEND: [(&str, Color32); 6] = [
    ("Calm", CALM),
    ("Steady", STEADY),
    ("Uneasy", UNEASY),
    ("Panicked", PANICKED),
    ("Weary", WEARY),
    ("Comforted", COMFORTED),
];

/// A dot's width in metres.
const DOT: f32 = 0.6;

/// The whole ground, `width` pixels wide.
pub fn paint(crowd: &Crowd, width: usize) -> ColorImage {
    let scale = width as f32 / GROUND.x;
    let mut image = ColorImage::filled([width, (GROUND.y * scale).ceil() as usize], NIGHT);
    let feelings = crowd.feelings();
    for (index, place) in crowd.places().enumerate() {
        let radius = 0.5 * DOT * scale * (1.0 + 0.4 * feelings.fear[index]);
        stamp(&mut image, place * scale, radius, color(feelings, index));
    }
    image
}

fn color(feelings: &Feelings, index: usize) -> Color32 {
    let fear = feelings.fear[index];
    let layers = [
        (STEADY, (feelings.composure[index] - 0.7) * 5.0),
        (WEARY, feelings.weariness[index]),
        (COMFORTED, feelings.comfort[index]),
        (UNEASY, fear * 3.0),
        (PANICKED, (fear - 0.35) * 2.0),
    ];
    let shown = layers.into_iter().filter(|(_, share)| *share > 0.01);
    shown.fold(CALM, |below, (color, share)| below.lerp_to_gamma(color, share.min(1.0)))
}

/// A disc with a soft edge, so that it glides between pixels.
fn stamp(image: &mut ColorImage, centre: Pos2, radius: f32, color: Color32) {
    let (width, height, reach) = (image.width(), image.height(), radius + 0.5);
    let span = |middle: f32, end: usize| (middle - radius) as usize..end.min((middle + radius) as usize + 1);
    for y in span(centre.y, height) {
        for x in span(centre.x, width) {
            let cover = reach - (Pos2::new(x as f32 + 0.5, y as f32 + 0.5) - centre).length_sq().sqrt();
            if cover > 0.0 {
                let pixel = &mut image.pixels_mut()[y * width + x];
                *pixel = pixel.lerp_to_gamma(color, cover.min(1.0));
            }
        }
    }
}
