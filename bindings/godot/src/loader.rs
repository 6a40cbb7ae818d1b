//! Lets `load` and the editor's file dock open graphs and casts.
//!
//! It is a loader and no importer, so there is no plugin to enable, and no imported copy to go stale when an include
//! changes. An export packs the files as they are.

use crate::{cast::MindCast, convert::strings, files::Files, graph::MindGraph};
use affectgraph::{FileKind, Source};
use godot::{
    classes::{IResourceFormatLoader, ResourceLoader},
    prelude::*,
};
use std::sync::OnceLock;

#[derive(GodotClass)]
#[class(tool, init, internal, base = ResourceFormatLoader)]
struct MindLoader;

/// Godot owns the loader while it is registered.
static LOADER: OnceLock<InstanceId> = OnceLock::new();

pub fn register() {
    let loader = MindLoader::new_gd();
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    LOADER.get_or_init(|| loader.instance_id());
}

pub fn unregister() {
    if let Some(loader) = LOADER.get().and_then(|id| Gd::<MindLoader>::try_from_instance_id(*id).ok()) {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
}

/// Scenarios and other people's `.ron` files have none.
fn class_of(path: &str) -> Option<&'static str> {
    let path_in_lower_case = path.to_lowercase();
    if path_in_lower_case.ends_with(".cast.ron") {
        return Some("MindCast");
    }
    if !path_in_lower_case.ends_with(".ron") {
        return None;
    }
    let source = Files::default().open(path).ok()?;
    match source.kind() {
        Ok(FileKind::Graph) => Some("MindGraph"),
        Ok(FileKind::Cast) => Some("MindCast"),
        Ok(_) => None,
        Err(_) => may_be_a_graph(&source).then_some("MindGraph"),
    }
}

/// A graph that is too broken to be told apart must still load, so that its faults are shown.
fn may_be_a_graph(source: &Source) -> bool {
    source.text().contains("Graph(") || source.text().contains("nodes:")
}

#[godot_api]
impl IResourceFormatLoader for MindLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        strings(["ron"])
    }

    fn handles_type(&self, class: StringName) -> bool {
        ["MindGraph", "MindCast", "Resource"].contains(&&*class.to_string())
    }

    fn get_resource_type(&self, path: GString) -> GString {
        class_of(&path.to_string()).unwrap_or_default().into()
    }

    /// They are what brings the includes along in an export of chosen scenes.
    fn get_dependencies(&self, path: GString, _add_types: bool) -> PackedStringArray {
        let (path, mut files) = (path.to_string(), Files::default());
        if class_of(&path) == Some("MindGraph") {
            _ = files.open(&path).and_then(|source| files.compile(&source));
        }
        strings(files.paths().filter(|other| *other != path))
    }

    fn load(&self, path: GString, _original_path: GString, _use_sub_threads: bool, _cache_mode: i32) -> Variant {
        let path = path.to_string();
        match class_of(&path) {
            Some("MindCast") => MindCast::load(&path).to_variant(),
            // Another loader may take it.
            None if Files::default().open(&path).is_ok_and(|source| !source.text().trim().is_empty()) => {
                godot::global::Error::ERR_FILE_UNRECOGNIZED.to_variant()
            }
            _ => MindGraph::load(&path).to_variant(),
        }
    }
}
