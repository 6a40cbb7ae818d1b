//! The engine agrees with the reference evaluator after every move and every tick.

use super::{
    cases::{Outcome, Stop, check},
    probes::{Part, Probe, probes},
    rehearsal, social_play,
    variation::{bodies, varied_play},
};
use crate::{
    calls::{Call, GUEST},
    plays::{Move, Play},
    random::{self, Action, CHARACTERS},
    reference::Reference,
};
use affectgraph::{
    Notice, World,
    graph::{Body, EdgeKind, Graph, NodeKind},
};
use proptest::strategy::Strategy;
use std::{cell::RefCell, collections::BTreeMap};

/// Each of these must make a difference in some case that runs to its end.
const FEATURES: &str = "Add, Max, Mean, Saturating, Formula, Relay, Imprint, drift, an appraisal, a list of subjects, \
    another's mind, a refusal, an unknown, Centroid, MiddleOfMaximum, hold, pace, a held feeling, a steady feeling, \
    over All, per Tags, capacity, a steady record, stack, repeat_scale, fade, fade_steps, Bands, Grid, Nearest, Signs, \
    Strongest, hysteresis, dwell, Nobody, Near, Known, Picked, perform, witnessed, lasts, cooldown, max_in_a_row, \
    exclusive, yields_to, deciding again";

/// The same, for social plays.
const SOCIAL_FEATURES: &str = "a bound name, an unbound name, a pick as a subject, tagged, same, present, over Near, \
    over Known, over Remembered, over Listed, total Sum, total Mean, total Max, total Min, the naming rule, \
    all in brackets, a published mind, a mind through a mind, a state toward someone, Rest into a Sentiment, \
    Rest from a Memory into a Sentiment, Rest into a Formula, Rest from an appraisal, known through a Rest, \
    a steady push toward each, only, only on a Relay or an Imprint, Set, Scale, a set feeling, a scaled feeling, \
    Set about all, Scale about all, scaled records, records scaled to 0, an appraisal of 0 that replaces, \
    a relayed change, a Sentiment's pace, a Memory's pace, when, when among, a refused trigger, with, \
    a with that lacks a subject, Lottery, Remembered, a pick toward the absent, random in a score, random in an event, \
    a condition on a number, a condition on a subject, a tag given, a tag taken, another archetype, a written feeling, \
    an event that names the absent, a stand-in, recall, retell, five tellings, teller, record.amount, record.age, \
    record is, record.actor, record.target, record.subject, record.teller, a goal that turns to another record, \
    no news for a thing, no news for a party, no news for a witness, no news twice, news at second hand, \
    news that a condition would refuse, a heard record, a heard record with a pace, stale news, \
    news older than a record, news that a stack has no room for";

thread_local! {
    /// Each play's seed and probe that have been found wrong.
    static WRONG: RefCell<Vec<(u64, String)>> = const { RefCell::new(Vec::new()) };
}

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
        Part::Value | Part::Feeling(_) | Part::Toward(_) => 1e-3 * largest.clamp(2e-3 * probe.span, probe.span),
        Part::Recorded(_) | Part::Recalled => 1e-3 * largest.max(probe.span),
        Part::Urgency => 1e-3,
        Part::TimeLeft | Part::Ages => 1e-6 * largest.max(1.0),
        Part::State | Part::StateToward(_) | Part::Subject | Part::Records | Part::Events | Part::RecalledEvent => 0.0,
    }
}

/// Why rounding alone explains a difference, if it does: the reference itself comes at least half way to what was
/// found when one kind of near tie falls another way, or when its weights are off by a few roundings.
fn excuse(play: &Play, beats: &[Move], probe: &Probe, reference: &Reference, found: f64) -> Option<&'static str> {
    let gap = (probe.of_reference(reference, &play.graph) - found).abs();
    let comes_near = |graph: &Graph, what, side| {
        let mut other = Reference::new(graph, play.tick.as_seconds());
        other.notes.lean(what, side);
        other = rehearsal::cast(other, graph, play.seed);
        beats.iter().for_each(|next| rehearsal::apply(next, &mut other, graph));
        (probe.of_reference(&other, graph) - found).abs() <= gap / 2.0
    };
    let nudged = |nudge: f64| {
        let mut graph = play.graph.clone();
        for index in 0..graph.edges().count() {
            let edge = graph.edge_mut(index).unwrap();
            edge.weight += (edge.weight - edge.kind.neutral_weight()) * nudge * libm::cos(index as f64);
        }
        // A pace is an `f32`, so a record may end a moment early or late.
        bodies(&mut graph, |_, body| match body {
            Body::Memory(it) if it.pace.is_some() => {
                (it.hold, it.fade) = (it.hold * (1.0 + nudge), it.fade * (1.0 + nudge))
            }
            _ => {}
        });
        graph
    };
    let tips = |what: &&'static str| [-1.0, 0.0, 1.0].into_iter().any(|side| comes_near(&play.graph, what, side));
    let amplifies = || [1e-7, -1e-7, 1e-6, -1e-6].into_iter().any(|nudge| comes_near(&nudged(nudge), "", 0.0));
    reference.notes.near_ties().into_iter().find(tips).or_else(|| amplifies().then_some("the graph amplifies rounding"))
}

