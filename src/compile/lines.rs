//! Checks the placeholders in a graph's lines, and lowers them.

use super::{
    code::RecordSubject,
    index::NodeIndex,
    plan::{Piece, Placeholder, StateLines},
};
use crate::{
    diagnostic::{Place, Report, quoted},
    graph::{
        Among, ChoiceOption, Detail, Graph, Node, Table,
        line::{Segment, segments},
    },
    limits,
};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

pub(crate) const WORDS: [&str; 7] =
    ["self", "subject", "record.actor", "record.target", "record.subject", "record.teller", "record.stimulus"];

/// By node and state.
pub(super) fn lines(
    graph: &Graph,
    details: &Table<Detail>,
    report: &mut Report,
) -> FxHashMap<(NodeIndex, u32), StateLines> {
    let mut all = FxHashMap::default();
    for (position, (name, node)) in
        graph.nodes().enumerate().filter(|(_, (_, node))| node.styles().is_some_and(|it| !it.is_empty()))
    {
        for (state, index) in node.states().into_iter().flatten().zip(0..) {
            let Some(style) = node.style(state).filter(|style| !style.lines.is_empty()) else { continue };
            let line = |(at, text): (usize, &String)| {
                let place = Place::node(name).key("states").key(state).key("lines").index(at);
                pieces(text, node, state, details, &place, report)
            };
            let (salt, lines) =
                (xxh3_64(format!("{name}/{state}").as_bytes()), style.lines.iter().enumerate().map(line).collect());
            all.insert((position.into(), index), StateLines { salt, lines });
        }
    }
    all
}

pub(crate) fn pieces(
    text: &str,
    node: &Node,
    state: &str,
    details: &Table<Detail>,
    place: &Place,
    report: &mut Report,
) -> Vec<Piece> {
    if text.len() > limits::LINE_BYTES {
        report.error(place.clone(), format!("this line is longer than {} bytes", limits::LINE_BYTES), "shorten it");
        return Vec::new();
    }
    let segments = segments(text).map_err(|fault| report.error(place.within(fault.span), fault.message, fault.help));
    let piece = |segment| match segment {
        Segment::Text(text) => (!text.is_empty()).then(|| Piece::Text(text.into())),
        Segment::Placeholder(name, span) => {
            let Some(placeholder) = placeholder(name, details) else {
                let of_details: Vec<String> = details.names().map(|detail| format!("record.{detail}")).collect();
                let known = WORDS.into_iter().chain(of_details.iter().map(String::as_str));
                let help = "write {self}, {subject}, {record.actor}, {record.target}, {record.stimulus} or {record.DETAIL}, or {{ for a brace";
                report.unknown(place.within(span), "placeholder", name, known, help);
                return None;
            };
            if let Some((lacks, help)) = node.choice().and_then(|choice| lack(choice.options.get(state), placeholder)) {
                report.error(
                    place.within(span),
                    format!("{} has no {lacks} to fill {{{name}}} from", quoted(state)),
                    help,
                );
            }
            Some(Piece::Placeholder(name.into(), placeholder))
        }
    };
    segments.into_iter().flatten().filter_map(piece).collect()
}

fn placeholder(name: &str, details: &Table<Detail>) -> Option<Placeholder> {
    match (name, name.strip_prefix("record.")) {
        ("self", _) => Some(Placeholder::Me),
        ("subject", _) => Some(Placeholder::Subject),
        (_, Some("stimulus")) => Some(Placeholder::Stimulus),
        (_, field) => {
            let detail = details.position(field?).map(|index| Placeholder::Detail(index as u32));
            detail.or(RecordSubject::named(field?).map(Placeholder::Record))
        }
    }
}

/// What a state of a Choice lacks for a placeholder, with the remedy.
fn lack(option: Option<&ChoiceOption>, placeholder: Placeholder) -> Option<(&'static str, &'static str)> {
    match (placeholder, option) {
        (Placeholder::Me, _) => None,
        (_, None) => Some(("pick", "with no pick a line can name only {self}")),
        (Placeholder::Subject, Some(option)) => {
            (option.among == Among::Nobody).then_some(("subject", "add among: Near to the option"))
        }
        (_, Some(option)) => option.recall.is_none().then_some(("record", "add recall: \"Memory\" to the option")),
    }
}
