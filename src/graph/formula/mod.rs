//! The expression language of Formula nodes and of conditions.

mod parser;
mod token;

pub use token::FORMULA_KEYWORDS;

pub(crate) use parser::parse;

use crate::diagnostic::SyntaxFault as Fault;
use std::ops::Range;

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
    /// A question about one of the event's subjects.
    Party(Question, Word),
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
    pub owner: Owner,
    /// Written `Name[subject]`.
    pub about: Option<Word>,
}

/// Whose node a name is: written `target.Name`, `actor.Name`, or alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Owner {
    Own,
    Actor,
    Target,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Question {
    /// `am(x)`: whether it is the one who is appraising.
    Am,
    /// `has(x)`: whether the event names one.
    Has,
    /// `near(x)`: its nearness.
    Near,
}

impl Question {
    pub fn named(function: &str) -> Option<Self> {
        match function {
            "am" => Some(Self::Am),
            "has" => Some(Self::Has),
            "near" => Some(Self::Near),
            _ => None,
        }
    }
}

impl Owner {
    pub fn prefix(self) -> &'static str {
        ["", "actor.", "target."][self as usize]
    }
}

impl Name {
    pub fn is_plain(&self) -> bool {
        self.owner == Owner::Own && self.about.is_none()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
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
            Self::Number(_) | Self::Detail(_) | Self::Party(..) | Self::Read(_) | Self::Table { .. } => &[],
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
    token::node_names(text).into_iter().map(|word| word.text).collect()
}

/// The subjects and numbers of an event that a formula names.
pub(crate) fn details(text: &str) -> Vec<String> {
    token::words(text, true).into_iter().map(|word| word.text).collect()
}

/// A node's name as a formula spells it: bare if it can be, or else in backticks.
pub fn spell_in_formula(name: &str) -> String {
    let bare = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(token::is_name_letter)
        && !FORMULA_KEYWORDS.contains(&name);
    if bare { name.to_owned() } else { format!("`{name}`") }
}

/// Makes a formula read the node `new` wherever it reads `old`.
pub(crate) fn rename(text: &mut String, old: &str, new: &str) {
    if !text.contains(old) {
        return;
    }
    for Word { span, .. } in token::node_names(text).into_iter().rev().filter(|word| word.text == old) {
        // In "not`Old name`", only the backticks separate the words, so they must stay.
        let crowded =
            text[..span.start].ends_with(token::is_name_letter) || text[span.end..].starts_with(token::is_name_letter);
        text.replace_range(span, &if crowded { format!("`{new}`") } else { spell_in_formula(new) });
    }
}
