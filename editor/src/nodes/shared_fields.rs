//! The fields that several kinds of node have.

use crate::{
    document::{formula_text, knowing_nodes, likeliest_knower},
    prelude::*,
};
use affectgraph::graph::{Among, Decay, Formula, FormulaOver, Merge, Over, Per};

pub fn range(ui: &mut Ui, range: &mut Range, sentence: &str) {
    explained(ui, "Range", sentence, |ui| fields::ends(ui, "Range", &mut range.low, &mut range.high));
}

pub fn hold(ui: &mut Ui, seconds: &mut f64) {
    fields::duration(ui, "Hold", "It does not decay for this long after a push.", seconds);
}

pub fn pace(ui: &mut Ui, graph: &Graph, pace: &mut Option<String>, sentence: &str) {
    explained(ui, "Pace", sentence, |ui| fields::pick_or(ui, "Pace", "None", pace, readable(graph)));
}

pub fn other_choices<'a>(graph: &'a Graph, own: &str) -> impl Iterator<Item = &'a str> {
    nodes_of(graph, NodeKind::Choice).filter(move |other| *other != own)
}

/// The subjects over which a feeling is totalled, which suit whatever it is wired to.
pub fn subjects_of(name: &str, node: &Node) -> Among {
    match &node.body {
        Body::Formula(Formula { over: Some(FormulaOver::Known(knower)), .. }) => Among::Known(knower.clone()),
        Body::Formula(Formula { over: Some(FormulaOver::Remembered(knower)), .. }) => Among::Remembered(knower.clone()),
        Body::Sentiment(it) if (it.over, it.per) == (Over::All, Per::Subject) => Among::Known(name.to_owned()),
        _ => Among::Near,
    }
}

pub fn among_text(among: &Among) -> &'static str {
    match among {
        Among::Nobody => "No subject",
        Among::Near => "Those near",
        Among::Known(_) => "Those known",
        Among::Remembered(_) => "Those remembered",
        _ => "Whom a Choice picked",
    }
}

/// The subjects for which `formula` is worked out. `own` is the node, and `owner` ends the names of the controls.
pub fn among(ui: &mut Ui, graph: &Graph, own: &str, owner: &str, formula: &str, among: &mut Among) {
    let (before, sorts) = (among.clone(), Among::one_of_each().into_iter().map(|sort| (among_text(&sort), sort)));
    row(ui, "Among", "The subjects for which it is worked out. Each in turn is “it”.", |ui| {
        fields::variant(ui, &format!("Subjects of {owner}"), among, sorts)
    });
    let (field, is_new) = (format!("Source of subjects of {owner}"), *among != before);
    match among {
        Among::Known(node) | Among::Remembered(node) => {
            if is_new {
                let kept = before.node().filter(|node| knowing_nodes(graph).any(|name| name == *node));
                *node = kept.map_or_else(|| likeliest_knower(graph, formula_text::nodes(formula)), str::to_owned);
            }
            knower(ui, graph, &field, node);
        }
        Among::Picked(node) => {
            if is_new {
                other_choices(graph, own).next().unwrap_or_default().clone_into(node);
            }
            let tip = "The subject of this Choice's pick.";
            row(ui, "Picked by", tip, |ui| fields::pick(ui, &field, node, other_choices(graph, own)));
        }
        _ => {}
    }
    if matches!(among, Among::Remembered(_)) {
        help(ui, REMEMBERED_HELP);
    }
}

pub const REMEMBERED_HELP: &str = "It includes those who are dead or away.";

pub fn knower(ui: &mut Ui, graph: &Graph, field: &str, node: &mut String) {
    let tip = "Everyone whom this Sentiment or Memory holds something about.";
    row(ui, "Known to", tip, |ui| fields::pick(ui, field, node, knowing_nodes(graph)));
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
    let shown = if matches!(decay, Decay::Linear(_)) { tidy(half_time * 2.5) } else { half_time * 5.0 };
    #[expect(clippy::disallowed_methods, reason = "a picture need not be the same to the last bit everywhere")]
    let left = |time: f64| match decay {
        Decay::Linear(_) => (1.0 - time / half_time / 2.0).max(0.0),
        _ => (-time / half_time).exp2(),
    };
    let diagram = Diagram::over_time(ui, 84.0, "after a peak", shown, range);
    diagram.graph_of(|time| rest + (peak - rest) * left(time), Palette::of(ui).accent);
}

fn merge_help(rule: &Merge) -> &'static str {
    match rule {
        Merge::Add => "An event's push is added to the value.",
        Merge::Max => "The value or the push is kept, whichever is further from 0.",
        Merge::Mean => "The value goes halfway to an event's push.",
        Merge::Saturating => "A push counts for less, the nearer the value is to its limit.",
        Merge::Set => "The value becomes the push.",
        Merge::Scale => "The value, or what a Sentiment has learned, is multiplied by the push.",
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

pub fn memory_merge(ui: &mut Ui, rule: &mut Option<Merge>) {
    const ADDS: &str = "Add a record";
    let sentence = match rule {
        None => "Each push leaves a record. To forgive or forget, choose Scale.",
        Some(_) => "Each record about the subject is multiplied by the push. At 0 it is gone.",
    };
    let (shown, rules) = (rule.as_ref().map_or(ADDS, Merge::name), [ADDS, Merge::Scale.name()]);
    if let Some(chosen) = explained(ui, "Merge", sentence, |ui| fields::choose(ui, "Merge", shown, rules)) {
        *rule = (chosen != ADDS).then_some(Merge::Scale);
    }
}

fn merge_formula(ui: &mut Ui, rule: &mut Merge) {
    if let Merge::Formula(text) = rule {
        fields::line(ui, "Merge formula", text, ui.available_width());
    }
}
