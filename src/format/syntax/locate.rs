//! Finds the line and column of a place in a document.

use super::{Form, Group, Item, Syntax};
use crate::diagnostic::{Excerpt, Place, Step};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// How many bytes of a long line are shown on each side of a fault.
const CONTEXT: usize = 120;
/// A position is cached every this many bytes, so that a look-up is quick however many or long the lines are.
const STRIDE: usize = 256;

#[derive(Clone, Copy)]
struct Position {
    line: usize,
    column: usize,
    line_start: usize,
}

impl Position {
    fn after(mut self, text: &[u8], bytes: Range<usize>) -> Self {
        for (at, byte) in bytes.clone().zip(&text[bytes]) {
            if *byte == b'\n' || *byte == b'\r' && text.get(at + 1) != Some(&b'\n') {
                self = Self { line: self.line + 1, column: 1, line_start: at + 1 };
            } else {
                // Columns count characters, so UTF-8 continuation bytes are skipped.
                self.column += usize::from(byte & 0xC0 != 0x80);
            }
        }
        self
    }
}

pub(crate) struct Lines<'a> {
    text: &'a str,
    known: Vec<Position>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut known = vec![Position { line: 1, column: 1, line_start: 0 }];
        for index in 0..text.len() / STRIDE {
            known.push(known[index].after(text.as_bytes(), index * STRIDE..(index + 1) * STRIDE));
        }
        Self { text, known }
    }

    fn position(&self, byte: usize) -> Position {
        self.known[byte / STRIDE].after(self.text.as_bytes(), byte / STRIDE * STRIDE..byte)
    }

    #[cfg(feature = "lab")]
    pub fn number(&self, byte: usize) -> usize {
        self.position(byte).line
    }

    pub fn excerpt(&self, span: Range<usize>) -> Excerpt {
        let text = self.text;
        let start = text.floor_char_boundary(span.start);
        let Position { line, column, line_start } = self.position(start);
        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT).max(line_start));
        let limit = text.floor_char_boundary(start + CONTEXT);
        let to = text[start..limit].find(['\r', '\n']).map_or(limit, |length| start + length);
        Excerpt {
            line,
            column,
            text: text[from..to].to_owned(),
            highlight: start - from..text.floor_char_boundary(span.end.clamp(start, to)) - from,
            starts_line: from == line_start,
        }
    }
}

/// Finds the byte range that a [`Place`] has in the text.
pub(crate) struct Spans<'a> {
    root: &'a Syntax,
    text: &'a str,
    /// Maps a renamed node's present name to the earlier one that the file still uses.
    written_as: &'a FxHashMap<String, String>,
    /// A cache of each searched group's items by key. A group is known by its offset.
    keyed: FxHashMap<usize, FxHashMap<&'a str, &'a Item>>,
}

impl<'a> Spans<'a> {
    pub fn new(root: &'a Syntax, text: &'a str, written_as: &'a FxHashMap<String, String>) -> Self {
        Self { root, text, written_as, keyed: FxHashMap::default() }
    }

    fn item(&mut self, group: &'a Group, step: &Step) -> Option<&'a Item> {
        let by_key =
            || group.items.iter().rev().filter_map(|item| Some((Step::truncated_key(item.key()?), item))).collect();
        match step {
            Step::Key(name) => {
                let items = self.keyed.entry(group.inside).or_insert_with(by_key);
                items.get(name.as_str()).or_else(|| items.get(self.written_as.get(name)?.as_str())).copied()
            }
            Step::Index(index) => group.items.get(*index),
        }
    }

    /// The bytes of a place, or of the nearest thing around it when the file leaves it to its default.
    pub fn of(&mut self, place: &Place) -> Range<usize> {
        let (text, mut key, mut value) = (self.text, None, self.root);
        for step in &place.steps {
            let Some(item) = value.group().and_then(|group| self.item(group, step)) else { return value.head() };
            (key, value) = (item.key.as_ref(), &item.value);
        }
        let is_respelled = |content: &str| self.written_as.values().any(|old| content.contains(old));
        match (key, &place.within, &value.form) {
            (Some(key), ..) if place.on_key => key.span.clone(),
            // Escapes and renamed nodes would shift the bytes, and then the whole text is underlined.
            (_, Some(within), Form::Text(content))
                if text[value.span.start + 1..].starts_with(&**content) && !is_respelled(content) =>
            {
                value.span.start + 1 + within.start..value.span.start + 1 + within.end
            }
            _ if text[value.span.clone()].bytes().take(CONTEXT).any(|byte| byte == b'\n') => value.head(),
            _ => value.span.clone(),
        }
    }
}
