//! Writing files, and choosing names for new ones.

use super::{
    Failure, Project, SANDBOX_FILE, SCENARIO_ENDING,
    file::{Content, Disk, File},
    file_name, insert_scenario, is_sandbox_to_save,
};
use crate::{
    Draft,
    document::ScenarioDraft,
    platform::disk::{self, resolve},
    studio::Studio,
};
use affectgraph::{Source, lab::Scenario};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

/// `wanted`, or else the first of `name-2`, `name-3` and so on that nothing has.
pub fn free_path(wanted: PathBuf, is_taken: impl Fn(&Path) -> bool) -> PathBuf {
    let name = file_name(&wanted);
    let (stem, ending) = name.split_at(name.find('.').unwrap_or(name.len()));
    let (mut path, mut number) = (wanted, 1);
    while disk::is_taken(&path) || is_taken(&path) {
        number += 1;
        path.set_file_name(format!("{stem}-{number}{ending}"));
    }
    path
}

impl Project {
    /// Writes the files that have changed, and returns how many. If one may not be written, none is.
    pub fn save(&mut self, studio: &mut Studio) -> Result<usize, Failure> {
        if !self.has_file {
            return Err(Failure("This graph has no file yet: use Save as.".into()));
        }
        self.check_disk(studio);
        if let Some(path) = self.conflict() {
            return Err(Failure(format!("{} has changed on disk. Choose which version to keep.", file_name(path))));
        }
        self.name_sandbox(studio);
        self.write(studio.document.draft())
    }

    /// Writes the graph to a new file, with its scenarios, casts and any shipped parts beside it. No file is ever replaced.
    pub fn save_as(&mut self, path: &Path, studio: &mut Studio) -> Result<usize, Failure> {
        if disk::is_folder(path) {
            let folder = path.display();
            return Err(Failure(format!("{folder} is a folder. Add a name for the graph, such as mind.ron.")));
        }
        let path = if path.extension().is_none() { path.with_extension("ron") } else { path.to_owned() };
        if self.path() == Some(&resolve(&path)) {
            return self.save(studio);
        }
        if disk::is_taken(&path) {
            return Err(Failure(format!("{} exists already. Choose another name or folder.", path.display())));
        }
        let folder = path.parent().unwrap_or(&path);
        disk::make_folder(folder).map_err(|error| {
            Failure(format!("The folder {} cannot be made: {}. Choose another.", folder.display(), error.kind()))
        })?;
        let path = resolve(&path);
        self.name_sandbox(studio);
        // A graph that came from a game has prefixed names without includes, even after the editor has detached.
        if studio.graph().includes.is_empty() && (!self.has_file || studio.sim.game.is_some()) || self.take.is_some() {
            studio.edit("dropping prefixes", super::recording::drop_prefixes);
        }

        let mut draft = studio.document.draft().clone();
        let shipped = self.shipped_files(&draft, &path)?;
        let mut moves = BTreeMap::from([(self.graph_path.clone(), path.clone())]);
        let casts = draft.casts.iter().map(|cast| cast.path.clone());
        for old in draft.scenarios.iter().filter_map(|scenario| scenario.path.clone()).chain(casts) {
            let new = free_path(path.with_file_name(file_name(&old)), |new| {
                moves.values().chain(shipped.keys()).any(|other| other == new)
            });
            moves.insert(old, new);
        }
        let relocate = |draft: &mut Draft| {
            let moved = |old: &PathBuf| moves.get(old).cloned().unwrap_or(path.with_file_name(file_name(old)));
            for index in 0..draft.scenarios.len() {
                let casts =
                    Vec::from_iter(draft.cast_paths(&draft.scenarios[index]).iter().map(|it| file_name(&moved(it))));
                if draft.scenarios[index].scenario.casts != casts {
                    Arc::make_mut(&mut draft.scenarios[index].scenario).casts = casts;
                }
            }
            draft.casts.iter_mut().for_each(|cast| cast.path = moved(&cast.path));
            draft.move_to(&path);
            for ScenarioDraft { path: old, scenario } in &mut draft.scenarios {
                *old = old.as_ref().map(moved);
                if scenario.graph != file_name(&path) {
                    Arc::make_mut(scenario).graph = file_name(&path);
                }
            }
        };
        relocate(&mut draft);
        let mut moved = Self::empty(path.clone(), true);
        for (old, new) in &moves {
            let file = self.files.get(old).map(|file| (new.clone(), File { disk: Disk::Missing, ..file.clone() }));
            moved.files.extend(file);
        }
        let copy = |(path, text): (&PathBuf, &&str)| {
            // If the folder cannot be made, saving says why.
            _ = path.parent().map(disk::make_folder);
            Ok(disk::save(path, text.as_bytes())?)
        };
        let written = shipped.iter().try_for_each(copy).and_then(|()| moved.write(&draft)).inspect_err(|_| {
            // What was written is removed, or it would block the next attempt.
            let made = moved.files.iter().filter(|(_, file)| matches!(file.disk, Disk::Same));
            made.map(|(path, _)| path).chain(shipped.keys()).for_each(|path| disk::remove(path));
        })?;
        studio.document.amend_all(relocate);
        studio.document.refresh_includes();
        *self = Self { take: self.take.take(), ..moved };
        Ok(written + shipped.len())
    }

