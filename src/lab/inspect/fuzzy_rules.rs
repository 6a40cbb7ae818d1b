//! Which rules of a Fuzzy node apply, and how strongly.

use crate::graph::{Body, Node};

/// A fuzzy rule that applies.
#[derive(Clone, Debug, PartialEq)]
pub struct Firing {
    pub when: Vec<Clause>,
    pub then: String,
    /// The smallest degree in `when`. The set `then` is cut off at this height.
    pub strength: f64,
}

/// One part of a fuzzy rule: `input` is `set`.
#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    pub input: String,
    pub set: String,
    /// How far the input's value belongs to the set, from 0 to 1.
    pub degree: f64,
}

/// The rules that apply, strongest first. `inputs` are in the node's own order.
pub(crate) fn firing_rules(node: &Node, inputs: &[(String, f32)]) -> Vec<Firing> {
    let Body::Fuzzy(fuzzy) = &node.body else { return Vec::new() };
    let clause = |(input, set): (&str, &String)| {
        let value = inputs.get(fuzzy.inputs.position(input)?)?.1;
        let degree = fuzzy.inputs.get(input)?.get(set)?.membership(value.into());
        Some(Clause { input: input.to_owned(), set: set.clone(), degree })
    };
    let rules = fuzzy.rules.iter().map(|rule| {
        let when: Vec<_> = rule.when.iter().filter_map(clause).collect();
        let strength = when.iter().fold(1.0, |weakest, clause| clause.degree.min(weakest));
        Firing { when, then: rule.then.clone(), strength }
    });
    let mut firing_rules: Vec<Firing> = rules.filter(|rule| rule.strength > 0.0).collect();
    firing_rules.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    firing_rules
}
