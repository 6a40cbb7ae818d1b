//! The resource through which systems read and write minds.

use crate::{
    MindGraph, Reasons, Record, Subject,
    complaints::Complaints,
    crowd::{Crowds, Names},
    delivery::Waiting,
    member::Status,
    roster::Roster,
    seeding::{Seed, Seeds},
    translating::Translator,
};
use affectgraph::{Error, Id, NodeId, Save, Snapshot, World};
use bevy_asset::{AssetId, AssetServer, Handle};
use bevy_ecs::prelude::*;
use std::{borrow::Cow, time::Duration};

/// Every mind, by `Entity`. Take it as `Res<Minds>` or `ResMut<Minds>`.
///
/// A read gives `None` for an entity that has no mind, or none yet. A wrong name gives `None` too, and is logged once.
#[derive(Resource)]
pub struct Minds {
    pub(crate) crowds: Crowds,
    pub(crate) roster: Roster,
    pub(crate) waiting: Waiting,
    pub(crate) seeds: Seeds,
    pub(crate) complaints: Complaints,
    pub(crate) seed: u64,
    /// The time to skip in the next tick.
    pub(crate) skip: Duration,
}

impl Minds {
    pub(crate) fn new(seed: u64) -> Self {
        let (crowds, waiting, seeds, complaints) = Default::default();
        Self { crowds, roster: Roster::new(), waiting, seeds, complaints, seed, skip: Duration::ZERO }
    }

    /// A node's value.
    pub fn get(&self, entity: Entity, node: &str) -> Option<f32> {
        self.read(entity, node, World::get)
    }

    /// The state of a Label or a Choice.
    pub fn state(&self, entity: Entity, node: &str) -> Option<&str> {
        self.read(entity, node, World::state)
    }

    /// Whom or what a Choice's pick is toward, unless that one is gone.
    pub fn pick_subject(&self, entity: Entity, choice: &str) -> Option<Entity> {
        self.entity(self.read(entity, choice, World::pick)?.subject?)
    }

    /// What a character feels toward a character or a thing: a Sentiment, a Formula, a Fuzzy node, or a Memory's total.
    pub fn feeling(&self, entity: Entity, sentiment: &str, toward: Entity) -> Option<f32> {
        self.feeling_toward(entity, sentiment, toward)
    }

    /// The same, toward an entity or an [`Id`], which may be of one who is dead or away.
    pub fn feeling_toward(&self, entity: Entity, node: &str, toward: impl Into<Subject>) -> Option<f32> {
        let toward = self.roster.id(toward.into())?;
        self.read(entity, node, |world, who, node| world.feeling(who, node, toward))
    }

    /// The state that a Label's inputs toward an entity or an [`Id`] give, with no hysteresis or dwell.
    pub fn state_toward(&self, entity: Entity, label: &str, toward: impl Into<Subject>) -> Option<&str> {
        let toward = self.roster.id(toward.into())?;
        self.read(entity, label, |world, who, label| world.state_toward(who, label, toward))
    }

    /// The feelings toward each subject that a character has learned about, has a standing toward, or knows through the
    /// Sentiment's Rest edges, in order of id. They are by id, since they outlive their subjects: see
    /// [`entity`](Self::entity).
    pub fn feelings(&self, entity: Entity, sentiment: &str) -> impl Iterator<Item = (Id, f32)> {
        self.read(entity, sentiment, World::feelings).into_iter().flatten()
    }

    /// The live records of a Memory, oldest first.
    pub fn memories(&self, entity: Entity, memory: &str) -> Option<Vec<Record>> {
        self.read(entity, memory, |world, who, memory| {
            let records = world.memories(who, memory)?;
            Ok(self.translate(world, |translator| records.map(|record| translator.record(record)).collect()))
        })
    }

    /// The record that a Choice's pick recalls, while that is live.
    pub fn pick_record(&self, entity: Entity, choice: &str) -> Option<Record> {
        let (world, pick) = self.read(entity, choice, |world, who, choice| Ok((world, world.pick(who, choice)?)))?;
        self.translate(world, |translator| pick.record.map(|record| translator.record(record)))
    }

    /// The parts that a node's value is made of now, for a tooltip.
    pub fn reasons(&self, entity: Entity, node: &str) -> Option<Reasons> {
        self.take_apart(entity, node, None)
    }

    /// The same for its value toward an entity or an [`Id`].
    pub fn reasons_toward(&self, entity: Entity, node: &str, toward: impl Into<Subject>) -> Option<Reasons> {
        self.take_apart(entity, node, Some(self.roster.id(toward.into())?))
    }

    /// Has every world skip this much time, for a night's sleep or a journey. That happens in the next tick, after its
    /// restores and events, or for a graph that is still loading in its first tick. Bevy's own clocks do not move.
    pub fn skip(&mut self, time: Duration) {
        self.skip = self.skip.saturating_add(time);
    }

    /// Gives the name by which lines show one who is dead or away, from the next tick and in every graph. An entity's
    /// `Name` comes before it.
    pub fn set_name(&mut self, id: Id, name: impl Into<Cow<'static, str>>) {
        self.roster.absent.name(id, name.into());
    }

    /// Sets a Signal, a Trait, an Emotion, a Mood or a Drive, at once or as soon as the entity has its mind.
    pub fn set(&mut self, entity: Entity, node: &str, value: f32) {
        let member = self.roster.members.get(&entity).filter(|member| member.status == Status::Present);
        let Some((id, graph)) = member.and_then(|member| Some((member.id, member.graph()?))) else {
            self.roster.early.entry(entity).or_default().insert(node.to_owned(), value);
            return;
        };
        let Some((_, name, world)) = self.crowds.worlds().find(|(other, ..)| *other == graph) else { return };
        let Some(who) = world.handle(id) else { return };
        self.complaints.check(name, world.program().node(node).and_then(|node| world.set(who, node, value)));
    }

