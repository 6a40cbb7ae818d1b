//! `random()` and Lottery draws. The manual says only that they follow from the seed, so the hashes are the engine's.

use super::{Reference, appraisals::View, hearsay::Recalled};
use affectgraph::graph::{Body, EdgeKind, Link};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Where a formula of an option stands.
#[derive(Clone, Copy)]
pub struct Turn<'r> {
    pub choice: &'r str,
    pub option: &'r str,
    /// How many draws the option's earlier formulas have.
    pub earlier: usize,
    pub recalled: Option<Recalled<'r>>,
}

/// Where a formula of an event stands: the hash of its place, and the lists that it depends on.
#[derive(Clone, Copy, Default)]
pub struct Site(u64, u64);

impl Site {
    pub fn new(place: &str, lists: u64) -> Self {
        Self(xxh3_64(place.as_bytes()), lists)
    }
}

pub fn draws(text: &str) -> usize {
    text.matches("random()").count()
}

fn hash(words: &[u64], seed: u64) -> u64 {
    xxh3_64_with_seed(&Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes())), seed)
}

fn unit(bits: u64) -> f64 {
    (bits >> 40) as f64 / 16_777_216.0
}

fn salt(place: u64, position: usize) -> u64 {
    (place.wrapping_add(position as u64 + 1) as u32).into()
}

impl View<'_, '_> {
    pub fn random(&self, position: usize) -> f64 {
        let (world, Site(place, lists)) = (self.world, self.site);
        world.notes.used("random in an event", true);
        let first = hash(&[self.who, world.minds[&self.who].draws, salt(place, position)], world.seed);
        let listed = world.rules.lists.iter().zip(0..).filter(|(_, bit)| lists >> bit & 1 == 1);
        unit(listed.filter_map(|(list, _)| self.listed.get(list)).fold(first, |bits, id| hash(&[*id], bits)))
    }
}

impl Reference<'_> {
    pub(super) fn random_in_score(&self, who: u64, turn: Turn, subject: Option<u64>, position: usize) -> f64 {
        self.notes.used("random in a score", true);
        let option = xxh3_64_with_seed(turn.option.as_bytes(), xxh3_64(turn.choice.as_bytes()));
        let own = salt(xxh3_64(turn.option.as_bytes()), turn.earlier + position);
        let own = own + turn.recalled.map_or(0, |it| it.place << 40);
        let words = [who, self.turn_number(who, turn.choice), option.wrapping_add(own + 1), subject.unwrap_or(0)];
        unit(hash(&words, self.seed))
    }

    /// A Lottery's draw, from 0 to 1.
    pub(super) fn ticket(&self, who: u64, choice: &str) -> f64 {
        unit(hash(&[who, self.turn_number(who, choice), xxh3_64(choice.as_bytes()), 0], self.seed))
    }

    /// Whether a Stimulus reaches a `random()`, in an appraisal or in the `only` of a Push, a Relay or an Imprint.
    pub(super) fn can_draw(&self, stimulus: &str) -> bool {
        let (rules, graph) = (&self.rules, self.rules.graph);
        let reached: Vec<_> = graph.names().filter(|name| *name == stimulus || rules.reaches(stimulus, name)).collect();
        let mut links: Vec<Link> =
            graph.edges().filter(|link| link.edge.kind == EdgeKind::Push && reached.contains(&link.from)).collect();
        for kind in [EdgeKind::Relay, EdgeKind::Imprint] {
            let follows = |next: &Link| next.edge.kind == kind && links.iter().any(|link| link.to == next.from);
            links.extend(Vec::from_iter(graph.edges().filter(follows)));
        }
        reached.iter().any(|name| matches!(&rules.node(name).body, Body::Formula(formula) if draws(&formula.is) > 0))
            || links.iter().any(|link| link.edge.only.as_ref().is_some_and(|only| draws(only) > 0))
    }
}
