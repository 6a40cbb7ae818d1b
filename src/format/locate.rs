//! Finds the line and column of a place in a document.

use super::syntax::{Form, Syntax};
use crate::diagnostic::{Excerpt, Place, Step};
use std::ops::Range;

/// How many bytes of a long line are shown on each side of a fault.
const CONTEXT: usize = 120;

pub(crate) struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |at: &usize| bytes[*at] == b'\n' || bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
        Self { text, starts: [0].into_iter().chain((0..bytes.len()).filter(ends_line).map(|at| at + 1)).collect() }
    }

    pub fn number(&self, byte: usize) -> usize {
        self.starts.partition_point(|start| *start <= byte)
    }

    pub fn excerpt(&self, span: Range<usize>) -> Excerpt {
        let text = self.text;
        let start = text.floor_char_boundary(span.start);
        let line = self.number(start);
        let line_start = self.starts[line - 1];
        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT).max(line_start));
        let limit = text.floor_char_boundary(start + CONTEXT);
        let to = text[start..limit].find(['\r', '\n']).map_or(limit, |length| start + length);
        Excerpt {
            line,
            column: text[line_start..start].chars().count() + 1,
            text: text[from..to].to_owned(),
            highlight: start - from..text.floor_char_boundary(span.end.clamp(start, to)) - from,
            starts_line: from == line_start,
        }
    }
}

/// The bytes of a place, or of the nearest thing around it when the file leaves it to its default.
pub(crate) fn span_of(root: &Syntax, text: &str, place: &Place) -> Range<usize> {
    let (mut key, mut value) = (None, root);
    for step in &place.steps {
        let items = value.group().map_or(&[][..], |group| &group.items);
        let item = match step {
            Step::Key(name) => items.iter().find(|item| item.key() == Some(name)),
            Step::Index(index) => items.get(*index),
        };
        let Some(item) = item else { return value.head() };
        (key, value) = (item.key.as_ref(), &item.value);
    }
    match (key, &place.within, &value.form) {
        (Some(key), ..) if place.on_key => key.span.clone(),
        // Escapes would shift the bytes, and then the whole text is underlined.
        (_, Some(within), Form::Text(content)) if text[value.span.start + 1..].starts_with(&**content) => {
            value.span.start + 1 + within.start..value.span.start + 1 + within.end
        }
        _ if text[value.span.clone()].bytes().any(|byte| byte == b'\n') => value.head(),
        _ => value.span.clone(),
    }
}
