//! What a survey finds in the second half of a long run.

use super::survey::{played, scene};
use affectgraph::lab::survey::Finding;

const GRAPH: &str = r#"nodes: {
    "Mood": Drive(range: (-1, 1)), "Shove": Stimulus(), "Busy": Signal(), "Hungry": Signal(),
    "Face": Label(by: Bands(of: "Busy", from: {"Calm": 0, "Tense": 0.5})),
    "Job": Choice(options: {"Work": (score: "Busy")}), "Meal": Choice(options: {"Eat": (score: "Hungry")}),
}, edges: [Push(from: "Shove", to: "Mood", weight: 1)]"#;

/// The findings of a run of Ann and three others, apart from states that are never reached.
fn findings(duration: u32, timeline: &[String]) -> Vec<String> {
    findings_on(GRAPH, duration, timeline)
}

fn findings_on(graph: &str, duration: u32, timeline: &[String]) -> Vec<String> {
    let cast = r#"cast: {"Ann": (), "Bo": (), "Cy": (), "Di": ()}"#;
    let scene = scene(graph, &format!("duration: {duration}, tick: 1, {cast}, timeline: [{}]", timeline.join(",")));
    let all = played(&scene, 1, |_| {}).findings();
    all.iter().filter(|it| !matches!(it, Finding::Unreached { .. })).map(Finding::to_string).collect()
}

