//! What an event does, from its checks to the notices that it causes.

mod apply;
mod appraise;
mod conditions;
mod deliver;
mod event;
mod outbox;
mod resolve;
mod viewpoint;

pub(crate) use {appraise::*, deliver::*, resolve::*, viewpoint::*};
pub use {event::*, outbox::*};
