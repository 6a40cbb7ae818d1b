//! The picks and triggers of a playback, in the scenario's names.

use crate::{
    graph::ChoiceOption,
    lab::{EventEntry, Incident, Scene},
};
use std::fmt;

/// What an [`Incident::Picked`] stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picked<'a> {
    pub who: &'a str,
    pub choice: &'a str,
    pub state: &'a str,
    pub subject: Option<&'a str>,
    /// It is `None` if the Choice is left with no pick.
    pub option: Option<&'a ChoiceOption>,
}

impl<'a> Picked<'a> {
    /// The Stimulus that it sends.
    pub fn performs(&self) -> Option<&'a str> {
        self.option?.perform.as_deref()
    }

    /// Whether a character is the actor or the target of its event.
    pub fn involves(&self, name: &str) -> bool {
        self.who == name || self.subject == Some(name)
    }

    /// Whether a character may have had a part in its event. Only
    /// [`Replay::deliveries`](crate::lab::Replay::deliveries) knows who the witnesses were.
    pub(crate) fn may_reach(&self, name: &str) -> bool {
        self.involves(name) || self.option.is_some_and(|option| option.witnessed)
    }
}

/// `Ann's Plan changes to Eat toward Apple`.
impl fmt::Display for Picked<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}'s {} changes to {}", self.who, self.choice, self.state)?;
        self.subject.iter().try_for_each(|subject| write!(out, " toward {subject}"))
    }
}

#[doc(hidden)]
impl Scene {
    /// The event of an incident of this scene, if one started itself.
    pub fn triggered(&self, incident: &Incident) -> Option<EventEntry> {
        let Incident::Triggered { who, stimulus, subject } = *incident else { return None };
        let name = |position| self.scenario().subject_at(position).map(str::to_owned);
        let stimulus = self.program().name(stimulus.0).ok()?.to_owned();
        Some(EventEntry { stimulus, actor: subject.and_then(name), target: name(who), ..EventEntry::default() })
    }

    /// The names in an incident of this scene, if it is a pick.
    pub fn picked(&self, incident: &Incident) -> Option<Picked<'_>> {
        let Incident::Picked { who, choice, state, subject } = *incident else { return None };
        let (scenario, name) = (self.scenario(), self.program().name(choice).ok()?);
        let choice = self.program().graph().node(name)?.choice()?;
        let option = choice.options.at(state);
        Some(Picked {
            who: scenario.cast.at(who)?.0,
            choice: name,
            state: option.map_or(&choice.otherwise, |(state, _)| state),
            subject: subject.and_then(|subject| scenario.subject_at(subject)),
            option: option.map(|(_, option)| option),
        })
    }
}
