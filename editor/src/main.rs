//! Starts the editor.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use affectgraph_editor::app::{App, NAME};
use affectgraph_launch::{answer, refuse};
use std::{env, path::PathBuf, process::ExitCode};

const HELP: &str = "\
The visual editor for affectgraph minds.

Usage: affectgraph-editor [FILE]

Arguments:
  [FILE]  A graph, a scenario or a recording. Without one, a shipped model opens.

Options:
  -h, --help     Print help
  -V, --version  Print version

In the editor, F1 lists the shortcuts.";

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
    let viewport =
        egui::ViewportBuilder::default().with_inner_size([1600.0, 950.0]).with_min_inner_size([900.0, 520.0]);
    affectgraph_launch::run(NAME, viewport, Box::new(|creation| Ok(Box::new(App::new(creation, file)))))
}
