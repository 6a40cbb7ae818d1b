//! Lists the subjects that a total, a trigger or an option goes over.

use super::{Peer, Reader};
use crate::{
    Id,
    compile::{Relation, SubjectPool},
    runtime::{Key, Roster, SubjectRef, TagSet},
};
use slotmap::Key as _;

/// One of a [`SubjectPool`], in a form that can be kept while the mind is not borrowed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub reference: SubjectRef,
    /// Null if it is not in the world.
    pub key: Key,
    /// Its place in the first page of neighbours, or past the end of that.
    near: u32,
}

impl Member {
    fn unknown(id: Id) -> Self {
        Self { reference: SubjectRef { id, tags: TagSet::default() }, key: Key::null(), near: u32::MAX }
    }
}

/// Looks up those who are not near. In loops this short, the CPU waits for many of them at once.
pub(crate) fn identify(members: &mut [Member], roster: &Roster) {
    for member in members.iter_mut().filter(|member| member.near == u32::MAX) {
        member.key = roster.keys.get(&member.reference.id).copied().unwrap_or_default();
    }
    for member in members.iter_mut().filter(|member| member.near == u32::MAX) {
        member.reference.tags = roster.subjects.get(member.key).map_or(TagSet::default(), |subject| subject.tags);
    }
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn member(&self, member: &Member) -> Peer<'a> {
        Peer { reference: member.reference, near: self.mind.near.first_page().get(member.near as usize) }
    }

    /// Lists the subjects of a pool, in order of id.
    pub fn gather(&self, pool: SubjectPool, members: &mut Vec<Member>) {
        members.clear();
        self.add_candidates(pool, members);
        identify(members, self.context.roster);
        members.retain_mut(|member| self.admit(pool, member));
    }

    /// Adds those who may be in a pool, in order of id. They have yet to be [identified](identify).
    #[inline]
    pub fn add_candidates(&self, pool: SubjectPool, members: &mut Vec<Member>) {
        let (Self { mind, context, .. }, first) = (*self, members.len());
        match pool {
            SubjectPool::Nobody => {}
            SubjectPool::Near => {
                let near = mind.near.iter().zip(0..);
                return near
                    .for_each(|(it, near)| members.push(Member { reference: it.reference(), key: it.key, near }));
            }
            SubjectPool::Picked(choice) => {
                members.extend(mind.choices[choice].held.and_then(|aim| aim.subject).map(Member::unknown))
            }
            SubjectPool::Known(relation) | SubjectPool::Remembered(relation) | SubjectPool::Everyone(relation) => {
                let sources = match relation {
                    Relation::Sentiment(index) => &context.plan.sentiments[index].sources[..],
                    Relation::Memory(_) => &[],
                };
                for relation in
                    [relation].iter().chain(sources).filter(|it| mind.felt & context.plan.sum(**it).bit() != 0)
                {
                    let mut add = |id| members.push(Member::unknown(id));
                    match *relation {
                        Relation::Sentiment(index) => {
                            mind.entries_of(index, context).for_each(|entry| add(entry.subject))
                        }
                        Relation::Memory(index) => mind.remembered(index, context).for_each(add),
                    }
                }
                if members.len() > first + 1 {
                    sort_from(first, members);
                }
            }
        }
        for member in &mut members[first..] {
            let near = mind.near.first_page();
            if let Ok(place) = near.binary_search_by_key(&member.reference.id, |near| near.id) {
                *member = Member { reference: near[place].reference(), key: near[place].key, near: place as u32 };
            }
        }
    }

    /// Whether a candidate is in a pool. One who is not in the world gets the tags that it is known by.
    #[inline]
    pub fn admit(&self, pool: SubjectPool, member: &mut Member) -> bool {
        if member.key.is_null() {
            if matches!(pool, SubjectPool::Known(_) | SubjectPool::Picked(_)) {
                return false;
            }
            member.reference = self.mind.known(member.reference.id, self.context);
        }
        member.reference.id != self.mind.id || matches!(pool, SubjectPool::Everyone(_))
    }
}

/// Sorts the end of a list, and leaves each subject in it once.
fn sort_from(first: usize, members: &mut Vec<Member>) {
    members[first..].sort_unstable_by_key(|member| member.reference.id);
    let mut last = None;
    members.extract_if(first.., |member| last.replace(member.reference.id) == Some(member.reference.id)).for_each(drop);
}
