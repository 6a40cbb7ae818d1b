//! Checks the values, standings and tags of archetypes and of a scenario's cast.

use crate::{
    diagnostic::{Place, Report, quoted},
    graph::{Graph, Node, NodeKind, Profile, format_outside},
};

pub(crate) fn archetypes(graph: &Graph, report: &mut Report) {
    let prefixes = super::prefixes(graph);
    for (name, archetype) in graph.archetypes.iter() {
        let place = Place::root().key("archetypes").key(name);
        super::prefixed_name(graph, &prefixes, name, || place.name(), report);
        profile(graph, &archetype.profile, &place, report, |subject, place, report| {
            let message = format!("an archetype cannot name {}, because a graph knows no cast", quoted(subject));
            report.error(place, message, "give the standing toward a tag, written \"@tag\"");
        });
        for (node, spread) in archetype.spread.iter() {
            let place = place.key("spread").key(node);
            settable(graph, node, &place.name(), report);
            if report.number(|| place.clone(), *spread) && *spread < 0.0 {
                report.error(place, "a spread cannot be negative", "write how far the value may differ either way");
            }
        }
    }
}

/// Checks a profile. `named` is called for each standing that is toward a name and not a tag.
pub(crate) fn profile(
    graph: &Graph,
    profile: &Profile,
    place: &Place,
    report: &mut Report,
    named: impl Fn(&str, Place, &mut Report),
) {
    for (node, value) in profile.values.iter() {
        let place = place.key("values").key(node);
        assignment(graph, node, &place.name(), *value, &place, report);
    }
    for (name, standings) in profile.sentiments.iter() {
        let place = place.key("sentiments").key(name);
        let Some(node) = super::node(graph, name, || place.name(), report) else { continue };
        if node.kind() != NodeKind::Sentiment {
            let message = format!("{} is {}, not a Sentiment", quoted(name), node.kind().with_article());
            report.error(place.name(), message, "only a Sentiment has standings; other nodes go in `values`");
            continue;
        }
        for (subject, standing) in standings.iter() {
            let place = place.key(subject);
            in_range(name, node, *standing, &place, report);
            match subject.strip_prefix('@') {
                Some(tag) => super::name(tag, || place.name(), report),
                None => named(subject, place.name(), report),
            }
        }
    }
    for (index, tag) in profile.tags.iter().enumerate() {
        super::name(tag, || place.key("tags").index(index), report);
    }
}

/// Checks that `name` can be given `value`.
pub(crate) fn assignment(
    graph: &Graph,
    name: &str,
    name_place: &Place,
    value: f64,
    value_place: &Place,
    report: &mut Report,
) {
    if let Some(node) = settable(graph, name, name_place, report) {
        in_range(name, node, value, value_place, report);
    }
}

fn settable<'a>(graph: &'a Graph, name: &str, place: &Place, report: &mut Report) -> Option<&'a Node> {
    let node = super::node(graph, name, || place.clone(), report)?;
    use NodeKind::*;
    let (what, help) = match node.kind() {
        Trait if graph.is_settable(name) => return Some(node),
        Trait => ("computed from other traits".into(), "set the traits that lead into it"),
        Sentiment => ("a Sentiment".into(), "give it standings, in `sentiments`"),
        Memory => ("a Memory".into(), "push it with an Event"),
        Stimulus => ("a Stimulus".into(), "send it with an Event"),
        Formula | Fuzzy | Label | Choice => (node.kind().with_article(), "set the nodes that it reads"),
        Signal | Emotion | Mood | Drive => return Some(node),
    };
    report.error(place.clone(), format!("{} is {what}, so it cannot be set", quoted(name)), help);
    None
}

fn in_range(name: &str, node: &Node, value: f64, place: &Place, report: &mut Report) {
    if let Some(range) = node.range().filter(|range| !range.contains(value)) {
        let message = format!("{} is outside the range of {}", format_outside(value, range), quoted(name));
        report.error(place.clone(), message, format!("give a value from {range}"));
    }
}
