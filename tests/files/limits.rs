//! Input past a stated limit is refused with one fault, and no message grows with its file.

use crate::common::{assert_faults, graph, program, scene};
use affectgraph::{Severity, limits};

/// `count` entries on one line, in which § stands for the number of each.
fn many(count: usize, entry: &str) -> String {
    (0..count).map(|number| entry.replace('§', &number.to_string()) + ",").collect()
}

#[track_caller]
fn assert_refused(nodes: &str, edges: &str, line: usize, phrase: &str) {
    assert_faults(&program(&graph(nodes, edges)).unwrap_err(), &[(line, phrase)]);
}

#[test]
fn too_many_nodes_are_refused_before_any_is_read() {
    assert_refused(&many(limits::NODES + 1, r#""§": Unknown"#), "", 1, "more than 250000 nodes");
}

#[test]
fn too_many_entries_or_values_are_refused() {
    assert_refused("", &"0,".repeat(limits::ENTRIES + 1), 3, "more than 1000000 entries");
    let row = format!("[{}],", "0,".repeat(999));
    assert_refused("", &row.repeat(limits::FILE_VALUES / 1000), 4, "more than 6000000 values");
}

#[test]
fn a_name_has_a_longest() {
    for node in [
        r#""§": Trait()"#,
        r#""A": Stimulus(details: {"§": Number})"#,
        r#""A": Choice(options: {"§": (score: "1")})"#,
        r#""A": Signal(), "B": Label(by: Bands(of: "A", from: {"§": 0}))"#,
    ] {
        let named = |length| node.replace('§', &"n".repeat(length));
        program(&graph(&named(limits::NAME_BYTES), "")).unwrap();
        assert_refused(&named(limits::NAME_BYTES + 1), "", 2, "longer than 256 bytes");
    }
}

#[test]
fn no_message_echoes_a_huge_text() {
    let huge = "x".repeat(100_000);
    for node in [r#""§": Trait(value: 2)"#, r#""A": §()"#, r#""A": Trait(§: 1)"#, r#""A": Formula(is: "§")"#, "1§"]
    {
        for fault in &program(&graph(&node.replace('§', &huge), "")).unwrap_err() {
            assert_eq!(fault.position().unwrap().0, 2, "{node}");
            assert!(fault.to_string().len() < 1000, "{node}");
        }
    }
}

#[test]
fn a_fault_far_into_a_file_has_its_line_and_column() {
    let text = format!("{}/*{}*/Graph(format: 1, nodes: 7)", "\r\n".repeat(1000), "恐".repeat(1000));
    assert_eq!(program(&text).unwrap_err().iter().next().unwrap().position(), Some((1001, 1029)));
}

#[test]
fn a_flood_of_errors_is_cut_off() {
    for edge in ["Push()", r#"Push(from: "Nobody§", to: "A", weight: 1)"#] {
        let faults = program(&graph(r#""A": Emotion()"#, &many(3 * limits::DIAGNOSTICS, edge))).unwrap_err();
        assert_eq!(faults.count(Severity::Error), limits::DIAGNOSTICS + 1);
        assert!(faults.iter().any(|fault| fault.message().contains("the rest are not listed")));
    }
}

#[test]
fn a_flood_of_warnings_hides_no_error() {
    let count = limits::DIAGNOSTICS + 5;
    let nodes = many(count, r#""E§": Emotion()"#) + r#""S": Stimulus(), "F": Formula(is: "Nope")"#;
    assert_refused(&nodes, &many(count, r#"Push(from: "S", to: "E§", weight: 2, bounds: (0, 1))"#), 2, "Nope");
}

#[test]
fn what_multiplies_when_it_is_compiled_is_bounded() {
    let merge = format!(r#""E": Emotion(merge: Formula("{:4096}")),"#, "old");
    let count = limits::ALL_FORMULA_BYTES / 4096 + 1;
    let pushes = many(count, r#"Push(from: "S§", to: "E", weight: 1)"#);
    assert_refused(&(merge + &many(count, r#""S§": Stimulus()"#)), &pushes, 1, "add up to more than 8 MiB");

    let label = format!(r#""X": Signal(), "L": Label(by: Bands(of: "X", from: {{{}}})),"#, many(4000, r#""§": §"#));
    let tests = many(limits::STATE_TESTS / 4000 + 1, r#""F§": Formula(is: "L is '7'")"#);
    assert_refused(&(label + &tests), "", 2, "test more than 20000000 states");

    let stimuli = many(limits::APPRAISAL_LINKS / 4000 + 1, r#""S§": Stimulus(details: {"w": Number})"#);
    let nodes = stimuli + &many(4000, r#""E§": Emotion()"#) + r#""A": Formula(is: "event.w")"#;
    assert_refused(&nodes, &many(4000, r#"Push(from: "A", to: "E§", weight: 1)"#), 1, "10000000 reads and pushes");

    let lists = |count| format!(r#""S": Stimulus(details: {{{}}})"#, many(count, r#""d§": Subjects"#));
    program(&graph(&lists(limits::SUBJECT_LISTS), "")).unwrap();
    assert_refused(&lists(limits::SUBJECT_LISTS + 1), "", 2, "more than 8 Subjects");
}

#[test]
fn a_chain_ten_thousand_deep_is_followed_to_its_end() {
    let links = (1..=10_000).rev().map(|number| format!(r#""F{number}": Formula(is: "F{}"),"#, number - 1));
    let nodes = links.collect::<String>() + r#""Other": Stimulus(), "F0": Stimulus()"#;
    let program = program(&graph(&nodes, "")).unwrap();
    assert_eq!((program.graph().appraisals().len(), program.graph().stimuli_of("F10000")), (10_000, vec!["F0"]));
}

#[test]
fn a_run_or_a_cast_that_is_too_large_is_refused() {
    let mind = graph(&many(10_000, r#""T§": Trait()"#), "");
    let with = |duration: &str, cast: &str| {
        scene(
            &format!(r#"Scenario(format: 1, graph: "mind.ron", tick: 1, duration: {duration}, cast: {{{cast}}})"#),
            &mind,
        )
    };
    with("1e9", "").unwrap();
    assert_faults(&with("1000000001", "").unwrap_err(), &[(1, "more than 1000000000 steps")]);
    assert_faults(&with("1", &many(7000, r#""C§": ()"#)).unwrap_err(), &[(1, "more than 1024 MiB")]);
}
