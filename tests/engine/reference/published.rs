//! The copy of each mind that the nodes of other minds read.

use super::{Mind, Reference};
use std::{collections::BTreeMap, rc::Rc};

#[derive(Clone, Default)]
pub struct Published<'g> {
    ticks: u64,
    minds: BTreeMap<u64, Rc<Mind<'g>>>,
}

impl<'g> Reference<'g> {
    /// The published minds, among the tags, the presence and the bindings of this moment.
    pub(super) fn as_published(&self) -> Self {
        Self { ticks: self.published.ticks, minds: self.published.minds.clone(), ..self.clone() }
    }

    /// What depends on other minds goes out as it stood before the tick, so a change crosses one mind in each.
    pub(super) fn publish(&mut self, before: &Self) {
        let minds = self.characters().into_iter().map(|who| (who, self.copy(who, before))).collect();
        self.published = Rc::new(Published { ticks: self.ticks, minds });
    }

    pub(super) fn publish_newcomer(&mut self, who: u64, copy: Rc<Mind<'g>>) {
        Rc::make_mut(&mut self.published).minds.insert(who, copy);
    }

    pub(super) fn withdraw(&mut self, who: u64) {
        Rc::make_mut(&mut self.published).minds.remove(&who);
    }

    pub(super) fn copy(&self, who: u64, before: &Self) -> Rc<Mind<'g>> {
        let mut mind = self.minds[&who].clone();
        for name in self.rules.worked_out.iter().copied().filter(|name| self.rules.shown.contains(name)) {
            let world = if self.rules.outward.contains(name) { before } else { self };
            Rc::make_mut(&mut mind).stood.insert(name, world.value(who, name));
        }
        mind
    }
}
