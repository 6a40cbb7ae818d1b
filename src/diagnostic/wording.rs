//! Pieces of messages: quoted names, short numbers, lists and suggestions.

const LONGEST_QUOTE: usize = 60;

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

/// A number that is outside a range, with enough digits to show it.
pub(crate) fn outside(number: impl Copy + Into<f64> + ToString, range: crate::graph::Range) -> String {
    Some(short(number.into()))
        .filter(|short| !short.parse().is_ok_and(|short| range.contains(short)))
        .unwrap_or(number.to_string())
}

/// "a, b or c".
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
    if word.len() > 4 * LONGEST_QUOTE {
        return None;
    }
    let folded = word.trim().to_lowercase();
    let allowed = (folded.chars().count() / 3).max(1);
    let (distance, nearest) = known
        .into_iter()
        .filter(|other| other.len().abs_diff(folded.len()) <= 4 * allowed)
        .map(|other| (strsim::osa_distance(&folded, &other.to_lowercase()), other))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)?;
    let reason = if distance == 0 && word.trim() != nearest { " Letter case matters." } else { "" };
    Some(format!("did you mean {}?{reason}", quoted(nearest)))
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
    fn quotes_stay_short_and_printable() {
        assert_eq!(quoted("a\u{1b}b"), "\"a\\u{1b}b\"");
        assert_eq!(quoted(&"x".repeat(9000)).chars().count(), 63);
    }
}
