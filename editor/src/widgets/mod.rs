//! Words and numbers as several panels show and read them.

pub mod diagram;
pub mod fields;
pub mod file_dialog;
pub mod formula_field;
mod icons;
pub mod state_style;

pub use icons::{Icon, icon_button, kind_icon, paint_kind};

use crate::theme::Palette;
use affectgraph::graph::{Edge, EdgeKind, NodeKind, Range};
use egui::{RichText, Ui};
use std::path::{Path, PathBuf};

/// One sentence on what a kind of node is for.
pub fn kind_help(kind: NodeKind) -> &'static str {
    match kind {
        NodeKind::Trait => "Part of a personality: lasting, and about nothing in particular.",
        NodeKind::Signal => "A level that the game sets, such as health.",
        NodeKind::Stimulus => "A kind of event that the game sends.",
        NodeKind::Sentiment => "A lasting feeling, with one value for each subject.",
        NodeKind::Emotion => "Rises with an event, and soon fades.",
        NodeKind::Mood => "A slow summary of emotions.",
        NodeKind::Drive => "A need or a pool, which stays where it is pushed.",
        NodeKind::Memory => "Keeps a timed record of each push, which holds and then fades.",
        NodeKind::Formula => "Computed at once from other nodes, or from an event.",
        NodeKind::Fuzzy => "Computed by rules in words, such as: when this is Low, the result is High.",
        NodeKind::Label => "Names the state that other nodes are in.",
        NodeKind::Choice => "Scores options for each subject, picks the best, and can perform it.",
        _ => "",
    }
}

/// One sentence on what a kind of edge does.
pub fn edge_help(kind: EdgeKind) -> &'static str {
    match kind {
        EdgeKind::Push => "Adds to the target each second or, from a Stimulus or an appraisal, once for each event.",
        EdgeKind::Gain => "Scales everything that pushes the target.",
        EdgeKind::Rest => "Moves the level that the target returns to.",
        EdgeKind::Imprint => "Leaves a feeling toward whoever drives the source high.",
        EdgeKind::Relay => "Passes on each push that an event gives the source, in the same event.",
        _ => "",
    }
}

/// An edge's weight as a wire shows it: `+0.6`, `×1.4`, `rest −0.2`, `+0.3 actor`, `+0.2 [item]`.
pub fn weight_text(edge: &Edge) -> String {
    let sign = if edge.weight < 0.0 {
        "−"
    } else if edge.kind == EdgeKind::Gain {
        ""
    } else {
        "+"
    };
    let kind = match edge.kind {
        EdgeKind::Push => "",
        EdgeKind::Gain => "×",
        EdgeKind::Rest => "rest ",
        EdgeKind::Relay => "relay ",
        _ => "imprint ",
    };
    let role = edge.on.map(|role| format!(" {}", role.name().to_lowercase())).unwrap_or_default();
    let about = edge.about.as_ref().map(|subject| format!(" [{subject}]")).unwrap_or_default();
    format!("{kind}{sign}{}{role}{about}", affectgraph::lab::short_number(edge.weight.abs()))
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

/// `1 change`, `2 changes`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A heading within a panel.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).small().color(Palette::of(ui).weak).extra_letter_spacing(0.8));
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
