//! Answers "why?" about a playback, in the scenario's own names and times.
//!
//! ```
//! use affectgraph::lab::{Playback, Scene, why};
//!
//! let scene = Scene::load("graphs/mind_module/teresa.scenario.ron")?;
//! let mut playback = Playback::watching(&scene, "Teresa")?;
//! playback.run_to(scene.step_at(4.0));
//! assert_eq!(why::causes(&playback, "Teresa", "Sadness")?[0].label, "Bad news from A letter at 0:03");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod decision;
mod events;
#[cfg(feature = "attach")]
pub(crate) mod live_world;
mod pathway;
#[doc(hidden)]
mod readings;
mod reasons;
mod wires;

pub use decision::{Decision, Weighed, decision};
#[doc(hidden)]
pub use events::{AppraisedEvent, appraisal};
#[doc(hidden)]
pub use pathway::Pathway;
#[doc(hidden)]
pub use readings::{Reading, Requirement, inputs, inputs_toward, requirements, requirements_of, trigger};
#[cfg(feature = "attach")]
pub(crate) use reasons::named_reasons;
pub use reasons::{NamedReason, NamedReasons, reasons};
pub use wires::by_wire;
#[doc(hidden)]
pub use wires::by_wire_in_slices;

use super::{Action, EventEntry, Playback, clock, nearness::readers_of_nearness};
use crate::{
    Error, Explanation, Id, Origin,
    graph::{NodeKind, Range},
};

/// Causes below this share of the largest are listed together, as one.
const FAINT: f64 = 0.005;
/// Amounts below this share of a node's range are rounding, and are left to the remainder.
const ROUNDING: f64 = 2e-6;
const REMAINDER: &str = "resting level, fading and limits";

/// One line in the account of a value.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Contribution {
    /// A description, such as `Insult from Grak at 0:12`.
    pub label: String,
    /// What the value would lose without it.
    pub amount: f64,
    /// When it last acted, if it has a moment.
    pub step: Option<u64>,
    /// Its entry in the timeline, if it has one.
    pub entry: Option<usize>,
    /// The index of its edge, in the view [by wire](by_wire).
    pub edge: Option<usize>,
    /// The nodes at which it enters the graph.
    pub sources: Vec<String>,
    /// Whether the character had each of [`Role::ALL`](crate::graph::Role::ALL) in it, if it is one event.
    pub(crate) roles: [bool; 3],
    /// The character's own Choice, if that performed the event.
    pub(crate) performer: Option<String>,
}

/// Where a value comes from, for the character that [`Playback::watching`] was given. The largest cause is
/// first, standings are named, faint ones are grouped, and the last is the remainder, so that the amounts add up to the value.
pub fn causes(playback: &Playback, who: &str, node: &str) -> Result<Vec<Contribution>, Error> {
    causes_toward(playback, who, node, None)
}

/// The same for a Sentiment, a Memory, a Formula or a Fuzzy node toward one of the scenario's subjects, near or not.
pub fn feeling_causes(playback: &Playback, who: &str, node: &str, toward: &str) -> Result<Vec<Contribution>, Error> {
    causes_toward(playback, who, node, Some(playback.scene().subject(toward)?))
}

fn causes_toward(playback: &Playback, who: &str, node: &str, toward: Option<Id>) -> Result<Vec<Contribution>, Error> {
    let (scene, world) = (playback.scene(), playback.world());
    let (handle, id) = (playback.named(who)?, scene.program().node(node)?);
    let explanation = toward.map_or_else(|| world.explain(handle, id), |it| world.explain_feeling(handle, id, it))?;
    let standings = reasons::standings(world, handle, (id, toward), |id| scene.name_or_id(id))?;
    let (range, history) =
        (scene.program().graph().node(node).and_then(|node| node.range()), History::of(playback, who));
    Ok(contributions(explanation, range, standings, toward.is_none(), |origin| history.describe(origin)))
}

