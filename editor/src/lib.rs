//! The visual editor. [`document`], [`live`] and [`studio`] hold all state and need no window; the rest draws them.
//!
//! This library is the inside of the program, exposed for its tests and benchmarks. Any release may change it.

pub mod app;
pub mod attach;
pub mod canvas;
pub mod cast;
pub mod crowd;
pub mod debugger;
pub mod document;
pub mod inspector;
pub mod live;
mod path_dialog;
pub mod problems;
pub mod project;
pub mod sidebar;
pub mod studio;
pub mod theme;
pub mod transport;
pub mod tune;
pub mod weights;
pub mod widgets;

// A large graph's frame makes megabytes of triangles, which the system's allocator would map anew each time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
