//! Checks the options of each Choice, and the nodes that they name. Their scores are checked with the other formulas.

use super::States;
use crate::{
    diagnostic::{Place, Report, quoted},
    graph::{Among, Body, Choice, ChoiceOption, Detail, Graph, Node, NodeKind, Per},
    limits,
};

pub(crate) fn choices(graph: &Graph, report: &mut Report) {
    for (name, node) in graph.nodes() {
        if let Some(choice) = node.choice()
            && let Some(states) = States::of(node)
        {
            Check { graph, report }.choice(choice, &states, &Place::node(name));
        }
    }
}

/// The help text for an option that performs a Stimulus with a subject detail, which a Choice cannot give.
pub(crate) fn subject_advice(option: &ChoiceOption, detail: &str) -> String {
    let among = if option.among == Among::Nobody { "add among: Near to the option, " } else { "" };
    format!(
        "the option's subject is the event's target: {among}remove the detail, and write target for {detail} in \
         formulas and in `about`; or let the game send the event"
    )
}

struct Check<'a> {
    graph: &'a Graph,
    report: &'a mut Report,
}

impl<'a> Check<'a> {
    fn choice(&mut self, choice: &Choice, states: &States, place: &Place) {
        super::not_negative(choice.every, place, "every", self.report);
        super::not_negative(choice.commitment, place, "commitment", self.report);
        super::not_negative(choice.randomness, place, "randomness", self.report);
        if choice.options.is_empty() {
            let help = "add one, such as \"Wait\": (score: \"0.1\")";
            self.report.error(place.key("options"), "this Choice has no options", help);
        }
        if choice.options.len() >= limits::STATES {
            let message = format!("this Choice has more than {} states", limits::STATES);
            return self.report.error(place.key("options"), message, "split it into several Choices");
        }
        let unfit = |state: &&str| state.trim().is_empty() || state.contains(char::is_control);
        states.check_lengths(place.key("options"), self.report);
        if let Some(state) = states.names().find(unfit) {
            let field = if state == choice.otherwise { "otherwise" } else { "options" };
            self.report.error(place.key(field), "a state has no name, or a control character in it", "rename it");
        }
        if choice.options.get(&choice.otherwise).is_some() {
            let message = format!("{} names both an option and the state with no pick", quoted(&choice.otherwise));
            let help = "rename it, or give another `otherwise`";
            self.report.error(place.key("options").key(&choice.otherwise).name(), message, help);
        }
        for (index, other) in choice.yields_to.iter().enumerate() {
            self.node(other, place.key("yields_to").index(index), "a Choice", |kind| kind == NodeKind::Choice);
        }
        for state in choice.states.names() {
            states.check_use(state, place.key("states").key(state).name(), self.report);
        }
        for (name, option) in choice.options.iter() {
            self.option(option, &place.key("options").key(name));
        }
    }

    fn option(&mut self, option: &ChoiceOption, place: &Place) {
        super::not_negative(option.lasts, place, "lasts", self.report);
        super::not_negative(option.cooldown, place, "cooldown", self.report);
        match &option.among {
            Among::Known(name) => {
                let node = self.node(name, place.key("among"), "a Sentiment or a Memory", NodeKind::has_subjects);
                if node.is_some_and(|node| matches!(&node.body, Body::Sentiment(it) if it.per == Per::Tags)) {
                    let message = format!("{} is kept for each set of tags, so it knows no one subject", quoted(name));
                    self.report.error(place.key("among"), message, "write among: Near, and read it in the score");
                }
            }
            Among::Picked(name) => _ = self.node(name, place.key("among"), "a Choice", |kind| kind == NodeKind::Choice),
            Among::Nobody if option.exclusive => {
                let help = "add among: Near, or remove `exclusive`";
                self.report.error(place.key("exclusive"), "this option has no subject to keep from others", help);
            }
            Among::Nobody | Among::Near => {}
        }
        let Some(name) = &option.perform else {
            if option.witnessed {
                let message = "this option sends no event to be witnessed";
                self.report.error(place.key("witnessed"), message, "add `perform`, or remove `witnessed`");
            }
            return;
        };
        let stimulus = self.node(name, place.key("perform"), "a Stimulus", |kind| kind == NodeKind::Stimulus);
        let needed = |(_, kind): &(&str, &Detail)| matches!(kind, Detail::Subject | Detail::Number(None));
        if let Some((detail, kind)) = stimulus.and_then(|node| node.details().find(needed)) {
            let message = format!("{} needs the detail {}, which a Choice cannot give", quoted(name), quoted(detail));
            let help = match kind {
                Detail::Subject => subject_advice(option, detail),
                _ => "give the detail a default, as in Number(1), or let the game send the event".into(),
            };
            self.report.error(place.key("perform"), message, help);
        }
    }

    fn node(&mut self, name: &str, place: Place, wanted: &str, fits: fn(NodeKind) -> bool) -> Option<&'a Node> {
        super::node_of_kind(self.graph, name, place, fits, &format!("name {wanted}"), self.report)
    }
}
