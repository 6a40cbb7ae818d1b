//! Cuts a long run of ticks into slices, between which Python can handle Ctrl+C. The cuts change no bit.

use crate::fault::Fallible;
use affectgraph::World;
use pyo3::Python;
use std::time::{Duration, Instant};

/// Node values, of which a first slice moves about this many. That takes some milliseconds.
const FIRST_SLICE: u64 = 10_000_000;
/// Slices double until one takes this long.
const LONG_ENOUGH: Duration = Duration::from_millis(40);
/// The node values from which work is worth releasing the GIL for.
pub const LONG_WORK: u64 = 200_000;

/// Roughly how many node values a tick moves. A tick has some cost however few the characters are.
pub fn work_of_tick(world: &World) -> u64 {
    world.characters().len().max(64) as u64 * world.program().graph().names().len().max(16) as u64
}

/// Calls `run` with numbers of ticks that add up to `ticks`. It is called at least once.
pub fn in_slices(py: Python<'_>, mut ticks: u64, work_of_tick: u64, mut run: impl FnMut(u64) -> Fallible) -> Fallible {
    let mut slice = (FIRST_SLICE / work_of_tick.max(1)).max(1);
    while ticks > slice {
        let start = Instant::now();
        run(slice)?;
        ticks -= slice;
        py.check_signals()?;
        match start.elapsed() {
            took if took < LONG_ENOUGH => slice = slice.saturating_mul(2),
            took if took > 4 * LONG_ENOUGH => slice = slice.div_ceil(2),
            _ => {}
        }
    }
    run(ticks)
}
