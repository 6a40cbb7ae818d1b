//! A list that is sorted by id, and is cut into pages once it is long, so that one entry comes or goes in constant time.

use crate::Id;

/// A page with more entries is split when one of them is to come or go. A list that is only replaced whole never is.
pub(crate) const PAGE_ENTRIES: usize = 128;

pub(crate) trait Page: Default {
    fn entries(&self) -> usize;
    /// Splits off the later half, and gives its first id.
    fn split(&mut self) -> (Id, Self);
    /// Becomes a copy, in the memory that it has.
    fn copy_from(&mut self, other: &Self);
}

/// Where the pages begin has no effect on any result.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pages<P> {
    pub first: P,
    /// Each with the least id that it may hold.
    #[expect(clippy::box_collection, reason = "most lists have none, and every mind has two lists")]
    later: Option<Box<Vec<(Id, P)>>>,
}

impl<P: Page> Pages<P> {
    #[inline]
    pub fn is_single(&self) -> bool {
        self.later.is_none()
    }

    #[inline]
    pub fn later(&self) -> &[(Id, P)] {
        self.later.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn iter(&self) -> impl Iterator<Item = &P> + Clone {
        [&self.first].into_iter().chain(self.later().iter().map(|(_, page)| page))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut P> {
        [&mut self.first]
            .into_iter()
            .chain(self.later.iter_mut().flat_map(|later| later.iter_mut()).map(|(_, page)| page))
    }

    /// How many later pages begin at or before an id.
    #[inline]
    fn place(&self, id: Id) -> usize {
        self.later.as_ref().map_or(0, |later| later.partition_point(|(least, _)| *least <= id))
    }

    /// The page that has an id, or would have it.
    #[inline]
    pub fn of(&self, id: Id) -> &P {
        self.place(id).checked_sub(1).map_or(&self.first, |place| &self.later()[place].1)
    }

    #[inline]
    pub fn of_mut(&mut self, id: Id) -> &mut P {
        match (self.place(id).checked_sub(1), &mut self.later) {
            (Some(place), Some(later)) => &mut later[place].1,
            _ => &mut self.first,
        }
    }

    /// The same, and short enough to insert into or to remove from.
    #[inline]
    pub fn shortened(&mut self, id: Id) -> &mut P {
        while self.of(id).entries() > PAGE_ENTRIES {
            self.split(id);
        }
        self.of_mut(id)
    }

    #[cold]
    fn split(&mut self, id: Id) {
        let (place, half) = (self.place(id), self.of_mut(id).split());
        // Ids may rise for ever, and leave the pages behind them empty.
        let later = self.later.get_or_insert_default();
        later.insert(place, half);
        if later.len() == later.capacity() {
            later.retain(|(_, page)| page.entries() > 0);
            later.reserve(later.len() / 2);
        }
    }

    /// Drops all pages but the first, for the caller to refill that.
    #[inline]
    pub fn single(&mut self) -> &mut P {
        self.later = None;
        &mut self.first
    }

    /// Becomes a copy, in the memory that it has.
    pub fn copy_from(&mut self, other: &Self) {
        if other.is_single() {
            return self.single().copy_from(&other.first);
        }
        self.first.copy_from(&other.first);
        let later = self.later.get_or_insert_default();
        later.resize_with(other.later().len(), || (Id(0), P::default()));
        for (own, (least, page)) in later.iter_mut().zip(other.later()) {
            own.0 = *least;
            own.1.copy_from(page);
        }
    }
}
