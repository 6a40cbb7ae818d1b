//! Takes a value apart into what it is made of now. It only reads, and needs no watch.

use crate::{
    Id, NodeId,
    compile::{
        Derivation, Input, MemoryIndex, NodeIndex, Part, Relation, SentimentIndex, SubjectPool, Tag, WeightedSum, Whom,
    },
    graph::{FormulaTotal, Total},
    runtime::{Cell, Fading, MemoryRecord, Reader, Record, cell_among},
};
use std::collections::BTreeMap;

/// What a value is made of.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reasons {
    /// The node's value.
    pub value: f32,
    /// The parts that are not 0, the largest first. Their amounts add up to the value.
    pub reasons: Vec<Reason>,
}

/// One part of a value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reason {
    /// What it adds to the value that was asked about, after every weight on the way.
    pub amount: f64,
    /// The node that it is in.
    pub node: NodeId,
    /// The subject toward whom that node was read, if any.
    pub toward: Option<Id>,
    /// What it is.
    pub kind: ReasonKind,
}

/// What a [`Reason`] is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ReasonKind {
    /// A record of a Memory. A run of equal steady records is one.
    Record(MemoryRecord),
    /// A standing toward this tag or, with `None`, toward the subject itself.
    Standing(Option<String>),
    /// A source that is not taken apart further.
    Node,
    /// The learned part of a feeling.
    Learned,
    /// A Formula's own `is`.
    Base,
    /// What the node's range, and the curves on its Rest edges, took off or added.
    Limit,
}

impl ReasonKind {
    /// A word for programs and logs, such as `record`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Record(_) => "record",
            Self::Standing(_) => "standing",
            Self::Node => "node",
            Self::Learned => "learned",
            Self::Base => "base",
            Self::Limit => "limit",
        }
    }
}

/// A node's own value, or its value toward a subject.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Value {
    /// With the next two fields, it puts each value before those that it is made of.
    rank: u32,
    node: NodeIndex,
    is_total: bool,
    toward: Option<Id>,
}

struct Parts<'a> {
    reader: Reader<'a>,
    /// What has yet to be taken apart, each with its weight by all paths, so that no value is visited twice.
    waiting: BTreeMap<Value, f64>,
    found: Vec<Reason>,
}

impl Reader<'_> {
    /// With `toward`, the node must have a value toward a subject.
    pub(crate) fn reasons(self, node: NodeIndex, toward: Option<Id>) -> Reasons {
        let mut parts = Parts {
            reader: self,
            waiting: BTreeMap::new(),
            found: Vec::with_capacity(self.mind.records.len().min(32) + 4),
        };
        let whole = parts.value(node, toward);
        let value = parts.read(whole) as f32;
        if self.context.plan.nodes[node].kind.is_computed() && whole.rank == 0 {
            parts.add(whole, value.into(), ReasonKind::Base);
        } else {
            parts.take_apart(whole, 1.0);
        }
        while let Some((next, weight)) = parts.waiting.pop_last() {
            parts.take_apart(next, weight);
        }
        let mut reasons = parts.found;
        reasons.sort_by(|a, b| b.amount.abs().total_cmp(&a.amount.abs()));
        // A value is rounded, and a cached sum a little more. That is no reason of its own.
        let rounding = reasons.iter().fold(f64::from(value), |left, reason| left - reason.amount);
        match reasons.first_mut() {
            Some(largest) if rounding.abs() <= 0.01 * largest.amount.abs() => largest.amount += rounding,
            _ if rounding == 0.0 => {}
            _ => reasons.push(Reason {
                amount: rounding,
                node: self.context.env.program.id(node),
                toward,
                kind: ReasonKind::Limit,
            }),
        }
        reasons.sort_by(|a, b| b.amount.abs().total_cmp(&a.amount.abs()));
        Reasons { value, reasons }
    }
}

