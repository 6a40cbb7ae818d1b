//! What the name of a subject in a formula stands for.

use super::{
    appraisal::details,
    code::{Input, RecordSubject, Whom},
};
use crate::graph::{
    Body, Detail, Graph, Node, NodeKind, Table,
    formula::{Name, Question},
};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SubjectName {
    Actor,
    Target,
    Other,
    Me,
    /// With its index.
    Detail(u32, Detail),
    /// The subject of the pick of the Choice at this position.
    Pick(usize),
    /// An index into the graph's `named`.
    Named(u32),
    It,
    /// Who told of the event in hand.
    Teller,
    Record(RecordSubject),
    /// No subject, but the total over all of them.
    All,
}

/// The subjects that the formulas of one graph can name.
pub(crate) struct SubjectNames<'a> {
    graph: &'a Graph,
    pub details: Table<Detail>,
    named: FxHashMap<&'a str, u32>,
}

impl<'a> SubjectNames<'a> {
    pub fn of(graph: &'a Graph) -> Self {
        Self { graph, details: details(graph), named: graph.named.iter().map(String::as_str).zip(0..).collect() }
    }

    /// A graph's own names come before the language's later words, so that no word of the language takes one away.
    pub fn resolve(&self, name: &str) -> Option<SubjectName> {
        use SubjectName::*;
        let find = |words: &[(&str, SubjectName)]| words.iter().find(|(word, _)| *word == name).map(|(_, it)| *it);
        find(&[("actor", Actor), ("target", Target), ("other", Other), ("self", Me)])
            .or_else(|| Some(Detail(self.details.position(name)? as u32, *self.details.get(name)?)))
            .or_else(|| self.graph.position(name).filter(|_| self.graph.kind(name) == Some(NodeKind::Choice)).map(Pick))
            .or_else(|| self.named.get(name).copied().map(Named))
            .or_else(|| find(&[("it", It), ("all", All), ("teller", Teller)]))
            .or_else(|| RecordSubject::named(name.strip_prefix("record.")?).map(Record))
    }

    /// What a name reads if it is one of the language's own, which the graph has not taken.
    pub fn builtin(&self, name: &Name) -> Option<Input> {
        let of_record =
            name.owner.as_ref().is_some_and(|owner| owner.text == "record" && self.resolve("record").is_none());
        match name.word.text.as_str() {
            "amount" if of_record && name.about.is_none() => Some(Input::RecordAmount),
            "age" if of_record && name.about.is_none() => Some(Input::RecordAge),
            "heard" if name.is_plain() && self.graph.node("heard").is_none() => {
                Some(Input::Party(Question::Has, Whom::Teller))
            }
            _ => None,
        }
    }

    /// Whether this is the `record` of `record is 'Name'`.
    pub fn is_record(&self, name: &Name) -> bool {
        name.is_plain() && name.word.text == "record" && self.graph.node("record").is_none()
    }

    /// Every name that stands for a subject somewhere in the graph.
    pub fn all(&self) -> impl Iterator<Item = &str> + Clone {
        let details = self.details.iter().filter(|(_, kind)| !matches!(kind, Detail::Number(_))).map(|(name, _)| name);
        let choices = self.graph.nodes().filter(|(_, node)| node.kind() == NodeKind::Choice).map(|(name, _)| name);
        let named = self.graph.named.iter().map(String::as_str);
        details
            .chain(named)
            .chain([
                "actor",
                "target",
                "other",
                "self",
                "it",
                "teller",
                "record.actor",
                "record.target",
                "record.subject",
                "record.teller",
            ])
            .chain(choices)
    }

    /// Whether a node that is no appraisal is a Formula about someone.
    pub fn is_about_someone(&self, node: &Node) -> bool {
        let Body::Formula(formula) = &node.body else { return false };
        formula.over.is_some()
            || formula.total.is_some()
            || node.subjects().any(|name| self.resolve(&name) == Some(SubjectName::It))
    }
}

impl Graph {
    /// Whether a node is a Formula that has a value toward each subject, and whose own value is their total.
    pub fn is_about_someone(&self, name: &str) -> bool {
        let formula = self.node(name).filter(|node| node.kind() == NodeKind::Formula);
        formula.is_some_and(|node| SubjectNames::of(self).is_about_someone(node)) && self.stimuli_of(name).is_empty()
    }
}
