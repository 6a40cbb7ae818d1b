//! Messages on standard error, and the exit status.

use affectgraph::{Diagnostics, limits};
use clap::builder::styling::{AnsiColor, Style};
use std::{
    fmt::Display,
    io::{self, Write},
};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();

/// The worst of several is the largest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    Unmet = 1,
    BadInput = 2,
}

/// Why a command stopped.
pub enum Failure {
    Faults(Diagnostics),
    /// A cause, perhaps with a line of help.
    Message(String),
}

impl Failure {
    pub fn usage(cause: impl Display, remedy: impl Display) -> Self {
        Self::Message(format!("{cause}\n  = {BOLD}help{BOLD:#}: {remedy}"))
    }

    pub fn report(self) -> Status {
        match self {
            Self::Message(message) => say(format_args!("{BAD}error{BAD:#}: {message}")),
            Self::Faults(faults) => show(&faults),
        }
        Status::BadInput
    }
}

impl From<Diagnostics> for Failure {
    fn from(faults: Diagnostics) -> Self {
        Self::Faults(faults)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Message(format!("the output cannot be written: {error}"))
    }
}

impl From<affectgraph::Error> for Failure {
    fn from(error: affectgraph::Error) -> Self {
        Self::Message(error.to_string())
    }
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
pub fn say(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{message}");
}

pub fn show<'a>(faults: impl IntoIterator<Item = &'a affectgraph::Diagnostic>) {
    for fault in faults {
        say(format_args!("{}\n", fault.to_ansi()));
    }
}

/// "1 file", "2 files".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Free text from a file, which must neither steer the terminal nor flood it. Any formula is shown whole.
pub fn printable(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(limits::FORMULA_BYTES)];
    shown.replace(char::is_control, " ") + if shown.len() < text.len() { "…" } else { "" }
}
