//! Groups the steps of a tape into runs, and packs the usual ones tightly.

use super::{DecayLaw, Step, Term};

/// Neighbouring steps that the same code runs.
#[derive(Debug)]
pub(crate) enum Run {
    Fade0(Vec<Fade<0>>),
    Fade1(Vec<Fade<1>>),
    Fade2(Vec<Fade<2>>),
    Fade3(Vec<Fade<3>>),
    Any(Vec<Step>),
}

/// A [`Step`] under [`Law::Fade`] with few terms, packed for the kernel.
#[derive(Debug)]
pub(crate) struct Fade<const TERMS: usize> {
    pub column: u32,
    pub aside: u32,
    pub gain: u32,
    pub kept: f32,
    pub high: f32,
    pub fetched: [u32; 2],
    pub terms: [Term; TERMS],
    /// Whether the first term of the step before it, in its run, reads its column.
    pub follows: bool,
}

impl<const TERMS: usize> Fade<TERMS> {
    fn all(steps: &[Step]) -> Vec<Self> {
        let mut fades = Vec::<Self>::with_capacity(steps.len());
        for &Step { column, aside, gain, rate, limits, fetched, ref terms, .. } in steps {
            let before = fades.last_mut().map_or(&mut [][..], |before| &mut before.terms);
            // Two terms give the same sum in either order.
            if matches!(before, [_, second] if second.column == column) {
                before.reverse();
            }
            let follows = before.first().is_some_and(|term| term.column == column);
            let terms = std::array::from_fn(|index| terms[index]);
            fades.push(Self { column, aside, gain, kept: rate, high: limits.high, fetched, terms, follows });
        }
        fades
    }
}

impl Run {
    pub fn all(steps: &[Step]) -> Vec<Self> {
        let shape =
            |step: &Step| Some(step.terms.len()).filter(|terms| matches!(step.law, DecayLaw::Fade) && *terms <= 3);
        let runs = steps.chunk_by(|a, b| shape(a) == shape(b)).map(|steps| match shape(&steps[0]) {
            Some(0) => Self::Fade0(Fade::all(steps)),
            Some(1) => Self::Fade1(Fade::all(steps)),
            Some(2) => Self::Fade2(Fade::all(steps)),
            Some(_) => Self::Fade3(Fade::all(steps)),
            None => Self::Any(steps.to_vec()),
        });
        runs.collect()
    }
}
