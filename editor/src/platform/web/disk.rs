//! Files in the browser's storage, each under its path. A folder is there for as long as a file is in it.

use super::page;
use crate::{document::includes::normalize, project::Failure};
use affectgraph::{Diagnostics, Source, lab::Recording, limits};
use egui::Context;
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib_with_limit};
use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    io,
    path::{Path, PathBuf},
};

/// A save follows each edit, so it has to be quick rather than small.
const COMPRESSION: u8 = 2;

thread_local! {
    /// The files that the storage refused. They last as long as the page, so that work goes on and can be downloaded.
    static UNKEPT: RefCell<BTreeMap<PathBuf, Vec<u8>>> = RefCell::default();
    /// The file that is about to be imported, under its bare name.
    static CHOSEN: RefCell<Option<(PathBuf, Vec<u8>)>> = RefCell::default();
}

pub(super) fn offer(name: &Path, bytes: Vec<u8>) {
    CHOSEN.set(Some((name.to_owned(), bytes)));
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, Diagnostics> {
    let chosen = CHOSEN.with_borrow(|chosen| chosen.as_ref().filter(|it| it.0 == path).map(|it| it.1.clone()));
    if let Some(bytes) = chosen.or_else(|| UNKEPT.with_borrow(|unkept| unkept.get(path).cloned())) {
        return Ok(bytes);
    }
    let stored = page::read(&path.to_string_lossy());
    let (cause, remedy) = ("it is not among the files that were opened here", "open a folder that has it too");
    let stored = stored.ok_or_else(|| Diagnostics::unopened_with(path, cause, remedy))?;
    decompress_to_vec_zlib_with_limit(&stored, limits::FILE_BYTES)
        .map_err(|_| Diagnostics::unopened(path, "the browser's copy of it is damaged"))
}

pub fn open(path: &Path) -> Result<Source, Diagnostics> {
    Source::from_bytes(path.display().to_string(), &read(path)?)
}

/// Recordings are too large for the storage, so they play without being kept.
pub fn recording(_: &Path) -> Result<Option<Recording>, Failure> {
    Ok(None)
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Diagnostics> {
    UNKEPT.with_borrow_mut(|unkept| {
        if store(path, bytes) { unkept.remove(path) } else { unkept.insert(path.to_owned(), bytes.to_owned()) }
    });
    Ok(())
}

fn store(path: &Path, bytes: &[u8]) -> bool {
    page::write(&path.to_string_lossy(), &compress_to_vec_zlib(bytes, COMPRESSION))
}

/// Offers the storage what it has refused, since there may be room by now.
pub(super) fn store_again() {
    UNKEPT.with_borrow_mut(|unkept| unkept.retain(|path, bytes| !store(path, bytes)));
}

pub(super) fn is_all_kept() -> bool {
    UNKEPT.with_borrow(BTreeMap::is_empty)
}

pub fn remove(path: &Path) {
    UNKEPT.with_borrow_mut(|unkept| unkept.remove(path));
    page::remove(&path.to_string_lossy());
}

pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// The files in a folder, at any depth.
pub(super) fn files_under(folder: &Path) -> BTreeSet<PathBuf> {
    let unkept = UNKEPT.with_borrow(|unkept| Vec::from_iter(unkept.keys().cloned()));
    page::paths().into_iter().map(PathBuf::from).chain(unkept).filter(|path| path.starts_with(folder)).collect()
}

pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    files_under(folder).into_iter().filter(move |path| path.parent() == Some(folder))
}

pub fn is_file(path: &Path) -> bool {
    files_under(path).contains(path)
}

pub fn is_folder(path: &Path) -> bool {
    exists(path) && !is_file(path)
}

pub fn exists(path: &Path) -> bool {
    !files_under(path).is_empty()
}

pub use exists as is_taken;

pub fn current_folder() -> PathBuf {
    "/".into()
}

/// A typed name is that of a chosen file or of a download, and has no folder.
pub fn absolute(path: &Path) -> PathBuf {
    path.to_owned()
}

pub fn resolve(path: &Path) -> PathBuf {
    normalize(&current_folder().join(path))
}

/// Notices when another tab changes a file.
pub struct Watcher;

impl Watcher {
    pub fn new(_: &[PathBuf], _: &Context) -> Self {
        Self
    }

    pub fn take_change(&mut self) -> bool {
        page::take_change()
    }
}
