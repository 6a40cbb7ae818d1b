//! What follows from the graph alone.

use super::syntax::Expr;
use affectgraph::graph::{Among, Body, Detail, EdgeKind, Graph, Link, Merge, Node, NodeKind, Range};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

pub struct Rules<'g> {
    pub graph: &'g Graph,
    /// By their text.
    formulas: FxHashMap<&'g str, Expr<'g>>,
    incoming: FxHashMap<&'g str, Vec<Link<'g>>>,
    /// Each appraisal, with the stimuli that reach it.
    appraisals: FxHashMap<&'g str, BTreeSet<&'g str>>,
    /// Every node, after those from which it is computed.
    pub order: Vec<&'g str>,
    /// The names of the `Subjects` details.
    pub lists: Vec<&'g str>,
    /// In the order in which they decide.
    pub choices: Vec<&'g str>,
}

impl<'g> Rules<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        let mut rules = Self {
            graph,
            formulas: formula_texts(graph).into_iter().map(|text| (text, Expr::parse(text))).collect(),
            incoming: graph.names().map(|name| (name, graph.edges_into(name))).collect(),
            appraisals: FxHashMap::default(),
            order: Vec::new(),
            lists: Vec::new(),
            choices: sorted(graph.names().filter(|name| graph.kind(name) == Some(NodeKind::Choice)), |name| {
                let choice = graph.node(name).unwrap().choice().unwrap();
                let picked = choice.options.iter().filter_map(|(_, option)| match &option.among {
                    Among::Picked(leader) => Some(leader),
                    _ => None,
                });
                picked.chain(&choice.yields_to).map(String::as_str).collect()
            }),
        };
        for (detail, kind) in graph.nodes().flat_map(|(_, node)| node.details()) {
            if *kind == Detail::Subjects && !rules.lists.contains(&detail) {
                rules.lists.push(detail);
            }
        }
        rules.order = sorted(graph.names(), |name| rules.words(name));
        for name in rules.order.clone() {
            let words = rules.words(name);
            let is_read = |(stimulus, node): &(&str, &Node)| {
                node.kind() == NodeKind::Stimulus && words.contains(stimulus)
                    || node.details().any(|(detail, _)| words.contains(&detail))
                    || words.iter().any(|word| rules.reaches(stimulus, word))
            };
            let stimuli: BTreeSet<_> = graph.nodes().filter(is_read).map(|(stimulus, _)| stimulus).collect();
            if !stimuli.is_empty() {
                rules.appraisals.insert(name, stimuli);
            }
        }
        rules
    }

    pub fn node(&self, name: &str) -> &'g Node {
        self.graph.node(name).unwrap_or_else(|| panic!("there is no node {name}"))
    }

    pub fn is(&self, name: &str, kind: NodeKind) -> bool {
        self.graph.kind(name) == Some(kind)
    }

    pub fn range(&self, name: &str) -> Range {
        self.node(name).range().unwrap_or(Range::new(f64::MIN, f64::MAX))
    }

    /// The size against which a node's rounding is judged.
    pub fn scale(&self, name: &str) -> f64 {
        self.node(name).range().unwrap_or_default().largest_magnitude()
    }

    pub fn formula(&self, text: &str) -> &Expr<'g> {
        &self.formulas[text]
    }

    pub fn edges(&self, into: &str, kind: EdgeKind) -> impl Iterator<Item = &Link<'g>> {
        self.incoming[into].iter().filter(move |link| link.edge.kind == kind)
    }

    pub fn steady_pushes(&self, into: &str) -> impl Iterator<Item = &Link<'g>> {
        (self.edges(into, EdgeKind::Push))
            .filter(|link| !self.is(link.from, NodeKind::Stimulus) && !self.is_appraisal(link.from))
    }

    pub fn is_appraisal(&self, name: &str) -> bool {
        self.appraisals.contains_key(name)
    }

    pub fn reaches(&self, stimulus: &str, appraisal: &str) -> bool {
        self.appraisals.get(appraisal).is_some_and(|stimuli| stimuli.contains(stimulus))
    }

    /// The `Subjects` details that some words name, themselves or through the appraisals among them, as bits.
    pub fn lists_in(&self, words: &[&str]) -> u64 {
        let through = words.iter().filter(|word| self.is_appraisal(word)).map(|word| self.lists_in(&self.words(word)));
        let named = self.lists.iter().zip(0..).filter(|(list, _)| words.contains(list)).map(|(_, bit)| 1 << bit);
        through.chain(named).fold(0, |all, more| all | more)
    }

    /// The nodes, details and subjects that a Formula, a Fuzzy node or a Label names.
    fn words(&self, name: &str) -> Vec<&'g str> {
        match &self.node(name).body {
            Body::Formula(formula) => self.formula(&formula.is).words(),
            Body::Fuzzy(fuzzy) => fuzzy.inputs.names().collect(),
            Body::Label(label) => label.by.inputs(),
            _ => Vec::new(),
        }
    }
}

/// The names in their own order, except that each comes after those that it waits for.
fn sorted<'g>(names: impl Iterator<Item = &'g str>, waits_for: impl Fn(&str) -> Vec<&'g str>) -> Vec<&'g str> {
    let (mut left, mut sorted): (Vec<_>, _) = (names.collect(), Vec::new());
    while let Some(next) = left.iter().position(|name| waits_for(name).iter().all(|other| !left.contains(other))) {
        sorted.push(left.remove(next));
    }
    sorted
}

fn formula_texts(graph: &Graph) -> Vec<&str> {
    let mut texts: Vec<&str> = Vec::new();
    for (_, node) in graph.nodes() {
        match &node.body {
            Body::Formula(formula) => texts.push(&formula.is),
            Body::Stimulus(stimulus) => texts.extend(stimulus.requires.iter().map(|condition| &*condition.that)),
            Body::Choice(choice) => texts.extend(choice.options.iter().map(|(_, option)| &*option.score)),
            _ => {}
        }
    }
    let of_edges = graph.edges().filter_map(|link| link.edge.merge.as_ref());
    for merge in graph.nodes().filter_map(|(_, node)| node.merge()).chain(of_edges) {
        if let Merge::Formula(text) = merge {
            texts.push(text);
        }
    }
    texts
}
