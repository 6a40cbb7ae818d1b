//! The node editor: the running graph, and the gestures that edit it.

mod arrange;
mod camera;
mod cards;
pub mod clipboard;
mod emphasis;
pub mod geometry;
mod gestures;
mod hit;
mod occupied;
mod paint;
mod route;
mod search;
mod subjects;
mod tooltips;
mod weight_field;
mod wires;

pub use camera::{Camera, Scroll};

use crate::platform::Task;
use crate::prelude::*;
use affectgraph::{graph::Layout, lab::why::Pathway};
use geometry::{CARD_HEIGHT, GraphGeometry, WireKind, WireLabels, point};
use paint::CanvasPainter;
use search::{Answer, Search};
use std::{sync::Arc, time::Duration};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CanvasCommand {
    AddNode,
    AddNote,
    Find,
    FitAll,
    FitSelection,
    ZoomIn,
    ZoomOut,
    AutoLayout,
    SelectAll,
    Delete,
    Duplicate,
    Group,
    Enter,
}

#[derive(Default)]
pub struct Canvas {
    pub scroll: Scroll,
    pub camera: Camera,
    /// The graph and the selection that `geometry` and `emphasis` were worked out for.
    drawn: Option<(Arc<Graph>, Selection)>,
    highlight: Option<Arc<Pathway>>,
    /// The frame that `geometry` is the inside of.
    entered: Option<String>,
    pub geometry: GraphGeometry,
    lists: subjects::Lists,
    emphasis: emphasis::Emphasis,
    /// Where the camera was put to fit everything. Until the user moves it, it follows the window's size.
    fitted: Option<(Pos2, f32)>,
    pointer: Option<Pos2>,
    last_click: Pos2,
    menu_at: Option<Pos2>,
    hovered: hit::Hit,
    gesture: gestures::Gesture,
    search: Option<Search>,
    typing: Option<weight_field::WeightField>,
    arranging: Option<(Arc<Graph>, Task<Layout>)>,
}

