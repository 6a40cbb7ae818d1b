//! Turns values into a tree of RON, which can be compared with another before it is written.

use crate::{format::syntax::Bracket, graph::Table};
use std::{borrow::Cow, fmt::Write};

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum RonValue {
    Number(String),
    Word(&'static str),
    Text(String),
    Group { name: &'static str, kind: GroupKind, parts: Vec<RonItem> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GroupKind {
    /// Written `(field: value)`. Its items are known by their fixed names, in any order.
    Record,
    /// Written `(a, b)`. Its items are known by their positions.
    Tuple,
    /// Written `[a, b]`. Its items are known only by their content.
    List,
    /// Written `{"Name": value}`. Its items are known by names that the user chose.
    Table,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct RonItem {
    /// Empty in a tuple or a list.
    pub key: Cow<'static, str>,
    pub value: RonValue,
    /// Whether it is a field at its default, which a file need not give.
    pub left_out: bool,
}

/// A value that can be written.
pub(crate) trait ToRon {
    fn to_value(&self) -> RonValue;
}

/// A value that is written as named fields.
pub(crate) trait WriteFields {
    fn write_fields(&self, fields: &mut Vec<RonItem>);
}

impl RonItem {
    pub fn required(name: &'static str, value: &(impl ToRon + ?Sized)) -> Self {
        Self { key: name.into(), value: value.to_value(), left_out: false }
    }

    /// A field that [`RonValue::record`] leaves out when it is at its default.
    pub fn optional(name: &'static str, value: &impl ToRon) -> Self {
        Self { left_out: true, ..Self::required(name, value) }
    }

    pub fn entry(name: &str, value: &impl ToRon) -> Self {
        Self { key: name.to_owned().into(), value: value.to_value(), left_out: false }
    }

    pub fn write_key(&self, kind: GroupKind, out: &mut String) {
        match kind {
            GroupKind::Record => out.push_str(&self.key),
            GroupKind::Table => write_text(&self.key, "\\n", out),
            GroupKind::Tuple | GroupKind::List => return,
        }
        out.push_str(": ");
    }
}

impl RonValue {
    pub const NONE: Self = Self::Word("None");

    /// Optional fields that are the same in `blank`, which holds the defaults, are marked as left out.
    pub fn record<T: WriteFields>(name: &'static str, record: &T, blank: &T) -> Self {
        let (mut parts, mut defaults) = (Vec::new(), Vec::new());
        record.write_fields(&mut parts);
        blank.write_fields(&mut defaults);
        for (part, default) in parts.iter_mut().zip(defaults) {
            part.left_out &= part.value == default.value;
        }
        Self::Group { name, kind: GroupKind::Record, parts }
    }

    pub fn tuple<T: ToRon>(name: &'static str, values: &[T]) -> Self {
        Self::Group {
            name,
            kind: GroupKind::Tuple,
            parts: values.iter().map(|value| RonItem::required("", value)).collect(),
        }
    }

    pub fn collection(kind: GroupKind, parts: impl Iterator<Item = RonItem>) -> Self {
        Self::Group { name: "", kind, parts: parts.collect() }
    }

    pub fn parts(&self) -> &[RonItem] {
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
            Self::Group { name, kind, parts } => {
                let bracket = match kind {
                    GroupKind::Record | GroupKind::Tuple => Bracket::Round,
                    GroupKind::List => Bracket::Square,
                    GroupKind::Table => Bracket::Curly,
                };
                out.push_str(name);
                out.push(bracket.opening());
                for (index, part) in parts.iter().filter(|part| !part.left_out).enumerate() {
                    out.push_str(if index > 0 { ", " } else { "" });
                    part.write_key(*kind, out);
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

impl ToRon for f64 {
    fn to_value(&self) -> RonValue {
        // A file with NaN or infinity in it could not be opened again.
        let number = if self.is_nan() || *self == 0.0 { 0.0 } else { self.clamp(Self::MIN, Self::MAX) };
        let plain = number == 0.0 || (1e-5..1e12).contains(&number.abs());
        RonValue::Number(if plain { number.to_string() } else { format!("{number:e}") })
    }
}

impl ToRon for u32 {
    fn to_value(&self) -> RonValue {
        RonValue::Number(self.to_string())
    }
}

impl ToRon for bool {
    fn to_value(&self) -> RonValue {
        RonValue::Word(if *self { "true" } else { "false" })
    }
}

impl ToRon for str {
    fn to_value(&self) -> RonValue {
        RonValue::Text(self.to_owned())
    }
}

impl ToRon for String {
    fn to_value(&self) -> RonValue {
        self.as_str().to_value()
    }
}

impl ToRon for (f64, f64) {
    fn to_value(&self) -> RonValue {
        RonValue::tuple("", &[self.0, self.1])
    }
}

impl<T: ToRon> ToRon for Option<T> {
    fn to_value(&self) -> RonValue {
        self.as_ref().map_or(RonValue::NONE, T::to_value)
    }
}

impl<T: ToRon> ToRon for Vec<T> {
    fn to_value(&self) -> RonValue {
        RonValue::collection(GroupKind::List, self.iter().map(|value| RonItem::required("", value)))
    }
}

impl<T: ToRon> ToRon for Table<T> {
    fn to_value(&self) -> RonValue {
        RonValue::collection(GroupKind::Table, self.iter().map(|(name, value)| RonItem::entry(name, value)))
    }
}
