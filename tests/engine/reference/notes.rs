//! What the reference notices as it goes, so that a test can tell what a case proves.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
};

/// The share of a number's scale by which an engine that works in `f32` may have drifted.
const ROUNDING: f64 = 3e-5;

#[derive(Default)]
pub struct Notes {
    near_ties: RefCell<BTreeSet<&'static str>>,
    lean: Cell<Option<(&'static str, f64)>>,
    features: RefCell<BTreeSet<&'static str>>,
}

impl Notes {
    /// Gives `a`, for a decision by how it compares with `b`. Equal numbers are no near tie: the manual settles those.
    pub(super) fn against(&self, a: f64, b: f64, scale: f64, what: &'static str) -> f64 {
        let margin = ROUNDING * scale.max(a.abs()).max(b.abs());
        if a == b || (a - b).abs() > margin {
            return a;
        }
        self.near_ties.borrow_mut().insert(what);
        self.lean.get().filter(|lean| lean.0 == what).map_or(a, |(_, side)| b + side * margin)
    }

    /// Gives the first of two numbers between which the manual does not choose.
    pub(super) fn either(&self, first: f64, second: f64, what: &'static str) -> f64 {
        self.near_ties.borrow_mut().insert(what);
        if self.lean.get().is_some_and(|lean| lean.0 == what) { second } else { first }
    }

    /// The kinds of decision that rounding could have made the other way.
    pub fn near_ties(&self) -> BTreeSet<&'static str> {
        self.near_ties.borrow().clone()
    }

    /// Makes the near ties of one kind fall below, on or above the tie, for a side of −1, 0 or 1.
    pub fn lean(&self, what: &'static str, side: f64) {
        self.lean.set(Some((what, side)));
    }

    /// Notes that a feature made a difference, if it did.
    pub(super) fn used(&self, feature: &'static str, mattered: bool) {
        if mattered {
            self.features.borrow_mut().insert(feature);
        }
    }

    pub(super) fn has_used(&self, feature: &str) -> bool {
        self.features.borrow().contains(feature)
    }

    pub fn features(&self) -> BTreeSet<&'static str> {
        self.features.borrow().clone()
    }
}
