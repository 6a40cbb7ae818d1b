//! Snapshots of version 1, and their migration. They do not say under which rules they were saved, nor which
//! event made a record.

use super::{Sort, StoredAim, StoredArchetype, StoredExtras, StoredFeeling, StoredNotice, Values, state};
use serde::Deserialize;

#[derive(Deserialize)]
pub(crate) struct State {
    tick_seconds: f64,
    now: u64,
    seed: u64,
    remainder: u128,
    _fingerprint: u64,
    nodes: Vec<Node>,
    archetypes: Vec<String>,
    tag_sets: Vec<Vec<u64>>,
    things: Vec<(u64, u32)>,
    minds: Vec<Mind>,
    notices: Vec<Notice>,
    dropped_notices: u64,
}

#[derive(Deserialize)]
enum Notice {
    Label { age: u64, who: u64, node: u32, from: u32, to: u32 },
    Pick { age: u64, who: u64, node: u32, aim: StoredAim },
}

impl From<Notice> for StoredNotice {
    fn from(old: Notice) -> Self {
        match old {
            Notice::Label { age, who, node, from, to } => {
                Self::Label { age, who, node, from, to, event: None, line: None }
            }
            Notice::Pick { age, who, node, aim } => Self::Pick { age, who, node, aim, record: None, line: None },
        }
    }
}

#[derive(Deserialize)]
struct Node {
    name: String,
    sort: Sort,
    states: Vec<String>,
    cells: Vec<u32>,
    value: Values<f32>,
    rest: Values<f32>,
    timer: Values<f32>,
}

#[derive(Deserialize)]
struct Mind {
    id: u64,
    tags: u32,
    archetype: Option<u32>,
    felt: u64,
    due_in: Option<u64>,
    near: Vec<(u64, f32)>,
    feelings: Vec<Feeling>,
    records: Vec<Record>,
    tag_standings: Vec<(u32, u64, f32)>,
    choices: Vec<Choosing>,
}

#[derive(Deserialize)]
struct Feeling {
    node: u32,
    subject: u64,
    tags: u32,
    standing: Option<f32>,
    learned: f64,
    age: u64,
}

#[derive(Deserialize)]
struct Record {
    node: u32,
    stimulus: Option<u32>,
    subject: Option<u64>,
    amount: f32,
    repeats: u32,
    age: u64,
}

#[derive(Deserialize)]
struct Choosing {
    node: u32,
    held: Option<StoredAim>,
    age: u64,
    latest: Option<(StoredAim, u32)>,
    ended: Vec<(u32, u64)>,
}

impl From<State> for state::State {
    fn from(old: State) -> Self {
        let archetype = |name| StoredArchetype { name, is_missing: false, standings: None };
        Self {
            tick_seconds: old.tick_seconds,
            now: old.now,
            seed: old.seed,
            remainder: old.remainder,
            // Its cached sums were kept by other means, so they must match no program.
            fingerprint: None,
            nodes: old.nodes.into_iter().map(Into::into).collect(),
            archetypes: old.archetypes.into_iter().map(archetype).collect(),
            tag_sets: old.tag_sets,
            things: old.things,
            departed: Vec::new(),
            departed_in_use: 0,
            minds: old.minds.into_iter().map(Into::into).collect(),
            public_minds: Vec::new(),
            named: Vec::new(),
            history: state::StoredHistory::default(),
            tag_names: Vec::new(),
            notices: old.notices.into_iter().map(Into::into).collect(),
            dropped_notices: old.dropped_notices,
        }
    }
}

impl From<Node> for state::StoredNode {
    fn from(Node { name, sort, states, cells, value, rest, timer }: Node) -> Self {
        let timer = match timer {
            Values::Same(ticks) => Values::Same(ticks.into()),
            Values::Each(ticks) => Values::Each(ticks.into_iter().map(f64::from).collect()),
        };
        Self { name, sort, states, cells, rules: None, value, rest, timer, public: None }
    }
}

impl From<Mind> for state::StoredMind {
    fn from(Mind { id, tags, archetype, felt, due_in, near, feelings, records, tag_standings, choices }: Mind) -> Self {
        let record = |Record { node, stimulus, subject, amount, repeats, age }| state::StoredRecord {
            node,
            stimulus,
            subject,
            event: 0,
            amount,
            repeats,
            age,
            run: None,
        };
        let choice = |Choosing { node, held, age, latest, ended }| state::StoredChoiceState {
            node,
            held,
            record: 0,
            since: (age, 0.0),
            latest,
            ended: ended.into_iter().map(|(state, age)| (state, (age, 0.0))).collect(),
        };
        let (records, choices) = (records.into_iter().map(record).collect(), choices.into_iter().map(choice).collect());
        let feeling = |Feeling { node, subject, tags, standing, learned, age }| StoredFeeling {
            node,
            subject,
            tags,
            standing,
            learned,
            age: age as f64,
        };
        let feelings = feelings.into_iter().map(feeling).collect();
        let extras =
            (!tag_standings.is_empty()).then(|| Box::new(StoredExtras { tag_standings, ..StoredExtras::default() }));
        Self { id, tags, own_tags: None, archetype, felt, due_in, near, feelings, records, choices, extras }
    }
}
