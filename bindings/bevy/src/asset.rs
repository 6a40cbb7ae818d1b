//! A graph as an asset, and its loader.

use affectgraph::{DiagnosticKind, Diagnostics, Program, Source};
use bevy_asset::{Asset, AssetLoader, AssetPath, LoadContext, io::Reader, processor::AssetProcessor};
use bevy_ecs::{error::BevyError, world::World};
use bevy_reflect::TypePath;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    pin::pin,
    sync::atomic::{AtomicU64, Ordering},
    task::{Context, Poll, Waker},
};

/// A compiled graph with its includes. A load of this type reads a file of any name; an untyped one, `*.mind.ron`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct MindGraph {
    program: Result<Program, String>,
    /// Tells a world that the asset was replaced, even if it did not run in that frame.
    pub(crate) edition: u64,
}

impl MindGraph {
    fn new(program: Result<Program, String>) -> Self {
        static EDITION: AtomicU64 = AtomicU64::new(0);
        Self { program, edition: EDITION.fetch_add(1, Ordering::Relaxed) }
    }

    /// The program, or the messages of a broken file. A broken file is an asset only while Bevy watches for changes.
    pub fn program(&self) -> Result<&Program, &str> {
        self.program.as_ref().map_err(String::as_str)
    }
}

impl From<Program> for MindGraph {
    fn from(program: Program) -> Self {
        Self::new(Ok(program))
    }
}

#[derive(TypePath)]
pub(crate) struct GraphLoader {
    pub watching: bool,
    pub takes_all_ron: bool,
}

/// Bevy's processor picks a file's loader by its extension alone, and marks a file with none as never to be loaded.
pub(crate) fn ron_would_be_ignored(ecs: &World) -> bool {
    ecs.get_resource::<AssetProcessor>().is_some_and(|processor| {
        // It is pending only if a loader is preregistered.
        let loader = pin!(processor.server().get_asset_loader_with_extension("ron"));
        matches!(loader.poll(&mut Context::from_waker(Waker::noop())), Poll::Ready(Err(_)))
    })
}

impl AssetLoader for GraphLoader {
    type Asset = MindGraph;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, file: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<MindGraph, BevyError> {
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).await?;
        let is_loop =
            |faults: &Diagnostics| faults.iter().any(|fault| fault.kind() == Some(DiagnosticKind::IncludeLoop));
        let program = match compile(&bytes, context).await {
            // Bevy watches an asset's includes only if it loads, and the fault may be in one of them. But it follows
            // dependencies without looking for loops, so a loop must not become one.
            Ok(Err(faults)) if is_loop(&faults) => return Err(faults.to_string().into()),
            compiled => compiled.and_then(|program| program.map_err(|faults| faults.to_string())),
        };
        match program {
            Err(faults) if !self.watching => Err(faults.into()),
            program => Ok(MindGraph::new(program)),
        }
    }

    fn extensions(&self) -> &[&str] {
        if self.takes_all_ron { &["mind.ron", "ron"] } else { &["mind.ron"] }
    }
}

type Includes = BTreeMap<PathBuf, Result<Source, Diagnostics>>;

/// The compiler cannot wait for a file, so it is run again for each level of includes. The outer error is for
/// a file that cannot be read.
async fn compile(bytes: &[u8], context: &mut LoadContext<'_>) -> Result<Result<Program, Diagnostics>, String> {
    let own = context.path().clone_owned();
    let source = Source::from_bytes(own.path().to_string_lossy(), bytes).map_err(|faults| faults.to_string())?;
    let mut includes = Includes::new();
    loop {
        let (program, wanted) = attempt(&source, &includes);
        if wanted.is_empty() {
            return Ok(program);
        }
        for path in wanted {
            let asset = AssetPath::from_path_buf(path.clone()).with_source(own.source().clone_owned());
            if asset.is_unapproved() {
                return Err(format!("{own} includes {asset}, which is outside the assets folder; move it inside"));
            }
            let bytes = context.read_asset_bytes(asset.clone()).await.map_err(|error| {
                format!("{own} includes {asset}, which cannot be read ({error}); a path is relative to the file that names it")
            })?;
            let source = Source::from_bytes(path.to_string_lossy(), &bytes);
            includes.insert(path, source);
        }
    }
}

/// Also returns the files that were asked for and have not been read yet.
fn attempt(source: &Source, includes: &Includes) -> (Result<Program, Diagnostics>, Vec<PathBuf>) {
    let mut wanted = Vec::new();
    let open = |path: &Path| {
        includes.get(path).cloned().unwrap_or_else(|| {
            wanted.push(path.to_owned());
            Err(Diagnostics::unopened(path, "it has not been read yet"))
        })
    };
    (Program::read_with(source, open), wanted)
}
