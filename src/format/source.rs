//! A file's text, with the name that messages call it by.

use super::syntax::{Syntax, locate::Lines, parser};
use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    limits,
};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::ops::Range;

/// The first bytes of a snapshot or a recording.
pub(crate) const STORED_MARK: [u8; 3] = *b"\x89AG";

/// The text of a graph, a scenario or a table of weights, from a file or from memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    name: String,
    text: String,
    /// The encoding that its byte order mark names, if it has one.
    mark: Option<&'static Encoding>,
    /// The error to give a graph or a scenario, if the bytes were read as Windows-1252.
    not_unicode: Option<Diagnostics>,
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
    /// Characters and things that scenarios and games share.
    Cast,
    /// A [`Save`](crate::Save) of several worlds.
    Save,
}

impl Source {
    /// Text from memory. `name` is what messages call it, and what the paths in it are relative to.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let text = text.strip_prefix('\u{FEFF}').unwrap_or(text).to_owned();
        Self { name: name.into(), text, mark: None, not_unicode: None }
    }

    /// The bytes of a file: UTF-8, or UTF-16 with a byte order mark.
    ///
    /// Any other text is taken for Windows-1252. Only a spreadsheet's table can be read from that, since an import
    /// lists what it has read. A graph, a scenario or a cast is refused when it is read.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Diagnostics> {
        let name = name.into();
        if bytes.starts_with(&STORED_MARK) {
            let help = "play a recording with `run`, and go on from a snapshot with `run SCENARIO --resume`";
            let message = "this is a snapshot or a recording, not a graph or a scenario";
            return Err(Diagnostic::of_file(&name, message, help).into());
        }
        if bytes.starts_with(b"PK\x03\x04") {
            let (message, help) = ("this is a workbook or an archive, not text", "save a sheet as CSV, or unpack it");
            return Err(Diagnostic::of_file(&name, message, help).into());
        }
        Self::check_size(&name, bytes.len())?;
        let mark = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let (text, _, is_malformed) = UTF_8.decode(bytes);
        let source = Self { name, text: text.into_owned(), mark, not_unicode: None };
        // UTF-16 without its mark would otherwise pass for UTF-8 in which every second letter is NUL.
        if mark.is_none() && bytes.iter().take(2).any(|byte| *byte == 0) {
            let message = "this is not text, or is UTF-16 without a byte order mark";
            return Err(Diagnostic::of_file(&source.name, message, "save the file as UTF-8").into());
        }
        if !is_malformed {
            return Ok(source);
        }
        let start = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let fault = source.fault(start..start + 3, "this is not UTF-8 or UTF-16 text", "save the file as UTF-8");
        if mark.is_some() || bytes.contains(&0) {
            return Err(fault);
        }
        Ok(Self { text: WINDOWS_1252.decode(bytes).0.into_owned(), not_unicode: Some(fault), ..source })
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its text in the encoding that it was read in, or in UTF-8 if that was not Unicode.
    pub fn to_bytes(&self) -> Vec<u8> {
        let marked = || format!("\u{FEFF}{}", self.text);
        // `encoding_rs` reads UTF-16, but does not write it.
        match self.mark {
            Some(mark) if mark == UTF_16LE => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(mark) if mark == UTF_16BE => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Some(_) => marked().into_bytes(),
            None => self.text.clone().into_bytes(),
        }
    }

    /// Whether it holds a graph, a scenario or a cast, by its content. It may yet have faults.
    pub fn kind(&self) -> Result<FileKind, Diagnostics> {
        parser::root_name(&self.text).and_then(FileKind::named).map_or_else(|| self.kind_of(&self.parse()?), Ok)
    }

    #[cfg(feature = "lab")]
    pub(crate) fn is_unicode(&self) -> bool {
        self.not_unicode.is_none()
    }

    /// A source with other text, and the same name and encoding.
    pub(super) fn with_text(&self, text: String) -> Self {
        Self { name: self.name.clone(), text, mark: self.mark, not_unicode: None }
    }

    pub(super) fn kind_of(&self, root: &Syntax) -> Result<FileKind, Diagnostics> {
        FileKind::of(root).ok_or_else(|| {
            self.fault(
                root.head(),
                "this is not a graph or a scenario",
                "a file starts with Graph(, Scenario( or Cast(",
            )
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
        self.not_unicode.clone().map_or(Ok(()), Err)?;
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
        let telling_fields = [
            ("cast", Self::Scenario),
            ("timeline", Self::Scenario),
            ("nodes", Self::Graph),
            ("characters", Self::Cast),
        ];
        let by_field = || telling_fields.into_iter().find_map(|(field, kind)| root.field(field).map(|_| kind));
        Self::named(root.name()).or_else(by_field)
    }

    fn named(name: &str) -> Option<Self> {
        [Self::Graph, Self::Scenario, Self::Cast].into_iter().find(|kind| kind.name() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Graph => "Graph",
            Self::Scenario => "Scenario",
            Self::Snapshot => "Snapshot",
            Self::Recording => "Recording",
            Self::Cast => "Cast",
            Self::Save => "Save",
        }
    }
}
