//! Writes a whole document.

mod diff;
mod patch;
mod spacing;
mod tidy;
pub(crate) mod to_ron;

use super::{
    Source,
    read::{Document, FORMAT, ParsedFile},
    syntax::parser,
};
use crate::FileKind;
use to_ron::{RonItem, RonValue, WriteFields};

/// The root of a file, with its `format` first.
struct Root<'a, T>(&'a T);

impl<T: WriteFields> WriteFields for Root<'_, T> {
    fn write_fields(&self, fields: &mut Vec<RonItem>) {
        fields.push(RonItem::required("format", &FORMAT));
        self.0.write_fields(fields);
    }
}

fn to_value<T: Document>(document: &T) -> RonValue {
    RonValue::record(T::KIND.name(), &Root(document), &Root(&T::blank()))
}

pub(crate) fn to_ron<T: Document>(document: &T) -> String {
    patch::new_file(&to_value(document), "")
}

pub(crate) fn write_over<T: Document>(document: &T, original: &Source) -> Source {
    let patched = || {
        let old: T = ParsedFile::new(original).and_then(ParsedFile::into_result).ok()?;
        if old == *document {
            return Some(original.text().to_owned());
        }
        // Reading unwraps and drops parts of its syntax, so the patch needs its own.
        let root = original.parse().ok()?;
        let mut text = patch::patch(original.text(), &root, &to_value(&old), &to_value(document));
        // A file with no name is known by a field, which the edit may have emptied.
        if root.name().is_empty()
            && let Ok(edited) = parser::parse(&text)
            && FileKind::of(&edited) != Some(T::KIND)
        {
            text.insert_str(edited.head().start, T::KIND.name());
        }
        Some(text)
    };
    original.with_text(patched().unwrap_or_else(|| patch::new_file(&to_value(document), original.text())))
}
