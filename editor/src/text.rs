//! Words and numbers as the editor shows and reads them.

use affectgraph::{
    Diagnostics,
    graph::{Edge, EdgeKind, Merge, Range},
    lab::short_number,
};
use std::path::{Path, PathBuf};

pub fn edge_help(kind: EdgeKind) -> &'static str {
    match kind {
        EdgeKind::Push => "Adds to the target each second or, from a Stimulus or an appraisal, once for each event.",
        EdgeKind::Gain => "Scales everything that pushes the target.",
        EdgeKind::Rest => "Moves the level that the target returns to, or adds to a Formula's value.",
        EdgeKind::Imprint => "Leaves a feeling toward whoever drives the source high.",
        EdgeKind::Relay => "Passes on each push that an event gives the source, in the same event.",
        _ => "",
    }
}

/// An edge's weight as a wire shows it: `+0.6`, `×1.4`, `rest −0.2`, `+0.3 actor`, `+0.2 [item]`, `set 0`, `+0.4 if`.
pub fn weight_text(edge: &Edge) -> String {
    let plus = if edge.kind == EdgeKind::Gain || edge.merge.as_ref().is_some_and(Merge::replaces) { "" } else { "+" };
    let sign = if edge.weight < 0.0 { "−" } else { plus };
    let kind = match edge.kind {
        EdgeKind::Push => "",
        EdgeKind::Gain => "×",
        EdgeKind::Rest => "rest ",
        EdgeKind::Relay => "relay ",
        _ => "imprint ",
    };
    let role = edge.on.map(|role| format!(" {}", role.name().to_lowercase())).unwrap_or_default();
    let about = edge.about.as_ref().map(|subject| format!(" [{subject}]")).unwrap_or_default();
    let merge = match edge.merge {
        Some(Merge::Set) => "set ",
        Some(Merge::Scale) => "scale ",
        _ => "",
    };
    let only = if edge.only.is_some() { " if" } else { "" };
    format!("{kind}{merge}{sign}{}{role}{about}{only}", short_number(edge.weight.abs()))
}

/// What tells an edge from another of its kind between the same nodes, as in " about item if Anger > 0.5".
pub fn edge_qualifiers(edge: &Edge) -> String {
    let parts = [("about", &edge.about), ("if", &edge.only)].into_iter();
    parts.filter_map(|(word, text)| Some(format!(" {word} {}", text.as_ref()?))).collect()
}

/// The weight at which an edge changes nothing.
pub fn neutral_weight(edge: &Edge) -> f64 {
    if edge.merge == Some(Merge::Scale) { 1.0 } else { edge.kind.neutral_weight() }
}

/// A value, with as many decimals as its range makes worth reading.
pub fn value_text(value: f32, range: Option<Range>) -> String {
    let span = range.map_or(f64::from(value.abs()).max(1.0), Range::span);
    let decimals = (2.0 - span.log10().floor()).clamp(0.0, 6.0) as usize;
    let decimals = if (100.0..1000.0).contains(&span) { 1 } else { decimals };
    let text = format!("{:.decimals$}", value.abs());
    if value < 0.0 && text.contains(|digit| ('1'..='9').contains(&digit)) { format!("−{text}") } else { text }
}

/// A state with the subject of its pick, if it has one: `Eat · Apple`.
pub fn state_text(state: &str, subject: Option<&str>) -> String {
    subject.map_or_else(|| state.to_owned(), |subject| format!("{state} · {subject}"))
}

/// A number as a person types it: with a decimal comma, a typographic minus or a leading × too.
pub fn parse_number(text: &str) -> Option<f64> {
    let plain = text.trim().trim_start_matches(['×', 'x', '*']).replace(',', ".").replace('−', "-");
    plain.trim().parse().ok().filter(|number: &f64| number.abs() <= affectgraph::limits::MAGNITUDE)
}

/// A node with the subject toward whom it is read, if it has one: `Trust toward Bo`.
pub fn toward_text(node: &str, subject: Option<&str>) -> String {
    subject.map_or_else(|| node.to_owned(), |subject| format!("{node} toward {subject}"))
}

/// The seconds that stand for "for ever": over 30,000 years.
pub const FOR_EVER: f64 = 1e12;

