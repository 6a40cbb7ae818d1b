//! What has lately been said and done, for the screen to show.

use super::words;
use crate::village::{Deed, Happening, RESIDENTS, Village};
use affectgraph::{Error, Id, Pick};
use std::collections::VecDeque;

/// The most entries that the log keeps.
const KEPT: usize = 60;

#[derive(Default)]
pub struct Chronicle {
    /// The newest first, each with who said it to whom. An entry without that tells of the player.
    pub log: VecDeque<(Option<String>, String)>,
    /// The player's latest deed, and its step.
    pub deed: Option<(Deed, u64)>,
    /// Each villager's latest change of opinion, and its step.
    pub changes: [Option<(f32, u64)>; RESIDENTS.len()],
    opinions: [f32; RESIDENTS.len()],
    /// Each villager's latest line in each of `Ids::voices`, with the step at which its pick began.
    lines: [[Option<(String, u64)>; 3]; RESIDENTS.len()],
}

impl Chronicle {
    /// Call it after each step.
    pub fn follow(&mut self, village: &Village, happenings: Vec<Happening>) -> Result<(), Error> {
        let now = village.world.ticks();
        for happening in happenings {
            match happening {
                Happening::Done(deed, seen_by) => {
                    self.deed = Some((deed, now));
                    self.narrate(words::report(deed, &seen_by));
                }
                Happening::Said { who, choice, text } => {
                    let Some(voice) = village.ids.voices.iter().position(|voice| *voice == choice) else { continue };
                    let Pick { tick: began, subject, .. } =
                        village.world.pick(village.villagers[who].body.handle, choice)?;
                    self.lines[who][voice] = Some((text.clone(), began));
                    // Greetings would crowd out the news.
                    if choice != village.ids.greeting {
                        let listener = subject.and_then(|id| RESIDENTS.get(id.0 as usize)).map_or("you", |it| it.name);
                        self.add(Some(format!("{} to {listener}", RESIDENTS[who].name)), text);
                    }
                }
            }
        }
        for (who, before) in self.opinions.iter_mut().enumerate() {
            let opinion = village.opinion(who)?;
            let change = opinion - std::mem::replace(before, opinion);
            if change.abs() >= 0.5 {
                self.changes[who] = Some((change, now));
            }
        }
        Ok(())
    }

    pub fn narrate(&mut self, text: String) {
        self.add(None, text);
    }

    /// What a villager is saying now, and to whom. A line lasts as long as the pick that drew it.
    pub fn speech(&self, village: &Village, who: usize) -> Result<Option<(&str, Option<Id>)>, Error> {
        for (voice, line) in village.ids.voices.into_iter().zip(&self.lines[who]) {
            let Pick { tick, subject, .. } = village.world.pick(village.villagers[who].body.handle, voice)?;
            if let Some((text, _)) = line.as_ref().filter(|(_, began)| *began == tick) {
                return Ok(Some((text, subject)));
            }
        }
        Ok(None)
    }

    fn add(&mut self, speaker: Option<String>, text: String) {
        self.log.push_front((speaker, text));
        self.log.truncate(KEPT);
    }
}
