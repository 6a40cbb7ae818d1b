//! What every panel works on: the document, the running mind and the selection.

pub mod graph_edits;
pub mod timeline_edits;

use crate::{
    document::{
        Document, Draft,
        renames::{NameKind, Rename, Renames},
    },
    simulation::{Simulation, UserBreakpoint},
};
use affectgraph::{
    Outcome,
    graph::{Graph, NameError, NodeKind},
    lab::{Action, Entry, EventEntry, Scenario, Set, why::Pathway},
};
use std::{collections::BTreeSet, sync::Arc};

/// After something is done by hand, the scenario goes on at least this long, to show what comes of it.
const AFTERMATH_SECONDS: f64 = 30.0;

pub struct Studio {
    pub document: Document,
    pub sim: Simulation,
    pub tuning: crate::tuning::Tuning,
    pub selection: Selection,
    pub main_tab: MainTab,
    pub side_tab: SideTab,
    /// The path of a cause, which the canvas lights instead of the selection's wires.
    pub highlight: Option<Arc<Pathway>>,
    /// Who does what is fired by hand. The chosen character is its target.
    pub actor: Option<String>,
    /// Asks the canvas to bring the selection into view.
    pub reveal: bool,
    /// Asks the inspector to start renaming the selection.
    pub rename: bool,
    /// The node that was renamed last, with the name that it had. The inspector offers to remember that.
    pub renamed: Option<(String, String)>,
    /// The renamings that the breakpoints and the chosen characters have followed.
    followed: Renames,
    /// Those that the panels have yet to follow. The app takes them.
    pub new_names: Vec<Rename>,
    /// Asks the app to open the include with this index.
    pub enter: Option<usize>,
    /// A line for the status bar, which takes it.
    pub message: Option<String>,
    /// What the wires show instead of their weights. The Step tab sets it anew in each frame.
    pub cargo: Option<crate::panels::step::WireLabels>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum MainTab {
    #[default]
    Graph,
    Weights,
    Crowd,
}

/// The tab of the right panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SideTab {
    Inspector,
    Why,
    Matters,
    Step,
    Tune,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Selection {
    #[default]
    Nothing,
    /// Never empty.
    Nodes(BTreeSet<String>),
    Edge(usize),
    Frame(String),
    Note(usize),
    /// A character or a thing of the scenario.
    Subject(String),
    Archetype(String),
    /// A line of the timeline.
    Entry(usize),
}

impl Selection {
    pub fn node(name: &str) -> Self {
        Self::of([name.to_owned()])
    }

    pub fn of(nodes: impl IntoIterator<Item = String>) -> Self {
        let nodes: BTreeSet<String> = nodes.into_iter().collect();
        if nodes.is_empty() { Self::Nothing } else { Self::Nodes(nodes) }
    }

    pub fn nodes(&self) -> impl Iterator<Item = &str> {
        let nodes = if let Self::Nodes(nodes) = self { Some(nodes) } else { None };
        nodes.into_iter().flatten().map(String::as_str)
    }

    pub fn has_node(&self, name: &str) -> bool {
        matches!(self, Self::Nodes(nodes) if nodes.contains(name))
    }

    /// The node, if exactly one is selected.
    pub fn single_node(&self) -> Option<&str> {
        self.nodes().next().filter(|_| self.nodes().nth(1).is_none())
    }

    /// What is left of it in a draft, after an undo or a deletion.
    fn within(&self, draft: &Draft) -> Self {
        let (graph, scenario) = (&draft.graph, draft.scenario());
        let exists = match self {
            Self::Nothing => false,
            Self::Nodes(nodes) => return Self::of(nodes.iter().filter(|name| graph.node(name).is_some()).cloned()),
            Self::Edge(index) => graph.edge(*index).is_some(),
            Self::Frame(name) => graph.layout.frames.get(name).is_some(),
            Self::Note(index) => *index < graph.layout.notes.len(),
            Self::Subject(name) => scenario.position(name).is_some(),
            Self::Archetype(name) => graph.archetypes.get(name).is_some(),
            Self::Entry(index) => *index < scenario.timeline.len(),
        };
        if exists { self.clone() } else { Self::Nothing }
    }
}

impl Studio {
    pub fn new(draft: Draft) -> Self {
        let mut studio = Self {
            followed: draft.renames.clone(),
            new_names: Vec::new(),
            document: Document::new(draft),
            sim: Simulation::default(),
            tuning: Default::default(),
            selection: Selection::Nothing,
            main_tab: MainTab::Graph,
            side_tab: SideTab::Inspector,
            highlight: None,
            actor: None,
            reveal: false,
            rename: false,
            renamed: None,
            enter: None,
            message: None,
            cargo: None,
        };
        studio.sync();
        studio.actor = studio.scenario().subjects().nth(1).map(str::to_owned);
        studio
    }

    /// The graph as it stands. It is shared, so that a panel can read it while it edits.
    pub fn graph(&self) -> Arc<Graph> {
        self.document.draft().graph.clone()
    }

    /// The scenario that is playing, shared in the same way.
    pub fn scenario(&self) -> Arc<Scenario> {
        self.document.draft().scenario().clone()
    }

    /// See [`Document::edit`].
    pub fn edit<T>(&mut self, label: &str, change: impl FnOnce(&mut Draft) -> T) -> T {
        self.document.edit(label, change)
    }

