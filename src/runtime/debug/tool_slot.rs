//! Room in a world for a tool that visits it.

use crate::runtime::{storage::roster::Handle, world::World};
use std::{any::Any, panic::AssertUnwindSafe};

/// A clone of a world has no guest.
#[derive(Default)]
pub(crate) struct ToolSlot {
    /// Wrapped, so that the feature takes no auto trait from `World`.
    state: AssertUnwindSafe<Option<Box<dyn Any + Send + Sync>>>,
    /// Who is watched for the guest alone.
    pub(crate) watched: Option<Handle>,
}

impl Clone for ToolSlot {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl ToolSlot {
    pub fn take<T: Any>(&mut self) -> Option<Box<T>> {
        self.state.take()?.downcast().ok()
    }

    pub fn keep(&mut self, state: Box<dyn Any + Send + Sync>) {
        *self.state = Some(state);
    }
}

impl World {
    /// Moves or ends the guest's watch, and leaves the game's own as they are.
    pub(crate) fn watch_for_guest(&mut self, who: Option<Handle>) {
        if let Some(before) = self.guest.watched.take_if(|before| Some(*before) != who) {
            self.unwatch(before);
        }
        if let Some(who) = who.filter(|who| self.watches.iter().all(|watch| watch.who != *who)) {
            self.guest.watched = self.begin_watch(who).ok().map(|()| who);
        }
    }
}
