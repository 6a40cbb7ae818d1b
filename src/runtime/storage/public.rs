//! What each mind shows to the nodes of others: a copy from the end of the last tick. Minds read only this of one
//! another, so they can tick in any order and on any thread. It is empty for a graph whose nodes read no other mind.

use super::{Crowd, Key, LANES, Mind, NearColumns, bits};
use crate::compile::PublicPlan;
use slotmap::Key as _;

/// It is indexed by [`place_of`] a subject's key.
#[derive(Clone, Debug, Default)]
pub(crate) struct Public {
    /// The tick that it is from.
    pub now: u64,
    /// By the plan's public columns. One who has no mind is NaN there, or is past the end.
    pub columns: Vec<Vec<f32>>,
    pub minds: Vec<Option<Mind>>,
    /// By block, as the crowd stood when it was last published.
    pub near: Vec<NearColumns>,
}

/// The slot of a key, which no other subject has meanwhile. No subject has 0.
#[inline(always)]
pub(crate) fn place_of(key: Key) -> usize {
    key.data().as_ffi() as u32 as usize
}

impl Public {
    #[inline]
    pub fn value(&self, column: usize, place: usize) -> Option<f32> {
        self.columns.get(column)?.get(place).copied().filter(|value| !value.is_nan())
    }

    #[inline]
    pub fn mind(&self, place: usize) -> Option<&Mind> {
        self.minds.get(place)?.as_ref()
    }

    /// Adds or replaces one character.
    pub fn add(&mut self, crowd: &Crowd, row: usize, plan: &PublicPlan) {
        let place = place_of(crowd.minds[row].key);
        self.columns.resize(plan.columns.len(), Vec::new());
        for (values, slot) in self.columns.iter_mut().zip(&plan.columns) {
            values.resize(values.len().max(place + 1), f32::NAN);
            values[place] = crowd.value(row, *slot);
        }
        if plan.minds {
            self.minds.resize(self.minds.len().max(place + 1), None);
            self.minds[place] = Some(crowd.minds[row].clone());
        }
    }

    pub fn remove(&mut self, key: Key) {
        let values = self.columns.iter_mut().filter_map(|values| values.get_mut(place_of(key)));
        values.for_each(|value| *value = f32::NAN);
        self.minds.get_mut(place_of(key)).into_iter().for_each(|mind| *mind = None);
    }

    /// Takes everyone's present values. Each has been added.
    pub fn publish(&mut self, crowd: &mut Crowd, plan: &PublicPlan, now: u64) {
        self.now = now;
        self.near.resize_with(crowd.due.len(), NearColumns::default);
        for (block, (minds, near)) in crowd.minds.chunks(LANES).zip(&mut self.near).enumerate() {
            let edited = std::mem::take(&mut crowd.due[block].edited);
            if std::mem::take(&mut crowd.due[block].is_regrouped) || near.places.len() != minds.len() {
                near.fill(minds, plan.has_near_totals);
            }
            for (values, slot) in self.columns.iter_mut().zip(&plan.columns) {
                for (place, value) in near.places.iter().zip(&crowd.column(block, *slot).0) {
                    values[*place as usize] = *value;
                }
            }
            if plan.minds {
                for mind in bits(edited).filter_map(|lane| minds.get(lane as usize)) {
                    self.minds[place_of(mind.key)].iter_mut().for_each(|shown| shown.show(mind));
                }
            }
        }
    }
}
