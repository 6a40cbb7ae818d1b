//! Owns what C holds handles to. Slots never move and each has its own lock, so using one takes no shared lock.

use crate::status::*;
use std::sync::{Mutex, OnceLock, PoisonError, RwLock};

const PAGE: usize = 256;
const PAGES: usize = 4096;

/// A handle is a kind's byte, a generation and a slot's index, from the high bits down.
const INDEX_BITS: u32 = (PAGE * PAGES).ilog2();
const KIND_SHIFT: u32 = 56;

pub(crate) struct Registry<T> {
    kind: u8,
    noun: &'static str,
    pages: [OnceLock<Box<[Slot<T>]>>; PAGES],
    vacancies: Mutex<Vacancies>,
}

/// Aligned so that threads on different worlds share no cache line.
#[repr(align(128))]
struct Slot<T>(RwLock<Occupant<T>>);

struct Occupant<T> {
    handle: u64,
    value: Option<Box<T>>,
}

struct Vacancies {
    /// The next handle of each freed slot.
    freed: Vec<u64>,
    slots_used: usize,
}

impl<T> Registry<T> {
    pub const fn new(kind: u8, noun: &'static str) -> Self {
        let vacancies = Mutex::new(Vacancies { freed: Vec::new(), slots_used: 0 });
        Self { kind, noun, pages: [const { OnceLock::new() }; PAGES], vacancies }
    }

    pub fn insert(&self, value: T) -> Result<u64> {
        let handle = self.vacancy()?;
        let empty = |_| Slot(RwLock::new(Occupant { handle: 0, value: None }));
        let page = self.pages[index(handle) / PAGE].get_or_init(|| (0..PAGE).map(empty).collect());
        *page[index(handle) % PAGE].0.write().unwrap_or_else(PoisonError::into_inner) =
            Occupant { handle, value: Some(Box::new(value)) };
        Ok(handle)
    }

    /// It waits for calls that are using the value, and takes a poisoned one too.
    pub fn remove(&self, handle: u64) -> Result {
        let slot = self.slot(handle)?;
        let mut occupant = slot.write().unwrap_or_else(PoisonError::into_inner);
        if occupant.handle != handle {
            return Err(self.stale(handle));
        }
        let value = occupant.value.take();
        occupant.handle = 0;
        slot.clear_poison();
        drop(occupant);
        // A slot that has run out of generations is retired, so that no handle is given out twice.
        let next = handle + (1 << INDEX_BITS);
        if next >> KIND_SHIFT == u64::from(self.kind) {
            self.vacancies.lock().unwrap_or_else(PoisonError::into_inner).freed.push(next);
        }
        drop(value);
        Ok(())
    }

    #[inline]
    pub fn read<R>(&self, handle: u64, work: impl FnOnce(&T) -> Result<R>) -> Result<R> {
        let occupant = self.slot(handle)?.read().map_err(|held| self.poisoned(handle, held.get_ref()))?;
        work(occupant.value.as_deref().filter(|_| occupant.handle == handle).ok_or_else(|| self.stale(handle))?)
    }

    #[inline]
    pub fn write<R>(&self, handle: u64, work: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
        let mut occupant = self.slot(handle)?.write().map_err(|held| self.poisoned(handle, held.get_ref()))?;
        let is_current = occupant.handle == handle;
        work(occupant.value.as_deref_mut().filter(|_| is_current).ok_or_else(|| self.stale(handle))?)
    }

    /// [`write`](Self::write) for several different handles at once. `work` gets their values in the same order.
    pub fn write_all<R>(
        &self,
        handles: impl Iterator<Item = u64>,
        work: impl FnOnce(&mut [&mut T]) -> Result<R>,
    ) -> Result<R> {
        // Every thread locks in one order, so that none waits for another for ever.
        let mut order: Vec<(usize, u64)> = handles.enumerate().collect();
        order.sort_unstable_by_key(|(_, handle)| index(*handle));
        let mut held = Vec::with_capacity(order.len());
        for (place, handle) in order {
            let slot = self.slot(handle)?;
            // Of two handles to one slot, one is stale.
            if held.last().is_some_and(|(_, last, _)| index(*last) == index(handle)) {
                return Err(self.stale(handle));
            }
            let occupant = slot.write().map_err(|held| self.poisoned(handle, held.get_ref()))?;
            if occupant.handle != handle {
                return Err(self.stale(handle));
            }
            held.push((place, handle, occupant));
        }
        held.sort_unstable_by_key(|(place, ..)| *place);
        work(&mut Vec::from_iter(held.iter_mut().filter_map(|(.., occupant)| occupant.value.as_deref_mut())))
    }

    fn vacancy(&self) -> Result<u64> {
        let mut vacancies = self.vacancies.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(handle) = vacancies.freed.pop() {
            return Ok(handle);
        }
        if vacancies.slots_used == PAGE * PAGES {
            let message = format!("{} {}s exist already; free those that are done with", PAGE * PAGES, self.noun);
            return Err(Failure::new(AG_ERROR_FULL, message));
        }
        vacancies.slots_used += 1;
        Ok(u64::from(self.kind) << KIND_SHIFT | (vacancies.slots_used - 1) as u64)
    }

    #[inline]
    fn slot(&self, handle: u64) -> Result<&RwLock<Occupant<T>>> {
        match self.pages[index(handle) / PAGE].get() {
            Some(page) if handle >> KIND_SHIFT == u64::from(self.kind) => Ok(&page[index(handle) % PAGE].0),
            _ => Err(self.stale(handle)),
        }
    }

    #[cold]
    fn stale(&self, handle: u64) -> Failure {
        let noun = self.noun;
        if handle == 0 {
            Failure::new(AG_ERROR_NULL, format!("the {noun} is 0; check the status of the call that was to make it"))
        } else if handle >> KIND_SHIFT == u64::from(self.kind) {
            Failure::new(AG_ERROR_STALE, format!("this {noun} has been freed"))
        } else {
            Failure::new(AG_ERROR_STALE, format!("this handle is not a {noun}'s; check the order of the arguments"))
        }
    }

    #[cold]
    fn poisoned(&self, handle: u64, occupant: &Occupant<T>) -> Failure {
        if occupant.handle != handle {
            return self.stale(handle);
        }
        let message = format!("an earlier call panicked in this {}; free it, and go on from a snapshot", self.noun);
        Failure::new(AG_ERROR_POISONED, message)
    }
}

fn index(handle: u64) -> usize {
    (handle % (1 << INDEX_BITS)) as usize
}
