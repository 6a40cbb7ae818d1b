//! Where a world keeps the server that lets the editor in.

use crate::runtime::Handle;
use std::panic::AssertUnwindSafe;

/// A clone of a world has an empty one.
#[derive(Default)]
pub(crate) struct EditorSlot {
    /// Wrapped, so that the feature takes no auto trait from `World`.
    pub server: AssertUnwindSafe<Option<Box<crate::attach::server::Server>>>,
    /// Who is watched for the tool alone.
    pub(crate) watched: Option<Handle>,
    /// The latest lines that the game has drained while the tool was looking.
    pub(crate) said: Option<std::collections::VecDeque<crate::attach::SaidLine>>,
}

impl Clone for EditorSlot {
    fn clone(&self) -> Self {
        Self::default()
    }
}
