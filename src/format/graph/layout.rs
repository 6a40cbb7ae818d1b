//! How a graph's layout is read and written.

use crate::{format::schema::*, graph::*};

/// Farther out, an `f32` is too coarse to draw with.
const MAX_COORDINATE: f64 = 1e6;

record!(Layout { optional: nodes, frames, notes });
record!(Frame { optional: nodes, collapsed, at });
record!(Note { required: at, text });
unnamed!(Layout, "a layout");
unnamed!(Frame, "a frame");
unnamed!(Note, "a note");

impl FromRon for Point {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let [x, y] =
            faults.numbers(syntax, "(120, 40)")?.map(|along| along.clamp(-MAX_COORDINATE, MAX_COORDINATE) as f32);
        Some(Self::new(x, y))
    }
}

impl ToRon for Point {
    fn to_value(&self) -> RonValue {
        // Going through text keeps 0.1 from becoming 0.10000000149011612.
        let widen = |along: f32| along.to_string().parse().unwrap_or(0.0_f64).clamp(-MAX_COORDINATE, MAX_COORDINATE);
        (widen(self.x), widen(self.y)).to_value()
    }
}
