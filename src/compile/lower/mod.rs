//! Gives every value a column, and turns nodes and edges into the runtime's plan.

mod choices;
mod edges;
mod events;
mod expression;
mod labels;
mod subjects;

use super::{
    appraisal::Appraisals,
    check::Expressions,
    code::{Code, Input, Limits, Op, Slot, TILE, Whom},
    index::{NodeIndex, Relation},
    plan::*,
    subjects::SubjectNames,
};
use crate::{
    diagnostic::Report,
    graph::{Archetype, Body, EdgeKind, Graph, Node, NodeKind, Over, Per},
};

/// `order` lists the derived nodes, each after those that it reads, and `choices` the Choices. It reports the limits that
/// can be measured only on the code.
pub(super) fn lower(
    graph: &Graph,
    appraisals: &Appraisals,
    subjects: &SubjectNames,
    expressions: &Expressions,
    order: &[usize],
    choices: &[usize],
    report: &mut Report,
) -> Plan {
    let tiled_columns = (appraisals.stimuli.iter().filter(|it| !it.is_empty()).count() as u32).next_multiple_of(TILE);
    let plan = Plan {
        tiled_columns,
        cold_columns: tiled_columns,
        details: subjects.details.clone(),
        toward_of: vec![None; graph.nodes().len()].into(),
        ..Plan::default()
    };
    let mut lowering = Lowering {
        graph,
        appraisals,
        subjects,
        report,
        plan,
        public_reads: Vec::new(),
        draws: 0,
        tiled: 0,
        has_only: false,
        listed_copies: Default::default(),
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
    lowering.find_sources();
    lowering.publish();
    lowering.plan
}

const CHECKED: &str = "names and kinds were checked";

struct Lowering<'a> {
    graph: &'a Graph,
    plan: Plan,
    /// By node.
    gains: Vec<EventGain>,
    appraisals: &'a Appraisals,
    subjects: &'a SubjectNames<'a>,
    report: &'a mut Report,
    /// What nodes read in other minds.
    public_reads: Vec<ForeignRead>,
    /// The hash from which the next `random()` gets its own.
    draws: u64,
    /// How many places in tiles are taken.
    tiled: u32,
    /// Whether any Relay or Imprint has an `only`.
    has_only: bool,
    /// By an appraisal's node and a list: the appraisal as it is read in a total over that list.
    listed_copies: rustc_hash::FxHashMap<(usize, u32), super::AppraisalIndex>,
    /// What the expression that was lowered last reads.
    terms: Vec<(String, Input)>,
    /// The `is` and `table` terms of that expression.
    lookups: Vec<(String, Vec<Op>)>,
}

/// When an expression runs, which decides what its names mean.
#[derive(Clone, Copy, PartialEq)]
enum Moment {
    /// A node's own value.
    Tick,
    /// A node's value toward a subject.
    Toward,
    /// It holds whom `it` means.
    Appraisal(Whom),
    Condition,
    /// It holds whether the option has a subject.
    Score(bool),
    Merge,
}

impl Moment {
    /// Whom a bare feeling is toward.
    fn subject(self) -> Option<Whom> {
        match self {
            Self::Toward | Self::Condition | Self::Score(true) => Some(Whom::Other),
            Self::Appraisal(whom) => Some(whom),
            Self::Tick | Self::Score(false) | Self::Merge => None,
        }
    }
}

/// What a value changes with.
#[derive(Clone, Copy, Default)]
struct Sources {
    changes: ChangeMask,
    ticks: bool,
    follows_others: bool,
}

impl Sources {
    fn of(nodes: impl IntoIterator<Item = NodePlan>) -> Self {
        nodes.into_iter().fold(Self::default(), |all, node| Self {
            changes: all.changes | node.changes,
            ticks: all.ticks | node.ticks,
            follows_others: all.follows_others | node.follows_others,
        })
    }

    fn traits_only(self) -> bool {
        self.changes == 0
    }
}

