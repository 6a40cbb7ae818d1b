//! The Step tab: this step's events, participant by participant, and the selected node's next tick.

use crate::{
    panels::{
        breakdown::{Ledger, figure, signed},
        breakpoints::break_when,
    },
    simulation::Live,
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
pub type Cargo = Arc<[Option<String>]>;

#[derive(Default)]
pub struct StepPanel {
    /// The run and the step that `deliveries` are of.
    moment: Option<(u64, u64)>,
    deliveries: Vec<Delivery>,
    /// The delivery that is shown.
    turn: usize,
    /// With the character that it is for.
    cargo: Option<(String, Cargo)>,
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
        let Some(scene) = studio.live.scene().cloned() else {
            ui.weak("Nothing is running. Mend the problems first.");
            return;
        };
        self.follow(&studio.live);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 14.0;
            let mut ledger = Ledger { ui, graph: scene.program().graph(), followed: None };
            self.events(&mut ledger, studio);
            selected_node(&mut ledger, &scene, self.extra(studio), studio);
            if let Some(selection) = ledger.followed {
                studio.go_to(selection);
            }
        });
        // While the run is behind the document, its edges are not the canvas's.
        let current = !studio.live.graph_faults.has_errors() && studio.live.progress().is_none();
        studio.cargo = self.cargo.as_ref().filter(|_| current).map(|(_, cargo)| cargo.clone());
    }

    fn follow(&mut self, live: &Live) {
        let moment = (!live.playing).then(|| (live.runs(), live.step()));
        if self.moment != moment {
            if self.moment.map(|(_, step)| step) != moment.map(|(_, step)| step) {
                self.turn = 0;
            }
            let deliveries = moment.zip(live.replay()).map(|((_, step), replay)| replay.deliveries(step));
            (self.moment, self.deliveries, self.cargo) = (moment, deliveries.unwrap_or_default(), None);
            self.extra = None;
        }
        if moment.is_some() && self.cargo.as_ref().is_none_or(|(who, _)| *who != live.who) {
            if self.deliveries.get(self.turn).is_none_or(|delivery| delivery.who != live.who) {
                self.turn = self.deliveries.iter().position(|delivery| delivery.who == live.who).unwrap_or(0);
            }
            let cargo = live.playback().and_then(|playback| cargo(playback, &live.who, &self.deliveries));
            self.cargo = cargo.map(|cargo| (live.who.clone(), cargo));
        }
    }

    fn extra(&mut self, studio: &Studio) -> Option<&Extra> {
        let (live, name) = (&studio.live, studio.selection.single_node().filter(|_| self.moment.is_some())?);
        let topic = (live.who.clone(), name.to_owned());
        if self.extra.as_ref().is_none_or(|(known, _)| *known != topic) {
            let inflow = live.find(name).and_then(|(playback, who, node)| playback.inflow(who, node).ok()?);
            let appraisal = live.replay().and_then(|replay| why::appraisal(replay, live.step(), &live.who, name));
            self.extra = Some((topic, Extra { inflow, appraisal }));
        }
        self.extra.as_ref().map(|(_, extra)| extra)
    }

    fn events(&mut self, ledger: &mut Ledger, studio: &mut Studio) {
        let (Some(delivery), count) = (self.deliveries.get(self.turn), self.deliveries.len()) else { return };
        section(ledger.ui, &format!("Event at {}", clock(studio.live.seconds())));
        ledger.ui.add(Label::new(delivery.event.to_string()).wrap());
        if let Some(actor) = delivery.event.actor.as_ref().filter(|_| delivery.entry.is_none()) {
            help(ledger.ui, &format!("{actor} chose to do it."));
        }
        ledger.ui.add_space(2.0);
        ledger.ui.horizontal(|ui| {
            for (name, turn) in [("Previous", self.turn.wrapping_sub(1)), ("Next", self.turn + 1)] {
                let button =
                    ui.add_enabled(turn < count, Button::new(name)).accessible_name(format!("{name} participant"));
                if button.on_hover_text("An event reaches its target, then its actor, then each witness").clicked() {
                    self.turn = turn;
                    studio.live.who.clone_from(&self.deliveries[turn].who);
                    ui.request_repaint();
                }
            }
            ui.weak(format!("{} of {count}", self.turn + 1));
        });
        let part = match delivery.role {
            Role::Witness => "a witness".into(),
            role => format!("the {}", role.name().to_lowercase()),
        };
        ledger.ui.add_space(4.0);
        ledger.ui.add(Label::new(RichText::new(format!("{}, {part}", delivery.who)).strong()).truncate());
        ledger.delivery(delivery, studio.selection.single_node());
        ledger.ui.add_space(6.0);
    }
}

