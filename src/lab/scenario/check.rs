//! Checks a scenario, against its graph if that could be read.

use super::{Action, Claim, EventEntry, Expect, Given, Scenario, Set, background, departures};
use crate::{
    Tick, cast,
    compile::{check, warn::tags::TagUses},
    diagnostic::{Place, Report, quoted, short},
    graph::{Detail, Graph, Node, NodeKind},
    limits,
};
use rustc_hash::FxHashSet;

/// An upper bound on the bytes that one node takes for one character.
const BYTES_FOR_EACH_NODE: usize = 16;

pub(super) fn scenario(scenario: &Scenario, graph: Option<&Graph>, report: &mut Report) {
    if !scenario.casts.is_empty() && scenario.joined.is_none() {
        return report.error(Place::root().key("casts"), "the casts have not been loaded", "call `load_casts` first");
    }
    let mut check = Check { scenario, graph, report, last_step: None, states: Default::default(), appraisals: None };
    check.times();
    check.subjects();
    check.named();
    for (index, entry) in scenario.timeline.iter().enumerate() {
        let place = Place::root().key("timeline").index(index);
        check.moment(entry.at, place.key("at"));
        match &entry.action {
            Action::Event(event) => check.event(event, &place),
            Action::Set(set) => check.set(set, &place),
            Action::Near(near) => {
                check.character(&near.who, place.key("who"));
                subject(scenario, &near.subject, place.key("subject"), check.report);
                nearness(near.nearness, place.key("nearness"), check.report);
            }
            Action::Expect(expect) => check.expect(expect, entry.at, &place),
            Action::Tag(tag) => {
                subject(scenario, &tag.who, place.key("who"), check.report);
                check::name(tag.tag.strip_prefix('@').unwrap_or(&tag.tag), || place.key("tag"), check.report);
            }
            Action::Leave(leave) => subject(scenario, &leave.who, place.key("who"), check.report),
            Action::Skip(skip) if (0.0..=limits::AWAY_SECONDS).contains(&skip.seconds) => {}
            Action::Skip(skip) => {
                let message = format!("a skip cannot last {} s", short(skip.seconds));
                let help = format!("give the seconds that pass, from 0 to {}", limits::AWAY_SECONDS);
                check.report.error(place.key("seconds"), message, help);
            }
        }
    }
    background::check(&mut check);
    if check.last_step.is_some() {
        departures::check(scenario, report);
    }
    // A recording's tags are the game's.
    if let Some(graph) = graph.filter(|_| !report.failed() && !scenario.is_recorded()) {
        tag_uses(scenario).warn(&TagUses::of(graph), report);
    }
}

fn tag_uses(scenario: &Scenario) -> TagUses {
    let (mut uses, field) = (TagUses::default(), |name| Place::root().key(name));
    scenario.cast.iter().for_each(|(name, member)| uses.add_profile(&member.profile, &field("cast").key(name)));
    scenario.things.iter().for_each(|(name, thing)| uses.add_tags(&thing.tags, &field("things").key(name)));
    for (index, entry) in scenario.timeline.iter().enumerate() {
        if let Action::Tag(tag) = &entry.action {
            uses.add_given(&tag.tag, || field("timeline").index(index).key("tag"));
        }
    }
    uses
}

pub(super) fn nearness(nearness: f64, place: Place, report: &mut Report) {
    if !(0.0..=1.0).contains(&nearness) {
        let message = format!("a nearness of {} is outside 0 to 1", short(nearness));
        report.error(place, message, "write 1 for right beside, and 0 for out of range");
    }
}

pub(super) fn subject(scenario: &Scenario, name: &str, place: Place, report: &mut Report) {
    if scenario.position(name).is_none() {
        let help = "add it to `cast` or `things`; a standing toward a tag is written \"@tag\"";
        report.unknown(place, "character or thing", name, scenario.subjects(), help);
    }
}

