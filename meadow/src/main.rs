//! Starts Meadow.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use affectgraph_launch::{answer, refuse};
use eframe::egui::ViewportBuilder;
use meadow::app::{App, Scene};
use std::{env, path::PathBuf, process::ExitCode};

const HELP: &str = "\
A small game whose characters are run by affectgraph.

Usage: meadow [--village] [--attach] [--record FILE] [GRAPH]

Arguments:
  [GRAPH]  A mind for the three creatures: an edited copy of graphs/ushida/mind.ron

Options:
      --village      Start in the village
      --attach       Let the editor attach to the three creatures or to the village
      --record FILE  Record the three creatures' whole game, for the editor to replay
  -h, --help         Print help
  -V, --version      Print version";

fn main() -> ExitCode {
    let (mut attach, mut scene) = (false, Scene::Field);
    let (mut graph, mut record, mut arguments) = (None, None, env::args_os().skip(1));
    while let Some(argument) = arguments.next() {
        match &*argument.to_string_lossy() {
            "-h" | "--help" => return answer(HELP),
            "-V" | "--version" => return answer(concat!("meadow ", env!("CARGO_PKG_VERSION"))),
            "--village" => scene = Scene::Village,
            "--attach" => attach = true,
            "--record" => match arguments.next().filter(|file| !file.to_string_lossy().starts_with('-')) {
                Some(file) => record = Some(PathBuf::from(file)),
                None => return refuse("--record needs a file", "write --record game.recording"),
            },
            option if option.starts_with('-') => return refuse(&format!("there is no option {option}"), "see --help"),
            _ if graph.is_some() => return refuse("Meadow takes one graph", "see --help"),
            _ => graph = Some(PathBuf::from(&argument)),
        }
    }
    let mut app = match App::new(graph.as_deref(), record.as_deref(), attach) {
        Ok(app) => app,
        Err(error) => {
            // A graph's faults come with their own heading and remedy.
            let remedy = "see --help; with no argument, the shipped mind is used";
            return refuse(error.to_string().trim_start_matches("error: ").trim_end(), remedy);
        }
    };
    app.scene = scene;
    let viewport = ViewportBuilder::default().with_title("Meadow");
    let viewport = viewport.with_inner_size([1280.0, 760.0]).with_min_inner_size([900.0, 560.0]);
    affectgraph_launch::run(
        "meadow",
        viewport,
        Box::new(|creation| {
            meadow::app::set_style(&creation.egui_ctx);
            Ok(Box::new(app))
        }),
    )
}
