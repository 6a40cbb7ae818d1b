//! Tests of the editor. None needs a display.

mod inspector;
mod weights;
mod shell;
mod trust;
mod canvas;
mod hands;
mod undo;
