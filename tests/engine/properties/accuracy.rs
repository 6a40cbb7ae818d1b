//! The engine agrees with the reference evaluator after every move and every tick.

use super::{
    cases::{Outcome, Stop, check},
    probes::{Part, Probe, probes},
    rehearsal,
    variation::varied_play,
};
use crate::{
    plays::{Move, Play},
    random::{self, Action},
    reference::Reference,
};
use affectgraph::graph::Graph;
use proptest::strategy::Strategy;
use std::{cell::RefCell, collections::BTreeMap};

/// Each of these must make a difference in some case that runs to its end.
const FEATURES: &str = "Add, Max, Mean, Saturating, Formula, Relay, Imprint, drift, an appraisal, a list of subjects, \
    another's mind, a refusal, an unknown, Centroid, MiddleOfMaximum, hold, pace, a held feeling, a steady feeling, \
    over All, per Tags, capacity, a steady record, stack, repeat_scale, fade, fade_steps, Bands, Grid, Nearest, Signs, \
    Strongest, hysteresis, dwell, Nobody, Near, Known, Picked, perform, witnessed, lasts, cooldown, max_in_a_row, \
    exclusive, yields_to, deciding again";

/// The moves, with each tick by itself.
fn beats(play: &Play) -> Vec<Move> {
    let split = |next: &Move| match next {
        Move::Act(Action::Wait(ticks)) => vec![Move::Act(Action::Wait(1)); *ticks as usize],
        _ => vec![next.clone()],
    };
    [Move::Act(Action::Wait(0))].into_iter().chain(play.moves.iter().flat_map(split)).collect()
}

/// The manual promises 0.1% of the range. A tiny push in a wide range would take hours to lose that much, so a value
/// that has stayed small is held to 0.1% of the largest that it has been, down to a few roundings of the range.
fn tolerance(probe: &Probe, largest: f64) -> f64 {
    match probe.part {
        Part::Value | Part::Feeling(_) => 1e-3 * largest.clamp(2e-3 * probe.span, probe.span),
        Part::Recorded(_) => 1e-3 * largest.max(probe.span),
        Part::TimeLeft => 1e-6 * largest.max(1.0),
        Part::State | Part::Subject | Part::Records => 0.0,
    }
}

/// Why rounding alone explains a difference, if it does: the reference itself comes at least half way to what was
/// found when one kind of near tie falls another way, or when its weights are off by a few roundings.
fn excuse(play: &Play, beats: &[Move], probe: &Probe, reference: &Reference, found: f64) -> Option<&'static str> {
    let gap = (probe.of_reference(reference, &play.graph) - found).abs();
    let comes_near = |graph: &Graph, what, side| {
        let mut other = Reference::new(graph, play.tick.as_seconds());
        other.notes.lean(what, side);
        other = rehearsal::cast(other, graph);
        beats.iter().for_each(|next| rehearsal::apply(next, &mut other, graph));
        (probe.of_reference(&other, graph) - found).abs() <= gap / 2.0
    };
    let nudged = |nudge: f64| {
        let mut graph = play.graph.clone();
        for index in 0..graph.edges().count() {
            let edge = graph.edge_mut(index).unwrap();
            edge.weight += (edge.weight - edge.kind.neutral_weight()) * nudge * libm::cos(index as f64);
        }
        graph
    };
    let tips = |what: &&'static str| [-1.0, 0.0, 1.0].into_iter().any(|side| comes_near(&play.graph, what, side));
    let amplifies = || [1e-7, -1e-7, 1e-6, -1e-6].into_iter().any(|nudge| comes_near(&nudged(nudge), "", 0.0));
    reference.notes.near_ties().into_iter().find(tips).or_else(|| amplifies().then_some("the graph amplifies rounding"))
}

fn agrees(play: &Play, features: &RefCell<BTreeMap<&str, u32>>) -> Outcome {
    let (graph, probes, beats) = (&play.graph, probes(&play.graph), beats(play));
    let (mut world, mut largest) = (play.start(), vec![0.0; probes.len()]);
    let mut reference = rehearsal::cast(Reference::new(graph, play.tick.as_seconds()), graph);
    for (index, next) in beats.iter().enumerate() {
        next.apply(&mut world);
        rehearsal::apply(next, &mut reference, graph);
        for (probe, largest) in probes.iter().zip(&mut largest) {
            let (found, expected) = (probe.of_world(&world), probe.of_reference(&reference, graph));
            *largest = expected.abs().max(*largest);
            if (found - expected).abs() > tolerance(probe, *largest) {
                let fault = format!("{probe} at tick {} is {found}, and should be {expected}", world.ticks());
                return Err(match excuse(play, &beats[..=index], probe, &reference, found) {
                    Some(what) => Stop::Undecided(format!("{what}; {fault}")),
                    None => Stop::Wrong(fault),
                });
            }
        }
    }
    reference.notes.features().into_iter().for_each(|it| *features.borrow_mut().entry(it).or_default() += 1);
    Ok(())
}

#[test]
fn the_core_language_follows_the_equations() {
    let plays = (random::core_graph(), random::tick(), random::script()).prop_map(|(graph, tick, script)| Play {
        graph,
        tick,
        seed: 0,
        moves: script.into_iter().map(Move::Act).collect(),
    });
    check(60, 1.0, plays, |play| agrees(play, &RefCell::default()));
}

#[test]
fn the_whole_language_follows_the_manual() {
    let features = RefCell::default();
    let usual = 24;
    check(usual, 0.8, varied_play(), |play| agrees(play, &features));
    // A few cases that are run by themselves cannot use every feature.
    if super::cases::numbers(usual).count() < usual as usize {
        return;
    }
    println!("Cases that used each feature: {:?}", features.borrow());
    let unused: Vec<_> = FEATURES.split(", ").filter(|feature| !features.borrow().contains_key(feature)).collect();
    assert!(unused.is_empty(), "no case that ran to its end used {unused:?}");
}
