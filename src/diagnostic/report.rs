//! Collects the faults that the passes find.

use super::{Diagnostic, Diagnostics, Place, Severity, did_you_mean, quoted};
use crate::limits;
use rustc_hash::{FxHashMap, FxHashSet};

/// A suggestion searches every name, so a file with endless faults gets only the first few.
const SUGGESTIONS: usize = 40;
/// Suggestions also stop once this many bytes of names have been searched.
const SEARCHED_BYTES: usize = 8 << 20;

#[derive(Default)]
pub(crate) struct Report {
    faults: Vec<Diagnostic>,
    failed: bool,
    closed: bool,
    searched: usize,
    /// Names whose declaration could not be read. That has been reported, so their uses are not reported as unknown.
    pub unreadable: FxHashSet<String>,
    /// Maps a renamed included node's present name to the earlier one that the file still uses.
    pub written_as: FxHashMap<String, String>,
}

impl Report {
    pub fn push(&mut self, mut fault: Diagnostic) {
        if self.closed {
            return;
        }
        let is_error = fault.severity == Severity::Error;
        self.failed |= is_error;
        if is_error && self.faults.len() >= limits::DIAGNOSTICS {
            // Warnings must not crowd out the reason for a refusal.
            self.faults.retain(|fault| fault.severity == Severity::Error);
        }
        if self.faults.len() == limits::DIAGNOSTICS {
            fault.message = format!("more than {} faults; the rest are not listed", limits::DIAGNOSTICS);
            fault.help = "mend the first ones and check again".into();
            self.closed = is_error;
        }
        if self.faults.len() <= limits::DIAGNOSTICS {
            self.faults.push(fault);
        }
    }

    /// Takes no more faults, after an error that ends the work.
    pub fn close(&mut self) {
        self.closed = self.failed;
    }

    /// Whether it has failed and takes no more faults, so that looking for them is wasted.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub fn error(&mut self, place: Place, message: impl Into<String>, help: impl Into<String>) {
        self.push(Diagnostic::error(place, message, help));
    }

    pub fn warning(&mut self, place: Place, message: impl Into<String>, help: impl Into<String>) {
        self.push(Diagnostic::warning(place, message, help));
    }

    /// Reports a name that is not among `known`, with the nearest one, or else with `help`.
    pub fn unknown<'a>(
        &mut self,
        place: Place,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
        help: &str,
    ) {
        if !self.unreadable.contains(name) {
            let suggests = self.faults.len() < SUGGESTIONS && self.searched < SEARCHED_BYTES;
            let known = known.into_iter().inspect(|name| self.searched += name.len());
            let hint = suggests.then(|| did_you_mean(name, known)).flatten();
            let message = format!("there is no {what} named {}", quoted(name));
            self.error(place, message, hint.unwrap_or_else(|| help.to_owned()));
        }
    }

    /// Checks that a number is finite and within the stated magnitude.
    pub fn number(&mut self, place: impl FnOnce() -> Place, number: f64) -> bool {
        let usable = number.abs() <= limits::MAGNITUDE;
        if !usable {
            let help = format!("use a number between -{0:e} and {0:e}", limits::MAGNITUDE);
            self.error(place(), format!("{number:e} is too large to compute with"), help);
        }
        usable
    }

    /// Reports the errors of another file, which `place` names. An error without a line is about opening it, and is
    /// shown at `place`.
    pub fn of_other_file(&mut self, place: Place, what: &str, file: &str, mut faults: Diagnostics) {
        if !faults.has_errors() {
            faults = Diagnostics::unopened(file.as_ref(), "it was not supplied");
        }
        for fault in faults.0.into_iter().filter(|fault| fault.severity == Severity::Error) {
            match fault.excerpt {
                Some(_) => self.push(Diagnostic { place: Place::root(), ..fault }),
                None => {
                    let message = format!("{what} {} cannot be opened: {}", quoted(file), fault.message);
                    let help = if file.contains(char::is_control) {
                        "in RON a \\ starts an escape, such as \\n: write / between folders".into()
                    } else {
                        format!("the path is relative to this file's folder; {}", fault.help)
                    };
                    self.push(Diagnostic { kind: fault.kind, ..Diagnostic::error(place.clone(), message, help) });
                }
            }
        }
    }

    pub fn failed(&self) -> bool {
        self.failed
    }

    pub fn finish(self) -> Diagnostics {
        Diagnostics(self.faults)
    }
}