/// A length of time as a person types it: seconds, numbers with units such as `3 days` or `1h 30 min`, a clock's `1:30`,
/// or `for ever`.
pub fn parse_seconds(text: &str) -> Option<f64> {
    const UNITS: [(&str, f64); 8] = [
        ("seconds", 1.0),
        ("secs", 1.0),
        ("minutes", 60.0),
        ("mins", 60.0),
        ("hours", 3600.0),
        ("hrs", 3600.0),
        ("days", 86_400.0),
        ("weeks", 604_800.0),
    ];
    let clock = |text: &str| text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + parse_number(part)?));
    let text = text.to_lowercase();
    if ["forever", "forgood"].contains(&text.replace(' ', "").as_str()) {
        return Some(FOR_EVER);
    }
    let (mut rest, mut seconds) = (text.trim(), 0.0);
    // An `e` belongs to a number, as in 1e3.
    while let Some(start) = rest.find(|letter: char| letter.is_alphabetic() && letter != 'e') {
        let after = rest[start..].trim_start_matches(char::is_alphabetic);
        let (_, length) = UNITS.iter().find(|(name, _)| name.starts_with(&rest[start..rest.len() - after.len()]))?;
        seconds += parse_number(&rest[..start])? * length;
        rest = after.trim_start_matches([' ', ',']);
        if rest.is_empty() {
            return Some(seconds);
        }
    }
    Some(seconds + clock(rest)?)
}

/// A length of time in the units that suit it: `90 s`, `5 min`, `1.5 h`, `3 days`, `2 min 7.5 s`.
pub fn duration_text(seconds: f64) -> String {
    if seconds >= FOR_EVER {
        return "for ever".into();
    }
    let units = [(86_400.0, 86_400.0, "days"), (3600.0, 3600.0, "h"), (120.0, 60.0, "min")];
    let Some((_, length, unit)) = units.into_iter().find(|(least, ..)| seconds >= *least) else {
        return format!("{} s", significant(seconds, 9));
    };
    let count = if (seconds * 2.0) % length == 0.0 { seconds / length } else { (seconds / length).floor() };
    let (unit, rest) = (if (count, unit) == (1.0, "days") { "day" } else { unit }, seconds - count * length);
    if rest < 1e-6 {
        format!("{count} {unit}")
    } else {
        format!("{count} {unit} {}", duration_text((rest * 1e6).round() / 1e6))
    }
}

/// `1 change`, `2 changes`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A path as a shell would read it: `~` is the home folder, and quotes from a file manager are dropped.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    path.strip_prefix("~").ok().zip(std::env::home_dir()).map_or(path.to_owned(), |(rest, home)| home.join(rest))
}

/// A number rounded to this many significant digits, as a person would round it.
pub fn significant(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}

/// The nearest number that is a round hundredth or so of a range.
pub fn rounded(value: f64, range: Range) -> f64 {
    let decimals = (2.0 - range.span().log10().floor()).clamp(0.0, 15.0);
    egui::emath::round_to_decimals(value, decimals as usize) + 0.0
}

/// A number to four digits. One too small to write out has an exponent.
pub fn number_text(number: f64) -> String {
    let tiny = number != 0.0 && number.abs() < 1e-5;
    if tiny { format!("{number:.1e}") } else { short_number(number + 0.0) }.replace('-', "−")
}

pub fn signed(number: f64) -> String {
    format!("{}{}", if number > 0.0 { "+" } else { "" }, number_text(number))
}

pub fn first_fault(faults: &Diagnostics) -> String {
    faults.iter().next().map(|fault| format!("{}; {}", fault.message(), fault.help())).unwrap_or_default()
}

/// How far along a range a value lies, from 0 to 1.
pub fn share_of(range: Range, value: f64) -> f32 {
    ((value - range.low) / range.span().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0) as f32
}

#[cfg(test)]
mod tests {
    use super::{duration_text, parse_seconds};

    #[test]
    fn times_are_shown_in_their_units_and_read_back() {
        let cases = [
            (0.25, "0.25 s"),
            (90.0, "90 s"),
            (127.5, "2 min 7.5 s"),
            (5400.0, "1.5 h"),
            (4800.0, "1 h 20 min"),
            (86_400.0, "1 day"),
            (262_800.0, "3 days 1 h"),
        ];
        for (seconds, text) in cases {
            assert_eq!((duration_text(seconds).as_str(), parse_seconds(text)), (text, Some(seconds)));
        }
        let typed = ["1:30", "2d 1:00:00", "1H30m", "0,5 min", "1e3", "3 moons", "days"].map(parse_seconds);
        assert_eq!(typed, [Some(90.0), Some(176_400.0), Some(5400.0), Some(30.0), Some(1000.0), None, None]);
    }
}
