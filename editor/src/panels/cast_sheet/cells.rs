//! What the cells show, and typing, clearing, copying and pasting in them. Every edit goes through the library's import.

use super::{CastSheet, Part, dialog::Dialog};
use crate::{
    document::{casts::duplicate, free_name},
    panels::grid::{
        Cell, Cursor, Grid, GridState,
        sheet::{Heading, Look, Sheet},
    },
    prelude::*,
    text::first_fault,
};
use affectgraph::{
    Cast, Diagnostics, Source,
    lab::{
        casts::{self, Column, Import},
        from_clipboard, to_clipboard,
    },
};

pub struct Cells<'a> {
    pub sheet: &'a mut CastSheet,
    pub view: &'a View<'a>,
    pub part: Part,
}

impl Cells<'_> {
    /// The last row has none, and adds one.
    fn name(&self, row: usize) -> Option<&str> {
        self.sheet.rows.get(row).map(String::as_str)
    }

    fn selected_names(&self) -> Vec<String> {
        self.sheet.state.cursor.rows().filter_map(|row| self.name(row)).map(str::to_owned).collect()
    }

    /// What a sheet would make of this part.
    pub fn read(&self, source: &Source) -> Result<Import, Diagnostics> {
        let others = Cast::new(self.view.scenario.cast.clone(), self.view.scenario.things.clone());
        casts::read_among(&self.sheet.cast, self.view.graph, source, &others)
    }

    pub fn store(&self, label: &str, cast: Cast, actions: &mut Actions) {
        let part = self.part;
        actions.push(Action::EndGesture);
        actions.edit(label, move |draft| part.store(draft, cast));
        actions.push(Action::EndGesture);
    }

    /// Writes rows of texts, each after its name, into the columns from `first` on. Returns how many rows changed.
    fn write(&self, first: usize, rows: Vec<Vec<String>>, actions: &mut Actions) -> Result<usize, String> {
        let width = rows.iter().map(Vec::len).max().unwrap_or(1) - 1;
        let columns = self.sheet.columns.get(first..first + width).ok_or("it runs past the last column")?;
        let headings = Vec::from_iter([Column::Name].iter().chain(columns).map(Column::to_string));
        let source = Source::new("the sheet", &to_clipboard([headings].into_iter().chain(rows)));
        // The cell that the fault names is one of that little table, and not of this sheet.
        let import = self.read(&source).map_err(|faults| {
            let fault = first_fault(&faults);
            fault.split_once(": ").map_or(fault.clone(), |(_, rest)| rest.to_owned())
        })?;
        self.store("editing the cast", import.cast, actions);
        Ok(import.changes.len())
    }

    pub fn duplicate(&mut self, actions: &mut Actions) {
        let (mut cast, names, part) = (Cast::clone(&self.sheet.cast), self.selected_names(), self.part);
        let mut copies = Vec::new();
        for name in names {
            let is_taken =
                |name: &str| cast.has(name) || part != Part::Archetypes && self.view.scenario.position(name).is_some();
            let copy = free_name(&name.replace('/', " "), is_taken);
            duplicate(&mut cast, &name, &copy);
            copies.push((name, copy));
        }
        let Some((_, first)) = copies.first().cloned() else { return };
        actions.push(Action::EndGesture);
        actions.edit("duplicating", move |draft| {
            // An archetype has a spread too, which the sheet does not show.
            for (name, copy) in copies.iter().filter(|_| part == Part::Archetypes) {
                let original = draft.graph.archetypes.get(name).cloned().unwrap_or_default();
                draft.graph_mut().archetypes.insert(copy, original);
            }
            part.store(draft, cast);
        });
        let at = Cell { row: self.sheet.state.cursor.first().row + 1, column: 0 };
        self.sheet.state.cursor = Cursor { at, anchor: at };
        actions.select(part.selection(&first));
    }

    pub fn remove(&mut self, actions: &mut Actions) {
        let (names, part) = (self.selected_names(), self.part);
        let count = counted(names.len(), "row");
        actions.push(Action::EndGesture);
        actions.edit("removing from the cast", move |draft| names.iter().for_each(|name| part.remove(draft, name)));
        actions.say(format!("Removed {count}."));
        self.sheet.state.cursor.anchor = self.sheet.state.cursor.first();
        self.sheet.state.cursor.at = self.sheet.state.cursor.anchor;
    }

    /// The value that an empty cell stands for.
    fn default_of(&self, column: &Column, name: &str) -> Option<f64> {
        let own = self.sheet.cast.characters.get(name)?;
        // A scenario's own row may only add to a shared character.
        let member = self.view.scenario.cast.get(name).filter(|_| self.part == Part::Own).unwrap_or(own);
        let archetype = member.archetype.as_ref().and_then(|name| self.view.graph.archetypes.get(name));
        let inherited = column.number(&member.profile).or_else(|| column.number(&archetype?.profile));
        inherited.or_else(|| {
            if let Column::Value(node) = column { self.view.graph.node(node).map(default_value) } else { None }
        })
    }
}

