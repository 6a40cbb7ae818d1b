//! The files of a project as one thing: a zip archive, or a link that holds one. The web editor reads and writes both.

use affectgraph::{FileKind, Source, graph::Graph};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use std::{
    collections::{BTreeMap, BTreeSet},
    io::{Cursor, Read, Write},
};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

pub use zip::DateTime;

pub const MOST_FILES: usize = 1000;
/// What the files of a project may hold together.
pub const MOST_BYTES: usize = 64 << 20;
/// The characters of a link after its [`LINK_MARK`]. Browsers take more, but mail and chat programs cut long links.
pub const LONGEST_LINK: usize = 32_000;
/// What the files in a link may hold together.
pub const MOST_LINK_BYTES: usize = 1 << 20;
/// What stands between the editor's address and the archive. A browser never sends what follows a `#`.
pub const LINK_MARK: &str = "#project=";

/// Why some files are not a project, with the remedy.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("The archive cannot be read: {0}. Download or pack it again, as a zip file with no password.")]
    DamagedArchive(String),
    #[error("The link is damaged, or was cut short on its way. Ask for the whole link, or for the project's archive.")]
    DamagedLink,
    #[error("The link has {0} characters, and the limit is {LONGEST_LINK}. Send a project of this size as an archive.")]
    LongLink(usize),
    #[error("The files hold more than {} MB, which is the limit. Leave out those that the graph does not need.", .0 >> 20)]
    TooLarge(usize),
    #[error("There are more than {MOST_FILES} files, which is the limit. Choose only the project's own folder.")]
    TooMany,
    #[error("The name {0:?} leads out of the project's folder. Pack a folder that holds every file.")]
    Outside(String),
    #[error("Two files, or a file and a folder, are named {0:?}. Rename one of them.")]
    Twice(String),
    #[error("There is no .ron file in it. Choose a graph, with its scenarios, casts and includes.")]
    Empty,
}

/// There is at least one file. A name is a path with `/` in it, and never leads upwards.
#[derive(Clone, Debug, PartialEq)]
pub struct Bundle {
    /// The folder that all the files came in, if there was one. The names leave it out.
    pub folder: Option<String>,
    files: BTreeMap<String, Vec<u8>>,
}

/// Windows programs write `\` in archives, though the format says `/`.
fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."))
}

/// macOS adds a hidden companion to each file that it packs.
fn is_wanted(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".ron") && !parts(name).any(|part| part.starts_with('.') && part != "..")
}

impl Bundle {
    /// Keeps the `.ron` files that are not hidden.
    pub fn of(given: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Self, Refusal> {
        let (mut files, mut size) = (BTreeMap::new(), 0);
        for (name, bytes) in given.into_iter().filter(|(name, _)| is_wanted(name)) {
            size += bytes.len();
            if parts(&name).any(|part| part == "..") {
                return Err(Refusal::Outside(name));
            } else if files.insert(Vec::from_iter(parts(&name)).join("/"), bytes).is_some() {
                return Err(Refusal::Twice(name));
            } else if files.len() > MOST_FILES {
                return Err(Refusal::TooMany);
            } else if size > MOST_BYTES {
                return Err(Refusal::TooLarge(MOST_BYTES));
            }
        }
        for name in files.keys() {
            let folder = format!("{name}/");
            if files.range(folder.clone()..).next().is_some_and(|(next, _)| next.starts_with(&folder)) {
                return Err(Refusal::Twice(name.clone()));
            }
        }
        let first = files.keys().next().ok_or(Refusal::Empty)?;
        let folder = first.split_once('/').map(|(folder, _)| folder.to_owned());
        let folder = folder.filter(|folder| files.keys().all(|name| parts(name).next() == Some(folder)));
        let skipped = folder.as_ref().map_or(0, |folder| folder.len() + 1);
        Ok(Self { folder, files: files.into_iter().map(|(name, bytes)| (name[skipped..].into(), bytes)).collect() })
    }

    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
    }

