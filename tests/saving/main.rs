//! Saving, renaming and tidying: what is written means the document, and what people typed survives.

mod disk;
mod edits;
mod grammar;
mod mess;
mod patches;
mod properties;
mod renames;
mod tidy;

use affectgraph::{Source, graph::Graph, lab::Scenario};

const MIND: &str = include_str!("mind.ron");
const WALK: &str = include_str!("walk.scenario.ron");

fn source(text: &str) -> Source {
    Source::new("test.ron", text)
}

fn graph(text: &str) -> Graph {
    Graph::read(&source(text)).unwrap_or_else(|faults| panic!("{faults}\n{text}"))
}

fn scenario(text: &str) -> Scenario {
    Scenario::read(&source(text)).unwrap_or_else(|faults| panic!("{faults}\n{text}"))
}

/// The text after an edit and a save.
fn saved(text: &str, edit: impl FnOnce(&mut Graph)) -> String {
    let mut document = graph(text);
    edit(&mut document);
    document.write_over(&source(text)).text().to_owned()
}
