//! What is about someone, in a character who is away: paces, Rest edges, totals, other minds and triggers.

use crate::{get, node, program, read, set, state, who, world};
use affectgraph::{Event, Id, Notice, World};
use std::time::Duration;

/// Character 1, with a thing near whose id is 2.
pub fn pair(nodes: &str, edges: &str) -> World {
    let mut world = world(program(nodes, edges));
    let other = world.spawn_thing(Id(2), &[]).unwrap();
    world.set_nearness(who(&world, 1), other, 1.0).unwrap();
    world
}

/// Subject 2 does something to character 1.
pub fn wrong(world: &mut World, stimulus: &str) {
    let event = Event::new(world.program().stimulus(stimulus).unwrap());
    world.send(event.actor(who(world, 2)).target(who(world, 1))).unwrap();
}

fn pass(world: &mut World, seconds: u64) {
    world.catch_up(&[who(world, 1)], Duration::from_secs(seconds)).unwrap();
}

#[track_caller]
pub fn assert_within(found: f32, expected: f32, margin: f32) {
    assert!((found - expected).abs() <= margin, "found {found}, expected {expected}");
}

/// Holds some nodes to real ticks, after each of these absences.
#[track_caller]
fn agrees(start: &World, names: &[&str], absences: &[u64]) {
    for seconds in absences {
        let (mut away, mut real) = (start.clone(), start.clone());
        pass(&mut away, *seconds);
        real.step_by(*seconds);
        for (name, more) in [0, 100].into_iter().flat_map(|more| names.iter().map(move |name| (name, more))) {
            away.step_by(more);
            real.step_by(more);
            let (found, expected) = (get(&away, name), get(&real, name));
            assert!((found - expected).abs() <= 0.005, "{name} after {seconds} s is {found}, and not {expected}");
        }
    }
}

#[test]
fn a_pace_that_fades_is_added_up() {
    // The clock runs for 2 × 1000 / ln 2 = 2,885 s in all: 2.885 half-lives, and 72% of the record's fade.
    let nodes = r#""Insult": Stimulus(), "Calm": Mood(range: (0, 2), decay: HalfLife(1000)),
        "Grudge": Sentiment(decay: HalfLife(1000), pace: "Calm"), "Slights": Memory(hold: 0, fade: 4000, pace: "Calm")"#;
    let mut world =
        pair(nodes, r#"Push(from: "Insult", to: "Grudge", weight: 1), Push(from: "Insult", to: "Slights", weight: 1)"#);
    set(&mut world, "Calm", 2.0);
    wrong(&mut world, "Insult");
    agrees(&world, &["Grudge", "Slights"], &[1, 300, 2500]);
    pass(&mut world, 1_000_000);
    assert_within(get(&world, "Grudge"), (-2.0_f32).exp(), 0.002);
    assert_within(get(&world, "Slights"), 1.0 - 2885.4 / 4000.0, 0.002);
}

#[test]
fn paced_holds_and_steady_pushes_go_as_in_real_ticks() {
    let nodes = r#""Insult": Stimulus(), "One": Signal(value: 1), "Age": Drive(), "Speed": Formula(is: "4 * Age"),
        "Grudge": Sentiment(decay: HalfLife(300), hold: 2000, pace: "Speed"), "Slights": Memory(hold: 3000, pace: "Speed"),
        "Habit": Sentiment(decay: HalfLife(200), pace: "Speed"), "Toil": Memory(hold: 500, fade: 500, every: 10, pace: "Speed"),
        "Scar": Drive()"#;
    let edges = r#"Push(from: "One", to: "Age", weight: 1e-4), Push(from: "Insult", to: "Grudge", weight: 1),
        Push(from: "Insult", to: "Slights", weight: 1), Push(from: "One", to: "Habit", weight: 0.002),
        Push(from: "One", to: "Toil", weight: 0.004), Push(from: "Slights", to: "Scar", weight: 1e-4),
        Push(from: "Grudge", to: "Scar", weight: 1e-4)"#;
    let mut world = pair(nodes, edges);
    wrong(&mut world, "Insult");
    agrees(&world, &["Grudge", "Slights", "Habit", "Toil", "Scar"], &[500, 3300, 6000, 20_000]);
}

#[test]
fn a_steady_push_fills_the_room_that_a_rest_edge_leaves() {
    // As the slight fades, Opinion has less room to learn, and Liking has more.
    let nodes = r#""Insult": Stimulus(), "Warm": Signal(value: 1), "Slights": Memory(hold: 0, fade: 10000),
        "Kind": Formula(is: "Warm * near(it)"), "Opinion": Sentiment(decay: Never), "Liking": Sentiment(decay: Never)"#;
    let edges = r#"Push(from: "Insult", to: "Slights", weight: 1), Rest(from: "Slights", to: "Opinion", weight: -0.8),
        Rest(from: "Slights", to: "Liking", weight: 0.8), Push(from: "Kind", to: "Opinion", weight: 3e-4),
        Push(from: "Warm", to: "Liking", weight: 3e-4)"#;
    let mut world = pair(nodes, edges);
    wrong(&mut world, "Insult");
    agrees(&world, &["Opinion", "Liking"], &[400, 3000, 8000, 20_000]);
}

#[test]
fn a_window_in_a_feeling_toward_someone_far_is_not_stepped_over() {
    // The grudge is between 0.26 and 0.25 for 10,000 × log2(1.04) = 566 s.
    for sore in [
        r#"is: "Grudge[foe] < 0.26 and Grudge[foe] > 0.25""#,
        r#"is: "Grudge < 0.26 and Grudge > 0.25", over: Known("Grudge"), total: Max"#,
        r#"is: "Stance[foe] is 'Sore'""#,
    ] {
        let mut world = world(read(&format!(
            r#"named: ["foe"], nodes: {{"Insult": Stimulus(), "Grudge": Sentiment(decay: HalfLife(10000)), "Scar": Drive(),
            "Stance": Label(by: Bands(of: "Grudge", from: {{"Calm": -1, "Sore": 0.25, "Livid": 0.26}})), "Sore": Formula({sore})}},
            edges: [Push(from: "Insult", to: "Grudge", weight: 1), Push(from: "Sore", to: "Scar", weight: 1e-3)]"#
        )));
        world.spawn_thing(Id(2), &[]).unwrap();
        world.bind("foe", Id(2)).unwrap();
        wrong(&mut world, "Insult");
        pass(&mut world, 100_000);
        assert_within(get(&world, "Scar"), 0.566, 0.002);
    }
}

