//! What a scenario's background draws.

use crate::read;
use affectgraph::{
    Program, Source,
    lab::{Action, Entry, EventEntry, Given, Incident, Playback, Scenario, Scene},
};
use std::collections::{BTreeMap, BTreeSet};

const GRAPH: &str = r#"nodes: {
    "Poke": Stimulus(), "News": Stimulus(details: {"size": Number(0), "about": Subject}), "Pokes": Drive(range: (0, 1e6)),
}, edges: [Push(from: "Poke", to: "Pokes", weight: 1)]"#;

/// An hour for characters who are named "0", "1" and so on.
fn hour(characters: usize, background: &str, timeline: &str) -> Scene {
    let cast = String::from_iter((0..characters).map(|name| format!("\"{name}\": (),")));
    let text = format!(
        r#"Scenario(format: 1, graph: "g", duration: 3600, tick: 1, cast: {{{cast}}}, things: {{"Cat": (), "Urn": ()}},
        background: ({background}), timeline: [{timeline}])"#
    );
    let scenario = Scenario::read(&Source::new("test.ron", &text)).unwrap();
    Scene::new(Program::compile(&read(GRAPH)).unwrap(), scenario).unwrap()
}

fn events(scene: &Scene) -> Vec<(f64, &EventEntry)> {
    let timeline = scene.scenario().timeline.iter();
    timeline.filter_map(|it| if let Action::Event(event) = &it.action { Some((it.at, event)) } else { None }).collect()
}

/// A character, with all who are near it.
fn room<'a>(playback: &'a Playback, who: &'a str) -> BTreeSet<&'a str> {
    let near = playback.world().neighbors(playback.handle(who).unwrap()).unwrap();
    near.map(|(other, _)| playback.scene().name_of(other.id()).unwrap()).chain([who]).collect()
}

