//! Work in slices between the page's frames. Threads would need headers that a plain file host does not send.

use super::page;
use affectgraph::lab::slices;
use std::{
    cell::{Cell, OnceCell},
    pin::pin,
    rc::Rc,
    time::Duration,
};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_time::Instant;

/// A turn lasts as long as the browser's did before it, within these bounds, so that slow drawing does not starve the work.
const SHORTEST_TURN: Duration = Duration::from_millis(8);
const LONGEST_TURN: Duration = Duration::from_millis(100);

thread_local! {
    /// When any task last gave the browser its turn.
    static YIELDED: Cell<Instant> = Cell::new(Instant::now());
}

/// Dropping it stops the work at the end of a slice.
pub struct Task<T>(Rc<OnceCell<Option<T>>>);

impl<T: 'static> Task<T> {
    pub fn start(work: impl AsyncFnOnce() -> Option<T> + 'static) -> Self {
        let outcome = Rc::new(OnceCell::new());
        let wanted = Rc::downgrade(&outcome);
        spawn_local(async move {
            let mut work = pin!(work());
            loop {
                YIELDED.set(Instant::now());
                _ = JsFuture::from(page::next_turn()).await;
                let (Some(outcome), began) = (wanted.upgrade(), Instant::now()) else { return };
                let turn = (began - YIELDED.get()).clamp(SHORTEST_TURN, LONGEST_TURN);
                while began.elapsed() < turn {
                    if let Some(result) = slices::advance(work.as_mut()) {
                        _ = outcome.set(result);
                        return;
                    }
                }
            }
        });
        Self(outcome)
    }

    pub fn is_finished(&self) -> bool {
        self.0.get().is_some()
    }

    /// There is none if the work gave up.
    pub fn result(self) -> Option<T> {
        Rc::into_inner(self.0)?.into_inner()?
    }
}
