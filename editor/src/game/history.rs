//! The chosen character's latest values, for plots and sparklines.

use super::RunningGame;
use affectgraph::attach::RemoteCharacter;
use std::collections::VecDeque;

/// How much is kept, in the game's time.
pub const KEPT_SECONDS: f64 = 60.0;
const SAMPLE_SECONDS: f64 = 0.05;
/// A game whose time runs fast keeps this many samples, however long they span.
const FEWEST_SAMPLES: usize = 300;
const MOST_VALUES: usize = 8 << 20;

/// Each sample's tick count and values, the oldest first.
#[derive(Default)]
pub struct History(VecDeque<(u64, Box<[f32]>)>);

impl History {
    pub fn note(&mut self, character: &RemoteCharacter) {
        let (now, samples) = (character.ticks(), &mut self.0);
        let age = |(then, _): &(u64, _)| (now as f64 - *then as f64) * character.tick_length().as_seconds();
        match samples.back().map(age) {
            // The game has loaded a save.
            Some(..0.0) => samples.clear(),
            Some(..SAMPLE_SECONDS) => return,
            _ => {}
        }
        samples.push_back((now, character.values().into()));
        while samples.len() * character.values().len() > MOST_VALUES
            || samples.len() > FEWEST_SAMPLES && age(&samples[0]) > KEPT_SECONDS
        {
            samples.pop_front();
        }
    }
}

impl RunningGame {
    /// A node's tick counts and values, from now backward.
    pub fn past<'a>(&'a self, node: &str) -> impl DoubleEndedIterator<Item = (u64, f32)> + use<'a> {
        let position = self.running.as_ref().and_then(|running| running.graph().position(node));
        self.history.0.iter().rev().filter_map(move |(ticks, values)| Some((*ticks, *values.get(position?)?)))
    }

    /// The game's tick count, and the number of ticks in `seconds`.
    pub fn span(&self, seconds: f64) -> (u64, u64) {
        self.character.as_ref().map_or((0, 2), |it| (it.ticks(), it.tick_length().ticks_in(seconds).max(2)))
    }

    /// The stimuli that reached the character lately, each with the seconds since, latest first.
    pub fn recent_events(&self, seconds: f64) -> Vec<(&str, f64)> {
        let Some(character) = &self.character else { return Vec::new() };
        let ago = |tick| character.ticks().saturating_sub(tick) as f64 * character.tick_length().as_seconds();
        let events = character.events().map(|(stimulus, tick)| (stimulus, ago(tick)));
        let mut events: Vec<_> = events.filter(|(_, ago)| *ago < seconds).collect();
        events.sort_by(|a, b| a.1.total_cmp(&b.1));
        events
    }
}
