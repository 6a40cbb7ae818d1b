//! Far points to try where slopes say nothing: behind a clamp, a threshold or a refused event.

use super::{
    parameter::Dial,
    problem::{Point, Problem},
};
use fastrand::Rng;

/// The most points in one jump.
const SAMPLES: usize = 192;

/// Each dial alone, both ways and at three lengths. Later jumps go further.
pub(super) fn singly(problem: &Problem, dials: &[usize], from: &[f64], count: usize, rng: &mut Rng) -> Vec<Point> {
    let (mut dials, mut points) = (dials.to_vec(), Vec::new());
    rng.shuffle(&mut dials);
    let lengths: &[f64] = if dials.len() * 6 <= SAMPLES { &[0.15, 0.5, 1.5 * count as f64] } else { &[0.5] };
    for index in dials.into_iter().take(SAMPLES / 2) {
        for (length, upward) in lengths.iter().flat_map(|length| [(length, true), (length, false)]) {
            let mut point = from.to_vec();
            point[index] = turned(&problem.dials[index], from[index], upward, length * (0.6 + rng.f64()));
            points.push(point);
        }
    }
    points
}

/// From one dial to all of them at once, and from a tenth of a stride to many.
pub(super) fn together(problem: &Problem, dials: &[usize], from: &[f64], count: usize, rng: &mut Rng) -> Vec<Point> {
    let mut points = vec![from.to_vec(); SAMPLES / 3];
    for point in &mut points {
        let turns = libm::pow(2.0 * dials.len() as f64, rng.f64()) as usize;
        let length = 0.1 * libm::pow(20.0 * count as f64, rng.f64());
        for _ in 0..turns {
            let Some(&index) = rng.choice(dials) else { break };
            point[index] = turned(&problem.dials[index], point[index], rng.bool(), length);
        }
    }
    points
}

/// It slows toward a limit, since an edge that is turned off makes a flat spot of all behind it.
fn turned(dial: &Dial, setting: f64, upward: bool, strides: f64) -> f64 {
    let room = if upward { dial.limits.high } else { dial.limits.low } - setting;
    let step = strides * dial.stride(setting);
    dial.limits.clamp(setting + room * step / (room.abs() + step))
}