/// Sets a Signal in each of some characters.
fn set(who: &[&str], node: &str, changes: &[(u32, u32)]) -> Vec<String> {
    let entry = |who, (at, value)| format!(r#"Set(at: {at}, who: "{who}", node: "{node}", value: {value})"#);
    who.iter().flat_map(|who| changes.iter().map(move |change| entry(who, *change))).collect()
}

const ALL: &[&str] = &["Ann", "Bo", "Cy", "Di"];

/// Everyone eats for half of the last 500 s, which is neither idle nor one state.
fn lively() -> Vec<String> {
    set(ALL, "Hungry", &[(750, 1)])
}

#[test]
fn idleness_is_flagged_only_in_a_long_run_and_when_no_choice_has_a_pick() {
    let everyone = ["100% of people and 100% of the rest of the cast are mostly idle"];
    assert_eq!(findings(1000, &[]), everyone);
    assert_eq!(findings(599, &[]), [""; 0]);
    assert_eq!(findings(1000, &lively()), [""; 0]);
    // Beside a Choice that performs an event, a pick of another is only a wish.
    let acting = GRAPH.replace(r#"score: "Busy""#, r#"score: "Busy", perform: "Shove""#);
    assert_eq!(findings_on(&acting, 1000, &lively()), everyone);
    // The first half does not count, and the last 100 s are only a fifth of the second.
    assert_eq!(findings(1000, &set(ALL, "Hungry", &[(0, 1), (490, 0), (900, 1)])), everyone);
    // Two Choices that each have a pick for a fifth of the time leave three fifths idle.
    assert_eq!(
        findings(1000, &[set(ALL, "Hungry", &[(900, 1)]), set(ALL, "Busy", &[(600, 1), (700, 0)])].concat()),
        [""; 0]
    );
}

#[test]
fn a_pause_of_two_minutes_after_a_pick_is_not_idleness() {
    let snacks =
        |times: &[u32]| set(ALL, "Hungry", &Vec::from_iter(times.iter().flat_map(|at| [(*at, 1), (at + 2, 0)])));
    // Each snack accounts for 122 s of the last 1,000, so it takes three to fill a quarter.
    assert_eq!(findings(2000, &snacks(&[1100, 1400, 1700])), [""; 0]);
    assert_eq!(findings(2000, &snacks(&[1100, 1400])).len(), 1);
}

#[test]
fn an_end_at_which_an_edge_sets_a_node_is_meant() {
    let shove = [lively(), vec![r#"Event(at: 1, stimulus: "Shove", target: "Ann")"#.to_owned()]].concat();
    assert_eq!(findings(1000, &shove), ["Mood is stuck at 1 in 100% of people"]);
    assert_eq!(findings_on(&GRAPH.replace("weight: 1", "weight: 1, merge: Set"), 1000, &shove), [""; 0]);
}

#[test]
fn a_state_is_flagged_if_it_takes_over_and_is_not_the_first() {
    let busy = |who, at| findings(1000, &[lively(), set(who, "Busy", &[(at, 1)])].concat());
    assert_eq!(busy(&["Ann"], 600), ["Face stays Tense in 100% of people", "Job stays Work in 100% of people"]);
    assert_eq!(busy(&["Ann"], 650), [""; 0]);
    assert_eq!(busy(&["Bo", "Cy", "Di"], 600)[0], "Face stays Tense in 100% of the rest of the cast");
}

#[test]
fn time_at_both_limits_adds_up_and_those_who_leave_are_not_counted() {
    // 80 s at the top and then the rest at the bottom, until a shove back to the middle.
    let shoves = |who: &str, end: u32| {
        let shove = |(at, by)| format!(r#"Event(at: {at}, stimulus: "Shove", target: "{who}", intensity: {by})"#);
        Vec::from([(600, 2), (680, -2), (end, 1)].map(shove))
    };
    assert_eq!(
        findings(1000, &[lively(), shoves("Ann", 760)].concat()),
        ["Mood is pinned at a limit in 100% of people"]
    );
    assert_eq!(findings(1000, &[lively(), shoves("Ann", 700)].concat()), [""; 0]);
    let leaves = vec![r#"Leave(at: 751, who: "Bo")"#.to_owned()];
    assert_eq!(
        findings(1000, &[lively(), shoves("Di", 760), leaves].concat()),
        ["Mood is pinned at a limit in 50% of the rest of the cast"]
    );
}

#[test]
fn a_full_sum_over_the_room_is_flagged_only_if_the_graph_reads_that_sum() {
    let meetings = ALL.iter().flat_map(|who| ALL.iter().filter(move |other| *other != who).map(move |it| (who, it)));
    let timeline = Vec::from_iter(meetings.map(|(who, other)| {
        format!(
            r#"Near(at: 0, who: "{who}", subject: "{other}", nearness: 1),
            Set(at: 0, who: "{who}", node: "Known", toward: "{other}", value: 0.5)"#
        )
    }));
    let found = |nodes: &str, only: &str, edges: &str| {
        let nodes = format!(
            r#""Known": Sentiment(decay: Never), "Ease": Mood(), "Nod": Stimulus(), {nodes}
            "Close": Formula(is: "Known > 0.2"), "Terms": Label(by: Bands(of: "Close", from: {{"Far": 0, "Near": 1}}))"#
        );
        let graph = format!(
            r#"nodes: {{{nodes}}}, edges: [Push(from: "Nod", to: "Ease", weight: 0.1, only: "{only}"), {edges}]"#
        );
        findings_on(&graph, 1000, &timeline).into_iter().filter(|it| it.starts_with("Known")).collect::<Vec<_>>()
    };
    let (toward, stuck) = ("Close and Terms[other] is 'Near'", ["Known is stuck at 1 in 100% of people"]);
    assert_eq!(found("", toward, ""), [""; 0]);
    assert_eq!(found("", toward, r#"Rest(from: "Known", to: "Ease", weight: 0.1)"#), stuck);
    assert_eq!(found("", toward, r#"Gain(from: "Close", to: "Ease", weight: 2)"#), stuck);
    assert_eq!(found("", "Terms is 'Near'", ""), stuck);
    assert_eq!(found("", &format!("{toward} and Known[all] > 0"), ""), stuck);
    // What nothing in the graph reads is there for the game.
    assert_eq!(found(r#""Cosy": Formula(is: "2 * Close"),"#, toward, ""), stuck);
}
