//! The same inputs give the same bits and the same notices, however the work is done.

use crate::{
    plays::{Move, Play, acting_graph},
    properties::social_play,
    random::{self, Action, CHARACTERS, TAGS, handle, notices, perform},
};
use affectgraph::{Id, InstructionSet, Program, World, graph::Graph};
use proptest::prelude::*;

fn any_graph() -> impl Strategy<Value = Graph> {
    prop_oneof![1 => random::core_graph(), 2 => random::whole_graph(), 1 => acting_graph()]
}

/// Adds characters with varied values, whose ids follow the cast's.
fn add_extras(world: &mut World, ids: std::ops::Range<u64>) {
    let program = world.program().clone();
    for id in ids {
        let level = |name, step| random::level(program.graph(), name, (id * step % 97) as f64 / 97.0);
        world.spawn(Id(100 + id)).with("N0", level("N0", 13)).with("N4", level("N4", 29)).finish().unwrap();
    }
}

/// A social play's cast in a crowd, who are spawned in the given order and have neighbours both close by and far off.
fn social_crowd(play: &Play, count: u64, is_reversed: bool) -> World {
    // In a crowd the cast gets so many records that it would take minutes to recall them.
    let mut graph = play.graph.clone();
    graph.remove_node("Talk").unwrap();
    let mut world = World::new(Program::compile(&graph).unwrap(), play.tick).unwrap();
    world.set_seed(play.seed);
    let mut ids: Vec<u64> = (0..TAGS.len() as u64).chain(100..100 + count).collect();
    if is_reversed {
        ids.reverse();
    }
    for id in ids {
        match id.checked_sub(100) {
            Some(extra) => add_extras(&mut world, extra..extra + 1),
            None => _ = random::spawn(&mut world, id as usize),
        }
    }
    for extra in 0..count {
        let [who, next, far] = [0, 1, count / 2].map(|step| world.handle(Id(100 + (extra + step) % count)).unwrap());
        let member = handle(&world, extra as usize % TAGS.len());
        world.set_neighbors(who, &[(next, 0.9), (far, 0.6), (member, 0.3)]).unwrap();
    }
    world
}

/// Makes some of a play's moves, with no wait longer than three ticks.
fn outcome(mut world: World, play: &Play, moves: usize, is_batched: bool) -> (u64, Vec<(Id, String)>) {
    let mut heard = Vec::new();
    for next in play.moves.iter().take(moves) {
        match next {
            Move::Act(Action::Wait(ticks)) if is_batched => world.step_by(*ticks.min(&3)),
            Move::Act(Action::Wait(ticks)) => (0..*ticks.min(&3)).for_each(|_| world.step()),
            _ => next.apply(&mut world),
        }
        heard.extend(notices(&mut world));
    }
    (world.digest(), heard)
}

proptest! {
    #![proptest_config(random::seeded(4))]

    #[test]
    fn in_a_social_crowd_across_instruction_sets_places_and_batches(play in social_play()) {
        let start = social_crowd(&play, 70, false);
        let expected = outcome(start.clone(), &play, 60, false);
        for set in &InstructionSet::available()[1..] {
            let mut world = start.clone();
            world.set_instruction_set(*set);
            prop_assert!(outcome(world, &play, 60, false) == expected, "{set} differs");
        }
        prop_assert!(outcome(social_crowd(&play, 70, true), &play, 60, false) == expected, "the order of spawning counts");
        prop_assert!(outcome(start, &play, 60, true) == expected, "batches count");
    }
}

