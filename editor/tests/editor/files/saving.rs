//! Files: what a save changes, and that no work is lost to another program, a failure or a crash.

use affectgraph::{
    FileWatcher, Source,
    lab::{Scenario, Scene},
};
use affectgraph_editor::{platform::Recovery, project::Project, studio::Studio};
use affectgraph_models::{MODELS, Model, STARTER};
use std::{
    fs,
    path::{Path, PathBuf},
    sync::mpsc,
    time::Duration,
};
use tempfile::TempDir;

pub const GRAPH: &str = r#"// Written by hand.
Graph(
    format: 1,
    nodes: {
        "Poke":   Stimulus(),   // lined up on purpose
        /* slow */ "Itch": Emotion(decay: HalfLife(5.0)),
        "Ache": Emotion(decay: HalfLife(9)),
    },

    edges: [
        Push(from: "Poke", to: "Itch", weight: 0.50), // tuned
        Push(from: "Poke", to: "Ache", weight: 0.25),
    ],
)
"#;

const SCENARIO: &str = r#"Scenario(
    format: 1,
    graph: "mind.ron", // beside this file
    duration: 10,
    cast: {"Ann": (), "Bo": ()},
    timeline: [
        Event(at: 1, stimulus: "Poke", target: "Ann"),
    ],
)
"#;

/// A folder with a graph and two scenarios.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("mind.ron", GRAPH);
        folder.write("a.scenario.ron", SCENARIO);
        folder.write("b.scenario.ron", SCENARIO);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn open(&self, name: &str) -> (Project, Studio) {
        let (project, draft) = Project::open(&self.path(name)).unwrap();
        (project, Studio::new(draft))
    }
}

pub fn set_weight(studio: &mut Studio, weight: f64) {
    studio.set_weight(0, weight);
    studio.document.end_gesture();
}

pub fn weight(studio: &Studio) -> f64 {
    studio.graph().edge(0).unwrap().edge.weight
}

fn titles(studio: &Studio) -> Vec<String> {
    studio.document.draft().scenarios.iter().map(|scenario| scenario.title()).collect()
}

#[test]
fn saving_an_untouched_file_changes_no_byte() {
    let folder = Folder::new();
    let (mut project, mut studio) = folder.open("mind.ron");
    assert!(!project.has_unsaved(studio.document.draft()));
    assert_eq!(project.save(&mut studio), Ok(0));
    assert_eq!(project.save_as(&folder.path("copy/mind.ron"), &mut studio), Ok(3));
    assert_eq!([folder.read("mind.ron"), folder.read("copy/mind.ron")], [GRAPH; 2]);
    assert_eq!(folder.read("copy/a.scenario.ron"), SCENARIO);
}

#[test]
fn one_weight_changes_one_line_and_undo_after_a_save_restores_the_bytes() {
    let windows = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    for original in [GRAPH.to_owned(), windows(GRAPH)] {
        let folder = Folder::new();
        folder.write("mind.ron", &original);
        let (mut project, mut studio) = folder.open("mind.ron");
        set_weight(&mut studio, 0.75);
        assert_eq!(project.save(&mut studio), Ok(1));
        assert_eq!(folder.read("mind.ron"), original.replace("0.50", "0.75"));
        studio.document.undo();
        assert_eq!(project.save(&mut studio), Ok(1));
        assert_eq!(folder.read("mind.ron"), original);
    }
}

#[test]
fn a_rename_reaches_this_graphs_scenarios_on_disk_and_no_others() {
    let folder = Folder::new();
    let foreign = SCENARIO.replace("mind.ron", "other.ron");
    folder.write("foreign.scenario.ron", &foreign);
    fs::create_dir(folder.path("tests")).unwrap();
    folder.write("tests/far.ron", &SCENARIO.replace("mind.ron", "../mind.ron"));
    let (mut project, mut studio) = folder.open("tests/far.ron");
    assert_eq!(titles(&studio), ["a", "b", "far", "Sandbox"]);
    assert_eq!(studio.document.draft().current, 2);

    folder.write("late.scenario.ron", SCENARIO);
    project.check_disk(&mut studio);
    studio.rename_node("Poke", "Prod").unwrap();
    assert_eq!(project.save(&mut studio), Ok(5));
    assert_eq!(folder.read("late.scenario.ron"), SCENARIO.replace("Poke", "Prod"));
    assert_eq!(folder.read("foreign.scenario.ron"), foreign);
    for name in ["a.scenario.ron", "b.scenario.ron", "tests/far.ron"] {
        Scene::load(folder.path(name)).unwrap();
    }
}

#[test]
fn a_change_on_disk_is_reloaded_as_a_step_to_undo() {
    let folder = Folder::new();
    let (mut project, mut studio) = folder.open("mind.ron");
    folder.write("mind.ron", &GRAPH.replace("0.50", "0.9"));
    project.check_disk(&mut studio);
    assert_eq!(weight(&studio), 0.9);
    assert!(!project.has_unsaved(studio.document.draft()));
    studio.document.undo();
    assert_eq!(weight(&studio), 0.5);
}

