//! What an event does, from its checks to the notices that it causes.

pub(crate) mod event;
pub(crate) mod feel;
pub(crate) mod occasion;
pub(crate) mod outbox;
