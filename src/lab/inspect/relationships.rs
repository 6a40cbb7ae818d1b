//! What some characters feel toward one another, and who has heard what from whom.

use crate::{
    Id, NodeId, Program, World,
    graph::{
        EdgeKind, NodeKind,
        formula::{self, Expr},
    },
    lab::NamedEvent,
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

const MOST_RUMOURS: usize = 40;

/// The nodes that mean most toward one subject: Sentiments, Formulas that are about someone or are read toward someone,
/// the Labels that read those, and Memories of events.
pub fn directed_nodes(program: &Program) -> Vec<&str> {
    let (graph, placed) = (program.graph(), &program.plan().nodes);
    let mut read_toward = FxHashSet::default();
    for text in graph.nodes().flat_map(|(_, node)| node.formulas()).filter(|text| text.contains('[')) {
        formula::parse(text).iter().for_each(|it| {
            it.walk(&mut |part| match part {
                Expr::Read(name) if name.about.is_some() => _ = read_toward.insert(name.word.text.clone()),
                _ => {}
            })
        });
    }
    let feelings = graph.nodes().zip(placed).filter(|((name, node), placed)| {
        let has_toward = || program.node(name).is_ok_and(|node| program.has_toward(node));
        node.kind() == NodeKind::Sentiment
            || node.kind().is_computed() && (placed.is_about_someone || read_toward.contains(*name)) && has_toward()
    });
    let (feelings, appraisals) = (FxHashSet::from_iter(feelings.map(|((name, _), _)| name)), graph.appraisals());
    let is_event = |name: &str| graph.kind(name) == Some(NodeKind::Stimulus) || appraisals.contains(&name);
    let is_directed = |name: &&str| match graph.kind(name) {
        Some(NodeKind::Label) => graph.inputs_of(name).iter().any(|input| feelings.contains(input.as_str())),
        Some(NodeKind::Memory) => {
            graph.edges_into(name).iter().any(|link| link.edge.kind == EdgeKind::Relay || is_event(link.from))
        }
        _ => feelings.contains(name),
    };
    graph.names().filter(is_directed).collect()
}

/// Some subjects of a world at one moment. Each is known by its place in `subjects`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Relationships {
    /// Ids and names. The characters come first.
    pub subjects: Vec<(u64, String)>,
    pub characters: usize,
    /// A node's value for each character toward each subject, row by row. It is NaN for a character who is absent.
    pub values: Vec<f32>,
    /// The events that these characters remember. Those that were passed on come first, and then the latest.
    pub rumours: Vec<Rumour>,
}

/// An event, and those who remember it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rumour {
    pub id: u64,
    pub label: String,
    pub holders: Vec<Holder>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Holder {
    pub who: usize,
    /// Whether it was told, and by which of the subjects.
    pub was_told: bool,
    pub teller: Option<usize>,
    pub age_seconds: f64,
    /// The position of the Memory that holds it.
    pub memory: usize,
}

impl Relationships {
    /// The first `characters` of `ids` have rows.
    pub fn among(
        world: &World,
        ids: &[Id],
        characters: usize,
        node: Option<NodeId>,
        name: impl Fn(Id) -> String,
    ) -> Self {
        let rows = Vec::from_iter(ids.iter().take(characters).map(|id| world.handle(*id)));
        let value = |who: Option<_>, subject: Id| world.feeling(who?, node?, subject).ok();
        let values = rows.iter().flat_map(|who| ids.iter().map(|subject| value(*who, *subject).unwrap_or(f32::NAN)));
        let (program, mut events) = (world.program(), FxHashMap::<u64, (_, Vec<Holder>)>::default());
        let memories = program.nodes().filter(|(name, _)| program.graph().kind(name) == Some(NodeKind::Memory));
        let memories = Vec::from_iter(memories.map(|(_, memory)| memory));
        for (who, handle) in rows.iter().enumerate().filter_map(|(who, handle)| Some((who, (*handle)?))) {
            for &memory in &memories {
                for record in world.memories(handle, memory).into_iter().flatten() {
                    let Some(event) = record.event else { continue };
                    let (_, holders) = events.entry(event.id).or_insert((event, Vec::new()));
                    if holders.last().is_none_or(|last| last.who != who) {
                        let teller = event.teller.and_then(|teller| ids.iter().position(|id| *id == teller));
                        let (was_told, memory) = (event.teller.is_some(), memory.position as usize);
                        holders.push(Holder { who, was_told, teller, age_seconds: record.age_seconds, memory });
                    }
                }
            }
        }
        let mut events = Vec::from_iter(events.into_values());
        events.sort_by_cached_key(|(event, holders)| {
            let age = holders.iter().map(|holder| holder.age_seconds).fold(0.0, f64::max);
            (!holders.iter().any(|holder| holder.was_told), age.to_bits(), event.id)
        });
        let rumours = events.into_iter().take(MOST_RUMOURS).map(|(event, holders)| {
            let label = NamedEvent { teller: None, ..NamedEvent::of(world, &event, &name) }.to_string();
            Rumour { id: event.id, label, holders }
        });
        Self {
            subjects: ids.iter().map(|id| (id.0, name(*id))).collect(),
            characters: rows.len(),
            values: values.collect(),
            rumours: rumours.collect(),
        }
    }

    pub fn value(&self, who: usize, subject: usize) -> Option<f32> {
        self.values.get(who * self.subjects.len() + subject).copied().filter(|value| value.is_finite())
    }

    /// Whether every place in it is among its subjects, as it may not be in what another program has sent.
    #[cfg(feature = "attach")]
    pub(crate) fn is_sound(&self) -> bool {
        let fits = |it: &Holder| it.who < self.characters && it.teller.is_none_or(|at| at < self.subjects.len());
        self.characters <= self.subjects.len()
            && self.values.len() == self.characters * self.subjects.len()
            && self.rumours.iter().flat_map(|it| &it.holders).all(|it| fits(it) && it.age_seconds.is_finite())
    }
}
