//! Checks the options of each Choice, and the nodes that they name. Their scores are checked with the other formulas.

use super::States;
use crate::{
    diagnostic::{Place, Report, quoted},
    graph::{Among, Choice, ChoiceOption, Detail, Graph, Node, NodeKind, Picking},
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

struct Check<'a> {
    graph: &'a Graph,
    report: &'a mut Report,
}

impl<'a> Check<'a> {
    fn choice(&mut self, choice: &Choice, states: &States, place: &Place) {
        super::not_negative(choice.every, place, "every", self.report);
        super::not_negative(choice.commitment, place, "commitment", self.report);
        super::not_negative(choice.randomness, place, "randomness", self.report);
        if choice.by == Picking::Lottery(0) {
            self.report.error(place.key("by"), "a Lottery needs a bid to draw", "write 1 or more, as in Lottery(3)");
        }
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
        super::subjects::among(self.graph, &option.among, place.key("among"), self.report);
        if option.among == Among::Nobody && option.exclusive {
            let help = "add among: Near, or remove `exclusive`";
            self.report.error(place.key("exclusive"), "this option has no subject to keep from others", help);
        }
        if let Some(name) = &option.recall {
            self.node(name, place.key("recall"), "a Memory", |kind| kind == NodeKind::Memory);
        }
        if option.retell && option.recall.is_none() {
            self.report.error(
                place.key("retell"),
                "this option has nothing to tell",
                "add recall: \"Memory\", or remove `retell`",
            );
        } else if option.retell && option.among == Among::Nobody {
            self.report.error(
                place.key("retell"),
                "this option has nobody to tell",
                "add among: Near, or remove `retell`",
            );
        }
        let Some(name) = &option.perform else {
            if option.witnessed {
                let message = "this option sends no event to be witnessed";
                self.report.error(place.key("witnessed"), message, "add `perform`, or remove `witnessed`");
            }
            if !option.with.is_empty() {
                let message = "this option sends no event to give details to";
                self.report.error(place.key("with"), message, "add `perform`, or remove `with`");
            }
            return;
        };
        let stimulus = self.node(name, place.key("perform"), "a Stimulus", |kind| kind == NodeKind::Stimulus);
        let Some(stimulus) = stimulus else { return };
        for (detail, kind) in stimulus.details().filter(|(detail, _)| option.with.get(detail).is_none()) {
            let example = match kind {
                Detail::Subject if option.among == Among::Nobody => "self",
                Detail::Subject => "it",
                Detail::Number(None) => "1",
                Detail::Number(Some(_)) | Detail::Subjects => continue,
            };
            let message = format!("{} needs the detail {}, and this option gives none", quoted(name), quoted(detail));
            let field = if option.with.is_empty() { "perform" } else { "with" };
            let help = format!("add it to the option's `with`, as in with: {{\"{detail}\": \"{example}\"}}");
            self.report.error(place.key(field), message, help);
        }
        let details = || stimulus.details().map(|(detail, _)| detail).collect::<Vec<_>>();
        for given in option.with.names().filter(|given| !details().contains(given)) {
            let help = format!("add it to the `details` of {}", quoted(name));
            self.report.unknown(place.key("with").key(given).name(), "detail", given, details(), &help);
        }
    }

    fn node(&mut self, name: &str, place: Place, wanted: &str, fits: fn(NodeKind) -> bool) -> Option<&'a Node> {
        super::node_of_kind(self.graph, name, place, fits, &format!("name {wanted}"), self.report)
    }
}
