//! Numbers as spreadsheets in any country write them.

use super::cells::{Cell, Faults, trimmed};
use crate::{Diagnostics, Source, diagnostic::quoted, limits, limits::WEIGHT_CELLS};

/// The shortest text that reads back as the same number.
pub(crate) fn exact(weight: f64) -> String {
    if weight != 0.0 && weight.abs() < 1e-7 { format!("{weight:e}") } else { weight.to_string() }
}

/// A cell's number, taking its point or comma as the decimal mark.
struct Literal {
    value: f64,
    mark: Option<char>,
    /// The mark could also be there to group thousands.
    is_ambiguous: bool,
}

fn literal(text: &str) -> Option<Literal> {
    let plain = text.trim_start_matches(['\'', '×']).replace(['−', '–'], "-");
    if !plain.bytes().all(|byte| byte.is_ascii_digit() || b"+-.,eE".contains(&byte)) {
        return None;
    }
    let is_ambiguous = plain.trim_start_matches(['+', '-']).split_once(['.', ',']).is_some_and(|(whole, part)| {
        let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && part.len() == 3 && digits(part)
    });
    let mark = plain.chars().find(|letter| matches!(letter, '.' | ','));
    Some(Literal { value: plain.replace(',', ".").parse().ok()?, mark, is_ambiguous })
}

pub(crate) fn is_number(text: &str) -> bool {
    literal(text).is_some()
}

/// The decimal marks that a file uses beyond doubt. They settle what `1,234` means in it.
#[derive(Clone, Copy, Default)]
pub(crate) struct DecimalMarks {
    point: bool,
    comma: bool,
    /// Semicolons between cells come from countries that write a thousand as `1.000`.
    semicolons: bool,
}

impl DecimalMarks {
    pub fn new(separator: u8) -> Self {
        Self { semicolons: separator == b';', ..Self::default() }
    }

    pub fn learn(&mut self, text: &str) {
        let mark = literal(text).filter(|literal| !literal.is_ambiguous).and_then(|literal| literal.mark);
        self.point |= mark == Some('.');
        self.comma |= mark == Some(',');
    }

    /// The number in a cell that is not empty, or `None` after reporting why there is none.
    pub fn number(self, text: &str, cell: Cell, faults: &mut Faults) -> Option<f64> {
        let Some(Literal { value, mark, is_ambiguous }) = literal(text) else {
            let remedy = "write a plain number such as -0.25, or leave the cell empty";
            faults.add(cell, format_args!("{} is not a number", quoted(text)), remedy);
            return None;
        };
        let settled = match mark {
            Some(',') => self.comma && !self.point,
            _ => !self.comma && (self.point || !self.semicolons),
        };
        if is_ambiguous && !settled {
            let thousands = text.replace(['.', ','], "");
            let cause = format!("{} could mean {value} or {thousands}", quoted(text));
            faults.add(cell, cause, format!("write {text}0 for the first, or {thousands} for the second"));
            return None;
        }
        if value.abs() > limits::MAGNITUDE {
            let remedy = format!("use a number between -{0:e} and {0:e}", limits::MAGNITUDE);
            faults.add(cell, format_args!("{} is too large to compute with", quoted(text)), remedy);
            return None;
        }
        Some(value)
    }
}

/// Rows of weights with no names around them, as a spreadsheet copies them: a line each, with tabs between cells.
pub fn read_block(source: &Source) -> Result<Vec<Vec<Option<f64>>>, Diagnostics> {
    let (mut faults, mut marks) = (Faults::new(source), DecimalMarks::new(b'\t'));
    let lines = || source.text().lines().map(|line| line.split('\t').map(trimmed));
    if lines().flatten().nth(WEIGHT_CELLS).is_some() {
        faults.add(Cell(0, 0), format_args!("the block has more than {WEIGHT_CELLS} cells"), "copy a smaller one");
        return faults.into_result(Vec::new());
    }
    lines().flatten().for_each(|text| marks.learn(text));
    let mut weight = |text: &str, cell| if text.is_empty() { None } else { marks.number(text, cell, &mut faults) };
    let rows = lines()
        .enumerate()
        .map(|(row, cells)| cells.enumerate().map(|(column, text)| weight(text, Cell(row, column))).collect())
        .collect();
    faults.into_result(rows)
}
