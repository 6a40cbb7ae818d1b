//! Splits the space and comments inside a group into what belongs to each item and what belongs to none.

use crate::format::syntax::{
    Syntax,
    trivia::{self, Trivia},
};

pub(super) struct Spacing<'a> {
    /// What follows the opening bracket on its line.
    pub opening: &'a str,
    pub margins: Vec<Margins<'a>>,
    /// What lies between the last item's line and the closing bracket.
    pub closing: &'a str,
}

/// The text around one item.
#[derive(Clone, Copy, Default)]
pub(super) struct Margins<'a> {
    /// Whole lines of comments and blank lines, which stay when the item goes.
    pub above: &'a str,
    /// The text from the previous line end, if there is one, up to the item.
    pub before: &'a str,
    /// The item's comma, and any comment on the same line.
    pub after: &'a str,
}

impl<'a> Spacing<'a> {
    pub fn of(group: &Syntax, text: &'a str) -> Self {
        let count = group.group().map_or(0, |group| group.items.len());
        let mut spacing = Self { opening: "", margins: Vec::with_capacity(count), closing: "" };
        for (index, span) in group.blanks().enumerate() {
            let blank = &text[span];
            let comma = trivia::find(blank, Trivia::Comma).next().map_or(0, |comma| comma.end);
            let last_comment = || trivia::find(blank, Trivia::Comment).last().map_or(0, |comment| comment.end);
            let cut = match trivia::find(blank, Trivia::LineEnd).find(|line_end| line_end.start >= comma) {
                _ if count == 0 => last_comment(),
                Some(line_end) => line_end.start,
                None if index == count => last_comment().max(comma),
                None => comma,
            };
            let (after, rest) = blank.split_at(cut);
            *spacing.margins.last_mut().map_or(&mut spacing.opening, |margins| &mut margins.after) = after;
            if index == count {
                spacing.closing = rest;
            } else {
                let (above, before) =
                    rest.split_at(trivia::find(rest, Trivia::LineEnd).last().map_or(0, |end| end.start));
                spacing.margins.push(Margins { above, before, after: "" });
            }
        }
        spacing
    }
}

impl<'a> Margins<'a> {
    /// The indentation of the item, if it starts a line.
    pub fn indent(&self) -> Option<&'a str> {
        self.before.starts_with(['\r', '\n']).then(|| self.space().trim_start_matches(['\r', '\n']))
    }

    /// `before`, without its comments.
    pub fn space(&self) -> &'a str {
        &self.before[..self.before.len() - self.before.trim_start().len()]
    }
}
