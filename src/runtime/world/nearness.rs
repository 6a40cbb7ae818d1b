//! Who is near whom. Space is the game's, so it says.

use super::{World, queries::number};
use crate::{
    Error,
    compile::code::Limits,
    runtime::{
        persist::stored::RecordedCall,
        storage::{
            mind::{Mind, Neighbor, joined},
            prefetch::fetch,
            roster::{Handle, Key, Subject},
        },
    },
};
use slotmap::SlotMap;
use std::hint::black_box;

pub(crate) const NEARNESS: Limits = Limits { low: 0.0, high: 1.0 };

impl World {
    /// Sets how near a subject is to a character, from 0 (not at all) to 1. It is one-way, and holds until it is changed.
    pub fn set_nearness(&mut self, who: Handle, subject: Handle, nearness: f32) -> Result<(), Error> {
        let row = self.check_near(who, &[(subject, nearness)])?;
        if self.place_near(row, subject, NEARNESS.sanitize(nearness)) {
            self.note_input(|| RecordedCall::Near { who: who.id().0, subject: subject.id().0, nearness });
            self.near_changed(row);
        }
        Ok(())
    }

    /// Replaces everyone who is near a character. It costs little when nothing differs, so a game can
    /// pass the result of its spatial query each frame. Of two entries for one subject the last counts.
    pub fn set_neighbors(&mut self, who: Handle, neighbors: &[(Handle, f32)]) -> Result<(), Error> {
        let row = self.check_near(who, neighbors)?;
        let (mind, subjects, wanted) =
            (&mut self.crowd.minds[row], &mut self.roster.subjects, &mut self.scratch.neighbors);
        fetch(&mind.near[..]);
        wanted.clear();
        wanted.extend(neighbors.iter().zip(0..).map(|((subject, nearness), place)| Neighbor {
            id: subject.id(),
            tags: subjects[subject.key].other.tags,
            key: subject.key,
            nearness: NEARNESS.sanitize(*nearness),
            // Until it is listed, this makes the last of two entries sort first.
            listed_at: u32::MAX - place,
        }));
        wanted.sort_unstable_by_key(|near| joined(near.id.0, near.listed_at.into()));
        wanted.dedup_by_key(|near| near.id);
        wanted.retain(|near| near.nearness > 0.0);
        let changed = if wanted.iter().map(|near| near.id).eq(mind.near.iter().map(|near| near.id)) {
            let pairs = mind.near.iter_mut().zip(wanted);
            pairs.fold(false, |changed, (old, new)| {
                changed | (std::mem::replace(&mut old.nearness, new.nearness) != new.nearness)
            })
        } else {
            fetch(&mind.feelings[..]);
            relist(mind, wanted, subjects);
            true
        };
        if changed {
            self.note_neighbors(row);
            self.near_changed(row);
        }
        Ok(())
    }

    /// Everyone who is near a character, in order of id.
    pub fn neighbors(&self, who: Handle) -> Result<impl ExactSizeIterator<Item = (Handle, f32)>, Error> {
        let near = &self.crowd.minds[self.roster.row(who)?].near;
        Ok(near.iter().map(|near| (self.roster.handle(near.id, near.key), near.nearness)))
    }

    fn check_near(&self, who: Handle, neighbors: &[(Handle, f32)]) -> Result<usize, Error> {
        let row = self.roster.row(who)?;
        fetch(&self.crowd.minds[row]);
        for (subject, nearness) in neighbors {
            self.roster.subject(*subject)?;
            number(*nearness, "the nearness")?;
        }
        Ok(row)
    }

    /// Returns whether anything changed.
    fn place_near(&mut self, row: usize, subject: Handle, nearness: f32) -> bool {
        let (mind, record) = (&mut self.crowd.minds[row], &mut self.roster.subjects[subject.key]);
        match (mind.find_near(subject.id()), nearness > 0.0) {
            (Ok(index), true) => return std::mem::replace(&mut mind.near[index].nearness, nearness) != nearness,
            (Ok(index), false) => drop(record.near_to.remove(mind.near.remove(index).listed_at as usize)),
            (Err(index), true) => {
                let listed_at = record.near_to.insert(mind.key) as u32;
                mind.near.insert(
                    index,
                    Neighbor { id: subject.id(), tags: record.other.tags, key: subject.key, nearness, listed_at },
                );
            }
            (Err(_), false) => return false,
        }
        true
    }

    fn near_changed(&mut self, row: usize) {
        if self.is_watching() {
            self.mirror_nearness(row);
        }
        self.change(row, |character, context, scratch| character.feelings_changed(context, scratch));
        self.post();
    }
}

/// Puts `wanted`, which is sorted, in the place of a character's neighbours, and tells those who come and go.
fn relist(mind: &mut Mind, wanted: &mut [Neighbor], subjects: &mut SlotMap<Key, Subject>) {
    // In a large crowd each of these lists is a cache miss. In loops this short, the CPU waits for them all at once.
    for near in &mind.near {
        black_box(subjects[near.key].near_to.contains(near.listed_at as usize));
    }
    for near in &*wanted {
        let near_to = &subjects[near.key].near_to;
        black_box(near_to.contains(near_to.vacant_key()));
    }
    let mut former = mind.near.iter().peekable();
    for near in &mut *wanted {
        while let Some(gone) = former.next_if(|old| old.id < near.id) {
            subjects[gone.key].near_to.remove(gone.listed_at as usize);
        }
        near.listed_at = match former.next_if(|old| old.id == near.id) {
            Some(old) => old.listed_at,
            None => subjects[near.key].near_to.insert(mind.key) as u32,
        };
    }
    former.for_each(|gone| _ = subjects[gone.key].near_to.remove(gone.listed_at as usize));
    mind.near.clear();
    mind.near.extend_from_slice(wanted);
}
