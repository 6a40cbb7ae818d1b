//! Finds the tables in a file and compares them with a graph.

use super::{
    Layer, WeightChange,
    change::{Edges, edges_of},
    names::{Named, Names, layer_named},
};
use crate::{
    Diagnostic, Diagnostics, Source,
    diagnostic::quoted,
    graph::{Graph, NodeKind},
    lab::sheet::{
        cells::{Cell, Faults, Grid, Row, check_end},
        numbers::{DecimalMarks, is_number},
        spellings::remedy_in,
    },
    limits::{WEIGHT_CELLS, WEIGHT_CHANGES},
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// The most lines of remarks between two tables, or after the last.
const MOST_REMARKS: usize = 20;

/// What the tables in a CSV file would change in a graph. The error lists the faults by cell.
///
/// An empty cell means no edge. Edges outside the listed rows and columns are left alone.
pub fn read(graph: &Graph, source: &Source) -> Result<Vec<WeightChange>, Diagnostics> {
    let grid = Grid::with_header(source, source.text(), |row| {
        let mut cells = row.filled();
        cells.next().is_some_and(|(_, corner)| layer_named(corner).is_some()) && cells.next().is_some()
    })?;
    check_end(source)?;
    let mut reader = Reader {
        names: Names::new(graph),
        graph,
        edges: edges_of(graph),
        appraisals: graph.appraisals().into_iter().collect(),
        marks: DecimalMarks::new(grid.separator),
        commas: grid.separator == b',',
        source,
        text_columns: FxHashSet::default(),
        faults: Faults::new(source),
        given: FxHashMap::default(),
        cells: 0,
        changes: Vec::new(),
    };
    for row in grid.rows() {
        let mut cells = row.filled();
        if cells.next().is_some_and(|(_, name)| reader.names.nodes.knows(name)) {
            for (column, text) in cells {
                reader.marks.learn(text);
                reader.text_columns.extend((!is_number(text)).then_some(column));
            }
        }
    }
    reader.read_rows(grid);
    if reader.cells == 0 && reader.faults.is_empty() {
        let help = "a table starts with a row such as Gain,Fear,Joy, and has a row under it for each source";
        return Err(Diagnostic::of_file(source.name(), "there is no table of weights here", help).into());
    }
    reader.faults.into_result(reader.changes)
}

struct Reader<'a> {
    names: Names<'a>,
    graph: &'a Graph,
    edges: Edges<'a>,
    appraisals: FxHashSet<&'a str>,
    marks: DecimalMarks,
    commas: bool,
    source: &'a Source,
    /// The columns in which some node's row has text that is not a number.
    text_columns: FxHashSet<usize>,
    faults: Faults<'a>,
    /// For each layer, the positions of the sources and targets whose cell has been read.
    given: FxHashMap<Layer, FxHashSet<(u32, u32)>>,
    cells: usize,
    changes: Vec<WeightChange>,
}

struct Table<'a> {
    layer: Layer,
    corner: Cell,
    width: usize,
    /// The target of each column. It is `None` if the heading was reported as a fault.
    targets: BTreeMap<usize, Option<Named<'a>>>,
    /// The headings of the columns that have held only remarks so far.
    remarks: FxHashMap<usize, String>,
    sources: FxHashMap<u32, Cell>,
}

