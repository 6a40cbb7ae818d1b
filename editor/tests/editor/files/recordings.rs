//! A game's recording in the editor, and the fields that keep saves and tuning in step with a graph.

use crate::{
    driver::{Driver, paste},
    files::saving::Folder,
    window::refuses_to_close,
};
use affectgraph::{
    Event, Id, Program, Source, Tick, World,
    graph::{Graph, Range},
    lab::{Action, Scenario, Scene, TraceFilter},
};
use affectgraph_editor::{
    Draft, Selection, SideTab, app,
    panels::{canvas::clipboard, dock::Tab, export::trace_to_csv},
    platform::Recovery,
    project::Project,
    studio::Studio,
};
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use std::{fs, time::Duration};

const GRAPH: &str = r#"Graph(format: 1,
    nodes: {
        "Poke": Stimulus(),
        "Nerve": Trait(value: 0.5),
        "Heat": Signal(),
        "Itch": Emotion(decay: Never),
        "Grudge": Sentiment(decay: Never),
        "Look": Label(by: Bands(of: "Itch", from: {"Calm": 0, "Sore": 0.2})),
    },
    edges: [Push(from: "Poke", to: "Itch", weight: 0.25), Push(from: "Poke", to: "Grudge", weight: 0.5)],
)"#;

fn program(text: &str) -> Program {
    Program::read(&Source::new("mind.ron", text)).unwrap()
}

/// Ten seconds at 60 Hz, in a world that is older than its recording. Ann leaves at 0:04 and Cy comes at 0:06, so
/// nobody's row stays its place in the cast. Ann pokes Bo at 0:02, and Bo pokes Cy at 0:08.
fn game() -> World {
    let program = program(GRAPH);
    let (poke, heat) = (program.stimulus("Poke").unwrap(), program.node("Heat").unwrap());
    let mut world = World::new(program, Tick::per_second(60)).unwrap();
    let spawn = |world: &mut World, id, name| {
        let who = world.spawn(Id(id)).finish().unwrap();
        world.set_name(who, name).unwrap();
        who
    };
    let (ann, bo) = (spawn(&mut world, 1, "Ann"), spawn(&mut world, 2, "Bo"));
    world.step_by(1000);
    world.record();
    world.step_by(120);
    world.send(Event::new(poke).actor(ann).target(bo)).unwrap();
    world.set(bo, heat, 0.75).unwrap();
    world.step_by(120);
    world.despawn(ann).unwrap();
    world.step_by(120);
    let cy = spawn(&mut world, 3, "Cy");
    world.step_by(120);
    world.send(Event::new(poke).actor(bo).target(cy)).unwrap();
    world.step_by(120);
    world
}

fn settle(driver: &mut Driver) {
    driver.0.run_steps(2);
    while driver.app().studio.sim.is_busy() {
        std::thread::sleep(Duration::from_millis(2));
        driver.0.step();
    }
    driver.0.run_steps(3);
}

fn opened(bytes: &[u8]) -> Driver {
    let mut driver = Driver::on(Draft::new(Graph::new()));
    let folder = Folder::new();
    fs::write(folder.path("The game"), bytes).unwrap();
    driver.app().open(&folder.path("The game"));
    driver.app().studio.sim.playing = false;
    settle(&mut driver);
    driver
}

fn look_at<'a>(driver: &'a mut Driver, who: &str, step: u64) -> &'a mut Studio {
    driver.app().studio.sim.who = who.into();
    settle(driver);
    driver.app().studio.sim.pause_at(step);
    driver.0.run_steps(3);
    &mut driver.app().studio
}

fn shows(driver: &Driver, text: &str) -> bool {
    driver.0.query_all_by_label_contains(text).next().is_some()
}

#[test]
fn a_file_replays_to_the_games_digest_whatever_its_name() {
    let (folder, mut world) = (Folder::new(), game());
    fs::write(folder.path("bug.ron"), world.drain_recording()).unwrap();
    let mut driver = Driver::on(Draft::new(Graph::new()));
    driver.app().open(&folder.path("bug.ron"));
    assert_eq!(look_at(&mut driver, "Bo", 119).sim.value("Itch"), Some(0.0));
    assert_eq!(look_at(&mut driver, "Bo", 120).sim.value("Itch"), Some(0.25));
    assert_eq!(look_at(&mut driver, "Cy", 600).sim.playback().unwrap().world().digest(), world.digest());
    assert_eq!(driver.app().title, "bug.ron - affectgraph");
    assert!(!shows(&driver, "Cut short"));
}

