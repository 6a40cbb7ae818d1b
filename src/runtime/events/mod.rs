//! What an event does, from its checks to the notices that it causes.

mod apply;
mod appraise;
mod conditions;
mod deliver;
mod event;
mod outbox;
mod resolve;
mod triggers;
mod viewpoint;

pub(crate) use {appraise::*, conditions::*, deliver::*, resolve::*, triggers::*, viewpoint::*};
pub use {event::*, outbox::*};
