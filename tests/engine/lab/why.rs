//! Explanations, held to real reruns without the origin.

use crate::{
    Stage, assert_near,
    random::{self, Action, handle, perform},
};
use affectgraph::{
    Error, Event, Id, NodeId, Origin, Program, Source, World,
    graph::{Graph, NodeKind},
    lab::{Playback, Scene, why},
};
use proptest::prelude::*;

fn any_graph() -> impl Strategy<Value = Graph> {
    prop_oneof![random::core_graph(), random::whole_graph()]
}

fn numbers(program: &Program) -> impl Iterator<Item = (&str, NodeId)> {
    program.nodes().filter(|(name, _)| program.graph().kind(name) != Some(NodeKind::Label))
}

fn amount(world: &World, node: NodeId, is_it: impl Fn(Origin) -> bool) -> f64 {
    let causes = world.explain(handle(world, 0), node).unwrap().causes;
    causes.iter().filter(|cause| is_it(cause.origin)).map(|cause| cause.amount).sum()
}

fn play<'a>(mut world: World, script: impl IntoIterator<Item = &'a Action>) -> World {
    world.watch(handle(&world, 0)).unwrap();
    script.into_iter().for_each(|action| perform(&mut world, action));
    world
}

fn lost(real: &World, rerun: &World, node: NodeId) -> f64 {
    let [real, rerun] = [real, rerun].map(|world| f64::from(world.get(handle(world, 0), node).unwrap()));
    real - rerun
}

proptest! {
    #![proptest_config(random::seeded(60))]

    /// The graphs have every kind of decay, and events strong enough to meet the clamps.
    #[test]
    fn an_events_amount_is_exactly_what_a_rerun_without_it_loses(
        graph in any_graph(), tick in random::tick(), mut script in random::script(), wait in 0_u64..200,
    ) {
        *script.last_mut().unwrap() = Action::Wait(wait);
        let program = Program::compile(&graph)?;
        let real = play(random::cast(&program, tick), &script);
        let events = script.iter().enumerate().filter(|(_, action)| matches!(action, Action::Event { .. }));
        for ((skipped, _), wanted) in events.zip(0..) {
            let rerun = play(random::cast(&program, tick), script[..skipped].iter().chain(&script[skipped + 1..]));
            for (name, node) in numbers(&program) {
                let found = amount(&real, node, |origin| matches!(origin, Origin::Event { number, .. } if number == wanted));
                prop_assert_eq!(found, lost(&real, &rerun, node), "event {} in {}", wanted, name);
            }
        }
    }

    #[test]
    fn so_is_a_subjects_a_stimulus_and_a_set_nodes(
        graph in random::core_graph(), tick in random::tick(), script in random::script(),
    ) {
        let program = Program::compile(&graph)?;
        let real = play(random::cast(&program, tick), &script);
        let check = |skips: &dyn Fn(&Action) -> bool, is_it: &dyn Fn(Origin) -> bool| {
            let rerun = play(random::cast(&program, tick), script.iter().filter(|action| !skips(action)));
            for (name, node) in numbers(&program) {
                let (found, wanted) = (amount(&real, node, is_it), lost(&real, &rerun, node));
                let span = graph.node(name).unwrap().range().unwrap().span();
                assert!((found - wanted).abs() <= 1e-4 * span, "{name}: {found}, and a rerun loses {wanted}");
            }
        };
        for wanted in 0..random::TAGS.len() {
            check(
                &|action| matches!(action, Action::Near { subject, .. } if *subject == wanted),
                &|origin| origin == Origin::Nearby(Id(wanted as u64)),
            );
        }
        for (name, wanted) in program.stimuli() {
            let is_wanted = |index| random::pick_kind(&graph, &index, NodeKind::Stimulus).1 == name;
            check(
                &|action| matches!(action, Action::Event { stimulus, .. } if is_wanted(*stimulus)),
                &|origin| matches!(origin, Origin::Event { stimulus, .. } | Origin::OtherEvents(stimulus) if stimulus == wanted),
            );
        }
        for (name, wanted) in program.nodes().filter(|(name, _)| graph.kind(name) != Some(NodeKind::Signal)) {
            let is_wanted = |index| random::pick(&graph, &index, |name| graph.is_settable(name)).1 == name;
            check(&|action| matches!(action, Action::Set { node, .. } if is_wanted(*node)), &|origin| origin == Origin::Set(wanted));
        }
    }

    #[test]
    fn watching_changes_no_bit_and_no_notice(graph in any_graph(), tick in random::tick(), script in random::script()) {
        let mut plain = random::cast(&Program::compile(&graph)?, tick);
        let mut watched = plain.clone();
        for (index, action) in script.iter().enumerate() {
            if index % 9 == 0 {
                watched.watch(handle(&watched, index / 9 % random::CHARACTERS))?;
            }
            perform(&mut plain, action);
            perform(&mut watched, action);
            prop_assert_eq!(plain.digest(), watched.digest());
            prop_assert!(plain.drain_outbox().eq(watched.drain_outbox()));
        }
    }
}

