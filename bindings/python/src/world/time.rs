//! Passing time.

use super::{World, handles};
use crate::{
    arguments::{Time, Whole},
    arrays::Ids,
    fault::Fallible,
    slices::{LONG_WORK, in_slices, work_of_tick},
};
use pyo3::prelude::*;

#[pymethods]
impl World {
    /// Runs this many ticks. Ctrl+C stops it between two ticks, and `ticks` then says how far it came.
    #[pyo3(signature = (ticks = Whole(1)), text_signature = "($self, ticks=1)")]
    fn step(&self, py: Python<'_>, ticks: Whole) -> Fallible {
        let work = self.brief(py, |world| Ok(work_of_tick(world)))?;
        in_slices(py, ticks.0, work, |ticks| {
            self.0.either(py, work.saturating_mul(ticks) >= LONG_WORK, |hosted| {
                hosted.alone()?.step_by(ticks);
                Ok(())
            })
        })
    }

    /// Runs the whole ticks that fit in a frame's time, keeps the remainder for the next call, and returns how many ran.
    ///
    /// Time beyond `set_longest_advance` is dropped, so use `step` or `skip` to pass more than a second.
    fn advance(&self, py: Python<'_>, seconds: Time) -> Fallible<u32> {
        let work = self.brief(py, |world| {
            Ok(work_of_tick(world).saturating_mul(world.tick_length().ticks_in(seconds.0.as_secs_f64()).max(1)))
        })?;
        self.0.either(py, work >= LONG_WORK, |hosted| Ok(hosted.alone()?.advance(seconds.0)))
    }

    /// Sets the most ticks that one `advance` runs. A new world allows a second's worth, and at least 8.
    pub(super) fn set_longest_advance(&self, py: Python<'_>, ticks: Whole) -> Fallible {
        let ticks = u32::try_from(ticks.0).unwrap_or(u32::MAX);
        self.0.brief(py, |hosted| {
            hosted.world.set_longest_advance(ticks);
            hosted.longest_advance = Some(ticks);
            Ok(())
        })
    }

    /// Moves the clock on by the nearest whole number of ticks and catches everyone up, for a night or a journey.
    fn skip(&self, py: Python<'_>, seconds: Time) -> Fallible {
        self.0.long(py, |hosted| Ok(hosted.alone()?.skip(seconds.0)?))
    }

    /// Lets time pass quickly for some characters alone, such as those who were exported. They pick nothing new.
    fn catch_up(&self, py: Python<'_>, characters: Ids, seconds: Time) -> Fallible {
        self.long(py, |world| Ok(world.catch_up(&handles(world, &characters.0)?, seconds.0)?))
    }

    /// How many ticks have run.
    #[getter]
    fn ticks(&self, py: Python<'_>) -> Fallible<u64> {
        self.brief(py, |world| Ok(world.ticks()))
    }

    /// The length of a tick.
    #[getter]
    fn tick_seconds(&self, py: Python<'_>) -> Fallible<f64> {
        self.brief(py, |world| Ok(world.tick_length().as_seconds()))
    }
}
