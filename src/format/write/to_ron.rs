//! The one way to spell each value, as a tree that can be compared before it is written.

use crate::{format::syntax::Bracket, graph::Table};
use std::{borrow::Cow, fmt::Write};

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Spelled {
    Number(String),
    Word(&'static str),
    Text(String),
    Group { name: &'static str, sort: Sort, parts: Vec<Part> },
}

/// What tells the parts of a group apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sort {
    /// Fixed names, in any order.
    Record,
    /// Fixed positions.
    Tuple,
    /// Only their content.
    List,
    /// Names that the user chose.
    Table,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    /// Empty in a tuple or a list.
    pub key: Cow<'static, str>,
    pub value: Spelled,
    /// It is a field at its default, which a file need not give.
    pub left_out: bool,
}

/// A value that can be written.
pub(crate) trait Spell {
    fn spell(&self) -> Spelled;
}

/// A value that is written as named fields.
pub(crate) trait SpellFields {
    fn spell_fields(&self, fields: &mut Vec<Part>);
}

impl Part {
    pub fn required(name: &'static str, value: &(impl Spell + ?Sized)) -> Self {
        Self { key: name.into(), value: value.spell(), left_out: false }
    }

    /// A field that [`Spelled::record`] leaves out when it is at its default.
    pub fn optional(name: &'static str, value: &impl Spell) -> Self {
        Self { left_out: true, ..Self::required(name, value) }
    }

    pub fn entry(name: &str, value: &impl Spell) -> Self {
        Self { key: name.to_owned().into(), value: value.spell(), left_out: false }
    }

    pub fn write_key(&self, sort: Sort, out: &mut String) {
        match sort {
            Sort::Record => out.push_str(&self.key),
            Sort::Table => write_text(&self.key, "\\n", out),
            Sort::Tuple | Sort::List => return,
        }
        out.push_str(": ");
    }
}

impl Spelled {
    pub const NONE: Self = Self::Word("None");

    /// `blank` is what a reader starts from, and so holds the defaults.
    pub fn record<T: SpellFields>(name: &'static str, record: &T, blank: &T) -> Self {
        let (mut parts, mut defaults) = (Vec::new(), Vec::new());
        record.spell_fields(&mut parts);
        blank.spell_fields(&mut defaults);
        for (part, default) in parts.iter_mut().zip(defaults) {
            part.left_out &= part.value == default.value;
        }
        Self::Group { name, sort: Sort::Record, parts }
    }

    pub fn tuple<T: Spell>(name: &'static str, values: &[T]) -> Self {
        Self::Group { name, sort: Sort::Tuple, parts: values.iter().map(|value| Part::required("", value)).collect() }
    }

    pub fn collection(sort: Sort, parts: impl Iterator<Item = Part>) -> Self {
        Self::Group { name: "", sort, parts: parts.collect() }
    }

    pub fn parts(&self) -> &[Part] {
        match self {
            Self::Group { parts, .. } => parts,
            _ => &[],
        }
    }

    /// Writes it on one line.
    pub fn write(&self, out: &mut String) {
        match self {
            Self::Number(digits) => out.push_str(digits),
            Self::Word(word) => out.push_str(word),
            Self::Text(text) => write_text(text, "\\n", out),
            Self::Group { name, sort, parts } => {
                let bracket = match sort {
                    Sort::Record | Sort::Tuple => Bracket::Round,
                    Sort::List => Bracket::Square,
                    Sort::Table => Bracket::Curly,
                };
                out.push_str(name);
                out.push(bracket.opening());
                for (index, part) in parts.iter().filter(|part| !part.left_out).enumerate() {
                    out.push_str(if index > 0 { ", " } else { "" });
                    part.write_key(*sort, out);
                    part.value.write(out);
                }
                out.push(bracket.closing());
            }
        }
    }
}

/// Writes text in quotes, with `line_end` between its lines.
pub(super) fn write_text(text: &str, line_end: &str, out: &mut String) {
    out.push('"');
    for letter in text.chars() {
        match letter {
            '\n' => out.push_str(line_end),
            '"' | '\\' => out.extend(['\\', letter]),
            _ if letter.is_control() => drop(write!(out, "{}", letter.escape_default())),
            _ => out.push(letter),
        }
    }
    out.push('"');
}

impl Spell for f64 {
    fn spell(&self) -> Spelled {
        // A file with NaN or infinity in it could not be opened again.
        let number = if self.is_nan() || *self == 0.0 { 0.0 } else { self.clamp(Self::MIN, Self::MAX) };
        let plain = number == 0.0 || (1e-5..1e12).contains(&number.abs());
        Spelled::Number(if plain { number.to_string() } else { format!("{number:e}") })
    }
}

impl Spell for u32 {
    fn spell(&self) -> Spelled {
        Spelled::Number(self.to_string())
    }
}

impl Spell for bool {
    fn spell(&self) -> Spelled {
        Spelled::Word(if *self { "true" } else { "false" })
    }
}

impl Spell for str {
    fn spell(&self) -> Spelled {
        Spelled::Text(self.to_owned())
    }
}

impl Spell for String {
    fn spell(&self) -> Spelled {
        self.as_str().spell()
    }
}

impl Spell for (f64, f64) {
    fn spell(&self) -> Spelled {
        Spelled::tuple("", &[self.0, self.1])
    }
}

impl<T: Spell> Spell for Option<T> {
    fn spell(&self) -> Spelled {
        self.as_ref().map_or(Spelled::NONE, T::spell)
    }
}

impl<T: Spell> Spell for Vec<T> {
    fn spell(&self) -> Spelled {
        Spelled::collection(Sort::List, self.iter().map(|value| Part::required("", value)))
    }
}

impl<T: Spell> Spell for Table<T> {
    fn spell(&self) -> Spelled {
        Spelled::collection(Sort::Table, self.iter().map(|(name, value)| Part::entry(name, value)))
    }
}
