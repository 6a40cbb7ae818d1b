//! The functions of the scripts in `editor/web/page`, which describe them.

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    pub fn canvas() -> HtmlCanvasElement;
    pub fn started(wake: &Function, keys: Vec<String>);
    pub fn stopped(cause: &str, remedy: &str);
    pub fn announce(text: &str);
    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);
    #[wasm_bindgen(js_name = askBeforeLeaving)]
    pub fn ask_before_leaving(asks: bool);
    #[wasm_bindgen(js_name = nextTurn)]
    pub fn next_turn() -> Promise;
    pub fn address() -> String;
    #[wasm_bindgen(js_name = takeFragment)]
    pub fn take_fragment() -> Option<String>;
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    pub fn read(path: &str) -> Option<Vec<u8>>;
    pub fn write(path: &str, bytes: &[u8]) -> bool;
    pub fn remove(path: &str);
    pub fn paths() -> Vec<String>;
    #[wasm_bindgen(js_name = takeChange)]
    pub fn take_change() -> bool;
    #[wasm_bindgen(js_name = lastOpened)]
    pub fn last_opened() -> Option<String>;
    #[wasm_bindgen(js_name = setLastOpened)]
    pub fn set_last_opened(path: &str);
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    pub fn choose(endings: &str, several: bool);
    #[wasm_bindgen(js_name = chooseFolder)]
    pub fn choose_folder();
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = hasArrival)]
    pub fn has_arrival() -> bool;
    #[wasm_bindgen(js_name = takeArrival, catch)]
    fn take_files() -> Result<Option<Vec<ChosenFile>>, JsValue>;

    type ChosenFile;
    #[wasm_bindgen(method, getter)]
    fn name(file: &ChosenFile) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(file: &ChosenFile) -> Vec<u8>;
}

/// Each file's name and content.
pub type Files = Vec<(String, Vec<u8>)>;

/// The files that were last chosen or dropped, or why they could not be read.
pub fn take_arrival() -> Option<Result<Files, String>> {
    let files = take_files().map_err(|error| js_sys::Error::from(error).message().into()).transpose()?;
    Some(files.map(|files| files.iter().map(|file| (file.name(), file.bytes())).collect()))
}
