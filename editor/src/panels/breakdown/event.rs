//! What an event did to one participant: each appraisal with its terms, and then each push.

use super::{Breakdown, INDENT};
use crate::prelude::*;
use affectgraph::{
    graph::{EdgeKind, Merge, spell_in_formula},
    lab::{Appraised, Clause, Delivery, Firing, Impact},
};
use egui::CollapsingHeader;

/// An event with long lists of subjects has thousands of appraisals and pushes.
const MOST_LISTED: usize = 100;

/// The node that a term reads, unless that is in another character.
pub fn input_of<'a>(term: &str, inputs: &'a [String]) -> Option<&'a String> {
    let follows_a_name = |rest: &str| rest.is_empty() || rest.starts_with('[') || rest.starts_with(" is ");
    inputs.iter().find(|input| term.strip_prefix(&spell_in_formula(input)).is_some_and(follows_a_name))
}

impl Breakdown<'_> {
    /// Appraisals that came to 0 are folded away, except the `selected` one.
    pub fn delivery(&mut self, delivery: &Delivery, selected: Option<&str>) {
        let (applied, idle): (Vec<_>, Vec<_>) =
            delivery.appraisals.iter().partition(|it| it.value != 0.0 || selected == Some(&it.node));
        if !delivery.appraisals.is_empty() {
            section(self.ui, "Appraisals");
            self.fold("applied", true, &applied);
            self.fold("came to 0", false, &idle);
            section(self.ui, "Pushes");
        }
        delivery.pushes.iter().take(MOST_LISTED).for_each(|push| self.impact(push));
        and_more(self.ui, delivery.pushes.len(), MOST_LISTED);
        for link in delivery.skipped.iter().filter_map(|edge| self.graph.edge(*edge)) {
            let caption = self.plain(link.to, "", "skipped".into());
            self.link(caption, link.to);
            self.note(format!("only if {}", link.edge.only.as_deref().unwrap_or_default()));
        }
        if delivery.pushes.is_empty() {
            self.ui.weak("This event pushes nothing in them.");
        }
    }

    fn fold(&mut self, title: &str, open: bool, all: &[&Appraised]) {
        if !all.is_empty() {
            let header = CollapsingHeader::new(format!("{} {title}", all.len())).id_salt(title).default_open(open);
            self.folded(header, |inside| inside.appraisals(all));
        }
    }

    pub fn appraisals(&mut self, all: &[&Appraised]) {
        all.iter().take(MOST_LISTED).for_each(|appraised| self.appraised(appraised));
        and_more(self.ui, all.len(), MOST_LISTED);
    }

    fn appraised(&mut self, appraised: &Appraised) {
        let Some(node) = self.graph.node(&appraised.node) else { return };
        let mut title = appraised.node.clone();
        if !appraised.subjects.is_empty() {
            title += &format!(" for {}", appraised.subjects.join(", "));
        }
        let result = RichText::new(number_text(appraised.value.into())).strong();
        let caption = self.line(0.0, RichText::new(title).strong(), "", result);
        self.link(caption, &appraised.node);
        if let Body::Formula(formula) = &node.body {
            self.indented(RichText::new(&formula.is).monospace().size(10.5));
        }
        let inputs = node.inputs();
        for (text, value) in &appraised.terms {
            let caption =
                self.line(INDENT, RichText::new(text).weak(), "", RichText::new(number_text((*value).into())).weak());
            if let Some(input) = input_of(text, &inputs) {
                self.link(caption, input);
            }
        }
        if node.kind() == NodeKind::Fuzzy {
            self.rules(&appraised.rules);
        }
        self.ui.add_space(4.0);
    }

    pub fn rules(&mut self, rules: &[Firing]) {
        for rule in rules {
            self.line(INDENT, format!("Rule gives {}", rule.then).into(), "", number_text(rule.strength).into());
            let clause = |Clause { input, set, degree, .. }: &_| format!("{input} is {set} ({})", number_text(*degree));
            self.note(format!("when {}", Vec::from_iter(rule.when.iter().map(clause)).join(" and ")));
        }
        if rules.is_empty() {
            self.note("No rule applies.".into());
        }
    }

    fn impact(&mut self, push: &Impact) {
        let Some(link) = self.graph.edge(push.edge) else { return };
        let target = self.graph.node(link.to);
        let is_memory = self.graph.kind(link.to) == Some(NodeKind::Memory);
        let word = if is_memory { "about" } else { "toward" };
        let caption = push.about.as_ref().map_or(link.to.to_owned(), |subject| format!("{} {word} {subject}", link.to));
        let rule = link.edge.merge.as_ref().or(target.and_then(Node::merge));
        let caption = match rule {
            Some(Merge::Set) => self.plain(&caption, "", format!("= {}", number_text(push.amount))),
            Some(Merge::Scale) => self.plain(&caption, "", format!("×{}", number_text(push.amount))),
            _ => self.change(&caption, "", push.amount),
        };
        self.link(caption, link.to);
        let source = match link.edge.kind {
            EdgeKind::Relay => format!("the push into {}", link.from),
            _ if self.graph.kind(link.from) == Some(NodeKind::Stimulus) => "intensity".into(),
            _ => link.from.into(),
        };
        let [weight, intensity, gain] = [push.weight, push.intensity, push.gain].map(number_text);
        let gain =
            if self.graph.kind(link.to) == Some(NodeKind::Trait) { String::new() } else { format!(" × gain {gain}") };
        self.note(format!("weight {weight} × {source} {intensity}{gain}"));
        if let Some(only) = &link.edge.only {
            self.note(format!("only if {only}"));
        }
        let (before, after) = (f64::from(push.before), f64::from(push.after));
        let (range, sum) = (target.and_then(Node::range).unwrap_or_default(), before + push.amount);
        let how = match rule {
            Some(Merge::Scale) if is_memory => ", scaling its records".into(),
            _ if is_memory => ", with a new record".into(),
            Some(Merge::Formula(text)) => format!(", merged by {text}"),
            Some(rule) if *rule != Merge::Add => format!(", merged by {}", rule.name()),
            _ if !range.contains(sum) && number_text(sum) != number_text(after) => ", clamped".into(),
            _ => String::new(),
        };
        self.note(format!("from {} to {}{how}", number_text(before), number_text(after)));
    }
}
