//! Typing, clearing, copying and pasting, as changes to the graph.

use super::{WeightsView, csv::Dialog};
use crate::{
    Action, Actions, Selection, counted,
    panels::grid::{Cell, Grid, GridState},
    parse_number,
    text::first_fault,
};
use affectgraph::{
    Source,
    lab::weights::{self, WeightChange},
};

/// The most cells that are copied, or filled with one value, at once.
const MOST_CELLS: usize = 250_000;

impl WeightsView {
    /// Makes the changes as one step of the history.
    pub(super) fn apply(&mut self, label: &str, changes: Vec<WeightChange>, actions: &mut Actions) {
        // The cursor goes on to an edge in this same frame, so the table goes ahead of the document.
        let mut graph = (*self.table.graph).clone();
        weights::apply(&mut graph, &changes);
        if self.included.refusal(&graph).is_none() {
            self.refresh(graph.into());
        }
        actions.push(Action::EndGesture);
        actions.edit(label, move |draft| weights::apply(draft.graph_mut(), &changes));
        actions.push(Action::EndGesture);
        self.go_to(self.state.cursor.at, true, actions);
    }

    /// Sets every cell or, if one of them cannot hold its weight, none. Returns how many edges changed.
    fn set(&mut self, label: &str, cells: Vec<(Cell, Option<f64>)>, actions: &mut Actions) -> Result<usize, String> {
        let (table, mut changes) = (&self.table, Vec::new());
        for (at, new) in cells {
            let (from, to) = table.names(at).ok_or("it runs past the edge of the table")?;
            if new == table.weight(at) {
                continue;
            }
            if new.is_some() && table.refusal(at).is_some() {
                return Err(format!("there can be no {}", table.describe(at)));
            }
            if new.is_none() && table.link(at).is_some_and(|link| table.graph.is_included(link)) {
                return Err(format!("the edge from {from} to {to} comes from an included file"));
            }
            changes.push(WeightChange::new(table.layer().clone(), from, to, table.weight(at), new));
        }
        let count = changes.len();
        self.apply(label, changes, actions);
        Ok(count)
    }

    fn selected_cells(&self) -> Result<Vec<Cell>, String> {
        let cells = self
            .state
            .cursor
            .rows()
            .flat_map(|row| self.state.cursor.columns().map(move |column| Cell { row, column }));
        let cells: Vec<Cell> = cells.take(MOST_CELLS + 1).collect();
        if cells.len() > MOST_CELLS { Err(format!("more than {MOST_CELLS} cells are selected")) } else { Ok(cells) }
    }

    /// Where each value of a block goes. A single value fills the range.
    fn spread(&self, block: &[Vec<Option<f64>>]) -> Result<Vec<(Cell, Option<f64>)>, String> {
        if let [row] = block
            && let [weight] = row[..]
        {
            let alone = self.state.cursor.at == self.state.cursor.anchor;
            let cells = self.selected_cells()?.into_iter().filter(|at| alone || self.table.refusal(*at).is_none());
            return Ok(cells.map(|at| (at, weight)).collect());
        }
        let first = self.state.cursor.first();
        let rows = (first.row..).zip(block);
        let cells = rows.flat_map(|(row, weights)| {
            (first.column..).zip(weights).map(move |(column, weight)| (Cell { row, column }, *weight))
        });
        Ok(cells.collect())
    }
}

impl Grid for WeightsView {
    fn state(&mut self) -> &mut GridState {
        &mut self.state
    }

    fn last(&self) -> Option<Cell> {
        (!self.table.is_empty()).then(|| self.table.last())
    }

    fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    fn begins_cell(&self, text: &str) -> bool {
        text.starts_with(|letter: char| letter.is_ascii_digit() || "+-−.,".contains(letter))
    }

    fn cell_text(&self) -> Result<String, String> {
        match self.table.refusal(self.state.cursor.at) {
            Some(_) => Err(format!("There can be no {}.", self.table.describe(self.state.cursor.at))),
            None => Ok(self.table.weight(self.state.cursor.at).map(|weight| weight.to_string()).unwrap_or_default()),
        }
    }

    fn set_cell(&mut self, text: &str, actions: &mut Actions) -> Result<(), String> {
        let weight = parse_number(text);
        if weight.is_none() && !text.trim().is_empty() {
            return Err(format!("{text:?} is not a weight. Type a number such as -0.25, or press Escape."));
        }
        if let Err(reason) = self.set("setting a weight", vec![(self.state.cursor.at, weight)], actions) {
            actions.say(format!("The weight was not set: {reason}."));
        }
        Ok(())
    }

    fn clear(&mut self, actions: &mut Actions) {
        let cells =
            self.table.edges.keys().filter(|at| self.state.cursor.contains(**at)).map(|at| (*at, None)).collect();
        match self.set("removing edges", cells, actions) {
            Ok(0) => {}
            Ok(count) => actions.say(format!("Removed {}.", counted(count, "edge"))),
            Err(reason) => actions.say(format!("Nothing was removed: {reason}.")),
        }
    }

    /// The range with tabs between its cells. The whole table comes with its names.
    fn copy(&self) -> Result<String, String> {
        let (cells, last) = (self.selected_cells()?, self.state.cursor.last());
        if cells.len() > 1 && self.state.cursor.first() == Cell::default() && last == self.table.last() {
            return weights::to_csv(&self.table.graph, &[self.table.sheet()], b'\t')
                .map_err(|faults| first_fault(&faults));
        }
        let text = |at: Cell| {
            let end = if at.column == last.column { "\n" } else { "\t" };
            self.table.weight(at).map(|weight| weight.to_string()).unwrap_or_default() + end
        };
        Ok(cells.into_iter().map(text).collect())
    }

    /// Bare numbers land at the cursor. A table with names goes where its names say, after a preview.
    fn paste(&mut self, text: &str, actions: &mut Actions) {
        let source = Source::new("the pasted text", text);
        let has_names = text.trim().contains('\n') && text.contains(|c: char| c.is_alphabetic() && !"eE".contains(c));
        if has_names {
            self.dialog = Some(Dialog::preview(Ok(source), &self.table.graph));
            return;
        }
        let block = weights::read_block(&source).map_err(|faults| first_fault(&faults));
        let cells = block.and_then(|block| self.spread(&block));
        let message = match cells.and_then(|cells| self.set("pasting weights", cells, actions)) {
            Ok(count) => format!("Pasted: {}.", counted(count, "change")),
            Err(reason) => format!("Nothing was pasted: {reason}"),
        };
        actions.say(message);
    }

    fn moved(&mut self, actions: &mut Actions) {
        self.selection =
            self.table.link(self.state.cursor.at).map_or(Selection::Nothing, |link| Selection::Edge(link.index));
        actions.select(self.selection.clone());
    }
}
