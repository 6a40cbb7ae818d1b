//! Watching a character, and asking where its values come from.

use crate::{
    nodes::AgNode,
    pointers::*,
    status::*,
    subjects::AgSubject,
    world::{AgWorld, Hosted, change, read},
};
use affectgraph::{Cause, Origin};

/// One of the AG_ORIGIN values.
pub type AgOrigin = u32;

/// One event of the Stimulus in `node`.
pub const AG_ORIGIN_EVENT: AgOrigin = 1;
/// What all events of the Stimulus in `node` do together, less what is listed for single ones.
pub const AG_ORIGIN_OTHER_EVENTS: AgOrigin = 2;
/// That `subject` is near, or has been.
pub const AG_ORIGIN_NEARBY: AgOrigin = 3;
/// That the Signal in `node` is not 0, or has not always been.
pub const AG_ORIGIN_SIGNAL: AgOrigin = 4;
/// The writes to `node`, which is no Signal.
pub const AG_ORIGIN_SET: AgOrigin = 5;
/// What the character felt and had learned when the watch began.
pub const AG_ORIGIN_START: AgOrigin = 6;

/// An origin, with its part in a value. The fields that do not apply to it are zeros.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AgCause {
    pub origin: AgOrigin,
    /// 1 if the Stimulus's `when` started the event.
    pub triggered: u32,
    /// What the value would lose without it.
    pub amount: f64,
    pub node: AgNode,
    /// Who or what is near.
    pub subject: AgSubject,
    /// The world's tick count when the event was sent or told.
    pub tick: u64,
    /// Tells the event from others of the same watch. Later ones have higher numbers.
    pub number: u64,
    /// What ag_send_with_note was given.
    pub note: u64,
    pub actor: AgSubject,
    pub target: AgSubject,
    /// Who told the character of the event, if it was not there.
    pub teller: AgSubject,
    /// The actor's Choice that performed the event, unless the game sent it.
    pub choice: AgNode,
    pub reserved: [u64; 1],
}

/// Begins to keep track of where a character's values come from, and of its decisions. It costs about as much as 64
/// more characters, and changes no value, notice or digest.
#[unsafe(no_mangle)]
pub extern "C" fn ag_watch(world: AgWorld, who: AgSubject) -> AgStatus {
    change(world, |Hosted { world, .. }| Ok(world.watch(who.within(world)?)?))
}

/// Ends a watch, if there is one. Despawning does so too.
#[unsafe(no_mangle)]
pub extern "C" fn ag_unwatch(world: AgWorld, who: AgSubject) -> AgStatus {
    change(world, |Hosted { world, .. }| who.within(world).map(|who| world.unwatch(who)))
}

/// Where a watched character's value toward a subject comes from, or the node's own value if `toward` is nobody. The
/// largest cause comes first. The amounts and the `remainder` add up to `value`, and those two are optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_explain(
    world: AgWorld,
    who: AgSubject,
    node: AgNode,
    toward: AgSubject,
    value: Option<&mut f32>,
    remainder: Option<&mut f64>,
    items: *mut AgCause,
    capacity: usize,
    count: Option<&mut usize>,
) -> AgStatus {
    read(world, |hosted @ Hosted { world, catalog, .. }| {
        let (who, node) = (who.within(world)?, catalog.value(node)?);
        let found = match toward.optional_id(world)? {
            Some(id) => world.explain_feeling(who, node, id)?,
            None => world.explain(who, node)?,
        };
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_list(found.causes.iter().map(|cause| translate(*cause, hosted)), items, capacity, count) }?;
        give(found.value, value);
        give(found.remainder, remainder);
        Ok(())
    })
}

fn translate(Cause { origin, amount, .. }: Cause, Hosted { world, catalog, .. }: &Hosted) -> AgCause {
    let plain = |origin, node| AgCause { origin, amount, node, ..AgCause::default() };
    match origin {
        Origin::Event { stimulus, tick, number, note, actor, target, choice, triggered, teller, .. } => {
            let [actor, target, teller] = [actor, target, teller].map(|id| AgSubject::of(id, world));
            let (choice, triggered) = (choice.map_or(0, |choice| catalog.of_value(choice)), triggered.into());
            let event = plain(AG_ORIGIN_EVENT, catalog.of_stimulus(stimulus));
            AgCause { triggered, tick, number, note, actor, target, teller, choice, ..event }
        }
        Origin::OtherEvents(stimulus) => plain(AG_ORIGIN_OTHER_EVENTS, catalog.of_stimulus(stimulus)),
        Origin::Nearby(id) => AgCause { subject: AgSubject::of(Some(id), world), ..plain(AG_ORIGIN_NEARBY, 0) },
        Origin::Signal(node) => plain(AG_ORIGIN_SIGNAL, catalog.of_value(node)),
        Origin::Set(node) => plain(AG_ORIGIN_SET, catalog.of_value(node)),
        Origin::Start => plain(AG_ORIGIN_START, 0),
        _ => plain(0, 0),
    }
}
