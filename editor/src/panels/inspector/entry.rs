//! The form of a line on the timeline.

use super::profile::plain_tag;
use crate::{
    document::{
        details, differs_by_subject, known_tags,
        timeline::{can_be_set, default_actions, fitting_claim, states_of},
    },
    panels::timeline::marks::{self, EntryOutcome},
    prelude::*,
    widgets::fields::{self, pick, pick_or},
};
use affectgraph::{
    graph::Detail,
    lab::{Claim, EventEntry, Expect, Given, Scenario, TagEntry},
};

/// An expectation always has a line, so that its fields stay in place while a drag makes it fail.
fn outcome(ui: &mut Ui, view: &View, index: usize) {
    let palette = Palette::of(ui);
    let (color, text) = match marks::outcomes(view).swap_remove(index) {
        EntryOutcome::Met => (palette.good, "It is met.".into()),
        EntryOutcome::Failed(found) => (palette.error, format!("It fails: {found}.")),
        _ => (palette.weak, "It has not been tested.".into()),
    };
    ui.add(Label::new(RichText::new(text).color(color)).truncate());
}

pub fn show(ui: &mut Ui, view: &View, actions: &mut Actions, index: usize) {
    let (graph, scenario) = (view.graph, view.scenario);
    let Some(original) = scenario.timeline.get(index) else { return };
    let mut entry = original.clone();
    help(ui, &entry.action.to_string());
    // The scope keeps the ids below stable when the entry becomes another kind.
    ui.scope(|ui| matches!(original.action, EntryAction::Expect(_)).then(|| outcome(ui, view, index)));
    if let EntryAction::Expect(expect) = &original.action
        && ui.button("Ask why").on_hover_text("Go to this moment, and see where the value comes from").clicked()
    {
        actions.choose_character(&expect.who);
        actions.push(Action::AskToward(expect.node.clone(), expect.toward.clone()));
        actions.push(Action::Jump(Jump::Step(view.sim.step_at(original.at), Selection::node(&expect.node))));
    }
    row(ui, "Kind", "What this line does.", |ui| {
        fields::variant(ui, "Kind", &mut entry.action, default_actions(graph, scenario, &view.sim.who));
    });
    row(ui, "Name", "What the table and the tests call it.", |ui| {
        fields::line(ui, "Name of the entry", &mut entry.name, ui.available_width())
    });
    row(ui, "At", "When it happens, from the start of the scenario.", |ui| {
        fields::seconds(ui, "At", &mut entry.at, Range::new(0.0, scenario.duration.max(0.0)));
    });
    let cast = || scenario.cast.names();
    let character = |ui: &mut Ui, who: &mut String| row(ui, "Who", "The character.", |ui| pick(ui, "Who", who, cast()));
    match &mut entry.action {
        EntryAction::Event(fields) => event(ui, graph, scenario, fields, entry.at),
        EntryAction::Set(set) => {
            character(ui, &mut set.who);
            let settable = graph.names().filter(|node| can_be_set(graph, node));
            if row(ui, "Node", "The node to set.", |ui| pick(ui, "Node", &mut set.node, settable)) {
                set.value = range_of(graph, &set.node).clamp(set.value);
                let other = || scenario.subjects().find(|name| *name != set.who).unwrap_or(&set.who).to_owned();
                let is_sentiment = graph.kind(&set.node) == Some(NodeKind::Sentiment);
                set.toward = is_sentiment.then(|| set.toward.clone().unwrap_or_else(other));
            }
            if graph.kind(&set.node) == Some(NodeKind::Sentiment) || set.toward.is_some() {
                row(ui, "Toward", "The subject of the feeling.", |ui| {
                    pick_or(ui, "Toward", "None", &mut set.toward, scenario.subjects())
                });
            }
            row(ui, "Value", "Its new value.", |ui| {
                fields::slider(ui, "Value", &mut set.value, range_of(graph, &set.node))
            });
        }
        EntryAction::Near(near) => {
            character(ui, &mut near.who);
            row(ui, "Subject", "Who or what is near.", |ui| {
                pick(ui, "Subject", &mut near.subject, scenario.subjects())
            });
            let sentence = "1 is right beside, and 0 is out of range. It holds until it is changed.";
            fields::level(ui, "Nearness", sentence, &mut near.nearness, Range::UNIT);
        }
        EntryAction::Tag(fields) => tag(ui, graph, scenario, fields),
        EntryAction::Leave(leave) => {
            let sentence = "They die or go away. Feelings about them stay, and later lines can name them as a subject.";
            explained(ui, "Who", sentence, |ui| pick(ui, "Who", &mut leave.who, scenario.subjects()));
        }
        EntryAction::Skip(skip) => {
            let sentence = "This much time passes for everyone at once. You can type 8 h or 3 days.";
            let limits = Range::new(0.0, affectgraph::limits::AWAY_SECONDS);
            explained(ui, "Skips", sentence, |ui| fields::seconds(ui, "Skips", &mut skip.seconds, limits));
        }
        EntryAction::Expect(fields) => {
            character(ui, &mut fields.who);
            expect(ui, graph, scenario, fields, entry.at);
        }
        _ => {}
    }
    if entry != *original {
        actions.edit("editing the timeline", move |draft| draft.scenario_mut().timeline[index] = entry);
    }
    ui.add_space(8.0);
    if ui.button("Remove from the timeline").clicked() {
        actions.edit("removing from the timeline", move |draft| draft.scenario_mut().timeline.remove(index));
        actions.select(Selection::Nothing);
    }
}