#[test]
fn a_conflict_stops_a_save_until_it_is_settled() {
    for keep_mine in [true, false] {
        let folder = Folder::new();
        let (mut project, mut studio) = folder.open("mind.ron");
        set_weight(&mut studio, 0.75);
        let theirs = GRAPH.replace("0.50", "0.9");
        folder.write("mind.ron", &theirs);
        assert!(project.save(&mut studio).is_err());
        assert!(project.conflict().unwrap().ends_with("mind.ron"));
        assert_eq!((folder.read("mind.ron"), weight(&studio)), (theirs, 0.75));
        if keep_mine {
            project.keep_mine();
        } else {
            project.take_theirs(&mut studio);
            assert_eq!(weight(&studio), 0.9);
            studio.document.undo();
        }
        assert_eq!(project.save(&mut studio), Ok(1));
        assert_eq!(folder.read("mind.ron"), GRAPH.replace("0.50", "0.75"));
    }
}

#[test]
fn a_comment_added_on_disk_is_no_conflict_and_survives() {
    let folder = Folder::new();
    let (mut project, mut studio) = folder.open("mind.ron");
    set_weight(&mut studio, 0.75);
    folder.write("mind.ron", &format!("// New.\n{GRAPH}"));
    assert_eq!(project.save(&mut studio), Ok(1));
    assert_eq!(folder.read("mind.ron"), format!("// New.\n{}", GRAPH.replace("0.50", "0.75")));
}

#[test]
fn a_file_that_does_not_parse_is_reported_and_never_overwritten() {
    let folder = Folder::new();
    let (mut project, mut studio) = folder.open("mind.ron");
    studio.rename_node("Poke", "Prod").unwrap();
    let broken = GRAPH.replace("    edges", "<<<<<<< HEAD\n    edges");
    folder.write("mind.ron", &broken);
    assert!(project.save(&mut studio).unwrap_err().0.contains("mind.ron:10"));
    assert!(project.save_as(&folder.path("mind.ron"), &mut studio).is_err());
    assert!(Project::open(&folder.path("mind.ron")).err().unwrap().0.contains("mind.ron:10"));
    assert_eq!((folder.read("mind.ron"), folder.read("a.scenario.ron")), (broken, SCENARIO.into()));

    folder.write("mind.ron", GRAPH);
    folder.write("c.scenario.ron", "Scenario(");
    assert_eq!(project.save(&mut studio), Ok(3));
    assert_eq!((project.faults().count(), folder.read("c.scenario.ron")), (1, "Scenario(".into()));
}

#[test]
fn a_failed_save_leaves_the_old_file_whole_and_the_work_unsaved() {
    let folder = Folder::new();
    let (mut project, mut studio) = folder.open("mind.ron");
    set_weight(&mut studio, 0.75);
    let writable = fs::metadata(folder.path("mind.ron")).unwrap().permissions();
    let mut locked = writable.clone();
    locked.set_readonly(true);
    fs::set_permissions(folder.path("mind.ron"), locked).unwrap();
    assert!(project.save(&mut studio).unwrap_err().0.contains("cannot be written"));
    assert_eq!(folder.read("mind.ron"), GRAPH);
    assert!(project.has_unsaved(studio.document.draft()));
    fs::set_permissions(folder.path("mind.ron"), writable).unwrap();
    assert_eq!(project.save(&mut studio), Ok(1));
}

#[test]
fn a_deleted_file_counts_as_unsaved_and_is_written_again() {
    let folder = Folder::new();
    let (mut project, mut studio) = folder.open("mind.ron");
    fs::remove_file(folder.path("mind.ron")).unwrap();
    project.check_disk(&mut studio);
    assert!(project.has_unsaved(studio.document.draft()));
    assert_eq!((project.save(&mut studio), folder.read("mind.ron")), (Ok(1), GRAPH.into()));
}

#[test]
fn every_shipped_model_opens_untouched_and_saves_as_it_was_shipped() {
    for model in MODELS {
        let folder = Folder::new();
        let (mut project, draft) = Project::shipped(model).unwrap();
        assert!(!project.has_unsaved(&draft));
        project.save_as(&folder.path("new/mind.ron"), &mut Studio::new(draft)).unwrap();
        for (name, text) in model.files {
            assert_eq!(folder.read(&format!("new/{name}")), *text);
        }
    }
}

#[test]
fn save_as_replaces_nothing_and_points_the_scenarios_at_the_new_graph() {
    let folder = Folder::new();
    folder.write("first.scenario.ron", SCENARIO);
    let (mut project, draft) = Project::shipped(Model::named(STARTER).unwrap()).unwrap();
    let mut studio = Studio::new(draft);
    assert!(project.save_as(&folder.path("mind.ron"), &mut studio).unwrap_err().0.contains("exists already"));
    assert_eq!(project.save_as(&folder.path("villager"), &mut studio), Ok(2));
    assert_eq!((folder.read("mind.ron"), folder.read("first.scenario.ron")), (GRAPH.into(), SCENARIO.into()));
    assert_eq!(Scene::load(folder.path("first-2.scenario.ron")).unwrap().scenario().graph, "villager.ron");
    assert!(!project.has_unsaved(studio.document.draft()));
}

