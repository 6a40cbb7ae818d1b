//! What an event does, from its checks to the notices that it causes.

pub(crate) mod appraise;
pub(crate) mod event;
pub(crate) mod outbox;
pub(crate) mod resolve;
