//! A scene at 10, 30 and 60 ticks a second agrees with the same at 144, but for a tick's lag at each edge.

use super::{
    cases::{Outcome, Stop, check},
    probes::{Part, Probe, probes},
    rehearsal, social_play,
    variation::{bodies, varied_play, without_draws},
};
use crate::{
    plays::{Move, Play},
    random::Action,
    reference::Reference,
};
use affectgraph::{
    Tick, World,
    graph::{Among, Body, NodeKind},
};
use proptest::strategy::Strategy;

const FINEST: u32 = 144;
/// A change is taken to cross at most this many edges while it is still large enough to see.
const EDGES: u32 = 3;

/// A play whose waits count half seconds, which are whole ticks at every rate.
fn scene(plays: impl Strategy<Value = Play>) -> impl Strategy<Value = Play> {
    plays.prop_map(|mut play| {
        play.moves.retain(|next| !matches!(next, Move::Act(Action::Wait(_)) | Move::Replace(_) | Move::Forget(_)));
        // An event's draw depends on its tick.
        without_draws(&mut play.graph);
        let waits = |(index, next)| [next, Move::Act(Action::Wait(u64::from(index % 3 == 0)))];
        play.moves = play.moves.into_iter().enumerate().flat_map(waits).collect();
        play.moves.push(Move::Act(Action::Wait(20)));
        bodies(&mut play.graph, |_, body| match body {
            // An `every` of 0 asks for the tick rate to count.
            Body::Memory(memory) if memory.every == 0.0 => memory.every = 0.07,
            Body::Choice(choice) => {
                choice.every = choice.every.max(0.04);
                // Who answers whom first can turn on any lag, so each character keeps to acts of its own.
                choice.yields_to.clear();
                for ((_, option), rank) in choice.options.iter_mut().zip(1..) {
                    // News is the exception, since each hears it once in whatever order.
                    option.among = if option.retell { Among::Near } else { Among::Nobody };
                    option.score = format!("1 / {rank}");
                    (option.perform, option.witnessed, option.exclusive) = (None, false, false);
                    option.with = Default::default();
                    option.lasts = option.lasts.max(0.3);
                }
            }
            _ => {}
        });
        play
    })
}

/// Plays the scene, and gives what is read after each `stride` ticks.
fn trace<W>(
    play: &Play,
    (rate, stride): (u32, u32),
    mut world: W,
    apply: impl Fn(&Move, &mut W),
    read: impl Fn(&W) -> Vec<f64>,
) -> Vec<Vec<f64>> {
    let mut rows = vec![read(&world)];
    for next in play.moves.iter().chain([&Move::Act(Action::Wait(1))]) {
        let Move::Act(Action::Wait(halves)) = next else {
            apply(next, &mut world);
            continue;
        };
        for _ in 0..*halves as u32 * rate / 2 / stride {
            apply(&Move::Act(Action::Wait(stride.into())), &mut world);
            rows.push(read(&world));
        }
    }
    rows
}

/// The finest run is read this many times a second, and the others twice.
const READINGS: u32 = 24;

fn pace(rate: u32) -> (u32, u32) {
    (rate, if rate == FINEST { FINEST / READINGS } else { rate / 2 })
}

fn of_engine(play: &Play, probes: &[Probe], rate: u32) -> Vec<Vec<f64>> {
    let world = Play { tick: Tick::per_second(rate), ..play.clone() }.start();
    trace(play, pace(rate), world, Move::apply, |world: &World| super::probes::readings(probes, world))
}

/// The scene's first few half seconds.
fn until(play: &Play, mut halves: u64) -> Play {
    let mut play = play.clone();
    play.moves.retain_mut(|next| {
        let is_due = halves > 0;
        if let Move::Act(Action::Wait(wait)) = next {
            *wait = halves.min(*wait);
            halves -= *wait;
        }
        is_due
    });
    play
}

/// One probe, twice a second.
fn of_reference(play: &Play, probe: &Probe, rate: u32) -> Vec<Vec<f64>> {
    let (graph, reference) =
        (&play.graph, rehearsal::cast(Reference::new(&play.graph, 1.0 / f64::from(rate)), &play.graph, play.seed));
    let apply = |next: &Move, reference: &mut _| rehearsal::apply(next, reference, graph);
    trace(play, (rate, rate / 2), reference, apply, |reference| vec![probe.of_reference(reference, graph)])
}