#[test]
fn the_sandbox_is_saved_once_anything_is_done_in_it() {
    let folder = Folder::new();
    let (mut project, mut studio) = folder.open("mind.ron");
    studio.switch_scenario(2);
    assert_eq!(project.save(&mut studio), Ok(0));
    let changes: [fn(&mut Scenario); 5] = [
        |scenario| _ = scenario.cast.insert("Cy", Default::default()),
        |scenario| scenario.duration = 5.0,
        |scenario| scenario.tick = 0.5,
        |scenario| scenario.seed = 7,
        |scenario| scenario.description = "Mine".into(),
    ];
    for change in changes {
        studio.edit("change", |draft| change(draft.scenario_mut()));
        assert!(project.has_unsaved(studio.document.draft()));
        studio.document.undo();
        assert!(!project.has_unsaved(studio.document.draft()));
    }
    studio.fire("Poke");
    assert_eq!(project.save(&mut studio), Ok(1));
    let (_, reopened) = folder.open("sandbox.scenario.ron");
    assert_eq!(titles(&reopened), ["a", "b", "Sandbox"]);
    assert_eq!(reopened.scenario(), studio.scenario());
}

#[test]
fn a_new_scenario_needs_a_free_name_that_a_file_can_have() {
    let folder = Folder::new();
    let (mut project, mut studio) = folder.open("mind.ron");
    let copy = (*studio.scenario()).clone();
    for name in ["", "A", "../up", "what?"] {
        assert!(project.add_scenario(name, copy.clone(), &mut studio).is_err(), "{name}");
    }
    project.add_scenario("Bad day", copy, &mut studio).unwrap();
    assert_eq!((studio.scenario().name.as_str(), project.save(&mut studio)), ("Bad day", Ok(1)));
    assert_eq!(Scene::load(folder.path("Bad day.scenario.ron")).unwrap().scenario().timeline.len(), 1);
}

/// Leaves unsaved work in a recovery file, which is still locked.
pub fn unsaved_work(folder: &Folder, store: &Path) -> Recovery {
    let (project, mut studio) = folder.open("mind.ron");
    set_weight(&mut studio, 0.75);
    studio.rename_node("Poke", "Prod").unwrap();
    let mut recovery = Recovery::new(store);
    recovery.write_backup(&project, studio.document.draft()).unwrap();
    recovery.finish().unwrap();
    recovery
}

#[test]
fn work_is_recovered_from_a_crashed_editor_but_not_from_a_running_one() {
    let folder = Folder::new();
    let store = folder.path("recovery");
    let running = unsaved_work(&folder, &store);
    assert!(Recovery::crash_backup(&store).is_none());
    drop(running);

    let crash_backup = Recovery::crash_backup(&store).unwrap();
    let (mut project, mut studio) = crash_backup.restore().unwrap();
    assert_eq!(folder.read("mind.ron"), GRAPH);
    assert_eq!(project.save(&mut studio), Ok(3));
    assert!(folder.read("mind.ron").contains(r#"Push(from: "Prod", to: "Itch", weight: 0.75), // tuned"#));
    crash_backup.discard();
    assert_eq!(fs::read_dir(store).unwrap().count(), 0);
}

#[test]
fn recovered_work_does_not_overwrite_what_was_done_since_the_crash() {
    let folder = Folder::new();
    drop(unsaved_work(&folder, &folder.path("recovery")));
    folder.write("mind.ron", &GRAPH.replace("0.50", "0.9"));
    let (project, studio) = Recovery::crash_backup(&folder.path("recovery")).unwrap().restore().unwrap();
    assert!(project.conflict().is_some());
    assert_eq!(weight(&studio), 0.75);
}

#[test]
fn the_watcher_wakes_for_other_bytes() {
    let folder = Folder::new();
    let (wake, woken) = mpsc::channel();
    let _watcher = FileWatcher::new(&[folder.path("")], Duration::from_millis(50), move || _ = wake.send(()));
    assert!(woken.try_recv().is_err());
    let text = Source::new("mind.ron", &GRAPH.replace("0.50", "1"));
    affectgraph::files::save(folder.path("mind.ron"), &text.to_bytes()).unwrap();
    assert!(woken.recv_timeout(Duration::from_secs(60)).is_ok());
}

#[test]
fn the_editor_loads_each_of_two_saves_of_equal_size_and_equal_time() {
    let folder = Folder::new();
    // The times stand still, as they do within one second on some file systems.
    let save = |weight| {
        folder.write("mind.ron", &GRAPH.replace("0.50", weight));
        let file = fs::File::options().write(true).open(folder.path("mind.ron")).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    };
    save("0.5");
    let mut driver = crate::driver::Driver::on(Default::default());
    driver.app().open(&folder.path("mind.ron"));
    for (text, expected) in [("0.6", 0.6), ("0.7", 0.7)] {
        save(text);
        let mut waits = (0..1000).inspect(|_| std::thread::sleep(Duration::from_millis(20)));
        assert!(waits.any(|_| {
            driver.0.step();
            weight(&driver.app().studio) == expected
        }));
    }
}
