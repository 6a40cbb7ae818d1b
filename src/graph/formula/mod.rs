//! The expression language of Formula nodes and of conditions.

mod fields;
mod parser;
mod token;

pub use fields::{Formula, FormulaOver, FormulaTotal};
pub use token::FORMULA_KEYWORDS;

pub(crate) use {parser::parse, token::RECORD_FIELDS};

use crate::diagnostic::SyntaxFault as Fault;
use std::{fmt, ops::Range};
use token::Usage;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Number(f32),
    Read(Name),
    /// A number for each state of a Label. `Label is 'State'` is a table of one 1.
    Table {
        label: Name,
        arms: Vec<(Word, f32)>,
        otherwise: f32,
    },
    /// `event.name`: a number that the event carries.
    Detail(Word),
    /// A question about a subject.
    Party(Question, Word),
    /// `tagged(subject, 'tag')`.
    Tagged(Word, Word),
    /// `same(a, b)`.
    Same([Word; 2]),
    /// `random()`, with the function's name for its place.
    Random(Word),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    /// The condition, the value where it holds, and the value where it does not.
    If(Box<[Expr; 3]>),
}

/// A piece of a formula's text, with its byte range.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Word {
    pub text: String,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Name {
    pub word: Word,
    /// Written `subject.Name`.
    pub owner: Option<Word>,
    /// Written `Name[subject]`.
    pub about: Option<Word>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Question {
    /// `am(x)`: whether it is the one who is appraising.
    Am,
    /// `has(x)`: whether the event names one.
    Has,
    /// `near(x)`: its nearness.
    Near,
    /// `present(x)`: whether it is in the world.
    Present,
}

impl Question {
    pub fn named(function: &str) -> Option<Self> {
        match function {
            "am" => Some(Self::Am),
            "has" => Some(Self::Has),
            "near" => Some(Self::Near),
            "present" => Some(Self::Present),
            _ => None,
        }
    }
}

impl Name {
    pub fn is_plain(&self) -> bool {
        self.owner.is_none() && self.about.is_none()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.owner.iter().try_for_each(|owner| write!(out, "{owner}."))?;
        self.word.fmt(out)?;
        self.about.iter().try_for_each(|about| write!(out, "[{about}]"))
    }
}

impl fmt::Display for Word {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let is_dotted = self.text.strip_prefix("record.").is_some_and(|field| RECORD_FIELDS.contains(&field));
        if is_dotted { out.write_str(&self.text) } else { out.write_str(&spell_in_formula(&self.text)) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unary {
    Negate,
    Not,
    Abs,
    Sign,
    Floor,
    Ceil,
    Round,
    Sqrt,
    Exp,
    Ln,
    Sin,
    Cos,
    Tan,
    Atan,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

impl Expr {
    /// Calls `visit` on this expression and on everything in it, from left to right.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        let parts: &[Expr] = match self {
            Self::Number(_) | Self::Detail(_) | Self::Read(_) | Self::Table { .. } | Self::Random(_) => &[],
            Self::Party(..) | Self::Tagged(..) | Self::Same(_) => &[],
            Self::Unary(_, inner) => std::slice::from_ref(inner),
            Self::Binary(_, parts) => &parts[..],
            Self::If(parts) => &parts[..],
        };
        for part in parts {
            part.walk(visit);
        }
    }
}

/// The node names in a formula. It works on a half-typed one too.
pub(crate) fn names(text: &str) -> Vec<String> {
    words(text, |usage| usage == Usage::Node)
}

/// The subjects that a formula names.
pub(crate) fn subjects(text: &str) -> Vec<String> {
    words(text, |usage| usage == Usage::Subject)
}

/// The subjects, and the numbers of an event, that a formula names.
pub(crate) fn details(text: &str) -> Vec<String> {
    words(text, |usage| matches!(usage, Usage::Subject | Usage::Number))
}

/// A formula that is too long is refused unread, so it is not searched for names either.
fn words(text: &str, wanted: impl Fn(Usage) -> bool) -> Vec<String> {
    let text = if text.len() > crate::limits::FORMULA_BYTES { "" } else { text };
    token::words(text).into_iter().filter(|(_, usage)| wanted(*usage)).map(|(word, _)| word.text).collect()
}

/// A node's name as a formula spells it: bare if it can be, or else in backticks.
pub fn spell_in_formula(name: &str) -> String {
    let bare = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(token::is_name_letter)
        && !FORMULA_KEYWORDS.contains(&name);
    if bare { name.to_owned() } else { format!("`{name}`") }
}

/// Gives the new name for an old one, which is told whether it stands as a subject, or `None` to leave it.
pub(crate) type Renaming<'a> = &'a dyn Fn(&str, bool) -> Option<String>;

/// Changes the names of nodes and subjects in a formula.
pub(crate) fn rename(text: &mut String, renaming: Renaming) {
    for (Word { text: old, span }, usage) in token::words(text).into_iter().rev() {
        let Some(new) = renaming(&old, usage == Usage::Subject).filter(|_| usage != Usage::Number) else { continue };
        if usage == Usage::RecordKind {
            // A graph's own node of that name has states of its own.
            if renaming("record", false).is_none() {
                text.replace_range(span, &format!("'{}'", new.replace('\'', "''")));
            }
            continue;
        }
        // In "not`Old name`", only the backticks separate the words, so they must stay.
        let crowded =
            text[..span.start].ends_with(token::is_name_letter) || text[span.end..].starts_with(token::is_name_letter);
        text.replace_range(span, &if crowded { format!("`{new}`") } else { spell_in_formula(&new) });
    }
}

/// A name that stands alone, without the spaces or backticks around it.
pub(crate) fn unquoted(name: &str) -> &str {
    name.trim().trim_matches('`')
}
