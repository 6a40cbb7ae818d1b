//! A mind with hundreds of subjects or records keeps running sums and indices, which must agree with adding up anew.

use crate::Stage;
use affectgraph::{Handle, Id, World};
use fastrand::Rng;

const SUBJECTS: u64 = 700;

fn things(world: &mut World) -> Vec<Handle> {
    // Scattered ids, so that new entries do not simply go last.
    (1..=SUBJECTS).map(|index| world.spawn_thing(Id(10 + index * 7919 % 10_007), &[]).unwrap()).collect()
}

/// Plays the moves on a stage and on a copy that goes through a snapshot now and then.
fn play(mut stage: Stage, mut next: impl FnMut([&mut Stage; 2])) {
    let mut copy = Stage { world: stage.world.clone(), ..stage };
    for turn in 0..3000 {
        next([&mut stage, &mut copy]);
        if turn % 400 == 399 {
            assert_eq!(copy.world.digest(), stage.world.digest(), "after {turn} moves");
            copy.world.restore(&stage.world.snapshot()).unwrap();
            copy.ann = copy.world.handle(Id(1)).unwrap();
        }
    }
}

#[test]
fn a_sum_of_many_feelings_is_the_sum_of_each() {
    for (decay, over) in
        ["Never", "Linear(0.004)", "HalfLife(30)"].into_iter().flat_map(|it| [(it, "Near"), (it, "All")])
    {
        let nodes =
            format!(r#""Meet": Stimulus(), "Bond": Sentiment(range: (-1000, 1000), decay: {decay}, over: {over})"#);
        let mut stage = Stage::new(&nodes, r#"Push(from: "Meet", to: "Bond", weight: 0.25)"#);
        let (things, mut rng, mut most) = (things(&mut stage.world), Rng::with_seed(3), 0);
        play(stage, |mut stages| {
            let (id, kind, amount) = (things[rng.usize(..things.len())].id(), rng.u32(..40), rng.f32());
            for stage in &mut stages {
                let (meet, bond, Stage { world, ann, .. }) = (stage.event("Meet"), stage.node("Bond"), &mut **stage);
                let thing = world.handle(id).unwrap_or_else(|| world.spawn_thing(id, &[]).unwrap());
                match kind {
                    0 => world.step_by(2),
                    1 => world.despawn(thing).unwrap(),
                    2 => world.forget(&[id]),
                    3 => world.set_feeling(*ann, bond, id, -amount).unwrap(),
                    4 => world.set_standing(*ann, bond, id, Some(amount)).unwrap(),
                    5 => world.set_nearness(*ann, thing, 0.0).unwrap(),
                    6..22 => world.set_nearness(*ann, thing, amount).unwrap(),
                    _ => _ = world.send(meet.actor(thing).target(*ann).intensity(amount)).unwrap(),
                }
            }
            let (bond, Stage { world, ann, .. }) = (stages[0].node("Bond"), &*stages[0]);
            let terms: Vec<f32> = if over == "All" {
                world.feelings(*ann, bond).unwrap().map(|(_, feeling)| feeling).collect()
            } else {
                world.neighbors(*ann).unwrap().map(|(it, near)| near * world.feeling(*ann, bond, it).unwrap()).collect()
            };
            let (found, expected) = (stages[0].get("Bond"), terms.iter().map(|term| f64::from(*term)).sum::<f64>());
            assert!((f64::from(found) - expected).abs() < 2e-3, "{decay} over {over}: {found}, and not {expected}");
            most = most.max(terms.len());
        });
        assert!(most > 300, "{most}");
    }
}

#[test]
fn a_long_memory_keeps_the_records_that_a_plain_list_would() {
    let mut stage = Stage::new(
        r#""Slight": Stimulus(), "Sorry": Stimulus(), "Grudge": Memory(range: (0, 10000), hold: 50.5, stack: 2),
        "Later": Memory(range: (0, 10), hold: 3)"#,
        r#"Push(from: "Slight", to: "Grudge", weight: 1), Push(from: "Sorry", to: "Grudge", weight: 0.5, merge: Scale),
        Push(from: "Sorry", to: "Later", weight: 1)"#,
    );
    let (things, mut rng, mut most) = (things(&mut stage.world), Rng::with_seed(4), 0);
    // Each record's subject, tick and amount, oldest first.
    let mut list: Vec<(Id, u64, f32)> = Vec::new();
    play(stage, |mut stages| {
        let among = if rng.bool() { 20 } else { things.len() };
        let (id, kind, amount) = (things[rng.usize(..among)].id(), rng.u32(..30), 0.1 + rng.f32());
        for stage in &mut stages {
            let [slight, sorry] = ["Slight", "Sorry"].map(|name| stage.event(name).actor_id(id).target(stage.ann));
            match kind {
                0 => stage.world.step(),
                1 => stage.world.forget(&[id]),
                2..5 => _ = stage.world.send(sorry).unwrap(),
                _ => _ = stage.world.send(slight.intensity(amount)).unwrap(),
            }
        }
        let (grudge, Stage { world, ann, .. }) = (stages[0].node("Grudge"), &*stages[0]);
        match kind {
            0 => list.retain(|(_, tick, _)| world.ticks() - tick <= 50),
            1 => list.retain(|(subject, ..)| *subject != id),
            2..5 => list.iter_mut().filter(|(subject, ..)| *subject == id).for_each(|(.., amount)| *amount *= 0.5),
            _ => {
                let alike: Vec<usize> = (0..list.len()).filter(|place| list[*place].0 == id).collect();
                if let [oldest, _] = alike[..] {
                    list.remove(oldest);
                }
                list.push((id, world.ticks(), amount));
            }
        }
        let records = world.memories(*ann, grudge).unwrap().map(|record| (record.subject.unwrap(), record.amount));
        assert!(records.eq(list.iter().map(|(subject, _, amount)| (*subject, *amount))));
        let total = |about: Option<Id>| {
            list.iter()
                .filter(|(subject, ..)| about.is_none_or(|id| id == *subject))
                .map(|it| f64::from(it.2))
                .sum::<f64>()
        };
        assert!((f64::from(stages[0].get("Grudge")) - total(None)).abs() < 1e-3);
        assert!((f64::from(world.feeling(*ann, grudge, id).unwrap()) - total(Some(id))).abs() < 1e-5);
        most = most.max(list.len());
    });
    assert!(most > 300, "{most}");
}

#[test]
fn a_mind_that_knows_many_by_id_notices_the_tags_of_each_newcomer() {
    let mut stage = Stage::new(
        r#""Meet": Stimulus(), "Bond": Sentiment(range: (0, 10000), decay: Never, over: All)"#,
        r#"Push(from: "Meet", to: "Bond", weight: 1)"#,
    );
    let (meet, bond) = (stage.event("Meet").target(stage.ann), stage.node("Bond"));
    stage.world.set_standing(stage.ann, bond, "kin", Some(2.0)).unwrap();
    (0..SUBJECTS).for_each(|index| _ = stage.world.send(meet.actor_id(Id(10 + index))).unwrap());
    let (mut ids, mut kin) = (10.., 0);
    for count in [1, 1, 3, 40, 1] {
        ids.by_ref().take(count).for_each(|id| _ = stage.world.spawn_thing(Id(id), &["kin"]).unwrap());
        kin += count;
        stage.world.send(meet.actor_id(Id(10)).intensity(0.0)).unwrap();
        assert_eq!(stage.get("Bond"), SUBJECTS as f32 + 2.0 * kin as f32);
    }
}
