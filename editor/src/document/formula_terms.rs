//! Splits a formula into the parts whose values are worth showing.

use super::formula_text::{Meaning, meanings};
use affectgraph::graph::Graph;

/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 5] = [&["or"], &["and"], &["<=", ">=", "==", "!=", "<", ">"], &["+", "-"], &["*", "/"]];
const MOST_TERMS: usize = 60;

/// The whole formula, its parts down to the terms of a sum, and then each node that it reads. None is given twice.
pub fn terms<'a>(formula: &'a str, graph: &Graph) -> Vec<&'a str> {
    let mut found = Vec::new();
    add_parts(formula.trim(), graph, &mut found);
    let words = meanings(formula, graph);
    for (index, (span, _)) in words.iter().enumerate().filter(|(_, (_, it))| matches!(it, Meaning::Node(_))) {
        let owner = words[..index].last().filter(|(owner, _)| formula[owner.end..span.start].trim() == ".");
        let subject = formula[span.end..].strip_prefix('[').and_then(|rest| rest.find(']')).map_or(0, |end| end + 2);
        found.push(&formula[owner.map_or(span.start, |(owner, _)| owner.start)..span.end + subject]);
    }
    let mut seen = std::collections::HashSet::new();
    found.retain(|term| !term.is_empty() && term.parse::<f64>().is_err() && seen.insert(*term));
    found.truncate(MOST_TERMS);
    found
}

fn add_parts<'a>(text: &'a str, graph: &Graph, found: &mut Vec<&'a str>) {
    found.push(text);
    let split = |operators: &&[&str]| Some(split(text, graph, operators)).filter(|parts| parts.len() > 1);
    // The factors of a product are listed only if it is the whole formula.
    let levels = if found.len() == 1 { &OPERATORS[..] } else { &OPERATORS[..4] };
    for part in levels.iter().find_map(split).unwrap_or_default() {
        if found.len() < MOST_TERMS {
            add_parts(part, graph, found);
        }
    }
}

/// The parts between these operators, outside any brackets and quotes.
fn split<'a>(text: &'a str, graph: &Graph, operators: &[&str]) -> Vec<&'a str> {
    let words = meanings(text, graph);
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, letter) in text.char_indices() {
        let word = words.get(words.partition_point(|(span, _)| span.end <= at)).filter(|(span, _)| span.start <= at);
        depth += if word.is_some() { 0 } else { i32::from("([".contains(letter)) - i32::from(")]".contains(letter)) };
        let operator = operators.iter().find(|operator| match word {
            Some((span, meaning)) => span.start == at && *meaning == Meaning::Word && text[span.clone()] == ***operator,
            None => text[at..].starts_with(**operator),
        });
        let Some(operator) = operator.filter(|_| depth == 0 && at >= start) else { continue };
        let before = text[start..at].trim();
        // A sign, as in `2 * -x` or `1e-3`, joins nothing.
        let is_exponent = before.strip_suffix(['e', 'E']).is_some()
            && format!("{}0", before.rsplit([' ', '*', '/']).next().unwrap_or_default()).parse::<f64>().is_ok();
        if !before.is_empty() && !before.ends_with(['*', '/', '^']) && !is_exponent {
            parts.push(before);
            start = at + operator.len();
        }
    }
    parts.push(text[start..].trim());
    parts
}

#[cfg(test)]
mod tests {
    use affectgraph::graph::{Graph, Node, NodeKind};

    #[test]
    fn a_formula_is_split_at_its_loosest_operators() {
        let mut graph = Graph::new();
        ["Fear", "A or B"].into_iter().for_each(|name| graph.add_node(name, Node::new(NodeKind::Emotion)).unwrap());
        let formula = "2 * -Fear - max(1e-3 + it.Fear[self], 1) > 1e-3 or `A or B`";
        let expected = [
            formula,
            "2 * -Fear - max(1e-3 + it.Fear[self], 1) > 1e-3",
            "2 * -Fear - max(1e-3 + it.Fear[self], 1)",
            "2 * -Fear",
            "max(1e-3 + it.Fear[self], 1)",
            "`A or B`",
            "Fear",
            "it.Fear[self]",
        ];
        assert_eq!(super::terms(formula, &graph), expected);
    }
}
