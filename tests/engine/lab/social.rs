//! What the debugger and Why show of feelings about someone. Every number is worked out by hand.

use super::stepping::{check_arithmetic, replay};
use crate::{assert_near, graph, read};
use affectgraph::{
    Verdict,
    lab::{Breakpoint, Playback, Replay, Scene, Trigger, Working, why},
};

pub fn case(name: &str) -> Replay {
    let scene = Scene::load(format!("tests/social/{name}/case.scenario.ron")).unwrap();
    let mut replay = Replay::new(Playback::watching(&scene, "Ann").unwrap());
    replay.record(u64::MAX);
    replay
}

fn working(playback: &Playback, node: &str, toward: Option<&str>) -> Working {
    let (ann, node) = (playback.handle("Ann").unwrap(), playback.scene().program().node(node).unwrap());
    toward.map_or_else(|| playback.working(ann, node), |subject| playback.working_toward(ann, node, subject)).unwrap()
}

#[track_caller]
fn assert_adds(working: Working, base: f32, expected: &[(&str, f32)]) {
    let Working::Adds(sum) = working else { panic!("{working:?}") };
    assert!(sum.terms.iter().map(|term| &term.source).eq(expected.iter().map(|(source, _)| source)), "{sum:?}");
    sum.terms.iter().zip(expected).for_each(|(term, (_, result))| assert_near(term.result as f32, *result));
    assert_near(sum.base as f32, base);
}

fn sentences(readings: &[why::Reading]) -> Vec<String> {
    let sentence = |it: &why::Reading| {
        let value = it.state.clone().unwrap_or(it.value.to_string());
        format!("{} {} {} {value}", it.who, it.node, it.toward.as_deref().unwrap_or("-"))
    };
    readings.iter().map(sentence).collect()
}

fn first_hit(replay: &Replay, trigger: Trigger, who: &str) -> Option<(u64, String)> {
    let breakpoint = Breakpoint::new(replay.scene(), &trigger, Some(who)).unwrap();
    replay.first_hits(0..=u64::MAX, &[breakpoint]).pop().map(|hit| (hit.step, hit.what))
}

#[test]
fn what_is_shown_adds_up_in_every_case() {
    ["company", "forgiving", "meeting", "mourning", "opinion"].iter().for_each(|name| check_arithmetic(&case(name)));
}

#[test]
fn a_total_is_shown_by_subject() {
    let playback = case("company").at(10);
    assert_adds(working(&playback, "Fear around", None), 0.0, &[("Bo", 0.9 / 3.0), ("Cy", 0.3 / 1.5)]);
    assert_adds(working(&playback, "Best friend", None), 0.0, &[("Bo", 0.0), ("Cy", 0.0), ("Di", 0.9)]);
    assert_adds(working(&playback, "Unease", None), 0.0, &[("Fear around", 0.25), ("Hostility", 0.8)]);
    assert_eq!(working(&playback, "Fear around", Some("Di")), Working::Reads(vec![("it.Fear".into(), 1.0)]));
    assert_adds(working(&case("mourning").at(30), "Longing", None), 0.0, &[("Bo", 0.8)]);
}

#[test]
fn an_opinion_is_shown_by_its_wires_and_traced_to_its_events() {
    let replay = case("opinion");
    let playback = replay.at(210);
    let parts = [("standing", 10.0), ("Slights", -15.0), ("Appeal", -30.0), ("learned", 0.0)];
    assert_adds(working(&playback, "Opinion", Some("Bo")), 0.0, &parts);
    let inputs = |node, subject| sentences(&why::inputs_toward(&playback, "Ann", node, subject).unwrap());
    assert_eq!(inputs("Appeal", "Bo"), ["Bo Charm - 0.5", "Ann tagged(it, 'outlaw') - 1"]);
    assert_eq!(inputs("Stance", "Bo"), ["Ann Opinion Bo -35"]);
    assert_eq!(sentences(&why::inputs(&playback, "Ann", "Approval").unwrap()), ["Ann Opinion Bo -35"]);
    let cause = why::causes(&playback, "Ann", "Approval").unwrap().remove(0);
    assert_eq!((&*cause.label, cause.amount), ("Insult from Bo at 0:10", -15.0));
    let pathway = cause.pathway(replay.scene().program().graph(), "Approval");
    assert_eq!((pathway.edges, pathway.reads), (vec![0, 1], vec![("Opinion".into(), "Approval".into())]));
    assert_eq!(playback.carried(playback.handle("Ann").unwrap()).unwrap(), [None; 3]);
    let formula = "Stance[player] is 'Foe' and tagged(player, 'outlaw') and player.Charm > 0".into();
    assert_eq!(first_hit(&replay, Trigger::Holds { formula }, "Ann").unwrap().0, 200);
}

#[test]
fn another_mind_is_shown_as_it_was_read_and_a_push_for_each_subject() {
    let nodes = r#""Fear": Drive(), "Alarm": Formula(is: "it.Fear"), "Worry": Sentiment(decay: Never),
        "Half": Formula(is: "0.25 + Fear")"#;
    let edges = r#"Push(from: "Alarm", to: "Worry", weight: 0.25), Rest(from: "Alarm", to: "Half", weight: 2)"#;
    let replay = replay(
        &graph(nodes, edges),
        r#"tick: 1, duration: 4, cast: {"Ann": (), "Bo": (values: {"Fear": 0.5}), "Cy": ()}, timeline: [
            Near(at: 0, who: "Ann", subject: "Bo", nearness: 0.5), Near(at: 0, who: "Ann", subject: "Cy", nearness: 1),
            Set(at: 2, who: "Bo", node: "Fear", value: 1)]"#,
    );
    check_arithmetic(&replay);
    for (step, fear) in [(2, 0.5), (3, 1.0)] {
        let playback = replay.at(step);
        assert_eq!(working(&playback, "Alarm", Some("Bo")), Working::Reads(vec![("it.Fear".into(), fear)]));
        assert_adds(working(&playback, "Half", None), 0.25, &[("Alarm", fear)]);
        assert_adds(working(&playback, "Half", Some("Bo")), 0.25, &[("Alarm", 2.0 * fear)]);
        let worry = playback.scene().program().node("Worry").unwrap();
        let intakes = playback.inflow(playback.handle("Ann").unwrap(), worry).unwrap().unwrap().intakes;
        let bo = intakes.iter().find(|intake| intake.toward.as_deref() == Some("Bo")).unwrap();
        assert_eq!((bo.rate, bo.gain, bo.amount), (0.25 * f64::from(fear), 1.0, 0.125 * f64::from(fear)));
    }
}

