//! Turns syntax into typed values, going on after a fault so that all of them are reported.

use crate::{
    diagnostic::{Diagnostic, Report, did_you_mean, one_of, quoted},
    format::{
        Source,
        syntax::{Bracket, Form, Item, Syntax, locate::Lines},
    },
    graph::Table,
};
use rustc_hash::FxHashSet;
use std::{cell::OnceCell, ops::Range};

/// A value that a file can spell.
pub(crate) trait FromRon: Sized {
    /// `None` means that a fault was reported.
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self>;
}

/// A value that a file spells as named fields.
pub(crate) trait ReadFields {
    /// Replaces the fields that the file gives. The others keep their defaults.
    fn read_fields(&mut self, fields: &mut Fields);
}

/// Implements [`ReadFields`] and `WriteFields` from the names of a struct's required and optional fields.
macro_rules! record {
    ($type:ty { $($required:ident),* ; $($optional:ident),* }) => {
        impl $crate::format::read::from_ron::ReadFields for $type {
            fn read_fields(&mut self, fields: &mut $crate::format::read::from_ron::Fields) {
                let Self { $($required,)* $($optional,)* } = self;
                $(fields.require(stringify!($required), $required);)*
                $(fields.optional(stringify!($optional), $optional);)*
            }
        }

        impl $crate::format::write::to_ron::WriteFields for $type {
            fn write_fields(&self, fields: &mut Vec<$crate::format::write::to_ron::RonItem>) {
                $(fields.push($crate::format::write::to_ron::RonItem::required(stringify!($required), &self.$required));)*
                $(fields.push($crate::format::write::to_ron::RonItem::optional(stringify!($optional), &self.$optional));)*
            }
        }
    };
}
pub(crate) use record;

/// Implements [`FromRon`] and `ToRon` for a [`ReadFields`] that a file spells `(field: value, …)`.
/// A name before the bracket is passed over: RON lets a program print its own type's there.
macro_rules! unnamed {
    ($type:ty, $what:literal) => {
        impl $crate::format::read::from_ron::FromRon for $type {
            fn read(
                syntax: &mut $crate::format::syntax::Syntax,
                faults: &mut $crate::format::read::from_ron::Faults,
            ) -> Option<Self> {
                if syntax.group().is_none() && syntax.name() != stringify!($type) {
                    return faults.expected(syntax, concat!($what, " in round brackets"), "write (field: value, …)");
                }
                $crate::format::read::from_ron::read_record(Self::default(), syntax, $what, faults)
            }
        }

        impl $crate::format::write::to_ron::ToRon for $type {
            fn to_value(&self) -> $crate::format::write::to_ron::RonValue {
                $crate::format::write::to_ron::RonValue::record("", self, &Self::default())
            }
        }
    };
}
pub(crate) use unnamed;

pub(crate) fn read_record<T: ReadFields>(
    mut record: T,
    syntax: &mut Syntax,
    what: &str,
    faults: &mut Faults,
) -> Option<T> {
    let mut fields = Fields::of(syntax, what, faults);
    record.read_fields(&mut fields);
    fields.finish().then_some(record)
}

/// Reports faults by their bytes.
pub(crate) struct Faults<'s> {
    pub report: Report,
    source: &'s Source,
    lines: OnceCell<Lines<'s>>,
}

impl<'s> Faults<'s> {
    pub fn new(source: &'s Source) -> Self {
        Self { report: Report::default(), source, lines: OnceCell::new() }
    }

    pub fn at(&mut self, span: Range<usize>, message: impl Into<String>, help: impl Into<String>) {
        if !self.report.is_closed() {
            let excerpt = Some(self.lines.get_or_init(|| Lines::new(self.source.text())).excerpt(span));
            self.report.push(Diagnostic { excerpt, ..Diagnostic::of_file(self.source.name(), message, help) });
        }
    }

    pub fn expected<T>(&mut self, found: &Syntax, wanted: &str, help: impl Into<String>) -> Option<T> {
        self.at(found.head(), format!("expected {wanted}, found {}", found.description()), help);
        None
    }

