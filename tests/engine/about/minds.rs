//! When one mind sees another.

use crate::{Stage, assert_near};
use affectgraph::Id;

#[test]
fn a_change_crosses_one_mind_in_a_tick() {
    let mut stage = Stage::new(
        r#""Fear": Drive(), "Around": Formula(is: "it.Fear")"#,
        r#"Push(from: "Around", to: "Fear", weight: 1)"#,
    );
    let line = [stage.bo, stage.ann, stage.spawn(3), stage.spawn(4)];
    line.windows(2).for_each(|pair| stage.world.set_nearness(pair[1], pair[0], 1.0).unwrap());
    stage.set_in(stage.bo, "Fear", 1.0);
    stage.meet(stage.bo, 0.999);
    assert_eq!(stage.toward("Around", stage.bo), 0.0, "the write is seen at the end of the tick");
    for afraid in 1..=4 {
        stage.world.step();
        let fears = line.map(|who| stage.world.get(who, stage.node("Fear")).unwrap());
        assert_eq!(fears.iter().filter(|fear| **fear > 0.0).count(), afraid);
    }
}

#[test]
fn what_others_see_between_ticks_is_saved() {
    let mut stage =
        Stage::new(r#""Like": Sentiment(decay: Never), "Fear": Drive(), "Seen": Formula(is: "it.Like + it.Fear")"#, "");
    stage.meet(stage.bo, 1.0);
    for (value, seen) in [(0.25, 0.0), (0.5, 0.5)] {
        stage.world.set_feeling(stage.bo, stage.node("Like"), stage.ann, value).unwrap();
        stage.set_in(stage.bo, "Fear", value);
        stage.world.restore(&stage.world.snapshot()).unwrap();
        assert_eq!((stage.get("Seen"), stage.feeling("Seen")), (seen, seen));
        stage.world.step();
    }
    assert_eq!(stage.get("Seen"), 1.0);
}

#[test]
fn a_thing_and_one_who_has_left_are_in_no_state() {
    let mut stage = Stage::new(
        r#""Fear": Drive(), "Face": Label(by: Bands(of: "Fear", from: {"Calm": 0, "Pale": 0.5})), "Calm": Formula(is: "it.Face is 'Calm'")"#,
        "",
    );
    stage.meet(stage.bo, 1.0);
    assert_eq!(stage.get("Calm"), 1.0);
    stage.world.despawn(stage.bo).unwrap();
    let rock = stage.world.spawn_thing(Id(9), &[]).unwrap();
    stage.meet(rock, 1.0);
    assert_eq!((stage.get("Calm"), stage.toward("Calm", Id(2))), (0.0, 0.0));
}

#[test]
fn each_participant_reads_other_minds_from_before_the_event() {
    let mut stage = Stage::new(
        r#""Hit": Stimulus(), "Pain": Drive(), "Seen": Formula(is: "Hit * (it.Pain + it.Like)"), "Like": Sentiment()"#,
        r#"Push(from: "Hit", to: "Pain", weight: 0.5), Push(from: "Hit", to: "Pain", weight: 0.5, on: Actor)"#,
    );
    let cy = stage.spawn(3);
    stage.set("Pain", 0.1);
    stage.set_in(stage.bo, "Pain", 0.2);
    stage.world.set_feeling(stage.bo, stage.node("Like"), cy, 0.4).unwrap();
    stage.world.send(stage.event("Hit").actor(stage.bo).target(stage.ann).witnesses(&[cy])).unwrap();
    for (who, seen) in [(stage.ann, 0.2), (stage.bo, 0.1), (cy, 0.6)] {
        assert_near(stage.world.get(who, stage.node("Seen")).unwrap(), seen);
    }
}

#[test]
fn a_neighbour_is_a_cause_of_what_was_caught_from_it() {
    let mut stage = Stage::new(
        r#""Fear": Drive(), "Around": Formula(is: "it.Fear")"#,
        r#"Push(from: "Around", to: "Fear", weight: 0.1)"#,
    );
    stage.world.watch(stage.ann).unwrap();
    stage.set_in(stage.bo, "Fear", 1.0);
    stage.meet(stage.bo, 1.0);
    stage.world.step_by(3);
    let causes = stage.world.explain(stage.ann, stage.node("Fear")).unwrap().causes;
    assert_eq!(Vec::from_iter(causes.iter().map(|cause| cause.origin)), [affectgraph::Origin::Nearby(Id(2))]);
    assert_near(causes[0].amount as f32, 0.2);
}

#[test]
fn a_total_follows_neighbours_who_come_go_and_outnumber_the_columns() {
    let mut stage = Stage::new(r#""Size": Trait(value: 1), "Around": Formula(is: "it.Size")"#, "");
    let others = Vec::from_iter((10..110).map(|id| stage.spawn(id)));
    let mut expect = |change: &dyn Fn(&mut Stage), total: f32| {
        change(&mut stage);
        stage.world.step_by(2);
        assert_eq!(stage.get("Around"), total);
    };
    expect(
        &|stage| stage.world.set_neighbors(stage.ann, &Vec::from_iter(others.iter().map(|it| (*it, 0.5)))).unwrap(),
        50.0,
    );
    expect(&|stage| stage.meet(others[0], 1.0), 50.5);
    expect(&|stage| stage.world.despawn(others[0]).unwrap(), 49.5);
    expect(&|stage| _ = stage.world.restore(&stage.world.snapshot()).unwrap(), 49.5);
    expect(&|stage| stage.world.set_neighbors(stage.ann, &[(others[99], 0.25)]).unwrap(), 0.25);
    expect(&|stage| stage.world.set_neighbors(stage.ann, &[(others[99], 0.75)]).unwrap(), 0.75);
}
