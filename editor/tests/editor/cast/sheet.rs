//! The cast as a table.

use crate::driver::Driver;
use affectgraph::{
    Source,
    graph::Graph,
    lab::{Scene, casts},
};
use affectgraph_editor::{Draft, project::Project};
use egui::{Event, Key, Modifiers};
use std::fs;

const GRAPH: &str = r#"Graph(format: 1, nodes: {"Temper": Trait(value: 0.5), "Grudge": Sentiment(), "Insult": Stimulus()},
    archetypes: {"Guard": (values: {"Temper": 0.7}, spread: {"Temper": 0.1})})"#;
const PEOPLE: &str = r#"// The watch.
Cast(format: 1, characters: {"Ann": (archetype: "Guard", sentiments: {"Grudge": {"Bo": 0.25}}), "Bo": (tags: ["orc"])})"#;
const SCENARIO: &str = r#"Scenario(format: 1, graph: "mind.ron", duration: 9, casts: ["people.cast.ron"],
    timeline: [Event(at: 1, stimulus: "Insult", actor: "Bo", target: "Ann")])"#;

fn opened() -> (Driver, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let files =
        [("mind.ron", GRAPH), ("people.cast.ron", PEOPLE), ("a.scenario.ron", SCENARIO), ("b.scenario.ron", SCENARIO)];
    files.into_iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let mut driver = Driver::on(Draft::new(Graph::read(&Source::new("graph", GRAPH)).unwrap()));
    driver.app().open(&folder.path().join("mind.ron"));
    driver.pause_at(0);
    driver.click("Cast sheet");
    (driver, folder)
}

fn table(driver: &mut Driver) -> Vec<String> {
    let draft = driver.app().studio.document.draft();
    casts::to_csv(&draft.casts[0].cast, &draft.graph, b',').unwrap().lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn cells_are_typed_and_rows_are_added_duplicated_and_found() {
    let (mut driver, _folder) = opened();
    driver.type_in_cell(1, 3, "0,9");
    driver.type_in_cell(2, 0, "Cy");
    driver.go_to_cell(0, 0);
    driver.press(Modifiers::COMMAND, Key::D);
    assert_eq!(table(&mut driver), ["Ann,Guard,,,0.25", "Ann 2,Guard,,,0.25", "Bo,,orc,0.9,", "Cy,,,,"]);
    assert!(driver.app().studio.document.draft().scenarios[..2].iter().all(|it| it.scenario.cast.len() == 4));

    driver.type_in_cell(0, 3, "7");
    driver.assert_says("Not changed");
    driver.press(Modifiers::NONE, Key::Escape);
    driver.type_over("Search the cast", "ORC");
    driver.go_to_cell(0, 3);
    driver.press(Modifiers::NONE, Key::Delete);
    assert_eq!(table(&mut driver)[2], "Bo,,orc,,");
    (0..4).for_each(|_| driver.press(Modifiers::COMMAND, Key::Z));
    assert!(!driver.app().has_unsaved());
}

#[test]
fn a_new_name_reaches_every_scenario_and_the_saved_cast_keeps_its_comments() {
    let (mut driver, folder) = opened();
    driver.type_in_cell(1, 0, "Bob");
    driver.press(Modifiers::COMMAND, Key::S);
    assert!(fs::read_to_string(folder.path().join("people.cast.ron")).unwrap().contains("// The watch."));
    assert_eq!(table(&mut driver), ["Ann,Guard,,,0.25", "Bob,,orc,,"]);
    let other = Scene::load(folder.path().join("b.scenario.ron")).unwrap().scenario().clone();
    assert!(other.cast.names().eq(["Ann", "Bob"]) && other.to_ron().contains(r#"actor: "Bob""#));
    assert_eq!(Project::open(&folder.path().join("mind.ron")).unwrap().0.faults().next(), None);
}

#[test]
fn a_faulty_sheet_is_refused_by_its_cell() {
    let (mut driver, _folder) = opened();
    driver.send(Event::Paste("Name\tTemper\nCy\t0.5\nDi\thot\n".into()));
    driver.settle();
    driver.assert_says("B3");
    assert!(!driver.app().has_unsaved());
}

#[test]
fn archetypes_are_rows_too_and_keep_their_spread() {
    let (mut driver, _folder) = opened();
    driver.click("Archetypes");
    driver.go_to_cell(0, 0);
    driver.press(Modifiers::COMMAND, Key::D);
    driver.type_in_cell(1, 2, "0.2");
    let graph = driver.app().studio.graph();
    let (old, new) = (graph.archetypes.get("Guard").unwrap(), graph.archetypes.get("Guard 2").unwrap());
    assert_eq!((new.profile.values.get("Temper"), &new.spread), (Some(&0.2), &old.spread));
}

#[test]
fn a_cast_that_changes_on_disk_is_reloaded_with_word_of_what_changed() {
    let (mut driver, folder) = opened();
    fs::write(folder.path().join("people.cast.ron"), PEOPLE.replace(r#""Bo": (tags"#, r#""Cy": (), "Bo": (tags"#))
        .unwrap();
    let app = driver.app();
    app.project.check_disk(&mut app.studio);
    driver.settle();
    driver.assert_says("Reloaded people.cast.ron from disk: Cy is new.");
    assert_eq!(driver.app().studio.scenario().cast.len(), 3);
}
