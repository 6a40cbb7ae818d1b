//! The Step tab: this step's events, participant by participant, and the selected node's next tick.

use crate::{
    panels::{
        breakdown::{Breakdown, number_text, signed},
        breakpoints::break_when,
    },
    simulation::Simulation,
    studio::Studio,
    widgets::{
        fields::{ROW_HEIGHT, help},
        kind_icon, section, significant,
    },
};
use affectgraph::{
    graph::{Body, EdgeKind, Graph, Node, NodeKind, Over, Role},
    lab::{
        Delivery, Inflow, Playback, Scene, Working, clock,
        why::{self, AppraisedEvent},
    },
};
use egui::{Button, Label, RichText, ScrollArea, Ui};
use std::sync::Arc;

/// By edge: what it carries in this tick, as its wire shows it, or `None` if it is idle.
pub type WireLabels = Arc<[Option<String>]>;

#[derive(Default)]
pub struct StepPanel {
    /// The run and the step that `deliveries` are of.
    moment: Option<(u64, u64)>,
    deliveries: Vec<Delivery>,
    /// The delivery that is shown.
    turn: usize,
    /// With the character that it is for.
    cargo: Option<(String, WireLabels)>,
    /// With the character and the node that it is for.
    extra: Option<((String, String), Extra)>,
}

/// What takes too long to work out for every frame, and so shows only while paused.
struct Extra {
    inflow: Option<Inflow>,
    appraisal: Option<AppraisedEvent>,
}

impl StepPanel {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let Some(scene) = studio.sim.scene().cloned() else {
            ui.weak("Nothing is running. Mend the problems first.");
            return;
        };
        self.follow(&studio.sim);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 14.0;
            let mut breakdown = Breakdown { ui, graph: scene.program().graph(), followed: None };
            self.events(&mut breakdown, studio);
            selected_node(&mut breakdown, &scene, self.extra(studio), studio);
            if let Some(selection) = breakdown.followed {
                studio.go_to(selection);
            }
        });
        // While the run is behind the document, its edges are not the canvas's.
        let current = !studio.sim.graph_faults.has_errors() && studio.sim.progress().is_none();
        studio.cargo = self.cargo.as_ref().filter(|_| current).map(|(_, cargo)| cargo.clone());
    }

    fn follow(&mut self, sim: &Simulation) {
        let moment = (!sim.playing).then(|| (sim.runs(), sim.step()));
        if self.moment != moment {
            if self.moment.map(|(_, step)| step) != moment.map(|(_, step)| step) {
                self.turn = 0;
            }
            let deliveries = moment.zip(sim.replay()).map(|((_, step), replay)| replay.deliveries(step));
            (self.moment, self.deliveries, self.cargo) = (moment, deliveries.unwrap_or_default(), None);
            self.extra = None;
        }
        if moment.is_some() && self.cargo.as_ref().is_none_or(|(who, _)| *who != sim.who) {
            if self.deliveries.get(self.turn).is_none_or(|delivery| delivery.who != sim.who) {
                self.turn = self.deliveries.iter().position(|delivery| delivery.who == sim.who).unwrap_or(0);
            }
            let cargo = sim.playback().and_then(|playback| cargo(playback, &sim.who, &self.deliveries));
            self.cargo = cargo.map(|cargo| (sim.who.clone(), cargo));
        }
    }

    fn extra(&mut self, studio: &Studio) -> Option<&Extra> {
        let (sim, name) = (&studio.sim, studio.selection.single_node().filter(|_| self.moment.is_some())?);
        let topic = (sim.who.clone(), name.to_owned());
        if self.extra.as_ref().is_none_or(|(known, _)| *known != topic) {
            let inflow = sim.find(name).and_then(|(playback, who, node)| playback.inflow(who, node).ok()?);
            let appraisal = sim.replay().and_then(|replay| why::appraisal(replay, sim.step(), &sim.who, name));
            self.extra = Some((topic, Extra { inflow, appraisal }));
        }
        self.extra.as_ref().map(|(_, extra)| extra)
    }

    fn events(&mut self, breakdown: &mut Breakdown, studio: &mut Studio) {
        let (Some(delivery), count) = (self.deliveries.get(self.turn), self.deliveries.len()) else { return };
        section(breakdown.ui, &format!("Event at {}", clock(studio.sim.seconds())));
        breakdown.ui.add(Label::new(delivery.event.to_string()).wrap());
        if let Some(actor) = delivery.event.actor.as_ref().filter(|_| delivery.entry.is_none()) {
            help(breakdown.ui, &format!("{actor} chose to do it."));
        }
        breakdown.ui.add_space(2.0);
        breakdown.ui.horizontal(|ui| {
            for (name, turn) in [("Previous", self.turn.wrapping_sub(1)), ("Next", self.turn + 1)] {
                let button =
                    ui.add_enabled(turn < count, Button::new(name)).accessible_name(format!("{name} participant"));
                if button.on_hover_text("An event reaches its target, then its actor, then each witness").clicked() {
                    self.turn = turn;
                    studio.sim.who.clone_from(&self.deliveries[turn].who);
                    ui.request_repaint();
                }
            }
            ui.weak(format!("{} of {count}", self.turn + 1));
        });
        let part = match delivery.role {
            Role::Witness => "a witness".into(),
            role => format!("the {}", role.name().to_lowercase()),
        };
        breakdown.ui.add_space(4.0);
        breakdown.ui.add(Label::new(RichText::new(format!("{}, {part}", delivery.who)).strong()).truncate());
        breakdown.delivery(delivery, studio.selection.single_node());
        breakdown.ui.add_space(6.0);
    }
}

