//! Finds the name that a cell means, however it was typed.

use super::cells::trimmed;
use crate::{
    Source,
    diagnostic::{did_you_mean, one_of, quoted},
    lab::export::text::needs_apostrophe,
};
use encoding_rs::WINDOWS_1252;
use rustc_hash::FxHashMap;
use std::cell::Cell;
use unicode_normalization::UnicodeNormalization;

/// Suggestions stop after this many bytes of names, since each searches them all.
const SEARCHED_BYTES: usize = 16 << 20;

/// Normalises a name: lower case, single spaces, accents joined to their letters, and plain dashes and apostrophes in
/// place of autocorrected ones.
pub(crate) fn fold(text: &str) -> String {
    let spaced = trimmed(text).split_whitespace().collect::<Vec<_>>().join(" ");
    String::from_iter(spaced.to_lowercase().nfc()).replace(['–', '‑', '−'], "-").replace('’', "'")
}

pub(crate) fn without_apostrophe(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_apostrophe(rest)).unwrap_or(text)
}

/// Excel shows UTF-8 without a byte order mark as Windows-1252, and then saves the letters that it shows.
fn garbled(name: &str) -> String {
    WINDOWS_1252.decode_without_bom_handling(name.as_bytes()).0.into_owned()
}

/// The reverse, for a new name that cannot be looked up. Any other text stays as it is.
pub(crate) fn ungarbled(text: &str) -> String {
    let (bytes, _, has_others) = WINDOWS_1252.encode(text);
    String::from_utf8(bytes.into_owned()).ok().filter(|_| !has_others).unwrap_or_else(|| text.to_owned())
}

/// The remedy for an unknown name, with a word on saving if its letters may have been lost.
pub(crate) fn remedy_in(source: &Source, text: &str, remedy: String) -> String {
    // Excel writes ? for each letter that its plain CSV cannot hold.
    let is_garbled = !source.is_unicode() && !text.is_ascii() || text.contains("??");
    let unicode = "if its letters are garbled, save the sheet as \"CSV UTF-8\"; otherwise";
    if is_garbled { format!("{unicode} {remedy}") } else { remedy }
}

/// Some names, by each way in which a sheet may spell them.
pub(crate) struct Spellings<'a> {
    names: Vec<&'a str>,
    folded: FxHashMap<String, Vec<&'a str>>,
    searched: Cell<usize>,
}

impl<'a> Spellings<'a> {
    /// No name may be given twice.
    pub fn new(names: impl IntoIterator<Item = &'a str>) -> Self {
        let (names, mut folded) = (Vec::from_iter(names), FxHashMap::<_, Vec<_>>::default());
        for &name in &names {
            folded.entry(fold(name)).or_default().push(name);
            if !name.is_ascii() {
                folded.entry(fold(&garbled(name))).or_default().push(name);
            }
        }
        Self { names, folded, searched: Cell::new(0) }
    }

    fn alike(&self, text: &str) -> &[&'a str] {
        self.folded.get(&fold(without_apostrophe(text))).map_or(&[], Vec::as_slice)
    }

    pub fn knows(&self, text: &str) -> bool {
        !self.alike(text).is_empty()
    }

    fn can_search(&self) -> bool {
        self.searched.get() < SEARCHED_BYTES
    }

    pub fn suggest(&self, text: &str) -> Option<String> {
        let names = self.names.iter().copied().inspect(|name| self.searched.set(self.searched.get() + name.len()));
        self.can_search().then(|| did_you_mean(without_apostrophe(text), names)).flatten()
    }

    /// Whether the text is surely none of the names, nor a misspelling of one.
    pub fn is_remark(&self, text: &str) -> bool {
        !self.knows(text) && self.can_search() && self.suggest(text).is_none()
    }

    /// The name that is spelt exactly so, or else the only one that is like it.
    pub fn get(&self, text: &str) -> Option<&'a str> {
        let alike = self.alike(text);
        alike.iter().copied().find(|name| alike.len() == 1 || *name == without_apostrophe(text))
    }

    /// The same, with a cause and a remedy if there is none. `what` says what the names are of.
    pub fn find(&self, text: &str, what: &str, remedy: &str) -> Result<&'a str, (String, String)> {
        self.get(text).ok_or_else(|| match (self.alike(text), quoted(without_apostrophe(text))) {
            ([], name) => (format!("there is no {what} named {name}"), self.suggest(text).unwrap_or(remedy.into())),
            (alike, name) => {
                let choices = one_of(alike.iter().take(5).map(|name| quoted(name)));
                (format!("{name} could be {choices}"), "spell it exactly as one of them".into())
            }
        })
    }
}