fn cargo(playback: &Playback, who: &str, deliveries: &[Delivery]) -> Option<Cargo> {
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
            EdgeKind::Gain => format!("×{}", figure(amount)),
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

fn selected_node(ledger: &mut Ledger, scene: &Scene, extra: Option<&Extra>, studio: &mut Studio) {
    let graph: &Graph = scene.program().graph();
    let Some((name, node)) = studio.selection.single_node().and_then(|name| graph.node_at(graph.position(name)?))
    else {
        ledger.ui.add_space(6.0);
        ledger.ui.label("Select a node to see its arithmetic.");
        return help(ledger.ui, "While paused, each wire shows what it carries in this tick. Step to follow the wave.");
    };
    section(ledger.ui, &format!("{} at {}", studio.live.who, clock(studio.live.seconds())));
    ledger.ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    ledger.ui.horizontal(|ui| {
        kind_icon(ui, node.kind());
        ui.add(Label::new(RichText::new(name).heading()).truncate());
    });
    ledger.ui.add_space(4.0);
    if let Some(absence) = studio.live.absence(&studio.live.who) {
        return help(ledger.ui, &(absence + "."));
    }
    match studio.live.find(name).and_then(|(playback, who, node)| playback.working(who, node).ok()) {
        Some(Working::Appraises) => match extra.map(|extra| &extra.appraisal) {
            Some(Some(AppraisedEvent { event, results, .. })) => {
                help(ledger.ui, &format!("Its latest event: {}", event.label));
                ledger.appraisals(&results.iter().collect::<Vec<_>>());
            }
            Some(None) => help(ledger.ui, "No event has reached this appraisal yet."),
            None => help(ledger.ui, "It is worked out only in an event. Pause to see the latest."),
        },
        Some(Working::Decides) => {
            let decision =
                studio.live.playback().and_then(|playback| why::decision(playback, &studio.live.who, name).ok()?);
            ledger.plain("State", "", studio.live.state_text(name).unwrap_or_default());
            ledger.decision(scene, node, decision.as_ref());
        }
        Some(working) => arithmetic(ledger, &studio.live, name, node, &working),
        None => help(ledger.ui, "It holds no value. Pause at one of its events to see what that does."),
    }
    if let Some(inflow) = extra.and_then(|extra| extra.inflow.as_ref()) {
        ledger.inflow(node, inflow);
    }
    ledger.ui.add_space(8.0);
    break_when(ledger.ui, studio);
}

fn arithmetic(ledger: &mut Ledger, live: &Live, name: &str, node: &Node, working: &Working) {
    let shown = |name| live.state(name).map_or_else(|| figure(live.value(name).unwrap_or(0.0).into()), str::to_owned);
    match working {
        Working::Moves(motion) => ledger.motion(node, motion),
        Working::Adds(sum) => {
            if let Body::Sentiment(sentiment) = &node.body {
                help(
                    ledger.ui,
                    match (sentiment.over, sum.terms.is_empty()) {
                        (Over::All, true) => "Nothing is felt toward anyone.",
                        (Over::All, false) => "Each feeling counts in full, near or not.",
                        (_, true) => "Nobody is near.",
                        (_, false) => "Feeling × nearness, for each who is near.",
                    },
                );
            }
            ledger.sum(node, sum, "Value");
        }
        Working::Recalls { records, sum, .. } => ledger.records(node, records, sum),
        Working::Reads(inputs) | Working::Infers { inputs, .. } => {
            if let Body::Formula(formula) = &node.body {
                ledger.ui.add(Label::new(RichText::new(&formula.is).monospace()).wrap());
            }
            for (input, _) in inputs {
                let caption = ledger.plain(input, "", shown(input));
                ledger.link(caption, input);
            }
            if let Working::Infers { rules, .. } = working {
                ledger.rules(rules);
            }
            ledger.total(if node.kind() == NodeKind::Label { "State" } else { "Value" }, shown(name));
        }
        Working::Drifts(edges) => {
            help(ledger.ui, "No tick changes it. Events move it for good, by these weights:");
            for link in edges.iter().filter_map(|edge| ledger.graph.edge(*edge)) {
                let caption = ledger.change(link.from, link.edge.kind.name(), link.edge.weight);
                ledger.link(caption, link.from);
            }
            ledger.total("Value", shown(name));
        }
        _ => {
            help(ledger.ui, "No tick changes it: it holds what it was given.");
            ledger.total("Value", shown(name));
        }
    }
}
