//! Reads the named fields of a record, and reports those that are unknown or missing.

use super::{faults::Faults, from_ron::FromRon};
use crate::{
    diagnostic::{did_you_mean, quoted},
    format::syntax::{Bracket, Form, Item, Syntax},
};
use std::ops::Range;

/// A value that is read from named fields.
pub(crate) trait ReadFields {
    /// Replaces the fields that the file gives. The others keep their defaults.
    fn read_fields(&mut self, fields: &mut Fields);
}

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

/// The fields of one group, as they are taken by name.
pub(crate) struct Fields<'a, 's> {
    pub faults: &'a mut Faults<'s>,
    items: &'a mut [Item],
    what: &'a str,
    head: Range<usize>,
    known: Vec<&'static str>,
    missing: Vec<&'static str>,
    /// Whether no value has a name. That is reported once, and not for each value.
    positional: bool,
    whole: bool,
}

impl<'a, 's> Fields<'a, 's> {
    pub fn of(syntax: &'a mut Syntax, what: &'a str, faults: &'a mut Faults<'s>) -> Self {
        let head = syntax.head();
        let given = syntax.group().map_or(&[][..], |group| &group.items);
        let positional = !given.is_empty() && given.iter().all(|item| item.key.is_none());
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
            // A missing name is left empty, and this keeps the empty name from being reported as unknown too.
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
    #[cfg(feature = "lab")]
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
            let message = format!("{} needs the field `{name}`", self.what);
            self.faults.at(self.head.clone(), message, format!("add {name}: {example}"));
        }
        self.whole
    }
}