fn contributions(
    explanation: Explanation,
    range: Option<Range>,
    standings: Vec<(Option<Id>, Contribution)>,
    is_total: bool,
    describe: impl Fn(Origin) -> Contribution,
) -> Vec<Contribution> {
    let rounding = ROUNDING * range.map_or(explanation.value.abs().into(), |range| range.span());
    let least = FAINT * explanation.causes.first().map_or(0.0, |cause| cause.amount.abs());
    let real = explanation.causes.iter().filter(|cause| cause.amount.abs() > rounding);
    let (mut listed, mut faint): (Vec<&crate::Cause>, Vec<_>) = real.partition(|cause| cause.amount.abs() >= least);
    if faint.len() == 1 {
        listed.append(&mut faint);
    }
    let mut causes: Vec<Contribution> =
        listed.iter().map(|cause| Contribution { amount: cause.amount, ..describe(cause.origin) }).collect();
    let mut left = explanation.remainder;
    for (subject, standing) in standings {
        // In a total, a standing counts only through its subject's being near or known, and that origin may hold it.
        let is_near = explanation.causes.iter().any(|cause| Some(cause.origin) == subject.map(Origin::Nearby));
        if !is_total || !is_near && (left - standing.amount).abs() < left.abs() {
            left -= standing.amount;
            causes.push(standing);
        }
    }
    causes.sort_by(|a, b| b.amount.abs().total_cmp(&a.amount.abs()));
    if !faint.is_empty() {
        let amount = faint.iter().map(|cause| cause.amount).sum();
        causes.push(Contribution { amount, ..Contribution::named(format!("{} faint causes", faint.len())) });
    }
    let amount = causes.iter().fold(f64::from(explanation.value), |left, cause| left - cause.amount);
    causes.push(Contribution { amount, ..Contribution::named(REMAINDER.into()) });
    causes
}

impl Contribution {
    fn named(label: String) -> Self {
        Self { label, ..Self::default() }
    }

    /// Groups the events that are not listed singly. Near a limit, each alone may add little to what the others do.
    fn of_other_events(stimulus: &str) -> Self {
        Self::named(format!("other {}, or several together", plural(stimulus))).through([stimulus])
    }

    fn at(self, scheduled: Option<Scheduled>) -> Self {
        Self { step: Some(scheduled.map_or(0, |(step, _)| step)), entry: scheduled.map(|(_, entry)| entry), ..self }
    }

    fn through<'a>(self, sources: impl IntoIterator<Item = &'a str>) -> Self {
        Self { sources: sources.into_iter().map(str::to_owned).collect(), ..self }
    }
}

/// A step, and the index of a timeline entry at that step.
type Scheduled = (u64, usize);

/// The part of a timeline that has been played, as one character met it.
struct History<'a> {
    playback: &'a Playback,
    who: &'a str,
    schedule: &'a [Scheduled],
}

impl<'a> History<'a> {
    fn of(playback: &'a Playback, who: &'a str) -> Self {
        let schedule = playback.scene().schedule();
        Self { playback, who, schedule: &schedule[..schedule.partition_point(|(step, _)| *step <= playback.step())] }
    }

    fn latest(&self, fits: impl Fn(&Action) -> bool) -> Option<Scheduled> {
        let timeline = &self.playback.scene().scenario().timeline;
        self.schedule.iter().rfind(|(_, entry)| fits(&timeline[*entry].action)).copied()
    }

