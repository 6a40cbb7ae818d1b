//! Reads a formula, even a half-typed one, far enough to complete a word or to rename what it names.

use super::{
    details, draft::Draft, known_tags, lasting_subjects, lines::RECORD_SUBJECTS, nodes_of, timeline::states_of,
};
use affectgraph::graph::{Body, Detail, EVENT_SUBJECTS, FORMULA_KEYWORDS, Graph, Node, NodeKind, spell_in_formula};
use std::ops::Range;

const MOST_OFFERED: usize = 8;
const FUNCTIONS: [&str; 21] = [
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
    "near(subject)",
    "present(subject)",
    "round(x)",
    "same(subject, subject)",
    "sign(x)",
    "sin(x)",
    "sqrt(x)",
    "table(Label, 'State': 1, else: 0)",
    "tagged(subject, 'tag')",
    "tan(x)",
];

/// What a formula is for, which decides what it can name.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// A Formula node, which may be an appraisal, or an edge's `only`, which is read as one.
    Node,
    /// A Stimulus's condition.
    Condition,
    /// An option's score, or a detail of what it performs.
    Score,
    /// The same, in an option that recalls a Memory.
    Recall,
    /// A Stimulus's `when`.
    When,
}

impl Scope {
    fn knows_event(self) -> bool {
        matches!(self, Self::Node | Self::Condition)
    }

    /// The words that it has besides [`FUNCTIONS`].
    fn own_words(self) -> &'static [&'static str] {
        match self {
            Self::Node => &["event.", "am(subject)", "has(subject)", "random()", "heard"],
            Self::Condition => &["event.", "has(subject)"],
            Self::Score => &["random()"],
            Self::Recall => &["record.", "random()"],
            Self::When => &[],
        }
    }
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
    /// The last name before this word that is no subject. For a state, that is its Label.
    after: String,
    /// What it is, unless it is a node, a function, a state or a number.
    part: Option<Part>,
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
        let is_name =
            first == '`' || quote.is_none() && !first.is_ascii_digit() && !FORMULA_KEYWORDS.contains(&text.as_str());
        let is_owner = is_name && text != "event" && formula[span.end..].trim_start().starts_with('.');
        let part = part_after(&formula[..start]).or(is_owner.then_some(Part::Subject));
        words.push(Word { span, text: text.clone(), quote, after: after.clone(), part });
        if is_name && part.is_none() {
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
        if word.quote == Some('\'') && word.part.is_none() && word.text == old && word.after == label {
            formula.replace_range(word.span, &spell_state(new));
        }
    }
}

/// What a word is, as its place tells.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// A number of the event.
    Number,
    Subject,
    Tag,
}

fn last_word(text: &str) -> &str {
    text.trim_end().rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default()
}

fn part_after(before: &str) -> Option<Part> {
    let sign = before.trim_end().chars().next_back()?;
    let rest = before.trim_end().strip_suffix(sign)?;
    // After a comma, the function's name lies beyond its first argument.
    let rest = if sign == ',' { rest[..rest.rfind(['(', ')', ','])? + 1].strip_suffix('(')? } else { rest };
    match (last_word(rest), sign) {
        ("event", '.') => Some(Part::Number),
        (_, '[') | ("am" | "has" | "near" | "present" | "same" | "tagged", '(') | ("same", ',') => Some(Part::Subject),
        ("tagged", ',') => Some(Part::Tag),
        _ => None,
    }
}

/// Renames a detail, or one of the graph's named subjects. No name is both.
pub fn rename_subject(formula: &mut String, old: &str, new: &str) {
    for word in words(formula).into_iter().rev() {
        if word.quote != Some('\'') && word.text == old && word.part.is_some() {
            formula.replace_range(word.span, new);
        }
    }
}

/// What a word of a formula stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Node(NodeKind),
    Number,
    /// A state or a tag.
    Quoted,
    /// A subject, or a number of an event.
    Subject,
    /// A function, or another word of the language.
    Word,
    Unknown,
}

