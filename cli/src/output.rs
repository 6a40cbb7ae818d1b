//! Standard output, and the files that results are written to.

use crate::{console::Failure, inputs};
use affectgraph::{FileKind, files};
use std::{
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};

static UNREAD: AtomicBool = AtomicBool::new(false);

/// Drops what is written once its reader has gone, as `head` does, so that the command still does its work and gives
/// its verdict.
struct Pipe<W>(W);

impl<W: Write> Pipe<W> {
    fn attempt(&mut self, action: impl FnOnce(&mut W) -> io::Result<()>) -> io::Result<()> {
        match if is_unread() { Ok(()) } else { action(&mut self.0) } {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                UNREAD.store(true, Ordering::Relaxed);
                Ok(())
            }
            other => other,
        }
    }
}

impl<W: Write> Write for Pipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(W::flush)
    }
}

/// Standard output for a person. Colours are left out where they would not show.
pub fn styled() -> impl Write {
    Pipe(anstream::stdout())
}

/// Standard output for a program, byte for byte.
pub fn exact() -> impl Write {
    Pipe(io::stdout())
}

/// Whether the reader of standard output has gone.
pub fn is_unread() -> bool {
    UNREAD.load(Ordering::Relaxed)
}

/// A kind of file that an option writes.
#[derive(Clone, Copy)]
pub enum Product {
    Snapshot,
    Plot,
    Table,
}

impl Product {
    /// Refuses a name that belies the content, and a file that holds something else.
    pub fn check(self, path: &Path) -> Result<(), Failure> {
        let ends_in = |wanted: &str| path.extension().map(|ending| ending.eq_ignore_ascii_case(wanted));
        let (name, wanted_ending) = match self {
            Self::Snapshot => ("a snapshot", None),
            Self::Plot => ("an SVG picture", (ends_in("svg") == Some(false)).then_some("svg")),
            // Any text passes for a table, so only the name can tell.
            Self::Table => ("a CSV table", (ends_in("csv") != Some(true)).then_some("csv")),
        };
        if let Some(ending) = wanted_ending {
            let cause = format!("{} is not named as {name}", path.display());
            return Err(Failure::usage(cause, format!("end its name with .{ending}")));
        }
        if path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) && !self.is_in(path) {
            let cause = format!("{} is not {name}, and writing would replace it", path.display());
            return Err(Failure::usage(cause, "choose another name, or delete that file first"));
        }
        Ok(())
    }

    fn is_in(self, path: &Path) -> bool {
        match self {
            Self::Snapshot => inputs::stored_kind(path) == Some(FileKind::Snapshot),
            Self::Plot => beginning(path).is_ok_and(|text| text.starts_with('<') && text.contains("<svg")),
            Self::Table => files::kind(path).is_err() && beginning(path).is_ok_and(|text| !text.contains('\0')),
        }
    }

    /// It checks again, since the run may have been long, or two options may name one file.
    pub fn save(self, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
        self.check(path)?;
        Ok(files::save(path, bytes)?)
    }
}

#[expect(clippy::disallowed_methods, reason = "the file may be of any kind and size")]
fn beginning(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(1024).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Where a CSV table goes.
#[derive(clap::Args)]
pub struct TableOutput {
    /// Writes the CSV to this file, with the byte order mark by which Excel knows UTF-8
    #[arg(long, value_name = "FILE.csv")]
    output: Option<PathBuf>,
}

impl TableOutput {
    pub fn check(&self) -> Result<(), Failure> {
        self.output.iter().try_for_each(|path| Product::Table.check(path))
    }

    /// A trace can be larger than the memory, so the file is written as the rows come. The caller flushes it.
    pub fn open(&self) -> Result<Box<dyn Write>, Failure> {
        let Some(path) = &self.output else { return Ok(Box::new(exact())) };
        self.check()?;
        let mut file = BufWriter::new(File::create(path).map_err(|error| {
            let remedy = "check its folder, and close it in any spreadsheet";
            Failure::usage(format!("{} cannot be written: {error}", path.display()), remedy)
        })?);
        file.write_all("\u{FEFF}".as_bytes())?;
        Ok(Box::new(file))
    }
}
