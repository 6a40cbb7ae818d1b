//! A batch gives what its calls give one by one.

use crate::{
    Stage,
    plays::{Move, Play, any_play},
    random::{self, Action, TAGS, handle},
};
use affectgraph::{
    DetailId, DetailValue, Error, Event, Handle, Id, Notice, Outcome, World,
    graph::{Detail, NodeKind},
};
use fastrand::Rng;
use proptest::prelude::*;

type Deed = (Event<'static>, Vec<Handle>, Vec<(DetailId, DetailValue)>);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    OneByOne,
    /// While anyone is watched, not even a Choice puts work off.
    Watched,
    Batches,
    /// As the C interface makes single calls.
    Deferred,
}

fn deed(world: &World, everyone: &[Handle], rng: &mut Rng) -> Deed {
    let (program, graph) = (world.program(), world.program().graph());
    let stimuli: Vec<_> = graph.nodes().filter(|(_, node)| node.kind() == NodeKind::Stimulus).collect();
    let (name, node) = stimuli[rng.usize(..stimuli.len())];
    let (intensity, witnesses) = (2.0 * rng.f32() - 0.5, rng.usize(..7));
    // Half are among a few, so that one batch often comes back to a mind.
    let mut anyone = || {
        let among = if rng.bool() { 12 } else { everyone.len() };
        everyone[rng.usize(..among)]
    };
    let event = Event::new(program.stimulus(name).unwrap()).intensity(intensity).actor(anyone()).target(anyone());
    let details = node.details().map(|(detail, kind)| {
        let value = if matches!(kind, Detail::Number(_)) { intensity.fract().into() } else { anyone().into() };
        (program.detail(detail).unwrap(), value)
    });
    let details = details.collect();
    (event, (0..witnesses).map(|_| anyone()).collect(), details)
}

/// Plays some frames, each with a few of the play's own moves.
fn outcome(mut world: World, play: &Play, frames: usize, way: Way) -> (Vec<u64>, Vec<Outcome>, Vec<Notice>) {
    let (mut rng, (mut digests, mut outcomes, mut notices)) =
        (Rng::with_seed(play.seed), (Vec::new(), Vec::new(), Vec::new()));
    let crowd: Vec<Handle> = world.characters().filter(|who| who.id().0 >= 100).collect();
    if way == Way::Watched {
        world.watch(crowd[0]).unwrap();
    }
    for moves in play.moves.chunks(8).take(frames) {
        moves.iter().filter(|next| !matches!(next, Move::Act(Action::Wait(_)))).for_each(|next| next.apply(&mut world));
        let everyone: Vec<Handle> = (0..TAGS.len()).map(|index| handle(&world, index)).chain(crowd.clone()).collect();
        let list = |_| {
            let who = crowd[rng.usize(..crowd.len())];
            let near = |_| (everyone[rng.usize(..everyone.len())], 1.2 * rng.f32() - 0.1);
            (who, (0..4).map(near).collect::<Vec<_>>())
        };
        let lists: Vec<_> = (0..150).map(list).collect();
        let deeds: Vec<Deed> = (0..150).map(|_| deed(&world, &everyone, &mut rng)).collect();
        let lists = lists.iter().map(|(who, near)| (*who, &near[..]));
        let events = deeds.iter().map(|(event, witnesses, details)| event.witnesses(witnesses).details(details));
        match way {
            Way::Batches => {
                world.set_neighbors_batch(lists).unwrap();
                outcomes.extend(world.send_batch(events).unwrap());
            }
            Way::Deferred => {
                lists.for_each(|(who, near)| world.deferring(|world| world.set_neighbors(who, near)).unwrap());
                outcomes.extend(events.map(|event| world.deferring(|world| world.send(event)).unwrap()));
                world.finish_deferred();
            }
            Way::OneByOne | Way::Watched => {
                lists.for_each(|(who, near)| world.set_neighbors(who, near).unwrap());
                outcomes.extend(events.map(|event| world.send(event).unwrap()));
            }
        }
        digests.push(world.digest());
        world.step_by(2);
        digests.push(world.digest());
        notices.extend(world.drain_outbox());
    }
    (digests, outcomes, notices)
}

