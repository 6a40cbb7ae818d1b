//! A block's neighbours as columns, for totals that read other minds in every tick. Reading them from each mind's own
//! list would take several times the memory traffic.

use super::{LANES, Mind, place_of};

/// So that one hub does not cost its whole block as much. Later neighbours are read from the lists.
const MOST_TURNS: usize = 32;

/// Each character's nth neighbour. One who has no such neighbour has a nearness of 0.
#[derive(Clone, Debug)]
pub(crate) struct NearTurn<const N: usize> {
    pub places: [u32; N],
    pub nearness: [f32; N],
}

impl<const N: usize> NearTurn<N> {
    const NOBODY: Self = Self { places: [0; N], nearness: [0.0; N] };

    #[inline(always)]
    pub fn of(minds: &[Mind], turn: usize) -> Self {
        let mut this = Self::NOBODY;
        for (lane, mind) in minds.iter().enumerate().take(N) {
            if let Some(near) = mind.near.nth(turn) {
                (this.places[lane], this.nearness[lane]) = (place_of(near.key) as u32, near.nearness);
            }
        }
        this
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct NearColumns {
    /// Each character's own place.
    pub places: Vec<u32>,
    pub turns: Vec<NearTurn<LANES>>,
    /// The most neighbours that any of them has.
    pub most: usize,
}

impl NearColumns {
    /// It fills only `places`, unless `with_turns`.
    pub fn fill(&mut self, minds: &[Mind], with_turns: bool) {
        self.places.clear();
        self.places.extend(minds.iter().map(|mind| place_of(mind.key) as u32));
        self.turns.clear();
        self.most = most_neighbors(minds);
        self.turns.resize(if with_turns { self.most.min(MOST_TURNS) } else { 0 }, NearTurn::NOBODY);
        for (lane, mind) in minds.iter().enumerate().take(LANES) {
            for (turn, near) in self.turns.iter_mut().zip(mind.near.iter()) {
                (turn.places[lane], turn.nearness[lane]) = (place_of(near.key) as u32, near.nearness);
            }
        }
    }
}

#[inline]
pub(crate) fn most_neighbors(minds: &[Mind]) -> usize {
    minds.iter().map(|mind| mind.near.len()).max().unwrap_or(0)
}

/// The first turns of some characters and how many they have in all, where those are at hand as columns.
pub(crate) type NearTurns<'a, const N: usize> = Option<(&'a [NearTurn<N>], usize)>;
