//! What a value is made of.

use crate::Stage;
use affectgraph::{Id, ReasonKind};

/// Each as `amount kind node`, with a standing's tag.
fn reasons(stage: &Stage, node: &str, toward: Option<Id>) -> (f32, Vec<String>) {
    let found = stage.world.reasons(stage.ann, stage.node(node), toward).unwrap();
    let show = |reason: &affectgraph::Reason| {
        let tag = if let ReasonKind::Standing(Some(tag)) = &reason.kind { format!(" @{tag}") } else { String::new() };
        format!("{:.2} {} {}{tag}", reason.amount, reason.kind.name(), stage.world.program().name(reason.node).unwrap())
    };
    (found.value, found.reasons.iter().map(show).collect())
}

fn wronged() -> Stage {
    let mut stage = Stage::new(
        r#""Theft": Stimulus(), "Gift": Stimulus(), "Crimes": Memory(range: (0, 10), hold: 600), "Cheer": Trait(value: 0.5),
        "Opinion": Sentiment(range: (-100, 100), decay: Never), "Mood": Formula(is: "3", range: (-20, 20))"#,
        r#"Push(from: "Theft", to: "Crimes", weight: 1), Push(from: "Gift", to: "Opinion", weight: 15),
        Rest(from: "Crimes", to: "Opinion", weight: -40), Rest(from: "Cheer", to: "Opinion", weight: 4),
        Rest(from: "Opinion", to: "Mood", weight: 1)"#,
    );
    stage.world.set_tag(stage.bo, "orc", true).unwrap();
    stage.world.set_standing(stage.ann, stage.node("Opinion"), "@orc", Some(-10.0)).unwrap();
    for (name, intensity) in [("Gift", 1.0), ("Theft", 1.0), ("Theft", 0.5)] {
        stage.send(name, intensity);
    }
    stage
}

#[test]
fn a_feeling_is_taken_apart_down_to_records() {
    let mut stage = wronged();
    let parts = [
        "-40.00 record Crimes",
        "-20.00 record Crimes",
        "15.00 learned Opinion",
        "-10.00 standing Opinion @orc",
        "2.00 node Cheer",
    ];
    for _ in 0..2 {
        assert_eq!(reasons(&stage, "Opinion", Some(Id(2))), (-53.0, parts.map(String::from).to_vec()));
        stage.world.restore(&stage.world.snapshot()).unwrap();
    }
}

#[test]
fn a_total_is_weighed_by_nearness_and_a_clamp_is_a_reason() {
    let mut stage = wronged();
    stage.world.set_nearness(stage.ann, stage.bo, 0.5).unwrap();
    stage.world.step();
    // 3 + 0.5 x -53 is -23.5, of which the range takes 3.5 off.
    let parts = [
        "-20.00 record Crimes",
        "-10.00 record Crimes",
        "7.50 learned Opinion",
        "-5.00 standing Opinion @orc",
        "3.50 limit Mood",
        "3.00 base Mood",
        "1.00 node Cheer",
    ];
    assert_eq!(reasons(&stage, "Mood", None), (-20.0, parts.map(String::from).to_vec()));
}

#[test]
fn a_value_that_is_toward_nobody_is_not_asked_toward_someone() {
    let stage = wronged();
    assert!(stage.world.reasons(stage.ann, stage.node("Cheer"), Id(2)).is_err());
}
