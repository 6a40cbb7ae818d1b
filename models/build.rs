//! Lists the files under `graphs/`, so that a model ships by being there.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

/// How `affectgraph fmt` starts the path of an include.
const INCLUDE: &str = "file: \"";

fn sorted(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn models(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if folder.join("mind.ron").is_file() {
        return Ok(vec![folder.to_owned()]);
    }
    let below = sorted(folder)?.into_iter().filter(|path| path.is_dir()).map(|path| models(&path));
    Ok(below.collect::<io::Result<Vec<_>>>()?.concat())
}

fn below(folder: &Path, path: &Path) -> Option<String> {
    Some(path.strip_prefix(folder).ok()?.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
}

/// A model's files and all that they include, with the includes pointing at copies in its own `parts/`.
fn bundle(graphs: &Path, model: &Path) -> io::Result<Vec<(String, String)>> {
    let name = |path: &Path| {
        below(model, path).unwrap_or_else(|| {
            let shared = below(graphs, path).expect("a shipped model includes only files in graphs/");
            format!("parts/{}", shared.trim_start_matches("parts/").replace('/', "_"))
        })
    };
    let mut paths = sorted(model)?;
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "ron"));
    let mut files = Vec::new();
    while let Some(path) = paths.get(files.len()).cloned() {
        let (own, original) = (name(&path), fs::read_to_string(&path)?);
        let mut text = original.clone();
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
        let name = below(&graphs, &model).unwrap_or_default();
        table += &format!("Model {{ name: {name:?}, files: &{:?} }},\n", bundle(&graphs, &model)?);
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("set by cargo")).join("models.rs"), table + "]")
}
