//! The syntax tree of a RON file: values and bracketed groups, each with its byte range.

mod literal;
pub(super) mod locate;
pub(super) mod parser;
pub(super) mod trivia;

use std::ops::Range;

#[derive(Clone, Debug)]
pub(crate) struct Syntax {
    pub span: Range<usize>,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Number(f64),
    /// Written `0..1` or `0..=1`.
    Range(f64, f64),
    Text(Box<str>),
    /// A bare word: `Never`, `true`, a field's name.
    Word(Box<str>),
    Group(Box<Group>),
}

#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// The word before a round bracket. It is empty if there is none.
    pub name: Box<str>,
    /// The length of the name in the file, including the `r#` of a raw one.
    pub name_length: usize,
    pub bracket: Bracket,
    /// The offset of the byte after the opening bracket.
    pub inside: usize,
    pub items: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bracket {
    Round,
    Square,
    Curly,
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub key: Option<Syntax>,
    pub value: Syntax,
}

impl Bracket {
    pub fn opening(self) -> char {
        ['(', '[', '{'][self as usize]
    }

    pub fn closing(self) -> char {
        [')', ']', '}'][self as usize]
    }
}

impl Item {
    pub fn key(&self) -> Option<&str> {
        match &self.key.as_ref()?.form {
            Form::Text(key) | Form::Word(key) => Some(key),
            _ => None,
        }
    }

    pub fn span(&self) -> Range<usize> {
        self.key.as_ref().unwrap_or(&self.value).span.start..self.value.span.end
    }
}

impl Syntax {
    pub fn group(&self) -> Option<&Group> {
        match &self.form {
            Form::Group(group) => Some(group),
            _ => None,
        }
    }

    /// The word that it is or starts with: `Never`, `HalfLife`.
    pub fn name(&self) -> &str {
        match &self.form {
            Form::Word(word) => word,
            Form::Group(group) => &group.name,
            _ => "",
        }
    }

    /// The bytes that a message should underline: a group's name or bracket, or else all of it.
    pub fn head(&self) -> Range<usize> {
        match self.group() {
            Some(group) => self.span.start..self.span.start + group.name_length.max(1),
            None => self.span.clone(),
        }
    }

    pub fn field(&self, name: &str) -> Option<&Syntax> {
        self.group()?.items.iter().find(|item| item.key() == Some(name)).map(|item| &item.value)
    }

    /// The value in `Some(…)`.
    pub fn wrapped(&self) -> Option<&Syntax> {
        match &self.group().filter(|group| &*group.name == "Some")?.items[..] {
            [Item { key: None, value }] => Some(value),
            _ => None,
        }
    }

    /// Whether it is `None`, which means that its field is not given.
    pub fn is_none(&self) -> bool {
        matches!(&self.wrapped().unwrap_or(self).form, Form::Word(word) if &**word == "None")
    }

    /// The bytes before each item of a group, and then those before its closing bracket.
    pub fn blanks(&self) -> impl Iterator<Item = Range<usize>> {
        self.group().into_iter().flat_map(|group| {
            let starts = [group.inside].into_iter().chain(group.items.iter().map(|item| item.value.span.end));
            let ends = group.items.iter().map(|item| item.span().start).chain([self.span.end - 1]);
            starts.zip(ends).map(|(start, end)| start..end)
        })
    }

    /// Describes it for a message, as in "expected text, found a number".
    pub fn description(&self) -> String {
        match &self.form {
            Form::Number(_) => "a number".into(),
            Form::Range(..) => "a range".into(),
            Form::Text(_) => "text".into(),
            Form::Word(word) => format!("the word {}", crate::diagnostic::quoted(word)),
            Form::Group(group) => {
                let name: String = group.name.chars().take(40).collect();
                format!("{name}{}…{}", group.bracket.opening(), group.bracket.closing())
            }
        }
    }
}
