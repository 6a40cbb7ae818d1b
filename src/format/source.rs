//! A file's text, with the name that messages call it by.

use super::{encoding::Encoding, locate::Lines, parser, syntax::Syntax};
use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    limits,
};
use std::ops::Range;

/// The text of a graph or a scenario, from a file or from memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    name: String,
    text: String,
    encoding: Encoding,
}

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A mind.
    Graph,
    /// A scene to play on a mind.
    Scenario,
    /// A saved world, or some saved characters.
    Snapshot,
    /// What a game did to a world.
    Recording,
}

impl Source {
    /// Text from memory. `name` is what messages call it, and what the paths in it are relative to.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let text = text.strip_prefix('\u{FEFF}').unwrap_or(text).to_owned();
        Self { name: name.into(), text, encoding: Encoding::default() }
    }

    /// The bytes of a file: UTF-8 or UTF-16, with or without a byte order mark.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Diagnostics> {
        let name = name.into();
        // The first bytes of a snapshot or a recording.
        if bytes.starts_with(b"\x89AG") {
            let help = "play a recording with `run`, and go on from a snapshot with `run SCENARIO --resume`";
            return Err(Diagnostic::of_file(
                &name,
                "this is a snapshot or a recording, not a graph or a scenario",
                help,
            )
            .into());
        }
        Self::check_size(&name, bytes.len())?;
        match Encoding::decode(bytes) {
            Ok((text, encoding)) => Ok(Self { name, text, encoding }),
            Err(valid) => {
                let end = valid.len();
                let source = Self::new(name, &(valid + "\u{FFFD}"));
                Err(source.fault(end..end + 3, "this is not UTF-8 or UTF-16 text", "save the file as UTF-8"))
            }
        }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its text in the encoding that it was read in.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.text)
    }

    /// Whether it holds a graph or a scenario, by its content.
    pub fn kind(&self) -> Result<FileKind, Diagnostics> {
        self.kind_of(&self.parse()?)
    }

    /// Other text under the same name and encoding.
    pub(super) fn with_text(&self, text: String) -> Self {
        Self { name: self.name.clone(), text, encoding: self.encoding }
    }

    pub(super) fn kind_of(&self, root: &Syntax) -> Result<FileKind, Diagnostics> {
        FileKind::of(root).ok_or_else(|| {
            self.fault(root.head(), "this is not a graph or a scenario", "a file starts with Graph( or Scenario(")
        })
    }

    pub(crate) fn check_size(name: &str, bytes: usize) -> Result<(), Diagnostics> {
        if bytes <= limits::FILE_BYTES {
            return Ok(());
        }
        let message = format!("the file is larger than {} MiB", limits::FILE_BYTES >> 20);
        Err(Diagnostic::of_file(name, message, "check that it is the right file, or split it").into())
    }

    pub(crate) fn parse(&self) -> Result<Syntax, Diagnostics> {
        Self::check_size(&self.name, self.text.len())?;
        parser::parse(&self.text).map_err(|fault| self.fault(fault.span, fault.message, fault.help))
    }

    pub(crate) fn fault(&self, span: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Diagnostics {
        let excerpt = Some(Lines::new(&self.text).excerpt(span));
        Diagnostic { excerpt, ..Diagnostic::of_file(&self.name, message, help) }.into()
    }
}

impl FileKind {
    pub(crate) fn of(root: &Syntax) -> Option<Self> {
        root.group()?;
        match root.name() {
            "Graph" => Some(Self::Graph),
            "Scenario" => Some(Self::Scenario),
            _ if root.field("cast").or(root.field("timeline")).is_some() => Some(Self::Scenario),
            _ => root.field("nodes").map(|_| Self::Graph),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Graph => "Graph",
            Self::Scenario => "Scenario",
            Self::Snapshot => "Snapshot",
            Self::Recording => "Recording",
        }
    }
}
