//! Columns as vectors. Everything here is inlined into a function that has an instruction set enabled.

use crate::{
    compile::{FLUSH, Limits},
    runtime::Column,
};
use fearless_simd::{f32x16, i32x16, prelude::*};

/// A column in registers.
pub(crate) type Wide<S> = [f32x16<S>; 4];

/// Repeats an expression for each quarter of a column. A closure would not inherit the instruction set.
macro_rules! quarters {
    (|$quarter:ident| $body:expr) => {
        quarters!($quarter, $body, 0 1 2 3)
    };
    ($quarter:ident, $body:expr, $($index:literal)*) => {
        [$({
            let $quarter = $index;
            $body
        }),*]
    };
}
pub(crate) use quarters;

/// `[quarter; 4]` is a loop, which a build for size does not unroll, and the column would then stay in memory.
#[inline(always)]
pub(crate) fn repeated<S: Simd>(quarter: f32x16<S>) -> Wide<S> {
    [quarter, quarter, quarter, quarter]
}

#[inline(always)]
pub(crate) fn load_quarter<S: Simd>(simd: S, column: &Column, quarter: usize) -> f32x16<S> {
    f32x16::load_array_ref(simd, &column.0.as_chunks::<16>().0[quarter])
}

#[inline(always)]
pub(crate) fn store_quarter<S: Simd>(values: f32x16<S>, column: &mut Column, quarter: usize) {
    values.store_array(&mut column.0.as_chunks_mut::<16>().0[quarter]);
}

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, column: &Column) -> Wide<S> {
    quarters!(|q| load_quarter(simd, column, q))
}

#[inline(always)]
pub(crate) fn store<S: Simd>(values: Wide<S>, column: &mut Column) {
    _ = quarters!(|q| store_quarter(values[q], column, q));
}

/// Whether a quarter is one register, as with AVX-512.
#[inline(always)]
pub(crate) fn is_widest<S: Simd>() -> bool {
    size_of::<S::f32s>() == size_of::<[f32; 16]>()
}

/// As integers, the values from +0 up keep their order, and the others are below them.
#[inline(always)]
pub(crate) fn as_integers<S: Simd>(values: f32x16<S>) -> i32x16<S> {
    values.bitcast()
}

/// [`Limits::admit`], for 16 lanes. After the flush there is no NaN or −0 for `max` and `min` to differ on.
#[inline(always)]
pub(crate) fn sanitize<S: Simd>(simd: S, value: f32x16<S>, limits: Limits) -> f32x16<S> {
    // The bias takes NaN past the largest integer. A comparison of floats would cost more without AVX-512.
    const BIAS: i32 = i32::MAX - f32::INFINITY.to_bits() as i32;
    let counts = if is_widest::<S>() {
        value.abs().simd_ge(FLUSH)
    } else {
        (as_integers(value.abs()) + BIAS).simd_ge(FLUSH.to_bits() as i32 + BIAS)
    };
    let value = counts.select(value, f32x16::splat(simd, 0.0));
    if cfg!(target_family = "wasm") {
        // There `max` and `min` must see to NaN and −0, which takes many instructions on x86.
        let (low, high) = (f32x16::splat(simd, limits.low), f32x16::splat(simd, limits.high));
        let value = value.simd_gt(low).select(value, low);
        return value.simd_lt(high).select(value, high);
    }
    value.max(limits.low).min(limits.high)
}
