//! Checks characters and things, in a cast or in a scenario.

use super::{Cast, CastMember, Thing};
use crate::{
    compile::check,
    diagnostic::{Place, Report, quoted},
    graph::Graph,
};

/// A standing may be toward someone whom the cast lacks, since a scenario or a game can bring that one.
pub(super) fn cast(cast: &Cast, graph: Option<&Graph>, report: &mut Report) {
    for (name, own) in cast.characters.iter() {
        let place = Place::root().key("characters").key(name);
        check::name(name, || place.name(), report);
        if let Some(graph) = graph {
            member(graph, own, &place, report, |name, place, report| check::name(name, || place, report));
        }
    }
    for (name, own) in cast.things.iter() {
        let place = Place::root().key("things").key(name);
        check::name(name, || place.name(), report);
        thing(name, own, cast.characters.get(name).is_some(), &place, report);
    }
}

/// `named` is called for each standing that is toward a name and not a tag.
pub(crate) fn member(
    graph: &Graph,
    member: &CastMember,
    place: &Place,
    report: &mut Report,
    named: impl Fn(&str, Place, &mut Report),
) {
    check::profile(graph, &member.profile, place, report, named);
    if let Some(archetype) = member.archetype.as_ref().filter(|name| graph.archetypes.get(name).is_none()) {
        let help = "add it to the graph's `archetypes`";
        report.unknown(place.key("archetype"), "archetype", archetype, graph.archetypes.names(), help);
    }
}

pub(crate) fn thing(name: &str, thing: &Thing, is_a_character_too: bool, place: &Place, report: &mut Report) {
    if is_a_character_too {
        report.error(place.name(), format!("{} is in the cast too", quoted(name)), "rename one of them");
    }
    for (index, tag) in thing.tags.iter().enumerate() {
        check::name(tag, || place.key("tags").index(index), report);
    }
}
