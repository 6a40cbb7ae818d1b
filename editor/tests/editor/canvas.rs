//! The canvas, used with a pointer and a keyboard.

use crate::driver::{Driver, paste};
use affectgraph::graph::{EdgeKind, Graph, NodeKind, Point};
use affectgraph_editor::{
    Draft, Selection,
    app::Command,
    panels::canvas::{CanvasCommand, Scroll, clipboard, geometry::GraphGeometry},
    project::Project,
    studio::Studio,
};
use affectgraph_models::{MODELS, Model};
use egui::{Event, Key, Modifiers, MouseWheelUnit, Rect, pos2, vec2};

fn starter() -> Draft {
    Project::shipped(Model::named("starter").unwrap()).unwrap().1
}

fn weight(driver: &mut Driver, edge: usize) -> f64 {
    driver.app().studio.graph().edge(edge).unwrap().edge.weight
}

fn overlap(picture: &GraphGeometry) -> Option<(Rect, Rect)> {
    let cards: Vec<Rect> = picture.cards.iter().map(|card| card.rect).collect();
    let frames: Vec<Rect> = picture.frames.iter().map(|(_, rect)| *rect).collect();
    let pairs = |rects: &[Rect]| {
        (0..rects.len())
            .flat_map(|a| (0..a).map(move |b| (a, b)))
            .map(|(a, b)| (rects[a], rects[b]))
            .find(|(a, b)| a.intersects(*b))
    };
    pairs(&cards).or(pairs(&frames))
}

#[test]
fn a_mind_is_built_from_nothing_saved_and_reopened() {
    let mut driver = Driver::on(Draft::new(Graph::new()));
    driver.double_click_at(pos2(300.0, 250.0));
    driver.enter("stim Bite");
    driver.drag(driver.rect("Stimulus Bite").right_center(), pos2(700.0, 300.0));
    driver.enter("Fear");
    let graph = driver.app().studio.graph();
    assert_eq!((graph.kind("Bite"), graph.kind("Fear")), (Some(NodeKind::Stimulus), Some(NodeKind::Emotion)));
    assert_eq!(
        graph.edges().map(|link| (link.from, link.to, link.edge.kind)).collect::<Vec<_>>(),
        [("Bite", "Fear", EdgeKind::Push)]
    );

    driver.double_click_at(driver.rect("Push from Bite to Fear, weight").center());
    driver.enter("0,8");
    driver.click("Fire Bite once");
    assert_eq!(driver.app().studio.sim.value("Fear"), Some(0.8));

    // Twenty steps of a hundredth, in one drag that is one step to undo.
    let pill = driver.rect("Push from Bite to Fear, weight").center();
    driver.drag(pill, pill - vec2(80.0, 0.0));
    assert_eq!((weight(&mut driver, 0), driver.app().studio.sim.value("Fear")), (0.6, Some(0.6)));
    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(weight(&mut driver, 0), 0.8);

    let folder = tempfile::tempdir().unwrap();
    let (path, app) = (folder.path().join("mind.ron"), driver.app());
    app.project.save_as(&path, &mut app.studio).unwrap();
    assert_eq!(Project::open(&path).unwrap().1.graph, app.studio.graph());
}

#[test]
fn an_illegal_wire_says_why_and_adds_nothing() {
    let mut studio = Studio::new(starter());
    studio.connect("Insult", "Gift");
    assert_eq!(
        studio.message.as_deref(),
        Some(
            "Insult cannot lead into Gift: one event cannot start another, so push an Emotion from this and wire that."
        )
    );
    assert_eq!(studio.document.undo_label(), None);
}

#[test]
fn parallel_wires_and_self_loops_are_drawn_apart() {
    let mut studio = Studio::new(starter());
    for (from, to) in [("Gift", "Joy"), ("Spirits", "Joy"), ("Joy", "Joy"), ("Joy", "Joy")] {
        studio.connect(from, to);
    }
    let middles: Vec<_> = GraphGeometry::of(&studio.graph()).wires.iter().map(|wire| wire.route.at(0.5)).collect();
    assert_eq!(middles.len(), 14);
    assert!((0..14).all(|a| (0..a).all(|b| middles[a].distance(middles[b]) > 15.0)), "{middles:?}");
}

#[test]
fn a_box_selects_and_one_drag_moves_them_all() {
    let mut driver = Driver::on(starter());
    let (gift, insult, before) =
        (driver.rect("Stimulus Gift"), driver.rect("Stimulus Insult"), driver.app().studio.graph());
    driver.drag(gift.min - vec2(10.0, 10.0), insult.center());
    assert_eq!(driver.app().studio.selection, Selection::of(["Gift".into(), "Insult".into()]));
    let (handle, zoom) = (gift.min + vec2(30.0, 8.0), driver.app().canvas.camera.zoom);
    driver.drag(handle, handle + vec2(0.0, 100.0 * zoom));
    let layout = &driver.app().studio.graph().layout;
    assert_eq!(
        [layout.nodes.get("Gift"), layout.nodes.get("Insult")],
        [Some(&Point::new(0.0, 100.0)), Some(&Point::new(0.0, 280.0))]
    );
    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(driver.app().studio.graph(), before);
}

#[test]
fn a_port_can_be_hit_from_far_out() {
    let mut driver = Driver::on(starter());
    let app = driver.app();
    app.canvas.camera.zoom = 0.1;
    let card = |name: &str| {
        app.canvas.camera.rect(app.canvas.geometry.cards.iter().find(|card| card.name == name).unwrap().rect)
    };
    let (from, to) = (card("Gift").right_center() + vec2(6.0, 0.0), card("Spirits").center());
    driver.drag(from, to);
    assert_eq!(driver.app().studio.graph().edges().last().map(|link| (link.from, link.to)), Some(("Gift", "Spirits")));
}

