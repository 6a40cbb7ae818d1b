//! What a panel may read.

use crate::{Draft, Selection, Simulation};
use affectgraph::{
    Outcome,
    graph::Graph,
    lab::{Scenario, why::Pathway},
};
use std::sync::Arc;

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
    pub is_tuning: bool,
}

impl View<'_> {
    /// Why a stimulus could not be fired now, if a condition or an absence stands in the way.
    pub fn refusal(&self, stimulus: &str) -> Option<String> {
        if let Some(game) = &self.sim.game {
            return game.refusal(stimulus);
        }
        let playback = self.sim.playback()?;
        let (program, world) = (playback.scene().program(), playback.world());
        program.graph().position(stimulus)?;
        let stimulus = program.stimulus(stimulus).ok()?;
        if let Some(absence) =
            [self.sim.who.as_str()].into_iter().chain(self.actor).find_map(|name| self.sim.absence(name))
        {
            return Some(absence);
        }
        let actor = self.actor.and_then(|actor| playback.handle(actor));
        let event = affectgraph::Event::new(stimulus).actor(actor).target(playback.handle(&self.sim.who));
        let outcome = world.allows(event).ok().filter(|outcome| *outcome != Outcome::Allowed)?;
        world.condition(stimulus, outcome).map(|condition| condition.explanation())
    }
}
