//! Collects the faults that the passes find.

use super::{Diagnostic, Diagnostics, Place, Severity, did_you_mean, quoted};
use crate::limits;
use rustc_hash::FxHashSet;

/// A suggestion searches every name, so a file with endless faults gets only the first few.
const SUGGESTIONS: usize = 40;

#[derive(Default)]
pub(crate) struct Report {
    faults: Vec<Diagnostic>,
    failed: bool,
    /// Names whose declaration could not be read. That is reported already; their uses are not.
    pub unreadable: FxHashSet<String>,
}

impl Report {
    pub fn push(&mut self, mut fault: Diagnostic) {
        self.failed |= fault.severity == Severity::Error;
        if self.faults.len() == limits::DIAGNOSTICS {
            fault.message = format!("more than {} faults; the rest are not listed", limits::DIAGNOSTICS);
            fault.help = "mend the first ones and check again".into();
        }
        if self.faults.len() <= limits::DIAGNOSTICS {
            self.faults.push(fault);
        }
    }

    pub fn error(&mut self, place: Place, message: impl Into<String>, help: impl Into<String>) {
        self.push(Diagnostic::error(place, message, help));
    }

    pub fn warning(&mut self, place: Place, message: impl Into<String>, help: impl Into<String>) {
        self.push(Diagnostic { severity: Severity::Warning, ..Diagnostic::error(place, message, help) });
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
            let hint = (self.faults.len() < SUGGESTIONS).then(|| did_you_mean(name, known)).flatten();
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

    /// Reports the faults of a file that `place` names. One that has no line is about opening it, and is shown at `place`.
    pub fn of_other_file(&mut self, place: Place, what: &str, file: &str, faults: Diagnostics) {
        for fault in faults.0.into_iter().filter(|fault| fault.severity == Severity::Error) {
            match fault.excerpt {
                Some(_) => self.push(Diagnostic { place: Place::root(), ..fault }),
                None => {
                    let message = format!("{what} {} cannot be opened: {}", quoted(file), fault.message);
                    self.error(
                        place.clone(),
                        message,
                        format!("the path is relative to this file's folder; {}", fault.help),
                    );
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
