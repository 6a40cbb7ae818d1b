//! All that a game can read of the cast, as numbers that can be taken from the engine and from the reference.

use super::variation::is_of_event;
use crate::{
    calls::GUEST,
    random::{CHARACTERS, TAGS, handle},
    reference::{Record, Reference},
};
use affectgraph::{
    Id, MemoryRecord, World,
    graph::{Graph, NodeKind},
};
use std::{collections::BTreeSet, fmt};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Value,
    Feeling(u64),
    /// A Formula, a Fuzzy node or a Memory's total toward a subject.
    Toward(u64),
    /// The position of a Label's state toward a subject.
    StateToward(u64),
    /// The position of a Label's or a Choice's state.
    State,
    /// The id of a pick's subject, or −1.
    Subject,
    /// How many records a Memory has.
    Records,
    /// The sum of a Memory's records about a subject, or about nobody.
    Recorded(Option<u64>),
    /// The seconds until a Memory's last record is gone.
    TimeLeft,
    /// 1 / (1 + those seconds) at a Memory's present `pace`, which may be 0.
    Urgency,
    /// A checksum of the events behind a Memory's records: their parties, their tellers, and which share an event.
    Events,
    /// The sum of the ages of the records that have an event.
    Ages,
    /// What is left of the record that a pick recalls, or 0.
    Recalled,
    /// The same checksum as [`Part::Events`], of that record alone.
    RecalledEvent,
}

#[derive(Clone, Copy)]
pub struct Probe<'g> {
    pub who: usize,
    pub node: &'g str,
    pub kind: NodeKind,
    pub part: Part,
    /// The width of the node's range, or 1 if it has none.
    pub span: f64,
}

pub fn probes(graph: &Graph) -> Vec<Probe<'_>> {
    // Only a social play has a guest, or asks for values toward someone.
    let is_social = !graph.named.is_empty();
    let (mut probes, subjects) = (Vec::new(), || 0..if is_social { GUEST + 1 } else { TAGS.len() } as u64);
    for (name, node) in graph.nodes() {
        let mut parts = match node.kind() {
            NodeKind::Stimulus => Vec::new(),
            NodeKind::Label => vec![Part::State],
            NodeKind::Choice => vec![Part::State, Part::Subject],
            NodeKind::Sentiment => subjects().map(Part::Feeling).chain([Part::Value]).collect(),
            NodeKind::Memory => (subjects().map(Some).chain([None]).map(Part::Recorded))
                .chain([Part::Records, if node.pace().is_some() { Part::Urgency } else { Part::TimeLeft }, Part::Value])
                .collect(),
            _ => vec![Part::Value],
        };
        match node.kind() {
            _ if !is_social || is_of_event(graph, name) => {}
            NodeKind::Label => parts.extend(subjects().map(Part::StateToward)),
            NodeKind::Formula | NodeKind::Fuzzy | NodeKind::Memory => parts.extend(subjects().map(Part::Toward)),
            _ => {}
        }
        match node.kind() {
            NodeKind::Memory if is_social => parts.extend([Part::Events, Part::Ages]),
            NodeKind::Choice if is_social => parts.extend([Part::RecalledEvent, Part::Recalled]),
            _ => {}
        }
        let (kind, span) = (node.kind(), node.range().unwrap_or_default().span());
        for part in parts {
            probes.extend((0..CHARACTERS).map(|who| Probe { who, node: name, kind, part, span }));
        }
    }
    probes
}

