//! Runs the tape on one block. It uses only + − × and comparisons, in a fixed order, so every
//! instruction set gives the same bits.

use super::{
    block::Column,
    tape::{Law, Step, Tape},
};
use crate::compile::{
    code::{FLUSH, Limits},
    plan::Level,
};
use fearless_simd::{f32x16, prelude::*};

/// A column in registers.
type Wide<S> = [f32x16<S>; 4];

/// Repeats an expression for each quarter of a column. A closure would not inherit the instruction set.
macro_rules! quarters {
    (|$quarter:ident| $body:expr) => {
        [
            {
                let $quarter = 0;
                $body
            },
            {
                let $quarter = 1;
                $body
            },
            {
                let $quarter = 2;
                $body
            },
            {
                let $quarter = 3;
                $body
            },
        ]
    };
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &Column) -> Wide<S> {
    let (parts, _) = column.0.as_chunks::<16>();
    quarters!(|q| f32x16::load_array_ref(simd, &parts[q]))
}

#[inline(always)]
fn store<S: Simd>(values: Wide<S>, column: &mut Column) {
    let (parts, _) = column.0.as_chunks_mut::<16>();
    let _ = quarters!(|q| values[q].store_array(&mut parts[q]));
}

/// [`Limits::admit`], for 16 lanes. After the flush there is no NaN or −0 for `max` and `min` to differ on.
#[inline(always)]
fn admit<S: Simd>(simd: S, value: f32x16<S>, limits: Limits) -> f32x16<S> {
    value.abs().simd_ge(FLUSH).select(value, f32x16::splat(simd, 0.0)).max(limits.low).min(limits.high)
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch_line(sse2: Sse2, line: &[f32; 16]) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(line.as_ptr().cast());
    }
);

/// The tape visits columns out of order, which the CPU's own prefetcher cannot follow.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn prefetch<S: Simd>(simd: S, columns: &[Column]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        for column in columns {
            for line in column.0.as_chunks::<16>().0 {
                prefetch_line(sse2, line);
            }
        }
    }
}

/// `aside` has a column for each of the tape's deferred ones. `ahead` is fetched into the cache, a little with each step.
#[inline(always)]
pub(crate) fn tick<S: Simd>(simd: S, tape: &Tape, block: &mut [Column], aside: &mut [Column], mut ahead: &[Column]) {
    for step in &tape.steps {
        if !ahead.is_empty() {
            let now;
            (now, ahead) = ahead.split_at(tape.fetched_each_step.min(ahead.len()));
            prefetch(simd, now);
        }
        let push = push(simd, tape, step, block);
        let next = settle(simd, step, push, block);
        store(
            next,
            match step.aside {
                Some(index) => &mut aside[index as usize],
                None => &mut block[step.column as usize],
            },
        );
    }
    for (column, next) in tape.deferred.iter().zip(aside) {
        store(load(simd, next), &mut block[*column as usize]);
    }
}

/// Runs after [`tick`], on the sums whose bits are in `which`.
#[inline(always)]
pub(crate) fn fade_sums<S: Simd>(simd: S, tape: &Tape, block: &mut [Column], which: u64) {
    if which == 0 {
        return;
    }
    for sum in tape.fading_sums.iter().filter(|sum| sum.bit & which != 0) {
        let column = sum.column as usize;
        let (value, steer) = (load(simd, &block[column]), load(simd, &block[column + 1]));
        store(
            quarters!(|q| admit(simd, value[q] + (steer[q] - value[q] * sum.fraction), sum.limits)),
            &mut block[column],
        );
    }
}

#[inline(always)]
fn push<S: Simd>(simd: S, tape: &Tape, step: &Step, block: &[Column]) -> Wide<S> {
    let Some((first, others)) = tape.terms[step.terms.clone()].split_first() else {
        return [f32x16::splat(simd, 0.0); 4];
    };
    let source = load(simd, &block[first.column as usize]);
    let mut sum = quarters!(|q| source[q] * first.weight);
    for term in others {
        let source = load(simd, &block[term.column as usize]);
        sum = quarters!(|q| sum[q] + source[q] * term.weight);
    }
    let Some(gain) = step.gain else { return sum };
    let gain = load(simd, &block[gain as usize]);
    if step.limits.spares_falls() {
        quarters!(|q| sum[q].simd_gt(0.0).select(sum[q] * gain[q], sum[q]))
    } else {
        quarters!(|q| sum[q] * gain[q])
    }
}

