//! Runs the usual operations of code on a whole block, with the running value in registers. It gives the bits of
//! `interpreter.rs`, to which it leaves whatever is rare.

use crate::{
    compile::{Computed, Input, Op, Operand, TINY, arithmetic::HUGE},
    graph::{
        Curve,
        formula::{Binary, Unary},
    },
    runtime::{LANES, Lanes, Wide, quarters, repeated, sanitize},
};
use fearless_simd::{f32x16, mask32x16, prelude::*};

/// Room for the values that code sets aside.
pub(super) type WideStack<S> = [Wide<S>; 4];

/// `N` is a whole block. Gives `None`, and writes nothing, if the code needs the interpreter.
#[inline(always)]
pub(super) fn compute_block<S: Simd, const N: usize>(
    simd: S,
    computed: &Computed,
    lanes: &mut Lanes<N>,
    saved: &mut WideStack<S>,
) -> Option<()> {
    let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
    let (mut value, mut depth, mut escaped) = (repeated(zero), 0, zero.simd_gt(zero));
    macro_rules! read {
        ($input:expr) => {{
            let Input::Own(slot) = $input else { return None };
            let column = lanes.get(*slot).as_chunks::<16>().0;
            quarters!(|q| f32x16::load_array_ref(simd, column.get(q)?))
        }};
    }
    macro_rules! take {
        () => {{
            depth -= 1;
            saved[depth]
        }};
    }
    for op in &computed.code.ops {
        value = match op {
            Op::Load(Operand::Number(number)) => repeated(f32x16::splat(simd, *number)),
            Op::Load(Operand::Input(input)) => read!(input),
            Op::AddWeighted(input, weight) => {
                let values = read!(input);
                quarters!(|q| value[q] + values[q] * *weight)
            }
            Op::Save => {
                *saved.get_mut(depth)? = value;
                depth += 1;
                value
            }
            Op::Binary(Binary::Power, Operand::Number(2.0)) => quarters!(|q| {
                let square = value[q] * value[q];
                escaped |= square.simd_lt(TINY) & !value[q].simd_eq(zero);
                product(simd, square, &mut escaped)
            }),
            Op::Binary(operator, _) | Op::Combine(operator) => {
                let (left, right) = match op {
                    Op::Binary(_, Operand::Number(number)) => (value, repeated(f32x16::splat(simd, *number))),
                    Op::Binary(_, Operand::Input(input)) => (value, read!(input)),
                    _ => (take!(), value),
                };
                binary(simd, *operator, left, right, &mut escaped)?
            }
            Op::Select => {
                let (then, condition) = (take!(), take!());
                quarters!(|q| condition[q].simd_eq(zero).select(value[q], then[q]))
            }
            Op::Unary(Unary::Negate) => quarters!(|q| -value[q]),
            Op::Unary(Unary::Not) => quarters!(|q| value[q].simd_eq(zero).select(one, zero)),
            Op::Unary(Unary::Abs) => quarters!(|q| value[q].abs()),
            Op::Unary(Unary::Sqrt) => quarters!(|q| larger(value[q], zero).sqrt()),
            Op::Curve(Curve::Points(points)) => along_points(simd, points, value),
            Op::Table(entries) if entries.len() <= LANES => {
                let (cells, mut found) = (quarters!(|q| larger(value[q], zero)), repeated(zero));
                for (cell, entry) in (0_u8..).zip(entries).filter(|(_, entry)| **entry != 0.0) {
                    let entry = f32x16::splat(simd, *entry);
                    found = quarters!(|q| cells[q].simd_eq(f32::from(cell)).select(entry, found[q]));
                }
                found
            }
            Op::Unary(_) | Op::Curve(_) | Op::Table(_) | Op::Fuzzy(_) | Op::Gain(..) => return None,
        };
    }
    if escaped.any_true() {
        return None;
    }
    let (limits, column) = (computed.code.limits, lanes.at(computed.slot).as_chunks_mut::<16>().0);
    _ = quarters!(|q| sanitize(simd, value[q], limits).store_array(column.get_mut(q)?));
    Some(())
}

#[inline(always)]
fn larger<S: Simd>(a: f32x16<S>, b: f32x16<S>) -> f32x16<S> {
    a.simd_gt(b).select(a, b)
}

#[inline(always)]
fn smaller<S: Simd>(a: f32x16<S>, b: f32x16<S>) -> f32x16<S> {
    a.simd_lt(b).select(a, b)
}

/// Flushes a tiny product, and notes a huge one.
#[inline(always)]
fn product<S: Simd>(simd: S, result: f32x16<S>, escaped: &mut mask32x16<S>) -> f32x16<S> {
    let size = result.abs();
    *escaped |= size.simd_gt(HUGE);
    size.simd_lt(TINY).select(f32x16::splat(simd, 0.0), result)
}

#[inline(always)]
fn binary<S: Simd>(simd: S, operator: Binary, a: Wide<S>, b: Wide<S>, escaped: &mut mask32x16<S>) -> Option<Wide<S>> {
    let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
    Some(match operator {
        Binary::Add => quarters!(|q| a[q] + b[q]),
        Binary::Subtract => quarters!(|q| a[q] - b[q]),
        Binary::Multiply => quarters!(|q| product(simd, a[q] * b[q], escaped)),
        Binary::Divide => quarters!(|q| product(simd, b[q].simd_eq(zero).select(zero, a[q] / b[q]), escaped)),
        Binary::Min => quarters!(|q| smaller(a[q], b[q])),
        Binary::Max => quarters!(|q| larger(a[q], b[q])),
        Binary::Less => quarters!(|q| a[q].simd_lt(b[q]).select(one, zero)),
        Binary::AtMost => quarters!(|q| a[q].simd_le(b[q]).select(one, zero)),
        Binary::Greater => quarters!(|q| a[q].simd_gt(b[q]).select(one, zero)),
        Binary::AtLeast => quarters!(|q| a[q].simd_ge(b[q]).select(one, zero)),
        Binary::Equal => quarters!(|q| a[q].simd_eq(b[q]).select(one, zero)),
        Binary::Unequal => quarters!(|q| a[q].simd_eq(b[q]).select(zero, one)),
        Binary::And => quarters!(|q| (a[q].simd_eq(zero) | b[q].simd_eq(zero)).select(zero, one)),
        Binary::Or => quarters!(|q| (a[q].simd_eq(zero) & b[q].simd_eq(zero)).select(zero, one)),
        Binary::Power => return None,
    })
}

/// Each lane first finds its own segment, so that there is one division however many points there are.
#[inline(always)]
fn along_points<S: Simd>(simd: S, points: &[(f64, f64)], xs: Wide<S>) -> Wide<S> {
    let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
    let (mut lefts, mut widths, mut rises) = (repeated(zero), repeated(one), repeated(zero));
    let mut starts = repeated(f32x16::splat(simd, points[0].1 as f32));
    for [(x0, y0), (x1, y1)] in points.array_windows() {
        let (left, width) = (f32x16::splat(simd, *x0 as f32), f32x16::splat(simd, (x1 - x0) as f32));
        let (start, rise) = (f32x16::splat(simd, *y0 as f32), f32x16::splat(simd, (y1 - y0) as f32));
        _ = quarters!(|q| {
            let reached = xs[q].simd_ge(left);
            (lefts[q], widths[q]) = (reached.select(left, lefts[q]), reached.select(width, widths[q]));
            (starts[q], rises[q]) = (reached.select(start, starts[q]), reached.select(rise, rises[q]));
        });
    }
    quarters!(|q| starts[q] + rises[q] * smaller(larger((xs[q] - lefts[q]) / widths[q], zero), one))
}
