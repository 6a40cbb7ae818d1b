//! Tests of the editor. None needs a display.

mod attach;
mod canvas;
mod choices;
mod crowd;
mod hands;
mod includes;
mod inspector;
mod keyboards;
mod leaving;
mod monkey;
mod plots;
mod recordings;
mod renaming;
mod shell;
mod stepping;
mod timeline;
mod trust;
mod tuning;
mod undo;
mod weights;
mod why;
