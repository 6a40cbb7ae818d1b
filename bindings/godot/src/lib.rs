//! The native half of the Godot add-on: graphs and casts as resources, and `MindWorlds`, which runs them by id.
//!
//! The nodes are GDScript, in `addons/affectgraph`. The `///` comments of classes and functions are Godot's help.

mod bulk;
mod cast;
mod convert;
mod events;
mod files;
mod graph;
mod loader;
mod minds;
mod subjects;
mod worlds;

use godot::prelude::*;

struct Affectgraph;

// SAFETY: gdext asks only that scripts do not use one object from several threads at once, which the manual says.
#[gdextension]
unsafe impl ExtensionLibrary for Affectgraph {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            loader::register();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            loader::unregister();
        }
    }
}
