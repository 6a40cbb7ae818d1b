//! `AssetMode::Processed`, with its processor and in the build that ships without it.

use crate::game::GUARD;
use bevy_affectgraph::{AffectgraphPlugin, MindGraph};
use bevy_app::prelude::*;
use bevy_asset::{
    AssetLoader, LoadContext, LoadState,
    io::{
        AssetSourceBuilder, AssetSourceId, Reader,
        memory::{Dir, MemoryAssetReader, MemoryAssetWriter},
    },
    prelude::*,
    processor::{AssetProcessor, FileTransactionLogFactory},
};
use bevy_reflect::TypePath;
use bevy_time::TimePlugin;
use std::path::Path;

struct Folders {
    source: Dir,
    processed: Dir,
    log: tempfile::TempDir,
}

impl Folders {
    fn new() -> Self {
        let source = Dir::default();
        let including = r#"Graph(format: 1, includes: [(file: "guard.ron")], nodes: {})"#;
        for (name, text) in [("guard.ron", GUARD), ("mind.ron", including), ("ann.mind.ron", including)] {
            source.insert_asset_text(Path::new(name), text);
        }
        Self { source, processed: Dir::default(), log: tempfile::tempdir().unwrap() }
    }

    /// It lacks only our plugin.
    fn app(&self, processing: bool) -> App {
        let [source, read, written] = [&self.source, &self.processed, &self.processed].map(Dir::clone);
        let source = AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: source.clone() }))
            .with_processed_reader(move || Box::new(MemoryAssetReader { root: read.clone() }))
            .with_processed_writer(move |_| Some(Box::new(MemoryAssetWriter { root: written.clone() })));
        let (mode, use_asset_processor_override) = (AssetMode::Processed, Some(processing));
        let assets = AssetPlugin { mode, use_asset_processor_override, ..AssetPlugin::default() };
        let mut app = App::new();
        app.register_asset_source(AssetSourceId::Default, source);
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets));
        if let Some(processor) = app.world().get_resource::<AssetProcessor>() {
            let log = FileTransactionLogFactory { file_path: self.log.path().join("log") };
            processor.data().set_log_factory(Box::new(log)).unwrap();
        }
        app
    }
}

#[track_caller]
fn assert_loads<A: Asset>(app: &mut App, path: &'static str) {
    let server = app.world().resource::<AssetServer>().clone();
    let handle = server.load::<A>(path);
    for _ in 0..30_000 {
        app.update();
        match server.load_state(&handle) {
            LoadState::Loaded => return,
            LoadState::Failed(error) => panic!("{error}"),
            _ => std::thread::sleep(std::time::Duration::from_millis(1)),
        }
    }
    panic!("{path} never loaded");
}

#[test]
fn a_graph_of_any_name_is_processed_and_ships() {
    let folders = Folders::new();
    for processing in [true, false] {
        let mut app = folders.app(processing);
        app.add_plugins(AffectgraphPlugin::default());
        for path in ["guard.ron", "mind.ron", "ann.mind.ron"] {
            assert_loads::<MindGraph>(&mut app, path);
        }
    }
}

#[derive(Asset, TypePath)]
struct Level;

#[derive(TypePath)]
struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = Level;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(&self, _: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> std::io::Result<Level> {
        Ok(Level)
    }

    fn extensions(&self) -> &[&str] {
        &["ron"]
    }
}

#[test]
fn a_games_own_loader_keeps_its_ron_files() {
    for ours_first in [true, false] {
        let folders = Folders::new();
        let mut app = folders.app(true);
        if ours_first {
            app.add_plugins(AffectgraphPlugin::default());
        }
        app.init_asset::<Level>().register_asset_loader(LevelLoader);
        if !ours_first {
            app.add_plugins(AffectgraphPlugin::default());
        }
        assert_loads::<Level>(&mut app, "guard.ron");
        assert_loads::<MindGraph>(&mut app, "ann.mind.ron");
    }
}