    fn describe(&self, origin: Origin) -> Contribution {
        let (scene, who) = (self.playback.scene(), self.who);
        let name = |node: crate::NodeId| scene.program().name_at(node.position);
        let last_set =
            |node| self.latest(|action| matches!(action, Action::Set(set) if set.who == who && set.node == name(node)));
        match origin {
            Origin::Event { stimulus, tick, actor, target, teller: Some(teller), .. } => {
                let [actor, target] = [actor, target].map(|id| Some(scene.name_or_id(id?)));
                let event =
                    EventEntry { stimulus: name(stimulus.0).to_owned(), actor, target, ..EventEntry::default() };
                events::cause(scene, who, self.playback.step_of(tick), None, &event, Some(&scene.name_or_id(teller)))
            }
            Origin::Event { stimulus, tick, actor, target, choice: Some(choice), .. } => {
                let [actor, target] = [actor, target].map(|id| Some(scene.name_or_id(id?)));
                let event =
                    EventEntry { stimulus: name(stimulus.0).to_owned(), actor, target, ..EventEntry::default() };
                let performer = (event.actor.as_deref() == Some(who)).then(|| name(choice).to_owned());
                Contribution { performer, ..events::cause(scene, who, self.playback.step_of(tick), None, &event, None) }
            }
            Origin::Event { stimulus, tick, actor, triggered: true, .. } => {
                let (actor, target) = (actor.map(|id| scene.name_or_id(id)), Some(who.to_owned()));
                let event =
                    EventEntry { stimulus: name(stimulus.0).to_owned(), actor, target, ..EventEntry::default() };
                events::cause(scene, who, self.playback.step_of(tick), None, &event, None)
            }
            Origin::Event { tick, note, .. } => {
                let event = scene.event_at(note as usize).expect("a playback notes each event's entry");
                events::cause(scene, who, self.playback.step_of(tick), Some(note as usize), event, None)
            }
            Origin::OtherEvents(stimulus) => Contribution::of_other_events(name(stimulus.0)),
            Origin::Nearby(id) => self.subject(scene.name_of(id).unwrap_or_default()),
            Origin::Signal(node) => {
                Contribution::named(format!("signal {}", name(node))).at(last_set(node)).through([name(node)])
            }
            Origin::Set(node) => {
                let scheduled = last_set(node);
                let time = clock(scene.time_of(scheduled.map_or(0, |(step, _)| step)));
                let label = format!("setting {}, last at {time}", name(node));
                Contribution::named(label).at(scheduled).through([name(node)])
            }
            // A skip begins the watch anew.
            Origin::Start => match self.latest(|action| matches!(action, Action::Skip(_))) {
                Some(skip) => Contribution::named(format!("from before the skip at {}", clock(scene.time_of(skip.0))))
                    .at(Some(skip)),
                None => Contribution::named("starting value".into()).at(None).through(self.given_at_start()),
            },
        }
    }

    fn subject(&self, subject: &str) -> Contribution {
        let (playback, program) = (self.playback, self.playback.scene().program());
        let came = self.latest(|action| {
            matches!(action, Action::Near(near) if near.who == self.who && near.subject == subject && near.nearness > 0.0)
        });
        let sentiments = program.nodes().filter(|(name, _)| program.graph().kind(name) == Some(NodeKind::Sentiment));
        let feeling = |node| {
            playback.world().feeling(playback.handle(self.who)?, node, playback.scene().scenario().id_of(subject)).ok()
        };
        let (felt, unfelt): (Vec<_>, Vec<_>) = sentiments.partition(|(_, node)| feeling(*node) != Some(0.0));
        // The feeling that did it may have faded since.
        let sources = if felt.is_empty() { unfelt } else { felt };
        let sources = sources.into_iter().map(|(name, _)| name).chain(readers_of_nearness(program));
        Contribution::named(format!("{subject} nearby")).at(came).through(sources)
    }

    /// The dynamic nodes that the character or its archetype gives a value.
    fn given_at_start(&self) -> impl Iterator<Item = &str> {
        let graph = self.playback.scene().program().graph();
        let member = self.playback.scene().scenario().cast.get(self.who);
        let archetype = member.and_then(|member| graph.archetypes.get(member.archetype.as_ref()?));
        let is_given = move |name: &str| {
            member.is_some_and(|member| member.profile.values.get(name).is_some())
                || archetype.is_some_and(|kind| kind.profile.values.get(name).or(kind.spread.get(name)).is_some())
        };
        graph.nodes().filter(move |(name, node)| node.kind().is_dynamic() && is_given(name)).map(|(name, _)| name)
    }
}

/// The plural of a Stimulus: "Bites", but "Bad news events", since only a plain word is sure to take an s.
fn plural(name: &str) -> String {
    let is_plain =
        name.chars().all(|letter| letter.is_ascii_alphabetic()) && !name.ends_with(['s', 'x', 'z', 'h', 'y']);
    format!("{name}{}", if is_plain { "s" } else { " events" })
}
