//! Curves on edges.

use super::Reference;
use affectgraph::graph::{Curve, Link};

impl Reference<'_> {
    /// What an edge carries, before its weight.
    pub(super) fn shape(&self, link: &Link, x: f64) -> f64 {
        let Some(curve) = &link.edge.curve else { return x };
        match curve {
            Curve::Threshold(level) => {
                x * f64::from(self.notes.against(x, *level, self.rules.scale(link.from), "a Threshold") >= *level)
            }
            Curve::Power(power) => libm::pow(x.abs(), *power) * x.signum(),
            Curve::SCurve(from, to) => {
                let along = ((x - from) / (to - from)).clamp(0.0, 1.0);
                3.0 * along * along - 2.0 * along * along * along
            }
            Curve::Points(points) => {
                let rise = |pair: &[(f64, f64)]| {
                    (pair[1].1 - pair[0].1) * ((x - pair[0].0) / (pair[1].0 - pair[0].0)).clamp(0.0, 1.0)
                };
                points[0].1 + points.windows(2).map(rise).sum::<f64>()
            }
            _ => panic!("{curve:?} is new"),
        }
    }
}
