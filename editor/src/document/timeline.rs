//! New entries for a scenario's timeline.

use super::{details, known_tags, nodes_of, range_of};
use affectgraph::{
    graph::{Graph, Node, NodeKind},
    lab::{Action as EntryAction, Claim, EventEntry, Expect, LeaveEntry, Near, Scenario, Set, SkipEntry, TagEntry},
};

/// A valid action of each kind, with its name, as far as the graph allows.
pub fn default_actions(graph: &Graph, scenario: &Scenario, who: &str) -> [(&'static str, EntryAction); 7] {
    let (mut event, mut set, mut near, mut expect) =
        (EventEntry::default(), Set::default(), Near::default(), Expect::default());
    event.stimulus = nodes_of(graph, NodeKind::Stimulus).next().unwrap_or_default().to_owned();
    event.target = Some(who.to_owned());
    details::suggest(graph, scenario, scenario.duration, &mut event);
    let node = graph
        .names()
        .find(|node| graph.is_settable(node))
        .or(nodes_of(graph, NodeKind::Sentiment).next())
        .unwrap_or_default();
    (set.who, set.node, set.value) = (who.to_owned(), node.to_owned(), range_of(graph, node).high);
    let other = scenario.subjects().find(|name| *name != who).unwrap_or(who);
    (near.who, near.subject, near.nearness) = (who.to_owned(), other.to_owned(), 1.0);
    (expect.who, expect.node, expect.claim) = (who.to_owned(), node.to_owned(), fitting_claim(graph, node));
    let (mut tag, mut leave) = (TagEntry::default(), LeaveEntry::default());
    let first_tag = known_tags(graph, scenario).pop_first().unwrap_or("marked");
    (tag.who, tag.tag, leave.who) = (other.to_owned(), first_tag.to_owned(), other.to_owned());
    set.toward = (graph.kind(node) == Some(NodeKind::Sentiment)).then(|| other.to_owned());
    let mut skip = SkipEntry::default();
    skip.seconds = 3600.0;
    [
        EntryAction::Event(event),
        EntryAction::Set(set),
        EntryAction::Near(near),
        EntryAction::Tag(tag),
        EntryAction::Leave(leave),
        EntryAction::Skip(skip),
        EntryAction::Expect(expect),
    ]
    .map(|action| (action.name(), action))
}

/// Whether a Set can name the node: by itself or, for a Sentiment, toward someone.
pub fn can_be_set(graph: &Graph, node: &str) -> bool {
    graph.is_settable(node) || graph.kind(node) == Some(NodeKind::Sentiment)
}

pub fn states_of<'a>(graph: &'a Graph, node: &str) -> Vec<&'a str> {
    graph.node(node).and_then(|node| node.states()).unwrap_or_default()
}

pub fn fitting_claim(graph: &Graph, node: &str) -> Claim {
    let range = range_of(graph, node);
    match graph.node(node).and_then(Node::states) {
        Some(states) => Claim::Is(states.first().copied().unwrap_or_default().to_owned()),
        None if graph.kind(node) == Some(NodeKind::Stimulus) => Claim::Allowed(true),
        None => Claim::Between(range.low, range.high),
    }
}

/// Where an entry at this time goes: after all that are not later.
pub fn insertion_index(scenario: &Scenario, seconds: f64) -> usize {
    scenario.timeline.iter().rposition(|entry| entry.at <= seconds).map_or(0, |index| index + 1)
}
