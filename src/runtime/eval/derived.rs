//! Brings Formulas, gains, resting levels and Labels up to date, for one character or a block.

use super::{Member, decide, evaluate, relate, run_routine, vectors::compute_block};
use crate::{
    Id,
    compile::{ChangeMask, Computed, Derivation, Input, LabelIndex, Slot},
    runtime::{Context, Key, Lanes, Mind, NearTurns},
};
use fearless_simd::{f32x16, prelude::*};

#[derive(Clone, Copy, Debug)]
pub(crate) struct LabelTransition {
    pub tick: u64,
    pub id: Id,
    pub key: Key,
    pub label: LabelIndex,
    pub from: u32,
    pub to: u32,
}

/// Why derived values are being brought up to date.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Refresh {
    Tick,
    /// The rest of a tick, once every mind has been published.
    Follow,
    Write(ChangeMask),
    /// The same in the middle of an event, whose end the Labels wait for.
    PartialWrite(ChangeMask),
    /// Labels take their first state, and tell nobody.
    Spawn,
    /// Labels that are [`UNDECIDED`] take their first state, and the others stay. So does what reads subjects.
    Load,
    /// The last step of a load, for the results of `when`s, which are not saved.
    Whens,
}

/// The cell of a Label that has no saved state.
pub(crate) const UNDECIDED: f32 = -1.0;

/// Runs `$work` as vector code if it is for a block. Each use is compiled once for each instruction set, so it is kept
/// out of line, and its callers are not.
macro_rules! widely {
    ($lanes:expr, $context:expr, $work:expr) => {
        if const { $lanes == 1 } { $work } else { fearless_simd::dispatch!($context.level, _ => $work) }
    };
}
pub(super) use widely;

#[inline(always)]
fn compute<const N: usize>(computed: &Computed, lanes: &mut Lanes<N>, saved: &mut Vec<[f32; N]>) {
    if let (1, Some(routine)) = (N, &computed.routine) {
        let (mut result, mut lane) = ([0.0], lanes.one(0));
        if run_routine(routine, &lane, &mut result, |_, _, _| unreachable!("other code is related")) {
            return *lane.at(computed.slot) = result;
        }
    }
    *lanes.at(computed.slot) = evaluate(
        &computed.code,
        saved,
        #[inline(always)]
        |input| match input {
            Input::Own(slot) => *lanes.at(slot),
            _ => unreachable!("other code is related"),
        },
    );
}

/// Runs code that reads only columns, such as what depends on traits alone.
#[inline(never)]
pub(crate) fn compute_all<const N: usize>(
    all: &[Computed],
    lanes: &mut Lanes<N>,
    context: &Context,
    saved: &mut Vec<[f32; N]>,
) {
    widely!(
        N,
        context,
        for computed in all {
            compute(computed, lanes, saved);
        }
    );
}

/// Recomputes the formulas, gains, resting levels and labels that `reason` can have changed.
#[inline(never)]
pub(crate) fn refresh<const N: usize>(
    lanes: &mut Lanes<N>,
    (minds, near): (&[Mind], NearTurns<N>),
    reason: Refresh,
    context: &Context,
    saved: &mut Vec<[f32; N]>,
    members: &mut Vec<Member>,
    transitions: &mut Vec<LabelTransition>,
) {
    macro_rules! each_stale {
        (|$computed:ident| $compute:expr) => {
            for derived in &context.plan.derived {
                let stale = match reason {
                    Refresh::Tick => derived.each_tick && !derived.follows_others,
                    Refresh::Follow => derived.follows_others,
                    Refresh::Load if matches!(derived.work, Derivation::Relate(_)) => false,
                    Refresh::PartialWrite(_) if matches!(derived.work, Derivation::Decide(_)) => false,
                    Refresh::Write(changes) | Refresh::PartialWrite(changes) => derived.reads & changes != 0,
                    Refresh::Whens => matches!(&derived.work, Derivation::Relate(it) if context.plan.is_when(it.slot)),
                    Refresh::Spawn | Refresh::Load => true,
                };
                match &derived.work {
                    Derivation::Compute($computed) if stale => $compute,
                    Derivation::Relate(it) if stale => relate(it, lanes, minds, near, context, saved, members),
                    Derivation::Decide(label) if stale => relabel(*label, lanes, minds, reason, context, transitions),
                    _ => {}
                }
            }
        };
    }
    if const { N == 1 } {
        each_stale!(|computed| compute(computed, lanes, saved))
    } else {
        fearless_simd::dispatch!(context.level, simd => {
            let mut stack = [[f32x16::splat(simd, 0.0); 4]; _];
            each_stale!(|computed| if compute_block(simd, computed, lanes, &mut stack).is_none() {
                compute(computed, lanes, saved)
            })
        })
    }
}

#[inline(always)]
fn relabel<const N: usize>(
    index: LabelIndex,
    lanes: &mut Lanes<N>,
    minds: &[Mind],
    reason: Refresh,
    context: &Context,
    transitions: &mut Vec<LabelTransition>,
) {
    let label = &context.plan.labels[index];
    let held = *lanes.at(label.slot);
    let is_first = matches!(reason, Refresh::Spawn | Refresh::Load);
    let wanted = decide(
        label,
        #[inline(always)]
        |slot| *lanes.get(slot),
        (!is_first).then_some(&held),
    );
    if is_first {
        let is_new = |lane: usize| reason == Refresh::Spawn || held[lane] == UNDECIDED;
        *lanes.at(label.slot) = std::array::from_fn(|lane| if is_new(lane) { wanted[lane] } else { held[lane] });
        return;
    }
    let dwell = &context.tape.dwells[index];
    if let (Some(timer), Refresh::Tick | Refresh::Follow) = (dwell, reason) {
        timer.count_down(lanes);
    }
    // Lanes past the last character are kept in step too, or they would fail this test for ever.
    let mut differs = false;
    for lane in 0..N {
        differs |= held[lane] != wanted[lane];
    }
    if !differs {
        return;
    }
    for lane in (0..N).filter(|lane| held[*lane] != wanted[*lane]) {
        let [from, to] = [held[lane], wanted[lane]].map(|cell| label.state_of_cell[cell as usize]);
        if let (true, Some(mind)) = (from != to, minds.get(lane)) {
            match dwell {
                Some(timer) if lanes.at(Slot::Hot(timer.column))[lane] > 0.0 => continue,
                Some(timer) => timer.restart(&mut lanes.one(lane)),
                None => {}
            }
            transitions.push(LabelTransition { tick: context.now, id: mind.id, key: mind.key, label: index, from, to });
        }
        lanes.at(label.slot)[lane] = wanted[lane];
    }
}
