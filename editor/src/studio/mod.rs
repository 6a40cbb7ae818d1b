//! The state that panels share. They read it through a [`View`], and change it only through [`Studio::apply`].

mod apply;
mod graph_edits;
mod jump;
mod timeline_edits;
mod tuning;

use crate::{
    Draft, Jump, MainTab, Selection, SideTab, Simulation, View,
    document::{Document, NameKind, Renames},
    simulation::{Toward, UserBreakpoint},
    tuning::Tuning,
};
use affectgraph::{
    graph::{Graph, NameError},
    lab::{Scenario, why::Pathway},
};
use std::{collections::BTreeSet, sync::Arc};

#[derive(Default)]
pub struct Studio {
    pub document: Document,
    pub sim: Simulation,
    pub tuning: Tuning,
    pub selection: Selection,
    pub main_tab: MainTab,
    pub side_tab: SideTab,
    pub highlight: Option<Arc<Pathway>>,
    pub actor: Option<String>,
    /// The latest line for the status bar, until that has shown it.
    pub message: Option<String>,
    renamed: Option<(String, String)>,
    pub entered: Option<String>,
    unfolded: BTreeSet<String>,
    /// The renamings that the breakpoints and the chosen characters have followed.
    followed: Renames,
    /// A jump that waits for the scenario with this index to be played.
    pending_jump: Option<(usize, Jump)>,
}

impl Studio {
    pub fn new(draft: Draft) -> Self {
        let (followed, document) = (draft.renames.clone(), Document::new(draft));
        let mut studio = Self { document, followed, sim: Simulation::new(), ..Self::default() };
        studio.sync();
        studio.actor = studio.scenario().subjects().nth(1).map(str::to_owned);
        studio
    }

    pub fn view(&self) -> View<'_> {
        let draft = self.document.draft();
        View {
            draft,
            graph: &draft.graph,
            scenario: draft.scenario(),
            revision: self.document.revision(),
            sim: &self.sim,
            selection: &self.selection,
            highlight: self.highlight.as_ref(),
            actor: self.actor.as_deref(),
            renamed: self.renamed.as_ref(),
            entered: self.entered.as_deref(),
            unfolded: &self.unfolded,
            is_tuning: self.tuning.is_searching(),
        }
    }

    pub fn graph(&self) -> Arc<Graph> {
        self.document.draft().graph.clone()
    }

    pub fn scenario(&self) -> Arc<Scenario> {
        self.document.draft().scenario().clone()
    }

    pub fn edit<T>(&mut self, label: &str, change: impl FnOnce(&mut Draft) -> T) -> T {
        self.document.edit(label, change)
    }

    /// An edit that is a step of its own in the history, even during a drag.
    pub fn edit_alone(&mut self, label: &str, change: impl FnOnce(&mut Draft)) {
        self.document.end_gesture();
        self.edit(label, change);
        self.document.end_gesture();
    }

    /// Brings the simulation and the selection up to date with the document.
    pub fn sync(&mut self) {
        self.follow_tuning();
        self.follow_renames();
        self.message = self.document.refusal.take().or(self.message.take());
        let draft = self.document.draft();
        self.sim.sync(&self.document);
        self.message = self.sim.breakpoints.message.take().or(self.message.take());
        self.selection = self.selection.within(draft);
        self.actor.take_if(|actor| draft.scenario().position(actor).is_none());
        self.entered.take_if(|name| {
            let frame = draft.graph.layout.frames.get(name);
            frame.is_none_or(|frame| frame.nodes.iter().all(|node| draft.graph.node(node).is_none()))
        });
        self.unfolded.retain(|node| draft.graph.node(node).is_some());
        self.finish_jump();
        self.sim
            .follow_subject(self.selection.single_node().into_iter().chain(self.unfolded.iter().map(String::as_str)));
    }

    fn follow_renames(&mut self) {
        let now = &self.document.draft().renames;
        for rename in std::mem::replace(&mut self.followed, now.clone()).leading_to(now) {
            self.sim.breakpoints.list.iter_mut().for_each(|breakpoint| breakpoint.follow(&rename));
            rename.apply(&NameKind::Subject, self.actor.iter_mut().chain([&mut self.sim.who]));
            if let Toward::Subject(subject) = &mut self.sim.toward {
                rename.apply(&NameKind::Subject, [subject]);
            }
            if rename.of == NameKind::Node && self.unfolded.remove(&rename.old) {
                self.unfolded.insert(rename.new);
            }
        }
    }

    /// The breakpoints, with the names that things had in another draft of this history.
    pub fn breakpoints_as_of(&self, renames: &Renames) -> Vec<UserBreakpoint> {
        let mut breakpoints = self.sim.breakpoints.list.clone();
        for rename in self.followed.leading_to(renames) {
            breakpoints.iter_mut().for_each(|breakpoint| breakpoint.follow(&rename));
        }
        breakpoints
    }

    pub fn say(&mut self, message: impl Into<String>) {
        self.message = Some(message.into());
    }

    /// Plays another scenario, from its start.
    pub fn switch_scenario(&mut self, index: usize) {
        self.sim.seek(0);
        self.sim.toward = Toward::Latest;
        self.document.switch_scenario(index);
        self.selection = std::mem::take(&mut self.selection).within(self.document.draft());
        self.sync();
        self.actor = self.scenario().subjects().find(|name| *name != self.sim.who).map(str::to_owned);
    }

    /// The selection follows the new name, unless it has moved on.
    fn rename(&mut self, what: &Selection, new: &str) -> Result<(), NameError> {
        let before = self.selection.clone();
        match what.single_node() {
            Some(old) => self.rename_node(old, new)?,
            None => self.selection = self.edit("rename", |draft| draft.rename(what, new))?,
        }
        if matches!(what, Selection::Frame(old) if self.entered.as_ref() == Some(old)) {
            self.entered = Some(new.to_owned());
        }
        if before != *what {
            self.selection = before;
        }
        Ok(())
    }

    pub fn rename_node(&mut self, old: &str, new: &str) -> Result<(), NameError> {
        self.edit("rename", |draft| draft.rename_node(old, new))?;
        // After several renames in a row, saves still hold the first name.
        let first = self.renamed.take().filter(|(node, _)| node == old).map_or(old.to_owned(), |(_, first)| first);
        self.renamed = Some((new.to_owned(), first));
        self.selection = Selection::node(new);
        Ok(())
    }
}
