//! Writes a whole document.

mod diff;
mod patch;
mod spacing;
mod tidy;
pub(crate) mod to_ron;

use super::{
    Source,
    read::{Document, FORMAT, Reading},
};
use to_ron::{Part, SpellFields, Spelled};

/// The root of a file, with its `format` first.
struct Root<'a, T>(&'a T);

impl<T: SpellFields> SpellFields for Root<'_, T> {
    fn spell_fields(&self, fields: &mut Vec<Part>) {
        fields.push(Part::required("format", &FORMAT));
        self.0.spell_fields(fields);
    }
}

fn spell<T: Document>(document: &T) -> Spelled {
    Spelled::record(T::KIND.name(), &Root(document), &Root(&T::blank()))
}

pub(crate) fn to_ron<T: Document>(document: &T) -> String {
    patch::fresh(&spell(document), "")
}

pub(crate) fn write_over<T: Document>(document: &T, original: &Source) -> Source {
    let patched = || {
        let old: T = Reading::new(original).and_then(Reading::whole).ok()?;
        if old == *document {
            return Some(original.text().to_owned());
        }
        // Reading unwraps and drops parts of its syntax, so the patch needs its own.
        Some(patch::patch(original.text(), &original.parse().ok()?, &spell(&old), &spell(document)))
    };
    original.with_text(patched().unwrap_or_else(|| patch::fresh(&spell(document), original.text())))
}
