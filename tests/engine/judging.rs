//! The engine's promises, on one graph that uses everything for judging events.

use crate::{Stage, graph, random::seeded};
use affectgraph::{
    Event, Id, InstructionSet, Origin, Program, Tick, World,
    graph::{Graph, NodeKind},
};
use proptest::prelude::*;

/// The first three are characters, and the others things.
const SUBJECTS: u64 = 5;

pub fn judging_graph() -> Graph {
    graph(
        r#""Gift": Stimulus(details: {"items": Subjects, "worth": Number(1)}),
        "Raid": Stimulus(details: {"items": Subjects, "victims": Subjects, "worth": Number}),
        "Calm": Trait(value: 0.7), "Taste": Sentiment(range: (-1, 1), decay: Linear(0.01), merge: Mean),
        "Liking": Sentiment(range: (-1, 1), decay: HalfLife(20), hold: 2, over: All, merge: Saturating),
        "Gifts": Memory(range: (0, 10), total: Count, hold: 6, stack: 2),
        "Thoughts": Memory(hold: 1, fade: 9, stack: 3, repeat_scale: 0.7),
        "Lately": Memory(total: Mean, hold: 1, fade: 4, fade_steps: 3, every: 1.5),
        "Delight": Formula(is: "Gift * (0.3 + Taste[items]) * event.worth / (1 + Gifts[actor])"),
        "Harm": Formula(is: "Raid * (0.2 + Liking[victims]) * (0.5 + Taste[items] + near(actor))"),
        "Pity": Formula(is: "event.worth * (1 - am(target)) * (target.Fear - target.Liking[actor] + Thoughts[stimulus])"),
        "Alarm": Fuzzy(inputs: {"Harm": {"Low": (-1, 0, 0.6), "High": (0.1, 1, 9, 9)}}, sets: {"No": (0, 0, 0.5), "Yes": (0.4, 1, 1)},
            rules: [(when: {"Harm": "Low"}, then: "No"), (when: {"Harm": "High"}, then: "Yes")]),
        "Joy": Emotion(merge: Saturating, hold: 1), "Fear": Emotion(merge: Max, pace: "Calm", decay: Linear(0.05)),
        "Spirits": Mood(decay: HalfLife(15), pace: "Joy", merge: Formula("0.9 * old + new")),
        "Face": Label(by: Bands(of: "Thoughts", from: {"Low": -1, "High": 0.1}), dwell: 1)"#,
        r#"Push(from: "Gift", to: "Gifts", weight: 1), Push(from: "Gift", to: "Taste", weight: 0.6, about: "items"),
        Push(from: "Delight", to: "Joy", weight: 0.8), Push(from: "Delight", to: "Liking", weight: 0.4, about: "actor"),
        Push(from: "Harm", to: "Thoughts", weight: -1, about: "victims"), Push(from: "Alarm", to: "Fear", weight: 1),
        Push(from: "Pity", to: "Spirits", weight: -0.3), Relay(from: "Joy", to: "Thoughts", weight: 1),
        Relay(from: "Fear", to: "Spirits", weight: -0.2), Imprint(from: "Fear", to: "Liking", weight: -0.3, above: 0.3),
        Push(from: "Joy", to: "Lately", weight: 1), Push(from: "Lately", to: "Spirits", weight: 0.02),
        Push(from: "Spirits", to: "Liking", weight: 0.05), Gain(from: "Taste", to: "Liking", weight: 2),
        Push(from: "Liking", to: "Joy", weight: 0.01)"#,
    )
}

fn program() -> Program {
    Program::compile(&judging_graph()).unwrap_or_else(|faults| panic!("{faults}"))
}

/// Someone comes near, an event happens, and time passes.
#[derive(Clone, Debug)]
struct Beat {
    raid: bool,
    subjects: [u64; 7],
    level: f32,
    ticks: u64,
}

fn script() -> impl Strategy<Value = Vec<Beat>> {
    let beat = (any::<bool>(), prop::array::uniform7(0..SUBJECTS), 0.1_f32..1.0, 0_u64..12);
    prop::collection::vec(beat.prop_map(|(raid, subjects, level, ticks)| Beat { raid, subjects, level, ticks }), 12)
}

/// The cast, after this many extras.
fn cast(program: &Program, extras: u64) -> World {
    let mut world = World::new(program.clone(), Tick::per_second(4)).unwrap();
    for id in 100..100 + extras {
        world.spawn(Id(id)).with("Joy", (id % 7) as f32 / 7.0).finish().unwrap();
    }
    (0..3).for_each(|id| _ = world.spawn(Id(id)).finish().unwrap());
    (3..SUBJECTS).for_each(|id| _ = world.spawn_thing(Id(id), &[]).unwrap());
    world
}

impl Beat {
    fn approach(&self, world: &mut World) {
        let [who, subject] = [self.subjects[0] % 3, self.subjects[6]].map(|id| world.handle(Id(id)).unwrap());
        if world.index_of(who).is_ok() {
            world.set_nearness(who, subject, self.level).unwrap();
        }
    }

