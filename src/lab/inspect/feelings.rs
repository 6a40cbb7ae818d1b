//! The subjects that a character has feelings toward, by the scenario's names.

use crate::{
    Handle, Id, NodeId,
    graph::NodeKind,
    lab::{Action, Playback, Scene, TagEntry, export::text::printable},
};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Finds, reads and names the feelings of a scene's characters. A feeling is a Sentiment and its subject, near or not.
#[derive(Clone, Debug)]
pub struct Feelings {
    sentiments: Vec<NodeId>,
    /// For each id under which `per: Tags` keeps a feeling, one subject who has those tags at some time, and the tags as text.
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
        let (mut tag_sets, mut present) = (HashMap::new(), HashMap::new());
        let mut add = |name: &str, tags: &BTreeSet<&str>| {
            let tags = Vec::from_iter(tags.iter().copied());
            let set = || (scenario.id_of(name), format!("@{}", tags.join(" @")));
            tag_sets.entry(Id::of_tags(&tags)).or_insert_with(set);
        };
        for (name, tags) in cast.chain(things).filter(|(_, tags)| !tags.is_empty()) {
            add(name, present.entry(name).or_insert(tags.iter().map(|tag| tag.trim_start_matches('@')).collect()));
        }
        for (_, entry) in scene.schedule() {
            if let Action::Tag(TagEntry { who, tag, has }) = &scenario.timeline[*entry].action {
                let (tags, tag) = (present.entry(who).or_default(), tag.trim_start_matches('@'));
                _ = if *has { tags.insert(tag) } else { tags.remove(tag) };
                add(who, tags);
            }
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

    /// How strong a feeling is, if the character is there.
    pub fn value(&self, playback: &Playback, who: Handle, (node, subject): (NodeId, Id)) -> Option<f32> {
        let (world, one) = (playback.world(), self.tag_sets.get(&subject).map(|(one, _)| *one));
        world
            .feeling(who, node, one.filter(|one| Id::of_tag_hashes(world.tags_of(*one)) == subject).unwrap_or(subject))
            .ok()
    }

    /// Reads one step of a character's feelings into `lines`. A feeling that it has for the first time gets a line from
    /// `begin`, with its value in `before`. In a recording, one who `is_new` at this step arrives with its feelings.
    pub fn follow<T>(
        &self,
        [before, playback]: [&Playback; 2],
        (name, is_new): (&str, bool),
        lines: &mut BTreeMap<(NodeId, Id), T>,
        begin: impl Fn(f32) -> T,
        read: impl Fn(&mut T, Option<f32>),
    ) {
        let Some(who) = playback.handle(name) else { return };
        let felt = |feeling| self.value(playback, who, feeling);
        for feeling in self.held(playback, who) {
            lines.entry(feeling).or_insert_with(|| {
                let first = before.handle(name).and_then(|who| self.value(before, who, feeling));
                begin(first.or(felt(feeling).filter(|_| is_new)).unwrap_or(0.0))
            });
        }
        lines.iter_mut().for_each(|(feeling, line)| read(line, felt(*feeling)));
    }

    /// `Dread toward Rex`, or `Dread toward @dog`.
    pub fn name(&self, scene: &Scene, (node, subject): (NodeId, Id)) -> String {
        format!("{} toward {}", scene.program().name(node).unwrap_or_default(), self.subject_name(scene, subject))
    }

    pub(crate) fn subject_name(&self, scene: &Scene, subject: Id) -> String {
        let known = scene.name_of(subject).or_else(|| Some(&self.tag_sets.get(&subject)?.1));
        known.map_or_else(|| format!("subject {subject}"), printable)
    }
}
