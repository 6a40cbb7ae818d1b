//! Starts the editor on the page's canvas.

use super::{disk, page};
use crate::{
    Draft,
    app::{
        App,
        commands::{MENUS, items},
    },
    project::Project,
};
use eframe::{CreationContext, WebOptions, WebRunner};
use egui::Key;
use std::{path::PathBuf, process::ExitCode};
use wasm_bindgen::{JsCast, closure::Closure};

/// It returns at once, and the browser then calls the editor for each frame.
pub fn run() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| page::stopped(&panic.to_string(), "")));
    wasm_bindgen_futures::spawn_local(async {
        let (runner, create) =
            (WebRunner::new(), Box::new(|creation: &CreationContext| Ok(Box::new(App::new(creation)) as _)));
        if let Err(error) = runner.start(page::canvas(), WebOptions::default(), create).await {
            let remedy =
                "The editor draws with WebGL. Turn on the browser's graphics acceleration, or try another browser.";
            page::stopped(&error.as_string().unwrap_or_default(), remedy);
        }
    });
    ExitCode::SUCCESS
}

/// The shortcuts for which a browser has a use of its own, such as `ctrl+d`. Those of the clipboard must reach the browser.
fn claimed_keys() -> Vec<String> {
    let all = MENUS.into_iter().flat_map(items).flat_map(|item| item.keys());
    let claimed = all.filter_map(|keys| match keys.logical_key {
        Key::C | Key::V | Key::X => None,
        key if keys.modifiers.command => Some(format!("ctrl+{}", key.name())),
        key => (Key::F1..=Key::F12).contains(&key).then(|| key.name().into()),
    });
    claimed.map(|name| name.to_lowercase()).collect()
}

impl App {
    fn new(creation: &CreationContext) -> Self {
        let mut app = Self::bare(&creation.egui_ctx, Draft::default());
        app.load_settings(creation.storage);
        app.open_or_report(Project::showcase());
        if let Some(last) = page::last_opened().map(PathBuf::from).filter(|path| disk::is_file(path)) {
            app.open(&last);
        }
        let context = creation.egui_ctx.clone();
        let wake = Closure::<dyn Fn()>::new(move || context.request_repaint());
        page::started(wake.into_js_value().unchecked_ref(), claimed_keys());
        app
    }
}