#[test]
fn a_wheel_zooms_and_a_trackpad_pans_unless_told_otherwise() {
    let cases = [
        (Scroll::Auto, MouseWheelUnit::Line, true),
        (Scroll::Auto, MouseWheelUnit::Point, false),
        (Scroll::Pan, MouseWheelUnit::Line, false),
        (Scroll::Zoom, MouseWheelUnit::Point, true),
    ];
    for (scroll, unit, zooms) in cases {
        let mut driver = Driver::on(starter());
        driver.app().canvas.scroll = scroll;
        let before = driver.app().canvas.camera;
        driver.send(Event::PointerMoved(before.view.center()));
        driver.send(Event::MouseWheel {
            unit,
            delta: vec2(0.0, 3.0),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers: Modifiers::NONE,
        });
        let after = driver.app().canvas.camera;
        assert_eq!(
            (after.zoom > before.zoom, after.center.distance(before.center) > 0.1),
            (zooms, !zooms),
            "{scroll:?} {unit:?}"
        );
    }
}

#[test]
fn editing_a_pasted_node_leaves_the_original_alone() {
    let (mut first, mut second) = (Studio::new(starter()), Studio::new(starter()));
    first.selection = Selection::of(["Spirits".into(), "Joy".into(), "Manner".into()]);
    paste(&mut second, &clipboard::copy(&first.view()).unwrap());
    second.set_weight(9, 0.25);
    let graph = second.graph();
    let weights = graph.edges().filter(|link| link.from.starts_with("Joy")).map(|link| (link.to, link.edge.weight));
    assert_eq!(weights.collect::<Vec<_>>(), [("Spirits", 0.1), ("Spirits 2", 0.25)]);
    assert_eq!(graph.node("Manner 2").unwrap().inputs(), ["Spirits 2"]);
    assert_eq!(overlap(&GraphGeometry::of(&graph)), None);
}

#[test]
fn the_last_good_graph_runs_through_an_error_and_keeps_its_state() {
    let mut studio = Studio::new(Draft::new((*starter().graph).clone()));
    studio.fire("Gift");
    studio.sync();
    studio.sim.advance(5.05);
    studio.set_weight(2, 0.9);
    studio.selection = Selection::node("Spirits");
    studio.sync();
    studio.delete_selection();
    studio.sync();
    assert_eq!(studio.sim.graph_faults.iter().map(|fault| fault.node()).collect::<Vec<_>>(), [Some("Manner")]);
    studio.sim.advance(5.0);
    // Two half-lives after a push of 0.7.
    assert!((studio.sim.value("Joy").unwrap() - 0.175).abs() < 1e-4);
}

#[test]
fn nothing_overlaps_in_a_shipped_or_an_automatic_layout() {
    for model in MODELS {
        let mut driver = Driver::on(Project::shipped(model).unwrap().1);
        assert_eq!(overlap(&driver.app().canvas.geometry), None, "{}", model.name);
        let app = driver.app();
        app.studio.edit("opening", |draft| {
            draft.graph_mut().layout.frames.iter_mut().for_each(|(_, frame)| frame.collapsed = false)
        });
        assert_eq!(overlap(&GraphGeometry::of(&app.studio.graph())), None, "{} with its frames open", model.name);
        app.run_command(Command::Canvas(CanvasCommand::AutoLayout));
        while driver.app().studio.document.undo_label() != Some("automatic layout") {
            driver.0.step();
        }
        assert_eq!(overlap(&GraphGeometry::of(&driver.app().studio.graph())), None, "{} laid out", model.name);
    }
}

#[test]
fn a_double_click_within_one_frame_types_a_weight() {
    let mut driver = Driver::on(starter());
    let pos = driver.rect("Push from Gift to Joy, weight").center();
    driver.send(Event::PointerMoved(pos));
    let button = |pressed| Event::PointerButton {
        pos,
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    driver.0.input_mut().events.extend([true, false, true, false].map(button));
    driver.0.run_steps(3);
    driver.enter("-0.4");
    assert_eq!(weight(&mut driver, 0), -0.4);
}

#[test]
fn an_automatic_layout_stacks_the_few_nodes_that_do_not_feed_each_other() {
    let text = r#"Graph(format: 1,
        nodes: {"Bang": Stimulus(), "Grudge": Sentiment(), "Fear": Emotion(), "Gloom": Mood(), "Low": Formula(is: "Gloom * Grudge")},
        edges: [Push(from: "Bang", to: "Grudge", weight: 1), Push(from: "Bang", to: "Fear", weight: 1), Push(from: "Fear", to: "Gloom", weight: 1)])"#;
    let mut driver = Driver::on(Draft::new(Graph::read(&affectgraph::Source::new("test", text)).unwrap()));
    driver.app().run_command(Command::Canvas(CanvasCommand::AutoLayout));
    while driver.app().studio.document.undo_label() != Some("automatic layout") {
        driver.0.step();
    }
    let graph = driver.app().studio.graph();
    let [bang, grudge, fear, gloom] =
        ["Bang", "Grudge", "Fear", "Gloom"].map(|name| graph.layout.nodes.get(name).unwrap().x);
    assert!(bang < grudge && grudge == fear && fear < gloom, "{bang} {grudge} {fear} {gloom}");
}
