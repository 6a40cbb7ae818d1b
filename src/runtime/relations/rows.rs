//! How a mind stores its feelings: one row for each subject, with a cell for each Sentiment that holds anything.

use crate::{
    Id,
    compile::SentimentIndex,
    runtime::{Neighbor, Page, Pages, SubjectRef, TagSet, fetch},
};
use std::ops::Range;

/// What a neighbour points at when nothing is stored toward it, and when its row has to be looked up.
pub(crate) const NO_ROW: u32 = u32::MAX;
pub(crate) const UNLINKED: u32 = u32::MAX - 1;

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

/// Finds a Sentiment's among the cells of a row.
#[inline]
pub(crate) fn cell_among(cells: &[Cell], sentiment: SentimentIndex) -> Option<&Cell> {
    cells.iter().find(|cell| cell.sentiment == sentiment)
}

/// Rows are sorted by subject, and the cells of each by Sentiment. No row is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct RowPage {
    rows: Vec<Row>,
    cells: Vec<Cell>,
}

impl Page for RowPage {
    #[inline]
    fn entries(&self) -> usize {
        self.rows.len()
    }

    fn split(&mut self) -> (Id, Self) {
        let kept = self.span(self.rows.len() / 2).start;
        let mut rows = self.rows.split_off(self.rows.len() / 2);
        rows.iter_mut().for_each(|row| row.end -= kept as u32);
        (rows[0].subject, Self { rows, cells: self.cells.split_off(kept) })
    }

    fn copy_from(&mut self, other: &Self) {
        self.rows.clone_from(&other.rows);
        self.cells.clone_from(&other.cells);
    }
}

impl RowPage {
    #[inline]
    fn find(&self, subject: Id) -> Result<usize, usize> {
        self.rows.binary_search_by_key(&subject, |row| row.subject)
    }

    #[inline]
    fn span(&self, row: usize) -> Range<usize> {
        row.checked_sub(1).map_or(0, |before| self.rows[before].end as usize)..self.rows[row].end as usize
    }

    #[inline]
    fn row(&self, row: usize) -> (SubjectRef, &[Cell]) {
        let Row { subject: id, tags, .. } = self.rows[row];
        (SubjectRef { id, tags }, &self.cells[self.span(row)])
    }

    /// Whether a cell for this subject and Sentiment would have to grow it.
    #[inline]
    pub fn lacks_room(&self, subject: Id, sentiment: SentimentIndex) -> bool {
        self.cells.len() == self.cells.capacity()
            && self.find(subject).ok().and_then(|row| cell_among(self.row(row).1, sentiment)).is_none()
    }

    /// Leaves room for half as many cells again.
    pub fn grow(&mut self) {
        self.cells.reserve(self.cells.len() / 2);
    }

    /// Adds a cell unless there is one. If that takes a new row, which moves later ones up, it returns the row too.
    #[inline]
    pub fn insert(&mut self, subject: SubjectRef, new: Cell) -> (&mut Cell, Option<u32>) {
        let found = self.find(subject.id);
        let row = found.unwrap_or_else(|row| {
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
        (&mut self.cells[span.start + at], found.is_err().then_some(row as u32))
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

pub(crate) type Rows = Pages<RowPage>;

impl Rows {
    /// Takes these cells in place of its own. Of two for one subject and Sentiment the first counts.
    pub fn refill(&mut self, cells: &mut Vec<(SubjectRef, Cell)>) {
        cells.sort_by_key(|(subject, cell)| (subject.id, cell.sentiment));
        cells.dedup_by_key(|(subject, cell)| (subject.id, cell.sentiment));
        let page = self.single();
        page.rows.clear();
        page.cells.clear();
        page.cells.reserve_exact(cells.len());
        let rows = || cells.chunk_by(|a, b| a.0.id == b.0.id);
        page.rows.reserve_exact(rows().count());
        for row in rows() {
            page.cells.extend(row.iter().map(|(_, cell)| *cell));
            page.rows.push(Row { subject: row[0].0.id, tags: row[0].0.tags, end: page.cells.len() as u32 });
        }
    }

    #[inline]
    pub fn fetch_rows(&self) {
        fetch(&self.first.rows[..]);
    }

    #[inline]
    pub fn fetch(&self) {
        self.fetch_rows();
        fetch(&self.first.cells[..]);
    }

    /// What a neighbour with this id has to point at.
    #[inline]
    pub fn link(&self, subject: Id) -> u32 {
        if self.is_single() { self.first.find(subject).map_or(NO_ROW, |row| row as u32) } else { UNLINKED }
    }

    /// The subject as it was last seen, and its cells.
    #[inline]
    pub fn row(&self, subject: Id) -> Option<(SubjectRef, &[Cell])> {
        let page = self.of(subject);
        page.find(subject).ok().map(|row| page.row(row))
    }

    #[inline]
    pub fn cells(&self, subject: Id) -> &[Cell] {
        self.row(subject).map_or(&[], |(_, cells)| cells)
    }

    #[inline(always)]
    pub fn cells_near(&self, near: &Neighbor) -> &[Cell] {
        match near.row {
            NO_ROW => &[],
            UNLINKED => self.cells(near.id),
            row => self.first.row(row as usize).1,
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = (SubjectRef, &[Cell])> + Clone {
        self.iter().flat_map(|page| (0..page.rows.len()).map(|row| page.row(row)))
    }

    pub fn subjects(&self) -> impl Iterator<Item = Id> {
        self.iter().flat_map(|page| &page.rows).map(|row| row.subject)
    }

    pub fn all_cells(&self) -> impl Iterator<Item = (SubjectRef, &Cell)> + Clone {
        self.rows().flat_map(|(subject, cells)| cells.iter().map(move |cell| (subject, cell)))
    }

    pub fn cells_mut(&mut self) -> impl Iterator<Item = &mut Cell> {
        self.iter_mut().flat_map(|page| &mut page.cells)
    }

    pub fn tags_mut(&mut self) -> impl Iterator<Item = &mut TagSet> {
        self.iter_mut().flat_map(|page| &mut page.rows).map(|row| &mut row.tags)
    }

    pub fn retag(&mut self, subject: SubjectRef) {
        let page = self.of_mut(subject.id);
        page.find(subject.id).into_iter().for_each(|row| page.rows[row].tags = subject.tags);
    }

    /// Rows may move.
    pub fn remove(&mut self, subject: Id) {
        let page = self.shortened(subject);
        let Ok(row) = page.find(subject) else { return };
        let removed = page.cells.drain(page.span(row)).len() as u32;
        page.rows.remove(row);
        page.rows[row..].iter_mut().for_each(|row| row.end -= removed);
    }
}
