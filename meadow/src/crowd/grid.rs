//! A coarse map of fear, so that nobody needs a list of neighbours.

use super::GROUND;
use eframe::egui::{Pos2, Vec2, lerp, vec2};

/// In metres. People feel the fear of those within about two cells.
const CELL: f32 = 3.2;
/// Empty cells on each side, so that no look-up leaves the grid.
const BORDER: usize = 2;
const COLUMNS: usize = (GROUND.x / CELL).ceil() as usize + 2 * BORDER;
const ROWS: usize = (GROUND.y / CELL).ceil() as usize + 2 * BORDER;

pub struct Grid {
    /// The sum of the values in each cell, and their number.
    totals: Vec<(f32, f32)>,
    means: Vec<f32>,
}

impl Grid {
    pub fn new() -> Self {
        Self { totals: vec![(0.0, 0.0); COLUMNS * ROWS], means: vec![0.0; COLUMNS * ROWS] }
    }

    /// Gives each cell the mean of the values in it and, with less weight, in the eight around it.
    pub fn average(&mut self, values: impl Iterator<Item = (Pos2, f32)>) {
        self.totals.fill((0.0, 0.0));
        for (place, value) in values {
            let (sum, count) = &mut self.totals[locate(place, 0.0).0];
            (*sum, *count) = (*sum + value, *count + 1.0);
        }
        for cell in COLUMNS + 1..COLUMNS * (ROWS - 1) - 1 {
            let (mut sum, mut count) = (0.0, 0.0);
            for (middle, row_weight) in [(cell - COLUMNS, 1.0), (cell, 2.0), (cell + COLUMNS, 1.0)] {
                for (total, weight) in self.totals[middle - 1..=middle + 1].iter().zip([1.0, 2.0, 1.0]) {
                    sum += row_weight * weight * total.0;
                    count += row_weight * weight * total.1;
                }
            }
            self.means[cell] = sum / f32::max(count, 1.0);
        }
    }

    /// The mean at a place, blended between the four nearest cells, and the way in which it rises.
    pub fn sample(&self, place: Pos2) -> (f32, Vec2) {
        let (cell, share) = locate(place, -0.5);
        let [a, b, c, d] = [cell, cell + 1, cell + COLUMNS, cell + COLUMNS + 1].map(|cell| self.means[cell]);
        let (top, bottom) = (lerp(a..=b, share.x), lerp(c..=d, share.x));
        (lerp(top..=bottom, share.y), vec2(lerp(b - a..=d - c, share.y), bottom - top))
    }
}

/// The cell that lies `shift` cells from a place on the ground, and how far into that cell it is.
fn locate(place: Pos2, shift: f32) -> (usize, Vec2) {
    let at = place.to_vec2() * (1.0 / CELL) + Vec2::splat(BORDER as f32 + shift);
    let (column, row) = (at.x as u32, at.y as u32);
    (row as usize * COLUMNS + column as usize, at - vec2(column as f32, row as f32))
}