impl Canvas {
    /// The first half of a frame. Its actions are applied before [`paint`](Self::paint), so that an edit shows at once.
    pub fn interact(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) -> Response {
        let response = ui.allocate_response(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Graph canvas"));
        self.update(view);
        let untouched = self.fitted.is_none_or(|fitted| fitted == (self.camera.center, self.camera.zoom));
        if std::mem::replace(&mut self.camera.view, response.rect) != response.rect && untouched {
            self.fit_all();
        }
        self.finish_arranging(ui, view, actions);
        self.follow_pointer(ui, &response, view, actions);
        self.popups(ui, view, actions);
        response
    }

    pub fn paint(&mut self, ui: &Ui, area: &Response, view: &View, labels: Option<&WireLabels>, actions: &mut Actions) {
        self.update(view);
        if self.fitted.is_none() {
            self.fit_all();
        }
        self.lists = subjects::Lists::of(view, &self.geometry, self.camera.visible());
        self.hovered = self
            .pointer
            .filter(|_| self.hovered != hit::Hit::Nothing)
            .map_or(hit::Hit::Nothing, |at| self.hit(view.graph, at));
        self.name_for_screen_readers(ui, view, actions);
        let (painter, palette, zoom) = (&ui.painter_at(area.rect), Palette::of(ui), self.camera.zoom);
        CanvasPainter { canvas: self, view, graph: view.graph, labels, painter, palette, zoom }.paint();
        self.tooltip_and_menu(area, view, actions);
    }

    /// Moves the camera, if need be, so that the selection can be seen.
    pub fn reveal_selection(&mut self, view: &View) {
        self.update(view);
        self.camera.reveal(self.selection_bounds(view));
    }

    pub fn command(&mut self, command: CanvasCommand, view: &View, actions: &mut Actions) {
        self.update(view);
        let (screen, selected) = (self.camera.view, self.selection_bounds(view));
        let here = self.pointer.filter(|pointer| screen.contains(*pointer)).unwrap_or(screen.center());
        match command {
            CanvasCommand::AddNode => self.search = Some(Search::add(here, None)),
            CanvasCommand::AddNote if view.entered.is_some() => {
                actions.say("Notes stand on the whole graph. Leave the frame to add one.")
            }
            CanvasCommand::AddNote => actions.push(Action::AddNote(point(self.camera.to_graph(here)))),
            CanvasCommand::Find => self.search = Some(Search::find(screen.center_top() + vec2(0.0, 16.0))),
            CanvasCommand::FitSelection if selected.is_finite() => self.camera.fit(selected.expand(40.0)),
            CanvasCommand::FitAll | CanvasCommand::FitSelection => self.fit_all(),
            CanvasCommand::ZoomIn => self.camera.zoom_by(1.25, screen.center()),
            CanvasCommand::ZoomOut => self.camera.zoom_by(0.8, screen.center()),
            CanvasCommand::AutoLayout => {
                let graph = view.draft.graph.clone();
                self.arranging = Some((graph.clone(), Task::start(async move || Some(arrange::arranged(&graph)))));
            }
            CanvasCommand::SelectAll => {
                let card = |name: &str| self.geometry.card(view.graph, name).map(|card| &self.geometry.cards[card]);
                let inside = view.graph.names().filter(|name| card(name).is_some_and(|card| !card.is_outside));
                actions.select(Selection::of(inside.map(str::to_owned)));
            }
            CanvasCommand::Enter => {
                if let Selection::Frame(name) = view.selection {
                    actions.push(Action::EnterFrame(Some(name.clone())));
                }
            }
            CanvasCommand::Delete => actions.push(Action::DeleteSelection),
            CanvasCommand::Duplicate => {
                clipboard::copy(view).iter().for_each(|text| clipboard::paste(view, actions, text))
            }
            CanvasCommand::Group => {
                actions.push(Action::Group(point(selected.min)));
                actions.window(WindowAction::StartRename);
            }
        }
    }

    /// Works out the geometry and the emphasis again, if what they depend on has changed.
    fn update(&mut self, view: &View) {
        if self.entered.as_deref() != view.entered {
            (self.entered, self.drawn, self.fitted) = (view.entered.map(str::to_owned), None, None);
        }
        let (graph, drawn) = (&view.draft.graph, self.drawn.as_ref());
        let same_graph = drawn.is_some_and(|(drawn, _)| Arc::ptr_eq(drawn, graph));
        let same_selection = drawn.is_some_and(|(_, selection)| selection == view.selection);
        let same_emphasis = same_selection && self.highlight.as_ref() == view.highlight;
        if same_graph && same_emphasis {
            return;
        }
        // A weight does not move anything, and it is what changes most.
        let unmoved = same_graph || same_emphasis && drawn.is_some_and(|(drawn, _)| same_shape(drawn, graph));
        if !unmoved {
            (self.geometry, self.hovered, self.lists) =
                (GraphGeometry::within(graph, view.entered), hit::Hit::Nothing, Default::default());
        }
        (self.drawn, self.highlight) = (Some((graph.clone(), view.selection.clone())), view.highlight.cloned());
        if !(unmoved && same_emphasis) {
            self.emphasis = emphasis::Emphasis::new(graph, &self.geometry, view.selection, self.highlight.as_deref());
        }
    }

    fn fit_all(&mut self) {
        self.camera.fit(self.geometry.bounds());
        self.fitted = Some((self.camera.center, self.camera.zoom));
    }

    fn selection_bounds(&self, view: &View) -> Rect {
        let (graph, geometry) = (view.graph, &self.geometry);
        let card = |node: &str| geometry.card(graph, node).map(|card| geometry.cards[card].rect);
        let cards = || view.selection.nodes_with_frame(&graph.layout).filter_map(card);
        let rects: Vec<Rect> = match view.selection {
            Selection::Edge(edge) => {
                let wire = geometry.wires.iter().find(|wire| wire.kind == WireKind::Edge(*edge));
                let route = wire.map(|wire| wire.route.bounds());
                graph.edge(*edge).iter().flat_map(|link| [card(link.from), card(link.to), route]).flatten().collect()
            }
            Selection::Frame(_) => cards().map(|rect| rect.expand(geometry::TITLE_HEIGHT)).collect(),
            Selection::Note(note) => geometry.notes.get(*note).into_iter().copied().collect(),
            _ => cards().collect(),
        };
        rects.into_iter().fold(Rect::NOTHING, Rect::union)
    }

    fn finish_arranging(&mut self, ui: &Ui, view: &View, actions: &mut Actions) {
        match self.arranging.take_if(|(_, job)| job.is_finished()).map(|(graph, job)| (graph, job.result())) {
            Some((graph, Some(layout))) if Arc::ptr_eq(&graph, &view.draft.graph) => {
                actions.edit("automatic layout", move |draft| draft.graph_mut().layout = layout);
                self.fitted = None;
            }
            Some((_, Some(_))) => self.command(CanvasCommand::AutoLayout, view, actions),
            Some((_, None)) => actions.say("This graph could not be laid out automatically."),
            None => {}
        }
        if self.arranging.is_some() {
            ui.ctx().request_repaint_after(Duration::from_millis(30));
        }
    }

    fn popups(&mut self, ui: &Ui, view: &View, actions: &mut Actions) {
        self.typing.take_if(|field| !field.show(ui, actions));
        let Some(mut search) = self.search.take() else { return };
        match search.show(ui, view.graph) {
            Answer::Pending => self.search = Some(search),
            Answer::Cancelled => {}
            Answer::Chosen(_, name) if !search.adds => actions.go_to(Selection::node(&name)),
            Answer::Chosen(kind, name) => {
                let layout = self.layout_with_positions(view.graph);
                actions.edit("adding a node", move |draft| draft.graph_mut().layout = layout);
                let at = point(self.camera.to_graph(search.at) - vec2(0.0, CARD_HEIGHT / 2.0));
                actions.push(Action::AddNode(kind, name, at, search.from));
            }
        }
    }
}

fn same_shape(a: &Graph, b: &Graph) -> bool {
    let ends = |graph| Graph::edges(graph).map(|link| (link.from, link.to, link.edge.kind, link.edge.on));
    a.layout == b.layout && a.nodes().eq(b.nodes()) && ends(a).eq(ends(b))
}
