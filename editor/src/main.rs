//! Starts the editor.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    affectgraph_editor::platform::run()
}