pub(super) struct Check<'a> {
    pub scenario: &'a Scenario,
    graph: Option<&'a Graph>,
    pub report: &'a mut Report,
    /// `None` if the tick or the duration is invalid.
    last_step: Option<f64>,
    states: check::StatesByNode<'a>,
    /// They are found when they are first needed.
    appraisals: Option<FxHashSet<&'a str>>,
}

impl<'a> Check<'a> {
    fn times(&mut self) {
        let (tick, duration, field) =
            (Tick::seconds(self.scenario.tick), self.scenario.duration, |name| Place::root().key(name));
        if let Err(fault) = tick.check() {
            self.report.error(field("tick"), fault.to_string(), "write the seconds in a step, such as 0.1");
        } else if duration < 0.0 || duration.is_nan() && !self.report.failed() {
            self.report.error(field("duration"), "a duration cannot be negative", "write the seconds in the whole run");
        } else if tick.count_in(duration) > limits::STEPS as f64 {
            let message = format!("this run has more than {} steps", limits::STEPS);
            self.report.error(field("duration"), message, "shorten it, or make `tick` longer");
        } else if !duration.is_nan() {
            self.last_step = Some(tick.count_in(duration));
        }
    }

    fn moment(&mut self, at: f64, place: Place) {
        let step = Tick::seconds(self.scenario.tick).count_in(at);
        if self.last_step.is_some_and(|last| !(0.0..=last).contains(&step)) {
            let message =
                format!("{} s is outside the run, which lasts {} s", short(at), short(self.scenario.duration));
            self.report.error(place, message, "give a time from 0 to `duration`, or make the run longer");
        }
    }

    fn subjects(&mut self) {
        let scenario = self.scenario;
        let nodes = self.graph.map_or(0, |graph| graph.nodes().len());
        if (scenario.cast.len() as u64) * (nodes * BYTES_FOR_EACH_NODE) as u64 > limits::CAST_BYTES as u64 {
            let message = format!("this cast may need more than {} MiB on this graph", limits::CAST_BYTES >> 20);
            self.report.error(Place::root().key("cast"), message, "use fewer characters, or a smaller graph");
            return self.report.close();
        }
        for (name, member) in scenario.cast.iter() {
            let place = Place::root().key("cast").key(name);
            self.name(name, &place);
            let Some(graph) = self.graph else { continue };
            cast::check::member(graph, member, &place, self.report, |toward, place, report| {
                // A shared character may have standings toward some who are only in other scenarios.
                if !scenario.is_shared(name) && scenario.named.get(toward).is_none() {
                    subject(scenario, toward, place, report);
                }
            });
        }
        for (name, thing) in scenario.things.iter() {
            let place = Place::root().key("things").key(name);
            self.name(name, &place);
            cast::check::thing(name, thing, scenario.cast.get(name).is_some(), &place, self.report);
        }
    }

    fn named(&mut self) {
        let (scenario, place) = (self.scenario, Place::root().key("named"));
        scenario.named.iter().for_each(|(name, bound)| subject(scenario, bound, place.key(name), self.report));
        let Some(graph) = self.graph else { return };
        let declared: FxHashSet<&str> = graph.named.iter().map(String::as_str).collect();
        for name in scenario.named.names().filter(|name| !declared.contains(name)) {
            let message = format!("the graph has no {} in its `named`", quoted(name));
            self.report.error(
                place.key(name).name(),
                message,
                "spell it as the graph does, or add it to the graph's `named`",
            );
        }
        // A recording has the game's own bindings.
        for name in graph.named.iter().filter(|name| scenario.named.get(name).is_none() && !scenario.is_recorded()) {
            let example = quoted(scenario.cast.names().last().unwrap_or("Name"));
            let message = format!("the graph names {}, and this scenario does not say who that is", quoted(name));
            let place = if scenario.named.is_empty() { Place::root().key("graph") } else { place.clone() };
            self.report.error(place, message, format!("bind it, as in named: {{{}: {example}}}", quoted(name)));
        }
    }

