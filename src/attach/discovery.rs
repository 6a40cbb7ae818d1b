//! Finds running games through files in a private folder. Each game locks its own, so an unlocked one has crashed.

use super::protocol::{Token, VERSION};
use crate::Error;
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use std::{
    env, fmt, fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};
use tempfile::{NamedTempFile, TempPath};

const VARIABLE: &str = "AFFECTGRAPH_ATTACH_DIR";
const ENDING: &str = ".game";
const FILE_BYTES: u64 = 4096;
const NAME_LETTERS: usize = 100;

/// Every version of the protocol writes these fields first.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Listing {
    pub version: u32,
    pub port: u16,
    /// The secret that the editor must present.
    pub token: Token,
    /// The secret that the game presents in return, since another program may have taken over its port.
    pub game_token: Token,
    pub process: u32,
    pub name: String,
}

/// A running game that accepts the editor.
#[derive(Clone, PartialEq)]
pub struct Game(pub(super) Listing);

impl Game {
    /// What it gave to [`serve_editor`](crate::World::serve_editor).
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its process's id, which tells two copies apart.
    pub fn process(&self) -> u32 {
        self.0.process
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Game").field("name", &self.0.name).field("process", &self.0.process).finish_non_exhaustive()
    }
}

/// Where this user's games are listed: `AFFECTGRAPH_ATTACH_DIR`, or else `affectgraph/attach` in the cache folder.
pub fn folder() -> Result<PathBuf, Error> {
    if let Some(folder) = env::var_os(VARIABLE).filter(|folder| !folder.is_empty()) {
        return Ok(folder.into());
    }
    let no_home = |_| Error::Unavailable(format!("this user has no home folder; set {VARIABLE} to a private one"));
    Ok(etcetera::choose_base_strategy().map_err(no_home)?.cache_dir().join("affectgraph").join("attach"))
}

/// The games that are listed in a [`folder`], by name. It clears away the files of those that crashed.
pub fn games(folder: &Path) -> Vec<Game> {
    let entries = fs::read_dir(folder).ok().filter(|_| check_private(folder).is_ok()).into_iter().flatten().flatten();
    let files = entries.filter(|entry| {
        entry.file_name().as_encoded_bytes().ends_with(ENDING.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
    });
    let mut games: Vec<Game> = files.filter_map(|entry| read(&entry.path())).collect();
    games.sort_by(|a, b| (a.name(), a.process()).cmp(&(b.name(), b.process())));
    games
}

fn read(path: &Path) -> Option<Game> {
    #[expect(clippy::disallowed_methods, reason = "the lock needs the file itself")]
    let (file, mut bytes) = (fs::File::open(path).ok()?, Vec::new());
    (&file).take(FILE_BYTES).read_to_end(&mut bytes).ok()?;
    // A game locks its file before it gives it this name, so one that is just starting is not taken for dead.
    let listing = postcard::from_bytes(&bytes).ok()?;
    if file.try_lock().is_ok() {
        _ = fs::remove_file(path);
        return None;
    }
    Some(Game(listing))
}

/// Refuses a folder that other users may write to, since they could list a false game there.
fn check_private(folder: &Path) -> io::Result<()> {
    let about = fs::metadata(folder)?;
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&about) & 0o022 != 0 {
        return Err(io::Error::other("other users may write to it"));
    }
    if about.is_dir() { Ok(()) } else { Err(io::ErrorKind::NotADirectory.into()) }
}

impl Listing {
    pub fn new(name: &str, port: u16) -> Result<Self, getrandom::Error> {
        let (mut token, mut game_token) = (Token::default(), Token::default());
        getrandom::fill(&mut token).and(getrandom::fill(&mut game_token))?;
        let name = name.chars().take(NAME_LETTERS).collect();
        Ok(Self { version: VERSION, port, token, game_token, process: std::process::id(), name })
    }

    /// Writes the game's file. Only its owner can read it, and it is deleted when the result is dropped.
    pub fn publish(&self, folder: &Path) -> Result<NamedTempFile, Error> {
        let write = || {
            let mut folders = fs::DirBuilder::new();
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
            folders.recursive(true).create(folder)?;
            check_private(folder)?;
            let mut draft = tempfile::Builder::new().prefix("").rand_bytes(12).tempfile_in(folder)?;
            // Windows forbids writing under a shared lock, even to its holder, and reading under an exclusive one.
            draft.write_all(&postcard::to_allocvec(self).map_err(io::Error::other)?)?;
            // Without locks, a crash leaves a stale entry.
            _ = draft.as_file().lock_shared();
            let listed = TempPath::try_from_path(draft.path().with_extension(&ENDING[1..]))?;
            fs::rename(&draft, &listed)?;
            Ok(NamedTempFile::from_parts(draft.into_file(), listed))
        };
        write().map_err(|error: io::Error| {
            let folder = folder.display();
            Error::Unavailable(format!(
                "the game cannot be listed in {folder}: {error}; set {VARIABLE} to a private folder"
            ))
        })
    }
}
