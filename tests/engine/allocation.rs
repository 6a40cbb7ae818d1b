//! A steady frame allocates nothing. The counter sees only its own thread, so other tests do not disturb it.

use crate::Stage;
use affectgraph::Id;

/// The store of past events has its working size only after its first sweeps, so these rounds span a few of those.
#[track_caller]
pub fn assert_settles(mut frames: impl FnMut(), rounds: usize) {
    let mut count = || allocation_counter::measure(|| (0..rounds).for_each(|_| frames())).count_total;
    assert!(count() > 0, "the first frames make their room");
    assert_eq!(count(), 0);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut stage = Stage::new(
        r#""Hit": Stimulus(requires: [(that: "1 + Dark * (Up + 1) > 0")]), "Dark": Signal(),
        "Bond": Sentiment(decay: Linear(0.01)), "Up": Mood(decay: Never), "Down": Mood(decay: Never),
        "Mix": Formula(is: "if(Up > Down, Bond, Dark * (Up - Down))"),
        "Side": Label(by: Signs(of: ["Up"], names: {"+": "High", "-": "Low"}), dwell: 2)"#,
        r#"Push(from: "Up", to: "Down", weight: -0.5), Push(from: "Down", to: "Up", weight: 0.5),
        Push(from: "Hit", to: "Bond", weight: 0.004), Push(from: "Hit", to: "Up", weight: 0.1),
        Gain(from: "Mix", to: "Up", weight: 1.1)"#,
    );
    for id in 3..200 {
        stage.world.spawn(Id(id)).with("Up", 0.5).finish().unwrap();
    }
    let (dark, hit) = (stage.node("Dark"), stage.event("Hit").actor(stage.bo).target(stage.ann));
    let Stage { mut world, ann, bo } = stage;
    let mut notices = 0;
    let mut frames = || {
        for _ in 0..100 {
            world.set_neighbors(ann, &[(bo, 0.5)]).unwrap();
            world.set_all(dark, &[0.5; 199]).unwrap();
            world.send(hit).unwrap();
            world.step();
            notices += world.drain_outbox().count();
        }
    };
    assert_settles(&mut frames, 1);
    assert!(notices > 1000, "labels kept changing");
}

#[test]
fn nor_does_one_in_which_minds_read_each_other() {
    let mut stage = Stage::new(
        r#""Meet": Stimulus(when: "near(it) > 0.5", among: Near), "Fear": Emotion(), "Met": Memory(hold: 3, pace: "Speed"),
        "Speed": Trait(value: 1), "Like": Sentiment(), "Opinion": Sentiment(), "Around": Formula(is: "it.Fear + it.Like"),
        "Best": Formula(is: "Opinion", over: Known("Opinion"), total: Max),
        "Plan": Choice(options: {"A": (score: "0.1 + Opinion", among: Near), "B": (score: "random()")}, by: Lottery(2))"#,
        r#"Push(from: "Meet", to: "Met", weight: 0.1, only: "it.Fear < 1"), Rest(from: "Met", to: "Opinion", weight: 1),
        Push(from: "Meet", to: "Fear", weight: 0.01), Push(from: "Around", to: "Like", weight: 0.001)"#,
    );
    let Stage { world, ann, bo } = &mut stage;
    world.set_nearness(*bo, *ann, 1.0).unwrap();
    let mut frames = || {
        for frame in 0..100 {
            world.set_nearness(*ann, *bo, [0.25, 1.0][frame % 2]).unwrap();
            world.step();
            world.drain_outbox().for_each(drop);
        }
    };
    assert_settles(&mut frames, 20);
}
