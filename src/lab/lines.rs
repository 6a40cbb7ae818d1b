//! A graph's lines as a sheet of keys and texts, for writers and translators.
//!
//! ```
//! use affectgraph::{Program, Source, lab::lines};
//!
//! let text = r#"Graph(format: 1, nodes: {
//!     "Talk": Choice(options: {"Greet": (score: "1")}, states: {"Greet": (lines: ["Hello."])}),
//! })"#;
//! let program = Program::read(&Source::new("mind.ron", text))?;
//! assert_eq!(lines::to_csv(program.graph(), b','), "key,text\nTalk/Greet/1,Hello.\n");
//!
//! let changes = lines::read(&program, &Source::new("fr.csv", "Key;Text\ntalk/greet/1;Bonjour.\n"))?;
//! let mut graph = program.graph().clone();
//! lines::apply(&mut graph, &changes);
//! assert_eq!(graph.lines().next().unwrap().text, "Bonjour.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use super::{
    csv_text,
    sheet::{
        cells::{Cell, Faults, Grid, Row, trimmed},
        spellings::{fold, without_apostrophe},
    },
};
use crate::{
    Diagnostic, Diagnostics, Program, Source,
    diagnostic::{did_you_mean, quoted},
    graph::{Graph, StateLine},
};
use rustc_hash::FxHashMap;
use std::fmt;

/// A last row that is added to a sheet. An unclosed quote swallows it.
const END: &str = "\u{1}";

/// One line whose text is to change.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LineChange {
    /// Its key, as the graph spells it.
    pub key: String,
    /// Its text before.
    pub old: String,
    /// Its text after. An empty line is never said.
    pub new: String,
    /// Its node, its state and its place among that state's lines.
    place: (String, String, usize),
}

impl fmt::Display for LineChange {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "change {}: {:?} to {:?}", self.key, self.old, self.new)
    }
}

/// Every line, the empty ones too, under the headings `key` and `text`. `separator` is a comma, a semicolon or a tab.
pub fn to_csv(graph: &Graph, separator: u8) -> String {
    let rows = graph.lines().map(|line| [csv_text(&line.key()), csv_text(line.text)]);
    super::sheet::to_text([["key", "text"].map(String::from)].into_iter().chain(rows), separator)
}

/// What a sheet would change in a program's graph. The error lists the faults by cell.
///
/// Lines that it does not list are left alone, and columns other than `key` and `text` are not read.
pub fn read(program: &Program, source: &Source) -> Result<Vec<LineChange>, Diagnostics> {
    let text = format!("{}\n{END}", source.text());
    let grid = Grid::with_header(source, &text, |row| Header::of(row).is_some())?;
    let mut rows = grid.rows().skip_while(|row| Header::of(row).is_none()).peekable();
    let Some(header) = rows.peek().and_then(Header::of) else {
        let help = "start it with the row key,text, as `affectgraph lines` does";
        return Err(Diagnostic::of_file(source.name(), "there is no table of lines here", help).into());
    };
    let mut lines = FxHashMap::<_, Vec<_>>::default();
    program.graph().lines().for_each(|line| lines.entry(fold(&line.key())).or_default().push(line));
    let (seen, changes) = Default::default();
    let mut reader = Reader { program, source, header, lines, seen, changes, faults: Faults::new(source) };
    let mut next_row = 0;
    while let Some(row) = rows.next().filter(|_| !reader.faults.is_full()) {
        let after_gap = std::mem::replace(&mut next_row, row.number + 1) < row.number;
        if rows.peek().is_none() {
            if row.get(0) != Some(END) {
                let help = "close the quote, or export the sheet again if it was cut short";
                reader.faults.add(Cell(row.number, row.len() - 1), "the file ends inside a quoted cell", help);
            }
        } else if let Some(header) = Header::of(&row) {
            reader.header = header;
            for (column, text) in row.filled().filter(|(column, _)| ![header.key, header.text].contains(column)) {
                if ["key", "text"].contains(&fold(text).as_str()) {
                    let cause = format_args!("two columns are headed {}", quoted(text));
                    reader.faults.add(Cell(row.number, column), cause, "rename the one that is not to be read");
                }
            }
        } else if !(after_gap && row.filled().count() == 1 && row.filled().all(|(_, text)| !text.contains('/'))) {
            reader.line_row(&row, grid.separator);
        }
    }
    reader.faults.into_result(reader.changes)
}

