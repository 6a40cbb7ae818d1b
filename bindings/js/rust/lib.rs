//! The WebAssembly half of the npm package. The TypeScript in `src` checks the types of all arguments before they get
//! here, and declares the shapes of the answers.

mod answer;
mod cast;
mod catalogue;
mod event;
mod fault;
mod program;
mod reports;
mod spawn;
mod world;
mod worlds;

use affectgraph::{Error, Id, limits};
use fault::Result;
use std::time::Duration;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = idOfName)]
pub fn id_of_name(name: &str) -> u64 {
    Id::of_name(name).0
}

#[wasm_bindgen(js_name = idOfTags)]
pub fn id_of_tags(tags: Vec<String>) -> u64 {
    Id::of_tags(&borrowed(&tags)).0
}

#[wasm_bindgen(js_name = mostFileBytes)]
pub fn most_file_bytes() -> usize {
    limits::FILE_BYTES
}

/// Suggests the known name that is most like a wrong one, in the library's words.
#[wasm_bindgen]
pub fn suggestion(name: &str, known: Vec<String>) -> Option<String> {
    match Error::unknown_with("", name, borrowed(&known), "") {
        Error::UnknownName { nearest: Some(_), help, .. } => Some(help),
        _ => None,
    }
}

fn borrowed(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

fn ids(numbers: &[u64]) -> Vec<Id> {
    numbers.iter().copied().map(Id).collect()
}

/// Rounds up, so that a frame of 1/30 holds a whole tick of that length.
fn duration(seconds: f64) -> Duration {
    Duration::from_nanos((seconds * 1e9).ceil() as u64)
}
