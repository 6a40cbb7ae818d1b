//! An `App` whose assets are in memory, and in which each frame is one tick of a twentieth of a second.

use bevy_affectgraph::{Affect, AffectgraphPlugin, Id, Mind, MindGraph, Minds, affectgraph};
use bevy_app::prelude::*;
use bevy_asset::{
    io::{
        AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher,
        memory::{Dir, MemoryAssetReader},
    },
    prelude::*,
};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use std::{
    path::Path,
    sync::{Arc, Mutex, OnceLock},
};

/// Nothing decays, so that values can be worked out by hand.
pub const GUARD: &str = r#"Graph(format: 1, nodes: {
    "Dark": Signal(),
    "Nerves": Trait(value: 0.5),
    "Bite": Stimulus(),
    "Dread": Sentiment(decay: Never),
    "Fear": Emotion(decay: Never),
    "Pose": Label(by: Bands(of: "Fear", from: {"Easy": 0, "Cowering": 0.3})),
}, edges: [
    Push(from: "Bite", to: "Dread", weight: 0.25),
    Push(from: "Bite", to: "Fear", weight: 0.5),
    Push(from: "Bite", to: "Fear", weight: 0.125, on: Witness),
])"#;

static LOG: Log = Log(Mutex::new(Vec::new()));

struct Log(Mutex<Vec<String>>);

impl log::Log for Log {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

/// The lines with these words in them. All tests share the log, so each looks for words of its own.
pub fn logged(words: &str) -> Vec<String> {
    LOG.0.lock().unwrap().iter().filter(|line| line.contains(words)).cloned().collect()
}

struct Watcher;

impl AssetWatcher for Watcher {}

type Notify = Box<dyn Fn(&str) + Send + Sync>;

pub struct Game {
    pub app: App,
    files: Dir,
    notify: Arc<OnceLock<Notify>>,
}

impl Game {
    pub fn new(files: &[(&str, &str)]) -> Self {
        Self::with(files, AffectgraphPlugin::default(), true)
    }

    pub fn with(files: &[(&str, &str)], plugin: AffectgraphPlugin, watching: bool) -> Self {
        _ = log::set_logger(&LOG);
        log::set_max_level(log::LevelFilter::Info);
        let mut game = Self { app: App::new(), files: Dir::default(), notify: Arc::default() };
        files.iter().for_each(|(path, text)| game.write(path, text));
        let (root, notify) = (game.files.clone(), game.notify.clone());
        let source = AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
        let source = source.with_watcher(move |sender| {
            let send = move |path: &str| sender.try_send(AssetSourceEvent::ModifiedAsset(path.into())).unwrap();
            _ = notify.set(Box::new(send));
            Some(Box::new(Watcher))
        });
        let assets = AssetPlugin { watch_for_changes_override: Some(watching), ..AssetPlugin::default() };
        game.app
            .register_asset_source(AssetSourceId::Default, source)
            .add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, plugin))
            .insert_resource(Time::<Fixed>::from_hz(20.0))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        // No time passes in the first frame.
        game.app.update();
        game
    }

    pub fn write(&self, path: &str, text: &str) {
        self.files.insert_asset_text(Path::new(path), text);
        self.notify.get().inspect(|notify| notify(path));
    }

    pub fn server(&self) -> &AssetServer {
        self.app.world().resource()
    }

    /// Loads a graph, and waits for it.
    pub fn load(&mut self, path: &'static str) -> Handle<MindGraph> {
        let graph = self.server().load(path);
        self.until(|game| game.server().is_loaded(&graph));
        graph
    }

    /// A handle whose graph comes only with [`Self::provide`].
    pub fn reserve(&self) -> Handle<MindGraph> {
        self.app.world().resource::<Assets<MindGraph>>().reserve_handle()
    }

    pub fn provide(&mut self, graph: &Handle<MindGraph>, text: &str) {
        let program = affectgraph::Program::read(&affectgraph::Source::new("mind.ron", text)).unwrap();
        self.app.world_mut().resource_mut::<Assets<MindGraph>>().insert(graph, program.into()).unwrap();
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn character(&mut self, graph: &Handle<MindGraph>, id: u64) -> Entity {
        self.spawn(Mind::new(graph.clone()).id(Id(id)))
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn send(&mut self, affect: Affect) {
        self.app.world_mut().write_message(affect);
    }

    /// Those of the last two ticks that have not been taken yet.
    pub fn take<M: Message>(&mut self) -> Vec<M> {
        self.app.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }

    pub fn ticks(&mut self, count: u32) {
        (0..count).for_each(|_| self.app.update());
    }

    pub fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..30_000 {
            if done(self) {
                return;
            }
            self.app.update();
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        panic!("it never happened; the log has {:#?}", logged(""));
    }

    pub fn minds(&self) -> &Minds {
        self.app.world().resource()
    }

    pub fn minds_mut(&mut self) -> Mut<'_, Minds> {
        self.app.world_mut().resource_mut()
    }

    pub fn world(&self, graph: &Handle<MindGraph>) -> &affectgraph::World {
        self.minds().world(graph).unwrap()
    }
}
