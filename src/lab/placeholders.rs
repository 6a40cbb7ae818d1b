//! The placeholders in a state's lines, for tools that edit them. The compiler's own rules judge them.

use crate::{
    Diagnostics,
    compile::{PLACEHOLDER_WORDS, line_pieces},
    diagnostic::{Place, Report},
    graph::{
        Detail, Node, Table,
        line::{Segment, segments},
    },
};

/// The faults that a text would have as a line of a state. `details` are those of all the graph's stimuli.
pub fn check_line(text: &str, node: &Node, state: &str, details: &Table<Detail>) -> Diagnostics {
    let mut report = Report::default();
    line_pieces(text, node, state, details, &Place::root(), &mut report);
    report.finish()
}

/// What the lines of a state can use, each with its braces.
pub fn usable_placeholders(node: &Node, state: &str, details: &Table<Detail>) -> Vec<String> {
    let words = PLACEHOLDER_WORDS.into_iter().map(|word| format!("{{{word}}}"));
    let all = words.chain(details.names().map(|detail| format!("{{record.{detail}}}")));
    all.filter(|placeholder| !check_line(placeholder, node, state, details).has_errors()).collect()
}

/// Makes a line name the placeholder `new` wherever it names `old`, as far as its braces are closed.
pub fn rename_placeholder(line: &mut String, old: &str, new: &str) {
    let readable = segments(line).or_else(|fault| segments(&line[..fault.span.start])).unwrap_or_default();
    let spans = readable.into_iter().filter_map(|segment| match segment {
        Segment::Placeholder(name, span) if name == old => Some(span),
        _ => None,
    });
    for span in spans.rev().collect::<Vec<_>>() {
        line.replace_range(span, &format!("{{{new}}}"));
    }
}
