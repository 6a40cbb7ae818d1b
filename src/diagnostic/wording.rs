//! Pieces of messages: quoted names, short numbers, lists and suggestions.

use super::lookalike::{hidden_difference, same_letters};

const LONGEST_QUOTE: usize = 60;
/// After comparing this many pairs of letters, a suggestion settles for the nearest name so far.
const MOST_COMPARISONS: usize = 2_000_000;

/// Text that is cut short after some bytes.
pub(crate) fn clipped(text: &str, bytes: usize) -> String {
    if text.len() <= bytes { text.to_owned() } else { format!("{}…", &text[..text.floor_char_boundary(bytes)]) }
}

/// A user's text in quotes, cut short and without control characters.
pub(crate) fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for (count, letter) in text.chars().enumerate() {
        match letter {
            _ if count == LONGEST_QUOTE => return out + "…\"",
            _ if letter.is_control() => out.extend(letter.escape_default()),
            _ => out.push(letter),
        }
    }
    out + "\""
}

/// A number to four significant digits.
pub(crate) fn short(number: f64) -> String {
    let rounded: f64 = format!("{number:.3e}").parse().unwrap_or(number);
    if rounded != 0.0 && !(1e-5..1e9).contains(&rounded.abs()) {
        format!("{rounded:e}")
    } else {
        format!("{}", rounded + 0.0)
    }
}

/// Joins words as in "a, b or c".
pub(crate) fn one_of<T: AsRef<str>>(words: impl IntoIterator<Item = T>) -> String {
    let words: Vec<String> = words.into_iter().map(|word| word.as_ref().to_owned()).collect();
    match words.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
        None => String::new(),
    }
}

/// Names the known word nearest to `word`, if one is near enough to be what was meant.
pub(crate) fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(word, known).map(|nearest| suggestion(word, nearest))
}

pub(crate) fn suggestion(word: &str, nearest: &str) -> String {
    let folded = |text: &str| text.chars().flat_map(char::to_lowercase).collect::<String>();
    let differs_in_case = word.trim() != nearest && folded(word.trim()) == folded(nearest);
    let cause = if differs_in_case { Some("Letter case matters.".into()) } else { hidden_difference(word, nearest) };
    format!("did you mean {}?{}", quoted(nearest), cause.map_or(String::new(), |cause| format!(" {cause}")))
}

/// The known name that is most like a word, if any is like it.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > crate::limits::NAME_BYTES {
        return None;
    }
    let folded: String = word.trim().chars().flat_map(char::to_lowercase).collect();
    let (letters, mut too_far) = (Letters::of(&folded), (folded.chars().count() / 3).max(1) + 1);
    let (slack, mut compared, mut nearest) = (4 * too_far, 0, None);
    for other in known {
        if same_letters(word, other) {
            return Some(other);
        }
        if other.len().abs_diff(folded.len()) > slack || letters.least_distance(&Letters::of(other)) >= too_far {
            continue;
        }
        let distance = strsim::osa_distance(&folded, &other.chars().flat_map(char::to_lowercase).collect::<String>());
        if distance < too_far {
            (too_far, nearest) = (distance, Some(other));
        }
        compared += folded.len() * other.len();
        if too_far == 0 || compared > MOST_COMPARISONS {
            break;
        }
    }
    nearest
}

/// How often a word has each letter, in either case. That rules most names out far sooner than an edit distance.
struct Letters([i16; 64]);

impl Letters {
    fn of(word: &str) -> Self {
        let mut counts = [0; 64];
        // Letters that share a count only make the bound lower.
        word.chars().flat_map(char::to_lowercase).for_each(|letter| counts[letter as usize % 64] += 1);
        Self(counts)
    }

    /// A lower bound of the edit distance. One edit changes at most two counts, by one each.
    fn least_distance(&self, other: &Self) -> usize {
        let differences: u16 = self.0.iter().zip(other.0).map(|(own, other)| own.abs_diff(other)).sum();
        usize::from(differences).div_ceil(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_what_is_near() {
        let known = ["Fear", "Outer mood"];
        assert_eq!(did_you_mean("Faer", known).unwrap(), "did you mean \"Fear\"?");
        assert!(did_you_mean("OUTER MOOD", known).unwrap().ends_with("Letter case matters."));
        assert_eq!(did_you_mean("Joy", known), None);
    }

    #[test]
    fn finds_the_nearest_among_many_that_are_alike() {
        let known: Vec<String> = (0..20_000).map(|number| format!("Node number {number}")).collect();
        let hint = did_you_mean("Node numbr 19876", known.iter().map(String::as_str));
        assert_eq!(hint.unwrap(), "did you mean \"Node number 19876\"?");
    }

    #[test]
    fn quotes_stay_short_and_printable() {
        assert_eq!(quoted("a\u{1b}b"), "\"a\\u{1b}b\"");
        assert_eq!(quoted(&"x".repeat(9000)).chars().count(), 63);
    }
}
