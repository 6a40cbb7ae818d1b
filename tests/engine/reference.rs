//! The core language, computed plainly in `f64` by walking the graph. It shares no logic with the engine.

use affectgraph::graph::{Body, Decay, EdgeKind, Graph, NodeKind, Range, Role};
use std::{collections::BTreeMap, f64::consts::LN_2};

/// Subjects are numbered in the order in which they are added, and nodes by their position in the graph.
pub struct Reference {
    nodes: Vec<Node>,
    seconds: f64,
    subjects: Vec<Subject>,
}

struct Node {
    kind: NodeKind,
    /// `value` or `rest`.
    base: f64,
    range: Range,
    decay: Decay,
    incoming: Vec<Edge>,
}

struct Edge {
    kind: EdgeKind,
    from: usize,
    weight: f64,
    on: Role,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Toward {
    Tag(String),
    Subject(usize),
}

#[derive(Default)]
struct Subject {
    tags: Vec<String>,
    /// Empty for a thing.
    values: Vec<f64>,
    near: BTreeMap<usize, f64>,
    standings: BTreeMap<(usize, Toward), f64>,
    /// By Sentiment and subject.
    learned: BTreeMap<(usize, usize), f64>,
}

impl Reference {
    pub fn new(graph: &Graph, seconds: f64) -> Self {
        let nodes = graph.nodes().map(|(name, node)| Node {
            kind: node.kind(),
            base: match &node.body {
                Body::Trait(level) | Body::Signal(level) => level.value,
                Body::Emotion(dynamic) | Body::Mood(dynamic) => dynamic.rest,
                Body::Sentiment(_) | Body::Stimulus(_) => 0.0,
                _ => panic!("{name} is not in the core language"),
            },
            range: node.range().unwrap_or_default(),
            decay: node.decay().unwrap_or(Decay::Never),
            incoming: (graph.edges_into(name).iter())
                .map(|link| Edge {
                    kind: link.edge.kind,
                    from: graph.position(link.from).unwrap(),
                    weight: link.edge.weight,
                    on: link.edge.role(),
                })
                .collect(),
        });
        Self { nodes: nodes.collect(), seconds, subjects: Vec::new() }
    }

    pub fn add_thing(&mut self, tags: &[&str]) -> usize {
        self.subjects.push(Subject { tags: tags.iter().map(|tag| tag.to_string()).collect(), ..Subject::default() });
        self.subjects.len() - 1
    }

    pub fn add_character(&mut self, tags: &[&str], given: &[(usize, f64)]) -> usize {
        let who = self.add_thing(tags);
        self.subjects[who].values = self.nodes.iter().map(|node| node.base).collect();
        given.iter().for_each(|(node, value)| self.set(who, *node, *value));
        for (index, node) in self.nodes.iter().enumerate() {
            if node.kind.is_dynamic() && given.iter().all(|(given, _)| *given != index) {
                let from_traits = self.edges(index, EdgeKind::Rest).filter(|edge| self.is(edge.from, NodeKind::Trait));
                self.subjects[who].values[index] = node.range.clamp(node.base + self.weigh(who, from_traits));
            }
        }
        who
    }

    pub fn set(&mut self, who: usize, node: usize, value: f64) {
        self.subjects[who].values[node] = self.nodes[node].range.clamp(value);
    }

    pub fn set_nearness(&mut self, who: usize, subject: usize, nearness: f64) {
        self.subjects[who].near.insert(subject, nearness);
    }

    pub fn set_standing(&mut self, who: usize, sentiment: usize, toward: Toward, standing: f64) {
        self.subjects[who].standings.insert((sentiment, toward), standing);
    }

    pub fn value(&self, who: usize, index: usize) -> f64 {
        let (node, subject) = (&self.nodes[index], &self.subjects[who]);
        node.range.clamp(match node.kind {
            NodeKind::Trait => subject.values[index] + self.weigh(who, self.edges(index, EdgeKind::Rest)),
            NodeKind::Sentiment => {
                subject.near.iter().map(|(other, nearness)| nearness * self.feeling(who, index, *other)).sum()
            }
            _ => subject.values[index],
        })
    }

    pub fn feeling(&self, who: usize, sentiment: usize, other: usize) -> f64 {
        let learned = self.subjects[who].learned.get(&(sentiment, other)).unwrap_or(&0.0);
        self.nodes[sentiment].range.clamp(self.standing(who, sentiment, other) + learned)
    }