    /// Names in a recording are not checked, because it adds ids to them to tell namesakes apart.
    fn name(&mut self, name: &str, place: &Place) {
        if self.scenario.recorded_id(name).is_none() {
            check::name(name, || place.name(), self.report);
        }
    }

    fn character(&mut self, name: &str, place: Place) {
        match self.scenario.position(name) {
            None => self.report.unknown(place, "character", name, self.scenario.cast.names(), "add it to `cast`"),
            Some(position) if position >= self.scenario.cast.len() => {
                let message = format!("{} is a thing, which has no mind", quoted(name));
                self.report.error(place, message, "name a member of `cast`");
            }
            Some(_) => {}
        }
    }

    fn node(&mut self, name: &str, place: Place) -> Option<&'a Node> {
        check::node(self.graph?, name, || place, self.report)
    }

    fn set(&mut self, set: &Set, place: &Place) {
        self.character(&set.who, place.key("who"));
        set.toward.iter().for_each(|name| subject(self.scenario, name, place.key("toward"), self.report));
        let (Some(graph), name) = (self.graph, quoted(&set.node)) else { return };
        match (graph.node(&set.node).map(|node| (node.kind(), node.range())), &set.toward) {
            (Some((NodeKind::Sentiment, _)), None) => {
                let message = format!("{name} is a Sentiment, which is toward someone");
                self.report.error(place.key("node"), message, "add toward: \"Name\"");
            }
            (Some((NodeKind::Sentiment, range)), Some(_)) => {
                if let Some(range) = range.filter(|range| !range.contains(set.value)) {
                    let message = format!("{} is outside the range of {name}", short(set.value));
                    self.report.error(place.key("value"), message, format!("give a value from {range}"));
                }
            }
            (Some((kind, _)), Some(_)) => {
                let message = format!("{name} is {}, and only a Sentiment is set toward someone", kind.with_article());
                let help = match kind {
                    NodeKind::Memory => "send an Event whose Push adds a record, or has merge: Scale",
                    _ if graph.is_settable(&set.node) => "remove `toward`",
                    _ => "name a Sentiment",
                };
                self.report.error(place.key("toward"), message, help);
            }
            _ => check::assignment(graph, &set.node, &place.key("node"), set.value, &place.key("value"), self.report),
        }
    }

    fn is_appraisal(&mut self, node: &str) -> bool {
        let all = || self.graph.into_iter().flat_map(Graph::appraisals).collect();
        self.appraisals.get_or_insert_with(all).contains(node)
    }

    pub fn event(&mut self, event: &EventEntry, place: &Place) {
        if let Some(node) = self.node(&event.stimulus, place.key("stimulus")) {
            if node.kind() != NodeKind::Stimulus {
                let message = format!("{} is {}, not a Stimulus", quoted(&event.stimulus), node.kind().with_article());
                self.report.error(place.key("stimulus"), message, "name a Stimulus, or give the node a value with Set");
            }
            self.details(event, node, &place.key("details"));
        }
        self.report.number(|| place.key("intensity"), event.intensity);
        for (field, name) in [("actor", &event.actor), ("target", &event.target)] {
            name.iter().for_each(|name| subject(self.scenario, name, place.key(field), self.report));
        }
        for (index, name) in event.witnesses.iter().enumerate() {
            subject(self.scenario, name, place.key("witnesses").index(index), self.report);
        }
    }

    fn details(&mut self, event: &EventEntry, stimulus: &Node, place: &Place) {
        let mut combinations = 1_usize;
        for (name, given) in event.details.iter() {
            let place = place.key(name);
            match (stimulus.details().find(|(declared, _)| *declared == name).map(|(_, kind)| kind), given) {
                (None, _) => {
                    let help = "add it to the Stimulus's `details`";
                    self.report.unknown(place.name(), "detail", name, stimulus.details().map(|(name, _)| name), help)
                }
                (Some(Detail::Number(_)), Given::Number(number)) => _ = self.report.number(|| place, *number),
                (Some(Detail::Number(_)), _) => {
                    self.report.error(place, format!("{} is a number", quoted(name)), "write one, without quotes")
                }
                (Some(kind), Given::Subjects(names)) if names.len() == 1 || *kind == Detail::Subjects => {
                    names.iter().for_each(|name| subject(self.scenario, name, place.clone(), self.report));
                    combinations = combinations.saturating_mul(names.len().max(1));
                }
                (Some(_), Given::Subjects(_)) => {
                    let message = format!("{} is exactly one subject", quoted(name));
                    self.report.error(place, message, "name one, or make the detail Subjects")
                }
                (Some(_), _) => {
                    let message = format!("{} is a subject", quoted(name));
                    self.report.error(place, message, "name a character or a thing, in quotes")
                }
            }
        }
        if combinations > limits::COMBINATIONS {
            let message = format!("these make more than {} combinations of subjects", limits::COMBINATIONS);
            self.report.error(place.clone(), message, "split the event");
        }
        for (name, kind) in stimulus.details().filter(|(name, _)| event.details.get(name).is_none()) {
            if matches!(kind, Detail::Subject | Detail::Number(None)) && !self.report.unreadable.contains(name) {
                let example = if *kind == Detail::Subject { "\"Name\"" } else { "0.5" };
                let message =
                    format!("this event lacks the detail {}, which {} needs", quoted(name), quoted(&event.stimulus));
                self.report.error(place.clone(), message, format!("add details: {{{}: {example}}}", quoted(name)));
            }
        }
    }

    fn expect(&mut self, expect: &Expect, at: f64, place: &Place) {
        self.character(&expect.who, place.key("who"));
        expect.toward.iter().for_each(|name| subject(self.scenario, name, place.key("toward"), self.report));
        match expect.until {
            Some(until) if until < at => {
                self.report.error(place.key("until"), "`until` is before `at`", "swap the two times")
            }
            Some(until) => self.moment(until, place.key("until")),
            None => {}
        }
        // The reader leaves NaN where it has reported a claim that it could not read.
        let unread = matches!(expect.claim, Claim::Between(low, _) if low.is_nan()) && self.report.failed();
        let is_empty = matches!(expect.claim, Claim::Between(low, high) if (low..=high).is_empty());
        if is_empty && !unread {
            self.report.error(place.key("between"), "no value lies between these", "put the smaller number first");
        }
        let Some(node) = self.node(&expect.node, place.key("node")) else { return };
        let what = format!("{} is {}", quoted(&expect.node), node.kind().with_article());
        let is_own = node.kind().is_dynamic() || matches!(node.kind(), NodeKind::Trait | NodeKind::Signal);
        if expect.toward.is_some() && is_own {
            self.report.error(place.key("toward"), format!("{what}, which is not toward anyone"), "remove `toward`");
        } else if expect.toward.is_some() && node.kind().is_computed() && self.is_appraisal(&expect.node) {
            let message = format!("{} is an appraisal, which holds only its latest result", quoted(&expect.node));
            self.report.error(place.key("toward"), message, "remove `toward`");
        }
        let states = self.graph.and_then(|graph| self.states.get(graph, &expect.node));
        let is_stimulus = node.kind() == NodeKind::Stimulus;
        let fitting = match (&expect.claim, states) {
            _ if unread => return,
            (Claim::Is(state), Some(states)) => return states.check_use(state, place.key("is"), self.report),
            (_, Some(_)) => "is: \"State\"",
            (Claim::Allowed(_), None) if is_stimulus => return,
            (_, None) if is_stimulus => "allowed: true",
            (Claim::Between(..), None) => return,
            (_, None) => "between: (low, high)",
        };
        let message = format!("{what}, which cannot be tested that way");
        self.report.error(place.key("node"), message, format!("write {fitting}"));
    }
}
