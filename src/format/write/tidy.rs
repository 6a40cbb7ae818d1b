//! The formatter: it lays out syntax in lines and keeps its comments.

use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    format::{
        Source,
        syntax::{
            Bracket, Group, Item, Syntax,
            trivia::{self, Trivia},
        },
    },
    limits,
};

pub(super) const INDENT: &str = "    ";
/// A table or a list of records that is wider than this by itself gets a line for each entry.
const WIDEST_TABLE: usize = 100;

impl Source {
    /// The same file with regular spacing and line breaks. Every comment and single blank line is kept.
    pub fn tidy(&self) -> Result<Self, Diagnostics> {
        let (root, text) = (self.parse()?, self.text());
        self.kind_of(&root)?;
        let mut out = String::with_capacity(text.len());
        let mut printer = Printer { text, line_end: trivia::line_end_of(text), step: INDENT, out: &mut out };
        let inner = comments(text, [before_bracket(&root)]);
        printer.between(&text[..root.span.start], Gap { after_item: false, before_item: true }, &inner, "");
        printer.value(&root, Nesting::Root, "");
        printer.between(&text[root.span.end..], Gap { after_item: true, before_item: false }, &[], "");
        printer.new_line("");
        let tidied = self.with_text(out);
        if tidied.to_bytes().len() > limits::FILE_BYTES {
            let message = format!("tidied, the file would be larger than {} MiB", limits::FILE_BYTES >> 20);
            return Err(Diagnostic::of_file(self.name(), message, "leave it as it is, or split it").into());
        }
        Ok(tidied)
    }
}

/// Where a value stands in a file, as far as that decides its lines.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Nesting {
    Root,
    Layout,
    /// A top-level list or table, which has a line for each entry however short it is.
    Section,
    Detail,
}

impl Nesting {
    pub fn of_child(self, key: Option<&str>) -> Self {
        match (self, key) {
            (Self::Root, Some("layout")) => Self::Layout,
            (Self::Root | Self::Layout, _) | (Self::Detail, Some("rows")) => Self::Section,
            _ => Self::Detail,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// One line of this width.
    Flat(usize),
    /// One line, except that its last item runs over several.
    Hugging,
    /// A line for each item.
    Tall,
}

#[derive(Clone, Copy)]
struct Gap {
    after_item: bool,
    before_item: bool,
}

pub(super) struct Printer<'a> {
    pub text: &'a str,
    pub line_end: &'a str,
    /// One level of indentation.
    pub step: &'a str,
    pub out: &'a mut String,
}

type Span = std::ops::Range<usize>;

fn before_bracket(value: &Syntax) -> Span {
    value.group().map_or(0..0, |group| value.span.start + group.name_length..group.inside - 1)
}

fn comments<const N: usize>(text: &str, blanks: [Span; N]) -> Vec<&str> {
    let blanks = blanks.into_iter().map(|span| &text[span]);
    blanks.flat_map(|blank| trivia::find(blank, Trivia::Comment).map(|span| &blank[span])).collect()
}

/// The comments around an item's colon and after its kind, which move to the lines above it.
fn inner_comments<'a>(text: &'a str, item: &Item) -> Vec<&'a str> {
    let colon = item.key.as_ref().map_or(0..0, |key| key.span.end..item.value.span.start);
    comments(text, [colon, before_bracket(&item.value)])
}

fn nesting_within(group: &Group, nesting: Nesting, item: &Item) -> Nesting {
    if &*group.name == "Some" { nesting } else { nesting.of_child(item.key()) }
}

fn is_record(value: &Syntax) -> bool {
    value.group().is_some_and(|group| group.items.iter().any(|item| item.key.is_some()))
}

