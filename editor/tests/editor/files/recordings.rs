//! A game's recording in the editor, and the fields that keep saves and tuning in step with a graph.

use crate::{driver::Hands, files::saving::Folder, window::refuses_to_close};
use affectgraph::{
    Event, Id, Program, Source, Tick, World,
    graph::{Graph, Range},
    lab::{Action, Scenario, Scene, TraceFilter},
};
use affectgraph_editor::{
    app,
    document::Draft,
    panels::{canvas::clipboard, dock::Tab, export::trace_to_csv},
    project::{Project, Recovery},
    studio::{Selection, Side, Studio},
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

fn settle(hands: &mut Hands) {
    hands.0.run_steps(2);
    while hands.app().studio.live.is_busy() {
        std::thread::sleep(Duration::from_millis(2));
        hands.0.step();
    }
    hands.0.run_steps(3);
}

fn opened(bytes: &[u8]) -> Hands {
    let mut hands = Hands::on(Draft::new(Graph::new()));
    let folder = Folder::new();
    fs::write(folder.path("The game"), bytes).unwrap();
    hands.app().open(&folder.path("The game"));
    hands.app().studio.live.playing = false;
    settle(&mut hands);
    hands
}

fn look_at<'a>(hands: &'a mut Hands, who: &str, step: u64) -> &'a mut Studio {
    hands.app().studio.live.who = who.into();
    settle(hands);
    hands.app().studio.live.stop_at(step);
    hands.0.run_steps(3);
    &mut hands.app().studio
}

fn shows(hands: &Hands, text: &str) -> bool {
    hands.0.query_all_by_label_contains(text).next().is_some()
}

#[test]
fn a_file_replays_to_the_games_digest_whatever_its_name() {
    let (folder, mut world) = (Folder::new(), game());
    fs::write(folder.path("bug.ron"), world.drain_recording()).unwrap();
    let mut hands = Hands::on(Draft::new(Graph::new()));
    hands.app().open(&folder.path("bug.ron"));
    assert_eq!(look_at(&mut hands, "Bo", 119).live.value("Itch"), Some(0.0));
    assert_eq!(look_at(&mut hands, "Bo", 120).live.value("Itch"), Some(0.25));
    assert_eq!(look_at(&mut hands, "Cy", 600).live.playback().unwrap().world().digest(), world.digest());
    assert_eq!(hands.app().title(), "bug.ron - affectgraph");
    assert!(!shows(&hands, "Cut short"));
}

#[test]
fn those_who_come_and_go_keep_their_own_values() {
    let mut hands = opened(&game().drain_recording());
    let studio = look_at(&mut hands, "Cy", 0);
    assert_eq!(studio.live.stays("Ann"), Some(&[0..=239][..]));
    studio.fire("Poke");
    assert_eq!(studio.scenario().timeline.len(), 2);
    assert!(shows(&hands, "Cy is not there at this moment"));
    hands.click("Go to 0:06");
    assert_eq!(hands.app().studio.live.step(), 360);
    assert!(!shows(&hands, "Go to 0:"));

    let studio = look_at(&mut hands, "Cy", 500);
    let past: Vec<_> = studio.live.past("Itch").collect();
    assert_eq!((past[0], past[past.len() - 1]), ((500, 0.25), (360, 0.0)));
    (studio.selection, studio.side) = (Selection::node("Itch"), Side::Why);
    hands.0.run_steps(3);
    assert!(shows(&hands, "Poke from Bo at 0:08"));
    let figure = hands.app().dock.plots.figure();
    let curve = &figure.charts[0].curves[0];
    assert_eq!([5.0, 7.0, 9.0].map(|seconds| curve.at(seconds)), [None, Some(0.0), Some(0.25)]);
    let states = figure.bands[0].states.iter().map(|(at, state)| (at.round(), state.as_str()));
    assert_eq!(Vec::from_iter(states), [(0.0, "(away)"), (6.0, "Calm"), (8.0, "Sore")]);

    hands.app().dock.open(Tab::Feelings);
    hands.0.run_steps(3);
    assert!(shows(&hands, "Grudge"));
    hands.app().studio.selection = Selection::of(["Itch".into(), "Heat".into()]);
    hands.app().dock.open(Tab::MoodMap);
    hands.0.run_steps(3);
    assert_eq!(["Ann", "Bo", "Cy"].map(|name| shows(&hands, &format!("{name} on the map"))), [false, true, true]);
}