fn compare(play: &Play, characters: u64, frames: usize, ways: &[(Way, usize)]) {
    let mut start = play.start();
    (0..characters).for_each(|index| _ = start.spawn(Id(100 + index)).finish().unwrap());
    let expected = outcome(start.clone(), play, frames, Way::Watched);
    for (way, threads) in ways {
        let mut world = start.clone();
        world.set_threads(*threads).unwrap();
        let (digests, outcomes, notices) = outcome(world, play, frames, *way);
        assert!(outcomes == expected.1, "{way:?} on {threads} threads has other outcomes");
        let difference = notices.iter().zip(&expected.2).find(|(found, expected)| found != expected);
        assert_eq!((difference, notices.len()), (None, expected.2.len()), "{way:?} on {threads} threads");
        assert_eq!(digests, expected.0, "{way:?} on {threads} threads");
    }
}

proptest! {
    #![proptest_config(random::seeded(16))]

    #[test]
    fn in_a_small_crowd(play in any_play()) {
        compare(&play, 200, 5, &[(Way::OneByOne, 1), (Way::Batches, 1), (Way::Batches, 3)]);
    }
}

proptest! {
    #![proptest_config(random::seeded(4))]

    #[test]
    fn in_a_crowd_that_is_prefetched(play in any_play()) {
        compare(&play, 4200, 2, &[(Way::OneByOne, 1), (Way::Batches, 2), (Way::Deferred, 1)]);
    }
}

fn quarrel() -> Stage {
    Stage::new(
        r#""Hit": Stimulus(requires: [(that: "target.Anger < 0.4")]), "Anger": Emotion(decay: HalfLife(1)),
        "Grudge": Sentiment(decay: Never), "Face": Label(by: Bands(of: "Anger", from: {"Calm": 0, "Cross": 0.2})),
        "Plan": Choice(options: {"Glare": (score: "Anger * Grudge", among: Near), "Rest": (score: "0.05")})"#,
        r#"Push(from: "Hit", to: "Anger", weight: 0.25), Push(from: "Hit", to: "Grudge", weight: 0.25)"#,
    )
}

#[test]
fn a_condition_sees_the_earlier_events_of_its_batch() {
    let mut stage = quarrel();
    let hit = stage.event("Hit").actor(stage.bo).target(stage.ann);
    assert_eq!(stage.world.send_batch([hit; 3]).unwrap(), [Outcome::Allowed, Outcome::Allowed, Outcome::Refused(0)]);
    assert_eq!(stage.get("Anger"), 0.5);
}

#[test]
fn one_faulty_entry_stops_the_whole_batch() {
    let mut stage = quarrel();
    let (hit, Stage { world, ann, bo }) = (stage.event("Hit").actor(stage.bo).target(stage.ann), &mut stage);
    let before = world.digest();
    let fault = world.send_batch([hit, hit, hit.intensity(f32::NAN)]).unwrap_err();
    assert!(matches!(&fault, Error::InBatch { index: 2, cause, .. } if matches!(**cause, Error::NotANumber(_))));
    assert!(fault.to_string().starts_with("in entry 2 of the batch"));
    let fault = world.set_neighbors_batch([(*ann, &[(*bo, 1.0)][..]), (*bo, &[(*ann, f32::NAN)])]).unwrap_err();
    assert!(matches!(fault, Error::InBatch { index: 1, .. }));
    assert_eq!(world.digest(), before);
}

#[test]
fn a_recording_holds_a_batch_as_its_single_calls() {
    let mut stage = quarrel();
    let (hit, Stage { world, ann, bo }) = (stage.event("Hit").actor(stage.bo).target(stage.ann), &mut stage);
    let mut single = world.clone();
    for world in [&mut *world, &mut single] {
        world.record();
    }
    world.set_neighbors_batch([(*ann, &[(*bo, 1.0)][..]); 2]).unwrap();
    world.send_batch([hit; 3]).unwrap();
    (0..2).for_each(|_| single.set_neighbors(*ann, &[(*bo, 1.0)]).unwrap());
    (0..3).for_each(|_| _ = single.send(hit).unwrap());
    let [batched, single] = [world, &mut single].map(|world| world.drain_recording());
    assert!(!batched.is_empty() && batched == single);
}
