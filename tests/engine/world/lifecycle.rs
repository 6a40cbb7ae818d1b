//! Life cycle, archetypes, time, the digest and bulk access.

use crate::{Stage, assert_near, read};
use affectgraph::{Handle, Id, Tick, World};
use std::time::Duration;

pub fn village() -> Stage {
    Stage::of(&read(
        r#"nodes: {
            "Bold": Trait(value: 0.1), "Calm": Trait(), "Dark": Signal(), "Gift": Stimulus(),
            "Love": Sentiment(decay: Never), "Joy": Emotion(), "Twice": Formula(is: "2 * Dark"),
        },
        edges: [
            Rest(from: "Bold", to: "Calm", weight: 0.5), Rest(from: "Bold", to: "Joy", weight: 0.25),
            Push(from: "Gift", to: "Love", weight: 0.5),
        ],
        archetypes: {
            "Guard": (values: {"Bold": 0.5}, spread: {"Bold": 0.2}, tags: ["guard"], sentiments: {"Love": {"@guard": 0.75}}),
        }"#,
    ))
}

fn guard(stage: &mut Stage, id: u64) -> Handle {
    stage.world.spawn(Id(id)).archetype("Guard").finish().unwrap()
}

fn boldness(seed: u64, ids: impl Iterator<Item = u64>) -> Vec<f32> {
    let mut stage = village();
    stage.world.set_seed(seed);
    let guards: Vec<Handle> = ids.map(|id| guard(&mut stage, id)).collect();
    guards.iter().map(|guard| stage.world.get(*guard, stage.node("Bold")).unwrap()).collect()
}

#[test]
fn a_spread_is_triangular_and_depends_on_seed_and_id_alone() {
    let values = boldness(1, 10..2010);
    assert!(values.iter().all(|value| (0.3..=0.7).contains(value)));
    assert!((values.iter().sum::<f32>() / 2000.0 - 0.5).abs() < 0.01);
    // Three quarters of a triangle's area lie within half of its reach.
    assert!((1420..1580).contains(&values.iter().filter(|value| (0.4..0.6).contains(*value)).count()));
    assert!(boldness(1, (10..2010).rev()).iter().rev().eq(&values));
    assert_ne!(boldness(2, 10..2010), values);
}

#[test]
fn a_characters_own_values_and_standings_come_before_its_archetypes() {
    let mut stage = village();
    let other = guard(&mut stage, 3);
    let spawn = stage.world.spawn(Id(4)).with("Bold", 1.0).archetype("Guard");
    stage.ann = spawn.standing("Love", "@guard", 0.25).finish().unwrap();
    stage.bo = other;
    assert_eq!(["Bold", "Calm", "Joy"].map(|node| stage.get(node)), [1.0, 0.5, 0.25]);
    assert_eq!(stage.feeling("Love"), 0.25);
    stage.world.set_standing(stage.ann, stage.node("Love"), "guard", None).unwrap();
    assert_eq!(stage.feeling("Love"), 0.75);
}

#[test]
fn feelings_outlast_their_subject_until_it_is_forgotten() {
    let mut stage = village();
    let (ann, bo, love) = (stage.ann, stage.bo, stage.node("Love"));
    for (who, subject) in [(ann, bo), (bo, ann), (bo, bo)] {
        stage.world.set_nearness(who, subject, 0.5).unwrap();
    }
    stage.send("Gift", 1.0);
    assert_eq!(stage.get("Love"), 0.25);
    stage.world.despawn(bo).unwrap();
    assert_eq!((stage.get("Love"), stage.world.neighbors(ann).unwrap().len()), (0.0, 0));
    assert_eq!(stage.world.feelings(ann, love).unwrap().collect::<Vec<_>>(), [(Id(2), 0.5)]);
    let returned = stage.world.spawn_thing(Id(2), &[]).unwrap();
    stage.world.set_nearness(ann, returned, 1.0).unwrap();
    assert_eq!((stage.get("Love"), stage.world.contains(bo)), (0.5, false));
    stage.world.forget(&[Id(2)]);
    assert_eq!((stage.get("Love"), stage.world.feelings(ann, love).unwrap().count()), (0.0, 0));
    stage.world.despawn(ann).unwrap();
    stage.world.despawn(returned).unwrap();
    stage.world.step();
    assert_eq!(stage.world.characters().len(), 0);
}

