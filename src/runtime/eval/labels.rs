//! Decides which state each Label is in.

use super::{larger, smaller, truth};
use crate::compile::{Decision, LabelPlan, Slot};

/// A small number that this is added to is rounded to a whole one.
const ROUNDER: f32 = (3 << 22) as f32;

/// The cell that each lane should be in. A new character has no `incumbent`.
#[inline(always)]
pub(crate) fn decide<const N: usize>(
    label: &LabelPlan,
    read: impl Fn(Slot) -> [f32; N],
    incumbent: Option<&[f32; N]>,
) -> [f32; N] {
    let (margin, incumbent) = incumbent.map_or((0.0, &[-1.0; N]), |cells| (label.margin, cells));
    let mut best = Contest { cell: [0.0; N], score: [f32::NEG_INFINITY; N], incumbent, margin };
    match &label.rule {
        Decision::Cuts(axes) => return by_cuts(axes, read, incumbent, margin),
        Decision::Nearest { inputs, points } => {
            for (cell, point) in points.iter().enumerate() {
                let mut score = [0.0; N];
                for (input, coordinate) in inputs.iter().zip(point) {
                    for (sum, x) in score.iter_mut().zip(read(*input)) {
                        *sum += (x - coordinate) * (x - coordinate);
                    }
                }
                for sum in &mut score {
                    *sum = -sum.sqrt();
                }
                best.enter(cell, &score, f32::NEG_INFINITY);
            }
        }
        Decision::Strongest(contenders) => {
            best.cell = [contenders.len() as f32; N];
            for (cell, (input, threshold)) in contenders.iter().enumerate() {
                best.enter(cell, &read(*input), *threshold);
            }
        }
    }
    best.cell
}

struct Contest<'a, const N: usize> {
    cell: [f32; N],
    score: [f32; N],
    incumbent: &'a [f32; N],
    margin: f32,
}

impl<const N: usize> Contest<'_, N> {
    /// The incumbent gets the margin, and wins ties. Among others the earlier wins.
    #[inline(always)]
    fn enter(&mut self, cell: usize, scores: &[f32; N], threshold: f32) {
        let cell = cell as f32;
        for (lane, score) in scores.iter().enumerate() {
            let holds = self.incumbent[lane] == cell;
            let score = score + if holds { self.margin } else { 0.0 };
            let wins = (score >= threshold) & ((score > self.score[lane]) | holds & (score == self.score[lane]));
            self.cell[lane] = if wins { cell } else { self.cell[lane] };
            self.score[lane] = if wins { score } else { self.score[lane] };
        }
    }
}

/// Along each axis a lane keeps its interval until it is past a cut by the margin.
#[inline(always)]
fn by_cuts<const N: usize>(
    axes: &[(Slot, Vec<f32>)],
    read: impl Fn(Slot) -> [f32; N],
    incumbent: &[f32; N],
    margin: f32,
) -> [f32; N] {
    let (mut cell, mut later_axes, mut stride) = ([0.0; N], *incumbent, 1.0);
    for (input, cuts) in axes {
        let values = read(*input);
        let (mut at_least, mut at_most) = ([0.0; N], [0.0; N]);
        for cut in cuts {
            let (above, below) = (cut + margin, cut - margin);
            for lane in 0..N {
                at_least[lane] += truth(values[lane] >= above);
                at_most[lane] += truth(values[lane] >= below);
            }
        }
        let count = (cuts.len() + 1) as f32;
        let inverse = 1.0 / count;
        for lane in 0..N {
            // The half keeps the quotient of two small whole numbers clear of rounding. `floor` is a call on old CPUs.
            let quotient = ((later_axes[lane] + 0.5) * inverse - 0.5 + ROUNDER) - ROUNDER;
            let held = later_axes[lane] - quotient * count;
            later_axes[lane] = quotient;
            cell[lane] += stride * smaller(larger(held, at_least[lane]), at_most[lane]);
        }
        stride *= count;
    }
    cell
}
