//! The parts of the window.

mod breakdown;
mod breakpoints;
pub mod canvas;
pub mod cast;
pub mod crowd;
pub mod dock;
pub mod export;
pub mod feelings;
pub mod game;
pub mod inspector;
mod knob_rows;
mod matters;
pub mod mood_map;
pub mod pickers;
pub mod plots;
pub mod problems;
mod said;
pub mod scenarios;
pub mod side;
pub mod sidebar;
mod state_band;
mod step;
pub mod timeline;
pub mod transport;
mod tune;
pub mod weights;
mod why;
