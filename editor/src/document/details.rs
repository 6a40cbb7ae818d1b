//! Keeps the details of events in step with what their stimuli ask for.

use affectgraph::{
    graph::{Detail, Graph, Node, Table},
    lab::{Action as EntryAction, EventEntry, Given, RandomDetail, RandomEvent, RandomNumber, Scenario},
};

/// The details of all stimuli, each once.
pub fn of_graph(graph: &Graph) -> Table<Detail> {
    graph.nodes().flat_map(|(_, node)| node.details()).map(|(name, kind)| (name, *kind)).collect()
}

pub fn is_subject(detail: Detail) -> bool {
    matches!(detail, Detail::Subject | Detail::Subjects)
}

fn is_valid(scenario: &Scenario, kind: Detail, given: Option<&Given>) -> bool {
    match (kind, given) {
        (Detail::Subjects | Detail::Number(Some(_)), None) | (Detail::Number(_), Some(Given::Number(_))) => true,
        (Detail::Subject | Detail::Subjects, Some(Given::Subjects(names))) => {
            (kind == Detail::Subjects || names.len() == 1) && names.iter().all(|name| scenario.position(name).is_some())
        }
        _ => false,
    }
}

fn has_valid_details(scenario: &Scenario, stimulus: &Node, details: &Table<Given>) -> bool {
    details.names().all(|given| stimulus.details().any(|(name, _)| name == given))
        && stimulus.details().all(|(name, kind)| is_valid(scenario, *kind, details.get(name)))
}

/// Drops what the Stimulus does not ask for, and supplies what it cannot do without.
pub fn repair(graph: &Graph, scenario: &Scenario, event: &mut EventEntry) {
    let Some(stimulus) = graph.node(&event.stimulus) else { return };
    event.details.retain(|given, _| stimulus.details().any(|(name, _)| name == given));
    for (name, &kind) in stimulus.details() {
        if is_valid(scenario, kind, event.details.get(name)) {
            continue;
        }
        let subject = || {
            let participant = event.actor.as_deref().or(event.target.as_deref());
            scenario.things.names().chain(participant).chain(scenario.subjects()).take(1).map(str::to_owned).collect()
        };
        match kind {
            Detail::Subject => event.details.insert(name, Given::Subjects(subject())),
            Detail::Number(None) => event.details.insert(name, Given::Number(1.0)),
            _ => event.details.remove(name),
        };
    }
}

/// The same for an event of the background.
pub fn repair_random(graph: &Graph, scenario: &Scenario, event: &mut RandomEvent) {
    let Some(stimulus) = graph.node(&event.stimulus) else { return };
    event.details.retain(|given, drawn| {
        let lists_subjects = matches!(drawn, RandomDetail::OneOf(_));
        stimulus.details().any(|(name, kind)| name == given && is_subject(*kind) == lists_subjects)
    });
    for (name, kind) in stimulus.details() {
        let first = scenario.things.names().chain(scenario.subjects()).take(1).map(str::to_owned);
        match kind {
            _ if event.details.get(name).is_some() => None,
            Detail::Subject => event.details.insert(name, RandomDetail::OneOf(first.collect())),
            Detail::Number(None) => event.details.insert(name, RandomDetail::Number(RandomNumber::exactly(1.0))),
            _ => None,
        };
    }
}

/// Gives a new event the details of the latest sound one of its Stimulus, up to `now` if there is one by then.
/// Failing that, it borrows each from another Stimulus's event, or makes one up.
pub fn suggest(graph: &Graph, scenario: &Scenario, now: f64, event: &mut EventEntry) {
    let Some(stimulus) = graph.node(&event.stimulus) else { return };
    let mut entries: Vec<_> = scenario.timeline.iter().collect();
    entries.sort_by(|a, b| (a.at <= now).cmp(&(b.at <= now)).then(a.at.total_cmp(&b.at)));
    let actions = entries.iter().rev().map(|entry| &entry.action);
    let others = actions.filter_map(|action| if let EntryAction::Event(other) = action { Some(other) } else { None });
    let alike =
        |other: &&EventEntry| other.stimulus == event.stimulus && has_valid_details(scenario, stimulus, &other.details);
    event.details = others.clone().find(alike).map(|other| other.details.clone()).unwrap_or_else(|| {
        let borrowed = |(name, kind): (&str, &Detail)| {
            let mut uses = others.clone().filter_map(|other| other.details.get(name));
            let given = uses.find(|given| is_subject(*kind) && is_valid(scenario, *kind, Some(given)))?;
            Some((name.to_owned(), given.clone()))
        };
        stimulus.details().filter_map(borrowed).collect()
    });
    repair(graph, scenario, event);
}

pub fn events(scenario: &mut Scenario) -> impl Iterator<Item = &mut EventEntry> {
    let actions = scenario.timeline.iter_mut().map(|entry| &mut entry.action);
    actions.filter_map(|action| if let EntryAction::Event(event) = action { Some(event) } else { None })
}
