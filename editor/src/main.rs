//! Starts the editor.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use affectgraph_editor::app::{App, NAME};
use std::{
    env,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

const HELP: &str = "\
The visual editor for affectgraph minds.

Usage: affectgraph-editor [FILE]

Arguments:
  [FILE]  A graph, a scenario or a recording. Without one, a shipped model opens.

Options:
  -h, --help     Print help
  -V, --version  Print version

In the editor, F1 lists the shortcuts.";

fn answer(text: &str) -> ExitCode {
    _ = writeln!(io::stdout(), "{text}");
    ExitCode::SUCCESS
}

fn refuse(cause: &str, remedy: &str) -> ExitCode {
    _ = writeln!(io::stderr(), "error: {cause}\n help: {remedy}");
    ExitCode::from(2)
}

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

fn main() -> ExitCode {
    let mut file = None;
    for argument in env::args_os().skip(1) {
        match &*argument.to_string_lossy() {
            "-h" | "--help" => return answer(HELP),
            "-V" | "--version" => return answer(&format!("{NAME} {}", env!("CARGO_PKG_VERSION"))),
            option if option.starts_with('-') => return refuse(&format!("there is no option {option}"), "see --help"),
            _ if file.is_some() => return refuse("the editor opens one file", "its scenarios open with it"),
            _ => file = Some(PathBuf::from(&argument)),
        }
    }
    let remedy = "run it on a desktop; the `affectgraph` command needs no window";
    if !has_display() {
        return refuse("the editor needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set", remedy);
    }
    let viewport = egui::ViewportBuilder::default().with_app_id(NAME);
    let viewport = viewport.with_inner_size([1366.0, 768.0]).with_min_inner_size([900.0, 520.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    match eframe::run_native(NAME, options, Box::new(|creation| Ok(Box::new(App::new(creation, file))))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => refuse(&format!("the editor cannot open its window: {error}"), remedy),
    }
}