#[test]
fn those_who_come_and_go_keep_their_own_values() {
    let mut driver = opened(&game().drain_recording());
    let studio = look_at(&mut driver, "Cy", 0);
    assert_eq!(studio.sim.presence("Ann"), Some(&[0..=239][..]));
    studio.fire("Poke");
    assert_eq!(studio.scenario().timeline.len(), 2);
    assert!(shows(&driver, "Cy is not there at this moment"));
    driver.click("Go to 0:06");
    assert_eq!(driver.app().studio.sim.step(), 360);
    assert!(!shows(&driver, "Go to 0:"));

    let studio = look_at(&mut driver, "Cy", 500);
    let past: Vec<_> = studio.sim.past("Itch").collect();
    assert_eq!((past[0], past[past.len() - 1]), ((500, 0.25), (360, 0.0)));
    (studio.selection, studio.side_tab) = (Selection::node("Itch"), SideTab::Why);
    driver.0.run_steps(3);
    assert!(shows(&driver, "Poke from Bo at 0:08"));
    let figure = &driver.app().dock.plots.figure;
    let curve = &figure.charts[0].curves[0];
    assert_eq!([5.0, 7.0, 9.0].map(|seconds| curve.at(seconds)), [None, Some(0.0), Some(0.25)]);
    let states = figure.bands[0].states.iter().map(|(at, state)| (at.round(), state.as_str()));
    assert_eq!(Vec::from_iter(states), [(0.0, "(away)"), (6.0, "Calm"), (8.0, "Sore")]);

    driver.app().dock.open(Tab::Feelings);
    driver.0.run_steps(3);
    assert!(shows(&driver, "Grudge"));
    driver.app().studio.selection = Selection::of(["Itch".into(), "Heat".into()]);
    driver.app().dock.open(Tab::MoodMap);
    driver.0.run_steps(3);
    assert_eq!(["Ann", "Bo", "Cy"].map(|name| shows(&driver, &format!("{name} on the map"))), [false, true, true]);
}

#[test]
fn a_what_if_changes_the_run_and_leaves_the_game_as_a_ghost() {
    let mut driver = opened(&game().drain_recording());
    look_at(&mut driver, "Bo", 600).edit("weight", |draft| draft.graph_mut().edge_mut(0).unwrap().weight = 0.5);
    let studio = look_at(&mut driver, "Bo", 600);
    assert_eq!(studio.sim.value("Itch"), Some(0.5));
    let ghost = studio.sim.ghost().unwrap().at(600);
    let itch = ghost.scene().program().node("Itch").unwrap();
    assert_eq!(ghost.world().get(ghost.handle("Bo").unwrap(), itch), Ok(0.25));

    studio.edit("moving", |draft| draft.scenario_mut().timeline[0].at = 3.0);
    assert_eq!(look_at(&mut driver, "Bo", 179).sim.value("Itch"), Some(0.0));
    driver.app().studio.actor = None;
    driver.app().studio.fire("Poke");
    assert_eq!(look_at(&mut driver, "Bo", 180).sim.value("Itch"), Some(1.0));
    driver.app().studio.set_value("Nerve", 0.125);
    let studio = look_at(&mut driver, "Bo", 180);
    assert!(matches!(studio.scenario().timeline[2].action, Action::Set(_)));
    assert_eq!((studio.sim.value("Nerve"), studio.scenario().duration), (Some(0.125), 10.0));

    // The game set Heat under that name.
    studio.rename_node("Heat", "Warmth").unwrap();
    assert_eq!(look_at(&mut driver, "Bo", 180).sim.value("Warmth"), Some(0.75));
}

