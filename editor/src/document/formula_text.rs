//! Reads a formula, even a half-typed one, far enough to complete a word or to rename what it names.

use super::{details, timeline::states_of};
use affectgraph::graph::{Body, EVENT_SUBJECTS, FORMULA_KEYWORDS, Graph, Node, NodeKind, spell_in_formula};
use std::ops::Range;

const MOST_OFFERED: usize = 8;
const FUNCTIONS: [&str; 17] = [
    "abs(x)",
    "atan(x)",
    "ceil(x)",
    "clamp(x, low, high)",
    "cos(x)",
    "exp(x)",
    "floor(x)",
    "if(condition, then, otherwise)",
    "ln(x)",
    "max(a, b)",
    "min(a, b)",
    "round(x)",
    "sign(x)",
    "sin(x)",
    "sqrt(x)",
    "table(Label, 'State': 1, else: 0)",
    "tan(x)",
];

/// The completions that only an appraisal may use.
const OF_EVENTS: [&str; 6] = ["event.", "actor.", "target.", "am(subject)", "has(subject)", "near(subject)"];

/// What a formula is for, which decides what it can name.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// A Formula node, which may be an appraisal.
    Node,
    /// A Stimulus's condition. It can read the target, but not the event's details.
    Condition,
    /// An option's score. Its subject is `target`.
    Score,
}

#[derive(Clone, Default)]
pub struct Completions {
    /// The bytes that a completion replaces.
    pub span: Range<usize>,
    pub items: Vec<Completion>,
}

#[derive(Clone)]
pub struct Completion {
    pub shown: String,
    pub inserted: String,
}

/// A name, a number or a state, without its quotes.
struct Word {
    span: Range<usize>,
    text: String,
    quote: Option<char>,
    /// The last name before this word. For a state, that is its Label.
    after: String,
}

fn words(formula: &str) -> Vec<Word> {
    let in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut words, mut after, mut letters) = (Vec::new(), String::new(), formula.char_indices().peekable());
    while let Some((start, first)) = letters.next() {
        let (quote, mut text) = (matches!(first, '`' | '\'').then_some(first), String::new());
        if quote.is_some() {
            // In a state, two quotes in a row stand for one.
            while let Some((_, letter)) = letters.next()
                && (letter != first || first == '\'' && letters.next_if(|next| next.1 == first).is_some())
            {
                text.push(letter);
            }
        } else if in_name(first) {
            text.push(first);
            text.extend(std::iter::from_fn(|| letters.next_if(|next| in_name(next.1))).map(|(_, letter)| letter));
        } else {
            continue;
        }
        let span = start..letters.peek().map_or(formula.len(), |next| next.0);
        words.push(Word { span, text: text.clone(), quote, after: after.clone() });
        if first == '`' || quote.is_none() && !first.is_ascii_digit() && !FORMULA_KEYWORDS.contains(&text.as_str()) {
            after = text;
        }
    }
    words
}

fn spell_state(state: &str) -> String {
    format!("'{}'", state.replace('\'', "''"))
}

pub fn rename_node(text: &mut String, old: &str, new: &str) {
    // The library renames only within a node, and knows a node's name from a function's or a detail's.
    let mut node = Node::new(NodeKind::Formula);
    if let Body::Formula(formula) = &mut node.body {
        formula.is = std::mem::take(text);
    }
    node.rename_input(old, new);
    if let Body::Formula(formula) = node.body {
        *text = formula.is;
    }
}

pub fn rename_state(formula: &mut String, label: &str, old: &str, new: &str) {
    for word in words(formula).into_iter().rev() {
        if word.quote == Some('\'') && word.text == old && word.after == label {
            formula.replace_range(word.span, &spell_state(new));
        }
    }
}

/// The part of an event that a formula names next.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Number,
    Subject,
}

fn wanted_after(before: &str) -> Option<Wanted> {
    let sign = before.trim_end().chars().next_back()?;
    let rest = before.trim_end().strip_suffix(sign)?.trim_end();
    match (rest.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next()?, sign) {
        ("event", '.') => Some(Wanted::Number),
        (_, '[') | ("am" | "has" | "near", '(') => Some(Wanted::Subject),
        _ => None,
    }
}

