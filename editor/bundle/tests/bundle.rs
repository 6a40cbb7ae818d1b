//! Archives and links, as the editor writes them and as other programs do.

use affectgraph_bundle::{Bundle, DateTime, LONGEST_LINK, MOST_BYTES, MOST_FILES, MOST_LINK_BYTES, Refusal};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use std::io::{Cursor, Write};
use zip::{ZipWriter, write::SimpleFileOptions};

const GRAPH: &str = "Graph(format: 1, nodes: {})";
const SCENARIO: &str = r#"Scenario(format: 1, graph: "mind.ron")"#;

fn of(files: &[(&str, &str)]) -> Result<Bundle, Refusal> {
    Bundle::of(files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().to_vec())))
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn names(bundle: &Bundle) -> Vec<&str> {
    bundle.files().map(|(name, _)| name).collect()
}

#[test]
fn every_byte_comes_back_from_an_archive_and_from_a_link() {
    let files = [("/Zoë/mind.ron", b"\xFF\xFEG\0".to_vec()), ("/Zoë/parts/a b.ron", b"caf\xE9\r\n".to_vec())];
    let bundle = Bundle::of(files.map(|(name, bytes)| (name.to_owned(), bytes))).unwrap();
    assert_eq!((bundle.folder.as_deref(), names(&bundle)), (Some("Zoë"), vec!["mind.ron", "parts/a b.ron"]));
    assert_eq!(Bundle::from_zip(&bundle.to_zip(DateTime::default()).unwrap()).as_ref(), Ok(&bundle));
    let link = bundle.to_link().unwrap();
    assert_eq!(Bundle::from_link(&link).as_ref(), Ok(&bundle));
    assert_eq!(Bundle::from_link(&format!("{link}).")), Ok(bundle));
}

#[test]
fn an_archive_from_windows_or_macos_gives_the_same_files() {
    let clean = Bundle::from_zip(&zip(&[("guard/mind.ron", GRAPH), ("guard/parts/A.RON", GRAPH)]));
    let windows = [(r"guard\mind.ron", GRAPH), (r"guard\parts\A.RON", GRAPH), (r"guard\Thumbs.db", "")];
    let macos = [("./guard/mind.ron", GRAPH), ("guard/parts/A.RON", GRAPH), ("__MACOSX/guard/._mind.ron", "\0")];
    assert_eq!(names(clean.as_ref().unwrap()), ["mind.ron", "parts/A.RON"]);
    assert_eq!(Bundle::from_zip(&zip(&windows)), clean);
    assert_eq!(Bundle::from_zip(&zip(&macos)), clean);
}

#[test]
fn the_graph_that_nothing_includes_comes_first_unless_one_has_the_usual_name() {
    let outer = r#"Graph(format: 1, nodes: {}, includes: [(file: "body.ron")])"#;
    let files = [("a.ron", "Gra"), ("a.scenario.ron", SCENARIO), ("body.ron", GRAPH), ("wolf.ron", outer)];
    assert_eq!(of(&files).unwrap().graphs("mind.ron"), ["wolf.ron", "body.ron", "a.ron"]);
    assert_eq!(of(&files).unwrap().graphs("body.ron"), ["body.ron", "wolf.ron", "a.ron"]);
}

#[test]
fn names_that_no_folder_can_hold_are_refused() {
    assert_eq!(Bundle::from_zip(&zip(&[("a/../../b.ron", GRAPH)])), Err(Refusal::Outside("a/../../b.ron".into())));
    assert_eq!(of(&[("a/b.ron", GRAPH), (r"a\b.ron", GRAPH)]), Err(Refusal::Twice(r"a\b.ron".into())));
    assert_eq!(of(&[("a.ron", GRAPH), ("a.ron/b.ron", GRAPH)]), Err(Refusal::Twice("a.ron".into())));
    assert_eq!(of(&[("notes.txt", "")]), Err(Refusal::Empty));
}

#[test]
fn a_link_that_is_cut_or_changed_anywhere_never_gives_another_graph() {
    let bundle = of(&[("mind.ron", GRAPH)]).unwrap();
    let link = bundle.to_link().unwrap();
    for at in 0..link.len() {
        let other = if &link[at..=at] == "B" { "C" } else { "B" };
        for damaged in [link[..at].to_owned(), format!("{}{other}{}", &link[..at], &link[at + 1..])] {
            // Damage may fall on what is not used, such as a date.
            let read = Bundle::from_link(&damaged);
            assert!(read.iter().flat_map(Bundle::files).all(|(_, bytes)| bytes == GRAPH.as_bytes()), "at {at}");
        }
    }
    assert_eq!(Bundle::from_link(&link[..link.len() / 2]), Err(Refusal::DamagedLink));
    assert_eq!(Bundle::from_link("not a link"), Err(Refusal::DamagedLink));
}

#[test]
fn what_is_past_a_limit_is_refused() {
    assert_eq!(Bundle::from_link(&"A".repeat(LONGEST_LINK + 1)), Err(Refusal::LongLink(LONGEST_LINK + 1)));
    let spaces = " ".repeat(MOST_LINK_BYTES + 1);
    let link = BASE64_URL_SAFE_NO_PAD.encode(zip(&[("mind.ron", &spaces)]));
    assert_eq!(Bundle::from_link(&link), Err(Refusal::TooLarge(MOST_LINK_BYTES)));
    assert_eq!(of(&[("mind.ron", &spaces)]).unwrap().to_link(), Err(Refusal::TooLarge(MOST_LINK_BYTES)));

    let names = Vec::from_iter((0..=MOST_FILES).map(|number| format!("{number}.ron")));
    let files = |count: usize, text| Vec::from_iter(names[..count].iter().map(|name| (name.as_str(), text)));
    assert_eq!(Bundle::from_zip(&zip(&files(MOST_FILES + 1, ""))), Err(Refusal::TooMany));
    assert_eq!(Bundle::from_zip(&zip(&files(64, &spaces))), Err(Refusal::TooLarge(MOST_BYTES)));
    assert!(matches!(of(&files(MOST_FILES, GRAPH)).unwrap().to_link(), Err(Refusal::LongLink(_))));
}
