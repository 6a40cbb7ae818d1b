//! Breakpoints: moments that a run is searched for, step by step.

use super::formula::Predicate;
use crate::{
    Diagnostics, Handle, Id, NodeId, World,
    compile::check,
    diagnostic::{Place, Report, quoted},
    graph::{Graph, Node, NodeKind, formula::Binary},
    lab::{EventEntry, Happening, Incident, Playback, Replay, Scene, short_number},
    runtime::binary,
};
use std::ops::RangeInclusive;

/// What to stop at. Values are compared from one step to the next, after each step's entries.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Trigger {
    /// A node's value reaches or passes a level. A level at an end of its range is also crossed by leaving it.
    Crosses { node: String, level: f64, way: Crossing },
    /// A Label or a Choice changes, to this state or to any. A pick toward another subject is a change.
    Changes { label: String, to: Option<String> },
    /// An event of this Stimulus takes place, from the timeline, from a Choice or by its `when`, with the character
    /// in any part. A refused one does not count.
    Fires { stimulus: String },
    /// An expectation fails.
    Fails,
    /// A formula that was false becomes true.
    Holds { formula: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Crossing {
    Up,
    Down,
    Either,
}

/// A [`Trigger`] that has been checked against a scene.
#[derive(Clone, Debug)]
pub struct Breakpoint {
    trigger: Trigger,
    who: Option<String>,
    /// The conditions that hit when they become true, each with its description.
    predicates: Vec<(Probe, String)>,
}

#[derive(Clone, Debug)]
enum Probe {
    Formula(Predicate),
    /// A node's value, or the index of its state, toward a subject, against a level.
    Toward(NodeId, Id, Binary, f32),
}

impl Probe {
    fn holds(&self, world: &World, who: Handle) -> bool {
        match *self {
            Self::Formula(ref predicate) => predicate.holds(world, who),
            Self::Toward(node, subject, operator, level) => world
                .feeling(who, node, subject)
                .is_ok_and(|value| binary(operator, f64::from(value), level.into()) != 0.0),
        }
    }
}

/// A breakpoint that was met.
#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub step: u64,
    /// Its index among the breakpoints that were given.
    pub breakpoint: usize,
    /// The character that it was met for. It is `None` for an event between things.
    pub who: Option<String>,
    /// What happened, for a person: "Ann's Fear rises to 0.5".
    pub what: String,
}

impl Breakpoint {
    /// A breakpoint for one member of the cast, or for anyone.
    pub fn new(scene: &Scene, trigger: &Trigger, who: Option<&str>) -> Result<Self, Diagnostics> {
        Self::toward(scene, trigger, who, None)
    }

