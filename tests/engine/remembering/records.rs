//! What a record knows of its event, and options that recall one.

use super::{records, spawn};
use crate::{Stage, graph};
use affectgraph::{DetailValue, Id, Notice, Program, Tick, World};

const NODES: &str = r#""Theft": Stimulus(details: {"worth": Number, "goods": Subjects}), "Snub": Stimulus(),
"Seen": Formula(is: "Theft + Snub"), "Crimes": Memory(range: (0, 100), hold: 100)"#;
const EDGES: &str = r#"Push(from: "Seen", to: "Crimes", weight: 1, about: "actor")"#;

/// Bo robs Ann of two things, and Cy sees it.
fn robbed(more: &str) -> Stage {
    let mut stage = Stage::new(&format!("{NODES}, {more}"), EDGES);
    let cy = spawn(&mut stage.world, 3);
    let [worth, goods] = ["worth", "goods"].map(|name| stage.world.program().detail(name).unwrap());
    let details = [(worth, 7.0.into()), (goods, Id(50).into()), (goods, Id(51).into())];
    let theft = stage.event("Theft").actor(stage.bo).target(stage.ann).intensity(2.0).note(99);
    stage.world.send(theft.witnesses(&[cy]).details(&details)).unwrap();
    stage
}

#[track_caller]
fn assert_robbed(world: &World, id: u64) -> u64 {
    let event = records(world, world.handle(Id(id)).unwrap(), "Crimes")[0].event.unwrap();
    let program = world.program();
    assert_eq!((event.stimulus, event.actor, event.target), (program.stimulus("Theft").ok(), Some(Id(2)), Some(Id(1))));
    assert_eq!((event.teller, event.intensity, event.note), (None, 2.0, 99));
    let [worth, goods] = ["worth", "goods"].map(|name| program.detail(name).unwrap());
    let mut details = Vec::from_iter(world.details(&event));
    details.sort_by_key(|(detail, _)| *detail != worth);
    assert_eq!(details, [(worth, DetailValue::Number(7.0)), (goods, Id(50).into()), (goods, Id(51).into())]);
    event.id
}

#[test]
fn an_event_lasts_through_a_save_a_patch_and_an_export() {
    let Stage { mut world, bo, .. } = robbed("");
    let id = assert_robbed(&world, 1);
    world.despawn(bo).unwrap();
    world.restore(&world.snapshot()).unwrap();
    let more = r#""Earlier": Stimulus(details: {"aim": Subject})"#;
    world.reload(Program::compile(&graph(&format!("{more}, {NODES}"), EDGES)).unwrap()).unwrap();
    let mut elsewhere = World::new(Program::compile(&graph(NODES, EDGES)).unwrap(), Tick::per_second(30)).unwrap();
    elsewhere.import(&world.export(&[world.handle(Id(3)).unwrap()]).unwrap()).unwrap();
    assert_eq!([assert_robbed(&world, 1), assert_robbed(&world, 3), assert_robbed(&elsewhere, 3)], [id; 3]);
}

#[test]
fn an_event_outlives_thousands_that_are_forgotten() {
    let mut stage = robbed("");
    let [di, ed] = [4, 5].map(|id| spawn(&mut stage.world, id));
    for _ in 0..90 {
        (0..100).for_each(|_| _ = stage.world.send(stage.event("Snub").actor(di).target(ed)).unwrap());
        stage.world.forget(&[di.id(), ed.id()]);
        stage.world.step();
    }
    assert_robbed(&stage.world, 3);
}

#[test]
fn an_option_is_scored_for_each_record_and_its_pick_has_the_record() {
    // The theft scores 2 + 10 + 3 / 100 and the snub 5, until Ann comes to like the thief.
    let mut stage = robbed(
        r#""Like": Sentiment(), "Brood": Choice(options: {"On": (recall: "Crimes",
        score: "record.amount + 10 * (record is 'Theft') * same(record.target, self) + record.age / 100 - 8 * Like[record.actor]")})"#,
    );
    stage.world.step_by(2);
    stage.world.send(stage.event("Snub").actor_id(Id(7)).target(stage.ann).intensity(5.0)).unwrap();
    let brood = |stage: &mut Stage| {
        stage.world.step();
        let record = stage.world.pick(stage.ann, stage.node("Brood")).unwrap().record.unwrap();
        (record.subject, record.amount, record.age_seconds)
    };
    assert_eq!(brood(&mut stage), (Some(Id(2)), 2.0, 3.0));
    stage.world.set_feeling(stage.ann, stage.node("Like"), stage.bo, 1.0).unwrap();
    assert_eq!(brood(&mut stage), (Some(Id(7)), 5.0, 2.0));
}

#[test]
fn a_label_says_which_event_tipped_it() {
    let mut stage = Stage::new(
        r#""Snub": Stimulus(), "Anger": Emotion(decay: HalfLife(1)), "Face": Label(by: Bands(of: "Anger", from: {"Calm": 0, "Cross": 0.6}))"#,
        r#"Push(from: "Snub", to: "Anger", weight: 1)"#,
    );
    stage.world.send(stage.event("Snub").actor(stage.bo).target(stage.ann).note(5)).unwrap();
    stage.world.step_by(3);
    let tipped = |notice| match notice {
        Notice::Label(change) => Some((change.to, change.event.map(|event| (event.actor, event.note)))),
        _ => None,
    };
    let changes = Vec::from_iter(stage.world.drain_outbox().filter_map(tipped));
    assert_eq!(changes, [(1, Some((Some(Id(2)), 5))), (0, None)]);
}
