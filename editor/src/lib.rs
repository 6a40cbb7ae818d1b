//! The visual editor. The [`studio`] holds the [`document`] and its [`simulation`], and needs no window. The [`panels`]
//! read a [`View`] of it and ask for [`Action`]s, which the [`app`] has the studio apply. All that differs
//! between a desktop and a browser is in [`platform`].
//!
//! This library is the inside of the program, exposed for its tests and benchmarks. Any release may change it.

pub mod action;
pub mod app;
pub mod document;
pub mod game;
pub mod nodes;
pub mod panels;
pub mod platform;
mod prelude;
pub mod project;
pub mod simulation;
pub mod studio;
pub mod text;
pub mod theme;
pub mod tuning;
pub mod view;
pub mod widgets;

pub use action::{Action, Actions, Jump, MainTab, SideTab, WindowAction};
pub use document::{draft::Draft, selection::Selection};
pub use simulation::Simulation;
pub use text::{
    counted, duration_text, number_text, parse_number, rounded, share_of, signed, significant, state_text, toward_text,
    value_text, weight_text,
};
pub use theme::{Hue, Palette, ink_on};
pub use view::View;
