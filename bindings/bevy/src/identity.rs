//! The components that change who an entity is to others, and keep its mind.

use crate::{
    Mind, Minds, Thing,
    components::{Text, Touched, with_disabled},
};
use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use std::{borrow::Cow, collections::BTreeMap, mem::take};

/// The tags that an entity has been given (`true`) or has lost (`false`), over those of its `Mind`, `Thing` and
/// archetype. It is read when it changes. A tag that leaves it goes back to what those say.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(on_remove = touch)]
pub struct Tags(pub BTreeMap<Cow<'static, str>, bool>);

impl Tags {
    /// No tag is given or lost.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a tag.
    #[must_use]
    pub fn with(mut self, tag: impl Into<Cow<'static, str>>) -> Self {
        self.set(tag, true);
        self
    }

    /// Takes a tag.
    #[must_use]
    pub fn without(mut self, tag: impl Into<Cow<'static, str>>) -> Self {
        self.set(tag, false);
        self
    }

    /// Gives or takes a tag. A leading `@` is optional.
    pub fn set(&mut self, tag: impl Into<Cow<'static, str>>, has: bool) {
        self.0.insert(plain(tag.into()), has);
    }
}

/// A tag without its optional `@`, so that both spellings are one key.
pub(crate) fn plain(tag: Text) -> Text {
    match tag.strip_prefix('@') {
        Some(rest) if !rest.starts_with('@') => rest.to_owned().into(),
        _ => tag,
    }
}

/// A character's archetype, or none, in place of its `Mind`'s. It is read when it changes: standings and tags follow
/// it, and values, feelings and memories stay. Removing it brings back the `Mind`'s.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(on_remove = touch)]
pub struct Archetype(pub Option<Cow<'static, str>>);

impl Archetype {
    /// An archetype of the character's graph.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self(Some(name.into()))
    }
}

/// Binds an entity with a `Mind` or a `Thing` to names, in each graph that has them in its `named`. It is read when it
/// changes. Removing it unbinds them, but a despawned entity keeps its names until another takes them.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(on_remove = touch)]
pub struct Named(pub Vec<Cow<'static, str>>);

impl Named {
    /// One name, such as "player".
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self(vec![name.into()])
    }
}

fn touch(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut touched) = world.get_resource_mut::<Touched>() {
        touched.identities.insert(context.entity);
    }
}

/// What an entity has of the three, and its `Name`.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Identity {
    pub tags: Tags,
    pub archetype: Option<Archetype>,
    pub named: Named,
    pub name: Option<Name>,
}

impl Identity {
    pub fn of(ecs: &World, entity: Entity) -> Self {
        let (tags, named) = (ecs.get(entity).cloned(), ecs.get(entity).cloned());
        Self {
            tags: tags.unwrap_or_default(),
            archetype: ecs.get(entity).cloned(),
            named: named.unwrap_or_default(),
            name: ecs.get(entity).cloned(),
        }
    }
}

/// Much of a scene has a `Name`, so only subjects are looked at.
type Changes = QueryState<Entity, (IsSubject, Or<(Changed<Tags>, Changed<Archetype>, Changed<Named>, Changed<Name>)>)>;
type IsSubject = Or<(With<Mind>, With<Thing>)>;

/// Notes what has changed, for `roster::settle` to give to the worlds.
pub(crate) fn read(ecs: &mut World, mut changes: Local<Option<Changes>>) {
    let mut entities = take(&mut ecs.resource_mut::<Touched>().identities);
    entities.extend(changes.get_or_insert_with(|| with_disabled(ecs)).iter(ecs));
    ecs.resource_scope(|ecs, mut minds: Mut<Minds>| {
        let mut changed: Vec<_> = entities.into_iter().filter_map(|it| Some((minds.id(it)?, it))).collect();
        changed.sort_unstable();
        for (id, entity) in changed {
            // One who is leaving has lost these components too, and stays as it was for its last events.
            if !minds.roster.is_leaving(id, entity) {
                minds.roster.change(entity, Identity::of(ecs, entity));
            }
        }
    });
}
