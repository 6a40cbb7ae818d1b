//! Who holds each subject of an `exclusive` option.

use crate::Id;
use rustc_hash::FxHashMap;

/// By subject: who has an exclusive pick toward it, and in how many Choices. It follows from the minds alone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claims(FxHashMap<Id, (Id, u32)>);

impl Claims {
    pub fn rival(&self, subject: Id, who: Id) -> Option<Id> {
        self.0.get(&subject).map(|(holder, _)| *holder).filter(|holder| *holder != who)
    }

    pub fn take(&mut self, subject: Option<Id>, who: Id) {
        subject.into_iter().for_each(|subject| self.0.entry(subject).or_insert((who, 0)).1 += 1);
    }

    pub fn release(&mut self, subject: Option<Id>) {
        if let Some(std::collections::hash_map::Entry::Occupied(mut claim)) = subject.map(|id| self.0.entry(id)) {
            claim.get_mut().1 -= 1;
            if claim.get().1 == 0 {
                claim.remove();
            }
        }
    }
}
