//! Lowers the edges into a node. Whatever depends on traits alone is computed when a trait changes, not each tick.

use super::{CHECKED, Lowering, Sources};
use crate::{
    compile::{
        code::{Code, Input, Limits, Op, Operand, Slot, Whom},
        index::Relation,
        plan::{DynamicPlan, EventGain, Level, Part, Start, SteadyPush},
    },
    graph::{Dynamic, EdgeKind, Link, NodeKind, formula::Binary},
};

fn column(slot: Slot) -> u32 {
    match slot {
        Slot::Hot(column) => column,
        Slot::Cold(_) | Slot::Tiled(_) => unreachable!("what the tape reads is placed in a hot column"),
    }
}

fn number(number: f64) -> Operand {
    Operand::Number(number as f32)
}

fn unlimited(ops: Vec<Op>) -> Code {
    Code { ops, limits: Limits::WIDEST }
}

impl<'a> Lowering<'a> {
    /// The edges of one kind into a node, from nodes that hold a value.
    pub(super) fn edges(&self, to: &str, kind: EdgeKind) -> Vec<Link<'a>> {
        let mut links = self.graph.edges_into(to);
        links.retain(|link| {
            link.edge.kind == kind
                && self.node(link.from).kind != NodeKind::Stimulus
                && !self.appraisals.has(self.graph, link.from)
        });
        links
    }

    /// The Rest edges into a node, those from appraisals too.
    pub(super) fn rests(&self, to: &str) -> Vec<Link<'a>> {
        self.graph.edges_into(to).into_iter().filter(|link| link.edge.kind == EdgeKind::Rest).collect()
    }

    /// The edges of one kind into a node, as those from traits alone and the others.
    fn split(&self, to: &str, kind: EdgeKind) -> (Vec<Link<'a>>, Vec<Link<'a>>) {
        self.edges(to, kind).into_iter().partition(|link| self.node(link.from).changes == 0)
    }

    fn sources(&self, links: &[Link]) -> Sources {
        Sources::of(links.iter().map(|link| self.node(link.from)))
    }

    /// The column that holds each character's own weight for an edge, if there is one.
    pub(super) fn own_weight(&self, link: &Link) -> Option<Slot> {
        link.edge.weight_from.map(|position| self.plan.nodes[position].slot)
    }

    /// Loads what an edge carries, before its weight.
    fn carried(link: &Link, input: Input) -> impl Iterator<Item = Op> {
        [Op::Load(Operand::Input(input))].into_iter().chain(link.edge.curve.clone().map(Op::Curve))
    }

    pub(super) fn weighted_sum(&self, base: f64, links: &[Link]) -> Vec<Op> {
        let mut ops = vec![Op::Load(number(base))];
        self.add_weighted(&mut ops, links, |name| Input::Own(self.node(name).slot));
        ops
    }

    /// Adds what some edges carry to the running value. `read` is given each source's name.
    pub(super) fn add_weighted(&self, ops: &mut Vec<Op>, links: &[Link], read: impl Fn(&str) -> Input) {
        for link in links {
            let (input, own) = (read(link.from), self.own_weight(link));
            if link.edge.curve.is_none() && own.is_none() {
                ops.push(Op::AddWeighted(input, link.edge.weight as f32));
            } else {
                let weight = own.map_or(number(link.edge.weight), |slot| Operand::Input(Input::Own(slot)));
                ops.extend([Op::Save].into_iter().chain(Self::carried(link, input)));
                ops.extend([Op::Binary(Binary::Multiply, weight), Op::Combine(Binary::Add)]);
            }
        }
    }

    fn gain_product(&self, hoisted: Option<Slot>, links: &[Link], in_event: bool) -> Code {
        let mut ops = vec![hoisted.map_or(Op::Load(number(1.0)), Self::load)];
        for link in links {
            let input = if in_event { self.carried_in_event(link.from) } else { Input::Own(self.node(link.from).slot) };
            let slope = link.edge.weight - 1.0;
            if link.edge.curve.is_none() && link.edge.weight_from.is_none() {
                ops.push(Op::Gain(input, slope as f32));
                continue;
            }
            ops.extend([Op::Save].into_iter().chain(Self::carried(link, input)));
            match self.own_weight(link) {
                Some(slot) => ops.extend([
                    Op::Save,
                    Self::load(slot),
                    Op::Binary(Binary::Subtract, number(1.0)),
                    Op::Combine(Binary::Multiply),
                ]),
                None => ops.push(Op::Binary(Binary::Multiply, number(slope))),
            }
            ops.extend([
                Op::Binary(Binary::Add, number(1.0)),
                Op::Binary(Binary::Max, number(0.0)),
                Op::Combine(Binary::Multiply),
            ]);
        }
        unlimited(ops)
    }

    pub(super) fn wire(&mut self, position: usize) {
        let (name, node) = self.declared(position);
        if matches!(node.kind(), NodeKind::Sentiment | NodeKind::Memory) {
            let clock = self.plan.sum(self.plan.nodes[position].relation().expect(CHECKED)).clock;
            if let Some((clock, pace)) = clock.zip(node.pace()) {
                self.plan.paced[clock as usize].1 = self.pace(pace, crate::limits::PACE);
            }
            return self.steady_push(position);
        }
        if node.kind() == NodeKind::Trait {
            return;
        }
        let pushes = self.pushes(name);
        let gain = self.gain(position, !pushes.is_empty());
        if let Some(dynamic) = node.dynamic() {
            let placed = self.plan.nodes[position];
            let (rest, start) = self.resting_level(name, dynamic, placed.limits);
            self.plan.nodes[position].part = Part::Dynamic(self.plan.dynamics.next_idx());
            let (column, limits, decay) = (column(placed.slot), placed.limits, dynamic.decay);
            let hold = (dynamic.hold > 0.0).then(|| (self.hot_column(), dynamic.hold));
            let pace = dynamic.pace.as_deref().map(|pace| self.pace(pace, Limits::WIDEST.high));
            self.plan.dynamics.push(DynamicPlan {
                pace,
                hold,
                relays: Vec::new(),
                column,
                limits,
                decay,
                rest,
                start,
                pushes,
                gain,
                imprints: Vec::new(),
            });
        }
    }

    fn pace(&mut self, name: &str, most: f32) -> u32 {
        let (source, limits) = (self.node(name), Limits { low: 0.0, high: most });
        // Such a Formula's own column already holds what a copy would.
        if let (NodeKind::Formula, Part::Plain, Slot::Hot(column)) = (source.kind, source.part, source.slot)
            && source.limits.low >= 0.0
            && source.limits.high <= most
        {
            return column;
        }
        column(self.compute(Code { ops: vec![Self::load(source.slot)], limits }, Sources::of([source]), true))
    }

    fn steady_push(&mut self, position: usize) {
        self.gain(position, false);
        let links = self.edges(self.declared(position).0, EdgeKind::Push);
        if !links.is_empty() {
            let into = self.plan.nodes[position].relation().expect(CHECKED);
            let varies = |link: &Link| matches!(into, Relation::Sentiment(_)) && self.node(link.from).is_about_someone;
            let (varied, links): (Vec<_>, Vec<_>) = links.into_iter().partition(varies);
            let rate = column(self.compute(unlimited(self.weighted_sum(0.0, &links)), self.sources(&links), true));
            let toward = (!varied.is_empty()).then(|| {
                let mut ops = vec![Self::load(Slot::Hot(rate))];
                self.add_weighted(&mut ops, &varied, |name| self.toward(name, Whom::Other));
                unlimited(ops)
            });
            self.plan.steady_pushes.push(SteadyPush { into, rate, toward, gain: self.gains[position] });
            if let Relation::Memory(index) = into {
                self.plan.memories[index].phase = Some(self.cold_slot());
            }
        }
    }

    fn pushes(&mut self, to: &str) -> Vec<(u32, f64)> {
        let (from_traits, live) = self.split(to, EdgeKind::Push);
        let mut pushes = Vec::new();
        let (varied, live): (Vec<_>, Vec<_>) = live.into_iter().partition(|link| link.edge.weight_from.is_some());
        if !varied.is_empty() {
            let sum = unlimited(self.weighted_sum(0.0, &varied));
            pushes.push((column(self.compute(sum, self.sources(&varied), true)), 1.0));
        }
        if !from_traits.is_empty() {
            let sum = unlimited(self.weighted_sum(0.0, &from_traits));
            pushes.push((column(self.compute(sum, Sources::default(), true)), 1.0));
        }
        for link in live {
            let mut slot = self.node(link.from).slot;
            if let Some(curve) = &link.edge.curve {
                let curved = unlimited(vec![Self::load(slot), Op::Curve(curve.clone())]);
                slot = self.compute(curved, self.sources(&[link]), true);
            }
            pushes.push((column(slot), link.edge.weight));
        }
        pushes
    }

    /// Records the gain for events, and returns the column of the gain for ticks if `on_tape`.
    fn gain(&mut self, position: usize, on_tape: bool) -> Option<u32> {
        let (from_traits, live) = self.split(self.declared(position).0, EdgeKind::Gain);
        let hoisted = (!from_traits.is_empty())
            .then(|| self.compute(self.gain_product(None, &from_traits, false), Sources::default(), on_tape));
        if live.is_empty() {
            self.gains[position] = hoisted.map_or(EventGain::One, EventGain::Hoisted);
            return hoisted.filter(|_| on_tape).map(column);
        }
        self.gains[position] = EventGain::Computed(self.plan.event_gains.len() as u32);
        self.plan.event_gains.push(self.gain_product(hoisted, &live, true));
        on_tape.then(|| column(self.compute(self.gain_product(hoisted, &live, false), self.sources(&live), true)))
    }

    fn resting_level(&mut self, name: &str, dynamic: &Dynamic, limits: Limits) -> (Level, Start) {
        let (from_traits, live) = self.split(name, EdgeKind::Rest);
        let shared = limits.sanitize(dynamic.rest as f32);
        // The traits' share is clamped only when nothing is added to it afterwards.
        let hoisted = (!from_traits.is_empty()).then(|| {
            let limits = if live.is_empty() { limits } else { Limits::WIDEST };
            self.compute(Code { ops: self.weighted_sum(dynamic.rest, &from_traits), limits }, Sources::default(), true)
        });
        let start = hoisted.map_or(Start::Shared(shared), Start::Own);
        if live.is_empty() {
            return (hoisted.map_or(Level::Shared(shared), |slot| Level::Column(column(slot))), start);
        }
        let mut ops = self.weighted_sum(dynamic.rest, &live);
        if let Some(hoisted) = hoisted {
            ops[0] = Self::load(hoisted);
        }
        (Level::Column(column(self.compute(Code { ops, limits }, self.sources(&live), true))), start)
    }
}
