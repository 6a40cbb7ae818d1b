//! The timeline as a table, with a row for each entry, edited like a spreadsheet.

use super::{
    columns::{self, COLUMNS},
    marks::{self, EntryOutcome},
};
use crate::{
    document::timeline::default_actions,
    panels::grid::{
        Cell, Cursor, Grid, GridState, handle_keys,
        sheet::{self, Heading, Look, Sheet, bar_frame, central},
    },
    prelude::*,
};
use affectgraph::lab::{Entry, from_clipboard, to_clipboard};
use egui::{Panel, Popup};
use std::ops::Range;

/// The column after those that can be edited.
const RESULT: usize = COLUMNS.len();
const MOST_COPIED: usize = 100_000;

#[derive(Default)]
pub struct TimelineTable {
    state: GridState,
    outcomes: Vec<EntryOutcome>,
    /// The run and the revision that `outcomes` are from.
    judged: Option<(u64, u64)>,
    /// The selection as this view last knew it, to notice when another panel changes it.
    selection: Selection,
}

struct Rows<'a> {
    table: &'a mut TimelineTable,
    view: &'a View<'a>,
}

impl TimelineTable {
    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        let now = (view.sim.runs(), view.revision);
        if self.judged.replace(now) != Some(now) {
            self.outcomes = marks::outcomes(view);
        }
        if std::mem::replace(&mut self.selection, view.selection.clone()) != self.selection
            && let Selection::Entry(row) = self.selection
        {
            let at = Cell { row, ..self.state.cursor.at };
            (self.state.cursor, self.state.typing, self.state.reveal) = (Cursor { at, anchor: at }, None, true);
        }
        let rows = &mut Rows { table: self, view };
        handle_keys(rows, ui, actions);
        Panel::top("timeline's bar")
            .frame(bar_frame(ui, 6))
            .show(ui, |ui| ui.horizontal(|ui| rows.toolbar(ui, actions)));
        central(ui, |ui| match rows.last() {
            Some(_) => sheet::show(rows, ui, actions),
            None => {
                _ = ui.centered_and_justified(|ui| {
                    ui.weak("Nothing happens yet. Fire a Stimulus, add a row, or paste some.")
                })
            }
        });
        rows.finish(ui);
    }

    pub fn stop_typing(&mut self, view: &View, actions: &mut Actions) {
        Rows { table: self, view }.stop_typing(actions);
    }

    pub fn duplicate(&mut self, view: &View, actions: &mut Actions) {
        Rows { table: self, view }.duplicate(actions);
    }
}

impl Rows<'_> {
    fn toolbar(&mut self, ui: &mut Ui, actions: &mut Actions) {
        Popup::menu(&ui.button("Add a row")).show(|ui| super::add_menu(ui, self.view, actions, self.view.sim.step()));
        ui.add_enabled_ui(self.last().is_some(), |ui| {
            if ui.button("Duplicate").on_hover_text("Copy the selected rows (Ctrl+D)").clicked() {
                self.duplicate(actions);
            }
            if ui.button("Remove").on_hover_text("Remove the selected rows").clicked() {
                self.replace("removing from the timeline", self.selected(), Vec::new(), actions);
            }
            if ui
                .button("Sort by time")
                .on_hover_text("Rows of one moment keep their order, which is how they apply")
                .clicked()
            {
                actions.edit("sorting the timeline", |draft| {
                    draft.scenario_mut().timeline.sort_by(|a, b| a.at.total_cmp(&b.at))
                });
                actions.select(Selection::Nothing);
            }
        });
        rest_of_row(
            ui,
            RichText::new("Click a row's number, then Ctrl+C and Ctrl+V, also to and from a spreadsheet.")
                .small()
                .weak(),
        );
    }

    fn timeline(&self) -> &[Entry] {
        &self.view.scenario.timeline
    }

    fn selected(&self) -> Range<usize> {
        let (rows, count) = (self.table.state.cursor.rows(), self.timeline().len());
        count.min(*rows.start())..count.min(rows.end() + 1)
    }

    /// Puts entries in the place of some rows, as one step to undo. The scenario grows to hold them.
    fn replace(&mut self, label: &str, rows: Range<usize>, entries: Vec<Entry>, actions: &mut Actions) {
        if entries.len() != rows.len() {
            let (cursor, last) = (&mut self.table.state.cursor, rows.start + entries.len().saturating_sub(1));
            (cursor.at.row, cursor.anchor.row) = (rows.start, last);
            self.table.selection = Selection::Entry(rows.start);
        }
        actions.push(Action::EndGesture);
        actions.edit(label, move |draft| {
            let scenario = draft.scenario_mut();
            let ends = entries.iter().map(|entry| marks::until(entry).unwrap_or(entry.at).max(entry.at));
            scenario.duration = ends.filter(|_| !scenario.is_recorded()).fold(scenario.duration, f64::max);
            scenario.timeline.splice(rows, entries);
        });
        actions.select(self.table.selection.clone());
    }

    fn duplicate(&mut self, actions: &mut Actions) {
        let rows = self.selected();
        self.replace("duplicating", rows.end..rows.end, self.timeline()[rows].to_vec(), actions);
    }

    /// Writes rows of texts into entries, from a column on.
    fn filled(
        &self,
        entries: impl Iterator<Item = Entry>,
        first: usize,
        block: &[Vec<String>],
    ) -> Result<Vec<Entry>, String> {
        let fill = |((mut entry, cells), number): ((Entry, &Vec<String>), usize)| {
            for ((column, heading, ..), text) in COLUMNS[first.min(RESULT)..].iter().zip(cells) {
                let place = |reason| {
                    if block.len() > 1 { format!("in row {number}, under {heading}, {reason}") } else { reason }
                };
                columns::set(&mut entry, *column, text, self.view).map_err(place)?;
            }
            Ok(entry)
        };
        entries.zip(block).zip(1..).map(fill).collect()
    }

    /// Writes texts into the rows from the selection's first on.
    fn write(&mut self, block: &[Vec<String>], actions: &mut Actions) -> Result<(), String> {
        let Cell { row, column } = self.table.state.cursor.first();
        let entries = self.timeline().get(row..row + block.len()).ok_or("it runs past the last row")?;
        let entries = self.filled(entries.iter().cloned(), column, block)?;
        self.replace("editing the timeline", row..row + block.len(), entries, actions);
        Ok(())
    }
}

