//! The fields that several kinds of node have.

use crate::prelude::*;
use affectgraph::graph::{Decay, Merge};

pub fn range(ui: &mut Ui, range: &mut Range, sentence: &str) {
    explained(ui, "Range", sentence, |ui| fields::ends(ui, "Range", &mut range.low, &mut range.high));
}

pub fn hold(ui: &mut Ui, seconds: &mut f64) {
    fields::duration(ui, "Hold", "It does not decay for this long after a push.", seconds);
}

pub fn decay(ui: &mut Ui, decay: &mut Decay, range: Range, rest: f64) {
    let peak = if range.high - rest >= rest - range.low { range.high } else { range.low };
    let distance = (peak - rest).abs().max(POSITIVE.low);
    // Changing the kind of decay keeps the time in which half of a peak goes.
    let half_time = match *decay {
        Decay::HalfLife(seconds) => seconds,
        Decay::Linear(rate) => distance / 2.0 / rate,
        _ => 10.0,
    };
    let tidy = |number: f64| POSITIVE.clamp(short_number(number).parse().unwrap_or(number));
    let sorts = [
        ("Half-life", Decay::HalfLife(tidy(half_time))),
        ("Linear", Decay::Linear(tidy(distance / 2.0 / half_time))),
        ("Never", Decay::Never),
    ];
    row(ui, "Decay", "How it returns to rest.", |ui| fields::variant(ui, "Decay", decay, sorts));
    match decay {
        Decay::HalfLife(seconds) => explained(ui, "Half-life", "Half of the way back to rest takes this long.", |ui| {
            fields::seconds(ui, "Half-life", seconds, POSITIVE);
        }),
        Decay::Linear(rate) => explained(ui, "Rate", "It moves toward rest at this steady pace.", |ui| {
            fields::number(ui, "Rate", rate, *rate * 2.0, POSITIVE);
            ui.weak("a second");
        }),
        _ => return help(ui, "It stays where it is pushed."),
    }
    let shown = tidy(half_time * if matches!(decay, Decay::Linear(_)) { 2.5 } else { 5.0 });
    #[expect(clippy::disallowed_methods, reason = "a picture need not be the same to the last bit everywhere")]
    let left = |time: f64| match decay {
        Decay::Linear(_) => (1.0 - time / half_time / 2.0).max(0.0),
        _ => (-time / half_time).exp2(),
    };
    let diagram = Diagram::new(ui, 84.0, "seconds after a peak", Range::new(0.0, shown), range);
    diagram.graph_of(|time| rest + (peak - rest) * left(time), Palette::of(ui).accent);
}

fn merge_help(rule: &Merge) -> &'static str {
    match rule {
        Merge::Add => "An event's push is added to the value.",
        Merge::Max => "The value or the push is kept, whichever is further from 0.",
        Merge::Mean => "The value goes halfway to an event's push.",
        Merge::Saturating => "A push counts for less, the nearer the value is to its limit.",
        _ => "The new value, from old and from the push, which is new.",
    }
}

pub fn merge(ui: &mut Ui, rule: &mut Merge) {
    let rules = Merge::one_of_each().into_iter().map(|rule| (rule.name(), rule));
    explained(ui, "Merge", merge_help(rule), |ui| fields::variant(ui, "Merge", rule, rules));
    merge_formula(ui, rule);
}

pub fn edge_merge(ui: &mut Ui, rule: &mut Option<Merge>, inherited: &Merge) {
    let (mut chosen, blanks) = (rule.as_ref().map(|rule| rule.name().to_owned()), Merge::one_of_each());
    row(ui, "Merge", "How its push joins the value.", |ui| {
        let absent = format!("As the node: {}", inherited.name());
        fields::pick_or(ui, "Merge", &absent, &mut chosen, blanks.iter().map(|rule| rule.name()));
    });
    if chosen.as_deref() != rule.as_ref().map(Merge::name) {
        *rule = blanks.into_iter().find(|rule| Some(rule.name()) == chosen.as_deref());
    }
    help(ui, merge_help(rule.as_ref().unwrap_or(inherited)));
    if let Some(rule) = rule {
        merge_formula(ui, rule);
    }
}

fn merge_formula(ui: &mut Ui, rule: &mut Merge) {
    if let Merge::Formula(text) = rule {
        fields::line(ui, "Merge formula", text, ui.available_width());
    }
}
