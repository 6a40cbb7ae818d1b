//! Checks the sets and rules of a Fuzzy node.

use crate::{
    diagnostic::{Place, Report, quoted},
    graph::{Fuzzy, FuzzySet, Graph, Table},
    limits,
};

pub(super) fn fuzzy(graph: &Graph, fuzzy: &Fuzzy, place: &Place, report: &mut Report) {
    if !(1..=limits::FUZZY_SETS).contains(&fuzzy.inputs.len()) {
        let message = format!("a Fuzzy node reads from 1 to {} nodes", limits::FUZZY_SETS);
        report.error(place.key("inputs"), message, "name them, each with its sets");
    }
    for (name, own) in fuzzy.inputs.iter() {
        let place = place.key("inputs").key(name);
        let kind = super::node(graph, name, || place.name(), report).map(|node| node.kind());
        if let Some(kind) = kind.filter(|kind| kind.has_states()) {
            let message = format!("{} is a {kind}, which holds no number", quoted(name));
            report.error(place.name(), message, "name a node with a value");
        }
        sets(own, &place, report);
    }
    sets(&fuzzy.sets, &place.key("sets"), report);
    for (index, rule) in fuzzy.rules.iter().enumerate() {
        let place = place.key("rules").index(index);
        if fuzzy.sets.get(&rule.then).is_none() {
            report.unknown(place.key("then"), "set", &rule.then, fuzzy.sets.names(), "add it to this node's `sets`");
        }
        for (input, set) in rule.when.iter() {
            let place = place.key("when").key(input);
            match fuzzy.inputs.get(input) {
                None => {
                    report.unknown(place.name(), "input", input, fuzzy.inputs.names(), "add it to this node's `inputs`")
                }
                Some(own) if own.get(set).is_none() => {
                    report.unknown(place, "set", set, own.names(), "add it to that input's sets")
                }
                Some(_) => {}
            }
        }
    }
}

fn sets(sets: &Table<FuzzySet>, place: &Place, report: &mut Report) {
    if !(1..=limits::FUZZY_SETS).contains(&sets.len()) {
        let message = format!("this needs from 1 to {} sets", limits::FUZZY_SETS);
        report.error(place.clone(), message, "write them like {\"Low\": (0, 0, 0.5)}");
    }
    for (name, FuzzySet(corners)) in sets.iter() {
        let is_ordered = corners.is_sorted() && corners[0] < corners[3];
        if corners.iter().all(|corner| report.number(|| place.key(name), *corner)) && !is_ordered {
            let message = "a set's corners must go from left to right, and span something";
            report.error(place.key(name), message, "put them in rising order");
        }
    }
}
