//! Surveys, tables and recordings of feelings about someone. Every number is worked out by hand.

use super::{social::case, stepping::replay};
use crate::{assert_near, graph, read};
use affectgraph::{
    Event, Id, Program, Source, Tick, World,
    graph::Graph,
    lab::{
        Playback, Recording, Scene, matters,
        survey::{Measure, Population, Survey},
        to_dot,
        weights::{self, Layer, Sheet},
    },
};

fn scene(graph: &Graph, fields: &str) -> Scene {
    replay(graph, fields).scene().clone()
}

fn surveyed(scene: &Scene, who: &str) -> Survey {
    let mut population = Population::default();
    (population.people, population.who) = (100, Some(who.into()));
    let mut survey = Survey::new(scene, &population).unwrap();
    while survey.advance().unwrap() < 1.0 {}
    survey
}

#[test]
fn each_copy_in_a_survey_has_its_own_player() {
    let graph = read(
        r#"named: ["player"], nodes: {
            "Charm": Trait(value: 0.5), "Awe": Formula(is: "player.Charm"), "Crowned": Formula(is: "tagged(player, 'king')"),
            "Rumour": Stimulus(), "Tale": Formula(is: "Rumour * player.Charm"), "Hope": Drive(),
            "Bow": Stimulus(requires: [(that: "player.Charm >= 0.5")]), "Smile": Drive(),
            "Face": Label(by: Bands(of: "Smile", from: {"Flat": 0, "Glad": 0.5})),
            "Gift": Stimulus(), "Thanks": Formula(is: "Gift * Charm"),
        }, edges: [Push(from: "Tale", to: "Hope", weight: 1), Push(from: "Thanks", to: "Smile", weight: 1)]"#,
    );
    let scene = scene(
        &graph,
        r#"tick: 1, duration: 9, named: {"player": "Bo"}, cast: {"Cy": (), "Ann": (), "Bo": ()}, timeline: [
            Expect(at: 1, who: "Ann", node: "Awe", between: (0.5, 1)),
            Leave(at: 1, who: "Cy"),
            Event(at: 2, stimulus: "Rumour", witnesses: ["Ann"]),
            Event(at: 2, stimulus: "Gift", actor: "Cy", target: "Bo"),
            Expect(at: 2, who: "Ann", node: "Hope", between: (0.5, 1)),
            Expect(at: 2, who: "Ann", node: "Bow", allowed: true),
            Tag(at: 3, who: "Bo", tag: "king"),
            Expect(at: 3, who: "Ann", node: "Crowned", between: (1, 1)),
            Leave(at: 4, who: "Bo"),
            Expect(at: 5, who: "Ann", node: "Awe", between: (0, 0))]"#,
    );
    let survey = surveyed(&scene, "Bo");
    let charms = Vec::from_iter((0..100).map(|person| survey.personality(person).next().unwrap().1 as f32));
    let charming = charms.iter().filter(|charm| **charm >= 0.5).count();
    assert!((20..80).contains(&charming));
    let met = Vec::from_iter(survey.pass_rates().iter().map(|rate| rate.met));
    assert_eq!(met, [charming, charming, charming, 100, 100]);
    // He is there for four steps, and smiles in the last two.
    assert_eq!(survey.values("Smile", Measure::Final).unwrap(), charms);
    assert_near(survey.values("Smile", Measure::Mean).unwrap()[7], charms[7] / 2.0);
    assert_near(survey.shares().next().unwrap().1[1].fraction as f32, charming as f32 / 200.0);
}

#[test]
fn rest_edges_matter_toward_a_subject() {
    let ranking = matters(case("opinion").scene(), "Ann", "Opinion", Some("Bo"), 210).unwrap();
    assert_eq!((&*ranking.effects[0].label, ranking.effects.len()), ("Rest: Appeal → Opinion", 3));
    ranking.effects.iter().zip([-3.0, -1.5, -1.5]).for_each(|(effect, more)| assert_near(effect.more as f32, more));
    // Only a trigger leads here, and the Set moves from 0.7 to 0.77.
    let ranking = matters(case("meeting").scene(), "Ann", "Dread", None, 120).unwrap();
    assert_eq!(ranking.effects[0].label, "Push only Liking < 0: Meet → Dread");
    assert_near(ranking.effects[0].more as f32, 0.07);
    let error = matters(case("mourning").scene(), "Bo", "Grief", None, 20).unwrap_err();
    assert!(error.to_string().contains("leaves at 0:02"), "{error}");
}

