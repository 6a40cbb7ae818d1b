//! What is done to a character by hand. It is written on the timeline, so that it outlasts edits of the graph.

use super::Studio;
use crate::{
    Selection, SideTab, View,
    document::{
        details, free_name, is_feeling, nodes_of,
        timeline::{can_be_set, default_actions, insertion_index},
    },
    simulation::Toward,
};
use affectgraph::{
    graph::NodeKind,
    lab::{Action as EntryAction, Claim, Entry, EventEntry, Expect, LeaveEntry, Near, Set, TagEntry},
};

/// After something is done by hand, the scenario goes on at least this long, to show what comes of it.
const AFTERMATH_SECONDS: f64 = 30.0;

/// A new expectation allows this share of its node's range either way.
const TOLERANCE: f64 = 0.05;

impl Studio {
    /// Does something to the chosen character now. It is written on the timeline, so it outlasts edits.
    pub fn fire(&mut self, stimulus: &str) {
        self.sim.toward = Toward::Latest;
        if let Some(game) = &mut self.sim.game {
            return self.message = Some(game.fire(&self.document.draft().graph, stimulus));
        }
        if self.sim.who.is_empty() {
            return self.say("Add a character to the cast first.");
        }
        if let Some(reason) = self.view().refusal(stimulus) {
            return self.say(format!("{stimulus} is refused: {reason}"));
        }
        let mut event = EventEntry::default();
        (event.stimulus, event.actor, event.target) =
            (stimulus.to_owned(), self.actor.clone(), Some(self.sim.who.clone()));
        let (graph, scenario, now) = (self.graph(), self.scenario(), self.sim.seconds());
        details::suggest(&graph, &scenario, now, &mut event);
        self.say(event.to_string());
        self.record(&format!("firing {stimulus}"), EntryAction::Event(event));
        self.document.end_gesture();
        // The event's details are a guess, so the inspector shows them for correction.
        if graph.node(stimulus).is_some_and(|node| node.details().next().is_some())
            && let Some(index) = self.scenario().timeline.iter().rposition(|entry| entry.at <= now)
        {
            self.selection = Selection::Entry(index);
            if self.side_tab == SideTab::Why {
                self.side_tab = SideTab::Inspector;
            }
        }
    }

    /// Sets a node of the chosen character: a Trait for the whole scenario, anything else from now. A recorded
    /// character has no profile, so its Traits change from now too.
    pub fn set_value(&mut self, node: &str, value: f64) {
        if let Some(game) = &mut self.sim.game {
            return game.set(node, value);
        }
        let (who, label) = (self.sim.who.clone(), format!("setting {node}"));
        if self.graph().kind(node) == Some(NodeKind::Trait) && !self.scenario().is_recorded() {
            self.edit(&label, |draft| {
                if let Some(member) = draft.scenario_mut().cast.get_mut(&who) {
                    member.profile.values.insert(node, value);
                }
            });
        } else if !who.is_empty() {
            let mut set = Set::default();
            (set.who, set.node, set.value) = (who, node.to_owned(), value);
            self.record(&label, EntryAction::Set(set));
        }
    }

    /// Sets the chosen character's feeling toward a subject, from now.
    pub(super) fn set_feeling(&mut self, node: String, subject: String, value: f64) {
        let mut set = Set::default();
        (set.who, set.node, set.toward, set.value) = (self.sim.who.clone(), node, Some(subject), value);
        self.record(&format!("setting {}", set.node), EntryAction::Set(set));
    }

    /// Adds an entry at this moment. A Set replaces one of the same node in the last second, as a slider sends many.
    pub fn record(&mut self, label: &str, action: EntryAction) {
        let now = self.sim.seconds();
        let supersedes = |entry: &Entry| match (&entry.action, &action) {
            (EntryAction::Set(old), EntryAction::Set(new)) => {
                (&old.who, &old.node, &old.toward) == (&new.who, &new.node, &new.toward)
                    && (now - 1.0..=now).contains(&entry.at)
            }
            (EntryAction::Near(old), EntryAction::Near(new)) => {
                (&old.who, &old.subject, entry.at) == (&new.who, &new.subject, now)
            }
            _ => false,
        };
        let replaced = self.scenario().timeline.iter().rposition(supersedes);
        self.edit(label, |draft| {
            let scenario = draft.scenario_mut();
            match replaced {
                Some(index) => scenario.timeline[index].action = action,
                None => scenario.timeline.insert(insertion_index(scenario, now), Entry::new(now, action)),
            }
            if !scenario.is_recorded() {
                scenario.duration = scenario.duration.max((now + AFTERMATH_SECONDS).floor());
            }
        });
    }

    /// Moves a subject nearer to the chosen character, or further. A second change at the same moment replaces the first.
    pub(super) fn set_nearness(&mut self, subject: String, nearness: f64) {
        let mut near = Near::default();
        (near.who, near.subject, near.nearness) = (self.sim.who.clone(), subject, nearness);
        self.record(&format!("moving {}", near.subject), EntryAction::Near(near));
    }