impl Grid for Rows<'_> {
    fn state(&mut self) -> &mut GridState {
        &mut self.table.state
    }

    fn last(&self) -> Option<Cell> {
        Some(Cell { row: self.timeline().len().checked_sub(1)?, column: RESULT })
    }

    fn has_dialog(&self) -> bool {
        false
    }

    fn begins_cell(&self, text: &str) -> bool {
        !text.trim().is_empty()
    }

    fn cell_text(&self) -> Result<String, String> {
        let Cell { row, column } = self.table.state.cursor.at;
        let text = self.timeline().get(row).zip(COLUMNS.get(column)).and_then(|(entry, it)| columns::text(entry, it.0));
        text.ok_or("There is nothing to type in this cell.".into())
    }

    fn set_cell(&mut self, text: &str, actions: &mut Actions) -> Result<(), String> {
        self.table.state.cursor.anchor = self.table.state.cursor.at;
        self.write(&[vec![text.to_owned()]], actions).map_err(|reason| format!("Not changed: {reason}."))
    }

    /// Whole rows are removed.
    fn clear(&mut self, actions: &mut Actions) {
        let (rows, columns) = (self.selected(), self.table.state.cursor.columns().count());
        if columns >= RESULT {
            self.replace("removing from the timeline", rows, Vec::new(), actions);
        } else if let Err(reason) = self.write(&vec![vec![String::new(); columns]; rows.len()], actions) {
            actions.say(format!("Nothing was cleared: {reason}. To remove a row, click its number first."));
        }
    }

    fn copy(&self) -> Result<String, String> {
        let (rows, wanted) = (&self.timeline()[self.selected()], self.table.state.cursor.columns());
        let cells = |entry: &Entry| {
            let columns = wanted.clone().filter_map(|column| COLUMNS.get(column));
            Vec::from_iter(columns.map(|(column, ..)| columns::text(entry, *column).unwrap_or_default()))
        };
        if rows.len() > MOST_COPIED {
            return Err(format!("more than {MOST_COPIED} rows are selected"));
        }
        Ok(to_clipboard(rows.iter().map(cells)))
    }

    /// Rows with a kind in their third cell are added after the selection. Anything else lands at the cursor.
    fn paste(&mut self, text: &str, actions: &mut Actions) {
        let kinds = default_actions(self.view.graph, self.view.scenario, &self.view.sim.who);
        let mut block = from_clipboard(text);
        block.retain(|cells| cells.get(2).is_none_or(|kind| !kind.eq_ignore_ascii_case("kind")));
        let is_entry = |cells: &Vec<String>| {
            cells.get(2).is_some_and(|it| kinds.iter().any(|(kind, _)| kind.eq_ignore_ascii_case(it)))
        };
        let pasted = match &block[..] {
            [] => return,
            [first, ..] if is_entry(first) => {
                block.retain(|cells| cells.iter().any(|cell| !cell.is_empty()));
                let (blank, end) = (Entry::new(0.0, kinds[0].1.clone()), self.selected().end);
                self.filled(std::iter::repeat(blank), 0, &block)
                    .map(|entries| self.replace("pasting rows", end..end, entries, actions))
            }
            [only] => self.write(&vec![only.clone(); self.selected().len().max(1)], actions),
            _ => self.write(&block, actions),
        };
        actions.say(pasted.map_or_else(
            |reason| format!("Nothing was pasted: {reason}."),
            |()| format!("Pasted {}.", counted(block.len(), "row")),
        ));
    }

    fn moved(&mut self, actions: &mut Actions) {
        self.table.selection = Selection::Entry(self.table.state.cursor.at.row);
        actions.select(self.table.selection.clone());
    }
}

impl Sheet for Rows<'_> {
    const NAME: &'static str = "Timeline table";

    fn headings(&self) -> Vec<Heading> {
        let all = COLUMNS.iter().map(|(_, text, width, tip)| (*text, *width, *tip)).chain([(
            "Result",
            260.0,
            "What came of it",
        )]);
        all.map(|(text, width, tip)| Heading { text: text.into(), width, kind: None, tip: tip.into() }).collect()
    }

    fn look(&self, Cell { row, column }: Cell, palette: &Palette) -> Look {
        let (entry, outcome) = (&self.timeline()[row], self.table.outcomes.get(row).unwrap_or(&EntryOutcome::Unknown));
        let ink = Some(marks::color(&entry.action, outcome, palette));
        match COLUMNS.get(column).map(|(column, ..)| (*column, columns::text(entry, *column))) {
            None => Look { text: outcome.text().unwrap_or_default(), ink, fill: None },
            Some((_, None)) => Look { fill: Some(palette.canvas), ..Look::default() },
            Some((column, Some(text))) => {
                Look { text, ink: ink.filter(|_| column == columns::Column::Kind), fill: None }
            }
        }
    }
}
