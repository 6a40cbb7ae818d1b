//! Splits text into rows and cells, numbered as a spreadsheet shows them, and collects faults by cell.

use crate::{Diagnostic, Diagnostics, Source, limits::WEIGHT_CELLS};
use std::fmt::{self, Display};

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
const MOST_FAULTS: usize = 100;

/// A row and a column, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell(pub usize, pub usize);

impl Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (mut letters, mut left) = (String::new(), self.1 + 1);
        while left > 0 {
            letters.insert(0, char::from(b'A' + ((left - 1) % 26) as u8));
            left = (left - 1) / 26;
        }
        write!(out, "{letters}{}", self.0 + 1)
    }
}

/// Trims the spaces and invisible characters that typing and pasting leave around a cell.
pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{FEFF}' | '\u{200B}' | '\u{1A}'))
}

pub(crate) struct Row {
    pub number: usize,
    record: csv::StringRecord,
}

impl Row {
    pub fn len(&self) -> usize {
        self.record.len()
    }

    pub fn get(&self, column: usize) -> Option<&str> {
        self.record.get(column).map(trimmed)
    }

    /// Between commas, the first of some columns at which a decimal comma seems to have split a number in two.
    pub fn split_number(&self, mut columns: std::ops::Range<usize>) -> Option<usize> {
        let digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        columns.find(|column| {
            self.get(*column).is_some_and(|whole| digits(whole.trim_start_matches(['-', '−', '+'])))
                && self.get(column + 1).is_some_and(digits)
        })
    }

    /// The cells that hold something, with their columns.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.record.iter().map(trimmed).enumerate().filter(|(_, text)| !text.is_empty())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Grid<'a> {
    text: &'a str,
    pub separator: u8,
}

impl<'a> Grid<'a> {
    /// The separator is the one that a `sep=` line names, or else the one by which a row of headings comes first.
    /// It fails if the text has too many cells or lines to be read, empty or not.
    pub fn with_header(source: &Source, text: &'a str, is_header: fn(&Row) -> bool) -> Result<Self, Diagnostics> {
        Self::split(text, is_header).ok_or_else(|| too_large(source).into())
    }

    fn split(text: &'a str, is_header: fn(&Row) -> bool) -> Option<Self> {
        let count = |wanted: u8| text.bytes().filter(|byte| *byte == wanted).count();
        let fits = |separator| count(separator) <= 2 * WEIGHT_CELLS;
        if count(b'\n').max(count(b'\r')) > WEIGHT_CELLS / 2 || !SEPARATORS.into_iter().all(fits) {
            return None;
        }
        let (first, rest) = text.split_once(['\r', '\n']).unwrap_or((text, ""));
        if let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, ..] = first.trim_start_matches('"').as_bytes()
            && (separator.is_ascii_punctuation() || *separator == b'\t')
        {
            let ends_in_two = text[first.len()..].starts_with("\r\n");
            return fits(*separator).then_some(Self { text: &rest[usize::from(ends_in_two)..], separator: *separator });
        }
        let likelihood = |grid: &Self| {
            let header = grid.rows().take(1000).find(is_header).map_or(usize::MAX, |row| row.number);
            (header, std::cmp::Reverse(count(grid.separator)))
        };
        SEPARATORS.into_iter().map(|separator| Self { text, separator }).min_by_key(likelihood)
    }

    /// The rows that hold something.
    pub fn rows(self) -> impl Iterator<Item = Row> {
        let bytes = self.text.as_bytes();
        let reader =
            csv::ReaderBuilder::new().delimiter(self.separator).has_headers(false).flexible(true).from_reader(bytes);
        let mut next = 0;
        // Reading cannot fail: the text is in memory, and it is cut only at ASCII bytes.
        let rows = reader.into_records().flatten().map(move |record| {
            // The reader passes over empty lines, which a spreadsheet counts.
            let start = record.position().map_or(0, |position| position.byte() as usize);
            let breaks = (start..bytes.len()).take_while(|at| matches!(bytes[*at], b'\r' | b'\n'));
            let number = next + breaks.filter(|at| !bytes[..=*at].ends_with(b"\r\n")).count();
            next = number + 1;
            Row { number, record }
        });
        rows.filter(|row| row.filled().next().is_some())
    }
}

/// Refuses a text that ends inside quotes. The `csv` crate would take a cell that is cut short for a whole one.
pub(crate) fn check_end(source: &Source) -> Result<(), Diagnostics> {
    let tail = source.text().trim_end().rsplit(['\n', '\r']).next().unwrap_or_default();
    let is_open = tail.matches('"').count() % 2 == 1;
    let opens_cell = |quote: &usize| is_open && tail[..*quote].ends_with([',', ';', '\t']);
    let Some(quote) = tail.rfind('"').filter(opens_cell) else { return Ok(()) };
    let start = source.text().trim_end().len() - tail.len() + quote;
    let help = "it may have been cut short; export it again";
    Err(source.fault(start..start + 1, "the file ends inside a quoted cell", help))
}

fn too_large(source: &Source) -> Diagnostic {
    let cause = format!("the file has more than {WEIGHT_CELLS} cells or {} lines", WEIGHT_CELLS / 2);
    Diagnostic::of_file(source.name(), cause, "check that it is the right file, or split it")
}

pub(crate) struct Faults<'a> {
    file: &'a str,
    found: Vec<(Cell, Diagnostic)>,
}

impl<'a> Faults<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { file: source.name(), found: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// Whether there are so many faults that reading should stop.
    pub fn is_full(&self) -> bool {
        self.found.len() >= MOST_FAULTS
    }

    pub fn add(&mut self, cell: Cell, cause: impl Display, remedy: impl Into<String>) {
        if !self.is_full() {
            self.found.push((cell, Diagnostic::of_file(self.file, format!("cell {cell}: {cause}"), remedy)));
        }
    }

    pub fn add_split_number(&mut self, cell: Cell) {
        let cause = "the row is longer than its headings, as if a decimal comma had split this number";
        self.add(cell, cause, "write 0.5 for 0,5, or remove the extra commas");
    }

    pub fn into_result<T>(mut self, value: T) -> Result<T, Diagnostics> {
        let stopped = self.is_full().then(|| {
            Diagnostic::of_file(self.file, format!("reading stopped at {MOST_FAULTS} faults"), "mend these first")
        });
        self.found.sort_by_key(|(cell, _)| *cell);
        let faults: Vec<Diagnostic> = self.found.into_iter().map(|(_, fault)| fault).chain(stopped).collect();
        if faults.is_empty() { Ok(value) } else { Err(Diagnostics(faults)) }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn columns_are_lettered_as_in_a_spreadsheet() {
        let names = [0, 25, 26, 701, 702].map(|column| super::Cell(6, column).to_string());
        assert_eq!(names, ["A7", "Z7", "AA7", "ZZ7", "AAA7"]);
    }
}