impl<'a> Lowering<'a> {
    fn position(&self, name: &str) -> usize {
        self.graph.position(name).expect(CHECKED)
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

    /// Gives columns to the nodes that hold state of their own. The others get theirs as they are derived.
    fn place_state(&mut self) {
        let mut bit: ChangeMask = 1;
        for (name, node) in self.graph.nodes() {
            let (kind, limits, settable) = (node.kind(), Limits::of(node.range()), self.graph.is_settable(name));
            let mut placed = NodePlan {
                kind,
                part: Part::Plain,
                slot: Slot::Cold(0),
                limits,
                settable,
                changes: 0,
                ticks: false,
                follows_others: false,
                is_about_someone: false,
            };
            let ticks = match kind {
                NodeKind::Emotion | NodeKind::Mood | NodeKind::Drive | NodeKind::Sentiment | NodeKind::Memory => {
                    Some(true)
                }
                NodeKind::Signal | NodeKind::Choice => Some(false),
                NodeKind::Trait | NodeKind::Stimulus | NodeKind::Formula | NodeKind::Fuzzy | NodeKind::Label => None,
            };
            if let Some(ticks) = ticks {
                let column = self.hot_column();
                bit = bit.rotate_left(1);
                placed = NodePlan { slot: Slot::Hot(column), changes: bit, ticks, ..placed };
                placed.part = self.place_relation(node, column, &placed).unwrap_or(Part::Plain);
            } else if settable {
                placed.slot = self.cold_slot();
            }
            let index = self.plan.nodes.push(placed);
            if let (Body::Trait(level) | Body::Signal(level), true) = (&node.body, settable) {
                self.plan.defaults.push((index, limits.sanitize(level.value as f32)));
            }
        }
    }

    /// `None` unless the node, which is the next to be placed, is a Sentiment or a Memory.
    fn place_relation(&mut self, declared: &Node, column: u32, placed: &NodePlan) -> Option<Part> {
        let (body, clock) = (&declared.body, declared.pace().map(|_| self.plan.paced.len() as u32));
        let (plan, NodePlan { limits, changes, .. }) = (&mut self.plan, *placed);
        let (node, place): (NodeIndex, _) = (plan.nodes.next_idx(), plan.relations.len() as u32);
        let sum = SumPlan { node, place, column, slope: plan.cold_columns, limits, changes, clock };
        let (relation, part) = if let Body::Sentiment(fields) = body {
            let index = plan.sentiments.push(SentimentPlan {
                sum,
                decay: fields.decay,
                hold_seconds: fields.hold,
                over_all: fields.over == Over::All,
                per_tags: fields.per == Per::Tags,
                capacity: fields.capacity,
                rest: None,
                sources: Vec::new(),
            });
            (Relation::Sentiment(index), Part::Sentiment(index))
        } else if let Body::Memory(fields) = body {
            let index = plan.memories.push(MemoryPlan { sum, fields: fields.clone(), phase: None });
            (Relation::Memory(index), Part::Memory(index))
        } else {
            return None;
        };
        plan.relations.push(relation);
        // It gets its column when it is wired.
        plan.paced.extend(clock.map(|_| (relation, 0)));
        self.cold_slot();
        Some(part)
    }

    fn derive(&mut self, position: usize, expressions: &Expressions) {
        let (name, node) = self.declared(position);
        let placed = self.plan.nodes[position];
        match &node.body {
            Body::Trait(level) if !placed.settable => {
                let ops = self.weighted_sum(level.value, &self.edges(name, EdgeKind::Rest));
                self.plan.nodes[position].slot =
                    self.compute(Code { ops, limits: placed.limits }, Sources::default(), false);
            }
            Body::Trait(_) => {}
            Body::Sentiment(_) => self.rested_sentiment(position),
            Body::Formula(_) | Body::Fuzzy(_) if self.appraisals.stimuli[position].is_empty() => {
                self.formula(position, expressions)
            }
            Body::Formula(_) | Body::Fuzzy(_) => self.appraisal(position, expressions),
            Body::Label(label) => self.label(position, label),
            Body::Signal(_)
            | Body::Stimulus(_)
            | Body::Emotion(_)
            | Body::Mood(_)
            | Body::Drive(_)
            | Body::Memory(_)
            | Body::Choice(_) => unreachable!("only computed nodes are derived"),
        }
    }

    fn add_derived(&mut self, work: Derivation, sources: Sources) {
        let Sources { changes: reads, ticks: each_tick, follows_others } = sources;
        self.plan.derived.push(Derived { work, reads, each_tick, follows_others });
    }

    /// Gives a derived node its column, and notes what that changes with.
    fn settle(&mut self, position: usize, slot: Slot, sources: Sources) {
        let node = &mut self.plan.nodes[position];
        (node.slot, node.ticks, node.follows_others) = (slot, sources.ticks, sources.follows_others);
        node.changes |= sources.changes;
    }

    /// Gives `code` a column that is kept up to date. What depends on traits alone is cold unless the tape reads it.
    fn compute(&mut self, code: Code, sources: Sources, for_tape: bool) -> Slot {
        let slot = if for_tape || !sources.traits_only() { Slot::Hot(self.hot_column()) } else { self.cold_slot() };
        let computed = Computed { slot, code, routine: None };
        if sources.traits_only() {
            self.plan.hoisted.push(computed);
        } else {
            self.add_derived(Derivation::Compute(computed), sources);
        }
        slot
    }

    fn load(slot: Slot) -> Op {
        Op::Load(super::code::Operand::Input(Input::Own(slot)))
    }

    fn archetype(&self, archetype: &Archetype) -> ArchetypePlan {
        let profile = &archetype.profile;
        let seed = |name: &str| xxhash_rust::xxh3::xxh3_64(name.as_bytes());
        let spread = |(name, spread): (&str, &f64)| (self.position(name).into(), *spread as f32, seed(name));
        let mut standings = TagStandings::new();
        for (sentiment, entries) in profile.sentiments.iter() {
            let index = self.node(sentiment).sentiment().expect(CHECKED);
            standings.extend(entries.iter().map(|(tag, standing)| ((index, Tag::new(tag)), *standing as f32)));
        }
        standings.sort_unstable_by_key(|(key, _)| *key);
        ArchetypePlan {
            values: profile.values.iter().map(|(name, value)| (self.position(name).into(), *value as f32)).collect(),
            spreads: archetype.spread.iter().map(spread).collect(),
            standings,
            tags: profile.tags.iter().map(|tag| Tag::new(tag)).collect(),
        }
    }
}
