//! The calls of `MindWorlds` that add, change and remove characters and things.

use crate::{
    cast::MindCast,
    convert::{Fault, by_id, id, number, options, to_id, to_list, to_number, to_optional_id, to_pairs},
    graph::MindGraph,
    worlds::MindWorlds,
};
use affectgraph::{Cast, Error, Id, Toward, World};
use godot::prelude::*;

/// A text is a tag if it starts with `@`, and else a name.
pub fn toward<'a>(value: &Variant, text: &'a str) -> Result<Toward<'a>, Fault> {
    Ok(match (value.get_type(), text.strip_prefix('@')) {
        (VariantType::STRING | VariantType::STRING_NAME, Some(tag)) => Toward::Tag(tag),
        (VariantType::STRING | VariantType::STRING_NAME, None) => Id::of_name(text).into(),
        _ => to_id(value, "whom a standing is toward")?.into(),
    })
}

fn text(value: &Variant) -> Option<String> {
    Some(value.to_string()).filter(|text| !value.is_nil() && !text.is_empty())
}

fn with_cast<T>(cast: &Variant, call: impl FnOnce(Option<&Cast>) -> Result<T, Fault>) -> Result<T, Fault> {
    let resource = cast.try_to::<Option<Gd<MindCast>>>().map_err(|_| format!("the cast is {cast}, and no MindCast"))?;
    match resource {
        Some(resource) => {
            call(Some(resource.bind().cast.as_ref().ok_or("the cast is broken; its `get_error` says why")?))
        }
        None => call(None),
    }
}

impl MindWorlds {
    fn check_vacant(&self, id: Id) -> Result<(), Error> {
        self.worlds.locate(id).map_or(Ok(()), |_| Err(Error::IdTaken(id)))
    }

    fn add_character(&mut self, graph: &Gd<MindGraph>, id: Id, given: &Variant) -> Result<(), Fault> {
        let [name, cast, ids, archetype, values, tags, standings] =
            options(given, ["name", "cast", "ids", "archetype", "values", "tags", "standings"])?;
        let (name, world) = (text(&name), self.begin(graph)?);
        self.check_vacant(id)?;
        let ids = ids.try_to::<AnyDictionary>().ok();
        let id_of = |name: &str| {
            let chosen = ids.as_ref().and_then(|ids| to_id(&ids.get(name)?, "").ok());
            chosen.unwrap_or_else(|| Id::of_name(name))
        };
        let world = self.worlds.get_mut(&world)?;
        with_cast(&cast, |cast| {
            let mut spawn = match (cast, name.as_deref().unwrap_or_default()) {
                (Some(cast), name) if cast.things.get(name).is_some() => {
                    return Err(format!("{name:?} is a thing of the cast, and has no mind").into());
                }
                (Some(cast), name) => {
                    world.begin_member(cast, cast.characters.get(name).ok_or_else(|| cast.unknown(name))?, id, id_of)?
                }
                (None, _) => world.spawn(id),
            };
            spawn = text(&archetype).iter().fold(spawn, |spawn, name| spawn.archetype(name));
            spawn = to_list(&tags, "tags")?.iter().fold(spawn, |spawn, tag| spawn.tag(&tag.to_string()));
            for (node, value) in to_pairs(&values, "values")? {
                spawn = spawn.with(&node.to_string(), to_number(&value, &node.to_string())?);
            }
            for (sentiment, standings) in to_pairs(&standings, "standings")? {
                for (whom, standing) in to_pairs(&standings, &sentiment.to_string())? {
                    let (sentiment, name) = (sentiment.to_string(), whom.to_string());
                    spawn = spawn.standing(&sentiment, toward(&whom, &name)?, to_number(&standing, "a standing")?);
                }
            }
            Ok(spawn.finish()?)
        })?;
        name.iter().for_each(|name| self.worlds.set_name(id, name));
        Ok(self.worlds.share(id)?)
    }

    fn add_thing(&mut self, id: Id, given: &Variant) -> Result<(), Fault> {
        let [name, cast, tags] = options(given, ["name", "cast", "tags"])?;
        let (name, mut tags) = (text(&name), Vec::from_iter(to_list(&tags, "tags")?.iter().map(Variant::to_string)));
        with_cast(&cast, |cast| {
            let Some((cast, name)) = cast.map(|cast| (cast, name.as_deref().unwrap_or_default())) else {
                return Ok(());
            };
            let of_character = cast.characters.get(name).map(|character| &character.profile.tags);
            tags.extend_from_slice(
                cast.things.get(name).map(|it| &it.tags).or(of_character).ok_or_else(|| cast.unknown(name))?,
            );
            Ok(())
        })?;
        self.worlds.spawn_thing(id, &Vec::from_iter(tags.iter().map(String::as_str)))?;
        name.iter().for_each(|name| self.worlds.set_name(id, name));
        Ok(())
    }
}

#[godot_api(secondary)]
impl MindWorlds {
    /// Adds a character. Each option may be left out: `name`, `archetype`, `values` by node, `tags`, and `standings` such as
    /// `{"Liking": {"@orc": -0.5, "Bo": 0.4}}`. With `cast`, it starts as that cast says of `name`; `ids` then gives by
    /// name the ids that are not those of `id_of`.
    #[func]
    fn spawn(&mut self, graph: Gd<MindGraph>, id: i64, options: AnyDictionary) -> bool {
        self.write(|this| this.add_character(&graph, self::id(id), &options.to_variant()))
    }

