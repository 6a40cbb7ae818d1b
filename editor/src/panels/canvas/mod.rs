//! The graph as a picture that is always running, and the gestures that edit it.

mod arrange;
mod camera;
mod cards;
pub mod clipboard;
mod emphasis;
pub mod geometry;
mod gestures;
mod hit;
mod paint;
mod route;
mod search;
mod tooltips;
mod weight_field;
mod wires;

pub use camera::{Camera, Scroll};

use crate::{
    studio::{Selection, Studio},
    theme::Palette,
};
use affectgraph::{
    graph::{Graph, Layout},
    lab::why::Pathway,
};
use egui::{Pos2, Rect, Sense, Ui, WidgetInfo, vec2};
use geometry::{CARD_HEIGHT, GraphGeometry, WireKind, point};
use search::{Answer, Search};
use std::{sync::Arc, thread::JoinHandle, time::Duration};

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
}

#[derive(Default)]
pub struct Canvas {
    pub scroll: Scroll,
    pub camera: Camera,
    /// The graph and the selection that `geometry` and `emphasis` were worked out for.
    drawn: Option<(Arc<Graph>, Selection)>,
    highlight: Option<Arc<Pathway>>,
    geometry: GraphGeometry,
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
    arranging: Option<(Arc<Graph>, JoinHandle<Layout>)>,
}

