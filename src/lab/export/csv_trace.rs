//! Writes a playback's values as CSV, a step at a time.

use super::text::csv_text;
use crate::{
    Error, NodeId,
    lab::{Playback, Scene, Trace, TraceFilter},
};
use std::{fmt::Write as _, io};

/// A CSV table with one row for each character at each step that is written.
#[derive(Debug)]
pub struct CsvTrace<W: io::Write> {
    writer: csv::Writer<W>,
    /// Each node, with the names of its states if it is a Label or a Choice.
    columns: Vec<(NodeId, Vec<String>)>,
    /// Each character's position in the cast, and its name as a cell.
    cast: Vec<(usize, String)>,
    cell: String,
}

/// The `csv` crate would hide the kind of an I/O error, and a closed pipe is told by its kind.
pub(crate) fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

impl<W: io::Write> CsvTrace<W> {
    /// Writes the header: `time`, `character`, and the filter's nodes, or else every node but the stimuli.
    pub fn new(scene: &Scene, filter: &TraceFilter, out: W) -> io::Result<Self> {
        Self::headed(scene, filter, out, |node| scene.program().name(node).map(str::to_owned))
    }

    /// The same, with each node headed as a trace has read it, such as `Trust toward Bo`.
    #[doc(hidden)]
    pub fn of_trace(scene: &Scene, trace: &Trace, filter: &TraceFilter, out: W) -> io::Result<Self> {
        Self::headed(scene, filter, out, |node| Ok(trace.title(scene, node)))
    }

    fn headed(
        scene: &Scene,
        filter: &TraceFilter,
        out: W,
        heading: impl Fn(NodeId) -> Result<String, Error>,
    ) -> io::Result<Self> {
        let nodes = filter.nodes.clone().unwrap_or_else(|| scene.program().nodes().map(|(_, node)| node).collect());
        let cast = filter.cast_among(scene.scenario().cast.len());
        let (program, mut writer) = (scene.program(), csv::Writer::from_writer(out));
        let names: Vec<String> =
            nodes.iter().map(|node| heading(*node)).collect::<Result<_, _>>().map_err(io::Error::other)?;
        let names = ["time", "character"].into_iter().chain(names.iter().map(String::as_str));
        writer.write_record(names.map(csv_text)).map_err(io_error)?;
        let states = |node| program.states(node).unwrap_or_default().iter().map(|state| csv_text(state)).collect();
        Ok(Self {
            writer,
            columns: nodes.iter().map(|node| (*node, states(*node))).collect(),
            cast: cast.iter().filter_map(|who| Some((*who, csv_text(scene.scenario().cast.at(*who)?.0)))).collect(),
            cell: String::new(),
        })
    }

    /// Writes the rows of the step that a playback of the same scene stands at.
    pub fn write(&mut self, playback: &Playback) -> io::Result<()> {
        let (world, mut handles) = (playback.world(), vec![None; playback.scene().scenario().cast.len()]);
        playback.cast().for_each(|(who, _, handle)| handles[who] = Some(handle));
        self.write_rows(playback.scene().time_of(playback.step()), |who, node| {
            world.get((*handles.get(who)?)?, node).ok()
        })
    }

    /// Writes the rows of every step that a trace of the same scene has sampled.
    pub fn write_trace(&mut self, scene: &Scene, trace: &Trace) -> io::Result<()> {
        let has_columns = !self.columns.is_empty();
        trace.steps().iter().filter(|_| has_columns).try_for_each(|&step| {
            self.write_rows(scene.time_of(step), |who, node| Some(trace.series(who, node, step..=step).next()?.1))
        })
    }

    fn write_rows(&mut self, time: f64, value: impl Fn(usize, NodeId) -> Option<f32>) -> io::Result<()> {
        let time = time.to_string();
        // In a recording, a character has rows only while it is there.
        let is_there = |who: usize| self.columns.first().is_none_or(|(node, _)| value(who, *node).is_some());
        for (who, name) in self.cast.iter().filter(|(who, _)| is_there(*who)) {
            self.writer.write_field(&time).and_then(|()| self.writer.write_field(name)).map_err(io_error)?;
            for (node, states) in &self.columns {
                let value = value(*who, *node).ok_or_else(|| io::Error::other(format!("no value for {name}")))?;
                self.cell.clear();
                match states.get(value as usize) {
                    Some(state) => self.cell.push_str(state),
                    None => write!(self.cell, "{value}").map_err(io::Error::other)?,
                }
                self.writer.write_field(&self.cell).map_err(io_error)?;
            }
            self.writer.write_record(None::<&[u8]>).map_err(io_error)?;
        }
        Ok(())
    }

    /// Writes out what is still buffered.
    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
