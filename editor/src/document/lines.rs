//! The placeholders in a state's lines: which can be used, and following a renamed detail.

use super::details;
use affectgraph::graph::{Among, Graph, Node};
use std::ops::Range;

/// The subjects of a recalled record, as formulas and lines write them.
pub const RECORD_SUBJECTS: [&str; 4] = ["record.actor", "record.target", "record.subject", "record.teller"];

/// What the lines of a state can have between braces.
pub fn placeholders(graph: &Graph, node: &Node, state: &str) -> Vec<String> {
    let (has_subject, has_record) = match node.choice().map(|choice| choice.options.get(state)) {
        None => (true, true),
        Some(None) => (false, false),
        Some(Some(option)) => (option.among != Among::Nobody, option.recall.is_some()),
    };
    let mut names = Vec::from_iter(["self"].into_iter().chain(has_subject.then_some("subject")).map(str::to_owned));
    if has_record {
        names.extend(RECORD_SUBJECTS.into_iter().chain(["record.stimulus"]).map(str::to_owned));
        names.extend(details::of_graph(graph).names().map(|detail| format!("record.{detail}")));
    }
    names
}

/// The bytes between each pair of braces, and whether the last brace is never closed. `{{` is a brace of text.
fn spans(line: &str) -> (Vec<Range<usize>>, bool) {
    let (mut spans, mut from) = (Vec::new(), 0);
    while let Some(start) = line[from..].find('{').map(|at| from + at + 1) {
        from = start + 1;
        if !line[start..].starts_with('{') {
            let Some(length) = line[start..].find('}') else { return (spans, true) };
            spans.push(start..start + length);
            from += length;
        }
    }
    (spans, false)
}

/// What is wrong with a line that may use `placeholders`, in few words.
pub fn fault(line: &str, placeholders: &[String]) -> Option<String> {
    let (spans, is_unclosed) = spans(line);
    let unknown =
        spans.into_iter().map(|span| line[span].trim()).find(|name| !placeholders.iter().any(|it| it == name));
    let unclosed = || is_unclosed.then(|| "A { is never closed. Write {{ for a brace.".to_owned());
    unknown.map(|name| format!("{{{name}}} cannot be filled here.")).or_else(unclosed)
}

pub fn rename_detail(node: &mut Node, old: &str, new: &str) {
    let styles = node.styles_mut().into_iter().flat_map(|styles| styles.iter_mut());
    for line in styles.flat_map(|(_, style)| &mut style.lines) {
        for span in spans(line).0.into_iter().rev() {
            if line[span.clone()].trim().strip_prefix("record.") == Some(old) {
                line.replace_range(span, &format!("record.{new}"));
            }
        }
    }
}
