//! The same edges as a heat map of sources by targets, edited like a spreadsheet.

mod csv;
mod edits;
mod grid;
mod keys;
mod paint;
mod table;
mod toolbar;

use crate::{document::includes::Included, prelude::*};
use affectgraph::lab::weights::Layer;
use csv::Dialog;
use egui::{CentralPanel, Event, Frame, Id, Margin, Panel};
use std::{collections::VecDeque, sync::Arc};
use table::{Cell, Cursor, Filter, Table};

#[derive(Default)]
pub struct WeightsView {
    filter: Filter,
    table: Table,
    included: Arc<Included>,
    cursor: Cursor,
    /// What has been typed into the cursor's cell and is not yet in the graph.
    typing: Option<String>,
    /// Key presses that came in the same frame as typed text. They wait until the text field has taken that.
    waiting: VecDeque<Event>,
    /// Whether another control had the keyboard in the last frame. The Enter that leaves it is not for the grid.
    keys_elsewhere: bool,
    /// Whether the cursor has moved since the grid last scrolled to it.
    reveal: bool,
    /// The selection as this view last knew it, to notice when another panel changes it.
    selection: Selection,
    dialog: Option<Dialog>,
    /// The file that was last exported or imported.
    path: String,
}

fn grid_id() -> Id {
    Id::unique("weights grid")
}

fn field_id() -> Id {
    Id::unique("weights field")
}

impl WeightsView {
    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        let palette = Palette::of(ui);
        self.included = view.draft.included.clone();
        self.refresh(view.draft.graph.clone());
        self.follow_selection(view);
        self.handle_keys(ui, actions);
        let bar = |top| Frame::new().fill(palette.panel).inner_margin(Margin::symmetric(8, top));
        Panel::top("weights filters").frame(bar(6)).show(ui, |ui| self.toolbar(ui, actions));
        self.refresh(self.table.graph.clone());
        Panel::bottom("weights legend").frame(bar(3)).show(ui, |ui| self.footer(ui));
        CentralPanel::default().frame(Frame::new().fill(palette.canvas)).show(ui, |ui| self.grid(ui, actions));
        self.show_dialog(ui, actions);
        self.keys_elsewhere = self.is_interrupted(ui);
    }

    /// Rebuilds the table if the graph or the filter has changed. The cursor stays on its names.
    fn refresh(&mut self, graph: Arc<Graph>) {
        if Arc::ptr_eq(&self.table.graph, &graph) && self.table.filter == self.filter {
            return;
        }
        if self.filter.layer.is_none() {
            self.filter = Filter::fitting(&graph, &table::opening_layer(&graph));
        }
        let old = std::mem::take(&mut self.table);
        let same_filter = old.filter == self.filter;
        self.table = Table::new(graph, self.filter.clone(), same_filter.then_some(&old));
        let moved = |at: Cell| old.names(at).and_then(|(from, to)| self.table.find(from, to));
        if moved(self.cursor.at).is_none() {
            self.typing = None;
        }
        let carried = |at: Cell| if same_filter { moved(at).unwrap_or(self.table.clamp(at)) } else { Cell::default() };
        self.cursor = Cursor { at: carried(self.cursor.at), anchor: carried(self.cursor.anchor) };
        self.reveal |= !same_filter;
    }

    /// Goes to an edge that was selected elsewhere.
    fn follow_selection(&mut self, view: &View) {
        if self.selection == *view.selection {
            return;
        }
        self.selection = view.selection.clone();
        let (graph, Selection::Edge(index)) = (view.graph, view.selection) else { return };
        let Some(link) = graph.edge(*index) else { return };
        let layer = &Layer::of(graph, link);
        if self.table.layer() != layer || self.table.find(link.from, link.to).is_none() {
            self.filter = Filter::fitting(graph, layer);
            self.refresh(view.draft.graph.clone());
        }
        if let Some(at) = self.table.find(link.from, link.to) {
            (self.cursor, self.typing, self.reveal) = (Cursor { at, anchor: at }, None, true);
        }
    }

    /// Moves the cursor, or one corner of the range, and shows its edge in the inspector.
    fn go_to(&mut self, at: Cell, extend: bool, actions: &mut Actions) {
        let at = self.table.clamp(at);
        self.cursor = Cursor { at, anchor: if extend { self.cursor.anchor } else { at } };
        self.selection = self.table.link(at).map_or(Selection::Nothing, |link| Selection::Edge(link.index));
        actions.select(self.selection.clone());
        self.reveal = true;
    }
}
