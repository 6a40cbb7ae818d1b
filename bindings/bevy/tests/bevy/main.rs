//! The plugin in a headless `App`.

mod attach;
mod casts;
mod entities;
mod game;
mod graphs;
mod processed;
mod relationships;
mod reloading;
mod remembering;
mod saves;
mod scene;