#[test]
fn every_kind_of_rest_edge_and_steady_push_can_be_turned() {
    let graph = graph(
        r#""Charm": Trait(value: 0.5, locked: true), "Poise": Formula(), "Appeal": Formula(is: "it.Poise"),
        "Liking": Sentiment(range: (0, 99), decay: Never), "Look": Stimulus(), "Blush": Formula(is: "Look"),
        "Flush": Formula(), "Joy": Drive(range: (0, 99))"#,
        r#"Rest(from: "Charm", to: "Poise", weight: 2), Rest(from: "Poise", to: "Appeal", weight: 1),
        Push(from: "Appeal", to: "Liking", weight: 1), Rest(from: "Liking", to: "Blush", weight: 0.5),
        Rest(from: "Blush", to: "Flush", weight: 3), Push(from: "Flush", to: "Joy", weight: 1)"#,
    );
    let scene = scene(
        &graph,
        r#"tick: 1, duration: 2, cast: {"Ann": (), "Bo": ()}, timeline: [
            Near(at: 0, who: "Ann", subject: "Bo", nearness: 1), Event(at: 2, stimulus: "Look", actor: "Bo", target: "Ann")]"#,
    );
    // Appeal is 1 + 1, Liking is 4 after two seconds, and Joy is 3 × (1 + 0.5 × 4).
    let ranking = matters(&scene, "Ann", "Joy", None, 2).unwrap();
    assert_near(ranking.value, 9.0);
    for (edge, more) in [0.6, 0.3, 0.6, 0.6, 0.9, 0.9].into_iter().enumerate() {
        assert_near(ranking.effects.iter().find(|it| it.knob.edge() == Some(edge)).unwrap().more as f32, more);
    }
}

#[test]
fn edges_that_differ_only_in_only_stay_apart_in_tables_and_pictures() {
    let mut graph = graph(
        r#""Meet": Stimulus(), "Liking": Sentiment(), "Joy": Drive()"#,
        r#"Push(from: "Meet", to: "Joy", weight: 0.1), Push(from: "Meet", to: "Joy", weight: 0.2, only: "Liking > 0"),
        Push(from: "Meet", to: "Joy", weight: 0.3, only: "max(Liking,\n0) == 0", merge: Set)"#,
    );
    let sheets = Vec::from_iter(Layer::all(&graph).iter().filter_map(|layer| Sheet::in_use(&graph, layer, None, None)));
    let text = weights::to_csv(&graph, &sheets, b',').unwrap();
    let tables = [
        "Push,Joy\nMeet,0.1\n",
        "Push only Liking > 0,Joy\nMeet,0.2\n",
        "\"Push only max(Liking, 0) == 0\",Joy\nMeet,0.3\n",
    ];
    assert_eq!(text, tables.join("\n"));
    assert_eq!(weights::read(&graph, &Source::new("w.csv", &text)).unwrap(), []);
    assert!(to_dot(&graph).contains(r#"label="0.2 only Liking > 0""#) && to_dot(&graph).contains("set 0.3 only"));

    let typed = Source::new("w.csv", "push ONLY liking>0;Joy\nMeet;0,5\n\nPush only Liking > 0.9;Joy\nMeet;1\n");
    let changes = weights::read(&graph, &typed).unwrap();
    weights::apply(&mut graph, &changes);
    assert_eq!(Vec::from_iter(graph.edges().map(|link| link.edge.weight)), [0.1, 0.5, 0.3, 1.0]);
    assert_eq!(graph.edge(3).unwrap().edge.only.as_deref(), Some("Liking > 0.9"));
    let faults = weights::read(&graph, &Source::new("w.csv", "Push only Liking >,Joy\nMeet,1\n")).unwrap_err();
    assert!(faults.to_string().contains("mend the formula"), "{faults}");
}

#[test]
fn a_recording_names_those_who_were_never_there() {
    let graph = read(
        r#"named: ["player"], nodes: {
            "Love": Sentiment(decay: Never), "Death": Stimulus(), "Loss": Formula(is: "Death * Love[target]"),
            "Grief": Drive(), "Weep": Stimulus(when: "Grief > 0.1 and tagged(self, 'soft') and Love[player] > 0"), "Tears": Drive(),
        }, edges: [Push(from: "Loss", to: "Grief", weight: 0.5), Push(from: "Weep", to: "Tears", weight: 0.25)]"#,
    );
    let program = Program::compile(&graph).unwrap();
    let mut world = World::new(program.clone(), Tick::per_second(1)).unwrap();
    let ann = world.spawn(Id(1)).finish().unwrap();
    world.record();
    world.set_feeling(ann, program.node("Love").unwrap(), Id(7), 0.5).unwrap();
    world.bind("player", Id(7)).and(world.set_tag(ann, "soft", true)).unwrap();
    world.step();
    assert!(
        world
            .send(Event::new(program.stimulus("Death").unwrap()).target_id(Id(7)).witnesses(&[ann]))
            .unwrap()
            .is_allowed()
    );
    world.step_by(2);
    let scene = Recording::from_bytes(&world.drain_recording()).unwrap().takes()[0].clone();
    let entries = Vec::from_iter(scene.scenario().timeline.iter().map(|entry| entry.action.to_string()));
    assert_eq!(entries, ["Death to #7, seen by #1"]);
    let mut playback = Playback::new(&scene).unwrap();
    playback.run_to(3);
    let value =
        |node| playback.world().get(playback.handle("#1").unwrap(), scene.program().node(node).unwrap()).unwrap();
    assert_eq!((value("Grief"), value("Tears"), playback.world().digest()), (0.25, 0.25, world.digest()));
}
