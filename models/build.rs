//! Lists the files under `graphs/`, so that a model ships by being there.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

/// How `affectgraph fmt` starts the path of an include.
const INCLUDE: &str = "file: \"";

const GRAPH: &str = "mind.ron";

fn sorted(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn models(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if folder.join(GRAPH).is_file() {
        return Ok(vec![folder.to_owned()]);
    }
    let below = sorted(folder)?.into_iter().filter(|path| path.is_dir()).map(|path| models(&path));
    Ok(below.collect::<io::Result<Vec<_>>>()?.concat())
}

fn below(folder: &Path, path: &Path) -> Option<String> {
    Some(path.strip_prefix(folder).ok()?.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
}

/// How `affectgraph fmt` writes a scenario's graph.
fn playing(graph: &Path) -> String {
    format!("graph: {:?}", graph.file_name().unwrap_or_default())
}

/// A folder's graphs, each with its own files. A graph that includes `mind.ron` is a variant, and ships by itself.
fn variants(model: &Path) -> io::Result<Vec<(PathBuf, Vec<PathBuf>)>> {
    let mut files = Vec::new();
    for path in sorted(model)?.into_iter().filter(|path| path.extension().is_some_and(|ending| ending == "ron")) {
        files.push((fs::read_to_string(&path)?, path));
    }
    let (include, mut graphs) = (format!("{INCLUDE}{GRAPH}\""), Vec::new());
    while let Some((_, graph)) = files.iter().find(|(text, _)| text.contains(&include)).cloned() {
        let own = files.extract_if(.., |(text, path)| *path == graph || text.contains(&playing(&graph)));
        let own = own.map(|(_, path)| path).collect();
        graphs.push((graph, own));
    }
    graphs.insert(0, (model.join(GRAPH), files.into_iter().map(|(_, path)| path).collect()));
    Ok(graphs)
}

/// A graph's files and all that they include, with the graph as `mind.ron` and the includes pointing at copies in its
/// own `parts/`.
fn bundle(graphs: &Path, model: &Path, graph: &Path, mut paths: Vec<PathBuf>) -> io::Result<Vec<(String, String)>> {
    let name = |path: &Path| {
        if path == graph {
            return GRAPH.to_owned();
        }
        below(model, path).filter(|name| name != GRAPH).unwrap_or_else(|| {
            let shared = below(graphs, path).expect("a shipped model includes only files in graphs/");
            format!("parts/{}", shared.trim_start_matches("parts/").replace('/', "_"))
        })
    };
    let mut files = Vec::new();
    while let Some(path) = paths.get(files.len()).cloned() {
        let (own, original) = (name(&path), fs::read_to_string(&path)?);
        let mut text = original.replace(&playing(graph), &playing(Path::new(GRAPH)));
        for written in original.split(INCLUDE).skip(1).filter_map(|rest| rest.split('"').next()) {
            // A missing file is for the tests to report, with its line.
            let Ok(included) = path.with_file_name(written).canonicalize() else { continue };
            let copy = name(&included);
            let folder = &own[..own.rfind('/').map_or(0, |slash| slash + 1)];
            let way =
                copy.strip_prefix(folder).map_or("../".repeat(folder.matches('/').count()) + &copy, str::to_owned);
            text = text.replace(&format!("{INCLUDE}{written}\""), &format!("{INCLUDE}{way}\""));
            if !paths.contains(&included) {
                paths.push(included);
            }
        }
        files.push((own, text));
    }
    Ok(files)
}

fn main() -> io::Result<()> {
    let graphs = Path::new(&env::var_os("CARGO_MANIFEST_DIR").expect("set by cargo")).join("../graphs");
    println!("cargo::rerun-if-changed={}", graphs.display());
    let (graphs, mut table) = (graphs.canonicalize()?, String::from("&[\n"));
    for model in models(&graphs)? {
        for (graph, files) in variants(&model)? {
            let mut name = below(&graphs, &model).unwrap_or_default();
            if !graph.ends_with(GRAPH) {
                name += &format!("_{}", graph.file_stem().unwrap_or_default().display());
            }
            table += &format!("Model {{ name: {name:?}, files: &{:?} }},\n", bundle(&graphs, &model, &graph, files)?);
        }
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("set by cargo")).join("models.rs"), table + "]")
}