impl Printer<'_> {
    pub fn value(&mut self, value: &Syntax, nesting: Nesting, indent: &str) {
        let text = self.text;
        let Some(group) = value.group() else { return self.out.push_str(&text[value.span.clone()]) };
        self.out.push_str(&text[value.span.start..][..group.name_length]);
        self.out.push(group.bracket.opening());
        if self.shape(value, nesting) == Shape::Tall {
            let deeper = format!("{indent}{}", self.step);
            for (index, span) in value.blanks().enumerate() {
                let item = group.items.get(index);
                let inner = item.map(|item| inner_comments(text, item)).unwrap_or_default();
                self.between(&text[span], Gap { after_item: index > 0, before_item: item.is_some() }, &inner, &deeper);
                if let Some(item) = item {
                    self.item(item, nesting_within(group, nesting, item), &deeper);
                    self.out.push(',');
                }
            }
            self.new_line(indent);
        } else {
            for (index, item) in group.items.iter().enumerate() {
                self.out.push_str(if index > 0 { ", " } else { "" });
                self.item(item, nesting_within(group, nesting, item), indent);
            }
        }
        self.out.push(group.bracket.closing());
    }

    fn item(&mut self, item: &Item, nesting: Nesting, indent: &str) {
        if let Some(key) = &item.key {
            self.out.push_str(&self.text[key.span.clone()]);
            self.out.push_str(": ");
        }
        self.value(&item.value, nesting, indent);
    }

    fn shape(&self, value: &Syntax, nesting: Nesting) -> Shape {
        let width_of = |value: &Syntax| self.text[value.span.clone()].chars().count();
        let Some(group) = value.group() else { return Shape::Flat(width_of(value)) };
        let wrapper = &*group.name == "Some";
        if nesting != Nesting::Detail && !wrapper && !group.items.is_empty()
            || value.blanks().any(|span| trivia::has(&self.text[span], Trivia::Comment))
            || group.items.iter().any(|item| !inner_comments(self.text, item).is_empty())
        {
            return Shape::Tall;
        }
        let mut width = group.name_length;
        for (index, item) in group.items.iter().enumerate() {
            let Shape::Flat(own) = self.shape(&item.value, nesting_within(group, nesting, item)) else {
                let collection = item.value.group().is_some_and(|inner| inner.bracket != Bracket::Round);
                let hugs = group.bracket == Bracket::Round && index + 1 == group.items.len() && (collection || wrapper);
                return if hugs { Shape::Hugging } else { Shape::Tall };
            };
            width += item.key.as_ref().map_or(0, |key| width_of(key) + 2) + own + 2;
        }
        // A table that its author began on a new line stays that way.
        let table = group.items.first().filter(|first| match group.bracket {
            Bracket::Round => false,
            Bracket::Square => is_record(&first.value),
            Bracket::Curly => true,
        });
        let opened = |first: &Item| trivia::has(&self.text[group.inside..first.span().start], Trivia::LineEnd);
        if table.is_some_and(|first| width > WIDEST_TABLE || opened(first)) { Shape::Tall } else { Shape::Flat(width) }
    }

    /// Writes the comments and blank lines between two items, and starts the line of the second.
    fn between(&mut self, blank: &str, gap: Gap, inner: &[&str], indent: &str) {
        // Comments after the last line end stand in front of the next item.
        let last_line = trivia::find(blank, Trivia::LineEnd).chain(trivia::find(blank, Trivia::Comma));
        let last_line = if gap.before_item { last_line.map(|span| span.end).max().unwrap_or(0) } else { blank.len() };
        let (mut line_ends, mut spaced, mut started) = (0, false, gap.after_item);
        let mut leading = Vec::new();
        for (mark, span) in trivia::scan(blank) {
            match mark {
                Trivia::LineEnd => {
                    line_ends += 1;
                    spaced |= line_ends > 1;
                }
                Trivia::Comma => line_ends = line_ends.min(1),
                Trivia::Comment if span.start >= last_line => leading.push(&blank[span]),
                Trivia::Comment => {
                    if line_ends == 0 && !self.out.is_empty() {
                        self.out.push(' ');
                    } else {
                        self.paragraph(spaced && started, indent);
                        started = true;
                    }
                    self.out.push_str(blank[span].trim_end());
                    (line_ends, spaced) = (0, false);
                }
            }
        }
        if gap.before_item {
            self.paragraph(spaced && started, indent);
            for comment in inner {
                self.out.push_str(comment.trim_end());
                self.new_line(indent);
            }
            leading.into_iter().for_each(|comment| self.out.extend([comment, " "]));
        }
    }

    fn paragraph(&mut self, spaced: bool, indent: &str) {
        if spaced {
            self.new_line("");
        }
        if !self.out.is_empty() {
            self.new_line(indent);
        }
    }

    fn new_line(&mut self, indent: &str) {
        self.out.extend([self.line_end, indent]);
    }
}
