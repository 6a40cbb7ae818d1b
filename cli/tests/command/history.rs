//! Picks in the summary of `affectgraph run`, and `run --history`.

use crate::common::{Project, assert_has};

const MIND: &str = r#"Graph(format: 1,
    nodes: {
        "Keen": Signal(),
        "Hello": Stimulus(),
        "Shove": Stimulus(requires: [(that: "Keen > 0", reason: "too shy")]),
        "Joy": Emotion(decay: HalfLife(1)),
        "Slights": Memory(hold: 1),
        "Face": Label(by: Bands(of: "Joy", from: {"Blank": 0, "Smiling": 0.3})),
        "Aim": Choice(options: {"Follow": (score: "Keen * near(target) * (near(target) == 1)", among: Near)}, every: 0.1),
        "Act": Choice(every: 0.1, options: {
            "Greet": (score: "1", among: Picked("Aim"), perform: "Hello", witnessed: true, lasts: 0.5, max_in_a_row: 1)}),
    },
    edges: [Push(from: "Hello", to: "Joy", weight: 0.8), Push(from: "Shove", to: "Slights", weight: -1)])"#;

/// Ann greets Bo one tick after she grows keen. His Joy of 0.8 is 0.4 a second later, and below 0.3 after 1.42 s.
const SCENE: &str = r#"Scenario(format: 1, graph: "mind.ron", duration: 4,
    cast: {"Ann": (), "Bo": (), "Cy": (), "Di": ()},
    timeline: [
        Near(at: 0, who: "Ann", subject: "Bo", nearness: 1),
        Near(at: 0, who: "Cy", subject: "Ann", nearness: 1),
        Set(at: 0.9, who: "Ann", node: "Keen", value: 1),
        Near(at: 1, who: "Cy", subject: "Ann", nearness: 0),
        Event(at: 2, stimulus: "Shove", actor: "Ann", target: "Bo", witnesses: ["Cy", "Bo"]),
        Set(at: 3, who: "Ann", node: "Keen", value: 0),
        Event(at: 4, stimulus: "Shove", actor: "Ann", target: "Bo"),
        Expect(at: 4, who: "Bo", node: "Face", is: "Blank")])"#;

fn project() -> Project {
    Project::empty().with("mind.ron", MIND).with("scene.ron", SCENE)
}

/// One character's lines, with their spacing squeezed.
fn lived(who: &str) -> Vec<String> {
    let out = project().exits(0, &["run", "scene.ron", "--history", "--who", who]).out;
    let lines = out.lines().filter(|line| line.starts_with(' '));
    lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn the_summary_tells_deeds_and_goals_but_not_the_end_of_an_act() {
    let out = project().exits(0, &["run", "scene.ron"]).out;
    assert_has(&out, &["Ann's Aim: Follow (Bo)", "Ann: Greet (Hello) → Bo", "Ann's Aim: Follow → Nothing"]);
    assert_eq!(out.matches("Nothing").count(), 1, "{out}");
}

#[test]
fn a_history_has_what_was_received_and_the_feelings_after_it() {
    let expected = [
        "0:01 gets Hello from Ann",
        "Face: Blank → Smiling, after Hello from Ann to Bo",
        "feels Joy 0.8",
        "0:02 gets Shove from Ann",
        "feels Slights -1, Joy 0.4",
        "0:02.5 Face: Smiling → Blank",
        "feels Slights -1, Joy 0.28",
    ];
    assert_eq!(lived("Bo"), expected);
}

#[test]
fn a_history_has_what_was_done_refused_and_seen() {
    let events = |who| lived(who).into_iter().filter(|line| line != "feels nothing").collect::<Vec<_>>();
    let done = [
        "0:00 notices Bo",
        "0:00.9 Keen is set to 1",
        "0:01 Aim: Follow (Bo)",
        "does Greet (Hello) → Bo",
        "0:02 does Shove → Bo",
        "0:03 Keen is set to 0",
        "0:03.1 Aim: Follow → Nothing",
        "0:04 cannot Shove → Bo: too shy",
    ];
    assert_eq!(events("Ann"), done);
    let seen =
        ["0:00 notices Ann", "0:01 sees Hello from Ann to Bo", "loses sight of Ann", "0:02 sees Shove from Ann to Bo"];
    assert_eq!(events("Cy"), seen);
}

#[test]
fn a_history_covers_the_whole_cast_and_keeps_the_verdict() {
    let out = project().exits(0, &["run", "scene.ron", "--history"]).out;
    assert_has(&out, &["\nAnn\n", "\nBo\n", "\nCy\n", "\nDi\n  nothing happened", "1 of 1"]);
    let failing = project().with("scene.ron", &SCENE.replace("is: \"Blank\"", "is: \"Smiling\""));
    assert_has(&failing.exits(1, &["run", "scene.ron", "--history"]).err, &["found Blank"]);
}

#[test]
fn a_history_refuses_what_it_cannot_do() {
    for (arguments, phrase) in [
        (&["run", "scene.ron", "--history", "--who", "Anne"][..], "did you mean \"Ann\"?"),
        (&["run", "scene.ron", "--who", "Ann"], "--history"),
        (&["run", "scene.ron", "--history", "--csv"], "--csv"),
        (&["run", "scene.ron", "again.ron", "--history"], "one scenario"),
    ] {
        let printed = project().with("again.ron", SCENE).exits(2, arguments);
        assert_has(&printed.err, &[phrase]);
        assert_eq!(printed.out, "");
    }
}

#[test]
fn who_chooses_rows_too_and_times_may_be_written_as_they_are_printed() {
    let project = project();
    let out = project.exits(0, &["run", "scene.ron", "--csv", "--who", "Ann", "--until", "0:01", "--every", "1"]).out;
    let rows: Vec<Vec<&str>> = out.lines().skip(1).map(|row| row.split(',').take(2).collect()).collect();
    assert_eq!(rows, [["0", "Ann"], ["1", "Ann"]]);
}
