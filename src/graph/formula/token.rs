//! Splits a formula into tokens.

use super::{Fault, Word};
use crate::diagnostic::{is_curly_quote, is_invisible, quoted, quoted_char};
use std::ops::Range;
use unicode_normalization::char::is_combining_mark;

/// The words that a formula does not take for names. A node with such a name is written in backticks.
pub const FORMULA_KEYWORDS: &[&str] = &["and", "or", "not", "is", "else", "pi", "true", "false"];
const SYMBOLS: [&str; 18] =
    ["[", "]", "<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/", "^", "(", ")", ",", ":", "."];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind<'a> {
    Number(f32),
    /// A name without backticks: a node, a function or a subject.
    Bare(&'a str),
    Backticked(&'a str),
    State(String),
    /// An operator, a bracket or a keyword.
    Symbol(&'a str),
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind<'a>,
    pub span: Range<usize>,
}

pub(super) fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || !letter.is_ascii() && is_combining_mark(letter)
}

/// The tokens up to the first fault, followed by `End`.
pub(super) fn tokens(text: &str) -> (Vec<Token<'_>>, Option<Fault>) {
    let (mut tokens, mut fault, mut start) = (Vec::new(), None, 0);
    loop {
        start = text.len() - text[start..].trim_start().len();
        if start == text.len() {
            break;
        }
        match first_token(&text[start..]) {
            Ok((kind, length)) => {
                tokens.push(Token { kind, span: start..start + length });
                start += length;
            }
            Err(found) => {
                fault = Some(Fault { span: start..start + found.span.end, ..found });
                break;
            }
        }
    }
    tokens.push(Token { kind: Kind::End, span: start..start });
    (tokens, fault)
}

fn first_token(rest: &str) -> Result<(Kind<'_>, usize), Fault> {
    let first = rest.chars().next().unwrap_or(' ');
    let digit_next = rest[first.len_utf8()..].starts_with(|letter: char| letter.is_ascii_digit());
    if first.is_ascii_digit() || first == '.' && digit_next {
        return number(rest);
    }
    if is_name_letter(first) {
        let word = &rest[..rest.find(|letter| !is_name_letter(letter)).unwrap_or(rest.len())];
        return Ok((if FORMULA_KEYWORDS.contains(&word) { Kind::Symbol(word) } else { Kind::Bare(word) }, word.len()));
    }
    let unclosed = || {
        let help = match rest.chars().find(|letter| is_curly_quote(*letter)) {
            Some(curly) => format!("{curly} is a curly quote: close it with a straight {first}"),
            None => format!("add a closing {first}"),
        };
        Fault::new(0..rest.len(), format!("this {first} is never closed"), help)
    };
    if first == '`' {
        let length = rest[1..].find('`').ok_or_else(unclosed)?;
        return Ok((Kind::Backticked(&rest[1..=length]), length + 2));
    }
    if first == '\'' {
        // Two quotes in a row stand for one.
        let mut end = 0;
        while rest[end..].starts_with('\'') {
            end += rest[end + 1..].find('\'').ok_or_else(unclosed)? + 2;
        }
        return Ok((Kind::State(rest[1..end - 1].replace("''", "'")), end));
    }
    if let Some(symbol) = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
        return Ok((Kind::Symbol(symbol), symbol.len()));
    }
    let help = match first {
        '&' => "write `and`",
        '|' => "write `or`",
        '!' => "write `not`",
        '=' => "compare numbers with ==, and a Label with `is`",
        '"' => "put a state in single quotes, as in: Mood is 'Calm'",
        '×' | '·' => "write *",
        '÷' => "write /",
        '≤' => "write <=",
        '≥' => "write >=",
        '≠' => "write !=",
        '−' | '‐'..='―' => "write - (a plain hyphen)",
        _ if is_curly_quote(first) => "that is a curly quote: put a state in straight ones, as in: Mood is 'Calm'",
        _ if is_invisible(first) => "remove it, or retype the formula",
        _ => "put a name with spaces or signs in backticks, as in `Outer mood`",
    };
    Err(Fault::new(0..first.len_utf8(), format!("a formula cannot hold {}", quoted_char(first)), help))
}

fn number(rest: &str) -> Result<(Kind<'_>, usize), Fault> {
    let in_number = |(index, letter): &(usize, char)| {
        is_name_letter(*letter) || *letter == '.' || matches!(letter, '+' | '-') && rest[..*index].ends_with(['e', 'E'])
    };
    let length = rest.char_indices().find(|entry| !in_number(entry)).map_or(rest.len(), |(index, _)| index);
    match rest[..length].parse::<f32>() {
        Ok(number) if number.is_finite() => Ok((Kind::Number(number), length)),
        _ => Err(Fault::new(
            0..length,
            format!("{} is not a usable number", quoted(&rest[..length])),
            "write a number such as 0.5, multiply with *, and put a name that starts with a digit in backticks",
        )),
    }
}

/// What a name in a formula stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usage {
    Node,
    Subject,
    /// A number of the event.
    Number,
    /// The Stimulus in `record is 'Name'`.
    RecordKind,
}

/// What may follow `record.` in an option that recalls.
pub(crate) const RECORD_FIELDS: [&str; 6] = ["amount", "age", "actor", "target", "subject", "teller"];

/// Every name but those of functions.
pub(super) fn words(text: &str) -> Vec<(Word, Usage)> {
    let (tokens, _) = tokens(text);
    let word = |index: usize| {
        use Kind::*;
        let before = |distance: usize| index.checked_sub(distance).map_or(&End, |index| &tokens[index].kind);
        if let State(name) = &tokens[index].kind {
            let is_arm =
                |kind: &&Kind| matches!(kind, State(_) | Number(_) | Symbol("," | ":" | "-" | "else" | "is" | "not"));
            let tested = (1..).map(before).find(|kind| !is_arm(kind));
            let word = Word { text: name.clone(), span: tokens[index].span.clone() };
            return (tested == Some(&Bare("record"))).then_some((word, Usage::RecordKind));
        }
        let (Bare(name) | Backticked(name)) = tokens[index].kind else { return None };
        let usage = match (before(2), before(1), &tokens[index].kind, &tokens[index + 1].kind) {
            (.., Bare(_), Symbol("(")) | (.., Bare("event"), Symbol(".")) => return None,
            (Bare("event"), Symbol("."), ..) => Usage::Number,
            (Bare("record"), Symbol("."), ..) if RECORD_FIELDS.contains(&name) => return None,
            (.., Symbol(".")) | (_, Symbol("["), ..) | (Bare("tagged" | "same"), Symbol("("), ..) => Usage::Subject,
            (Bare(function), Symbol("("), ..) if super::Question::named(function).is_some() => Usage::Subject,
            (_, Symbol(","), ..) if matches!((before(4), before(3)), (Bare("same"), Symbol("("))) => Usage::Subject,
            _ => Usage::Node,
        };
        Some((Word { text: name.to_owned(), span: tokens[index].span.clone() }, usage))
    };
    (0..tokens.len() - 1).filter_map(word).collect()
}