impl Grid for Cells<'_> {
    fn state(&mut self) -> &mut GridState {
        &mut self.sheet.state
    }

    fn last(&self) -> Option<Cell> {
        Some(Cell { row: self.sheet.rows.len(), column: self.sheet.columns.len() - 1 })
    }

    fn has_dialog(&self) -> bool {
        self.sheet.dialog.is_some()
    }

    fn begins_cell(&self, text: &str) -> bool {
        !text.trim().is_empty()
    }

    fn cell_text(&self) -> Result<String, String> {
        let at = self.sheet.state.cursor.at.within(self.last().unwrap_or_default());
        match (self.name(at.row), &self.sheet.columns[at.column]) {
            (Some(name), column) => Ok(column.text(&self.sheet.cast, name)),
            (None, Column::Name) => Ok(String::new()),
            (None, _) => Err("Give this row a name first.".into()),
        }
    }

    fn set_cell(&mut self, text: &str, actions: &mut Actions) -> Result<(), String> {
        let (at, text, part) = (self.sheet.state.cursor.at, text.trim().to_owned(), self.part);
        let written = match (self.name(at.row).map(str::to_owned), at.column) {
            _ if self.cell_text().is_ok_and(|old| old == text) => Ok(()),
            (None, _) if self.sheet.cast.has(&text) => Err("that name is taken".into()),
            (None, _) => self.write(1, vec![vec![text.clone()]], actions).map(|_| {
                // The new row is there in the next frame, and the cursor may go on from it now.
                self.sheet.rows.push(text);
                self.sheet.search.clear();
            }),
            (Some(old), 0) => {
                part.rename(&mut self.view.draft.clone(), &old, &text).map_err(|it| it.to_string()).map(|()| {
                    actions.push(Action::EndGesture);
                    actions.edit("rename", move |draft| part.rename(draft, &old, &text));
                })
            }
            (Some(name), column) => self.write(column, vec![vec![name, text]], actions).map(drop),
        };
        written.map_err(|reason| format!("Not changed: {reason}"))
    }

    /// A range with the names in it loses its rows.
    fn clear(&mut self, actions: &mut Actions) {
        let columns = self.sheet.state.cursor.columns();
        if *columns.start() == 0 {
            return self.remove(actions);
        }
        let row = |name| [name].into_iter().chain(columns.clone().map(|_| String::new())).collect();
        if let Err(reason) = self.write(*columns.start(), self.selected_names().into_iter().map(row).collect(), actions)
        {
            actions.say(format!("Nothing was cleared: {reason}"));
        }
    }

    /// The whole table comes with its headings.
    fn copy(&self) -> Result<String, String> {
        let (cursor, names) = (self.sheet.state.cursor, self.selected_names());
        let columns = self.sheet.columns.get(cursor.columns()).unwrap_or_default();
        let is_whole = cursor.first() == Cell::default() && Some(cursor.last()) == self.last();
        let headings = is_whole.then(|| Vec::from_iter(columns.iter().map(Column::to_string)));
        let rows = names.iter().map(|name| columns.iter().map(|column| column.text(&self.sheet.cast, name)).collect());
        Ok(to_clipboard(headings.into_iter().chain(rows)))
    }

    /// A table with a column headed Name goes where its names say, after a preview. Anything else lands at the cursor.
    fn paste(&mut self, text: &str, actions: &mut Actions) {
        let is_name = |cell: &str| cell.trim().trim_matches('"').eq_ignore_ascii_case("name");
        if text.trim().contains('\n') && text.split(['\t', ',', ';', '\n']).any(is_name) {
            return self.sheet.dialog = Some(Dialog::of(self.read(&Source::new("the pasted text", text))));
        }
        let (block, cursor) = (from_clipboard(text), self.sheet.state.cursor);
        let Cell { row, column } = cursor.first();
        let named = |(name, cells): (&String, Vec<String>)| [name.clone()].into_iter().chain(cells).collect();
        let written = match &block[..] {
            [] => return,
            _ if column == 0 => self.write(1, block, actions),
            [only] if only.len() == 1 => {
                let filled = std::iter::repeat(vec![only[0].clone(); cursor.columns().count()]);
                self.write(column, self.selected_names().iter().zip(filled).map(named).collect(), actions)
            }
            _ if row + block.len() > self.sheet.rows.len() => Err("it runs past the last row".into()),
            _ => self.write(column, self.sheet.rows[row..].iter().zip(block).map(named).collect(), actions),
        };
        actions.say(written.map_or_else(
            |reason| format!("Nothing was pasted: {reason}"),
            |rows| format!("Pasted: {} changed.", counted(rows, "row")),
        ));
    }

    fn moved(&mut self, actions: &mut Actions) {
        let name = self.name(self.sheet.state.cursor.at.row);
        actions.select(name.map_or(Selection::Nothing, |name| self.part.selection(name)));
    }
}

