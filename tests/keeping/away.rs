//! Characters who leave a world, age, and come back.

use crate::{
    assert_near,
    fixtures::{bitten, empty},
    get, node, program, set, state,
    stirring::{idle, shipped, stirred, worst_error},
    who, world,
};
use affectgraph::{Error, Event, Id, Tick, World};
use std::time::Duration;

fn pass(world: &mut World, seconds: u64) {
    world.catch_up(&[who(world, 1)], Duration::from_secs(seconds)).unwrap();
}

#[test]
fn an_import_keeps_its_ages_and_the_neighbours_who_are_there() {
    let (mut home, _) = bitten();
    let (ann, digest) = (home.export(&[who(&home, 1)]).unwrap(), home.digest());
    assert!(matches!(home.import(&ann), Err(Error::IdTaken(Id(1)))) && home.digest() == digest);
    for (neighbor, dread) in [(None, 0.0), (Some("wolf"), 0.375), (Some("sheep"), 0.25)] {
        let mut world = empty();
        neighbor.map(|tag| world.spawn_thing(Id(9), &[tag]).unwrap());
        world.import(&ann).unwrap();
        assert_near(get(&world, "Dread"), dread);
        world.step_by(56);
        assert_eq!(get(&world, "Wounds"), 2.0);
        world.step();
        assert_eq!(get(&world, "Wounds"), 0.0);
    }
}

#[test]
fn an_import_gives_up_a_subject_that_another_has_claimed() {
    let (mut world, _) = bitten();
    let ann = world.export(&[who(&world, 1)]).unwrap();
    world.despawn(who(&world, 1)).unwrap();
    let rival = world.spawn(Id(3)).archetype("Guard").finish().unwrap();
    world.set_nearness(rival, who(&world, 9), 1.0).unwrap();
    world.step();
    world.import(&ann).unwrap();
    assert_eq!((state(&world, "Plan"), world.state(rival, node(&world, "Plan")).unwrap()), ("Nothing", "Watch"));
}

#[test]
fn a_catch_up_ages_one_character_and_tells_of_its_labels_once() {
    let (mut world, _) = bitten();
    world.drain_outbox().count();
    pass(&mut world, 6);
    assert_near(get(&world, "Fear"), 0.05);
    assert_near(get(&world, "Dread"), 0.125 + 0.0625);
    assert_eq!(world.drain_outbox().len(), 1);
    assert_eq!((state(&world, "Face"), world.ticks()), ("Calm", 5));
    world.step_by(50);
    assert_eq!(get(&world, "Wounds"), 2.0);
    world.step();
    assert_eq!(get(&world, "Wounds"), 0.0);
    world.catch_up(&[who(&world, 1)], Duration::MAX).unwrap();
    assert_eq!(["Fear", "Gloom", "Dread"].map(|name| get(&world, name)), [0.0, 0.0, 0.125]);
}

#[test]
fn days_pass_for_slow_nodes_and_steady_pushes() {
    let nodes = r#""One": Signal(value: 1), "Grief": Mood(decay: HalfLife(86400)), "Hunger": Drive(), "Trust": Sentiment(decay: Never)"#;
    let edges = r#"Push(from: "One", to: "Hunger", weight: 1e-6), Push(from: "One", to: "Trust", weight: 2e-6)"#;
    let mut world = world(program(nodes, edges));
    let friend = world.spawn_thing(Id(2), &[]).unwrap();
    world.set_nearness(who(&world, 1), friend, 1.0).unwrap();
    set(&mut world, "Grief", 0.8);
    pass(&mut world, 3 * 86_400);
    [("Grief", 0.1), ("Hunger", 0.2592), ("Trust", 0.5184)]
        .into_iter()
        .for_each(|(name, value)| assert_near(get(&world, name), value));
}

#[test]
fn a_loop_that_settles_in_short_ticks_settles_in_long_ones() {
    // A = 0.5 − 2 B and B = 2 A give A = 0.1. Over three days, Tally gathers 0.2592 of that, ten times over.
    let nodes = r#""A": Mood(rest: 0.5, decay: HalfLife(60)), "B": Mood(decay: HalfLife(60)), "Tally": Drive()"#;
    let edges = r#"Rest(from: "B", to: "A", weight: -2), Rest(from: "A", to: "B", weight: 2), Push(from: "A", to: "Tally", weight: 1e-5)"#;
    let mut world = world(program(nodes, edges));
    pass(&mut world, 3 * 86_400);
    assert_near(get(&world, "A"), 0.1);
    assert!((get(&world, "Tally") - 0.2592).abs() < 0.001, "{}", get(&world, "Tally"));
}

/// Character 1 of a world that ticks 60 times a second.
fn at_60_hz(nodes: &str, edges: &str) -> World {
    let mut world = World::new(program(nodes, edges), Tick::per_second(60)).unwrap();
    world.spawn(Id(1)).finish().unwrap();
    world
}