/// Makes the changes. A changed node of an included file becomes an override.
pub fn apply(graph: &mut Graph, changes: &[LineChange]) {
    for LineChange { new, place: (node, state, index), .. } in changes {
        let style = graph.node_mut(node).and_then(|node| node.styles_mut()?.get_mut(state));
        if let Some(line) = style.and_then(|style| style.lines.get_mut(*index)) {
            line.clone_from(new);
        }
    }
}

/// The columns that are read, and the number of all.
#[derive(Clone, Copy)]
struct Header {
    key: usize,
    text: usize,
    width: usize,
}

impl Header {
    fn of(row: &Row) -> Option<Self> {
        let column = |name| Some(row.filled().find(|(_, text)| text.eq_ignore_ascii_case(name))?.0);
        Some(Self { key: column("key")?, text: column("text")?, width: row.filled().last()?.0 + 1 })
    }
}

struct Reader<'a> {
    program: &'a Program,
    source: &'a Source,
    header: Header,
    /// By their folded keys.
    lines: FxHashMap<String, Vec<StateLine<'a>>>,
    seen: FxHashMap<String, Cell>,
    changes: Vec<LineChange>,
    faults: Faults<'a>,
}

impl<'a> Reader<'a> {
    fn find(&self, key: &str) -> Option<StateLine<'a>> {
        let key = without_apostrophe(key);
        let alike = self.lines.get(&fold(key))?;
        alike.iter().find(|line| alike.len() == 1 || line.key() == key).copied()
    }

    fn line_row(&mut self, row: &Row, separator: u8) {
        let (key_cell, cell) = (Cell(row.number, self.header.key), Cell(row.number, self.header.text));
        let key = row.get(self.header.key).unwrap_or_default();
        let Some(line) = self.find(key) else {
            let keys = Vec::from_iter(self.program.graph().lines().map(|line| line.key()));
            let help = did_you_mean(key, keys.iter().map(String::as_str));
            let help =
                help.unwrap_or_else(|| "use the keys that `affectgraph lines` prints; add lines in the graph".into());
            return self.faults.add(key_cell, format_args!("no line has the key {}", quoted(key)), help);
        };
        let first = *self.seen.entry(line.key()).or_insert(key_cell);
        if first != key_cell {
            return self.faults.add(
                key_cell,
                format_args!("{} is in {first} already", quoted(key)),
                "keep one of the two",
            );
        }
        if let Some((column, text)) = row.filled().find(|(column, _)| *column >= self.header.width) {
            let help = "put quotes around a text that holds the separator, or give this column a heading";
            return self.faults.add(
                Cell(row.number, column),
                format_args!("{} has no heading above it", quoted(text)),
                help,
            );
        }
        // A file that was cut short must not empty a line.
        let Some(typed) = row.get(self.header.text).or(line.text.is_empty().then_some("")) else {
            let help = "give the text or, to retire the line, an empty cell with its separator";
            return self.faults.add(cell, "the row ends before its text", help);
        };
        let (new, old) = (tidied(without_apostrophe(typed)), tidied(line.text));
        if new == old || tidied(typed) == old {
            return;
        }
        let is_row = |text: &str| text.split(char::from(separator)).any(|cell| self.find(cell).is_some());
        if new.lines().skip(1).any(is_row) {
            return self.faults.add(cell, "this text runs on into the next rows", "look for an unclosed quote");
        }
        if !self.source.is_unicode() && !new.is_ascii() {
            return self.faults.add(
                cell,
                "the file does not say which letters these are",
                "save the sheet as \"CSV UTF-8\"",
            );
        }
        if let Some(node) = self.program.graph().node(line.node) {
            let faults = super::check_line(&new, node, line.state, &self.program.plan().details);
            faults.iter().for_each(|fault| self.faults.add(cell, fault.message(), fault.help()));
        }
        let place = (line.node.to_owned(), line.state.to_owned(), line.index);
        self.changes.push(LineChange { key: line.key(), old: line.text.to_owned(), new, place });
    }
}

/// Spreadsheets and editors change line ends, and typing leaves spaces around a cell.
fn tidied(text: &str) -> String {
    trimmed(text).replace("\r\n", "\n").replace('\r', "\n")
}
