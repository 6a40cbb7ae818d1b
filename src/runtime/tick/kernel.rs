//! Runs the tape on one block. It uses only + − × ÷ and comparisons, in a fixed order, so every
//! instruction set gives the same bits.

use super::{
    ASIDE, DecayLaw, Fade, LAP, Run, Step, Tape, Term, Wide, as_integers, is_widest, load, load_quarter, quarters,
    repeated, sanitize, store, store_quarter,
};
use crate::{
    compile::{FLUSH, Level, Limits, TINY},
    limits::{MAGNITUDE, TICK_SECONDS},
    runtime::{Ahead, Column, SumSchedule},
};
use fearless_simd::{dispatch, f32x16, i32x16, prelude::*};

/// `aside` has room for the old values that the tape sets aside.
#[inline(always)]
pub(crate) fn tick<S: Simd>(simd: S, tape: &Tape, block: &mut [Column], aside: &mut [Column]) {
    for run in &tape.runs {
        match run {
            Run::Fade0(fades) => fade_all(simd, fades, block, aside),
            Run::Fade1(fades) => fade_all(simd, fades, block, aside),
            Run::Fade2(fades) => fade_all(simd, fades, block, aside),
            Run::Fade3(fades) => fade_all(simd, fades, block, aside),
            Run::Any(steps) => {
                for step in steps {
                    fetch_ahead(step.fetched, block);
                    let push = push(simd, step, block, aside);
                    if let Some(aside) = aside.get_mut(step.aside as usize) {
                        *aside = block[step.column as usize];
                    }
                    settle(simd, step, push, block);
                }
            }
        }
    }
}

/// Runs after [`tick`], on the sums that are fading.
#[inline(never)]
pub(crate) fn fade_sums(
    level: fearless_simd::Level,
    tape: &Tape,
    block: &mut [Column],
    cold: &[Column],
    due: &SumSchedule,
) {
    dispatch!(level, simd => {
        let ahead = Ahead::of(block);
        for sum in &tape.fading_sums {
            // One with no half-life and no slope holds, or fades by steps.
            if sum.bit & due.fading == 0 || sum.fraction == 0.0 && sum.bit & due.sloped == 0 {
                continue;
            }
            ahead.fetch(sum.column);
            let (column, mut slope) = (sum.column as usize, repeated(f32x16::splat(simd, 0.0)));
            if sum.bit & due.sloped != 0 {
                Ahead::of(cold).fetch(sum.slope);
                slope = load(simd, &cold[sum.slope as usize]);
            }
            let column = &mut block[column];
            _ = quarters!(|q| {
                let value = load_quarter(simd, column, q);
                store_quarter(sanitize(simd, value + (slope[q] - value * sum.fraction), sum.limits), column, q)
            });
        }
    });
}

/// The tape visits columns out of order, which the CPU's own prefetcher cannot follow.
#[inline(always)]
fn fetch_ahead(columns: [u32; 2], block: &[Column]) {
    let ahead = Ahead::of(block);
    ahead.fetch(columns[0]);
    ahead.fetch(columns[1]);
}

/// The values that a term reads: those from before this tick.
#[inline(always)]
fn source<'a>(term: &Term, block: &'a [Column], aside: &'a [Column]) -> &'a Column {
    match block.get(term.column as usize) {
        Some(column) => column,
        None => &aside[(term.column - ASIDE) as usize],
    }
}

