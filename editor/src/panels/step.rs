//! The Step tab: this step's events, participant by participant, and the selected node's next tick.

use crate::{
    Simulation,
    document::is_feeling,
    nodes::kind_icon,
    panels::{
        breakdown::{Breakdown, input_of},
        breakpoints::break_when,
        canvas::geometry::WireLabels,
        why::rows::subject_list,
    },
    prelude::*,
    widgets::fields::ROW_HEIGHT,
};
use affectgraph::{
    graph::{EdgeKind, FormulaOver, FormulaTotal, Merge, Over, Role},
    lab::{
        Delivery, Inflow, Playback, Working,
        why::{self, AppraisedEvent},
    },
};

#[derive(Default)]
pub struct StepPanel {
    /// The run and the step that `deliveries` are of.
    moment: Option<(u64, u64)>,
    deliveries: Vec<Delivery>,
    /// The index of the delivery that is shown.
    turn: usize,
    /// The labels of the wires, and the character that they are for.
    labels: Option<(String, WireLabels)>,
    /// The details, and the character and the node that they are for.
    details: Option<((String, String), PausedDetails)>,
}

/// What takes too long to work out for every frame, and so shows only while paused.
struct PausedDetails {
    inflow: Option<Inflow>,
    appraisal: Option<AppraisedEvent>,
}

