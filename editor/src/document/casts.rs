//! The shared casts, and changes to characters and things that have to reach every file that names them.

use super::{
    NameKind, ScenarioDraft,
    draft::Draft,
    includes::{GraphLocation, normalize},
};
use affectgraph::{
    Cast,
    graph::{Detail, Graph, NameError},
    lab::{Action as EntryAction, Given, RandomDetail, Scenario},
};
use std::{path::PathBuf, sync::Arc};

pub const CAST_ENDING: &str = ".cast.ron";

#[derive(Clone, Debug, PartialEq)]
pub struct CastDraft {
    pub path: PathBuf,
    pub cast: Arc<Cast>,
}

impl CastDraft {
    pub fn file_name(&self) -> String {
        crate::project::file_name(&self.path)
    }
}

impl Draft {
    pub fn all_casts_mut(&mut self) -> impl Iterator<Item = &mut Cast> {
        self.casts.iter_mut().map(|draft| Arc::make_mut(&mut draft.cast))
    }

    /// Where a scenario's paths start from. The sandbox will be saved beside the graph.
    fn home_of(&self, scenario: &ScenarioDraft) -> GraphLocation {
        GraphLocation { path: scenario.path.clone().unwrap_or_else(|| self.location.path.clone()), model: None }
    }

    /// The files of the casts that a scenario takes.
    pub fn cast_paths(&self, scenario: &ScenarioDraft) -> Vec<PathBuf> {
        scenario.scenario.cast_paths(&self.home_of(scenario).path).map(|path| normalize(&path)).collect()
    }

    /// Their indices, as far as they could be read.
    pub fn casts_of(&self, scenario: usize) -> Vec<usize> {
        let paths = self.cast_paths(&self.scenarios[scenario]);
        paths.iter().filter_map(|path| self.casts.iter().position(|cast| cast.path == *path)).collect()
    }

    /// The cast from which the playing scenario has a character or a thing.
    pub fn cast_holding(&self, name: &str) -> Option<usize> {
        self.casts_of(self.current).into_iter().find(|cast| self.casts[*cast].cast.has(name))
    }

    fn users_of(&self, cast: usize) -> Vec<usize> {
        (0..self.scenarios.len()).filter(|scenario| self.casts_of(*scenario).contains(&cast)).collect()
    }

    /// Brings each scenario's copy of its casts up to date, unless neither has changed since `before`.
    pub fn join_casts(&mut self, before: Option<&Self>) {
        let before = before.filter(|before| before.casts == self.casts);
        for index in 0..self.scenarios.len() {
            let (scenario, old) = (&self.scenarios[index].scenario, before.and_then(|it| it.scenarios.get(index)));
            if !scenario.casts.is_empty() && old.is_none_or(|old| !Arc::ptr_eq(&old.scenario, scenario)) {
                self.join(index);
            }
        }
    }

    fn join(&mut self, index: usize) {
        let mut joined = Scenario::clone(&self.scenarios[index].scenario);
        joined.join_casts(self.casts_of(index).into_iter().map(|cast| &*self.casts[cast].cast));
        if joined != *self.scenarios[index].scenario {
            self.scenarios[index].scenario = joined.into();
        }
    }

    /// Why a scenario could not be loaded, if two of its casts have the same name.
    pub fn cast_clash(&self) -> Option<String> {
        (0..self.scenarios.len()).find_map(|scenario| {
            let casts = Vec::from_iter(self.casts_of(scenario).into_iter().map(|cast| &self.casts[cast]));
            let mut pairs = casts.iter().enumerate().flat_map(|(at, one)| casts[..at].iter().map(move |it| (it, one)));
            pairs.find_map(|(one, other)| {
                let (name, title) =
                    (one.cast.names().find(|name| other.cast.has(name))?, self.scenarios[scenario].title());
                let (one, other) = (one.file_name(), other.file_name());
                Some(format!("Not changed: {name} would be in both {one} and {other}, which {title} takes."))
            })
        })
    }

    /// Has the playing scenario take these casts, and no others.
    pub fn take_casts(&mut self, paths: &[PathBuf]) {
        let home = self.home_of(&self.scenarios[self.current]);
        self.scenario_mut().casts = paths.iter().map(|path| home.include_path(path)).collect();
        self.join(self.current);
    }

    /// A file beside the graph for a new cast.
    pub fn free_cast_path(&self) -> PathBuf {
        let is_free = |path: &PathBuf| {
            self.casts.iter().all(|cast| cast.path != *path)
                && !(path.has_root() && crate::platform::disk::exists(path))
        };
        let names = (1..).map(|number| if number == 1 { "people".into() } else { format!("people-{number}") });
        names.map(|name| self.location.path.with_file_name(name + CAST_ENDING)).find(is_free).unwrap_or_default()
    }

    /// Moves the playing scenario's own characters and things into a new cast, which it then takes.
    pub fn share_cast(&mut self, path: PathBuf) {
        let scenario = self.scenario().clone();
        let [mut shared, mut kept] = [scenario.own_subjects(), scenario.own_subjects()];
        for (cast, keeps_shared) in [(&mut shared, false), (&mut kept, true)] {
            cast.characters.retain(|name, _| scenario.is_shared(name) == keeps_shared);
            cast.things.retain(|name, _| scenario.is_shared(name) == keeps_shared);
        }
        let mut paths = self.cast_paths(&self.scenarios[self.current]);
        paths.insert(0, path.clone());
        self.casts.push(CastDraft { path, cast: shared.into() });
        self.scenario_mut().set_own_subjects(kept);
        self.take_casts(&paths);
    }