/// [`push`] and [`settle`] for the usual Emotion, with no branch inside a column. So few terms cannot overflow into
/// NaN, so values are compared by their bits, which is quicker.
#[inline(always)]
fn fade_all<S: Simd, const TERMS: usize>(simd: S, fades: &[Fade<TERMS>], block: &mut [Column], aside: &mut [Column]) {
    const { assert!(TERMS as f64 * MAGNITUDE * MAGNITUDE * TICK_SECONDS.1 < f32::MAX as f64) };
    // Loads are what limits it. A node's turn often comes right after its last reader's, so with registers to spare
    // the first source is kept for the next step.
    let (keeps, mut kept) = (is_widest::<S>() && TERMS > 0, repeated(f32x16::splat(simd, 0.0)));
    for fade in fades {
        fetch_ahead(fade.fetched, block);
        let own = &block[fade.column as usize];
        let old = if keeps && fade.follows { kept } else { load(simd, own) };
        if let Some(aside) = aside.get_mut(fade.aside as usize) {
            if keeps { store(old, aside) } else { *aside = *own }
        }
        let mut sources = [own; TERMS];
        for (column, term) in sources.iter_mut().zip(&fade.terms) {
            *column = source(term, block, aside);
        }
        if keeps {
            kept = load(simd, sources[0]);
        }
        macro_rules! each {
            (|$q:ident, $push:ident| $scaled:expr) => {
                quarters!(|$q| {
                    let mut $push = f32x16::splat(simd, 0.0);
                    for index in 0..TERMS {
                        let values =
                            if keeps && index == 0 { kept[$q] } else { load_quarter(simd, sources[index], $q) };
                        let part = values * fade.terms[index].weight;
                        $push = if index == 0 { part } else { $push + part };
                    }
                    let old = if keeps { old[$q] } else { load_quarter(simd, own, $q) };
                    let next = as_integers(old * fade.kept + $scaled);
                    let limited = next.min(fade.high.to_bits() as i32);
                    next.simd_ge(FLUSH.to_bits() as i32).select(limited, i32x16::splat(simd, 0)).bitcast()
                })
            };
        }
        let next = match block.get(fade.gain as usize).filter(|_| TERMS > 0) {
            // These agree. With AVX-512 the first is one masked multiplication; elsewhere the second needs no comparison.
            Some(gain) if is_widest::<S>() => {
                each!(|q, push| as_integers(push).simd_gt(0).select(push * load_quarter(simd, gain, q), push))
            }
            Some(gain) => {
                each!(|q, push| as_integers(push).simd_lt(0).select(push, push * load_quarter(simd, gain, q)))
            }
            None => each!(|q, push| push),
        };
        store(next, &mut block[fade.column as usize]);
    }
}

#[inline(always)]
fn push<S: Simd>(simd: S, step: &Step, block: &[Column], aside: &[Column]) -> Wide<S> {
    let Some((first, others)) = step.terms.split_first() else {
        return repeated(f32x16::splat(simd, 0.0));
    };
    let values = source(first, block, aside);
    let mut sum = quarters!(|q| load_quarter(simd, values, q) * first.weight);
    for term in others {
        let values = source(term, block, aside);
        sum = quarters!(|q| sum[q] + load_quarter(simd, values, q) * term.weight);
    }
    match block.get(step.gain as usize) {
        None => sum,
        Some(gain) if step.limits.spares_falls() => {
            quarters!(|q| sum[q].simd_gt(0.0).select(sum[q] * load_quarter(simd, gain, q), sum[q]))
        }
        Some(gain) => quarters!(|q| sum[q] * load_quarter(simd, gain, q)),
    }
}