impl Sheet for Cells<'_> {
    const NAME: &'static str = "Cast table";

    fn headings(&self) -> Vec<Heading> {
        let heading = |column: &Column| {
            let (text, node) = (column.to_string(), column.node().and_then(|name| self.view.graph.node(name)));
            let (width, tip) = match (column, node) {
                (Column::Name, _) => (130.0, "Type over a name to rename it. Delete removes its row.".into()),
                (Column::Archetype, _) => (104.0, format!("One of the graph's archetypes, or {}", casts::THING)),
                (Column::Tags, _) => (120.0, "Tags, with commas between them".into()),
                (_, node) => {
                    let range = node.and_then(Node::range).map(|range| format!(", from {range}")).unwrap_or_default();
                    let width = (text.chars().count() as f32 * 7.0 + 30.0).clamp(64.0, 190.0);
                    (width, format!("{text}{range}\n{}", node.map_or("", crate::nodes::description)))
                }
            };
            Heading { text, width, kind: node.map(Node::kind), tip }
        };
        self.sheet.columns.iter().map(heading).collect()
    }

    fn look(&self, at: Cell, palette: &Palette) -> Look {
        let weak = |text: String| Look { text, ink: Some(palette.weak.gamma_multiply(0.7)), fill: None };
        let (column, Some(name)) = (&self.sheet.columns[at.column], self.name(at.row)) else {
            return weak(if at.column == 0 { "Add a name…".into() } else { String::new() });
        };
        let text = column.text(&self.sheet.cast, name);
        let own = self.sheet.cast.characters.get(name).and_then(|member| column.number(&member.profile));
        match (column.node(), own) {
            (Some(node), Some(number)) => {
                let share = number / range_of(self.view.graph, node).largest_magnitude();
                Look {
                    text: text.replace('-', "−"),
                    ink: None,
                    fill: Some(palette.heat((share * share.abs() * 0.5) as f32)),
                }
            }
            (Some(_), None) => weak(self.default_of(column, name).map(number_text).unwrap_or_default()),
            (None, _) => Look { text, ..Look::default() },
        }
    }
}