#[test]
fn a_what_if_changes_the_run_and_leaves_the_game_as_a_ghost() {
    let mut hands = opened(&game().drain_recording());
    look_at(&mut hands, "Bo", 600).edit("weight", |draft| draft.graph_mut().edge_mut(0).unwrap().weight = 0.5);
    let studio = look_at(&mut hands, "Bo", 600);
    assert_eq!(studio.live.value("Itch"), Some(0.5));
    let ghost = studio.live.ghost().unwrap().at(600);
    let itch = ghost.scene().program().node("Itch").unwrap();
    assert_eq!(ghost.world().get(ghost.handle("Bo").unwrap(), itch), Ok(0.25));

    studio.edit("moving", |draft| draft.scenario_mut().timeline[0].at = 3.0);
    assert_eq!(look_at(&mut hands, "Bo", 179).live.value("Itch"), Some(0.0));
    hands.app().studio.actor = None;
    hands.app().studio.fire("Poke");
    assert_eq!(look_at(&mut hands, "Bo", 180).live.value("Itch"), Some(1.0));
    hands.app().studio.set_value("Nerve", 0.125);
    let studio = look_at(&mut hands, "Bo", 180);
    assert!(matches!(studio.scenario().timeline[2].action, Action::Set(_)));
    assert_eq!((studio.live.value("Nerve"), studio.scenario().duration), (Some(0.125), 10.0));

    // The game set Heat under that name.
    studio.rename_node("Heat", "Warmth").unwrap();
    assert_eq!(look_at(&mut hands, "Bo", 180).live.value("Warmth"), Some(0.75));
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
    recovery.keep(&project, studio.document.draft()).unwrap();
    drop(recovery);
    let (_, recovered) = Recovery::orphan(&folder.path("recovery")).unwrap().restore().unwrap();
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
    Recovery::new(&folder.path("recovery")).keep(&project, &draft).unwrap();
    let (_, recovered) = Recovery::orphan(&folder.path("recovery")).unwrap().restore().unwrap();
    assert!(!recovered.live.graph_faults.has_errors(), "{}", recovered.live.graph_faults);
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
    let mut hands = opened(&game().drain_recording());
    assert!(!refuses_to_close(&mut hands.0));
    look_at(&mut hands, "Bo", 60).fire("Poke");
    assert!(refuses_to_close(&mut hands.0));
    assert!(shows(&hands, "timeline cannot be saved"));
    hands.click("Cancel");
    hands.app().act(app::Action::Undo);
    assert!(!refuses_to_close(&mut hands.0));
    hands.app().act(app::Action::Redo);
    hands.app().act(app::Action::New);
    hands.0.run_steps(3);
    assert_eq!(hands.app().studio.scenario().timeline.len(), 3);
    hands.click("Discard");
    assert_eq!(hands.app().studio.graph().nodes().len(), 0);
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
    let mut hands = opened(&game().drain_recording());
    let replay = look_at(&mut hands, "Cy", 0).live.replay().unwrap();
    let table = trace_to_csv(replay, &TraceFilter::default().cast(0..3)).unwrap();
    let mut times = table.lines().filter_map(|row| Some(row.split_once(",Cy,")?.0.parse::<f64>().unwrap()));
    assert_eq!(times.next().map(f64::round), Some(6.0));
}

#[test]
fn what_the_game_decided_cannot_be_edited() {
    let mut hands = opened(&game().drain_recording());
    assert!(shows(&hands, "Duration") && !shows(&hands, "Seed"));
    assert!(!hands.app().can(app::Action::DuplicateScenario));
    hands.click("Cast");
    hands.app().studio.selection = Selection::Subject("Bo".into());
    hands.0.run_steps(3);
    assert!(shows(&hands, "part of the recording"));
    assert!(["Add a value", "Remove Bo", "Add a character"].iter().all(|control| !shows(&hands, control)));
}

#[test]
fn each_take_has_its_own_graph() {
    let mut world = game();
    world.reload(program(&GRAPH.replace("0.25", "0.125"))).unwrap();
    world.step_by(60);
    let mut hands = opened(&world.drain_recording());
    assert_eq!(hands.app().studio.graph().edge(0).unwrap().edge.weight, 0.125);
    hands.click("Take");
    hands.click("Take 1 (0:10)");
    assert_eq!(hands.app().studio.graph().edge(0).unwrap().edge.weight, 0.25);
}

#[test]
fn a_file_that_is_not_whole_says_so() {
    let (folder, mut world) = (Folder::new(), game());
    let mut bytes = world.drain_recording();
    world.step_by(60);
    let more = world.drain_recording();
    let mut hands = opened(&[&bytes, &more[..more.len() - 1]].concat());
    assert!(shows(&hands, "Cut short"));

    bytes[100] ^= 1;
    for (bytes, complaint) in [(&bytes[..], "damaged"), (world.snapshot().as_bytes(), "is a snapshot")] {
        fs::write(folder.path("bad"), bytes).unwrap();
        hands.app().open(&folder.path("bad"));
        hands.0.run_steps(3);
        assert!(shows(&hands, complaint), "{complaint}");
        hands.click("Close");
        assert_eq!(hands.app().studio.scenario().duration, 10.0);
    }
}

#[test]
fn earlier_names_locks_and_bounds_need_no_ron() {
    let mut hands = Hands::on(Draft::new(program(GRAPH).graph().clone()));
    hands.0.set_size([1366.0, 1500.0].into());
    for (old, new) in [("Heat", "Warmth"), ("Warmth", "Glow")] {
        hands.app().studio.rename_node(old, new).unwrap();
        hands.0.run_steps(3);
    }
    hands.click("Remember Heat");
    assert!(!shows(&hands, "Remember"));
    hands.click("New earlier name");
    hands.enter("Fire");
    hands.click("Locked");
    let graph = hands.app().studio.graph();
    let glow = graph.node("Glow").unwrap();
    assert_eq!((glow.was.join(" "), glow.locked), ("Heat Fire".into(), true));
    hands.click("Remove earlier name Fire");
    assert_eq!(hands.app().studio.graph().node("Glow").unwrap().was, ["Heat"]);

    let studio = &mut hands.app().studio;
    let copy = clipboard::copy(studio).unwrap();
    clipboard::paste(studio, &copy);
    assert!(studio.graph().node("Glow 2").unwrap().was.is_empty());

    studio.selection = Selection::Edge(0);
    hands.0.run_steps(3);
    hands.click("Locked");
    hands.click("Bounded");
    let edge = |hands: &mut Hands| hands.app().studio.graph().edge(0).unwrap().edge.clone();
    assert_eq!((edge(&mut hands).locked, edge(&mut hands).bounds), (true, Some(Range::new(0.0, 0.5))));
    hands.press(Modifiers::COMMAND, Key::Z);
    assert_eq!((edge(&mut hands).locked, edge(&mut hands).bounds), (true, None));
}
