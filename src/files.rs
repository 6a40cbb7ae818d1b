//! Opens, finds and saves files. No other module reads a graph, a scenario or a snapshot from disk.
#![expect(clippy::disallowed_methods)]

use crate::{
    FileKind, Snapshot,
    diagnostic::{Diagnostic, Diagnostics, did_you_mean},
    format::Source,
    limits,
    runtime::stored::{HEADER_BYTES, Kind},
};
use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

impl Source {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let file = fs::File::open(path).map_err(|error| unreadable(path, error))?;
        // A pipe reports no size, so the read itself is limited too.
        let size = file.metadata().map_or(0, |about| about.len().try_into().unwrap_or(usize::MAX));
        Self::check_size(&name, size)?;
        let mut bytes = Vec::with_capacity(size);
        file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, error))?;
        Self::from_bytes(name, &bytes)
    }
}

impl Snapshot {
    /// Reads a file, and checks its version, length and checksum.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::from_bytes(read_stored(path.as_ref(), Kind::Snapshot)?).map_err(|error| error.in_file(path.as_ref()))
    }
}

/// A file of another kind or version, or one that is too large, is refused before it is read.
pub(crate) fn read_stored(path: &Path, kind: Kind) -> Result<Vec<u8>, Diagnostics> {
    let (mut file, mut bytes) = (fs::File::open(path).map_err(|error| unreadable(path, error))?, Vec::new());
    (&mut file).take(HEADER_BYTES as u64).read_to_end(&mut bytes).map_err(|error| unreadable(path, error))?;
    let size = file.metadata().map_or(0, |about| about.len());
    kind.check_header(&bytes).and(kind.check_size(size)).map_err(|error| error.in_file(path))?;
    let room = bytes.try_reserve_exact(size as usize).map_err(io::Error::from);
    room.and_then(|()| file.take(limits::SAVED_BYTES).read_to_end(&mut bytes))
        .map_err(|error| unreadable(path, error))?;
    Ok(bytes)
}

/// What a file holds, by its content.
pub fn kind(path: impl AsRef<Path>) -> Result<FileKind, Diagnostics> {
    match stored_kind(path.as_ref()) {
        Some(Kind::Snapshot) => Ok(FileKind::Snapshot),
        Some(Kind::Save) => Ok(FileKind::Save),
        Some(Kind::Recording) => Ok(FileKind::Recording),
        None => Source::open(path)?.kind(),
    }
}

/// Whether a file is a snapshot or a recording. A pipe can be read only once, so it is assumed to be text.
pub(crate) fn stored_kind(path: &Path) -> Option<Kind> {
    let mut start = [0; 8];
    path.is_file().then(|| fs::File::open(path)?.read_exact(&mut start))?.ok()?;
    Kind::of(&start)
}

fn unreadable(path: &Path, error: io::Error) -> Diagnostics {
    let (cause, help) = match error.kind() {
        io::ErrorKind::NotFound => ("there is no such file".into(), similar_file(path)),
        _ if path.is_dir() => ("this is a folder".into(), Some("name a file in it".into())),
        _ => (format!("the file cannot be read: {error}"), None),
    };
    Diagnostics::unopened_with(path, cause, help.as_deref().unwrap_or("check the path and the file's permissions"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn similar_file(path: &Path) -> Option<String> {
    let entries = fs::read_dir(folder_of(path)).ok()?.flatten().take(2000);
    let names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    did_you_mean(path.file_name()?.to_str()?, names.iter().map(String::as_str))
}

/// Writes a file whole or not at all: a crash or a full disk leaves the old one as it was.
///
/// A symbolic link is followed, and an existing file keeps its permissions. It keeps its owner and
/// group too, where the system allows.
pub fn save(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Diagnostics> {
    let path = path.as_ref();
    replace(&resolve_link(path), bytes).map_err(|error| {
        let is_read_only = path.metadata().is_ok_and(|about| about.permissions().readonly());
        let (cause, help) = match error.kind() {
            io::ErrorKind::NotFound => ("its folder does not exist".into(), "make the folder, or choose another"),
            _ if is_read_only => ("it is read-only".into(), "allow writing to it, or save under another name"),
            // Only the error's kind is shown, since its text would name the temporary file.
            kind => (kind.to_string(), "check that the folder has room and may be written to"),
        };
        let cause = format!("the file cannot be written: {cause}");
        Diagnostic::of_file(&path.display().to_string(), cause, help).into()
    })
}

/// `canonicalize` fails on a link to a file that is yet to be written, and a rename would replace that link.
fn resolve_link(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    if path.exists() {
        return fs::canonicalize(path).unwrap_or(path.to_owned());
    }
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        // Renaming over a device or a pipe would destroy it.
        Some(existing) if !existing.is_file() => return fs::write(path, bytes),
        Some(existing) if existing.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    let mut draft =
        tempfile::Builder::new().prefix(".affectgraph-").make_in(folder_of(path), |path| fs::File::create_new(path))?;
    // Permissions are set before writing, so that a private file's text is never readable by others.
    if let Some(existing) = existing {
        #[cfg(unix)]
        keep_owner(draft.as_file(), &existing);
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    // On Windows `persist` fails while anyone reads the old file, and `rename` only while a scanner holds it.
    let mut draft = draft.into_temp_path();
    retry(|| fs::rename(&draft, path))?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Only root may give a file away, but anyone may give it to a group of their own.
#[cfg(unix)]
fn keep_owner(draft: &fs::File, existing: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(draft, None, Some(existing.gid()));
    _ = fchown(draft, Some(existing.uid()), None);
}

/// Repeats a failing call for about a quarter of a second.
fn retry(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for milliseconds in [2, 4, 8, 16, 32, 64, 128] {
        if attempt().is_ok() {
            return Ok(());
        }
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
    }
    attempt()
}

/// The `.ron` files in a folder and the folders below it, sorted. Hidden and linked folders are skipped.
pub fn find_ron(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>, Diagnostics> {
    let (mut found, mut folders) = (Vec::new(), vec![folder.as_ref().to_owned()]);
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(&folder).map_err(|error| {
            let cause = format!("the folder cannot be read: {error}");
            Diagnostic::of_file(&folder.display().to_string(), cause, "check the path and its permissions")
        })?;
        for entry in entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            let path = entry.path();
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron")) && path.is_file() {
                found.push(path);
            }
        }
    }
    found.sort();
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_brief_refusal_is_waited_out_and_a_lasting_one_is_reported() {
        let refused = |times: usize| {
            let mut refusals = std::iter::repeat_n(io::ErrorKind::PermissionDenied, times);
            retry(|| refusals.next().map_or(Ok(()), |kind| Err(kind.into()))).map_err(|error| error.kind())
        };
        assert_eq!([3, usize::MAX].map(refused), [Ok(()), Err(io::ErrorKind::PermissionDenied)]);
    }
}
