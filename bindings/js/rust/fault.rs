//! The library's errors, as those of JavaScript.

use crate::answer::{Answer, answer, list, record};
use affectgraph::{Diagnostic, Diagnostics, Error, Severity};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./errors.js")]
extern "C" {
    #[wasm_bindgen(js_name = callError)]
    fn call_error(report: JsValue) -> JsValue;
    #[wasm_bindgen(js_name = loadError)]
    fn load_error(diagnostics: JsValue) -> JsValue;
}

pub type Result<T = JsValue> = std::result::Result<T, Fault>;

/// An `Error` object, which wasm-bindgen throws once the call has returned.
pub struct Fault(JsValue);

impl From<Fault> for JsValue {
    fn from(fault: Fault) -> Self {
        fault.0
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self(call_error(answer!(error)))
    }
}

impl From<Diagnostics> for Fault {
    fn from(faults: Diagnostics) -> Self {
        Self(load_error(answer!(faults)))
    }
}

/// Says which entry of a batch an error is about.
pub fn in_batch(index: usize) -> impl FnOnce(Error) -> Fault {
    move |cause| Fault(call_error(answer!(report(&cause, Some(index)))))
}

impl Answer for Error {
    fn give(&self) {
        match self {
            Self::InBatch { index, cause, .. } => report(cause, Some(*index)),
            _ => report(self, None),
        }
    }
}

fn report(error: &Error, index: Option<usize>) {
    let code = match error {
        Error::UnknownName { .. } => "UnknownName",
        Error::WrongKind { .. } => "WrongKind",
        Error::UnknownId(_) => "UnknownId",
        Error::NotACharacter(_) => "NotACharacter",
        Error::NotWatched(_) => "NotWatched",
        Error::IdTaken(_) => "IdTaken",
        Error::NotANumber(_) => "NotANumber",
        Error::BadDetail(_) => "BadDetail",
        Error::WrongLength { .. } => "WrongLength",
        Error::BadTick => "BadTick",
        Error::BadSkip => "BadSkip",
        Error::Full => "Full",
        Error::OutOfMemory => "OutOfMemory",
        Error::Unreadable { .. } => "Unreadable",
        _ => "Unavailable",
    };
    record! { code: code, message: error.to_string(), index: index }
}

impl Answer for Diagnostics {
    fn give(&self) {
        list(self, Diagnostic::give);
    }
}

impl Answer for Diagnostic {
    fn give(&self) {
        let (line, column) = self.position().unzip();
        record! {
            severity: if self.severity() == Severity::Error { "error" } else { "warning" },
            message: self.message(),
            help: self.help(),
            file: self.file(),
            line: line,
            column: column,
            node: self.node(),
            text: self.to_string(),
        }
    }
}
