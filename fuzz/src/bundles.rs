//! Projects as the web editor takes them in.

use affectgraph_bundle::{Bundle, DateTime, MOST_FILES, Refusal};
use std::hint::black_box;

/// The names and contents of the files of some small projects.
pub fn projects() -> Vec<Vec<(String, Vec<u8>)>> {
    let graph = r#"Graph(format: 1, includes: [(file: "parts/body.ron")], nodes: {})"#;
    let texts = [graph, "Graph(format: 1, nodes: {})", "Cast(format: 1)", "Not a graph."];
    let names: [&[&str]; 3] = [
        &["mind.ron"],
        &["inn/mind.ron", "inn/parts/body.ron", "inn/people.cast.ron"],
        &["colère.ron", "parts\\body.ron", ".hidden.ron", "notes.RON"],
    ];
    let files = |names: &[&str]| names.iter().zip(texts).map(|(name, text)| (name.to_string(), text.into())).collect();
    names.map(files).into()
}

pub fn bundles() -> impl Iterator<Item = Bundle> {
    projects().into_iter().map(|files| Bundle::of(files).unwrap())
}

pub fn zipped(bundle: &Bundle) -> Vec<u8> {
    bundle.to_zip(DateTime::default()).unwrap()
}

/// What was read, if its names are sound. A refusal has to print.
pub fn checked(read: Result<Bundle, Refusal>) -> Option<Bundle> {
    let bundle = read.map_err(|refusal| black_box(refusal.to_string())).ok()?;
    assert!((1..=MOST_FILES).contains(&bundle.files().count()));
    for name in bundle.files().map(|(name, _)| name).chain(bundle.folder.as_deref()) {
        assert!(name.split(['/', '\\']).all(|part| !["", ".", ".."].contains(&part)), "{name:?} is let in");
    }
    black_box(bundle.graphs("mind.ron"));
    Some(bundle)
}