impl<'a> Reader<'a> {
    fn read_rows(&mut self, grid: Grid) {
        let (mut table, mut under_bad_corner, mut next_row) = (None::<Table>, false, 0);
        // Rows with one text after a blank row. They are titles if a table or the end follows, and else misspelt rows.
        let mut remarks: Vec<Row> = Vec::new();
        for row in grid.rows() {
            let Some((column, first)) = row.filled().next().filter(|_| !self.faults.is_full()) else { break };
            let (cell, rest) = (Cell(row.number, column), || row.filled().skip(1).map(|(_, text)| text));
            if self.cells > WEIGHT_CELLS || self.changes.len() > WEIGHT_CHANGES {
                let cause = format!("the file has more than {WEIGHT_CELLS} cells or {WEIGHT_CHANGES} changes");
                return self.faults.add(cell, cause, "split it, and import each part");
            }
            let after_gap = std::mem::replace(&mut next_row, row.number + 1) < row.number || !remarks.is_empty();
            let (alone, is_node) = (rest().next().is_none(), self.names.nodes.knows(first));
            let names_node = |text: &str| self.names.nodes.knows(text) && !is_number(text);
            // This is not a simple test, because a node may be named Gain, or 1.
            let is_source = is_node
                && table.is_some()
                && rest().all(is_number)
                && !(after_gap && rest().all(|text| self.names.nodes.knows(text)));

            if row.filled().any(|(_, text)| text.contains(['\r', '\n'])) && (table.is_some() || alone) {
                self.faults.add(cell, "a cell of this row runs over several lines", "look for an unclosed quote");
            } else if let Some(layer) = self.names.layer(first).filter(|_| !alone && !is_source) {
                self.skip_remarks(std::mem::take(&mut remarks), &mut table);
                (table, under_bad_corner) = (Some(self.header(layer, cell, &row)), false);
            } else if !is_node && is_number(first) && rest().any(names_node) {
                self.faults.add(cell, "this weight stands before its row's name", "move the names to the first column");
                (table, under_bad_corner) = (None, true);
            } else if !is_node && rest().any(names_node) {
                let message = format_args!("{} is not a kind of edge", quoted(first));
                self.faults.add(cell, message, self.names.corner_help(first));
                (table, under_bad_corner) = (None, true);
            } else if column > 0 && row.filled().all(|(_, text)| names_node(text)) && (table.is_none() || !alone) {
                let message = "the table's corner is empty";
                self.faults.add(Cell(row.number, column - 1), message, self.names.corner_help(""));
                (table, under_bad_corner) = (None, true);
            } else if let Some(table) = &mut table {
                if alone && after_gap && !is_node && !is_number(first) && remarks.len() < MOST_REMARKS {
                    remarks.push(row);
                } else {
                    remarks.drain(..).chain([row]).for_each(|row| self.source_row(table, &row));
                }
            } else if is_node && !under_bad_corner && rest().any(is_number) {
                self.faults.add(cell, "these weights have no row of headings above them", self.names.corner_help(""));
                under_bad_corner = true;
            }
        }
        self.skip_remarks(remarks, &mut table);
    }

    /// A remark that is nearly a node's name is more likely a misspelt row, and is reported as one.
    fn skip_remarks(&mut self, remarks: Vec<Row>, table: &mut Option<Table<'a>>) {
        for row in remarks {
            let misspelt =
                row.filled().any(|(_, text)| self.names.layer(text).is_none() && !self.names.nodes.is_remark(text));
            if let Some(table) = table.as_mut().filter(|_| misspelt) {
                self.source_row(table, &row);
            }
        }
    }