proptest! {
    #![proptest_config(random::seeded(40))]

    #[test]
    fn across_instruction_sets(graph in any_graph(), tick in random::tick(), script in random::script()) {
        let program = Program::compile(&graph)?;
        let play = |instructions| {
            let mut world = random::cast(&program, tick);
            world.set_instruction_set(instructions);
            add_extras(&mut world, 0..70);
            let natures: Vec<f32> = (0..CHARACTERS + 70).map(|index| index as f32 / 50.0 - 0.2).collect();
            world.set_all(program.node("N0").unwrap(), &natures).unwrap();
            script.iter().for_each(|action| perform(&mut world, action));
            (world.digest(), notices(&mut world))
        };
        let sets = InstructionSet::available();
        let widest = play(sets[0]);
        for set in &sets[1..] {
            prop_assert!(play(*set) == widest, "{set} differs from {}", sets[0]);
        }
    }

    #[test]
    fn in_single_steps_or_in_batches(graph in any_graph(), tick in random::tick(), script in random::script()) {
        let mut single = random::cast(&Program::compile(&graph)?, tick);
        add_extras(&mut single, 0..70);
        let mut batched = single.clone();
        for action in &script {
            perform(&mut single, action);
            match action {
                Action::Wait(ticks) => batched.step_by(*ticks),
                _ => perform(&mut batched, action),
            }
        }
        prop_assert_eq!(single.digest(), batched.digest());
        prop_assert_eq!(notices(&mut single), notices(&mut batched));
    }

    #[test]
    fn written_one_by_one_or_in_bulk(graph in any_graph(), tick in random::tick()) {
        let program = Program::compile(&graph)?;
        let mut single = random::cast(&program, tick);
        add_extras(&mut single, 0..70);
        let (mut bulk, everyone) = (single.clone(), single.characters().collect::<Vec<_>>());
        for (name, node) in program.nodes().filter(|(name, _)| graph.is_settable(name)) {
            let values: Vec<f32> =
                (0..everyone.len()).map(|index| random::level(&graph, name, index as f64 / 60.0 - 0.1)).collect();
            bulk.set_all(node, &values)?;
            everyone.iter().zip(&values).try_for_each(|(who, value)| single.set(*who, node, *value))?;
            prop_assert_eq!(single.digest(), bulk.digest(), "after {}", name);
            single.step();
            bulk.step();
        }
    }

    #[test]
    fn wherever_a_character_is_stored(graph in any_graph(), tick in random::tick(), script in random::script()) {
        let program = Program::compile(&graph)?;
        let mut alone = random::cast(&program, tick);
        let mut crowded = World::new(program, tick)?;
        add_extras(&mut crowded, 0..127);
        for subject in (0..TAGS.len()).rev() {
            random::spawn(&mut crowded, subject);
        }
        let first_row = crowded.index_of(handle(&crowded, 0))?;
        let mut extras = (100..227).map(Id);
        for (index, action) in script.iter().enumerate() {
            perform(&mut alone, action);
            perform(&mut crowded, action);
            if index % 6 == 5 {
                crowded.despawn(crowded.handle(extras.next().unwrap()).unwrap())?;
            }
        }
        prop_assert_ne!(crowded.index_of(handle(&crowded, 0))?, first_row);
        for id in extras {
            crowded.despawn(crowded.handle(id).unwrap())?;
        }
        prop_assert_eq!(alone.digest(), crowded.digest());
        // The extras' notices may fill the outbox, which drops the oldest.
        let mut of_cast = notices(&mut crowded);
        of_cast.retain(|notice| notice.0 < Id(100));
        let expected = notices(&mut alone);
        prop_assert!(expected == of_cast || crowded.dropped_notices() > 0 && expected.ends_with(&of_cast));
    }
}

proptest! {
    #![proptest_config(random::seeded(4))]

    #[test]
    fn across_thread_counts(graph in random::whole_graph(), tick in random::tick(), script in random::script()) {
        let mut start = random::cast(&Program::compile(&graph)?, tick);
        // Enough blocks for even a single tick to be shared out.
        add_extras(&mut start, 0..20_000);
        let play = |threads| {
            let mut world = start.clone();
            world.set_threads(threads).unwrap();
            for action in &script {
                match action {
                    Action::Wait(ticks) => world.step_by(ticks % 4),
                    _ => perform(&mut world, action),
                }
            }
            world.step();
            world.step_by(12);
            (world.digest(), notices(&mut world))
        };
        let one = play(1);
        for threads in [2, 5] {
            prop_assert!(play(threads) == one, "{threads} threads differ from one");
        }
    }
}

proptest! {
    #![proptest_config(random::seeded(2))]

    #[test]
    fn in_a_social_crowd_across_thread_counts(play in social_play()) {
        let start = social_crowd(&play, 1000, false);
        let with = |threads| {
            let mut world = start.clone();
            world.set_threads(threads).unwrap();
            outcome(world, &play, 20, true)
        };
        prop_assert!(with(5) == with(1));
    }
}
