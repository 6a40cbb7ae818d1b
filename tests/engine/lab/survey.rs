//! Surveys: that each person is the one whom a playback gives, and what is counted and found.

use crate::{assert_near, read};
use affectgraph::{
    Program, Source, files,
    lab::{
        Incident, Playback, Scenario, Scene,
        survey::{Finding, Measure, Population, Survey},
    },
};
use std::collections::HashMap;

pub fn scene(graph: &str, scenario: &str) -> Scene {
    let source = Source::new("test.scenario.ron", &format!("Scenario(format: 1, graph: \"g\", {scenario})"));
    Scene::new(Program::compile(&read(graph)).unwrap(), Scenario::read(&source).unwrap()).unwrap()
}

pub fn played(scene: &Scene, count: usize, change: impl FnOnce(&mut Population)) -> Survey {
    let mut population = Population::default();
    population.people = count;
    change(&mut population);
    let mut survey = Survey::new(scene, &population).unwrap();
    while survey.advance().unwrap() < 1.0 {}
    survey
}

/// At 0:04 Fear jumps to 0.25 × (1 + 2 × Nerves) and Panic to its limit, and both stay.
fn fright() -> Scene {
    scene(
        r#"nodes: {
            "Nerves": Trait(value: 0.5), "Height": Trait(value: 0.5), "Bang": Stimulus(),
            "Fear": Drive(), "Panic": Drive(), "Joy": Emotion(), "Energy": Drive(rest: 1),
            "Trust": Sentiment(), "Alarm": Formula(is: "Fear > 0", range: (0, 1)),
            "Face": Label(by: Bands(of: "Fear", from: {"Calm": 0, "Scared": 0.5})),
            "Mouth": Label(by: Bands(of: "Joy", from: {"Flat": 0, "Smile": 0.3, "Grin": 0.8})),
        }, edges: [
            Push(from: "Bang", to: "Fear", weight: 0.25), Gain(from: "Nerves", to: "Fear", weight: 3),
            Push(from: "Bang", to: "Panic", weight: 10),
        ]"#,
        r#"duration: 9, tick: 1, cast: {"Ann": (sentiments: {"Trust": {"Bo": 1}}), "Bo": (values: {"Joy": 0.5})}, timeline: [
            Near(at: 1, who: "Ann", subject: "Bo", nearness: 1),
            Event(at: 4, stimulus: "Bang", target: "Ann"),
            Expect(at: 2, until: 9, who: "Ann", node: "Face", is: "Calm"),
        ]"#,
    )
}

#[test]
fn each_person_of_each_shipped_scenario_is_the_one_that_a_playback_gives() {
    let paths =
        files::find_ron("graphs").unwrap().into_iter().filter(|it| it.to_string_lossy().ends_with(".scenario.ron"));
    let mut with_choices = 0;
    for (path, index) in paths.zip(0..) {
        let scene = Scene::load(&path).unwrap();
        let (cast, program) = (&scene.scenario().cast, scene.program());
        let leaves = |name: &str| {
            let is_leave = |action: &affectgraph::lab::Action| matches!(action, affectgraph::lab::Action::Leave(leave) if leave.who == name);
            scene.scenario().timeline.iter().any(|entry| is_leave(&entry.action))
        };
        let staying = Vec::from_iter(cast.names().filter(|name| !leaves(name)));
        let who = staying[index % staying.len()];
        let survey = played(&scene, 3, |it| (it.who, it.anyone) = (Some(who.into()), index % 3 > 0));
        with_choices += usize::from(program.graph().nodes().any(|(_, node)| node.choice().is_some()));
        let (mut steps_in, mut met) = (HashMap::new(), HashMap::new());
        for person in 0..survey.played() {
            // Through its text, as a saved file would go.
            let scenario = Scenario::read(&Source::new("person.ron", &survey.scenario_of(person).to_ron())).unwrap();
            let mut playback = Playback::new(&Scene::new(program.clone(), scenario).unwrap()).unwrap();
            let handle = playback.handle(who).unwrap();
            let stated: Vec<_> = program.nodes().filter(|(_, node)| program.states(*node).is_ok()).collect();
            for step in 0..=scene.last_step() {
                playback.run_to(step);
                for (name, node) in &stated {
                    *steps_in.entry((*name, playback.world().get(handle, *node).unwrap() as usize)).or_insert(0) += 1;
                }
            }
            for (name, node) in program.nodes() {
                let Some(values) = survey.values(name, Measure::Final) else { continue };
                let alone = playback.world().get(handle, node).unwrap();
                assert_eq!(values[person].to_bits(), alone.to_bits(), "{name} of {who} in {path:?}");
            }
            for happening in playback.take_happenings() {
                if let Incident::Met { entry } = happening.incident {
                    *met.entry(entry).or_insert(0) += 1;
                }
            }
        }
        let steps = (survey.played() as u64 * (scene.last_step() + 1)) as f64;
        for (node, shares) in survey.shares() {
            for (state, share) in shares.iter().enumerate() {
                let counted = f64::from(steps_in.get(&(node, state)).copied().unwrap_or(0));
                assert_eq!(share.fraction, counted / steps, "{node} is {} in {path:?}", share.state);
            }
        }
        for rate in survey.pass_rates() {
            assert_eq!(rate.met, met.get(&rate.entry).copied().unwrap_or(0), "{rate:?} in {path:?}");
        }
    }
    assert!(with_choices > 10);
}

