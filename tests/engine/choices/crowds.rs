//! A crowd in a ring that competes for apples and teases its neighbours.

use crate::graph;
use affectgraph::{Event, Id, InstructionSet, Notice, Program, Tick, World};
use std::collections::BTreeSet;

/// Characters are spawned in the order given. There is an apple for every four.
fn orchard(ids: impl ExactSizeIterator<Item = u64>) -> World {
    let graph = graph(
        r#""Hunger": Drive(rest: 1, decay: Linear(0.2)), "Anger": Emotion(decay: HalfLife(1)),
        "Grudge": Sentiment(decay: Never, capacity: 2), "Temper": Trait(), "Eat": Stimulus(),
        "Tease": Stimulus(requires: [(that: "target.Anger < 0.5")]),
        "Reflex": Choice(options: {"Fume": (score: "Anger - 0.6", lasts: 0.2, cooldown: 1)}, every: 0),
        "Plan": Choice(every: 0.2, randomness: 0.2, commitment: 0.1, yields_to: ["Reflex"], options: {
            "Eat": (score: "Hunger * (near(target) < 1)", among: Near, perform: "Eat", lasts: 0.4, exclusive: true),
            "Tease": (score: "0.3 * (near(target) == 1)", among: Near, perform: "Tease", witnessed: true, lasts: 0.2, max_in_a_row: 2),
            "Answer": (score: "Temper * Grudge", among: Known("Grudge"), perform: "Tease", lasts: 0.2, cooldown: 0.5)})"#,
        r#"Push(from: "Eat", to: "Hunger", weight: -0.6, on: Actor), Push(from: "Tease", to: "Anger", weight: 0.4),
        Push(from: "Tease", to: "Anger", weight: 0.1, on: Witness), Push(from: "Tease", to: "Grudge", weight: 0.3),
        Push(from: "Tease", to: "Temper", weight: 0.01)"#,
    );
    let mut world = World::new(Program::compile(&graph).unwrap(), Tick::per_second(10)).unwrap();
    let (count, cast) = (ids.len() as u64, ids.map(|id| world.spawn(Id(id)).finish().unwrap()).collect::<Vec<_>>());
    let apples: Vec<_> = (0..count / 4).map(|apple| world.spawn_thing(Id(count + apple), &[]).unwrap()).collect();
    for who in cast {
        let id = who.id().0;
        let [left, right] = [count - 1, 1].map(|step| world.handle(Id((id + step) % count)).unwrap());
        world.set_neighbors(who, &[(left, 1.0), (right, 1.0), (apples[id as usize / 4], 0.5)]).unwrap();
    }
    world
}

/// A pick's tick, character, state and subject.
type Made = (u64, Id, usize, Option<Id>);

fn outcome(mut world: World) -> (u64, Vec<Made>) {
    world.step_by(40);
    let plain =
        |notice| if let Notice::Pick(it) = notice { Some((it.tick, it.who.id(), it.state, it.subject)) } else { None };
    (world.digest(), world.drain_outbox().filter_map(plain).collect())
}

#[test]
fn no_apple_ever_has_two_eaters() {
    let (mut world, mut states) = (orchard((0..200_u32).map(u64::from)), BTreeSet::new());
    let plan = world.program().node("Plan").unwrap();
    for _ in 0..100 {
        world.step();
        let mut eaten = BTreeSet::new();
        for pick in world.characters().map(|who| world.pick(who, plan).unwrap()) {
            assert!(pick.state != 0 || eaten.insert(pick.subject), "{pick:?}");
            states.insert(pick.state);
        }
    }
    assert_eq!(states.len(), 4, "every state was entered");
}

#[test]
fn bits_are_equal_across_instruction_sets_and_orders_of_spawning() {
    let expected = outcome(orchard((0..200_u32).map(u64::from)));
    for set in InstructionSet::available().iter() {
        let mut shuffled = orchard((0..200_u32).map(|id| u64::from(id * 77 % 200)));
        shuffled.set_instruction_set(*set);
        assert!(outcome(shuffled) == expected, "{set}");
    }
}

