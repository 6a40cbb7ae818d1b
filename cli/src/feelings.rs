//! The subjects that a character has feelings toward, by the scenario's names.

use affectgraph::{
    Handle, Id, NodeId,
    graph::NodeKind,
    lab::{Playback, Scene},
};
use std::collections::HashMap;

/// The most feelings of one character that are told at once. They are the strongest.
pub const MOST_FEELINGS: usize = 8;

pub struct Feelings {
    sentiments: Vec<NodeId>,
    /// By the id under which `per: Tags` files a lesson: a subject with those tags, and the tags as text.
    tag_sets: HashMap<Id, (Id, String)>,
}

impl Feelings {
    pub fn new(scene: &Scene) -> Self {
        let (scenario, graph) = (scene.scenario(), scene.program().graph());
        let cast = scenario.cast.iter().map(|(name, member)| {
            let archetype = member.archetype.as_ref().and_then(|name| graph.archetypes.get(name));
            (name, Vec::from_iter(member.profile.tags.iter().chain(archetype.iter().flat_map(|it| &it.profile.tags))))
        });
        let things = scenario.things.iter().map(|(name, thing)| (name, Vec::from_iter(&thing.tags)));
        let mut tag_sets = HashMap::new();
        for (name, tags) in cast.chain(things).filter(|(_, tags)| !tags.is_empty()) {
            let mut tags = Vec::from_iter(tags.iter().map(|tag| tag.trim_start_matches('@')));
            tags.sort_unstable();
            tags.dedup();
            tag_sets
                .entry(Id::of_tags(&tags))
                .or_insert_with(|| (scenario.id_of(name), format!("@{}", tags.join(" @"))));
        }
        let sentiments = scene.program().nodes().filter(|(name, _)| graph.kind(name) == Some(NodeKind::Sentiment));
        Self { sentiments: sentiments.map(|(_, node)| node).collect(), tag_sets }
    }

    /// Each Sentiment with each subject, or set of tags, that the character has a feeling of its own toward.
    pub fn held<'a>(&'a self, playback: &'a Playback, who: Handle) -> impl Iterator<Item = (NodeId, Id)> + 'a {
        self.sentiments.iter().flat_map(move |node| {
            playback.world().feelings(who, *node).into_iter().flatten().map(move |(subject, _)| (*node, subject))
        })
    }

    pub fn value(&self, playback: &Playback, who: Handle, (node, subject): (NodeId, Id)) -> Option<f32> {
        playback.world().feeling(who, node, self.tag_sets.get(&subject).map_or(subject, |(one, _)| *one)).ok()
    }

    /// `Dread toward Rex`, or `Dread toward @dog`.
    pub fn name(&self, scene: &Scene, (node, subject): (NodeId, Id)) -> String {
        let known = scene.name_of(subject).or_else(|| Some(&self.tag_sets.get(&subject)?.1));
        let subject = known.map_or_else(|| format!("subject {subject}"), crate::console::printable);
        format!("{} toward {subject}", scene.program().name(node).unwrap_or_default())
    }
}
