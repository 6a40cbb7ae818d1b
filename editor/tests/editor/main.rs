//! Tests of the editor. None needs a display.

mod inspector;
mod weights;
mod shell;
mod stepping;
mod trust;
mod canvas;
mod hands;
mod timeline;
mod undo;
mod plots;
mod why;