/// The least and the most that lag explains at one of the finest run's readings: what it passes through just before
/// and after, and what each of its changes of speed would leave in a sum if it came that much later.
fn bounds(probe: &Probe, fine: &[f64], at: usize, rate: u32) -> (f64, f64) {
    let lag = f64::from(EDGES * READINGS) / f64::from(rate);
    let reach = lag.ceil() as usize;
    let so_far = &fine[..fine.len().min(at + reach + 1)];
    let around = so_far[at.saturating_sub(reach)..].iter().copied();
    let speeds: Vec<f64> = so_far.windows(2).map(|pair| pair[1] - pair[0]).collect();
    // An event's jump is no speed, and the middle one of three neighbours leaves it out.
    let middle = |three: &[f64]| three[0].clamp(three[1].min(three[2]), three[1].max(three[2]));
    let turns = speeds.windows(3).map(middle).fold((0.0, 0.0), |(sum, last), it| (sum + (it - last).abs(), it)).0;
    let largest = so_far.iter().fold(0.0, |largest, it| it.abs().max(largest));
    let slack = match probe.part {
        Part::Records => 0.0,
        _ => lag * turns + (0.3 / f64::from(rate)) * largest + 2e-6 * probe.span,
    };
    (around.clone().fold(f64::MAX, f64::min) - slack, around.fold(f64::MIN, f64::max) + slack)
}

/// Lag can tip a threshold, and then the runs part for good. That is undecided if the reference parts as far.
fn agrees(play: &Play) -> Outcome {
    let mut probes = probes(&play.graph);
    // A Label has no room for a little lag. It is seen through the formulas that read it.
    probes.retain(|it| {
        it.is_level()
            || matches!(it.part, Part::Records | Part::Toward(1))
            || (it.kind, it.part) == (NodeKind::Choice, Part::State)
    });
    let fine = of_engine(play, &probes, FINEST);
    let fine: Vec<Vec<f64>> = (0..probes.len()).map(|index| fine.iter().map(|row| row[index]).collect()).collect();
    for rate in [60, 30, 10] {
        let coarse = of_engine(play, &probes, rate);
        for (half, row) in coarse[..coarse.len() - 1].iter().enumerate() {
            for ((probe, found), fine) in probes.iter().zip(row).zip(&fine) {
                let at = half * READINGS as usize / 2;
                let gap = found - fine[at];
                let is_lag = || {
                    let (low, high) = bounds(probe, fine, at, rate);
                    probe.part != Part::State && (low..=high).contains(found)
                };
                if gap.abs() <= 2e-6 * probe.span || is_lag() {
                    continue;
                }
                let so_far = &until(play, half as u64);
                let due = of_reference(so_far, probe, rate)[half][0] - of_reference(so_far, probe, FINEST)[half][0];
                let time = half as f64 / 2.0;
                let fault = format!("{probe} at {time} s is {found} at {rate} Hz and {} at {FINEST} Hz", fine[at]);
                return Err(match (gap - due).abs() <= 0.5 * gap.abs() {
                    true => Stop::Undecided(format!("the reference parts as far; {fault}")),
                    false => Stop::Wrong(fault),
                });
            }
        }
    }
    Ok(())
}

#[test]
fn a_scene_goes_the_same_way_at_any_tick_rate() {
    check(8, 0.6, scene(varied_play()), agrees);
}

#[test]
fn a_social_scene_goes_the_same_way_at_any_tick_rate() {
    let plays = social_play().prop_map(|mut play| {
        play.moves.truncate(50);
        bodies(&mut play.graph, |_, body| match body {
            // Steady pushes toward more subjects than fit forget one another in each tick.
            Body::Sentiment(it) => it.capacity = 0,
            // A tick that holds several turns draws for the last alone.
            Body::Choice(it) => it.every = it.every.max(0.25),
            _ => {}
        });
        play
    });
    check(4, 0.5, scene(plays), agrees);
}
