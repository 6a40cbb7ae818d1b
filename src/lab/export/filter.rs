//! Which nodes and characters a table or a picture shows.

use crate::NodeId;

/// Narrows a table or a picture of a trace. The default narrows nothing.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct TraceFilter {
    pub(super) nodes: Option<Vec<NodeId>>,
    cast: Option<Vec<usize>>,
}

impl TraceFilter {
    /// Only these nodes, in this order.
    pub fn nodes(self, nodes: impl IntoIterator<Item = NodeId>) -> Self {
        Self { nodes: Some(nodes.into_iter().collect()), ..self }
    }

    /// Only the characters at these positions in the cast, in this order.
    pub fn cast(self, cast: impl IntoIterator<Item = usize>) -> Self {
        Self { cast: Some(cast.into_iter().collect()), ..self }
    }

    pub(super) fn cast_among(&self, count: usize) -> Vec<usize> {
        let mut cast = self.cast.clone().unwrap_or_else(|| (0..count).collect());
        cast.retain(|who| *who < count);
        cast
    }
}
