//! Characters, things and archetypes as a table, edited like a spreadsheet.

mod cells;
mod dialog;
mod part;
mod toolbar;

use crate::{
    panels::{
        export::Export,
        grid::{
            Grid, GridState, handle_keys,
            sheet::{self, bar_frame, central},
        },
    },
    prelude::*,
};
use affectgraph::{Cast, lab::casts::Column};
use cells::Cells;
use egui::Panel;
use part::Part;
use std::sync::Arc;

#[derive(Default)]
pub struct CastSheet {
    state: GridState,
    /// The part that was chosen, with the scenario that was playing then.
    chosen: Option<(Part, usize)>,
    search: String,
    /// The columns that were added, and may have no value yet.
    added: Vec<Column>,
    cast: Arc<Cast>,
    rows: Vec<String>,
    columns: Vec<Column>,
    /// The revision, the part, the search and the number of added columns that those three were made from.
    made_from: Option<(u64, Part, String, usize)>,
    dialog: Option<dialog::Dialog>,
    /// The file that was last imported.
    path: String,
    export: Export,
}

impl CastSheet {
    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        if view.scenario.is_recorded() && self.part(view) == Part::Own {
            self.chosen = Some((Part::Archetypes, view.draft.current));
        }
        handle_keys(&mut self.cells(view), ui, actions);
        Panel::top("cast's bar").frame(bar_frame(ui, 6)).show(ui, |ui| self.toolbar(ui, view, actions));
        let hint =
            "Type a name in the last row to add one. Paste rows from a spreadsheet with Ctrl+V. Grey is a default.";
        Panel::bottom("cast's hint")
            .frame(bar_frame(ui, 3))
            .show(ui, |ui| ui.add(Label::new(RichText::new(hint).small().weak()).truncate()));
        central(ui, |ui| sheet::show(&mut self.cells(view), ui, actions));
        self.show_dialogs(ui, view, actions);
        self.cells(view).finish(ui);
    }

    pub fn stop_typing(&mut self, view: &View, actions: &mut Actions) {
        if self.state.typing.is_some() {
            self.cells(view).stop_typing(actions);
        }
    }

    pub fn duplicate(&mut self, view: &View, actions: &mut Actions) {
        self.cells(view).duplicate(actions);
    }

    fn part(&self, view: &View) -> Part {
        let exists = |part: &Part| !matches!(part, Part::Shared(cast) if *cast >= view.draft.casts.len());
        let chosen = self.chosen.filter(|(part, scenario)| *scenario == view.draft.current && exists(part));
        chosen.map_or_else(|| Part::usual(view.draft), |(part, _)| part)
    }

    /// Brings the table up to date with the document.
    fn cells<'a>(&'a mut self, view: &'a View<'a>) -> Cells<'a> {
        let part = self.part(view);
        let now = Some((view.revision, part, self.search.clone(), self.added.len()));
        if self.made_from != now {
            let (cast, wanted) = (part.read(view.draft), self.search.trim().to_lowercase());
            let mut columns = Column::all(&cast, view.graph);
            // A column stays where it is while the sheet is worked on, even when its last value goes.
            let is_same = self.made_from.as_ref().is_some_and(|(_, before, ..)| *before == part);
            let kept = self.columns.iter().filter(|_| is_same).chain(&self.added);
            let is_live = |column: &&Column| {
                !matches!(column, Column::Standing(..)) || self.added.contains(column) || columns.contains(column)
            };
            let kept = Vec::from_iter(
                kept.filter(is_live)
                    .filter(|it| it.node().is_some_and(|node| view.graph.node(node).is_some()))
                    .cloned(),
            );
            let (mut seen, rest) = (std::collections::HashSet::new(), columns.split_off(3));
            columns.extend(if is_same { [kept, rest] } else { [rest, kept] }.concat());
            columns.retain(|column| {
                seen.insert(column.clone()) && (part, column) != (Part::Archetypes, &Column::Archetype)
            });
            let texts = [Column::Name, Column::Archetype, Column::Tags];
            let is_found = |name: &&str| {
                wanted.is_empty() || texts.iter().any(|it| it.text(&cast, name).to_lowercase().contains(&wanted))
            };
            self.rows = cast.names().filter(is_found).map(str::to_owned).collect();
            (self.cast, self.columns, self.made_from) = (cast, columns, now);
        }
        Cells { sheet: self, view, part }
    }
}