/// The bytes of each word, in order, with its meaning.
pub fn meanings(formula: &str, graph: &Graph) -> Vec<(Range<usize>, Meaning)> {
    let meaning = |word: &Word| {
        let (before, after) = (&formula[..word.span.start], formula[word.span.end..].trim_start());
        let is_of_language = FORMULA_KEYWORDS.contains(&word.text.as_str())
            || ["event", "record", "heard", "else"].contains(&word.text.as_str())
            || after.starts_with('(');
        match (word.quote, graph.kind(&word.text)) {
            (Some('\''), _) => Meaning::Quoted,
            _ if word.part.is_some() || before.ends_with("record.") => Meaning::Subject,
            (None, _) if word.text.starts_with(|first: char| first.is_ascii_digit()) => Meaning::Number,
            (None, _) if after.starts_with('(') => Meaning::Word,
            (_, Some(kind)) => Meaning::Node(kind),
            (None, None) if is_of_language => Meaning::Word,
            (_, None) => Meaning::Unknown,
        }
    };
    words(formula).iter().map(|word| (word.span.clone(), meaning(word))).collect()
}

/// The words of a formula that may be nodes.
pub fn nodes(formula: &str) -> Vec<String> {
    let names = words(formula).into_iter().filter(|word| word.part.is_none() && word.quote != Some('\''));
    names.map(|word| word.text).collect()
}

/// The subjects that a formula names, with repeats.
pub fn subjects(formula: &str) -> impl Iterator<Item = String> + use<> {
    words(formula).into_iter().filter(|word| word.part == Some(Part::Subject)).map(|word| word.text)
}

/// The subjects that a formula can name, the likeliest first.
fn subjects_in(graph: &Graph, scope: Scope) -> Vec<String> {
    let all = details::of_graph(graph);
    let is_readable = |kind: Detail| kind == Detail::Subject || kind == Detail::Subjects && scope == Scope::Node;
    let own = all.iter().filter(|(_, kind)| is_readable(**kind)).map(|(name, _)| name);
    let parties = EVENT_SUBJECTS.iter().copied().filter(|name| *name != "self");
    let of_event = parties.chain(own).filter(|_| scope.knows_event());
    let teller = (scope == Scope::Node).then_some("teller");
    ["it"].into_iter().chain(of_event).chain(lasting_subjects(graph)).chain(teller).map(str::to_owned).collect()
}

fn completion(shown: &str, inserted: String) -> Completion {
    Completion { shown: shown.to_owned(), inserted }
}

/// Everything that could stand as a part. `node` is the one whose square brackets it is in, if any.
fn parts(draft: &Draft, part: Part, node: Option<&str>, scope: Scope) -> Vec<Completion> {
    let graph = &*draft.graph;
    let plain = |name: &str| completion(name, spell_in_formula(name));
    match part {
        Part::Tag => known_tags(graph, draft.scenario()).iter().map(|tag| completion(tag, spell_state(tag))).collect(),
        Part::Number => {
            let all = details::of_graph(graph);
            let numbers = all.iter().filter(|(_, kind)| scope.knows_event() && !details::is_subject(**kind));
            numbers.map(|(name, _)| plain(name)).collect()
        }
        Part::Subject => {
            let kind = node.and_then(|node| graph.kind(node));
            let total = kind.is_some_and(NodeKind::has_number).then_some("all");
            let by_stimulus = (kind == Some(NodeKind::Memory) && scope == Scope::Node).then_some("stimulus");
            let of_record = RECORD_SUBJECTS.into_iter().filter(|_| scope == Scope::Recall);
            let subjects = subjects_in(graph, scope);
            let others = subjects.iter().map(String::as_str).chain(total).chain(by_stimulus).map(plain);
            of_record.map(|name| completion(name, name.to_owned())).chain(others).collect()
        }
    }
}