#[test]
fn only_the_graph_is_saved_or_recovered() {
    let (folder, bytes) = (Folder::new(), game().drain_recording());
    let file = folder.path("game.recording");
    fs::write(&file, &bytes).unwrap();
    let (mut project, draft) = Project::open(&file).unwrap();
    let mut studio = Studio::new(draft);
    assert!(!project.has_unsaved(studio.document.draft()));
    studio.edit("weight", |draft| draft.graph_mut().edge_mut(0).unwrap().weight = 0.5);
    studio.edit("cast", |draft| {
        draft.all_scenarios_mut().nth(1).unwrap().cast.remove("Bo");
    });

    let mut recovery = Recovery::new(&folder.path("recovery"));
    recovery.write_backup(&project, studio.document.draft()).unwrap();
    drop(recovery);
    let (_, recovered) = Recovery::crash_backup(&folder.path("recovery")).unwrap().restore().unwrap();
    assert_eq!(recovered.graph().edge(0).unwrap().edge.weight, 0.5);
    assert_eq!(Vec::from_iter(recovered.document.draft().scenarios.iter().map(|it| it.title())), ["Sandbox"]);

    assert!(project.save(&mut studio).is_err() && project.save_as(&file, &mut studio).is_err());
    assert!(project.add_scenario("copy", (*studio.scenario()).clone(), &mut studio).is_err());
    assert_eq!(project.save_as(&folder.path("new/mind.ron"), &mut studio), Ok(2));
    assert_eq!(project.save(&mut studio), Ok(0));
    assert_eq!(fs::read_dir(folder.path("new")).unwrap().count(), 2);
    let sandbox = Scene::load(folder.path("new/sandbox.scenario.ron")).unwrap();
    assert_eq!(sandbox.program().graph().edge(0).unwrap().edge.weight, 0.5);
    assert!(studio.scenario().is_recorded() && project.take().is_some());
    assert_eq!(fs::read(&file).unwrap(), bytes);
}