#[inline(always)]
fn settle<S: Simd>(simd: S, step: &Step, push: Wide<S>, block: &mut [Column]) -> Wide<S> {
    let (value, limits, zero) = (load(simd, &block[step.column as usize]), step.limits, f32x16::splat(simd, 0.0));
    if let Law::Fade { kept } = step.law {
        let next = quarters!(|q| value[q] * kept + push[q]);
        return quarters!(|q| next[q].simd_ge(FLUSH).select(next[q].min(limits.high), zero));
    }
    let rest = match step.rest {
        Level::Shared(level) => [f32x16::splat(simd, level); 4],
        Level::Column(column) => load(simd, &block[column as usize]),
    };
    match step.law {
        Law::Fade { .. } => unreachable!("handled above"),
        Law::HalfLife { fraction, carry: None } => {
            quarters!(|q| admit(simd, value[q] + ((rest[q] - value[q]) * fraction + push[q]), limits))
        }
        Law::HalfLife { fraction, carry: Some(carry) } => {
            let fraction = braked(simd, step, fraction, 1.0, push, block);
            let change = quarters!(|q| (rest[q] - value[q]) * fraction[q] + push[q]);
            add_carried(simd, value, change, &mut block[carry as usize], limits)
        }
        Law::Never { carry } => add_carried(simd, value, push, &mut block[carry as usize], limits),
        Law::Linear { stride, carry } => {
            let stride = braked(simd, step, stride, f32::MAX, push, block);
            let carry = &mut block[carry as usize];
            let carried = load(simd, carry);
            let gap = quarters!(|q| (rest[q] - value[q]) - (push[q] + carried[q]));
            let change = quarters!(|q| push[q] + gap[q].simd_gt(0.0).select(stride[q], zero - stride[q]));
            let next = add_carried(simd, value, change, carry, limits);
            let arrives = quarters!(|q| gap[q].abs().simd_le(stride[q]));
            let carried = load(simd, carry);
            store(quarters!(|q| arrives[q].select(zero, carried[q])), carry);
            quarters!(|q| arrives[q].select(rest[q], next[q]))
        }
    }
}

/// A tick's worth of decay, after the node's pace and hold.
#[inline(always)]
fn braked<S: Simd>(simd: S, step: &Step, usual: f32, most: f32, push: Wide<S>, block: &mut [Column]) -> Wide<S> {
    let (mut decay, zero) = ([f32x16::splat(simd, usual.min(most)); 4], f32x16::splat(simd, 0.0));
    if let Some(pace) = step.pace {
        let pace = load(simd, &block[pace as usize]);
        decay = quarters!(|q| (decay[q] * pace[q]).min(most));
    }
    if let Some((timer, ticks)) = step.hold {
        let left = load(simd, &block[timer as usize]);
        let left = quarters!(|q| push[q].simd_eq(0.0).select(left[q], zero + (ticks + 1.0)));
        decay = quarters!(|q| left[q].simd_gt(0.0).select(zero, decay[q]));
        store(quarters!(|q| (left[q] - 1.0).max(0.0)), &mut block[timer as usize]);
    }
    decay
}

/// Adds `change`, and keeps in `carry` the part of it that the sum was too coarse to take.
#[inline(always)]
fn add_carried<S: Simd>(simd: S, value: Wide<S>, change: Wide<S>, carry: &mut Column, limits: Limits) -> Wide<S> {
    let carried = load(simd, carry);
    let change = quarters!(|q| change[q] + carried[q]);
    let sum = quarters!(|q| value[q] + change[q]);
    let next = quarters!(|q| admit(simd, sum[q], limits));
    let zero = f32x16::splat(simd, 0.0);
    store(quarters!(|q| next[q].simd_eq(sum[q]).select(change[q] - (sum[q] - value[q]), zero)), carry);
    next
}