    pub fn rename_in_cast(&mut self, cast: usize, old: &str, new: &str) -> Result<(), NameError> {
        let users = self.users_of(cast);
        if old != new && users.iter().any(|user| self.scenarios[*user].scenario.position(new).is_some()) {
            return Err(NameError::Taken);
        }
        Arc::make_mut(&mut self.casts[cast].cast).rename_subject(old, new)?;
        for user in users {
            Arc::make_mut(&mut self.scenarios[user].scenario).rename_subject(old, new)?;
        }
        self.renames.note(NameKind::Subject, old, new);
        Ok(())
    }

    /// Copies a character or a thing of the playing scenario, in the file that holds it.
    pub fn duplicate_subject(&mut self, name: &str, copy: &str) {
        match self.cast_holding(name) {
            Some(cast) => duplicate(Arc::make_mut(&mut self.casts[cast].cast), name, copy),
            None => {
                let mut own = self.scenario().own_subjects();
                duplicate(&mut own, name, copy);
                self.scenario_mut().set_own_subjects(own);
            }
        }
    }

    /// Removes a character or a thing of the playing scenario from the file that holds it.
    pub fn remove_subject(&mut self, name: &str) {
        match self.cast_holding(name) {
            Some(cast) => self.remove_from_cast(cast, name),
            None => remove_from_scenario(&self.graph.clone(), self.scenario_mut(), name),
        }
    }

    pub fn remove_from_cast(&mut self, cast: usize, name: &str) {
        Arc::make_mut(&mut self.casts[cast].cast).remove(name);
        for user in self.users_of(cast) {
            remove_from_scenario(&self.graph, Arc::make_mut(&mut self.scenarios[user].scenario), name);
        }
    }

    /// Drops what the playing scenario changes of a shared character or thing.
    pub fn revert_subject(&mut self, name: &str) {
        let mut own = self.scenario().own_subjects();
        own.characters.remove(name);
        own.things.remove(name);
        self.scenario_mut().set_own_subjects(own);
    }

    pub fn remove_archetype(&mut self, name: &str) {
        self.graph_mut().archetypes.remove(name);
        let of_casts = self.casts.iter_mut().map(|draft| &mut Arc::make_mut(&mut draft.cast).characters);
        let of_scenarios = self.scenarios.iter_mut().map(|draft| &mut Arc::make_mut(&mut draft.scenario).cast);
        for (_, member) in of_casts.chain(of_scenarios).flat_map(|characters| characters.iter_mut()) {
            member.archetype.take_if(|archetype| archetype == name);
        }
    }
}

/// The copy comes right after its original.
pub fn duplicate(cast: &mut Cast, name: &str, copy: &str) {
    fn with_copy<T: Clone>(table: &mut affectgraph::graph::Table<T>, name: &str, copy: &str) {
        let entries = table.iter().flat_map(|(own, entry)| {
            [own].into_iter().chain((own == name).then_some(copy)).map(move |name| (name, entry.clone()))
        });
        *table = entries.collect();
    }
    with_copy(&mut cast.characters, name, copy);
    with_copy(&mut cast.things, name, copy);
}

fn remove_from_scenario(graph: &Graph, scenario: &mut Scenario, name: &str) {
    let mut all = Cast::new(std::mem::take(&mut scenario.cast), std::mem::take(&mut scenario.things));
    all.remove(name);
    (scenario.cast, scenario.things) = (all.characters, all.things);
    scenario.named.retain(|_, subject| subject != name);
    scenario.background.rooms.iter_mut().for_each(|rooms| rooms.things.retain(|thing| thing != name));
    scenario.background.events.retain_mut(|event| {
        event.details.iter_mut().all(|(_, drawn)| {
            let RandomDetail::OneOf(names) = drawn else { return true };
            names.retain(|subject| subject != name);
            !names.is_empty()
        })
    });
    scenario.timeline.retain_mut(|entry| match &mut entry.action {
        EntryAction::Event(event) => {
            event.witnesses.retain(|witness| witness != name);
            let asked = graph.node(&event.stimulus).into_iter().flat_map(|stimulus| stimulus.details());
            let mut needed = false;
            for (detail, kind) in asked {
                if let Some(Given::Subjects(names)) = event.details.get_mut(detail) {
                    needed |= *kind == Detail::Subject && *names == [name];
                    names.retain(|subject| subject != name);
                }
            }
            !needed && event.actor.as_deref() != Some(name) && event.target.as_deref() != Some(name)
        }
        EntryAction::Set(set) => set.who != name && set.toward.as_deref() != Some(name),
        EntryAction::Tag(tag) => tag.who != name,
        EntryAction::Leave(leave) => leave.who != name,
        EntryAction::Near(near) => near.who != name && near.subject != name,
        EntryAction::Expect(expect) => expect.who != name && expect.toward.as_deref() != Some(name),
        _ => true,
    });
}