#[test]
fn measures_shares_and_verdicts_follow_from_each_personality() {
    let survey = played(&fright(), 1000, |_| {});
    let mut scared = Vec::new();
    for person in 0..1000 {
        let fear = 0.25 * (1.0 + 2.0 * survey.personality(person).next().unwrap().1 as f32);
        // Six of the ten steps come after the bang.
        for (measure, expected) in Measure::ALL.iter().zip([0.6 * fear, fear, 0.0, fear]) {
            assert_near(survey.values("Fear", *measure).unwrap()[person], expected);
        }
        scared.extend((fear >= 0.5).then_some(person));
    }
    let share = &survey.shares().next().unwrap().1[1];
    assert_eq!(
        (share.state, share.people, share.example.map(|it| (it.person, it.step))),
        ("Scared", scared.len(), Some((scared[0], 4)))
    );
    assert_near(share.fraction as f32, 0.6 * scared.len() as f32 / 1000.0);
    let rate = &survey.pass_rates()[0];
    assert_eq!((rate.met, rate.failure.map(|it| (it.person, it.step))), (1000 - scared.len(), Some((scared[0], 4))));
    assert_eq!(survey.final_state("Face", scared[0]), Some("Scared"));
    assert_eq!(survey.distribution("Fear", Measure::Final, 7).unwrap().bins.iter().sum::<usize>(), 1000);
    assert_eq!(Vec::from_iter(survey.moved()), ["Fear", "Panic", "Trust", "Alarm"]);
}

#[test]
fn it_finds_what_is_stuck_and_unreached_but_not_what_is_meant_or_another_reaches() {
    let survey = played(&fright(), 4000, |_| {});
    let findings: Vec<String> = survey.findings().iter().map(Finding::to_string).collect();
    assert_eq!(findings, ["Panic is stuck at 1 in 100% of people", "Mouth is never Grin"]);
    let [outlier] = &survey.outliers()[..] else { panic!("{:?}", survey.outliers()) };
    let causes: Vec<&str> = outlier.traits.iter().map(|(node, _)| node.as_str()).collect();
    assert_eq!((outlier.node.as_str(), &causes[..]), ("Fear", &["Nerves"][..]));
    assert!((outlier.traits[0].1 - 0.5).abs() > 0.45);
}

const TRAITS: &str = r#"nodes: {
    "Mid": Trait(value: 0.5), "Low": Trait(range: (0, 60)), "Switch": Trait(value: 1, locked: true), "Sum": Trait(),
}, edges: [Rest(from: "Mid", to: "Sum", weight: 1)],
archetypes: {"Varied": (values: {"Mid": 0.7}, spread: {"Mid": 0.12}), "Fixed": (values: {"Mid": 0.7})}"#;

#[test]
fn traits_are_drawn_by_the_stated_laws() {
    let moments = |member: &str, node: &str| {
        let survey = played(&scene(TRAITS, &format!(r#"duration: 1, cast: {{"Ann": {member}}}"#)), 10_000, |_| {});
        let values = survey.values(node, Measure::Final).unwrap();
        let mean = values.iter().sum::<f32>() / 1e4;
        (mean, (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / 1e4).sqrt())
    };
    // Beta(3, 3), Beta(1, 5) over 60, and a triangle, whose deviation is its half-width over √6.
    for (found, expected) in [
        (moments("()", "Mid"), (0.5, 0.189)),
        (moments("()", "Low"), (10.0, 8.452)),
        (moments(r#"(archetype: "Varied")"#, "Mid"), (0.7, 0.049)),
    ] {
        assert!((found.0 - expected.0).abs().max((found.1 - expected.1).abs()) < 0.04 * expected.1, "{found:?}");
    }
}

#[test]
fn what_is_given_is_kept_unless_anyone_is_asked_for() {
    let varied = |member: &str, anyone: bool| {
        let scene = scene(TRAITS, &format!(r#"duration: 1, cast: {{"Ann": {member}}}"#));
        let survey = played(&scene, 5, |it| it.anyone = anyone);
        (Vec::from_iter(survey.varied()).join(" "), survey.played())
    };
    assert_eq!(varied(r#"(archetype: "Varied")"#, false), ("Mid".into(), 5));
    assert_eq!(varied(r#"(archetype: "Varied")"#, true), ("Mid Low".into(), 5));
    assert_eq!(varied(r#"(archetype: "Fixed")"#, false), ("Low".into(), 5));
    assert_eq!(varied(r#"(values: {"Mid": 0, "Low": 0})"#, false), (String::new(), 1));
    assert_eq!(varied(r#"(values: {"Mid": 0, "Low": 0})"#, true), ("Mid Low".into(), 5));
}

#[test]
fn people_depend_on_the_seed_but_not_on_the_count_or_the_threads() {
    let table = |survey: &Survey| {
        let mut bytes = Vec::new();
        survey.write_csv(&mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    };
    let (scene, mut population) = (fright(), Population::default());
    population.people = 700;
    let mut alone = Survey::new(&scene, &population).unwrap();
    alone.set_threads(1);
    while alone.advance().unwrap() < 1.0 {}
    assert!(table(&played(&scene, 900, |_| {})).starts_with(&table(&alone)));
    assert_ne!(table(&played(&scene, 700, |it| it.seed = 1)), table(&alone));
}
