//! The lab's account of picks, of the events that they perform, and of traits that drift.

use affectgraph::{
    Program, Source,
    graph::{Graph, Role},
    lab::{Breakpoint, Playback, Replay, Scenario, Scene, TraceFilter, Trigger, Working, trace_to_svg, weights, why},
};

const GRAPH: &str = r#"Graph(format: 1,
    nodes: {
        "Hunger": Drive(rest: 1), "Warmth": Trait(value: 0.5), "Fear": Emotion(decay: Never), "Joy": Emotion(decay: Never),
        "Bang": Stimulus(), "Eat": Stimulus(),
        "Relish": Formula(is: "Eat * am(actor) * Hunger"),
        "Plan": Choice(every: 0.1, commitment: 0.05, options: {
            "Eat": (score: "Hunger * near(target)", among: Near, perform: "Eat", witnessed: true, lasts: 2),
            "Wander": (score: "0.2"),
        }),
        "Glad": Formula(is: "Plan is 'Eat'"), "Kind": Trait(),
    },
    edges: [
        Push(from: "Eat", to: "Hunger", weight: -0.9, on: Actor), Push(from: "Bang", to: "Fear", weight: 0.3),
        Push(from: "Relish", to: "Joy", weight: 0.5), Push(from: "Relish", to: "Warmth", weight: 0.1), Rest(from: "Warmth", to: "Kind", weight: 1)])"#;

/// Ann wanders, finds fruit at step 10, and eats the nearer at step 11 while Bo looks on. Her Hunger is then 0.1.
const SCENARIO: &str = r#"Scenario(format: 1, graph: "mind.ron", duration: 10,
    cast: {"Ann": (), "Bo": (values: {"Hunger": 0}), "Cy": ()}, things: {"Apple": (), "Pear": ()},
    timeline: [
        Near(at: 0, who: "Bo", subject: "Ann", nearness: 1),
        Near(at: 1, who: "Ann", subject: "Apple", nearness: 0.8),
        Near(at: 1, who: "Ann", subject: "Pear", nearness: 0.4),
        Event(at: 1.1, stimulus: "Bang", target: "Ann"),
    ])"#;

fn meal() -> Replay {
    let program = Program::compile(&Graph::read(&Source::new("mind.ron", GRAPH)).unwrap()).unwrap();
    let scene = Scene::new(program, Scenario::read(&Source::new("s.ron", SCENARIO)).unwrap()).unwrap();
    let mut replay = Replay::new(Playback::watching(&scene, "Ann").unwrap());
    replay.record(u64::MAX);
    replay
}

#[test]
fn a_performed_event_is_delivered_before_the_timelines() {
    let deliveries = meal().deliveries(11);
    let parts: Vec<_> = deliveries.iter().map(|it| (it.entry, &*it.event.stimulus, &*it.who, it.role)).collect();
    assert_eq!(
        parts,
        [(None, "Eat", "Ann", Role::Actor), (None, "Eat", "Bo", Role::Witness), (Some(3), "Bang", "Ann", Role::Target)]
    );
    assert_eq!(deliveries[0].other.as_deref(), Some("Apple"));
    let pushes: Vec<_> = deliveries[0].pushes.iter().map(|push| (push.edge, push.about.as_deref())).collect();
    assert_eq!(pushes, [(0, None), (2, None), (3, None)]);
    assert_eq!(deliveries[0].pushes[2].after, 0.6);
}

#[test]
fn an_appraisal_finds_its_performed_event() {
    let replay = meal();
    assert_eq!(why::appraisal(&replay, 10, "Ann", "Relish"), None);
    let event = why::appraisal(&replay, 50, "Ann", "Relish").unwrap().event;
    assert_eq!((&*event.label, event.step, event.entry, event.amount), ("Eat to Apple at 0:01.1", Some(11), None, 1.0));
    assert_eq!(why::appraisal(&replay, 50, "Bo", "Relish").unwrap().event.step, Some(11));
    assert_eq!(why::appraisal(&replay, 50, "Cy", "Relish"), None);
}

#[test]
fn breakpoints_hit_on_picks_and_on_their_events() {
    let replay = meal();
    let first = |trigger: &Trigger, who| {
        let hits = replay.first_hits(0..=100, &[Breakpoint::new(replay.scene(), trigger, who).unwrap()]);
        hits.first().map(|hit| (hit.step, hit.what.clone()))
    };
    let changes = Trigger::Changes { label: "Plan".into(), to: Some("Eat".into()) };
    assert_eq!(first(&changes, None), Some((11, "Ann's Plan changes to Eat toward Apple".into())));
    assert_eq!(first(&changes, Some("Bo")), None);
    let fires = Trigger::Fires { stimulus: "Eat".into() };
    let steps = [None, Some("Ann"), Some("Bo"), Some("Cy")].map(|who| first(&fires, who).map(|hit| hit.0));
    assert_eq!(steps, [Some(11), Some(11), Some(11), None]);
}

#[test]
fn a_drift_is_traced_to_the_choice_that_caused_it() {
    let playback = meal().at(20);
    let (program, ann) = (playback.scene().program(), playback.handle("Ann").unwrap());
    let working = |node| playback.working(ann, program.node(node).unwrap()).unwrap();
    assert_eq!([working("Warmth"), working("Plan")], [Working::Drifts(vec![3]), Working::Decides]);
    let cause = &why::causes(&playback, "Ann", "Warmth").unwrap()[0];
    crate::assert_near(cause.amount as f32, 0.1);
    let path = cause.pathway(program.graph(), "Warmth");
    assert!(path.edges.contains(&3) && path.reads.contains(&("Plan".into(), "Eat".into())), "{path:?}");
    // Eating changes what the Choice reads, but no value passes through a pick.
    assert_eq!(cause.pathway(program.graph(), "Glad"), why::Pathway::default());
}

#[test]
fn a_picture_has_a_row_for_each_state_that_a_choice_reached() {
    let replay = meal();
    let svg = trace_to_svg(replay.scene(), replay.trace(), &TraceFilter::default());
    assert!([">Plan<", ">Eat<", ">Wander<", ">Nothing<"].iter().all(|text| svg.contains(text)), "{svg}");
}

#[test]
fn a_sheet_moves_a_trait_only_by_events() {
    let graph = Graph::read(&Source::new("mind.ron", GRAPH)).unwrap();
    let read = |sheet| {
        weights::read(&graph, &Source::new("w.csv", sheet))
            .map(|changes| changes.len())
            .map_err(|faults| faults.to_string())
    };
    assert_eq!(read("Push,Warmth\nBang,0.1\nRelish,0.2\n"), Ok(2));
    assert_eq!(read("Relay,Warmth\nJoy,0.1\n"), Ok(1));
    assert!(read("Push,Warmth\nGlad,0.1\n").unwrap_err().contains("only an event moves a Trait"));
    assert!(read("Push,Kind\nBang,0.1\n").unwrap_err().contains("cannot drift"));
}

#[test]
fn a_scripted_event_after_a_performed_one_is_still_a_cause() {
    let cause = &why::causes(&meal().at(20), "Ann", "Fear").unwrap()[0];
    assert_eq!((&*cause.label, cause.step), ("Bang at 0:01.1", Some(11)));
}
