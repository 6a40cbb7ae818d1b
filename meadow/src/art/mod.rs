//! Everything that the meadow draws. These functions keep no state and know nothing of minds.
//!
//! Places and sizes are in screen points, and `time` is in seconds.

mod bubble;
mod creature;
mod face;
mod ground;
mod hand;
mod hat;
mod pen;
mod pose;
mod props;
mod village;

pub use bubble::{Bubble, bubble};
pub use creature::{Creature, creature};
pub use face::{Emotion, Face, Level};
pub use ground::ground;
pub use hand::{Hand, hand};
pub use hat::Hat;
pub use pose::Pose;
pub use props::{apple, puddle};
pub use village::{Wares, garden, house, square, stall, tent, wares, well};

use eframe::egui::Color32;

/// A body colour.
pub const BLUE: Color32 = Color32::from_rgb(132, 190, 250);
/// A body colour.
pub const YELLOW: Color32 = Color32::from_rgb(255, 220, 105);
/// A body colour.
pub const PINK: Color32 = Color32::from_rgb(255, 164, 196);
/// The colour of faces and text.
pub const INK: Color32 = Color32::from_rgb(62, 44, 58);

const SHADOW: Color32 = Color32::from_rgba_premultiplied(8, 24, 12, 52);
const RED: Color32 = Color32::from_rgb(232, 66, 70);
const WATER: Color32 = Color32::from_rgb(126, 204, 238);