#[test]
fn rooms_part_the_cast_evenly_and_change_on_time() {
    // 14 / 4 is as near to three rooms as to four, and the lower is taken.
    for (cast, expected) in [(20, vec![4; 5]), (14, vec![4, 5, 5]), (7, vec![3, 4]), (1, vec![1])] {
        let scene = hour(cast, r#"rooms: (size: 4, every: 300, nearness: 0.5, things: ["Cat"])"#, "");
        let (mut playback, mut seen) = (Playback::new(&scene).unwrap(), Vec::new());
        for step in (0..12).flat_map(|shuffle| [300 * shuffle, 300 * shuffle + 299]) {
            playback.run_to(step);
            let rooms = BTreeSet::from_iter(playback.cast().map(|(_, name, _)| room(&playback, name)));
            let mut sizes = Vec::from_iter(rooms.iter().map(|room| room.len() - usize::from(room.contains("Cat"))));
            sizes.sort_unstable();
            assert_eq!(sizes, expected);
            assert_eq!(["Cat", "Urn"].map(|it| rooms.iter().filter(|room| room.contains(it)).count()), [1, 0]);
            let mut near = playback.world().neighbors(playback.handle("0").unwrap()).unwrap();
            assert!(near.all(|(_, nearness)| nearness == 0.5));
            seen.push(format!("{rooms:?}"));
        }
        assert!(seen.chunks(2).all(|ends| ends[0] == ends[1]));
        seen.dedup();
        // Twenty can be parted into fours in over 10⁹ ways.
        assert!(cast < 20 || seen.len() == 12);
    }
}

#[test]
fn events_come_at_their_mean_interval_and_at_random() {
    let scene = hour(20, r#"events: [(stimulus: "Poke", every: 10)]"#, "");
    // A Poisson count of 360 has a deviation of 19, and one of 7,200 has 85. Four deviations are allowed.
    assert!(events(&scene).len().abs_diff(7200) < 340);
    let (mut playback, mut long_waits) = (Playback::new(&scene).unwrap(), 0);
    playback.run_to(3600);
    for (_, name, who) in playback.cast() {
        let own = events(&scene).into_iter().filter(|(_, event)| event.target.as_deref() == Some(name));
        let times = Vec::from_iter(own.map(|(at, _)| at));
        assert!(times.len().abs_diff(360) < 76);
        assert_eq!(playback.world().get(who, scene.program().node("Pokes").unwrap()), Ok(times.len() as f32));
        long_waits += times.windows(2).filter(|pair| pair[1] - pair[0] > 10.0).count();
    }
    // A wait is longer than the mean with a chance of 1 / e.
    assert!((long_waits as f64 / 7200.0 - 0.368).abs() < 0.03);
    assert!(events(&scene).iter().all(|(_, it)| it.actor.is_none() && it.witnesses.is_empty() && it.intensity == 1.0));
}

#[test]
fn the_actor_and_the_witnesses_are_the_rest_of_the_room() {
    let background = r#"rooms: (size: 4, every: 300, things: ["Cat"]),
        events: [(stimulus: "Poke", every: 100, actor: true, witnesses: true)]"#;
    let scene = hour(12, background, "");
    let mut playback = Playback::new(&scene).unwrap();
    assert!(events(&scene).len() > 300);
    for (at, event) in events(&scene) {
        playback.run_to(at as u64);
        let mut expected = room(&playback, event.target.as_deref().unwrap());
        expected.remove("Cat");
        let mut parties = Vec::from_iter(event.actor.iter().chain(&event.target).chain(&event.witnesses));
        parties.sort_unstable();
        assert_eq!(parties, Vec::from_iter(expected));
    }
}

#[test]
fn actors_numbers_and_subjects_are_drawn_evenly() {
    let details = r#"details: {"size": (-2, 2), "about": ["Cat", "Urn", "1"]}"#;
    let scene =
        hour(3, &format!(r#"events: [(stimulus: "News", every: 2, actor: true, intensity: 0.5..1, {details})]"#), "");
    let (all, mut counts) = (events(&scene), BTreeMap::<String, f64>::new());
    for (_, event) in &all {
        let [Some(Given::Number(size)), Some(Given::Subjects(about))] =
            ["size", "about"].map(|it| event.details.get(it))
        else {
            panic!("{event:?}")
        };
        assert!(size.abs() <= 2.0 && (0.5..=1.0).contains(&event.intensity) && event.actor != event.target);
        let (is_large, is_faint) = (*size > 2.0 / 3.0, event.intensity < 2.0 / 3.0);
        let marks = [is_large.then_some("large".into()), is_faint.then_some("faint".into()), event.actor.clone()];
        for mark in marks.into_iter().flatten().chain([format!("{about:?}")]) {
            *counts.entry(mark).or_default() += 1.0 / all.len() as f64;
        }
    }
    // Each has a chance of a third, so over 5,400 events its share has a deviation of 0.0064.
    assert_eq!(counts.len(), 8);
    assert!(counts.values().all(|share| (share - 1.0 / 3.0).abs() < 0.03), "{counts:?}");
}

const BUSY: &str = r#"rooms: (size: 2, every: 300, things: ["Cat"]), events: [(stimulus: "Poke", every: 50, actor: true, witnesses: true)]"#;

#[test]
fn those_who_have_left_take_no_part() {
    let leaves = r#"Leave(at: 0, who: "0"), Leave(at: 450, who: "1"), Leave(at: 600, who: "Cat"), Leave(at: 900, who: "2"),
        Leave(at: 1000, who: "3")"#;
    let scene = hour(5, BUSY, leaves);
    let mut playback = Playback::new(&scene).unwrap();
    playback.run_to(3600);
    assert!(!playback.take_happenings().iter().any(|it| matches!(it.incident, Incident::Refused { .. })));
    for (at, event) in events(&scene) {
        for name in event.actor.iter().chain(&event.target) {
            assert!(at < [0.0, 450.0, 900.0, 1000.0, 1000.0][name.parse::<usize>().unwrap()]);
        }
    }
    assert!(events(&scene).len() > 20);
}

#[test]
fn a_draw_depends_on_the_seed_and_on_little_else() {
    let scene = hour(6, BUSY, r#"Event(at: 9, stimulus: "Poke", target: "0")"#);
    let timeline = &scene.scenario().timeline;
    assert!(!timeline[0].is_drawn() && timeline[1..].iter().all(Entry::is_drawn));
    let changed = |change: &dyn Fn(&mut Scenario)| {
        let mut scenario = scene.scenario().clone();
        change(&mut scenario);
        Scene::new(scene.program().clone(), scenario).unwrap().scenario().timeline.clone()
    };
    assert_eq!(changed(&|_| {}), *timeline);
    assert_eq!(changed(&|it| it.tick = 0.1), *timeline);
    assert!(changed(&|it| it.duration = 7200.0).starts_with(timeline));
    let more = changed(&|it| it.background.events.push(it.background.events[0].clone()));
    assert!(more.len() > timeline.len() && timeline.iter().all(|entry| more.contains(entry)));
    assert_eq!(changed(&|it| it.background = Default::default()), timeline[..1]);
    assert_ne!(changed(&|it| it.seed = 1), *timeline);
    assert_eq!(changed(&|it| it.seed = 1), scene.with_seed(1).scenario().timeline);
}
