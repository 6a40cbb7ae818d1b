//! The engine's cases. Spawning is not timed.

use crate::{Case, graph, populate, scattered, timed};
use affectgraph::{Event, Handle, Program, World};
use std::time::Duration;

const SENTIMENT: &str = r#""Bond": Sentiment(range: (0, 1e6))"#;
const OVER_ALL: &str = r#""Bond": Sentiment(range: (0, 1e6), over: All)"#;
const MEMORY: &str = r#""Bond": Memory(range: (0, 1e6), hold: 1000)"#;

pub const CASES: &[Case] = &[
    ("n characters rank n exclusive seats alike (n by n)", 100, seats),
    ("one mind learns about n subjects", 2000, |count| learn(SENTIMENT, count)),
    ("the same, with over: All", 2000, |count| learn(OVER_ALL, count)),
    ("n neighbours, an event from each, their despawning", 2000, neighbors),
    ("n records in a Memory, about n subjects", 2000, |count| learn(MEMORY, count)),
    ("n records in a Memory, about one", 5000, records),
    ("forget, one id at a time, in one mind", 2000, forget_in_one),
    ("forget, one id at a time, in n minds", 2000, forget_in_crowd),
];

fn program(node: &str) -> Program {
    let edges = r#"Push(from: "Meet", to: "Bond", weight: 0.1), Push(from: "Bond", to: "Joy", weight: 1e-6)"#;
    Program::read(&graph(&format!(r#"{node}, "Joy": Emotion()"#), edges)).unwrap()
}

fn things(world: &mut World, count: usize) -> Vec<Handle> {
    (0..count).map(|index| world.spawn_thing(scattered(index), &[]).unwrap()).collect()
}

fn meet(world: &mut World, who: Handle, subjects: &[Handle]) {
    let meet = Event::new(world.program().stimulus("Meet").unwrap()).target(who);
    subjects.iter().for_each(|subject| _ = world.send(meet.actor(*subject)).unwrap());
}

fn seats(count: usize) -> Duration {
    let plan = r#""Plan": Choice(every: 0, options: {"Sit": (score: "near(target)", among: Near, exclusive: true)})"#;
    let (mut world, cast) = populate(Program::read(&graph(plan, "")).unwrap(), count);
    let seats = things(&mut world, count).into_iter().zip(1..);
    let seats: Vec<_> = seats.map(|(seat, rank)| (seat, rank as f32 / count as f32)).collect();
    cast.iter().for_each(|who| world.set_neighbors(*who, &seats).unwrap());
    let time = timed(|| world.step());
    let plan = world.program().node("Plan").unwrap();
    assert!(cast.iter().all(|who| world.pick(*who, plan).unwrap().subject.is_some()));
    time
}

fn learn(node: &str, count: usize) -> Duration {
    let (mut world, cast) = populate(program(node), 1);
    let things = things(&mut world, count);
    timed(|| {
        meet(&mut world, cast[0], &things);
        world.step_by(60);
    })
}

fn neighbors(count: usize) -> Duration {
    let (mut world, cast) = populate(program(SENTIMENT), 1);
    let things = things(&mut world, count);
    timed(|| {
        things.iter().for_each(|thing| world.set_nearness(cast[0], *thing, 0.5).unwrap());
        meet(&mut world, cast[0], &things);
        world.step();
        things.iter().for_each(|thing| world.despawn(*thing).unwrap());
    })
}

fn records(count: usize) -> Duration {
    let (mut world, cast) = populate(program(MEMORY), 2);
    timed(|| {
        for _ in 0..count {
            meet(&mut world, cast[0], &cast[1..]);
            world.step();
        }
    })
}

fn forget_in_one(count: usize) -> Duration {
    let (mut world, cast) = populate(program(OVER_ALL), 1);
    let things = things(&mut world, count);
    meet(&mut world, cast[0], &things);
    timed(|| things.iter().for_each(|thing| world.forget(&[thing.id()])))
}

fn forget_in_crowd(count: usize) -> Duration {
    let (mut world, cast) = populate(program(SENTIMENT), count);
    let things = things(&mut world, count);
    cast.iter().zip(&things).for_each(|(who, thing)| meet(&mut world, *who, &[*thing]));
    timed(|| things.iter().for_each(|thing| world.forget(&[thing.id()])))
}
