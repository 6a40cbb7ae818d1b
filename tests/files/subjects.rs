//! Slips in what is about someone. A `§` marks where the one fault should point.

use crate::{
    choices::assert_slip,
    common::{assert_faults, graph, program},
};
use affectgraph::limits;

const NODES: &str = r#""Nod": Stimulus(), "Tell": Stimulus(details: {"rival": Subject, "crowd": Subjects}), "Joy": Emotion(),
"Like": Sentiment(), "Slights": Memory(), "Judged": Formula(is: "Nod"),"#;

#[test]
fn each_slip_in_a_node_is_one_fault() {
    for (node, phrase) in [
        (r#"Choice(options: {"O": (score: "Like[§it]")})"#, "`it` is nobody add among: Near"),
        (r#"Stimulus(when: "near(§it)")"#, "`it` is nobody add among: Near"),
        (r#"Stimulus(when: "Like[§actor]", among: Near)"#, "before there is an event"),
        (r#"Stimulus(among: §Near)"#, "add a `when`"),
        (r#"Stimulus(when: "Joy", details: {"rival": §Subject})"#, "nobody to give it the detail"),
        (r#"Stimulus(when: "§random() < 0.5")"#, "can draw a random number"),
        (r#"Stimulus(details: {"crowd": Subjects}, requires: [(that: "Like[§crowd]")])"#, "cannot read a list"),
        (r#"Formula(is: "Like[§player]")"#, "add it to the graph's `named`"),
        (r#"Formula(is: "near(§all)")"#, "as in Liking[all]"),
        (r#"Formula(is: "§Joy[it]")"#, "write it.Joy"),
        (r#"Formula(is: "Nod * §Judged[actor]")"#, "is an appraisal"),
        (r#"Formula(is: "tagged(it, §orc)")"#, "single quotes"),
        (r#"Formula(is: "Nod * Like", total: §Max)"#, "over: Listed"),
        (r#"Formula(is: "1", over: §Listed("crwod"))"#, r#"did you mean "crowd"?"#),
        (r#"Formula(is: "1", over: §Known("Joy"))"#, "name a Sentiment or a Memory"),
        (r#"Memory(pace: §"Nod")"#, "holds no number"),
        (r#"Choice(options: {"O": (score: "1")}, by: §Lottery(0))"#, "needs a bid to draw"),
        (r#"Choice(options: {"O": (score: "1")}, by: §Lottery)"#, "as in Lottery(3)"),
        (r#"Choice(options: {"O": (score: "1", with: §{"rival": "self"})})"#, "add `perform`"),
        (
            r#"Choice(options: {"O": (score: "1", perform: "Tell", with: §{"crowd": "self"})})"#,
            r#"needs the detail "rival""#,
        ),
        (
            r#"Choice(options: {"O": (score: "1", perform: "Nod", with: {§"rival": "self"})})"#,
            "add it to the `details`",
        ),
        (r#"Choice(options: {"O": (score: "1", perform: "Tell", with: {"rival": §"it"})})"#, "`it` is nobody"),
    ] {
        assert_slip(&graph(&format!("{NODES}\n\"A\": {node},"), ""), phrase);
    }
}

#[test]
fn each_slip_in_an_edge_is_one_fault() {
    for (edge, phrase) in [
        (r#"Push(from: "Nod", to: "Slights", weight: 0, merge: §Set)"#, "cannot be Set to forget, write merge: Scale"),
        (r#"Push(from: "Nod", to: "Like", weight: 1, about: §"all")"#, "only Set and Scale"),
        (r#"Push(from: "Joy", to: "Like", weight: 0.001, only: §"Joy")"#, "multiply by the test in a Formula"),
        (r#"Push(from: "Nod", to: "Joy", weight: 1, only: "§Lkie > 0")"#, r#"did you mean "Like"?"#),
        (r#"Imprint(from: "Joy", to: "Like", weight: 1, only: §"near(crowd)")"#, "over: Listed"),
        (r#"§Rest(from: "Judged", to: "Like", weight: 1)"#, "only during an event"),
    ] {
        assert_slip(&graph(NODES, edge), phrase);
    }
}

#[test]
fn a_value_cannot_depend_on_itself_through_another_mind() {
    let phrase = "depends on itself through another mind";
    assert_slip(&graph(r#"§"Echo": Formula(is: "it.Echo")"#, ""), phrase);
    let nodes = r#"§"Like": Sentiment(), "Liked": Formula(is: "it.Like")"#;
    assert_slip(&graph(nodes, r#"Rest(from: "Liked", to: "Like", weight: 0.5)"#), phrase);
    assert!(program(&graph(&nodes.replace('§', ""), r#"Push(from: "Liked", to: "Like", weight: 0.5)"#)).is_ok());
}

#[test]
fn each_slip_in_named_is_one_fault() {
    for (named, phrase) in [(r#"§"it""#, "cannot name"), (r#"§"rival""#, "is a detail"), (r#"§"a", "a""#, "twice")] {
        assert_slip(&graph(NODES, "").replace("nodes:", &format!("named: [{named}], nodes:")), phrase);
    }
}

#[test]
fn a_value_toward_a_subject_that_is_too_much_work_is_refused_only_where_it_is_read() {
    for (count, step) in [(limits::TOWARD_DEPTH + 1, "F# + 1"), (40, "F# + F#")] {
        let chain =
            (0..count).map(|at| format!(r#""F{}": Formula(is: "{}"),"#, at + 1, step.replace('#', &at.to_string())));
        let nodes = format!(r#""F0": Sentiment(), {}"#, String::from_iter(chain));
        let read = |how| program(&graph(&format!(r#"{nodes} "A": Formula(is: "near(it) * F{count}{how}")"#), ""));
        assert_faults(&read("").unwrap_err(), &[(2, "read its own value with [all]")]);
        assert!(read("[all]").is_ok());
    }
}
