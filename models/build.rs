//! Lists the files under `graphs/`, so that a model ships by being there.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

fn sorted(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn main() -> io::Result<()> {
    let graphs = Path::new(&env::var_os("CARGO_MANIFEST_DIR").expect("set by cargo")).join("../graphs");
    println!("cargo::rerun-if-changed={}", graphs.display());
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut table = String::from("&[\n");
    for model in sorted(&graphs)?.iter().filter(|folder| folder.join("mind.ron").is_file()) {
        table += &format!("Model {{ name: {:?}, files: &[\n", name(model));
        for file in sorted(model)?.iter().filter(|file| file.extension().is_some_and(|ending| ending == "ron")) {
            table += &format!("({:?}, include_str!({file:?})),\n", name(file));
        }
        table += "] },\n";
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("set by cargo")).join("models.rs"), table + "]")
}
