//! Checks that no entry needs someone who has left by then.

use super::{Action, Scenario};
use crate::{
    Tick,
    diagnostic::{Place, Report, quoted, short},
};
use rustc_hash::FxHashMap;

pub(super) fn check(scenario: &Scenario, report: &mut Report) {
    let step = |at: f64| Tick::seconds(scenario.tick).ticks_in(at);
    // The step and the index of each first Leave. Those of a recording come and go by its own inputs.
    let mut departures = FxHashMap::<&str, (u64, usize)>::default();
    for (index, entry) in scenario.timeline.iter().enumerate() {
        if let Action::Leave(leave) = &entry.action
            && scenario.recorded_id(&leave.who).is_none()
        {
            let moment = (step(entry.at), index);
            departures.entry(&leave.who).and_modify(|first| *first = moment.min(*first)).or_insert(moment);
        }
    }
    for (index, entry) in scenario.timeline.iter().enumerate().filter(|_| !departures.is_empty()) {
        let (place, start) = (Place::root().key("timeline").index(index), (step(entry.at), index));
        let mut needs = |name: &str, moment: (u64, usize), place: Place, help: &str| {
            let left = departures.get(name).filter(|left| **left < moment);
            if let Some((_, leave)) = left {
                let at = short(scenario.timeline[*leave].at);
                report.error(place, format!("{} has left by then, at {at} s", quoted(name)), help);
            }
            left.is_some()
        };
        let help = "put this before the Leave; afterwards they can only be an actor, a target, a detail or `toward`";
        match &entry.action {
            Action::Event(event) => {
                for (index, name) in event.witnesses.iter().enumerate() {
                    needs(name, start, place.key("witnesses").index(index), "take them out of the witnesses");
                }
            }
            Action::Set(set) => _ = needs(&set.who, start, place.key("who"), help),
            Action::Tag(tag) => _ = needs(&tag.who, start, place.key("who"), help),
            Action::Leave(leave) => _ = needs(&leave.who, start, place.key("who"), "remove one of the two Leaves"),
            Action::Skip(_) => {}
            Action::Near(near) => {
                needs(&near.who, start, place.key("who"), help);
                needs(&near.subject, start, place.key("subject"), "remove this, since one who has left is near nobody");
            }
            Action::Expect(expect) => {
                // A claim that lasts is tested after each step's entries.
                let end = expect.until.map(step).filter(|end| *end > start.0);
                if let (false, Some(end)) = (needs(&expect.who, start, place.key("who"), help), end) {
                    needs(&expect.who, (end, usize::MAX), place.key("until"), "end it at least a step before that");
                }
            }
        }
    }
}
