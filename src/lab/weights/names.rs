//! Finds the node or the layer that a cell names, however it was typed.

use super::{Layer, cells::trimmed};
use crate::{
    diagnostic::{did_you_mean, one_of, quoted},
    graph::{Graph, NodeKind},
    lab::text::needs_guard,
};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub(super) struct Named<'a> {
    pub name: &'a str,
    pub kind: NodeKind,
    pub position: u32,
}

pub(super) struct Names<'a> {
    graph: &'a Graph,
    folded: FxHashMap<String, Vec<&'a str>>,
}

/// In lower case, with single spaces, and with the dashes and apostrophes that autocorrection replaces.
fn fold(text: &str) -> String {
    let spaced = trimmed(text).split_whitespace().collect::<Vec<_>>().join(" ");
    spaced.to_lowercase().replace(['–', '‑', '−'], "-").replace('’', "'")
}

fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)
}

pub(super) fn layer_named(text: &str) -> Option<Layer> {
    let folded = fold(text);
    let folded = if folded == "push on target" { "push" } else { &folded };
    Layer::ALL.iter().copied().find(|layer| layer.to_string().eq_ignore_ascii_case(folded))
}

/// The remedy for a corner cell that names no layer.
pub(super) fn corner_help(text: &str) -> String {
    let known: Vec<String> = Layer::ALL.iter().map(Layer::to_string).collect();
    did_you_mean(text, known.iter().map(String::as_str))
        .unwrap_or_else(|| format!("a table's corner cell is {}", one_of(&known)))
}

impl<'a> Names<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let mut folded: FxHashMap<_, Vec<_>> = FxHashMap::default();
        graph.names().for_each(|name| folded.entry(fold(name)).or_default().push(name));
        Self { graph, folded }
    }

    pub fn knows(&self, text: &str) -> bool {
        self.folded.contains_key(&fold(unguarded(text)))
    }

    pub fn suggest(&self, text: &str) -> Option<String> {
        did_you_mean(unguarded(text), self.graph.names())
    }

    /// An exact spelling wins. The error is a cause and a remedy.
    pub fn find(&self, text: &str) -> Result<Named<'a>, (String, String)> {
        let exactly = |name: &str| {
            let position = self.graph.position(name)?;
            let (name, node) = self.graph.node_at(position)?;
            Some(Named { name, kind: node.kind(), position: position as u32 })
        };
        let text = unguarded(text);
        let alike = self.folded.get(&fold(text)).map_or(&[][..], Vec::as_slice);
        let only = if let [only] = alike { exactly(only) } else { None };
        exactly(text).or(only).ok_or_else(|| {
            if alike.is_empty() {
                let help = self.suggest(text).unwrap_or("add the node to the graph first, or delete it here".into());
                (format!("there is no node named {}", quoted(text)), help)
            } else {
                let choices = one_of(alike.iter().take(5).map(|name| quoted(name)));
                (format!("{} could be {choices}", quoted(text)), "spell it exactly as the graph does".into())
            }
        })
    }
}
