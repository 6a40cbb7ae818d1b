//! Gathers what a playback shows: a table of values, and what happened.

use crate::{
    arguments::{argument, each, text},
    arrays::{to_array, to_names},
    data::{Data, record},
    fault::{Fallible, Fault},
};
use affectgraph::{
    Error, Id, NodeId,
    lab::{Action, Happening, Incident, Playback, Scene},
};
use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};

/// The most values in a trace, which then takes about a gigabyte.
const MOST_CELLS: u64 = 250_000_000;

/// Nodes, each with the subject that it is read toward, if any.
pub struct Wanted(Vec<(String, Option<String>)>);
argument!(Wanted, |object| {
    let wanted = |entry: &Bound<'py, PyAny>| match entry.cast::<PyTuple>() {
        Ok(pair) if pair.len() == 2 => Ok((text(&pair.get_item(0)?)?, Some(text(&pair.get_item(1)?)?))),
        _ => Ok((text(entry)?, None)),
    };
    each(object, "a list of nodes", wanted).map(Self)
});

struct Column {
    heading: String,
    node: NodeId,
    toward: Option<Id>,
    values: Vec<f32>,
}

/// A row for each character at each sampled step.
pub struct Trace {
    /// The names of the characters, and their ids.
    names: Vec<String>,
    ids: Vec<Id>,
    times: Vec<f64>,
    characters: Vec<u32>,
    columns: Vec<Column>,
}

pub fn unknown<'a>(what: &'static str, name: &str, known: impl Iterator<Item = &'a str>) -> Fault {
    Error::unknown_with(what, name, known, "check the name against the scenario").into()
}

fn reserved<T>(length: u64) -> Fallible<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(length as usize).map_err(|_| Error::OutOfMemory)?;
    Ok(values)
}

impl Trace {
    pub fn new(scene: &Scene, nodes: Option<Wanted>, characters: Option<Vec<String>>, samples: u64) -> Fallible<Self> {
        let (program, scenario) = (scene.program(), scene.scenario());
        let names = characters.unwrap_or_else(|| scenario.cast.names().map(str::to_owned).collect());
        if let Some(name) = names.iter().find(|name| scenario.cast.get(name).is_none()) {
            return Err(unknown("character", name, scenario.cast.names()));
        }
        let nodes = nodes.map_or_else(|| program.nodes().map(|(name, _)| (name.to_owned(), None)).collect(), |it| it.0);
        let rows = samples.saturating_mul(names.len() as u64);
        // A row's time and character take the room of five values.
        if rows.saturating_mul(nodes.len() as u64 + 5) > MOST_CELLS {
            let size = format!("{rows} rows of {} nodes", nodes.len());
            return Err(Fault::argument(format!(
                "the trace would have {size}; narrow it with `every`, `nodes` or `characters`"
            )));
        }
        let mut columns = Vec::new();
        for (name, toward) in nodes {
            let heading = match &toward {
                Some(subject) if scenario.position(subject).is_none() => {
                    return Err(unknown("character or thing", subject, scenario.subjects()));
                }
                Some(subject) => format!("{name} toward {subject}"),
                None if name == "time" || name == "character" => format!("{name} (node)"),
                None => name.clone(),
            };
            let (node, toward) = (program.node(&name)?, toward.map(|subject| scenario.id_of(&subject)));
            columns.push(Column { heading, node, toward, values: reserved(rows)? });
        }
        let ids = names.iter().map(|name| scenario.id_of(name)).collect();
        Ok(Self { names, ids, times: reserved(rows)?, characters: reserved(rows)?, columns })
    }

    /// Adds the rows of the step that the playback stands at. A character has rows only while it is there.
    pub fn sample(&mut self, playback: &Playback) -> Fallible {
        let (world, time) = (playback.world(), playback.scene().time_of(playback.step()));
        for (character, id) in self.ids.iter().enumerate() {
            let Some(who) = world.handle(*id).filter(|who| world.index_of(*who).is_ok()) else { continue };
            self.times.push(time);
            self.characters.push(character as u32);
            for Column { node, toward, values, .. } in &mut self.columns {
                values
                    .push(toward.map_or_else(|| world.get(who, *node), |subject| world.feeling(who, *node, subject))?);
            }
        }
        Ok(())
    }

    pub fn into_dict<'py>(self, py: Python<'py>, scene: &Scene) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        dict.set_item("time", to_array(py, &self.times)?)?;
        dict.set_item("character", to_names(py, &self.names, &self.characters)?)?;
        for column in self.columns {
            let values = match scene.program().states(column.node) {
                Ok(states) => to_names(py, states, &column.values)?,
                Err(_) => to_array(py, &column.values)?,
            };
            dict.set_item(column.heading, values)?;
        }
        Ok(dict)
    }
}

/// The result of an Expect, if that is what happened. `written` is the scene as it was read, which knows the lines.
pub fn expectation(scene: &Scene, written: &Scene, happening: &Happening) -> Option<(usize, Data)> {
    let (entry, found) = match &happening.incident {
        Incident::Met { entry } => (*entry, None),
        Incident::Failed { entry, found } => (*entry, Some(found)),
        _ => return None,
    };
    let Action::Expect(expect) = &scene.scenario().timeline[entry].action else { return None };
    let result = record!(Expectation {
        time: scene.time_of(happening.step),
        character: &expect.who,
        node: &expect.node,
        text: expect.to_string(),
        passed: found.is_none(),
        found: found,
        line: written.line_of(entry),
    });
    Some((entry, result))
}

/// Anything but the result of an Expect.
pub fn happening(scene: &Scene, happening: Happening) -> Fallible<Option<Data>> {
    let (program, scenario) = (scene.program(), scene.scenario());
    let name = |position: usize| scenario.subject_at(position);
    let of_entry = |entry: usize, kind: &str| {
        let action = &scenario.timeline[entry].action;
        let text = record!(Happening { kind: kind, text: action.to_string() });
        let Action::Event(event) = action else { return text };
        text.and(record!(Happening {
            character: event.actor.as_ref(),
            node: &event.stimulus,
            subject: event.target.as_ref(),
        }))
    };
    let of_mind = |kind: &str, who: usize, node: &str, state: Option<&String>, subject: Option<usize>| {
        let (who, subject) = (name(who).unwrap_or_default(), subject.and_then(name));
        let what = state.map_or_else(|| "is set off".into(), |state| format!("is {state}"));
        let text = format!("{who}'s {node} {what}") + &subject.map_or(String::new(), |it| format!(" toward {it}"));
        record!(Happening { kind: kind, text: text, character: who, node: node, state: state, subject: subject })
    };
    let fields = match happening.incident {
        Incident::Applied { entry } => {
            of_entry(entry, if matches!(scenario.timeline[entry].action, Action::Event(_)) { "event" } else { "entry" })
        }
        Incident::Refused { entry, reason } => of_entry(entry, "refused").and(record!(Happening { reason: reason })),
        Incident::Relabelled { who, label, to, .. } => {
            of_mind("label", who, program.name(label)?, program.states(label)?.get(to), None)
        }
        Incident::Picked { who, choice, state, subject } => {
            of_mind("pick", who, program.name(choice)?, program.states(choice)?.get(state), subject)
        }
        Incident::Triggered { who, stimulus, subject } => {
            of_mind("trigger", who, program.stimulus_name(stimulus)?, None, subject)
        }
        _ => return Ok(None),
    };
    Ok(Some(
        fields.and(record!(Happening { time: scene.time_of(happening.step), said: happening.line.map(|it| it.text) })),
    ))
}
