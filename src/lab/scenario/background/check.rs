//! Checks a background, so that whatever it draws is a sound entry.

use super::{RandomDetail, RandomEvent, RandomNumber, Rooms};
use crate::{
    diagnostic::{Place, Report, quoted, short},
    lab::{
        EventEntry, Given, Scenario,
        scenario::check::{Check, nearness, subject},
    },
    limits,
};
use rustc_hash::FxHashSet;

pub(in crate::lab::scenario) fn check(check: &mut Check) {
    let (scenario, place) = (check.scenario, Place::root().key("background"));
    scenario.background.rooms.iter().for_each(|it| rooms(scenario, it, &place.key("rooms"), check.report));
    for (index, it) in scenario.background.events.iter().enumerate() {
        event(check, it, &place.key("events").index(index));
    }
    if !check.report.failed() && size(scenario) > limits::DRAWN_ENTRIES as f64 {
        let message = format!("this background may draw more than {} entries", limits::DRAWN_ENTRIES);
        check.report.error(place, message, "make an `every` longer, the rooms smaller or the run shorter");
    }
}

fn rooms(scenario: &Scenario, rooms: &Rooms, place: &Place, report: &mut Report) {
    if rooms.size == 0 {
        report.error(place.key("size"), "a room cannot hold 0 characters", "write how many share one, such as 4");
    }
    interval(rooms.every, place, "write the seconds between two shuffles, such as 300", report);
    nearness(rooms.nearness, place.key("nearness"), report);
    let mut listed = FxHashSet::default();
    for (index, name) in rooms.things.iter().enumerate() {
        let place = place.key("things").index(index);
        if scenario.cast.get(name).is_some() {
            let message = format!("{} is a character, not a thing", quoted(name));
            report.error(place, message, "take it out, since all of the cast are given rooms");
        } else if scenario.things.get(name).is_none() {
            report.unknown(place, "thing", name, scenario.things.names(), "add it to the scenario's `things`");
        } else if !listed.insert(name) {
            report.error(place, format!("{} is listed twice", quoted(name)), "remove one of the two");
        }
    }
}

fn event(check: &mut Check, event: &RandomEvent, place: &Place) {
    interval(event.every, place, "write the mean of the seconds between two, such as 60", check.report);
    range(event.intensity, place.key("intensity"), check.report);
    // One event that could be drawn is checked as an entry is, and then what else could be drawn in its place.
    let mut example =
        EventEntry { stimulus: event.stimulus.clone(), intensity: event.intensity.low, ..EventEntry::default() };
    for (name, detail) in event.details.iter() {
        let place = place.key("details").key(name);
        let given = match detail {
            RandomDetail::Number(number) => {
                range(*number, place, check.report);
                Given::Number(number.low)
            }
            RandomDetail::OneOf(names) if names.is_empty() => {
                check.report.error(place, "there is nothing to draw from", "list at least one character or thing");
                check.report.unreadable.insert(name.to_owned());
                continue;
            }
            RandomDetail::OneOf(names) => {
                for (index, name) in names.iter().enumerate().skip(1) {
                    subject(check.scenario, name, place.index(index), check.report);
                }
                Given::Subjects(names[..1].to_vec())
            }
        };
        example.details.insert(name, given);
    }
    check.event(&example, place);
    let is_alone = check.scenario.background.rooms.as_ref().is_some_and(|rooms| rooms.size == 1);
    if event.actor && (is_alone || check.scenario.cast.len() == 1) {
        let help = "remove `actor`, or let two or more of the cast share a room";
        check.report.error(place.key("actor"), "everyone is alone, so nobody can do this", help);
    }
}

fn interval(every: f64, place: &Place, help: &str, report: &mut Report) {
    if report.number(|| place.key("every"), every) && every <= 0.0 {
        report.error(place.key("every"), format!("nothing can happen every {} s", short(every)), help);
    }
}

fn range(number: RandomNumber, place: Place, report: &mut Report) {
    if number.low != number.high && report.number(|| place.clone(), number.high) && number.low > number.high {
        report.error(place, "no value lies between these", "put the smaller number first");
    }
}

/// About how many entries are drawn, with each witness and detail counted as one. It does not depend on the seed.
fn size(scenario: &Scenario) -> f64 {
    let (cast, rooms) = (scenario.cast.len(), scenario.background.rooms.as_ref());
    let room = cast.div_ceil(rooms.map_or(1, |rooms| rooms.count(cast))) as f64;
    // At a shuffle each pair of the old rooms may part, and each pair of the new ones may meet.
    let nears = rooms.map_or(0.0, |rooms| {
        let shuffles = (scenario.duration / rooms.every).ceil().max(1.0);
        (2.0 * shuffles - 1.0) * ((cast + rooms.things.len()) as f64 * room).max(1.0)
    });
    let events = scenario.background.events.iter().map(|event| {
        let parts = 1.0 + event.details.len() as f64 + if event.witnesses { room } else { 0.0 };
        cast as f64 * (scenario.duration / event.every).max(1.0) * parts
    });
    nears + events.sum::<f64>()
}