    /// Picks the option that `syntax` names. A near miss is reported and picked, so that its fields are checked too.
    pub fn choose<T: Clone>(
        &mut self,
        syntax: &Syntax,
        what: &str,
        options: &[T],
        name: fn(&T) -> &'static str,
    ) -> Option<T> {
        let found = syntax.name();
        if let Some(option) = options.iter().find(|option| name(option) == found) {
            return Some(option.clone());
        }
        let all = format!("write {}", one_of(options.iter().map(name)));
        if found.is_empty() {
            let quotes = if matches!(syntax.form, Form::Text(_)) { ", without quotes" } else { "" };
            return self.expected(syntax, what, all + quotes);
        }
        let hint = did_you_mean(found, options.iter().map(name));
        let meant =
            options.iter().find(|option| hint.as_ref().is_some_and(|hint| hint.contains(&quoted(name(option)))));
        self.at(syntax.head(), format!("{} is not {what}", quoted(found)), hint.unwrap_or(all));
        meant.cloned()
    }

    /// Reports the `4` of `weight: 1,4`, which reads as an entry of its own.
    fn decimal_comma(&mut self, before: &Item, item: &Item) -> bool {
        let numbers = matches!((&before.value.form, &item.value.form), (Form::Number(_), Form::Number(_)));
        let span = before.value.span.start..item.value.span.end;
        let written = &self.source.text()[span.clone()];
        let found = numbers
            && item.key.is_none()
            && written.len() < 40
            && written.split_once(',').is_some_and(|(whole, fraction)| {
                !whole.contains('.') && fraction.bytes().all(|byte| byte.is_ascii_digit())
            });
        if found {
            let thousands =
                if item.value.span.len() == 3 { format!(", or {}", written.replace(',', "")) } else { String::new() };
            let help = format!("write {}{thousands}: decimals take a point", written.replace(',', "."));
            self.at(span, "a comma ends a number, so this reads as two", help);
        }
        found
    }

    /// Keeps the items that have a key of their own, and reports the others.
    fn keep_keyed(&mut self, items: &mut Vec<Item>, example: &str) {
        let mut seen = FxHashSet::default();
        let keep: Vec<bool> = (0..items.len())
            .map(|index| {
                let item = &items[index];
                match (item.key(), &item.key) {
                    _ if self.report.is_closed() => {}
                    (Some(key), _) if seen.insert(key) => return true,
                    (Some(key), Some(syntax)) => {
                        self.at(
                            syntax.span.clone(),
                            format!("{} is given twice", quoted(key)),
                            "remove or rename one of them",
                        );
                    }
                    _ if index > 0 && self.decimal_comma(&items[index - 1], item) => {}
                    _ => self.at(item.span(), "this value has no name", format!("write {example}")),
                }
                false
            })
            .collect();
        let mut keep = keep.into_iter();
        items.retain(|_| keep.next() == Some(true));
    }

    /// The `N` numbers in round brackets.
    pub fn numbers<const N: usize>(&mut self, syntax: &mut Syntax, example: &str) -> Option<[f64; N]> {
        let head = syntax.head();
        // In (0,0,5) either comma could be the decimal one.
        let unambiguous = N == 1 || self.source.text()[syntax.span.clone()].contains(", ");
        let items = match &mut syntax.form {
            Form::Group(group) if group.bracket == Bracket::Round => &mut group.items[..],
            _ => return self.expected(syntax, "numbers in round brackets", format!("write it like {example}")),
        };
        if items.len() != N || items.iter().any(|item| item.key.is_some()) {
            if items.len() < N || !unambiguous || !items.windows(2).any(|pair| self.decimal_comma(&pair[0], &pair[1])) {
                let count = if N == 1 { "one number".into() } else { format!("{N} numbers") };
                let help = format!("write it like {example}; decimals take a point");
                self.at(head, format!("this takes {count}, with no field names"), help);
            }
            return None;
        }
        let numbers: Vec<Option<f64>> = items.iter_mut().map(|item| f64::read(&mut item.value, self)).collect();
        numbers.into_iter().collect::<Option<Vec<f64>>>()?.try_into().ok()
    }
}

