//! Generates the random personalities of a survey.

use crate::{
    Error, Id, Tick, World,
    graph::{Archetype, Body, Range},
    lab::{CastMember, Scene},
};
use xxhash_rust::xxh3::{xxh3_64_with_seed, xxh3_128_with_seed};

/// Who takes part in a [`Survey`](super::Survey).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Population {
    /// The member of the cast whose place they take; by default the first. The others stay as written.
    pub who: Option<String>,
    /// How many there are; by default 10,000.
    pub people: usize,
    /// Decides their personalities.
    pub seed: u32,
    /// Whether every Trait that can be set and is not locked is drawn. By default they are like the member: they
    /// differ by its archetype's spread or, failing that, in the Traits that neither it nor its archetype gives.
    pub anyone: bool,
}

impl Default for Population {
    fn default() -> Self {
        Self { who: None, people: 10_000, seed: 0, anyone: false }
    }
}

#[derive(Debug)]
pub(super) struct People {
    pub who: String,
    pub position: usize,
    pub archetype: Option<String>,
    pub variations: Vec<Variation>,
}

#[derive(Debug)]
pub(super) struct Variation {
    pub node: String,
    /// It comes from the node's name, so that adding a Trait does not change the others' values.
    seed: u64,
    range: Range,
    /// The likeliest value.
    mode: f64,
    spread: Option<f64>,
    /// Values are rounded to multiples of 1 / `scale`, so that a person's scenario is easy to read.
    scale: f64,
}

impl People {
    pub fn new(scene: &Scene, population: &Population) -> Result<Self, Error> {
        let (graph, cast) = (scene.program().graph(), &scene.scenario().cast);
        let position = population.who.as_deref().map_or(Ok(0), |who| {
            cast.position(who)
                .ok_or_else(|| Error::unknown_with("character", who, cast.names(), "name one of the scenario's cast"))
        })?;
        let nobody = || Error::Unavailable("there is nobody to survey; add a character to the cast".into());
        let (who, member) = cast.at(position).ok_or_else(nobody)?;
        let archetype = member.archetype.as_ref().and_then(|name| graph.archetypes.get(name));
        let mut variations = match archetype.filter(|_| !population.anyone) {
            Some(archetype) => spreads(scene, member, archetype, population.seed)?,
            None => Vec::new(),
        };
        let spread_by = member.archetype.clone().filter(|_| !variations.is_empty());
        if variations.is_empty() {
            let profiles = [Some(&member.profile), archetype.map(|archetype| &archetype.profile)];
            let is_given = |name: &str| profiles.iter().flatten().any(|profile| profile.values.get(name).is_some());
            for (name, node) in graph.nodes().filter(|(name, node)| !node.locked && graph.is_settable(name)) {
                if let Body::Trait(level) = &node.body
                    && (population.anyone || !is_given(name))
                {
                    variations.push(Variation::new(name, level.range, level.value, None, population.seed));
                }
            }
        }
        Ok(Self { who: who.to_owned(), position, archetype: spread_by, variations })
    }

    pub fn values(&self, person: usize) -> impl Iterator<Item = (&str, f64)> {
        self.variations.iter().map(move |variation| (variation.node.as_str(), variation.value(person)))
    }
}

/// The archetype's spreads. As in a game, a value that the member gives itself is not spread.
fn spreads(scene: &Scene, member: &CastMember, archetype: &Archetype, seed: u32) -> Result<Vec<Variation>, Error> {
    let (program, own) = (scene.program(), &member.profile.values);
    // Where a dynamic node starts depends on the traits, so the middle of each spread is read from a character.
    let mut world = World::new(program.clone(), Tick::seconds(scene.scenario().tick))?;
    let values = archetype.profile.values.iter().chain(own.iter());
    let plain = values.fold(world.spawn(Id(0)), |spawn, (node, value)| spawn.with(node, *value as f32)).finish()?;
    let spreads = archetype.spread.iter().filter(|(node, spread)| **spread > 0.0 && own.get(node).is_none());
    let variation = |(node, spread): (&str, &f64)| {
        let range = program.graph().node(node).and_then(|node| node.range()).unwrap_or_default();
        Ok(Variation::new(node, range, world.get(plain, program.node(node)?)?.into(), Some(*spread), seed))
    };
    spreads.map(variation).collect()
}

impl Variation {
    fn new(node: &str, range: Range, mode: f64, spread: Option<f64>, seed: u32) -> Self {
        let scale = libm::pow(10.0, 3.0 - libm::log10(spread.unwrap_or(range.span())).floor().max(-20.0));
        let seed = xxh3_64_with_seed(node.as_bytes(), seed.into());
        Self { node: node.to_owned(), seed, range, mode, spread, scale }
    }

    pub fn value(&self, person: usize) -> f64 {
        let bits = xxh3_128_with_seed(&(person as u64).to_le_bytes(), self.seed);
        let mut even: [f64; 5] =
            std::array::from_fn(|index| ((bits >> (24 * index)) & 0xFF_FFFF) as f64 / 16_777_216.0);
        let value = if let Some(spread) = self.spread {
            self.mode + spread * (even[0] - even[1])
        } else {
            // The k-th smallest of five uniform draws has a bell curve whose peak is k quarters of the way up the
            // range. That is the PERT distribution.
            even.sort_unstable_by(f64::total_cmp);
            let place = 4.0 * (self.mode - self.range.low) / self.range.span();
            let below = (place as usize).min(3);
            let share = even[below] + (even[below + 1] - even[below]) * (place - below as f64);
            self.range.low + self.range.span() * share
        };
        self.range.clamp((value * self.scale).round() / self.scale) + 0.0
    }
}