impl Canvas {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Graph canvas"));
        self.finish_arranging(ui, studio);
        if studio.reveal {
            self.open_frames_around_selection(studio);
        }
        self.update(studio);
        let untouched = self.fitted.is_none_or(|fitted| fitted == (self.camera.center, self.camera.zoom));
        if std::mem::replace(&mut self.camera.view, response.rect) != response.rect && untouched
            || self.fitted.is_none()
        {
            self.fit_all();
        }
        if std::mem::take(&mut studio.reveal) {
            self.camera.reveal(self.selection_bounds(studio));
        }
        self.interact(ui, &response, studio);
        self.popups(ui, studio);
        self.update(studio);
        self.name_parts(ui, &studio.graph(), studio);
        self.update(studio);
        let graph = studio.graph();
        paint::CanvasPainter {
            canvas: self,
            studio,
            graph: &graph,
            painter: &painter,
            palette: Palette::of(ui),
            zoom: self.camera.zoom,
        }
        .paint();
        self.tooltip_and_menu(&response, &graph, studio);
    }

    /// Where things are, as last drawn.
    pub fn geometry(&self) -> &GraphGeometry {
        &self.geometry
    }

    pub fn command(&mut self, command: CanvasCommand, studio: &mut Studio) {
        self.update(studio);
        let view = self.camera.view;
        let here = self.pointer.filter(|pointer| view.contains(*pointer)).unwrap_or(view.center());
        match command {
            CanvasCommand::AddNode => self.search = Some(Search::add(here, None)),
            CanvasCommand::AddNote => studio.add_note(point(self.camera.to_graph(here))),
            CanvasCommand::Find => self.search = Some(Search::find(view.center_top() + vec2(0.0, 16.0))),
            CanvasCommand::FitSelection if self.selection_bounds(studio).is_finite() => {
                self.camera.fit(self.selection_bounds(studio).expand(40.0))
            }
            CanvasCommand::FitAll | CanvasCommand::FitSelection => self.fitted = None,
            CanvasCommand::ZoomIn => self.camera.zoom_by(1.25, view.center()),
            CanvasCommand::ZoomOut => self.camera.zoom_by(0.8, view.center()),
            CanvasCommand::AutoLayout => {
                let graph = studio.graph();
                self.arranging = Some((graph.clone(), std::thread::spawn(move || arrange::arranged(&graph))));
            }
            CanvasCommand::SelectAll => studio.selection = Selection::of(studio.graph().names().map(str::to_owned)),
            CanvasCommand::Delete => studio.delete_selection(),
            CanvasCommand::Duplicate => {
                clipboard::copy(studio).into_iter().for_each(|text| clipboard::paste(studio, &text))
            }
            CanvasCommand::Group => studio.group(point(self.selection_bounds(studio).min)),
        }
    }

    /// Brings the mind and the picture up to date, so that an edit shows in the frame that makes it.
    fn update(&mut self, studio: &mut Studio) {
        studio.sync();
        let graph = studio.graph();
        let same_graph = self.drawn.as_ref().is_some_and(|(drawn, _)| Arc::ptr_eq(drawn, &graph));
        let relit = std::mem::replace(&mut self.highlight, studio.highlight.clone()) != studio.highlight;
        if !same_graph {
            // A weight does not move anything, and it is what changes most.
            let unmoved =
                |(drawn, selection): &(Arc<Graph>, _)| same_shape(drawn, &graph) && *selection == studio.selection;
            if relit || !self.drawn.as_ref().is_some_and(unmoved) {
                self.geometry = GraphGeometry::of(&graph);
                self.emphasis =
                    emphasis::Emphasis::new(&graph, &self.geometry, &studio.selection, self.highlight.as_deref());
                self.hovered = hit::Hit::Nothing;
            }
        } else if relit || self.drawn.as_ref().is_some_and(|(_, selection)| *selection != studio.selection) {
            self.emphasis =
                emphasis::Emphasis::new(&graph, &self.geometry, &studio.selection, self.highlight.as_deref());
        } else {
            return;
        }
        self.drawn = Some((graph, studio.selection.clone()));
    }

    fn fit_all(&mut self) {
        self.camera.fit(self.geometry.bounds());
        self.fitted = Some((self.camera.center, self.camera.zoom));
    }

    fn selection_bounds(&self, studio: &Studio) -> Rect {
        let (graph, geometry) = (studio.graph(), &self.geometry);
        let card = |node: &str| geometry.card(&graph, node).map(|card| geometry.cards[card].rect);
        let rects: Vec<Rect> = match &studio.selection {
            Selection::Edge(edge) => {
                let route = geometry
                    .wires
                    .iter()
                    .find(|wire| wire.kind == WireKind::Edge(*edge))
                    .map(|wire| wire.route.bounds());
                graph.edge(*edge).iter().flat_map(|link| [card(link.from), card(link.to), route]).flatten().collect()
            }
            Selection::Frame(name) => {
                let members = graph.layout.frames.get(name).into_iter().flat_map(|frame| &frame.nodes);
                members.filter_map(|node| card(node)).map(|rect| rect.expand(geometry::TITLE_HEIGHT)).collect()
            }
            Selection::Note(note) => geometry.notes.get(*note).into_iter().copied().collect(),
            selection => selection.nodes().filter_map(card).collect(),
        };
        rects.into_iter().fold(Rect::NOTHING, Rect::union)
    }

    fn open_frames_around_selection(&self, studio: &mut Studio) {
        let graph = studio.graph();
        let link = if let Selection::Edge(edge) = studio.selection { graph.edge(edge) } else { None };
        let wanted = |node: &String| {
            studio.selection.has_node(node) || link.is_some_and(|link| link.from == node || link.to == node)
        };
        let hiding: Vec<&str> = graph
            .layout
            .frames
            .iter()
            .filter(|(_, frame)| frame.collapsed && frame.nodes.iter().any(wanted))
            .map(|(name, _)| name)
            .collect();
        hiding.into_iter().for_each(|frame| studio.set_collapsed(frame, false));
    }

    fn finish_arranging(&mut self, ui: &Ui, studio: &mut Studio) {
        match self.arranging.take_if(|(_, job)| job.is_finished()).map(|(graph, job)| (graph, job.join())) {
            Some((graph, Ok(layout))) if Arc::ptr_eq(&graph, &studio.graph()) => {
                studio.edit("automatic layout", |draft| draft.graph_mut().layout = layout);
                self.fitted = None;
            }
            Some((_, Ok(_))) => self.command(CanvasCommand::AutoLayout, studio),
            Some((_, Err(_))) => studio.say("This graph could not be laid out automatically."),
            None => {}
        }
        if self.arranging.is_some() {
            ui.ctx().request_repaint_after(Duration::from_millis(30));
        }
    }

    fn popups(&mut self, ui: &Ui, studio: &mut Studio) {
        self.typing.take_if(|field| !field.show(ui, studio));
        let Some(mut search) = self.search.take() else { return };
        match search.show(ui, &studio.graph()) {
            Answer::Pending => self.search = Some(search),
            Answer::Cancelled => {}
            Answer::Chosen(_, name) if !search.adds => studio.go_to(Selection::node(&name)),
            Answer::Chosen(kind, name) => {
                let layout = self.pinned(&studio.graph());
                studio.edit("adding a node", |draft| draft.graph_mut().layout = layout);
                let at = point(self.camera.to_graph(search.at) - vec2(0.0, CARD_HEIGHT / 2.0));
                if let Err(fault) = studio.add_node(kind, &name, at, search.from.as_deref()) {
                    studio.say(fault.to_string());
                }
            }
        }
    }
}

fn same_shape(a: &Graph, b: &Graph) -> bool {
    let ends = |graph| Graph::edges(graph).map(|link| (link.from, link.to, link.edge.kind, link.edge.on));
    a.layout == b.layout && a.nodes().eq(b.nodes()) && ends(a).eq(ends(b))
}