    /// The node that heads a row or a column, unless it is unknown or among those `seen`.
    fn heading(&mut self, text: &str, cell: Cell, seen: &mut FxHashMap<u32, Cell>) -> Option<Named<'a>> {
        let unknown = |(cause, remedy)| self.faults.add(cell, cause, remedy_in(self.source, text, remedy));
        let node = self.names.find(text).map_err(unknown).ok()?;
        let first = *seen.entry(node.position).or_insert(cell);
        if first != cell {
            self.faults.add(cell, format_args!("{} is in {first} already", quoted(node.name)), "keep one of the two");
        }
        (first == cell).then_some(node)
    }

    fn header(&mut self, layer: Layer, corner: Cell, row: &Row) -> Table<'a> {
        let (mut targets, mut remarks, mut seen) = (BTreeMap::new(), FxHashMap::default(), FxHashMap::default());
        for (column, text) in row.filled().skip(1) {
            if self.text_columns.contains(&column) && self.names.nodes.is_remark(text) {
                remarks.insert(column, text.to_owned());
            } else if !self.faults.is_full() {
                targets.insert(column, self.heading(text, Cell(row.number, column), &mut seen));
            }
        }
        Table { layer, corner, width: row.len(), targets, remarks, sources: FxHashMap::default() }
    }

    fn source_row(&mut self, table: &mut Table<'a>, row: &Row) {
        let at = |column| Cell(row.number, column);
        self.cells += table.targets.len();
        let Some(name) = row.get(table.corner.1).filter(|name| !name.is_empty()) else {
            return self.faults.add(at(table.corner.1), "this row has no name", "name its source, or delete the row");
        };
        let Some(from) = self.heading(name, at(table.corner.1), &mut table.sources) else { return };
        let is_long = self.commas && row.len() > table.width;
        if let Some(column) = row.split_number(table.corner.1 + 1..row.len()).filter(|_| is_long) {
            return self.faults.add_split_number(at(column));
        }
        for (column, text) in row.filled() {
            if table.remarks.contains_key(&column) {
                // With a weight under it, the heading was meant for a node.
                if let Some(heading) = is_number(text).then(|| table.remarks.remove(&column)).flatten() {
                    let heading = self.heading(&heading, Cell(table.corner.0, column), &mut FxHashMap::default());
                    table.targets.insert(column, heading);
                }
            } else if column != table.corner.1 && !table.targets.contains_key(&column) && !self.faults.is_full() {
                let remedy = format!("name its target in {}, or clear the cell", Cell(table.corner.0, column));
                self.faults.add(at(column), format_args!("{} has no heading above it", quoted(text)), remedy);
            }
        }
        let layer = table.layer.clone().for_source(self.graph, from.name);
        for (column, to) in table.targets.iter().filter_map(|(column, to)| Some((*column, (*to)?))) {
            if !self.faults.is_full() {
                self.compare(&layer, from, to, row.get(column), at(column));
            }
        }
    }

    fn compare(&mut self, layer: &Layer, from: Named<'a>, to: Named<'a>, text: Option<&str>, cell: Cell) {
        let edge = || format!("{layer} from {} to {}", quoted(from.name), quoted(to.name));
        if !self.given.entry(layer.clone()).or_default().insert((from.position, to.position)) {
            let message = format_args!("an earlier table has the {} too", edge());
            return self.faults.add(cell, message, "keep one of the two");
        }
        let link = self.edges.get(layer).and_then(|links| links.get(&(from.name, to.name))).copied();
        let old = link.map(|link| link.edge.weight);
        let new = match text {
            // A file that was cut short must not remove edges.
            None if old.is_some() => {
                let remedy = "give the weight or, to remove the edge, an empty cell with its separator";
                return self.faults.add(cell, format_args!("the row ends before the {}", edge()), remedy);
            }
            None | Some("") => None,
            Some(text) => match self.marks.number(text, cell, &mut self.faults) {
                None => return,
                weight => weight,
            },
        };
        let of_event = from.kind == NodeKind::Stimulus || self.appraisals.contains(from.name);
        let drift = || super::drift_refusal(self.graph, layer.kind, of_event, to.name);
        let refusal = layer.refusal(from.kind, to.kind).or_else(drift);
        let (is_appraisal, into_formula) = (self.appraisals.contains(from.name), to.kind == NodeKind::Formula);
        let included = link.filter(|link| new.is_none() && self.graph.is_included(*link));
        match (included, refusal.or_else(|| layer.source_refusal(from.kind, is_appraisal, into_formula))) {
            _ if new == old => {}
            (Some(link), _) => {
                let remedy = super::disabling_help(self.graph, link);
                self.faults.add(cell, format_args!("the {} comes from an included file", edge()), remedy);
            }
            (None, Some(reason)) if new.is_some() => {
                self.faults.add(cell, format_args!("there can be no {}", edge()), format!("{reason}; clear the cell"));
            }
            _ => self.changes.push(WeightChange::new(layer.clone(), from.name, to.name, old, new)),
        }
    }
}