    pub fn send(
        &mut self,
        stimulus: usize,
        intensity: f64,
        actor: Option<usize>,
        target: Option<usize>,
        witnesses: &[usize],
    ) {
        let mut parts = vec![(target, Role::Target, actor), (actor, Role::Actor, target)];
        for witness in witnesses {
            if parts.iter().all(|(who, ..)| *who != Some(*witness)) {
                parts.push((Some(*witness), Role::Witness, actor));
            }
        }
        for (who, role, other) in parts {
            if let Some(who) = who.filter(|who| !self.subjects[*who].values.is_empty()) {
                self.feel(who, stimulus, intensity, role, other);
            }
        }
    }

    pub fn step(&mut self) {
        for who in 0..self.subjects.len() {
            let next = (0..self.subjects[who].values.len()).map(|node| self.next_value(who, node)).collect();
            self.subjects[who].values = next;
            for ((sentiment, _), learned) in &mut self.subjects[who].learned {
                *learned = decayed(self.nodes[*sentiment].decay, *learned, 0.0, 0.0, self.seconds);
            }
        }
    }

    fn feel(&mut self, who: usize, stimulus: usize, intensity: f64, role: Role, other: Option<usize>) {
        let read = |source| match self.is(source, NodeKind::Sentiment) {
            true => other.map_or(0.0, |other| self.feeling(who, source, other)),
            false => self.value(who, source),
        };
        let mut pushes = Vec::new();
        for node in 0..self.nodes.len() {
            for edge in self.edges(node, EdgeKind::Push).filter(|edge| edge.from == stimulus && edge.on == role) {
                pushes.push((node, self.scale(node, intensity * edge.weight, read)));
            }
        }
        for (node, push) in pushes {
            if !self.is(node, NodeKind::Sentiment) {
                self.set(who, node, self.value(who, node) + push);
            } else if let Some(other) = other {
                let feeling = self.nodes[node].range.clamp(self.feeling(who, node, other) + push);
                let learned = feeling - self.standing(who, node, other);
                self.subjects[who].learned.insert((node, other), learned);
            }
        }
    }

    fn next_value(&self, who: usize, index: usize) -> f64 {
        let (node, value) = (&self.nodes[index], self.subjects[who].values[index]);
        if !node.kind.is_dynamic() {
            return value;
        }
        let rest = node.range.clamp(node.base + self.weigh(who, self.edges(index, EdgeKind::Rest)));
        let steady = self.edges(index, EdgeKind::Push).filter(|edge| !self.is(edge.from, NodeKind::Stimulus));
        let push = self.scale(index, self.weigh(who, steady), |source| self.value(who, source));
        node.range.clamp(decayed(node.decay, value, rest, push, self.seconds))
    }

    fn standing(&self, who: usize, sentiment: usize, other: usize) -> f64 {
        let entry = |toward| self.subjects[who].standings.get(&(sentiment, toward)).copied();
        entry(Toward::Subject(other)).unwrap_or_else(|| {
            let by_tag: Vec<f64> =
                self.subjects[other].tags.iter().filter_map(|tag| entry(Toward::Tag(tag.clone()))).collect();
            by_tag.iter().sum::<f64>() / by_tag.len().max(1) as f64
        })
    }

    fn scale(&self, node: usize, push: f64, read: impl Fn(usize) -> f64) -> f64 {
        if push < 0.0 && self.nodes[node].range.low >= 0.0 {
            return push;
        }
        let factor = |edge: &Edge| (1.0 + (edge.weight - 1.0) * read(edge.from)).max(0.0);
        push * self.edges(node, EdgeKind::Gain).map(factor).product::<f64>()
    }

    fn weigh<'a>(&self, who: usize, edges: impl Iterator<Item = &'a Edge>) -> f64 {
        edges.map(|edge| edge.weight * self.value(who, edge.from)).sum()
    }

    fn edges(&self, into: usize, kind: EdgeKind) -> impl Iterator<Item = &Edge> {
        self.nodes[into].incoming.iter().filter(move |edge| edge.kind == kind)
    }

    fn is(&self, node: usize, kind: NodeKind) -> bool {
        self.nodes[node].kind == kind
    }
}

fn decayed(decay: Decay, value: f64, rest: f64, push: f64, seconds: f64) -> f64 {
    let pushed = value + push * seconds;
    match decay {
        Decay::HalfLife(half_life) => {
            let kept = libm::exp2(-seconds / half_life);
            rest + (value - rest) * kept + push * (1.0 - kept) * half_life / LN_2
        }
        Decay::Linear(rate) => pushed + (rest - pushed).clamp(-rate * seconds, rate * seconds),
        _ => pushed,
    }
}