impl Parts<'_> {
    fn value(&self, node: NodeIndex, toward: Option<Id>) -> Value {
        let plan = self.reader.context.plan;
        let toward = toward.filter(|_| plan.nodes[node].relation().is_some() || plan.toward_of[node].is_some());
        Value {
            rank: plan.weighted_sums.get(&node).map_or(0, |sum| sum.rank),
            node,
            is_total: toward.is_none(),
            toward,
        }
    }

    fn read(&self, Value { node, toward, .. }: Value) -> f64 {
        let (reader, plan) = (&self.reader, self.reader.context.plan);
        let input = match (toward, plan.nodes[node].relation(), plan.toward_of[node]) {
            (Some(_), Some(relation), _) => Input::Feeling(relation, Whom::Other),
            (Some(_), _, Some(index)) => Input::Toward(index, Whom::Other),
            _ => Input::Own(plan.nodes[node].slot),
        };
        reader.read(input, toward.map(|id| reader.peer(id))).into()
    }

    fn add(&mut self, value: Value, amount: f64, kind: ReasonKind) {
        if amount != 0.0 {
            self.found.push(Reason {
                amount,
                node: self.reader.context.env.program.id(value.node),
                toward: value.toward,
                kind,
            });
        }
    }

    /// Puts a part of a value off until all that it is a part of has been seen. Returns what it adds.
    fn include(&mut self, part: Value, share: f64, weight: f64) -> f64 {
        *self.waiting.entry(part).or_default() += share * weight;
        self.read(part)
    }

    fn take_apart(&mut self, value: Value, weight: f64) {
        let plan = self.reader.context.plan;
        let (node, sum) = (&plan.nodes[value.node], plan.weighted_sums.get(&value.node));
        let (unclamped, bent) = match (node.part, value.toward, sum) {
            (Part::Memory(index), ..) => (self.records(index, value, weight), 0.0),
            (Part::Sentiment(index), None, _) => {
                let all = SubjectPool::Everyone(Relation::Sentiment(index));
                let pool = if plan.sentiments[index].over_all { all } else { SubjectPool::Near };
                (self.total(value, pool, FormulaTotal::Sum, weight), 0.0)
            }
            (Part::Sentiment(index), Some(id), _) => {
                let (rests, bent) = sum.map_or((0.0, 0.0), |sum| self.rests(sum, value, weight));
                (self.feeling(index, id, value, weight) + rests, bent)
            }
            (_, None, Some(_)) if node.is_about_someone => {
                let related = plan.derived.iter().find_map(|derived| match &derived.work {
                    Derivation::Relate(related) if related.slot == node.slot => related.total,
                    _ => None,
                });
                (related.map_or(0.0, |(pool, kind)| self.total(value, pool, kind, weight)), 0.0)
            }
            (_, toward, Some(sum)) => {
                let (code, it) =
                    (sum.base[usize::from(toward.is_some())].as_ref(), toward.map(|id| self.reader.peer(id)));
                let (base, (rests, bent)) =
                    (code.map_or(0.0, |code| self.reader.run(code, it).into()), self.rests(sum, value, weight));
                self.add(value, weight * base, ReasonKind::Base);
                (base + rests, bent)
            }
            (_, _, None) => return self.add(value, weight * self.read(value), ReasonKind::Node),
        };
        let clamped = unclamped.clamp(node.limits.low.into(), node.limits.high.into());
        self.add(value, weight * (clamped - unclamped + bent), ReasonKind::Limit);
    }

    /// Returns what the Rest edges add, and how much of that is the doing of their curves.
    fn rests(&mut self, sum: &WeightedSum, value: Value, weight: f64) -> (f64, f64) {
        let (nodes, mut added, mut bent) = (&self.reader.context.plan.nodes, 0.0, 0.0);
        let has_subjects = nodes[value.node].is_about_someone || nodes[value.node].relation().is_some();
        for term in &sum.terms {
            let toward = value.toward.filter(|_| has_subjects || nodes[term.source].memory().is_none());
            let share = f64::from(term.own_weight.map_or(term.weight, |slot| self.reader.own(slot)));
            let carried = self.include(self.value(term.source, toward), share, weight);
            let shaped = term.curve.as_ref().map_or(carried, |curve| curve.apply(carried));
            (added, bent) = (added + share * shaped, bent + share * (shaped - carried));
        }
        (added, bent)
    }

    fn total(&mut self, value: Value, pool: SubjectPool, kind: FormulaTotal, weight: f64) -> f64 {
        let (reader, mut members) = (self.reader, Vec::new());
        let subjects: Vec<(Id, f64)> = if pool == SubjectPool::Near {
            reader.mind.near.iter().map(|near| (near.id, near.nearness.into())).collect()
        } else {
            reader.gather(pool, &mut members);
            members.iter().map(|member| (member.reference.id, 1.0)).collect()
        };
        let mut parts = Vec::from_iter(subjects.iter().map(|(id, share)| (self.value(value.node, Some(*id)), *share)));
        let order = |a: &&(Value, f64), b: &&(Value, f64)| self.read(a.0).total_cmp(&self.read(b.0));
        match kind {
            FormulaTotal::Sum => {}
            FormulaTotal::Mean => {
                let all: f64 = subjects.iter().map(|(_, share)| share).sum();
                parts.iter_mut().for_each(|(_, share)| *share /= all);
            }
            FormulaTotal::Max => parts = Vec::from_iter(parts.iter().max_by(order).map(|(part, _)| (*part, 1.0))),
            FormulaTotal::Min => parts = Vec::from_iter(parts.iter().min_by(order).map(|(part, _)| (*part, 1.0))),
        }
        parts.into_iter().map(|(part, share)| share * self.include(part, share, weight)).sum()
    }

    fn records(&mut self, index: MemoryIndex, value: Value, weight: f64) -> f64 {
        let Reader { mind, context, .. } = self.reader;
        let (memory, time, pace) =
            (&context.plan.memories[index].fields, mind.time_of(index, context), self.reader.pace(index));
        let records =
            mind.records_of(index).iter().filter(|record| value.toward.is_none() || record.subject == value.toward);
        let live = |record: &Record| record.live(Fading::of(memory), time);
        let count = if memory.total == Total::Mean { records.clone().map(live).sum() } else { 1.0 };
        let mut total = 0.0;
        for (record, shown) in records.filter_map(|record| Some((record, mind.describe(record, pace, context)?))) {
            let amount = if memory.total == Total::Count { live(record) } else { f64::from(shown.amount) / count };
            self.add(value, weight * amount, ReasonKind::Record(shown));
            total += amount;
        }
        total
    }

    /// The standing and the learned part.
    fn feeling(&mut self, sentiment: SentimentIndex, id: Id, value: Value, weight: f64) -> f64 {
        let Reader { mind, context, .. } = self.reader;
        let subject = mind.known(id, context);
        let feeling = mind.feeling(sentiment, subject, context);
        self.add(value, weight * feeling.learned, ReasonKind::Learned);
        if cell_among(mind.feelings.cells(id), sentiment).and_then(Cell::standing).is_some() {
            self.add(value, weight * feeling.standing, ReasonKind::Standing(None));
        } else {
            let standings = mind.standings_by_tag(sentiment, subject.tags, context);
            let count = standings.clone().count() as f64;
            for (tag, standing) in standings {
                self.add(value, weight * standing / count, ReasonKind::Standing(Some(self.tag_name(tag))));
            }
        }
        feeling.standing + feeling.learned
    }

    /// A snapshot of version 1 has only the hashes of a character's own.
    fn tag_name(&self, tag: Tag) -> String {
        let context = self.reader.context;
        let in_graph = || {
            let standings =
                context.env.program.graph().archetypes.iter().flat_map(|(_, it)| it.profile.sentiments.iter());
            standings.flat_map(|(_, standings)| standings.names()).find(|name| Tag::new(name) == tag)?.strip_prefix('@')
        };
        let name = context.roster.tag_names.get(&tag).map(|name| &**name).or_else(in_graph);
        name.map_or_else(|| format!("#{:016x}", tag.0), str::to_owned)
    }
}
