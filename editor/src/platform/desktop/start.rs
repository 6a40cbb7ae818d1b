//! Reads the command line, and opens the window.

use crate::app::{App, NAME};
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

pub fn run() -> ExitCode {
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

impl App {
    fn new(creation: &eframe::CreationContext, file: Option<PathBuf>) -> Self {
        let mut app = Self::bare(&creation.egui_ctx, crate::Draft::default());
        super::picker::allow_browsing(&creation.egui_ctx);
        app.game_list.folder = affectgraph::attach::folder().ok();
        app.load_settings(creation.storage);
        match file {
            Some(file) => app.open(&file),
            None => app.open_or_report(crate::project::Project::showcase()),
        }
        if let Some(folder) = eframe::storage_dir(NAME) {
            app.keep_recovery_in(folder.join("recovery"));
        }
        app
    }
}
