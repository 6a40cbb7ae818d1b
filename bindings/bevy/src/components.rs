//! What a game puts on its entities.

use crate::{MindCast, MindGraph, identity::Identity};
use affectgraph::{Error, Id, Spawn, Toward};
use bevy_asset::Handle;
use bevy_ecs::{
    entity::{EntityHashMap, EntityHashSet},
    entity_disabling::DefaultQueryFilters,
    lifecycle::HookContext,
    prelude::*,
    query::{FilteredAccess, QueryData, QueryFilter},
    world::DeferredWorld,
};
use std::borrow::Cow;

pub(crate) type Text = Cow<'static, str>;

/// Gives an entity a mind, from the first tick at which its graph has loaded. In the worlds of other graphs it is a
/// thing with the same id and tags.
///
/// It says how the character starts, and [`Minds`](crate::Minds) has how it is now. Inserting another starts it afresh,
/// whereas [`Tags`](crate::Tags) and [`Archetype`](crate::Archetype) change it and keep its mind.
#[derive(Component, Clone, Debug)]
#[component(immutable, on_discard = touch, on_insert = touch)]
pub struct Mind {
    pub(crate) graph: Handle<MindGraph>,
    pub(crate) thing: Thing,
    pub(crate) archetype: Option<Text>,
    values: Vec<(Text, f32)>,
    standings: Vec<(Text, Whom, f32)>,
}

#[derive(Clone, Debug)]
enum Whom {
    Tag(Text),
    Subject(Id),
}

impl Mind {
    /// A character with the graph's own values.
    pub fn new(graph: Handle<MindGraph>) -> Self {
        Self { graph, thing: Thing::new(), archetype: None, values: Vec::new(), standings: Vec::new() }
    }

    /// A character of a cast, with its archetype, values, tags, standings and name. What else you give it comes first.
    /// Its id is [`Id::of_name`], unless you set another. It has its mind once the cast has loaded too.
    pub fn from_cast(graph: Handle<MindGraph>, cast: Handle<MindCast>, name: impl Into<Cow<'static, str>>) -> Self {
        Self { thing: Thing::from_cast(cast, name), ..Self::new(graph) }
    }

    /// Sets its lasting id, as [`Thing::id`] does.
    pub fn id(self, id: Id) -> Self {
        Self { thing: self.thing.id(id), ..self }
    }

    /// Starts from an archetype of the graph.
    pub fn archetype(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { archetype: Some(name.into()), ..self }
    }

    /// Gives a Trait, a Signal, an Emotion, a Mood or a Drive its starting value.
    pub fn with(mut self, node: impl Into<Cow<'static, str>>, value: f32) -> Self {
        self.values.push((node.into(), value));
        self
    }

    /// Adds a tag, by which others may have standings toward it.
    pub fn tag(self, tag: impl Into<Cow<'static, str>>) -> Self {
        Self { thing: self.thing.tag(tag), ..self }
    }

    /// Sets where a feeling rests: toward everyone with a tag, or toward the subject with an [`Id`], who need not be
    /// spawned yet.
    pub fn standing<'t>(
        mut self,
        sentiment: impl Into<Cow<'static, str>>,
        toward: impl Into<Toward<'t>>,
        standing: f32,
    ) -> Self {
        let whom = match toward.into() {
            Toward::Tag(tag) => Whom::Tag(tag.to_owned().into()),
            Toward::Subject(id) => Whom::Subject(id),
            other => {
                log::error!("a standing toward {other:?} is left out; it needs a later bevy_affectgraph");
                return self;
            }
        };
        self.standings.push((sentiment.into(), whom, standing));
        self
    }

    /// The graph that it runs.
    pub fn graph(&self) -> &Handle<MindGraph> {
        &self.graph
    }

    pub(crate) fn spawn(&self, mut spawn: Spawn, archetype: Option<&str>) -> Result<affectgraph::Handle, Error> {
        spawn = archetype.iter().fold(spawn, |spawn, name| spawn.archetype(name));
        spawn = self.values.iter().fold(spawn, |spawn, (node, value)| spawn.with(node, *value));
        spawn = self.thing.tags.iter().fold(spawn, |spawn, tag| spawn.tag(tag));
        for (sentiment, whom, standing) in &self.standings {
            let toward = match whom {
                Whom::Tag(tag) => Toward::Tag(tag),
                Whom::Subject(id) => Toward::Subject(*id),
            };
            spawn = spawn.standing(sentiment, toward, *standing);
        }
        spawn.finish()
    }
}

