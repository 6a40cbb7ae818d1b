//! Joins shared casts to a scenario, and parts them again for saving.

use super::Scenario;
use crate::{
    Cast, CastMember, Diagnostics, Source, Thing,
    diagnostic::{Place, Report, quoted},
    graph::{Graph, Profile, Table},
    includes::{Open, beside},
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// Where the subjects of a scenario with casts came from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Joined {
    shared: Arc<Cast>,
    /// The scenario's own entries. What these repeat of a shared one is still meant, and is saved.
    own: Arc<Cast>,
}

impl Joined {
    pub(super) fn both_mut(&mut self) -> [&mut Cast; 2] {
        [&mut self.shared, &mut self.own].map(Arc::make_mut)
    }
}

impl Scenario {
    /// Where each of its casts is, for a scenario whose own file is at `path`.
    #[doc(hidden)]
    pub fn cast_paths(&self, path: &Path) -> impl Iterator<Item = PathBuf> {
        self.casts.iter().map(|file| beside(path, file))
    }

    /// Adds the characters and things of its `casts`, which `open` is asked for. `path` is the scenario's own file.
    /// [`Scene::load`](crate::lab::Scene::load) does this by itself.
    pub fn load_casts(
        &mut self,
        path: &Path,
        mut open: impl FnMut(&Path) -> Result<Source, Diagnostics>,
    ) -> Result<(), Diagnostics> {
        let mut report = Report::default();
        if self.read_casts(path, None, &mut open, &mut report) { Ok(()) } else { Err(report.finish()) }
    }

    /// Returns whether all of them could be read.
    pub(super) fn read_casts(&mut self, path: &Path, graph: Option<&Graph>, open: Open, report: &mut Report) -> bool {
        let (mut casts, mut is_whole) = (Vec::<Cast>::new(), true);
        let mut first = Table::<&str>::default();
        for (index, (file, path)) in self.casts.iter().zip(self.cast_paths(path)).enumerate() {
            let place = Place::root().key("casts").index(index);
            match open(&path).and_then(|source| Cast::read_checked(&source, graph)) {
                Ok(cast) => {
                    let twice = cast.names().find_map(|name| Some((name, first.insert(name, file)?)));
                    if let Some((name, other)) = twice {
                        let message = format!("{} is in this cast and in {}", quoted(name), quoted(other));
                        report.error(place, message, "rename one of the two, or take one cast out");
                        return false;
                    }
                    casts.push(cast);
                }
                Err(faults) => {
                    report.of_other_file(place, "the cast", file, faults);
                    is_whole = false;
                }
            }
        }
        self.join_casts(&casts);
        is_whole
    }

    /// Takes these in place of any casts that it has loaded. An entry of its own with a shared name adds to that one.
    #[doc(hidden)]
    pub fn join_casts<'a>(&mut self, casts: impl IntoIterator<Item = &'a Cast>) {
        let (own, mut shared) = (self.own_subjects(), Cast::default());
        for cast in casts {
            cast.characters.iter().for_each(|(name, member)| _ = shared.characters.insert(name, member.clone()));
            cast.things.iter().for_each(|(name, thing)| _ = shared.things.insert(name, thing.clone()));
        }
        self.cast = joined(&own.characters, &shared.characters, |member, own| {
            member.archetype = own.archetype.clone().or(member.archetype.take());
            add_profile(&mut member.profile, &own.profile);
        });
        self.things = joined(&own.things, &shared.things, |thing, own| add_tags(&mut thing.tags, &own.tags));
        self.joined = (!self.casts.is_empty()).then(|| Joined { shared: shared.into(), own: own.into() });
    }

    /// Whether a character or a thing comes from one of its casts.
    pub fn is_shared(&self, name: &str) -> bool {
        self.joined.as_ref().is_some_and(|joined| joined.shared.has(name))
    }

    /// What its own file holds: those whom it does not share, and what it changes of those whom it does.
    #[doc(hidden)]
    pub fn own_subjects(&self) -> Cast {
        let Some(Joined { shared, own }) = &self.joined else {
            return Cast::new(self.cast.clone(), self.things.clone());
        };
        let characters = parted(&self.cast, &shared.characters, &own.characters, |now, shared, own| CastMember {
            archetype: now.archetype.clone().filter(|_| now.archetype != shared.archetype || own.archetype.is_some()),
            profile: own_profile(&now.profile, &shared.profile, &own.profile),
        });
        let things = parted(&self.things, &shared.things, &own.things, |now, shared, own| Thing {
            tags: own_tags(&now.tags, &shared.tags, &own.tags),
        });
        Cast::new(characters, things)
    }

    /// Replaces what [`own_subjects`](Self::own_subjects) gives. Its casts stay loaded.
    #[doc(hidden)]
    pub fn set_own_subjects(&mut self, own: Cast) {
        (self.cast, self.things) = (own.characters, own.things);
        if let Some(joined) = self.joined.take() {
            self.join_casts([&*joined.shared]);
        }
    }

    /// The scenario as its file holds it.
    #[doc(hidden)]
    pub fn without_casts(&self) -> Self {
        let Cast { characters: cast, things, .. } = self.own_subjects();
        let mut written = Self { cast, things, joined: None, ..self.clone() };
        written.remove_drawn();
        written
    }
}

