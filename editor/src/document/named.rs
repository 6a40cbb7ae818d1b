//! The graph's named subjects, such as `player`, and keeping each scenario's bindings in step with them.

use super::{details, draft::Draft};
use affectgraph::{
    graph::{Detail, Graph, NameError, NodeKind, spell_in_formula},
    lab::Scenario,
};
use std::sync::Arc;

/// Why a word cannot become a detail or a named subject, which formulas write alike.
pub fn check_word(graph: &Graph, word: &str) -> Result<(), String> {
    let is_used = details::of_graph(graph).get(word).is_some()
        || graph.named.iter().any(|name| name == word)
        || graph.kind(word) == Some(NodeKind::Choice);
    if is_used || Detail::is_reserved(word) || ["it", "all", "event"].contains(&word) {
        return Err(NameError::Taken.to_string());
    }
    if spell_in_formula(word) == word { Ok(()) } else { Err("such a name is one plain word".into()) }
}

/// Binds each name that is not bound: to whoever is called that, or else to the second subject, who is the actor of
/// what is fired by hand.
pub fn bind_missing(scenario: &mut Scenario, names: &[String]) {
    for name in names {
        let namesake = scenario.subjects().find(|subject| subject.eq_ignore_ascii_case(name));
        let subject = namesake.or(scenario.subjects().take(2).last()).map(str::to_owned);
        if let Some(subject) = subject.filter(|_| scenario.named.get(name).is_none() && !scenario.is_recorded()) {
            scenario.named.insert(name, subject);
        }
    }
}

impl Draft {
    /// After the user has changed the graph's names from `before`, gives every scenario the new ones and takes the old.
    pub fn follow_named(&mut self, before: &[String]) {
        let now = self.graph.named.clone();
        for scenario in (now != before).then(|| self.all_scenarios_mut()).into_iter().flatten() {
            scenario.named.retain(|name, _| now.iter().any(|it| it == name) || before.iter().all(|it| it != name));
            bind_missing(scenario, &now);
        }
    }

    /// The sandbox has no file to say who is who, so it follows the graph however that has changed.
    pub(super) fn bind_sandbox(&mut self) {
        let names = &self.graph.named;
        for sandbox in self.scenarios.iter_mut().filter(|draft| draft.is_sandbox()) {
            if !sandbox.scenario.named.names().eq(names) {
                let scenario = Arc::make_mut(&mut sandbox.scenario);
                scenario.named.retain(|name, _| names.iter().any(|it| it == name));
                bind_missing(scenario, names);
            }
        }
    }

    /// Adds those names that the graph lacks.
    pub fn add_named(&mut self, names: impl IntoIterator<Item = String>) {
        let before = self.graph.named.clone();
        for name in names {
            if !self.graph.named.contains(&name) {
                self.graph_mut().named.push(name);
            }
        }
        self.follow_named(&before);
    }

    /// Formulas that use the name are left for the user to mend.
    pub fn remove_named(&mut self, name: &str) {
        let before = self.graph.named.clone();
        self.graph_mut().named.retain(|other| other != name);
        self.follow_named(&before);
    }
}