impl StepPanel {
    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        let Some(scene) = view.sim.scene() else {
            return drop(ui.weak("Nothing is running. Mend the problems first."));
        };
        self.follow(view.sim);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 14.0;
            let mut breakdown = Breakdown { ui, graph: scene.program().graph(), followed: None };
            self.events(&mut breakdown, view, actions);
            selected_node(&mut breakdown, self.details(view), view, actions);
            if let Some(selection) = breakdown.followed {
                actions.go_to(selection);
            }
        });
    }

    /// What each wire carries in the paused tick, while this tab is open.
    pub fn wire_labels(&self, sim: &Simulation, tab: SideTab) -> Option<&WireLabels> {
        // While the run is behind the document, its edges are not the canvas's.
        let is_current = sim.game.is_none() && !sim.graph_faults.has_errors() && sim.progress().is_none();
        self.labels.as_ref().filter(|_| is_current && tab == SideTab::Step).map(|(_, labels)| labels)
    }

    fn follow(&mut self, sim: &Simulation) {
        let moment = (!sim.playing).then(|| (sim.runs(), sim.step()));
        if self.moment != moment {
            if self.moment.map(|(_, step)| step) != moment.map(|(_, step)| step) {
                self.turn = 0;
            }
            let deliveries = moment.zip(sim.replay()).map(|((_, step), replay)| replay.deliveries(step));
            (self.moment, self.deliveries, self.labels) = (moment, deliveries.unwrap_or_default(), None);
            self.details = None;
        }
        if moment.is_some() && self.labels.as_ref().is_none_or(|(who, _)| *who != sim.who) {
            if self.deliveries.get(self.turn).is_none_or(|delivery| delivery.who != sim.who) {
                self.turn = self.deliveries.iter().position(|delivery| delivery.who == sim.who).unwrap_or(0);
            }
            let labels = sim.playback().and_then(|playback| labels(playback, &sim.who, &self.deliveries));
            self.labels = labels.map(|labels| (sim.who.clone(), labels));
        }
    }

    fn details(&mut self, view: &View) -> Option<&PausedDetails> {
        let (sim, name) = (view.sim, view.selection.single_node().filter(|_| self.moment.is_some())?);
        let topic = (sim.who.clone(), name.to_owned());
        if self.details.as_ref().is_none_or(|(known, _)| *known != topic) {
            let inflow = sim.find(name).and_then(|(playback, who, node)| playback.inflow(who, node).ok()?);
            let appraisal = sim.replay().and_then(|replay| why::appraisal(replay, sim.step(), &sim.who, name));
            self.details = Some((topic, PausedDetails { inflow, appraisal }));
        }
        self.details.as_ref().map(|(_, details)| details)
    }

    fn events(&mut self, breakdown: &mut Breakdown, view: &View, actions: &mut Actions) {
        let (Some(delivery), count) = (self.deliveries.get(self.turn), self.deliveries.len()) else { return };
        section(breakdown.ui, &format!("Event at {}", clock(view.sim.seconds())));
        breakdown.ui.add(Label::new(delivery.event.to_string()).wrap());
        if let Some(teller) = &delivery.teller {
            help(breakdown.ui, &format!("{teller} tells {} of it.", delivery.who));
        } else if delivery.triggered {
            help(breakdown.ui, "It started itself.");
        } else if let Some(actor) = delivery.event.actor.as_ref().filter(|_| delivery.entry.is_none()) {
            help(breakdown.ui, &format!("{actor} chose to do it."));
        }
        breakdown.ui.add_space(2.0);
        breakdown.ui.horizontal(|ui| {
            for (name, turn) in [("Previous", self.turn.wrapping_sub(1)), ("Next", self.turn + 1)] {
                let button =
                    ui.add_enabled(turn < count, Button::new(name)).accessible_name(format!("{name} participant"));
                if button.on_hover_text("An event reaches its target, then its actor, then each witness").clicked() {
                    self.turn = turn;
                    actions.choose_character(&self.deliveries[turn].who);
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
        breakdown.delivery(delivery, view.selection.single_node());
        breakdown.ui.add_space(6.0);
    }
}

fn labels(playback: &Playback, who: &str, deliveries: &[Delivery]) -> Option<WireLabels> {
    let mut carried = playback.carried(playback.handle(who)?).ok()?;
    let steady: Vec<bool> = carried.iter().map(Option::is_some).collect();
    for push in deliveries.iter().filter(|delivery| delivery.who == who).flat_map(|delivery| &delivery.pushes) {
        *carried[push.edge].get_or_insert(0.0) += push.amount;
    }
    let graph = playback.scene().program().graph();
    let texts = graph.edges().zip(carried).map(|(link, amount)| {
        let rule = link.edge.merge.as_ref().or(graph.node(link.to)?.merge()).filter(|_| !steady[link.index]);
        let amount = amount.filter(|it| *it != link.edge.kind.neutral_weight() || rule.is_some_and(Merge::replaces))?;
        // Three digits fit on a wire.
        let amount = significant(amount, 3);
        let into_memory = graph.kind(link.to) == Some(NodeKind::Memory);
        Some(match link.edge.kind {
            _ if rule == Some(&Merge::Set) => format!("= {}", number_text(amount)),
            _ if rule == Some(&Merge::Scale) => format!("×{}", number_text(amount)),
            EdgeKind::Gain => format!("×{}", number_text(amount)),
            EdgeKind::Rest => format!("rest {}", signed(amount)),
            EdgeKind::Push if steady[link.index] && into_memory => format!("{} a record", signed(amount)),
            EdgeKind::Push if steady[link.index] => format!("{}/s", signed(amount)),
            _ => signed(amount),
        })
    });
    Some(texts.collect())
}

fn selected_node(breakdown: &mut Breakdown, details: Option<&PausedDetails>, view: &View, actions: &mut Actions) {
    let (graph, Some(scene)) = (breakdown.graph, view.sim.scene()) else { return };
    let Some((name, node)) = view.selection.single_node().and_then(|name| graph.node_at(graph.position(name)?)) else {
        breakdown.ui.add_space(6.0);
        breakdown.ui.label("Select a node to see its arithmetic.");
        let hint = "While paused, each wire shows what it carries in this tick. Step to follow the wave.";
        return help(breakdown.ui, hint);
    };
    section(breakdown.ui, &format!("{} at {}", view.sim.who, clock(view.sim.seconds())));
    breakdown.ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    breakdown.ui.horizontal(|ui| {
        kind_icon(ui, node.kind());
        ui.add(Label::new(RichText::new(name).heading()).truncate());
    });
    breakdown.ui.add_space(4.0);
    if let Some(absence) = view.sim.absence(&view.sim.who) {
        return help(breakdown.ui, &(absence + "."));
    }
    let toward = view.subject_asked(name);
    if node.kind() != NodeKind::Stimulus {
        subject_list(breakdown.ui, view, actions, name);
    }
    let working = view.sim.find(name).and_then(|(playback, who, node)| {
        toward.map_or_else(|| playback.working(who, node), |subject| playback.working_toward(who, node, subject)).ok()
    });
    match working {
        Some(Working::Appraises) => match details.map(|details| &details.appraisal) {
            Some(Some(AppraisedEvent { event, results, .. })) => {
                help(breakdown.ui, &format!("Its latest event: {}", event.label));
                breakdown.appraisals(&results.iter().collect::<Vec<_>>());
            }
            Some(None) => help(breakdown.ui, "No event has reached this appraisal yet."),
            None => help(breakdown.ui, "It is worked out only in an event. Pause to see the latest."),
        },
        Some(Working::Decides) => {
            let decision =
                view.sim.playback().and_then(|playback| why::decision(playback, &view.sim.who, name).ok()?);
            breakdown.plain("State", "", view.sim.state_text(name).unwrap_or_default());
            breakdown.decision(|step| scene.time_of(step), node, decision.as_ref());
        }
        Some(working) => arithmetic(breakdown, view.sim, name, node, toward, &working),
        None => help(breakdown.ui, "It holds no value. Pause at one of its events to see what that does."),
    }
    if let Some(inflow) = details.and_then(|details| details.inflow.as_ref()) {
        breakdown.inflow(node, inflow);
    }
    breakdown.ui.add_space(8.0);
    break_when(breakdown.ui, view, actions);
}

fn arithmetic(
    breakdown: &mut Breakdown,
    sim: &Simulation,
    name: &str,
    node: &Node,
    toward: Option<&str>,
    working: &Working,
) {
    let graph = breakdown.graph;
    let text = |node: &str, value: f32| {
        let state = graph.node(node).and_then(|node| node.states()?.get(value as usize).copied());
        state.map_or_else(|| number_text(value.into()), str::to_owned)
    };
    let result = text(name, toward.map_or_else(|| sim.value(name), |it| sim.value_toward(name, it)).unwrap_or(0.0));
    if let Body::Formula(formula) = &node.body
        && (formula.is.trim() != "0" || matches!(working, Working::Reads(_)))
    {
        breakdown.ui.add(Label::new(RichText::new(&formula.is).monospace()).wrap());
    }
    match working {
        Working::Moves(motion) => breakdown.motion(node, motion),
        Working::Adds(sum) if toward.is_none() && is_feeling(graph, name) => {
            help(breakdown.ui, total_help(node, sum.terms.is_empty()));
            breakdown.terms(node, sum, "Value");
        }
        Working::Adds(sum) => breakdown.sum(node, sum, "Value"),
        Working::Recalls { records, sum, .. } => breakdown.records(node, records, sum),
        Working::Reads(inputs) | Working::Infers { inputs, .. } => {
            let nodes = graph.inputs_of(name);
            for (term, value) in inputs {
                let input = nodes.iter().find(|node| *node == term).or_else(|| input_of(term, &nodes));
                let caption = breakdown.plain(term, "", text(input.map_or("", String::as_str), *value));
                input.into_iter().for_each(|input| breakdown.link(caption.clone(), input));
            }
            if let Working::Infers { rules, .. } = working {
                breakdown.rules(rules);
            }
            breakdown.total(if node.kind() == NodeKind::Label { "State" } else { "Value" }, result);
        }
        Working::Drifts(edges) => {
            help(breakdown.ui, "No tick changes it. Events move it for good, by these weights:");
            for link in edges.iter().filter_map(|edge| breakdown.graph.edge(*edge)) {
                let caption = breakdown.change(link.from, link.edge.kind.name(), link.edge.weight);
                breakdown.link(caption, link.from);
            }
            breakdown.total("Value", result);
        }
        _ => {
            help(breakdown.ui, "No tick changes it: it holds what it was given.");
            breakdown.total("Value", result);
        }
    }
}

/// How the values of a Sentiment, or of a Formula about someone, make its total.
fn total_help(node: &Node, is_empty: bool) -> &'static str {
    let (is_near, total) = match &node.body {
        Body::Formula(it) => (it.over.iter().all(|over| *over == FormulaOver::Near), it.total.unwrap_or_default()),
        Body::Sentiment(it) => (it.over == Over::Near, FormulaTotal::Sum),
        _ => return "",
    };
    match (total, is_near) {
        (_, true) if is_empty => "Nobody is near.",
        (_, false) if is_empty => "Nothing is felt toward anyone.",
        (FormulaTotal::Sum, true) => "Feeling × nearness, for each who is near.",
        (FormulaTotal::Sum, false) => "Each feeling counts in full, near or not.",
        (FormulaTotal::Mean, _) => "Feeling × its share of the mean, for each subject.",
        (FormulaTotal::Max, _) => "Only the highest counts.",
        _ => "Only the lowest counts.",
    }
}
