//! Purges what minds hold about some ids.

use super::{Character, Key, Mind, Population, Scratch};
use crate::{
    Id,
    compile::SumMask,
    runtime::{Context, Environment, Refresh},
};

/// Listing who mentions whom costs about as much as this many searches of the crowd.
const SEARCHES: u32 = 16;

/// Who holds anything about whom. It is made during a run of calls to `forget`, in which nobody learns anything.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mentions {
    /// How many calls the run has had. Any other change but a despawn ends it.
    pub calls: u32,
    /// Sorted.
    listed: Vec<(Id, Key)>,
}

impl Mind {
    /// Some come more than once.
    pub fn mentioned(&self) -> impl Iterator<Item = Id> {
        let picked = self.choices.iter().filter_map(|choice| choice.held?.subject);
        self.feelings.subjects().chain(picked).chain(self.records.iter().filter_map(|record| record.subject))
    }
}

impl Character<'_> {
    /// `ids` is sorted.
    pub fn forget(&mut self, ids: &[Id], context: &Context, scratch: &mut Scratch) {
        let mut known = std::mem::take(&mut scratch.ids);
        known.clear();
        if ids.len() == 1 {
            known.extend(ids);
        } else {
            known.extend(self.mind.mentioned().filter(|id| ids.binary_search(id).is_ok()));
            known.sort_unstable();
            known.dedup();
        }
        let (mut sums, mut is_picked): (SumMask, _) = (0, false);
        for id in &known {
            sums |= self.mind.forget_feelings(*id, context) | self.mind.forget_records(*id, context);
            is_picked |= self.mind.choices.iter().any(|choice| choice.held.is_some_and(|aim| aim.subject == Some(*id)));
        }
        scratch.ids = known;
        if sums != 0 || is_picked {
            let changes = self.update_sums(sums, context) | context.plan.subject_changes;
            self.refresh(Refresh::Write(changes), context, scratch);
        }
    }
}

impl Population {
    /// `ids` is sorted.
    pub fn forget(&mut self, ids: &[Id], env: &Environment, scratch: &mut Scratch) {
        let Self { roster, crowd, mentions, .. } = self;
        for id in ids.iter().filter(|id| !roster.keys.contains_key(id)) {
            roster.departed.remove(id);
            roster.names.remove(id);
            roster.retired_names.remove(id);
        }
        let context = env.context(roster);
        mentions.calls = mentions.calls.saturating_add(1);
        if mentions.calls < SEARCHES || ids.len() > 1 {
            (0..crowd.minds.len()).for_each(|row| crowd.character(row).forget(ids, &context, scratch));
        }
        if mentions.calls <= SEARCHES {
            let minds = crowd.minds.iter().take(if mentions.calls == SEARCHES { usize::MAX } else { 0 });
            mentions.listed = minds.flat_map(|mind| mind.mentioned().map(|id| (id, mind.key))).collect();
            mentions.listed.sort_unstable();
            mentions.listed.dedup();
        }
        if let [id] = *ids {
            let from = &mentions.listed[mentions.listed.partition_point(|(other, _)| *other < id)..];
            let keys = from.iter().take_while(|(other, _)| *other == id).map(|(_, key)| *key);
            for row in keys.filter_map(|key| roster.subjects.get(key)?.row()) {
                crowd.character(row).forget(ids, &context, scratch);
            }
        }
        if ids.iter().any(|id| self.is_named(*id, env)) {
            self.crowd.follow_subjects(&env.context(&self.roster), scratch);
        }
    }
}
