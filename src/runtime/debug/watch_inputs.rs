//! Repeats on the twins whatever is done to a watched character.

use super::{
    watch::Origin,
    watch_twins::{Real, Watch},
};
use crate::{
    Id, NodeId,
    compile::plan::{NodePlan, Tag},
    graph::{NodeKind, Role},
    runtime::{
        eval::upkeep::Cause,
        events::{
            event::{Event, Outcome},
            occasion::Occasion,
        },
        persist::stored::Whither,
        storage::{crowd::Stretch, roster::Handle},
        world::{World, queries::write, setting, stepping},
    },
};

impl World {
    #[inline]
    pub(crate) fn is_watching(&self) -> bool {
        !self.watches.is_empty()
    }

    /// Visits the watch of the character in a row, or every watch.
    fn mirror(&mut self, only: Option<usize>, mut visit: impl FnMut(&mut Watch, &Real)) {
        for watch in &mut self.watches {
            let row = self.roster.row(watch.who).expect("despawning ends a watch");
            if only.is_none_or(|only| only == row) {
                let tags = self.roster.subjects[watch.who.key].other.tags;
                visit(watch, &Real { tags, crowd: &self.crowd, row, program: &self.program, setting: setting!(self) });
            }
        }
    }

    /// Before the clock moves.
    #[cold]
    pub(crate) fn mirror_ticks(&mut self, ticks: u64) {
        self.mirror(None, |watch, real| {
            stepping::run(Stretch::of(&mut watch.twins), ticks, real.setting, &mut watch.scratch);
            watch.scratch.relabelled.clear();
        });
    }

    /// Before anyone feels it.
    #[cold]
    pub(crate) fn mirror_event(&mut self, event: &Event, occasion: &Occasion, outcome: Outcome) {
        let (stimulus, actor, target) = (event.stimulus, occasion.actor, occasion.target);
        self.mirror(None, |watch, real| {
            let (number, who, setting) = (watch.events_seen, watch.who, &real.setting);
            watch.events_seen += 1;
            let (acts, suffers) = (event.actor == Some(who), event.target == Some(who));
            let sees = !acts && !suffers && event.witnesses.contains(&who);
            let passes = &setting.plan.stimuli[occasion.stimulus].passes;
            let parts = [(suffers, Role::Target), (acts, Role::Actor), (sees, Role::Witness)];
            let parts = parts.iter().filter(|(plays, role)| *plays && !passes[*role as usize].is_empty());
            if outcome != Outcome::Allowed || parts.clone().next().is_none() {
                return;
            }
            // The event may give a first feeling about someone who is near already, or be judged by their nearness.
            let matters = !(setting.plan.sentiments.is_empty() && setting.plan.appraisals.is_empty());
            for other in actor.iter().chain(&target).chain(occasion.subjects.iter().map(|(_, subject)| subject)) {
                if matters && real.mind().find_near(other.id).is_ok() {
                    watch.fork_without_subject(other.id, real);
                }
            }
            let [actor, target] = [event.actor, event.target].map(|party| party.map(Handle::id));
            let missing = [
                Origin::OtherEvents(stimulus),
                Origin::Event {
                    stimulus,
                    tick: setting.now,
                    number,
                    actor,
                    target,
                    choice: event.choice,
                    note: event.note,
                },
            ];
            for origin in missing {
                watch.fork(origin, real);
            }
            watch.each(|lacks, twin, scratch| {
                for (_, role) in parts.clone().filter(|_| !missing.contains(&lacks)) {
                    twin.feel(occasion, *role, real.tags, setting, scratch);
                }
            });
        });
    }

    /// Before the write, to the character in one row or to all. `value` is given a row.
    #[cold]
    pub(crate) fn mirror_set(&mut self, only: Option<usize>, id: NodeId, value: impl Fn(usize) -> f32) {
        self.mirror(only, |watch, real| {
            let (node, value, setting) =
                (&real.setting.plan.nodes[id.position as usize], value(real.row), &real.setting);
            let origin = if node.kind == NodeKind::Signal { Origin::Signal(id) } else { Origin::Set(id) };
            if node.kind.is_dynamic() || node.limits.admit(value) != real.value(node) {
                watch.fork(origin, real);
            }
            watch.each(|lacks, twin, scratch| {
                if lacks != origin || node.kind == NodeKind::Signal {
                    let cause = write(&mut twin.lane, node, &[if lacks == origin { 0.0 } else { value }], setting.tape);
                    if node.kind == NodeKind::Trait {
                        twin.hoist(setting, scratch);
                    }
                    twin.refresh(cause, setting, scratch);
                }
            });
        });
    }

    /// After the pick is stored.
    #[cold]
    pub(crate) fn mirror_pick(&mut self, row: usize, choice: &NodePlan) {
        self.mirror(Some(row), |watch, real| {
            watch.each(|_, twin, scratch| {
                twin.mind.choosing[choice.index as usize].clone_from(&real.mind().choosing[choice.index as usize]);
                *twin.lane.value(choice.slot) = real.value(choice);
                twin.refresh(Cause::Write(choice.changes), &real.setting, scratch);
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
    pub(crate) fn mirror_standing(&mut self, row: usize, sentiment: u32, toward: Whither, standing: Option<f32>) {
        let toward = match toward {
            Whither::Tag(tag) => Err(Tag(tag)),
            Whither::Subject(id) => Ok(self.remembered(row, sentiment, Id(id))),
        };
        self.mirror(Some(row), |watch, real| {
            watch.each(|_, twin, scratch| {
                match toward {
                    Ok(other) => twin.mind.tie(sentiment, other, &real.setting).standing = standing,
                    Err(tag) => twin.mind.set_tag_standing(sentiment, tag, standing),
                }
                twin.feelings_changed(&real.setting, scratch);
            });
            watch.follow_nearness(real);
        });
    }

    /// `ids` is sorted.
    #[cold]
    pub(crate) fn mirror_forgetting(&mut self, ids: &[Id]) {
        self.mirror(None, |watch, real| {
            watch.each(|_, twin, scratch| {
                if twin.mind.forget(ids, &real.setting) {
                    twin.feelings_changed(&real.setting, scratch);
                }
            });
        });
    }
}
