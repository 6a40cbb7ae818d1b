//! `affectgraph coverage`.

use crate::{
    console::{BOLD, DIM, Failure, Status, counted, printable, say},
    inputs, output,
};
use affectgraph::{
    FileKind, Source, files,
    graph::Link,
    lab::{self, Action, Playback, Scenario, Scene, percent, short_number, weights::Layer},
};
use serde_json::json;
use std::{
    collections::BTreeMap,
    io::Write,
    path::{Path, PathBuf},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Scenarios, folders to search for them, or graphs, for the scenarios beside them
    #[arg(required = true, value_name = "FILE_OR_FOLDER")]
    files: Vec<PathBuf>,
    /// Prints an object with `edges` and `untested`
    #[arg(long)]
    json: bool,
}

pub fn coverage(arguments: &Arguments) -> Result<Status, Failure> {
    let (mut out, mut edges, mut untested) = (output::styled(), 0, Vec::new());
    for (path, scenes) in scenes_by_graph(&arguments.files)?.into_values() {
        let (graph, found) = (scenes[0].program().graph(), lab::coverage(&scenes)?);
        let links = Vec::from_iter(found.untested.iter().filter_map(|index| graph.edge(*index)));
        edges += found.edges;
        if arguments.json {
            untested.extend(links.iter().map(|link| to_json(&path, *link)));
            continue;
        }
        let tested = found.edges - links.len();
        let share = percent(if found.edges == 0 { 1.0 } else { tested as f64 / found.edges as f64 });
        let (name, wires) = (printable(&path.display().to_string()), counted(found.edges, "wire"));
        let scenarios = counted(scenes.len(), "scenario");
        writeln!(out, "{BOLD}{name}{BOLD:#}: {tested} of {wires} tested ({share}), by {scenarios}")?;
        for link in links {
            let label = printable(&format!("{}: {} → {}", Layer::of(graph, link), link.from, link.to));
            writeln!(out, "  untested  {label} {DIM}({}){DIM:#}", short_number(link.edge.weight))?;
        }
    }
    if arguments.json {
        writeln!(out, "{:#}", json!({"edges": edges, "untested": untested}))?;
    }
    Ok(Status::Success)
}

fn to_json(graph: &Path, Link { index, from, to, edge, .. }: Link) -> serde_json::Value {
    json!({
        "graph": graph.to_string_lossy(),
        "edge": index,
        "kind": edge.kind.name(),
        "from": from,
        "to": to,
        "on": edge.on.map(|role| role.name()),
        "about": edge.about,
        "only": edge.only,
        "weight": edge.weight,
    })
}

/// Each graph's path as it was first met, with its scenes, by the graph's identity.
type ByGraph = BTreeMap<PathBuf, (PathBuf, Vec<Scene>)>;

fn scenes_by_graph(named: &[PathBuf]) -> Result<ByGraph, Failure> {
    let mut paths = Vec::new();
    for path in inputs::expand(named, &[FileKind::Scenario])? {
        let is_graph = path.is_file() && files::kind(&path) == Ok(FileKind::Graph);
        paths.extend(if is_graph { scenarios_of(&path)? } else { vec![path] });
    }
    let (mut by_graph, mut seen) = (ByGraph::new(), std::collections::HashSet::new());
    for path in paths.into_iter().filter(|path| seen.insert(inputs::identity(path))) {
        let scene = Scene::load(&path)?;
        if scene.scenario().is_recorded() {
            let cause = format!("{} is a recording, which expects nothing", path.display());
            return Err(Failure::usage(cause, "name a scenario"));
        }
        tell_of_failures(&path, &scene)?;
        let graph = scene.scenario().graph_path(&path);
        by_graph.entry(inputs::identity(&graph)).or_insert((graph, Vec::new())).1.push(scene);
    }
    Ok(by_graph)
}

/// The scenarios in a graph's folder, and below it, that play on it.
fn scenarios_of(graph: &Path) -> Result<Vec<PathBuf>, Failure> {
    let folder = graph.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut paths = inputs::expand(&[folder.to_owned()], &[FileKind::Scenario]).unwrap_or_default();
    // One that cannot be read stays, so that its faults are shown.
    paths.retain(|path| match Source::open(path).and_then(|source| Scenario::read(&source)) {
        Ok(scenario) => inputs::identity(&scenario.graph_path(path)) == inputs::identity(graph),
        Err(_) => true,
    });
    if paths.is_empty() {
        let cause = format!("no scenario beside {} plays on it", graph.display());
        return Err(Failure::usage(cause, "name its scenarios, or write one with Expect entries"));
    }
    Ok(paths)
}

fn tell_of_failures(path: &Path, scene: &Scene) -> Result<(), Failure> {
    if scene.scenario().timeline.iter().any(|entry| matches!(entry.action, Action::Expect(_))) {
        let mut playback = Playback::new(scene)?;
        inputs::play_to(&mut playback, scene.last_step());
        if playback.failures() > 0 {
            let count = counted(playback.failures(), "expectation");
            say(format_args!("{} fails {count} already, and those test nothing.", path.display()));
        }
    }
    Ok(())
}