#[test]
fn a_graph_with_includes_is_saved_as_one_that_loads() {
    let folder = Folder::new();
    folder.write("outer.ron", r#"Graph(format: 1, includes: [(file: "mind.ron", prefix: "skin")], nodes: {})"#);
    let mut world = World::new(Program::load(folder.path("outer.ron")).unwrap(), Tick::per_second(60)).unwrap();
    world.record();
    fs::write(folder.path("game.recording"), world.drain_recording()).unwrap();
    let (mut project, draft) = Project::open(&folder.path("game.recording")).unwrap();
    Recovery::new(&folder.path("recovery")).write_backup(&project, &draft).unwrap();
    let (_, recovered) = Recovery::crash_backup(&folder.path("recovery")).unwrap().restore().unwrap();
    assert!(!recovered.sim.graph_faults.has_errors(), "{}", recovered.sim.graph_faults);
    // As the editor holds a game's graph once it has detached.
    let detached = Draft::new((*draft.graph).clone());
    Project::untitled(&detached).save_as(&folder.path("detached.ron"), &mut Studio::new(detached)).unwrap();
    assert_eq!(
        Program::load(folder.path("detached.ron")).unwrap().graph().node("skin Itch").unwrap().was,
        ["skin/Itch"]
    );

    project.save_as(&folder.path("flat.ron"), &mut Studio::new(draft)).unwrap();
    let flat = Program::load(folder.path("flat.ron")).unwrap();
    assert_eq!(flat.graph().node("skin Itch").unwrap().was, ["skin/Itch"]);
}

#[test]
fn an_edited_timeline_is_not_left_without_asking() {
    let mut driver = opened(&game().drain_recording());
    assert!(!refuses_to_close(&mut driver.0));
    look_at(&mut driver, "Bo", 60).fire("Poke");
    assert!(refuses_to_close(&mut driver.0));
    assert!(shows(&driver, "timeline cannot be saved"));
    driver.click("Cancel");
    driver.app().run_command(app::Command::Undo);
    assert!(!refuses_to_close(&mut driver.0));
    driver.app().run_command(app::Command::Redo);
    driver.app().run_command(app::Command::New);
    driver.0.run_steps(3);
    assert_eq!(driver.app().studio.scenario().timeline.len(), 3);
    driver.click("Discard");
    assert_eq!(driver.app().studio.graph().nodes().len(), 0);
}

#[test]
fn a_new_scenario_is_no_change_to_the_recording() {
    let folder = Folder::new();
    fs::write(folder.path("game.recording"), game().drain_recording()).unwrap();
    let (project, draft) = Project::open(&folder.path("game.recording")).unwrap();
    let mut studio = Studio::new(draft);
    project.add_scenario("mine", Scenario::new(""), &mut studio).unwrap();
    assert!(!studio.document.draft().recording_edited);
}

#[test]
fn an_export_has_no_rows_for_one_who_is_away() {
    let mut driver = opened(&game().drain_recording());
    let replay = look_at(&mut driver, "Cy", 0).sim.replay().unwrap();
    let table = trace_to_csv(replay.scene(), replay.trace(), &TraceFilter::default().cast(0..3)).unwrap();
    let mut times = table.lines().filter_map(|row| Some(row.split_once(",Cy,")?.0.parse::<f64>().unwrap()));
    assert_eq!(times.next().map(f64::round), Some(6.0));
}

#[test]
fn what_the_game_decided_cannot_be_edited() {
    let mut driver = opened(&game().drain_recording());
    assert!(shows(&driver, "Duration") && !shows(&driver, "Seed"));
    assert!(!driver.app().can(app::Command::DuplicateScenario));
    driver.click("Cast");
    driver.app().studio.selection = Selection::Subject("Bo".into());
    driver.0.run_steps(3);
    assert!(shows(&driver, "part of the recording"));
    assert!(["Add a value", "Remove Bo", "Add a character"].iter().all(|control| !shows(&driver, control)));
}

#[test]
fn each_take_has_its_own_graph() {
    let mut world = game();
    world.reload(program(&GRAPH.replace("0.25", "0.125"))).unwrap();
    world.step_by(60);
    let mut driver = opened(&world.drain_recording());
    assert_eq!(driver.app().studio.graph().edge(0).unwrap().edge.weight, 0.125);
    driver.click("Take");
    driver.click("Take 1 (0:10)");
    assert_eq!(driver.app().studio.graph().edge(0).unwrap().edge.weight, 0.25);
}

#[test]
fn a_file_that_is_not_whole_says_so() {
    let (folder, mut world) = (Folder::new(), game());
    let mut bytes = world.drain_recording();
    world.step_by(60);
    let more = world.drain_recording();
    let mut driver = opened(&[&bytes, &more[..more.len() - 1]].concat());
    assert!(shows(&driver, "Cut short"));

    bytes[100] ^= 1;
    for (bytes, complaint) in [(&bytes[..], "damaged"), (world.snapshot().as_bytes(), "is a snapshot")] {
        fs::write(folder.path("bad"), bytes).unwrap();
        driver.app().open(&folder.path("bad"));
        driver.0.run_steps(3);
        assert!(shows(&driver, complaint), "{complaint}");
        driver.click("Close");
        assert_eq!(driver.app().studio.scenario().duration, 10.0);
    }
}

#[test]
fn earlier_names_locks_and_bounds_need_no_ron() {
    let mut driver = Driver::on(Draft::new(program(GRAPH).graph().clone()));
    driver.0.set_size([1366.0, 1500.0].into());
    for (old, new) in [("Heat", "Warmth"), ("Warmth", "Glow")] {
        driver.app().studio.rename_node(old, new).unwrap();
        driver.0.run_steps(3);
    }
    driver.click("Remember Heat");
    assert!(!shows(&driver, "Remember"));
    driver.click("New earlier name");
    driver.enter("Fire");
    driver.click("Locked");
    let graph = driver.app().studio.graph();
    let glow = graph.node("Glow").unwrap();
    assert_eq!((glow.was.join(" "), glow.locked), ("Heat Fire".into(), true));
    driver.click("Remove earlier name Fire");
    assert_eq!(driver.app().studio.graph().node("Glow").unwrap().was, ["Heat"]);

    let studio = &mut driver.app().studio;
    let copy = clipboard::copy(&studio.view()).unwrap();
    paste(studio, &copy);
    assert!(studio.graph().node("Glow 2").unwrap().was.is_empty());

    studio.selection = Selection::Edge(0);
    driver.0.run_steps(3);
    driver.click("Locked");
    driver.click("Bounded");
    let edge = |driver: &mut Driver| driver.app().studio.graph().edge(0).unwrap().edge.clone();
    assert_eq!((edge(&mut driver).locked, edge(&mut driver).bounds), (true, Some(Range::new(0.0, 0.5))));
    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!((edge(&mut driver).locked, edge(&mut driver).bounds), (true, None));
}
