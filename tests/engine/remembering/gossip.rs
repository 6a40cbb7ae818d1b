//! Each hears of one deed at most once.

use super::{records, spawn};
use crate::graph;
use affectgraph::{Event, Handle, Id, Program, Tick, World};

/// `Heard` counts every telling, whether or not it is believed and so leaves a record.
fn village(more: &str) -> Program {
    let nodes = format!(
        r#"{more} "Theft": Stimulus(), "Crimes": Memory(range: (0, 100), hold: 600), "Doubt": Trait(value: 0),
        "Heard": Drive(range: (0, 100)), "Hearing": Formula(is: "Theft * heard"),
        "Belief": Formula(is: "Theft * if(heard, 1 - Doubt, 1)"),
        "Talk": Choice(options: {{"Tell": (score: "record.amount", among: Near, recall: "Crimes", retell: true)}})"#
    );
    let edges = r#"Push(from: "Belief", to: "Crimes", weight: 1, about: "actor"), Push(from: "Hearing", to: "Heard", weight: 1)"#;
    Program::compile(&graph(&nodes, edges)).unwrap_or_else(|faults| panic!("{faults}"))
}

fn crowd(count: u64) -> (World, Vec<Handle>) {
    let mut world = World::new(village(""), Tick::per_second(1)).unwrap();
    let crowd = (0..count).map(|id| spawn(&mut world, id)).collect();
    (world, crowd)
}

fn steal(world: &mut World, witness: Handle) {
    let theft = Event::new(world.program().stimulus("Theft").unwrap()).actor_id(Id(100)).target_id(Id(101));
    world.send(theft.witnesses(&[witness])).unwrap();
}

fn heard(world: &World, id: u64) -> f32 {
    world.get(world.handle(Id(id)).unwrap(), world.program().node("Heard").unwrap()).unwrap()
}

fn link(world: &mut World, pairs: &[(u64, u64)]) {
    for (who, other) in pairs.iter().filter(|(who, other)| who != other) {
        world.set_nearness(world.handle(Id(*who)).unwrap(), world.handle(Id(*other)).unwrap(), 1.0).unwrap();
    }
}

#[test]
fn in_any_network_two_deeds_alike_are_each_heard_once_across_saves_patches_and_journeys() {
    const COUNT: u64 = 9;
    for seed in 0..40 {
        let (mut random, (mut world, crowd)) = (fastrand::Rng::with_seed(seed), crowd(COUNT));
        // A ring of believers reaches everyone. The last two believe nothing, and so keep no record.
        let mut pairs = Vec::from_iter((0..COUNT).map(|id| (id % 7, (id + 1) % 7)).chain([(2, 7), (4, 7), (5, 8)]));
        pairs.extend((0..25).map(|_| (random.u64(..COUNT), random.u64(..COUNT))));
        crowd[7..].iter().for_each(|who| world.set(*who, world.program().node("Doubt").unwrap(), 1.0).unwrap());
        steal(&mut world, crowd[0]);
        steal(&mut world, crowd[0]);
        for step in 0..130 {
            link(&mut world, &pairs);
            world.step();
            match random.u8(..8) {
                0 => _ = world.restore(&world.snapshot()).unwrap(),
                1 => _ = world.reload(village(if step % 2 == 0 { r#""New": Stimulus(),"# } else { "" })).unwrap(),
                2 => {
                    let traveller = world.handle(Id(random.u64(..COUNT))).unwrap();
                    let mut elsewhere = World::new(village(""), Tick::per_second(10)).unwrap();
                    elsewhere.import(&world.export(&[traveller]).unwrap()).unwrap();
                    world.despawn(traveller).unwrap();
                    elsewhere.step();
                    world.import(&elsewhere.export(&[elsewhere.handle(traveller.id()).unwrap()]).unwrap()).unwrap();
                }
                _ => {}
            }
        }
        let counts = |id| (heard(&world, id), records(&world, world.handle(Id(id)).unwrap(), "Crimes").len());
        let expected = (0..COUNT).map(|id| (if id == 0 { 0.0 } else { 2.0 }, if id < 7 { 2 } else { 0 }));
        assert_eq!(Vec::from_iter((0..COUNT).map(counts)), Vec::from_iter(expected), "seed {seed}");
    }
}

#[test]
fn news_has_its_teller_and_is_as_old_as_its_deed() {
    let (mut world, crowd) = crowd(3);
    steal(&mut world, crowd[0]);
    world.step_by(100);
    link(&mut world, &[(0, 1), (1, 2)]);
    world.step_by(10);
    let news =
        |who| records(&world, who, "Crimes").iter().map(|it| (it.event.unwrap().teller, it.seconds_left)).collect();
    let news: Vec<Vec<_>> = crowd.iter().copied().map(news).collect();
    assert_eq!(news, [[(None, 490.0)], [(Some(Id(0)), 490.0)], [(Some(Id(1)), 490.0)]]);
}

#[test]
fn nobody_tells_the_thief_or_the_victim() {
    let (mut world, crowd) = crowd(1);
    steal(&mut world, crowd[0]);
    [100, 101, 102].into_iter().for_each(|id| _ = spawn(&mut world, id));
    link(&mut world, &[(0, 100), (0, 101), (0, 102)]);
    world.step_by(10);
    assert_eq!([100, 101, 102].map(|id| heard(&world, id)), [0.0, 0.0, 1.0]);
}

#[test]
fn deeds_alike_in_two_worlds_stay_two() {
    let ((mut here, locals), (mut there, strangers)) = (crowd(1), crowd(2));
    steal(&mut here, locals[0]);
    steal(&mut there, strangers[1]);
    here.import(&there.export(&strangers[1..]).unwrap()).unwrap();
    link(&mut here, &[(0, 1), (1, 0)]);
    here.step_by(10);
    assert_eq!([heard(&here, 0), heard(&here, 1)], [1.0, 1.0]);
}
