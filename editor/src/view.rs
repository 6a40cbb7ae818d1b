//! What a panel may read.

use crate::{Draft, Selection, Simulation, document::differs_by_subject, simulation::Toward};
use affectgraph::{
    Outcome,
    graph::{Among, Body, Graph},
    lab::{Scenario, why::Pathway},
};
use std::{collections::BTreeSet, sync::Arc};

/// The document and the simulation at one moment. To change anything, a panel adds an [`Action`](crate::action::Action).
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub draft: &'a Draft,
    pub graph: &'a Graph,
    pub scenario: &'a Scenario,
    /// Grows with every change of the draft.
    pub revision: u64,
    pub sim: &'a Simulation,
    pub selection: &'a Selection,
    /// The path of a cause, which the canvas emphasises instead of the selection's wires.
    pub highlight: Option<&'a Arc<Pathway>>,
    /// The actor of the events that are fired by hand. The chosen character is their target.
    pub actor: Option<&'a str>,
    /// The node that was renamed last, and the name that it had.
    pub renamed: Option<&'a (String, String)>,
    /// The frame that the canvas shows by itself.
    pub entered: Option<&'a str>,
    /// The nodes whose cards list their values toward everyone.
    pub unfolded: &'a BTreeSet<String>,
    pub is_tuning: bool,
}

impl View<'_> {
    /// Whether a node has a value toward each subject, or is a Stimulus whose `when` is tested for each.
    pub fn has_subjects(&self, node: &str) -> bool {
        match self.graph.node(node).map(|node| &node.body) {
            Some(Body::Stimulus(stimulus)) => stimulus.among != Among::Nobody,
            _ => self.sim.has_toward(node) && differs_by_subject(self.graph, node),
        }
    }

    /// The subject toward whom a node is explained, if it is. One who was chosen by name counts for more kinds of node.
    pub fn subject_asked(&self, node: &str) -> Option<&str> {
        let by_name = || self.sim.chosen_subject().filter(|_| matches!(self.sim.toward, Toward::Subject(_)));
        self.sim.subject_for(node).or_else(|| by_name().filter(|_| self.has_subjects(node)))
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
        // Someone who has left a scenario can still be named. In a recording they may not have come yet.
        let needed = self.actor.filter(|_| self.scenario.is_recorded());
        if let Some(absence) = [&*self.sim.who].into_iter().chain(needed).find_map(|name| self.sim.absence(name)) {
            return Some(absence);
        }
        let event = affectgraph::Event::new(stimulus).target(playback.handle(&self.sim.who));
        let event = self.actor.into_iter().fold(event, |event, actor| event.actor_id(self.scenario.id_of(actor)));
        let outcome = world.allows(event).ok().filter(|outcome| *outcome != Outcome::Allowed)?;
        world.condition(stimulus, outcome).map(|condition| condition.explanation())
    }
}
