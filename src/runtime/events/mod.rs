//! What an event does, from its checks to the notices that it causes.

pub(crate) mod apply;
pub(crate) mod appraise;
pub(crate) mod conditions;
pub(crate) mod deliver;
pub(crate) mod event;
pub(crate) mod outbox;
pub(crate) mod resolve;
pub(crate) mod viewpoint;
