//! Keeping up with what other programs do to the files.

use super::{
    Project,
    file::{Content, Disk, File},
    file_name, insert_scenario,
};
use crate::{platform::disk, studio::Studio};
use std::path::{Path, PathBuf};

impl Project {
    /// Compares every file with the disk. Changed files without unsaved edits are reloaded, as one step to undo.
    pub fn check_disk(&mut self, studio: &mut Studio) {
        let before = studio.document.draft().clone();
        if studio.document.refresh_includes() {
            let sound = studio.document.draft().included.faults.is_empty();
            let changes = super::changes::between(&before, studio.document.draft());
            let fault = "An included file cannot be loaded. See the problems.".into();
            studio.say(if sound { format!("Reloaded the included files from disk: {changes}.") } else { fault });
        }
        if !self.has_file {
            return;
        }
        let draft = studio.document.draft().clone();
        let mine: Vec<_> = self.contents(&draft).map(|(path, content)| (path.to_owned(), content)).collect();
        let mut reloaded = Vec::new();
        for (path, mine) in mine {
            let Some(file) = self.files.get_mut(&path) else { continue };
            let was_same = matches!(file.disk, Disk::Same);
            if let Some(theirs) = file.compare(&path, &mine) {
                reloaded.push((path, theirs));
            } else if was_same && matches!(file.disk, Disk::Missing) {
                studio.say(format!("{} is no longer on disk. Save to write it again.", file_name(&path)));
            } else if was_same && matches!(file.disk, Disk::Broken(_)) {
                studio.say(format!("{} changed on disk and cannot be read. See the problems.", file_name(&path)));
            }
        }
        reload(studio, reloaded);
        for scenario in self.find_scenarios(&draft) {
            studio.say(format!("Found the scenario {}.", scenario.title()));
            studio.document.amend_all(|draft| _ = insert_scenario(draft, scenario.clone()));
        }
        let found = self.find_casts(studio.document.draft());
        if !found.is_empty() || studio.document.draft().scenarios.len() != draft.scenarios.len() {
            studio.document.amend_all(|draft| {
                draft.casts.extend(found.iter().cloned());
                draft.join_casts(None);
            });
        }
    }

    /// A file that has changed both on disk and here. Nothing is saved until that is settled.
    pub fn conflict(&self) -> Option<&Path> {
        self.files.iter().find(|(_, file)| matches!(file.disk, Disk::Conflict(..))).map(|(path, _)| path.as_path())
    }

    /// Settles the conflict by loading the disk's version. Undo brings the edits back.
    pub fn take_theirs(&mut self, studio: &mut Studio) {
        reload(studio, self.accept_disk().into_iter().collect());
    }

    /// Settles the conflict by keeping the edits. The next save writes over what is on disk.
    pub fn keep_mine(&mut self) {
        self.accept_disk();
    }

    fn accept_disk(&mut self) -> Option<(PathBuf, Content)> {
        self.files.iter_mut().find_map(|(path, file)| {
            let Disk::Conflict(text, theirs) = file.disk.clone() else { return None };
            *file = File::new(text, theirs.clone());
            Some((path.clone(), theirs))
        })
    }
}

impl File {
    /// Compares the file with the disk. Returns the disk's content if that should replace `mine`.
    fn compare(&mut self, path: &Path, mine: &Content) -> Option<Content> {
        self.disk = match disk::open(path) {
            Err(_) if !disk::exists(path) => Disk::Missing,
            Err(faults) => Disk::Broken(faults),
            Ok(text) if text.to_bytes() == self.text.to_bytes() => Disk::Same,
            Ok(text) => match mine.read_alike(&text) {
                Err(faults) => Disk::Broken(faults),
                Ok(theirs) if *mine == self.saved || theirs == self.saved || theirs == *mine => {
                    let is_news = theirs != self.saved && theirs != *mine;
                    *self = Self::new(text, theirs.clone());
                    return is_news.then_some(theirs);
                }
                Ok(theirs) => Disk::Conflict(text, theirs),
            },
        };
        None
    }
}

fn reload(studio: &mut Studio, files: Vec<(PathBuf, Content)>) {
    if files.is_empty() {
        return;
    }
    let names = files.iter().map(|(path, _)| file_name(path)).collect::<Vec<_>>().join(", ");
    let before = studio.document.draft().clone();
    studio.edit_alone("reload", |draft| files.into_iter().for_each(|(path, content)| content.put_in(draft, &path)));
    studio.say(format!("Reloaded {names} from disk: {}.", super::changes::between(&before, studio.document.draft())));
}
