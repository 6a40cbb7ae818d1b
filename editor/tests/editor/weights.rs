//! The weights view, driven by keys as a designer would.

use crate::driver::run_on;
use affectgraph::{Source, graph::Graph};
use affectgraph_editor::{Draft, Selection, panels::weights::WeightsView, studio::Studio};
use egui::{Event, Key, Modifiers, OutputCommand};
use egui_kittest::{Harness, kittest::Queryable};

type Window = Harness<'static, (WeightsView, Studio)>;

/// Opens on Gain, with the rows Shy and Bold and the columns Fear and Joy.
fn window() -> Window {
    let text = r#"Graph(format: 1,
        nodes: {"Shy": Trait(), "Bold": Trait(), "Bite": Stimulus(), "Fear": Emotion(), "Joy": Emotion()},
        edges: [Push(from: "Bite", to: "Fear", weight: 0.8), Gain(from: "Shy", to: "Fear", weight: 2)])"#;
    let studio = Studio::new(Draft::new(Graph::read(&Source::new("mind.ron", text)).unwrap()));
    let show = |ui: &mut egui::Ui, (weights, studio): &mut (WeightsView, Studio)| {
        run_on(studio, |view, actions| weights.show(ui, view, actions));
    };
    let mut window = Harness::builder()
        .with_size([860.0, 600.0])
        .with_max_steps(20)
        .build_ui_state(show, (WeightsView::default(), studio));
    window.run();
    window
}

fn key(key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE }
}

fn text(text: &str) -> Event {
    Event::Text(text.into())
}

/// Sends the events in one frame, as happens when a frame is slow.
fn send(window: &mut Window, events: impl IntoIterator<Item = Event>) {
    window.input_mut().events.extend(events);
    window.run();
}

fn click(window: &mut Window, label: &str) {
    window.get_by_label(label).click();
    window.run();
}

/// The edges after the first, which no test changes.
fn gains(window: &Window) -> Vec<String> {
    let graph = window.state().1.graph();
    graph.edges().skip(1).map(|link| format!("{} {} {}", link.from, link.to, link.edge.weight)).collect()
}

#[test]
fn typing_fills_cells_and_each_is_a_step() {
    let mut window = window();
    send(&mut window, [text("1,5"), key(Key::Tab), text("3"), key(Key::Enter), text("-"), text("4"), key(Key::Enter)]);
    assert_eq!(gains(&window), ["Shy Fear 1.5", "Shy Joy 3", "Bold Joy -4"]);
    window.state_mut().1.document.undo();
    assert_eq!(gains(&window), ["Shy Fear 1.5", "Shy Joy 3"]);
}

#[test]
fn f2_amends_and_escape_or_nonsense_changes_nothing() {
    let mut window = window();
    send(&mut window, [text("9"), key(Key::Escape)]);
    send(&mut window, [text("9z"), key(Key::Enter)]);
    assert!(window.state().1.message.as_ref().unwrap().contains("not a weight"));
    send(&mut window, [key(Key::Escape)]);
    assert_eq!(gains(&window), ["Shy Fear 2"]);
    send(&mut window, [key(Key::F2)]);
    send(&mut window, [text(".5"), key(Key::Enter)]);
    assert_eq!(gains(&window), ["Shy Fear 2.5"]);
}

#[test]
fn the_cursor_and_the_selection_follow_each_other() {
    let mut window = window();
    send(&mut window, [key(Key::ArrowDown), key(Key::ArrowUp)]);
    assert_eq!(window.state().1.selection, Selection::Edge(1));
    window.state_mut().1.selection = Selection::Edge(0);
    window.run();
    window.get_by_label("Push from Bite to Fear: 0.8");
}

#[test]
fn a_range_is_pasted_copied_and_deleted() {
    let mut window = window();
    send(&mut window, [Event::Paste("\t0,5\r\n3\t4\r\n".into())]);
    assert_eq!(gains(&window), ["Shy Joy 0.5", "Bold Fear 3", "Bold Joy 4"]);
    window.key_press_modifiers(Modifiers::SHIFT, Key::ArrowRight);
    window.run();
    window.event(Event::Copy);
    window.step();
    assert_eq!(window.output().platform_output.commands, [OutputCommand::CopyText("\t0.5\n".into())]);
    send(&mut window, [key(Key::Delete), Event::Paste("1\t2\t3".into())]);
    assert_eq!(gains(&window), ["Bold Fear 3", "Bold Joy 4"]);
    assert!(window.state().1.message.as_ref().unwrap().contains("past the edge"));
}

#[test]
fn a_table_with_names_is_previewed_and_is_one_step() {
    let mut window = window();
    send(&mut window, [Event::Paste("Gain\tJoy\tFear\nshy\t0.5\t\n".into())]);
    window.get_by_label("1 to add, 0 to change, 1 to remove.");
    assert_eq!(gains(&window), ["Shy Fear 2"]);
    click(&mut window, "Apply 2 changes");
    assert_eq!(gains(&window), ["Shy Joy 0.5"]);
    window.state_mut().1.document.undo();
    assert_eq!(gains(&window), ["Shy Fear 2"]);
}

#[test]
fn a_preview_says_what_happens_to_each_edge() {
    for (row, verb) in [("\t3", "Change"), ("0.5\t2", "Add"), ("\t", "Remove")] {
        let mut window = window();
        send(&mut window, [Event::Paste(format!("Gain\tJoy\tFear\nShy\t{row}\n"))]);
        assert!(window.query_by_label(verb).is_some(), "{verb}");
    }
}

#[test]
fn an_export_asks_before_replacing_and_an_import_shows_faults() {
    let (mut window, folder) = (window(), tempfile::tempdir().unwrap());
    let path = folder.path().join("w.csv");
    std::fs::write(&path, "Gain,Faer\nShy,1\n").unwrap();
    click(&mut window, "Import CSV…");
    send(&mut window, [text(path.to_str().unwrap())]);
    click(&mut window, "Preview");
    window.get_by_label_contains("cell B1");
    click(&mut window, "Cancel");
    click(&mut window, "Only wired");
    click(&mut window, "Export CSV…");
    click(&mut window, "Export");
    assert!(std::fs::read_to_string(&path).unwrap().contains("Faer"));
    click(&mut window, "Replace");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "Gain,Fear\nShy,2\n");
}