fn cargo(playback: &Playback, who: &str, deliveries: &[Delivery]) -> Option<WireLabels> {
    let mut carried = playback.carried(playback.handle(who)?).ok()?;
    let steady: Vec<bool> = carried.iter().map(Option::is_some).collect();
    for push in deliveries.iter().filter(|delivery| delivery.who == who).flat_map(|delivery| &delivery.pushes) {
        *carried[push.edge].get_or_insert(0.0) += push.amount;
    }
    let graph = playback.scene().program().graph();
    let texts = graph.edges().zip(carried).map(|(link, amount)| {
        let amount = amount.filter(|amount| *amount != link.edge.kind.neutral_weight())?;
        // Three digits fit on a wire.
        let amount = significant(amount, 3);
        Some(match link.edge.kind {
            EdgeKind::Gain => format!("×{}", number_text(amount)),
            EdgeKind::Rest => format!("rest {}", signed(amount)),
            EdgeKind::Push if steady[link.index] && graph.kind(link.to) == Some(NodeKind::Memory) => {
                format!("{} a record", signed(amount))
            }
            EdgeKind::Push if steady[link.index] => format!("{}/s", signed(amount)),
            _ => signed(amount),
        })
    });
    Some(texts.collect())
}

fn selected_node(breakdown: &mut Breakdown, scene: &Scene, extra: Option<&Extra>, studio: &mut Studio) {
    let graph: &Graph = scene.program().graph();
    let Some((name, node)) = studio.selection.single_node().and_then(|name| graph.node_at(graph.position(name)?))
    else {
        breakdown.ui.add_space(6.0);
        breakdown.ui.label("Select a node to see its arithmetic.");
        return help(
            breakdown.ui,
            "While paused, each wire shows what it carries in this tick. Step to follow the wave.",
        );
    };
    section(breakdown.ui, &format!("{} at {}", studio.sim.who, clock(studio.sim.seconds())));
    breakdown.ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    breakdown.ui.horizontal(|ui| {
        kind_icon(ui, node.kind());
        ui.add(Label::new(RichText::new(name).heading()).truncate());
    });
    breakdown.ui.add_space(4.0);
    if let Some(absence) = studio.sim.absence(&studio.sim.who) {
        return help(breakdown.ui, &(absence + "."));
    }
    match studio.sim.find(name).and_then(|(playback, who, node)| playback.working(who, node).ok()) {
        Some(Working::Appraises) => match extra.map(|extra| &extra.appraisal) {
            Some(Some(AppraisedEvent { event, results, .. })) => {
                help(breakdown.ui, &format!("Its latest event: {}", event.label));
                breakdown.appraisals(&results.iter().collect::<Vec<_>>());
            }
            Some(None) => help(breakdown.ui, "No event has reached this appraisal yet."),
            None => help(breakdown.ui, "It is worked out only in an event. Pause to see the latest."),
        },
        Some(Working::Decides) => {
            let decision =
                studio.sim.playback().and_then(|playback| why::decision(playback, &studio.sim.who, name).ok()?);
            breakdown.plain("State", "", studio.sim.state_text(name).unwrap_or_default());
            breakdown.decision(scene, node, decision.as_ref());
        }
        Some(working) => arithmetic(breakdown, &studio.sim, name, node, &working),
        None => help(breakdown.ui, "It holds no value. Pause at one of its events to see what that does."),
    }
    if let Some(inflow) = extra.and_then(|extra| extra.inflow.as_ref()) {
        breakdown.inflow(node, inflow);
    }
    breakdown.ui.add_space(8.0);
    break_when(breakdown.ui, studio);
}

fn arithmetic(breakdown: &mut Breakdown, sim: &Simulation, name: &str, node: &Node, working: &Working) {
    let shown =
        |name| sim.state(name).map_or_else(|| number_text(sim.value(name).unwrap_or(0.0).into()), str::to_owned);
    match working {
        Working::Moves(motion) => breakdown.motion(node, motion),
        Working::Adds(sum) => {
            if let Body::Sentiment(sentiment) = &node.body {
                help(
                    breakdown.ui,
                    match (sentiment.over, sum.terms.is_empty()) {
                        (Over::All, true) => "Nothing is felt toward anyone.",
                        (Over::All, false) => "Each feeling counts in full, near or not.",
                        (_, true) => "Nobody is near.",
                        (_, false) => "Feeling × nearness, for each who is near.",
                    },
                );
            }
            breakdown.sum(node, sum, "Value");
        }
        Working::Recalls { records, sum, .. } => breakdown.records(node, records, sum),
        Working::Reads(inputs) | Working::Infers { inputs, .. } => {
            if let Body::Formula(formula) = &node.body {
                breakdown.ui.add(Label::new(RichText::new(&formula.is).monospace()).wrap());
            }
            for (input, _) in inputs {
                let caption = breakdown.plain(input, "", shown(input));
                breakdown.link(caption, input);
            }
            if let Working::Infers { rules, .. } = working {
                breakdown.rules(rules);
            }
            breakdown.total(if node.kind() == NodeKind::Label { "State" } else { "Value" }, shown(name));
        }
        Working::Drifts(edges) => {
            help(breakdown.ui, "No tick changes it. Events move it for good, by these weights:");
            for link in edges.iter().filter_map(|edge| breakdown.graph.edge(*edge)) {
                let caption = breakdown.change(link.from, link.edge.kind.name(), link.edge.weight);
                breakdown.link(caption, link.from);
            }
            breakdown.total("Value", shown(name));
        }
        _ => {
            help(breakdown.ui, "No tick changes it: it holds what it was given.");
            breakdown.total("Value", shown(name));
        }
    }
}
