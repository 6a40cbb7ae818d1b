//! A patch changes the rules from now on, and never the past.

use crate::{assert_near, get, node, program, read, state, who, world};
use affectgraph::{Changed, Dropped, Event, Id, Migration, Notice, Program, Tick, World};

fn mind(fields: &str) -> Program {
    program(&format!(r#""Gift": Stimulus(), "Liking": {fields}"#), r#"Push(from: "Gift", to: "Liking", weight: 1)"#)
}

fn give(world: &mut World, giver: u64, intensity: f32) {
    let gift = Event::new(world.program().stimulus("Gift").unwrap()).intensity(intensity);
    world.send(gift.actor(who(world, giver)).target(who(world, 1))).unwrap();
}

fn liking(world: &World, toward: u64) -> f32 {
    world.feeling(who(world, 1), node(world, "Liking"), Id(toward)).unwrap()
}

/// Character 1 was given a gift of 0.8 by thing 2 this many seconds ago.
fn gifted(fields: &str, seconds: u64) -> World {
    let mut world = world(mind(fields));
    world.spawn_thing(Id(2), &["apple"]).unwrap();
    give(&mut world, 2, 0.8);
    world.step_by(seconds);
    world
}

/// The world under another program, by `reload` and by `restore`.
fn patched(world: &World, program: Program) -> [(World, Migration); 2] {
    let (mut reloaded, mut restored) = (world.clone(), World::new(program.clone(), world.tick_length()).unwrap());
    let migrations = [reloaded.reload(program).unwrap(), restored.restore(&world.snapshot()).unwrap()];
    let [first, second] = migrations;
    [(reloaded, first), (restored, second)]
}

#[test]
fn feelings_and_records_go_on_from_where_they_are() {
    for (old, age, new, now, wait, later) in [
        ("Sentiment(decay: Never)", 36_000, "Sentiment(decay: HalfLife(3600))", 0.8, 3600, 0.4),
        ("Sentiment(decay: HalfLife(100))", 200, "Sentiment(decay: Never)", 0.2, 1000, 0.2),
        ("Sentiment(decay: HalfLife(100))", 100, "Sentiment(decay: Linear(0.001))", 0.4, 100, 0.3),
        ("Sentiment(decay: HalfLife(10))", 10, "Sentiment(decay: HalfLife(10), hold: 30)", 0.4, 30, 0.2),
        ("Sentiment(decay: HalfLife(10), hold: 99)", 50, "Sentiment(decay: HalfLife(10))", 0.8, 10, 0.4),
        ("Memory(hold: 10, fade: 100)", 60, "Memory(hold: 1000, fade: 10)", 0.4, 4, 0.08),
        ("Memory(hold: 10)", 20, "Memory(hold: 1000)", 0.0, 1, 0.0),
        ("Memory(hold: 100)", 50, "Memory(hold: 60)", 0.8, 10, 0.0),
        ("Memory(hold: 100)", 50, "Memory(hold: 10, fade: 10)", 0.8, 5, 0.4),
    ] {
        for (mut world, migration) in patched(&gifted(old, age), mind(new)) {
            assert!(migration.is_empty(), "{migration}");
            assert_near(liking(&world, 2), now);
            world.step_by(wait);
            assert_near(liking(&world, 2), later);
        }
    }
}

#[test]
fn a_longer_tick_moves_no_feeling() {
    for fields in ["Sentiment(decay: HalfLife(3))", "Memory(hold: 0, fade: 6)"] {
        let mut world = World::new(mind(fields), Tick::seconds(10.0)).unwrap();
        world.restore(&gifted(fields, 3).snapshot()).unwrap();
        assert_near(liking(&world, 2), 0.4);
    }
}

#[test]
fn a_narrower_range_clamps_feelings_and_says_so() {
    for (world, migration) in
        patched(&gifted("Sentiment(decay: Never)", 1), mind("Sentiment(range: (0, 0.5), decay: Never)"))
    {
        assert_eq!((liking(&world, 2), migration.clamped), (0.5, vec![("Liking".into(), 1)]));
    }
}

#[test]
fn a_feeling_within_a_narrower_range_stays_although_its_standing_is_clamped() {
    let mut world = gifted("Sentiment(range: (-1, 1), decay: Never)", 1);
    world.set_standing(who(&world, 1), node(&world, "Liking"), Id(2), Some(-0.9)).unwrap();
    for (world, _) in patched(&world, mind("Sentiment(range: (-0.3, 0.3), decay: Never)")) {
        assert_near(liking(&world, 2), -0.1);
    }
}

#[test]
fn a_wider_range_leaves_alone_what_subjects_with_the_same_tags_share() {
    // The apple with a standing of -1 is taught 1.6, of which the other apples can show only 1.
    let mut world = gifted("Sentiment(range: (-1, 1), decay: Never, per: Tags)", 1);
    world.set_standing(who(&world, 1), node(&world, "Liking"), Id(2), Some(-1.0)).unwrap();
    give(&mut world, 2, 0.8);
    for (world, migration) in patched(&world, mind("Sentiment(range: (-9, 9), decay: Never, per: Tags)")) {
        assert_near(liking(&world, 2), 0.6);
        assert_eq!(migration.clamped, [("Liking".into(), 1)]);
    }
}

#[test]
fn another_total_is_reported() {
    for (world, migration) in patched(&gifted("Memory()", 1), mind("Memory(total: Count)")) {
        assert_eq!((get(&world, "Liking"), migration.changed), (1.0, vec![Changed::Total("Liking".into())]));
    }
}

#[test]
fn another_per_carries_over_what_was_learned() {
    let mut world = gifted("Sentiment(decay: Never)", 5);
    for (id, tags) in [(3, &["apple"][..]), (4, &["apple"]), (5, &[])] {
        world.spawn_thing(Id(id), tags).unwrap();
    }
    give(&mut world, 3, 0.4);
    give(&mut world, 5, 0.1);
    for (world, migration) in patched(&world, mind("Sentiment(decay: Never, per: Tags)")) {
        let again = patched(&world, mind("Sentiment(decay: Never)"));
        for (world, migration) in [(world, migration)].into_iter().chain(again) {
            assert_eq!(migration.changed, [Changed::Per("Liking".into())]);
            [(2, 0.6), (3, 0.6), (4, 0.6), (5, 0.1)]
                .into_iter()
                .for_each(|(id, it)| assert_near(liking(&world, id), it));
        }
    }
}

fn tribe(archetype: &str) -> Program {
    read(&format!(r#"nodes: {{"Liking": Sentiment(range: (-1, 1))}}, archetypes: {{{archetype}}}"#))
}

#[test]
fn characters_get_their_archetypes_new_tags_and_keep_their_own() {
    let mut world = World::new(tribe(r#""Orc": (tags: ["orc", "green", "loud"])"#), Tick::per_second(1)).unwrap();
    let orc = world.spawn(Id(2)).archetype("Orc").tag("loud").finish().unwrap();
    let ann = world.spawn(Id(1)).standing("Liking", "@raider", -0.5).finish().unwrap();
    world.set_nearness(ann, orc, 1.0).unwrap();
    for (world, migration) in patched(&world, tribe(r#""Orc": (tags: ["orc", "raider"])"#)) {
        assert_eq!(migration.changed, [Changed::Tags("Orc".into())]);
        let tags = ["orc", "raider", "loud", "green"].map(|tag| world.has_tag(who(&world, 2), tag).unwrap());
        assert_eq!((tags, get(&world, "Liking")), ([true, true, true, false], -0.5));
    }
}

#[test]
fn an_archetype_that_comes_back_has_its_characters_again() {
    let spelled =
        |name: &str, standing: f32| tribe(&format!(r#""{name}": (sentiments: {{"Liking": {{"@elf": {standing}}}}})"#));
    let mut world = World::new(spelled("Orc", -0.5), Tick::per_second(1)).unwrap();
    world.spawn(Id(1)).archetype("Orc").finish().unwrap();
    world.spawn_thing(Id(2), &["elf"]).unwrap();
    assert_eq!(world.reload(spelled("Ork", -0.5)).unwrap().dropped, [Dropped::Archetype("Orc".into())]);
    assert_eq!(liking(&world, 2), 0.0);
    assert!(world.restore(&world.snapshot()).unwrap().is_empty());
    for (mut world, migration) in patched(&world, spelled("Orc", -0.5)) {
        assert_eq!((liking(&world, 2), migration.changed), (-0.5, vec![Changed::Regained("Orc".into())]));
        assert_eq!(world.reload(spelled("Orc", -1.0)).unwrap().changed, [Changed::Standings("Orc".into())]);
    }
}

#[test]
fn a_pick_that_a_patch_rules_out_ends_with_a_notice() {
    let choices = |yields: &str| {
        let options = r#"options: {"Go": (score: "1")}"#;
        program(&format!(r#""Urge": Choice({options}), "Plan": Choice({options}, yields_to: [{yields}])"#), "")
    };
    let mut world = world(choices(""));
    world.step();
    assert_eq!(world.drain_outbox().len(), 2);
    for (mut world, migration) in patched(&world, choices(r#""Urge""#)) {
        assert_eq!((state(&world, "Plan"), migration.changed), ("Nothing", vec![Changed::Picks("Plan".into())]));
        assert!(matches!(Vec::from_iter(world.drain_outbox())[..], [Notice::Pick(pick)] if pick.state == 1));
    }
}
