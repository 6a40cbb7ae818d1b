//! Includes: the nodes and edges of other files, merged into a graph.

use super::{Graph, Link};
use crate::Diagnostic;
use rustc_hash::FxHashSet;
use std::sync::{Arc, LazyLock};

/// Another file whose graph is part of this one.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Include {
    /// Its path, relative to this file's folder.
    pub file: String,
    /// If given, its nodes are named `prefix/Name` here.
    pub prefix: Option<String>,
}

/// What loading the includes added to a graph.
#[derive(Clone, Debug, Default)]
pub(crate) struct Included {
    /// The includes that were loaded.
    pub of: Vec<Include>,
    /// Their nodes, edges and archetypes, except those that the graph overrides.
    pub parts: Option<Arc<Graph>>,
    /// The index of the include that each of those nodes came from.
    pub origins: Arc<super::Table<usize>>,
    /// The `was` names that overrides inherited from the nodes that they replace. They are not saved to the graph's
    /// file.
    pub inherited: Arc<FxHashSet<String>>,
    /// Warnings about files that still use an included node's earlier name.
    pub warnings: Arc<[Diagnostic]>,
    /// Whether its includes were copied into it, in which case its own nodes may have prefixes.
    pub flattened: bool,
}

impl Included {
    pub fn parts(&self) -> &Graph {
        static NONE: LazyLock<Graph> = LazyLock::new(Graph::new);
        self.parts.as_deref().unwrap_or(&NONE)
    }
}

impl Graph {
    /// The include that a node came from. The graph may have changed the node since.
    pub fn include_of(&self, node: &str) -> Option<&Include> {
        self.included.of.get(*self.included.origins.get(node)?)
    }

    /// Whether an included file has an edge of this kind between these nodes, which therefore cannot be removed.
    pub fn is_included(&self, link: Link) -> bool {
        self.included.parts().matching_edge(link).is_some()
    }

    /// The graph as its own file holds it. An included node or edge that was changed stays, as an override.
    #[must_use]
    pub fn without_included(&self) -> Self {
        let (mut own, parts) = (self.without_nodes_or_edges(), self.included.parts());
        own.named.retain(|name| !parts.named.contains(name));
        own.archetypes.retain(|name, archetype| parts.archetypes.get(name) != Some(archetype));
        for (name, node) in self.nodes().filter(|(name, node)| parts.node(name) != Some(node)) {
            let mut node = node.clone();
            if parts.node(name).is_none() {
                node.was.retain(|old| !self.included.inherited.contains(old));
            }
            own.declare(name, node);
        }
        let is_own = |link: &Link| parts.matching_edge(*link).is_none_or(|included| included.edge != link.edge);
        for link in self.edges().filter(is_own) {
            own.add_edge(link.from, link.to, link.edge.clone());
        }
        own
    }

    /// A copy with no nodes or edges, whose includes are not loaded.
    pub(crate) fn without_nodes_or_edges(&self) -> Self {
        let mut copy = Self::new();
        (copy.name, copy.description, copy.includes) =
            (self.name.clone(), self.description.clone(), self.includes.clone());
        (copy.layout, copy.archetypes, copy.named) = (self.layout.clone(), self.archetypes.clone(), self.named.clone());
        copy
    }

    /// A copy that holds its included nodes and edges as its own, in the same order.
    #[doc(hidden)]
    pub fn flattened(&self) -> Self {
        let mut flat = self.clone();
        (flat.includes, flat.included) = (Vec::new(), Included { flattened: true, ..Included::default() });
        flat
    }

    /// The edge of this graph with the same ends, kind, role, subject and `only` as `link`.
    pub(crate) fn matching_edge(&self, link: Link) -> Option<Link<'_>> {
        self.edges_between(link.from, link.to).find(|other| other.edge.identity() == link.edge.identity())
    }

    /// A copy in which every node and archetype is named `prefix/Name`.
    pub(crate) fn prefixed(&self, prefix: &str) -> Self {
        let (mut copy, name) = (Self::new(), |name: &str| format!("{prefix}/{name}"));
        let choices = self.nodes().filter(|(name, node)| node.choice().is_some() && self.names_a_pick(name));
        let choices: FxHashSet<&str> = choices.map(|(name, _)| name).collect();
        let renaming = |old: &str, as_subject| {
            (if as_subject { choices.contains(old) } else { self.node(old).is_some() }).then(|| name(old))
        };
        copy.named.clone_from(&self.named);
        for (old, node) in self.nodes() {
            let mut node = node.clone();
            node.rename_reads(&renaming);
            node.was.iter_mut().for_each(|earlier| *earlier = name(earlier));
            copy.declare(&name(old), node);
        }
        for link in self.edges() {
            let mut edge = link.edge.clone();
            edge.rename_reads(&renaming);
            copy.add_edge(&name(link.from), &name(link.to), edge);
        }
        for (old, archetype) in self.archetypes.iter() {
            let mut archetype = archetype.clone();
            let profile = &mut archetype.profile;
            profile.values = profile.values.iter().map(|(node, value)| (name(node), *value)).collect();
            profile.sentiments = profile.sentiments.iter().map(|(node, value)| (name(node), value.clone())).collect();
            archetype.spread = archetype.spread.iter().map(|(node, value)| (name(node), *value)).collect();
            copy.archetypes.insert(name(old), archetype);
        }
        copy
    }
}
