//! The derived values that read subjects: one through a name or a pick, or a total over many.

use super::{Member, derived::widely, evaluate};
use crate::{
    compile::{ForeignRead, Input, Limits, Related, SubjectPool, Whom, flush_tiny},
    graph::FormulaTotal,
    runtime::{Context, Lanes, Mind, NearTurn, NearTurns, most_neighbors},
};

/// A running total for each of `N` characters.
pub(crate) struct Tally<const N: usize> {
    kind: FormulaTotal,
    total: [f32; N],
    weight: [f32; N],
}

impl<const N: usize> Tally<N> {
    #[inline(always)]
    pub fn new(kind: FormulaTotal) -> Self {
        Self { kind, total: [0.0; N], weight: [0.0; N] }
    }

    /// A value with a weight of 0 changes no bit.
    #[inline(always)]
    pub fn add(&mut self, values: &[f32; N], weights: &[f32; N]) {
        let sign = if self.kind == FormulaTotal::Min { -1.0 } else { 1.0 };
        if matches!(self.kind, FormulaTotal::Sum | FormulaTotal::Mean) {
            for lane in 0..N {
                self.total[lane] += flush_tiny(weights[lane] * values[lane]);
            }
        } else {
            for lane in 0..N {
                let leads = (self.weight[lane] == 0.0) | (sign * values[lane] > sign * self.total[lane]);
                self.total[lane] = if leads & (weights[lane] > 0.0) { values[lane] } else { self.total[lane] };
            }
        }
        for (sum, weight) in self.weight.iter_mut().zip(weights) {
            *sum += weight;
        }
    }

    #[inline(always)]
    pub fn finish(mut self, limits: Limits) -> [f32; N] {
        for (total, weight) in self.total.iter_mut().zip(self.weight) {
            let divisor = if (self.kind == FormulaTotal::Mean) & (weight > 0.0) { weight } else { 1.0 };
            *total = limits.sanitize(*total / divisor);
        }
        self.total
    }
}

/// Brings one such value up to date. There may be fewer minds than lanes.
#[inline(never)]
pub(crate) fn relate<const N: usize>(
    related: &Related,
    lanes: &mut Lanes<N>,
    minds: &[Mind],
    near: NearTurns<N>,
    context: &Context,
    saved: &mut Vec<[f32; N]>,
    members: &mut Vec<Member>,
) {
    let (code, mut values) = (&related.code, [0.0; N]);
    let readers = minds.iter().enumerate().map(|(lane, mind)| lanes.reader(lane, mind, context));
    match related.total {
        None => values.iter_mut().zip(readers).for_each(|(value, reader)| *value = reader.run(code, None)),
        Some((SubjectPool::Near, kind)) => {
            values = widely!(N, context, total_over_near(related, kind, lanes, minds, near, context, saved))
        }
        Some((pool, kind)) => {
            for (value, reader) in values.iter_mut().zip(readers) {
                let mut tally = Tally::new(kind);
                reader.gather(pool, members);
                members.iter().for_each(|member| tally.add(&[reader.run(code, Some(reader.member(member)))], &[1.0]));
                [*value] = tally.finish(code.limits);
            }
        }
    }
    *lanes.at(related.slot) = values;
}

/// It takes everyone's first neighbour at once, then everyone's second, and so on.
#[inline(always)]
fn total_over_near<const N: usize>(
    related: &Related,
    kind: FormulaTotal,
    lanes: &Lanes<N>,
    minds: &[Mind],
    near: NearTurns<N>,
    context: &Context,
    saved: &mut Vec<[f32; N]>,
) -> [f32; N] {
    let ((turns, most), mut tally) = (near.unwrap_or_else(|| (&[], most_neighbors(minds))), Tally::new(kind));
    let published = |input: Input| {
        let Input::Foreign(index) = input else { return None };
        let ForeignRead { whose: Whom::Other, what: Input::Own(slot), blank } = context.plan.foreign[index as usize]
        else {
            return None;
        };
        Some((context.roster.public.columns.get(context.plan.public.place(slot)?)?.as_slice(), blank))
    };
    for turn in 0..most {
        let listed;
        let NearTurn { places, nearness } = match turns.get(turn) {
            Some(packed) => packed,
            None => {
                listed = NearTurn::of(minds, turn);
                &listed
            }
        };
        let values = evaluate(
            &related.code,
            saved,
            #[inline(always)]
            |input| {
                let mut values = [0.0; N];
                if let Input::Own(slot) = input {
                    values = *lanes.get(slot);
                } else if let Some((column, blank)) = published(input) {
                    for lane in 0..N {
                        values[lane] = column.get(places[lane] as usize).copied().unwrap_or(f32::NAN);
                    }
                    for value in &mut values {
                        *value = if value.is_nan() { blank } else { *value };
                    }
                } else {
                    read_each(input, turn, lanes, minds, context, &mut values);
                }
                values
            },
        );
        tally.add(&values, nearness);
    }
    tally.finish(related.code.limits)
}

#[inline(never)]
fn read_each<const N: usize>(
    input: Input,
    turn: usize,
    lanes: &Lanes<N>,
    minds: &[Mind],
    context: &Context,
    values: &mut [f32; N],
) {
    for ((lane, mind), value) in minds.iter().enumerate().zip(values) {
        if let Some(near) = mind.near.nth(turn) {
            *value = lanes.reader(lane, mind, context).read(input, Some(near.into()));
        }
    }
}
