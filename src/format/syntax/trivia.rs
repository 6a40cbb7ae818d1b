//! What lies between values: space, commas and comments.

use super::literal::{attribute_length, comment_length};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mark {
    LineEnd,
    Comma,
    /// Also an attribute at the top of a file, which is kept in the same way.
    Comment,
}

/// The marks in text that holds no value, with their bytes.
pub(crate) fn marks(blank: &str) -> impl Iterator<Item = (Mark, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + blank[at..].find(['\r', '\n', ',', '/', '#'])?;
        let rest = &blank[start..];
        let (mark, length) = match rest.as_bytes() {
            [b'\r', b'\n', ..] => (Mark::LineEnd, 2),
            [b'\r' | b'\n', ..] => (Mark::LineEnd, 1),
            [b',', ..] => (Mark::Comma, 1),
            [b'#', ..] => (Mark::Comment, attribute_length(rest)?),
            _ => (Mark::Comment, comment_length(rest)?),
        };
        at = start + length;
        Some((mark, start..at))
    })
}

pub(crate) fn find(blank: &str, wanted: Mark) -> impl Iterator<Item = Range<usize>> {
    marks(blank).filter(move |(mark, _)| *mark == wanted).map(|(_, span)| span)
}

pub(crate) fn has(blank: &str, wanted: Mark) -> bool {
    find(blank, wanted).next().is_some()
}

/// Whether anything written straight after it would be swallowed by a `//`.
pub(crate) fn ends_in_comment(blank: &str) -> bool {
    marks(blank).last().is_some_and(|(_, span)| blank[span].starts_with("//"))
}

/// How a text ends its first line.
pub(crate) fn line_end_of(text: &str) -> &'static str {
    let text = text.trim_start();
    match text.find(['\r', '\n']).map(|at| &text.as_bytes()[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}
