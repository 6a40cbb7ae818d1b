//! Shows the arithmetic by which a node gets its value at one step.

use crate::{
    Error, Handle, Id, NodeId,
    compile::Input,
    graph::{Body, Dynamic, EdgeKind, Link, Memory, NodeKind, Range, Total},
    lab::{Firing, NamedRecord, Playback, Scene},
    runtime::{Forces, push_seconds},
};

/// How a node comes by its value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Working {
    /// An Emotion, a Mood or a Drive: what the next tick does to it.
    Moves(Motion),
    /// A computed Trait or a Formula over its Rest edges, with its own value or its `is` as the base. A Sentiment or a
    /// Formula about someone, over its subjects. One feeling, over its standing, its Rest edges and its learned part.
    /// See also [`Playback::inflow`].
    Adds(Sum),
    /// Any other Formula, or a Label: what it reads, with the values. A Label's is the index of its state.
    Reads(Vec<(String, f32)>),
    /// A Fuzzy node.
    Infers { inputs: Vec<(String, f32)>, rules: Vec<Firing> },
    /// A Memory. See also [`Playback::inflow`].
    Recalls { records: Vec<NamedRecord>, sum: Sum },
    /// An appraisal, which holds its latest result. See [`why::appraisal`](crate::lab::why::appraisal).
    Appraises,
    /// A Choice, which holds its latest pick. See [`why::decision`](crate::lab::why::decision()).
    Decides,
    /// A Trait that events move, by the edges with these indices. No tick changes it.
    Drifts(Vec<usize>),
    /// A Signal or a plain Trait, which holds what it was given.
    Given,
}

/// One tick of a node: `old` + `decayed` + `pushed` = `unclamped`.
#[derive(Clone, Debug, PartialEq)]
pub struct Motion {
    pub old: f64,
    /// The level that it decays toward.
    pub rest: Sum,
    /// What multiplies the speed of its decay.
    pub pace: f64,
    /// The seconds for which its hold keeps it from decaying, from the start of this tick.
    pub held: f64,
    /// What decay adds in this tick.
    pub decayed: f64,
    /// The Push edges, in units a second.
    pub pushes: Sum,
    /// The Gain edges, each with its factor.
    pub gains: Vec<Term>,
    /// The product of the factors. It is `None` if gains do not apply, as to a fall in a range with no negative part.
    pub gain: Option<f64>,
    /// How long the pushes count for: the tick, less what a half-life takes back within it.
    pub seconds: f64,
    /// The pushes × `gain` × `seconds`.
    pub pushed: f64,
    pub unclamped: f64,
    /// The value after the tick, before the next step's entries. The world's differs only by `f32` rounding.
    pub new: f64,
}

/// `base` plus the `terms` is `unclamped`, and `value` is that within the node's range.
#[derive(Clone, Debug, PartialEq)]
pub struct Sum {
    pub base: f64,
    pub terms: Vec<Term>,
    pub unclamped: f64,
    pub value: f64,
}

/// What one edge, one subject or one record gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// The name of the source node, the subject or the record.
    pub source: String,
    /// The edge's index, if this is an edge.
    pub edge: Option<usize>,
    /// The source's value after the edge's curve, the feeling toward the subject, or what the record counts for.
    pub value: f64,
    /// The edge's weight, the subject's nearness, or a share of a mean. Of a highest or lowest value it is 1, and of the
    /// others 0.
    pub weight: f64,
    /// `value` × `weight` or, for a Gain edge, its factor.
    pub result: f64,
}

impl Term {
    /// What an edge makes of its source's value.
    pub(super) fn of_edge(link: Link, source: f32) -> Self {
        let (value, weight) = (link.edge.shape(source.into()), link.edge.weight);
        let result = match link.edge.kind {
            EdgeKind::Gain => (1.0 + (weight - 1.0) * value).max(0.0),
            _ => weight * value,
        };
        Self { source: link.from.to_owned(), edge: Some(link.index), value, weight, result }
    }
}

impl Sum {
    pub(crate) fn new(base: f64, terms: Vec<Term>, range: Option<Range>) -> Self {
        let unclamped = terms.iter().fold(base, |sum, term| sum + term.result);
        Self { base, terms, unclamped, value: range.map_or(unclamped, |range| range.clamp(unclamped)) }
    }
}

impl Scene {
    /// Whether a node is an appraisal. Unlike [`Graph::appraisals`](crate::graph::Graph::appraisals), it needs no
    /// search.
    pub(crate) fn appraises(&self, node: &str) -> bool {
        self.program()
            .graph()
            .position(node)
            .is_some_and(|position| self.program().plan().nodes[position].appraisal().is_some())
    }

    pub(crate) fn is_about_someone(&self, node: NodeId) -> bool {
        self.program().plan().nodes[node.index()].is_about_someone
    }

    /// Whether a steady edge carries something different for each subject.
    pub(super) fn varies_by_subject(&self, link: Link) -> bool {
        let program = self.program();
        let is_about_someone = |name| program.node(name).is_ok_and(|node| self.is_about_someone(node));
        let into_sentiment = program.graph().kind(link.to) == Some(NodeKind::Sentiment);
        match link.edge.kind {
            EdgeKind::Push => into_sentiment && is_about_someone(link.from),
            EdgeKind::Rest if into_sentiment || is_about_someone(link.to) => {
                program.node(link.from).is_ok_and(|node| !matches!(program.toward(node), Err(_) | Ok(Input::Own(_))))
            }
            _ => false,
        }
    }
}

