//! Reports what is wrong with a file's syntax, at the bytes where it is wrong.

use super::from_ron::FromRon;
use crate::{
    diagnostic::{Diagnostic, Report, did_you_mean, one_of, quoted},
    format::{
        Source,
        syntax::{Bracket, Form, Item, Syntax, locate::Lines},
    },
};
use rustc_hash::FxHashSet;
use std::{cell::OnceCell, ops::Range};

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

    /// Picks the option that `syntax` names. A misspelt name is reported but still picked, so that its fields are
    /// checked too.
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
    pub(super) fn keep_keyed(&mut self, items: &mut Vec<Item>, example: &str) {
        let (mut seen, mut keep) = (FxHashSet::default(), vec![false; items.len()]);
        for (index, item) in items.iter().enumerate() {
            match (item.key(), &item.key) {
                _ if self.report.is_closed() => break,
                (Some(key), _) if seen.insert(key) => keep[index] = true,
                (Some(key), Some(syntax)) => {
                    let message = format!("{} is given twice", quoted(key));
                    self.at(syntax.span.clone(), message, "remove or rename one of them");
                }
                _ if index > 0 && self.decimal_comma(&items[index - 1], item) => {}
                _ => self.at(item.span(), "this value has no name", format!("write {example}")),
            }
        }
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
