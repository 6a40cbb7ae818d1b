//! A game's calls: names, tags, archetypes, and those who are not there.

use crate::{Stage, read};
use affectgraph::{
    Id, Notice,
    lab::{Playback, Recording},
};

fn guards() -> Stage {
    Stage::of(&read(
        r#"named: ["player"], nodes: {
            "Bite": Stimulus(), "Dread": Sentiment(decay: Never, range: (0, 9)), "Outlaw": Formula(is: "tagged(player, 'outlaw')"),
            "Worry": Formula(is: "Dread", over: Known("Dread")), "Brooding": Sentiment(over: All, decay: Never),
        }, edges: [Push(from: "Bite", to: "Dread", weight: 1), Push(from: "Bite", to: "Brooding", weight: 0.25)], archetypes: {
            "Guard": (sentiments: {"Dread": {"@outlaw": 0.5}, "Brooding": {"@outlaw": 0.5}}, tags: ["watch"]),
            "Bandit": (tags: ["outlaw"]),
        }"#,
    ))
}

#[test]
fn an_unbound_name_is_reported_once() {
    let mut stage = guards();
    stage.world.step();
    stage.world.restore(&stage.world.snapshot()).unwrap();
    stage.world.step();
    assert_eq!(Vec::from_iter(stage.world.drain_outbox()), [Notice::Unbound(0)]);
    assert!(stage.world.bind("Player", Id(2)).unwrap_err().to_string().contains(r#""player""#));
}

#[test]
fn tags_and_archetypes_change_while_the_mind_stays_and_it_all_replays() {
    let mut stage = guards();
    stage.world.record();
    stage.world.bind("player", Id(2)).unwrap();
    stage.send("Bite", 1.0);
    stage.world.set_archetype(stage.ann, Some("Guard")).unwrap();
    stage.world.set_archetype(stage.bo, Some("Bandit")).unwrap();
    let values = |stage: &Stage| ["Outlaw", "Worry", "Brooding"].map(|name| stage.get(name));
    assert_eq!(values(&stage), [1.0, 1.5, 0.75]);
    stage.world.set_tag(stage.bo, "outlaw", false).unwrap();
    stage.world.set_feeling(stage.ann, stage.node("Dread"), stage.bo, 2.0).unwrap();
    stage.world.send(stage.event("Bite").actor_id(Id(7)).target_id(Id(1))).unwrap();
    stage.world.step();
    assert_eq!(values(&stage), [0.0, 2.0, 0.5]);

    let recording = Recording::from_bytes(&stage.world.drain_recording()).unwrap();
    let mut playback = Playback::new(&recording.takes()[0]).unwrap();
    playback.run_to(1);
    assert_eq!(playback.world().digest(), stage.world.digest());
    assert!(stage.world.restore(&stage.world.snapshot()).unwrap().is_empty());
    assert_eq!((stage.world.has_tag(stage.bo, "outlaw"), stage.world.bound("player")), (Ok(false), Ok(Some(Id(2)))));
    assert_eq!(
        (stage.world.archetype(stage.ann), stage.world.has_tag(stage.ann, "watch")),
        (Ok(Some("Guard")), Ok(true))
    );
}

#[test]
fn a_character_takes_the_place_of_its_stand_in() {
    let mut stage = guards();
    stage.world.set_archetype(stage.ann, Some("Guard")).unwrap();
    stage.world.set_tag(stage.bo, "outlaw", true).unwrap();
    let away = stage.world.export(&[stage.bo]).unwrap();
    assert!(stage.world.import(&away).is_err());
    stage.world.despawn(stage.bo).unwrap();
    let stand_in = stage.world.spawn_thing(Id(2), &[]).unwrap();
    stage.meet(stand_in, 1.0);
    stage.world.import(&away).unwrap();
    assert_eq!((stage.get("Dread"), stage.world.index_of(stand_in)), (0.5, Ok(1)));
    stage.world.despawn(stand_in).unwrap();
    assert_eq!(stage.get("Dread"), 0.0);
}

#[test]
fn a_sum_over_all_follows_the_tags_of_one_who_was_known_before_arriving() {
    let mut stage = Stage::new(r#""Liking": Sentiment(over: All, decay: Never)"#, "");
    let liking = stage.node("Liking");
    stage.world.set_standing(stage.ann, liking, "@kin", Some(0.25)).unwrap();
    stage.world.set_feeling(stage.ann, liking, Id(6), 0.125).unwrap();
    for (tags, total) in [(&["kin"][..], 0.375), (&[], 0.125), (&["kin"], 0.375)] {
        let stranger = stage.world.spawn_thing(Id(6), tags).unwrap();
        stage.world.step();
        assert_eq!(stage.get("Liking"), total);
        stage.world.despawn(stranger).unwrap();
    }
}