#[doc(hidden)]
impl Playback {
    /// The arithmetic of a character's node at this step.
    pub fn working(&self, who: Handle, node: NodeId) -> Result<Working, Error> {
        let (program, value) = (self.scene().program(), self.world().get(who, node)?);
        let (name, node_fields) = self.fields(node)?;
        Ok(match &node_fields.body {
            Body::Emotion(dynamic) | Body::Mood(dynamic) | Body::Drive(dynamic) => {
                Working::Moves(self.motion(who, name, dynamic, value.into())?)
            }
            Body::Trait(level) if !program.graph().is_settable(name) => {
                Working::Adds(Sum::new(level.value, self.terms(who, name, EdgeKind::Rest)?, Some(level.range)))
            }
            Body::Trait(_) => {
                let edges: Vec<usize> = program.graph().edges_into(name).iter().map(|link| link.index).collect();
                if edges.is_empty() { Working::Given } else { Working::Drifts(edges) }
            }
            Body::Choice(_) => Working::Decides,
            Body::Sentiment(sentiment) => Working::Adds(self.sentiment_total(who, node, sentiment)?),
            Body::Memory(memory) => self.recall(who, node, memory, None)?,
            Body::Formula(_) | Body::Fuzzy(_) if self.scene().appraises(name) => Working::Appraises,
            Body::Formula(_) | Body::Fuzzy(_) | Body::Label(_) => self.computation(who, node, None)?,
            Body::Signal(_) | Body::Stimulus(_) => Working::Given,
        })
    }

    /// What each edge of the graph carries in a character's next tick, as a [`Term`]'s `result`. Edges that act
    /// only in events give `None`: see [`Replay::deliveries`](crate::lab::Replay::deliveries). So do those that carry
    /// something different for each subject.
    pub fn carried(&self, who: Handle) -> Result<Vec<Option<f64>>, Error> {
        self.scene().program().graph().edges().map(|link| Ok(self.term(who, link)?.map(|term| term.result))).collect()
    }

    fn motion(&self, who: Handle, name: &str, node: &Dynamic, old: f64) -> Result<Motion, Error> {
        let rest = Sum::new(node.rest, self.terms(who, name, EdgeKind::Rest)?, Some(node.range));
        let pushes = Sum::new(0.0, self.terms(who, name, EdgeKind::Push)?, None);
        let gains = self.terms(who, name, EdgeKind::Gain)?;
        let spared = pushes.value < 0.0 && node.range.low >= 0.0;
        let gain = (!spared).then(|| gains.iter().map(|term| term.result).product());
        let (program, tick) = (self.scene().program(), self.scene().scenario().tick);
        let push = pushes.value * gain.unwrap_or(1.0);
        let pace = node.pace.as_ref().map(|pace| self.world().get(who, program.node(pace)?)).transpose()?;
        let pace = pace.map_or(1.0, |pace| pace.max(0.0).into());
        // A steady push starts the wait again, from the end of this tick.
        let renewed = (node.hold > 0.0 && push != 0.0).then_some(node.hold + tick);
        let held = renewed.unwrap_or(self.world().ticks_held(who, program.node(name)?)? * tick);
        let forces = Forces { rest: rest.value, push, pace: pace * (1.0 - held / tick).max(0.0) };
        let seconds = push_seconds(node.decay, forces.pace, tick);
        let pushed = push * seconds;
        let decayed = forces.tick(node.decay, old, tick) - (old + pushed);
        let unclamped = old + decayed + pushed;
        let new = node.range.clamp(unclamped);
        Ok(Motion { old, rest, pace, held, decayed, pushes, gains, gain, seconds, pushed, unclamped, new })
    }

    pub(crate) fn terms(&self, who: Handle, into: &str, kind: EdgeKind) -> Result<Vec<Term>, Error> {
        let links = self.scene().program().graph().edges_into(into).into_iter();
        links.filter(|link| link.edge.kind == kind).filter_map(|link| self.term(who, link).transpose()).collect()
    }

    fn term(&self, who: Handle, link: Link) -> Result<Option<Term>, Error> {
        let program = self.scene().program();
        if matches!(link.edge.kind, EdgeKind::Imprint | EdgeKind::Relay)
            || program.graph().kind(link.from) == Some(NodeKind::Stimulus)
            || self.scene().appraises(link.from)
            || self.scene().appraises(link.to)
            || self.scene().varies_by_subject(link)
        {
            return Ok(None);
        }
        Ok(Some(Term::of_edge(link, self.world().get(who, program.node(link.from)?)?)))
    }

    /// All the records of a Memory, or those about one subject.
    pub(super) fn recall(
        &self,
        who: Handle,
        node: NodeId,
        memory: &Memory,
        about: Option<Id>,
    ) -> Result<Working, Error> {
        let (mut records, about) = (self.records(who, node)?, about.map(|id| self.scene().name_or_id(id)));
        records.retain(|record| about.is_none() || record.subject == about);
        let term = |record: &NamedRecord| {
            let (value, weight) = match memory.total {
                Total::Sum => (record.amount.into(), 1.0),
                Total::Mean => (record.amount.into(), 1.0 / records.len() as f64),
                Total::Count => (1.0, 1.0),
            };
            Term { source: record.to_string(), edge: None, value, weight, result: value * weight }
        };
        let sum = Sum::new(0.0, records.iter().map(term).collect(), Some(memory.range));
        Ok(Working::Recalls { records, sum })
    }
}
