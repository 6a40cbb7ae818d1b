//! Repeats on the twins whatever is done to a watched character.

use super::{
    explain::Origin,
    twins::{Watch, Watched},
};
use crate::{
    Id, NodeId,
    compile::plan::{NodePlan, Tag},
    graph::{NodeKind, Role},
    runtime::{
        eval::derived::Refresh,
        events::{
            event::{Event, Outcome},
            resolve::ResolvedEvent,
        },
        persist::stored::StoredTarget,
        storage::{crowd::BlockRange, roster::Handle},
        world::{World, context, queries::write, stepping},
    },
};

impl World {
    #[inline]
    pub(crate) fn is_watching(&self) -> bool {
        !self.watches.is_empty()
    }

    /// Visits the watch of the character in a row, or every watch.
    fn mirror(&mut self, only: Option<usize>, mut visit: impl FnMut(&mut Watch, &Watched)) {
        for watch in &mut self.watches {
            let row = self.roster.row(watch.who).expect("despawning ends a watch");
            if only.is_none_or(|only| only == row) {
                let tags = self.roster.subjects[watch.who.key].other.tags;
                visit(
                    watch,
                    &Watched { tags, crowd: &self.crowd, row, program: &self.program, context: context!(self) },
                );
            }
        }
    }

    /// Before the clock moves.
    #[cold]
    pub(crate) fn mirror_ticks(&mut self, ticks: u64) {
        self.mirror(None, |watch, watched| {
            stepping::run(BlockRange::of(&mut watch.twins), ticks, watched.context, &mut watch.scratch);
            watch.scratch.transitions.clear();
        });
    }

    /// Before anyone feels it.
    #[cold]
    pub(crate) fn mirror_event(&mut self, event: &Event, resolved: &ResolvedEvent, outcome: Outcome) {
        let (stimulus, actor, target) = (event.stimulus, resolved.actor, resolved.target);
        self.mirror(None, |watch, watched| {
            let (number, who, context) = (watch.events_seen, watch.who, &watched.context);
            watch.events_seen += 1;
            let (acts, suffers) = (event.actor == Some(who), event.target == Some(who));
            let sees = !acts && !suffers && event.witnesses.contains(&who);
            let passes = &context.plan.stimuli[resolved.stimulus].passes;
            let parts = [(suffers, Role::Target), (acts, Role::Actor), (sees, Role::Witness)];
            let parts = parts.iter().filter(|(plays, role)| *plays && !passes[*role as usize].is_empty());
            if outcome != Outcome::Allowed || parts.clone().next().is_none() {
                return;
            }
            // The event may give a first feeling about someone who is near already, or be judged by their nearness.
            let matters = !(context.plan.sentiments.is_empty() && context.plan.appraisals.is_empty());
            for other in actor.iter().chain(&target).chain(resolved.subjects.iter().map(|(_, subject)| subject)) {
                if matters && watched.mind().find_near(other.id).is_ok() {
                    watch.fork_without_subject(other.id, watched);
                }
            }
            let [actor, target] = [event.actor, event.target].map(|party| party.map(Handle::id));
            let missing = [
                Origin::OtherEvents(stimulus),
                Origin::Event {
                    stimulus,
                    tick: context.now,
                    number,
                    actor,
                    target,
                    choice: event.choice,
                    note: event.note,
                },
            ];
            for origin in missing {
                watch.fork(origin, watched);
            }
            watch.each(|lacks, twin, scratch| {
                for (_, role) in parts.clone().filter(|_| !missing.contains(&lacks)) {
                    twin.feel(resolved, *role, watched.tags, context, scratch);
                }
            });
        });
    }

    /// Before the write, to the character in one row or to all. `value` is given a row.
    #[cold]
    pub(crate) fn mirror_set(&mut self, only: Option<usize>, id: NodeId, value: impl Fn(usize) -> f32) {
        self.mirror(only, |watch, watched| {
            let (node, value, context) =
                (&watched.context.plan.nodes[id.position as usize], value(watched.row), &watched.context);
            let origin = if node.kind == NodeKind::Signal { Origin::Signal(id) } else { Origin::Set(id) };
            if node.kind.is_dynamic() || node.limits.sanitize(value) != watched.value(node) {
                watch.fork(origin, watched);
            }
            watch.each(|lacks, twin, scratch| {
                if lacks != origin || node.kind == NodeKind::Signal {
                    let cause = write(&mut twin.lane, node, &[if lacks == origin { 0.0 } else { value }], context.tape);
                    if node.kind == NodeKind::Trait {
                        twin.hoist(context, scratch);
                    }
                    twin.refresh(cause, context, scratch);
                }
            });
        });
    }

    /// After the pick is stored.
    #[cold]
    pub(crate) fn mirror_pick(&mut self, row: usize, choice: &NodePlan) {
        self.mirror(Some(row), |watch, watched| {
            watch.each(|_, twin, scratch| {
                twin.mind.choices[choice.index as usize].clone_from(&watched.mind().choices[choice.index as usize]);
                *twin.lane.value(choice.slot) = watched.value(choice);
                twin.refresh(Refresh::Write(choice.changes), &watched.context, scratch);
            });
        });
    }

    /// After the list of those who are near has changed.
    #[cold]
    pub(crate) fn mirror_nearness(&mut self, row: usize) {
        self.mirror(Some(row), Watch::follow_nearness);
    }

    /// After the standing is stored, and before the character's sums follow it.
    #[cold]
    pub(crate) fn mirror_standing(&mut self, row: usize, sentiment: u32, toward: StoredTarget, standing: Option<f32>) {
        let toward = match toward {
            StoredTarget::Tag(tag) => Err(Tag(tag)),
            StoredTarget::Subject(id) => Ok(self.remembered(row, sentiment, Id(id))),
        };
        self.mirror(Some(row), |watch, watched| {
            watch.each(|_, twin, scratch| {
                match toward {
                    Ok(other) => twin.mind.entry(sentiment, other, &watched.context).standing = standing,
                    Err(tag) => twin.mind.set_tag_standing(sentiment, tag, standing),
                }
                twin.feelings_changed(&watched.context, scratch);
            });
            watch.follow_nearness(watched);
        });
    }

    /// `ids` is sorted.
    #[cold]
    pub(crate) fn mirror_forgetting(&mut self, ids: &[Id]) {
        self.mirror(None, |watch, watched| {
            watch.each(|_, twin, scratch| {
                if twin.mind.forget(ids, &watched.context) {
                    twin.feelings_changed(&watched.context, scratch);
                }
            });
        });
    }
}
