//! What a wire does at a Choice: it adds an option, or sets a priority.

use super::wire::term;
use crate::studio::graph_edits::free_name;
use affectgraph::graph::{Among, Choice, ChoiceOption, Detail, Graph, Node, NodeKind, spell_in_formula};

/// Something to fall back on, which any real wish outscores.
pub fn start(choice: &mut Choice) {
    choice.options.insert("Wait", ChoiceOption::new("0.1"));
    choice.commitment = 0.05;
}

/// Adds an option under the nearest free name.
pub fn add_option(choice: &mut Choice, name: &str, option: ChoiceOption) {
    let name = free_name(name, |name| choice.states().contains(&name));
    choice.options.insert(name, option);
}

/// Whether its events can do without the details that a Choice cannot give.
pub fn can_be_performed(node: &Node) -> bool {
    node.kind() == NodeKind::Stimulus
        && !node.details().any(|(_, kind)| matches!(kind, Detail::Subject | Detail::Number(None)))
}

/// Yields to another Choice. Any other node becomes the score of a new option.
pub(super) fn read(choice: &mut Choice, graph: &Graph, source: &str) {
    let mut option = ChoiceOption::new(term(graph, source));
    match graph.kind(source) {
        Some(NodeKind::Choice) => return choice.yields_to.push(source.to_owned()),
        Some(NodeKind::Sentiment) => {
            (option.score, option.among) = (format!("{}[target]", spell_in_formula(source)), Among::Near)
        }
        _ => {}
    }
    add_option(choice, source, option);
}

/// The option of the Stimulus's name performs it, or else a new one does, to whoever is near.
pub(super) fn perform(choice: &mut Choice, stimulus: &str) {
    if let Some(option) = choice.options.get_mut(stimulus).filter(|option| option.perform.is_none()) {
        option.perform = Some(stimulus.to_owned());
        return;
    }
    let mut option = ChoiceOption::new("0.5 * near(target)");
    (option.among, option.perform, option.lasts, option.cooldown) = (Among::Near, Some(stimulus.to_owned()), 1.0, 5.0);
    add_option(choice, stimulus, option);
}
