//! How a scenario's background is checked, renamed and saved.

use crate::common::{assert_faults, scene};
use affectgraph::{Source, lab::Scenario};

const GRAPH: &str = r#"Graph(format: 1, nodes: {
    "Hug": Stimulus(), "News": Stimulus(details: {"size": Number(0), "about": Subject}), "Joy": Emotion(),
}, edges: [Push(from: "Hug", to: "Joy", weight: 1), Push(from: "News", to: "Joy", weight: 1)])"#;

/// Its background is on line 2.
fn scenario(background: &str) -> String {
    let fields = r#"format: 1, graph: "mind.ron", duration: 600, cast: {"Ann": (), "Bo": ()}, things: {"Cat": ()}"#;
    format!("Scenario({fields},\nbackground: ({background}))")
}

const WHOLE: &str = r#"rooms: (size: 2, every: 60, things: ["Cat"]), // All in one.
    events: [(stimulus: "News", every: 9, actor: true, intensity: (0, 1), details: {"size": 2, "about": ["Bo", "Cat"]})]"#;

#[test]
fn a_background_that_cannot_work_has_a_remedy() {
    let rooms = [
        ("size: 0, every: 9", "how many share one"),
        ("size: 2", "needs the field `every`"),
        ("size: 2, every: 0", "between two shuffles"),
        ("size: 2, every: 1e-9", "more than 1000000 entries"),
        ("size: 2, every: 9, nearness: 2", "outside 0 to 1"),
        (r#"size: 2, every: 9, things: ["Car"]"#, r#""Cat""#),
        (r#"size: 2, every: 9, things: ["Bo"]"#, "is a character"),
        (r#"size: 2, every: 9, things: ["Cat", "Cat"]"#, "listed twice"),
    ];
    let events = [
        (r#""Hugs", every: 9"#, r#""Hug""#),
        (r#""Joy", every: 9"#, "not a Stimulus"),
        (r#""Hug", every: -1"#, "the mean of the seconds"),
        (r#""Hug", every: 0.001"#, "more than 1000000 entries"),
        (r#""Hug", every: 9, intensity: (1, 0)"#, "smaller number first"),
        (r#""Hug", every: 9, intensity: (0, 1e20)"#, "too large"),
        (r#""Hug", every: 9, actor: "Bo""#, "true or false"),
        (r#""News", every: 9"#, r#"lacks the detail "about""#),
        (r#""News", every: 9, details: {"about": []}"#, "nothing to draw from"),
        (r#""News", every: 9, details: {"about": ["Bo", "Cy"]}"#, r#"named "Cy""#),
        (r#""News", every: 9, details: {"about": (0, 1)}"#, "is a subject"),
        (r#""News", every: 9, details: {"about": "Bo", "size": [0, 1]}"#, "round brackets"),
    ];
    let rooms = rooms.map(|(fields, phrase)| (format!("rooms: ({fields})"), phrase));
    let events = events.map(|(fields, phrase)| (format!("events: [(stimulus: {fields})]"), phrase));
    let alone = r#"rooms: (size: 1, every: 9), events: [(stimulus: "Hug", every: 9, actor: true)]"#;
    for (background, phrase) in rooms.into_iter().chain(events).chain([(alone.into(), "everyone is alone")]) {
        assert_faults(&scene(&scenario(&background), GRAPH).expect_err(&background), &[(2, phrase)]);
    }
}

#[test]
fn a_save_has_the_background_and_nothing_that_was_drawn() {
    let source = Source::new("test.ron", &scenario(WHOLE));
    let (written, scene) = (Scenario::read(&source).unwrap(), scene(source.text(), GRAPH).unwrap());
    assert!(written.timeline.is_empty() && scene.scenario().timeline.len() > 50);
    assert_eq!(scene.scenario().write_over(&source).text(), source.text());
    assert_eq!(Scenario::read(&Source::new("new.ron", &scene.scenario().to_ron())).unwrap(), written);
    let bare = Source::new("bare.ron", &Scenario::new("mind.ron").to_ron());
    assert!(!bare.text().contains("background"));
    assert_eq!(Scenario::read(&written.write_over(&bare)).unwrap(), written);
    assert_eq!(Scenario::read(&Scenario::new("mind.ron").write_over(&source)).unwrap(), Scenario::new("mind.ron"));
}

#[test]
fn renames_reach_the_background() {
    let source = Source::new("test.ron", &scenario(WHOLE));
    let mut renamed = Scenario::read(&source).unwrap();
    renamed.rename_subject("Cat", "Dog").unwrap();
    renamed.rename_node("News", "Word");
    assert_eq!(renamed.write_over(&source).text(), source.text().replace("Cat", "Dog").replace("News", "Word"));
}
