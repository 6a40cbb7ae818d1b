//! A catch-up or a skip ends within 2% of each node's range of real ticks in which nothing new is picked.

use super::{
    cases::{Outcome, Stop, check},
    probes::{Part, Probe, probes, readings},
    social_play,
    variation::{Dice, bodies, varied_play},
};
use crate::{
    plays::Play,
    random::{CHARACTERS, handle},
};
use affectgraph::{
    Program, World,
    graph::{Among, Body, Graph, Node, NodeKind},
};
use std::time::Duration;

/// The real run is read about this many times.
const READINGS: u64 = 150;

/// The graph with a Signal that closes every option but the present goal.
fn with_curfew(graph: &Graph) -> Graph {
    let mut graph = graph.clone();
    graph.add_node("Curfew", Node::new(NodeKind::Signal)).unwrap();
    bodies(&mut graph, |name, body| {
        let Body::Choice(choice) = body else { return };
        for (state, option) in choice.options.iter_mut() {
            let toward = if option.among == Among::Nobody { "true".to_owned() } else { format!("{name}[target]") };
            // A score cannot tell the record of the present goal from another, which would be a new pick.
            let is_goal = option.lasts == 0.0 && option.recall.is_none();
            option.score =
                format!("if(not Curfew or {is_goal} and {name} is '{state}' and {toward}, {}, 0)", option.score);
        }
    });
    graph
}

/// Whether a level swings by more than 1% of its range again and again, or a state keeps changing.
fn oscillates(probe: &Probe, course: impl Iterator<Item = f64>) -> bool {
    let (least, mut swings) = (if probe.is_level() { 0.01 * probe.span } else { 0.5 }, 0);
    let (mut extreme, mut direction) = (None, 0.0);
    for value in course {
        let change = value - *extreme.get_or_insert(value);
        if change * direction > 0.0 {
            extreme = Some(value);
        } else if change.abs() > least {
            (extreme, direction, swings) = (Some(value), change.signum(), swings + 1);
        }
    }
    swings > 5
}

/// The world with each dynamic node moved by a share of its range.
fn nudged(world: &World, probes: &[Probe], share: f64) -> World {
    let mut world = world.clone();
    for probe in probes.iter().filter(|probe| probe.kind.is_dynamic()) {
        let (who, node) = (handle(&world, probe.who), world.program().node(probe.node).unwrap());
        world.set(who, node, (probe.of_world(&world) + share * probe.span) as f32).unwrap();
    }
    world
}

fn agrees(play: &Play) -> Outcome {
    // The moves pick nodes by position, so the Signal comes only after them.
    let mut start = play.start();
    play.moves.iter().for_each(|next| next.apply(&mut start));
    start.reload(Program::compile(&with_curfew(&play.graph)).unwrap_or_else(|faults| panic!("{faults}"))).unwrap();
    start.set_all(start.program().node("Curfew").unwrap(), &[1.0; CHARACTERS]).unwrap();
    let ticks = Dice::new(!play.seed).one_of(&[30, 450, 3000, 3000, 15_000]);
    let seconds = ticks as f64 * play.tick.as_seconds();

    let mut away = start.clone();
    match play.seed % 2 {
        0 => away.catch_up(&start.characters().collect::<Vec<_>>(), Duration::from_secs_f64(seconds)).unwrap(),
        _ => away.skip(Duration::from_secs_f64(seconds)).unwrap(),
    }
    let mut probes = probes(&play.graph);
    probes.retain(|probe| probe.is_level() || probe.part == Part::State);
    let mut real = start.clone();
    real.step_by(ticks);
    let (found, expected) = (readings(&probes, &away), readings(&probes, &real));
    let gap = |index: usize, other: &[f64]| (other[index] - expected[index]).abs() / probes[index].span;

    let mut outcome = Ok(());
    for who in 0..CHARACTERS {
        let own = || (0..probes.len()).filter(|index| probes[*index].who == who);
        let wrong: Vec<usize> = own().filter(|index| probes[*index].is_level() && gap(*index, &found) > 0.02).collect();
        if wrong.is_empty() {
            continue;
        }
        // Uneven strides keep a period from hiding between the readings.
        let (mut world, mut dice, mut course) = (start.clone(), Dice::new(0), Vec::new());
        while world.ticks() < real.ticks() {
            world.step_by(1 + dice.between(0.0, (2 * ticks / READINGS) as f64) as u64);
            course.push(readings(&probes, &world));
        }
        let is_stored = |index: &usize| probes[*index].kind != NodeKind::Memory && !probes[*index].kind.is_computed();
        if own().filter(is_stored).any(|index| oscillates(&probes[index], course.iter().map(|row| row[index]))) {
            outcome = Err(Stop::Undecided("it oscillates".into()));
            continue;
        }
        let others = [(0.002, ticks), (-0.002, ticks), (0.0, ticks - 1), (0.0, ticks + 1)].map(|(share, ticks)| {
            let mut world = nudged(&start, &probes, share);
            world.step_by(ticks);
            readings(&probes, &world)
        });
        let is_firm = |index: &&usize| others.iter().all(|other| gap(**index, other) < gap(**index, &found) / 2.0);
        let Some(&index) = wrong.iter().find(is_firm) else {
            outcome = Err(Stop::Undecided("a nudge or one more tick changes the real run as much".into()));
            continue;
        };
        let (probe, found, expected) = (probes[index], found[index], expected[index]);
        return Err(Stop::Wrong(format!("{probe} after {seconds} s is {found}, and real ticks give {expected}")));
    }
    outcome
}

#[test]
fn a_catch_up_ends_where_real_ticks_do() {
    check(20, 0.9, varied_play(), agrees);
}

#[test]
fn a_social_catch_up_ends_where_real_ticks_do() {
    check(4, 0.5, social_play(), agrees);
}