#[test]
fn those_who_stay_are_read_as_they_were() {
    let nodes = r#""Fear": Emotion(decay: HalfLife(10)), "Around": Formula(is: "it.Fear"), "Worry": Mood(decay: HalfLife(100))"#;
    let mut world = world(program(nodes, r#"Rest(from: "Around", to: "Worry", weight: 1)"#));
    let other = world.spawn(Id(2)).with("Fear", 0.8).finish().unwrap();
    world.set_nearness(who(&world, 1), other, 1.0).unwrap();
    pass(&mut world, 200);
    assert_within(get(&world, "Worry"), 0.6, 0.001);
    assert_eq!(world.get(other, node(&world, "Fear")).unwrap(), 0.8);
}

/// A grudge of 1 toward subject 2 falls below a quarter after 2,000 s. The relief of that halves in 1,000 s.
pub fn grudging() -> World {
    let nodes = r#""Insult": Stimulus(), "Grudge": Sentiment(decay: HalfLife(1000)), "Relief": Mood(decay: HalfLife(1000)),
        "Forgiven": Stimulus(when: "Grudge > 0 and Grudge < 0.2499", among: Known("Grudge")),
        "Face": Label(by: Bands(of: "Relief", from: {"Stern": 0, "Mild": 0.3}))"#;
    let mut world = pair(
        nodes,
        r#"Push(from: "Insult", to: "Grudge", weight: 1), Push(from: "Forgiven", to: "Relief", weight: 0.8)"#,
    );
    wrong(&mut world, "Insult");
    world
}

/// The tick and the subject of each trigger in the outbox.
pub fn triggers(world: &mut World) -> Vec<(u64, Option<Id>)> {
    let notices = world.drain_outbox();
    notices.filter_map(|it| if let Notice::Trigger(it) = it { Some((it.tick, it.subject)) } else { None }).collect()
}

#[test]
fn a_trigger_fires_once_and_at_its_time() {
    for parts in [&[4001][..], &[2000, 2001], &[2001, 2000], &[1, 3999, 1]] {
        let mut world = grudging();
        parts.iter().for_each(|seconds| pass(&mut world, *seconds));
        assert_within(get(&world, "Relief"), 0.2, 1e-4);
        world.step_by(5);
        assert_eq!(triggers(&mut world), [(0, Some(Id(2)))]);
    }
}

#[test]
fn labels_are_told_of_in_an_unbroken_chain() {
    let mut world = grudging();
    pass(&mut world, 5000);
    assert_eq!(state(&world, "Face"), "Stern");
    let changes =
        world.drain_outbox().filter_map(|it| if let Notice::Label(it) = it { Some((it.from, it.to)) } else { None });
    assert_eq!(Vec::from_iter(changes), [(0, 1), (1, 0)]);
}

/// It eats at each 1,000th second.
pub fn eating() -> World {
    let nodes = r#""One": Signal(value: 1), "Hunger": Drive(), "Meals": Drive(range: (0, 1e6)), "Eat": Stimulus(when: "Hunger > 0.4998")"#;
    let edges = r#"Push(from: "One", to: "Hunger", weight: 5e-4), Push(from: "Eat", to: "Hunger", weight: 0, merge: Set),
        Push(from: "Eat", to: "Meals", weight: 1)"#;
    world(program(nodes, edges))
}

#[test]
fn a_trigger_that_undoes_its_cause_fires_each_time() {
    let mut world = eating();
    pass(&mut world, 100_400);
    assert_eq!((triggers(&mut world).len(), get(&world, "Meals")), (100, 100.0));
    assert_within(get(&world, "Hunger"), 0.2, 1e-4);
}