#[test]
fn a_steady_memory_stays_full_and_feeds_what_rests_on_it() {
    // One record a second, each held for a minute, is 60.
    let nodes = r#""One": Signal(value: 1), "Seen": Memory(range: (0, 100)), "Cheer": Mood()"#;
    let mut world =
        at_60_hz(nodes, r#"Push(from: "One", to: "Seen", weight: 1), Rest(from: "Seen", to: "Cheer", weight: 0.01)"#);
    pass(&mut world, 86_400);
    assert_eq!(get(&world, "Seen"), 60.0);
    assert_near(get(&world, "Cheer"), 0.6);
    // It goes on without a gap or a double.
    for _ in 0..200 {
        world.step();
        assert_eq!(get(&world, "Seen"), 60.0);
    }
    let nodes = r#""One": Signal(value: 1), "Seen": Memory(range: (0, 1000), hold: 600)"#;
    let mut world = at_60_hz(nodes, r#"Push(from: "One", to: "Seen", weight: 1)"#);
    pass(&mut world, 3600);
    assert_eq!(get(&world, "Seen"), 600.0);
}

#[test]
fn a_long_hold_ends_on_time() {
    let nodes = r#""Loss": Stimulus(), "Grief": Emotion(decay: HalfLife(600), hold: 86400)"#;
    let mut world = at_60_hz(nodes, r#"Push(from: "Loss", to: "Grief", weight: 1)"#);
    world.send(Event::new(world.program().stimulus("Loss").unwrap()).target(who(&world, 1))).unwrap();
    pass(&mut world, 87_264);
    assert_near(get(&world, "Grief"), 0.5_f32.powf(864.0 / 600.0));
}

#[test]
fn an_act_ends_when_its_time_is_up_and_a_goal_when_it_loses() {
    let nodes = r#""Guilt": Drive(), "Hunger": Emotion(decay: Linear(0.001)), "Meals": Drive(range: (0, 1000)),
        "Deed": Choice(options: {"Steal": (score: "1", lasts: 1)}), "Stealing": Formula(is: "Deed is 'Steal'"),
        "Aim": Choice(options: {"Eat": (score: "Hunger - 0.5")}), "Eating": Formula(is: "Aim is 'Eat'")"#;
    let mut world = at_60_hz(
        nodes,
        r#"Push(from: "Stealing", to: "Guilt", weight: 0.01), Push(from: "Eating", to: "Meals", weight: 1)"#,
    );
    set(&mut world, "Hunger", 1.0);
    world.step_by(15);
    assert_eq!((world.drain_outbox().count(), state(&world, "Deed"), state(&world, "Aim")), (2, "Steal", "Eat"));
    pass(&mut world, 3600);
    assert_eq!((world.drain_outbox().count(), state(&world, "Deed"), state(&world, "Aim")), (2, "Nothing", "Nothing"));
    assert_near(get(&world, "Guilt"), 0.01);
    assert!((get(&world, "Meals") - 500.0).abs() < 2.0, "{}", get(&world, "Meals"));
}

#[test]
fn neighbours_beyond_a_capacity_push_out_one_another_and_not_the_strongest() {
    let nodes = r#""On": Signal(value: 1), "Liking": Sentiment(decay: Never, capacity: 2)"#;
    let mut world = at_60_hz(nodes, r#"Push(from: "On", to: "Liking", weight: 0.033)"#);
    let near =
        [(2, 1.0), (3, 0.167), (4, 0.742)].map(|(id, nearness)| (world.spawn_thing(Id(id), &[]).unwrap(), nearness));
    world.set_neighbors(who(&world, 1), &near).unwrap();
    pass(&mut world, 2100);
    let feelings = near.map(|(thing, _)| world.feeling(who(&world, 1), node(&world, "Liking"), thing).unwrap());
    assert!(feelings[0] == 1.0 && feelings[1] + feelings[2] < 0.001, "{feelings:?}");
}

#[test]
fn a_feeling_that_passes_through_zero_in_a_crowd_loses_its_place() {
    // The dislike of 2 is gone after 50 seconds. Then 3 has the only lasting place, and gains 0.005 a second for 50 more.
    let nodes =
        r#""On": Signal(value: 1), "Snub": Stimulus(), "Liking": Sentiment(range: (-1, 1), decay: Never, capacity: 2)"#;
    let edges = r#"Push(from: "On", to: "Liking", weight: 0.005), Push(from: "Snub", to: "Liking", weight: -0.25)"#;
    let mut world = at_60_hz(nodes, edges);
    let near =
        [(2, 1.0), (3, 1.0), (4, 0.05)].map(|(id, nearness)| (world.spawn_thing(Id(id), &[]).unwrap(), nearness));
    world.set_neighbors(who(&world, 1), &near).unwrap();
    world.send(Event::new(world.program().stimulus("Snub").unwrap()).actor(near[0].0).target(who(&world, 1))).unwrap();
    let mut real = world.clone();
    real.step_by(60 * 100);
    pass(&mut world, 100);
    for world in [real, world] {
        let feelings = near.map(|(thing, _)| world.feeling(who(&world, 1), node(&world, "Liking"), thing).unwrap());
        assert!(feelings[0].abs() < 0.001 && (feelings[1] - 0.25).abs() < 0.001, "{feelings:?}");
    }
}

#[test]
fn a_narrow_window_is_not_stepped_over() {
    // The clock is between the two marks for 1,000 seconds.
    let nodes = r#""One": Signal(value: 1), "Clock": Drive(), "Tally": Drive(),
        "Open": Formula(is: "Clock > 0.5 and Clock < 0.51")"#;
    let mut world = at_60_hz(
        nodes,
        r#"Push(from: "One", to: "Clock", weight: 1e-5), Push(from: "Open", to: "Tally", weight: 5e-4)"#,
    );
    pass(&mut world, 200_000);
    assert!((get(&world, "Tally") - 0.5).abs() < 0.01, "{}", get(&world, "Tally"));
}

#[test]
fn a_loop_takes_off_from_almost_nothing() {
    let mut world =
        at_60_hz(r#""Rage": Emotion(decay: HalfLife(100))"#, r#"Push(from: "Rage", to: "Rage", weight: 0.01)"#);
    set(&mut world, "Rage", 1e-12);
    pass(&mut world, 86_400);
    assert_eq!(get(&world, "Rage"), 1.0);
}

#[test]
fn a_loop_that_fades_away_reaches_zero_on_time() {
    // With k = ln 2, the loop fades at the smaller root of r² − k r + 0.01 k, which is 0.01015 a second. It falls below
    // 2⁻⁶⁰ after 60 k / r = 4,098 seconds. Until then Tally rises and Grief is held, and from then Grief falls.
    let nodes = r#""Debt": Drive(), "Worry": Mood(decay: HalfLife(1)), "Owes": Formula(is: "Debt > 0"), "Tally": Drive(),
        "Grief": Emotion(decay: Linear(1e-4), hold: 5)"#;
    let edges = r#"Rest(from: "Debt", to: "Worry", weight: 1), Push(from: "Worry", to: "Debt", weight: -0.01),
        Push(from: "Owes", to: "Tally", weight: 1e-4), Push(from: "Worry", to: "Grief", weight: 1e-6)"#;
    // A thermostat beside it keeps the steps short, so that the catch-up skips ahead by averages.
    let heater = r#""Warmth": Drive(), "Net": Formula(is: "table(Heater, 'On': 2, else: -1)"),
        "Heater": Label(by: Bands(of: "Warmth", from: {"On": 0, "Off": 0.5}), hysteresis: 0.1)"#;
    for (more_nodes, more_edges) in [("", ""), (heater, r#"Push(from: "Net", to: "Warmth", weight: 0.1)"#)] {
        let mut world = at_60_hz(&format!("{nodes}, {more_nodes}"), &format!("{edges}, {more_edges}"));
        ["Debt", "Grief"].into_iter().for_each(|name| set(&mut world, name, 1.0));
        let mut real = world.clone();
        real.step_by(60 * 6000);
        pass(&mut world, 6000);
        for (name, expected) in [("Tally", 0.41), ("Grief", 0.81)] {
            let found = [get(&real, name), get(&world, name)];
            assert!(found.iter().all(|value| (value - expected).abs() < 0.005), "{name}: {found:?} {more_edges}");
        }
    }
}

#[test]
fn what_an_oscillation_feeds_gets_its_average() {
    // The heater is on for a third of the time, since it warms twice as fast as the room cools.
    let nodes = r#""Warmth": Drive(), "Heater": Label(by: Bands(of: "Warmth", from: {"On": 0, "Off": 0.5}), hysteresis: 0.1),
        "Net": Formula(is: "table(Heater, 'On': 2, else: -1)"), "Burning": Formula(is: "Heater is 'On'"), "Bill": Drive()"#;
    let edges = r#"Push(from: "Net", to: "Warmth", weight: 0.1), Push(from: "Burning", to: "Bill", weight: 1e-6)"#;
    let mut world = at_60_hz(nodes, edges);
    pass(&mut world, 1_500_000);
    assert!((get(&world, "Bill") - 0.5).abs() < 0.02, "{}", get(&world, "Bill"));
    world.catch_up(&[who(&world, 1)], Duration::MAX).unwrap();
    assert!(get(&world, "Bill") == 1.0 && (0.39..0.61).contains(&get(&world, "Warmth")));
}

#[test]
fn every_shipped_model_catches_up_close_to_real_ticks() {
    let mut misses = Vec::new();
    // Under a steady signal the panic recipe oscillates for ever, and a catch-up does not keep the phase.
    for (name, program) in shipped().into_iter().filter(|(name, _)| name != "panic") {
        let (world, _) = stirred(&idle(&program), Tick::per_second(4), 5, 12);
        let errors = [60, 3600].map(|seconds| (seconds, worst_error(&world, seconds)));
        misses.extend(errors.iter().filter(|(_, (error, _))| *error > 0.02).map(|miss| format!("{name}: {miss:?}")));
    }
    assert!(misses.is_empty(), "{misses:#?}");
}