#[test]
fn neighbors_are_replaced_as_a_whole() {
    let mut stage = village();
    let [ann, first, second] = [3, 4, 5].map(|id| guard(&mut stage, id));
    stage.ann = ann;
    stage.world.set_neighbors(ann, &[(second, 0.1), (stage.bo, 7.0), (first, 0.4), (second, 0.2)]).unwrap();
    assert!(stage.world.neighbors(ann).unwrap().eq([(stage.bo, 1.0), (first, 0.4), (second, 0.2)]));
    assert_near(stage.get("Love"), 0.6 * 0.75);
    stage.world.set_neighbors(ann, &[(first, 0.0), (second, 0.2)]).unwrap();
    assert!(stage.world.neighbors(ann).unwrap().eq([(second, 0.2)]));
    stage.world.despawn(first).unwrap();
    assert_near(stage.get("Love"), 0.2 * 0.75);
}

#[test]
fn advance_keeps_the_remainder_and_caps_catching_up() {
    let mut world = World::new(village().world.program().clone(), Tick::per_second(60)).unwrap();
    let digest = world.digest();
    assert_eq!((world.advance(Duration::from_millis(10)), world.digest()), (0, digest));
    let ticks: u32 = (1..1000).map(|_| world.advance(Duration::from_millis(10))).sum();
    assert_eq!((ticks, world.ticks()), (600, 600));
    assert_eq!(world.advance(Duration::from_secs(3600)), 60);
    assert_eq!(world.advance(Duration::ZERO), 0);
    world.set_longest_advance(5);
    assert_eq!(world.advance(Duration::MAX), 5);
}

#[test]
fn the_digest_notices_every_part_of_state() {
    let changes: [fn(&mut Stage); 9] = [
        |_| {},
        |stage| stage.set("Bold", 0.2),
        |stage| stage.set("Joy", 0.2),
        |stage| stage.world.step(),
        |stage| _ = stage.send("Gift", 1.0),
        |stage| stage.world.set_nearness(stage.ann, stage.bo, 1.0).unwrap(),
        |stage| stage.world.set_standing(stage.ann, stage.node("Love"), "guard", Some(0.5)).unwrap(),
        |stage| stage.world.set_standing(stage.ann, stage.node("Love"), stage.bo, Some(0.5)).unwrap(),
        |stage| _ = stage.world.spawn_thing(Id(3), &[]).unwrap(),
    ];
    let digest_after = |change: fn(&mut Stage)| {
        let mut stage = village();
        change(&mut stage);
        stage.world.digest()
    };
    let digests = changes.map(digest_after);
    assert_eq!(digests, changes.map(digest_after));
    assert_eq!(std::collections::BTreeSet::from(digests).len(), changes.len());
}

#[test]
fn bulk_slices_follow_the_order_of_characters() {
    let mut stage = village();
    let last = (3..=70).map(|id| guard(&mut stage, id)).last().unwrap();
    let darkness: Vec<f32> = (0..70).map(|row| row as f32 / 64.0).collect();
    stage.world.set_all(stage.node("Dark"), &darkness).unwrap();
    stage.world.despawn(stage.bo).unwrap();
    assert_eq!((stage.world.index_of(last), stage.world.characters().nth(1)), (Ok(1), Some(last)));
    let mut twice = [0.0; 69];
    stage.world.get_all(stage.node("Twice"), &mut twice).unwrap();
    assert_eq!([0, 1, 2, 32, 68].map(|row| twice[row]), [0.0, 2.0, 0.0625, 1.0, 2.0]);
}

#[test]
fn a_game_can_list_what_it_put_in() {
    let mut stage = Stage::new(r#""Gift": Stimulus(details: {"item": Subject}), "Joy": Emotion()"#, "");
    let world = &mut stage.world;
    let [rose, ring] = [9, 5].map(|id| world.spawn_thing(Id(id), &["gift"]).unwrap());
    assert_eq!(Vec::from_iter(world.things()), [ring, rose]);
    let tagged = [(rose, "@gift"), (rose, "wolf"), (stage.ann, "gift")].map(|(who, tag)| world.has_tag(who, tag));
    assert_eq!(tagged, [Ok(true), Ok(false), Ok(false)]);
    world.set_seed(7);
    assert_eq!(world.seed(), 7);
    let program = world.program();
    assert_eq!(program.stimulus_name(program.stimulus("Gift").unwrap()), Ok("Gift"));
    assert_eq!(Vec::from_iter(program.details()), [("item", program.detail("item").unwrap())]);
    let Err(affectgraph::Error::UnknownName { nearest, .. }) = program.node("joy") else { panic!("it was found") };
    assert_eq!(nearest.as_deref(), Some("Joy"));
}
