//! The debugger on a mind that judges events.

use super::stepping::{check_arithmetic, replay};
use crate::{assert_near, graph, random::seeded};
use affectgraph::lab::{Breakpoint, Crossing, Playback, Replay, Trigger, Working, why};
use proptest::prelude::*;

const NODES: &str = r#"
    "Gift": Stimulus(details: {"item": Subject, "worth": Number(1), "notes": Subjects, "seals": Subjects}),
    "Calm": Signal(value: 0.5, range: (-1, 8)),
    "Gifts": Memory(range: (0, 10), total: Count, hold: 6),
    "Thoughts": Memory(range: (-1, 0.5), hold: 1, fade: 3, repeat_scale: 0.5, stack: 3),
    "Lately": Memory(total: Mean, hold: 2, fade: 2, fade_steps: 2),
    "Delight": Formula(is: "am(target) * event.worth / (1 + Gifts[actor])"),
    "Read": Formula(is: "has(notes) * Delight"),
    "Sealed": Formula(is: "has(seals) * Read"),
    "Thrill": Fuzzy(
        inputs: {"Delight": {"Low": (0, 0, 1), "High": (0, 1, 1), "Huge": (2, 3, 3)}},
        sets: {"Flat": (0, 0, 0.5), "Keen": (0.5, 1, 1)},
        rules: [(when: {"Delight": "Low"}, then: "Flat"), (when: {"Delight": "High"}, then: "Keen"), (when: {"Delight": "Huge"}, then: "Keen")]),
    "Glow": Fuzzy(inputs: {"Joy": {"Any": (-1, 1, 1)}}, sets: {"Warm": (0, 1, 1)}, rules: [(when: {"Joy": "Any"}, then: "Warm")]),
    "Joy": Emotion(decay: HalfLife(1), merge: Saturating, hold: 1, pace: "Calm"),
    "Pride": Emotion(decay: Linear(0.2), pace: "Calm"),
    "Cheer": Mood(decay: Linear(0.1), hold: 0.5),
    "Liking": Sentiment(range: (-1, 1), over: All, decay: HalfLife(2), hold: 1),
    "Trust": Sentiment(decay: Linear(0.05))"#;

const EDGES: &str = r#"
    Push(from: "Gift", to: "Gifts", weight: 1),
    Push(from: "Delight", to: "Joy", weight: 0.5),
    Push(from: "Delight", to: "Liking", weight: 0.2, about: "actor"),
    Push(from: "Delight", to: "Liking", weight: 0.1, about: "item"),
    Relay(from: "Joy", to: "Cheer", weight: 0.4),
    Push(from: "Thrill", to: "Pride", weight: 1, on: Actor),
    Push(from: "Calm", to: "Trust", weight: 0.2),
    Gain(from: "Calm", to: "Trust", weight: 3),
    Push(from: "Joy", to: "Trust", weight: -0.3),
    Gain(from: "Liking", to: "Trust", weight: 2),
    Relay(from: "Joy", to: "Thoughts", weight: 1),
    Push(from: "Glow", to: "Lately", weight: 0.5),
    Push(from: "Pride", to: "Cheer", weight: -0.3)"#;

fn party(timeline: &str) -> Replay {
    let subjects = r#"cast: {"Ann": (), "Bo": ()}, things: {"Rose": (), "Ring": (), "Card": ()}"#;
    replay(&graph(NODES, EDGES), &format!("tick: 0.25, duration: 20, {subjects}, timeline: [{timeline}]"))
}

