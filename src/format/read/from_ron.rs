//! Turns syntax into numbers, text, lists and tables. Reading goes on after a fault, so that all are reported.

use super::faults::Faults;
use crate::{
    diagnostic::quoted,
    format::syntax::{Bracket, Form, Syntax},
    graph::Table,
};

/// A value that can be read from a file.
pub(crate) trait FromRon: Sized {
    /// `None` means that a fault was reported.
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self>;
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
        // The capacity is capped, because a huge list may hold nothing but faults.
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
