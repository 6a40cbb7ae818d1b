//! The form of a line on the timeline.

use crate::{
    document::details,
    studio::{Selection, SideTab, Studio},
    widgets::{
        fields::{self, ANY, NOT_NEGATIVE, explained, help, names_where, pick, pick_or_none, range_of, row},
        section,
    },
};
use affectgraph::{
    graph::{Graph, NodeKind, Range},
    lab::{Action, Claim, EventEntry, Expect, Near, Scenario, Set},
};
use egui::Ui;

pub fn show(ui: &mut Ui, studio: &mut Studio, index: usize) {
    let (graph, scenario) = (studio.graph(), studio.scenario());
    let Some(original) = scenario.timeline.get(index) else { return };
    let mut entry = original.clone();
    help(ui, &entry.action.to_string());
    if let Action::Expect(expect) = &original.action
        && ui.button("Ask why").on_hover_text("Go to this moment, and see where the value comes from").clicked()
    {
        studio.sim.who.clone_from(&expect.who);
        studio.sim.pause_at(studio.sim.scene().map_or(0, |scene| scene.step_at(original.at)));
        (studio.selection, studio.side_tab) = (Selection::node(&expect.node), SideTab::Why);
    }
    row(ui, "Kind", "What this line does.", |ui| {
        fields::variant(ui, "Kind", &mut entry.action, default_actions(&graph, &scenario, &studio.sim.who));
    });
    row(ui, "At", "When it happens, from the start of the scenario.", |ui| {
        fields::seconds(ui, "At", &mut entry.at, Range::new(0.0, scenario.duration.max(0.0)));
    });
    let character = |ui: &mut Ui, who: &mut String| {
        row(ui, "Who", "The character.", |ui| pick(ui, "Who", who, scenario.cast.names()));
    };
    match &mut entry.action {
        Action::Event(fields) => event(ui, &graph, &scenario, fields, entry.at),
        Action::Set(set) => {
            character(ui, &mut set.who);
            let settable = graph.names().filter(|node| graph.is_settable(node));
            if row(ui, "Node", "The node to set.", |ui| pick(ui, "Node", &mut set.node, settable)) {
                set.value = range_of(&graph, &set.node).clamp(set.value);
            }
            row(ui, "Value", "Its new value.", |ui| {
                fields::slider(ui, "Value", &mut set.value, range_of(&graph, &set.node))
            });
        }
        Action::Near(near) => {
            character(ui, &mut near.who);
            row(ui, "Subject", "Who or what is near.", |ui| {
                pick(ui, "Subject", &mut near.subject, scenario.subjects())
            });
            explained(
                ui,
                "Nearness",
                "1 is right beside, and 0 is out of range. It holds until it is changed.",
                |ui| fields::slider(ui, "Nearness", &mut near.nearness, Range::UNIT),
            );
        }
        Action::Expect(fields) => {
            character(ui, &mut fields.who);
            expect(ui, &graph, &scenario, fields, entry.at);
        }
        _ => {}
    }
    if entry != *original {
        studio.edit("editing the timeline", |draft| draft.scenario_mut().timeline[index] = entry);
    }
    ui.add_space(8.0);
    if ui.button("Remove from the timeline").clicked() {
        studio.edit("removing from the timeline", |draft| draft.scenario_mut().timeline.remove(index));
        studio.selection = Selection::Nothing;
    }
}

