//! Asking why, recording, and letting the editor in.

use super::{World, handle};
use crate::{
    arguments::{Time, Who, optional},
    data::{Data, record},
    fault::Fallible,
    records,
};
use pyo3::prelude::*;
use std::path::PathBuf;

#[pymethods]
impl World {
    /// The parts that a number is made of now, for a tooltip: records, standings and so on. It needs no watch.
    #[pyo3(signature = (who, node, toward = None))]
    fn reasons(&self, py: Python<'_>, who: Who, node: &str, toward: Option<Who>) -> Fallible<Data> {
        self.at(py, who, node, |world, who, node| {
            Ok(records::reasons(world, world.reasons(who, node, optional(toward))?))
        })
    }

    /// Begins to keep track of a character for `explain` and `deliberation`. It costs as much as 64 more characters.
    fn watch(&self, py: Python<'_>, who: Who) -> Fallible {
        self.brief(py, |world| Ok(world.watch(handle(world, who.0)?)?))
    }

    /// Ends a watch, if there is one.
    fn unwatch(&self, py: Python<'_>, who: Who) -> Fallible {
        self.brief(py, |world| {
            world.handle(who.0).into_iter().for_each(|who| world.unwatch(who));
            Ok(())
        })
    }

    /// Where a watched character's value, or its feeling toward a subject, has come from since the watch began.
    #[pyo3(signature = (who, node, toward = None))]
    fn explain(&self, py: Python<'_>, who: Who, node: &str, toward: Option<Who>) -> Fallible<Data> {
        self.at(py, who, node, |world, who, node| {
            let explanation = match toward {
                Some(Who(subject)) => world.explain_feeling(who, node, subject)?,
                None => world.explain(who, node)?,
            };
            Ok(records::explanation(world.program(), &explanation))
        })
    }

    /// The latest decision of a watched character's Choice, if it has made one since the watch began.
    fn deliberation(&self, py: Python<'_>, who: Who, choice: &str) -> Fallible<Data> {
        self.at(py, who, choice, |world, who, choice| {
            let Some(decision) = world.deliberation(who, choice)? else { return Ok(Data::None) };
            let candidates = decision.candidates.iter().map(|candidate| records::candidate(world, choice, candidate));
            let candidates = Data::Tuple(candidates.collect::<Fallible<_>>()?);
            Ok(record!(Deliberation { tick: decision.tick, candidates: candidates }))
        })
    }

    /// Begins a recording of everything that is done to the world. `drain_recording` hands over the bytes.
    fn record(&self, py: Python<'_>) -> Fallible {
        self.long(py, |world| {
            world.record();
            Ok(())
        })
    }

    /// The bytes that `record` has gathered since the last call. Append them to one file.
    fn drain_recording(&self, py: Python<'_>) -> Fallible<Vec<u8>> {
        self.brief(py, |world| Ok(world.drain_recording()))
    }

    /// Keeps a recording of at least the last so many seconds, and at most twice that, in memory.
    fn record_recent(&self, py: Python<'_>, seconds: Time) -> Fallible {
        self.long(py, |world| {
            world.record_recent(seconds.0);
            Ok(())
        })
    }

    /// What `record_recent` holds now, as a whole file, or `None` if it was not called.
    fn recent_recording(&self, py: Python<'_>) -> Fallible<Option<Vec<u8>>> {
        self.long(py, |world| Ok(world.recent_recording()))
    }

    /// Ends both kinds of recording, and drops what has not been taken.
    fn stop_recording(&self, py: Python<'_>) -> Fallible {
        self.brief(py, |world| {
            world.stop_recording();
            Ok(())
        })
    }

    /// Call this once in each frame, and the editor can attach to the game. It returns whether one is attached.
    ///
    /// The first call begins to listen, on this machine alone, and lists the game under `name` for this user, or in `folder`.
    #[pyo3(signature = (name, *, folder = None))]
    fn serve_editor(&self, py: Python<'_>, name: &str, folder: Option<PathBuf>) -> Fallible<bool> {
        self.brief(py, |world| {
            Ok(match folder {
                Some(folder) => world.serve_editor_in(&folder, name)?,
                None => world.serve_editor(name)?,
            })
        })
    }

    /// Sends the editor away and stops listening.
    fn stop_serving_editor(&self, py: Python<'_>) -> Fallible {
        self.brief(py, |world| {
            world.stop_serving_editor();
            Ok(())
        })
    }
}