    /// Brings the running mind and the selection up to date with the document.
    pub fn sync(&mut self) {
        self.follow_tuning();
        self.follow_renames();
        self.message = self.document.refusal.take().or(self.message.take());
        let draft = self.document.draft();
        self.sim.sync(&self.document);
        self.message = self.sim.breakpoints.news.take().or(self.message.take());
        self.selection = self.selection.within(draft);
        self.actor.take_if(|actor| draft.scenario().position(actor).is_none());
    }

    fn follow_renames(&mut self) {
        let now = &self.document.draft().renames;
        for rename in std::mem::replace(&mut self.followed, now.clone()).leading_to(now) {
            self.sim.breakpoints.list.iter_mut().for_each(|stop| stop.follow(&rename));
            rename.apply(&NameKind::Subject, self.actor.iter_mut().chain([&mut self.sim.who]));
            self.new_names.push(rename);
        }
    }

    /// The breakpoints, with the names of another draft of this history.
    pub fn breakpoints_as_of(&self, renames: &Renames) -> Vec<UserBreakpoint> {
        let mut breakpoints = self.sim.breakpoints.list.clone();
        for rename in self.followed.leading_to(renames) {
            breakpoints.iter_mut().for_each(|stop| stop.follow(&rename));
        }
        breakpoints
    }

    pub fn say(&mut self, message: impl Into<String>) {
        self.message = Some(message.into());
    }

    /// Selects something on the canvas and brings it into view.
    pub fn go_to(&mut self, selection: Selection) {
        (self.selection, self.main_tab, self.reveal) = (selection, MainTab::Graph, true);
    }

    /// Plays another scenario from its start.
    pub fn switch_scenario(&mut self, index: usize) {
        self.sim.seek(0);
        self.document.switch_scenario(index);
        self.selection = std::mem::take(&mut self.selection).within(self.document.draft());
        self.sync();
        self.actor = self.scenario().subjects().find(|name| *name != self.sim.who).map(str::to_owned);
    }

    pub fn rename_node(&mut self, old: &str, new: &str) -> Result<(), NameError> {
        self.edit("rename", |draft| draft.rename_node(old, new))?;
        // Of several names in a row, saves can only have the first.
        let first = self.renamed.take().filter(|(node, _)| node == old).map_or(old.to_owned(), |(_, first)| first);
        self.renamed = Some((new.to_owned(), first));
        self.selection = Selection::node(new);
        Ok(())
    }

    /// Why a stimulus could not be fired now, if a condition or an absence stands in the way.
    pub fn refusal(&self, stimulus: &str) -> Option<String> {
        if let Some(game) = &self.sim.game {
            return game.refusal(stimulus);
        }
        let playback = self.sim.playback()?;
        let (program, world) = (playback.scene().program(), playback.world());
        program.graph().position(stimulus)?;
        let stimulus = program.stimulus(stimulus).ok()?;
        if let Some(absence) = [&self.sim.who].into_iter().chain(&self.actor).find_map(|name| self.sim.absence(name)) {
            return Some(absence);
        }
        let actor = self.actor.as_ref().and_then(|actor| playback.handle(actor));
        let event = affectgraph::Event::new(stimulus).actor(actor).target(playback.handle(&self.sim.who));
        let outcome = world.allows(event).ok().filter(|outcome| *outcome != Outcome::Allowed)?;
        world.condition(stimulus, outcome).map(|condition| condition.explanation())
    }

    /// Does something to the chosen character now. It is written on the timeline, so it outlasts edits.
    pub fn fire(&mut self, stimulus: &str) {
        if let Some(game) = &mut self.sim.game {
            return self.message = Some(game.fire(&self.document.draft().graph, stimulus));
        }
        if self.sim.who.is_empty() {
            return self.say("Add a character to the cast first.");
        }
        if let Some(reason) = self.refusal(stimulus) {
            return self.say(format!("{stimulus} is refused: {reason}"));
        }
        let mut event = EventEntry::default();
        (event.stimulus, event.actor, event.target) =
            (stimulus.to_owned(), self.actor.clone(), Some(self.sim.who.clone()));
        let (graph, scenario, now) = (self.graph(), self.scenario(), self.sim.seconds());
        crate::document::details::suggest(&graph, &scenario, now, &mut event);
        self.say(event.to_string());
        self.record(&format!("firing {stimulus}"), Action::Event(event));
        self.document.end_gesture();
        // Its details are a guess, so they are put where they can be changed.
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
            self.record(&label, Action::Set(set));
        }
    }

    /// Adds an entry at this moment. A Set replaces one of the same node in the last second, as a slider sends many.
    pub fn record(&mut self, label: &str, action: Action) {
        let now = self.sim.seconds();
        let supersedes = |entry: &Entry| match (&entry.action, &action) {
            (Action::Set(old), Action::Set(new)) => {
                (&old.who, &old.node) == (&new.who, &new.node) && (now - 1.0..=now).contains(&entry.at)
            }
            _ => false,
        };
        let replaced = self.scenario().timeline.iter().rposition(supersedes);
        self.edit(label, |draft| {
            let scenario = draft.scenario_mut();
            match replaced {
                Some(index) => scenario.timeline[index].action = action,
                None => {
                    let after =
                        scenario.timeline.iter().rposition(|entry| entry.at <= now).map_or(0, |index| index + 1);
                    scenario.timeline.insert(after, Entry::new(now, action));
                }
            }
            if !scenario.is_recorded() {
                scenario.duration = scenario.duration.max((now + AFTERMATH_SECONDS).floor());
            }
        });
    }
}
