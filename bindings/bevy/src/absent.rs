//! The names by which lines show those who have no entity.

use crate::{components::Text, crowd::Crowds};
use affectgraph::Id;
use std::{
    collections::{BTreeMap, BTreeSet},
    mem::take,
};

#[derive(Default)]
pub(crate) struct AbsentNames {
    /// They are kept for the worlds that begin later.
    names: BTreeMap<Id, Text>,
    due: BTreeSet<Id>,
}

impl AbsentNames {
    pub fn name(&mut self, id: Id, name: Text) {
        self.names.insert(id, name);
        self.due.insert(id);
    }

    pub fn remove(&mut self, id: Id) {
        self.names.remove(&id);
    }

    pub fn review(&mut self) {
        self.due.extend(self.names.keys());
    }

    pub fn apply(&mut self, crowds: &mut Crowds, has_own_name: impl Fn(Id) -> bool) {
        for id in take(&mut self.due) {
            if has_own_name(id) {
                self.remove(id);
            } else if let Some(name) = self.names.get(&id) {
                crowds.worlds().for_each(|(_, _, world)| world.set_name_by_id(id, name));
            }
        }
    }
}
