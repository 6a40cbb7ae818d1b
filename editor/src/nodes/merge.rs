//! The choice of how an event's push joins a value.

use crate::widgets::fields::{self, explained, help, row};
use affectgraph::graph::Merge;
use egui::Ui;

fn sentence(rule: &Merge) -> &'static str {
    match rule {
        Merge::Add => "An event's push is added to the value.",
        Merge::Max => "The value or the push is kept, whichever is further from 0.",
        Merge::Mean => "The value goes halfway to an event's push.",
        Merge::Saturating => "A push counts for less, the nearer the value is to its limit.",
        _ => "The new value, from old and from the push, which is new.",
    }
}

pub fn of_node(ui: &mut Ui, rule: &mut Merge) {
    explained(ui, "Merge", sentence(rule), |ui| {
        fields::variant(ui, "Merge", rule, Merge::one_of_each().into_iter().map(|rule| (rule.name(), rule)));
    });
    formula(ui, rule);
}

/// `inherited` is the target's own rule.
pub fn of_edge(ui: &mut Ui, rule: &mut Option<Merge>, inherited: &Merge) {
    let (mut chosen, blanks) = (rule.as_ref().map(|rule| rule.name().to_owned()), Merge::one_of_each());
    row(ui, "Merge", "How its push joins the value.", |ui| {
        let absent = format!("As the node: {}", inherited.name());
        fields::pick_or(ui, "Merge", &absent, &mut chosen, blanks.iter().map(|rule| rule.name()));
    });
    if chosen.as_deref() != rule.as_ref().map(Merge::name) {
        *rule = blanks.into_iter().find(|rule| Some(rule.name()) == chosen.as_deref());
    }
    help(ui, sentence(rule.as_ref().unwrap_or(inherited)));
    rule.iter_mut().for_each(|rule| formula(ui, rule));
}

fn formula(ui: &mut Ui, rule: &mut Merge) {
    if let Merge::Formula(text) = rule {
        fields::line(ui, "Merge formula", text, ui.available_width());
    }
}