    /// The files of a shipped model that have to be written beside `path`, since the graph includes them.
    fn shipped_files(&self, draft: &Draft, path: &Path) -> Result<BTreeMap<PathBuf, &'static str>, Failure> {
        let (mut files, folder) = (BTreeMap::new(), self.graph_path.parent().unwrap_or(Path::new("")));
        for (name, text) in draft.location.model.iter().flat_map(|model| model.files) {
            let name = Path::new(name);
            if !draft.included.files.contains(name) {
                continue;
            }
            let copy = path.with_file_name(name.strip_prefix(folder).unwrap_or(name));
            if copy != path && !disk::is_taken(&copy) {
                files.insert(copy, *text);
            } else if !disk::open(&copy).is_ok_and(|there| there.to_bytes() == text.as_bytes()) {
                let place = copy.display();
                return Err(Failure(format!("This model needs {place} for a file of its own. Choose another folder.")));
            }
        }
        Ok(files)
    }

    /// Adds a scenario beside the graph, with the casts of the one that is playing, and plays it.
    /// It is written with the next save.
    pub fn add_scenario(&self, name: &str, mut scenario: Scenario, studio: &mut Studio) -> Result<(), Failure> {
        if scenario.is_recorded() {
            return Err(Failure("A recording holds more than a scenario's file can. Make a new scenario.".into()));
        }
        let name = name.trim().trim_end_matches(SCENARIO_ENDING);
        if name.is_empty()
            || name.starts_with('.')
            || name.contains(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c))
        {
            let rule = r#"It names a file too, so it cannot start with a dot or hold / \ : * ? " < > |"#;
            return Err(Failure(format!("Give the scenario a name. {rule}")));
        }
        let path = self.graph_path.with_file_name(format!("{name}{SCENARIO_ENDING}"));
        // Letter case tells no files apart on Windows or macOS.
        let is_taken = |other: &Path| file_name(other).to_lowercase() == file_name(&path).to_lowercase();
        if self.contents(studio.document.draft()).any(|(other, _)| is_taken(other))
            || (self.has_file && disk::exists(&path))
        {
            return Err(Failure(format!("{} exists already. Choose another name.", file_name(&path))));
        }
        (scenario.name, scenario.graph) = (name.to_owned(), file_name(&self.graph_path));
        // Its paths start from the graph's folder, and those of the playing scenario may not.
        let draft = studio.document.draft();
        let casts = draft.cast_paths(&draft.scenarios[draft.current]);
        scenario.casts = casts.iter().map(|cast| draft.location.include_path(cast)).collect();
        let scenario = ScenarioDraft { path: Some(path), scenario: scenario.into() };
        let index = studio.edit("new scenario", |draft| insert_scenario(draft, scenario));
        studio.switch_scenario(index);
        Ok(())
    }

    /// Removes the files of the scenarios and casts that the draft has no more. If an undo brings one back, a save writes
    /// it as it was.
    pub fn remove_abandoned(&mut self, draft: &Draft) {
        let used = Vec::from_iter(self.contents(draft).map(|(path, _)| path.to_owned()));
        for (path, file) in self.files.iter_mut().filter(|(path, _)| self.has_file && !used.contains(path)) {
            if matches!(std::mem::replace(&mut file.disk, Disk::Missing), Disk::Same) {
                disk::remove(path);
            }
        }
    }

    /// Gives the sandbox a file, if anything was done in it.
    fn name_sandbox(&self, studio: &mut Studio) {
        let draft = studio.document.draft();
        if draft.scenarios.iter().any(is_sandbox_to_save) {
            let is_taken = |path: &Path| self.contents(draft).any(|(other, _)| other == path);
            let path = free_path(self.graph_path.with_file_name(SANDBOX_FILE), is_taken);
            studio.document.amend_all(|draft| {
                let sandboxes = draft.scenarios.iter_mut().filter(|scenario| scenario.is_sandbox());
                sandboxes.for_each(|sandbox| sandbox.path = Some(path.clone()));
            });
        }
    }

    fn write(&mut self, draft: &Draft) -> Result<usize, Failure> {
        let changed = self.contents(draft).filter(|(path, content)| self.is_unsaved(path, content));
        let texts = changed.map(|(path, content)| Ok((path.to_owned(), self.text_to_write(path, &content)?, content)));
        let texts: Vec<_> = texts.collect::<Result<_, Failure>>()?;
        let count = texts.len();
        for (path, text, saved) in texts {
            disk::save(&path, &text.to_bytes())?;
            let original = self.files.remove(&path).map_or_else(|| text.clone(), |file| file.original);
            self.files.insert(path, File { original, text, saved, disk: Disk::Same });
        }
        Ok(count)
    }

    fn text_to_write(&self, path: &Path, content: &Content) -> Result<Source, Failure> {
        let (file, name) = (self.files.get(path), file_name(path));
        if let Some(Disk::Broken(faults)) = file.map(|file| &file.disk) {
            let remedy = "Mend it, or use Save as to keep your edits elsewhere.";
            return Err(Failure(format!("{name} cannot be read, so it is left as it is. {remedy}\n\n{faults}")));
        }
        if file.is_none() && disk::exists(path) {
            return Err(Failure(format!("Another program has made {name}. Move it away, or use Save as.")));
        }
        let text = content.write(path, file);
        match content.read_alike(&text) {
            Ok(_) => Ok(text),
            Err(faults) => Err(Failure(format!("{name} would not open again. Mend this first.\n\n{faults}"))),
        }
    }
}
