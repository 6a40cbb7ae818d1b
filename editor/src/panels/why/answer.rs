//! Turns a selection into a question, and has the library answer it.

use crate::{Selection, Simulation, View, state_text};
use affectgraph::{
    graph::{NodeKind, Table},
    lab::{
        Action as EntryAction, Appraised, Claim, EventEntry, Given, NamedRecord, Playback, Replay, Working,
        why::{self, Contribution, Decision, Reading, Requirement},
    },
};
use std::borrow::Cow;

#[derive(Clone, PartialEq)]
pub struct Question {
    pub who: String,
    pub node: String,
    /// The subject, if the question is not about the node's own value.
    pub toward: Option<String>,
    /// The actor and the target, if the node is a Stimulus.
    pub parties: Option<[Option<String>; 2]>,
    /// The details of that event, if it is on the timeline.
    pub details: Table<Given>,
    pub step: u64,
}

pub enum Answer {
    Number {
        value: f32,
        causes: Vec<Contribution>,
        inputs: Vec<Reading>,
        /// The records, if the node is a Memory.
        records: Option<Vec<NamedRecord>>,
        /// If the node is an appraisal, how it was worked out for its latest event, which is then the only cause.
        results: Option<Vec<Appraised>>,
    },
    State {
        state: String,
        inputs: Vec<Reading>,
    },
    /// A Choice's state with its subject, and its latest decision.
    Pick(String, Option<Decision>),
    /// A Stimulus's conditions, and its `when` if it has one.
    Conditions(Vec<Requirement>, Option<Requirement>),
    /// The run that shows does not have this node, or does not watch this character.
    Unknown,
}

impl Question {
    /// An edge asks about its target, and a timeline entry about its node or its stimulus.
    pub fn about(selection: &Selection, view: &View) -> Option<Self> {
        let (graph, scenario, who) = (view.graph, view.scenario, view.sim.who.clone());
        let (mut toward, mut details) = (None, Table::default());
        let (node, parties) = match selection {
            Selection::Edge(edge) => (graph.edge(*edge)?.to, None),
            Selection::Entry(entry) => match &scenario.timeline.get(*entry)?.action {
                EntryAction::Event(event) => {
                    (toward, details) = (Some(None), event.details.clone());
                    (&*event.stimulus, Some([event.actor.clone(), event.target.clone()]))
                }
                EntryAction::Expect(expect) if matches!(expect.claim, Claim::Allowed(_)) => {
                    (&*expect.node, Some([Some(expect.who.clone()), expect.toward.clone()]))
                }
                EntryAction::Expect(expect) => {
                    toward = Some(expect.toward.as_deref().filter(|_| view.sim.has_toward(&expect.node)));
                    (&*expect.node, None)
                }
                _ => return None,
            },
            _ => (selection.single_node()?, None),
        };
        let toward = toward.unwrap_or_else(|| view.subject_asked(node)).map(str::to_owned);
        let by_hand =
            || [toward.as_deref().or(view.actor).map(str::to_owned), Some(who.clone()).filter(|who| !who.is_empty())];
        let parties = (graph.kind(node)? == NodeKind::Stimulus).then(|| parties.unwrap_or_else(by_hand));
        Some(Self { who, node: node.to_owned(), toward, parties, details, step: view.sim.step() })
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.parties.iter().flatten().flatten().chain([&self.who])
    }

    /// "For Ann", or "From Bo to Ann".
    pub fn whose(&self) -> String {
        match &self.parties {
            None => format!("For {}", self.who),
            Some(parties) => {
                let [actor, target] = parties.each_ref().map(|party| party.as_deref().unwrap_or("nobody"));
                format!("From {actor} to {target}")
            }
        }
    }

    /// Whether the two ask about one value, at whatever moments.
    pub fn is_about_the_same(&self, other: &Self) -> bool {
        (&self.who, &self.node, &self.toward) == (&other.who, &other.node, &other.toward)
    }

    /// The run at the moment that is asked about.
    pub fn playback<'a>(&self, sim: &'a Simulation) -> Option<Cow<'a, Playback>> {
        let elsewhere = sim.replay().filter(|_| sim.step() != self.step).map(|replay| replay.at(self.step));
        elsewhere.map(Cow::Owned).or(sim.playback().map(Cow::Borrowed))
    }

    pub fn answer(&self, sim: &Simulation) -> Answer {
        self.playback(sim).and_then(|playback| self.ask(&playback, sim.replay()?)).unwrap_or(Answer::Unknown)
    }

    fn ask(&self, playback: &Playback, replay: &Replay) -> Option<Answer> {
        let (world, who, name) = (playback.world(), &self.who, &self.node);
        if let Some([actor, target]) = &self.parties {
            let mut event = EventEntry::default();
            (event.stimulus, event.actor, event.target) = (name.clone(), actor.clone(), target.clone());
            event.details = self.details.clone();
            let when = target.as_ref().and_then(|who| why::trigger(playback, who, name, actor.as_deref()).ok()?);
            return Some(Answer::Conditions(why::requirements_of(playback, &event).ok()?, when));
        }
        let (handle, node) = (playback.handle(who)?, world.program().node(name).ok()?);
        if let Some(subject) = &self.toward {
            let id = playback.scene().scenario().id_of(subject);
            let inputs = why::inputs_toward(playback, who, name, subject).ok()?;
            if let Ok(state) = world.state_toward(handle, node, id) {
                return Some(Answer::State { state: state.to_owned(), inputs });
            }
            let (value, causes) =
                (world.feeling(handle, node, id).ok()?, why::feeling_causes(playback, who, name, subject).ok()?);
            let mut records = playback.records(handle, node).ok();
            records.iter_mut().for_each(|all| all.retain(|record| record.subject.as_ref() == Some(subject)));
            return Some(Answer::Number { value, causes, inputs, records, results: None });
        }
        let inputs = why::inputs(playback, who, name).ok()?;
        Some(match world.state(handle, node) {
            Ok(state) if let Ok(pick) = world.pick(handle, node) => {
                let subject = pick.subject.and_then(|id| playback.scene().name_of(id));
                Answer::Pick(state_text(state, subject), why::decision(playback, who, name).ok()?)
            }
            Ok(state) => Answer::State { state: state.to_owned(), inputs },
            Err(_) if playback.working(handle, node).ok()? == Working::Appraises => {
                let (event, results) =
                    why::appraisal(replay, self.step, who, name).map(|it| (it.event, it.results)).unzip();
                let (causes, results) = (event.into_iter().collect(), Some(results.unwrap_or_default()));
                Answer::Number { value: world.get(handle, node).ok()?, causes, inputs, records: None, results }
            }
            Err(_) => {
                let (value, causes) = (world.get(handle, node).ok()?, why::causes(playback, who, name).ok()?);
                Answer::Number { value, causes, inputs, records: playback.records(handle, node).ok(), results: None }
            }
        })
    }
}
