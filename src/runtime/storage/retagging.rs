//! Changes the tags or the archetype of a subject who is in the world, and tells the minds that think of it.

use super::{Crowd, Key, Population, Roster, Scratch, SubjectRef, TagSet};
use crate::{
    Id,
    compile::{ArchetypeIndex, Plan, Tag},
    runtime::{Character, Context, Environment},
};

fn with_tag(tags: &[Tag], tag: Tag, has: bool) -> Vec<Tag> {
    let mut tags: Vec<Tag> = tags.iter().copied().filter(|other| *other != tag).chain(has.then_some(tag)).collect();
    tags.sort_unstable();
    tags
}

pub(super) fn caches_sum_over_all(plan: &Plan) -> bool {
    plan.sentiments.iter().any(|sentiment| sentiment.over_all && sentiment.rest.is_none())
}

/// The latest subjects to enter a world, so that a mind that knows many need not look at them all after each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arrivals {
    count: u64,
    latest: [u64; 16],
}

impl Arrivals {
    pub fn note(&mut self, id: Id) {
        self.latest[self.count as usize % self.latest.len()] = id.0;
        self.count += 1;
    }

    /// Those who came after the first `seen`, unless they are too many or nothing was ever seen.
    fn since(&self, seen: u64) -> Option<impl Iterator<Item = Id>> {
        let is_kept = seen > 0 && self.count.wrapping_sub(seen) <= self.latest.len() as u64;
        is_kept.then(|| (seen..self.count).map(|place| Id(self.latest[place as usize % self.latest.len()])))
    }
}

impl Population {
    pub fn set_tag(&mut self, key: Key, tag: Tag, has: bool, env: &mut Environment, scratch: &mut Scratch) {
        let subject = &self.roster.subjects[key];
        if let Some(mind) = subject.row().map(|row| &mut self.crowd.minds[row]) {
            mind.own_tags = env.tag_sets.intern(with_tag(env.tag_sets.tags(mind.own_tags), tag, has));
            if mind.archetype().is_some_and(|index| env.plan().archetypes[index].tags.contains(&tag)) {
                mind.extras_mut().lacked_tags = with_tag(&mind.extras().lacked_tags, tag, !has);
            }
        }
        let tags = env.tag_sets.intern(with_tag(env.tag_sets.tags(subject.tags), tag, has));
        self.retag(key, tags, env, scratch);
    }

    pub fn set_archetype(
        &mut self,
        row: usize,
        archetype: Option<ArchetypeIndex>,
        env: &mut Environment,
        scratch: &mut Scratch,
    ) {
        let mind = &mut self.crowd.minds[row];
        self.roster.lost_archetypes.remove(&mind.id);
        mind.set_archetype(archetype);
        mind.felt |= mind.sentiments_with_tag_standings(env.plan());
        if !mind.extras().lacked_tags.is_empty() {
            mind.extras_mut().lacked_tags.clear();
        }
        let shared = archetype.map_or(&[][..], |index| &env.plan().archetypes[index].tags);
        let (key, tags) = (mind.key, [env.tag_sets.tags(mind.own_tags), shared].concat());
        let tags = env.tag_sets.intern(tags);
        self.retag(key, tags, env, scratch);
    }

    fn retag(&mut self, key: Key, tags: TagSet, env: &Environment, scratch: &mut Scratch) {
        let subject = &mut self.roster.subjects[key];
        subject.tags = tags;
        let (id, row) = (subject.id, subject.row());
        if let Some(row) = row {
            self.crowd.character(row).feelings_changed(&env.context(&self.roster), scratch);
        }
        self.spread_tags(key, env, scratch);
        self.announce(id, env, scratch);
    }

    /// Gives a subject's present tags to the minds that keep a copy of them.
    pub fn spread_tags(&mut self, key: Key, env: &Environment, scratch: &mut Scratch) {
        self.update_holders();
        let (Self { roster, crowd, .. }, plan) = (self, env.plan());
        let (subject, context) = (&roster.subjects[key], env.context(roster));
        let mut tell =
            |crowd: &mut Crowd, row: usize| crowd.character(row).learn_tags(subject.reference(), &context, scratch);
        // A cached sum over all has no other way to hear of it, and one who has no tags leaves none behind at a despawn.
        let is_bare = subject.tags == TagSet::default();
        if is_bare || caches_sum_over_all(plan) {
            (0..crowd.minds.len()).for_each(|row| tell(crowd, row));
        } else {
            roster.holders.of(key).for_each(|holder| tell(crowd, roster.row_of(holder)));
        }
    }

    /// Brings everyone up to date with what was announced. A newcomer may have been known by id, with other tags or none.
    pub fn follow_news(&mut self, env: &Environment, scratch: &mut Scratch) {
        self.crowd.follow_subjects(&env.context(&self.roster), scratch);
        self.roster.has_news = false;
    }

    /// Notes that a subject has come, gone or changed its tags. Everyone follows at once if it has a name. Otherwise
    /// that waits for the next tick, since it would visit the whole crowd for each subject.
    pub fn announce(&mut self, id: Id, env: &Environment, scratch: &mut Scratch) {
        let is_tagged = || self.roster.find(id).is_some_and(|subject| subject.tags != TagSet::default());
        self.roster.has_news |= env.plan().reads_far || caches_sum_over_all(env.plan()) && is_tagged();
        if self.is_named(id, env) {
            self.crowd.follow_subjects(&env.context(&self.roster), scratch);
        }
    }

    pub(super) fn is_named(&self, id: Id, env: &Environment) -> bool {
        // Among the lab's copies of one cast, names are bound in the first.
        self.roster.is_named(if env.original_ids.is_empty() { id } else { Id((id.0 as u32).into()) })
    }
}

impl Roster {
    /// The row of one who has another near.
    pub fn row_of(&self, holder: Key) -> usize {
        self.subjects[holder].row().expect("only characters have anyone near")
    }
}

impl Character<'_> {
    /// Gives its cached sums over all the present tags of the newcomers whom it knew by id.
    #[cold]
    pub fn follow_tags(&mut self, context: &Context, scratch: &mut Scratch) {
        if !caches_sum_over_all(context.plan) {
            return;
        }
        let (feelings, arrivals) = (&self.mind.feelings, &context.roster.arrivals);
        let changed =
            |seen: SubjectRef| Some(context.roster.find(seen.id)?.reference()).filter(|it| it.tags != seen.tags);
        let mut retagged = std::mem::take(&mut scratch.subjects);
        retagged.clear();
        match arrivals.since(self.mind.extras().arrivals_seen) {
            Some(newcomers) => retagged.extend(newcomers.filter_map(|id| changed(feelings.row(id)?.0))),
            None => retagged.extend(feelings.rows().filter_map(|(seen, _)| changed(seen))),
        }
        retagged.sort_unstable_by_key(|subject| subject.id);
        retagged.dedup();
        if !feelings.is_single() {
            self.mind.extras_mut().arrivals_seen = arrivals.count;
        }
        retagged.iter().for_each(|subject| self.learn_tags(*subject, context, scratch));
        scratch.subjects = retagged;
    }

    pub fn learn_tags(&mut self, subject: SubjectRef, context: &Context, scratch: &mut Scratch) {
        let is_near = self.mind.near.retag(subject);
        self.mind.feelings.retag(subject);
        if is_near || self.mind.tags_seen(subject.id, context).is_some() {
            self.feelings_changed(context, scratch);
        }
    }
}
