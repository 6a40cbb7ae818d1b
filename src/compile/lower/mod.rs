//! Gives every value a column, and turns nodes and edges into the runtime's plan.

mod choices;
mod events;
mod expression;
mod hoist;
mod labels;

use super::{
    appraisal::{self, Appraisals},
    check::Expressions,
    code::{Code, Input, Limits, Op, Slot},
    plan::*,
};
use crate::graph::{Archetype, Body, Decay, EdgeKind, Graph, Node, NodeKind, Over, Per};

/// `order` lists the Traits, Formulas and Labels, each after those that it reads, and `choices` the Choices.
pub(super) fn lower(
    graph: &Graph,
    appraisals: &Appraisals,
    expressions: &Expressions,
    order: &[usize],
    choices: &[usize],
) -> Plan {
    let plan = Plan { details: appraisal::details(graph), ..Plan::default() };
    let mut lowering = Lowering {
        graph,
        appraisals,
        plan,
        terms: Vec::new(),
        lookups: Vec::new(),
        gains: vec![EventGain::One; graph.nodes().len()],
    };
    lowering.place_state();
    choices.iter().for_each(|position| lowering.place_choice(*position));
    for &position in order {
        lowering.derive(position, expressions);
    }
    for position in 0..graph.nodes().len() {
        lowering.wire(position);
    }
    lowering.events(expressions);
    choices.iter().for_each(|position| lowering.choice(*position, &expressions[*position]));
    lowering.plan.archetypes = graph.archetypes.iter().map(|(_, archetype)| lowering.archetype(archetype)).collect();
    lowering.plan
}

struct Lowering<'a> {
    graph: &'a Graph,
    plan: Plan,
    /// By node position.
    gains: Vec<EventGain>,
    appraisals: &'a Appraisals,
    /// What the expression that was lowered last reads.
    terms: Vec<(String, Input)>,
    /// What it asks of states.
    lookups: Vec<(String, Vec<Op>)>,
}

/// When an expression runs, which decides what its names mean.
#[derive(Clone, Copy, PartialEq)]
enum Moment {
    Tick,
    Appraisal,
    /// A condition, or the score of an option that has a subject.
    Condition,
    Merge,
}

/// What a value changes with.
#[derive(Clone, Copy, Default)]
struct Sources {
    changes: ChangeMask,
    ticks: bool,
}

impl Sources {
    fn of(nodes: impl IntoIterator<Item = NodePlan>) -> Self {
        nodes.into_iter().fold(Self::default(), |all, node| Self {
            changes: all.changes | node.changes,
            ticks: all.ticks | node.ticks,
        })
    }

    fn traits_only(self) -> bool {
        self.changes == 0
    }
}

impl<'a> Lowering<'a> {
    fn position(&self, name: &str) -> usize {
        self.graph.position(name).expect("names were checked")
    }

    fn node(&self, name: &str) -> NodePlan {
        self.plan.nodes[self.position(name)]
    }

    fn declared(&self, position: usize) -> (&'a str, &'a Node) {
        self.graph.node_at(position).expect("a position in the graph")
    }

    fn hot_column(&mut self) -> u32 {
        self.plan.hot_columns += 1;
        self.plan.hot_columns - 1
    }

    fn cold_slot(&mut self) -> Slot {
        self.plan.cold_columns += 1;
        Slot::Cold(self.plan.cold_columns - 1)
    }

