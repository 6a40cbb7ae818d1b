//! The CPU time of the editor's frames: input, layout, the running mind and tessellation, without the GPU.

use affectgraph::{
    Source,
    graph::{Edge, EdgeKind, Graph, Node, NodeKind, Point},
    lab::Scenario,
};
use affectgraph_editor::{Draft, MainTab, Selection, app::App, project::Project};
use cpu_time::ThreadTime;
use eframe::App as _;
use egui::{Context, RawInput, Rect, pos2};
use std::time::Instant;

const FRAMES: usize = 60;

/// 1,000 nodes in a grid with 3,000 wires, most of them short and a tenth across the whole picture.
fn large_graph() -> Graph {
    let (mut graph, name) = (Graph::new(), |index: usize| format!("Node {}", index % 1000));
    for index in 0..1000 {
        let kind = if index < 40 { NodeKind::Stimulus } else { NodeKind::Emotion };
        graph.add_node(&name(index), Node::new(kind)).expect("the names differ");
        graph.layout.nodes.insert(name(index), Point::new((index / 40 * 300) as f32, (index % 40 * 70) as f32));
    }
    for (index, step) in
        (0..1000).flat_map(|index| [(index, 39), (index, 42), (index, if index % 3 == 0 { 517 } else { 81 })])
    {
        let (kind, weight) = if step == 42 && index >= 40 { (EdgeKind::Gain, 1.2) } else { (EdgeKind::Push, 0.01) };
        graph.add_edge(&name(index), &name(40 + (index + step) % 960), Edge::new(kind, weight));
    }
    graph
}

/// 1,000 characters with 20 traits each, who each have a feeling toward 40 others.
fn large_cast() -> Draft {
    let list = |count: usize, item: &dyn Fn(usize) -> String| Vec::from_iter((0..count).map(item)).join(", ");
    let traits = list(20, &|it| format!(r#""Trait {it}": Trait()"#));
    let graph = format!(r#"Graph(format: 1, nodes: {{"Liking": Sentiment(range: (-1, 1)), {traits}}})"#);
    let cast = list(1000, &|who| {
        let values = list(20, &|it| format!(r#""Trait {it}": 0.{}"#, (who * 7 + it * 13) % 100));
        let liking = list(40, &|it| format!(r#""P{}": {}"#, (who + it + 1) % 1000, (it as f64 - 20.0) / 20.0));
        format!(r#""P{who}": (values: {{{values}}}, sentiments: {{"Liking": {{{liking}}}}})"#)
    });
    let scenario = format!(r#"Scenario(format: 1, graph: "mind.ron", duration: 60, cast: {{{cast}}})"#);
    let mut draft = Draft::new(Graph::read(&Source::new("graph", &graph)).expect("it is sound"));
    *draft.scenario_mut() = Scenario::read(&Source::new("scenario", &scenario)).expect("it is sound");
    draft
}

struct Window {
    context: Context,
    app: App,
}

impl Window {
    fn new(draft: Draft) -> Self {
        let context = Context::default();
        Self { app: App::bare(&context, draft), context }
    }

    /// Prints the UI thread's time for some frames, each after `before`. Wall time is longer when reruns take the cores.
    fn measure(&mut self, what: &str, mut before: impl FnMut(&mut App, usize)) {
        let (mut times, mut waits): (Vec<f64>, Vec<f64>) = (0..FRAMES + 5)
            .map(|frame| {
                let (cpu, wall) = (ThreadTime::now(), Instant::now());
                before(&mut self.app, frame);
                let input = RawInput {
                    screen_rect: Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1920.0, 1080.0))),
                    ..RawInput::default()
                };
                let mut output = self.context.run_ui(input, |ui| self.app.ui(ui, &mut eframe::Frame::_new_kittest()));
                output.textures_delta.clear();
                std::hint::black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
                (cpu.elapsed().as_secs_f64() * 1e3, wall.elapsed().as_secs_f64() * 1e3)
            })
            .skip(5)
            .collect();
        times.sort_by(f64::total_cmp);
        waits.sort_by(f64::total_cmp);
        println!("{what:<52} {:>7.2} {:>7.2} {:>7.2}", times[FRAMES / 2], times[FRAMES - 3], waits[FRAMES / 2]);
    }
}

fn main() {
    println!("{:<52} {:>7} {:>7} {:>7}", "ms for a frame at 1920 × 1080, playing", "CPU", "CPU 95%", "wall");
    let mut large = Window::new(Draft::new(large_graph()));
    large.app.studio.fire("Node 0");
    large.measure("1,000 nodes and 3,000 wires, fitted", |_, _| {});
    for zoom in [0.05, 0.15, 0.31, 0.45, 0.61, 1.0, 3.0] {
        large.measure(&format!("  panning at zoom {zoom}"), |app, _| {
            app.canvas.camera.zoom = zoom;
            app.canvas.camera.center.x += 1.0;
        });
    }
    large.measure("  zooming from 0.1 to 2", |app, frame| app.canvas.camera.zoom = 0.1 * 1.047_f32.powi(frame as i32));
    large.app.canvas.camera.zoom = 0.8;
    large.app.studio.selection = Selection::Edge(1500);
    large.measure("  dragging a weight", |app, frame| app.studio.set_weight(1500, 0.01 + frame as f64 / 1e4));
    large.measure("  undoing and redoing", |app, frame| {
        if frame % 2 == 0 { app.studio.document.undo() } else { app.studio.document.redo() }
    });

    let mut crowded = Window::new(large_cast());
    while crowded.app.studio.sim.is_busy() {
        crowded.app.studio.sync();
    }
    for (tab, what) in [(MainTab::Cast, "A cast of 1,000 in the sheet"), (MainTab::Relationships, "  in the heat map")]
    {
        crowded.measure(what, |app, _| app.studio.main_tab = tab);
    }
    crowded.measure("  in the network", |app, _| app.relationships.is_network = true);

    let mut showcase = Window::new(Project::showcase().expect("it ships").1);
    showcase.measure("The first model", |_, _| {});
    showcase.app.studio.sim.seek(900);
    showcase.measure("  dragging a weight, with the mind brought up to date", |app, frame| {
        app.studio.set_weight(100, frame as f64 / 100.0)
    });
}
