//! Curves on edges.

/// Reshapes the value that an edge carries, before its weight.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Curve {
    /// The value itself from this level up, and 0 below it.
    Threshold(f64),
    /// The magnitude to this power, with the sign kept.
    Power(f64),
    /// 0 up to the first number, 1 from the second, and a smooth step between.
    SCurve(f64, f64),
    /// Straight lines through these points, in order of x, and level beyond the ends.
    Points(Vec<(f64, f64)>),
}

impl Curve {
    /// The curve at `x`.
    pub fn apply(&self, x: f64) -> f64 {
        match self {
            // Values are stored as `f32`, where 0.7 is a little less than the 0.7 that was typed.
            Self::Threshold(level) if x as f32 >= *level as f32 => x,
            Self::Threshold(_) => 0.0,
            Self::Power(2.0) => x * x.abs(),
            Self::Power(power) => libm::pow(x.abs(), *power).copysign(x),
            Self::SCurve(start, end) => {
                let along = ((x - start) / (end - start)).clamp(0.0, 1.0);
                along * along * (3.0 - 2.0 * along)
            }
            Self::Points(points) => {
                let next = points.partition_point(|point| point.0 <= x);
                match (points[..next].last(), points.get(next)) {
                    (Some((x0, y0)), Some((x1, y1))) => y0 + (y1 - y0) * (x - x0) / (x1 - x0),
                    (Some((_, y)), None) | (None, Some((_, y))) => *y,
                    (None, None) => 0.0,
                }
            }
        }
    }
}
