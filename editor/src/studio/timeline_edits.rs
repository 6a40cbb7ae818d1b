//! Adding, moving and removing entries.

use super::{Selection, SideTab, Studio};
use crate::{document::details, panels::inspector::default_actions};
use affectgraph::{
    graph::NodeKind,
    lab::{Action, Claim, Entry, Expect},
};

/// A new expectation allows this share of its node's range either way.
const TOLERANCE: f64 = 0.05;

/// An action of each kind that suits the selected node, the chosen character and the moment at the cursor.
fn fitting(studio: &Studio) -> [(&'static str, Action); 4] {
    let (graph, selected) = (studio.graph(), studio.selection.single_node());
    let first = |kind| graph.names().find(|name| graph.kind(name) == Some(kind));
    let mut actions = default_actions(&graph, &studio.scenario(), &studio.sim.who);
    for (_, action) in &mut actions {
        match action {
            Action::Event(event) => {
                event.actor.clone_from(&studio.actor);
                if let Some(node) = selected.filter(|node| graph.kind(node) == Some(NodeKind::Stimulus)) {
                    event.stimulus = node.to_owned();
                }
                details::suggest(&graph, &studio.scenario(), studio.sim.seconds(), event);
            }
            Action::Set(set) => {
                if let Some(node) = selected.filter(|node| graph.is_settable(node)) {
                    set.node = node.to_owned();
                }
                // By way of text, so that 0.3 is not saved as 0.30000001192092896.
                let present = studio.sim.value(&set.node).and_then(|value| value.to_string().parse().ok());
                set.value = present.unwrap_or(set.value);
            }
            Action::Expect(expect) => {
                let node = selected
                    .or_else(|| first(NodeKind::Label))
                    .or_else(|| first(NodeKind::Choice))
                    .or_else(|| first(NodeKind::Emotion));
                expect.node = node.unwrap_or(&expect.node).to_owned();
                expect_the_present(studio, expect);
            }
            _ => {}
        }
    }
    actions
}

fn expect_the_present(studio: &Studio, expect: &mut Expect) {
    let (graph, sim) = (studio.graph(), &studio.sim);
    if graph.kind(&expect.node) == Some(NodeKind::Stimulus) {
        // Its `who` is the actor, so it is asked as firing it by hand would be.
        if let Some(actor) = &studio.actor {
            (expect.who, expect.toward) = (actor.clone(), Some(sim.who.clone()));
        }
        expect.claim = Claim::Allowed(studio.refusal(&expect.node).is_none());
    } else if let Some(state) = sim.state(&expect.node) {
        (expect.claim, expect.toward) = (Claim::Is(state.to_owned()), sim.subject(&expect.node).map(str::to_owned));
    } else if let Some(value) = sim.value(&expect.node).map(f64::from) {
        let range = graph.node(&expect.node).and_then(|node| node.range());
        let margin = TOLERANCE * range.map_or(value.abs().max(1.0), |range| range.span());
        let scale = 10_f64.powf(-margin.log10().floor());
        let round = |end: f64| (end * scale).round() / scale + 0.0;
        expect.claim = Claim::Between(round(value - margin), round(value + margin));
    }
}

/// Pauses at a step, adds an entry of the kind with this name there, and selects it.
pub fn add(studio: &mut Studio, kind: &str, step: u64) {
    if studio.sim.who.is_empty() {
        return studio.say("Add a character to the cast first.");
    }
    studio.sim.pause_at(step);
    let Some((_, action)) = fitting(studio).into_iter().find(|(name, _)| *name == kind) else { return };
    let entry = Entry::new(studio.sim.seconds(), action);
    let index = studio.scenario().timeline.iter().rposition(|other| other.at <= entry.at).map_or(0, |index| index + 1);
    studio.edit("adding to the timeline", |draft| draft.scenario_mut().timeline.insert(index, entry));
    select(studio, index);
}

pub fn select(studio: &mut Studio, index: usize) {
    (studio.selection, studio.side_tab) = (Selection::Entry(index), SideTab::Inspector);
}

/// Puts an entry at the tick nearest to some seconds after where it was. A span keeps its length while it fits.
pub fn shift(studio: &mut Studio, index: usize, original: &Entry, seconds: f64) {
    let Some(scene) = studio.sim.scene().filter(|_| index < studio.scenario().timeline.len()) else { return };
    let snapped = |seconds: f64| scene.time_of(scene.step_at(seconds.max(0.0))).min(scene.scenario().duration);
    let mut entry = original.clone();
    entry.at = snapped(original.at.max(0.0).min(scene.scenario().duration) + seconds);
    if let Action::Expect(expect) = &mut entry.action {
        expect.until = expect.until.map(|until| snapped(until + entry.at - original.at));
    }
    studio.edit("moving on the timeline", |draft| draft.scenario_mut().timeline[index] = entry);
}

pub fn remove(studio: &mut Studio, index: usize) {
    studio.selection = Selection::Entry(index);
    studio.delete_selection();
    studio.selection = Selection::Nothing;
}