/// An action of each sort that is sound as it stands, if the graph allows one.
pub fn default_actions(graph: &Graph, scenario: &Scenario, who: &str) -> [(&'static str, Action); 4] {
    let (mut event, mut set, mut near, mut expect) =
        (EventEntry::default(), Set::default(), Near::default(), Expect::default());
    event.stimulus = names_where(graph, |kind| kind == NodeKind::Stimulus).next().unwrap_or_default().to_owned();
    event.target = Some(who.to_owned());
    details::suggest(graph, scenario, scenario.duration, &mut event);
    let node = graph.names().find(|node| graph.is_settable(node)).unwrap_or_default();
    (set.who, set.node, set.value) = (who.to_owned(), node.to_owned(), range_of(graph, node).high);
    let other = scenario.subjects().find(|name| *name != who).unwrap_or(who);
    (near.who, near.subject, near.nearness) = (who.to_owned(), other.to_owned(), 1.0);
    (expect.who, expect.node, expect.claim) = (who.to_owned(), node.to_owned(), fitting_claim(graph, node));
    [Action::Event(event), Action::Set(set), Action::Near(near), Action::Expect(expect)]
        .map(|action| (action.name(), action))
}

fn event(ui: &mut Ui, graph: &Graph, scenario: &Scenario, event: &mut EventEntry, at: f64) {
    let stimuli = names_where(graph, |kind| kind == NodeKind::Stimulus);
    if row(ui, "Stimulus", "What happens.", |ui| pick(ui, "Stimulus", &mut event.stimulus, stimuli)) {
        // What both stimuli ask for is kept.
        let old = event.details.clone();
        details::suggest(graph, scenario, at, event);
        old.iter().for_each(|(name, given)| _ = event.details.insert(name, given.clone()));
        details::mend(graph, scenario, event);
    }
    row(ui, "Actor", "Who or what does it.", |ui| pick_or_none(ui, "Actor", &mut event.actor, scenario.subjects()));
    row(ui, "Target", "Whom it is done to.", |ui| pick_or_none(ui, "Target", &mut event.target, scenario.subjects()));
    explained(ui, "Intensity", "Scales every push. It may be negative.", |ui| {
        fields::number(ui, "Intensity", &mut event.intensity, 2.0, ANY)
    });
    crate::nodes::stimulus::given(ui, graph, scenario, event);
    section(ui, "Witnesses");
    event.witnesses.retain(|name| {
        fields::removable(ui, &format!("witness {name}"), |ui| _ = ui.add(egui::Label::new(name).truncate()))
    });
    let absent = scenario.cast.names().filter(|name| !event.witnesses.iter().any(|witness| witness == name));
    let added = fields::add_menu(ui, "Add a witness", absent);
    event.witnesses.extend(added.map(str::to_owned));
}

fn states_of<'a>(graph: &'a Graph, node: &str) -> Vec<&'a str> {
    graph.node(node).and_then(|node| node.states()).unwrap_or_default()
}

fn fitting_claim(graph: &Graph, node: &str) -> Claim {
    match graph.kind(node) {
        Some(NodeKind::Stimulus) => Claim::Allowed(true),
        Some(kind) if kind.has_states() => {
            Claim::Is(states_of(graph, node).first().copied().unwrap_or_default().to_owned())
        }
        _ => Claim::Between(range_of(graph, node).low, range_of(graph, node).high),
    }
}

fn expect(ui: &mut Ui, graph: &Graph, scenario: &Scenario, expect: &mut Expect, at: f64) {
    let directed = |node: &str| {
        matches!(graph.kind(node), Some(NodeKind::Sentiment | NodeKind::Memory | NodeKind::Stimulus | NodeKind::Choice))
    };
    if row(ui, "Node", "The node to test.", |ui| pick(ui, "Node", &mut expect.node, graph.names())) {
        expect.claim = fitting_claim(graph, &expect.node);
        expect.toward.take_if(|_| !directed(&expect.node));
    }
    if directed(&expect.node) || expect.toward.is_some() {
        row(ui, "Toward", "The subject of the feeling, the records or the pick, or the target of the event.", |ui| {
            pick_or_none(ui, "Toward", &mut expect.toward, scenario.subjects());
        });
    }
    match &mut expect.claim {
        Claim::Between(low, high) => {
            row(ui, "Between", "Both ends count.", |ui| fields::ends(ui, "Between", low, high))
        }
        Claim::Is(state) => {
            _ = row(ui, "Is", "The state that it is in.", |ui| pick(ui, "Is", state, states_of(graph, &expect.node)))
        }
        Claim::Allowed(allowed) => _ = ui.checkbox(allowed, "Its conditions allow it"),
        _ => {}
    }
    let mut lasting = expect.until.is_some();
    if ui.checkbox(&mut lasting, "It must keep holding").changed() {
        expect.until = lasting.then_some(scenario.duration.max(at));
    }
    if let Some(until) = &mut expect.until {
        row(ui, "Until", "It is tested at every step up to this time.", |ui| {
            fields::seconds(ui, "Until", until, NOT_NEGATIVE)
        });
    }
}
