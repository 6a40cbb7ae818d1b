//! Differences between names that the eye cannot see.

use super::quoted;
use unicode_normalization::UnicodeNormalization;

/// Whether two names are the same letters, whether or not their accents are stored apart.
pub(super) fn same_letters(one: &str, other: &str) -> bool {
    !one.is_ascii() && !other.is_ascii() && one.nfd().eq(other.nfd())
}

pub(crate) fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}')
        || matches!(letter, '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}')
}

pub(crate) fn is_curly_quote(letter: char) -> bool {
    matches!(letter, '‘'..='‟' | '´' | '′' | '″' | '«' | '»')
}

/// A character for a message: in quotes, or by its number if it would not show.
pub(crate) fn quoted_char(letter: char) -> String {
    if is_invisible(letter) {
        format!("an invisible character, {}", number(letter))
    } else {
        quoted(&letter.to_string())
    }
}

fn number(letter: char) -> String {
    format!("U+{:04X}", u32::from(letter))
}

/// Says how a typed name differs from a known one, if they may look the same.
pub(super) fn hidden_difference(typed: &str, known: &str) -> Option<String> {
    if typed != known && same_letters(typed, known) {
        let apart = if typed.chars().count() > known.chars().count() { "this name" } else { "that name" };
        return Some(format!("They look alike, but in {apart} an accent is a character of its own: copy the name."));
    }
    let [ours, theirs] = [typed, known].map(|name| name.chars().map(Some).chain([None]));
    let (ours, theirs) = ours.zip(theirs).find(|(ours, theirs)| ours != theirs)?;
    [("This", ours, theirs), ("That", theirs, ours)].into_iter().find_map(|(whose, odd, plain)| {
        let what = match (odd?, plain) {
            (odd, _) if is_invisible(odd) => "an invisible character",
            (odd, Some(' ')) if odd.is_whitespace() => "a special space",
            (odd, Some('\'' | '"')) if is_curly_quote(odd) => "a curly quote",
            ('‐'..='―' | '−', Some('-')) => "a dash for the hyphen",
            ('\u{370}'..='\u{52F}', Some('A'..='Z' | 'a'..='z')) => "a Greek or Cyrillic letter",
            _ => return None,
        };
        Some(format!("{whose} name holds {what}, {}.", number(odd?)))
    })
}
