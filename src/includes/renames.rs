//! Makes a graph follow the nodes that its included files have renamed, by their `was`.

use crate::{
    Diagnostic, DiagnosticKind,
    diagnostic::{Place, Report, quoted},
    graph::{Graph, NodeKind, Table},
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{cell::RefCell, collections::BTreeSet, rc::Rc};

/// Each include that could be loaded, with its index and under its prefix.
pub(super) type Parts = [(usize, Rc<Graph>)];

/// Maps each earlier name to the present one, and to the index of the include that has it.
type NewNames<'a> = FxHashMap<&'a str, (&'a str, usize)>;

/// Replaces earlier names in the graph's own nodes and edges by the present ones, and returns a warning for each.
pub(super) fn follow(graph: &mut Graph, parts: &Parts, report: &mut Report) -> Vec<Diagnostic> {
    let (mut new_names, mut overridden, mut warnings) = (NewNames::default(), FxHashSet::default(), Vec::new());
    let renames = || parts.iter().flat_map(|(index, part)| earlier_names(part).map(move |names| (*index, part, names)));
    if renames().next().is_none() {
        return warnings;
    }
    let holders: FxHashMap<&str, &(usize, Rc<Graph>)> =
        parts.iter().flat_map(|entry| entry.1.names().map(move |name| (name, entry))).collect();
    for (index, part, (old, new)) in renames() {
        match holders.get(old) {
            // The name has gone to another node of the same file.
            Some((_, holder)) if part.node(old).is_some() || holder.node(new).is_some() => {}
            Some((other, _)) => {
                let (renamed, other) = (renamed(graph, index, old, new), quoted(&graph.includes[*other].file));
                let message = format!("{renamed}, but {other} has not, so they are two nodes");
                let help = "rename it there too, to share it, or give one include a `prefix`";
                warnings.push(warning(include(index), message, help));
            }
            // A graph that writes a node under both names means two nodes.
            None if graph.node(old).is_some() && (graph.node(new).is_some() || !overridden.insert(new)) => {}
            None => _ = new_names.entry(old).or_insert((new, index)),
        }
    }
    let (followed, used) = with_present_names(graph, &new_names, parts);
    for old in used {
        let (new, index) = new_names[old];
        let (renamed, help) = (renamed(graph, index, old, new), format!("write {} in this file", quoted(new)));
        warnings.push(if graph.node(old).is_some() {
            let help = format!("{help}, or give this node another name if it is meant to stand apart");
            warning(Place::node(new).name(), format!("{renamed}, and this node still overrides it"), help)
        } else {
            warning(include(index), format!("{renamed}, and this file's uses follow it"), help)
        });
        report.written_as.insert(new.to_owned(), old.to_owned());
    }
    *graph = followed;
    warnings
}

/// Gives each override the earlier names of the node that it replaces, which saves and outer graphs may still use.
/// Returns the names that were added.
pub(super) fn inherit(graph: &mut Graph, parts: &Parts) -> FxHashSet<String> {
    let mut taken: FxHashSet<String> = earlier_names(graph).map(|(old, _)| old.to_owned()).collect();
    let mut inherited = FxHashSet::default();
    for (_, part) in parts {
        taken.extend(earlier_names(part).filter(|(_, new)| graph.node(new).is_none()).map(|(old, _)| old.to_owned()));
    }
    for (name, original) in parts.iter().flat_map(|(_, part)| part.nodes()) {
        for old in &original.was {
            if graph.node(old).is_none()
                && let Some(node) = graph.node_mut(name)
                && taken.insert(old.clone())
            {
                node.was.push(old.clone());
                inherited.insert(old.clone());
            }
        }
    }
    inherited
}

/// Each earlier name with the present one, the latest first.
fn earlier_names(graph: &Graph) -> impl Iterator<Item = (&str, &str)> {
    graph.nodes().flat_map(|(name, node)| node.was.iter().rev().map(move |old| (old.as_str(), name)))
}

fn renamed(graph: &Graph, index: usize, old: &str, new: &str) -> String {
    format!("{} has renamed {} to {}", quoted(&graph.includes[index].file), quoted(old), quoted(new))
}

fn include(index: usize) -> Place {
    Place::root().key("includes").index(index).key("file")
}

fn warning(place: Place, message: String, help: impl Into<String>) -> Diagnostic {
    Diagnostic::warning(place, message, help).of_kind(DiagnosticKind::EarlierName)
}

/// A copy of the graph with present names, and the earlier names that it used.
fn with_present_names<'a>(graph: &Graph, new_names: &NewNames<'a>, parts: &Parts) -> (Graph, BTreeSet<&'a str>) {
    let (mut copy, used) = (graph.without_nodes_or_edges(), RefCell::new(BTreeSet::new()));
    let mut present = |name: &str| {
        let (old, (new, _)) = new_names.get_key_value(name)?;
        used.borrow_mut().insert(*old);
        Some(*new)
    };
    let is_subject = |old: &str| {
        let is_choice = |(new, _): &(&str, _)| parts.iter().any(|(_, part)| part.kind(new) == Some(NodeKind::Choice));
        new_names.get(old).is_some_and(is_choice)
            && parts.iter().all(|(_, it)| it.names_a_pick(old))
            && graph.names_a_pick(old)
    };
    let renaming =
        |old: &str, as_subject: bool| (!as_subject || is_subject(old)).then(|| present(old).map(str::to_owned))?;
    for (name, node) in graph.nodes() {
        let mut node = node.clone();
        node.rename_reads(&renaming);
        copy.declare(present(name).unwrap_or(name), node);
    }
    for link in graph.edges() {
        let mut edge = link.edge.clone();
        edge.rename_reads(&renaming);
        copy.add_edge(present(link.from).unwrap_or(link.from), present(link.to).unwrap_or(link.to), edge);
    }
    for (_, archetype) in copy.archetypes.iter_mut() {
        rekey(&mut archetype.profile.values, &mut present);
        rekey(&mut archetype.profile.sentiments, &mut present);
        rekey(&mut archetype.spread, &mut present);
    }
    rekey(&mut copy.layout.nodes, &mut present);
    let framed: FxHashSet<&String> = graph.layout.frames.iter().flat_map(|(_, frame)| &frame.nodes).collect();
    for member in copy.layout.frames.iter_mut().flat_map(|(_, frame)| &mut frame.nodes) {
        if let Some(new) = present(member).map(str::to_owned).filter(|new| !framed.contains(new)) {
            *member = new;
        }
    }
    (copy, used.take())
}

/// Renames a table's keys. If it has both names, the entry under the present one wins.
fn rekey<'a, T>(table: &mut Table<T>, present: &mut impl FnMut(&str) -> Option<&'a str>) {
    for (name, value) in std::mem::take(table).into_entries() {
        match present(&name) {
            Some(new) if table.get(new).is_some() => {}
            new => _ = table.insert(new.map_or(name, str::to_owned), value),
        }
    }
}
