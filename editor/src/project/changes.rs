//! Says in a line how two drafts differ, for when a file has changed on disk.

use crate::{Draft, counted, number_text};
use affectgraph::{
    graph::{Graph, Link},
    lab::weights::Layer,
};
use std::collections::HashMap;

const MOST_NAMED: usize = 4;

pub fn between(old: &Draft, new: &Draft) -> String {
    let (before, after) = (&*old.graph, &*new.graph);
    let mut found = named("", before.nodes(), after.nodes());
    found.extend(edges(before, after));
    found.extend(named("the archetype ", before.archetypes.iter(), after.archetypes.iter()));
    found.extend((before.layout != after.layout).then(|| "the layout changed".into()));
    for (old, new) in old.casts.iter().zip(&new.casts).map(|(old, new)| (&old.cast, &new.cast)) {
        found.extend(named("", old.characters.iter(), new.characters.iter()));
        found.extend(named("", old.things.iter(), new.things.iter()));
    }
    for (old, new) in old.scenarios.iter().zip(&new.scenarios).filter(|(old, new)| old.scenario != new.scenario) {
        let (title, own) = (new.title(), [old, new].map(|it| it.scenario.own_subjects()));
        found.extend(named("", own[0].characters.iter(), own[1].characters.iter()));
        found.extend(named("", own[0].things.iter(), own[1].things.iter()));
        let (old, new) = (&old.scenario.timeline, &new.scenario.timeline);
        if old != new {
            found.push(format!("the timeline of {title} changed, from {} to {}", old.len(), counted(new.len(), "row")));
        }
    }
    match found.len() {
        0 => "only settings or descriptions changed".into(),
        count if count > MOST_NAMED => format!("{}, and {} more", found[..MOST_NAMED].join("; "), count - MOST_NAMED),
        _ => found.join("; "),
    }
}

fn named<'a, T: PartialEq + 'a>(
    what: &str,
    old: impl Iterator<Item = (&'a str, &'a T)> + Clone,
    new: impl Iterator<Item = (&'a str, &'a T)>,
) -> Vec<String> {
    let mut left = HashMap::<_, _>::from_iter(old.clone());
    let mut found = Vec::from_iter(new.filter_map(|(name, now)| match left.remove(name) {
        None => Some(format!("{what}{name} is new")),
        Some(before) => (before != now).then(|| format!("{what}{name} changed")),
    }));
    found.extend(old.filter(|(name, _)| left.contains_key(name)).map(|(name, _)| format!("{what}{name} is gone")));
    found
}

fn edges(old: &Graph, new: &Graph) -> Vec<String> {
    let name = |graph, link: Link| format!("the {} from {} to {}", Layer::of(graph, link), link.from, link.to);
    let mut left = HashMap::<_, _>::from_iter(old.edges().map(|link| (name(old, link), link.edge)));
    let mut found = Vec::from_iter(new.edges().filter_map(|link| {
        let (name, now) = (name(new, link), link.edge);
        match left.remove(&name) {
            None => Some(format!("{name} is new")),
            Some(before) if before.weight != now.weight => {
                Some(format!("{name} went from {} to {}", number_text(before.weight), number_text(now.weight)))
            }
            Some(before) => (before != now).then(|| format!("{name} changed")),
        }
    }));
    let gone = old.edges().map(|link| name(old, link)).filter(|name| left.contains_key(name));
    found.extend(gone.map(|name| format!("{name} is gone")));
    found
}