/// A stored total may wait a tick to notice the tags or the presence of a subject who is neither near nor bound. So may
/// a value toward someone that reads such a total.
fn mark_behind(next: &Move, reference: &Reference, is_behind: &mut [bool]) {
    let (subject, has_left) = match next {
        Move::Replace(subject) => (Some(*subject), true),
        Move::Call(call) => (call.changes(), matches!(call, Call::Return { .. })),
        Move::Act(_) | Move::Forget(_) => (None, false),
    };
    for (who, is_behind) in is_behind.iter_mut().enumerate() {
        *is_behind |= subject.is_some_and(|it| it != who && has_left || !reference.is_aware_of(who as u64, it as u64));
    }
}

/// Empties the outbox, and gives the events that have started themselves.
fn triggers(world: &mut World) -> Vec<(u64, String, Option<u64>)> {
    let program = world.program().clone();
    let name = |id| program.graph().names().find(|name| program.stimulus(name).is_ok_and(|it| it == id)).unwrap();
    let plain = |notice| match notice {
        Notice::Trigger(it) => Some((it.who.id().0, name(it.stimulus).to_owned(), it.subject.map(|id| id.0))),
        _ => None,
    };
    world.drain_outbox().filter_map(plain).collect()
}

fn agrees(play: &Play, features: &RefCell<BTreeMap<&str, u32>>) -> Outcome {
    let (graph, mut probes, beats) = (&play.graph, probes(&play.graph), beats(play));
    // Another pick is the likeliest cause of whatever else differs in its tick.
    probes.sort_by_key(|probe| probe.kind != NodeKind::Choice);
    let (mut world, mut largest) = (play.start(), vec![0.0; probes.len()]);
    let mut reference = rehearsal::cast(Reference::new(graph, play.tick.as_seconds()), graph, play.seed);
    let mut is_behind = [false; CHARACTERS];
    for (index, next) in beats.iter().enumerate() {
        next.apply(&mut world);
        let heard = reference.triggered.len();
        match next {
            Move::Act(Action::Wait(1)) => is_behind.fill(false),
            _ if !graph.named.is_empty() => mark_behind(next, &reference, &mut is_behind),
            _ => {}
        }
        rehearsal::apply(next, &mut reference, graph);
        for (probe, largest) in probes.iter().zip(&mut largest) {
            // Computed values toward someone are slow to work out, so the subjects take turns.
            let is_due = match probe.part {
                Part::Toward(subject) | Part::StateToward(subject) => {
                    subject as usize == index % (GUEST + 1) && !is_behind[probe.who]
                }
                Part::Value | Part::State => !is_behind[probe.who],
                Part::Feeling(_) if is_behind[probe.who] => {
                    graph.edges_into(probe.node).iter().all(|link| link.edge.kind != EdgeKind::Rest)
                }
                _ => true,
            };
            if !is_due {
                continue;
            }
            let (found, expected) = (probe.of_world(&world), probe.of_reference(&reference, graph));
            *largest = expected.abs().max(*largest);
            if (found - expected).abs() > tolerance(probe, *largest) {
                let fault = format!("{probe} at tick {} is {found}, and should be {expected}", world.ticks());
                // Looking for an excuse takes many plays, so it is not done again while a wrong case is cut down.
                let key = (play.seed, probe.to_string());
                if !WRONG.with_borrow(|wrong| wrong.contains(&key))
                    && let Some(what) = excuse(play, &beats[..=index], probe, &reference, found)
                {
                    return Err(Stop::Undecided(format!("{what}; {fault}")));
                }
                WRONG.with_borrow_mut(|wrong| wrong.push(key));
                return Err(Stop::Wrong(fault));
            }
        }
        let (found, expected) = (triggers(&mut world), &reference.triggered[heard..]);
        if !found.iter().map(|(who, name, subject)| (*who, &**name, *subject)).eq(expected.iter().copied()) {
            return Err(Stop::Wrong(format!("{found:?} fired at tick {}, and should be {expected:?}", world.ticks())));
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
    follows_the_manual(24, varied_play(), FEATURES);
}

#[test]
fn feelings_about_someone_follow_the_manual() {
    follows_the_manual(20, social_play(), SOCIAL_FEATURES);
}

fn follows_the_manual(usual: u64, plays: impl Strategy<Value = Play>, wanted: &str) {
    let features = RefCell::default();
    check(usual, 0.8, plays, |play| agrees(play, &features));
    // A few cases that are run by themselves cannot use every feature.
    if super::cases::numbers(usual).count() < usual as usize {
        return;
    }
    println!("Cases that used each feature: {:?}", features.borrow());
    let unused: Vec<_> = wanted.split(", ").filter(|feature| !features.borrow().contains_key(feature)).collect();
    assert!(unused.is_empty(), "no case that ran to its end used {unused:?}");
}
