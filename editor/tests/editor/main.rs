//! Tests of the editor. None needs a display.

mod canvas;
mod choices;
mod hands;
mod includes;
mod inspector;
mod plots;
mod recordings;
mod shell;
mod stepping;
mod timeline;
mod trust;
mod undo;
mod weights;
mod why;
