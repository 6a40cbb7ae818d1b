//! What follows from the graph alone.

use super::syntax::{Expr, Read};
use affectgraph::graph::{Among, Body, Detail, EdgeKind, Graph, Link, Merge, Node, NodeKind, Per, Range};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

pub struct Rules<'g> {
    pub graph: &'g Graph,
    /// By their text.
    formulas: FxHashMap<&'g str, Expr<'g>>,
    incoming: FxHashMap<&'g str, Vec<Link<'g>>>,
    /// Each appraisal, with the stimuli that reach it.
    appraisals: FxHashMap<&'g str, BTreeSet<&'g str>>,
    /// The Formulas that are about someone.
    about_someone: BTreeSet<&'g str>,
    /// The computed nodes whose value toward one subject may differ from that toward another.
    varying: BTreeSet<&'g str>,
    /// The nodes whose whole values are worked out: Formulas, Fuzzy nodes, Sentiments and Memories.
    pub worked_out: Vec<&'g str>,
    /// The nodes that others can read in a published mind, and those from which they are computed.
    pub shown: BTreeSet<&'g str>,
    /// The nodes that depend on other minds.
    pub outward: BTreeSet<&'g str>,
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
            about_someone: BTreeSet::new(),
            varying: BTreeSet::new(),
            worked_out: Vec::new(),
            shown: BTreeSet::new(),
            outward: BTreeSet::new(),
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
                continue;
            }
            if let Body::Formula(formula) = &rules.node(name).body
                && (formula.over.is_some() || formula.total.is_some() || words.contains(&"it"))
            {
                rules.about_someone.insert(name);
            }
            let reads_a_mind = rules.reads(name).iter().any(|read| read.owner.is_some());
            if reads_a_mind || words.iter().any(|word| rules.outward.contains(word)) {
                rules.outward.insert(name);
            }
            let is_bare = |read: &&Read| read.owner.is_none() && read.toward.is_none();
            let varies = |read: &Read| rules.is(read.name, NodeKind::Sentiment) || rules.varies(read.name);
            let is_computed = rules.node(name).kind().is_computed();
            if rules.is_about_someone(name) || is_computed && rules.reads(name).iter().filter(is_bare).any(varies) {
                rules.varying.insert(name);
            }
            if is_computed || [NodeKind::Sentiment, NodeKind::Memory].contains(&rules.node(name).kind()) {
                rules.worked_out.push(name);
            }
        }
        let whens = graph.nodes().filter_map(|(_, node)| match &node.body {
            Body::Stimulus(stimulus) => Some(rules.formula(stimulus.when.as_ref()?).reads()),
            _ => None,
        });
        let reads = whens.chain(rules.outward.iter().map(|name| rules.reads(name))).flatten();
        rules.shown = reads.filter(|read| read.owner.is_some()).map(|read| read.name).collect();
        for name in rules.order.iter().rev() {
            if rules.shown.contains(name) {
                rules.shown.extend(rules.words(name));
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

    pub fn is_about_someone(&self, name: &str) -> bool {
        self.about_someone.contains(name)
    }

    pub fn varies(&self, name: &str) -> bool {
        self.varying.contains(name)
    }

    /// Whether it is a Sentiment or a Formula about someone.
    pub fn has_subjects(&self, name: &str) -> bool {
        self.is(name, NodeKind::Sentiment) || self.is_about_someone(name)
    }

    pub fn merge(&self, link: &Link<'g>) -> &'g Merge {
        link.edge.merge.as_ref().or(self.node(link.to).merge()).unwrap_or(&Merge::Add)
    }

    pub fn replaces(&self, link: &Link<'g>) -> bool {
        matches!(self.merge(link), Merge::Set | Merge::Scale)
    }

    /// The detail in a Formula's `over: Listed(…)`.
    pub fn totalled_list(&self, name: &str) -> Option<&'g str> {
        if let Body::Formula(formula) = &self.node(name).body { formula.over.as_ref()?.detail() } else { None }
    }

    /// The Sentiments and Memories that a node reads toward its own subject, directly or through computed nodes.
    pub fn read_toward(&self, name: &str) -> Vec<&'g str> {
        let own = self.reads(name).into_iter().filter(|read| read.owner.is_none());
        let through = |read: Read<'g>| match (self.node(read.name).kind(), read.toward) {
            // One that is kept by tags knows no one subject.
            _ if matches!(&self.node(read.name).body, Body::Sentiment(it) if it.per == Per::Tags) => Vec::new(),
            (NodeKind::Sentiment, None | Some("it")) | (NodeKind::Memory, Some("it")) => vec![read.name],
            (NodeKind::Formula | NodeKind::Fuzzy, None | Some("it")) | (NodeKind::Label, Some("it")) => {
                self.read_toward(read.name)
            }
            _ => Vec::new(),
        };
        own.flat_map(through).collect()
    }

    pub fn reaches(&self, stimulus: &str, appraisal: &str) -> bool {
        self.appraisals.get(appraisal).is_some_and(|stimuli| stimuli.contains(stimulus))
    }

    /// The `Subjects` details that some words name, themselves or through the appraisals among them, as bits.
    pub fn lists_in(&self, words: &[&str]) -> u64 {
        let left_open = |word: &&str| {
            self.lists_in(&self.words(word)) & !self.totalled_list(word).map_or(0, |list| self.lists_in(&[list]))
        };
        let through = words.iter().filter(|word| self.is_appraisal(word)).map(left_open);
        let named = self.lists.iter().zip(0..).filter(|(list, _)| words.contains(list)).map(|(_, bit)| 1 << bit);
        through.chain(named).fold(0, |all, more| all | more)
    }

    /// The nodes, details and subjects from which a node is computed.
    pub fn words(&self, name: &str) -> Vec<&'g str> {
        let mut words: Vec<_> = self.reads(name).iter().map(|read| read.name).collect();
        if let Body::Formula(formula) = &self.node(name).body {
            words.extend(self.formula(&formula.is).words());
            words.extend(formula.over.iter().filter_map(|over| over.node().or(over.detail())));
        }
        words
    }

    /// What a node reads by name or by Rest edges, each as a formula would write it.
    fn reads(&self, name: &str) -> Vec<Read<'g>> {
        let read = |name, toward| Read { owner: None, name, toward };
        let rests = self.edges(name, EdgeKind::Rest).map(|link| {
            read(link.from, (self.is(link.from, NodeKind::Memory) && self.has_subjects(name)).then_some("it"))
        });
        match &self.node(name).body {
            Body::Formula(formula) => self.formula(&formula.is).reads().into_iter().chain(rests).collect(),
            Body::Sentiment(_) => rests.collect(),
            Body::Fuzzy(fuzzy) => fuzzy.inputs.names().map(|name| read(name, None)).collect(),
            Body::Label(label) => label.by.inputs().into_iter().map(|name| read(name, Some("it"))).collect(),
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
            Body::Stimulus(stimulus) => {
                texts
                    .extend(stimulus.requires.iter().map(|condition| &*condition.that).chain(stimulus.when.as_deref()));
            }
            Body::Choice(choice) => {
                for (_, option) in choice.options.iter() {
                    texts.extend(option.with.iter().map(|(_, text)| text).chain([&option.score]).map(String::as_str));
                }
            }
            _ => {}
        }
    }
    texts.extend(graph.edges().filter_map(|link| link.edge.only.as_deref()));
    let of_edges = graph.edges().filter_map(|link| link.edge.merge.as_ref());
    for merge in graph.nodes().filter_map(|(_, node)| node.merge()).chain(of_edges) {
        if let Merge::Formula(text) = merge {
            texts.push(text);
        }
    }
    texts
}