    /// The copy of an entry comes right after it. That of a character goes into the same file.
    pub(super) fn duplicate_selection(&mut self) {
        let (graph, scenario) = (self.graph(), self.scenario());
        match self.selection.clone() {
            Selection::Entry(index) => {
                let Some(entry) = scenario.timeline.get(index).cloned() else { return };
                self.edit_alone("duplicating", |draft| draft.scenario_mut().timeline.insert(index + 1, entry));
                self.selection = Selection::Entry(index + 1);
            }
            Selection::Subject(name) if !scenario.is_recorded() => {
                let copy = free_name(&name, |name| scenario.position(name).is_some());
                self.edit_alone("duplicating", |draft| draft.duplicate_subject(&name, &copy));
                self.selection = Selection::Subject(copy);
            }
            Selection::Archetype(name) => {
                let copy = free_name(&name.replace('/', " "), |name| graph.archetypes.get(name).is_some());
                let Some(archetype) = graph.archetypes.get(&name).cloned() else { return };
                self.edit_alone("duplicating", |draft| _ = draft.graph_mut().archetypes.insert(&copy, archetype));
                self.selection = Selection::Archetype(copy);
            }
            _ => {}
        }
    }

    pub(super) fn add_entry(&mut self, kind: &str, step: u64) {
        if self.sim.who.is_empty() {
            return self.say("Add a character to the cast first.");
        }
        self.sim.pause_at(step);
        let Some((_, action)) = fitting_actions(&self.view()).into_iter().find(|(name, _)| *name == kind) else {
            return;
        };
        let entry = Entry::new(self.sim.seconds(), action);
        let index = insertion_index(&self.scenario(), entry.at);
        self.edit("adding to the timeline", |draft| draft.scenario_mut().timeline.insert(index, entry));
        (self.selection, self.side_tab) = (Selection::Entry(index), SideTab::Inspector);
    }
}

/// An action of each kind that suits the selected node, the chosen character and the moment at the cursor.
fn fitting_actions(view: &View) -> [(&'static str, EntryAction); 7] {
    let (graph, selected) = (view.graph, view.selection.single_node());

    let mut actions = default_actions(graph, view.scenario, &view.sim.who);
    for (_, action) in &mut actions {
        match action {
            EntryAction::Event(event) => {
                event.actor = view.actor.map(str::to_owned);
                if let Some(node) = selected.filter(|node| graph.kind(node) == Some(NodeKind::Stimulus)) {
                    event.stimulus = node.to_owned();
                }
                details::suggest(graph, view.scenario, view.sim.seconds(), event);
            }
            EntryAction::Set(set) => {
                if let Some(node) = selected.filter(|node| can_be_set(graph, node)) {
                    (set.node, set.toward) = (node.to_owned(), subject_in_mind(view, node));
                }
                // The value goes through text, so that 0.3 is not saved as 0.30000001192092896.
                let present = value_toward(view, &set.node, set.toward.as_deref())
                    .and_then(|value| value.to_string().parse().ok());
                set.value = present.unwrap_or(set.value);
            }
            EntryAction::Expect(expect) => {
                let usual = [NodeKind::Label, NodeKind::Choice, NodeKind::Emotion];
                let node = selected.or_else(|| usual.into_iter().find_map(|kind| nodes_of(graph, kind).next()));
                expect.node = node.unwrap_or(&expect.node).to_owned();
                expect_the_present(view, expect);
            }
            EntryAction::Tag(TagEntry { who, .. }) | EntryAction::Leave(LeaveEntry { who, .. }) => {
                if let Selection::Subject(name) = view.selection {
                    name.clone_into(who);
                }
            }
            _ => {}
        }
    }
    actions
}

/// Whom a new entry about a node is toward: the chosen subject or, for a feeling while none is, the actor.
fn subject_in_mind(view: &View, node: &str) -> Option<String> {
    let other = || view.scenario.subjects().find(|name| *name != view.sim.who);
    let usual = view.actor.or_else(other).filter(|_| is_feeling(view.graph, node));
    view.subject_asked(node).filter(|_| view.sim.has_toward(node)).or(usual).map(str::to_owned)
}

fn value_toward(view: &View, node: &str, subject: Option<&str>) -> Option<f32> {
    subject.map_or_else(|| view.sim.value(node), |subject| view.sim.value_toward(node, subject))
}

fn expect_the_present(view: &View, expect: &mut Expect) {
    let (graph, sim) = (view.graph, view.sim);
    expect.toward = subject_in_mind(view, &expect.node);
    if graph.kind(&expect.node) == Some(NodeKind::Stimulus) {
        // For a Stimulus, `who` is the actor, so the parties are those of firing it by hand.
        if let Some(actor) = view.actor {
            (expect.who, expect.toward) = (actor.to_owned(), Some(sim.who.clone()));
        }
        expect.claim = Claim::Allowed(view.refusal(&expect.node).is_none());
    } else if let Some(state) = expect.toward.as_ref().and_then(|subject| sim.state_toward(&expect.node, subject)) {
        expect.claim = Claim::Is(state.to_owned());
    } else if let Some(state) = sim.state(&expect.node) {
        (expect.claim, expect.toward) = (Claim::Is(state.to_owned()), sim.subject(&expect.node).map(str::to_owned));
    } else if let Some(value) = value_toward(view, &expect.node, expect.toward.as_deref()).map(f64::from) {
        let range = graph.node(&expect.node).and_then(|node| node.range());
        let margin = TOLERANCE * range.map_or(value.abs().max(1.0), |range| range.span());
        let scale = 10_f64.powf(-margin.log10().floor());
        let round = |end: f64| (end * scale).round() / scale + 0.0;
        expect.claim = Claim::Between(round(value - margin), round(value + margin));
    }
}
