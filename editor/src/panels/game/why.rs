//! The Why tab for a game's character. The game works out the answer.

use crate::{
    nodes::kind_icon,
    panels::{breakdown::Breakdown, why::rows},
    prelude::*,
};
use std::sync::Arc;

#[derive(Default)]
pub struct GameWhy {
    /// The node to explain. It stays while an edge is selected, so that the bars follow a dragged weight.
    about: Option<String>,

    /// The label of the cause whose path is highlighted.
    lit: Option<String>,
}

pub fn show(ui: &mut Ui, view: &View, actions: &mut Actions, panel: &mut GameWhy) {
    let graph = view.graph;
    let about = match *view.selection {
        Selection::Edge(edge) => panel.about.clone().or(graph.edge(edge).map(|link| link.to.to_owned())),
        _ => view.selection.single_node().map(str::to_owned),
    };
    if about != panel.about {
        panel.about = about.clone();
        panel.lit = None;
        actions.push(Action::Highlight(None));
    }
    actions.push(Action::AskGameWhy(about.clone()));
    ScrollArea::vertical().id_salt("game's why").auto_shrink(false).show(ui, |ui| {
        match about.as_deref().and_then(|name| Some((name, graph.node(name)?))) {
            Some((name, node)) => explain(ui, view, actions, panel, name, node),
            None => rows::offer(ui, view, actions),
        }
    });
}

fn explain(ui: &mut Ui, view: &View, actions: &mut Actions, panel: &mut GameWhy, name: &str, node: &Node) {
    let graph = view.graph;
    let own = || view.sim.state_text(name).or_else(|| Some(value_text(view.sim.value(name)?, node.range())));
    let subject = view.sim.subject_for(name);
    let reading = subject.map_or_else(own, |subject| view.sim.text_toward(name, subject));
    let Some(verdict) = reading else { return help(ui, "The game has no value for this node.") };
    let refusal = view.refusal(name).filter(|_| node.kind() == NodeKind::Stimulus);
    let verdict = match refusal {
        Some(_) => "refused",
        None if node.kind() == NodeKind::Stimulus => "allowed",
        None => &verdict,
    };
    ui.horizontal_wrapped(|ui| {
        kind_icon(ui, node.kind());
        ui.heading(format!("{} is {verdict}", toward_text(name, subject)));
    });
    ui.weak(format!("For {}, in the game", view.sim.character_name()));
    if let Some(reason) = refusal {
        ui.label(reason);
    }
    causes(ui, view, actions, panel, name, node);
    let reads = !matches!(node.kind(), NodeKind::Choice | NodeKind::Stimulus) && graph.stimuli_of(name).is_empty();
    for (index, input) in node.inputs().iter().filter(|_| reads).enumerate() {
        if index == 0 {
            section(ui, "It reads");
        }
        rows::node(ui, view, actions, input, view.sim.state_text(input), "Ask why");
    }
    rows::path(ui, view, actions);
}

fn causes(ui: &mut Ui, view: &View, actions: &mut Actions, panel: &mut GameWhy, name: &str, node: &Node) {
    let (graph, Some(game)) = (view.graph, &view.sim.game) else { return };
    let Some(character) = game.character.as_ref().filter(|character| character.asked.as_deref() == Some(name)) else {
        return;
    };
    if node.kind() == NodeKind::Choice {
        let mut breakdown = Breakdown { ui, graph, followed: None };
        let tick = character.tick_length().as_seconds();
        breakdown.decision(|ticks| ticks as f64 * tick, node, character.decision.as_ref());
        return breakdown.followed.into_iter().for_each(|selection| actions.select(selection));
    }
    if !character.causes.is_empty() {
        section(ui, "It comes from");
    }
    let scale = rows::Scale::of(&character.causes, node.range());
    for cause in &character.causes {
        let is_lit = view.highlight.is_some() && panel.lit.as_ref() == Some(&cause.label);
        if ui.scope(|ui| rows::bar(ui, cause, &scale, is_lit)).inner.clicked() {
            panel.lit = (!is_lit).then(|| cause.label.clone());
            actions.push(Action::Highlight((!is_lit).then(|| Arc::new(cause.pathway(graph, name)))));
        }
    }
}