/// The scenario's own come first, and then the shared ones in their order.
fn joined<T: Clone>(own: &Table<T>, shared: &Table<T>, add: impl Fn(&mut T, &T)) -> Table<T> {
    let alone = own.iter().filter(|(name, _)| shared.get(name).is_none());
    let mut all: Table<T> = alone.chain(shared.iter()).map(|(name, entry)| (name, entry.clone())).collect();
    for (name, entry) in all.iter_mut().filter(|(name, _)| shared.get(name).is_some()) {
        own.get(name).into_iter().for_each(|own| add(entry, own));
    }
    all
}

/// The reverse, in the order of the file. `differ` is given an entry as it is now, as it is shared and as it was written.
fn parted<T: Clone + Default + PartialEq>(
    all: &Table<T>,
    shared: &Table<T>,
    written: &Table<T>,
    differ: impl Fn(&T, &T, &T) -> T,
) -> Table<T> {
    let blank = T::default();
    let own = all.iter().filter_map(|(name, now)| {
        let Some(shared) = shared.get(name) else { return Some((name, now.clone())) };
        let own = differ(now, shared, written.get(name).unwrap_or(&blank));
        (own != blank || written.get(name).is_some()).then_some((name, own))
    });
    in_order_of(written, own)
}

fn in_order_of<'a, T, U>(written: &Table<U>, entries: impl Iterator<Item = (&'a str, T)>) -> Table<T> {
    let mut entries = Vec::from_iter(entries);
    entries.sort_by_key(|(name, _)| written.position(name).unwrap_or(usize::MAX));
    entries.into_iter().collect()
}

fn add_tags(tags: &mut Vec<String>, own: &[String]) {
    let new = Vec::from_iter(own.iter().filter(|tag| !tags.contains(tag)).cloned());
    tags.extend(new);
}

fn add_profile(profile: &mut Profile, own: &Profile) {
    own.values.iter().for_each(|(node, value)| _ = profile.values.insert(node, *value));
    for (sentiment, standings) in own.sentiments.iter() {
        let shared = profile.sentiments.get(sentiment).into_iter().flat_map(Table::iter);
        let all = shared.chain(standings.iter()).map(|(subject, standing)| (subject, *standing)).collect();
        profile.sentiments.insert(sentiment, all);
    }
    add_tags(&mut profile.tags, &own.tags);
}

fn own_tags(now: &[String], shared: &[String], written: &[String]) -> Vec<String> {
    let mut tags = Vec::from_iter(written.iter().filter(|tag| now.contains(tag)).cloned());
    add_tags(&mut tags, &Vec::from_iter(now.iter().filter(|tag| !shared.contains(tag)).cloned()));
    tags
}

fn own_numbers(now: &Table<f64>, shared: &Table<f64>, written: &Table<f64>) -> Table<f64> {
    let own = now.iter().filter(|(name, number)| shared.get(name) != Some(number) || written.get(name).is_some());
    in_order_of(written, own.map(|(name, number)| (name, *number)))
}

fn own_profile(now: &Profile, shared: &Profile, written: &Profile) -> Profile {
    let none = Table::default();
    let sentiments = now.sentiments.iter().filter_map(|(name, standings)| {
        let [shared, before] = [shared, written].map(|profile| profile.sentiments.get(name));
        let own = own_numbers(standings, shared.unwrap_or(&none), before.unwrap_or(&none));
        (!own.is_empty() || before.is_some()).then_some((name, own))
    });
    Profile {
        values: own_numbers(&now.values, &shared.values, &written.values),
        sentiments: in_order_of(&written.sentiments, sentiments),
        tags: own_tags(&now.tags, &shared.tags, &written.tags),
    }
}