/// The fields of one group, as they are taken by name.
pub(crate) struct Fields<'a, 's> {
    pub faults: &'a mut Faults<'s>,
    items: &'a mut [Item],
    what: &'a str,
    head: Range<usize>,
    known: Vec<&'static str>,
    missing: Vec<&'static str>,
    /// None of the values has a name, which is one fault and not one for each.
    positional: bool,
    whole: bool,
}

impl<'a, 's> Fields<'a, 's> {
    pub fn of(syntax: &'a mut Syntax, what: &'a str, faults: &'a mut Faults<'s>) -> Self {
        let head = syntax.head();
        let positional = syntax
            .group()
            .is_some_and(|group| !group.items.is_empty() && group.items.iter().all(|item| item.key.is_none()));
        let items = match &mut syntax.form {
            Form::Group(_) if positional => &mut [],
            Form::Group(group) => {
                if group.bracket != Bracket::Round {
                    faults.at(head.clone(), format!("{what} takes round brackets"), "write (field: value, …)");
                }
                faults.keep_keyed(&mut group.items, "the field's name and a colon before it");
                &mut group.items[..]
            }
            _ => &mut [],
        };
        Self { faults, items, what, head, known: Vec::new(), missing: Vec::new(), positional, whole: true }
    }

    /// The syntax of a field without its `Some(…)`, unless it is absent or `None`.
    fn take(&mut self, name: &'static str) -> Option<(&mut Syntax, &mut Faults<'s>)> {
        if !self.known.contains(&name) {
            self.known.push(name);
        }
        let value = &mut self.items.iter_mut().find(|item| item.key() == Some(name))?.value;
        if let Form::Group(group) = &mut value.form
            && &*group.name == "Some"
            && let [Item { key: None, .. }] = group.items[..]
        {
            *value = group.items.remove(0).value;
        }
        (!matches!(&value.form, Form::Word(word) if &**word == "None")).then_some((value, self.faults))
    }

    pub fn required<T: FromRon>(&mut self, name: &'static str) -> Option<T> {
        let value = self.take(name).map(|(syntax, faults)| T::read(syntax, faults));
        if value.is_none() {
            self.missing.push(name);
        }
        let value = value.flatten();
        self.whole &= value.is_some();
        if value.is_none() {
            // A name that is missing stays empty, and is not to be reported as unknown too.
            self.faults.report.unreadable.insert(String::new());
        }
        value
    }

    pub fn require<T: FromRon>(&mut self, name: &'static str, field: &mut T) {
        if let Some(value) = self.required(name) {
            *field = value;
        }
    }

    pub fn optional<T: FromRon>(&mut self, name: &'static str, field: &mut T) {
        if let Some(value) = self.take(name).and_then(|(syntax, faults)| T::read(syntax, faults)) {
            *field = value;
        }
    }

