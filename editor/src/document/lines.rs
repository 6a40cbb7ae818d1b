//! The placeholders in a state's lines: what is wrong with them, and following a renamed detail.

use crate::text::first_fault;
use affectgraph::{
    graph::{Detail, Node, Table},
    lab::{check_line, rename_placeholder},
};

/// The subjects of a recalled record, as formulas and lines write them.
pub const RECORD_SUBJECTS: [&str; 4] = ["record.actor", "record.target", "record.subject", "record.teller"];

/// The first thing that is wrong with a line, and its remedy.
pub fn fault(line: &str, node: &Node, state: &str, details: &Table<Detail>) -> Option<String> {
    let faults = check_line(line, node, state, details);
    faults.has_errors().then(|| first_fault(&faults))
}

pub fn rename_detail(node: &mut Node, old: &str, new: &str) {
    let (old, new) = (format!("record.{old}"), format!("record.{new}"));
    let styles = node.styles_mut().into_iter().flat_map(|styles| styles.iter_mut());
    styles.flat_map(|(_, style)| &mut style.lines).for_each(|line| rename_placeholder(line, &old, &new));
}
