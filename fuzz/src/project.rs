//! The project's own files, read once. A path in an input is looked up among them, and never opened.

use affectgraph::{Cast, Diagnostics, FileKind, Program, Source, files, graph::Graph, lab::Scenario};
use std::{
    collections::BTreeMap,
    fs,
    path::{Component, Path, PathBuf},
    sync::LazyLock,
};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Each is named by its path from the root.
static FILES: LazyLock<BTreeMap<PathBuf, Source>> = LazyLock::new(|| {
    let paths =
        ["graphs", "tests"].into_iter().flat_map(|folder| files::find_ron(Path::new(ROOT).join(folder)).unwrap());
    let named = |path: PathBuf| {
        let name = path.strip_prefix(ROOT).unwrap();
        (name.to_owned(), Source::new(name.to_str().unwrap(), Source::open(&path).unwrap().text()))
    };
    paths.map(named).collect()
});

pub static PROGRAMS: LazyLock<Vec<(&str, Program)>> = LazyLock::new(|| {
    sources(FileKind::Graph).map(|source| (source.name(), Program::read_with(source, open).unwrap())).collect()
});

/// The places in [`PROGRAMS`] of the graphs that are quick to compile.
pub fn small() -> impl Iterator<Item = (u8, &'static Program)> {
    let programs = (0..).zip(PROGRAMS.iter().map(|(_, program)| program));
    programs.filter(|(_, program)| program.graph().flattened().to_ron().len() < 5000)
}

/// The files of `tests/fixtures` that have this ending.
pub fn fixtures(ending: &str) -> Vec<Vec<u8>> {
    let paths = fs::read_dir(Path::new(ROOT).join("tests/fixtures")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.to_str().unwrap().ends_with(ending)).map(|path| fs::read(path).unwrap()).collect()
}

fn sources(kind: FileKind) -> impl Iterator<Item = &'static Source> {
    FILES.values().filter(move |source| source.kind().is_ok_and(|its| its == kind))
}

pub fn open(path: &Path) -> Result<Source, Diagnostics> {
    FILES.get(path).cloned().ok_or_else(|| Diagnostics::unopened(path, "there is no such file"))
}

/// The casts that suit a program: the project's files, and those who play in the scenarios of its graph.
pub fn casts(program: &Program) -> Vec<Cast> {
    static SCENARIOS: LazyLock<Vec<Scenario>> =
        LazyLock::new(|| scenarios().map(|source| Scenario::read(&source).unwrap()).collect());
    let (name, _) = PROGRAMS.iter().find(|(_, other)| std::ptr::eq(other, program)).unwrap();
    let played = SCENARIOS.iter().filter(|scenario| scenario.graph == *name).map(Scenario::own_subjects);
    sources(FileKind::Cast).filter_map(|source| Cast::read_for(source, program).ok()).chain(played).collect()
}

/// The program that an input's first byte picks, and the rest of the input.
pub fn picked(bytes: &[u8]) -> Option<(&'static Program, &[u8])> {
    let (first, rest) = bytes.split_first()?;
    Some((&PROGRAMS[usize::from(*first) % PROGRAMS.len()].1, rest))
}

/// Inputs for [`picked`], from each program.
pub fn for_each_program(seeds: impl Fn(&Program) -> Vec<Vec<u8>>) -> Vec<Vec<u8>> {
    let mut inputs = Vec::new();
    for (first, (_, program)) in (0..).zip(PROGRAMS.iter()) {
        inputs.extend(seeds(program).into_iter().map(|seed| [vec![first], seed].concat()));
    }
    inputs
}

fn from_root(source: &Source, file: &str) -> String {
    let mut path = PathBuf::new();
    for part in Path::new(source.name()).with_file_name(file).components() {
        if part == Component::ParentDir { _ = path.pop() } else { path.push(part) }
    }
    path.display().to_string()
}

/// Every graph, with its includes' paths from the root.
pub fn graphs() -> impl Iterator<Item = Source> {
    sources(FileKind::Graph).map(|source| {
        let mut graph = Graph::read(source).unwrap();
        graph.includes.iter_mut().for_each(|include| include.file = from_root(source, &include.file));
        graph.write_over(source)
    })
}

/// Every scenario, with the paths of its graph and its casts from the root.
pub fn scenarios() -> impl Iterator<Item = Source> {
    sources(FileKind::Scenario).map(|source| {
        let mut scenario = Scenario::read(source).unwrap();
        scenario.graph = from_root(source, &scenario.graph);
        scenario.casts.iter_mut().for_each(|cast| *cast = from_root(source, cast));
        scenario.write_over(source)
    })
}
