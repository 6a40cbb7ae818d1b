//! What an event does, from its checks to the notices that it causes.

mod apply;
mod appraise;
mod backlog;
mod conditions;
mod deliver;
mod event;
mod history;
mod lines;
mod outbox;
mod resolve;
mod trigger_inputs;
mod triggers;
mod viewpoint;

pub(crate) use {
    appraise::*, backlog::*, conditions::*, deliver::*, resolve::*, trigger_inputs::*, triggers::*, viewpoint::*,
};
pub use {event::*, history::*, lines::*, outbox::*};
