//! Who has each subject near. A despawn, a change of tags and a witnessed pick ask that, and need not search the crowd.

use super::{Key, Mind, Population, fetch, place_of};
use rustc_hash::FxHashMap;
use slotmap::Key as _;

/// As many as fit in two cache lines.
const INLINE: usize = 14;
/// Changes wait until there are this many, so that their cache misses overlap.
const PENDING: usize = 512;
const AHEAD: usize = 12;

/// A subject has come near a character, or has left it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Relisting {
    pub subject: Key,
    pub holder: Key,
    pub is_near: bool,
}

#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
struct List {
    /// The first of those that did not fit, or null.
    spilled: Key,
    count: u32,
    keys: [Key; INLINE],
}

/// It follows from the minds alone, and is kept only from the first time that it is asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Holders {
    pub is_kept: bool,
    /// By [`place_of`] the subject.
    lists: Vec<List>,
    /// By subject and holder: the holders before and after, or null.
    spilled: FxHashMap<(Key, Key), [Key; 2]>,
    pending: Vec<Relisting>,
}

impl Holders {
    #[inline]
    pub fn note(&mut self, changes: &mut Vec<Relisting>) {
        self.pending.append(changes);
        if self.pending.len() >= PENDING {
            self.apply_pending();
        }
    }

    /// Notes that all of a character's neighbours have come, or gone.
    pub fn note_all(&mut self, mind: &Mind, is_near: bool) {
        if self.is_kept {
            self.pending.extend(mind.near.iter().map(|near| Relisting {
                subject: near.key,
                holder: mind.key,
                is_near,
            }));
            self.note(&mut Vec::new());
        }
    }

    #[inline]
    pub fn fetch(&self, subject: Key) {
        self.lists.get(place_of(subject)).into_iter().for_each(fetch);
    }

    /// In no order. It has to be [up to date](Population::update_holders).
    pub fn of(&self, subject: Key) -> impl Iterator<Item = Key> {
        let list = self.lists.get(place_of(subject));
        let real = |key: Key| Some(key).filter(|key| !key.is_null());
        let spilled = std::iter::successors(list.and_then(|list| real(list.spilled)), move |holder| {
            real(self.spilled[&(subject, *holder)][1])
        });
        list.map_or(&[][..], |list| &list.keys[..list.count as usize]).iter().copied().chain(spilled)
    }

    fn apply_pending(&mut self) {
        for index in 0..self.pending.len() {
            self.pending.get(index + AHEAD).into_iter().for_each(|change| self.fetch(change.subject));
            let Relisting { subject, holder, is_near } = self.pending[index];
            if is_near { self.insert(subject, holder) } else { self.remove(subject, holder) }
        }
        self.pending.clear();
    }

    fn insert(&mut self, subject: Key, holder: Key) {
        if self.lists.len() <= place_of(subject) {
            self.lists.resize(place_of(subject) + 1, List::default());
        }
        let list = &mut self.lists[place_of(subject)];
        if let Some(free) = list.keys.get_mut(list.count as usize) {
            (*free, list.count) = (holder, list.count + 1);
        } else {
            let after = std::mem::replace(&mut list.spilled, holder);
            self.spilled.insert((subject, holder), [Key::null(), after]);
            self.spilled.get_mut(&(subject, after)).into_iter().for_each(|links| links[0] = holder);
        }
    }

    fn remove(&mut self, subject: Key, holder: Key) {
        let list = &mut self.lists[place_of(subject)];
        if let Some(at) = list.keys[..list.count as usize].iter().position(|key| *key == holder) {
            list.count -= 1;
            list.keys[at] = list.keys[list.count as usize];
            return;
        }
        let [before, after] = self.spilled.remove(&(subject, holder)).expect("each holder is listed");
        self.spilled.get_mut(&(subject, before)).map_or(&mut list.spilled, |links| &mut links[1]).clone_from(&after);
        self.spilled.get_mut(&(subject, after)).into_iter().for_each(|links| links[0] = before);
    }
}

impl Population {
    pub fn update_holders(&mut self) {
        let holders = &mut self.roster.holders;
        if !std::mem::replace(&mut holders.is_kept, true) {
            self.crowd.minds.iter().for_each(|mind| holders.note_all(mind, true));
        }
        holders.apply_pending();
    }
}
