//! Tests of the editor. None needs a display.

mod attach;
mod canvas;
mod cast;
mod choices;
mod crowd;
mod debugger;
mod driver;
mod files;
mod inspector;
mod keyboards;
mod large_graphs;
mod monkey;
mod relationships;
mod renaming;
mod tuning;
mod undo;
mod weights;
mod window;
