//! A rename reaches every mention, and nothing else.

use crate::{MIND, WALK, graph, scenario, source};
use affectgraph::graph::{Body, NameError, spell_in_formula};

#[test]
fn formulas_gain_and_lose_backticks() {
    for (before, old, new, after) in [
        ("max(max, maxim) + target.max", "max", "A b", "max(`A b`, maxim) + target.`A b`"),
        ("`A b` * 2 + (Mood is 'A b')", "A b", "C", "C * 2 + (Mood is 'A b')"),
        ("not`A b`", "A b", "C", "not`C`"),
    ] {
        let document = graph(&format!("(format: 1, nodes: {{\"F\": Formula(is: {before:?})}})"));
        let mut node = document.node("F").unwrap().clone();
        node.rename_input(old, new);
        assert!(matches!(&node.body, Body::Formula(formula) if formula.is == after), "{node:?}");
    }
    assert_eq!(["Ärger_2", "2nd", "pi", "a-b"].map(spell_in_formula), ["Ärger_2", "`2nd`", "`pi`", "`a-b`"]);
}

#[test]
fn a_refused_rename_changes_nothing() {
    let (mut mind, mut walk) = (graph(MIND), scenario(WALK));
    assert_eq!(mind.rename_node("Fear", "Dark"), Err(NameError::Taken));
    assert_eq!(mind.rename_node("Joy", "Glee"), Err(NameError::Missing));
    assert_eq!(mind.rename_node("Fear", ""), Err(NameError::Empty));
    assert_eq!(walk.rename_subject("Ann", "Rex"), Err(NameError::Taken));
    assert_eq!(walk.rename_subject("Ann", "@dog"), Err(NameError::LeadingAt));
    assert_eq!((mind, walk), (graph(MIND), scenario(WALK)));
}

#[test]
fn a_node_renamed_to_the_end_of_a_dangling_edge_gains_that_edge() {
    let mut mind = graph(&MIND.replace("to: \"Trust\"", "to: \"Faith\""));
    mind.rename_node("Trust", "Faith").unwrap();
    assert_eq!(mind.edges_into("Faith").len(), 1);
    assert_eq!(mind, graph(&MIND.replace("Trust", "Faith")));
}

#[test]
fn a_removed_node_leaves_the_layout() {
    let mut mind = graph(MIND);
    mind.remove_node("Fear");
    assert!(mind.layout.nodes.is_empty());
    assert_eq!(mind.layout.frames.get("Feelings").unwrap().nodes, ["Trust"]);
}

#[test]
fn a_scenario_follows_its_subjects_nodes_and_archetypes() {
    for old in ["Ann", "Bob", "Rex", "Fear", "Trust", "Bite", "Child"] {
        let mut walk = scenario(WALK);
        match old {
            "Ann" | "Bob" | "Rex" => walk.rename_subject(old, "New").unwrap(),
            "Child" => walk.rename_archetype(old, "New"),
            _ => walk.rename_node(old, "New"),
        }
        assert_eq!(walk.write_over(&source(WALK)).text(), WALK.replace(old, "New"));
    }
}

#[test]
fn a_choice_follows_the_nodes_that_it_names() {
    let text = r#"Graph(format: 1, nodes: {"Bite": Stimulus(), "Trust": Sentiment(), "Goal": Choice(options: {}),
        "Plan": Choice(yields_to: ["Goal"], options: {
            "Go": (score: "Trust[target] * target.Trust", among: Known("Trust"), perform: "Bite"), // at once
            "Stay": (score: "Goal[target] + (Goal is 'Nothing')", among: Picked("Goal")),
        })})"#;
    for old in ["Bite", "Trust", "Goal"] {
        assert_eq!(crate::saved(text, |graph| graph.rename_node(old, "New").unwrap()), text.replace(old, "New"));
    }
}
