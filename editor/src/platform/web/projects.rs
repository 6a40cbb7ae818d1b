//! The projects in the browser's storage. Each is a folder at the top.

use super::disk;
use crate::project::{Failure, folder_name, free_path};
use affectgraph_bundle::{Bundle, Refusal};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

/// The folder of a project that holds what its graph includes.
pub const PARTS: &str = "parts";

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self(refusal.to_string())
    }
}

pub fn all() -> BTreeSet<PathBuf> {
    disk::files_under(&disk::current_folder()).iter().map(|path| folder_of(path)).collect()
}

/// The folder of the project that a file is in.
pub fn folder_of(path: &Path) -> PathBuf {
    path.components().take(2).collect()
}

pub fn folder_for(title: &str) -> PathBuf {
    disk::current_folder().join(Some(folder_name(title)).filter(|name| !name.is_empty()).unwrap_or("project".into()))
}

pub fn bundle(paths: impl IntoIterator<Item = PathBuf>) -> Result<Bundle, Failure> {
    let read = |path: PathBuf| Ok((path.display().to_string(), disk::read(&path)?));
    let files: Result<Vec<_>, Failure> = BTreeSet::from_iter(paths).into_iter().map(read).collect();
    Ok(Bundle::of(files?)?)
}

/// Stores a file under a free name, unless it is there already. Returns its path, and whether it is new.
pub fn add_file(wanted: &Path, bytes: &[u8]) -> (PathBuf, bool) {
    if disk::read(wanted).is_ok_and(|there| there == bytes) {
        return (wanted.to_owned(), false);
    }
    let path = free_path(wanted.to_owned(), |_| false);
    _ = disk::save(&path, bytes);
    (path, true)
}

/// Stores files as a new project, unless one has just those. Returns its folder, and whether it is new.
pub fn add(title: &str, files: &Bundle) -> (PathBuf, bool) {
    let wanted = folder_for(title);
    let is_same = |folder: &PathBuf| {
        folder.to_string_lossy().starts_with(&*wanted.to_string_lossy())
            && bundle(disk::files_under(folder)).is_ok_and(|there| there.files().eq(files.files()))
    };
    if let Some(folder) = all().into_iter().find(is_same) {
        return (folder, false);
    }
    let folder = free_path(wanted, |_| false);
    files.files().for_each(|(name, bytes)| _ = disk::save(&folder.join(name), bytes));
    (folder, true)
}

pub fn copy(from: &Path, to: &Path) -> Result<(), Failure> {
    for path in disk::files_under(from) {
        disk::save(&to.join(path.strip_prefix(from).unwrap_or(&path)), &disk::read(&path)?)?;
    }
    Ok(())
}

pub fn remove(folder: &Path) {
    disk::files_under(folder).iter().for_each(|path| disk::remove(path));
    disk::store_again();
}