    fn send(&self, world: &mut World) {
        let [actor, target, witness, a, b, c, d] = self.subjects.map(|id| world.handle(Id(id)).unwrap());
        let [worth, items, victims] = ["worth", "items", "victims"].map(|name| world.program().detail(name).unwrap());
        let details = [
            (worth, self.level.into()),
            (items, a.into()),
            (items, b.into()),
            (victims, c.into()),
            (victims, d.into()),
        ];
        let (name, details) = if self.raid { ("Raid", &details[..]) } else { ("Gift", &details[..3]) };
        let event = Event::new(world.program().stimulus(name).unwrap()).actor(actor).target(target);
        world.send(event.witnesses(&[witness]).details(details)).unwrap();
    }
}

fn play(mut world: World, script: &[Beat], skipped: Option<usize>) -> World {
    for (index, beat) in script.iter().enumerate() {
        beat.approach(&mut world);
        if skipped != Some(index) {
            beat.send(&mut world);
        }
        (0..beat.ticks).for_each(|_| world.step());
    }
    world
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn bits_are_equal_across_instruction_sets_and_batches(script in script()) {
        let start = cast(&program(), 70);
        let single = play(start.clone(), &script, None);
        for set in InstructionSet::available().iter() {
            let mut batched = start.clone();
            batched.set_instruction_set(*set);
            for beat in &script {
                beat.approach(&mut batched);
                beat.send(&mut batched);
                batched.step_by(beat.ticks);
            }
            prop_assert_eq!(batched.digest(), single.digest(), "{}", set);
        }
    }

    #[test]
    fn bits_are_equal_wherever_a_character_is_stored(script in script()) {
        let (program, (early, late)) = (program(), script.split_at(6));
        let mut crowded = play(cast(&program, 126), early, None);
        (100..226).try_for_each(|id| crowded.despawn(crowded.handle(Id(id)).unwrap()))?;
        prop_assert_eq!(play(crowded, late, None).digest(), play(cast(&program, 0), &script, None).digest());
    }

    #[test]
    fn watching_changes_no_bit(script in script()) {
        let mut plain = cast(&program(), 0);
        let mut watched = plain.clone();
        for (beats, id) in script.chunks(4).zip(0..) {
            watched.watch(watched.handle(Id(id)).unwrap())?;
            (plain, watched) = (play(plain, beats, None), play(watched, beats, None));
            prop_assert_eq!(plain.digest(), watched.digest());
            prop_assert!(plain.drain_outbox().eq(watched.drain_outbox()));
        }
    }

    /// Others' minds are taken as they really were, so the watched one is the only character here.
    #[test]
    fn an_events_amount_is_what_a_rerun_without_it_loses(script in script()) {
        let (program, mut explained) = (program(), 0);
        let mut start = cast(&program, 0);
        for id in [Id(1), Id(2)] {
            start.despawn(start.handle(id).unwrap())?;
            start.spawn_thing(id, &[])?;
        }
        let (who, mut watched) = (start.handle(Id(0)).unwrap(), start.clone());
        watched.watch(who)?;
        let real = play(watched, &script, None);
        for skipped in 0..script.len() {
            let rerun = play(start.clone(), &script, Some(skipped));
            for (name, node) in program.nodes().filter(|(name, _)| program.graph().kind(name) != Some(NodeKind::Label)) {
                let causes = real.explain(who, node)?.causes;
                let cause = causes.iter().find(|it| matches!(it.origin, Origin::Event { number, .. } if number == skipped as u64));
                let lost = f64::from(real.get(who, node)?) - f64::from(rerun.get(who, node)?);
                prop_assert_eq!(cause.map_or(0.0, |cause| cause.amount), lost, "event {} in {}", skipped, name);
                explained += usize::from(lost != 0.0);
            }
        }
        prop_assert!(explained > 0);
    }
}

#[test]
fn steady_ticks_and_repeated_events_allocate_nothing() {
    let mut world = cast(&program(), 70);
    let mut frames = || {
        for frame in 0..1000 {
            let beat = Beat { raid: frame % 8 == 0, subjects: [0, 1, 2, 3, 4, 1, 2], level: 0.5, ticks: 0 };
            beat.approach(&mut world);
            beat.send(&mut world);
            world.step();
            world.drain_outbox().for_each(drop);
        }
    };
    crate::allocation::assert_settles(&mut frames, 20);
}

#[test]
fn a_neighbour_is_a_cause_when_an_event_only_mentions_them() {
    for (nodes, edges) in [
        (r#""Judged": Formula(is: "near(about)")"#, r#"Push(from: "Judged", to: "Fear", weight: 1)"#),
        (
            r#""Dread": Sentiment(decay: Never)"#,
            r#"Push(from: "Warning", to: "Dread", weight: 1, about: "about"), Push(from: "Dread", to: "Fear", weight: 1)"#,
        ),
    ] {
        let common = r#""Warning": Stimulus(details: {"about": Subject}), "Fear": Emotion(decay: Never)"#;
        let mut stage = Stage::new(&format!("{common}, {nodes}"), edges);
        stage.world.watch(stage.ann).unwrap();
        stage.world.set_nearness(stage.ann, stage.bo, 0.5).unwrap();
        let details = [(stage.world.program().detail("about").unwrap(), stage.bo.into())];
        stage.world.send(stage.event("Warning").target(stage.ann).details(&details)).unwrap();
        stage.world.step();
        let causes = stage.world.explain(stage.ann, stage.node("Fear")).unwrap().causes;
        assert!(causes.iter().any(|it| (it.origin, it.amount) == (Origin::Nearby(Id(2)), 0.5)), "{causes:?}");
    }
}