/// Bo gives Ann a rose at step 4, and two things at step 8.
fn gifts() -> Replay {
    party(
        r#"Near(at: 0, who: "Ann", subject: "Bo", nearness: 0.5),
        Event(at: 1, stimulus: "Gift", actor: "Bo", target: "Ann", details: {"item": "Rose", "worth": 0.8, "notes": ["Card"], "seals": ["Ring", "Rose"]}),
        Event(at: 2, stimulus: "Gift", actor: "Bo", target: "Ann", details: {"item": "Ring", "worth": 1}),
        Event(at: 2, stimulus: "Gift", actor: "Bo", target: "Ann", details: {"item": "Ring", "worth": 0.6})"#,
    )
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn shown_arithmetic_gives_the_next_value(script in prop::collection::vec((0..80, 0..4, any::<bool>(), 0.0..1.0f64), 4..24)) {
        let entry = |(step, kind, swapped, share): &(i32, i32, bool, f64)| {
            let (at, (who, other)) = (f64::from(*step) / 4.0, if *swapped { ("Ann", "Bo") } else { ("Bo", "Ann") });
            match kind {
                0 => format!(r#"Near(at: {at}, who: "{who}", subject: "{other}", nearness: {share}),"#),
                1 => format!(r#"Set(at: {at}, who: "{who}", node: "Calm", value: {}),"#, 9.0 * share * share - 1.0),
                _ => format!(r#"Event(at: {at}, stimulus: "Gift", actor: "{other}", target: "{who}", details: {{"item": "Rose", "worth": {}}}),"#, 3.0 * share - 1.0),
            }
        };
        check_arithmetic(&party(&script.iter().map(entry).collect::<String>()));
    }
}

#[test]
fn an_appraisal_is_told_once_for_each_subject_with_its_terms_and_rules() {
    let deliveries = gifts().deliveries(4);
    let of = |node: &str| deliveries[0].appraisals.iter().filter(|it| it.node == node).collect::<Vec<_>>();
    let terms: Vec<_> = of("Delight")[0].terms.iter().map(|(text, value)| (text.as_str(), *value)).collect();
    assert_eq!(terms, [("am(target)", 1.0), ("event.worth", 0.8), ("Gifts[actor]", 0.0)]);
    let subjects = |node| of(node).iter().map(|it| it.subjects.join(" ")).collect::<Vec<_>>();
    assert_eq!(subjects("Read"), ["Card"]);
    assert_eq!(subjects("Sealed"), ["Card Ring", "Card Rose"]);
    let [keen, flat] = &of("Thrill")[0].rules[..] else { panic!() };
    assert_eq!((keen.then.as_str(), flat.when[0].set.as_str()), ("Keen", "Low"));
    assert_near(keen.strength as f32, 0.8);
    assert_near(flat.strength as f32, 0.2);
    let about: Vec<_> = deliveries[0].pushes.iter().map(|push| (push.edge, push.about.as_deref())).collect();
    assert_eq!(about, [(0, Some("Bo")), (1, None), (2, Some("Bo")), (3, Some("Rose")), (4, None), (10, Some("Bo"))]);
}

#[test]
fn only_steady_edges_carry_between_events() {
    let playback = gifts().at(5);
    let (ann, node) = (playback.handle("Ann").unwrap(), |name| playback.scene().program().node(name).unwrap());
    let steady = playback.carried(ann).unwrap().into_iter().enumerate().filter_map(|(edge, it)| it.and(Some(edge)));
    assert_eq!(steady.collect::<Vec<_>>(), [6, 7, 8, 9, 11, 12]);
    assert_eq!(playback.working(ann, node("Delight")).unwrap(), Working::Appraises);
    let Working::Moves(joy) = playback.working(ann, node("Joy")).unwrap() else { panic!() };
    assert_eq!((joy.held, joy.pace, joy.decayed), (0.75, 0.5, 0.0));
    let Working::Infers { rules, .. } = playback.working(ann, node("Glow")).unwrap() else { panic!() };
    assert_near(rules[0].strength as f32, 0.7);
    // (0.2 × 0.5 − 0.3 × 0.4) is a fall, which no gain scales. Before the gift it is 0.1, and Calm doubles it.
    for (step, gain, amount) in [(5, 1.0, -0.0025), (1, 2.0, 0.025)] {
        let playback = gifts().at(step);
        let trust = playback.scene().program().node("Trust").unwrap();
        let intake = &playback.inflow(playback.handle("Ann").unwrap(), trust).unwrap().unwrap().intakes[0];
        assert_near(intake.gain as f32, gain);
        assert_near(intake.amount as f32, amount);
    }
}

#[test]
fn a_memory_comes_from_events_that_are_told_apart() {
    let mut playback = Playback::watching(gifts().scene(), "Ann").unwrap();
    playback.run_to(12);
    let mut labels: Vec<_> =
        why::causes(&playback, "Ann", "Gifts").unwrap().into_iter().take(3).map(|it| it.label).collect();
    labels.sort();
    assert_eq!(
        labels,
        [
            "Gift (Ring; worth 0.6) from Bo at 0:02",
            "Gift (Ring; worth 1) from Bo at 0:02",
            "Gift (Rose) from Bo at 0:01"
        ]
    );
    let records = playback.records(playback.handle("Ann").unwrap(), playback.scene().program().node("Gifts").unwrap());
    let records: Vec<_> = records.unwrap().iter().map(|record| format!("{record} {}", record.seconds_left)).collect();
    assert_eq!(records, ["Gift, about Bo 4", "Gift, about Bo 5", "Gift, about Bo 5"]);
}

#[test]
fn an_appraisal_comes_from_its_latest_event_by_way_of_details() {
    let replay = gifts();
    assert!(why::appraisal(&replay, 3, "Ann", "Delight").is_none());
    let why::AppraisedEvent { event, results, .. } = why::appraisal(&replay, 30, "Ann", "Delight").unwrap();
    assert_near(results[0].value, 0.6 / 3.0);
    assert_eq!((event.step, event.entry), (Some(8), Some(3)));
    // The last gifts had no notes.
    assert_eq!(why::appraisal(&replay, 30, "Ann", "Read").unwrap().event.step, Some(4));
    let graph = replay.scene().program().graph();
    let path = event.pathway(graph, "Joy");
    assert!(path.edges == [1, 0] && path.reads.contains(&("Gift".into(), "Delight".into())), "{path:?}");
    // Only the actor is made proud, unless a memory bears on a later event.
    let mut forgetful = graph.clone();
    forgetful.retain_edges(|link| link.to != "Gifts");
    assert_eq!(event.pathway(&forgetful, "Pride").edges, [0usize; 0]);
    assert_eq!(why::appraisal(&replay, 30, "Bo", "Delight").unwrap().event.pathway(&forgetful, "Pride").edges, [4]);
    assert!(event.pathway(graph, "Pride").edges.contains(&5));
}

#[test]
fn breakpoints_watch_appraisals_and_memories_but_not_details() {
    let replay = gifts();
    let first = |node: &str, level| {
        let trigger = Trigger::Crosses { node: node.into(), level, way: Crossing::Up };
        replay.first_hits(0..=80, &[Breakpoint::new(replay.scene(), &trigger, Some("Ann")).unwrap()])[0].step
    };
    assert_eq!((first("Delight", 0.5), first("Gifts", 3.0)), (4, 8));
    for formula in ["event.worth > 0", "am(actor)", "Gifts[actor] > 1", "Gift > 0"] {
        assert!(
            Breakpoint::new(replay.scene(), &Trigger::Holds { formula: formula.into() }, None).is_err(),
            "{formula}"
        );
    }
}
