//! A node's arithmetic at one step, in real numbers.

use super::Playback;
use crate::{
    Error, Handle, NodeId,
    graph::{Body, Decay, Dynamic, EdgeKind, Link, NodeKind, Range},
};

/// How a node comes by its value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Working {
    /// An Emotion, a Mood or a Drive: what the next tick does to it.
    Moves(Motion),
    /// A computed Trait over its Rest edges, or a Sentiment over the subjects who are near.
    Adds(Sum),
    /// A Formula or a Label: the nodes that it reads, with their values. A Label's is the index of its state.
    Reads(Vec<(String, f32)>),
    /// A Signal or a plain Trait, which holds what it was given.
    Given,
}

/// One tick of a node: `old` + `decayed` + `pushed` = `unclamped`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// The value before the tick.
    pub old: f64,
    /// The level that it decays toward.
    pub rest: Sum,
    /// What decay adds in this tick.
    pub decayed: f64,
    /// The Push edges, in units a second.
    pub pushes: Sum,
    /// The Gain edges, each with its factor.
    pub gains: Vec<Term>,
    /// The product of the factors, or `None` where a fall is spared because the range has no negative part.
    pub gain: Option<f64>,
    /// How long the pushes count for: the tick, less what a half-life takes back within it.
    pub seconds: f64,
    /// The pushes × `gain` × `seconds`.
    pub pushed: f64,
    /// The new value before the clamp.
    pub unclamped: f64,
    /// The value after the tick, before the next step's entries. The world's differs only by `f32` rounding.
    pub new: f64,
}

/// A number, terms added to it, and a clamp.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sum {
    /// What the terms are added to.
    pub base: f64,
    /// What is added.
    pub terms: Vec<Term>,
    /// The sum before the clamp.
    pub unclamped: f64,
    /// The sum after it.
    pub value: f64,
}

/// What one edge, or one subject who is near, gives.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Term {
    /// The name of the source node, or of the subject.
    pub source: String,
    /// The edge's index, unless this is a subject.
    pub edge: Option<usize>,
    /// The source's value after the edge's curve, or the feeling toward the subject.
    pub value: f64,
    /// The edge's weight, or the subject's nearness.
    pub weight: f64,
    /// `value` × `weight` or, for a Gain edge, its factor.
    pub result: f64,
}

impl Sum {
    fn new(base: f64, terms: Vec<Term>, range: Option<Range>) -> Self {
        let unclamped = terms.iter().fold(base, |sum, term| sum + term.result);
        Self { base, terms, unclamped, value: range.map_or(unclamped, |range| range.clamp(unclamped)) }
    }
}

impl Playback {
    /// The arithmetic of a character's node at this step.
    pub fn working(&self, who: Handle, node: NodeId) -> Result<Working, Error> {
        let (program, value) = (self.scene().program(), self.world().get(who, node)?);
        let (name, node_fields) = program.graph().node_at(node.position as usize).ok_or(Error::ForeignNode)?;
        if let Some(dynamic) = node_fields.dynamic() {
            return self.motion(who, name, dynamic, value.into()).map(Working::Moves);
        }
        Ok(match &node_fields.body {
            Body::Trait(level) if !program.graph().is_settable(name) => {
                Working::Adds(Sum::new(level.value, self.terms(who, name, EdgeKind::Rest)?, Some(level.range)))
            }
            Body::Sentiment(sentiment) => Working::Adds(Sum::new(0.0, self.near(who, node)?, Some(sentiment.range))),
            Body::Formula(_) | Body::Label(_) => {
                let read = |input: String| self.world().get(who, program.node(&input)?).map(|value| (input, value));
                Working::Reads(node_fields.inputs().into_iter().map(read).collect::<Result<_, _>>()?)
            }
            _ => Working::Given,
        })
    }

    /// What each edge of the graph carries in a character's next tick, as a [`Term`]'s `result`. Edges that act
    /// only in events give `None`: see [`Replay::deliveries`](super::Replay::deliveries).
    pub fn carried(&self, who: Handle) -> Result<Vec<Option<f64>>, Error> {
        self.scene().program().graph().edges().map(|link| Ok(self.term(who, link)?.map(|term| term.result))).collect()
    }

    fn motion(&self, who: Handle, name: &str, node: &Dynamic, old: f64) -> Result<Motion, Error> {
        let rest = Sum::new(node.rest, self.terms(who, name, EdgeKind::Rest)?, Some(node.range));
        let pushes = Sum::new(0.0, self.terms(who, name, EdgeKind::Push)?, None);
        let gains = self.terms(who, name, EdgeKind::Gain)?;
        let spared = pushes.value < 0.0 && node.range.low >= 0.0;
        let gain = (!spared).then(|| gains.iter().map(|term| term.result).product());
        let (tick, gap) = (self.scene().scenario().tick, rest.value - old);
        let lost_share = node.decay.settling_factor().map(|factor| (-libm::expm1(-tick / factor), factor));
        let seconds = lost_share.map_or(tick, |(share, factor)| share * factor);
        let pushed = pushes.value * gain.unwrap_or(1.0) * seconds;
        let decayed = match node.decay {
            Decay::Linear(rate) => (gap - pushed).clamp(-rate * tick, rate * tick),
            Decay::HalfLife(_) | Decay::Never => lost_share.map_or(0.0, |(share, _)| gap * share),
        };
        let unclamped = old + decayed + pushed;
        let new = node.range.clamp(unclamped);
        Ok(Motion { old, rest, decayed, pushes, gains, gain, seconds, pushed, unclamped, new })
    }

    fn terms(&self, who: Handle, into: &str, kind: EdgeKind) -> Result<Vec<Term>, Error> {
        let links = self.scene().program().graph().edges_into(into).into_iter();
        links.filter(|link| link.edge.kind == kind).filter_map(|link| self.term(who, link).transpose()).collect()
    }

    fn term(&self, who: Handle, link: Link) -> Result<Option<Term>, Error> {
        let program = self.scene().program();
        if link.edge.kind == EdgeKind::Imprint || program.graph().kind(link.from) == Some(NodeKind::Stimulus) {
            return Ok(None);
        }
        let (value, weight) =
            (link.edge.shape(self.world().get(who, program.node(link.from)?)?.into()), link.edge.weight);
        let result = match link.edge.kind {
            EdgeKind::Gain => (1.0 + (weight - 1.0) * value).max(0.0),
            _ => weight * value,
        };
        Ok(Some(Term { source: link.from.to_owned(), edge: Some(link.index), value, weight, result }))
    }

    fn near(&self, who: Handle, sentiment: NodeId) -> Result<Vec<Term>, Error> {
        let near: rustc_hash::FxHashMap<_, _> =
            self.world().neighbors(who)?.map(|(subject, nearness)| (subject.id(), nearness)).collect();
        let term = |name: &str| {
            let id = super::Scene::id_of(name);
            let weight = f64::from(*near.get(&id)?);
            Some(self.world().feeling(who, sentiment, id).map(f64::from).map(|value| Term {
                source: name.to_owned(),
                edge: None,
                value,
                weight,
                result: value * weight,
            }))
        };
        self.scene().scenario().subjects().filter_map(term).collect()
    }
}
