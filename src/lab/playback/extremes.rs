//! Keeps the peaks and dips that a value has between two samples.

/// A step and a value.
pub(crate) type Point = (u64, f32);

/// The lowest and the highest of some readings.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extremes {
    low: Point,
    high: Point,
}

impl Extremes {
    pub const NONE: Self = Self { low: (0, f32::INFINITY), high: (0, f32::NEG_INFINITY) };

    /// NaN is ignored.
    pub fn read(&mut self, point: Point) {
        if point.1 < self.low.1 {
            self.low = point;
        }
        if point.1 > self.high.1 {
            self.high = point;
        }
    }

    /// Takes the extremes that a line between two values would miss, in order of step.
    pub fn take_beyond(&mut self, from: f32, to: f32) -> impl Iterator<Item = Point> + use<> {
        let Self { low, high } = std::mem::replace(self, Self::NONE);
        let extremes = if low.0 < high.0 { [low, high] } else { [high, low] };
        let count = if low.1 > high.1 { 0 } else { 1 + usize::from(low.0 != high.0) };
        extremes.into_iter().take(count).filter(move |(_, value)| !(from.min(to)..=from.max(to)).contains(value))
    }
}
