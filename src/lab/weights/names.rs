//! Finds the node or the layer that a cell names, however it was typed.

use super::Layer;
use crate::{
    diagnostic::{did_you_mean, one_of},
    graph::{Detail, EVENT_SUBJECTS, EdgeKind, Graph, NodeKind, Role, formula},
    lab::sheet::{
        cells::trimmed,
        spellings::{Spellings, fold},
    },
};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub(super) struct Named<'a> {
    pub name: &'a str,
    pub kind: NodeKind,
    pub position: u32,
}

pub(super) struct Names<'a> {
    graph: &'a Graph,
    pub nodes: Spellings<'a>,
    /// The subjects that an edge's `about` can name.
    subjects: BTreeSet<&'a str>,
    /// The layers in use that have an `about` or an `only`, by their [`squeezed`] corners.
    layers: FxHashMap<String, BTreeSet<Layer>>,
}

/// The text after a first word, in any letter case.
fn after<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    first.eq_ignore_ascii_case(word).then(|| rest.trim_start())
}

/// Parses a corner cell such as `Push on Actor about item only Trust > 0`. The subject and the formula are left as they
/// were typed.
pub(super) fn layer_named(text: &str) -> Option<Layer> {
    let (kind, mut rest) = EdgeKind::ALL.iter().find_map(|kind| Some((*kind, after(trimmed(text), kind.name())?)))?;
    let mut layer = Layer { kind, on: None, about: None, only: None };
    if let Some(role) = after(rest, "on").filter(|_| kind == EdgeKind::Push) {
        (layer.on, rest) = Role::ALL.iter().find_map(|known| Some((Some(*known), after(role, known.name())?)))?;
    }
    if let Some(subject) = after(rest, "about").filter(|it| kind == EdgeKind::Push && !it.is_empty()) {
        let end = subject.to_ascii_lowercase().find(" only ").unwrap_or(subject.len());
        (layer.about, rest) = (Some(subject[..end].trim_end().to_owned()), subject[end..].trim_start());
    }
    if let Some(formula) = after(rest, "only").filter(|_| !matches!(kind, EdgeKind::Gain | EdgeKind::Rest)) {
        (layer.only, rest) = (Some(formula.to_owned()), "");
    }
    rest.is_empty().then_some(layer)
}

/// Spaces in a formula mean nothing.
fn squeezed(text: &str) -> String {
    fold(text).replace(' ', "")
}

impl<'a> Names<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let details =
            graph.nodes().flat_map(|(_, node)| node.details()).filter(|(_, kind)| !matches!(kind, Detail::Number(_)));
        let choices = graph.nodes().filter(|(_, node)| node.kind() == NodeKind::Choice).map(|(name, _)| name);
        let words = EVENT_SUBJECTS.iter().copied().chain(["it", "all"]).chain(graph.named.iter().map(String::as_str));
        let subjects = details.map(|(name, _)| name).chain(choices).chain(words).collect();
        let mut layers: FxHashMap<_, BTreeSet<_>> = FxHashMap::default();
        for layer in Layer::all(graph).into_iter().filter(|layer| layer.about.is_some() || layer.only.is_some()) {
            layers.entry(squeezed(&layer.to_string())).or_default().insert(layer);
        }
        Self { graph, nodes: Spellings::new(graph.names()), subjects, layers }
    }

    /// The layer that a corner cell names.
    pub fn layer(&self, text: &str) -> Option<Layer> {
        let mut layer = layer_named(text)?;
        if let Some(alike) = self.layers.get(&squeezed(text)) {
            let exact = alike.iter().find(|known| known.to_string() == trimmed(text));
            let is_other_subject = layer.about.as_deref().is_some_and(|about| self.subjects.contains(about));
            let only = alike.first().filter(|it| alike.len() == 1 && (!is_other_subject || it.about == layer.about));
            if let Some(known) = exact.or(only) {
                return Some(known.clone());
            }
        }
        layer.only.iter().try_for_each(|text| formula::parse(text).ok().map(drop))?;
        if let Some(subject) = &layer.about {
            let alike: Vec<&&str> = self.subjects.iter().filter(|known| fold(known) == fold(subject)).collect();
            let only = if let [only] = alike[..] { Some(only) } else { None };
            layer.about = Some((*self.subjects.get(subject.as_str()).or(only)?).to_owned());
        }
        Some(layer)
    }

    /// The remedy for a corner cell that names no layer.
    pub fn corner_help(&self, text: &str) -> String {
        if let Some(Err(fault)) = layer_named(text).and_then(|layer| layer.only).map(|text| formula::parse(&text)) {
            return format!("mend the formula after \"only\": {}", fault.message);
        }
        if fold(text).contains(" about ") {
            return format!("a Push can be about {}", one_of(self.subjects.iter().copied()));
        }
        let known: Vec<String> = Layer::USUAL.iter().map(Layer::to_string).collect();
        did_you_mean(text, known.iter().map(String::as_str))
            .unwrap_or_else(|| format!("a table's corner cell is {}", one_of(&known)))
    }

    /// The error is a cause and a remedy.
    pub fn find(&self, text: &str) -> Result<Named<'a>, (String, String)> {
        let name = self.nodes.find(text, "node", "add the node to the graph first, or delete it here")?;
        let (position, kind) = self.graph.position(name).zip(self.graph.kind(name)).expect("the name is the graph's");
        Ok(Named { name, kind, position: position as u32 })
    }
}
