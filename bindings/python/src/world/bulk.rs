//! The calls that take and give arrays.

use super::{World, handle};
use crate::{
    arguments::{ByName, Names, entries},
    arrays::{Column, Ids, check_length, is_single, list, rows, to_array, to_flags, to_names},
    event::between,
    fault::{Fallible, Fault},
    profile::{Profile, Standings},
    records::declared,
};
use affectgraph::{DetailValue, Error, Event, Id, Notice, graph::Detail, limits};
use pyo3::{prelude::*, types::PyDict};
use std::collections::HashSet;

/// One detail of many events.
enum DetailColumn {
    Numbers(Column<f32>),
    Subjects(Column<Id>),
}

impl DetailColumn {
    fn length(&self) -> Option<usize> {
        match self {
            Self::Numbers(column) => column.length(),
            Self::Subjects(column) => column.length(),
        }
    }

    fn at(&self, index: usize) -> DetailValue {
        match self {
            Self::Numbers(column) => column.at(index).into(),
            Self::Subjects(column) => column.at(index).into(),
        }
    }
}

/// Finds every fault that only a later spawn would meet, so that either all are spawned or none is.
fn check_spawns(world: &affectgraph::World, ids: &[Id], values: &[(String, Column<f32>)]) -> Fallible {
    if world.characters().len() + world.things().len() + ids.len() > limits::SUBJECTS {
        return Err(Error::Full.into());
    }
    let mut seen = HashSet::new();
    if let Some(index) = ids.iter().position(|id| world.handle(*id).is_some() || !seen.insert(*id)) {
        return Err(Fault::from(Error::IdTaken(ids[index])).at(index));
    }
    for (node, column) in values {
        column.check(node, ids.len())?;
        if let Some(index) = (0..ids.len()).position(|index| column.at(index).is_nan()) {
            return Err(Fault::argument(format!("the value of {node:?} is NaN")).at(index));
        }
    }
    Ok(())
}

/// The neighbours of several characters, one list after another, with their nearness and the length of each list.
fn lists(
    neighbors: &Bound<'_, PyAny>,
    nearness: Option<&Bound<'_, PyAny>>,
    counts: Option<&Bound<'_, PyAny>>,
) -> Fallible<(Vec<u64>, Column<f32>, Vec<u64>)> {
    let (ids, lengths) = match counts {
        Some(counts) => (list(neighbors)?, list(counts)?),
        None => rows(neighbors)?,
    };
    let nearness = match nearness {
        None => Column::Same(1.0),
        Some(nearness) if counts.is_some() || is_single(nearness) => nearness.extract()?,
        Some(nearness) => match rows(nearness)? {
            (values, own_lengths) if own_lengths == lengths => Column::Each(values),
            _ => return Err(Fault::argument("`nearness` needs the shape of `neighbors`")),
        },
    };
    let total = lengths.iter().fold(0, |total: u64, length| total.saturating_add(*length));
    check_length("neighbors", ids.len(), usize::try_from(total).unwrap_or(usize::MAX))?;
    nearness.check("nearness", ids.len())?;
    Ok((ids, nearness, lengths))
}

fn all_values(world: &affectgraph::World, node: &str) -> Fallible<Vec<f32>> {
    let mut values = vec![0.0; world.characters().len()];
    world.get_all(world.program().node(node)?, &mut values)?;
    Ok(values)
}

/// Notices as columns. A node and a state are indices into `names`.
#[derive(Default)]
struct NoticeColumns {
    names: Vec<String>,
    ticks: Vec<u64>,
    whos: Vec<u64>,
    kinds: Vec<u8>,
    nodes: Vec<u32>,
    states: Vec<u32>,
    subjects: Vec<u64>,
    has_subjects: Vec<u8>,
}

impl NoticeColumns {
    const KINDS: [&str; 4] = ["label", "pick", "trigger", "unbound"];

    fn of(program: &affectgraph::Program, notices: impl Iterator<Item = Notice>, now: u64) -> Fallible<Self> {
        let (mut columns, mut indices) = (Self::default(), std::collections::HashMap::new());
        for notice in notices {
            let (kind, tick, who, node, state, subject) = match notice {
                Notice::Label(it) => {
                    (0, it.tick, it.who.id(), program.name(it.label)?, &*program.states(it.label)?[it.to], None)
                }
                Notice::Pick(it) => (
                    1,
                    it.tick,
                    it.who.id(),
                    program.name(it.choice)?,
                    &*program.states(it.choice)?[it.state],
                    it.subject,
                ),
                Notice::Trigger(it) => (2, it.tick, it.who.id(), program.stimulus_name(it.stimulus)?, "", it.subject),
                Notice::Unbound(index) => (3, now, Id(0), &*program.named()[index], "", None),
                _ => continue,
            };
            let [node, state] = [node, state].map(|name| {
                *indices.entry(name).or_insert_with(|| {
                    columns.names.push(name.to_owned());
                    columns.names.len() as u32 - 1
                })
            });
            columns.kinds.push(kind);
            columns.ticks.push(tick);
            columns.whos.push(who.0);
            columns.nodes.push(node);
            columns.states.push(state);
            columns.subjects.push(subject.map_or(0, |subject| subject.0));
            columns.has_subjects.push(subject.is_some().into());
        }
        Ok(columns)
    }
}

