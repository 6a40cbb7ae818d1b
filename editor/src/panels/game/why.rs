//! The Why tab for a game's character. The game works out the answer.

use crate::{
    panels::{
        breakdown::Breakdown,
        why::{lists, rows},
    },
    studio::{Selection, Studio},
    widgets::{fields::help, kind_icon, section, value_text},
};
use affectgraph::graph::{Graph, Node, NodeKind};
use egui::{ScrollArea, Ui};
use std::sync::Arc;

#[derive(Default)]
pub struct Inquiry {
    /// The node. It stays while an edge is selected, so that the bars follow a dragged weight.
    about: Option<String>,
    /// The same while the tab shows. Each request takes it.
    pub asking: Option<String>,
    /// The label of the cause whose path is lit.
    lit: Option<String>,
}

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    let (graph, Some(game)) = (studio.graph(), &mut studio.sim.game) else { return };
    let inquiry = &mut game.inquiry;
    let about = match studio.selection {
        Selection::Edge(edge) => inquiry.about.clone().or(graph.edge(edge).map(|link| link.to.to_owned())),
        _ => studio.selection.single_node().map(str::to_owned),
    };
    if about != inquiry.about {
        (inquiry.about, inquiry.lit, studio.highlight) = (about.clone(), None, None);
    }
    inquiry.asking.clone_from(&about);
    ScrollArea::vertical().id_salt("game's why").auto_shrink(false).show(ui, |ui| {
        match about.as_deref().and_then(|name| Some((name, graph.node(name)?))) {
            Some((name, node)) => explain(ui, studio, &graph, name, node),
            None => lists::offer(ui, studio),
        }
    });
}

fn reading(studio: &Studio, name: &str, node: &Node) -> Option<String> {
    studio.sim.state_text(name).or_else(|| Some(value_text(studio.sim.value(name)?, node.range())))
}

fn explain(ui: &mut Ui, studio: &mut Studio, graph: &Graph, name: &str, node: &Node) {
    let Some(verdict) = reading(studio, name, node) else { return help(ui, "The game has no value for this node.") };
    let refusal = studio.refusal(name).filter(|_| node.kind() == NodeKind::Stimulus);
    let verdict = match (node.kind(), &refusal) {
        (NodeKind::Stimulus, Some(_)) => "refused",
        (NodeKind::Stimulus, None) => "allowed",
        _ => &verdict,
    };
    ui.horizontal_wrapped(|ui| {
        kind_icon(ui, node.kind());
        ui.heading(format!("{name} is {verdict}"));
    });
    ui.weak(format!("For {}, in the game", studio.sim.character_name()));
    refusal.into_iter().for_each(|reason| _ = ui.label(reason));
    origins(ui, studio, graph, name, node);
    let reads = !matches!(node.kind(), NodeKind::Choice | NodeKind::Stimulus) && graph.stimuli_of(name).is_empty();
    for (index, input) in node.inputs().iter().filter(|_| reads).enumerate() {
        if index == 0 {
            section(ui, "It reads");
        }
        let value = graph.node(input).and_then(|node| reading(studio, input, node)).unwrap_or_default();
        if rows::link(ui, graph.kind(input), input, &value, "Ask why").clicked() {
            studio.selection = Selection::node(input);
        }
    }
    lists::path(ui, studio);
}

fn origins(ui: &mut Ui, studio: &mut Studio, graph: &Graph, name: &str, node: &Node) {
    let Some(game) = &mut studio.sim.game else { return };
    let Some(sight) = game.sight.as_ref().filter(|sight| sight.asked.as_deref() == Some(name)) else { return };
    if node.kind() == NodeKind::Choice {
        let mut breakdown = Breakdown { ui, graph, followed: None };
        breakdown.decision_at(|ticks| ticks as f64 * sight.tick_length().as_seconds(), node, sight.decision.as_ref());
        return breakdown.followed.into_iter().for_each(|selection| studio.selection = selection);
    }
    if !sight.causes.is_empty() {
        section(ui, "It comes from");
    }
    let scale = rows::Scale::of(&sight.causes, node.range());
    for cause in &sight.causes {
        let is_lit = studio.highlight.is_some() && game.inquiry.lit.as_ref() == Some(&cause.label);
        if ui.scope(|ui| rows::bar(ui, cause, &scale, is_lit)).inner.clicked() {
            game.inquiry.lit = (!is_lit).then(|| cause.label.clone());
            studio.highlight = (!is_lit).then(|| Arc::new(cause.pathway(graph, name)));
        }
    }
}
