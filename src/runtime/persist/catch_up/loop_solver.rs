//! Anderson acceleration, which finds an x = g(x) even where repeating g would not: on loops with a gain above 1.

/// What the guesses so far have shown about g.
#[derive(Default)]
pub(super) struct Anderson {
    /// Changes of the weighted residual, at right angles and of length 1, each with the change of g that goes with it.
    basis: Vec<(Vec<f64>, Vec<f64>)>,
    /// The weighted residual and the g of the latest guess.
    latest: Option<(Vec<f64>, Vec<f64>)>,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn subtract(from: &mut [f64], times: f64, part: &[f64]) {
    from.iter_mut().zip(part).for_each(|(from, part)| *from -= times * part);
}

impl Anderson {
    /// Replaces `guess` with a better one. `image` is g(guess), and `scales` are the sizes of the numbers.
    pub fn improve(&mut self, guess: &mut [f64], image: &[f64], scales: &[f64]) {
        let residual: Vec<f64> = (0..guess.len()).map(|at| (image[at] - guess[at]) / scales[at]).collect();
        if let Some((mut direction, mut effect)) = self.latest.take() {
            subtract(&mut direction, 1.0, &residual);
            subtract(&mut effect, 1.0, image);
            let whole = dot(&direction, &direction).sqrt();
            for (known, its_effect) in &self.basis {
                let overlap = dot(known, &direction);
                subtract(&mut direction, overlap, known);
                subtract(&mut effect, overlap, its_effect);
            }
            let length = dot(&direction, &direction).sqrt();
            // What is left of a known direction is rounding.
            if length > 1e-4 * whole {
                direction.iter_mut().chain(&mut effect).for_each(|number| *number /= length);
                self.basis.push((direction, effect));
            }
        }
        guess.copy_from_slice(image);
        for (direction, effect) in &self.basis {
            subtract(guess, dot(direction, &residual), effect);
        }
        self.latest = Some((residual, image.to_vec()));
    }
}