impl Probe<'_> {
    /// Whether it is a level within the node's range, rather than a name, a count or a time.
    pub fn is_level(&self) -> bool {
        matches!(self.part, Part::Value | Part::Feeling(_))
    }

    pub fn of_world(&self, world: &World) -> f64 {
        let (who, node) = (handle(world, self.who), world.program().node(self.node).unwrap());
        let in_world = |record: MemoryRecord| {
            let event = record.event?;
            let parties = [event.actor, event.target, event.teller].map(|party| party.map(|id| id.0));
            Some((event.id, parties, record.age_seconds))
        };
        match self.part {
            Part::Value => world.get(who, node).unwrap().into(),
            Part::Feeling(subject) | Part::Toward(subject) => world.feeling(who, node, Id(subject)).unwrap().into(),
            Part::StateToward(subject) => {
                self.position(world.program().graph(), world.state_toward(who, node, Id(subject)).unwrap())
            }
            Part::State => self.position(world.program().graph(), world.state(who, node).unwrap()),
            Part::Subject => world.pick(who, node).unwrap().subject.map_or(-1.0, |id| id.0 as f64),
            Part::Recalled => world.pick(who, node).unwrap().record.map_or(0.0, |record| record.amount.into()),
            Part::RecalledEvent => self.of_events(world.pick(who, node).unwrap().record.and_then(in_world).into_iter()),
            Part::Events | Part::Ages => self.of_events(world.memories(who, node).unwrap().filter_map(in_world)),
            _ => self.of_records(
                (world.memories(who, node).unwrap())
                    .map(|record| (record.subject.map(|id| id.0), record.amount.into(), record.seconds_left)),
            ),
        }
    }

    pub fn of_reference(&self, reference: &Reference, graph: &Graph) -> f64 {
        let (who, node) = (self.who as u64, self.node);
        let recalled = || reference.recalled(who, node, reference.pick(who, node)?);
        let in_reference = |record: &Record| {
            let past = record.past.as_ref()?;
            let parties = [past.event.actor, past.event.target, reference.teller(who, past)];
            Some((past.number, parties, reference.now() - record.time))
        };
        match self.part {
            Part::Value => reference.value(who, node),
            Part::Feeling(subject) | Part::Toward(subject) => reference.toward(who, node, subject),
            Part::StateToward(subject) => self.position(graph, reference.state_toward(who, node, subject)),
            Part::State => self.position(graph, reference.state(who, node)),
            Part::Subject => reference.pick(who, node).and_then(|pick| pick.subject).map_or(-1.0, |id| id as f64),
            Part::Recalled => recalled().map_or(0.0, |it| it.amount),
            Part::RecalledEvent => self.of_events(recalled().and_then(|it| in_reference(it.record)).into_iter()),
            Part::Events | Part::Ages => {
                self.of_events(reference.records(who, node).filter_map(|it| in_reference(it.0)))
            }
            _ => {
                let pace = reference.pace(who, node);
                self.of_records(
                    reference.records(who, node).map(|(it, amount, left)| (it.subject, amount, left / pace.abs())),
                )
            }
        }
    }

    fn of_records(&self, records: impl Iterator<Item = (Option<u64>, f64, f64)>) -> f64 {
        match self.part {
            Part::Recorded(subject) => records.filter(|record| record.0 == subject).map(|record| record.1).sum(),
            Part::Records => records.count() as f64,
            Part::Urgency => 1.0 / (1.0 + records.map(|record| record.2).fold(0.0, f64::max)),
            _ => records.map(|record| record.2).fold(0.0, f64::max),
        }
    }

    /// Each record comes as its event's id, its actor, target and teller, and its age.
    fn of_events(&self, records: impl Iterator<Item = (u64, [Option<u64>; 3], f64)>) -> f64 {
        let mut seen = BTreeSet::new();
        let each = records.map(|(id, parties, age)| match self.part {
            Part::Ages => age,
            _ => parties.iter().fold(u64::from(seen.insert(id)), |code, it| 10 * code + it.unwrap_or(9)) as f64,
        });
        each.sum()
    }

    fn position(&self, graph: &Graph, state: &str) -> f64 {
        graph.node(self.node).unwrap().states().unwrap().iter().position(|name| *name == state).unwrap() as f64
    }
}

impl fmt::Display for Probe<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:?} in {} of {}", self.part, self.node, self.who)
    }
}

pub fn readings(probes: &[Probe], world: &World) -> Vec<f64> {
    probes.iter().map(|probe| probe.of_world(world)).collect()
}
