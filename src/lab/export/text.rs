//! Numbers, times and names as text.

/// A number to four significant digits, for people.
pub fn short_number(number: f64) -> String {
    crate::diagnostic::short(number)
}

/// A share as a percentage that reads as none or all only if it is: `0%`, `<0.1%`, `0.4%`, `37%`, `>99.9%`.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        none_or_all @ (0.0 | 100.0) => format!("{none_or_all}%"),
        ..0.1 => "<0.1%".into(),
        middling @ 1.0..=99.0 => format!("{middling:.0}%"),
        near_an_end @ ..=99.9 => format!("{near_an_end:.1}%"),
        _ => ">99.9%".into(),
    }
}

/// Seconds as a clock shows them: `0:12`, `0:12.5`, `1:02:03`, `3d 1:02:03`, `3d`.
pub fn clock(seconds: f64) -> String {
    let hundredths = (seconds.max(0.0) * 100.0).round() as u64;
    let (hours, minutes, whole) = (hundredths / 360_000, hundredths / 6000 % 60, hundredths / 100 % 60);
    let fraction = format!(".{:02}", hundredths % 100);
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    if hours >= 24 && hundredths.is_multiple_of(8_640_000) {
        format!("{}d", hours / 24)
    } else if hours >= 24 {
        format!("{}d {}:{minutes:02}:{whole:02}{fraction}", hours / 24, hours % 24)
    } else if hours > 0 {
        format!("{hours}:{minutes:02}:{whole:02}{fraction}")
    } else {
        format!("{minutes}:{whole:02}{fraction}")
    }
}

/// Whether a spreadsheet would run this as a formula. Leading apostrophes are ignored, so that adding one can be
/// undone.
pub(crate) fn needs_apostrophe(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠', '\t', '\r'])
}

/// A name for a CSV cell, with an apostrophe before it if it would not stay text.
pub(crate) fn csv_text(text: &str) -> String {
    if needs_apostrophe(text) { format!("'{text}") } else { text.to_owned() }
}

/// Makes text safe to draw: short enough for Graphviz, and without the characters that XML forbids.
pub(crate) fn printable(text: &str) -> String {
    let is_unfit = |letter: char| letter.is_control() || matches!(letter, '\u{FFFE}' | '\u{FFFF}');
    crate::diagnostic::clipped(text, 2000).replace(is_unfit, " ")
}

/// Escapes text for SVG.
pub(crate) fn svg_text(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    #[test]
    fn percent_never_rounds_to_none_or_all() {
        let shown = [0.0, 0.0001, 0.004, 0.371, 0.996, 0.9999, 1.0].map(super::percent);
        assert_eq!(shown, ["0%", "<0.1%", "0.4%", "37%", "99.6%", ">99.9%", "100%"]);
    }

    #[test]
    fn clock_shows_only_the_parts_that_it_needs() {
        assert_eq!([0.0, 12.5, 59.999, 3723.25].map(super::clock), ["0:00", "0:12.5", "1:00", "1:02:03.25"]);
        assert_eq!([259_200.0, 90_061.0].map(super::clock), ["3d", "1d 1:01:01"]);
    }
}
