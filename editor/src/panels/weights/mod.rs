//! The same edges as a heat map of sources by targets, edited like a spreadsheet.

mod csv;
mod edits;
mod grid;
mod keys;
mod paint;
mod table;
mod toolbar;

use crate::{
    studio::{Selection, Studio},
    theme::Palette,
};
use affectgraph::lab::weights::Layer;
use csv::Dialog;
use egui::{CentralPanel, Event, Frame, Id, Margin, Panel, Ui};
use std::collections::VecDeque;
use table::{Cell, Cursor, Filter, Table};

#[derive(Default)]
pub struct WeightsView {
    filter: Filter,
    table: Table,
    cursor: Cursor,
    /// What has been typed into the cursor's cell and is not yet in the graph.
    typing: Option<String>,
    /// Keys that came in the same frame as the text before them, and wait for the next.
    waiting: VecDeque<Event>,
    /// Whether another control had the keyboard in the last frame. The Enter that leaves it is not for the grid.
    keys_elsewhere: bool,
    /// Asks the grid to scroll to the cursor.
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
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let palette = Palette::of(ui);
        self.refresh(studio);
        self.follow_selection(studio);
        self.take_keys(ui, studio);
        let bar = |top| Frame::new().fill(palette.panel).inner_margin(Margin::symmetric(8, top));
        Panel::top("weights filters").frame(bar(6)).show(ui, |ui| self.toolbar(ui, studio));
        self.refresh(studio);
        Panel::bottom("weights legend").frame(bar(3)).show(ui, |ui| self.footer(ui));
        CentralPanel::default().frame(Frame::new().fill(palette.canvas)).show(ui, |ui| self.grid(ui, studio));
        self.show_dialog(ui, studio);
        self.keys_elsewhere = self.is_interrupted(ui);
    }

    /// Rebuilds the table if the graph or the filter has changed. The cursor stays on its names.
    fn refresh(&mut self, studio: &Studio) {
        let graph = studio.graph();
        if self.table.shows(&graph, &self.filter) {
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
    fn follow_selection(&mut self, studio: &Studio) {
        if self.selection == studio.selection {
            return;
        }
        self.selection = studio.selection.clone();
        let graph = studio.graph();
        let link = if let Selection::Edge(index) = self.selection { graph.edge(index) } else { None };
        let Some(link) = link else { return };
        let layer = &Layer::of(&graph, link);
        if self.table.layer() != layer || self.table.find(link.from, link.to).is_none() {
            self.filter = Filter::fitting(&graph, layer);
            self.refresh(studio);
        }
        if let Some(at) = self.table.find(link.from, link.to) {
            (self.cursor, self.typing, self.reveal) = (Cursor { at, anchor: at }, None, true);
        }
    }

    /// Moves the cursor, or one corner of the range, and shows its edge in the inspector.
    fn go_to(&mut self, at: Cell, extend: bool, studio: &mut Studio) {
        let at = self.table.clamp(at);
        self.cursor = Cursor { at, anchor: if extend { self.cursor.anchor } else { at } };
        self.selection = self.table.link(at).map_or(Selection::Nothing, |link| Selection::Edge(link.index));
        studio.selection = self.selection.clone();
        self.reveal = true;
    }
}
