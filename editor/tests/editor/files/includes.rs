//! Graphs that include other files: loading, overriding, entering and saving them.

use crate::{driver::Driver, files::saving::Folder};
use affectgraph::{
    Program, files,
    graph::{EdgeKind, Graph, NameError},
    lab::Scene,
};
use affectgraph_editor::{
    Draft, MainTab, Selection,
    app::Command,
    panels::canvas::{CanvasCommand, geometry::GraphGeometry},
    platform::Recovery,
    project::Project,
    studio::Studio,
};
use affectgraph_models::{MODELS, STORY_FILE};
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use std::{fs, path::Path};

const PART: &str = r#"Graph(
    format: 1,
    name: "Pain",
    nodes: {"Poke": Stimulus(), "Ache": Emotion(decay: HalfLife(9))},
    edges: [Push(from: "Poke", to: "Ache", weight: 0.25)],
)
"#;

const MIND: &str = r#"Graph(
    format: 1,
    includes: [(file: "parts/pain.ron")], // shared
    nodes: {
        "Gloom": Mood(),
    },
    edges: [
        Push(from: "Ache", to: "Gloom", weight: 0.1),
    ],
)
"#;

/// The included edge stands after the graph's own.
const POKE: usize = 1;

fn folder() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("parts")).unwrap();
    folder.write("parts/pain.ron", PART);
    folder.write("mind.ron", MIND);
    folder
}

fn open(folder: &Folder) -> (Project, Studio) {
    let (project, draft) = Project::open(&folder.path("mind.ron")).unwrap();
    (project, Studio::new(draft))
}

fn window(folder: &Folder) -> Driver {
    let mut driver = Driver::on(Draft::new(Graph::new()));
    driver.app().open(&folder.path("mind.ron"));
    driver.app().studio.sim.playing = false;
    driver.0.run_steps(3);
    driver
}

fn poke(studio: &Studio) -> f64 {
    studio.graph().edges_from("Poke")[0].edge.weight
}

#[test]
fn what_is_included_cannot_be_removed_or_renamed() {
    let folder = folder();
    let (project, mut studio) = open(&folder);
    let before = studio.graph();
    for (selection, what) in [(Selection::node("Ache"), "Ache"), (Selection::Edge(POKE), "the Push from Poke to Ache")]
    {
        studio.selection = selection;
        studio.delete_selection();
        studio.sync();
        assert!(studio.message.take().unwrap().contains(&format!("{what} comes from parts/pain.ron")));
    }
    studio.edit("kind", |draft| draft.graph_mut().edge_mut(POKE).unwrap().kind = EdgeKind::Gain);
    assert_eq!(studio.rename_node("Ache", "Hurt"), Err(NameError::Included));
    assert_eq!((studio.graph(), studio.document.undo_label()), (before, None));
    assert!(!project.has_unsaved(studio.document.draft()));
    studio.selection = Selection::node("Gloom");
    studio.delete_selection();
    assert_eq!(studio.graph().names().collect::<Vec<_>>(), ["Poke", "Ache"]);
}

#[test]
fn the_weights_view_says_why_an_included_edge_stays() {
    let folder = folder();
    let mut driver = window(&folder);
    driver.app().run_command(Command::Show(MainTab::Weights));
    driver.0.run_steps(3);
    driver.press(Modifiers::COMMAND, Key::A);
    driver.press(Modifiers::NONE, Key::Delete);
    driver.0.get_by_label_contains("from Poke to Ache comes from");
    assert_eq!(driver.app().studio.graph().edges().len(), 2);
}

#[test]
fn overrides_are_saved_in_the_graph_and_can_be_reverted_another_day() {
    let folder = folder();
    let (mut project, mut studio) = open(&folder);
    studio.set_weight(POKE, 0.75);
    studio.edit("meta", |draft| draft.graph_mut().node_mut("Ache").unwrap().meta.insert("icon", "cross".to_owned()));
    assert_eq!(project.save(&mut studio), Ok(1));
    assert!(folder.read("mind.ron").contains("0.75") && folder.read("mind.ron").contains("cross"));

    let mut driver = window(&folder);
    assert_eq!(driver.app().studio.rename_node("Ache", "Hurt"), Err(NameError::Included));
    for selection in [Selection::node("Ache"), Selection::Edge(POKE)] {
        driver.app().studio.selection = selection;
        driver.0.run_steps(3);
        driver.0.get_by_label("This graph overrides it.");
        driver.click("Revert");
    }
    driver.app().run_command(Command::Save);
    assert_eq!((folder.read("mind.ron"), folder.read("parts/pain.ron")), (MIND.into(), PART.into()));
}

