//! Small files from their parts.

use affectgraph::{Diagnostics, Program, Source, lab::Scene};

/// A graph whose nodes start on line 2, and whose edges start two lines after the last node.
pub fn graph(nodes: &str, edges: &str) -> String {
    format!("Graph(format: 1, nodes: {{\n{nodes}\n}}, edges: [\n{edges}\n])\n")
}

pub fn program(text: &str) -> Result<Program, Diagnostics> {
    Program::read(&Source::new("mind.ron", text))
}

pub fn scene(scenario: &str, graph: &str) -> Result<Scene, Diagnostics> {
    Scene::read(&Source::new("test.scenario.ron", scenario), |_| Ok(Source::new("mind.ron", graph)))
}

/// Asserts that there is exactly one fault for each line and phrase, in order.
#[track_caller]
pub fn assert_faults(faults: &Diagnostics, expected: &[(usize, &str)]) {
    assert_eq!(faults.iter().count(), expected.len(), "{faults:?}");
    for (fault, (line, phrase)) in faults.iter().zip(expected) {
        assert_eq!(fault.position().map(|position| position.0), Some(*line), "{fault}");
        assert!(format!("{} {}", fault.message(), fault.help()).contains(phrase), "no {phrase:?} in\n{fault}");
        assert!(!fault.help().is_empty(), "{fault}");
    }
}
