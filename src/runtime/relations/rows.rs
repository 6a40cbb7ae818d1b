//! How a mind stores its feelings: one row for each subject, with a cell for each Sentiment that holds anything.

use crate::{
    Id,
    compile::SentimentIndex,
    runtime::{SubjectRef, TagSet, fetch},
};
use std::ops::Range;

/// The row of a subject toward whom nothing is stored.
pub(crate) const NO_ROW: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Row {
    subject: Id,
    /// The subject's tags when this was last written, for after the world has forgotten them.
    tags: TagSet,
    /// Where its cells end. They begin where those of the row before end.
    end: u32,
}

/// What is stored of one Sentiment toward one subject.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub sentiment: SentimentIndex,
    /// NaN for none, which keeps a cell within 24 bytes.
    standing: f32,
    /// The learned part as it was at `written`, which is in ticks of the Sentiment's clock.
    pub learned: f64,
    pub written: f64,
}

impl Cell {
    pub fn new(sentiment: SentimentIndex, standing: Option<f32>, learned: f64, written: f64) -> Self {
        Self { sentiment, standing: standing.unwrap_or(f32::NAN), learned, written }
    }

    #[inline]
    pub fn standing(&self) -> Option<f32> {
        Some(self.standing).filter(|standing| !standing.is_nan())
    }

    pub fn set_standing(&mut self, standing: Option<f32>) {
        self.standing = standing.unwrap_or(f32::NAN);
    }
}

/// Rows are sorted by subject, and the cells of each by Sentiment. No row is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    rows: Vec<Row>,
    cells: Vec<Cell>,
}

impl Rows {
    /// Takes these cells in place of its own. Of two for one subject and Sentiment the first counts.
    pub fn refill(&mut self, cells: &mut Vec<(SubjectRef, Cell)>) {
        cells.sort_by_key(|(subject, cell)| (subject.id, cell.sentiment));
        cells.dedup_by_key(|(subject, cell)| (subject.id, cell.sentiment));
        self.rows.clear();
        self.cells.clear();
        self.cells.reserve_exact(cells.len());
        let rows = || cells.chunk_by(|a, b| a.0.id == b.0.id);
        self.rows.reserve_exact(rows().count());
        for row in rows() {
            self.cells.extend(row.iter().map(|(_, cell)| *cell));
            self.rows.push(Row { subject: row[0].0.id, tags: row[0].0.tags, end: self.cells.len() as u32 });
        }
    }

    /// A copy in the memory that it has.
    pub fn copy_from(&mut self, other: &Self) {
        self.rows.clone_from(&other.rows);
        self.cells.clone_from(&other.cells);
    }

    #[inline]
    pub fn fetch(&self) {
        fetch(&self.rows[..]);
        fetch(&self.cells[..]);
    }

    #[inline]
    pub fn find(&self, subject: Id) -> u32 {
        self.rows.binary_search_by_key(&subject, |row| row.subject).map_or(NO_ROW, |row| row as u32)
    }

    #[inline]
    fn span(&self, row: usize) -> Range<usize> {
        row.checked_sub(1).map_or(0, |before| self.rows[before].end as usize)..self.rows[row].end as usize
    }

    #[inline]
    pub fn cells(&self, row: u32) -> &[Cell] {
        if row == NO_ROW { &[] } else { &self.cells[self.span(row as usize)] }
    }

    #[inline]
    pub fn cell(&self, row: u32, sentiment: SentimentIndex) -> Option<&Cell> {
        let cells = self.cells(row);
        cells.binary_search_by_key(&sentiment, |cell| cell.sentiment).ok().map(|at| &cells[at])
    }

    #[inline]
    pub fn subject(&self, row: u32) -> SubjectRef {
        let Row { subject: id, tags, .. } = self.rows[row as usize];
        SubjectRef { id, tags }
    }

    pub fn iter(&self) -> impl Iterator<Item = (SubjectRef, &Cell)> + Clone {
        (0..self.rows.len() as u32)
            .flat_map(move |row| self.cells(row).iter().map(move |cell| (self.subject(row), cell)))
    }

    pub fn cells_mut(&mut self) -> &mut [Cell] {
        &mut self.cells
    }

    pub fn tags_mut(&mut self) -> impl Iterator<Item = &mut TagSet> {
        self.rows.iter_mut().map(|row| &mut row.tags)
    }

    pub fn retag(&mut self, row: u32, tags: TagSet) {
        self.rows[row as usize].tags = tags;
    }

    /// Whether one more cell would have to grow it.
    pub fn is_full(&self) -> bool {
        self.cells.len() == self.cells.capacity()
    }

    /// Leaves room for half as many cells again.
    pub fn grow(&mut self) {
        self.cells.reserve(self.cells.len() / 2);
    }

    /// Adds a cell unless there is one, and returns its row and its place among all cells. A new row moves later ones up.
    pub fn insert(&mut self, subject: SubjectRef, new: Cell) -> (u32, usize) {
        let row = self.rows.binary_search_by_key(&subject.id, |row| row.subject).unwrap_or_else(|row| {
            let end = row.checked_sub(1).map_or(0, |before| self.rows[before].end);
            self.rows.insert(row, Row { subject: subject.id, tags: subject.tags, end });
            row
        });
        let span = self.span(row);
        self.rows[row].tags = subject.tags;
        let at =
            self.cells[span.clone()].binary_search_by_key(&new.sentiment, |cell| cell.sentiment).unwrap_or_else(|at| {
                self.cells.insert(span.start + at, new);
                self.rows[row..].iter_mut().for_each(|row| row.end += 1);
                at
            });
        (row as u32, span.start + at)
    }

    pub fn subjects(&self) -> usize {
        self.rows.len()
    }

    /// Rows may move.
    pub fn retain(&mut self, mut keep: impl FnMut(SubjectRef, &mut Cell) -> bool) {
        let (cells, mut read, mut kept) = (&mut self.cells, 0, 0);
        self.rows.retain_mut(|row| {
            let first = kept;
            for at in read..row.end as usize {
                if keep(SubjectRef { id: row.subject, tags: row.tags }, &mut cells[at]) {
                    cells[kept] = cells[at];
                    kept += 1;
                }
            }
            (read, row.end) = (row.end as usize, kept as u32);
            kept > first
        });
        cells.truncate(kept);
    }
}
