//! Runs the tape on one block. It uses only + − × and comparisons, in a fixed order, so every
//! instruction set gives the same bits.

use super::{
    block::Column,
    tape::{Law, Step, Tape, Term},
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
fn load_quarter<S: Simd>(simd: S, column: &Column, quarter: usize) -> f32x16<S> {
    f32x16::load_array_ref(simd, &column.0.as_chunks::<16>().0[quarter])
}

#[inline(always)]
fn store_quarter<S: Simd>(values: f32x16<S>, column: &mut Column, quarter: usize) {
    values.store_array(&mut column.0.as_chunks_mut::<16>().0[quarter]);
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &Column) -> Wide<S> {
    quarters!(|q| load_quarter(simd, column, q))
}

#[inline(always)]
fn store<S: Simd>(values: Wide<S>, column: &mut Column) {
    _ = quarters!(|q| store_quarter(values[q], column, q));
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
        let mut out = Out { column: step.column as usize, aside: step.aside.map(|index| &mut aside[index as usize]) };
        match (step.law, &tape.terms[step.terms.clone()]) {
            (Law::Fade { kept }, []) => fade(simd, step, kept, [], block, &mut out),
            (Law::Fade { kept }, &[a]) => fade(simd, step, kept, [a], block, &mut out),
            (Law::Fade { kept }, &[a, b]) => fade(simd, step, kept, [a, b], block, &mut out),
            (Law::Fade { kept }, &[a, b, c]) => fade(simd, step, kept, [a, b, c], block, &mut out),
            (_, terms) => settle(simd, step, push(simd, terms, step, block), block, &mut out),
        }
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

/// Where a step writes its new values.
struct Out<'a> {
    column: usize,
    aside: Option<&'a mut Column>,
}

impl Out<'_> {
    #[inline(always)]
    fn put<S: Simd>(&mut self, quarter: usize, values: f32x16<S>, block: &mut [Column]) {
        match &mut self.aside {
            Some(aside) => store_quarter(values, aside, quarter),
            None => store_quarter(values, &mut block[self.column], quarter),
        }
    }
}

/// [`push`] and [`settle`] for the usual Emotion. It finishes each quarter before the next, since a CPU with 16 vector
/// registers cannot hold two columns.
#[inline(always)]
fn fade<S: Simd, const TERMS: usize>(
    simd: S,
    step: &Step,
    kept: f32,
    terms: [Term; TERMS],
    block: &mut [Column],
    out: &mut Out,
) {
    let (gain, high) = (step.gain.filter(|_| TERMS > 0), step.limits.high);
    for q in 0..4 {
        let mut push = f32x16::splat(simd, 0.0);
        for (index, term) in terms.iter().enumerate() {
            let part = load_quarter(simd, &block[term.column as usize], q) * term.weight;
            push = if index == 0 { part } else { push + part };
        }
        if let Some(gain) = gain {
            push = push.simd_gt(0.0).select(push * load_quarter(simd, &block[gain as usize], q), push);
        }
        out.put(q, faded(simd, load_quarter(simd, &block[out.column], q), kept, push, high), block);
    }
}

#[inline(always)]
fn faded<S: Simd>(simd: S, value: f32x16<S>, kept: f32, push: f32x16<S>, high: f32) -> f32x16<S> {
    let next = value * kept + push;
    next.simd_ge(FLUSH).select(next.min(high), f32x16::splat(simd, 0.0))
}

#[inline(always)]
fn push<S: Simd>(simd: S, terms: &[Term], step: &Step, block: &[Column]) -> Wide<S> {
    let Some((first, others)) = terms.split_first() else {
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
fn settle<S: Simd>(simd: S, step: &Step, push: Wide<S>, block: &mut [Column], out: &mut Out) {
    let (limits, zero) = (step.limits, f32x16::splat(simd, 0.0));
    // Each quarter is loaded, worked out and written before the next, to keep within the registers.
    macro_rules! each {
        (|$q:ident, $value:ident, $rest:ident| $next:expr) => {
            _ = quarters!(|$q| {
                let $value = load_quarter(simd, &block[out.column], $q);
                let $rest = match step.rest {
                    Level::Shared(level) => f32x16::splat(simd, level),
                    Level::Column(column) => load_quarter(simd, &block[column as usize], $q),
                };
                out.put($q, $next, block)
            })
        };
    }
    match step.law {
        Law::Fade { kept } => each!(|q, value, _rest| faded(simd, value, kept, push[q], limits.high)),
        Law::HalfLife { fraction, carry: None } => {
            each!(|q, value, rest| admit(simd, value + ((rest - value) * fraction + push[q]), limits))
        }
        Law::HalfLife { fraction, carry: Some(carry) } => each!(|q, value, rest| {
            let change = (rest - value) * braked(simd, step, (fraction, 1.0), push[q], block, q) + push[q];
            add_carried(simd, value, change, &mut block[carry as usize], q, limits)
        }),
        Law::Never { carry } => {
            each!(|q, value, _rest| add_carried(simd, value, push[q], &mut block[carry as usize], q, limits))
        }
        Law::Linear { stride, carry } => each!(|q, value, rest| {
            let stride = braked(simd, step, (stride, f32::MAX), push[q], block, q);
            let carry = &mut block[carry as usize];
            let gap = (rest - value) - (push[q] + load_quarter(simd, carry, q));
            let change = push[q] + gap.simd_gt(0.0).select(stride, zero - stride);
            let (next, arrives) = (add_carried(simd, value, change, carry, q, limits), gap.abs().simd_le(stride));
            store_quarter(arrives.select(zero, load_quarter(simd, carry, q)), carry, q);
            arrives.select(rest, next)
        }),
    }
}

/// A tick's worth of decay, after the node's pace and hold.
#[inline(always)]
fn braked<S: Simd>(
    simd: S,
    step: &Step,
    (usual, most): (f32, f32),
    push: f32x16<S>,
    block: &mut [Column],
    q: usize,
) -> f32x16<S> {
    let (mut decay, zero) = (f32x16::splat(simd, usual.min(most)), f32x16::splat(simd, 0.0));
    if let Some(pace) = step.pace {
        decay = (decay * load_quarter(simd, &block[pace as usize], q)).min(most);
    }
    if let Some((timer, ticks)) = step.hold {
        let left = push.simd_eq(0.0).select(load_quarter(simd, &block[timer as usize], q), zero + (ticks + 1.0));
        decay = left.simd_gt(0.0).select(zero, decay);
        store_quarter((left - 1.0).max(0.0), &mut block[timer as usize], q);
    }
    decay
}

/// Adds `change`, and keeps in `carry` the part of it that the sum was too coarse to take.
#[inline(always)]
fn add_carried<S: Simd>(
    simd: S,
    value: f32x16<S>,
    change: f32x16<S>,
    carry: &mut Column,
    q: usize,
    limits: Limits,
) -> f32x16<S> {
    let change = change + load_quarter(simd, carry, q);
    let sum = value + change;
    let next = admit(simd, sum, limits);
    store_quarter(next.simd_eq(sum).select(change - (sum - value), f32x16::splat(simd, 0.0)), carry, q);
    next
}
