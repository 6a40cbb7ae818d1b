//! The same edges as a heat map of sources by targets, edited like a spreadsheet.

mod csv;
mod edits;
mod grid;
mod paint;
mod table;
mod toolbar;

use crate::{
    document::includes::Included,
    panels::grid::{
        Cell, Cursor, Grid, GridState, handle_keys,
        sheet::{bar_frame, central},
    },
    prelude::*,
};
use affectgraph::lab::weights::Layer;
use csv::Dialog;
use egui::Panel;
use std::sync::Arc;
use table::{Filter, Table};

#[derive(Default)]
pub struct WeightsView {
    filter: Filter,
    table: Table,
    included: Arc<Included>,
    state: GridState,
    /// The selection as this view last knew it, to notice when another panel changes it.
    selection: Selection,
    dialog: Option<Dialog>,
    /// The file that was last exported or imported.
    path: String,
}

impl WeightsView {
    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        self.included = view.draft.included.clone();
        self.refresh(view.draft.graph.clone());
        self.follow_selection(view);
        handle_keys(self, ui, actions);
        Panel::top("weights filters").frame(bar_frame(ui, 6)).show(ui, |ui| self.toolbar(ui, actions));
        self.refresh(self.table.graph.clone());
        Panel::bottom("weights legend").frame(bar_frame(ui, 3)).show(ui, |ui| self.footer(ui));
        central(ui, |ui| self.grid(ui, actions));
        self.show_dialog(ui, actions);
        self.finish(ui);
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
        if moved(self.state.cursor.at).is_none() {
            self.state.typing = None;
        }
        let carried = |at: Cell| if same_filter { moved(at).unwrap_or(self.table.clamp(at)) } else { Cell::default() };
        self.state.cursor = Cursor { at: carried(self.state.cursor.at), anchor: carried(self.state.cursor.anchor) };
        self.state.reveal |= !same_filter;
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
            (self.state.cursor, self.state.typing, self.state.reveal) = (Cursor { at, anchor: at }, None, true);
        }
    }
}
