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
    /// How many notices were searched for lines, counted from the first that was dropped or still waits.
    pub(crate) notices_seen: u64,
    /// The latest lines that were said while the tool was looking.
    pub(crate) said: Option<std::collections::VecDeque<crate::attach::SaidLine>>,
}

impl Clone for EditorSlot {
    fn clone(&self) -> Self {
        Self::default()
    }
}
