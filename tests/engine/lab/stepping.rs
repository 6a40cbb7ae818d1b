//! The debugger's arithmetic, events and breakpoints.

use crate::{
    assert_near, graph,
    random::{Action, CHARACTERS, TAGS, level, pick, pick_kind, script, seeded, whole_graph},
};
use affectgraph::{
    Program, Source,
    graph::{EdgeKind, Graph, NodeKind, Role},
    lab::{Breakpoint, Crossing, Playback, Replay, Scenario, Scene, Trigger, Working},
};
use proptest::prelude::*;

pub fn replay(graph: &Graph, fields: &str) -> Replay {
    let source = Source::new("test.ron", &format!("Scenario(format: 1, graph: \"g.ron\", {fields})"));
    let scenario = Scenario::read(&source).unwrap_or_else(|faults| panic!("{faults}"));
    let scene = Scene::new(Program::compile(graph).unwrap(), scenario).unwrap_or_else(|faults| panic!("{faults}"));
    let mut replay = Replay::new(Playback::new(&scene).unwrap());
    replay.record(u64::MAX);
    replay
}

/// A script with one action at each even step, and a Set, a Near or an Event for each.
fn random_replay(graph: &Graph, script: &[Action]) -> Replay {
    let party = |field, subject: &Option<usize>| subject.map_or(String::new(), |at| format!("{field}: \"S{at}\","));
    let entries = script.iter().zip(0..).filter_map(|(action, turn)| {
        let at = f64::from(turn) * 0.5;
        Some(match action {
            Action::Set { who, node, share } => {
                let (_, node) = pick(graph, node, |name| graph.is_settable(name));
                format!("Set(at: {at}, who: \"S{who}\", node: {node:?}, value: {}),", level(graph, node, *share))
            }
            Action::Near { who, subject, nearness } if who != subject => {
                format!("Near(at: {at}, who: \"S{who}\", subject: \"S{subject}\", nearness: {nearness}),")
            }
            Action::Event { stimulus, intensity, actor, target, witnesses } => format!(
                "Event(at: {at}, stimulus: {:?}, intensity: {intensity}, {} {} witnesses: {:?}),",
                pick_kind(graph, stimulus, NodeKind::Stimulus).1,
                party("actor", actor),
                party("target", target),
                witnesses.iter().map(|at| format!("S{at}")).collect::<Vec<_>>(),
            ),
            _ => return None,
        })
    });
    let subjects =
        |range: std::ops::Range<usize>| range.map(|at| format!("\"S{at}\": (tags: []),")).collect::<String>();
    let (cast, things, timeline) =
        (subjects(0..CHARACTERS), subjects(CHARACTERS..TAGS.len()), entries.collect::<String>());
    replay(graph, &format!("tick: 0.25, duration: 40, cast: {{{cast}}}, things: {{{things}}}, timeline: [{timeline}]"))
}

