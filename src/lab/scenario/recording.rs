//! Opens a recording as scenes. Its events become timeline entries, and its other inputs are replayed between them.

use crate::{
    Diagnostics, Error, Id, Program, Snapshot, Source, files,
    graph::{Graph, Table, check_name},
    lab::{
        Action, CastMember, Entry, EventEntry, Given, Scenario, Scene, Thing, playback::recorded_inputs::RecordedInputs,
    },
    limits,
    runtime::stored::{
        self, Beginning, Kind, RecordedCall, Section, State, StoredEvent, damaged, decode, history_after,
    },
};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::{path::Path, sync::Arc};

/// What a game did to a world, from [`World::record`](crate::World::record) or
/// [`record_recent`](crate::World::record_recent).
#[derive(Clone, Debug)]
pub struct Recording {
    takes: Vec<Scene>,
    cut_short: bool,
}

/// A recorded scenario's inputs other than events, and the game's id for each name.
#[derive(Clone, Debug)]
pub(crate) struct Recorded {
    pub inputs: Arc<RecordedInputs>,
    pub ids: Table<Id>,
}

impl PartialEq for Recorded {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.inputs, &other.inputs) && self.ids == other.ids
    }
}

impl Recording {
    /// Reads a file, up to its last whole record.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::from_bytes(&files::read_stored(path.as_ref(), Kind::Recording)?)
            .map_err(|error| error.in_file(path.as_ref()))
    }

    /// The same, from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (mut records, mut takes) = (Kind::Recording.records(bytes)?, Vec::<(Beginning, Vec<u8>)>::new());
        // Rollbacks make the file a tree of histories. Each history's hash leads to its last record and its parent's
        // hash.
        let (mut histories, mut history) = (FxHashMap::<u64, (Section, u64)>::default(), 0);
        while let Some(body) = records.next()? {
            match decode(Kind::Recording, body)?.0 {
                Section::Rewind(to) if to == 0 || histories.contains_key(&to) => history = to,
                Section::Rewind(_) => return Err(damaged(Kind::Recording, "it rolls back to a part that is missing")),
                record => {
                    let before = history;
                    history = history_after(before, body);
                    histories.entry(history).or_insert((record, before));
                }
            }
        }
        let mut kept = Vec::new();
        while let Some((record, before)) = histories.remove(&history) {
            kept.push(record);
            history = before;
        }
        for record in kept.into_iter().rev() {
            match (record, takes.last_mut()) {
                (Section::Begin(beginning), _) => takes.push((beginning, Vec::new())),
                (Section::Inputs(more), Some((_, inputs))) => inputs.extend(more),
                _ => return Err(damaged(Kind::Recording, "its beginning is missing")),
            }
        }
        if takes.is_empty() {
            return Err(Kind::Recording.cut_short());
        }
        let takes = takes.into_iter().map(|(beginning, inputs)| take(&beginning, inputs));
        Ok(Self { takes: takes.collect::<Result<_, _>>()?, cut_short: !records.rest.is_empty() })
    }

    /// One scene from the beginning, and one from each reload or restore. Each has its own graph, and counts its steps
    /// from 0. For a what-if, give its scenario, changed or not, to [`Scene::new`] with any program.
    pub fn takes(&self) -> &[Scene] {
        &self.takes
    }

    /// Whether it ends in the middle of a record, as after a crash.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }
}

fn unplayable(faults: &Diagnostics) -> Error {
    let cause = format!("this recording cannot be played: {}", faults.first_error());
    Error::Unreadable { cause, help: "open it with the version of affectgraph that made it" }
}

