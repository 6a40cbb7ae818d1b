//! What each operation of code does to `N` values at once. The runtime and the folding of constants share it.

use super::code::{Code, Limits, Op, Operand, TINY, flush_tiny};
use crate::graph::{
    Curve,
    formula::{Binary, Unary},
};

// Plain loops over a fixed length, inlined into the function that enables an instruction set, become vector code.
#[inline(always)]
pub(crate) fn each<const N: usize>(values: &mut [f32; N], mut change: impl FnMut(f32) -> f32) {
    for value in values {
        *value = change(*value);
    }
}

#[inline(always)]
pub(crate) fn pairs<const N: usize>(left: &mut [f32; N], right: &[f32; N], mut join: impl FnMut(f32, f32) -> f32) {
    for lane in 0..N {
        left[lane] = join(left[lane], right[lane]);
    }
}

#[inline(always)]
pub(crate) fn truth(holds: bool) -> f32 {
    if holds { 1.0 } else { 0.0 }
}

// `f32::max` may return either zero of two, and which one differs between CPUs.
#[inline(always)]
pub(crate) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// A larger product could overflow in a sum.
pub(crate) const HUGE: f32 = 1.0 / TINY;

/// Whether any lane has left the numbers that `f32` works with.
#[derive(Clone, Copy, Default)]
pub(crate) struct Escapes {
    above: bool,
    /// By a power. Products of fading values do that all the time, and are just flushed.
    below: bool,
}

impl Escapes {
    #[inline(always)]
    pub fn any(self) -> bool {
        self.above | self.below
    }

    #[inline(always)]
    pub fn matter_in(self, code: &Code) -> bool {
        let magnifies = |op: &Op| {
            matches!(
                op,
                Op::Unary(Unary::Ln) | Op::Combine(Binary::Divide) | Op::Binary(Binary::Divide, Operand::Input(_))
            )
        };
        self.above || self.below && code.ops.iter().any(magnifies)
    }

    #[inline(always)]
    fn product(&mut self, result: f32) -> f32 {
        self.above |= result.abs() > HUGE;
        flush_tiny(result)
    }

    #[inline(always)]
    fn power(&mut self, base: f32, result: f32) -> f32 {
        self.below |= base != 0.0 && result.abs() < TINY;
        self.product(result)
    }
}

/// [`Curve::apply`], without the branches that would keep it from becoming vector code.
#[inline(always)]
pub(crate) fn bend<const N: usize>(curve: &Curve, value: &mut [f32; N], escapes: &mut Escapes) {
    // Numbers are narrowed outside the loops, or each lane would load them again.
    let along = |x: f32, start: f32, width: f32| smaller(larger((x - start) / width, 0.0), 1.0);
    match curve {
        Curve::Threshold(level) => {
            let level = *level as f32;
            each(value, |x| if x >= level { x } else { 0.0 })
        }
        Curve::Power(2.0) => each(value, |x| escapes.product(x * x.abs())),
        Curve::Power(_) => each(value, |x| escapes.product(curve.apply(x.into()) as f32)),
        Curve::SCurve(start, end) => {
            let (start, width) = (*start as f32, (end - start) as f32);
            each(value, |x| {
                let along = along(x, start, width);
                along * along * (3.0 - 2.0 * along)
            })
        }
        Curve::Points(points) => {
            let xs = std::mem::replace(value, [points[0].1 as f32; N]);
            for [(x0, y0), (x1, y1)] in points.array_windows() {
                let (left, width, start, rise) = (*x0 as f32, (x1 - x0) as f32, *y0 as f32, (y1 - y0) as f32);
                pairs(value, &xs, |y, x| if x >= left { start + rise * along(x, left, width) } else { y });
            }
        }
    }
}

/// Whatever has no answer, such as the root of a negative number, is 0.
#[inline(always)]
pub(crate) fn unary<const N: usize>(operator: Unary, value: &mut [f32; N], escapes: &mut Escapes) {
    match operator {
        Unary::Negate => each(value, |x| -x),
        Unary::Not => each(value, |x| truth(x == 0.0)),
        Unary::Abs => each(value, f32::abs),
        Unary::Sign => each(value, |x| truth(x > 0.0) - truth(x < 0.0)),
        Unary::Floor => each(value, f32::floor),
        Unary::Ceil => each(value, f32::ceil),
        Unary::Round => each(value, f32::round),
        Unary::Sqrt => each(value, |x| larger(x, 0.0).sqrt()),
        Unary::Exp => each(value, |x| escapes.power(1.0, libm::expf(x))),
        Unary::Ln => each(value, |x| if x > 0.0 { libm::logf(x) } else { 0.0 }),
        Unary::Sin => each(value, libm::sinf),
        Unary::Cos => each(value, libm::cosf),
        Unary::Tan => each(value, libm::tanf),
        Unary::Atan => each(value, libm::atanf),
    }
}

#[inline(always)]
pub(crate) fn binary<const N: usize>(operator: Binary, left: &mut [f32; N], right: &[f32; N], escapes: &mut Escapes) {
    match operator {
        Binary::Add => pairs(left, right, |a, b| a + b),
        Binary::Subtract => pairs(left, right, |a, b| a - b),
        Binary::Multiply => pairs(left, right, |a, b| escapes.product(a * b)),
        Binary::Divide => pairs(left, right, |a, b| escapes.product(if b != 0.0 { a / b } else { 0.0 })),
        Binary::Power => pairs(left, right, |a, b| power(a, b, escapes)),
        Binary::Min => pairs(left, right, smaller),
        Binary::Max => pairs(left, right, larger),
        Binary::Less => pairs(left, right, |a, b| truth(a < b)),
        Binary::AtMost => pairs(left, right, |a, b| truth(a <= b)),
        Binary::Greater => pairs(left, right, |a, b| truth(a > b)),
        Binary::AtLeast => pairs(left, right, |a, b| truth(a >= b)),
        Binary::Equal => pairs(left, right, |a, b| truth(a == b)),
        Binary::Unequal => pairs(left, right, |a, b| truth(a != b)),
        Binary::And => pairs(left, right, |a, b| truth((a != 0.0) & (b != 0.0))),
        Binary::Or => pairs(left, right, |a, b| truth((a != 0.0) | (b != 0.0))),
    }
}

fn power(base: f32, exponent: f32, escapes: &mut Escapes) -> f32 {
    let result = if exponent == 2.0 { base * base } else { libm::powf(base, exponent) };
    if result.is_nan() || base == 0.0 && exponent < 0.0 { 0.0 } else { escapes.power(base, result) }
}

/// [`Op::Gain`] for one value.
#[inline(always)]
pub(crate) fn gain(gain: f32, input: f32, slope: f32) -> f32 {
    smaller(gain * larger(1.0 + slope * input, 0.0), Limits::WIDEST.high)
}

/// Replaces each cell of a Label or a Choice with its entry.
#[inline(always)]
pub(crate) fn look_up<const N: usize>(entries: &[f32], value: &mut [f32; N]) {
    // A comparison for each entry becomes vector code, and an index for each lane does not.
    if N > 1 && entries.len() <= N {
        let cells = std::mem::replace(value, [0.0; N]);
        for (cell, entry) in entries.iter().enumerate() {
            if *entry != 0.0 {
                let (cell, entry) = (cell as f32, *entry);
                pairs(value, &cells, |found, own| if larger(own, 0.0) == cell { entry } else { found });
            }
        }
    } else {
        each(value, |cell| entries.get(cell as u32 as usize).copied().unwrap_or(0.0));
    }
}
