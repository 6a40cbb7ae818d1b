//! Who is near whom. Space is the game's, so it says.

use super::{Handle, World, mind::Near, queries::number, stored::Input};
use crate::{Error, compile::code::Limits};

pub(super) const NEARNESS: Limits = Limits { low: 0.0, high: 1.0 };

impl World {
    /// Sets how near a subject is to a character, from 0 (not at all) to 1. It is one-way, and holds until it is changed.
    pub fn set_nearness(&mut self, who: Handle, subject: Handle, nearness: f32) -> Result<(), Error> {
        let row = self.check_near(who, &[(subject, nearness)])?;
        if self.place_near(row, subject, NEARNESS.admit(nearness)) {
            self.note_input(|| Input::Near { who: who.id().0, subject: subject.id().0, nearness });
            self.near_changed(row);
        }
        Ok(())
    }

    /// Replaces everyone who is near a character. It costs little when nothing differs, so a game can
    /// pass the result of its spatial query each frame. Of two entries for one subject the last counts.
    pub fn set_neighbors(&mut self, who: Handle, neighbors: &[(Handle, f32)]) -> Result<(), Error> {
        let row = self.check_near(who, neighbors)?;
        let mut wanted = std::mem::take(&mut self.scratch.neighbors);
        wanted.extend(neighbors.iter().enumerate().map(|(index, (subject, _))| (subject.id(), usize::MAX - index)));
        wanted.sort_unstable();
        wanted.dedup_by_key(|(id, _)| *id);
        let (near, subjects) = (&mut self.crowd.minds[row].near, &mut self.roster.subjects);
        let before = near.len();
        near.retain(|near| {
            let stays = wanted.binary_search_by_key(&near.id, |(id, _)| *id).is_ok();
            if !stays {
                subjects[near.key].near_to.remove(near.listed_at as usize);
            }
            stays
        });
        let mut changed = near.len() != before;
        for (_, from_end) in wanted.drain(..) {
            let (subject, nearness) = neighbors[usize::MAX - from_end];
            changed |= self.place_near(row, subject, NEARNESS.admit(nearness));
        }
        self.scratch.neighbors = wanted;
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
        for (subject, nearness) in neighbors {
            self.roster.subject(*subject)?;
            number(*nearness, "the nearness")?;
        }
        self.roster.row(who)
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
                    Near { id: subject.id(), tags: record.other.tags, key: subject.key, nearness, listed_at },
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
        self.change(row, |character, setting, scratch| character.feelings_changed(setting, scratch));
        self.post();
    }
}
