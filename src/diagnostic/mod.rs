//! Faults in a graph or scenario: what is wrong, where, and what to do about it.

mod lookalike;
mod place;
mod render;
mod report;
mod wording;

pub(crate) use lookalike::{is_curly_quote, is_invisible, quoted_char};
pub(crate) use place::{Place, Step};
pub(crate) use report::Report;
pub(crate) use wording::{clipped, did_you_mean, nearest, one_of, quoted, short, suggestion};

use std::{fmt, ops::Range, path::Path};

/// Our own wording is always shorter than this many bytes, so only a user's text is ever cut.
const LONGEST_MESSAGE: usize = 800;

/// Whether a fault stops a file from running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The file cannot run.
    Error,
    /// The file runs, but probably not as its author expects.
    Warning,
}

/// A sort of fault that a loader of assets may have to tell from the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiagnosticKind {
    /// A file could not be opened.
    Unopened,
    /// A file includes itself, by way of others or not.
    IncludeLoop,
    /// A file uses the earlier name of a node that an included file has renamed.
    EarlierName,
}

/// One fault. `Display` prints it with its source line, as a compiler would.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) kind: Option<DiagnosticKind>,
    pub(crate) message: String,
    pub(crate) help: String,
    pub(crate) place: Place,
    pub(crate) file: Option<String>,
    pub(crate) excerpt: Option<Excerpt>,
}

/// Why some text cannot be parsed, with the bytes that are at fault.
#[derive(Debug)]
pub(crate) struct SyntaxFault {
    pub span: Range<usize>,
    pub message: String,
    pub help: String,
}

impl SyntaxFault {
    pub fn new(span: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: help.into() }
    }
}

/// The part of a source line that a fault points at.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Excerpt {
    pub line: usize,
    pub column: usize,
    /// The line, or a window on it when it is long.
    pub text: String,
    pub highlight: Range<usize>,
    pub starts_line: bool,
}

impl Diagnostic {
    pub(crate) fn error(place: Place, message: impl Into<String>, help: impl Into<String>) -> Self {
        let [message, help] = [message.into(), help.into()].map(|text| clipped(&text, LONGEST_MESSAGE));
        Self { severity: Severity::Error, kind: None, message, help, place, file: None, excerpt: None }
    }

    pub(crate) fn warning(place: Place, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(place, message, help) }
    }

    /// A fault of a whole file, such as not being there.
    pub(crate) fn of_file(file: &str, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { file: Some(file.to_owned()), ..Self::error(Place::root(), message, help) }
    }

    pub(crate) fn of_kind(self, kind: DiagnosticKind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// Its sort, if it is of one that programs can ask for. Unlike the message, that stays the same between versions.
    pub fn kind(&self) -> Option<DiagnosticKind> {
        self.kind
    }

    /// Whether this stops the file from running.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// The name of the file, unless the document was built in code.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line and the column, in characters, both counted from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.excerpt.as_ref().map(|excerpt| (excerpt.line, excerpt.column))
    }

    /// The node at fault.
    pub fn node(&self) -> Option<&str> {
        self.place.key_in("nodes")
    }

    /// The index of the edge at fault.
    pub fn edge(&self) -> Option<usize> {
        self.place.index_in("edges")
    }

    /// The archetype at fault.
    pub fn archetype(&self) -> Option<&str> {
        self.place.key_in("archetypes")
    }

    /// The character or thing of a scenario or a cast that is at fault.
    pub fn subject(&self) -> Option<&str> {
        ["cast", "characters", "things"].into_iter().find_map(|section| self.place.key_in(section))
    }

    /// The index of the timeline entry at fault.
    pub fn timeline_entry(&self) -> Option<usize> {
        self.place.index_in("timeline")
    }
}

/// Every fault that was found, in the order of the file.
#[derive(Clone, Default, PartialEq)]
pub struct Diagnostics(pub(crate) Vec<Diagnostic>);

impl Diagnostics {
    /// The error for a file that your own `open` cannot supply, as in [`Program::read_with`](crate::Program::read_with).
    pub fn unopened(path: &Path, cause: impl Into<String>) -> Self {
        Self::unopened_with(path, cause, "check that the file is there, under this name")
    }

    /// The same, with a remedy that fits a binding.
    #[doc(hidden)]
    pub fn unopened_with(path: &Path, cause: impl Into<String>, help: &str) -> Self {
        Diagnostic::of_file(&path.display().to_string(), cause, help).of_kind(DiagnosticKind::Unopened).into()
    }

    /// The faults.
    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.0.iter()
    }

    /// Whether nothing was found.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many faults have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.iter().filter(|fault| fault.severity == severity).count()
    }

    /// Whether any fault stops the file from running.
    pub fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }

    /// The message of the first error, for a place that has room for only one line.
    #[cfg(feature = "lab")]
    pub(crate) fn first_error(&self) -> &str {
        self.iter().find(|fault| fault.severity == Severity::Error).map_or("", Diagnostic::message)
    }

    #[cfg(feature = "lab")]
    pub(crate) fn append(&mut self, mut more: Self) {
        self.0.append(&mut more.0);
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(fault: Diagnostic) -> Self {
        Self(vec![fault])
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, fault) in self.iter().enumerate() {
            write!(out, "{}{fault}", if index == 0 { "" } else { "\n\n" })?;
        }
        Ok(())
    }
}

// `main` and `unwrap` print errors with `Debug`, and this is the form that a person can read.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}