#[pymethods]
impl World {
    /// The ids of the characters, in the order of `get_all` and `set_all`.
    ///
    /// A new character goes last, and the last one moves into the place of one who is despawned.
    fn characters<'py>(&self, py: Python<'py>) -> Fallible<Bound<'py, PyAny>> {
        let ids = self.brief(py, |world| Ok(Vec::from_iter(world.characters().map(|who| who.id().0))))?;
        Ok(to_array(py, &ids)?)
    }

    /// The ids of the things, in order.
    fn things<'py>(&self, py: Python<'py>) -> Fallible<Bound<'py, PyAny>> {
        let ids = self.brief(py, |world| Ok(Vec::from_iter(world.things().map(|thing| thing.id().0))))?;
        Ok(to_array(py, &ids)?)
    }

    /// Adds a character for each id, as `spawn` does. If one cannot be added, none is.
    ///
    /// Each of `values` is one number for all, or an array with one for each.
    #[pyo3(signature = (ids, *, archetype = None, values = None, tags = None, standings = None))]
    fn spawn_many(
        &self,
        py: Python<'_>,
        ids: Ids,
        archetype: Option<String>,
        values: Option<ByName<Column<f32>>>,
        tags: Option<Names>,
        standings: Option<ByName<Standings>>,
    ) -> Fallible {
        let (profile, values) = (Profile::new(archetype, None, tags, standings), entries(values));
        self.batch(py, ids.0.len(), |world| {
            check_spawns(world, &ids.0, &values)?;
            world.reserve(ids.0.len())?;
            for (index, id) in ids.0.iter().enumerate() {
                let spawn = profile.describe(world.spawn(*id));
                values.iter().fold(spawn, |spawn, (node, column)| spawn.with(node, column.at(index))).finish()?;
            }
            Ok(())
        })
    }

    /// A new array of a node's value in every character. For a Label or a Choice, it has the indices of their states.
    fn get_all<'py>(&self, py: Python<'py>, node: &str) -> Fallible<Bound<'py, PyAny>> {
        Ok(to_array(py, &self.brief(py, |world| all_values(world, node))?)?)
    }

    /// An array of the name of the state that a Label or a Choice is in, for every character.
    fn state_all<'py>(&self, py: Python<'py>, node: &str) -> Fallible<Bound<'py, PyAny>> {
        let (states, values) = self.brief(py, |world| {
            Ok((world.program().states(world.program().node(node)?)?.to_vec(), all_values(world, node)?))
        })?;
        Ok(to_names(py, &states, &values)?)
    }

    /// Sets a node in every character, to one number or to an array with one for each.
    fn set_all(&self, py: Python<'_>, node: &str, values: Column<f32>) -> Fallible {
        self.batch(py, values.length().unwrap_or(0) / 100, |world| {
            values.check("values", world.characters().len())?;
            let values = match values {
                Column::Same(value) => vec![value; world.characters().len()],
                Column::Each(values) => values,
            };
            Ok(world.set_all(world.program().node(node)?, &values)?)
        })
    }

    /// Replaces the neighbours of several characters. If any list has a fault, none is set.
    ///
    /// `neighbors` has a row of ids for each of `ids`, as a table or a list of lists. With `counts`, which gives the length
    /// of each row, it has the rows one after another instead. `nearness` has the same shape, or is one number. It is 1 if
    /// it is left out.
    #[pyo3(signature = (ids, neighbors, nearness = None, *, counts = None))]
    fn set_neighbors_batch(
        &self,
        py: Python<'_>,
        ids: Ids,
        neighbors: &Bound<'_, PyAny>,
        nearness: Option<&Bound<'_, PyAny>>,
        counts: Option<&Bound<'_, PyAny>>,
    ) -> Fallible {
        let (others, nearness, lengths) = lists(neighbors, nearness, counts)?;
        check_length(if counts.is_some() { "counts" } else { "neighbors" }, lengths.len(), ids.0.len())?;
        self.batch(py, ids.0.len() + others.len() / 8, |world| {
            let (mut entries, mut spans) = (Vec::with_capacity(others.len()), Vec::with_capacity(lengths.len()));
            for (index, (id, length)) in ids.0.iter().zip(lengths).enumerate() {
                let find = |id: Id| handle(world, id).map_err(|error| Fault::from(error).at(index));
                let span = entries.len()..entries.len() + length as usize;
                for at in span.clone() {
                    entries.push((find(Id(others[at]))?, nearness.at(at)));
                }
                spans.push((find(*id)?, span));
            }
            Ok(world.set_neighbors_batch(spans.iter().map(|(who, span)| (*who, &entries[span.clone()])))?)
        })
    }

    /// Sends one Stimulus many times, and returns an array that is true for each event that was felt.
    ///
    /// Each argument, and each of `details`, is an array with an entry for each event, or one value for them all. If any
    /// event has a fault, none is sent. `send_batch` takes events that have witnesses or lists of subjects.
    #[pyo3(signature = (stimulus, *, actors = None, targets = None, intensities = None, details = None))]
    fn send_many<'py>(
        &self,
        py: Python<'py>,
        stimulus: &str,
        actors: Option<Column<Id>>,
        targets: Option<Column<Id>>,
        intensities: Option<Column<f32>>,
        details: Option<ByName<Bound<'py, PyAny>>>,
    ) -> Fallible<Bound<'py, PyAny>> {
        let program = self.program(py)?.0;
        let mut columns = Vec::new();
        for (name, given) in entries(details) {
            let column = match declared(&program, stimulus, &name) {
                Some(Detail::Subject | Detail::Subjects) => DetailColumn::Subjects(given.extract()?),
                _ => DetailColumn::Numbers(given.extract()?),
            };
            columns.push((name, column));
        }
        let intensities = intensities.unwrap_or(Column::Same(1.0));
        let parties =
            [("actors", &actors), ("targets", &targets)].map(|(what, it)| (what, it.as_ref().and_then(Column::length)));
        let lengths = parties.into_iter().chain([("intensities", intensities.length())]);
        let lengths = lengths.chain(columns.iter().map(|(name, column)| (name.as_str(), column.length())));
        let lengths = Vec::from_iter(lengths.filter_map(|(what, length)| Some((what, length?))));
        let count = lengths.first().map_or(1, |(_, length)| *length);
        lengths.iter().try_for_each(|(what, length)| check_length(what, *length, count))?;
        let felt = self.batch(py, count, |world| {
            let blank = Event::new(world.program().stimulus(stimulus)?);
            let ids = columns.iter().map(|(name, _)| world.program().detail(name)).collect::<Result<Vec<_>, _>>()?;
            let of_event = |at: usize| ids.iter().zip(&columns).map(move |(id, (_, column))| (*id, column.at(at)));
            let details = Vec::from_iter((0..count).flat_map(of_event));
            let events = Vec::from_iter((0..count).map(|at| {
                let event = blank.intensity(intensities.at(at)).details(&details[at * ids.len()..][..ids.len()]);
                between(world, event, [&actors, &targets].map(|party| party.as_ref().map(|ids| ids.at(at))))
            }));
            Ok(Vec::from_iter(world.send_batch(events.iter().copied())?.iter().map(|it| u8::from(it.is_allowed()))))
        })?;
        Ok(to_flags(py, &felt)?)
    }

    /// Takes the notices as arrays, in place of `drain_outbox`, for a large crowd. They leave out lines and events.
    ///
    /// The keys are `tick`, `who`, `kind` (label, pick, trigger or unbound), `node`, `state`, `has_subject` and `subject`.
    fn drain_columns<'py>(&self, py: Python<'py>) -> Fallible<Bound<'py, PyDict>> {
        let columns = self.brief(py, |world| {
            let (program, now) = (world.program().clone(), world.ticks());
            NoticeColumns::of(&program, world.drain_outbox(), now)
        })?;
        let dict = PyDict::new(py);
        dict.set_item("tick", to_array(py, &columns.ticks)?)?;
        dict.set_item("who", to_array(py, &columns.whos)?)?;
        dict.set_item("kind", to_names(py, &NoticeColumns::KINDS.map(String::from), &columns.kinds)?)?;
        dict.set_item("node", to_names(py, &columns.names, &columns.nodes)?)?;
        dict.set_item("state", to_names(py, &columns.names, &columns.states)?)?;
        dict.set_item("has_subject", to_flags(py, &columns.has_subjects)?)?;
        dict.set_item("subject", to_array(py, &columns.subjects)?)?;
        Ok(dict)
    }
}
