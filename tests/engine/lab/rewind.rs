//! Any step of a replay has the bits of a straight run.

use crate::random::{self, CHARACTERS, TAGS, level, pick, pick_kind};
use affectgraph::{
    Program,
    graph::{Graph, NodeKind},
    lab::{Action, CastMember, Entry, EventEntry, Near, Playback, Replay, Scenario, Scene, Set, Thing},
};
use proptest::{collection::vec, prelude::*, sample::Index};

fn name(subject: usize) -> String {
    format!("S{subject}")
}

/// A script as a timeline, with its entries up to three ticks apart, so that some share a step.
fn scenario_of(graph: &Graph, script: &[random::Action]) -> Scenario {
    let mut scenario = Scenario::new("random.ron");
    scenario.cast = (0..CHARACTERS).map(|who| (name(who), CastMember::default())).collect();
    scenario.things = (CHARACTERS..TAGS.len()).map(|thing| (name(thing), Thing::default())).collect();
    let mut step = 0;
    for (position, action) in (0..).zip(script) {
        let action = match action {
            random::Action::Set { who, node, share } => {
                let (mut set, (_, node)) = (Set::default(), pick(graph, node, |name| graph.is_settable(name)));
                (set.who, set.node, set.value) = (name(*who), node.into(), level(graph, node, *share).into());
                Action::Set(set)
            }
            random::Action::Near { who, subject, nearness } if who != subject => {
                let mut near = Near::default();
                (near.who, near.subject, near.nearness) = (name(*who), name(*subject), (*nearness).into());
                Action::Near(near)
            }
            random::Action::Event { stimulus, intensity, actor, target, witnesses } => {
                let mut event = EventEntry::default();
                event.stimulus = pick_kind(graph, stimulus, NodeKind::Stimulus).1.into();
                (event.actor, event.target, event.intensity) = (actor.map(name), target.map(name), (*intensity).into());
                event.witnesses = (0..CHARACTERS).filter(|who| witnesses.contains(who)).map(name).collect();
                Action::Event(event)
            }
            random::Action::Wait(ticks) => {
                step += ticks;
                continue;
            }
            _ => continue,
        };
        scenario.timeline.push(Entry::new(step as f64 * scenario.tick, action));
        step += position % 4;
    }
    scenario.duration = step as f64 * scenario.tick;
    scenario
}

proptest! {
    #![proptest_config(random::seeded(16))]

    #[test]
    fn any_step_in_any_order_has_the_digest_of_a_straight_run(
        graph in random::whole_graph(),
        script in random::script(),
        portion in 1_u64..400,
        watched in any::<bool>(),
        visits in vec(any::<Index>(), 30),
    ) {
        let scene = Scene::new(Program::compile(&graph)?, scenario_of(&graph, &script))?;
        let mut straight = Playback::new(&scene)?;
        let digests: Vec<_> = (0..=scene.last_step()).map(|step| {
            straight.run_to(step);
            straight.world().digest()
        }).collect();

        let start = if watched { Playback::watching(&scene, &name(0)) } else { Playback::new(&scene) };
        let mut replay = Replay::new(start?);
        while replay.record(portion) < 1.0 {}
        let mut cursor = replay.at(0);
        for step in visits.iter().map(|visit| visit.index(digests.len())) {
            prop_assert_eq!(replay.at(step as u64).world().digest(), digests[step], "at {}", step);
            replay.seek(&mut cursor, step as u64);
            prop_assert_eq!(cursor.world().digest(), digests[step], "seeking {}", step);
        }
        // Backward a tick at a time passes every checkpoint and every entry.
        for (step, digest) in digests.iter().enumerate().rev() {
            replay.seek(&mut cursor, step as u64);
            prop_assert_eq!(cursor.world().digest(), *digest, "back to {}", step);
        }
    }
}
