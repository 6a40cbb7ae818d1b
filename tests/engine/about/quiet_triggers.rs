//! A trigger with `among` is not tested in a mind whose inputs cannot have changed, and that has no effect on a game.

use crate::graph;
use affectgraph::{Event, Handle, Id, Notice, Program, Tick, World};
use fastrand::Rng;
use std::time::Duration;

/// Each `when`, with `LEVEL` for what a reload changes, and its `among`.
const TRIGGERS: [(&str, &str); 17] = [
    ("near(it) > LEVEL", "Near"),
    ("near(it) > Reach", "Near"),
    ("tagged(it, 'orc')", "Near"),
    ("Love > LEVEL", "Near"),
    ("Grudge > 0 and Grudge < LEVEL", "Near"),
    ("Dread > 0 and Dread < LEVEL", "Near"),
    ("Opinion > 0 and Opinion < LEVEL", "Near"),
    ("Coolness[it] > LEVEL", "Near"),
    ("it.Reach > LEVEL", "Near"),
    ("near(it) < LEVEL", r#"Remembered("Love")"#),
    ("near(it) < LEVEL", r#"Remembered("Grudge")"#),
    ("near(it) < LEVEL", r#"Remembered("Opinion")"#),
    ("tagged(it, 'orc')", r#"Remembered("Love")"#),
    ("Dread > LEVEL", r#"Remembered("Love")"#),
    ("present(it)", r#"Remembered("Love")"#),
    ("true", r#"Known("Love")"#),
    ("true", r#"Picked("Plan")"#),
];
/// Ids from both blocks of a crowd of 70.
const CAST: [u64; 5] = [0, 1, 63, 64, 69];

fn program((when, among): (&str, &str), level: f32) -> Program {
    let when = when.replace("LEVEL", &level.to_string());
    let nodes = format!(
        r#""Seen": Stimulus(when: "{when}", among: {among}), "Slight": Stimulus(), "Reach": Trait(value: 0.5),
        "Love": Sentiment(decay: Never), "Grudge": Sentiment(decay: Linear(0.2)),
        "Dread": Sentiment(decay: Linear(0.2), per: Tags), "Slights": Memory(hold: 1, fade: 4),
        "Opinion": Sentiment(decay: Never), "Coolness": Formula(is: "near(it) - Grudge"),
        "Plan": Choice(options: {{"Visit": (score: "near(it)", among: Near)}}, every: 3)"#
    );
    let edges = r#"Push(from: "Slight", to: "Slights", weight: 1), Rest(from: "Slights", to: "Opinion", weight: 1),
        Push(from: "Slight", to: "Grudge", weight: 1), Push(from: "Slight", to: "Dread", weight: 1)"#;
    Program::compile(&graph(&nodes, edges)).unwrap_or_else(|faults| panic!("{faults}"))
}

/// Makes one change of any kind.
fn change(world: &mut World, programs: &[Program; 2], rng: &mut Rng) {
    let [who, other] = [(); 2].map(|()| {
        let id = Id(CAST[rng.usize(..CAST.len())]);
        world.handle(id).unwrap_or_else(|| world.spawn(id).finish().unwrap())
    });
    let [reach, love, dread] = ["Reach", "Love", "Dread"].map(|name| world.program().node(name).unwrap());
    let (slight, value) = (world.program().stimulus("Slight").unwrap(), rng.f32());
    let everyone = vec![value; world.characters().len()];
    match rng.u8(..20) {
        _ if who == other => {}
        0..5 => world.set_nearness(who, other, value).unwrap(),
        5 => world.set_neighbors(who, &[(other, value)]).unwrap(),
        6..9 => _ = world.send(Event::new(slight).actor(other).target(who)).unwrap(),
        9 | 10 => world.set_feeling(who, love, other, value).unwrap(),
        11 => world.set_standing(who, if rng.bool() { love } else { dread }, "orc", Some(value)).unwrap(),
        12 | 13 => world.set_tag(other, "orc", rng.bool()).unwrap(),
        14 => world.set_all(reach, &everyone).unwrap(),
        15 => _ = world.reload(programs[rng.usize(..2)].clone()).unwrap(),
        16 => world.despawn(other).unwrap(),
        17 => world.forget(&[other.id()]),
        18 => world.catch_up(&[who], Duration::from_secs(2)).unwrap(),
        _ => _ = world.restore(&world.snapshot()).unwrap(),
    }
}

/// A write has the character's triggers tested. These two cancel out.
fn touch_all(world: &mut World) {
    let reach = world.program().node("Reach").unwrap();
    for who in world.characters().collect::<Vec<Handle>>() {
        let value = world.get(who, reach).unwrap();
        world.set(who, reach, 1.0 - value).unwrap();
        world.set(who, reach, value).unwrap();
    }
}

fn step(world: &mut World) -> Vec<(Id, Option<Id>)> {
    world.step();
    let fired = |notice| if let Notice::Trigger(it) = notice { Some((it.who.id(), it.subject)) } else { None };
    world.drain_outbox().filter_map(fired).collect()
}

#[test]
fn a_mind_that_is_left_alone_fires_as_one_that_is_written_to_in_every_tick() {
    for (seed, trigger) in (0..).zip(TRIGGERS) {
        let programs = [0.3, 0.7].map(|level| program(trigger, level));
        let mut quiet = World::new(programs[0].clone(), Tick::per_second(1)).unwrap();
        (0..70).for_each(|id| _ = quiet.spawn(Id(id)).finish().unwrap());
        let (mut busy, mut rng, mut count) = (quiet.clone(), Rng::with_seed(seed), 0);
        for tick in 0..800 {
            change(&mut busy, &programs, &mut rng.clone());
            change(&mut quiet, &programs, &mut rng);
            touch_all(&mut busy);
            let fired = step(&mut busy);
            assert_eq!(step(&mut quiet), fired, "{trigger:?} in tick {tick}");
            assert_eq!(quiet.digest(), busy.digest(), "{trigger:?} in tick {tick}");
            count += fired.len();
        }
        assert!(count >= 5, "{trigger:?} fired {count} times");
    }
}