fn watched(nodes: &str, edges: &str) -> Stage {
    let mut stage = Stage::new(nodes, edges);
    stage.world.watch(stage.ann).unwrap();
    stage
}

fn causes(stage: &Stage, node: &str) -> Vec<(Origin, f32)> {
    let explanation = stage.world.explain(stage.ann, stage.node(node)).unwrap();
    let total = explanation.causes.iter().map(|cause| cause.amount).sum::<f64>() + explanation.remainder;
    assert_near(total as f32, stage.get(node));
    explanation.causes.iter().map(|cause| (cause.origin, cause.amount as f32)).collect()
}

#[test]
fn five_saturating_bites_score_nothing_alone_and_everything_together() {
    let mut stage = watched(r#""Bite": Stimulus(), "Fear": Emotion()"#, r#"Push(from: "Bite", to: "Fear", weight: 1)"#);
    for _ in 0..5 {
        stage.send("Bite", 1.0);
    }
    assert_eq!(causes(&stage, "Fear"), [(Origin::OtherEvents(stage.world.program().stimulus("Bite").unwrap()), 1.0)]);
}

#[test]
fn past_64_origins_the_faintest_events_join_their_stimulus() {
    let mut stage = watched(
        r#""Coin": Stimulus(), "Purse": Drive(rest: 0, range: (0, 10000), decay: Never)"#,
        r#"Push(from: "Coin", to: "Purse", weight: 1)"#,
    );
    stage.send("Coin", 500.0);
    for _ in 0..200 {
        stage.send("Coin", 1.0);
    }
    // The start makes no difference and gives way. The stimulus and the large coin leave room for 62 small ones.
    let found = causes(&stage, "Purse");
    assert!(matches!(found[0], (Origin::Event { number: 0, .. }, 500.0)), "{found:?}");
    assert!(matches!(found[1], (Origin::OtherEvents(_), 138.0)), "{found:?}");
    assert_eq!(found.len(), 64);
}

#[test]
fn a_throng_of_neighbours_leaves_room_for_events() {
    let mut stage = watched(
        r#""Bite": Stimulus(), "Dread": Sentiment(range: (0, 1000)), "Fear": Emotion()"#,
        r#"Push(from: "Bite", to: "Fear", weight: 0.5)"#,
    );
    stage.world.set_standing(stage.ann, stage.node("Dread"), "@rat", Some(1.0)).unwrap();
    let rats: Vec<_> = (10..110).map(|id| (stage.world.spawn_thing(Id(id), &["rat"]).unwrap(), 1.0)).collect();
    stage.world.set_neighbors(stage.ann, &rats).unwrap();
    stage.send("Bite", 1.0);
    assert!(matches!(causes(&stage, "Fear")[..], [(Origin::Event { .. }, 0.5)]));
    assert_eq!(causes(&stage, "Dread").len(), 32);
}

#[test]
fn twins_follow_bulk_writes_despawning_and_forgetting() {
    let mut stage = Stage::new(
        r#""Bite": Stimulus(), "Dark": Signal(range: (1, 9), value: 1), "Dread": Sentiment(decay: Never),
           "Fear": Emotion(range: (0, 100), decay: Never)"#,
        r#"Push(from: "Bite", to: "Dread", weight: 0.5), Push(from: "Dread", to: "Fear", weight: 1),
           Push(from: "Dark", to: "Fear", weight: 1)"#,
    );
    stage.set("Fear", 20.0);
    stage.world.watch(stage.ann).unwrap();
    let (wolf, dark) = (stage.world.spawn_thing(Id(3), &[]).unwrap(), stage.node("Dark"));
    stage.world.set_neighbors(stage.ann, &[(wolf, 1.0), (stage.bo, 1.0)]).unwrap();
    stage.world.set_all(dark, &[4.0, 9.0]).unwrap();
    stage.world.send(stage.event("Bite").actor(wolf).target(stage.ann).intensity(0.5)).unwrap();
    stage.send("Bite", 1.0);
    stage.world.step();
    stage.world.forget(&[wolf.id()]);
    stage.world.step();
    stage.world.despawn(stage.bo).unwrap();
    stage.world.step();
    let found = causes(&stage, "Fear");
    for wanted in [
        (Origin::Start, 20.0),
        (Origin::Signal(dark), 9.0),
        (Origin::Nearby(Id(2)), 1.0),
        (Origin::Nearby(Id(3)), 0.25),
    ] {
        assert!(found.contains(&wanted), "no {wanted:?} in {found:?}");
    }
}

#[test]
fn a_clone_keeps_a_watch_and_unwatching_or_despawning_ends_it() {
    let mut stage = watched(r#""Bite": Stimulus(), "Fear": Emotion()"#, r#"Push(from: "Bite", to: "Fear", weight: 1)"#);
    let (fear, bite) = (stage.node("Fear"), stage.world.program().stimulus("Bite").unwrap());
    stage.world.watch(stage.bo).unwrap();
    let copy = stage.world.clone();
    // Bo moves into Ann's row.
    stage.world.despawn(stage.ann).unwrap();
    stage.world.send(Event::new(bite).target(stage.bo).intensity(0.5)).unwrap();
    assert_eq!(stage.world.explain(stage.bo, fear).unwrap().causes[0].amount, 0.5);
    stage.world.unwatch(stage.bo);
    assert_eq!(stage.world.explain(stage.bo, fear), Err(Error::NotWatched(Id(2))));
    assert!(copy.explain(stage.ann, fear).unwrap().causes.is_empty());
}

#[test]
fn a_scenarios_causes_have_their_entries_and_paths_despite_a_refused_event() {
    let graph = r#"Graph(format: 1,
        nodes: {"Insult": Stimulus(requires: [(that: "target.Anger < 0.5"), (that: "Anger < 2"), (that: "target.Face is 'Calm'")]),
            "Anger": Emotion(decay: Never), "Shame": Emotion(),
            "Face": Label(by: Bands(of: "Anger", from: {"Calm": 0, "Cross": 0.5})), "Volume": Formula(is: "2 * Anger")},
        edges: [Push(from: "Insult", to: "Shame", weight: 1), Push(from: "Insult", to: "Anger", weight: 0.1, on: Witness),
            Push(from: "Insult", to: "Anger", weight: 0.5)])"#;
    let scenario = r#"Scenario(format: 1, graph: "g", duration: 20, cast: {"Ann": (), "Bo": (values: {"Anger": 1}), "Grak": ()},
        timeline: [Event(at: 12, stimulus: "Insult", actor: "Grak", target: "Ann"), Event(at: 1, stimulus: "Insult", target: "Bo")])"#;
    let scene = Scene::read(&Source::new("s", scenario), |_| Ok(Source::new("g", graph))).unwrap();
    let mut playback = Playback::watching(&scene, "Ann").unwrap();
    playback.run_to(150);
    let causes = why::causes(&playback, "Ann", "Volume").unwrap();
    let insult = &causes[0];
    assert_eq!(
        (&*insult.label, insult.amount, insult.step, insult.entry),
        ("Insult from Grak at 0:12", 1.0, Some(120), Some(0))
    );
    assert_eq!((causes.len(), causes[1].amount), (2, 0.0));
    let path = insult.pathway(scene.program().graph(), "Volume");
    assert_eq!((path.edges, path.reads), (vec![2], vec![("Anger".into(), "Volume".into())]));
    let holds = |actor| {
        let requirements = why::requirements(&playback, "Insult", actor, Some("Ann")).unwrap();
        requirements.iter().map(|requirement| requirement.holds).collect::<Vec<_>>()
    };
    assert_eq!(holds(Some("Grak")), [Some(false), Some(true), Some(false)]);
    assert_eq!(holds(None), [Some(false), None, Some(false)]);
}

#[test]
fn many_signals_do_not_crowd_out_an_event() {
    let signals: String = (0..70).map(|index| format!(r#""S{index}": Signal(value: 1),"#)).collect();
    let graph = crate::graph(
        &format!(r#"{signals} "Bite": Stimulus(), "Fear": Emotion(decay: HalfLife(1))"#),
        r#"Rest(from: "S69", to: "Fear", weight: 0.5), Push(from: "Bite", to: "Fear", weight: 0.2)"#,
    );
    let program = Program::compile(&graph).unwrap();
    let (bite, fear) = (program.stimulus("Bite").unwrap(), program.node("Fear").unwrap());
    let mut world = World::new(program, affectgraph::Tick::seconds(1.0)).unwrap();
    let ann = world.spawn(Id(0)).finish().unwrap();
    world.watch(ann).unwrap();
    world.send(Event::new(bite).target(ann)).unwrap();
    world.step();
    // One half-life: half of the way to 0.5, and half of the push.
    assert_near(amount(&world, fear, |origin| matches!(origin, Origin::Signal(_))) as f32, 0.25);
    assert_near(amount(&world, fear, |origin| matches!(origin, Origin::Event { .. })) as f32, 0.1);
}