fn take(beginning: &Beginning, inputs: Vec<u8>) -> Result<Scene, Error> {
    let mut graph = Graph::read(&Source::new("the recorded graph", beginning.graph)).map_err(|it| unplayable(&it))?;
    (graph.includes, graph.included.flattened) = (Vec::new(), true);
    let program = Program::compile(&graph).map_err(|faults| unplayable(&faults))?;
    let snapshot = Snapshot::from_bytes(beginning.snapshot)?;
    let state = snapshot.state()?;
    let mut scan = InputScan { names: beginning.names.iter().copied().collect(), ..InputScan::default() };
    scan.add_subjects(&state);
    scan.read(&inputs)?;

    let (mut scenario, mut ids) = (Scenario::new(""), Table::default());
    for (id, is_character) in &scan.subjects {
        let given = scan.names.get(id).copied().filter(|name| check_name(name).is_ok());
        let mut name = given.map_or(format!("#{id}"), str::to_owned);
        while ids.get(&name).is_some() {
            name = format!("{name} #{id}");
        }
        if *is_character {
            scenario.cast.insert(&name, CastMember::default());
        } else {
            scenario.things.insert(&name, Thing::default());
        }
        ids.insert(name, Id(*id));
    }
    let name = |id: u64| Some(ids.at(scan.subjects.get_index_of(&id)?)?.0.to_owned());
    for (step, offset, event) in &scan.events {
        let event =
            entry(event, &program, name).ok_or_else(|| damaged(Kind::Recording, "an event names a stranger"))?;
        let at = *step as f64 * state.tick_seconds;
        scenario.timeline.push(Entry { recorded_at: Some(*offset), ..Entry::new(at, Action::Event(event)) });
    }
    (scenario.name, scenario.tick) = ("Recording".into(), state.tick_seconds);
    scenario.duration = scan.steps as f64 * state.tick_seconds;
    drop(scan);
    scenario.recorded = Some(Recorded { inputs: Arc::new(RecordedInputs::new(snapshot, state, inputs)), ids });
    Scene::new(program, scenario).map_err(|faults| unplayable(&faults))
}

fn entry(event: &StoredEvent, program: &Program, name: impl Fn(u64) -> Option<String>) -> Option<EventEntry> {
    let party = |id: Option<u64>| id.map_or(Some(None), |id| name(id).map(Some));
    let mut details = Table::default();
    for (detail, given) in &event.details {
        let (detail, _) = program.plan().details.at(*detail as usize)?;
        match (*given, details.get_mut(detail)) {
            (stored::Given::Subject(id), Some(Given::Subjects(names))) => {
                names.extend(Some(name(id)?).filter(|name| !names.contains(name)));
            }
            (stored::Given::Subject(id), _) => drop(details.insert(detail, Given::Subjects(vec![name(id)?]))),
            (stored::Given::Number(number), _) => drop(details.insert(detail, Given::Number(number.into()))),
        }
    }
    Some(EventEntry {
        stimulus: program.graph().node_at(event.stimulus as usize)?.0.to_owned(),
        actor: party(event.actor)?,
        target: party(event.target)?,
        witnesses: event.witnesses.iter().map(|id| name(*id)).collect::<Option<_>>()?,
        intensity: event.intensity.into(),
        details,
    })
}

/// The subjects, names and events that one pass over a take's inputs finds.
#[derive(Default)]
struct InputScan<'a> {
    /// Each id that is ever in the world or named in a call, and whether it is ever a character.
    subjects: IndexMap<u64, bool, FxBuildHasher>,
    names: FxHashMap<u64, &'a str>,
    /// Each event, after its step and its byte offset among the inputs.
    events: Vec<(u64, usize, StoredEvent)>,
    steps: u64,
}

impl<'a> InputScan<'a> {
    fn add_subjects(&mut self, state: &State) {
        for (index, id) in state.ids().enumerate() {
            *self.subjects.entry(id).or_default() |= index < state.minds.len();
        }
    }

    fn read(&mut self, inputs: &'a [u8]) -> Result<(), Error> {
        let mut rest = inputs;
        while !rest.is_empty() {
            let (offset, input);
            (offset, (input, rest)) = (inputs.len() - rest.len(), decode(Kind::Recording, rest)?);
            match input {
                RecordedCall::Steps(ticks) => self.steps = self.steps.saturating_add(ticks),
                RecordedCall::Event(_) if self.events.len() == limits::RECORDED_EVENTS => {
                    let cause = format!("this recording has more than {} events in one take", limits::RECORDED_EVENTS);
                    return Err(Error::Unreadable {
                        cause,
                        help: "record a shorter stretch, or only the last minutes",
                    });
                }
                RecordedCall::Event(event) => {
                    let named = event.details.iter().filter_map(|(_, given)| match given {
                        stored::Given::Subject(id) => Some(*id),
                        stored::Given::Number(_) => None,
                    });
                    for id in event.actor.into_iter().chain(event.target).chain(named) {
                        self.subjects.entry(id).or_default();
                    }
                    self.events.push((self.steps, offset, event));
                }
                RecordedCall::Spawn(spawn) => _ = self.subjects.insert(spawn.id, true),
                RecordedCall::SpawnThing { id, .. }
                | RecordedCall::Feeling { toward: id, .. }
                | RecordedCall::Bind { subject: Some(id), .. } => _ = self.subjects.entry(id).or_default(),
                RecordedCall::Name { id, name } => _ = self.names.insert(id, name),
                RecordedCall::Import(bytes) => self.add_subjects(&Snapshot::from_bytes(bytes)?.state()?),
                _ => {}
            }
        }
        Ok(())
    }
}