#[test]
fn a_change_to_an_included_file_is_followed_even_by_undo() {
    let folder = folder();
    let (mut project, mut studio) = open(&folder);
    assert!(project.folders(studio.document.draft()).iter().any(|watched| watched.ends_with("parts")));
    studio.set_weight(0, 0.3);
    folder.write("parts/pain.ron", &PART.replace("0.25", "0.5"));
    project.check_disk(&mut studio);
    assert_eq!((poke(&studio), studio.graph().edge(0).unwrap().edge.weight), (0.5, 0.3));
    studio.document.undo();
    assert_eq!(poke(&studio), 0.5);
    assert!(!project.has_unsaved(studio.document.draft()));
    folder.write("mind.ron", &MIND.replace("0.1", "0.2"));
    project.check_disk(&mut studio);
    assert_eq!((poke(&studio), studio.graph().edge(0).unwrap().edge.weight), (0.5, 0.2));
}

#[test]
fn a_missing_include_is_reported_and_nothing_is_lost() {
    let folder = folder();
    fs::remove_file(folder.path("parts/pain.ron")).unwrap();
    let (mut project, mut studio) = open(&folder);
    let faults = studio.document.draft().included.faults.to_string();
    assert!(faults.contains("parts/pain.ron") && faults.contains("no such file"), "{faults}");
    studio.set_weight(0, 0.3);
    assert_eq!((project.save(&mut studio), folder.read("mind.ron")), (Ok(1), MIND.replace("0.1", "0.3")));
    folder.write("parts/pain.ron", PART);
    project.check_disk(&mut studio);
    studio.sync();
    assert!(studio.document.draft().included.faults.is_empty() && studio.sim.graph_faults.is_empty());
}

