//! The visual editor. [`document`], [`live`] and [`studio`] hold all state and need no window; the rest draws them.

pub mod app;
pub mod canvas;
pub mod cast;
pub mod document;
pub mod inspector;
pub mod live;
pub mod studio;
pub mod theme;
pub mod widgets;
pub mod problems;
pub mod sidebar;
pub mod transport;
pub mod project;
pub mod weights;