    /// The same, on a value or a Label's state toward a subject. Other triggers take no subject.
    pub fn toward(
        scene: &Scene,
        trigger: &Trigger,
        who: Option<&str>,
        toward: Option<&str>,
    ) -> Result<Self, Diagnostics> {
        let (graph, cast, mut report) = (scene.program().graph(), &scene.scenario().cast, Report::default());
        if let Some(who) = who.filter(|who| cast.get(who).is_none()) {
            report.error(Place::root(), format!("{} is not in the cast", quoted(who)), "choose someone who is");
        }
        if let Some(name) = toward.filter(|name| scene.scenario().position(name).is_none()) {
            report.error(Place::root(), format!("{} is not in the scenario", quoted(name)), "choose someone who is");
        }
        let directed = |node: &str| {
            let node = scene.program().node(node).ok().filter(|node| scene.program().has_toward(*node))?;
            toward.map(|name| (node, scene.scenario().id_of(name), name))
        };
        let mut predicates = Vec::new();
        match trigger {
            Trigger::Crosses { node, level, way } => {
                let has_number = NodeKind::has_number;
                let range =
                    find(graph, node, "a node that holds a number", has_number, &mut report).and_then(Node::range);
                if !level.is_finite() {
                    report.error(Place::root(), "the level is not a number", "give a plain number");
                } else if let Some(range) = range.filter(|range| !range.contains(*level)) {
                    let message = format!("{} never gets to {}", quoted(node), short_number(*level));
                    report.error(Place::root(), message, format!("choose a level from {range}"));
                }
                let (is_lowest, is_highest) = range.map_or((false, false), |it| (it.low == *level, it.high == *level));
                let up = if is_lowest { (Binary::Greater, "rises from") } else { (Binary::AtLeast, "rises to") };
                let down = if is_highest { (Binary::Less, "falls from") } else { (Binary::AtMost, "falls to") };
                let ways = [(Crossing::Down, up), (Crossing::Up, down)].into_iter().filter(|(not, _)| not != way);
                predicates.extend(ways.map(|(_, (operator, verb))| {
                    let (reached, level) = (format!("{verb} {}", short_number(*level)), *level as f32);
                    match directed(node) {
                        Some((id, subject, name)) => {
                            (Probe::Toward(id, subject, operator, level), format!("{node} toward {name} {reached}"))
                        }
                        None => {
                            (Probe::Formula(Predicate::comparison(node, operator, level)), format!("{node} {reached}"))
                        }
                    }
                }));
            }
            Trigger::Changes { label, to } => {
                let found = find(graph, label, "a Label or a Choice", NodeKind::has_states, &mut report);
                if let Some((states, state)) = found.and_then(check::States::of).zip(to.as_ref()) {
                    states.check_use(state, Place::root(), &mut report);
                }
                if let Some((id, subject, name)) = directed(label) {
                    let states = scene.program().states(id).unwrap_or_default().iter().enumerate();
                    predicates.extend(states.filter(|(_, state)| to.iter().all(|to| to == *state)).map(
                        |(index, state)| {
                            let words = format!("{label} toward {name} becomes {state}");
                            (Probe::Toward(id, subject, Binary::Equal, index as f32), words)
                        },
                    ));
                }
            }
            Trigger::Fires { stimulus } => {
                find(graph, stimulus, "a Stimulus", |kind| kind == NodeKind::Stimulus, &mut report);
            }
            Trigger::Fails => {}
            Trigger::Holds { formula } => {
                let predicate = Predicate::formula(graph, formula, &mut report);
                predicates.extend(predicate.map(|it| (Probe::Formula(it), format!("{} becomes true", formula.trim()))));
            }
        }
        if report.failed() {
            return Err(report.finish());
        }
        Ok(Self { trigger: trigger.clone(), who: who.map(str::to_owned), predicates })
    }

    fn concerns(&self, name: &str) -> bool {
        self.who.as_ref().is_none_or(|who| who == name)
    }

    /// If a happening meets the breakpoint, the character that it is met for and a description.
    fn met_by(&self, replay: &Replay, happening: &Happening) -> Option<(Option<String>, String)> {
        let (scene, incident) = (replay.scene(), &happening.incident);
        let (program, scenario) = (scene.program(), scene.scenario());
        let takes_part = |event: &EventEntry| {
            let mut participants = event.target.iter().chain(&event.actor).chain(&event.witnesses);
            let who = participants.find(|name| self.concerns(name) && scenario.cast.get(name).is_some());
            (who.is_some() || self.who.is_none()).then(|| (who.cloned(), event.to_string()))
        };
        match (&self.trigger, incident) {
            _ if !self.predicates.is_empty() => None,
            (Trigger::Changes { label, to }, Incident::Picked { .. }) => {
                let pick = scene.picked(incident).filter(|pick| self.concerns(pick.who) && pick.choice == label)?;
                to.iter().all(|state| state == pick.state).then(|| (Some(pick.who.to_owned()), pick.to_string()))
            }
            (Trigger::Fires { stimulus }, Incident::Picked { .. }) => {
                let pick = scene.picked(incident).filter(|pick| {
                    pick.performs() == Some(stimulus) && self.who.iter().all(|who| pick.may_reach(who))
                })?;
                let mut performed = replay
                    .deliveries(happening.step)
                    .into_iter()
                    .filter(|it| it.entry.is_none() && !it.triggered)
                    .map(|it| it.event);
                takes_part(
                    &performed.find(|event| event.stimulus == *stimulus && event.actor.as_deref() == Some(pick.who))?,
                )
            }
            (Trigger::Changes { label: wanted, to: state }, Incident::Relabelled { who, label, from, to }) => {
                let ((who, _), states) = (scenario.cast.at(*who)?, program.states(*label).ok()?);
                let (from, to) = (&states[*from], &states[*to]);
                (self.concerns(who) && program.name(*label).ok()? == wanted && state.iter().all(|state| state == to))
                    .then(|| (Some(who.to_owned()), format!("{who}'s {wanted} changes from {from} to {to}")))
            }
            (Trigger::Fires { stimulus }, Incident::Applied { entry }) => {
                scene.event_at(*entry).filter(|event| event.stimulus == *stimulus).and_then(takes_part)
            }
            (Trigger::Fires { stimulus }, Incident::Triggered { .. }) => {
                // Only the one in whom it starts takes part.
                let event = scene.triggered(incident).filter(|event| event.stimulus == *stimulus)?;
                event
                    .target
                    .as_deref()
                    .is_some_and(|who| self.concerns(who))
                    .then(|| (event.target.clone(), event.to_string()))
            }
            (Trigger::Fails, Incident::Failed { entry, found }) => {
                let expect = scene.expect_at(*entry)?;
                self.concerns(&expect.who)
                    .then(|| (Some(expect.who.clone()), format!("expected that {expect}, found {found}")))
            }
            _ => None,
        }
    }
}

