//! What the tools need to know about an edge, beyond its own fields.

use crate::graph::{EdgeKind, Graph, Link, Merge, NodeKind, formula};

/// The rule by which an edge's push joins its target, if it acts in events and has a rule that replaces the value.
pub(crate) fn replacing_rule<'a>(graph: &'a Graph, link: Link<'a>) -> Option<&'a Merge> {
    let rule = link.edge.merge.as_ref().or_else(|| graph.node(link.to)?.merge()).filter(|rule| rule.replaces())?;
    let acts_in_events = match link.edge.kind {
        EdgeKind::Push => graph.kind(link.from) == Some(NodeKind::Stimulus) || !graph.stimuli_of(link.from).is_empty(),
        EdgeKind::Relay | EdgeKind::Imprint => true,
        EdgeKind::Gain | EdgeKind::Rest => false,
    };
    acts_in_events.then_some(rule)
}

/// Whether its weight multiplies, as that of a Gain or of a push that scales does.
pub(crate) fn is_factor(graph: &Graph, link: Link) -> bool {
    link.edge.kind == EdgeKind::Gain || replacing_rule(graph, link) == Some(&Merge::Scale)
}

/// The weight from which its strength is measured.
pub(crate) fn neutral_weight(graph: &Graph, link: Link) -> f64 {
    if is_factor(graph, link) { 1.0 } else { 0.0 }
}

/// The nodes that its `only` reads, and the Choices whose subjects it names there or in `about`.
pub(crate) fn reads(graph: &Graph, link: Link) -> Vec<String> {
    let subjects = link.edge.only.iter().flat_map(|text| formula::subjects(text)).chain(link.edge.about.clone());
    let mut names = link.edge.inputs();
    for choice in subjects.filter(|name| graph.kind(name) == Some(NodeKind::Choice) && graph.names_a_pick(name)) {
        if !names.contains(&choice) {
            names.push(choice);
        }
    }
    names
}

/// What to do instead of removing an edge that an included file gives.
pub fn disabling_help(graph: &Graph, link: Link) -> String {
    match replacing_rule(graph, link) {
        Some(_) => "remove it in that file, since an edge that sets or scales acts even at 0".into(),
        None => format!("write {}, with which it does nothing, or remove it in that file", neutral_weight(graph, link)),
    }
}
