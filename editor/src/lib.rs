//! The visual editor. [`document`], [`sim`] and [`studio`] hold all state and need no window; the rest draws them.
//!
//! This library is the inside of the program, exposed for its tests and benchmarks. Any release may change it.

pub mod app;
pub mod document;
pub mod game;
pub mod nodes;
pub mod panels;
pub mod project;
pub mod simulation;
pub mod studio;
pub mod theme;
pub mod tuning;
pub mod widgets;

// A large graph's frame makes megabytes of triangles, which the system's allocator would map anew each time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
