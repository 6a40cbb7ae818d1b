//! Decides which state each Label is in.

use super::{larger, smaller, truth};
use crate::compile::{Decision, LabelPlan, Slot};
use fearless_simd::{Level, dispatch, f32x16, prelude::*};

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
        Decision::Cuts(axes) if const { cfg!(target_family = "wasm") && N > 1 } => {
            return dispatch!(Level::baseline(), simd => by_cuts_in_vectors(simd, axes, read, incumbent, margin));
        }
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

/// [`by_cuts`] for a block. WebAssembly is built for size, and the compiler then makes no vectors of loops by itself.
#[inline(always)]
fn by_cuts_in_vectors<S: Simd, const N: usize>(
    simd: S,
    axes: &[(Slot, Vec<f32>)],
    read: impl Fn(Slot) -> [f32; N],
    incumbent: &[f32; N],
    margin: f32,
) -> [f32; N] {
    let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
    let (mut cells, mut later_axes, mut stride) = ([0.0; N], *incumbent, 1.0);
    for (input, cuts) in axes {
        let (values, count) = (read(*input), (cuts.len() + 1) as f32);
        for (quarter, values) in values.as_chunks().0.iter().enumerate() {
            let (values, mut at_least, mut at_most) = (f32x16::load_array_ref(simd, values), zero, zero);
            for cut in cuts {
                at_least += values.simd_ge(cut + margin).select(one, zero);
                at_most += values.simd_ge(cut - margin).select(one, zero);
            }
            let (cell, later) = (&mut cells.as_chunks_mut().0[quarter], &mut later_axes.as_chunks_mut().0[quarter]);
            let number = f32x16::load_array_ref(simd, later);
            let quotient = ((number + 0.5) * (1.0 / count) - 0.5 + ROUNDER) - ROUNDER;
            let held = number - quotient * count;
            quotient.store_array(later);
            (f32x16::load_array_ref(simd, cell) + held.max(at_least).min(at_most) * stride).store_array(cell);
        }
        stride *= count;
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_give_the_same_cells_in_vectors() {
        let mut random = fastrand::Rng::with_seed(1);
        let axes = [(Slot::Hot(0), vec![-0.5, 0.0, 0.5]), (Slot::Hot(1), vec![0.25, 0.75])];
        for margin in [0.0, 0.125, 0.5].repeat(20) {
            let columns = [(); 2].map(|()| [(); 64].map(|()| f32::from(random.i8(-8..=8)) / 8.0));
            let incumbent = [(); 64].map(|()| f32::from(random.i8(-1..12)));
            let read = |slot| columns[usize::from(slot == Slot::Hot(1))];
            let found = dispatch!(Level::baseline(), simd => by_cuts_in_vectors(simd, &axes, read, &incumbent, margin));
            assert_eq!(found.map(f32::to_bits), by_cuts(&axes, read, &incumbent, margin).map(f32::to_bits));
        }
    }
}