/// At every step, what is shown for each node gives the value that the world has.
pub fn check_arithmetic(replay: &Replay) {
    let mut playback = replay.at(0);
    for step in 0..replay.scene().last_step() {
        replay.seek(&mut playback, step);
        let mut next = playback.world().clone();
        next.step();
        // An event that starts itself follows the tick, and is shown as a delivery.
        if replay.deliveries(step + 1).iter().any(|delivery| delivery.triggered) {
            continue;
        }
        for who in next.characters() {
            for (name, node) in replay.scene().program().nodes() {
                let range = replay.scene().program().graph().node(name).unwrap().range().unwrap_or_default();
                for intake in playback.inflow(who, node).unwrap().iter().flat_map(|inflow| &inflow.intakes) {
                    let amount = intake.rate * intake.nearness * intake.gain * intake.seconds;
                    let (shown, real) = match &intake.toward {
                        Some(subject) => (
                            range.clamp(f64::from(intake.before) + amount),
                            next.feeling(who, node, replay.scene().scenario().id_of(subject)).unwrap(),
                        ),
                        None => (amount, next.memories(who, node).unwrap().last().unwrap().amount),
                    };
                    assert!(
                        (shown - f64::from(real)).abs() <= 1e-5 * range.span(),
                        "{name} at {step}: {shown} is not {real}"
                    );
                }
                let (shown, world) = match playback.working(who, node).unwrap() {
                    Working::Moves(motion) => {
                        let rate: f64 = motion.pushes.terms.iter().map(|term| term.value * term.weight).sum();
                        let gain = motion.gain.map_or(1.0, |_| motion.gains.iter().map(|term| term.result).product());
                        let sum = range.clamp(motion.old + motion.decayed + rate * gain * motion.seconds);
                        assert!((sum - motion.new).abs() < 1e-9);
                        (sum, &next)
                    }
                    Working::Adds(sum) | Working::Recalls { sum, .. } => (sum.value, playback.world()),
                    _ => continue,
                };
                let real = f64::from(world.get(who, node).unwrap());
                assert!((shown - real).abs() <= 1e-5 * range.span(), "{name} at {step}: {shown} is not {real}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn shown_arithmetic_gives_the_next_value(graph in whole_graph(), script in script()) {
        check_arithmetic(&random_replay(&graph, &script));
    }

    #[test]
    fn shown_pushes_give_the_values_after_an_event(graph in whole_graph(), script in script()) {
        let replay = random_replay(&graph, &script);
        let (program, scenario) = (replay.scene().program(), replay.scene().scenario());
        for entry in scenario.timeline.iter().filter(|entry| entry.action.name() == "Event" && entry.at > 0.0) {
            let step = replay.scene().step_at(entry.at);
            let (mut before, after, deliveries) = (replay.at(step - 1).world().clone(), replay.at(step), replay.deliveries(step));
            before.step();
            for (who, (name, node)) in scenario.cast.names().flat_map(|who| program.nodes().map(move |node| (who, node))) {
                let (kind, handle) = (graph.kind(name).unwrap(), after.handle(who).unwrap());
                let subjects: Vec<Option<&str>> = match kind {
                    NodeKind::Sentiment => scenario.subjects().map(Some).collect(),
                    _ if kind.is_dynamic() => vec![None],
                    _ => continue,
                };
                let range = graph.node(name).unwrap().range().unwrap();
                for toward in subjects {
                    let read = |world: &affectgraph::World| match toward {
                        Some(subject) => f64::from(world.feeling(handle, node, replay.scene().scenario().id_of(subject)).unwrap()),
                        None => f64::from(world.get(handle, node).unwrap()),
                    };
                    let near = |a: f64, b: f64| (a - b).abs() <= 1e-5 * range.span();
                    let felt = deliveries.iter().filter(|it| it.who == who && (toward.is_none() || it.other.as_deref() == toward));
                    let mut value = read(&before);
                    for push in felt.flat_map(|it| &it.pushes).filter(|push| graph.edge(push.edge).unwrap().to == name) {
                        prop_assert!(near(value, push.before.into()));
                        value = range.clamp(value + push.weight * push.intensity * push.gain);
                        prop_assert!(near(value, push.after.into()));
                    }
                    prop_assert!(near(value, read(after.world())), "{who}'s {name} at {step}");
                }
            }
        }
    }
}

/// Ann's Fear is 0.8 at step 2 and halves at each step; Bo's is 0.8 at step 6. Ann is not afraid at step 9.
fn cellar() -> Replay {
    let nodes = r#""Nerves": Trait(value: 1), "Bite": Stimulus(), "Shout": Stimulus(), "Grudge": Sentiment(decay: Never),
        "Fear": Emotion(decay: HalfLife(1)), "Gloom": Mood(decay: Never), "Pride": Emotion(),
        "State": Label(by: Bands(of: "Fear", from: {"Calm": 0, "Afraid": 0.3}))"#;
    let edges = r#"Push(from: "Bite", to: "Fear", weight: 0.2), Gain(from: "Nerves", to: "Fear", weight: 2),
        Push(from: "Fear", to: "Gloom", weight: -0.5), Imprint(from: "Fear", to: "Grudge", weight: 0.5, above: 0.7),
        Push(from: "Shout", to: "Pride", weight: 1.5, on: Actor)"#;
    let scenario = r#"tick: 1, duration: 10, cast: {"Ann": (tags: []), "Bo": (tags: []), "Cy": (tags: [])}, timeline: [
        Event(at: 0, stimulus: "Shout", actor: "Cy"),
        Event(at: 2, stimulus: "Bite", actor: "Bo", target: "Ann", witnesses: ["Cy", "Bo", "Cy"], intensity: 2),
        Event(at: 6, stimulus: "Bite", target: "Bo", intensity: 2),
        Expect(at: 9, who: "Ann", node: "State", is: "Afraid")]"#;
    replay(&graph(nodes, edges), scenario)
}

#[test]
fn an_event_is_told_participant_by_participant() {
    let replay = cellar();
    let (graph, deliveries) = (replay.scene().program().graph(), replay.deliveries(2));
    let parts: Vec<_> =
        deliveries.iter().map(|it| (it.entry.unwrap(), it.who.as_str(), it.role, it.pushes.len())).collect();
    assert_eq!(parts, [(1, "Ann", Role::Target, 2), (1, "Bo", Role::Actor, 0), (1, "Cy", Role::Witness, 0)]);
    let [fear, grudge] = &deliveries[0].pushes[..] else { panic!() };
    assert_eq!((fear.weight, fear.intensity, fear.gain, fear.before, fear.after), (0.2, 2.0, 2.0, 0.0, 0.8));
    assert_eq!((graph.edge(grudge.edge).unwrap().edge.kind, grudge.after), (EdgeKind::Imprint, 0.4));
    let pride = &replay.deliveries(0)[0].pushes[0];
    assert_eq!((pride.amount, pride.after), (1.5, 1.0));
    assert!(replay.deliveries(3).is_empty());
    let playback = replay.at(3);
    let carried = playback.carried(playback.handle("Ann").unwrap()).unwrap();
    assert_eq!((carried[0], carried[1], carried[3]), (None, Some(2.0), None));
    assert_near(carried[2].unwrap() as f32, -0.2);
}

/// Every hit of the whole run, as "step who".
fn hits(trigger: Trigger, who: Option<&str>) -> Vec<String> {
    let (replay, mut from, mut all) = (cellar(), 0, Vec::new());
    let breakpoints = [Breakpoint::new(replay.scene(), &trigger, who).unwrap()];
    while let hits @ [first, ..] = &replay.first_hits(from..=10, &breakpoints)[..] {
        from = first.step + 1;
        all.extend(hits.iter().map(|hit| format!("{} {}", hit.step, hit.who.as_ref().unwrap())));
    }
    all
}

#[test]
fn each_kind_of_breakpoint_hits_at_its_step() {
    let crosses = |level, way| Trigger::Crosses { node: "Fear".into(), level, way };
    assert_eq!(hits(crosses(0.15, Crossing::Up), None), ["2 Ann", "6 Bo"]);
    assert_eq!(hits(crosses(0.15, Crossing::Down), None), ["5 Ann", "9 Bo"]);
    assert_eq!(hits(crosses(0.15, Crossing::Either), Some("Bo")), ["6 Bo", "9 Bo"]);
    assert_eq!(hits(crosses(0.8, Crossing::Up), Some("Ann")), ["2 Ann"]);
    assert_eq!(hits(crosses(0.0, Crossing::Up), Some("Ann")), ["2 Ann"]);
    let changes = |to: Option<&str>| Trigger::Changes { label: "State".into(), to: to.map(str::to_owned) };
    assert_eq!(hits(changes(None), Some("Ann")), ["2 Ann", "4 Ann"]);
    assert_eq!(hits(changes(Some("Calm")), None), ["4 Ann", "8 Bo"]);
    let fires = |stimulus: &str| Trigger::Fires { stimulus: stimulus.into() };
    assert_eq!(hits(fires("Bite"), None), ["2 Ann", "6 Bo"]);
    assert_eq!(hits(fires("Bite"), Some("Cy")), ["2 Cy"]);
    assert_eq!(hits(fires("Shout"), None), ["0 Cy"]);
    assert_eq!(hits(Trigger::Fails, None), ["9 Ann"]);
    assert!(hits(Trigger::Fails, Some("Bo")).is_empty());
    // Gloom is −0.4, −0.6 and −0.7 at one, two and three steps after the bite.
    let formula = "abs(Gloom) > 0.65 and State is 'Calm' and 1 / 0 == 0".into();
    assert_eq!(hits(Trigger::Holds { formula }, None), ["5 Ann", "9 Bo"]);
}

#[test]
fn a_breakpoint_that_does_not_fit_says_why() {
    let replay = cellar();
    let fault = |trigger, who| Breakpoint::new(replay.scene(), &trigger, who).unwrap_err().to_string();
    let holds = |formula: &str| Trigger::Holds { formula: formula.into() };
    assert!(fault(holds("Faer > 1"), None).contains("Fear"));
    assert!(fault(holds("State > 1"), None).contains("is a Label"));
    assert!(!fault(holds("Fear >"), None).is_empty());
    assert!(fault(Trigger::Fails, Some("Di")).contains("not in the cast"));
    assert!(fault(Trigger::Fires { stimulus: "Fear".into() }, None).contains("choose a Stimulus"));
    assert!(fault(Trigger::Changes { label: "State".into(), to: Some("Clam".into()) }, None).contains("Calm"));
    assert!(
        fault(Trigger::Crosses { node: "Fear".into(), level: 2.0, way: Crossing::Up }, None).contains("never gets")
    );
}