    /// Adds something that can be near, act and be felt about, but feels nothing. Its options are `name`, `tags` and
    /// `cast`. There must be a graph already.
    #[func]
    fn spawn_thing(&mut self, id: i64, options: AnyDictionary) -> bool {
        self.write(|this| this.add_thing(self::id(id), &options.to_variant()))
    }

    /// Removes a character or a thing. Others keep their feelings toward its id.
    #[func]
    fn despawn(&mut self, id: i64) -> bool {
        self.write(|this| Ok(this.worlds.despawn(self::id(id))?))
    }

    /// Purges what everyone has learned and remembers about these ids.
    #[func]
    fn forget(&mut self, ids: PackedInt64Array) {
        self.worlds.forget(&Vec::from_iter(ids.as_slice().iter().copied().map(id)));
    }

    /// Whether a character or a thing has this id.
    #[func]
    fn has_subject(&self, id: i64) -> bool {
        self.worlds.locate(self::id(id)).is_ok()
    }

    /// Whether a character of this graph has this id.
    #[func]
    fn has_mind(&self, id: i64, graph: Gd<MindGraph>) -> bool {
        let world = self.worlds.get(&graph.bind().name);
        world.is_ok_and(|world| world.handle(self::id(id)).is_some_and(|who| world.index_of(who).is_ok()))
    }

    /// Whether a character or a thing has a tag, from wherever that came.
    #[func]
    fn has_tag(&self, id: i64, tag: GString) -> bool {
        self.read(|worlds| {
            Ok(worlds.locate(self::id(id)).and_then(|(world, it)| world.has_tag(it, &tag.to_string()))?)
        })
    }

    /// Gives or takes a tag. Others' standings toward it follow.
    #[func]
    fn set_tag(&mut self, id: i64, tag: GString, has: bool) -> bool {
        self.write(|this| Ok(this.worlds.set_tag(self::id(id), &tag.to_string(), has)?))
    }

    /// A character's archetype, or "".
    #[func]
    fn get_archetype(&self, id: i64) -> GString {
        self.read(|worlds| {
            let (world, who) = worlds.locate(self::id(id))?;
            Ok(world.archetype(who)?.unwrap_or_default().into())
        })
    }

    /// Swaps a character's standings and tags for another archetype's, or for none with "". Its mind stays.
    #[func]
    fn set_archetype(&mut self, id: i64, archetype: GString) -> bool {
        self.write(|this| Ok(this.worlds.set_archetype(self::id(id), text(&archetype.to_variant()).as_deref())?))
    }

    /// Gives the name by which lines and the editor show someone, who may be dead or away. No save holds it.
    #[func]
    fn set_subject_name(&mut self, id: i64, name: GString) {
        self.worlds.set_name(self::id(id), &name.to_string());
    }

    /// Says whom one of the graphs' `named`, such as "player", stands for: an id, or `null`. It holds for later graphs too.
    #[func]
    fn bind_name(&mut self, name: GString, id: Variant) -> bool {
        self.write(|this| {
            this.bindings.insert(name.to_string(), to_optional_id(&id, "the subject")?);
            this.apply_bindings();
            Ok(())
        })
    }

    /// Replaces a character's neighbours with a dictionary from id to nearness, which is from 0 to 1.
    #[func]
    fn set_neighbors(&mut self, id: i64, neighbors: AnyDictionary) -> bool {
        self.write(|this| {
            let entry = |(other, near)| Ok((to_id(&other, "a neighbor")?, to_number(&near, "a nearness")?));
            let neighbors = neighbors.iter_shared().map(entry).collect::<Result<Vec<_>, Fault>>()?;
            Ok(this.worlds.set_neighbors(self::id(id), &neighbors)?)
        })
    }

    /// Changes one of them. 0 removes it.
    #[func]
    fn set_nearness(&mut self, id: i64, subject: i64, nearness: f32) -> bool {
        self.write(|this| Ok(this.worlds.set_nearness(self::id(id), self::id(subject), nearness)?))
    }

    /// A character's neighbours, as a dictionary from id to nearness.
    #[func]
    fn get_neighbors(&self, id: i64) -> VarDictionary {
        self.read(|worlds| {
            let (world, who) = worlds.locate(self::id(id))?;
            Ok(by_id(world.neighbors(who)?.map(|(other, nearness)| (other.id(), nearness))))
        })
    }

    /// The characters of every graph who have this subject near them. It visits them all.
    #[func]
    fn get_onlookers(&self, id: i64) -> PackedInt64Array {
        let sees = |world: &World, who| {
            world.neighbors(who).is_ok_and(|mut near| near.any(|(other, _)| other.id() == self::id(id)))
        };
        let onlookers =
            self.worlds.iter().flat_map(|(_, world)| world.characters().filter(move |who| sees(world, *who)));
        let mut ids = Vec::from_iter(onlookers.map(|who| number(who.id())));
        ids.sort_unstable();
        ids.into()
    }
}
