//! Scans the text between values: line ends, commas and comments.

use super::literal::{attribute_length, comment_length};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trivia {
    LineEnd,
    Comma,
    /// A comment, or an attribute at the top of a file, which is kept in the same way.
    Comment,
}

/// The trivia in text that holds no value, each with its byte range.
pub(crate) fn scan(blank: &str) -> impl Iterator<Item = (Trivia, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + blank[at..].find(['\r', '\n', ',', '/', '#'])?;
        let rest = &blank[start..];
        let (trivia, length) = match rest.as_bytes() {
            [b'\r', b'\n', ..] => (Trivia::LineEnd, 2),
            [b'\r' | b'\n', ..] => (Trivia::LineEnd, 1),
            [b',', ..] => (Trivia::Comma, 1),
            [b'#', ..] => (Trivia::Comment, attribute_length(rest)?),
            _ => (Trivia::Comment, comment_length(rest)?),
        };
        at = start + length;
        Some((trivia, start..at))
    })
}

pub(crate) fn find(blank: &str, wanted: Trivia) -> impl Iterator<Item = Range<usize>> {
    scan(blank).filter(move |(trivia, _)| *trivia == wanted).map(|(_, span)| span)
}

pub(crate) fn has(blank: &str, wanted: Trivia) -> bool {
    find(blank, wanted).next().is_some()
}

/// Whether anything written straight after it would be swallowed by a `//`.
pub(crate) fn ends_in_comment(blank: &str) -> bool {
    scan(blank).last().is_some_and(|(_, span)| blank[span].starts_with("//"))
}

/// The line end that a text uses, going by its first line.
pub(crate) fn line_end_of(text: &str) -> &'static str {
    let text = text.trim_start();
    match text.find(['\r', '\n']).map(|at| &text.as_bytes()[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}