#[test]
fn bits_are_equal_across_thread_counts() {
    let start = orchard((0..2004_u32).map(u64::from));
    let expected = outcome(start.clone());
    for threads in [2, 5] {
        let mut world = start.clone();
        world.set_threads(threads).unwrap();
        assert!(outcome(world) == expected, "{threads} threads differ from one");
    }
}

#[test]
fn steady_ticks_allocate_nothing() {
    let (mut world, mut picks) = (orchard((0..72_u32).map(u64::from)), 0);
    let mut frames = |count| {
        picks = 0;
        for _ in 0..count {
            world.step();
            picks += world.drain_outbox().count();
        }
    };
    assert!(allocation_counter::measure(|| frames(2000)).count_total > 0, "the first frames make their room");
    assert_eq!(allocation_counter::measure(|| frames(300)).count_total, 0);
    assert!(picks > 300);
}

/// The best pair of a free character and a free seat is matched first, then the best of the rest, and so on.
#[test]
fn seats_go_to_the_highest_scores() {
    for (characters, seats, are_alike) in [(50, 40, true), (40, 90, true), (70, 70, false)] {
        let nodes = r#""Plan": Choice(options: {"Sit": (score: "near(target)", among: Near, exclusive: true)})"#;
        let mut world = World::new(Program::compile(&graph(nodes, "")).unwrap(), Tick::per_second(1)).unwrap();
        let cast: Vec<_> = (0..characters).map(|id| world.spawn(Id(id)).finish().unwrap()).collect();
        let seats: Vec<_> = (0..seats).map(|seat| world.spawn_thing(Id(1000 + seat), &[]).unwrap()).collect();
        // No two scores are equal.
        let mut ranks: Vec<usize> = (1..=cast.len() * seats.len()).collect();
        if !are_alike {
            fastrand::Rng::with_seed(5).shuffle(&mut ranks);
        }
        let pairs = seats.iter().flat_map(|seat| cast.iter().map(move |who| (*who, *seat)));
        let mut pairs: Vec<_> = ranks.into_iter().zip(pairs).collect();
        pairs.iter().for_each(|(rank, (who, seat))| world.set_nearness(*who, *seat, *rank as f32 / 8192.0).unwrap());
        world.step();
        pairs.sort_by_key(|(rank, _)| std::cmp::Reverse(*rank));
        let mut expected = vec![None; cast.len()];
        for (_, (who, seat)) in pairs {
            if expected[who.id().0 as usize].is_none() && !expected.contains(&Some(seat.id())) {
                expected[who.id().0 as usize] = Some(seat.id());
            }
        }
        let plan = world.program().node("Plan").unwrap();
        assert_eq!(cast.iter().map(|who| world.pick(*who, plan).unwrap().subject).collect::<Vec<_>>(), expected);
    }
}

/// The counter sees the caller's thread, which runs the same code as the others and also hands out the work.
#[test]
fn nor_do_batches_on_several_threads() {
    let mut world = orchard((0..1000_u32).map(u64::from));
    world.set_threads(2).unwrap();
    let tease = Event::new(world.program().stimulus("Tease").unwrap()).intensity(0.01);
    let lists: Vec<(_, Vec<_>)> =
        world.characters().map(|who| (who, world.neighbors(who).unwrap().collect())).collect();
    let mut frames = || {
        for frame in 0..20 {
            world.set_neighbors_batch(lists.iter().map(|(who, near)| (*who, &near[..2 + frame % 2]))).unwrap();
            world.send_batch(lists.iter().map(|(who, near)| tease.actor(near[0].0).target(*who))).unwrap();
            world.step();
            world.drain_outbox().for_each(drop);
        }
    };
    let mut counts = std::iter::repeat_with(|| allocation_counter::measure(&mut frames).count_total).take(50);
    assert!(counts.next().unwrap() > 0, "the first frames make their room");
    // Each thread's buffers grow to the largest share that it happens to get.
    assert!(counts.any(|count| count == 0));
}