    /// The graphs, with the likeliest to be the project's own first: `usual` beside the other files, or else one that no
    /// other includes. A file too broken to tell its kind counts as a graph, and comes last.
    pub fn graphs(&self, usual: &str) -> Vec<&str> {
        let (mut graphs, mut included) = (Vec::new(), BTreeSet::new());
        for (name, bytes) in self.files() {
            let source = Source::from_bytes(name, bytes);
            let kind = source.as_ref().ok().and_then(|source| source.kind().ok());
            if kind.is_none_or(|kind| kind == FileKind::Graph) {
                let includes = source.and_then(|source| Graph::read(&source)).into_iter().flat_map(|it| it.includes);
                included.extend(includes.filter_map(|include| parts(&include.file).last().map(str::to_owned)));
                graphs.push((name, kind.is_none()));
            }
        }
        graphs.sort_by_key(|(name, is_broken)| {
            let is_included = parts(name).last().is_some_and(|file| included.contains(file));
            (*name != usual, *is_broken, is_included, parts(name).count())
        });
        graphs.into_iter().map(|(name, _)| name).collect()
    }

    pub fn is_zip(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK")
    }

    pub fn from_zip(bytes: &[u8]) -> Result<Self, Refusal> {
        Self::unzip(bytes, MOST_BYTES)
    }

    fn unzip(bytes: &[u8], limit: usize) -> Result<Self, Refusal> {
        fn damaged(error: impl std::error::Error) -> Refusal {
            Refusal::DamagedArchive(error.to_string())
        }
        let (mut archive, mut files, mut room) =
            (ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?, Vec::new(), limit);
        for index in 0..archive.len() {
            let name = archive.name_for_index(index).transpose().map_err(damaged)?.unwrap_or_default().into_owned();
            if !is_wanted(&name) {
                continue;
            } else if files.len() == MOST_FILES {
                return Err(Refusal::TooMany);
            }
            // The size that an entry states is not trusted.
            let (entry, mut content) = (archive.by_index(index).map_err(damaged)?, Vec::new());
            entry.take(room as u64 + 1).read_to_end(&mut content).map_err(damaged)?;
            room = room.checked_sub(content.len()).ok_or(Refusal::TooLarge(limit))?;
            files.push((name, content));
        }
        Self::of(files)
    }

    /// Engines notice a changed file by its time, so `written` should be the present.
    pub fn to_zip(&self, written: DateTime) -> Result<Vec<u8>, Refusal> {
        let (mut archive, options) = (ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
        let options = options.last_modified_time(written).compression_level(Some(9));
        let write = || {
            for (name, bytes) in self.files() {
                let name = self.folder.as_ref().map_or(name.to_owned(), |folder| format!("{folder}/{name}"));
                archive.start_file(name, options)?;
                archive.write_all(bytes)?;
            }
            archive.finish()
        };
        write().map(Cursor::into_inner).map_err(|error| Refusal::DamagedArchive(error.to_string()))
    }

    /// Reads what follows the [`LINK_MARK`].
    pub fn from_link(text: &str) -> Result<Self, Refusal> {
        if text.len() > LONGEST_LINK {
            return Err(Refusal::LongLink(text.len()));
        }
        // A link that ends a sentence often takes its last mark along.
        let text = text.trim_end_matches(['.', ',', ')', '!', '?', '=']);
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(text).map_err(|_| Refusal::DamagedLink)?;
        Self::unzip(&bytes, MOST_LINK_BYTES).map_err(|refusal| match refusal {
            Refusal::DamagedArchive(_) | Refusal::Empty => Refusal::DamagedLink,
            other => other,
        })
    }

    pub fn to_link(&self) -> Result<String, Refusal> {
        if self.files().map(|(_, bytes)| bytes.len()).sum::<usize>() > MOST_LINK_BYTES {
            return Err(Refusal::TooLarge(MOST_LINK_BYTES));
        }
        let text = BASE64_URL_SAFE_NO_PAD.encode(self.to_zip(DateTime::default())?);
        if text.len() > LONGEST_LINK { Err(Refusal::LongLink(text.len())) } else { Ok(text) }
    }
}