fn event(ui: &mut Ui, graph: &Graph, scenario: &Scenario, event: &mut EventEntry, at: f64) {
    let stimuli = nodes_of(graph, NodeKind::Stimulus);
    if row(ui, "Stimulus", "What happens.", |ui| pick(ui, "Stimulus", &mut event.stimulus, stimuli)) {
        // Details that both stimuli ask for are kept.
        let old = event.details.clone();
        details::suggest(graph, scenario, at, event);
        old.iter().for_each(|(name, given)| _ = event.details.insert(name, given.clone()));
        details::repair(graph, scenario, event);
    }
    row(ui, "Actor", "Who or what does it.", |ui| pick_or(ui, "Actor", "None", &mut event.actor, scenario.subjects()));
    row(ui, "Target", "Whom it is done to.", |ui| {
        pick_or(ui, "Target", "None", &mut event.target, scenario.subjects())
    });
    explained(ui, "Intensity", "Scales every push. It may be negative.", |ui| {
        fields::number(ui, "Intensity", &mut event.intensity, 2.0, ANY)
    });
    event_details(ui, graph, scenario, event);
    section(ui, "Witnesses");
    fields::name_list(ui, "witness", &mut event.witnesses, "Add a witness", scenario.cast.names());
}

fn tag(ui: &mut Ui, graph: &Graph, scenario: &Scenario, entry: &mut TagEntry) {
    row(ui, "Who", "The character or thing.", |ui| pick(ui, "Who", &mut entry.who, scenario.subjects()));
    let (gains, loses) = ("Gets the tag", "Loses the tag");
    let shown = if entry.has { gains } else { loses };
    let chosen =
        row(ui, "Change", "What happens to the tag.", |ui| fields::choose(ui, "Change", shown, [gains, loses]));
    entry.has = chosen.unwrap_or(shown) == gains;
    row(ui, "Tag", "What others see it as.", |ui| pick(ui, "Tag", &mut entry.tag, known_tags(graph, scenario)));
    row(ui, "", "A tag that nobody has yet.", |ui| {
        let field = NameField { hint: "or type a new tag", ..NameField::new("New tag", "") };
        field.show(ui, ui.available_width(), |typed| plain_tag(typed).map(|tag| tag.clone_into(&mut entry.tag)));
    });
}

fn expect(ui: &mut Ui, graph: &Graph, scenario: &Scenario, expect: &mut Expect, at: f64) {
    let directed = |node: &str| {
        matches!(graph.kind(node), Some(NodeKind::Stimulus | NodeKind::Choice)) || differs_by_subject(graph, node)
    };
    if row(ui, "Node", "The node to test.", |ui| pick(ui, "Node", &mut expect.node, graph.names())) {
        expect.claim = fitting_claim(graph, &expect.node);
        expect.toward.take_if(|_| !directed(&expect.node));
    }
    if directed(&expect.node) || expect.toward.is_some() {
        row(ui, "Toward", "The subject of the value, the state or the pick, or the target of the event.", |ui| {
            pick_or(ui, "Toward", "None", &mut expect.toward, scenario.subjects());
        });
    }
    let states = states_of(graph, &expect.node);
    match &mut expect.claim {
        Claim::Between(from, to) => row(ui, "Between", "Both ends count.", |ui| fields::ends(ui, "Between", from, to)),
        Claim::Is(state) => _ = row(ui, "Is", "The state that it is in.", |ui| pick(ui, "Is", state, states)),
        Claim::Allowed(allowed) => _ = ui.checkbox(allowed, "Its conditions allow it"),
        _ => {}
    }
    fields::optional(ui, "It must keep holding", &mut expect.until, scenario.duration.max(at));
    if let Some(until) = &mut expect.until {
        row(ui, "Until", "It is tested at every step up to this time.", |ui| {
            fields::seconds(ui, "Until", until, NOT_NEGATIVE)
        });
    }
}

fn event_details(ui: &mut Ui, graph: &Graph, scenario: &Scenario, event: &mut EventEntry) {
    let Some(stimulus) = graph.node(&event.stimulus) else { return };
    if stimulus.details().next().is_some() || !event.details.is_empty() {
        section(ui, "Details");
    }
    for (name, kind) in stimulus.details() {
        let (field, old) = (format!("Detail {name}"), event.details.get(name));
        let names = if let Some(Given::Subjects(names)) = old { &names[..] } else { &[] };
        let new = match kind {
            Detail::Number(usual) => {
                let mut number = if let Some(Given::Number(number)) = old { *number } else { usual.unwrap_or(0.0) };
                let changed = row(ui, name, name, |ui| fields::number(ui, &field, &mut number, 2.0, ANY)).changed();
                changed.then_some(Given::Number(number))
            }
            Detail::Subject => {
                row(ui, name, name, |ui| fields::choose(ui, &field, &names.join(", "), scenario.subjects()))
                    .map(|subject| Given::Subjects(vec![subject.to_owned()]))
            }
            _ => Some(subject_list(ui, name, names, scenario)).filter(|new| new != names).map(Given::Subjects),
        };
        new.map(|given| event.details.insert(name, given));
    }
    event.details.retain(|given, _| {
        let unasked = |ui: &mut Ui| _ = ui.add(Label::new(format!("{given} is not asked for")).truncate());
        stimulus.details().any(|(name, _)| name == given) || removable(ui, &format!("detail {given}"), unasked)
    });
}

fn subject_list(ui: &mut Ui, detail: &str, old: &[String], scenario: &Scenario) -> Vec<String> {
    let absent = scenario.subjects().filter(|subject| !old.iter().any(|name| name == subject));
    let added = row(ui, detail, detail, |ui| fields::choose(ui, &format!("Add to {detail}"), "Add…", absent));
    let mut names = old.to_vec();
    names.retain(|name| {
        row(ui, "", detail, |ui| {
            removable(ui, &format!("{name} from {detail}"), |ui| _ = ui.add(Label::new(name).truncate()))
        })
    });
    names.extend(added.map(str::to_owned));
    names
}
