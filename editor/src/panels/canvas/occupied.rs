//! Finds what lies at a place on the canvas, without looking at everything.

use egui::Rect;
use rustc_hash::FxHashMap;

const CELL: f32 = 100.0;

/// Rectangles, filed by the cells of a grid that they touch.
#[derive(Default)]
pub struct OccupiedRects(FxHashMap<(i32, i32), Vec<Rect>>);

impl OccupiedRects {
    fn cells(rect: Rect) -> impl Iterator<Item = (i32, i32)> {
        let cell = |at: f32| (at / CELL).floor() as i32;
        (cell(rect.min.x)..=cell(rect.max.x))
            .flat_map(move |x| (cell(rect.min.y)..=cell(rect.max.y)).map(move |y| (x, y)))
    }

    pub fn add(&mut self, rect: Rect) {
        Self::cells(rect).for_each(|cell| self.0.entry(cell).or_default().push(rect));
    }

    /// Those that overlap a rectangle. One may be given more than once.
    pub fn touching(&self, rect: Rect) -> impl Iterator<Item = Rect> {
        Self::cells(rect).filter_map(|cell| self.0.get(&cell)).flatten().copied().filter(move |it| it.intersects(rect))
    }

    pub fn touches(&self, rect: Rect) -> bool {
        self.touching(rect).next().is_some()
    }
}

impl FromIterator<Rect> for OccupiedRects {
    fn from_iter<I: IntoIterator<Item = Rect>>(rects: I) -> Self {
        let mut all = Self::default();
        rects.into_iter().for_each(|rect| all.add(rect));
        all
    }
}
