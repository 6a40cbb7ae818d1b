//! Random, distant points to try where the slopes are flat: behind a clamp, a threshold or a refused event.

use super::{
    parameter::Parameter,
    problem::{Point, Problem},
};
use fastrand::Rng;

/// The most points in one jump.
const SAMPLES: usize = 192;

/// Moves one parameter at a time, both ways and by up to three lengths. A higher `count` goes further.
pub(super) fn one_at_a_time(
    problem: &Problem,
    params: &[usize],
    from: &[f64],
    count: usize,
    rng: &mut Rng,
) -> Vec<Point> {
    let (mut params, mut points) = (params.to_vec(), Vec::new());
    rng.shuffle(&mut params);
    let lengths: &[f64] = if params.len() * 6 <= SAMPLES { &[0.15, 0.5, 1.5 * count as f64] } else { &[0.5] };
    for index in params.into_iter().take(SAMPLES / 2) {
        for (length, upward) in lengths.iter().flat_map(|length| [(length, true), (length, false)]) {
            let mut point = from.to_vec();
            point[index] = turned(&problem.params[index], from[index], upward, length * (0.6 + rng.f64()));
            points.push(point);
        }
    }
    points
}

/// Moves a random number of parameters at once, each by between a tenth of a stride and many strides.
pub(super) fn together(problem: &Problem, params: &[usize], from: &[f64], count: usize, rng: &mut Rng) -> Vec<Point> {
    let mut points = vec![from.to_vec(); SAMPLES / 3];
    for point in &mut points {
        let turns = libm::pow(2.0 * params.len() as f64, rng.f64()) as usize;
        let length = 0.1 * libm::pow(20.0 * count as f64, rng.f64());
        for _ in 0..turns {
            let Some(&index) = rng.choice(params) else { break };
            point[index] = turned(&problem.params[index], point[index], rng.bool(), length);
        }
    }
    points
}

/// Steps shrink near a limit, since an edge that is turned off flattens the slopes of everything behind it.
fn turned(param: &Parameter, setting: f64, upward: bool, strides: f64) -> f64 {
    let room = if upward { param.limits.high } else { param.limits.low } - setting;
    let step = strides * param.stride(setting);
    param.limits.clamp(setting + room * step / (room.abs() + step))
}