#[test]
fn a_trigger_is_delivered_explained_and_stopped_at() {
    let replay = case("meeting");
    let [delivery] = &replay.deliveries(11)[..] else { panic!() };
    assert_eq!((&*delivery.who, delivery.triggered, &delivery.skipped[..]), ("Ann", true, &[1][..]));
    assert_near(delivery.pushes[0].after, 0.2);
    let cause = why::causes(&replay.at(120), "Ann", "Dread").unwrap().remove(0);
    assert_eq!(cause.label, "Meet from Cy at 0:11.1");
    assert_near(cause.amount as f32, -0.2);
    let meet = || Trigger::Fires { stimulus: "Meet".into() };
    assert_eq!(first_hit(&replay, meet(), "Ann"), Some((11, "Meet from Bo to Ann".into())));
    assert_eq!(first_hit(&replay, meet(), "Bo"), None);
    let when = |subject| why::trigger(&replay.at(20), "Ann", "Meet", subject).unwrap().unwrap().holds;
    assert_eq!([Some("Bo"), Some("Cy"), None].map(when), [Some(true), Some(false), None]);
}

#[test]
fn forgiving_everyone_shows_the_sum_of_the_feelings() {
    let replay = replay(
        &graph(
            r#""Feast": Stimulus(), "Grudge": Sentiment(decay: Never)"#,
            r#"Push(from: "Feast", to: "Grudge", weight: 0.25, merge: Scale, about: "all")"#,
        ),
        r#"tick: 1, duration: 2, cast: {"Ann": (), "Bo": (), "Cy": ()}, timeline: [
            Set(at: 0, who: "Ann", node: "Grudge", toward: "Bo", value: 1),
            Set(at: 0, who: "Ann", node: "Grudge", toward: "Cy", value: 0.5),
            Event(at: 1, stimulus: "Feast", target: "Ann")]"#,
    );
    let push = replay.deliveries(1).remove(0).pushes.remove(0);
    assert_eq!((push.about.as_deref(), push.amount, push.before, push.after), (Some("everyone"), 0.25, 1.5, 0.375));
}

#[test]
fn a_performed_event_is_shown_with_its_details() {
    let replay = case("slander");
    let first = (0..30).flat_map(|step| replay.deliveries(step)).next().unwrap();
    assert_eq!(first.event.to_string(), "Slander from Ann to Bo (Cy; spite 0.6)");
}

#[test]
fn a_condition_is_shown_with_the_subjects_and_details_that_it_reads() {
    let graph = read(
        r#"named: ["player"], nodes: {"Love": Sentiment(decay: Never), "Kindly": Formula(is: "Love"),
        "Gift": Stimulus(details: {"worth": Number}, requires: [
            (that: "Kindly > it.Kindly + Love[player]"), (that: "event.worth > Kindly[all]")])}"#,
    );
    let replay = replay(
        &graph,
        r#"duration: 1, named: {"player": "Cy"}, cast: {"Ann": (sentiments: {"Love": {"Bo": 0.75, "Cy": 0.125}}),
            "Bo": (sentiments: {"Love": {"Ann": 0.5}}), "Cy": ()},
        timeline: [Event(at: 0, stimulus: "Gift", actor: "Ann", target: "Bo", details: {"worth": -1})]"#,
    );
    let bare = why::requirements(&replay.at(0), "Gift", Some("Ann"), Some("Bo")).unwrap();
    assert_eq!(sentences(&bare[0].readings), ["Ann Kindly Bo 0.75", "Bo Kindly Ann 0.5", "Ann Love Cy 0.125"]);
    assert_eq!((bare[0].holds, bare[1].holds), (Some(true), None));
    let affectgraph::lab::Action::Event(event) = &replay.scene().scenario().timeline[0].action else { panic!() };
    let priced = why::requirements_of(&replay.at(0), event).unwrap().remove(1);
    assert_eq!(sentences(&priced.readings), ["Ann event.worth - -1", "Ann Kindly - 0"]);
    assert_eq!(priced.holds, Some(false));
}

#[test]
fn a_lottery_shows_each_chance() {
    let nodes =
        r#""Plan": Choice(by: Lottery(2), options: {"A": (score: "3"), "B": (score: "1"), "C": (score: "0.5")})"#;
    let replay = replay(&graph(nodes, ""), r#"duration: 1, cast: {"Ann": ()}"#);
    let mut playback = Playback::watching(replay.scene(), "Ann").unwrap();
    playback.run_to(10);
    for option in why::decision(&playback, "Ann", "Plan").unwrap().unwrap().options {
        let drawn = if option.candidate.verdict == Verdict::Won { "drawn" } else { "not drawn" };
        let expected = match &*option.option {
            "A" => format!("{drawn}, with a chance of 75%"),
            "B" => format!("{drawn}, with a chance of 25%"),
            _ => "not among the best 2".into(),
        };
        assert_eq!(option.label, expected);
    }
}