fn find<'a>(
    graph: &'a Graph,
    name: &str,
    what: &str,
    fits: fn(NodeKind) -> bool,
    report: &mut Report,
) -> Option<&'a Node> {
    check::node_of_kind(graph, name, Place::root(), fits, &format!("choose {what}"), report)
}

fn hits_among(replay: &Replay, happenings: &[Happening], breakpoints: &[Breakpoint]) -> Vec<Hit> {
    let hits = breakpoints.iter().enumerate().flat_map(|(index, breakpoint)| {
        happenings.iter().filter_map(move |happening| {
            let (who, what) = breakpoint.met_by(replay, happening)?;
            Some(Hit { step: happening.step, breakpoint: index, who, what })
        })
    });
    hits.collect()
}

#[doc(hidden)]
impl Replay {
    /// The hits of the first of these steps that has any. Nothing crosses or becomes true at step 0.
    pub fn first_hits(&self, steps: RangeInclusive<u64>, breakpoints: &[Breakpoint]) -> Vec<Hit> {
        let at_start = self.happenings().partition_point(|happening| happening.step == 0 && steps.contains(&0));
        let hits = hits_among(self, &self.happenings()[..at_start], breakpoints);
        if !hits.is_empty() || steps.is_empty() {
            return hits;
        }
        self.seek_hits(&mut self.at(steps.start().saturating_sub(1)), *steps.end(), breakpoints)
    }

    /// Advances a playback from [`at`](Self::at) toward `step`, stops at the first step that has hits, and returns
    /// them. The step that it starts at is not searched.
    pub fn seek_hits(&self, playback: &mut Playback, step: u64, breakpoints: &[Breakpoint]) -> Vec<Hit> {
        let (scene, mut watched) = (self.scene(), Vec::new());
        let holds = |playback: &Playback, name, predicate: &Probe| {
            playback.handle(name).is_some_and(|who| predicate.holds(playback.world(), who))
        };
        for (index, breakpoint) in breakpoints.iter().enumerate() {
            for name in scene.scenario().cast.names().filter(|name| breakpoint.concerns(name)) {
                for (predicate, words) in &breakpoint.predicates {
                    watched.push((index, name, predicate, words, holds(playback, name, predicate)));
                }
            }
        }
        let mut hits = Vec::new();
        while hits.is_empty() && playback.step() < step.min(scene.last_step()) {
            playback.run_to(playback.step() + 1);
            hits = hits_among(self, &playback.take_happenings(), breakpoints);
            for (index, name, predicate, words, held) in &mut watched {
                let held_before = std::mem::replace(held, holds(playback, name, predicate));
                if *held && !held_before {
                    let what = match breakpoints[*index].trigger {
                        Trigger::Holds { .. } => format!("{words} for {name}"),
                        _ => format!("{name}'s {words}"),
                    };
                    hits.push(Hit { step: playback.step(), breakpoint: *index, who: Some((*name).to_owned()), what });
                }
            }
        }
        hits.sort_by_key(|hit| hit.breakpoint);
        hits
    }
}
