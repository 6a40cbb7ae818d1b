//! Who each name in the graphs' `named` is.

use crate::{complaints::Complaints, components::Text, crowd::Crowds};
use affectgraph::Id;
use std::{collections::BTreeMap, mem::take};

#[derive(Default)]
struct Binding {
    subject: Option<Id>,
    /// The living whose `Named` has the name, the latest last.
    holders: Vec<Id>,
    is_new: bool,
}

#[derive(Default)]
pub(crate) struct Bindings {
    names: BTreeMap<Text, Binding>,
    /// Whether some world may differ from them.
    pub are_due: bool,
}

impl Bindings {
    pub fn bind(&mut self, name: &Text, subject: Option<Id>) {
        let binding = self.names.entry(name.clone()).or_default();
        (binding.subject, binding.is_new, self.are_due) = (subject, true, true);
    }

    pub fn claim(&mut self, name: &Text, id: Id) {
        self.names.entry(name.clone()).or_default().holders.push(id);
        self.bind(name, Some(id));
    }

    /// The name passes to another holder. With none, one who `is_gone` keeps it, so that the dead are still spoken of.
    pub fn release(&mut self, name: &Text, id: Id, is_gone: bool) {
        let Some(binding) = self.names.get_mut(name) else { return };
        binding.holders.retain(|holder| *holder != id);
        let heir = binding.holders.last().copied();
        if binding.subject == Some(id) && (heir.is_some() || !is_gone) {
            self.bind(name, heir);
        }
    }

    /// A restored world keeps its own binding, unless the name has just changed or a living entity holds it.
    pub fn apply(&mut self, crowds: &mut Crowds, complaints: &Complaints) {
        if !take(&mut self.are_due) {
            return;
        }
        for (name, Binding { subject, holders, is_new }) in &mut self.names {
            let overrides = take(is_new) || subject.is_some_and(|id| holders.contains(&id));
            for (_, graph, world) in crowds.worlds() {
                if world.bound(name).is_ok_and(|bound| bound != *subject && (overrides || bound.is_none())) {
                    complaints.check(graph, world.bind(name, *subject));
                }
            }
        }
    }
}