#[inline(always)]
fn settle<S: Simd>(simd: S, step: &Step, push: Wide<S>, block: &mut [Column]) {
    let (limits, zero, column) = (step.limits, f32x16::splat(simd, 0.0), step.column as usize);
    // Each quarter is loaded, worked out and written before the next, to keep within the registers.
    macro_rules! each {
        (|$q:ident, $value:ident| $next:expr) => {
            _ = quarters!(|$q| {
                let $value = load_quarter(simd, &block[column], $q);
                store_quarter($next, &mut block[column], $q)
            })
        };
        (|$q:ident, $value:ident, $rest:ident| $next:expr) => {
            match step.rest {
                Level::Shared(level) => {
                    let $rest = f32x16::splat(simd, level);
                    each!(|$q, $value| $next)
                }
                Level::Column(rest) => each!(|$q, $value| {
                    let $rest = load_quarter(simd, &block[rest as usize], $q);
                    $next
                }),
            }
        };
    }
    match step.law {
        DecayLaw::Fade => each!(|q, value| sanitize(simd, value * step.rate + push[q], limits)),
        DecayLaw::HalfLife => {
            each!(|q, value, rest| sanitize(simd, value + ((rest - value) * step.rate + push[q]), limits))
        }
        DecayLaw::Slow { carry } => each!(|q, value, rest| {
            add_carried(simd, value, (rest - value) * step.rate + push[q], &mut block[carry as usize], q, limits)
        }),
        DecayLaw::Braked { carry } => {
            let exponent = braked(simd, step, 1e9, push, block);
            each!(|q, value, rest| {
                let kept = mean_kept(exponent[q]);
                let decayed = (rest - value) * (exponent[q] * kept);
                let change = decayed.abs().simd_lt(TINY).select(zero, decayed) + push[q] * kept;
                add_carried(simd, value, change, &mut block[carry as usize], q, limits)
            })
        }
        DecayLaw::Never { carry } => {
            each!(|q, value| add_carried(simd, value, push[q], &mut block[carry as usize], q, limits))
        }
        DecayLaw::Linear { carry } => {
            let stride = braked(simd, step, f32::MAX, push, block);
            each!(|q, value, rest| {
                let carry = &mut block[carry as usize];
                let gap = (rest - value) - (push[q] + load_quarter(simd, carry, q));
                let change = push[q] + gap.simd_gt(0.0).select(stride[q], zero - stride[q]);
                let (next, arrives) =
                    (add_carried(simd, value, change, carry, q, limits), gap.abs().simd_le(stride[q]));
                store_quarter(arrives.select(zero, load_quarter(simd, carry, q)), carry, q);
                arrives.select(rest, next)
            })
        }
    }
}

/// A tick's worth of decay, after the node's pace and hold.
#[inline(always)]
fn braked<S: Simd>(simd: S, step: &Step, most: f32, push: Wide<S>, block: &mut [Column]) -> Wide<S> {
    let (mut decay, zero) = (repeated(f32x16::splat(simd, step.rate.min(most))), f32x16::splat(simd, 0.0));
    if let Some(pace) = step.pace {
        decay = quarters!(|q| (decay[q] * load_quarter(simd, &block[pace as usize], q)).min(most));
    }
    if let Some(timer) = step.hold {
        decay = quarters!(|q| {
            let (unpushed, left) = (push[q].simd_eq(0.0), load_quarter(simd, &block[timer.column as usize], q));
            let mut next = (left - 1.0).max(0.0);
            if let Some(column) = timer.laps.map(|laps| &mut block[laps as usize]) {
                let laps = load_quarter(simd, column, q);
                let begun = next.simd_eq(0.0).select(laps.min(1.0), zero);
                next += begun * LAP;
                store_quarter(unpushed.select(laps - begun, zero + timer.start[1]), column, q);
            }
            store_quarter(unpushed.select(next, zero + timer.start[0]), &mut block[timer.column as usize], q);
            unpushed.select(decay[q] * (zero + 1.0 - left).max(0.0), zero)
        });
    }
    decay
}

/// (1 − e⁻ˣ) / x: the share of a tick's steady push that is left at its end. It is worked out from a series for an
/// eighth of x, and then doubled three times.
#[inline(always)]
fn mean_kept<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    let eighth = x * 0.125;
    let series = (((eighth * (1.0 / 120.0) + 1.0 / 24.0) * eighth + 1.0 / 6.0) * eighth + 0.5) * eighth + 1.0;
    let mut kept = series / (series * eighth + 1.0);
    for half in [0.0625, 0.125, 0.25] {
        kept -= kept * (kept * (x * half));
    }
    kept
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
    let next = sanitize(simd, sum, limits);
    let is_whole = as_integers(next).simd_eq(as_integers(sum));
    store_quarter(is_whole.select(change - (sum - value), f32x16::splat(simd, 0.0)), carry, q);
    next
}