    /// Writes a feeling toward an entity or an [`Id`], as an edge with `merge: Set` does: to seed a past, or to
    /// forgive. It acts at once, or as soon as both are in the world.
    pub fn set_feeling(&mut self, entity: Entity, sentiment: &str, toward: impl Into<Subject>, value: f32) {
        let toward = toward.into();
        if !self.write_feeling(entity, sentiment, toward, value) {
            self.defer(entity, Seed { sentiment: sentiment.to_owned(), toward, value });
        }
    }

    /// Whether a character or a thing has a tag, from wherever that came.
    pub fn has_tag(&self, entity: Entity, tag: &str) -> Option<bool> {
        let as_thing = || self.worlds().find_map(|(_, world)| Some((world, self.roster.handle(entity, world)?)));
        let (world, subject) = self.locate(entity).or_else(as_thing)?;
        world.has_tag(subject, tag).ok()
    }

    /// A character's archetype, if it has one.
    pub fn archetype(&self, entity: Entity) -> Option<&str> {
        let (world, who) = self.locate(entity)?;
        world.archetype(who).ok()?
    }

    /// Binds a name to an id, or unbinds it, from the next tick and in each graph that has it in its `named`. It is
    /// for one who has no entity; give an entity [`Named`](crate::Named).
    pub fn bind(&mut self, name: impl Into<Cow<'static, str>>, subject: impl Into<Option<Id>>) {
        self.roster.bindings.bind(&name.into(), subject.into());
    }

    /// The id of an entity with a `Mind` or a `Thing`, from the tick after it got one.
    pub fn id(&self, entity: Entity) -> Option<Id> {
        self.roster.members.get(&entity).map(|member| member.id)
    }

    /// The entity that has an id.
    pub fn entity(&self, id: Id) -> Option<Entity> {
        self.roster.entities.get(&id).copied()
    }

    /// A character's world, and its handle there.
    pub fn locate(&self, entity: Entity) -> Option<(&World, affectgraph::Handle)> {
        let member = self.roster.members.get(&entity)?;
        let world = self.world(member.graph()?)?;
        Some((world, world.handle(member.id)?))
    }

    /// A graph's world, for bulk reads, snapshots and explanations. It begins in the first tick at which the graph has
    /// loaded and a `Mind` or a restore has named it.
    pub fn world(&self, graph: impl Into<AssetId<MindGraph>>) -> Option<&World> {
        self.crowds.get(graph.into())?.world.as_ref()
    }

    /// The same, for bulk writes, standings, watches and recordings. Leave stepping, the outbox and the comings and
    /// goings of entities to the plugin.
    pub fn world_mut(&mut self, graph: impl Into<AssetId<MindGraph>>) -> Option<&mut World> {
        self.crowds.get_mut(graph.into())?.world.as_mut()
    }

    /// Every world, in the order of the graphs' paths.
    pub fn worlds(&self) -> impl Iterator<Item = (&Handle<MindGraph>, &World)> + Clone {
        self.crowds.0.iter().filter_map(|crowd| Some((&crowd.graph, crowd.world.as_ref()?)))
    }

    /// A snapshot of each graph's world, under the graph's path. A graph that was made in code has no path, and is left
    /// out. A restore that still waits for its graph is kept.
    pub fn save(&self) -> Save {
        let saved = self.crowds.0.iter().filter_map(|crowd| {
            let snapshot = crowd.save.clone().or_else(|| crowd.world.as_ref().map(World::snapshot))?;
            Some((crowd.graph.path()?.to_string(), snapshot))
        });
        saved.collect()
    }

    /// Loads each graph that a save names, and [restores](Self::restore) its world.
    pub fn restore_all(&mut self, save: Save, assets: &AssetServer) {
        save.into_iter().for_each(|(path, snapshot)| self.restore(&assets.load(path), snapshot));
    }

    /// Replaces a world's state with a snapshot, in the first tick at which its graph has loaded. Entities take over the
    /// saved subjects with their ids, then or when they are spawned. Those that the snapshot lacks start afresh.
    pub fn restore(&mut self, graph: &Handle<MindGraph>, snapshot: Snapshot) {
        self.crowds.get_or_add(graph).save = Some(snapshot);
    }

    fn take_apart(&self, entity: Entity, node: &str, toward: Option<Id>) -> Option<Reasons> {
        self.read(entity, node, |world, who, node| {
            let reasons = world.reasons(who, node, toward)?;
            Ok(self.translate(world, |translator| translator.reasons(reasons)))
        })
    }

    /// Readers share the resource, so they cannot add to a crowd's own names.
    fn translate<T>(&self, world: &World, work: impl FnOnce(&mut Translator) -> T) -> T {
        work(&mut Translator { world, roster: &self.roster, names: &mut Names::default() })
    }

    fn read<'a, T>(
        &'a self,
        entity: Entity,
        node: &str,
        read: impl FnOnce(&'a World, affectgraph::Handle, NodeId) -> Result<T, Error>,
    ) -> Option<T> {
        let member = self.roster.members.get(&entity)?;
        let crowd = self.crowds.get(member.graph()?)?;
        let world = crowd.world.as_ref()?;
        let who = world.handle(member.id)?;
        self.complaints.check(&crowd.name, world.program().node(node).and_then(|node| read(world, who, node)))
    }
}
