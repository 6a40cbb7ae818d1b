//! The plugin in a headless `App`.

mod entities;
mod game;
mod graphs;
mod reloading;
mod saves;
mod scene;