#[test]
fn includes_are_added_prefixed_and_removed_in_the_inspector() {
    let folder = folder();
    folder.write("parts/joy.ron", r#"Graph(format: 1, nodes: {"Joy": Emotion()})"#);
    let mut driver = window(&folder);
    driver.click("Include a file…");
    driver.enter("mind.ron");
    driver.0.get_by_label_contains("form a loop");
    driver.click("Cancel");
    driver.click("Include a file…");
    driver.enter("parts/joy.ron");
    assert_eq!(driver.app().studio.selection, Selection::node("Joy"));
    driver.app().run_command(Command::Deselect);
    driver.0.run_steps(3);
    driver.click("Prefix of joy.ron");
    driver.enter("Inner");
    driver.app().run_command(Command::Save);
    assert!(folder.read("mind.ron").contains(r#"(file: "parts/joy.ron", prefix: "Inner")"#));
    let cards = GraphGeometry::of(&driver.app().studio.graph()).cards;
    assert!(cards.iter().all(|card| cards.iter().filter(|other| other.rect.intersects(card.rect)).count() == 1));
    driver.app().studio.selection = Selection::node("Inner/Joy");
    driver.app().run_command(Command::Canvas(CanvasCommand::Duplicate));
    assert_eq!(driver.app().studio.selection, Selection::node("Inner Joy"));
    driver.app().run_command(Command::Undo);
    driver.0.run_steps(3);
    driver.click("Remove the include joy.ron");
    assert_eq!(driver.app().studio.graph().nodes().len(), 3);
    driver.app().run_command(Command::Undo);
    assert!(driver.app().studio.graph().node("Inner/Joy").is_some() && !driver.app().has_unsaved());
}

#[test]
fn an_included_file_is_entered_edited_and_left() {
    let folder = folder();
    let mut driver = window(&folder);
    let back = format!("Back to {}/mind.ron", folder.path("").file_name().unwrap().display());
    driver.app().studio.switch_scenario(1);
    driver.app().studio.selection = Selection::node("Ache");
    driver.0.run_steps(3);
    driver.click("Open the included file");
    assert_eq!(driver.app().studio.graph().name, "Pain");
    driver.app().studio.set_weight(0, 0.5);
    driver.click(&back);
    driver.0.run_steps(3);
    driver.click("Save");
    assert_eq!((poke(&driver.app().studio), driver.app().studio.document.draft().current), (0.5, 1));
    assert_eq!((folder.read("mind.ron"), folder.read("parts/pain.ron")), (MIND.into(), PART.replace("0.25", "0.5")));
    assert!(driver.0.query_by_label(&back).is_none());
}

#[test]
fn saved_elsewhere_a_graph_includes_the_same_files() {
    let folder = folder();
    let (mut project, mut studio) = open(&folder);
    studio.set_weight(0, 0.3);
    project.save_as(&folder.path("far/away/mind.ron"), &mut studio).unwrap();
    studio.document.undo();
    assert_eq!(project.save(&mut studio), Ok(1));
    assert_eq!(folder.read("far/away/mind.ron"), MIND.replace("parts/", "../../parts/"));
    Scene::load(folder.path("far/away/a.scenario.ron")).unwrap();
}

#[test]
fn every_shipped_model_runs_is_recovered_and_works_where_it_is_saved() {
    for model in MODELS {
        let folder = Folder::new();
        let (project, mut draft) = Project::shipped(model).unwrap();
        let playing = draft.scenarios[draft.current].path.as_deref();
        assert_eq!(playing == Some(Path::new(STORY_FILE)), model.file(STORY_FILE).is_some(), "{}", model.name);
        draft.graph_mut().description = "Mine".into();
        Recovery::new(&folder.path("recovery")).write_backup(&project, &draft).unwrap();
        let (mut project, mut studio) = Recovery::crash_backup(&folder.path("recovery")).unwrap().restore().unwrap();
        assert_eq!(studio.graph(), draft.graph);
        assert!(studio.sim.graph_faults.is_empty(), "{}: {}", model.name, studio.sim.graph_faults);

        project.save_as(&folder.path("new/hero.ron"), &mut studio).unwrap();
        assert_eq!(Program::load(folder.path("new/hero.ron")).unwrap().graph(), &*draft.graph);
        let mut written = files::find_ron(folder.path("new")).unwrap();
        written.retain(|path| path.to_string_lossy().ends_with(".scenario.ron"));
        assert_eq!(written.iter().filter(|path| Scene::load(path).is_ok()).count(), draft.scenarios.len() - 1);
        assert!(!project.has_unsaved(studio.document.draft()));
    }
}

#[test]
fn names_that_would_be_shared_are_told_and_a_prefix_is_offered() {
    let shared = ["Gloom", "Poke", "Ache", "Joy"];
    let apart = ["Gloom", "Poke", "Ache", "Inner life/Gloom", "Inner life/Poke", "Inner life/Joy"];
    for (answer, names) in [("Share them", &shared[..]), ("Use the prefix Inner life", &apart)] {
        let folder = folder();
        let part = r#"Graph(format: 1, nodes: {"Gloom": Emotion(), "Poke": Stimulus(), "Joy": Emotion()})"#;
        folder.write("inner_life.ron", part);
        let mut driver = window(&folder);
        driver.click("Include a file…");
        driver.enter("inner_life.ron");
        driver.0.get_by_label("This graph has these names already: Gloom, Poke.");
        assert_eq!(driver.app().studio.graph().includes.len(), 1);
        driver.click(answer);
        assert_eq!(Vec::from_iter(driver.app().studio.graph().names()), names);
        driver.app().run_command(Command::Deselect);
        driver.0.run_steps(3);
        let note = driver.0.query_by_label_contains("Shared with the rest of this graph: Gloom, Poke.");
        assert_eq!(note.is_some(), names == shared);
    }
}

#[test]
fn includes_that_disagree_on_a_node_need_the_prefix() {
    let folder = folder();
    folder.write("other.ron", &PART.replace("HalfLife(9)", "Never"));
    let mut driver = window(&folder);
    driver.click("Include a file…");
    driver.enter("other.ron");
    driver.0.get_by_label_contains("cannot be shared");
    driver.click("Share them");
    assert_eq!(driver.app().studio.graph().includes.len(), 1);
    driver.click("Use the prefix Other");
    assert!(driver.app().studio.graph().node("Other/Ache").is_some());
}
