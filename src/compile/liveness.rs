//! Which columns of a plan have any effect.

use super::{Decision, Derivation, Input, Level, Plan, Relation, Slot, TriggerTest};
use rustc_hash::{FxHashMap, FxHashSet};

impl Plan {
    /// The columns whose values reach a character's state, an event, a pick or one of the `outputs`. A node that is only
    /// worked out toward subjects has a column too, but that is not among them.
    pub fn live_columns(&self, outputs: impl Iterator<Item = Slot>) -> FxHashSet<Slot> {
        let sources = self.sources_by_column();
        let of_nodes = FxHashSet::from_iter(self.nodes.iter().map(|node| node.slot));
        // A derived column that is no node's was made for what reads it, such as a gain or a `when`.
        let helpers = sources.keys().copied().filter(|slot| !of_nodes.contains(slot));
        let mut waiting = Vec::from_iter(outputs.chain(helpers).map(Input::Own).chain(self.inputs_of_effects()));
        let mut live = FxHashSet::default();
        while let Some(input) = waiting.pop() {
            if !live.insert(input) {
                continue;
            }
            let called = match input {
                Input::Toward(index, _) | Input::Inlined(index, _) => Some(index),
                Input::Feeling(Relation::Sentiment(index), _) => self.sentiments[index].rest,
                _ => None,
            };
            waiting.extend(called.into_iter().flat_map(|index| self.toward[index].rule.inputs()));
            match input {
                Input::Own(slot) => waiting.extend(sources.get(&slot).into_iter().flatten()),
                Input::Foreign(index) => waiting.push(self.foreign[index as usize].what),
                _ => {}
            }
        }
        live.into_iter().filter_map(|input| if let Input::Own(slot) = input { Some(slot) } else { None }).collect()
    }

    /// What each derived column is worked out from.
    fn sources_by_column(&self) -> FxHashMap<Slot, Vec<Input>> {
        let sources = |work: &Derivation| match work {
            Derivation::Compute(computed) => (computed.slot, computed.code.inputs().collect()),
            Derivation::Relate(related) => (related.slot, related.code.inputs().collect()),
            Derivation::Decide(index) => {
                let slots = match &self.labels[*index].rule {
                    Decision::Cuts(axes) => axes.iter().map(|(slot, _)| *slot).collect(),
                    Decision::Nearest { inputs, .. } => inputs.clone(),
                    Decision::Strongest(inputs) => inputs.iter().map(|(slot, _)| *slot).collect(),
                };
                (self.labels[*index].slot, slots.into_iter().map(Input::Own).collect())
            }
        };
        self.derived.iter().map(|derived| sources(&derived.work)).collect()
    }

    /// What is read to move a value, to judge or start an event, and to pick.
    fn inputs_of_effects(&self) -> impl Iterator<Item = Input> {
        let ticked = self.dynamics.iter().flat_map(|node| {
            let rest = if let Level::Column(column) = node.rest { Some(column) } else { None };
            node.pushes.iter().map(|(column, _)| *column).chain(node.gain).chain(node.pace).chain(rest)
        });
        let columns = ticked.chain(self.paced.iter().map(|(_, column)| *column));
        let options = self.choices.iter().flat_map(|choice| &choice.options);
        let codes = options
            .flat_map(|option| option.numbers_given.iter().map(|(_, code)| code).chain([&option.score]))
            .chain(self.steady_pushes.iter().filter_map(|push| push.toward.as_ref()))
            .chain(&self.event_gains)
            .chain(self.appraisals.iter().map(|appraisal| &appraisal.code))
            .chain(self.stimuli.iter().flat_map(|stimulus| &stimulus.conditions))
            .chain(self.pushes.iter().filter_map(|push| push.only.as_deref()).map(|(code, _)| code))
            .chain(self.triggers.iter().filter_map(|trigger| match &trigger.test {
                TriggerTest::Among(_, code) => Some(code),
                TriggerTest::Own { .. } => None,
            }));
        columns.map(|column| Input::Own(Slot::Hot(column))).chain(codes.flat_map(|code| code.inputs()))
    }
}
