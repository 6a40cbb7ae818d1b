//! The [fixtures](crate::fixtures) that hold what version 2 added: opinions, events, tellers, triggers and names.

use crate::{
    fixtures::{fixture, write_new},
    node, played, who,
};
use affectgraph::{DetailValue, Event, Id, Notice, Program, Snapshot, Tick, World, lab::Recording};

const VERSIONS: [u8; 1] = [2];
const ANN: u64 = 1;
const BO: u64 = 2;
const CY: u64 = 3;
const DI: u64 = 4;
const ROGUE: Id = Id(9);
const NOTE: u64 = 99;

fn empty() -> World {
    World::new(Program::load("tests/fixtures/v2-village.ron").unwrap(), Tick::per_second(1)).unwrap()
}

fn meet(world: &mut World, one: u64, other: u64) {
    world.set_nearness(who(world, one), who(world, other), 1.0).unwrap();
}

/// Ann sees the player rob someone who is away. In tick 1 she tells Bo, who half believes it. In tick 2 he tells Cy, who
/// believes nothing. One more second is skipped. The second part is the recording of it.
pub fn gossiped() -> (World, Vec<u8>) {
    let mut world = empty();
    world.record();
    let doubts = [(ANN, 0.0), (BO, 0.5), (CY, 1.0)];
    let [ann, ..] = doubts.map(|(id, doubt)| world.spawn(Id(id)).with("Doubt", doubt).finish().unwrap());
    let rogue = world.spawn_thing(ROGUE, &[]).unwrap();
    world.bind("player", ROGUE).unwrap();
    world.set_tag(rogue, "outlaw", true).unwrap();
    world.set_feeling(ann, node(&world, "Opinion"), Id(BO), 5.0).unwrap();
    let [worth, goods] = ["worth", "goods"].map(|name| world.program().detail(name).unwrap());
    let details = [(worth, 7.0.into()), (goods, Id(50).into()), (goods, Id(51).into())];
    let theft = Event::new(world.program().stimulus("Theft").unwrap()).actor(rogue).target_id(Id(8));
    world.send(theft.intensity(2.0).note(NOTE).witnesses(&[ann]).details(&details)).unwrap();
    [(ANN, ROGUE.0), (ANN, BO), (CY, ANN)].into_iter().for_each(|(one, other)| meet(&mut world, one, other));
    world.step();
    meet(&mut world, BO, CY);
    world.step();
    world.skip(1.0).unwrap();
    let file = world.drain_recording();
    (world, file)
}

#[test]
#[ignore = "writes the fixtures of a new version, beside the older ones"]
fn write_fixtures() {
    let (world, recording) = gossiped();
    write_new("village.snapshot", world.snapshot().as_bytes());
    write_new("bo.snapshot", world.export(&[who(&world, BO)]).unwrap().as_bytes());
    write_new("village.recording", &recording);
}

fn values<const N: usize>(world: &World, name: &str, ids: [u64; N]) -> [f32; N] {
    ids.map(|id| world.get(who(world, id), node(world, name)).unwrap())
}

/// Returns the id of the event.
#[track_caller]
fn assert_remembers(world: &World, id: u64, amount: f32, teller: Option<u64>, note: u64) -> u64 {
    let records = Vec::from_iter(world.memories(who(world, id), node(world, "Crimes")).unwrap());
    let [record] = records[..] else { panic!("there was one theft: {records:?}") };
    // At a pace of 2, a hold of 100 lasts for 50 seconds.
    assert_eq!(
        (record.subject, record.amount, record.age_seconds, record.seconds_left),
        (Some(ROGUE), amount, 3.0, 47.0)
    );
    let event = record.event.unwrap();
    assert_eq!(event.stimulus, world.program().stimulus("Theft").ok());
    assert_eq!((event.actor, event.target, event.teller), (Some(ROGUE), Some(Id(8)), teller.map(Id)));
    assert_eq!((event.intensity, event.note), (2.0, note));
    let details = world.details(&event).map(|(_, value)| value);
    assert_eq!(Vec::from_iter(details), [DetailValue::Number(7.0), Id(50).into(), Id(51).into()]);
    event.id
}

fn assert_gossiped(mut world: World, note: u64) {
    let theft = assert_remembers(&world, ANN, 2.0, None, note);
    assert_eq!(assert_remembers(&world, BO, 1.0, Some(ANN), note), theft);
    assert_eq!(values(&world, "Approval", [ANN, BO, CY]), [-50.0, -30.0, -10.0]);
    assert_eq!(world.feeling(who(&world, ANN), node(&world, "Opinion"), Id(BO)).unwrap(), 5.0);
    assert_eq!(values(&world, "Alarms", [ANN, BO, CY]), [11.0, 10.0, 0.0]);
    assert_eq!(values(&world, "Alarms around", [ANN, BO, CY]), [10.0, 0.0, 11.0]);
    let pick = world.pick(who(&world, BO), node(&world, "Talk")).unwrap();
    assert_eq!(
        (pick.subject, pick.record.and_then(|record| record.event).map(|it| it.id)),
        (Some(Id(CY)), Some(theft))
    );

    // No trigger that was true fires again, and only a newcomer is told.
    world.spawn(Id(DI)).finish().unwrap();
    [(BO, ANN), (ANN, CY), (BO, DI)].into_iter().for_each(|(one, other)| meet(&mut world, one, other));
    world.step_by(20);
    assert_eq!(values(&world, "Alarms", [ANN, BO, CY, DI]), [11.0, 10.0, 0.0, 10.0]);
    assert_eq!(values(&world, "Worth heard", [ANN, BO, CY, DI]), [0.0, 7.0, 7.0, 7.0]);
}

#[test]
fn the_village_of_each_version_opens() {
    assert_gossiped(gossiped().0, NOTE);
    for version in VERSIONS {
        let mut world = empty();
        assert!(world.restore(&Snapshot::open(fixture(version, "village.snapshot")).unwrap()).unwrap().is_empty());
        let notices = Vec::from_iter(world.drain_outbox());
        let fired = notices.iter().filter_map(|notice| match notice {
            Notice::Trigger(it) => Some((it.tick, it.who.id().0, it.subject)),
            _ => None,
        });
        assert_eq!(Vec::from_iter(fired), [(1, ANN, Some(ROGUE)), (1, ANN, None), (2, BO, None)]);
        let said = Vec::from_iter(notices.iter().filter_map(|notice| world.line(notice)));
        assert!(said.len() == 2 && said.iter().all(|line| line.text.contains("#9")), "{said:?}");
        assert_gossiped(world, NOTE);
    }
}

#[test]
fn the_teller_of_each_version_opens_and_knows_who_has_heard() {
    for version in VERSIONS {
        let mut world = empty();
        assert!(world.import(&Snapshot::open(fixture(version, "bo.snapshot")).unwrap()).unwrap().is_empty());
        assert_remembers(&world, BO, 1.0, Some(ANN), NOTE);
        for id in [ANN, CY, DI] {
            world.spawn(Id(id)).finish().unwrap();
            meet(&mut world, BO, id);
        }
        world.step_by(20);
        assert_eq!(values(&world, "Worth heard", [ANN, CY, DI]), [0.0, 0.0, 7.0]);
    }
}

#[test]
fn the_village_recording_of_each_version_opens() {
    for version in VERSIONS {
        let recording = Recording::open(fixture(version, "village.recording")).unwrap();
        // A recording holds no notes.
        assert_gossiped(played(&recording.takes()[0]).world().clone(), 0);
    }
}