    /// Which of some alternative fields the file gives, or else the first. It may not give two.
    pub fn one_of<const N: usize>(&mut self, names: [&'static str; N]) -> &'static str {
        self.known.extend(names);
        let given: Vec<&str> = names.into_iter().filter(|name| self.take(name).is_some()).collect();
        if let [first, second, ..] = given[..] {
            let message = format!("{} has both `{first}` and `{second}`", self.what);
            self.faults.at(self.head.clone(), message, "keep one, and write another entry for the other");
        }
        given.first().copied().unwrap_or(names[0])
    }

    /// Reports unknown and missing fields. Returns whether every required one was read.
    pub fn finish(mut self) -> bool {
        if self.positional {
            let help = format!("write each as name: value; the fields are {}", self.known.join(", "));
            self.faults.at(self.head, format!("the values of {} need their names", self.what), help);
            return false;
        }
        for item in self.items.iter() {
            if self.faults.report.is_closed() {
                break;
            }
            let Some(key) = item.key().filter(|key| !self.known.contains(key)) else { continue };
            let hint = did_you_mean(key, self.known.iter().copied());
            // A misspelt field is one fault, not an unknown one and a missing one.
            self.missing.retain(|name| hint.as_ref().is_none_or(|hint| !hint.contains(&quoted(name))));
            let half_life = self.known.contains(&"decay") && key.replace('_', "").eq_ignore_ascii_case("halflife");
            let hint = hint.or(half_life.then(|| "write decay: HalfLife(seconds)".into()));
            let help = hint.unwrap_or_else(|| format!("its fields are {}", self.known.join(", ")));
            let start = item.span().start;
            let span = item.key.as_ref().map_or(start..start, |key| key.span.clone());
            self.faults.at(span, format!("{} has no field {}", self.what, quoted(key)), help);
        }
        for name in self.missing {
            let example = if name == "format" { "1" } else { "…" };
            self.faults.at(
                self.head.clone(),
                format!("{} needs the field `{name}`", self.what),
                format!("add {name}: {example}"),
            );
        }
        self.whole
    }
}

impl FromRon for f64 {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        match &syntax.form {
            Form::Number(number) if number.is_finite() => Some(*number),
            Form::Number(_) => {
                faults.at(syntax.head(), "NaN and infinity are not allowed", "write an ordinary number");
                None
            }
            Form::Text(_) => faults.expected(syntax, "a number", "write it without quotes, like 0.5"),
            _ => faults.expected(syntax, "a number", "write it like 0.5 or -2"),
        }
    }
}

impl FromRon for u32 {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let number = f64::read(syntax, faults)?;
        let whole = (f64::from(number as u32) == number).then_some(number as u32);
        whole.or_else(|| faults.expected(syntax, "a whole number", format!("write one from 0 to {}", u32::MAX)))
    }
}

impl FromRon for bool {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        faults.choose(syntax, "true or false", &[true, false], |value| if *value { "true" } else { "false" })
    }
}

impl FromRon for String {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        match &syntax.form {
            Form::Text(text) => Some(text.to_string()),
            Form::Word(word) => {
                faults.expected::<()>(syntax, "text", format!("put it in double quotes: {}", quoted(word)));
                Some(word.to_string())
            }
            _ => faults.expected(syntax, "text", "put it in double quotes"),
        }
    }
}

impl FromRon for (f64, f64) {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        match syntax.form {
            Form::Range(low, high) if low.is_finite() && high.is_finite() => Some((low, high)),
            _ => faults.numbers(syntax, "(0, 1)").map(Self::from),
        }
    }
}

impl<T: FromRon> FromRon for Option<T> {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        T::read(syntax, faults).map(Some)
    }
}

impl<T: FromRon> FromRon for Vec<T> {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let items = match &mut syntax.form {
            Form::Group(group) if group.bracket == Bracket::Square => &mut group.items,
            _ => return faults.expected(syntax, "a list", "put it in square brackets: [a, b]"),
        };
        // A long list may hold nothing but faults, so its length is not trusted.
        let mut list = Vec::with_capacity(items.len().min(1 << 16));
        items.retain_mut(|item| {
            if faults.report.is_closed() {
                return false;
            }
            if let Some(key) = &item.key {
                faults.at(key.head(), "the entries of a list have no names", "remove the name and its colon");
            }
            T::read(&mut item.value, faults).map(|value| list.push(value)).is_some()
        });
        Some(list)
    }
}

impl<T: FromRon> FromRon for Table<T> {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let items = match &mut syntax.form {
            Form::Group(group) if group.bracket == Bracket::Curly => &mut group.items,
            _ => return faults.expected(syntax, "names with values", "put them in curly brackets: {\"Name\": value}"),
        };
        faults.keep_keyed(items, "\"Name\": value");
        let mut table = Table::with_capacity(items.len());
        for item in items {
            if faults.report.is_closed() {
                break;
            }
            let Some(name) = item.key.as_mut().and_then(|key| String::read(key, faults)) else { continue };
            match T::read(&mut item.value, faults) {
                Some(value) => drop(table.insert(name, value)),
                None => drop(faults.report.unreadable.insert(name)),
            }
        }
        Some(table)
    }
}