pub fn rename_detail(formula: &mut String, old: &str, new: &str) {
    for word in words(formula).into_iter().rev() {
        if word.quote != Some('\'') && word.text == old && wanted_after(&formula[..word.span.start]).is_some() {
            formula.replace_range(word.span, new);
        }
    }
}

/// Completes the name of an event's number or subject, if one belongs at the cursor.
fn complete_detail(graph: &Graph, formula: &str, cursor: usize, last: &Word, scope: Scope) -> Option<Completions> {
    let (start, typed, owner) =
        if last.span.end == cursor { (last.span.start, &*last.text, &last.after) } else { (cursor, "", &last.text) };
    let (wanted, all) = (wanted_after(&formula[..start])?, details::of_graph(graph));
    let of_subjects = wanted == Wanted::Subject;
    let own = all.iter().filter(|(_, kind)| details::is_subject(**kind) == of_subjects).map(|(name, _)| name);
    let by_stimulus = (graph.kind(owner) == Some(NodeKind::Memory)).then_some("stimulus");
    let parties = EVENT_SUBJECTS.iter().copied().chain(by_stimulus).filter(|_| of_subjects);
    let known = parties.chain(own).filter(|name| scope == Scope::Node || *name == "target");
    let names = known.filter(|name| name.contains(typed) && *name != typed);
    let items = names.take(MOST_OFFERED).map(|name| Completion { shown: name.into(), inserted: name.into() });
    Some(Completions { span: start..cursor, items: items.collect() })
}

/// What the word that ends at the byte `cursor` could become.
pub fn complete(graph: &Graph, formula: &str, cursor: usize, scope: Scope) -> Completions {
    let Some(word) = words(&formula[..cursor]).pop() else { return Completions::default() };
    if let Some(details) = complete_detail(graph, formula, cursor, &word, scope).filter(|_| scope != Scope::Condition) {
        return details;
    }
    let item = |shown: &str, inserted: String| Completion { shown: shown.to_owned(), inserted };
    let states = || Vec::from_iter(states_of(graph, &word.after).iter().map(|state| item(state, spell_state(state))));
    if word.span.end < cursor {
        let after_is = word.quote.is_none() && word.text == "is" && formula[word.span.end..cursor].trim().is_empty();
        let items = if after_is { states() } else { Vec::new() };
        return Completions { span: cursor..cursor, items: items.into_iter().take(MOST_OFFERED).collect() };
    }
    let nodes = graph.nodes().filter(|(_, node)| scope == Scope::Node || node.kind() != NodeKind::Stimulus);
    let nodes = nodes.map(|(name, _)| item(name, spell_in_formula(name)));
    let mut items: Vec<Completion> = match word.quote {
        Some('\'') => states(),
        Some(_) => nodes.collect(),
        None if word.text.starts_with(|first: char| first.is_ascii_digit())
            || FORMULA_KEYWORDS.contains(&word.text.as_str()) =>
        {
            Vec::new()
        }
        None => {
            let own: &[&str] = if scope == Scope::Node { &OF_EVENTS } else { &["target."] };
            let usages =
                FUNCTIONS.iter().chain(own).map(|usage| item(usage, usage.split_inclusive('(').take(1).collect()));
            let nearness = (scope == Scope::Score).then(|| item("near(target)", "near(target)".into()));
            nodes.chain(usages).chain(nearness).collect()
        }
    };
    let typed = word.text.to_lowercase();
    let found_at = |item: &Completion| item.inserted.trim_matches(['`', '\'']).to_lowercase().find(&typed);
    items.retain(|item| found_at(item).is_some() && item.inserted != formula[word.span.clone()]);
    items.sort_by_key(|item| found_at(item) != Some(0));
    items.truncate(MOST_OFFERED);
    let closing = word.quote.is_some_and(|quote| formula[cursor..].starts_with(quote));
    Completions { span: word.span.start..cursor + usize::from(closing), items }
}

/// A node written as a number in a formula. A Label or a Choice becomes a test for its first state.
pub fn term(graph: &Graph, node: &str) -> String {
    let (name, states) = (spell_in_formula(node), states_of(graph, node));
    states.first().map_or(name.clone(), |state| format!("({name} is {})", spell_state(state)))
}
