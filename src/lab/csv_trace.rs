//! Writes a playback's values as CSV, a step at a time.

use super::{Playback, Scene, text::guarded};
use crate::NodeId;
use std::{fmt::Write as _, io};

/// A CSV table with one row for each character at each step that is written.
#[derive(Debug)]
pub struct CsvTrace<W: io::Write> {
    writer: csv::Writer<W>,
    /// Each node, with its states if it is a Label.
    columns: Vec<(NodeId, Vec<String>)>,
    cell: String,
}

/// The `csv` crate would hide the kind of an I/O error, and a closed pipe is told by its kind.
fn plain(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

impl<W: io::Write> CsvTrace<W> {
    /// Writes the header: `time`, `character`, and every node but the stimuli.
    pub fn new(scene: &Scene, out: W) -> io::Result<Self> {
        let (program, mut writer) = (scene.program(), csv::Writer::from_writer(out));
        let names = ["time", "character"].into_iter().chain(program.nodes().map(|(name, _)| name));
        writer.write_record(names.map(guarded)).map_err(plain)?;
        let states = |node| program.states(node).unwrap_or_default().iter().map(|state| guarded(state)).collect();
        Ok(Self {
            writer,
            columns: program.nodes().map(|(_, node)| (node, states(node))).collect(),
            cell: String::new(),
        })
    }

    /// Writes the rows of the step that a playback of the same scene stands at.
    pub fn write(&mut self, playback: &Playback) -> io::Result<()> {
        let (scene, world) = (playback.scene(), playback.world());
        let time = scene.time_of(playback.step()).to_string();
        for (name, who) in scene.scenario().cast.names().zip(world.characters()) {
            self.writer.write_field(&time).and_then(|()| self.writer.write_field(guarded(name))).map_err(plain)?;
            for (node, states) in &self.columns {
                let value = world.get(who, *node).map_err(io::Error::other)?;
                self.cell.clear();
                match states.get(value as usize) {
                    Some(state) => self.cell.push_str(state),
                    None => write!(self.cell, "{value}").map_err(io::Error::other)?,
                }
                self.writer.write_field(&self.cell).map_err(plain)?;
            }
            self.writer.write_record(None::<&[u8]>).map_err(plain)?;
        }
        Ok(())
    }

    /// Writes out what is still buffered.
    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