/// The nodes, functions and subjects with which a term can begin.
fn terms(graph: &Graph, scope: Scope, only_nodes: bool) -> Vec<Completion> {
    let nodes = graph.nodes().filter(|(_, node)| scope == Scope::Node || node.kind() != NodeKind::Stimulus);
    let mut items = Vec::from_iter(nodes.map(|(name, _)| completion(name, spell_in_formula(name))));
    if !only_nodes {
        items.extend(FUNCTIONS.iter().chain(scope.own_words()).map(|usage| {
            let opening = usage.split_inclusive('(').next().filter(|_| !usage.ends_with("()"));
            completion(usage, opening.unwrap_or(usage).to_owned())
        }));
        let owners = subjects_in(graph, scope).into_iter().map(|name| spell_in_formula(&name) + ".");
        items.extend(owners.map(|owner| completion(&owner, owner.clone())));
    }
    items
}

/// What the word that ends at the byte `cursor` could become.
pub fn complete(draft: &Draft, formula: &str, cursor: usize, scope: Scope) -> Completions {
    let (graph, before) = (&*draft.graph, &formula[..cursor]);
    let Some(word) = words(before).pop() else { return Completions::default() };
    let is_typing = word.span.end == cursor;
    let start = if is_typing { word.span.start } else { cursor };
    let states = || match (scope, word.after.as_str()) {
        (Scope::Recall, "record") => {
            Vec::from_iter(nodes_of(graph, NodeKind::Stimulus).map(|it| completion(it, spell_state(it))))
        }
        _ => Vec::from_iter(states_of(graph, &word.after).iter().map(|it| completion(it, spell_state(it)))),
    };
    let mut items = match (part_after(&formula[..start]), word.quote) {
        _ if scope == Scope::Recall && formula[..start].strip_suffix('.').map(last_word) == Some("record") => {
            let subjects = RECORD_SUBJECTS.map(|name| name.trim_start_matches("record."));
            let is_subject = part_after(formula[..start - 1].trim_end().trim_end_matches("record")).is_some();
            let numbers = ["amount", "age"].into_iter().filter(|_| !is_subject);
            numbers.chain(subjects).map(|name| completion(name, name.to_owned())).collect()
        }
        (Some(part), _) => {
            let node = if is_typing { &word.after } else { &word.text };
            parts(draft, part, formula[..start].trim_end().ends_with('[').then_some(node), scope)
        }
        (None, None) if !is_typing && word.text == "is" && before[word.span.end..].trim().is_empty() => states(),
        (None, _) if !is_typing && word.part == Some(Part::Subject) && before.ends_with('.') => {
            terms(graph, Scope::When, true)
        }
        (None, _) if !is_typing => Vec::new(),
        (None, Some('\'')) => states(),
        (None, Some(_)) => terms(graph, scope, true),
        (None, None) if word.text.starts_with(|first: char| first.is_ascii_digit()) => Vec::new(),
        (None, None) if FORMULA_KEYWORDS.contains(&word.text.as_str()) => Vec::new(),
        (None, None) => terms(graph, scope, formula[..start].ends_with('.')),
    };
    let typed = if is_typing { word.text.to_lowercase() } else { String::new() };
    let found_at = |item: &Completion| item.inserted.trim_matches(['`', '\'']).to_lowercase().find(&typed);
    // A whole subject is left alone, or Enter after `it` would make it `item`.
    let is_whole = word.part.is_some() && items.iter().any(|item| item.inserted == before[start..]);
    items.retain(|item| !is_whole && found_at(item).is_some() && item.inserted != before[start..]);
    items.sort_by_key(|item| found_at(item) != Some(0));
    items.truncate(MOST_OFFERED);
    let closing = is_typing && word.quote.is_some_and(|quote| formula[cursor..].starts_with(quote));
    Completions { span: start..cursor + usize::from(closing), items }
}

/// A node written as a number in a formula. A Label or a Choice becomes a test for its first state.
pub fn term(graph: &Graph, node: &str) -> String {
    let (name, states) = (spell_in_formula(node), states_of(graph, node));
    states.first().map_or(name.clone(), |state| format!("({name} is {})", spell_state(state)))
}