/// Lets an entity be near, act and be felt about in every world, without feeling anything itself. On an entity
/// with a [`Mind`] it is ignored.
#[derive(Component, Clone, Debug, Default)]
#[component(immutable, on_discard = discard_thing, on_insert = touch_thing)]
pub struct Thing {
    pub(crate) id: Option<Id>,
    pub(crate) tags: Vec<Text>,
    /// Its cast, and its name there.
    pub(crate) role: Option<(Handle<MindCast>, Text)>,
}

impl Thing {
    /// A thing with no tags.
    pub fn new() -> Self {
        Self::default()
    }

    /// A thing of a cast, with its tags and name. Its id is [`Id::of_name`], unless you set another. One of the cast's
    /// characters is spawned without a mind, as the player may be.
    pub fn from_cast(cast: Handle<MindCast>, name: impl Into<Cow<'static, str>>) -> Self {
        let name = name.into();
        Self { id: Some(Id::of_name(&name)), tags: Vec::new(), role: Some((cast, name)) }
    }

    /// Sets its lasting id, which saves and lockstep need. Without one it gets an id with the highest bit set, which
    /// is new in each run, so that it is never mistaken for someone in a save.
    pub fn id(self, id: Id) -> Self {
        Self { id: Some(id), ..self }
    }

    /// Adds a tag, by which characters may have standings toward it.
    pub fn tag(mut self, tag: impl Into<Cow<'static, str>>) -> Self {
        self.tags.push(tag.into());
        self
    }
}

/// Who is near a character, each from 0 (not at all) to 1. It is one-way, and is read when it changes. Entities with
/// no [`Mind`] or [`Thing`] are skipped.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(on_remove = touch_near)]
pub struct Near(pub Vec<(Entity, f32)>);

/// What hooks have seen since the last tick. Unlike `RemovedComponents`, it keeps while the systems are switched off.
#[derive(Resource, Default)]
pub(crate) struct Touched {
    pub subjects: EntityHashSet,
    /// What each thing was when it lost its component, since it may not have lasted until a tick.
    pub discarded: EntityHashMap<(Thing, Identity)>,
    pub no_longer_near: EntityHashSet,
    /// Those that lost their `Tags`, `Archetype` or `Named`.
    pub identities: EntityHashSet,
}

/// A plain query would pass over disabled entities, whose minds run like any other.
pub(crate) fn with_disabled<D: QueryData, F: QueryFilter>(ecs: &mut bevy_ecs::world::World) -> QueryState<D, F> {
    // This is what `Allow` does, for the game's own disabling components too.
    let mut allowed = FilteredAccess::default();
    for component in ecs.resource::<DefaultQueryFilters>().disabling_ids() {
        allowed.access_mut().add_archetypal(component);
    }
    let mut query = QueryBuilder::new(ecs);
    query.extend_access(allowed);
    query.build()
}

fn touch(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut touched) = world.get_resource_mut::<Touched>() {
        touched.subjects.insert(context.entity);
    }
}

fn touch_thing(world: DeferredWorld, context: HookContext) {
    if world.get::<Mind>(context.entity).is_none() {
        touch(world, context);
    }
}

fn discard_thing(mut world: DeferredWorld, context: HookContext) {
    let thing = world.get::<Thing>(context.entity).filter(|_| world.get::<Mind>(context.entity).is_none());
    let thing = thing.map(|thing| (thing.clone(), Identity::of(&world, context.entity)));
    if let (Some(thing), Some(mut touched)) = (thing, world.get_resource_mut::<Touched>()) {
        touched.subjects.insert(context.entity);
        touched.discarded.insert(context.entity, thing);
    }
}

fn touch_near(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut touched) = world.get_resource_mut::<Touched>() {
        touched.no_longer_near.insert(context.entity);
    }
}
