//! The lines that states carry: their keys, and the placeholders in them.

use super::{Body, Graph, Node, StateStyle, Table};
use crate::diagnostic::SyntaxFault;
use std::ops::Range;

/// One of a graph's lines.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StateLine<'a> {
    /// The Label or Choice.
    pub node: &'a str,
    /// The state.
    pub state: &'a str,
    /// Its place among that state's lines, from 0.
    pub index: usize,
    /// With its placeholders.
    pub text: &'a str,
}

impl StateLine<'_> {
    /// Its key for translations, such as `Talk/Tell/1`. It stays when the text is edited, or other states change.
    pub fn key(&self) -> String {
        format!("{}/{}/{}", self.node, self.state, self.index + 1)
    }
}

impl Node {
    /// How its states are shown, if it is a Label or a Choice.
    pub fn styles(&self) -> Option<&Table<StateStyle>> {
        self.label().map(|label| &label.states).or(self.choice().map(|choice| &choice.states))
    }

    /// The same, to change.
    pub fn styles_mut(&mut self) -> Option<&mut Table<StateStyle>> {
        if let Body::Label(super::Label { states, .. }) | Body::Choice(super::Choice { states, .. }) = &mut self.body {
            Some(states)
        } else {
            None
        }
    }
}

impl Graph {
    /// Every line, the empty ones too, in the order of the file.
    pub fn lines(&self) -> impl Iterator<Item = StateLine<'_>> {
        let styles = self.nodes().filter_map(|(node, fields)| Some((node, fields.styles()?)));
        styles.flat_map(|(node, styles)| {
            styles.iter().flat_map(move |(state, style)| {
                style.lines.iter().enumerate().map(move |(index, text)| StateLine { node, state, index, text })
            })
        })
    }
}

#[derive(Debug)]
pub(crate) enum Segment<'a> {
    Text(&'a str),
    /// What stands between a pair of braces, and the place of the whole.
    Placeholder(&'a str, Range<usize>),
}

/// Splits a line at its placeholders. A doubled brace is one brace of text.
pub(crate) fn segments(line: &str) -> Result<Vec<Segment<'_>>, SyntaxFault> {
    let (mut segments, mut start) = (Vec::new(), 0);
    while let Some(at) = line[start..].find(['{', '}']).map(|at| start + at) {
        let (brace, rest) = line[at..].split_at(1);
        if rest.starts_with(brace) || brace == "}" {
            segments.push(Segment::Text(&line[start..=at]));
            start = at + 1 + usize::from(rest.starts_with(brace));
            continue;
        }
        let unclosed = || SyntaxFault::new(at..at + 1, "this { is never closed", "add a }, or write {{ for a brace");
        let end = at + 2 + rest.find('}').ok_or_else(unclosed)?;
        segments.extend([Segment::Text(&line[start..at]), Segment::Placeholder(line[at + 1..end - 1].trim(), at..end)]);
        start = end;
    }
    segments.push(Segment::Text(&line[start..]));
    Ok(segments)
}
