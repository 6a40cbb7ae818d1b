//! What plots and maps show. A chart is 290 wide, and its highest and lowest values lie at 5.5 and 104.5.

use crate::common::{Project, assert_has, words};
use affectgraph::{
    Id, Program, Source, Tick, World,
    graph::Range,
    lab::{MapAxis, Playback, Recording, Replay, TraceFilter, map_to_svg, trace_to_svg},
};

/// The path of each line in the chart with this title.
fn lines(svg: &str, title: &str) -> Vec<String> {
    let picture = roxmltree::Document::parse(svg).unwrap();
    let heading = picture.descendants().find(|it| it.has_tag_name("text") && it.text() == Some(title));
    let chart = heading.unwrap_or_else(|| panic!("no {title} in {svg}")).ancestors().nth(2).unwrap();
    let paths = chart.children().filter(|it| it.has_attribute("stroke-width"));
    paths.map(|path| path.attribute("d").unwrap().to_owned()).collect()
}

fn plot(graph: &str, scenario: &str) -> String {
    let project = Project::empty()
        .with("mind.ron", &format!("Graph(format: 1, {graph})"))
        .with("s.ron", &format!(r#"Scenario(format: 1, graph: "mind.ron", {scenario})"#));
    project.exits(0, &words("run s.ron --plot p.svg"));
    project.read("p.svg")
}

#[test]
fn a_feeling_toward_one_who_is_not_near_has_a_chart() {
    let svg = plot(
        r#"nodes: {"Gift": Stimulus(), "Liking": Sentiment(decay: Never)},
        edges: [Push(from: "Gift", to: "Liking", weight: 0.3)]"#,
        r#"duration: 2, tick: 1, cast: {"Ann": (sentiments: {"Liking": {"Cy": 0.5}}), "Bo": (), "Cy": ()}, timeline: [
        Event(at: 1, stimulus: "Gift", actor: "Bo", target: "Ann"),
        Expect(at: 2, who: "Ann", node: "Liking", toward: "Bo", between: (0.2, 0.4))]"#,
    );
    assert_eq!(lines(&svg, "Liking toward Bo"), ["M0.0 104.5L145.0 5.5L290.0 5.5"]);
    assert_has(&svg, &[">0.3<", "opacity"]);
    assert!(!svg.contains("nothing moved") && !svg.contains("toward Cy"), "{svg}");
}

/// Ann pokes at her turns, which are no entries, and each poke is gone within a step. Samples are 10 steps apart.
#[test]
fn a_peak_between_two_samples_is_drawn() {
    let svg = plot(
        r#"nodes: {"Poke": Stimulus(), "Start": Emotion(decay: Linear(100)), "Grudge": Sentiment(decay: Linear(100)),
        "Wait": Drive(decay: Linear(0.2)),
        "Plan": Choice(options: {"Poke": (score: "Wait < 0.5", among: Near, perform: "Poke")}, every: 0)},
        edges: [Push(from: "Poke", to: "Start", weight: 0.7), Push(from: "Poke", to: "Grudge", weight: 0.4)]"#,
        r#"duration: 20000, tick: 1, cast: {"Ann": (values: {"Wait": 1}), "Bo": ()},
        timeline: [Near(at: 0, who: "Ann", subject: "Bo", nearness: 1)]"#,
    );
    assert_has(&svg, &[">0.7<", ">0.4<"]);
    for line in [&lines(&svg, "Start")[1], &lines(&svg, "Grudge toward Ann")[0]] {
        assert_eq!(line.matches(" 5.5").count(), 1, "{line}");
    }
}

/// The first character is always there. The second comes at step 2, leaves at 4 and is back at 6.
fn comings_and_goings(last: u64) -> Replay {
    let graph = r#"Graph(format: 1, nodes: {"X": Signal(), "Y": Signal()})"#;
    let program = Program::read(&Source::new("mind.ron", graph)).unwrap();
    let (x, mut world) = (program.node("X").unwrap(), World::new(program, Tick::per_second(1)).unwrap());
    world.spawn(Id(1)).finish().unwrap();
    world.record();
    world.step_by(2);
    let guest = world.spawn(Id(2)).finish().unwrap();
    world.step_by(2);
    world.despawn(guest).unwrap();
    world.step_by(2);
    let guest = world.spawn(Id(2)).finish().unwrap();
    world.set(guest, x, 1.0).unwrap();
    world.step_by(last - 6);
    let recording = Recording::from_bytes(&world.drain_recording()).unwrap();
    Replay::new(Playback::new(&recording.takes()[0]).unwrap())
}

#[test]
fn lines_and_trails_break_while_a_character_is_away() {
    // In the longer one, the whole first stay and the absence fall between two samples.
    for (last, expected) in [(10, "M58.0 104.5L87.0 104.5M174.0 5.5L"), (20_000, "M0.0 104.5h1M0.1 5.5L")] {
        let mut replay = comings_and_goings(last);
        replay.record(u64::MAX);
        let svg = trace_to_svg(replay.scene(), replay.trace(), &TraceFilter::default());
        assert!(lines(&svg, "X")[1].starts_with(expected), "{svg}");
    }
    let mut replay = comings_and_goings(10);
    replay.record(u64::MAX);
    let axis = |name| MapAxis::new(replay.scene().program().node(name).unwrap(), Range::new(0.0, 1.0));
    let map = map_to_svg(&replay.at(10), replay.trace(), axis("X"), axis("Y"), None).unwrap();
    let trails = Vec::from_iter(map.split("points=\"").skip(1).map(|rest| rest.split('"').next().unwrap()));
    assert_eq!(trails, ["0.0,480.0", "0.0,480.0", "720.0,480.0"]);
}

#[test]
fn one_who_has_no_samples_costs_the_others_no_chart() {
    let mut replay = comings_and_goings(10);
    replay.record(1);
    let filter = TraceFilter::default().cast([1, 0]).nodes(replay.scene().program().node("X"));
    assert_eq!(lines(&trace_to_svg(replay.scene(), replay.trace(), &filter), "X"), ["M0.0 55.0L29.0 55.0"]);
}
