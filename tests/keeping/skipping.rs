//! The whole world skips time.

use crate::{
    away_about::{assert_within, eating, grudging, pair, triggers, wrong},
    get, node, played, program, set, state, who,
};
use affectgraph::{Error, Id, Tick, World, lab::Recording, limits};
use std::time::Duration;

#[test]
fn the_clock_moves_and_records_are_that_much_older() {
    let nodes = r#""Theft": Stimulus(), "Crimes": Memory(hold: 1000, fade: 1000), "Grief": Mood(decay: HalfLife(750))"#;
    let mut world = pair(nodes, r#"Push(from: "Theft", to: "Crimes", weight: 1)"#);
    world.step_by(7);
    wrong(&mut world, "Theft");
    set(&mut world, "Grief", 0.8);
    world.skip(Duration::from_secs_f64(1500.2)).unwrap();
    let record = world.memories(who(&world, 1), node(&world, "Crimes")).unwrap().next().unwrap();
    assert_eq!((world.ticks(), record.age_seconds, record.seconds_left, record.amount), (1507, 1500.0, 500.0, 0.5));
    assert_within(get(&world, "Grief"), 0.2, 1e-5);
    world.step_by(250);
    assert_within(get(&world, "Crimes"), 0.25, 1e-4);
}

#[test]
fn a_time_that_cannot_be_skipped_changes_nothing() {
    let mut world = grudging();
    let digest = world.digest();
    for time in [Duration::MAX, Duration::from_secs_f64(2.0 * limits::AWAY_SECONDS)] {
        assert_eq!(world.skip(time), Err(Error::BadSkip));
    }
    world.skip(Duration::from_secs(0)).unwrap();
    assert_eq!(world.digest(), digest);
}

#[test]
fn triggers_have_their_own_ticks() {
    let mut world = grudging();
    world.skip(Duration::from_secs_f64(1e6)).unwrap();
    assert_eq!(triggers(&mut world), [(2001, Some(Id(2)))]);
    let mut world = eating();
    world.spawn(Id(0)).with("Hunger", 0.25).finish().unwrap();
    world.skip(Duration::from_secs(2200)).unwrap();
    assert_eq!(triggers(&mut world), [500, 1000, 1500, 2000].map(|tick| (tick, None)));
}

#[test]
fn a_trigger_that_never_stops_is_cut_short() {
    let mut world = eating();
    world.skip(Duration::from_secs_f64(limits::AWAY_SECONDS)).unwrap();
    assert!((1000..10_000).contains(&triggers(&mut world).len()));
    assert!(get(&world, "Hunger") < 0.5);
}

/// Six stand in a line, and the first is afraid.
fn line(nodes: &str, edges: &str) -> World {
    let mut world = World::new(program(nodes, edges), Tick::per_second(10)).unwrap();
    let cast = Vec::from_iter((1..=6).map(|id| world.spawn(Id(id)).finish().unwrap()));
    for two in cast.windows(2) {
        world.set_nearness(two[0], two[1], 1.0).unwrap();
        world.set_nearness(two[1], two[0], 1.0).unwrap();
    }
    set(&mut world, "Fear", 1.0);
    world
}

fn panicking() -> World {
    let nodes = r#""Fear": Emotion(decay: HalfLife(30), hold: 200), "Around": Formula(is: "it.Unease", total: Max),
        "Unease": Mood(decay: HalfLife(20)), "Panic": Stimulus(when: "Around > 0.6"), "Scar": Drive()"#;
    let edges = r#"Rest(from: "Fear", to: "Unease", weight: 1), Push(from: "Panic", to: "Fear", weight: 1),
        Push(from: "Around", to: "Scar", weight: 0.002)"#;
    line(nodes, edges)
}

#[track_caller]
fn agrees(start: &World, names: &[&str], skips: &[u64]) {
    for seconds in skips {
        let (mut skipped, mut away, mut real) = (start.clone(), start.clone(), start.clone());
        away.catch_up(&Vec::from_iter(start.characters()), Duration::from_secs(*seconds)).unwrap();
        skipped.skip(Duration::from_secs(*seconds)).unwrap();
        real.step_by(seconds * 10);
        for name in names {
            for (who, aged) in start.characters().flat_map(|who| [(who, &skipped), (who, &away)]) {
                let [found, expected] = [aged, &real].map(|world| world.get(who, node(world, name)).unwrap());
                assert!((found - expected).abs() <= 0.01, "{name} after {seconds} s is {found}, and not {expected}");
            }
        }
        let (found, expected) = (triggers(&mut skipped), triggers(&mut real));
        assert_eq!(found.len(), expected.len());
        found.iter().zip(expected).for_each(|(found, real)| assert!(found.0.abs_diff(real.0) <= 2 + real.0 / 100));
    }
}

#[test]
fn what_spreads_from_mind_to_mind_goes_as_in_real_ticks() {
    let nodes =
        r#""Fear": Emotion(decay: HalfLife(20)), "Around": Formula(is: "it.Fear", total: Mean), "Scar": Drive()"#;
    let edges = r#"Rest(from: "Around", to: "Fear", weight: 0.9), Push(from: "Around", to: "Scar", weight: 0.005)"#;
    agrees(&line(nodes, edges), &["Fear", "Around", "Scar"], &[1, 30, 300, 5000]);
    // What has died away adds nothing more, however long the rest takes.
    let (mut skipped, mut real) = (line(nodes, edges), line(nodes, edges));
    skipped.skip(Duration::from_secs_f64(limits::AWAY_SECONDS)).unwrap();
    real.step_by(50_000);
    assert_within(get(&skipped, "Scar"), get(&real, "Scar"), 0.01);
    agrees(&panicking(), &["Fear", "Unease", "Scar"], &[100, 300, 5000]);
}

#[test]
fn feelings_that_others_read_fade_for_them_too() {
    let nodes = r#""Fear": Emotion(), "Insult": Stimulus(), "Grudge": Sentiment(decay: HalfLife(100)),
        "Hated": Formula(is: "it.Grudge"), "Scar": Drive()"#;
    let mut world =
        line(nodes, r#"Push(from: "Insult", to: "Grudge", weight: 1), Push(from: "Hated", to: "Scar", weight: 0.005)"#);
    wrong(&mut world, "Insult");
    agrees(&world, &["Hated", "Scar"], &[50, 2000]);
}

#[test]
fn a_goal_ends_when_the_pick_that_it_follows_does() {
    let nodes = r#""Fear": Emotion(decay: HalfLife(100)), "Toil": Drive(), "Busy": Formula(is: "Plan is 'Comfort'"),
        "Plan": Choice(options: {
            "Hide": (score: "Fear > 0.25"), "Comfort": (score: "0.5 * (target.Plan is 'Hide')", among: Near)})"#;
    let mut world = line(nodes, r#"Push(from: "Busy", to: "Toil", weight: 0.002)"#);
    world.step_by(30);
    assert_eq!(world.state(who(&world, 2), node(&world, "Plan")).unwrap(), "Comfort");
    agrees(&world, &["Toil"], &[100, 1000]);
    world.skip(Duration::from_secs(1000)).unwrap();
    assert_eq!(state(&world, "Plan"), "Nothing");
}

#[test]
fn a_skip_is_recorded_and_plays_the_same() {
    let mut world = panicking();
    world.record();
    world.step_by(3);
    world.skip(Duration::from_secs(3600)).unwrap();
    world.step_by(3);
    let bytes = world.drain_recording();
    let recording = Recording::from_bytes(&bytes).unwrap();
    assert_eq!(played(&recording.takes()[0]).world().digest(), world.digest());
}

#[test]
fn a_save_after_a_skip_goes_on_the_same() {
    let (mut skipped, mut loaded) = (panicking(), panicking());
    skipped.skip(Duration::from_secs(100)).unwrap();
    loaded.restore(&skipped.snapshot()).unwrap();
    [&mut skipped, &mut loaded].into_iter().for_each(|world| world.skip(Duration::from_secs(100)).unwrap());
    assert_eq!(loaded.digest(), skipped.digest());
}