    /// Places the nodes that hold state of their own. The others are placed as they are derived.
    fn place_state(&mut self) {
        let mut bit: ChangeMask = 1;
        for (name, node) in self.graph.nodes() {
            let (kind, limits, settable) = (node.kind(), Limits::of(node.range()), self.graph.is_settable(name));
            let mut placed =
                NodePlan { kind, slot: Slot::Cold(0), limits, settable, index: 0, changes: 0, ticks: false };
            if kind.is_dynamic()
                || matches!(kind, NodeKind::Signal | NodeKind::Sentiment | NodeKind::Memory | NodeKind::Choice)
            {
                let column = self.hot_column();
                bit = bit.rotate_left(1);
                placed = NodePlan {
                    slot: Slot::Hot(column),
                    changes: bit,
                    ticks: !matches!(kind, NodeKind::Signal | NodeKind::Choice),
                    ..placed
                };
                let sum = SentimentPlan {
                    node: self.plan.nodes.len() as u32,
                    column,
                    steer: self.plan.cold_columns,
                    limits,
                    decay: Decay::Linear(1.0),
                    changes: bit,
                    hold_seconds: 0.0,
                    over_all: false,
                    per_tags: false,
                    capacity: 0,
                    memory: None,
                    phase: None,
                };
                let sum = match &node.body {
                    Body::Sentiment(fields) => Some(SentimentPlan {
                        decay: fields.decay,
                        hold_seconds: fields.hold,
                        over_all: fields.over == Over::All,
                        per_tags: fields.per == Per::Tags,
                        capacity: fields.capacity,
                        ..sum
                    }),
                    Body::Memory(memory) => Some(SentimentPlan { memory: Some(memory.clone()), ..sum }),
                    _ => None,
                };
                if let Some(sum) = sum {
                    self.cold_slot();
                    placed.index = self.plan.sentiments.len() as u32;
                    self.plan.sentiments.push(sum);
                }
            } else if settable {
                placed.slot = self.cold_slot();
            }
            if let (Body::Trait(level) | Body::Signal(level), true) = (&node.body, settable) {
                self.plan.defaults.push((self.plan.nodes.len() as u32, limits.sanitize(level.value as f32)));
            }
            self.plan.nodes.push(placed);
        }
    }

    fn derive(&mut self, position: usize, expressions: &Expressions) {
        let (name, node) = self.declared(position);
        let placed = self.plan.nodes[position];
        let sources = Sources::of(node.inputs().iter().map(|input| self.node(input)));
        let moment = if self.appraisals.stimuli[position].is_empty() { Moment::Tick } else { Moment::Appraisal };
        let ops = match &node.body {
            Body::Trait(level) if !placed.settable => self.weighted_sum(level.value, &self.edges(name, EdgeKind::Rest)),
            Body::Formula(_) => self.expression(&expressions[position][0], moment),
            Body::Fuzzy(fuzzy) => self.fuzzy(fuzzy, moment),
            Body::Label(label) => return self.label(position, label, sources),
            _ => return,
        };
        if moment == Moment::Appraisal {
            return self.appraisal(position, Code { ops, limits: placed.limits });
        }
        let slot = self.compute(Code { ops, limits: placed.limits }, sources, false);
        self.plan.nodes[position] = NodePlan { slot, changes: sources.changes, ticks: sources.ticks, ..placed };
    }

    /// Gives `code` a column that is kept up to date. What depends on traits alone is cold unless the tape reads it.
    fn compute(&mut self, code: Code, sources: Sources, for_tape: bool) -> Slot {
        let slot = if for_tape || !sources.traits_only() { Slot::Hot(self.hot_column()) } else { self.cold_slot() };
        let computed = Computed { slot, code };
        if sources.traits_only() {
            self.plan.hoisted.push(computed);
        } else {
            self.plan.live.push(Derived {
                work: Derivation::Compute(computed),
                reads: sources.changes,
                each_tick: sources.ticks,
            });
        }
        slot
    }

    fn load(slot: Slot) -> Op {
        Op::Load(super::code::Operand::Input(Input::Own(slot)))
    }

    fn archetype(&self, archetype: &Archetype) -> ArchetypePlan {
        let profile = &archetype.profile;
        let seed = |name: &str| xxhash_rust::xxh3::xxh3_64(name.as_bytes());
        let mut standings = TagStandings::new();
        for (sentiment, entries) in profile.sentiments.iter() {
            let index = self.node(sentiment).index;
            standings.extend(entries.iter().map(|(tag, standing)| ((index, Tag::new(tag)), *standing as f32)));
        }
        standings.sort_unstable_by_key(|(key, _)| *key);
        ArchetypePlan {
            values: profile.values.iter().map(|(name, value)| (self.position(name) as u32, *value as f32)).collect(),
            spreads: archetype
                .spread
                .iter()
                .map(|(name, spread)| (self.position(name) as u32, *spread as f32, seed(name)))
                .collect(),
            standings,
            tags: profile.tags.iter().map(|tag| Tag::new(tag)).collect(),
        }
    }
}
