//! Sentiments that are kept by tags, or for only a few subjects.

use crate::{Stage, assert_near};
use affectgraph::{Handle, Id, Toward};

fn tasting(fields: &str) -> Stage {
    let nodes = format!(r#""Bite": Stimulus(), "Taste": Sentiment(range: (-1, 1), {fields})"#);
    Stage::new(&nodes, r#"Push(from: "Bite", to: "Taste", weight: 1, on: Actor)"#)
}

impl Stage {
    fn things<const N: usize>(&mut self, tags: [&[&str]; N]) -> [Handle; N] {
        std::array::from_fn(|index| self.world.spawn_thing(Id(10 + index as u64), tags[index]).unwrap())
    }

    fn bite(&mut self, thing: Handle, intensity: f32) {
        self.world.send(self.event("Bite").actor(self.ann).target(thing).intensity(intensity)).unwrap();
    }

    fn tastes<const N: usize>(&self, things: [Handle; N]) -> [f32; N] {
        things.map(|thing| self.world.feeling(self.ann, self.node("Taste"), thing).unwrap())
    }
}

#[test]
fn one_apple_teaches_about_all_with_just_its_tags() {
    let mut stage = tasting("decay: Never, per: Tags");
    let things = stage.things([&["apple", "red"], &["red", "apple"], &["apple"], &[], &[]]);
    stage.world.set_nearness(stage.ann, things[1], 0.5).unwrap();
    stage.bite(things[0], 0.5);
    stage.bite(things[3], 0.25);
    assert_eq!((stage.tastes(things), stage.get("Taste")), ([0.5, 0.5, 0.0, 0.25, 0.0], 0.25));

    stage.world.despawn(things[0]).unwrap();
    stage.world.forget(&[things[0].id()]);
    stage.bite(things[1], 0.25);
    let (kind, taste) = (Id::of_tags(&["red", "apple", "red"]), stage.node("Taste"));
    assert_eq!(stage.world.feelings(stage.ann, taste).unwrap().collect::<Vec<_>>(), [(Id(13), 0.25), (kind, 0.75)]);
    stage.world.forget(&[kind]);
    assert_eq!((stage.tastes([things[1]]), stage.get("Taste")), ([0.0], 0.0));
}

#[test]
fn what_is_learned_by_tags_adds_to_each_standing_and_is_held_and_fades() {
    let mut stage = tasting("decay: HalfLife(1), hold: 2, per: Tags");
    let (things, taste) = (stage.things([&["apple"]; 2]), stage.node("Taste"));
    stage.world.set_standing(stage.ann, taste, Toward::Tag("apple"), Some(0.25)).unwrap();
    stage.world.set_standing(stage.ann, taste, things[1], Some(-0.25)).unwrap();
    stage.world.set_nearness(stage.ann, things[1], 1.0).unwrap();
    stage.bite(things[0], 0.5);
    for learned in [0.5, 0.5, 0.5, 0.25, 0.125] {
        assert_eq!(stage.tastes(things), [0.25 + learned, learned - 0.25]);
        assert_near(stage.get("Taste"), learned - 0.25);
        stage.world.step();
    }
}

#[test]
fn a_full_sentiment_forgets_the_faintest_of_the_others() {
    let mut stage = tasting("decay: Never, capacity: 2");
    let things = stage.things([&[]; 4]);
    stage.world.set_nearness(stage.ann, things[1], 1.0).unwrap();
    stage.bite(things[0], -0.75);
    stage.bite(things[1], 0.25);
    stage.bite(things[1], 0.25);
    assert_eq!((stage.tastes(things), stage.get("Taste")), ([-0.75, 0.5, 0.0, 0.0], 0.5));
    stage.bite(things[2], 0.125);
    assert_eq!((stage.tastes(things), stage.get("Taste")), ([-0.75, 0.0, 0.125, 0.0], 0.0));
    stage.bite(things[3], 0.0);
    assert_eq!(stage.tastes(things), [-0.75, 0.0, 0.125, 0.0], "nothing was learned");
}

#[test]
fn the_faintest_is_judged_as_it_has_faded() {
    let mut stage = tasting("decay: HalfLife(1), capacity: 2");
    let things = stage.things([&[]; 3]);
    stage.bite(things[0], 1.0);
    stage.world.step_by(2);
    stage.bite(things[1], 0.5);
    stage.bite(things[2], 0.5);
    assert_eq!(stage.tastes(things), [0.0, 0.5, 0.5]);
}

#[test]
fn a_subject_with_a_standing_takes_no_room_and_a_set_of_tags_takes_one_place() {
    let mut stage = tasting("decay: Never, capacity: 1, per: Tags");
    let things = stage.things([&[], &["apple"], &["apple"], &["pear"]]);
    stage.world.set_standing(stage.ann, stage.node("Taste"), things[0], Some(0.25)).unwrap();
    for (thing, intensity) in things.into_iter().zip([0.125, 0.25, 0.25]) {
        stage.bite(thing, intensity);
    }
    assert_eq!(stage.tastes(things), [0.375, 0.5, 0.5, 0.0]);
    stage.bite(things[3], 0.25);
    assert_eq!(stage.tastes(things), [0.375, 0.0, 0.0, 0.25]);
}
