//! Slips in recalling, retelling and lines. A `§` marks where the one fault should point.

use crate::{choices::assert_slip, common::graph};

const NODES: &str = r#""Nod": Stimulus(details: {"worth": Number}), "Joy": Emotion(), "Slights": Memory(),"#;

#[test]
fn each_slip_is_one_fault() {
    let talk = |option: &str, line: &str| {
        format!(r#"Choice(options: {{"O": ({option})}}, states: {{"O": (lines: ["{line}"])}})"#)
    };
    let recalling = r#"score: "1", recall: "Slights""#;
    for (node, phrase) in [
        (talk(r#"score: "1", recall: §"Joy""#, ""), "a Memory"),
        (talk(r#"score: "1", among: Near, retell: §true"#, ""), "nothing to tell"),
        (talk(r#"score: "1", recall: "Slights", retell: §true"#, ""), "nobody to tell add among: Near"),
        (talk(r#"score: "record.§amount""#, ""), "only an option that recalls"),
        (talk(r#"score: "record.§actor", recall: "Slights""#, ""), "a subject, not a number"),
        (talk(r#"score: "record is §'Nodd'", recall: "Slights""#, ""), r#"did you mean "Nod"?"#),
        (talk(r#"score: "§heard""#, ""), "only an appraisal"),
        (talk(recalling, "It was §{record.wroth}."), r#"did you mean "record.worth"?"#),
        (talk(recalling, "Hello, §{subject}."), "add among: Near"),
        (talk(recalling, "Hello, §{self"), "never closed"),
        (talk(r#"score: "1""#, "§{record.actor} did it."), "add recall"),
    ] {
        assert_slip(&graph(&format!("{NODES}\n\"A\": {node},"), ""), phrase);
    }
}
